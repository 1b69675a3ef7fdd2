"""Where figures and squads can be tapped on the board."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pbem.engine.scene import Area, Point
from pbem.tabletop.scenery import corners_of
from pbem.tabletop.squares import Square
from pbem.tabletop.table import Table


class Piece(NamedTuple):
    """A figure or a squad."""

    name: str
    """As choices and events name it."""
    squares: Collection[Square]
    about: str


def piece_area(table: Table, piece: Piece) -> Area:
    """Outline a piece with the smallest convex shape that holds all its squares."""
    corners = sorted({corner for square in piece.squares for corner in corners_of(table, square)})
    return Area(piece.name, (*_half_hull(corners), *_half_hull(reversed(corners))), piece.about)


def _half_hull(corners: Iterable[Point]) -> list[Point]:
    """Go along one side of sorted points, as Andrew's monotone chain does. The last is left out."""
    side: list[Point] = []
    for corner in corners:
        while len(side) > 1 and _turn(side[-2], side[-1], corner) <= 0:
            side.pop()
        side.append(corner)
    return side[:-1]


def _turn(start: Point, middle: Point, end: Point) -> float:
    """Return a number that is positive if the path turns clockwise on the page."""
    (x, y), (middle_x, middle_y), (end_x, end_y) = start, middle, end
    return (middle_x - x) * (end_y - y) - (middle_y - y) * (end_x - x)
