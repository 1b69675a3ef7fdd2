"""The geometry that pictures and the replay page share, so that both show the same thing."""

import math
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

from pbem.engine.scene import Box, Disc, Label, Point, Polygon, Shape, Stroke

HALO = 1.5
"""How far a halo reaches beyond what it surrounds."""

Form = tuple[Any, ...]
"""A shape at the origin, as its class and then its fields. It is quick to make and to compare."""


def form_of(shape: Shape) -> tuple[Point, Form]:
    """Where a shape is, and what it shares with its like elsewhere, which can be drawn once."""
    kind: type = type(shape)
    points = points_of(shape)
    left, top = points[0]
    origin: object = 0, 0
    if isinstance(shape, (Polygon, Stroke)):
        origin = tuple([(round(x - left, 1), round(y - top, 1)) for x, y in points])
    return points[0], (kind, origin, *_looks_getter(kind)(shape))


@cache
def _looks_getter(kind: type) -> Callable[[Shape], tuple[Any, ...]]:
    """A function that gets each field of a shape but the first, which places it."""
    return attrgetter(*(field.name for field in fields(kind)[1:]))


def at_origin(form: Form) -> Shape:
    kind, *values = form
    shape: Shape = kind(*values)
    return shape


def points_of(shape: Shape) -> tuple[Point, ...]:
    """A shape's corners, or else the one point that places it."""
    if isinstance(shape, Label):
        return (shape.at,)
    return (shape.centre,) if isinstance(shape, (Box, Disc)) else shape.points


def shaft_and_head(stroke: Stroke) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """An arrow's line, stopping inside its head, and the head's corners. A plain line has none."""
    if not stroke.arrow or len(stroke.points) < 2 or stroke.points[-2] == stroke.points[-1]:
        return stroke.points, ()
    before, tip = stroke.points[-2:]
    length = 4 + 2 * stroke.width
    x, y = _towards(tip, before, length)
    across, down = (tip[1] - y) * 0.55, (x - tip[0]) * 0.55
    neck = _towards(tip, before, min(length * 0.8, math.dist(tip, before)))
    return (*stroke.points[:-1], neck), (tip, (x + across, y + down), (x - across, y - down))


def dash_pattern(stroke: Stroke) -> tuple[float, float]:
    """The lengths of a dash and of a gap, before their round ends are added."""
    return 2 + stroke.width * 1.5, 2 + stroke.width * 1.5


def dashes(points: tuple[Point, ...], dash: float, gap: float) -> list[tuple[Point, ...]]:
    pieces: list[tuple[Point, ...]] = []
    along = 0.0
    for start, end in pairwise(points):
        length = math.dist(start, end)
        while length and along < length:
            if along + dash > 0:
                ends = max(along, 0), min(along + dash, length)
                pieces.append(tuple(_towards(start, end, each) for each in ends))
            along += dash + gap
        # Step back one dash, which may have run round the corner.
        along -= length + (dash + gap if length else 0)
    return pieces


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
