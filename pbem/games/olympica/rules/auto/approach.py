"""Where units go when they are sent toward a hex, or put down near one (13.5, 13.6).

No choice here starts an assault, or enters a hex that could kill the unit.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import permutations

from pbem.games.olympica.board import Board, Spot, Tunnel, hex_of, is_below
from pbem.games.olympica.counters import (
    GENERATOR,
    LIFTER,
    UN,
    WEB_INFANTRY,
    Counter,
    Kind,
    kind_of,
)
from pbem.games.olympica.rules.auto.estimates import ranges
from pbem.games.olympica.rules.deployment import place_fault, taken_hexes
from pbem.games.olympica.rules.flight import FlightPlanner, Leg, Load, Unload
from pbem.games.olympica.rules.movement import FRAGILE, destinations, perils, with_tunnels
from pbem.games.olympica.state import Drop, Position
from pbem.tabletop.hexes import Hex

_ROUGH_COST = 2
_PERIL_COST = 12
"""In steps: how long a way round is better than waiting at the foot of a cliff."""


def effort(position: Position, unit: Counter, goal: Spot) -> Mapping[Spot, int]:
    """How far this unit has to go to the goal from each spot. Counters do not count.

    Tunnels count only if the unit or the goal is underground.
    """
    if unit.kind is LIFTER:
        return ranges(position.board, hex_of(goal))
    goes_below = unit.kind not in FRAGILE and is_below(max(unit.spot, goal))
    tunnels = tuple(position.tunnels.items()) if goes_below else ()
    end = goal if hex_of(goal) in dict(tunnels) else hex_of(goal)
    return _effort(position.board, tunnels, unit.kind, end)


@lru_cache(maxsize=64)
def _effort(
    board: Board, tunnels: tuple[tuple[Hex, Tunnel], ...], kind: Kind, goal: Spot
) -> Mapping[Spot, int]:
    steps = with_tunnels(board.grid, tunnels, ())
    costs = {} if kind is WEB_INFANTRY else dict.fromkeys(board.rough, _ROUGH_COST)
    costs |= dict.fromkeys(perils(board, kind), _PERIL_COST)
    found: dict[Spot, int] = {}
    frontier = [(0, goal)]
    while frontier:
        total, spot = heappop(frontier)
        if spot not in found:
            found[spot] = total
            for step in steps[spot]:
                heappush(frontier, (total + costs.get(spot, 1), step))
    return found


def _unsafe(position: Position, unit: Counter, avoid: Collection[Spot]) -> frozenset[Spot]:
    return perils(position.board, unit.kind).union(position.enemy_spots(unit.side), avoid)


def nearest_end(
    position: Position, unit: Counter, goal: Spot, dash: bool = False, avoid: Collection[Spot] = ()
) -> Spot | None:
    """The safe end of a move that is nearest the goal. None if the unit can get no nearer."""
    left = effort(position, unit, goal)
    unsafe = _unsafe(position, unit, avoid)
    unsafe |= position.board.cliffs - {goal}  # A cliff halves even a unit that it cannot kill.
    ends = [end for end in destinations(position, unit, dash) - unsafe if end in left]
    distance = position.board.distance

    def rank(end: Spot) -> tuple[int, ...]:
        return left[end], distance(end, goal), distance(unit.spot, end), end

    best = min(ends, key=rank, default=None)
    return best if best is not None and left[best] < left.get(unit.spot, 0) else None


def other_level(position: Position, unit: Counter, avoid: Collection[Spot]) -> Spot | None:
    """The nearest safe end of a move from the surface into a tunnel, or out of one."""
    unsafe = _unsafe(position, unit, avoid)
    ends = destinations(position, unit) - unsafe
    across = [end for end in ends if is_below(end) != is_below(unit.spot)]
    return next(iter(by_distance(position.board, across, unit.spot)), None)


def by_distance(board: Board, spots: Iterable[Spot], wanted: Spot) -> list[Spot]:
    """The nearest first, and then by name."""
    away = ranges(board, hex_of(wanted))
    return sorted(spots, key=lambda spot: (away[hex_of(spot)], spot))


def ferry(
    position: Position,
    lifter: Counter,
    riders: Collection[str],
    goal: Spot,
    avoid: Collection[Spot],
) -> list[Leg]:
    """A flight that takes as many of these riders as it can toward the goal, the nearest first.

    It is empty if it can take nobody.
    """
    board = position.board
    legs: list[Leg] = []
    planner = FlightPlanner(position, lifter, legs)
    while waiting := {each.spot: each.id for each in planner.passengers() if each.id in riders}:
        spot = by_distance(board, waiting, planner.flight.path[-1])[0]
        legs += [spot, Load((waiting[spot],))]
        planner = FlightPlanner(position, lifter, legs)
    for rider in list(planner.flight.aboard):
        hexes = list(planner.unloading_hexes())
        if not hexes:
            return []
        legs += [_nearest_unless(board, hexes, goal, avoid), Unload((rider,))]
        planner = FlightPlanner(position, lifter, legs)
    ends = [hex_ for hex_ in planner.ends() if not position.has_enemy(hex_, lifter.side)]
    return [*legs, _nearest_unless(board, ends, goal, avoid)] if legs and ends else []


def _nearest_unless(board: Board, spots: list[Spot], goal: Spot, avoid: Collection[Spot]) -> Spot:
    return by_distance(board, [spot for spot in spots if spot not in avoid] or spots, goal)[0]


def nearest_drop(
    position: Position,
    units: tuple[str, ...],
    wanted: Sequence[Spot],
    avoid: Collection[Spot] = (),
    accept: Collection[Spot] = (),
) -> Drop | None:
    """The legal drop that puts each unit nearest to the hex wanted for it.

    It keeps off cliffs and Web counters, except on the hexes in `accept`.
    """
    board = position.board
    dangers = board.cliffs.union(position.enemy_spots(UN)).difference(accept)
    barred = dangers.union(taken_hexes(position), avoid)
    away = [ranges(board, hex_of(spot)) for spot in wanted]
    fragile = [place for place, unit in enumerate(units) if kind_of(unit) in FRAGILE]
    found: list[tuple[Hex, ...]] = []
    for first in by_distance(board, set(board.grid.hexes) - barred, wanted[0]):
        if found and away[0][first] > away[0][found[0][0]] + 1:
            break
        free = [each for each in board.grid.triangles(first) if barred.isdisjoint(each)]
        found += [
            hexes
            for triangle in free
            for hexes in permutations(triangle)
            if not any(hexes[place] in board.rough for place in fragile)
        ]

    def total(hexes: tuple[Hex, ...]) -> int:
        return sum(distances[hex_] for distances, hex_ in zip(away, hexes, strict=True))

    return Drop(units, min(found, key=total)) if found else None


def nearest_post(
    position: Position, counter_id: str, wanted: Spot, avoid: Collection[Spot] = ()
) -> Spot | None:
    """The nearest surface hex where a Web counter can be set up alone, or with the generator.

    It keeps off cliffs, which halve a unit's CS.
    """
    board = position.board
    is_generator = kind_of(counter_id) is GENERATOR
    for hex_ in by_distance(board, board.zone if is_generator else board.grid.hexes, wanted):
        crowded = any(each.id not in (counter_id, "G") for each in position.at(hex_))
        if not is_generator and (crowded or hex_ in avoid or hex_ in board.cliffs):
            continue
        if not place_fault(position, counter_id, hex_):
            return hex_
    return None
