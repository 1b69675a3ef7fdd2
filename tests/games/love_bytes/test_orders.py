import pytest

from pbem.engine.dice import TAILS, Dice
from pbem.engine.events import ALL_SEEING, WATCHER
from pbem.engine.run import resign
from pbem.engine.trial import try_orders
from pbem.games.love_bytes import GAME
from pbem.games.love_bytes.orders.plans import LONGEST_PLAN
from tests.games.love_bytes.positions import heard, send, staged


def mistakes(match, seat, *lines):
    found = try_orders(GAME, GAME.view(match.state, seat), seat, GAME.written(lines))
    return [mistake.reason for mistake in found.mistakes]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move red to room 3.", "MOVE Red 3"),
        ("Move blip a -> the Armoury", "MOVE A Armory"),
        ("escort Blue into obs", "ESCORT Blue Observation"),
        ("door between 5 and Medical", "DOOR Medical 5"),
        ("tile 3 n of airlock", "TILE 3 NORTH OF Airlock"),
        ("if any, then shoot robot r1 with red", "IF ANY THEN SHOOT R1 WITH Red"),
        ("walk red to the armory", "WALK Red Armory"),
        ("walk Red to the Airlock with the survivor", "WALK Red Airlock WITH Survivor"),
        ("if red is at 3 then move red anywhere", "IF Red IS IN 3 THEN MOVE Red ANY"),
        ("if blue leads, then walk R1 to 3", "IF Blue IS AHEAD THEN WALK R1 3"),
    ],
)
def test_orders_as_people_type_them(typed, meant):
    assert GAME.grammar.parse(typed) == GAME.grammar.parse(meant)


@pytest.mark.parametrize(
    "typed",
    ["mvoe red 3", "Red 3", "move a 9", "shoot red with blue", "if any then", "PASS", "flee 9"],
)
def test_a_typing_mistake_is_pointed_out(typed):
    assert GAME.grammar.read(typed).fault


@pytest.mark.parametrize(
    "typed",
    [
        "Go Red!",
        "If I lose, I lose",
        "I need a break",
        "Move on",
        "Walk on",
        "If I am in luck I win",
    ],
)
def test_small_talk_is_ignored(typed):
    line = GAME.grammar.read(typed)
    assert (line.phrase, line.fault) == (None, "")


def test_a_refusal_gives_the_cause_the_rule_and_a_legal_order():
    assert mistakes(staged("unit Red 3", "unit R1 3"), "p1", "MOVE Red 4") == [
        "Red cannot leave a room with R1 in it. (Rule 3.1.) You could write SHOOT R1 WITH Red."
    ]


def test_a_full_shot_in_place_of_the_armorys_gets_advice():
    match = staged("unit Red 1", "unit R1 2")
    [reason] = mistakes(match, "p1", "MOVE Red Armory", "SHOOT R1 WITH Red")
    assert reason.endswith("write just SHOOT R1.")


@pytest.mark.parametrize(
    "text",
    [
        "IF SHOOT ANY RANGER WITH ANY AND Survivor IS NOT WITH ANY ROBOT THEN MOVE ANY BLIP ANY",
        "IF A IS IN Armory AND Red IS NOT AHEAD THEN WALK Red Airlock WITH Survivor",
        "IF ANY IS IN 3 THEN ESCORT ANY 1",
    ],
)
def test_a_plan_is_shown_as_it_would_be_typed(text):
    assert [str(line) for line in GAME.grammar.parse(text).lines] == [text]


def test_a_plan_has_a_limit():
    line = "IF ANY THEN MOVE Red 1"
    assert not mistakes(staged(), "p2", *[line] * LONGEST_PLAN)
    assert "at most 100 lines" in mistakes(staged(), "p2", *[line] * (LONGEST_PLAN + 1))[0]


def test_a_blip_dealt_by_a_panic_is_a_new_piece():
    match = staged("unit Red 3", "blip A 6 panic")
    send(match, "p1", "MOVE A 4")
    send(match, "p2", "MOVE A 3")
    board = match.state.board
    assert not mistakes(match, "p1", f"MOVE A {board.ways.exits[board.blips['A']][0]}")


def test_a_ranger_with_no_exit_scores_and_stays():
    match = staged("unit Red Airlock", "unit R1 Airlock", "door Airlock 1")
    match.dice.seed = next(seed for seed in map(str, range(9)) if Dice(seed).roll(2).value == TAILS)
    send(match, "p1", "SHOOT Red WITH R1")
    board = match.state.board
    assert (board.rangers["Red"], board.scores()["Red"], board.to_act) == ("Airlock", 1, "p2")


@pytest.mark.parametrize("viewer", ["p2", WATCHER])
def test_dropped_answers_and_unplayed_lines_are_never_shown(viewer):
    """Rule 7.3."""
    plain, planning = staged(), staged()
    told = send(plain, "p1", "MOVE Red 1") + send(plain, "p2", "MOVE Blue 1")
    also = send(planning, "p1", "MOVE Red 1", "GIVE Red", "IF MOVE Green 1 THEN MOVE Red 3")
    assert planning.state.plans and not GAME.view(planning.state, viewer).plans
    also += send(planning, "p2", "MOVE Blue 1")
    assert heard(told, viewer) == heard(also, viewer)
    assert len(heard(also, "p1")) == len(heard(told, "p1")) + 3


def test_the_end_reveals_rangers_and_blips_but_no_plan():
    match = staged("blip A 8 baby")
    send(match, "p2", "IF ANY THEN MOVE Blue 1")
    before = GAME.view(match.state, "p1")
    assert (before.backs, before.kinds) == ({"p1": "Red"}, {})
    assert GAME.view(match.state, ALL_SEEING).plans
    resign(GAME, match, "p1")
    after = GAME.view(match.state, "p1")
    assert (after.backs, after.kinds) == ({"p1": "Red", "p2": "Blue"}, {"A": "baby"})
    assert not after.plans


def test_each_action_is_a_turn_of_its_own_and_its_questions_are_not():
    match = staged("unit Red 3", "blip A 8 baby")
    send(match, "p1", "MOVE Red Observation")
    assert GAME.turn(match.state).title == "Turn 1"
    send(match, "p1", "SKIP")
    assert GAME.turn(match.state).title == "Turn 2"


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("MOVE R1 3", "matched, but could not be played: Red cannot leave a room with R1 in it."),
        ("MOVE A 3", "Your plan has stopped. A blip was flipped"),
    ],
)
def test_only_its_owner_learns_why_a_plan_was_dropped(action, why):
    match = staged("unit Red 3", "unit R1 1", "blip A 4 scanner")
    send(match, "p2", "if any then move red 4")
    events = send(match, "p1", action)
    assert why in heard(events, "p2")[-1].text
    assert not any("plan" in event.text for event in heard(events, "p1"))
