"""Makes the manual's pictures: `make pictures`, or `python -m tests.manual.pictures [PAGE…]`.

A page's mails go to a real `pbem serve`, and each picture shows the answer to the mail above it
on a phone. Its name ends in what it shows: `report`, `map` or `board`.
"""

import io
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from pbem.mail.saved import page_of
from tests.manual.pages import PAGES, MailStep, PictureStep, steps_of
from tests.servers.programs import needs
from tests.web.judge import served
from tests.web.phone import Phone

SCALE = 1.5
COLOURS = 96


def report(phone, mail):
    phone.page.set_content(page_of(mail.message))
    return phone.page.screenshot()


def map_(phone, mail):
    phone.page.set_content(page_of(mail.message))
    return phone.page.locator("img").first.screenshot()


def board(phone, mail):
    """The board, after a tap on a piece that can move."""
    phone.open(re.search(r"http://\S+", mail.text)[0])
    phone.choose(next(label for label in phone.offered() if label.startswith("Move H")))
    return phone.page.screenshot()


CAMERAS = {"report": report, "map": map_, "board": board}


def make_pictures(steps, browser):
    with tempfile.TemporaryDirectory() as folder, served(Path(folder)) as judge:
        person = cache(judge.person)
        for step in steps:
            if isinstance(step, MailStep):
                answer = step.send(person(step.sender))
            elif isinstance(step, PictureStep):
                phone = Phone(browser, device_scale_factor=SCALE)
                shot = CAMERAS[step.file.stem.rpartition("-")[2]](phone, answer)
                phone.context.close()
                picture = Image.open(io.BytesIO(shot)).convert("RGB")
                picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(step.file, optimize=True)
                print(step.file)


def main(pages):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs("chromium"))
        for steps in map(steps_of, pages):
            if {MailStep, PictureStep} <= set(map(type, steps)):
                make_pictures(steps, browser)


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or PAGES)
