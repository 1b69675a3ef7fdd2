"""A scene as a PNG."""

import io
import math
import zlib
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PIL import Image

from pbem.engine.scene import Backdrop, Scene, Shape, Stroke
from pbem.reports.geometry import points_of
from pbem.reports.marks import blend_marks, marks_of, stamp
from pbem.reports.palette import Palette, palette_for

Rectangle = tuple[int, int, int, int]
"""Left, top, right and bottom. The right and the bottom are just outside it."""

_FRAME = "#1e2228"
_PAPER = "#ffffff"
_DIVIDER = 8
_MOST_ZOOM = 3
_CRISP_ZOOM = 2
"""A backdrop that is enlarged this much looks well without smoothing, and compresses better."""
_BAND = 128
_MOST_PIXELS = 1_000_000
"""A larger scene is shrunk, to keep the mail small."""
_MOST_KEPT = 4 * _MOST_PIXELS
"""The largest enlarged backdrop that is worth its memory."""
_BYTES_A_PIXEL = {3: 0.092, 4: 0.086, 5: 0.0}
"""Each level of compression, and the room without which it is not worth trying on a crowded map.

Level 3 takes half the time of Pillow's usual 6, for a quarter more bytes.
"""


def render_png(scene: Scene, room: float = math.inf) -> bytes:
    """The whole scene, below its close-up if it has one. The same scene gives the same bytes.

    It is compressed only as hard as it must be to fit in `room` bytes.
    """
    return start_png(scene, room).result()


def start_png(scene: Scene, room: float) -> Future[bytes]:
    """As `render_png`, but compressed in a new thread, where Pillow releases the GIL."""
    # A new thread starts at once. An idle one would first wait 5 ms for the GIL.
    compressor = ThreadPoolExecutor(1)
    png = compressor.submit(_compressed, _draw(scene), room)
    compressor.shutdown(wait=False)
    return png


def _compressed(picture: Image.Image, room: float) -> bytes:
    pixels = picture.width * picture.height
    for level, needed in _BYTES_A_PIXEL.items():
        if room > needed * pixels:
            png = _saved(picture, level)
            if len(png) <= room:
                return png
    return _saved(picture, zlib.Z_BEST_COMPRESSION)


def _saved(picture: Image.Image, level: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=level)
    return file.getvalue()


def paint(scene: Scene, scale: float, crisp: bool = False) -> Image.Image:
    """The whole scene, without its close-up. A `crisp` backdrop has only its lettering smooth."""
    return _whole_scene(scene, scale, crisp).convert("RGB")


def _whole_scene(scene: Scene, scale: float, crisp: bool) -> Image.Image:
    canvas = _whole_backdrop(scene.backdrop, scale, crisp).copy()
    palette = Palette(canvas)
    stamp(canvas, palette, scene.shapes, scale, (0, 0))
    canvas.putpalette(bytes(palette))
    return canvas


def _draw(scene: Scene) -> Image.Image:
    """The close-up, if there is one worth showing, above the whole scene."""
    scale = _scale(scene.backdrop)
    close_up = _close_up(scene, scale, round(scene.backdrop.width * scale))
    if close_up is None:
        return _whole_scene(scene, scale, crisp=False)
    box, zoom = close_up
    whole = _whole_backdrop(scene.backdrop, scale, False).copy()
    near = _ground(scene.backdrop, zoom, box)
    palette = Palette(whole)
    stamp(whole, palette, _without_details(scene, box), scale, (0, 0))
    stamp(near, palette, scene.shapes, zoom, box[:2])
    stamp(whole, palette, _brackets(box), scale, (0, 0))
    picture = _stacked([near, whole], palette.index(_FRAME))
    picture.putpalette(bytes(palette))
    return picture


def _without_details(scene: Scene, box: Rectangle) -> list[Shape]:
    numbered = enumerate(scene.shapes)
    return [it for at, it in numbered if at not in scene.details or not _is_inside(it, box)]


def _is_inside(shape: Shape, box: Rectangle) -> bool:
    left, top, right, bottom = box
    return all(left < x < right and top < y < bottom for x, y in points_of(shape))


def _scale(backdrop: Backdrop) -> float:
    fit = math.sqrt(_MOST_PIXELS / (backdrop.width * backdrop.height))
    return min(1, max(1, math.floor(fit * 16)) / 16)


def _close_up(scene: Scene, scale: float, width: int) -> tuple[Rectangle, float] | None:
    """The part to enlarge, and the zoom at which it fits `width`, if that shows anything more."""
    box = scene.close_up
    if box is None:
        return None
    left, top = max(box[0], 0), max(box[1], 0)
    right, bottom = min(box[2], scene.backdrop.width), min(box[3], scene.backdrop.height)
    if right <= left or bottom <= top:
        return None
    # Zooming by quarters leaves few sizes of backdrop to keep.
    zoom = min(_MOST_ZOOM, 4 * width // (right - left) / 4)
    return ((left, top, right, bottom), zoom) if zoom > scale else None


def _stacked(panels: Sequence[Image.Image], frame: int) -> Image.Image:
    width = max(panel.width for panel in panels)
    height = sum(panel.height + _DIVIDER for panel in panels) - _DIVIDER
    picture = Image.new("P", (width, height), frame)
    top = 0
    for panel in panels:
        picture.paste(panel, ((width - panel.width) // 2, top))
        top += panel.height + _DIVIDER
    return picture


def _ground(backdrop: Backdrop, zoom: float, box: Rectangle) -> Image.Image:
    """A part of a backdrop, to be drawn on."""
    crisp = zoom >= _CRISP_ZOOM
    if backdrop.width * backdrop.height * zoom**2 > _MOST_KEPT:
        return _part_of_backdrop(backdrop, zoom, box, crisp).copy()
    return _whole_backdrop(backdrop, zoom, crisp).crop(_zoomed(box, zoom))


@lru_cache(maxsize=2)  # The whole map and its close-up. Each may take 4 MB.
def _whole_backdrop(backdrop: Backdrop, zoom: float, crisp: bool) -> Image.Image:
    return _draw_backdrop(backdrop, zoom, (0, 0, backdrop.width, backdrop.height), crisp)


@lru_cache(maxsize=1)  # The next player's close-up may be the same.
def _part_of_backdrop(backdrop: Backdrop, zoom: float, box: Rectangle, crisp: bool) -> Image.Image:
    return _draw_backdrop(backdrop, zoom, box, crisp)


def forget_backdrops() -> None:
    """Free the backdrops that are kept for the next picture."""
    _whole_backdrop.cache_clear()
    _part_of_backdrop.cache_clear()


def _draw_backdrop(backdrop: Backdrop, zoom: float, box: Rectangle, crisp: bool) -> Image.Image:
    """Draw in full colour, a band at a time to take less memory, and give it with a palette."""
    left, top, right, bottom = _zoomed(box, zoom)
    size = right - left, bottom - top
    marks = list(marks_of(backdrop.shapes, size, zoom, box[:2], crisp))
    palette = palette_for([Scene(backdrop, (), "")])
    image = Image.new("P", size)
    image.putpalette(palette.getpalette() or ())
    for row in range(0, image.height, _BAND):
        band = Image.new("RGB", (image.width, _BAND), backdrop.colour)
        blend_marks(band, marks, row)
        image.paste(band.quantize(palette=palette, dither=Image.Dither.NONE), (0, row))
    return image


def _zoomed(box: Rectangle, zoom: float) -> Rectangle:
    left, top, right, bottom = (round(side * zoom) for side in box)
    return left, top, right, bottom


def _brackets(box: Rectangle) -> Iterable[Shape]:
    """Corner marks, which show on the whole map what the close-up covers."""
    left, top, right, bottom = box
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    for (x, y), (across, down) in zip(corners, ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True):
        yield Stroke(((x + across * 26, y), (x, y), (x, y + down * 26)), _FRAME, 3, halo=_PAPER)
