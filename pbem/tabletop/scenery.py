"""Draws the table's backdrop: patterned terrain inside numbered edges."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from pbem.engine.scene import Area, Backdrop, Box, Label, Point, Polygon, Shape, Stroke, rectangle
from pbem.tabletop.squares import COLUMN, Square, column_of, row_of, square_at, square_name
from pbem.tabletop.table import Table, Terrain

INK, PAPER = "#22262c", "#f7f3ea"
MARGIN = 22
KEY_LINE = 26
KEY_LINES = 4
_WIDTH = 792
_LARGEST_SQUARE = 36
_NARROWEST = 700
_GROUND, _GRID, _FIFTH, _FAINT = "#e6dcc3", "#d9ceb2", "#bfb291", "#85795a"
_FILLS = {
    Terrain.OPEN: _GROUND,
    Terrain.RUBBLE: "#cfbd98",
    Terrain.FLOOR: "#c9d3d6",
    Terrain.LOW_WALL: "#b9805a",
    Terrain.WALL: "#3a4049",
}
_ABOUT = {
    Terrain.OPEN: "open ground",
    Terrain.RUBBLE: "rubble, which gives cover and costs double to enter",
    Terrain.FLOOR: "floor, which gives cover",
    Terrain.LOW_WALL: "a low wall, which blocks walking and sight",
    Terrain.WALL: "a wall",
}
_STONES, _TILE, _MORTAR, _SHADOW = ("#8f7f63", "#a8977a"), "#b2bfc4", "#f0dfc8", "#a9a08a"


def inch(table: Table) -> int:
    """Return the side of a square, in pixels."""
    return min(_LARGEST_SQUARE, _WIDTH // max(table.width, table.depth))


def centre_of(table: Table, square: Square) -> Point:
    side = inch(table)
    return MARGIN + (column_of(square) - 0.5) * side, MARGIN + (row_of(square) - 0.5) * side


def key_top(table: Table) -> int:
    """Return the y of the key's first line, which shows the terrain."""
    return 2 * MARGIN + table.depth * inch(table) + KEY_LINE // 2


@lru_cache(maxsize=4)
def backdrop(table: Table) -> Backdrop:
    side = inch(table)
    size = table.width * side, table.depth * side
    middle = MARGIN + size[0] / 2, MARGIN + size[1] / 2
    ground = [square for square in table.squares if square in table.standable]
    shapes = [
        Box(middle, size, _GROUND),
        *_grid(table),
        *_squares(table, ground),
        *_square_names(table),
        *_shadows(table),
        *_squares(table, sorted(table.walls)),
        Box(middle, size, stroke=INK, width=1.5),
        *_edges(table),
        *_key(table),
    ]
    width = max(_NARROWEST, size[0] + 2 * MARGIN)
    height = key_top(table) + KEY_LINES * KEY_LINE - 8
    return Backdrop(width, height, PAPER, tuple(shapes), _Squares(table))


def corners_of(table: Table, square: Square) -> tuple[Point, ...]:
    return rectangle(centre_of(table, square), (inch(table), inch(table)))


class _Squares:
    """Each square's area, made when it is read. Kept, those of one table would take 2 MB."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __iter__(self) -> Iterator[Area]:
        table = self._table
        for square in table.squares:
            name = square_name(square)
            yield Area(name, corners_of(table, square), f"{name}: {_ABOUT[table.terrain(square)]}")


def _grid(table: Table) -> Iterator[Shape]:
    """Draw faint lines, and a darker one after each fifth square."""
    side = inch(table)
    right, bottom = MARGIN + table.width * side, MARGIN + table.depth * side
    for colour, step in ((_GRID, 1), (_FIFTH, 5)):
        for x in range(MARGIN + step * side, right, step * side):
            yield Stroke(((x, MARGIN), (x, bottom)), colour, 0.7)
        for y in range(MARGIN + step * side, bottom, step * side):
            yield Stroke(((MARGIN, y), (right, y)), colour, 0.7)


def _squares(table: Table, squares: list[Square]) -> Iterator[Shape]:
    for square in squares:
        if (terrain := table.terrain(square)) is not Terrain.OPEN:
            yield from _pattern(terrain, centre_of(table, square), inch(table), square % 7)


def _pattern(terrain: Terrain, at: Point, side: float, variety: int) -> Iterator[Shape]:
    x, y = at
    yield Box(at, (side + 0.5, side + 0.5), _FILLS[terrain])
    if terrain is Terrain.FLOOR:
        yield Box(at, (side, side), stroke=_TILE, width=0.7)
    elif terrain is Terrain.LOW_WALL:
        half = side / 2
        for line in (
            (-half, 0, half, 0),
            (-half / 2, -half, -half / 2, 0),
            (half / 2, 0, half / 2, half),
        ):
            yield Stroke(((x + line[0], y + line[1]), (x + line[2], y + line[3])), _MORTAR, 0.8)
    elif terrain is Terrain.RUBBLE:
        scatter = Random(variety)
        for number, (across, down) in enumerate(((-0.22, -0.2), (0.24, -0.06), (-0.06, 0.25))):
            corners = ((-1, -0.6), (0.5, -1), (1, 0.6), (-0.5, 1))
            sizes = [scatter.uniform(0.07, 0.2) for _ in corners]
            points = tuple(
                (x + (across + dx * size) * side, y + (down + dy * size) * side)
                for (dx, dy), size in zip(corners, sizes, strict=True)
            )
            yield Polygon(points, _STONES[number % 2])


def _shadows(table: Table) -> Iterator[Shape]:
    side = inch(table)
    for square in sorted(table.walls):
        if table.terrain(square) is Terrain.WALL and square + COLUMN + 1 in table:
            x, y = centre_of(table, square)
            yield Box((x + side / 5, y + side / 5), (side, side), _SHADOW)


def _square_names(table: Table) -> Iterator[Shape]:
    """Label every fifth square with its name, because a close-up may show no edge."""
    size = max(5, round(inch(table) * 0.4))
    for column in range(5, table.width + 1, 5):
        for row in range(5, table.depth + 1, 5):
            square = square_at(column, row)
            if square in table.standable:
                halo = _FILLS[table.terrain(square)]
                yield Label(centre_of(table, square), square_name(square), size, _FAINT, halo=halo)


def _edges(table: Table) -> Iterator[Shape]:
    side = inch(table)
    step = 1 if side >= 18 else 2
    near = MARGIN / 2
    for number in range(step, max(table.width, table.depth) + 1, step):
        along = MARGIN + (number - 0.5) * side
        text = f"{number:02d}"
        bold = number % 5 == 0
        if number <= table.width:
            for y in (near, MARGIN + table.depth * side + near):
                yield Label((along, y), text, 12, INK, bold)
        if number <= table.depth:
            for x in (near, MARGIN + table.width * side + near):
                yield Label((x, along), text, 12, INK, bold)


def _key(table: Table) -> Iterator[Shape]:
    y = key_top(table)
    captions = {
        Terrain.RUBBLE: (0, "rubble: cover, slow"),
        Terrain.FLOOR: (200, "floor: cover"),
        Terrain.LOW_WALL: (345, "low wall"),
        Terrain.WALL: (460, "wall"),
    }
    for terrain, (left, caption) in captions.items():
        yield from _pattern(terrain, (MARGIN + left + 9, y), 18, 0)
        yield Label((MARGIN + left + 25, y), caption, 16, INK, align="left")
    yield Label((MARGIN + 545, y), '1 square = 1"', 16, _FAINT, align="left")
