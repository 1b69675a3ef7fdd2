"""The report and the replay, in a real browser."""

import re
from random import Random

import pytest

from pbem.engine.registry import game_ids
from pbem.engine.report import (
    Bullets,
    Chart,
    Example,
    Examples,
    Item,
    Paragraph,
    Quote,
    Report,
    Section,
)
from pbem.reports.first_screen import Summary, lay_out, with_story
from pbem.reports.html import render_html
from pbem.reports.replay import Frame, render_page
from pbem.service.delivery import render
from tests.reports.mails import mails_of_recorded_game
from tests.reports.samples import FENCES, MARKUP, full_report, scene_at
from tests.service.office import leave_undrawn
from tests.slow import slow_but


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("cid:") or faults.append(request))
    yield page
    page.close()
    assert faults == []


def brightness(page, selector, part):
    colour = page.eval_on_selector(selector, f"each => getComputedStyle(each).{part}")
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


def open_replay(page, title, tracks):
    page.set_content(render_page(title, tracks))
    page.wait_for_selector("#count:not(:empty)")


def replay_of(*names):
    return {
        name: [Frame(f"Turn {n}", scene_at(100 + n, name), (f"{name} saw {n}",)) for n in range(4)]
        for name in names
    }


def test_a_report_fits_a_phone_in_light_and_dark(page):
    page.set_content(render_html(full_report("x" * 90), picture_cid="map", **FENCES))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    lines = page.inner_text("body").strip().splitlines()
    assert (lines[0], lines[-1]) == (FENCES["top"], FENCES["bottom"])
    for scheme, sign in ("light", 1), ("dark", -1):
        page.emulate_media(color_scheme=scheme)
        ground = brightness(page, ".sheet", "backgroundColor")
        for selector in (
            "p",
            "h2",
            ".good",
            ".bad",
            ".tip",
            ".rows td",
            "small",
            ".tint b",
            ".tap b",
        ):
            assert sign * (ground - brightness(page, selector, "color")) > 120, (scheme, selector)


def top_of_map(page, html):
    page.set_content(html)
    return page.evaluate("document.querySelector('img').getBoundingClientRect().top")


VARIANTS = [*((each, 0) for each in game_ids()), ("olympica", 1), ("xj7128", 3)]


@pytest.mark.parametrize("variant", slow_but(("olympica", 0), VARIANTS), ids="{0[0]}-{0[1]}".format)
def test_the_map_starts_on_the_first_screen_of_every_report(page, tmp_path, monkeypatch, variant):
    monkeypatch.setattr(render, "start_png", leave_undrawn)  # Its size does not move its top.
    played = mails_of_recorded_game(tmp_path, *variant, most=12)
    mails = [mail for received in played.values() for mail in received]
    assert any("Since your last report" in mail for mail in mails)
    for mail in mails:
        html = mail.part("text/html")
        assert len(html.encode()) < 90_000
        assert top_of_map(page, html) <= 700, mail
        width, smallest_button = page.evaluate(
            """[document.documentElement.scrollWidth,
                Math.min(...[...document.links].map(link => link.offsetHeight))]"""
        )
        assert width == 390 and smallest_button >= 44, mail


@pytest.mark.parametrize("seed", slow_but(0, range(12)))
def test_no_lead_pushes_the_map_off_the_first_screen_and_none_is_lost(page, seed):
    rng = Random(seed)

    def words(most):
        return " ".join(
            rng.choices(["MOVE", "W10", "1414U", "a", "strongpoint"], k=rng.randint(1, most))
        )

    def some(make):
        return tuple(make() for _ in range(rng.randint(1, 5)))

    makers = (
        lambda: Paragraph(words(40), "bad"),
        lambda: Quote("Ann", "\n".join(some(lambda: words(30)))),
        lambda: Bullets(some(lambda: Item(words(12), "#1:d6=4"))),
        lambda: Examples(some(lambda: Example(words(8), words(8)))),
        lambda: Examples(some(lambda: Example(words(3), words(6), True, "mailto:a@example.org"))),
    )
    lead = tuple(rng.choice(makers)() for _ in range(8))
    lines = [Item(words(20)) for _ in range(5)]
    report = Report(f"{words(12)}. {words(20)}.", words(14), lead)
    position = [Section("Forces", (Paragraph("None."),)), Section("The map", (Chart("map"),))]
    shown = lay_out(report, Summary(lines, lines), position)
    assert top_of_map(page, render_html(shown, picture_cid="map", **FENCES)) <= 700
    blocks = [*shown.lead, *(block for section in shown.sections for block in section.blocks)]
    assert [block for block in blocks if block in lead] == list(lead)


@pytest.mark.parametrize("sentences", [1, 12, 200])
def test_a_story_opens_above_the_map_and_none_of_it_is_lost(page, sentences):
    told = Quote("The referee", " ".join(f"Door {n} swings open." for n in range(sentences)))
    rolls = Bullets(tuple(Item(f"Mira rolls {n}.", "#1:d6=4") for n in range(sentences)))
    shown = lay_out(Report("Your move."), Summary(), [Section("The stars", (Chart("map"),))])
    shown = with_story(shown, Section("The story", (told, rolls)))
    top = top_of_map(page, render_html(shown, picture_cid="map", **FENCES))
    assert page.get_by_text("Door 0 swings").first.bounding_box()["y"] < top <= 700
    text = page.inner_text("body")
    assert told.text in text
    assert all(text.count(item.text) == 1 for item in rolls.items)
    assert ("goes on below" in text) == (sentences > 1)


def test_users_text_stays_text_in_a_report(page):
    page.set_content(render_html(full_report(MARKUP), picture_cid="map", alt=MARKUP, **FENCES))
    assert page.title() == f"Headline {MARKUP}"
    assert page.locator("img").get_attribute("alt") == MARKUP
    assert page.inner_text("body").count(MARKUP) == 15
    assert "\n| RESIGN red-dust" in page.inner_text("body")


def test_the_replay_steps_by_button_slider_and_key_and_changes_view(page):
    open_replay(page, "A game", replay_of("UN", "Web"))

    def shown():
        label = page.locator("#shown text")
        return page.inner_text("#lines"), label.text_content(), label.get_attribute("x")

    assert shown() == ("UN saw 0", "UN", "100")
    assert page.locator("#shown use").last.bounding_box()["width"] > 30
    page.click("#next")
    assert shown() == ("UN saw 1", "UN", "101")
    page.get_by_role("button", name="Web").click()
    assert shown() == ("Web saw 1", "Web", "101")
    page.locator("#slider").fill("2")
    page.keyboard.press("ArrowRight")
    assert shown() == ("Web saw 3", "Web", "103")
    assert page.is_disabled("#next")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowDown")
    assert shown() == ("UN saw 0", "UN", "100")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_replay_plays_to_its_end_and_stops(page):
    page.clock.install()
    open_replay(page, "A game", replay_of("UN"))
    page.click("#play")
    page.clock.run_for(10_000)
    assert (page.inner_text("#count"), page.inner_text("#play")) == ("4 / 4", "Play")


def test_users_text_stays_text_in_a_replay(page):
    frame = Frame(MARKUP, scene_at(100, MARKUP), (MARKUP,))
    open_replay(page, MARKUP, {MARKUP: [frame]})
    for selector in "h1", "#tracks button", "#title", "#lines li", "#shown text":
        assert page.locator(selector).text_content() == MARKUP
    assert page.title() == MARKUP
    assert page.locator("img").count() == 0
