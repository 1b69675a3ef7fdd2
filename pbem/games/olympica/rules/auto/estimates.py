"""Distances, the worth of counters, and where the generator may be."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from pbem.games.olympica.board import Board, Spot, Tunnel, hex_of, is_below
from pbem.games.olympica.counters import UN, WEB, Counter, kind_of
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.rules.movement import FRAGILE, exits
from pbem.games.olympica.state import Position
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

FAR = 99


@lru_cache(maxsize=16)
def middle(board: Board) -> Hex:
    """The hex of the zone of uncertainty that is nearest to all the others."""
    return min(board.zone, key=lambda hex_: sum(board.distance(hex_, to) for to in board.zone))


def presumed_generator(view: Position) -> Hex:
    """Where the generator is, as far as both sides know."""
    generator = view.counters.get("G")
    return hex_of(generator.spot) if generator and not generator.hidden else middle(view.board)


@lru_cache(maxsize=256)
def ranges(board: Board, spot: Spot) -> Mapping[Hex, int]:
    """How far each hex is from this spot."""
    return {hex_: board.distance(hex_, spot) for hex_ in board.grid.hexes}


@lru_cache(maxsize=16)
def distances_from_rough(board: Board) -> Mapping[Hex, int]:
    """How far each hex is from rough ground, where a compelled lifter dies."""
    return steps_from(board.rough, board.grid.neighbours)


@lru_cache(maxsize=64)
def straight_distances(board: Board, goals: tuple[Spot, ...]) -> Mapping[Hex, int]:
    """How far each hex is from the nearest goal, on the surface and whatever the terrain."""
    found = steps_from(map(hex_of, goals), board.grid.neighbours)
    return found | {hex_: FAR for hex_ in board.grid.hexes if hex_ not in found}


def walking_distances(view: View, goals: tuple[Spot, ...]) -> Mapping[Spot, int]:
    """How far infantry has to walk to the nearest goal, through tunnels, with nobody in its way."""
    return _walking_distances(view.options, view.map_text, tuple(view.tunnels.items()), goals)


@lru_cache(maxsize=64)
def _walking_distances(
    options: OlympicaOptions,
    map_text: str,
    tunnels: tuple[tuple[Hex, Tunnel], ...],
    goals: tuple[Spot, ...],
) -> Mapping[Spot, int]:
    empty = Position(options=options, map_text=map_text, tunnels=dict(tunnels))
    return steps_from(goals, exits(empty, Counter("W0", WEB, goals[0])))


def steps_from(
    goals: Iterable[Spot], steps: Mapping[Spot, tuple[Spot, ...]], limit: int = FAR
) -> dict[Spot, int]:
    """How many steps each spot is from the nearest goal, up to a limit."""
    found = dict.fromkeys(goals, 0)
    frontier = list(found)
    for spot in frontier:
        count = found[spot] + 1
        if count > limit:
            break
        for step in steps.get(spot, ()):
            if step not in found:
                found[step] = count
                frontier.append(step)
    return found


WORTH = {"T": 22, "H": 10, "L": 9, "F": 14, "B": 14, "W": 7, "S": 25}
"""By letter, in points of about one CS. Web infantry is cheap because it comes back."""

_AVALANCHE = 1 / 6


def worth(counter_id: str) -> int:
    return WORTH.get(counter_id[0], 0)


def terrain_loss(view: Position, unit_id: str, entered: tuple[Spot, ...]) -> float:
    """The worth that a unit can expect to lose by being put through these spots."""
    kind = kind_of(unit_id)
    board = view.board
    if kind.side != UN or board.rough.isdisjoint(entered):
        return 0
    if kind in FRAGILE:
        return worth(unit_id)
    return worth(unit_id) * _AVALANCHE * sum(spot in board.cliffs for spot in entered)


def generator_spots(view: View) -> list[Spot]:
    """The spots where the generator may be, or the one where it is.

    A Web that has taken face-down counters down a tunnel in the zone has surely taken it too.
    """
    if generator := view.counters.get("G"):
        return [generator.spot]
    zone = view.board.zone
    spots = sorted({c.spot for c in view.counters.values() if c.hidden and hex_of(c.spot) in zone})
    return [spot for spot in spots if is_below(spot)] or spots or [middle(view.board)]
