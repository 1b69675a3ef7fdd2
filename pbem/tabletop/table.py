"""A miniatures table of one-inch squares, with its terrain."""

from collections.abc import Mapping
from enum import Enum
from functools import cache, lru_cache

from pbem.tabletop.sight import Sight
from pbem.tabletop.squares import COLUMN, Square, column_of, distance, row_of, square_at

STRAIGHT, DIAGONAL = 2, 3
"""What a step costs, in half inches."""


class Terrain(Enum):
    OPEN = "open"
    RUBBLE = "rubble"
    FLOOR = "floor"
    LOW_WALL = "low wall"
    WALL = "wall"


SIGNS = {
    Terrain.OPEN: ".",
    Terrain.RUBBLE: ":",
    Terrain.FLOOR: "_",
    Terrain.LOW_WALL: "=",
    Terrain.WALL: "#",
}
"""In a table's file, and on the text map."""


class Table:
    """A table's squares and terrain. It never changes, so all games on it share one object."""

    def __init__(self, name: str, terrain: Mapping[Square, Terrain], text: str = "") -> None:
        self.name = name
        self.text = text
        self._terrain = terrain
        self.squares = tuple(sorted(terrain))
        self.width = column_of(self.squares[-1])
        self.depth = row_of(self.squares[-1])
        self.centre = square_at(self.width // 2, self.depth // 2)
        self.walls = self._all(Terrain.WALL, Terrain.LOW_WALL)
        self.standable = frozenset(terrain) - self.walls
        self._cover = self._all(Terrain.RUBBLE, Terrain.FLOOR)
        self.sight = Sight(self.walls)
        shared = cache(lambda step: step)  # Eight squares have the same step onto their neighbour.
        self.steps = {square: tuple(map(shared, self._steps(square))) for square in self.standable}
        """Where one step from each square leads, and its cost in half inches."""

    def __contains__(self, square: object) -> bool:
        return square in self._terrain

    def terrain(self, square: Square) -> Terrain:
        return self._terrain[square]

    def cover(self, square: Square) -> bool:
        return square in self._cover

    def on_edge(self, square: Square) -> bool:
        return column_of(square) in (1, self.width) or row_of(square) in (1, self.depth)

    def within(self, square: Square, inches: int) -> tuple[Square, ...]:
        """List the squares at most that far away, walls included: nearest first, then lowest."""
        column, row = column_of(square), row_of(square)
        return tuple(
            square_at(column + across, row + down)
            for across, down in _disc(inches)
            if 0 < column + across <= self.width and 0 < row + down <= self.depth
        )

    def smoked(self, smoke: frozenset[Square]) -> Sight:
        """Return a Sight in which these squares block too, even for a figure standing in one."""
        return _smoked(self, smoke) if smoke else self.sight

    def _all(self, *kinds: Terrain) -> frozenset[Square]:
        return frozenset(square for square, kind in self._terrain.items() if kind in kinds)

    def _steps(self, square: Square) -> tuple[tuple[Square, int], ...]:
        steps = [(square + side, STRAIGHT) for side in (-COLUMN, -1, 1, COLUMN)]
        steps += [
            (square + across + down, DIAGONAL)
            for across in (-COLUMN, COLUMN)
            for down in (-1, 1)
            if square + across not in self.walls or square + down not in self.walls
        ]
        return tuple(
            (onward, 2 * cost if self._terrain[onward] is Terrain.RUBBLE else cost)
            for onward, cost in steps
            if onward in self.standable
        )


@lru_cache(maxsize=64)
def _smoked(table: Table, smoke: frozenset[Square]) -> Sight:
    return Sight(table.walls | smoke)


@cache
def _disc(inches: int) -> list[tuple[int, int]]:
    span = range(-inches, inches + 1)
    ranged = sorted((distance(0, square_at(abs(x), abs(y))), x, y) for x in span for y in span)
    return [(across, down) for length, across, down in ranged if length <= inches]
