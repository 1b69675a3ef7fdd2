"""Where a unit may be compelled (9.5) or made to retreat (8), and why a path is illegal."""

from collections.abc import Sequence
from itertools import pairwise

from pbem.engine.orders import Refused
from pbem.engine.wording import counted
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.counters import BOAR, LIFTER, UN, Counter
from pbem.games.olympica.rules.movement import FRAGILE, Path, exits
from pbem.games.olympica.state import Position
from pbem.games.olympica.wording import spot_list, with_kind
from pbem.tabletop.paths import spread

STEPS = 3


def compel_fault(position: Position, unit: Counter) -> Refused | None:
    if position.silenced:
        return Refused(
            "The generator is silenced for the rest of the game.", "9.6", "Leave out the COMPEL."
        )
    if position.ledger.compelled:
        return Refused("A unit has already been compelled.", "9.5", "You may compel one a turn.")
    if unit.side != UN or unit.kind is BOAR:
        legal = "Name any unit on the UN's side except the BOAR."
        return Refused(f"{with_kind(unit.id)} cannot be compelled.", "9.5", legal)
    return None


def compulsions(position: Position, unit: Counter, via: Sequence[Spot] = ()) -> dict[Spot, Path]:
    """Each legal end, with a shortest path that passes `via`: of several, the most dangerous."""
    board = position.board
    ways = exits(position, unit)
    start = unit.spot
    dangerous = board.rough if unit.kind is LIFTER else board.cliffs
    barred = position.enemy_spots(UN)
    cornered = barred.issuperset(board.forced_steps(start, ways[start]))
    # A path and its count of dangerous hexes, by where it ends and what is left of `via`.
    ahead = tuple(via[1:] if start in via[:1] else via)
    frontier: dict[tuple[Spot, Path], tuple[Path, int]] = {(start, ahead): ((start,), 0)}
    ends: dict[Spot, Path] = {}
    for _ in range(1 if cornered else STEPS):
        walks = frontier
        frontier = {}
        for (spot, ahead), (path, danger) in walks.items():
            for step in board.forced_steps(spot, ways[spot]):
                if step in barred and not cornered:
                    continue
                key = step, ahead[1:] if ahead and ahead[0] == step else ahead
                onward = danger + (step in dangerous)
                if key not in frontier or frontier[key][1] < onward:
                    frontier[key] = (*path, step), onward
        ends = {end: path for (end, ahead), (path, _) in frontier.items() if not ahead} | ends
    friends = {each.spot for each in position.units(UN)}
    return {end: path for end, path in ends.items() if end not in friends}


def retreats(position: Position, unit: Counter) -> list[Path]:
    """Every legal retreat. Either none of them ends on an enemy counter, or all do."""
    board = position.board
    start = unit.spot
    around = board.grid.neighbours
    too_near = {start, *around[start]}
    paths: list[Path] = []
    for first in board.forced_steps(start, around[start]):
        if position.has_enemy(first, unit.side):
            paths.append((start, first))
        else:
            onward = board.forced_steps(first, around[first])
            paths += [(start, first, end) for end in onward if end not in too_near]
    stacks = position.stacks
    legal = [
        path for path in paths if path[-1] not in stacks or _has_room(position, unit, path[-1])
    ]
    enemies = position.enemy_spots(unit.side)
    return [path for path in legal if path[-1] not in enemies] or legal


def _has_room(position: Position, unit: Counter, end: Spot) -> bool:
    for counter in position.at(end):
        if counter.side == unit.side and (counter.hidden or counter.kind.is_unit):
            return False
    return True


def retreat_to(
    position: Position, unit: Counter, end: Spot, via: Spot | None = None
) -> Path | None:
    """The legal retreat that a player names. Of two paths to one hex, the more dangerous."""
    named = [
        path for path in retreats(position, unit) if path[-1] == end and via in (None, path[1])
    ]
    board = position.board
    dangerous = board.rough if unit.kind in FRAGILE else board.cliffs
    return max(named, key=lambda path: path[1] in dangerous, default=None)


def why_not_compelled(position: Position, unit: Counter, stops: Sequence[Spot]) -> str:
    end = stops[-1]
    if end == unit.spot:
        return f"{unit.id} would end where it began, in {spot_name(end)}."
    if friend := position.unit_at(end, UN):
        return f"{friend.id} is already in {spot_name(end)}."
    path: Path = (unit.spot,)
    ways = exits(position, unit)
    for stop in stops:
        leg = spread(path[-1], len(ways), ways, goal=stop).get(stop)
        if leg is None:
            step = f"from {spot_name(path[-1])} to {spot_name(stop)}"
            return f"No open mouth or tunnel takes {unit.id} {step}."
        path += leg[1:]
    if len(path) - 1 > STEPS:
        via = f" via {spot_list(stops[:-1])}" if stops[1:] else ""
        way = f"From {spot_name(unit.spot)} to {spot_name(end)}{via}"
        return f"{way} is {len(path) - 1} steps, and compulsion reaches {STEPS}."
    fault = _illegal_step(position, unit, path)
    if {*path[1:]} <= {*stops}:
        return fault
    return f"Every way to {spot_name(end)} is blocked or too long. {fault}"


def why_no_retreat(position: Position, unit: Counter, end: Spot, via: Spot | None) -> str:
    start = unit.spot
    around = position.board.grid.neighbours
    if is_below(end) or (via is not None and is_below(via)):
        return "A retreat stays on the surface."
    if (distance := position.board.distance(start, end)) != 2:
        away = f"{spot_name(end)} is {counted(distance, 'hex', 'hexes')} from {unit.id}"
        return f"{away}, and a retreat ends 2 away."
    if not _has_room(position, unit, end):
        return f"{spot_name(end)} holds a counter of {unit.id}'s own side."
    between = [each for each in around[start] if each in around[end]]
    if via is not None and via not in between:
        return f"{spot_name(via)} does not lie between {spot_name(start)} and {spot_name(end)}."
    paths = [(start, each, end) for each in between if via in (None, each)]
    return " ".join(dict.fromkeys(_illegal_step(position, unit, path) for path in paths))


def _illegal_step(position: Position, unit: Counter, path: Path) -> str:
    for here, there in pairwise(path):
        step = f"{unit.id} cannot step from {spot_name(here)} to {spot_name(there)}"
        if not position.board.forced_steps(here, (there,)):
            return f"{step}, which is from cliff to cliff."
        if position.has_enemy(there, unit.side):
            unless = "only when it has no other way, and stops there"
            return f"{step}: it enters an enemy counter's hex {unless}."
    return ""
