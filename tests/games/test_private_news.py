"""Secrets that bots seldom come to have, and that comparing twin games therefore misses."""

import pytest

from pbem.engine.dice import Dice
from pbem.engine.events import WATCHER
from pbem.engine.match import Match, begin
from pbem.engine.registry import find_game
from pbem.engine.run import run_orders


def staged(name, position, **options):
    game, lines = find_game(name), [line.split() for line in position.split(";")]
    return game, Match(game.stage(game.options_type(**options), lines), Dice("secrets"))


def send(game, match, seat, mail):
    run = run_orders(game, match, seat, game.written(mail.split(";")))
    assert not run.refused
    return run.play.events


def audiences(events, words):
    return [event.audience for event in events if words in event.text]


@pytest.mark.parametrize(
    ("seat", "mail", "words"),
    [("p2", "CLEAR", "plan is withdrawn"), ("p1", "MOVE A 3", "plan has stopped")],
)
def test_only_its_owner_hears_that_a_plan_is_gone(seat, mail, words):
    game, match = staged("love-bytes", "unit Red 3; blip A 4 panic")
    send(game, match, "p2", "IF ANY THEN MOVE Blue 1")
    assert audiences(send(game, match, seat, mail), words) == [("p2",)]


def test_only_its_owner_hears_which_line_of_a_plan_was_played():
    game, match = staged("love-bytes", "turn p1")
    send(game, match, "p2", "IF ANY THEN MOVE Blue 1")
    assert audiences(send(game, match, "p1", "MOVE Red 1"), "IF ANY") == [("p2",)]


def test_the_web_cannot_see_the_uns_standing_orders():
    game = find_game("olympica")
    match, _ = begin(game, game.options_type(), ("web", "un"), Dice("secrets"))
    before = repr(game.view(match.state, "web"))
    assert audiences(send(game, match, "un", "RETREAT ASK"), "RETREAT ASK") == [("un",)]
    assert list(game.view(match.state, "web").standing) == ["web"]
    assert repr(game.view(match.state, "web")) == before


@pytest.mark.parametrize("order", ["HOLD ALL", "BUILD AUTO"])
def test_a_standing_order_for_the_robots_is_its_owners_secret(order):
    squads = "squad p1 Alpha Trooper 0102; squad p2 Zulu Trooper 7047"
    game, match = staged("robot-factory", f"turn 1 p1 move; {squads}")
    before = game.view(match.state, "p1")
    assert audiences(send(game, match, "p2", order), order) == [("p2",)]
    assert game.view(match.state, "p1") == before


def test_only_those_who_know_the_client_know_that_it_is_escorted():
    position = "turn 1 ucs; client T1 ucs; civilian T1 1011; bug T2 3030; ucs U1 1010"
    game, match = staged("infected", position, ucs=True)
    viewers = ("infected", "ucs", "petrocorp", WATCHER)
    assert [each for each in viewers if game.view(match.state, each).escorted] == [*viewers[:2]]


def test_only_those_who_know_the_client_hear_that_it_has_died():
    figures = "civilian T1 1011; bug T2 3030; petrocorp Blue5 1010; ucs U1 0505"
    game, match = staged("infected", f"turn 1 petrocorp; client T1; {figures}", ucs=True)
    events = send(game, match, "petrocorp", "FIRE Blue5 AT T1")
    assert audiences(events, "was the client") == [("infected", "ucs")]


def test_the_outbreaks_roll_takes_no_public_number():
    game = find_game("infected")
    options = game.options_type(scenario="outbreak")
    _, play = begin(game, options, options.seats, Dice("secrets"))
    assert [roll.number for roll in play.rolls] == ["S1"]
