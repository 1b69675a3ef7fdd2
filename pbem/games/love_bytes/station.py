"""The rooms on their grid, and the ways between them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pbem.games.love_bytes.pieces import AIRLOCK, NAMED_ROOMS, PLAIN_ROOMS, ROOMS, SECURITY
from pbem.tabletop.paths import spread

Cell = tuple[int, int]
"""Column and row. The Airlock is at (0, 0), and rows count southward."""
Door = tuple[str, str]
"""The named room, then the plain one."""

SIDES = {"NORTH": (0, -1), "EAST": (1, 0), "SOUTH": (0, 1), "WEST": (-1, 0)}


def beside(cell: Cell, side: str) -> Cell:
    return cell[0] + SIDES[side][0], cell[1] + SIDES[side][1]


def around(cell: Cell) -> Iterator[Cell]:
    return (beside(cell, side) for side in SIDES)


def door_between(one: str, another: str) -> Door:
    """The same door whichever room is named first."""
    return (one, another) if ROOMS.index(one) < ROOMS.index(another) else (another, one)


@dataclass(frozen=True)
class Station:
    tiles: tuple[tuple[str, Cell], ...] = ((AIRLOCK, (0, 0)),)
    plain_rooms: int = len(PLAIN_ROOMS)
    """How many it has when it is finished."""

    def with_tile(self, room: str, cell: Cell) -> "Station":
        return Station((*self.tiles, (room, cell)), self.plain_rooms)

    @property
    def rooms(self) -> tuple[str, ...]:
        """All its rooms, laid or not, in the order of rule 1."""
        return NAMED_ROOMS + PLAIN_ROOMS[: self.plain_rooms]

    @property
    def cells(self) -> dict[str, Cell]:
        return dict(self.tiles)

    @property
    def unlaid(self) -> list[str]:
        laid = self.cells
        return [room for room in self.rooms if room not in laid]

    def touching(self, room: str) -> tuple[str, ...]:
        return self.ways(None).exits[room]

    def ways(self, door: Door | None) -> "Ways":
        return _ways(self.tiles, door)

    def blip_rooms(self) -> list[str]:
        """The rooms that blips are dealt to (rule 2.3), in the room order of rule 1."""
        return [room for room in self.rooms[1:] if room not in self.touching(AIRLOCK)]

    def door_places(self) -> list[Door]:
        """Where the door may stand (rule 2.5)."""
        walls = [(named, plain) for named in NAMED_ROOMS[1:] for plain in self.touching(named)]
        return [door for door in walls if SECURITY in self.ways(door).steps_from(AIRLOCK)]


@dataclass(frozen=True)
class Ways:
    """A station as it can be walked, with the door in one place."""

    exits: Mapping[str, tuple[str, ...]]

    def steps_from(self, start: str) -> Mapping[str, int]:
        """The distance to each room that can be reached."""
        if start not in self._distances:
            paths = spread(start, len(self.exits), self.exits)
            self._distances[start] = {room: len(path) - 1 for room, path in paths.items()}
        return self._distances[start]

    @cached_property
    def _distances(self) -> dict[str, dict[str, int]]:
        return {}


@lru_cache(maxsize=512)
def _ways(tiles: tuple[tuple[str, Cell], ...], door: Door | None) -> Ways:
    rooms = {cell: room for room, cell in tiles}
    exits = {}
    for room, cell in tiles:
        near = [rooms[each] for each in around(cell) if each in rooms]
        open_to = [each for each in near if door_between(room, each) != door]
        exits[room] = tuple(sorted(open_to, key=ROOMS.index))
    return Ways(exits)
