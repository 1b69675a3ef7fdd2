"""Who may move, and by which path (5, 10.3, 10.4)."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from itertools import pairwise

from pbem.engine.orders import Refused
from pbem.engine.wording import counted
from pbem.games.olympica.board import BELOW, Board, Spot, Tunnel, hex_of, is_below, spot_name
from pbem.games.olympica.counters import BOAR, LIFTER, LIGHT, UN, WEB_INFANTRY, Counter
from pbem.games.olympica.phases import PHASES, Phase
from pbem.games.olympica.position import Position
from pbem.games.olympica.wording import about, nearest, with_kind
from pbem.tabletop.hexes import Grid, Hex, hex_name
from pbem.tabletop.paths import reachable, spread

Path = tuple[Spot, ...]
"""It starts where the unit stands."""

Exits = Mapping[Spot, tuple[Spot, ...]]

FRAGILE = (LIFTER, BOAR)
"""They never go below, and rough destroys them (5.5, 10.3)."""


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
    return _dust_fault(unit)


def dash_fault(position: Position, unit: Counter) -> Refused | None:
    ledger = position.ledger
    if unit.kind is not LIGHT or unit.side != UN:
        return Refused(f"{with_kind(unit.id)} has no dash.", "3.3", "UN light infantry dashes.")
    if unit.id in ledger.dashed:
        return Refused(f"{unit.id} has already dashed.", "5.1", "A unit moves once a phase.")
    if unit.id in ledger.helped:
        reason = f"{unit.id} gave up its dash to help a deprogramming."
        return Refused(reason, "Webmind 6.2", "It may dash next turn.")
    if unit.id in ledger.won_back:
        return Refused(f"{unit.id} has only just been won back.", "Webmind 6.3", "Dash next turn.")
    return _dust_fault(unit)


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
    tunnels, grid = position.tunnels, position.board.grid
    if not tunnels or unit.kind in FRAGILE:
        return grid.neighbours
    barred = [
        hex_
        for hex_ in position.enemy_spots(unit.side).intersection(tunnels)
        for counter in position.at(hex_)
        if counter.side != unit.side and (counter.hidden or counter.kind.is_unit)
    ]
    return _with_tunnels(grid, tuple(tunnels.items()), tuple(barred))


@lru_cache(maxsize=128)
def _with_tunnels(
    grid: Grid, tunnels: tuple[tuple[Hex, Tunnel], ...], barred: tuple[Hex, ...]
) -> Exits:
    """10.3, and 10.4 for the `barred` mouths."""
    steps, dug = dict(grid.neighbours), dict(tunnels)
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


def destinations(position: Position, unit: Counter, dash: bool = False) -> set[Spot]:
    """The spots that `reach` gives, without their paths."""
    limit = allowance(position, unit)
    spots = reachable(unit.spot, limit, exits(position, unit), halts(position, unit))
    spots -= _closed(position, unit, spots, dash)
    return spots


def _closed(position: Position, unit: Counter, spots: Set[Spot], dash: bool) -> set[Spot]:
    """Those of these spots in which no move of this unit may end (5.2, 5.5, 7.3)."""
    assaulted, side = position.ledger.assaulted, unit.side
    closed = {
        spot
        for spot in position.stacks.keys() & spots
        if position.unit_at(spot, side) or (assaulted and _assaulted(position, unit, spot, dash))
    }
    return closed | (position.board.rough & spots) if unit.kind in FRAGILE else closed


def route(position: Position, unit: Counter, stops: Sequence[Spot], dash: bool = False) -> Path:
    """A shortest legal path through these stops in order, ending at the last (5.7)."""
    path = extend(position, unit, (unit.spot,), stops, dash)
    check_end(position, unit, path[-1], dash)
    if friend := position.unit_at(path[-1], unit.side):
        reason = f"{friend.id} is already in {spot_name(friend.spot)}."
        legal = f"Move {friend.id} first. {_instead(position, unit, path[-1], dash)}"
        raise Refused(reason, "5.2", legal, [unit.id, *about(friend)])
    return path


def extend(
    position: Position, unit: Counter, path: Path, stops: Sequence[Spot], dash: bool = False
) -> Path:
    check_on_map(position, *stops)
    ends = halts(position, unit)
    for stop in stops:
        if stop != path[-1] and len(path) > 1 and path[-1] in ends:
            raise _halted(position, unit, path[-1], stop, dash)
        left = allowance(position, unit) - len(path) + 1
        leg = _leg(position, unit, path[-1], stop, left, ends)
        if leg is None or len(leg) > left:
            raise _out_of_reach(position, unit, path, stop, dash)
        path += leg
    return path


def _leg(
    position: Position, unit: Counter, start: Spot, stop: Spot, limit: int, ends: Set[Spot]
) -> Path | None:
    """The steps after `start`."""
    if max(start, stop) < BELOW and (steps := position.board.grid.beeline(start, stop, ends)):
        return steps
    found = spread(start, limit, exits(position, unit), ends, stop).get(stop)
    return found and found[1:]


def check_end(position: Position, unit: Counter, end: Spot, dash: bool = False) -> None:
    """All but stacking, which a lifter's flight judges in its own way."""
    if end == unit.spot:
        reason, rule = f"{unit.id} would end where it began, in {spot_name(end)}.", "5.1"
    elif unit.kind in FRAGILE and end in position.board.rough:
        reason, rule = f"{spot_name(end)} is rough, which would destroy {unit.id}.", "5.5"
    elif defender := _assaulted(position, unit, end, dash):
        reason, rule = f"{defender} has already been assaulted in this phase.", "7.3"
    else:
        return
    raise Refused(reason, rule, _instead(position, unit, end, dash))


def assault_phase(unit: Counter, dash: bool) -> Phase:
    return Phase.UN_DASH if dash else PHASES[unit.side, "move"]


def _assaulted(position: Position, unit: Counter, spot: Spot, dash: bool) -> str:
    """The enemy unit there that may not be assaulted again (7.3), or ""."""
    for counter in position.at(spot):
        when = position.ledger.assaulted.get(counter.id)
        if when is assault_phase(unit, dash) and counter.side != unit.side:
            return counter.id
    return ""


def _halted(position: Position, unit: Counter, halt: Spot, stop: Spot, dash: bool) -> Refused:
    enemy = position.has_enemy(halt, unit.side)
    why, rule = ("holds an enemy counter", "5.3") if enemy else ("is rough", "5.4")
    if not enemy and unit.kind is BOAR:
        rule = "5.5"
    reason = f"{unit.id} cannot go on from {spot_name(halt)}, which {why}."
    legal = _instead(position, unit, stop, dash)
    return Refused(reason, rule, legal, [unit.id, spot_name(halt)])


def _out_of_reach(position: Position, unit: Counter, path: Path, stop: Spot, dash: bool) -> Refused:
    name, limit = spot_name(stop), allowance(position, unit)
    if refusal := _barred(position, unit, path, stop, dash):
        return refusal
    ways = exits(position, unit)
    unhindered = spread(path[-1], limit - len(path) + 1, ways, goal=stop).get(stop)
    if unhindered:
        ends = halts(position, unit)
        halt = next(spot for spot in unhindered[1:] if spot in ends)
        refusal = _halted(position, unit, halt, stop, dash)
        reason, rule = f"Every way to {name} is blocked or too long. {refusal.reason}", refusal.rule
        blocked = _in_the_way(position, unit, path, stop)
        return Refused(reason, rule, refusal.legal, [*refusal.about, *blocked])
    if is_below(stop) and unit.kind in FRAGILE:
        reason, rule = f"{with_kind(unit.id)} cannot go below.", "10.3"
    elif is_below(stop) and hex_of(stop) not in position.tunnels:
        reason, rule = f"There is no tunnel in {hex_name(hex_of(stop))}.", "10.3"
    elif is_below(stop) or is_below(path[-1]):
        leg = f"from {spot_name(path[-1])} to {name} in {counted(limit - len(path) + 1, 'step')}"
        reason = f"No open mouth and tunnels take {unit.id} {leg}."
        rule = "10.3, 10.4"
    else:
        needed = len(path) - 1 + position.board.distance(path[-1], stop)
        via = f" by way of {spot_name(path[-1])}" if path[1:] else ""
        reason = f"From {spot_name(unit.spot)}{via} it is {needed} hexes to {name}"
        reason, rule = f"{reason}, and {unit.id} may move {limit}.", "5.1"
    below = [spot_name(hex_ + BELOW) for hex_ in position.tunnels if "10.3" in rule]
    legal = _instead(position, unit, stop, dash)
    return Refused(reason, rule, legal, [unit.id, name, *below])


def _in_the_way(position: Position, unit: Counter, path: Path, stop: Spot) -> list[str]:
    """The stop, and each enemy's spot on some way to it: any may be the one that dice put there."""
    distance, left = position.board.distance, allowance(position, unit) - len(path) + 1
    enemies = sorted(spot for spot in position.stacks if position.has_enemy(spot, unit.side))
    between = [at for at in enemies if distance(path[-1], at) + distance(at, stop) <= left]
    return [spot_name(spot) for spot in (stop, *between)]


def _barred(
    position: Position, unit: Counter, path: Path, stop: Spot, dash: bool
) -> Refused | None:
    """The refusal, if the way is open but for an enemy on a mouth (10.4)."""
    if unit.kind in FRAGILE:
        return None
    ways = _with_tunnels(position.board.grid, tuple(position.tunnels.items()), ())
    left = allowance(position, unit) - len(path) + 1
    unbarred = spread(path[-1], left, ways, halts(position, unit), stop).get(stop, ())
    for here, there in pairwise(unbarred):
        if there not in exits(position, unit)[here]:
            mouth = hex_name(hex_of(max(here, there)))
            reason = f"The enemy in {mouth} bars the steps between that mouth and the hexes beside."
            legal = _instead(position, unit, stop, dash)
            return Refused(reason, "10.4", legal, [unit.id, mouth])
    return None


def _instead(position: Position, unit: Counter, wanted: Spot, dash: bool) -> str:
    choices = nearest(position.board, destinations(position, unit, dash), wanted)
    return f"{unit.id} can reach {choices}." if choices else f"{unit.id} has nowhere to go."
