"""Whole turns in a few lines, what their receipts say, and the fixes that refusals carry."""

import pickle
from random import Random

import pytest

from pbem.engine.dice import Dice
from pbem.engine.match import Match, begin
from pbem.engine.run import DECIDED
from pbem.engine.seat import check, submit
from pbem.engine.selfplay import moves
from pbem.games.olympica import GAME
from pbem.games.olympica.options import OlympicaOptions
from tests.games.olympica.profile import staged

UN_TURN = [
    "MOVE TANKS TOWARD 1316",
    "MOVE ALL TOWARD G",
    "FIRE AUTO",
    "DEPROGRAM ALL",
    "DASH ALL TOWARD G",
    "DONE",
]
WEB_TURN = ["ENTER ALL", "MOVE ALL TOWARD 1312", "FIRE AT WILL", "PLACE ALL NEAR 1312", "DONE"]


def send(match, seat, lines):
    result = submit(GAME, match, seat, lines)
    assert (result.mistakes, result.not_run) == ([], [])
    GAME.audit(match.state)
    return result


def set_up(seed):
    match, _ = begin(GAME, OlympicaOptions(), ("web", "un"), Dice(seed))
    send(match, "web", ["PLACE ALL NEAR 1312", "DROPS NEVER", "DONE"])
    send(match, "un", ["DROP ALL NEAR 1319", "DONE"])
    return match


def test_a_un_turn_with_25_units_takes_six_lines():
    match = set_up("six lines")
    send(match, "web", ["DONE"])
    events = send(match, "un", UN_TURN).events
    acted = {unit for each in events if each.kind in ("move", "fire") for unit in each.actors}
    assert len(acted) >= 25
    assert {each.kind for each in events} >= {"move", "fire"}
    assert {each.kind for each in events}.isdisjoint({"assault", "avalanche"})
    assert (match.state.turn, match.state.phase.side) == (2, "web")


def test_a_whole_game_of_group_orders_is_never_refused():
    match = set_up("whole game")
    while not match.state.outcome:
        seat = match.state.phase.side
        send(match, seat, UN_TURN if seat == "un" else WEB_TURN)
    assert match.state.dead


def test_group_orders_depend_only_on_what_the_seat_knows():
    match = set_up("twins")
    next(moves(GAME, match, {"web": GAME.timeout}))
    twin = Match(GAME.imagine(GAME.view(match.state, "un"), Random(3)), Dice("twins"))
    assert twin.state.counters != match.state.counters
    lines = [*UN_TURN[:2], "IF S1 is at 1314 OR 1312 is the generator THEN DASH ALL TOWARD 0101"]
    assert send(match, "un", lines).events == send(twin, "un", lines).events


def test_the_receipt_says_who_was_passed_over_and_which_branch_ran():
    match = Match(
        staged("turn 1 un move; unit H1 1005 dusted; unit H2 1205; unit L1 1405"), Dice("")
    )
    condition = "IF H1 is dusted THEN DASH L1 1409 ELSE DASH L1 1407"
    result = send(match, "un", ["MOVE ALL TOWARD 1420", condition])
    assert "Passed over: H1 is DUSTed and cannot move." in [each.text for each in result.events]
    [decided] = [each for each in result.events if each.kind == DECIDED]
    assert decided.text == 'H1 is dusted, so THEN applies: "DASH L1 1409".'
    assert decided.audience == ("un",)
    assert result.ran == ["MOVE ALL TOWARD 1420", condition]


@pytest.mark.parametrize(
    ("position", "mail", "fixes"),
    [
        ("un move; unit H1 1005", "MOVE H1 1015", ["MOVE H1 TOWARD 1015"]),
        ("un move; unit H1 1005; unit H2 1008", "MOVE H1 1008", ["MOVE H1 1007"]),
        (
            "un move; unit H1 1005",
            "IF H1 lives THEN MOVE H1 1015",
            ["IF H1 is alive THEN MOVE H1 TOWARD 1015"],
        ),
        (
            "un move; unit H1 1005; unit W1 1010",
            "MOVE H1 1009; FIRE W1 WITH H1",
            ["MOVE H1 TOWARD 1009"],
        ),
        (
            "un move; terrain cliff 0506; unit H2 0505; unit H1 1005",
            "MOVE H2 0506; MOVE H1 1015",
            ["MOVE H1 TOWARD 1015"],
        ),
        (
            "un fire; unit H1 1005; unit T1 1006; unit W1 1010",
            "FIRE W1 WITH H1 T1",
            ["FIRE W1 WITH T1"],
        ),
        ("un drop", "DROP H1 1010 H2 1011 H3 1311", ["DROP H1 1010 H2 1011 H3 1111"]),
        ("web reinforce; dead W1", "ENTER W1 2310", ["ENTER W1 2509"]),
        ("web setup", "PLACE G 1308", ["PLACE G 1310"]),
    ],
)
def test_a_refusal_carries_a_fix_that_runs(position, mail, fixes):
    match = Match(staged(f"turn 1 {position}"), Dice("fixes"))
    seat = position.split()[0]
    mistakes = check(GAME, match, seat, [mail]).mistakes
    assert [each.suggestion for each in mistakes] == fixes
    for each in mistakes:
        mail = mail.replace(each.line, each.suggestion)
    assert check(GAME, match, seat, [mail]).mistakes == []


def test_a_unit_in_the_way_is_not_told_to_move_if_it_cannot():
    match = Match(staged("turn 1 web move; unit W6 1005; unit W7 1006 dusted"), Dice(""))
    [mistake] = check(GAME, match, "web", ["MOVE W6 1006"]).mistakes
    assert "W7 is DUSTed" in mistake.reason
    assert "Move W7 first" not in mistake.reason


@pytest.mark.parametrize("talk", ["If T1 survives I will be amazed", "if you like, we can stop"])
def test_a_sentence_that_starts_with_if_is_prose(talk):
    line = GAME.grammar.read(talk)
    assert (line.phrase, line.fault) == (None, "")


def test_every_example_can_be_pickled():
    orders = GAME.written([example for kind in GAME.orders for example in kind.examples])
    assert pickle.loads(pickle.dumps(orders)) == orders


@pytest.mark.parametrize(
    "lines",
    [
        ["IF W3 is dead THEN MOVE H2 1010U", "ELSE FIRE W3 WITH H2"],
        ["if W3 is dead", "then move H2 1010U else", "FIRE W3 WITH H2"],
        ["If W3 dies then H2 to 1010U, otherwise H2 fires at W3"],
    ],
)
def test_a_condition_may_be_broken_over_lines_or_put_in_everyday_words(lines):
    [line] = GAME.grammar.read_lines(lines)
    meant = GAME.grammar.parse("IF W3 is dead THEN MOVE H2 1010U ELSE FIRE W3 WITH H2")
    assert line.phrase == meant
    assert GAME.grammar.parse(line.text) == meant


def test_a_shot_that_is_fixed_by_leaving_firers_out_says_so():
    setting = "turn 1 un fire", "unit W1 1010", "unit T1 1012", "unit H1 1016"
    match = Match(GAME.stage(OlympicaOptions(), list(map(str.split, setting))), Dice("seed"))
    events = submit(GAME, match, "un", ["FIXES AUTO", "FIRE W1 WITH T1 H1"]).events
    assert any("was cut to the pieces that can join in" in event.text for event in events)
