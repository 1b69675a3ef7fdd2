"""Turns a shape into stencils, one for each of its colours.

Pillow draws jagged edges, so each is cut oversize and shrunk. That is slow, but a board repeats
a few shapes many times over, and a stencil is kept for the next use.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pbem.engine.scene import Box, Disc, Label, Point, Polygon, Shape, Stroke
from pbem.reports.geometry import HALO, Form, at_origin, dash_pattern, dashes, shaft_and_head

_FONTS = Path(__file__).parent / "fonts"
_ANCHORS = {"left": "lm", "centre": "mm", "right": "rm"}
_THIRDS = bytes(round(cover / 85) * 85 for cover in range(256))
"""Reduces a mask to four levels, which look smooth and compress better than 256."""
_COVERS = bytes((85, 170, 255))
_ANY_COVER = bytes.maketrans(_COVERS, b"\xff" * len(_COVERS))
_LEGIBLE = 6.5
"""Smaller letters cannot be read, so they are left out."""
_SMALL = 160
"""The longest side, in pixels, of a stencil that is drawn with extra smoothing."""
_LARGEST_KEPT = 100_000
"""In pixels. A larger filled shape would take too much memory in the cache."""
_STRIP = 48

Extent = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Stencil:
    """A colour, and the mask to paint it through. Its place is measured from a shape's anchor."""

    def __init__(self, colour: str, left: int, top: int, mask: Image.Image) -> None:
        self.colour = colour
        self.mask = mask
        self.size = mask.size
        self.is_crisp = mask.mode == "1"
        self.left = left
        self.top = top

    @cached_property
    def touched(self) -> Image.Image:
        """A two-level mask of the pixels that it covers at all."""
        return _edged(_translated(self.mask, _ANY_COVER), crisp=True)


@lru_cache(maxsize=512)
def shaded(stencil: Stencil, shades: tuple[int, int, int]) -> Image.Image:
    """A smooth stencil in the palette's colours for a third, two thirds and all of a pixel."""
    return _translated(stencil.mask, bytes.maketrans(_COVERS, bytes(shades)), "P")


def extent(shape: Shape) -> Extent:
    """A box that surely holds a shape anchored at the origin."""
    match shape:
        case Label():
            across, down = shape.size * (len(shape.text) + 1.0), float(shape.size)
        case Box():
            across, down = (shape.size[0] + shape.width) / 2, (shape.size[1] + shape.width) / 2
        case Disc():
            across = down = shape.radius + shape.width / 2
        case Polygon() | Stroke():
            xs, ys = zip(*shape.points, strict=True)
            edge = shape.width * 1.5 + 3 + HALO
            return min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge
    return -across, -down, across, down


class Figure:
    """A shape at the origin, at one zoom. If it is `crisp`, only lettering is smoothed."""

    def __init__(self, shape: Shape, zoom: float, crisp: bool) -> None:
        self._shape = shape
        self._zoom = zoom
        self._crisp = crisp
        self._kept: list[Stencil] | None = None
        self.left, self.top, self.right, self.bottom = (side * zoom for side in extent(shape))

    def stencils(self) -> list[Stencil]:
        """The masks that paint it. They are cut when they are first needed."""
        if self._kept is not None:
            return self._kept
        shape = self._shape
        width, height = self.right - self.left, self.bottom - self.top
        if isinstance(shape, Label):
            self._kept = _lettering(shape, self._zoom, self._crisp)
        elif max(width, height) <= _SMALL:
            self._kept = _cut(shape, self._zoom, self._crisp, oversize=3)
        elif isinstance(shape, Stroke) or width * height <= _LARGEST_KEPT:
            return _large(shape, self._zoom, self._crisp)
        else:
            return _cut(shape, self._zoom, self._crisp, oversize=2)
        return self._kept


@lru_cache(maxsize=1024)
def figure(form: Form, zoom: float, crisp: bool) -> Figure:
    """The figure of a form. Every shape with that form shares it, and so its stencils."""
    return Figure(at_origin(form), zoom, crisp)


@lru_cache(maxsize=64)  # The next player's report has the same long arrows.
def _large(shape: Polygon | Box | Disc | Stroke, zoom: float, crisp: bool) -> list[Stencil]:
    return _cut(shape, zoom, crisp, oversize=2)


def _strips(stencil: Stencil) -> Iterator[Stencil]:
    """A line fills little of its box, so only the parts that are not empty are kept."""
    mask = stencil.mask
    for row in range(0, mask.height, _STRIP):
        strip = mask.crop((0, row, mask.width, row + _STRIP))
        if ink := strip.getbbox():
            left, top = stencil.left + ink[0], stencil.top + row + ink[1]
            yield Stencil(stencil.colour, left, top, strip.crop(ink))


@lru_cache(maxsize=20)  # Each size maps its file again.
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so a picture is the same on any machine.
    path = _FONTS / ("bold.ttf" if bold else "regular.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _lettering(label: Label, zoom: float, crisp: bool) -> list[Stencil]:
    if label.size * zoom < _LEGIBLE:
        return []
    text = label.text, max(1, round(label.size * zoom)), label.bold, _ANCHORS[label.align]
    letters = Stencil(label.colour, *_text_mask(*text, 0, False))
    if not label.halo:
        return [letters]
    return [Stencil(label.halo, *_text_mask(*text, round(HALO * zoom), crisp)), letters]


@lru_cache(maxsize=1024)
def _text_mask(
    text: str, size: int, bold: bool, anchor: str, spread: int, crisp: bool
) -> tuple[int, int, Image.Image]:
    """The left and top of some text, and its mask, which serves for every colour."""
    face = font(size, bold)
    text = " ".join(text.split())
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor, stroke_width=spread))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor, stroke_width=spread)
    return left, top, _edged(mask, crisp)


def _cut(
    shape: Polygon | Box | Disc | Stroke, zoom: float, crisp: bool, oversize: int
) -> list[Stencil]:
    """Draw a mask for each of a shape's colours, and keep the strips that have ink."""
    if isinstance(shape, Stroke):
        layers = [(shape.halo, HALO), (shape.colour, 0.0)]
    else:
        layers = [(shape.fill, 0.0), (shape.stroke, shape.width)]
    drawn: list[Stencil] = []
    for colour, edge in layers:
        if colour:
            drawer = _MaskDrawer(extent(shape), zoom, oversize)
            drawer.draw(shape, edge)
            mask = _edged(drawer.sheet.reduce(oversize), crisp)
            drawn += _strips(Stencil(colour, drawer.left, drawer.top, mask))
    return drawn


def _edged(mask: Image.Image, crisp: bool) -> Image.Image:
    """Reduce a mask to two levels if it is `crisp`, and otherwise to four."""
    return mask.convert("1", dither=Image.Dither.NONE) if crisp else _translated(mask, _THIRDS)


def _translated(mask: Image.Image, table: bytes, mode: str = "L") -> Image.Image:
    # Image.point would check its table afresh on every call, which takes longer than the work.
    return Image.frombytes(mode, mask.size, mask.tobytes().translate(table))


class _MaskDrawer:
    """Draws one mask, larger than needed, so that shrinking it smooths its edges."""

    def __init__(self, box: Sequence[float], zoom: float, oversize: int) -> None:
        self.left, self.top = (math.floor(side * zoom) for side in box[:2])
        right, bottom = (math.ceil(side * zoom) for side in box[2:])
        size = (right - self.left) * oversize, (bottom - self.top) * oversize
        self.sheet = Image.new("L", size)
        self._draw = ImageDraw.Draw(self.sheet)
        self._scale = zoom * oversize
        self._origin = -self.left * oversize, -self.top * oversize

    def draw(self, shape: Polygon | Box | Disc | Stroke, edge: float) -> None:
        """Draw the shape's inside, or else an edge this wide: its outline, or a line's halo."""
        match shape:
            case Box():
                self._box(shape.size, shape.radius, edge)
            case Disc():
                self._box((shape.radius * 2, shape.radius * 2), shape.radius, edge)
            case Polygon() if edge:
                self._line((*shape.points, shape.points[0]), edge)
            case Polygon():
                self._draw.polygon(self._placed(shape.points), 255)
            case Stroke():
                self._stroke(shape, edge)

    def _box(self, size: Point, radius: float, edge: float) -> None:
        across, down = (size[0] + edge) / 2, (size[1] + edge) / 2
        (left, top), (right, bottom) = self._placed(((-across, -down), (across, down)))
        box = left, top, max(left, right - 1), max(top, bottom - 1)
        curve = round((radius + edge / 2) * self._scale) if radius else 0
        if edge:
            self._draw.rounded_rectangle(box, curve, None, 255, self._thickness(edge))
        else:
            self._draw.rounded_rectangle(box, curve, 255)

    def _stroke(self, stroke: Stroke, halo: float) -> None:
        shaft, head = shaft_and_head(stroke)
        for piece in dashes(shaft, *dash_pattern(stroke)) if stroke.dashed else [shaft]:
            self._line(piece, stroke.width + 2 * halo)
        if head:
            self._draw.polygon(self._placed(head), 255)
            if halo:
                self._line((*head, head[0]), 2 * halo)

    def _line(self, points: Sequence[Point], width: float) -> None:
        placed = self._placed(points)
        thickness = self._thickness(width)
        self._draw.line(placed, 255, thickness)
        reach = (thickness - 1) / 2
        for x, y in placed:
            self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), 255)

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def _placed(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        left, top = self._origin
        return [(round(left + x * self._scale), round(top + y * self._scale)) for x, y in points]
