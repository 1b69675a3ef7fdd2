"""A picture as plain data, in pixels from the top left. Colours are "#rrggbb"."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Polygon:
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1


@dataclass(frozen=True, slots=True)
class Box:
    centre: Point
    size: Point
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Disc:
    centre: Point
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 1


@dataclass(frozen=True, slots=True)
class Stroke:
    points: tuple[Point, ...]
    colour: str
    width: float = 1
    dashed: bool = False
    arrow: bool = False
    halo: str | None = None


@dataclass(frozen=True, slots=True)
class Label:
    at: Point
    text: str
    size: int
    colour: str = "#000000"
    bold: bool = False
    align: Literal["left", "centre", "right"] = "centre"
    halo: str | None = None


Shape = Polygon | Box | Disc | Stroke | Label
"""The first field of each places it, and the others say how it looks."""


@dataclass(frozen=True, slots=True)
class Area:
    """Where a place or a piece can be tapped. Those with one outline are picked from a list."""

    name: str
    """As `Choice` and `Event` name it."""
    outline: tuple[Point, ...]
    about: str = ""
    """What it is, in a line."""


def rectangle(centre: Point, size: Point) -> tuple[Point, ...]:
    """The outline of a box."""
    (x, y), (width, height) = centre, size
    left, right = x - width / 2, x + width / 2
    top, bottom = y - height / 2, y + height / 2
    return (left, top), (right, top), (right, bottom), (left, bottom)


def circle(centre: Point, radius: float) -> tuple[Point, ...]:
    """The outline of a disc."""
    x, y = centre
    angles = (math.tau * corner / 16 for corner in range(16))
    return tuple((x + radius * math.cos(each), y + radius * math.sin(each)) for each in angles)


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What stays the same from turn to turn. Keep one object a map: it is drawn once."""

    width: int
    height: int
    colour: str
    shapes: tuple[Shape, ...] = ()
    places: Iterable[Area] = ()
    """Only the board reads them, and it may do so more than once."""


@dataclass(frozen=True)
class Scene:
    backdrop: Backdrop
    shapes: tuple[Shape, ...]
    alt: str
    """Shown where pictures are blocked."""
    close_up: tuple[int, int, int, int] | None = None
    """Left, top, right and bottom of the part to show enlarged, for a map too big for a phone."""
    places: tuple[Area, ...] = ()
    """Those that the backdrop lacks, such as a tunnel that was dug."""
    pieces: tuple[Area, ...] = ()
    details: frozenset[int] = frozenset()
    """The indexes of shapes that the whole map leaves out, where its close-up shows them."""
