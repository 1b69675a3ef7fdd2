"""The short game, goals and conceding, through a real judge."""

import re
from urllib.parse import unquote

import pytest

from pbem.games.love_bytes import GAME
from tests.games.love_bytes.positions import staged
from tests.service.office import Office


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path)


def tap(mail, word):
    """The first line of the reply that a link in a mail opens."""
    bodies = re.findall(r'href="mailto:[^"]*body=([^"&]*)', mail.part("text/html"))
    return next(unquote(body).splitlines()[0] for body in bodies if body.startswith(word))


def start(office, monkeypatch, *position):
    """The Web's player is p2, and the UN's is p1."""
    monkeypatch.setattr(GAME, "setup", lambda *_: staged(*position).state)
    office.un.confirm(f"NEW love-bytes NAMED red-dust AS p1 VS {office.web.address}")
    office.web.reply("JOIN")


def test_an_invitation_offers_the_short_game_in_one_tap(office):
    office.un.confirm(f"NEW love-bytes VS {office.web.address}")
    counter = tap(office.web.last, "DECLINE%3B")
    assert office.web.reply(counter).result == "ran"
    [invitation] = [mail for mail in office.un.unread() if "invites you" in mail.subject]
    assert "scenario=short" in invitation and "DECLINE;" not in invitation
    report = office.un.reply("JOIN", invitation)
    assert "Actions used: 0 of 24" in report and "It is 4999" in report


@pytest.mark.parametrize("topic", ["", "love-bytes"])
def test_help_offers_the_short_game(office, topic):
    assert "NEW love-bytes VS BOT scenario=short" in office.un.send(f"HELP {topic}")


def test_a_goal_plays_on_without_a_mail(office, monkeypatch):
    start(office, monkeypatch)
    assert office.un.reply("Walk Red to room 4 please").result == "ran"
    assert "WALK Red 4" in office.un.last and "WALK Red 4" not in office.web.last
    office.web.reply("MOVE Blue 1")
    office.web.reply("MOVE Green 1")
    assert office.look()[1].state.board.rangers["Red"] == "4"


def test_one_tap_concedes_and_both_players_are_told(office, monkeypatch):
    start(office, monkeypatch, "dead Blue", "score Green 2")
    assert "CONCEDE" not in office.un.last
    assert office.web.reply(tap(office.web.last, "CONCEDE")).result == "ran"
    assert all("Player 2 concedes" in person.last for person in (office.un, office.web))
    assert office.record().result == "p1"
