"""The standard bot: greedy, with no look-ahead beyond the odds of the next die."""

from collections.abc import Callable, Iterator
from random import Random

from pbem.engine.game import Prompt
from pbem.games.olympica.bots.planning import evacuate, reinforce
from pbem.games.olympica.bots.stages import Stage, next_mail
from pbem.games.olympica.bots.standard.attacks import fire_orders
from pbem.games.olympica.bots.standard.lifters import drill_orders, fly
from pbem.games.olympica.bots.standard.moves import StandardMoves
from pbem.games.olympica.bots.standard.web import compel, dig
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.lines import drop_line
from pbem.games.olympica.rules.auto.answers import auto_answer
from pbem.games.olympica.rules.auto.drops import auto_drops
from pbem.games.olympica.rules.auto.estimates import generator_spots
from pbem.games.olympica.rules.deployment import DROP_SIZE, assume_landed
from pbem.games.olympica.rules.sequence import as_in_phase
from pbem.games.olympica.state import Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.bots import deprogram_lines


def standard_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The rest of the turn, as far as the first dice that it would like to see."""
    if view.question:
        return [auto_answer(view, view.question)]
    return next_mail(_TURNS[prompt.seat](view.copy(), rng))


def web_turn(view: View, rng: Random) -> Iterator[Stage]:
    if view.phase is Phase.WEB_SETUP:
        yield Stage(["PLACE AUTO"])
        return
    if view.phase <= Phase.WEB_COMPEL:
        yield Stage(compel(view), wait=True)
    if view.phase <= Phase.WEB_TUNNEL:
        yield Stage(dig(view))
    goal = view.counters["G"].spot
    if view.phase <= Phase.WEB_REINFORCE:
        yield Stage(reinforce(view))
    if view.phase <= Phase.WEB_MOVE:
        moving = StandardMoves(view, WEB, [goal], rng)
        yield Stage(moving.assaults(), wait=True)
        yield Stage(fly(view, WEB, goal))
        yield Stage(moving.advance())
    if view.phase <= Phase.WEB_FIRE:
        yield Stage(fire_orders(view, WEB, [goal]), wait=True)


def un_turn(view: View, rng: Random) -> Iterator[Stage]:
    if view.phase is Phase.UN_SETUP:
        # Troops dropped on turn 1 instead fire before they are fired on, and see the tunnels.
        return
    if view.phase is Phase.UN_DROP:
        yield Stage(_drop(view, rng))
    assume_landed(view)
    goals = generator_spots(view)
    if view.phase <= Phase.UN_MOVE:
        yield Stage(evacuate(view), wait=True)
        yield Stage(drill_orders(view, goals), wait=True)
        moving = StandardMoves(view, UN, goals, rng)
        yield Stage(moving.assaults(), wait=True)
        yield Stage(moving.advance())
        yield Stage(fly(view, UN, goals[0]))
    if view.phase <= Phase.UN_FIRE:
        yield Stage(fire_orders(view, UN, goals), wait=True)
    if view.phase <= Phase.UN_DUST:
        yield Stage(deprogram_lines(view), wait=True)
    moving = StandardMoves(as_in_phase(view, Phase.UN_DASH), UN, goals, rng, dash=True)
    yield Stage(moving.assaults(), wait=True)
    yield Stage(moving.advance())


def _drop(view: View, rng: Random) -> list[str]:
    drops = auto_drops(view, rng, len(view.reserve) // DROP_SIZE) if view.reserve else []
    view.drops += drops
    return [drop_line(drop) for drop in drops]


_TURNS: dict[str, Callable[[View, Random], Iterator[Stage]]] = {WEB: web_turn, UN: un_turn}
