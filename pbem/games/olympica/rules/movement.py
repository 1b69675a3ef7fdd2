"""Who may move, and where to (5, 10.3, 10.4)."""

from collections.abc import Mapping, Set
from functools import lru_cache

from pbem.engine.orders import Refused
from pbem.games.olympica.board import BELOW, Board, Spot, Tunnel, spot_name
from pbem.games.olympica.counters import BOAR, LIFTER, LIGHT, UN, WEB_INFANTRY, Counter, Kind
from pbem.games.olympica.state import PHASES, Phase, Position
from pbem.games.olympica.webmind.deprogramming import lost_dash_fault
from pbem.games.olympica.wording import with_kind
from pbem.tabletop.hexes import Grid, Hex, hex_name
from pbem.tabletop.paths import reachable, spread

Path = tuple[Spot, ...]
"""It starts where the unit stands."""

Exits = Mapping[Spot, tuple[Spot, ...]]

FRAGILE = (LIFTER, BOAR)
"""They never go below, and rough destroys them (5.5, 10.3)."""


def perils(board: Board, kind: Kind) -> frozenset[Hex]:
    """The hexes that may kill this kind of unit when it enters them (5.4, 5.5)."""
    if kind in FRAGILE:
        return board.rough
    return board.cliffs if kind.side == UN else frozenset()


def check_on_map(position: Position, *spots: Spot) -> None:
    for spot in spots:
        if spot % BELOW not in position.board.terrain:
            grid = position.board.grid
            legal = f"Hexes run from {hex_name(grid.hexes[0])} to {hex_name(grid.hexes[-1])}"
            raise Refused(f"{spot_name(spot)} is off the map.", "1.2", f"{legal}, column first.")


def move_fault(position: Position, unit: Counter) -> Refused | None:
    ledger = position.ledger
    if not unit.kind.move:
        return Refused(f"{with_kind(unit.id)} never moves.", "1", "Move your infantry instead.")
    if unit.id in ledger.moved:
        return Refused(f"{unit.id} has already moved.", "5.1", "A unit moves once a phase.")
    if unit.id in ledger.dropped:
        legal = "This turn it may only fire, and dash if it is light infantry."
        return Refused(f"{unit.id} was dropped this turn.", "9.4", legal)
    if ledger.drilled and unit.kind is BOAR:
        return Refused(f"{unit.id} has drilled.", "11.2", "It moves first, and drills after.")
    return _dust_fault(unit) if unit.dusted else None


def dash_fault(position: Position, unit: Counter) -> Refused | None:
    if unit.kind is not LIGHT or unit.side != UN:
        return Refused(f"{with_kind(unit.id)} has no dash.", "3.3", "UN light infantry dashes.")
    if unit.id in position.ledger.dashed:
        return Refused(f"{unit.id} has already dashed.", "5.1", "A unit moves once a phase.")
    return lost_dash_fault(position, unit) or _dust_fault(unit)


def _dust_fault(unit: Counter) -> Refused | None:
    if not unit.dusted:
        return None
    legal = "It may still fire or ride a lifter. Your dust phase clears it."
    return Refused(f"{unit.id} is DUSTed and cannot move.", "5.6", legal, [unit.id])


def allowance(position: Position, unit: Counter) -> int:
    """Entering as a reinforcement costs 1 (9.7)."""
    return unit.kind.move - (unit.id in position.ledger.entered)


def exits(position: Position, unit: Counter) -> Exits:
    """The steps open to this unit from every spot, before terrain and stacking."""
    tunnels = position.tunnels
    grid = position.board.grid
    if not tunnels or unit.kind in FRAGILE:
        return grid.neighbours
    barred = [
        hex_
        for hex_ in position.enemy_spots(unit.side).intersection(tunnels)
        if tunnels[hex_] != "deep"
        for counter in position.at(hex_)
        if counter.side != unit.side and (counter.hidden or counter.kind.is_unit)
    ]
    return with_tunnels(grid, tuple(tunnels.items()), tuple(barred))


@lru_cache(maxsize=128)
def with_tunnels(
    grid: Grid, tunnels: tuple[tuple[Hex, Tunnel], ...], barred: tuple[Hex, ...]
) -> Exits:
    """The steps from every spot, tunnels included (10.3). An enemy is on each `barred` mouth."""
    steps = dict(grid.neighbours)
    dug = dict(tunnels)
    for hex_, kind in tunnels:
        around = grid.neighbours[hex_]
        ways_up = () if kind == "deep" else (hex_,) if hex_ in barred else (hex_, *around)
        steps[hex_ + BELOW] = (*(each + BELOW for each in around if each in dug), *ways_up)
        for surface in ways_up:
            steps[surface] += (hex_ + BELOW,)
    return steps


def halts(position: Position, unit: Counter) -> frozenset[Spot]:
    """The spots that end this unit's move: enemy counters (5.3) and, for some, rough (5.4)."""
    enemies = position.enemy_spots(unit.side)
    return enemies if unit.kind in (WEB_INFANTRY, LIFTER) else _with_rough(enemies, position.board)


@lru_cache(maxsize=16)
def _with_rough(spots: frozenset[Spot], board: Board) -> frozenset[Spot]:
    return spots | board.rough


def reach(position: Position, unit: Counter, dash: bool = False) -> dict[Spot, Path]:
    """Where a move could end, assaults included, with the path that the judge would take."""
    limit = allowance(position, unit)
    paths = spread(unit.spot, limit, exits(position, unit), halts(position, unit))
    for spot in _closed(position, unit, paths.keys(), dash):
        del paths[spot]
    return paths


def destinations(position: Position, unit: Counter, dash: bool = False) -> Set[Spot]:
    """The spots that `reach` gives, without their paths."""
    limit = allowance(position, unit)
    grid = position.board.grid
    ends = halts(position, unit)
    spots: Set[Spot]
    if unit.spot < BELOW and grid.disc(unit.spot, limit).isdisjoint(position.tunnels):
        # Only what is in the way matters, and the same few patterns come up again and again.
        spots = _surface_reach(grid, unit.spot, limit, ends & grid.disc(unit.spot, limit - 1))
    else:
        spots = reachable(unit.spot, limit, exits(position, unit), ends)
    return spots - _closed(position, unit, spots, dash)


@lru_cache(maxsize=2048)
def _surface_reach(grid: Grid, start: Hex, limit: int, ends: frozenset[Hex]) -> frozenset[Hex]:
    return frozenset(reachable(start, limit, grid.neighbours, ends))


def _closed(position: Position, unit: Counter, spots: Set[Spot], dash: bool) -> set[Spot]:
    """Those of these spots in which no move of this unit may end (5.2, 5.5, 7.3)."""
    side = unit.side
    stacks = position.stacks
    closed = set()
    occupied = stacks.keys() & spots
    for spot in occupied:
        for counter in stacks[spot]:
            if counter.side == side and counter.kind.is_unit:
                closed.add(spot)
    if position.ledger.assaulted:
        closed.update(spot for spot in occupied if already_assaulted(position, unit, spot, dash))
    return closed | (position.board.rough & spots) if unit.kind in FRAGILE else closed


def assault_phase(unit: Counter, dash: bool) -> Phase:
    return Phase.UN_DASH if dash else PHASES[unit.side, "move"]


def already_assaulted(position: Position, unit: Counter, spot: Spot, dash: bool) -> str:
    """The enemy unit there that may not be assaulted again (7.3), or ""."""
    for counter in position.at(spot):
        when = position.ledger.assaulted.get(counter.id)
        if when is assault_phase(unit, dash) and counter.side != unit.side:
            return counter.id
    return ""
