"""Choices that the shared suite's random walks would not pin down."""

import pytest

from pbem.engine.choices import complete_choices
from pbem.games.olympica import GAME
from tests.games.olympica.profile import staged


def follow(position, seat, *labels):
    """The choice at the end of these labels."""
    steps = GAME.choices(GAME.view(staged(position), seat))
    for label in labels:
        [choice] = [each for each in steps if each.label == label]
        steps = choice.steps()
    return choice


def labels(choice):
    return [each.label for each in choice.steps()]


def test_a_move_notes_its_dangers_and_offers_each_way():
    position = "turn 1 un move; terrain cliff 1209; unit H1 1210; unit W1 1212 hidden"
    assert follow(position, "un", "Move H1", "1209").note == "cliff in 1209: it dies on a 6"
    assault = follow(position, "un", "Move H1", "1212")
    chances = "if Web infantry, H1 wins 11%, loses 69%, both die 20%"
    assert (assault.order, assault.note) == ("MOVE H1 1212", f"a close assault on ?: {chances}")
    assert labels(assault) == ["Via 1111", "Via 1112", "Via 1211", "Via 1311", "Via 1312"]


def test_an_attack_shows_its_odds_as_firers_join_and_takes_lose_and_push():
    position = "turn 1 un fire; unit H1 1210; unit H2 1211; unit W1 1212"
    path = "Fire on W1", "With H2", "With H1"
    alone = follow(position, "un", *path[:2])
    assert " ".join(alone.note.split()) == "10 against 8 is 1:1, kills 33%, own loss 33%."
    assert follow(position, "un", "Fire with H2", "Fire on W1").note == alone.note
    assert follow(position, "un", *path).note.startswith("20 against 8 is 2:1")
    clauses = "Choose losses for an exchange", "Lose H1", "Choose where it would retreat", "1214"
    assert follow(position, "un", *path, *clauses).order == "FIRE W1 WITH H2 H1 LOSE H1 PUSH 1214"


def test_a_flight_loads_no_more_than_it_can_carry_and_unloads_in_range():
    position = "turn 1 un move; unit F1 0101; unit T1 0102; unit T2 0103; unit H1 0104"
    loaded = "Fly F1", "Load T1", "Load T2"
    steps = labels(follow(position, "un", *loaded))
    assert "Load H1" not in steps
    assert "T2 off in 2203" in labels(follow(position, "un", *loaded, "Unload T2 first"))
    # After 23 hexes there is one left for T2 and one for the lifter.
    assert "T1 off in 2203" in steps
    assert "T1 off in 2303" not in steps
    last = follow(position, "un", *loaded, "T1 off in 2203", "T2 off in 2303")
    assert "FLY F1 0102 LOAD T1 0103 LOAD T2 2203 UNLOAD T1 2303 UNLOAD T2 2403" in {
        each.order for each in complete_choices([last])
    }


def test_a_lifter_is_offered_its_own_hex_only_after_it_has_carried_a_unit():
    position = "turn 1 un move; unit F1 0505; unit H1 0506"
    assert "0505" not in labels(follow(position, "un", "Fly F1"))
    assert "0505" in labels(follow(position, "un", "Fly F1", "Load H1", "H1 off in 0510"))


def test_a_lifter_is_not_offered_rough_ground_in_a_drop():
    position = "turn 1 un drop; terrain incline 1010"
    assert "1010" in labels(follow(position, "un", "Drop three units", "T1 (laser tank)"))
    assert "1010" not in labels(follow(position, "un", "Drop three units", "F1 (lifter)"))


def test_the_seat_that_waits_may_only_ask_for_odds_and_change_standing_orders():
    view = GAME.view(staged("turn 1 web move; unit H1 1210; unit W1 1212"), "un")
    assert [each.verb for each in GAME.choices(view)] == ["ODDS", "RETREAT", "LOSSES", "FIXES"]


@pytest.mark.parametrize(
    ("tunnels", "orders"),
    [("", []), ("; tunnel mouth 1009", ["MOVE T1 UNDERGROUND", "MOVE H1 UNDERGROUND"])],
)
def test_going_below_is_offered_to_infantry_and_tanks_where_there_is_a_tunnel(tunnels, orders):
    state = staged(f"turn 1 un move; unit H1 1008; unit T1 1010; unit F1 0101{tunnels}")
    roots = [it for it in GAME.choices(GAME.view(state, "un")) if it.label.startswith("Go below")]
    assert [step.order for root in roots for step in root.steps()] == orders


@pytest.mark.parametrize(
    ("path", "order"),
    [
        ("Fire at will with…/H2/H1/Fire with these", "FIRE AUTO WITH H2 H1"),
        (
            "Let the judge pick the firers/1212/With enough of a group/H1/H2/At odds…/At 2:1",
            "FIRE W1 WITH H1 H2 AT 2:1",
        ),
        (
            "Only if…/H1/is not at…/1210/Or if…/W1/is gone"
            "/Fire on W1/With H1/Otherwise…/Fire at will",
            "IF H1 is not at 1210 OR W1 is gone THEN FIRE W1 WITH H1 ELSE FIRE AUTO",
        ),
    ],
)
def test_groups_and_conditions_are_built_a_step_at_a_time(path, order):
    position = "turn 1 un fire; unit H1 1210; unit H2 1211; unit W1 1212"
    assert follow(position, "un", *path.split("/")).order == order
    assert GAME.grammar.parse(order)


def test_every_fact_that_is_offered_reads_back_as_itself():
    position = "turn 1 un fire; unit H1 1210; unit W1 1212"
    for subject in (["H1"], ["A place…", "1212"]):
        for fact in follow(position, "un", "Only if…", *subject).steps():
            order = next(complete_choices([fact])).order
            assert order.startswith(f"{GAME.grammar.parse(order).head} THEN")
