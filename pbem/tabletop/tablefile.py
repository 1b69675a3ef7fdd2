"""Reads a table from the TOML that a moderator typed."""

import math
from functools import lru_cache

from pbem.engine.orders import Refused
from pbem.tabletop.mapfiles import read_rows, read_settings
from pbem.tabletop.routes import reach
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, square_at, square_name
from pbem.tabletop.table import SIGNS, Table, Terrain

_TERRAIN = {sign: terrain for terrain, sign in SIGNS.items()}
_SMALLEST = 6
_LARGEST = 96
_LONGEST_NAME = 40


@lru_cache(maxsize=16)
def read_table(text: str) -> Table:
    """Read a table, or raise Refused with the cause and the fix."""
    settings = read_settings(text, ("name", "terrain"))
    rows = read_rows(settings.get("terrain"), _LARGEST, "Give every row one sign a column.")
    if min(len(rows), len(rows[0])) < _SMALLEST:
        reason = f"The map has {len(rows[0])} columns and {len(rows)} rows."
        raise Refused(reason, legal=f"The least is {_SMALLEST} of each.")
    name = " ".join(str(settings.get("name", "")).split())[:_LONGEST_NAME] or "Unnamed"
    table = Table(name, _terrain(rows), text)
    _check_connected(table)
    return table


def _terrain(rows: list[str]) -> dict[Square, Terrain]:
    terrain = {}
    for row, line in enumerate(rows, 1):
        for column, sign in enumerate(line, 1):
            square = square_at(column, row)
            if sign not in _TERRAIN:
                known = ", ".join(f"{sign} for {kind.value}" for kind, sign in SIGNS.items())
                reason = f'Square {square_name(square)} has the unknown sign "{sign}".'
                raise Refused(reason, legal=f"Use {known}.")
            terrain[square] = _TERRAIN[sign]
    return terrain


def _check_connected(table: Table) -> None:
    if not table.standable:
        raise Refused("The map is all wall.", legal="Leave room for the figures.")
    start = min(table.standable)
    joined = frozenset(reach(table, start, math.inf))
    if apart := table.standable - joined:
        smaller, larger = sorted((joined, apart), key=len)
        lost = min(smaller)
        beyond = by_range(lost, larger)[0]
        reason = f"Nobody can walk from {square_name(beyond)} to {square_name(lost)}."
        legal = f"Open a doorway ({SIGNS[Terrain.FLOOR]}), or fill the closed area with wall."
        raise Refused(reason, legal=legal)
