from itertools import product

import pytest

from pbem.engine.events import WATCHER, Weight
from pbem.engine.orders import Refused
from pbem.engine.report import Examples
from pbem.engine.scene import Label, Stroke
from pbem.games.love_bytes import GAME
from pbem.games.love_bytes.pieces import LETTERS, RANGERS, ROBOTS, ROOMS
from pbem.games.love_bytes.report.text_map import text_map
from pbem.games.love_bytes.rules.legal import check_action
from pbem.games.love_bytes.station import Station
from tests.games.love_bytes.positions import send, staged, words

BUSY = (
    *("unit Red 3", "unit Blue 4", "unit R1 4", "unit Survivor 4", "dead Yellow R2"),
    *("blip A 8 baby", "blip B 5 robot", "door Armory 4", "carry Red camera"),
)


def labels(match, viewer):
    scene = GAME.draw(GAME.view(match.state, viewer), [])
    return [shape.text for shape in scene.shapes if isinstance(shape, Label)]


def test_a_report_lists_exactly_the_legal_actions():
    state = staged(*BUSY).state
    blocks = [block for part in GAME.describe(GAME.view(state, "p1")) for block in part.blocks]
    lines = [line for each in blocks if isinstance(each, Examples) for line in each.lines]
    offered = {line.order for line in lines}
    assert all(line.complete for line in lines)
    tries = [f"MOVE {piece} {room}" for piece, room in product(RANGERS + ROBOTS + LETTERS, ROOMS)]
    tries += [f"ESCORT {ranger} {room}" for ranger, room in product(RANGERS, ROOMS)]
    for ranger, robot in product(RANGERS, ROBOTS):
        tries += [f"SHOOT {ranger} WITH {robot}", f"SHOOT {robot} WITH {ranger}"]
    legal = set()
    for written in GAME.written(tries):
        try:
            check_action(state.board, written.order.action)
        except Refused:
            continue
        legal.add(written.text)
    assert offered == legal
    assert len(legal) == 3 + 4 + 1 + 4 + 1 + 2  # Red, Blue, Green, R1, A and B.


def test_a_report_explains_points_and_keeps_secrets_for_their_owner():
    match = staged(*BUSY)
    send(match, "p1", "MOVE Red Observation", "PEEK A")
    assert "+2 was first into" in words(match, WATCHER)
    for secret in ("You back Red", "Blip A, in room 8, is the baby"):
        assert [secret in words(match, each) for each in ("p1", "p2", WATCHER)] == [1, 0, 0]
    assert "Player 1 has peeked at A" in words(match, "p2")
    assert ["baby" in labels(match, each) for each in ("p1", "p2", WATCHER)] == [1, 0, 0]


def test_the_picture_has_an_arrow_for_a_move():
    match = staged("unit Red 1")
    events = send(match, "p1", "MOVE Red 3")
    shapes = GAME.draw(GAME.view(match.state, "p2"), events).shapes
    [(start, end)] = [shape.points for shape in shapes if isinstance(shape, Stroke)]
    assert start[0] == end[0] and start[1] < end[1]


def test_the_door_is_not_drawn_as_a_move():
    match = staged("unit Red 2", "door Armory 4")
    events = send(match, "p1", "MOVE Red Security", "DOOR Medical 5")
    assert events[-1].places == ("Medical", "5")
    shapes = GAME.draw(GAME.view(match.state, "p2"), events).shapes
    assert sum(isinstance(shape, Stroke) and shape.arrow for shape in shapes) == 1


def test_events_say_who_did_what_where():
    match = staged("unit Red 3", "unit Survivor 3", "blip A Observation robot")
    events = send(match, "p1", "ESCORT Red Observation")
    assert [(e.kind, e.seat, e.actors, e.targets, e.places, e.weight) for e in events] == [
        ("move", "p1", ("Red", "Survivor"), (), ("3", "Observation"), Weight.ROUTINE),
        ("score", "p1", ("Red",), (), (), Weight.MAJOR),
        ("flip", "p1", (), ("A", "R1"), ("Observation",), Weight.NOTABLE),
    ]


def test_a_plan_may_name_a_reply_that_is_not_legal_yet():
    steps = GAME.choices(GAME.view(staged("unit Red 3", "unit R1 4").state, "p2"))
    for label in ("Leave a secret plan", "If: move R1", "3", "Then: shoot with Red", "R1"):
        [choice] = [step for step in steps if step.label == label]
        steps = choice.steps()
    assert choice.order == "IF MOVE R1 3 THEN SHOOT R1 WITH Red"
    assert choice.note == "not legal at the moment"


def test_a_plan_takes_a_third_condition():
    steps = GAME.choices(GAME.view(staged("unit Red 3", "unit R1 4").state, "p2"))
    facts = "And: the position", "Red", "Red IS IN 3", "And: the position", "R1", "R1 IS IN 3"
    for label in ("Leave a secret plan", "If: move R1", "3", *facts, "Then: shoot with Red", "R1"):
        [choice] = [step for step in steps if step.label == label]
        steps = choice.steps()
    assert choice.order == "IF MOVE R1 3 AND Red IS IN 3 AND R1 IS IN 3 THEN SHOOT R1 WITH Red"
    assert str(GAME.grammar.parse(choice.order).lines[0]) == choice.order


def test_the_text_map():
    assert text_map(GAME.view(staged(*BUSY).state, "p1")).splitlines()[:-1] == [
        "[Airlock]-----[1]-----------[Armory]------[2]-----------[Security]",
        "   Green       |             #             |             |",
        "               |             #             |             |",
        "              [3]-----------[4]-----------[Medical]-----[5]",
        "               | Red         | Blue        |               ?B",
        "               |             | Survivor    |",
        "               |             | R1          |",
        "               |             |             |",
        "              [Observation]-[6]-----------[7]",
        "                             |",
        "                            [8]",
        "                               ?A",
        "",
    ]


@pytest.mark.parametrize("length", [6, 13])
def test_a_long_station_still_fits_a_text_map(length):
    state = staged().state
    state.board.station = Station(tuple((room, (x, 0)) for x, room in enumerate(ROOMS[:length])))
    lines = text_map(GAME.view(state, "p1")).splitlines()
    assert lines[0].count("[") == length and max(map(len, lines)) <= 72
    assert "Airlock: Red Blue Green Yellow" in lines


def test_shots_and_escorts_lead_and_every_move_has_its_own_line():
    match = staged("unit Red 3", "unit Blue 7", "unit R1 7", "blip A 4 robot")
    text = words(match, "p1")
    assert "Rangers SHOOT R1 WITH Blue" in text
    assert "Blips MOVE A Armory MOVE A Medical MOVE A 3 # flips beside Red MOVE A 6" in text


def test_green_and_blip_g_are_lettered_differently():
    shown = labels(staged("unit Green 3", "blip G 4 robot"), "p1")
    assert shown.count("G") == 1 and "Green" in shown
