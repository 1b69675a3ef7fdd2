"""The choices hold exactly the orders that the rules accept."""

import pytest

from pbem.engine.choices import complete_choices
from pbem.games.robot_factory import GAME
from tests.games.planning import Tapper
from tests.games.robot_factory.test_game import mistakes, staged

POSITION = (
    "squad p1 Alpha Trooper 1002 1202 1402",
    "squad p2 Alpha Trooper 1802",
    "squad p2 Zulu Trooper 7248",
    "robots 2602 3624 3625",
)
TARGETS = ["Red Alpha", "Red Zulu", "R1", "R2"]
NEARBY = [f"{column:02d}{row:02d}" for column in range(1, 23) for row in (1, 2, 4, 6)]


def offered(match, label):
    roots = [root for root in GAME.choices(GAME.view(match.state, "p1")) if root.label == label]
    return {choice.order for choice in complete_choices(roots)}


@pytest.mark.parametrize(
    ("label", "orders"),
    [
        ("Move Alpha", [f"MOVE Alpha {square}" for square in NEARBY]),
        ("Fire with Alpha", [f"FIRE Alpha AT {name}" for name in (*TARGETS, "Robots")]),
        ("Assault with Alpha", [f"ASSAULT {name} WITH Alpha" for name in TARGETS]),
    ],
)
def test_the_orders_offered_are_those_that_the_trial_accepts(label, orders):
    match = staged("turn 1 p1 move", *POSITION, robots="mob")
    legal = {order for order in orders if not mistakes(match, "p1", order)}
    assert 0 < len(legal) < len(orders)
    assert offered(match, label).intersection(orders) == legal


def test_a_question_offers_only_the_robots_that_may_be_held_and_no_move():
    match = staged("turn 1 p1 hold", *POSITION)
    holds = offered(match, "Hold robots")
    assert {"HOLD R2", "HOLD R2 R3 ALWAYS", "HOLD NONE", "HOLD ASK"} <= holds
    assert "HOLD R1" not in holds
    assert not offered(match, "Move Alpha")


def test_only_squads_that_the_points_will_buy_are_offered():
    squads = offered(staged(points=180), "Buy a squad")
    assert {"SQUAD Alpha 5 Troopers", "SQUAD Alpha 8 Veterans, 2 Gunners"} <= squads
    assert "SQUAD Alpha 4 Troopers" not in squads
    assert "SQUAD Alpha 2 Troopers, 3 Gunners" not in squads


def test_notes_and_reports_give_the_range_and_chance_of_each_attack():
    match = staged("turn 1 p1 move", *POSITION)
    sections = {each.title: each for each in GAME.describe(GAME.view(match.state, "p1"))}
    # A trooper kills a trooper with 1/2 * 1/2 * 2/3, and a robot with 1/2 * 1/3 * 1/3.
    assert sections["Attacks from where you stand"].blocks[0].rows == (
        ("Alpha", "Red Alpha", 'Fire: 4", 3 can fire, 42% to kill it.'),
        ("Alpha", "R1", 'Fire: 12", 3 can fire, 16% to kill it.'),
        ("Alpha", "Red Alpha", 'Assault: 4", 42% to kill it; you lose about 0.2.'),
    )


def test_a_whole_turn_is_planned_past_the_robots_and_in_any_order():
    player = Tapper(GAME, staged("turn 1 p1 hold", *POSITION), "p1")
    player.tap("Hold robots", "None")
    player.tap("Let the judge place robots", "The judge places them")
    player.tap("Fire at R1", "Blue Alpha")
    assert "Fire with Alpha" not in player.offered()
    player.tap("Move Alpha", "1502")
    player.tap("Assault with Alpha", "Red Alpha")
    assert player.offered() == ["Done"]


def test_a_group_is_written_as_all_except_the_squads_that_stay():
    position = "turn 1 p1 move", *POSITION, "squad p1 Bravo Trooper 3002"
    player = Tapper(GAME, staged(*position), "p1")
    choice = player.tap("Move a group toward…", "Blue Bravo", "Toward…", "The factory")
    assert choice.order == "MOVE ALL EXCEPT Alpha TOWARD FACTORY"


def test_a_deployment_that_is_left_to_the_judge_can_be_ended():
    player = Tapper(GAME, staged("turn 0 p1 deploy", "unplaced p1 Alpha 5 Trooper"), "p1")
    player.tap("Let the judge place the rest")
    player.tap("Done")


def test_every_square_can_be_tapped_and_a_squad_as_one_piece():
    match = staged("turn 1 p1 move", *POSITION)
    scene = GAME.draw(GAME.view(match.state, "p1"), [])
    places = {area.name: area for area in scene.backdrop.places}
    pieces = {area.name: area for area in scene.pieces}
    assert len(places) == 72 * 48
    assert pieces.keys() == {"Blue Alpha", *TARGETS, "R3"}
    west, east = places["1002"].outline, places["1402"].outline
    assert set(pieces["Blue Alpha"].outline) == {west[0], east[1], east[2], west[3]}


def test_moving_the_whole_army_leaves_the_guard_on_its_objective():
    match = staged("turn 1 p1 move", *POSITION, "squad p1 Bravo Trooper 0101")
    player = Tapper(GAME, match, "p1")
    player.tap("Move all but Bravo toward…", "The factory")
    assert "Move Bravo" in player.offered()
    assert "Move Alpha" not in player.offered()


@pytest.mark.parametrize(
    ("when", "shows_reach", "offers_orders"),
    [
        ("turn 0 p1 deploy", False, False),
        ("turn 1 p1 hold", True, False),
        ("turn 1 p1 build", True, False),
        ("turn 1 p1 move", True, True),
    ],
)
def test_a_close_up_offers_attacks_only_when_they_can_be_sent(when, shows_reach, offers_orders):
    found = GAME.close_up(GAME.view(staged(when, *POSITION).state, "p1"), "ALPHA")
    assert bool(found.reach) == bool(found.targets) == shows_reach
    assert any(each.order for each in found.targets) == offers_orders
