"""Names the step at fault in a compulsion or a retreat that cannot be made (8.1, 8.2, 9.5)."""

from collections.abc import Sequence
from itertools import pairwise

from pbem.engine.wording import counted
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.counters import UN, Counter
from pbem.games.olympica.position import Position
from pbem.games.olympica.rules.compulsion import STEPS
from pbem.games.olympica.rules.movement import Path, exits
from pbem.games.olympica.wording import spot_list
from pbem.tabletop.paths import spread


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
    fault = _misstep(position, unit, path)
    if {*path[1:]} <= {*stops}:
        return fault
    return f"Every way to {spot_name(end)} is barred or too long. {fault}"


def why_no_retreat(position: Position, unit: Counter, end: Spot, via: Spot | None) -> str:
    start, around = unit.spot, position.board.grid.neighbours
    if is_below(end) or (via is not None and is_below(via)):
        return "A retreat stays on the surface."
    if (distance := position.board.distance(start, end)) != 2:
        away = f"{spot_name(end)} is {counted(distance, 'hex', 'hexes')} from {unit.id}"
        return f"{away}, and a retreat ends 2 away."
    for counter in position.at(end):
        if counter.side == unit.side and (counter.hidden or counter.kind.is_unit):
            return f"{spot_name(end)} holds a counter of {unit.id}'s own side."
    between = [each for each in around[start] if each in around[end]]
    if via is not None and via not in between:
        return f"{spot_name(via)} does not lie between {spot_name(start)} and {spot_name(end)}."
    paths = [(start, each, end) for each in between if via in (None, each)]
    return " ".join(dict.fromkeys(_misstep(position, unit, path) for path in paths))


def _misstep(position: Position, unit: Counter, path: Path) -> str:
    for here, there in pairwise(path):
        step = f"{unit.id} cannot step from {spot_name(here)} to {spot_name(there)}"
        if not position.board.forced_steps(here, (there,)):
            return f"{step}, which is from cliff to cliff."
        if position.has_enemy(there, unit.side):
            unless = "only when it has no other way, and stops there"
            return f"{step}: it enters an enemy counter's hex {unless}."
    return ""
