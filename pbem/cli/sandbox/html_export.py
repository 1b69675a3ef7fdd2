"""The judge's mails as files that a browser can open."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pbem.cli.sandbox.mail_client import Received
from pbem.mail.saved import page_of
from pbem.reports.templating import template


def save_page(mail: Received, page: Path) -> bool:
    """Write a mail's HTML with its picture inside. Return False if it has no HTML."""
    if html := page_of(mail.message):
        page.write_text(html, encoding="utf-8")
    return bool(html)


def save_attachments(mail: Received, folder: Path) -> list[Path]:
    files = []
    for part in mail.message.walk():
        content = part.get_payload(decode=True)
        if part.get_content_disposition() == "attachment" and isinstance(content, bytes):
            files.append(folder / Path(part.get_filename("attachment")).name)
            files[-1].write_bytes(content)
    return files


def save_reports(title: str, mails: Mapping[str, Sequence[Received]], folder: Path) -> Path:
    """Write each seat's mails and the last attachments. Return the page that lists them."""
    folder.mkdir(parents=True, exist_ok=True)
    pages: dict[str, list[tuple[str, str]]] = {seat: [] for seat in mails}
    for seat, received in mails.items():
        for number, mail in enumerate(received, 1):
            if save_page(mail, folder / (name := f"{seat}-{number:03}.html")):
                pages[seat].append((name, mail.subject))
    files = [file.name for file in save_attachments(next(iter(mails.values()))[-1], folder)]
    index = folder / "index.html"
    index.write_text(template("album.html").render(title=title, pages=pages, files=files), "utf-8")
    return index
