"""The picture of a view: the whole map, and a close-up of the fighting for a phone."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low

from pbem.engine.events import Event
from pbem.engine.scene import Point, Polygon, Scene, Shape
from pbem.games.olympica.agenda import AskConvert, AskRetreat
from pbem.games.olympica.board import BELOW, hex_of
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.position import View
from pbem.games.olympica.report import colours
from pbem.games.olympica.report.arrows import traces
from pbem.games.olympica.report.chips import SEAT, chips, tunnel_mark
from pbem.games.olympica.report.phrases import turn_title
from pbem.games.olympica.report.terrain import Sheet, sheet_of
from pbem.games.olympica.wording import counted
from pbem.tabletop.hexes import Hex

_CLOSE_UP = 364, 336
"""Thirteen columns, whose ids can be read across a phone."""


def draw(view: View, events: Sequence[Event]) -> Scene:
    sheet = sheet_of(view.board)
    seats = {hex_: (x, y + SEAT) for hex_, (x, y) in sheet.centres.items()}
    shapes = (
        *_tunnels(view, sheet.centres),
        *_drop_links(view, seats),
        *traces(events, seats),
        *_counters(view, sheet.centres),
    )
    return Scene(sheet.backdrop, shapes, _alt(view), _close_up(view, sheet))


def _tunnels(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    for hex_, tunnel in sorted(view.tunnels.items()):
        yield from tunnel_mark(centres[hex_], tunnel)


def _drop_links(view: View, seats: Mapping[Hex, Point]) -> Iterator[Shape]:
    for drop in view.drops:
        yield Polygon(tuple(seats[hex_] for hex_ in drop.hexes), None, colours.SIDES[UN], 2)


def _counters(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    falling = {at: unit for drop in view.drops for unit, at in zip(*drop, strict=True)}
    for hex_ in sorted({*map(hex_of, view.stacks), *falling}):
        stacks = [stack for stack in (view.at(hex_), view.at(hex_ + BELOW)) if stack]
        yield from chips(centres[hex_], stacks, falling.get(hex_, ""))


def _close_up(view: View, sheet: Sheet) -> tuple[int, int, int, int] | None:
    width, height = _CLOSE_UP[0], min(_CLOSE_UP[1], sheet.map_height)
    if sheet.backdrop.width < width * 1.5:
        return None
    xs, ys = zip(*(sheet.centres[hex_] for hex_ in _focus(view)), strict=True)
    left = _clamped(round(median_low(xs)) - width // 2, sheet.backdrop.width - width)
    top = _clamped(round(median_low(ys)) - height // 2, sheet.map_height - height)
    return left, top, left + width, top + height


def _focus(view: View) -> list[Hex]:
    """The close-up is centred on the middle of these."""
    question = view.question
    if isinstance(question, AskConvert):
        return [hex_of(question.spot)]
    if isinstance(question, AskRetreat) and question.unit in view.counters:
        return [hex_of(view.counters[question.unit].spot)]
    falling = [hex_ for drop in view.drops for hex_ in drop.hexes]
    return [*view.board.zone, *map(hex_of, view.stacks), *falling]


def _clamped(value: int, most: int) -> int:
    return max(0, min(value, most))


def _alt(view: View) -> str:
    un, web = (sum(each.side == side for each in view.counters.values()) for side in (UN, WEB))
    return (
        f"Map, {turn_title(view).lower()}: {counted(un, 'UN unit')} and "
        f"{counted(web, 'Web counter')}. The lists below say where each one is, "
        "and there is a text map at the end."
    )
