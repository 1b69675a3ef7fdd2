"""Where a tile may be laid (rules 2.1 and 2.2), and the judge's own stations."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from pbem.games.love_bytes.pieces import NAMED_ROOMS, PLAIN_ROOMS
from pbem.games.love_bytes.station import SIDES, Cell, Station, around, beside

_AIRLOCK_SIDES = frozenset(around((0, 0)))
_LARGEST = (4, 5)
"""The judge's stations fit this many columns and rows, so that a phone shows them large."""


def objection(station: Station, room: str, cell: Cell) -> str:
    """Why a tile may not lie in a cell beside the station, or "" if it may."""
    rooms = {at: name for name, at in station.tiles}
    if cell in rooms:
        return f"{rooms[cell]} is already there."
    if cell in _AIRLOCK_SIDES and len(rooms) > 1:
        return "The Airlock has only one neighbour."
    named = [rooms[near] for near in around(cell) if rooms.get(near) in NAMED_ROOMS]
    if named and room in NAMED_ROOMS:
        return f"{room} would touch {named[0]}, and named rooms never touch."
    if not can_finish(station.with_tile(room, cell)):
        return "That would leave nowhere for all the remaining named rooms."
    return ""


def can_finish(station: Station) -> bool:
    named = frozenset(cell for room, cell in station.tiles if room in NAMED_ROOMS)
    plain = frozenset(station.cells.values()) - named
    return _can_finish(named, plain, station.plain_rooms)


@lru_cache(maxsize=4096)
def _can_finish(named: frozenset[Cell], plain: frozenset[Cell], plain_rooms: int) -> bool:
    if len(named) == len(NAMED_ROOMS):
        return True  # A plain room always fits somewhere on the outside.
    laid = named | plain
    free = sorted({near for cell in laid for near in around(cell)} - laid - _AIRLOCK_SIDES)
    apart = (cell for cell in free if named.isdisjoint(around(cell)))
    if any(_can_finish(named | {cell}, plain, plain_rooms) for cell in apart):
        return True
    spare = len(plain) < plain_rooms
    return spare and any(_can_finish(named, plain | {cell}, plain_rooms) for cell in free)


def sites(station: Station, room: str) -> Iterator[tuple[str, str]]:
    """Each cell where this tile may lie, once, as a side and the room that it is a side of."""
    seen = set()
    for anchor, at in station.tiles:
        for side in SIDES:
            cell = beside(at, side)
            if cell not in seen and not objection(station, room, cell):
                yield side, anchor
            seen.add(cell)


def build(rng: Random, plain_rooms: int = len(PLAIN_ROOMS)) -> Station:
    """A random legal station, with its plain rooms numbered in reading order."""
    while (station := _try_building(Station(plain_rooms=plain_rooms), rng)) is None:
        pass
    plain = [cell for room, cell in station.tiles if room in PLAIN_ROOMS]
    plain.sort(key=lambda cell: cell[::-1])
    named = [(room, cell) for room, cell in station.tiles if room in NAMED_ROOMS]
    return Station((*named, *zip(PLAIN_ROOMS, plain, strict=False)), plain_rooms)


def _try_building(station: Station, rng: Random) -> Station | None:
    rest = [room for room in station.unlaid if room != PLAIN_ROOMS[0]]
    for room in [PLAIN_ROOMS[0], *rng.sample(rest, len(rest))]:
        cells = sorted({near for _, cell in station.tiles for near in around(cell)})
        rng.shuffle(cells)
        fitting = (cell for cell in cells if _is_small_enough([*station.cells.values(), cell]))
        cell = next((cell for cell in fitting if not objection(station, room, cell)), None)
        if cell is None:
            return None
        station = station.with_tile(room, cell)
    return station


def _is_small_enough(cells: list[Cell]) -> bool:
    spans = (max(axis) - min(axis) for axis in zip(*cells, strict=True))
    return all(span < most for span, most in zip(spans, _LARGEST, strict=True))
