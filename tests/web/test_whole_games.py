"""Whole games in Chromium at a phone's width, by taps alone, on a real `pbem serve`."""

import pytest

from pbem.engine.registry import game_ids
from tests.servers.programs import wait_for
from tests.web.judge import WAIT_SECONDS, served
from tests.web.player import Tapper
from tests.web.visitor import link_in

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def newcomer(tmp_path_factory):
    with served(tmp_path_factory.mktemp("local"), local=True) as judge:
        yield judge


@pytest.mark.parametrize("seat", ["un", "web"])
def test_advanced_olympica(newcomer, open_phone, seat):
    phone = open_phone(newcomer.link)
    phone.start("olympica", seat=seat, scenario="advanced")
    phone.choose("Let the judge drop" if seat == "un" else "Let the judge place")
    if seat == "un":
        phone.tap(".level .primary")
    tapper = Tapper(phone)
    tapper.play_once(orders=0)
    tapper.play_to_the_end(orders=4)
    verbs = {line.split()[0] for line in tapper.played}
    assert {"MOVE", "FIRE", "DONE"} <= verbs
    phone.tap("#story-tab")
    assert phone.page.locator("#chapter option").count() > 4


def test_love_bytes(newcomer, open_phone):
    phone = open_phone(newcomer.link)
    phone.start("love-bytes")
    tapper = Tapper(phone)
    tapper.play_to_the_end(orders=1)
    assert len(tapper.played) > 5


@pytest.mark.parametrize("kind", sorted(set(game_ids()) - {"olympica", "love-bytes"}))
def test_two_turns_of_each_other_game(newcomer, open_phone, kind):
    phone = open_phone(newcomer.link)
    phone.start(kind)
    tapper = Tapper(phone)
    turns = set()
    while len(turns) < 4 and not tapper.is_over:
        turns.add(phone.text("#masthead").partition("·")[0])
        tapper.play_once()
    assert len(turns) >= 3
    assert len([line for line in tapper.played if line != "DONE"]) >= 3


def test_two_browsers_finish_a_game_with_no_reload(club, open_phone):
    people = club.person("one"), club.person("two")
    people[0].confirm(f"NEW love-bytes NAMED live VS {people[1].address} scenario=short")
    people[1].reply("JOIN", people[1].next_mail())
    tappers = []
    for person in people:
        link = link_in(person.reply("STATUS"))
        tappers.append(Tapper(open_phone(f"{club.url}{link}").sign_in(person)))
        tappers[-1].page.evaluate("window.isFirstLoad = true")
    while not all(tapper.is_over for tapper in tappers):
        tapper = wait_for(
            lambda: next((t for t in tappers if t.owes or t.is_over), None), WAIT_SECONDS
        )
        tapper.phone.settle()
        if tapper.owes:
            tapper.play_once(orders=1)
    for tapper in tappers:
        assert tapper.played and tapper.page.evaluate("window.isFirstLoad")
