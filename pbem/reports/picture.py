"""A scene as a PNG."""

import io
import math
import zlib
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from pbem.engine.scene import Backdrop, Box, Label, Point, Scene, Shape, Stroke
from pbem.reports.geometry import anchored
from pbem.reports.palette import palette_for
from pbem.reports.stencils import extent, stencils

_FRAME = "#1e2228"
_PAPER = "#ffffff"
_DIVIDER = 8
_MOST_ZOOM = 3
_MOST_PIXELS = 1_000_000
"""A larger scene is shrunk, to keep the mail small."""
_MOST_KEPT = 4 * _MOST_PIXELS
"""The largest enlarged backdrop that is worth its memory."""
_QUICK_LEVEL = 5
"""Of compression. It takes two thirds of the time of Pillow's usual 6, for a tenth more bytes."""


def render_png(scene: Scene, room: float = math.inf) -> bytes:
    """The whole scene, below its close-up if it has one. The same scene gives the same bytes.

    If it takes more than `room` bytes, it is compressed again, as far as it can be.
    """
    palette = palette_for([scene], [(_FRAME, _PAPER)])
    panels = [_reduced(panel, palette) for panel in _panels(scene)]
    width = max(panel.width for panel in panels)
    height = sum(panel.height + _DIVIDER for panel in panels) - _DIVIDER
    frame = _reduced(Image.new("RGB", (1, 1), _FRAME), palette)
    picture, top = Image.new("P", (width, height), frame.tobytes()[0]), 0
    picture.putpalette(palette.getpalette() or ())
    for panel in panels:
        picture.paste(panel, ((width - panel.width) // 2, top))
        top += panel.height + _DIVIDER
    png = _saved(picture, _QUICK_LEVEL)
    return png if len(png) <= room else _saved(picture, zlib.Z_BEST_COMPRESSION)


def _saved(picture: Image.Image, level: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=level)
    return file.getvalue()


def paint(scene: Scene, scale: float, crisp: bool = False) -> Image.Image:
    """The whole scene, without its close-up. If it is `crisp`, only lettering is smoothed."""
    canvas = _backdrop(scene.backdrop, scale, crisp).convert("RGB")
    stamp(canvas, scene.shapes, scale, (0, 0), crisp)
    return canvas


def stamp(
    canvas: Image.Image,
    shapes: Iterable[Shape],
    zoom: float = 1,
    corner: Point = (0, 0),
    crisp: bool = False,
) -> None:
    """Draw shapes on a canvas whose top left is at `corner` of the scene."""
    draw, (width, height) = ImageDraw.Draw(canvas), canvas.size
    for shape in shapes:
        if isinstance(shape, Box) and _is_vast(shape, zoom):
            _draw_box(draw, shape, zoom, corner)
            continue
        at, form = anchored(shape)
        x = math.floor((at[0] - corner[0]) * zoom + 0.5)
        y = math.floor((at[1] - corner[1]) * zoom + 0.5)
        left, top, right, bottom = extent(form)
        if -right * zoom < x < width - left * zoom and -bottom * zoom < y < height - top * zoom:
            for colour, across, down, mask in stencils(form, zoom):
                if crisp and not isinstance(form, Label):
                    mask = mask.convert("1", dither=Image.Dither.NONE)
                draw.bitmap((x + across, y + down), mask, colour)


def _is_vast(box: Box, zoom: float) -> bool:
    return not box.radius and box.size[0] * box.size[1] * zoom**2 > _MOST_PIXELS / 2


def _draw_box(draw: ImageDraw.ImageDraw, box: Box, zoom: float, corner: Point) -> None:
    """Draw a box straight onto the canvas. Masks for one as large as the map take 20 MB."""
    edge = box.width if box.stroke else 0
    sides = [
        round((box.centre[axis] + sign * (box.size[axis] + edge) / 2 - corner[axis]) * zoom)
        for sign in (-1, 1)
        for axis in (0, 1)
    ]
    draw.rectangle(sides, box.fill, box.stroke, max(1, round(edge * zoom)))


@lru_cache(maxsize=2)  # The whole map and its close-up. Each may take 4 MB.
def _backdrop(backdrop: Backdrop, zoom: float, crisp: bool) -> Image.Image:
    """Kept with a palette, in a quarter of the memory."""
    size = round(backdrop.width * zoom), round(backdrop.height * zoom)
    canvas = Image.new("RGB", size, backdrop.colour)
    stamp(canvas, backdrop.shapes, zoom, (0, 0), crisp)
    return _reduced(canvas, palette_for([Scene(backdrop, (), "")]))


def _reduced(canvas: Image.Image, palette: Image.Image) -> Image.Image:
    return canvas.quantize(palette=palette, dither=Image.Dither.NONE)


def _scale(backdrop: Backdrop) -> float:
    fit = math.sqrt(_MOST_PIXELS / (backdrop.width * backdrop.height))
    return min(1, max(1, math.floor(fit * 16)) / 16)


def _panels(scene: Scene) -> list[Image.Image]:
    """The close-up, if there is one worth showing, and then the whole scene."""
    backdrop, scale, box = scene.backdrop, _scale(scene.backdrop), scene.close_up
    whole = paint(scene, scale)
    if box is None:
        return [whole]
    left, top = max(box[0], 0), max(box[1], 0)
    right, bottom = min(box[2], backdrop.width), min(box[3], backdrop.height)
    # Zooming by quarters leaves few sizes of backdrop to keep.
    zoom = min(_MOST_ZOOM, 4 * whole.width // max(1, right - left) / 4)
    if zoom <= scale or right <= left or bottom <= top:
        return [whole]
    near = _detail(backdrop, zoom, (left, top, right, bottom))
    stamp(near, scene.shapes, zoom, (left, top))
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    stamp(whole, _brackets(corners), scale)
    return [near, whole]


def _detail(backdrop: Backdrop, zoom: float, box: tuple[int, int, int, int]) -> Image.Image:
    left, top, right, bottom = (round(side * zoom) for side in box)
    if backdrop.width * backdrop.height * zoom**2 <= _MOST_KEPT:
        return _backdrop(backdrop, zoom, False).crop((left, top, right, bottom)).convert("RGB")
    canvas = Image.new("RGB", (right - left, bottom - top), backdrop.colour)
    stamp(canvas, backdrop.shapes, zoom, box[:2])
    return canvas


def _brackets(corners: tuple[Point, ...]) -> Iterable[Shape]:
    """Corner marks, which show on the whole map what the close-up covers."""
    for (x, y), (across, down) in zip(corners, ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True):
        yield Stroke(((x + across * 26, y), (x, y), (x, y + down * 26)), _FRAME, 3, halo=_PAPER)
