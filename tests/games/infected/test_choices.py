"""The choices hold exactly the orders that the rules accept."""

import pytest

from pbem.engine.choices import complete_choices
from pbem.engine.trial import try_orders
from pbem.games.infected import GAME
from tests.games.infected.test_secrets import staged
from tests.games.planning import Tapper

POSITION = (
    "wall 0302 0303; low_wall 0105 0205; rubble 0202 0403; bug T1 0103; civilian T2 0104; "
    "bug T3 1010; petrocorp Blue2 0204; petrocorp Red2 0107; ucs U4 0601"
)
CORNER = [f"{column:02d}{row:02d}" for column in range(1, 16) for row in range(1, 17)]
NAMES = ["T1", "T2", "T3", "Blue2", "Red2", "U4"]


def choices_under(seat, label):
    view = GAME.view(staged(f"turn 3 {seat}; {POSITION}", ucs=True).state, seat)
    roots = [root for root in GAME.choices(view) if root.label == label]
    return view, {choice.order: choice for choice in complete_choices(roots)}


@pytest.mark.parametrize(
    ("seat", "label", "orders"),
    [
        ("infected", "Move T1", [f"MOVE T1 {square}" for square in CORNER]),
        ("infected", "Attack with T1", [f"ATTACK {name} WITH T1" for name in NAMES]),
        ("infected", "Leave the table with T1", ["EXIT T1"]),
        ("petrocorp", "Fire with Blue2", [f"FIRE Blue2 AT {name}" for name in NAMES]),
        ("ucs", "Throw smoke with U4", [f"SMOKE U4 {square}" for square in CORNER]),
    ],
)
def test_the_orders_offered_are_those_that_the_trial_accepts(seat, label, orders):
    view, offered = choices_under(seat, label)
    legal = {o for o in orders if not try_orders(GAME, view, seat, GAME.written([o])).mistakes}
    assert legal
    assert offered.keys() == legal


def test_a_jump_counts_the_height_of_a_low_wall_and_may_end_in_an_attack():
    _, offered = choices_under("infected", "Jump with T1")
    assert offered["JUMP T1 0106 ATTACK Red2"].piece == "Red2"
    assert "JUMP T1 0108" not in offered


def test_notes_give_the_cost_the_danger_and_the_odds():
    assert choices_under("infected", "Move T1")[1]["MOVE T1 0203"].note == "1 AP, in range of 1 gun"
    attacks = choices_under("infected", "Attack with T1")[1]
    # It hits in 26 of 36 rolls. Less 1 for the jacket, 2d6 kill on 8+, infect on 5-7, rout on 4.
    assert attacks["ATTACK Blue2 WITH T1"].note == '1", 30% to kill, 30% to infect, 6% to rout'
    assert attacks["ATTACK T2 WITH T1"].note.endswith("a civilian")
    # Four shots, each hitting on 4+ and then killing on 11+: 1 - (23/24)^4.
    shots = choices_under("petrocorp", "Fire with Blue2")[1]
    assert shots["FIRE Blue2 AT T1"].note == '1", hits on 4+, 16% to kill'


def test_a_report_gives_the_range_and_chance_of_each_attack():
    match = staged("turn 1 petrocorp; bug T1 1010; petrocorp Blue2 1012; petrocorp Red2 1035")
    sections = {each.title: each for each in GAME.describe(GAME.view(match.state, "petrocorp"))}
    assert sections["Attacks from where you stand"].blocks[0].rows == (
        ("Blue2", "T1", 'Fire: 2", hits on 4+, 16% to kill.'),
    )


def test_a_plan_goes_on_past_a_reveal_and_a_shot_until_the_ap_are_spent():
    match = staged("turn 1 petrocorp infected; civilian T1 0425 hidden; petrocorp Blue2 0231")
    player = Tapper(GAME, match, "petrocorp")
    assert "Fire with Blue2" not in player.offered()
    player.tap("Move Blue2", "0129")
    assert player.tap("Fire with Blue2", "T1").note.endswith("if it is a bug")
    assert "Fire with Blue2" not in player.offered()
    player.tap("Move Blue2", "0128")
    player.tap("Done")


def test_a_plan_has_a_bug_where_its_jump_will_land():
    match = staged("turn 1 infected petrocorp; bug T1 1010; petrocorp Blue2 1015")
    player = Tapper(GAME, match, "infected")
    assert player.tap("Jump and attack with T1", "Blue2").mark == "attack"
    player.tap("Attack with T1", "Blue2")
    assert "Attack with T1" not in player.offered()
    assert player.tap("Move T1", "1013").mark == "risk"


def test_a_setup_that_is_left_to_the_judge_can_be_ended():
    player = Tapper(GAME, staged("rubble 0101"), "infected")
    player.tap("Place X1", "1818")
    assert player.offered() == ["Place X2", "Place C1", "Let the judge place the rest"]
    player.tap("Let the judge place the rest")
    player.tap("Done")


def test_the_board_says_what_a_figure_is_only_to_those_who_know():
    match = staged("turn 1 infected; bug T1 1010 hidden; petrocorp Blue2 1035")
    abouts = [
        [area.about for area in GAME.draw(GAME.view(match.state, seat), []).pieces]
        for seat in ("infected", "petrocorp")
    ]
    trooper = 'Blue2: machine pistol, range 24"'
    assert abouts == [
        ["T1: Veteran bug, 6 AP, hidden", trooper],
        ["T1: a token, which may be a bug or a civilian", trooper],
    ]


def test_a_target_offers_all_who_can_fire_at_it_with_their_chance_together():
    troopers = "petrocorp Blue2 1012; petrocorp Blue3 1210; petrocorp Red2 1035"
    player = Tapper(GAME, staged(f"turn 1 petrocorp; bug T1 1010; {troopers}"), "petrocorp")
    volley = player.tap("Fire at T1", "All 2 who can")
    assert (volley.order, volley.note) == ("FIRE Blue2 Blue3 AT T1", "29% to kill")


def test_a_group_is_named_figure_by_figure():
    match = staged("turn 1 petrocorp; bug T1 1010; petrocorp Blue2 1012; petrocorp Red2 1035")
    player = Tapper(GAME, match, "petrocorp")
    choice = player.tap("Move a group toward…", "Red2", "Blue2", "Toward…", "T1")
    assert choice.order == "MOVE Red2 Blue2 TOWARD T1"
