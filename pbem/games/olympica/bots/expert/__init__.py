"""The expert bot: it holds units back until they have work, varies its play and bluffs."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from pbem.engine.game import Prompt
from pbem.games.olympica.bots.expert import drops, last_turn, lifters, setup, web
from pbem.games.olympica.bots.expert.attacks import fire_orders
from pbem.games.olympica.bots.expert.moves import UnMoves, WebMoves
from pbem.games.olympica.bots.expert.situation import Situation
from pbem.games.olympica.bots.expert.weights import Weights, tuned
from pbem.games.olympica.bots.planning import evacuate, evacuation_hexes, reinforce
from pbem.games.olympica.bots.stages import Stage, next_mail
from pbem.games.olympica.bots.standard.lifters import fly
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.rules.auto.answers import auto_answer
from pbem.games.olympica.rules.deployment import assume_landed
from pbem.games.olympica.rules.sequence import as_in_phase
from pbem.games.olympica.state import AskShift, Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.bots import deprogram_lines


@dataclass(frozen=True)
class Expert:
    """Plays by `weights`, or else by those that were tuned for its seat and scenario."""

    weights: Weights | None = None

    def __call__(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        weights = self.weights or tuned(prompt.seat, bool(view.scenario.tunnels))
        situation = Situation(view.copy(), prompt.seat, weights, rng)
        if isinstance(view.question, AskShift):
            return [web.shift(situation)]
        if view.question:
            return [auto_answer(view, view.question)]
        return next_mail(_web_turn(situation) if prompt.seat == WEB else _un_turn(situation))


def _web_turn(situation: Situation) -> Iterator[Stage]:
    view = situation.view
    if view.phase is Phase.WEB_SETUP:
        yield Stage(setup.swap(view, situation.rng), wait=True)
        yield Stage(setup.place(view, situation.weights, situation.rng))
        return
    is_last_turn = last_turn.applies(situation)
    if view.phase <= Phase.WEB_COMPEL:
        yield Stage(last_turn.compel(view) if is_last_turn else web.compel(situation), wait=True)
    if view.phase <= Phase.WEB_TUNNEL:
        yield Stage(setup.dig(view), wait=True)
    if view.phase <= Phase.WEB_REINFORCE:
        yield Stage(reinforce(view))
    if view.phase <= Phase.WEB_MOVE:
        moving = WebMoves(situation)
        yield Stage(moving.assaults(), wait=True)
        yield Stage(fly(view, WEB, situation.goals[0]))
        yield Stage(moving.advance())
    if view.phase <= Phase.WEB_FIRE:
        yield Stage(web.demolish(situation), wait=True)
        yield Stage(last_turn.fire(view) if is_last_turn else fire_orders(situation), wait=True)


def _un_turn(situation: Situation) -> Iterator[Stage]:
    view = situation.view
    if view.phase is Phase.UN_SETUP:
        yield Stage(drops.mix(situation), wait=True)
        yield Stage(drops.drop_orders(situation))
        return
    if view.phase is Phase.UN_DROP:
        yield Stage(drops.drop_orders(situation))
    assume_landed(view)
    if view.phase <= Phase.UN_MOVE:
        yield Stage(evacuate(view), wait=True)
        yield Stage(lifters.drill_orders(situation), wait=True)
        yield Stage(lifters.ferry(situation), wait=True)
        yield from _un_moves(UnMoves(situation))
        if evacuation_hexes(view):
            yield Stage(fly(view, UN, situation.goals[0]))
        else:
            yield Stage(lifters.flee(situation))
    if view.phase <= Phase.UN_FIRE:
        yield Stage(fire_orders(situation), wait=True)
    if view.phase <= Phase.UN_DUST:
        yield Stage(deprogram_lines(view), wait=True)
    dashing = Situation(as_in_phase(view, Phase.UN_DASH), UN, situation.weights, situation.rng)
    yield from _un_moves(UnMoves(dashing, dash=True))


def _un_moves(moving: UnMoves) -> Iterator[Stage]:
    yield Stage(moving.seize(), wait=True)
    # One at a time, since each may find the generator or open the way to the next guard.
    yield Stage(moving.assaults()[:1], wait=True)
    yield Stage(moving.advance())
