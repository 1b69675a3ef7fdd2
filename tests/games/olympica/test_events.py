"""The fields of events, from which summaries and arrows are made."""

from dataclasses import replace

import pytest

from pbem.engine.dice import Dice
from pbem.engine.events import Weight
from pbem.engine.match import Match
from pbem.engine.play import Play
from pbem.engine.run import run_orders
from pbem.games.olympica import GAME, events
from pbem.games.olympica.counters import ENEMY
from pbem.games.olympica.rules.casualties import destroy
from tests.games.olympica.profile import staged


def played(position, seat, *lines):
    match = Match(staged(position), Dice("events"))
    return match.state, run_orders(GAME, match, seat, GAME.written(lines)).play.events


def fields(event):
    return event.kind, event.seat, event.actors, event.targets, event.places


def test_an_attack_runs_from_its_firers_to_its_target_and_an_old_one_is_drawn_alike():
    position = "turn 1 un fire; unit T1 1210; unit T2 1412; unit W1 1212"
    state, (shot, *_) = played(position, "un", "FIRE W1 WITH T1 T2")
    assert fields(shot) == (events.FIRE, "un", ("T1", "T2"), ("W1",), ("1210", "1412", "1212"))
    old = replace(shot, places=("1212", "1210", "1412"), seat="", actors=(), targets=())
    view = GAME.view(state, "un")
    assert GAME.draw(view, [old]) == GAME.draw(view, [shot]) != GAME.draw(view, [])


def test_a_compulsion_is_the_webs_and_does_not_name_the_generator():
    _, [event] = played("unit H1 1210", "web", "COMPEL H1 1208")
    assert fields(event) == (events.COMPEL, "web", (), ("H1",), ("1210", "1209", "1208"))


def test_a_tunnel_names_only_the_face_up_counters_that_go_below():
    position = "terrain incline 1009; unit W1 1009; unit D1 1009 hidden"
    _, [event] = played(position, "web", "TUNNEL 1009 MOUTH BELOW W1 D1")
    assert fields(event) == (events.TUNNEL, "web", (), ("W1",), ("1009",))


def test_finding_and_reaching_the_generator_are_major_and_the_move_is_not():
    _, told = played("turn 1 un move; unit H1 1311; unit G 1312 hidden", "un", "MOVE H1 1312")
    major = [(event.kind, event.targets) for event in told if event.weight is Weight.MAJOR]
    assert major == [(events.REVEAL, ("G",)), (events.GENERATOR, ("G",))]


@pytest.mark.parametrize(("unit", "owner"), [("H1", "un"), ("H1 converted", "web")])
def test_an_accident_is_told_as_its_owners_loss(unit, owner):
    name, _, condition = unit.partition(" ")
    state, play = staged(f"unit {name} 1210 {condition}"), Play(Dice("events"))
    destroy(state, state.counters[name], play)
    [death] = play.events
    words = {seat: GAME.highlight(GAME.view(state, seat), death).words for seat in ENEMY}
    assert words == {
        owner: "You lost",
        ENEMY[owner]: f"The {'UN' if owner == 'un' else 'Web'} lost",
    }
