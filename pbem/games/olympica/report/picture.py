"""The picture of a view: the whole map, and a close-up of the fighting for a phone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low

from pbem.engine.events import Event
from pbem.engine.scene import Point, Polygon, Scene, Shape
from pbem.engine.wording import counted
from pbem.games.olympica.board import BELOW, hex_of
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.report import colours
from pbem.games.olympica.report.areas import counter_areas, tunnel_areas
from pbem.games.olympica.report.arrows import arrows_of, attack_hexes
from pbem.games.olympica.report.pieces import hex_pieces, tunnel_mark
from pbem.games.olympica.report.terrain import Sheet, number_plate, sheet_of
from pbem.games.olympica.state import AskRetreat
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.state import AskConvert
from pbem.games.olympica.wording import turn_title
from pbem.tabletop.hexes import Hex

_CLOSE_UP = 364, 336
"""Thirteen columns, whose ids can be read across a phone."""
_NEAR, _FAR = (290, 290), (416, 480)
"""The frames for MAP: ten columns, or fifteen if ten leave something out."""
_PIECE_RADIUS = 14
"""From a hex's centre to the far side of its counter."""


def draw(view: View, events: Sequence[Event]) -> Scene:
    sheet = sheet_of(view.board)
    shapes = (
        *_tunnels(view, sheet.centres),
        *_drop_links(view, sheet.piece_centres),
        *arrows_of(events, sheet.piece_centres, set(map(hex_of, view.stacks))),
        *_counters(view, sheet.centres),
        *_numbers(view, sheet.centres),
    )
    tunnels = tuple(tunnel_areas(view, sheet.centres))
    counters = tuple(counter_areas(view, sheet.centres))
    close_up = _close_up(view, events, sheet)
    return Scene(sheet.backdrop, shapes, _alt(view), close_up, tunnels, counters)


def _tunnels(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    for hex_, tunnel in sorted(view.tunnels.items()):
        yield from tunnel_mark(centres[hex_], tunnel)


def _drop_links(view: View, piece_centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    for drop in view.drops:
        yield Polygon(tuple(piece_centres[hex_] for hex_ in drop.hexes), None, colours.SIDES[UN], 2)


def _counters(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    falling = view.falling
    for hex_ in sorted({*map(hex_of, view.stacks), *falling}):
        stacks = [stack for stack in (view.at(hex_), view.at(hex_ + BELOW)) if stack]
        yield from hex_pieces(centres[hex_], stacks, falling.get(hex_, ""))


def _numbers(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    """Each counter's hex number on a plate, so that it is not taken for the number below it."""
    # A unit yet to land may lie where the number is.
    for hex_ in sorted(set(map(hex_of, view.stacks)) - view.falling.keys()):
        yield from number_plate(view.board, hex_, centres[hex_])


def _close_up(
    view: View, events: Sequence[Event], sheet: Sheet
) -> tuple[int, int, int, int] | None:
    width = _CLOSE_UP[0]
    height = min(_CLOSE_UP[1], sheet.map_height)
    if sheet.backdrop.width < width * 1.5:
        return None
    xs, ys = zip(*(sheet.centres[hex_] for hex_ in _focus(view)), strict=True)
    x, y = median_low(xs), median_low(ys)
    xs, ys = zip(*_in_frame((x, y), events, sheet.centres), strict=True)
    left = _clamped(_edge(x, xs, width), sheet.backdrop.width - width)
    top = _clamped(_edge(y, ys, height), sheet.map_height - height)
    return left, top, left + width, top + height


def frame_around(sheet: Sheet, middle: Point, shown: Sequence[Point]) -> tuple[int, int, int, int]:
    """A close-up that is centred on `middle`, as far as the edges of the map allow."""
    x, y = middle
    farthest = max(max(abs(across - x), abs(down - y)) for across, down in shown)
    width, height = _NEAR if 2 * (farthest + _PIECE_RADIUS) <= _NEAR[0] else _FAR
    height = min(height, sheet.map_height)
    left = _clamped(round(x - width / 2), sheet.backdrop.width - width)
    top = _clamped(round(y - height / 2), sheet.map_height - height)
    return left, top, left + width, top + height


def _in_frame(middle: Point, events: Sequence[Event], centres: Mapping[Hex, Point]) -> list[Point]:
    """The middle, and both ends of as many attacks as fit with it, the nearest first."""
    attacks = [[centres[hex_] for hex_ in hexes] for hexes in attack_hexes(events) if hexes]
    held = [middle]
    for target, *firers in sorted(attacks, key=lambda points: math.dist(points[0], middle)):
        for firer in firers:
            sides = zip(zip(*held, target, firer, strict=True), _CLOSE_UP, strict=True)
            if all(max(along) - min(along) + 2 * _PIECE_RADIUS <= size for along, size in sides):
                held += [target, firer]
    return held


def _edge(middle: float, held: Sequence[float], size: int) -> int:
    """Where a frame starts that is as near to centred as it can be and still show these."""
    return round(
        min(max(middle - size // 2, max(held) + _PIECE_RADIUS - size), min(held) - _PIECE_RADIUS)
    )


def _focus(view: View) -> list[Hex]:
    """The close-up is centred on the middle of these."""
    question = view.question
    if isinstance(question, AskConvert):
        return [hex_of(question.spot)]
    if isinstance(question, AskRetreat) and question.unit in view.counters:
        return [hex_of(view.counters[question.unit].spot)]
    return [*view.board.zone, *map(hex_of, view.stacks), *view.falling]


def _clamped(value: int, most: int) -> int:
    return max(0, min(value, most))


def _alt(view: View) -> str:
    un, web = (sum(each.side == side for each in view.counters.values()) for side in (UN, WEB))
    return (
        f"Map, {turn_title(view).lower()}: {counted(un, 'UN unit')} and "
        f"{counted(web, 'Web counter')}. The lists below say where each one is, "
        "and there is a text map at the end."
    )
