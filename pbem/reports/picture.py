"""A scene as a PNG."""

import io
import math
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from PIL import Image

from pbem.engine.scene import Backdrop, Point, Scene, Shape, Stroke
from pbem.reports.marks import Rectangle, draw_marks, marks_of
from pbem.reports.palette import palette_for

_FRAME = "#1e2228"
_PAPER = "#ffffff"
_DIVIDER = 8
_MOST_ZOOM = 3
_BAND = 128
_MOST_PIXELS = 1_000_000
"""A larger scene is shrunk, to keep the mail small."""
_MOST_KEPT = 4 * _MOST_PIXELS
"""The largest enlarged backdrop that is worth its memory."""
_LEVELS = (3, 5, zlib.Z_BEST_COMPRESSION)
"""Of compression. Level 3 takes half the time of Pillow's usual 6, for a quarter more bytes."""
_QUICK_BYTES_A_PIXEL = 0.102
"""What a crowded map takes at the first level. With less room, that level is not tried."""


def render_png(scene: Scene, room: float = math.inf) -> bytes:
    """The whole scene, below its close-up if it has one. The same scene gives the same bytes.

    It is compressed only as hard as it must be to fit in `room` bytes.
    """
    palette = palette_for([scene], [(_FRAME, _PAPER)])
    panels = _panels(scene, palette)
    width = max(panel.width for panel in panels)
    height = sum(panel.height + _DIVIDER for panel in panels) - _DIVIDER
    frame = _reduced(Image.new("RGB", (1, 1), _FRAME), palette)
    picture, top = Image.new("P", (width, height), frame.tobytes()[0]), 0
    picture.putpalette(palette.getpalette() or ())
    for panel in panels:
        picture.paste(panel, ((width - panel.width) // 2, top))
        top += panel.height + _DIVIDER
    has_room = room > _QUICK_BYTES_A_PIXEL * width * height
    for level in _LEVELS if has_room else _LEVELS[1:]:
        png = _saved(picture, level)
        if len(png) <= room:
            break
    return png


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
    marks = (marks_of(shape, canvas.size, zoom, corner, crisp) for shape in shapes)
    draw_marks(canvas, chain.from_iterable(marks))


@lru_cache(maxsize=2)  # The whole map and its close-up. Each may take 4 MB.
def _backdrop(backdrop: Backdrop, zoom: float, crisp: bool) -> Image.Image:
    """Kept with a palette, in a quarter of the memory, and drawn a band at a time to take less."""
    size = round(backdrop.width * zoom), round(backdrop.height * zoom)
    marks = [mark for it in backdrop.shapes for mark in marks_of(it, size, zoom, (0, 0), crisp)]
    palette = palette_for([Scene(backdrop, (), "")])
    image = Image.new("P", size)
    image.putpalette(palette.getpalette() or ())
    for top in range(0, image.height, _BAND):
        band = Image.new("RGB", (image.width, _BAND), backdrop.colour)
        draw_marks(band, marks, (0, top))
        image.paste(_reduced(band, palette), (0, top))
    return image


def _reduced(canvas: Image.Image, palette: Image.Image) -> Image.Image:
    return canvas.quantize(palette=palette, dither=Image.Dither.NONE)


def _scale(backdrop: Backdrop) -> float:
    fit = math.sqrt(_MOST_PIXELS / (backdrop.width * backdrop.height))
    return min(1, max(1, math.floor(fit * 16)) / 16)


def _panels(scene: Scene, palette: Image.Image) -> list[Image.Image]:
    """The close-up, if there is one worth showing, and then the whole scene."""
    backdrop = scene.backdrop
    scale = _scale(backdrop)
    whole = _panel(backdrop, scale, (0, 0, backdrop.width, backdrop.height))
    box = scene.close_up
    if box is None:
        return [whole.draw(scene.shapes, palette)]
    left, top = max(box[0], 0), max(box[1], 0)
    right, bottom = min(box[2], backdrop.width), min(box[3], backdrop.height)
    # Zooming by quarters leaves few sizes of backdrop to keep.
    zoom = min(_MOST_ZOOM, 4 * whole.ground.width // max(1, right - left) / 4)
    if zoom <= scale or right <= left or bottom <= top:
        return [whole.draw(scene.shapes, palette)]
    near = _panel(backdrop, zoom, (left, top, right, bottom))
    brackets = _brackets(((left, top), (right, top), (right, bottom), (left, bottom)))
    return [near.draw(scene.shapes, palette), whole.draw((*scene.shapes, *brackets), palette)]


class _Panel:
    """A part of a backdrop at one size, on which scenes are drawn."""

    def __init__(self, backdrop: Backdrop, zoom: float, box: Rectangle) -> None:
        self.ground = _ground(backdrop, zoom, box)
        self._zoom = zoom
        self._corner = box[:2]

    def draw(self, shapes: Iterable[Shape], palette: Image.Image) -> Image.Image:
        canvas = self.ground.convert("RGB")
        stamp(canvas, shapes, self._zoom, self._corner)
        return _reduced(canvas, palette)


_panel = lru_cache(maxsize=2)(_Panel)


def forget_backdrops() -> None:
    """Free the backdrops that are kept for the next picture."""
    _panel.cache_clear()
    _backdrop.cache_clear()


def _ground(backdrop: Backdrop, zoom: float, box: Rectangle) -> Image.Image:
    left, top, right, bottom = (round(side * zoom) for side in box)
    if backdrop.width * backdrop.height * zoom**2 <= _MOST_KEPT:
        whole = _backdrop(backdrop, zoom, False)
        is_whole = whole.size == (right - left, bottom - top)
        return whole if is_whole else whole.crop((left, top, right, bottom))
    canvas = Image.new("RGB", (right - left, bottom - top), backdrop.colour)
    stamp(canvas, backdrop.shapes, zoom, box[:2])
    return canvas


def _brackets(corners: tuple[Point, ...]) -> Iterable[Shape]:
    """Corner marks, which show on the whole map what the close-up covers."""
    for (x, y), (across, down) in zip(corners, ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True):
        yield Stroke(((x + across * 26, y), (x, y), (x, y + down * 26)), _FRAME, 3, halo=_PAPER)
