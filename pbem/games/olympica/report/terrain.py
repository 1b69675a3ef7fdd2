"""The part of the picture that never changes: hexes, their numbers and terrain, and the key."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from pbem.engine.scene import Backdrop, Label, Point, Polygon, Shape, Stroke
from pbem.games.olympica.board import Board, Terrain
from pbem.games.olympica.report import colours
from pbem.games.olympica.report.arrows import cross, fire_arrow, move_arrow
from pbem.games.olympica.report.chips import key_chips, tunnel_mark
from pbem.tabletop.hexes import Hex, hex_name

# Whole pixels, so that every hex is drawn alike and the picture compresses well.
_ACROSS, _DOWN = 32, 36
_CORNERS = ((-11, -18), (11, -18), (21, 0), (11, 18), (-11, 18), (-21, 0))
_BEYOND = ((0, -36), (32, -18), (32, 18), (0, 36), (-32, 18), (-32, -18))
"""The centre of the hex past each side, from the side that starts at the first corner."""
_MARGIN = 32, 26
_KEY_CELL = 204, 38
_NARROWEST = 432


@dataclass(frozen=True)
class Sheet:
    backdrop: Backdrop
    centres: dict[Hex, Point]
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
    for hex_, (x, y) in centres.items():
        shapes.append(Label((x, y - 12), hex_name(hex_), 9, colours.NUMBERS[board.terrain[hex_]]))
    key, bottom = _key(width, height)
    return Sheet(Backdrop(width, bottom, colours.PAPER, (*shapes, *key)), centres, height)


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
    yield Polygon(_around(at, _CORNERS), fill, colours.GRID)
    if terrain == "incline":
        for x in -8, 0, 8:
            yield Stroke(_around(at, ((x - 3, 11), (x + 3, -1))), colours.RELIEF[terrain], 1.5)
    elif terrain == "cliff":
        peaks = (-13, 11), (-5, -3), (0, 5), (5, 0), (13, 11)
        yield Polygon(_around(at, peaks), colours.RELIEF[terrain])


def _border(zone: set[Point]) -> Iterator[Shape]:
    for at in sorted(zone):
        sides = pairwise(_around(at, (*_CORNERS, _CORNERS[0])))
        for side, beyond in zip(sides, _around(at, _BEYOND), strict=True):
            if beyond not in zone:
                yield Stroke(side, colours.ZONE_EDGE, 2.5)


def _key(width: int, top: int) -> tuple[list[Shape], int]:
    """The key's shapes, and where it ends."""
    columns = min(4, width // _KEY_CELL[0])
    cells = [
        (32 + column * _KEY_CELL[0], top + 24 + row * _KEY_CELL[1])
        for row in range(10)
        for column in range(columns)
    ]
    shapes: list[Shape] = []
    bottom = top
    for (x, y), (name, sample) in zip(cells, _samples(iter(cells)), strict=False):
        shapes += [*sample, Label((x + 28, y), name, 19, colours.INK, align="left")]
        bottom = y + _MARGIN[1]
    return shapes, bottom


def _samples(places: Iterator[Point]) -> Iterator[tuple[str, list[Shape]]]:
    yield from key_chips(places)
    yield "Incline", [*_ground(next(places), "incline")]
    yield "Cliff", [*_ground(next(places), "cliff")]
    at = next(places)
    yield "Zone", [*_ground(at, "clear", in_zone=True), *_border({at})]
    at = next(places)
    pair = [*tunnel_mark((at[0] - 11, at[1]), "mouth"), *tunnel_mark((at[0] + 13, at[1]), "deep")]
    yield "Mouth, deep", pair
    span = (-18, 0), (18, 0)
    yield "Move", [move_arrow(_around(next(places), span), colours.INK)]
    yield "Fire", [fire_arrow(_around(next(places), span))]
    yield "Loss", cross(next(places))
