"""Shapes as SVG. Each distinct figure and style is written once, and then referred to."""

from collections.abc import Iterable

from markupsafe import escape

from pbem.engine.scene import Box, Disc, Label, Point, Polygon, Shape, Stroke
from pbem.reports.geometry import HALO, anchored, dash_pattern, shaft_and_head

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


class Drawing:
    def __init__(self) -> None:
        self._figures: dict[Shape, int] = {}
        self._styles: dict[str, int] = {}

    def element(self, shape: Shape) -> str:
        (x, y), form = anchored(shape)
        at = f"x={_number(x)} y={_number(y)}"
        if isinstance(form, Label):
            return f"<text class={self._lettering(form)} {at}>{escape(form.text)}</text>"
        return f"<use href=#f{self._figures.setdefault(form, len(self._figures))} {at} />"

    def definitions(self) -> str:
        """What the elements made so far refer to."""
        figures = "".join(
            f"<g id=f{number}>{self._figure(form)}</g>" for form, number in self._figures.items()
        )
        styles = "".join(f".s{number}{{{escape(css)}}}" for css, number in self._styles.items())
        return f"<style>{styles}</style><defs>{figures}</defs>"

    def _style(self, css: str) -> str:
        return f"s{self._styles.setdefault(css, len(self._styles))}"

    def _paint(self, fill: str | None, stroke: str | None, width: float, more: str = "") -> str:
        edge = f";stroke:{stroke};stroke-width:{_number(width)}" if stroke else ""
        return self._style(f"fill:{fill or 'none'}{edge}{more}")

    def _lettering(self, label: Label) -> str:
        weight = ";font-weight:700" if label.bold else ""
        font = f";font-size:{label.size}px;text-anchor:{_ANCHORS[label.align]}{weight}"
        return self._paint(label.colour, label.halo, 2 * HALO, font)

    def _figure(self, form: Shape) -> str:
        if isinstance(form, Stroke):
            return self._stroke(form)
        assert not isinstance(form, Label)
        paint = self._paint(form.fill, form.stroke, form.width)
        match form:
            case Polygon():
                return f"<path class={paint} d='M{_path(form.points)}z'/>"
            case Disc():
                return f"<circle class={paint} r={_number(form.radius)} />"
            case Box(size=(width, height)):
                corner = f"x={_number(-width / 2)} y={_number(-height / 2)}"
                size = f"width={_number(width)} height={_number(height)}"
                return f"<rect class={paint} {corner} {size} rx={_number(form.radius)} />"

    def _stroke(self, stroke: Stroke) -> str:
        shaft, head = shaft_and_head(stroke)
        dash = f";stroke-dasharray:{_path([dash_pattern(stroke)])}" if stroke.dashed else ""
        paths = []
        for colour, edge in (stroke.halo, 2 * HALO), (stroke.colour, 0):
            if colour:
                line = self._paint(None, colour, stroke.width + edge, dash)
                paths.append(f"<path class={line} d='M{_path(shaft)}'/>")
                if head:
                    point = self._paint(colour, colour, edge)
                    paths.append(f"<path class={point} d='M{_path(head)}z'/>")
        return "".join(paths)


def _path(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
