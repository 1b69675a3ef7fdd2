"""Each side's turn, stage by stage. A stage plans on the view as the last one left it."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pbem.games.olympica.bots.airlift import evacuate, fly
from pbem.games.olympica.bots.digging import dig
from pbem.games.olympica.bots.dropping import auto_drops, land
from pbem.games.olympica.bots.ground import ranges
from pbem.games.olympica.bots.lines import deprogram_lines, drop_line, enter
from pbem.games.olympica.bots.scouting import suspects
from pbem.games.olympica.bots.standard.assaulting import assaults
from pbem.games.olympica.bots.standard.compelling import compel
from pbem.games.olympica.bots.standard.drilling import bore
from pbem.games.olympica.bots.standard.gunnery import volley
from pbem.games.olympica.bots.standard.marching import March
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.drops import DROP_SIZE
from pbem.games.olympica.rules.reinforcements import entries_left, entry_hexes, returnable
from pbem.games.olympica.rules.sequence import foresee
from pbem.games.olympica.webmind.deprogramming import deprogram_pairs


class Stage(NamedTuple):
    lines: list[str]
    wait: bool = False
    """Whether to see how these turn out before giving more."""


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
        yield Stage(_reinforce(view))
    if view.phase <= Phase.WEB_MOVE:
        march = March(view, WEB, [goal], rng)
        yield Stage(assaults(march), wait=True)
        yield Stage(fly(view, WEB, goal))
        yield Stage(march.advance())
    if view.phase <= Phase.WEB_FIRE:
        yield Stage(volley(view, WEB, [goal]), wait=True)


def _reinforce(view: View) -> list[str]:
    units = returnable(view)[: entries_left(view)]
    nearest = sorted(entry_hexes(view), key=ranges(view.board, view.counters["G"].spot).__getitem__)
    return enter(view, units, nearest)


def un_turn(view: View, rng: Random) -> Iterator[Stage]:
    if view.phase is Phase.UN_SETUP:
        # Troops dropped on turn 1 instead fire before they are fired on, and see the tunnels.
        return
    if view.phase is Phase.UN_DROP:
        yield Stage(_drop(view, rng))
    land(view)
    goals = suspects(view)
    if view.phase <= Phase.UN_MOVE:
        yield Stage(evacuate(view), wait=True)
        yield Stage(bore(view, goals), wait=True)
        march = March(view, UN, goals, rng)
        yield Stage(assaults(march), wait=True)
        yield Stage(march.advance())
        yield Stage(fly(view, UN, goals[0]))
    if view.phase <= Phase.UN_FIRE:
        yield Stage(volley(view, UN, goals), wait=True)
    if view.phase <= Phase.UN_DUST:
        yield Stage(deprogram_lines(deprogram_pairs(view)), wait=True)
    march = March(foresee(view, Phase.UN_DASH), UN, goals, rng, dash=True)
    yield Stage(assaults(march), wait=True)
    yield Stage(march.advance())


def _drop(view: View, rng: Random) -> list[str]:
    drops = auto_drops(view, rng, len(view.reserve) // DROP_SIZE) if view.reserve else []
    view.drops += drops
    return [drop_line(drop) for drop in drops]
