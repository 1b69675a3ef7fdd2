"""How the standard bot plays bugs and civilians: hide, ambush, and then escape or kill all."""

import math
from functools import lru_cache
from random import Random

from pbem.engine.orders import Refused
from pbem.games.infected.bots.walking import walk
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP, INCHES, INFECTED, UCS
from pbem.games.infected.rules.auto import approach, can_strike, charge
from pbem.games.infected.rules.melee import can_attack
from pbem.games.infected.rules.moving import blockers, route_toward, walkable
from pbem.games.infected.view import View
from pbem.tabletop.routes import route, walks_from
from pbem.tabletop.sight import Sight
from pbem.tabletop.squares import Square, distance, square_name
from pbem.tabletop.table import Table

_SAFE_WALK = 16
"""A square this many inches' walk from every gunman is as safe as any."""
_IN_SIGHT = 6
"""Being seen by one gunman is as bad as being this many inches nearer to one."""
_EDGE_PULL = 1.5
"""The danger that an escaping figure accepts to be an inch nearer an edge."""
_APART, _CROWDED = 3, 2
"""Within so many inches of a token, a square is so much worse: both would be found at once."""
_PATHS_TRIED = 4
"""How many of its best squares a token tries, to find one that it can reach unseen."""
_STRONG, _STRONG_WITH_GANG = 0.33, 0.6
"""With this many bugs for each gunman, the Infected play to win in full. Against a gang they
start with 0.4, and would leave their hiding places at once."""


def unarmed_orders(view: View, figures: list[Figure], rng: Random) -> list[str]:
    bugs = [figure for figure in figures if figure.is_bug]
    if not (figures and view.options.sweep):
        return _hunt(view, bugs)
    if view.viewer == UCS:
        [client] = figures
        threats = [each for each in view.figures.values() if each.is_bug and each is not client]
        return _lead_client(view, client, Danger(view, threats))
    if _plays_for_all(view):
        return _kill_all(view, figures)
    danger = Danger(view, [each for each in view.figures.values() if each.gun])
    lines: list[str] = []
    hunters = []
    for figure in rng.sample(figures, len(figures)):
        squares = list(walkable(view, figure, figure.ap))
        if figure.is_bug and (leaving := _leave(view, figure, squares, danger)):
            lines += leaving
        elif figure.is_bug and _ambushes(view, figure, squares, danger):
            hunters.append(figure)
        else:
            lines += walk(figure, _hiding_place(view, figure, squares, danger))
    return [*lines, *_hunt(view, hunters)]


class Danger:
    """Scores squares by who sees them, and by how far those enemies would have to walk."""

    def __init__(self, view: View, threats: list[Figure]) -> None:
        squares = [each.square for each in threats]
        self._walks = walks_from(view.table, squares, _SAFE_WALK)
        self._sights = [_seen_from(view.table, view.sight, square) for square in squares]
        self.seen = frozenset[Square]().union(*self._sights)

    def at(self, square: Square) -> float:
        watchers = sum(square in seen for seen in self._sights) if square in self.seen else 0
        return _IN_SIGHT * watchers + _SAFE_WALK - self._walks.get(square, _SAFE_WALK)


@lru_cache(maxsize=1024)
def _seen_from(table: Table, sight: Sight, start: Square) -> frozenset[Square]:
    return frozenset(square for square in table.standable if sight.sees(start, square))


def _plays_for_all(view: View) -> bool:
    """Whether the bugs are strong enough, and have the time, to leave no human alive."""
    bugs = sum(figure.is_bug for figure in view.of_side(INFECTED))
    gunmen = sum(figure.gun is not None for figure in view.figures.values())
    has_time = view.turn < view.options.turns - 3 or not gunmen
    needed = _STRONG_WITH_GANG if view.options.gang else _STRONG
    return bugs >= needed * gunmen and has_time and not view.escaped


def _is_time_to_leave(view: View) -> bool:
    return view.turn + 1 >= view.options.exit_turn


def _leave(view: View, figure: Figure, squares: list[Square], danger: Danger) -> list[str]:
    exits = [square for square in squares if view.table.on_edge(square)]
    if not exits or view.turn < view.options.exit_turn:
        return []
    return [*walk(figure, min(exits, key=danger.at)), f"EXIT {figure.name}"]


def _ambushes(view: View, bug: Figure, squares: list[Square], danger: Danger) -> bool:
    """Whether to attack. A hidden bug waits until it can strike at once, or is cornered."""
    if _is_time_to_leave(view):
        return False
    if can_strike(view, bug):
        return True
    is_cornered = min(map(danger.at, squares)) > _SAFE_WALK - INCHES.stride * AP.fire
    return (is_cornered or not bug.hidden) and charge(view, bug) is not None


def _hiding_place(view: View, figure: Figure, squares: list[Square], danger: Danger) -> Square:
    """Pick a square. Civilians pick as bugs do, so that a token's moves give nothing away."""
    pull = _EDGE_PULL if _is_time_to_leave(view) else 0
    to_edge = _walks_to_edge(view.table)
    if figure.hidden:
        unseen = walks_from(view.table, [figure.square], figure.ap * INCHES.stride, danger.seen)
        squares = [square for square in squares if square in unseen]
    tokens = [each for each in view.figures.values() if each.hidden and each is not figure]
    crowded = {at for token in tokens for at in view.table.within(token.square, _APART)}
    best = sorted(
        squares, key=lambda at: danger.at(at) + pull * to_edge[at] + _CROWDED * (at in crowded)
    )
    if figure.hidden:
        for square in best[:_PATHS_TRIED]:
            way = route(view.table, figure.square, square, blockers(view, figure))
            if way and danger.seen.isdisjoint(way.squares):
                return square
    return best[0]


def _lead_client(view: View, client: Figure, danger: Danger) -> list[str]:
    """Head for an edge. UCS loses control of the client unless its bodyguards keep up."""
    squares = list(walkable(view, client, client.ap))
    if leaving := _leave(view, client, squares, danger):
        return leaving
    stride = client.ap * INCHES.stride - INCHES.escort
    walks = walks_from(view.table, [guard.square for guard in view.of_side(UCS)], stride)
    near = [client.square, *(square for square in squares if square in walks)]
    best = min(near, key=lambda at: danger.at(at) + _EDGE_PULL * _walks_to_edge(view.table)[at])
    return walk(client, best)


def _kill_all(view: View, figures: list[Figure]) -> list[str]:
    """Hunt the gunmen, and turn on the civilians with bugs that have no gunman in reach."""
    bugs = [figure for figure in figures if figure.is_bug]
    idle = [bug for bug in bugs if not (can_strike(view, bug) or charge(view, bug))]
    moves: list[str] = []
    attacks: list[str] = []
    for civilian in (each for each in view.of_side(INFECTED) if each.is_civilian):
        if not idle:
            break
        bug = min(idle, key=lambda each: distance(each.square, civilian.square))
        if civilian in figures:
            moves += _close_in(view, civilian, bug, 0)
        if distance(bug.square, civilian.square) <= INCHES.stride * bug.ap:
            idle.remove(bug)
            bugs.remove(bug)
            moves += _close_in(view, bug, civilian, AP.melee)
            if can_attack(view, bug, bug.square, civilian):
                attacks.append(f"ATTACK {civilian.name} WITH {bug.name}")
    return [*moves, *attacks, *_hunt(view, bugs)]


def _close_in(view: View, figure: Figure, other: Figure, keep: int) -> list[str]:
    if view.sight.in_contact(figure.square, other.square):
        return []
    try:
        return walk(figure, route_toward(view, figure, other.square, keep).end)
    except Refused:
        return []


def _hunt(view: View, bugs: list[Figure]) -> list[str]:
    lines = [
        f"MOVE {bug.name} TOWARD {square_name(heading[0])} KEEP {heading[1]}"
        for bug in bugs
        if (heading := approach(view, bug))
    ]
    names = " ".join(bug.name for bug in bugs)
    strikes = [f"ATTACK NEAREST WITH {names}", f"JUMP {names} ATTACK NEAREST"]
    return [*lines, *strikes, *strikes, strikes[0]] if bugs else []


@lru_cache(maxsize=4)
def _walks_to_edge(table: Table) -> dict[Square, float]:
    return walks_from(table, filter(table.on_edge, table.standable), math.inf)
