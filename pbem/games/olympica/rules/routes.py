"""The path of an ordered move, or the reason why it has none (5, 10.3, 10.4)."""

from collections.abc import Sequence, Set
from itertools import pairwise

from pbem.engine.orders import Refused
from pbem.engine.wording import counted
from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import BOAR, Counter
from pbem.games.olympica.rules.movement import (
    FRAGILE,
    Path,
    allowance,
    already_assaulted,
    check_on_map,
    dash_fault,
    destinations,
    exits,
    halts,
    move_fault,
    with_tunnels,
)
from pbem.games.olympica.state import Position
from pbem.games.olympica.wording import about, nearest, with_kind
from pbem.tabletop.hexes import hex_name
from pbem.tabletop.paths import spread


def route(position: Position, unit: Counter, stops: Sequence[Spot], dash: bool = False) -> Path:
    """A shortest legal path through these stops in order, ending at the last (5.7)."""
    path = extend(position, unit, (unit.spot,), stops, dash)
    check_end(position, unit, path[-1], dash)
    if friend := position.unit_at(path[-1], unit.side):
        reason = f"{friend.id} is already in {spot_name(friend.spot)}."
        legal = _instead(position, unit, path[-1], dash)
        stuck = dash_fault(position, friend) if dash else move_fault(position, friend)
        if stuck:
            reason = f"{reason} {stuck.reason}"
        elif destinations(position, friend, dash):
            legal = f"{'Dash' if dash else 'Move'} {friend.id} first. {legal}"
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
        left = steps_left(position, unit, path)
        leg = _leg(position, unit, path[-1], stop, left, ends)
        if leg is None or len(leg) > left:
            raise _out_of_reach(position, unit, path, stop, dash)
        path += leg
    return path


def waypoints(position: Position, unit: Counter, end: Spot) -> list[Spot]:
    """The spots that a move to `end` can pass through (5.7)."""
    limit = allowance(position, unit)
    ways = exits(position, unit)
    stops = halts(position, unit)
    outward = spread(unit.spot, limit - 1, ways, stops)
    back = spread(end, limit - 1, ways, stops)
    return sorted(
        spot
        for spot in outward.keys() & back.keys() - stops - {unit.spot, end}
        if len(outward[spot]) + len(back[spot]) - 2 <= limit
    )


def steps_left(position: Position, unit: Counter, path: Path) -> int:
    return allowance(position, unit) - (len(path) - 1)


def _leg(
    position: Position, unit: Counter, start: Spot, stop: Spot, limit: int, ends: Set[Spot]
) -> Path | None:
    """The steps of a shortest path, without `start`."""
    on_surface = start < BELOW and stop < BELOW
    if on_surface and (steps := position.board.grid.beeline(start, stop, ends)):
        return steps
    found = spread(start, limit, exits(position, unit), ends, stop).get(stop)
    return found and found[1:]


def check_end(position: Position, unit: Counter, end: Spot, dash: bool = False) -> None:
    """Refuse an illegal end of a move. Stacking is left out, since it differs for a flight."""
    if end == unit.spot:
        reason = f"{unit.id} would end where it began, in {spot_name(end)}."
        rule = "5.1"
    elif unit.kind in FRAGILE and end in position.board.rough:
        ground = position.board.rough_kind(end)
        reason = f"{spot_name(end)} is {ground}, which would destroy {unit.id}."
        rule = "5.5"
    elif end in position.stacks and (defender := already_assaulted(position, unit, end, dash)):
        reason = f"{defender} has already been assaulted in this phase."
        rule = "7.3"
    else:
        return
    raise Refused(reason, rule, _instead(position, unit, end, dash))


def _halted(position: Position, unit: Counter, halt: Spot, stop: Spot, dash: bool) -> Refused:
    enemy = position.has_enemy(halt, unit.side)
    ground = position.board.rough_kind(halt)
    why, rule = ("holds an enemy counter", "5.3") if enemy else (f"is {ground}", "5.4")
    if not enemy and unit.kind is BOAR:
        rule = "5.5"
    reason = f"{unit.id} cannot go on from {spot_name(halt)}, which {why}."
    legal = _instead(position, unit, stop, dash)
    return Refused(reason, rule, legal, [unit.id, spot_name(halt)])


def _out_of_reach(position: Position, unit: Counter, path: Path, stop: Spot, dash: bool) -> Refused:
    refusal = (
        _barred(position, unit, path, stop, dash)
        or _blocked(position, unit, path, stop, dash)
        or _too_far(position, unit, path, stop, dash)
    )
    # Whichever reason is given, an enemy that has just retreated may have closed another way.
    blockers = _in_the_way(position, unit, path, stop)
    return Refused(refusal.reason, refusal.rule, refusal.legal, [*refusal.about, *blockers])


def _barred(
    position: Position, unit: Counter, path: Path, stop: Spot, dash: bool
) -> Refused | None:
    """The refusal, if only an enemy on a mouth blocks the way (10.4)."""
    if unit.kind in FRAGILE:
        return None
    ways = with_tunnels(position.board.grid, tuple(position.tunnels.items()), ())
    left = steps_left(position, unit, path)
    unbarred = spread(path[-1], left, ways, halts(position, unit), stop).get(stop, ())
    for here, there in pairwise(unbarred):
        if there not in exits(position, unit)[here]:
            mouth = hex_name(hex_of(max(here, there)))
            reason = (
                f"The enemy in {mouth} blocks the steps between that mouth and the hexes beside."
            )
            legal = _instead(position, unit, stop, dash)
            return Refused(reason, "10.4", legal, [unit.id, mouth])
    return None


def _blocked(
    position: Position, unit: Counter, path: Path, stop: Spot, dash: bool
) -> Refused | None:
    """The refusal, if only enemies or rough ground block the way (5.3, 5.4)."""
    left = steps_left(position, unit, path)
    unhindered = spread(path[-1], left, exits(position, unit), goal=stop).get(stop)
    if not unhindered:
        return None
    ends = halts(position, unit)
    halt = next(spot for spot in unhindered[1:] if spot in ends)
    halted = _halted(position, unit, halt, stop, dash)
    reason = f"Every way to {spot_name(stop)} is blocked or too long. {halted.reason}"
    return Refused(reason, halted.rule, halted.legal, halted.about)


def _too_far(position: Position, unit: Counter, path: Path, stop: Spot, dash: bool) -> Refused:
    name = spot_name(stop)
    limit = allowance(position, unit)
    if is_below(stop) and unit.kind in FRAGILE:
        reason = f"{with_kind(unit.id)} cannot go below."
        rule = "10.3"
    elif is_below(stop) and hex_of(stop) not in position.tunnels:
        reason = f"There is no tunnel in {hex_name(hex_of(stop))}."
        rule = "10.3"
    elif is_below(stop) or is_below(path[-1]):
        steps = counted(steps_left(position, unit, path), "step")
        leg = f"from {spot_name(path[-1])} to {name} in {steps}"
        reason = f"No open mouth and tunnels take {unit.id} {leg}."
        rule = "10.3, 10.4"
    else:
        needed = len(path) - 1 + position.board.distance(path[-1], stop)
        via = f" by way of {spot_name(path[-1])}" if path[1:] else ""
        reason = f"From {spot_name(unit.spot)}{via} it is {needed} hexes to {name}"
        reason = f"{reason}, and {unit.id} may move {limit}."
        rule = "5.1"
    below = [spot_name(hex_ + BELOW) for hex_ in position.tunnels if "10.3" in rule]
    legal = _instead(position, unit, stop, dash)
    return Refused(reason, rule, legal, [unit.id, name, *below])


def _in_the_way(position: Position, unit: Counter, path: Path, stop: Spot) -> list[str]:
    """The stop, and the spot of each enemy that may lie on a way to it."""
    distance = position.board.distance
    left = steps_left(position, unit, path)
    enemies = sorted(spot for spot in position.stacks if position.has_enemy(spot, unit.side))
    between = [at for at in enemies if distance(path[-1], at) + distance(at, stop) <= left]
    return [spot_name(spot) for spot in (stop, *between)]


def _instead(position: Position, unit: Counter, wanted: Spot, dash: bool) -> str:
    choices = nearest(position.board, destinations(position, unit, dash), wanted)
    return f"{unit.id} can reach {choices}." if choices else f"{unit.id} has nowhere to go."
