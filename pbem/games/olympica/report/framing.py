"""Which part of the map a picture enlarges."""

from bisect import bisect_right
from collections import Counter as Tally
from collections.abc import Mapping, Sequence

from pbem.engine.events import Event
from pbem.engine.scene import Point
from pbem.games.olympica.board import hex_of
from pbem.games.olympica.counters import ENEMY
from pbem.games.olympica.report.arrows import combat_hexes
from pbem.games.olympica.report.terrain import Sheet
from pbem.games.olympica.state import AskRetreat
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.state import AskConvert
from pbem.tabletop.hexes import Hex

Frame = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_WIDTH = 364
"""Thirteen columns, whose ids can be read across a phone."""
_SHORTEST, _TALLEST = 272, 432
_NEAR, _FAR = (290, 290), (416, 480)
"""The frames for MAP: ten columns, or fifteen if ten leave something out."""
_HALF_WIDTH, _HALF_HEIGHT = 14, 16
"""From a hex's centre to the edges of its counter and its number."""
_BEHIND = 64
"""Two hexes, down the picture."""
_CONTACT = 3
"""A counter this near an enemy is in the fighting."""
_OTHER, _IN_COMBAT, _IN_CONTACT, _GENERATOR, _ASKED = 1, 10, 30, 1_000, 10_000
"""How much it matters that a hex is shown."""


def fighting_frame(view: View, events: Sequence[Event], sheet: Sheet) -> Frame | None:
    """The frame that shows most of what matters, and is no taller than that needs."""
    if sheet.backdrop.width < _WIDTH * 1.5:
        return None
    weights = {sheet.centres[hex_]: weight for hex_, weight in _weights(view, events).items()}
    first, last = _best_span(weights, 0, _WIDTH - 2 * _HALF_WIDTH)
    # Spare columns go whole to the two sides, so that no counter is cut.
    spare_columns = (_WIDTH - (last - first)) // (2 * _HALF_WIDTH) - 1
    left = first - _HALF_WIDTH - spare_columns // 2 * 2 * _HALF_WIDTH
    left = _clamped(left, sheet.backdrop.width - _WIDTH)
    weights = {at: weight for at, weight in weights.items() if first <= at[0] <= last}
    first, last = _best_span(weights, 1, _TALLEST - 2 * _HALF_HEIGHT)
    first, last = _without_far_rows(
        {at: it for at, it in weights.items() if first <= at[1] <= last}
    )
    height = min(max(last - first + 2 * _HALF_HEIGHT, _SHORTEST), sheet.map_height)
    top = _clamped((first + last - height) // 2, sheet.map_height - height)
    return left, top, left + _WIDTH, top + height


def _weights(view: View, events: Sequence[Event]) -> dict[Hex, int]:
    """How much it matters that each hex is shown. Until there is fighting, every counter does."""
    hexes: dict[str, set[Hex]] = {side: set() for side in ENEMY}
    for counter in view.counters.values():
        hexes[counter.side].add(hex_of(counter.spot))
    disc = view.board.grid.disc
    weights = dict.fromkeys(set().union(*hexes.values()), _OTHER)
    fought = [hex_ for hex_ in combat_hexes(events) if hex_ in view.board.grid]
    weights |= dict.fromkeys(fought, _IN_COMBAT)
    generator = view.counters.get("G")
    if generator is None:
        weights |= dict.fromkeys(view.board.zone, _IN_COMBAT)
    for side, own in hexes.items():
        near = (hex_ for hex_ in own if not hexes[ENEMY[side]].isdisjoint(disc(hex_, _CONTACT)))
        weights |= dict.fromkeys(near, _IN_CONTACT)
    if _IN_CONTACT not in weights.values():
        weights = dict.fromkeys(weights, _IN_COMBAT)
    weights |= dict.fromkeys(view.falling, _IN_COMBAT)
    if generator:
        weights[hex_of(generator.spot)] = _GENERATOR
    return weights | dict.fromkeys(_asked_about(view), _ASKED)


def _asked_about(view: View) -> list[Hex]:
    """The hex of the open question, or every hex that its retreat might reach."""
    question = view.question
    if isinstance(question, AskConvert):
        return [hex_of(question.spot)]
    if isinstance(question, AskRetreat) and question.unit in view.counters:
        return list(view.board.grid.disc(hex_of(view.counters[question.unit].spot), 2))
    return []


def _best_span(weights: Mapping[Point, int], axis: int, most: int) -> tuple[int, int]:
    """The first and last coordinates of the heaviest run of points that is at most this long."""
    along: Tally[int] = Tally()
    for at, weight in weights.items():
        along[round(at[axis])] += weight
    places = sorted(along)
    spans = (places[at : bisect_right(places, first + most)] for at, first in enumerate(places))
    best = max(spans, key=lambda span: sum(map(along.__getitem__, span)))
    return best[0], best[-1]


def _without_far_rows(weights: Mapping[Point, int]) -> tuple[int, int]:
    """The top and bottom of the fighting, and of the other counters that are close behind it."""
    rows = [round(y) for _, y in weights]
    fighting = [round(y) for (_, y), weight in weights.items() if weight > _OTHER] or rows
    top, bottom = min(fighting) - _BEHIND, max(fighting) + _BEHIND
    near = [y for y in rows if top <= y <= bottom]
    return min(near), max(near)


def frame_around(sheet: Sheet, middle: Point, shown: Sequence[Point]) -> Frame:
    """A close-up that is centred on `middle`, as far as the edges of the map allow."""
    x, y = middle
    farthest = max(max(abs(across - x), abs(down - y)) for across, down in shown)
    width, height = _NEAR if 2 * (farthest + _HALF_WIDTH) <= _NEAR[0] else _FAR
    height = min(height, sheet.map_height)
    left = _clamped(round(x - width / 2), sheet.backdrop.width - width)
    top = _clamped(round(y - height / 2), sheet.map_height - height)
    return left, top, left + width, top + height


def _clamped(value: int, most: int) -> int:
    return max(0, min(value, most))
