"""Where a unit may be made to retreat (8.1, 8.2)."""

from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.position import Position
from pbem.games.olympica.rules.movement import FRAGILE, Path


def retreats(position: Position, unit: Counter) -> list[Path]:
    """Every legal retreat. Either none of them ends on an enemy counter, or all do."""
    board, start = position.board, unit.spot
    around = board.grid.neighbours
    too_near = {start, *around[start]}
    paths: list[Path] = []
    for first in board.forced_steps(start, around[start]):
        if position.has_enemy(first, unit.side):
            paths.append((start, first))
        else:
            onward = board.forced_steps(first, around[first])
            paths += [(start, first, end) for end in onward if end not in too_near]
    legal = [path for path in paths if _has_room(position, unit, path[-1])]
    return [path for path in legal if not position.has_enemy(path[-1], unit.side)] or legal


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
    perils = board.rough if unit.kind in FRAGILE else board.cliffs
    return max(named, key=lambda path: path[1] in perils, default=None)
