"""Tips come a few at a time, and examples suit the seat that reads them."""

import re

import pytest

from pbem.engine.report import Examples, Tip
from pbem.games.olympica import GAME
from pbem.games.olympica.report import tips
from tests.games.olympica.test_report import GAMES, examples, moments, text_of
from tests.games.olympica.test_report_positions import blocks_of, seen

BUSY = (
    "un drop; tunnel deep 1312; unit W1 1312U; unit W2 1006 dusted; dead W3; "
    "unit H1 1005; unit L1 1105; unit B1 1205; unit F1 0505"
)


def tips_of(view):
    return [tip.text for tip in blocks_of(view, Tip)]


def views_to_move(name):
    for match, _ in moments(name)[:-1]:
        [prompt] = GAME.owed(match.state)
        yield GAME.view(match.state, prompt.seat)


def test_the_most_useful_tips_come_first_and_the_rest_in_later_turns():
    first, second, *_, last = (tips_of(seen(f"turn {turn} {BUSY}")) for turn in range(1, 6))
    assert [text[:12] for text in first] == ["Write one or", "Moving onto ", "Even at 4:1,"]
    assert second == [*first, tips.LATER_DROPS, tips.GOING_BELOW]
    assert {tips.DRILLING, tips.FLYING, tips.DASHING, tips.ENEMY_RETURNS} <= set(last)


def test_assaults_are_explained_when_one_is_in_reach():
    for enemy, is_told in ("1008", True), ("1009", False):
        told = tips_of(seen(f"turn 1 un move; unit H1 1005; unit W1 {enemy}"))
        assert any(text.startswith(tips.ASSAULTING) for text in told) == is_told


@pytest.mark.parametrize("name", GAMES)
def test_no_report_of_a_whole_game_has_more_than_four_new_tips(name):
    shown = {"un": set(), "web": set()}
    for view in views_to_move(name):
        new = set(tips_of(view)) - shown[view.viewer]
        assert len(new) <= 4
        shown[view.viewer] |= new
    assert min(map(len, shown.values())) > 4


@pytest.mark.parametrize("name", GAMES)
def test_examples_move_and_fire_only_the_readers_units(name):
    checked = set()
    for view in views_to_move(name):
        own = {unit.id for unit in view.units(view.viewer)} | set(view.falling.values())
        for block in blocks_of(view, Examples):
            for order in (line.order for line in block.lines):
                verb, _, rest = order.partition(" ")
                actors = rest.partition(" WITH ")[2] if verb == "FIRE" else rest
                if verb in ("FIRE", "MOVE", "DASH", "FLY"):
                    assert set(re.findall(r"[A-Z]\d+", actors)) <= own, order
                    checked.add((view.viewer, verb))
    assert checked >= {(seat, verb) for seat in ("un", "web") for verb in ("FIRE", "MOVE")}


@pytest.mark.parametrize(("seat", "target"), [("un", "W3"), ("web", "H3")])
def test_the_tip_on_fire_aims_at_the_enemy(seat, target):
    told = tips_of(seen(f"turn 1 {seat} fire; unit H1 1005; unit W1 1006", seat))
    assert any(f"FIRE {target} WITH ALL" in text for text in told)


def test_no_shot_is_offered_at_a_generator_that_is_face_up_and_alone():
    for state, is_offered in ("hidden", True), ("", False):
        view = seen(f"turn 2 un fire; unit H1 1310; unit G 1312 {state}")
        assert ("FIRE 1312 WITH H1" in examples(view)) == is_offered
        attacks = GAME.close_up(view, "H1").targets
        assert any(each.order for each in attacks) == is_offered


@pytest.mark.parametrize(("seat", "guard", "other"), [("web", "W1", "W2"), ("un", "H1", "H2")])
def test_no_example_takes_a_unit_off_the_generator(seat, guard, other):
    view = seen(f"turn 2 {seat} move; unit G 1312; unit {guard} 1312; unit {other} 0505", seat)
    exact = [order for order in examples(view) if re.fullmatch(r"MOVE \w+ \d+", order)]
    assert [order.split()[1] for order in exact] == [other]


@pytest.mark.parametrize("phase", ["un drop", "un move", "un fire", "web compel", "web fire"])
def test_ready_attacks_warn_that_they_end_the_moves_that_are_left(phase):
    view = seen(f"turn 2 {phase}; unit H1 1005; unit W1 1006", phase.split()[0])
    text = " ".join(text_of(view).split())
    assert "Attacks you can make" in text
    assert ("firing ends your moves" in text) == ("fire" not in phase)
