"""Shapes as marks at exact pixels of a canvas."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from pbem.engine.scene import Box, Label, Point, Shape
from pbem.reports.geometry import anchored
from pbem.reports.stencils import Stencil, extent, stencils

Size = tuple[int, int]
Rectangle = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels. The right and the bottom are just outside it."""

_VAST = 500_000
"""In pixels. A larger box has no stencils: those for one as large as the map take 20 MB."""


class _VastBox(NamedTuple):
    fill: str | None
    stroke: str | None
    width: int


class Mark(NamedTuple):
    """Paint within a rectangle. It changes no pixel outside it."""

    left: int
    top: int
    right: int
    bottom: int
    paint: Stencil | _VastBox


def marks_of(
    shape: Shape, size: Size, zoom: float, corner: Point, crisp: bool = False
) -> list[Mark]:
    """A shape's marks on a canvas whose top left is at `corner` of the scene, the lowest first.

    If they are `crisp`, only lettering is smoothed.
    """
    if isinstance(shape, Box) and _is_vast(shape, zoom):
        return [_vast_mark(shape, zoom, corner)]
    at, form, (left, top, right, bottom) = _located(shape)
    x = math.floor((at[0] - corner[0]) * zoom + 0.5)
    y = math.floor((at[1] - corner[1]) * zoom + 0.5)
    width, height = size
    if not (-right * zoom < x < width - left * zoom and -bottom * zoom < y < height - top * zoom):
        return []
    found = stencils(form, zoom)
    if crisp and not isinstance(form, Label):
        found = [each.crisp() for each in found]
    return [Mark(x + it.left, y + it.top, x + it.right, y + it.bottom, it) for it in found]


@lru_cache(maxsize=512)
def _located(shape: Shape) -> tuple[Point, Shape, tuple[float, float, float, float]]:
    at, form = anchored(shape)
    return at, form, extent(form)


def _is_vast(box: Box, zoom: float) -> bool:
    return not box.radius and box.size[0] * box.size[1] * zoom**2 > _VAST


def _vast_mark(box: Box, zoom: float, corner: Point) -> Mark:
    edge = box.width if box.stroke else 0
    left, top, right, bottom = (
        round((box.centre[axis] + sign * (box.size[axis] + edge) / 2 - corner[axis]) * zoom)
        for sign in (-1, 1)
        for axis in (0, 1)
    )
    paint = _VastBox(box.fill, box.stroke, max(1, round(edge * zoom)))
    return Mark(left, top, right + 1, bottom + 1, paint)


def draw_marks(part: Image.Image, marks: Iterable[Mark], at: Size = (0, 0)) -> None:
    """Paint on the part of a canvas whose top left is `at`."""
    draw = ImageDraw.Draw(part)
    x, y = at
    far_x, far_y = x + part.width, y + part.height
    for left, top, right, bottom, paint in marks:
        if right <= x or left >= far_x or bottom <= y or top >= far_y:
            continue
        if isinstance(paint, Stencil):
            draw.bitmap((left - x, top - y), paint.mask, paint.colour)
        else:
            draw.rectangle((left - x, top - y, right - x - 1, bottom - y - 1), *paint)
