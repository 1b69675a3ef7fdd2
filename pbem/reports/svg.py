"""Shapes as SVG. It has no styles, so that a page with a strict security policy can show it.

The page's own style sheet gives lines round ends, and centres text both ways.
"""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import escape

from pbem.engine.scene import Backdrop, Box, Disc, Label, Point, Polygon, Shape, Stroke
from pbem.reports.geometry import HALO, dash_pattern, shaft_and_head

_ANCHORS = {"left": ' text-anchor="start"', "centre": "", "right": ' text-anchor="end"'}


def backdrop_svg(backdrop: Backdrop) -> str:
    size = f'width="{backdrop.width}" height="{backdrop.height}"'
    ground = f"<rect {size} {_paint(backdrop.colour)}/>"
    return ground + "".join(map(_element, backdrop.shapes))


def shapes_svg(shapes: Iterable[Shape]) -> str:
    return "".join(map(shape_svg, shapes))


@lru_cache(maxsize=512)
def shape_svg(shape: Shape) -> str:
    """One element. Most shapes are in the next picture too, so they are kept."""
    return _element(shape)


def _element(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        return f"<g>{_stroke(shape)}</g>"
    if isinstance(shape, Label):
        return _label(shape)
    paint = _paint(shape.fill, shape.stroke, shape.width)
    match shape:
        case Polygon():
            return f'<path d="M{path_of(shape.points)}z" {paint}/>'
        case Disc(centre=(x, y)):
            return f"<circle {_numbers(cx=x, cy=y, r=shape.radius)} {paint}/>"
        case Box(centre=(x, y), size=(width, height)):
            corner = _numbers(x=x - width / 2, y=y - height / 2)
            size = _numbers(width=width, height=height, rx=shape.radius)
            return f"<rect {corner} {size} {paint}/>"


def _label(label: Label) -> str:
    font = f'font-size="{label.size}"{_ANCHORS[label.align]}'
    weight = ' font-weight="700"' if label.bold else ""
    paint = _paint(label.colour, label.halo, 2 * HALO)
    at = _numbers(x=label.at[0], y=label.at[1])
    return f"<text {at} {font}{weight} {paint}>{escape(label.text)}</text>"


def _stroke(stroke: Stroke) -> str:
    shaft, head = shaft_and_head(stroke)
    dash = f' stroke-dasharray="{path_of([dash_pattern(stroke)])}"' if stroke.dashed else ""
    paths = []
    for colour, edge in (stroke.halo, 2 * HALO), (stroke.colour, 0):
        if colour:
            line = _paint(None, colour, stroke.width + edge)
            paths.append(f'<path d="M{path_of(shaft)}" {line}{dash}/>')
            if head:
                paths.append(f'<path d="M{path_of(head)}z" {_paint(colour, colour, edge)}/>')
    return "".join(paths)


def _paint(fill: str | None, stroke: str | None = None, width: float = 1) -> str:
    thickness = "" if width == 1 else f' stroke-width="{_number(width)}"'
    edge = f' stroke="{escape(stroke)}"{thickness}' if stroke else ""
    return f'fill="{escape(fill or "none")}"{edge}'


def path_of(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _numbers(**values: float) -> str:
    return " ".join(f'{name}="{_number(value)}"' for name, value in values.items())


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
