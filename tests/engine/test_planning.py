"""A plan goes on past its dice, and offers only what can still be added."""

from random import Random

import pytest

from pbem.engine.planning import Planner
from pbem.engine.registry import find_game, game_ids
from pbem.engine.seat import check
from tests.games.conformance.recording import record


def plan_of(position, seat, *lines):
    game = find_game("olympica")
    state = game.stage(game.options_type(), [part.split() for part in position.split(";")])
    return Planner(game, game.view(state, seat), seat).plan(game.written(lines))


def labels(plan, *picked):
    path = []
    for label in picked:
        path += [index for index, each in plan.steps(path) if each.label == label]
    return {choice.label for _, choice in plan.steps(path)}


FIGHT = "turn 1 un move; unit H1 1210; unit H2 1211; unit L1 0505; unit W1 1212; unit W2 1312"


def test_a_unit_that_is_to_fire_joins_no_other_attack_but_may_still_move():
    plan = plan_of(FIGHT, "un", "FIRE W1 WITH H2")
    assert [written.text for written in plan.last.unsure] == ["FIRE W1 WITH H2"]
    assert "Fire with H2" not in labels(plan)
    assert {"Move H2", "Fire with H1", "Done"} <= labels(plan)


def test_a_unit_fires_from_where_it_is_to_move():
    assert "Fire with L1" not in labels(plan_of(FIGHT.replace("0505", "1216"), "un"))
    moved = plan_of(FIGHT.replace("0505", "1216"), "un", "MOVE L1 1214")
    assert "Fire on W1" in labels(moved, "Fire with L1")


def test_a_phase_that_the_plan_has_passed_is_still_open():
    plan = plan_of(FIGHT, "un", "DASH L1 0506")
    assert {"Move H1", "Fire on W1"} <= labels(plan)
    assert "Dash L1" not in labels(plan)


def test_a_plan_says_which_phases_it_closes():
    assert plan_of(FIGHT, "un", "MOVE H1 1209").closes == []
    assert plan_of(FIGHT, "un", "FIRE W1 WITH H2").closes == ["MOVE"]
    assert plan_of(FIGHT, "un", "FIRE W1 WITH H2", "DONE").closes == []


def test_done_ends_nothing_and_is_offered_once():
    plan = plan_of(FIGHT, "un", "DONE")
    assert plan.ends_turn and "Move H1" in labels(plan) and "Done" not in labels(plan)


@pytest.mark.parametrize("kind", game_ids())
def test_a_plan_built_step_by_step_is_nearly_always_sound(kind):
    """An order that is added can still spoil an earlier one, as by taking its place first."""
    recording = record(kind, 0)
    game = recording.game
    rng = Random(1)
    verdicts = []
    for moment in rng.sample(recording.moments[:-1], min(8, len(recording.moments) - 1)):
        match = moment.match()
        planner = Planner(game, game.view(match.state, moment.seat), moment.seat)
        lines = []
        for _ in range(5):
            order = pick(planner.plan(game.written(lines)), rng)
            if order and order not in lines:
                verdicts.append(not check(game, match, moment.seat, [*lines, order]).mistakes)
                lines += [order] * verdicts[-1]
    assert len(verdicts) >= 8 and sum(verdicts) >= 0.85 * len(verdicts)


def pick(plan, rng):
    path = []
    while steps := [pair for pair in plan.steps(path) if not pair[1].seldom]:
        index, choice = rng.choice(steps)
        if choice.order:
            return choice.order
        path.append(index)
    return None
