"""Complete orders are links, and the mail that a link opens is enough to play by."""

import re
from random import Random
from urllib.parse import unquote

import lxml.html
import pytest

from pbem.engine.choices import complete_choices
from pbem.engine.report import Example, Examples, Report
from pbem.reports.html import render_html
from pbem.reports.links import ReplyForm, with_links
from tests.reports.mails import links_in, tap
from tests.reports.samples import FENCES
from tests.service.office import write

FORM = ReplyForm("judge+abc@example.org", "Re: [é] 50% & more?", "KEY abc")


def tap_order(person, order):
    return tap(person, links_in(person.last)[order])


def test_a_link_is_encoded_as_rfc_6068_asks():
    assert FORM.link("MODIFY S1 +5\nDONE") == (
        "mailto:judge%2Babc@example.org?subject=Re%3A%20%5B%C3%A9%5D%2050%25%20%26%20more%3F"
        "&body=MODIFY%20S1%20%2B5%0D%0ADONE%0D%0A%0D%0AKEY%20abc%0D%0A"
    )


def test_a_pattern_or_an_order_too_long_for_a_link_is_shown_as_text():
    orders = (Example("MOVE H1 0101"), Example("SAY " + "x" * 2000, complete=True))
    html = render_html(
        with_links(Report("", lead=(Examples(orders),)), FORM), picture_cid=None, **FENCES
    )
    assert "<a " not in html
    assert all(example.order in html for example in orders)


def test_html_with_very_many_links_is_not_clipped():
    orders = tuple(Example(f"MOVE Red {n}", "explores", complete=True) for n in range(500))
    html = render_html(
        with_links(Report("", lead=(Examples(orders),)), FORM), picture_cid=None, **FENCES
    )
    assert len(html.encode()) < 90_000 and html.count("<a ") >= 100


@pytest.mark.parametrize("plus_addressing", [True, False])
def test_a_game_is_confirmed_joined_played_and_played_again_by_links(open_office, plus_addressing):
    office = open_office(plus_addressing=plus_addressing)
    un, web = office.un, office.web
    asked = un.send(f"NEW olympica NAMED red-dust AS un VS {web.address} scenario=intro")
    assert ("+" in unquote(links_in(asked)["YES"])) == plus_addressing
    tap_order(un, "YES")
    assert {"JOIN", "DECLINE", "STOP"} < set(links_in(web.last))
    for person, order in (
        (web, "JOIN"),
        (web, "PLACE AUTO"),
        (web, "DONE"),
        (un, "DROP AUTO"),
        (un, "DONE"),
        (web, "LAND"),
    ):
        assert tap_order(person, order).result in ("ran", "partly"), order
    assert "Turn 1: your move" in web.last.subject
    un.reply("RESIGN red-dust")
    tap_order(un, "YES")
    assert tap_order(web, "REMATCH").result == "ran"
    assert "JOIN" in links_in(un.last)


def test_a_link_from_an_earlier_turn_runs_nothing(office):
    done = links_in(office.to_un_turn())["DONE"]
    assert tap(office.un, done).result == "ran"
    office.web.reply("DONE")
    turn = office.record().turn
    assert tap(office.un, done).result == "refused"
    assert office.record().turn == turn


@pytest.mark.slow
def test_love_bytes_is_played_to_its_end_by_links_alone(open_office):
    office = open_office(plus_addressing=False)
    people = {"p1": office.un, "p2": office.web}
    office.un.send(f"NEW love-bytes NAMED red-dust VS {office.web.address} max_actions=20")
    tap_order(office.un, "YES")
    tap_order(office.web, "JOIN")
    rng = Random(0)
    while office.record().status == "playing":
        game, match = office.look()
        [prompt] = game.owed(match.state)
        roots = game.choices(game.view(match.state, prompt.seat))
        legal = complete_choices([root for root in roots if not root.seldom])
        report = people[prompt.seat].last
        links = links_in(report)
        assert set(links) == {choice.order for choice in legal}
        below_picture = report.part("text/html").partition("<img")[2]
        assert "<a " in below_picture.split("<h2")[1]
        assert tap(people[prompt.seat], rng.choice(list(links.values()))).result == "ran"
    assert "Game over" in office.un.last.subject


def quoted_as_text(html, form):
    """What a mail app makes of the HTML when it quotes it in plain text, with each link shown."""
    page = lxml.html.fromstring(html).find("body")
    for link in page.iter("a"):
        order = link.find(".//b")
        order.text = form.format(order=order.text, link=link.get("href"))
    for block in page.iter("div", "p", "li", "h1", "h2", "tr", "br"):
        block.tail = f"\n{block.tail or ''}"
    return re.sub(r"\n\s*\n", "\n", page.text_content())


@pytest.mark.parametrize("mark", ["> ", ""])
@pytest.mark.parametrize("form", ["{order}<{link}>", "{order}\n<{link}>", "[{order}]({link})"])
def test_links_that_are_quoted_back_are_not_orders(office, form, mark):
    report = office.to_un_turn()
    assert "DONE" in links_in(report)
    lines = quoted_as_text(report.part("text/html"), form).splitlines()
    quoted = "\n".join(mark + line for line in lines)
    text = f"MOVE H1 0221\n\nOn 4 Jan 2027, at 12:00, Game judge wrote:\n{quoted}"
    turn = office.record().turn
    receipt = office.un.send(text, In_Reply_To=report.message["Message-ID"])
    assert (receipt.result, office.record().turn) == ("ran", turn)
    assert "Not run" not in receipt and "mailto" not in receipt


def test_buttons_that_are_quoted_back_in_html_are_not_orders(office):
    office.un.confirm(f"NEW love-bytes NAMED red-dust VS {office.web.address}")
    office.web.reply("JOIN")
    game, match = office.look()
    [prompt] = game.owed(match.state)
    person = office.un if prompt.seat == "p1" else office.web
    report = person.last
    order = next(iter(links_in(report)))
    reply = write(person.address, "", In_Reply_To=report.message["Message-ID"])
    quoted = report.part("text/html")
    reply.set_content(f"<p>{order}</p><blockquote type=cite>{quoted}</blockquote>", subtype="html")
    receipt = person.post(reply)
    assert receipt.result == "ran" and "Not run" not in receipt


def test_a_proposal_is_accepted_and_invitations_are_stopped_by_a_link(office):
    office.to_un_turn()
    office.un.reply("NEW love-bytes VS other@example.org")
    office.other.reply("Unsubscribe")
    assert "no more invitations" in tap_order(office.other, "STOP")
    office.web.reply("DRAW")
    assert "Game over: draw" in tap_order(office.un, "DRAW").subject


def test_orders_that_a_shift_hands_back_are_sent_again_by_one_tap(office):
    office.start()
    office.web.reply("PLACE G 1312\nPLACE ALL NEAR 2020\nDONE")
    office.un.reply("DROP H1 0220 H2 0221 H3 0121\nDONE")
    office.web.reply("LAND\nDONE")
    office.un.reply("DROP H4 1310 H5 1309 H6 1409\nH1 to 0219.\nDONE")
    office.web.reply("SHIFT H4 1210")
    assert "These orders were not run" in office.un.last
    assert tap_order(office.un, "MOVE H1 0219").result == "ran"
    assert "Turn 2: your move" in office.web.last.subject
