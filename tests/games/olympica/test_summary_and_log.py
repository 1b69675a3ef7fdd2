"""How a report tells what happened: causes in the summary, and one entry an action in the log."""

import re

import pytest

from pbem.engine.seat import submit
from pbem.games.olympica import GAME, events
from tests.games.olympica.test_generator_news import HELD, staged, summary
from tests.games.olympica.test_report import GAMES, moments

CORNERED = "terrain cliff 0101 0102 0201; unit W1 0101; unit T1 0104"


def played(setting, orders, *dice):
    """The match and its events, after each mail of the side to move. A | parts the mails."""
    match = staged(setting, *dice)
    told = []
    for seat in "web", "un":
        submit(GAME, match, seat, ["RETREAT AUTO", "LOSSES AUTO"])
    submit(GAME, match, "web", ["CONVERT NEVER", "DROPS NEVER"])
    for mail in orders.split("|"):
        told += submit(GAME, match, match.state.phase.side, mail.split(";")).events
    return match, told


def log(setting, orders, *dice):
    _, told = played(setting, orders, *dice)
    return [" ".join(event.text.split()) for event in GAME.condense(told)]


@pytest.mark.parametrize(
    ("setting", "orders", "dice", "line"),
    [
        ("web fire; unit S1 1013", "FIRE H1 WITH S1", [6], "H1 when the Web fired"),
        ("un fire; unit W1 1012", "FIRE W1 WITH H1", [6], "H1 when you fired"),
        ("web move; unit W1 1011", "MOVE W1 1010", [1, 6], "H1 when the Web assaulted"),
        ("un move; unit W1 1011", "MOVE H1 1011", [6], "H1 when you assaulted"),
        ("un move; terrain cliff 1011", "MOVE H1 1011", [6], "H1 in an avalanche"),
        ("web compel; terrain cliff 1011", "COMPEL H1 1011", [6], "H1 when compelled onto a cliff"),
        (
            "web compel; terrain incline 0506; unit F1 0505",
            "COMPEL F1 0506",
            [],
            "F1 when compelled onto an incline",
        ),
        (
            "web fire; terrain cliff 1008; unit S1 1013",
            "FIRE H1 WITH S1 PUSH 1008",
            [3, 6],
            "H1 in a retreat onto a cliff",
        ),
        (
            "un drop; terrain cliff 0505",
            "DROP H2 0505 H3 0506 H4 0605;DONE",
            [6],
            "H2 in a drop onto rough ground",
        ),
    ],
)
def test_the_summary_gives_the_cause_of_a_loss(setting, orders, dice, line):
    match, told = played(f"turn 2 {setting}; unit H1 1010", orders, *dice)
    assert f"You lost {line}." in summary(match, "un", told)


def test_losses_in_the_two_turns_are_told_apart():
    units = "unit H1 1010; unit H2 1210; unit H3 0505; unit W1 1012; unit S1 0508"
    orders = "FIRE W1 WITH H1;DONE|FIRE H3 WITH S1"
    match, told = played(f"turn 2 un fire; {units}", orders, 6, 6)
    assert "You lost H1 when you fired; H3 when the Web fired." in summary(match, "un", told)
    assert "The UN lost H1 when the UN fired; H3 when you fired." in summary(match, "web", told)


def test_a_failed_attack_is_not_told_as_the_defenders_deed():
    match, told = played("turn 2 web fire; unit H1 1010; unit W1 1012", "FIRE H1 WITH W1", 4)
    assert summary(match, "un", told) == ["The Web fired on H1.", "The Web had to pull back W1."]


def test_dust_that_has_cleared_is_no_news():
    setting = "turn 2 un fire; unit H1 1010; unit W1 1012"
    for orders, is_told in ("FIRE W1 WITH H1", True), ("FIRE W1 WITH H1;DONE|DONE", False):
        match, told = played(setting, orders, 3)
        assert ("You DUSTed W1." in summary(match, "un", told)) == is_told


def test_a_generator_that_is_found_taken_and_lost_gets_one_line():
    setting = "turn 2 un move; unit G 1312 hidden; unit H1 1311; unit H2 0505; unit S1 1315"
    match, told = played(setting, "MOVE H1 1312;DONE|FIRE H1 WITH S1;DONE", 6)
    assert [line for line in summary(match, "un", told) if "generator" in line] == [
        "You held the generator in 1312, and have lost it. The Web can never compel or shift again."
    ]


def test_an_evacuation_is_the_only_news_of_the_generator():
    match, told = played(f"turn 2 un move; {HELD}; unit F1 1311", "DONE|DONE|EVACUATE F1")
    assert summary(match, "web", told) == [
        "F1 lifts the generator out of 1312 and flies it off the map."
    ]


def test_a_shot_has_one_entry_with_its_reveals_and_its_retreat():
    units = "unit W1 1012 hidden; unit W2 1112 hidden; unit W3 0912 hidden; unit H1 1011"
    assert log(f"turn 2 web fire; {units}", "FIRE H1 WITH W1 W2 W3 PUSH 1009", 4) == [
        "W1 in 1012, W2 in 1112 and W3 in 0912 turn face up. W1, W2 and W3 fire on H1 in 1011: "
        "24 against 10 is 2:1. The die shows 4: DR2, the target retreats. "
        "H1 retreats from 1011 to 1009 via 1010."
    ]


def test_an_assault_has_one_entry_with_its_move():
    assert log("turn 2 un move; unit H1 1010; unit W1 1011 hidden", "MOVE H1 1011", 1, 6) == [
        "H1 moves from 1010 to 1011. W1 turns face up. H1 assaults W1 in 1011, where each in turn "
        "rolls at 4:1. W1 rolls 1: no effect. H1 rolls 6: W1 dies (DE)."
    ]


def test_a_unit_that_cannot_retreat_is_said_to_die_of_that():
    [line] = log(f"turn 2 un fire; {CORNERED}", "FIRE W1 WITH T1", 2)
    assert line.endswith("W1 (Web infantry) has nowhere to retreat, and dies.")


def test_counters_that_are_shown_together_share_an_entry():
    setting = "turn 2 web move; unit S1 1010 hidden; unit S2 1212 hidden"
    assert log(setting, "REVEAL S1 S2") == ["Turned face up: S1 1010, S2 1212."]


def test_the_hexes_of_a_drop_are_listed_once():
    orders = "DROP H1 0505 H2 0506 H3 0605;DROP T1 0305 T2 0306 T3 0405;DONE"
    _, told = played("turn 2 un drop", orders)
    aimed, landed, _ = GAME.condense(told)
    assert "0505" in aimed.text and landed.text == "The drops land."
    landing_only = [event for event in told if event.kind != events.DROP]
    assert "0505" in GAME.condense(landing_only)[0].text


@pytest.mark.parametrize("name", GAMES)
def test_the_log_keeps_the_words_of_every_roll_and_names_every_loss(name):
    for _, told in moments(name):
        text = " ".join(event.text for event in GAME.condense(told))
        for event in told:
            if event.rolls:
                assert event.text in text
            if event.kind == events.DEATH:
                assert re.search(rf"\b{event.targets[0]}\b", text)
