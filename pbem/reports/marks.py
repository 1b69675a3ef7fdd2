"""Places shapes at exact pixels of a canvas, and paints them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from pbem.engine.scene import Box, Label, Point, Shape, Stroke
from pbem.reports.geometry import form_of
from pbem.reports.palette import Palette
from pbem.reports.stencils import Stencil, figure, shaded

Size = tuple[int, int]

_VAST = 500_000
"""In pixels. A larger box has no stencils: those for one as large as the map take 20 MB."""
_THINNEST = 1.3
"""In pixels. A thinner line has gaps unless it is smoothed."""


class _VastBox(NamedTuple):
    size: Size
    fill: str | None
    stroke: str | None
    width: int


Mark = tuple[int, int, Stencil | _VastBox]
"""Some paint, after the left and top at which it goes."""


def marks_of(
    shapes: Iterable[Shape], size: Size, zoom: float, corner: Point, crisp: bool
) -> Iterator[Mark]:
    """The marks on a canvas whose top left is at `corner` of the scene, the lowest first.

    If they are `crisp`, only lettering is smoothed.
    """
    width, height = size
    left, top = corner
    for shape in shapes:
        if isinstance(shape, Box) and _is_vast(shape, zoom):
            yield _vast_mark(shape, zoom, corner)
            continue
        (across, down), form = form_of(shape)
        drawn = figure(form, zoom, crisp)
        x = math.floor((across - left) * zoom + 0.5)
        y = math.floor((down - top) * zoom + 0.5)
        if -drawn.right < x < width - drawn.left and -drawn.bottom < y < height - drawn.top:
            for stencil in drawn.stencils():
                yield x + stencil.left, y + stencil.top, stencil


def _is_vast(box: Box, zoom: float) -> bool:
    return not box.radius and box.size[0] * box.size[1] * zoom**2 > _VAST


def _vast_mark(box: Box, zoom: float, corner: Point) -> Mark:
    edge = box.width if box.stroke else 0
    left, top, right, bottom = (
        round((box.centre[axis] + sign * (box.size[axis] + edge) / 2 - corner[axis]) * zoom)
        for sign in (-1, 1)
        for axis in (0, 1)
    )
    size = right - left, bottom - top
    return left, top, _VastBox(size, box.fill, box.stroke, max(1, round(edge * zoom)))


def blend_marks(band: Image.Image, marks: Iterable[Mark], row: int = 0) -> None:
    """Paint in full colour on the band of a canvas that starts at `row`."""
    draw = ImageDraw.Draw(band)
    for x, top, paint in marks:
        y = top - row
        width, height = paint.size
        if y >= band.height or y + height < 0:
            continue
        if isinstance(paint, Stencil):
            draw.bitmap((x, y), paint.mask, paint.colour)
        else:
            draw.rectangle((x, y, x + width, y + height), paint.fill, paint.stroke, paint.width)


def stamp(
    canvas: Image.Image, palette: Palette, shapes: Iterable[Shape], zoom: float, corner: Point
) -> None:
    """Paint shapes on a paletted canvas whose top left is at `corner` of the scene.

    This is several times as quick as full colour, but only lettering is smoothed. Its edges are
    blended with the one colour that is under its middle.
    """
    draw = ImageDraw.Draw(canvas)
    pixels: Any = canvas.load()
    right, bottom = canvas.width - 1, canvas.height - 1
    unbroken = map(_widened, shapes, repeat(_THINNEST / zoom))
    for x, y, paint in marks_of(unbroken, canvas.size, zoom, corner, crisp=True):
        width, height = paint.size
        if isinstance(paint, _VastBox):
            fill, stroke = (palette.index(it) if it else None for it in (paint.fill, paint.stroke))
            draw.rectangle((x, y, x + width, y + height), fill, stroke, paint.width)
        elif paint.is_crisp:
            draw.bitmap((x, y), paint.mask, palette.index(paint.colour))
        else:
            ink = palette.index(paint.colour)
            middle = min(max(x + width // 2, 0), right), min(max(y + height // 2, 0), bottom)
            letters = shaded(paint, (*palette.blends(pixels[middle], ink), ink))
            canvas.paste(letters, (x, y, x + width, y + height), paint.touched)


def _widened(shape: Shape, least: float) -> Shape:
    """The shape, but at least this wide if it is only a line."""
    if isinstance(shape, Label) or shape.width >= least:
        return shape
    return replace(shape, width=least) if isinstance(shape, Stroke) or not shape.fill else shape
