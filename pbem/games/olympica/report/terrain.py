"""The part of the picture that never changes: hexes, their numbers and terrain, and the key."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from pbem.engine.scene import Area, Backdrop, Box, Label, Point, Polygon, Shape, Stroke
from pbem.games.olympica.board import Board, Spot, Terrain, is_below, spot_name
from pbem.games.olympica.report import colours
from pbem.games.olympica.report.arrows import cross, fire_arrow, move_arrow
from pbem.games.olympica.report.pieces import (
    CORNERS,
    PIECE_OFFSET,
    hex_outline,
    key_pieces,
    tunnel_mark,
)
from pbem.tabletop.hexes import Hex, hex_name

# Whole pixels, so that every hex is drawn alike and the picture compresses well.
_ACROSS, _DOWN = 28, 32
_BEYOND = ((0, -32), (28, -16), (28, 16), (0, 32), (-28, 16), (-28, -16))
"""The centre of the hex past each side, from the side that starts at the first corner."""
_NUMBER_OFFSET = 11
_MARGIN = 28, 22
_KEY_CELL = 178, 36
_NARROWEST = 380


@dataclass(frozen=True)
class Sheet:
    backdrop: Backdrop
    centres: dict[Hex, Point]
    piece_centres: dict[Hex, Point]
    map_height: int
    """The key is below this."""


@lru_cache(maxsize=16)
def sheet_of(board: Board) -> Sheet:
    centres = _centres(board)
    width = max(_NARROWEST, round(max(x for x, _ in centres.values())) + _MARGIN[0])
    height = round(max(y for _, y in centres.values())) + _MARGIN[1]
    shapes: list[Shape] = []
    zone = set(board.zone)
    for hex_, at in centres.items():
        shapes += _ground(at, board.terrain[hex_], hex_ in zone)
    shapes += _border({centres[hex_] for hex_ in zone})
    shapes += [_number(board, hex_, at) for hex_, at in centres.items()]
    key, bottom = _key(width, height)
    places = tuple(_area(board, hex_, at) for hex_, at in centres.items())
    backdrop = Backdrop(width, bottom, colours.PAPER, (*shapes, *key), places)
    piece_centres = {hex_: (x, y + PIECE_OFFSET) for hex_, (x, y) in centres.items()}
    return Sheet(backdrop, centres, piece_centres, height)


def _area(board: Board, hex_: Hex, at: Point) -> Area:
    zone = ", in the zone" if hex_ in board.zone else ""
    return Area(hex_name(hex_), hex_outline(at), f"{hex_name(hex_)}: {board.terrain[hex_]}{zone}")


@lru_cache(maxsize=512)
def number_plate(at: Point, spot: Spot) -> tuple[Shape, Shape]:
    """A spot's name, to go over whatever hides its hex's number. A tunnel's is light on dark."""
    centre = at[0], at[1] - _NUMBER_OFFSET
    if is_below(spot):
        plate = Box(centre, (30, 10), colours.TUNNEL, radius=2)
        return plate, Label(centre, spot_name(spot), 9, colours.WHITE)
    plate = Box(centre, (25, 9), colours.WHITE, radius=2)
    return plate, Label(centre, spot_name(spot), 9, colours.TEXT)


def _number(board: Board, hex_: Hex, at: Point) -> Label:
    centre = at[0], at[1] - _NUMBER_OFFSET
    return Label(centre, hex_name(hex_), 9, colours.NUMBERS[board.terrain[hex_]])


def _centres(board: Board) -> dict[Hex, Point]:
    units = {hex_: board.grid.centre(hex_) for hex_ in board.grid.hexes}
    left, top = map(min, zip(*units.values(), strict=True))
    return {
        hex_: (
            _MARGIN[0] + round((x - left) / 1.5 * _ACROSS),
            _MARGIN[1] + round((y - top) / math.sqrt(3) * _DOWN),
        )
        for hex_, (x, y) in units.items()
    }


def _around(at: Point, offsets: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple((at[0] + x, at[1] + y) for x, y in offsets)


def _ground(at: Point, terrain: Terrain, in_zone: bool = False) -> Iterator[Shape]:
    fill = colours.ZONE if in_zone else colours.GROUND[terrain]
    yield Polygon(hex_outline(at), fill, colours.GRID)
    if terrain == "incline":
        for x in -7, 0, 7:
            yield Stroke(_around(at, ((x - 2, 10), (x + 3, 0))), colours.RELIEF[terrain], 1.5)
    elif terrain == "cliff":
        peaks = (-11, 10), (-4, -3), (0, 4), (4, 0), (11, 10)
        yield Polygon(_around(at, peaks), colours.RELIEF[terrain])


def _border(zone: set[Point]) -> Iterator[Shape]:
    for at in sorted(zone):
        sides = pairwise(_around(at, (*CORNERS, CORNERS[0])))
        for side, beyond in zip(sides, _around(at, _BEYOND), strict=True):
            if beyond not in zone:
                yield Stroke(side, colours.ZONE_EDGE, 2.5)


def _key(width: int, top: int) -> tuple[list[Shape], int]:
    """The key's shapes, and where it ends."""
    columns = min(4, width // _KEY_CELL[0])
    cells = [
        (30 + column * _KEY_CELL[0], top + 20 + row * _KEY_CELL[1])
        for row in range(10)
        for column in range(columns)
    ]
    shapes: list[Shape] = []
    bottom = top
    for (x, y), (name, sample) in zip(cells, _samples(iter(cells)), strict=False):
        shapes += [*sample, Label((x + 26, y), name, 17, colours.TEXT, align="left")]
        bottom = y + _MARGIN[1]
    return shapes, bottom


def _samples(places: Iterator[Point]) -> Iterator[tuple[str, list[Shape]]]:
    yield from key_pieces(places)
    yield "Incline", [*_ground(next(places), "incline")]
    yield "Cliff", [*_ground(next(places), "cliff")]
    at = next(places)
    yield "Zone", [*_ground(at, "clear", in_zone=True), *_border({at})]
    yield "Tunnel mouth", tunnel_mark(next(places), "mouth")
    yield "Deep tunnel", tunnel_mark(next(places), "deep")
    yield "Move", [move_arrow(_around(next(places), ((-18, 0), (18, 0))))]
    at = next(places)
    yield "Fire, loss", [fire_arrow(_around(at, ((-22, 0), (6, 0)))), *cross((at[0] + 15, at[1]))]
