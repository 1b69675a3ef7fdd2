"""The picture of a view: the whole map, and a close-up of the fighting for a phone."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.engine.events import Event
from pbem.engine.scene import Point, Polygon, Scene, Shape
from pbem.engine.wording import counted
from pbem.games.olympica.board import BELOW, hex_of
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.report import colours
from pbem.games.olympica.report.areas import counter_areas, tunnel_areas
from pbem.games.olympica.report.arrows import arrows_of
from pbem.games.olympica.report.evacuation import flown_out, without
from pbem.games.olympica.report.framing import fighting_frame
from pbem.games.olympica.report.pieces import hex_pieces, tunnel_floor, tunnel_mark
from pbem.games.olympica.report.terrain import number_plate, sheet_of
from pbem.games.olympica.rules.fire import is_open_to_fire
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import turn_title
from pbem.tabletop.hexes import Hex


def draw(view: View, events: Sequence[Event]) -> Scene:
    sheet = sheet_of(view.board)
    close_up = fighting_frame(view, events, sheet)
    view = without(view, flown_out(view, events))
    shapes = [*_tunnels(view, sheet.centres), *_drop_links(view, sheet.piece_centres)]
    first_arrow = len(shapes)
    shapes += arrows_of(events, sheet.piece_centres, set(map(hex_of, view.stacks)))
    details = set(range(first_arrow, len(shapes)))
    shapes += _counters(view, sheet.centres)
    first_number = len(shapes)
    shapes += _numbers(view, sheet.centres)
    details.update(range(first_number, len(shapes)))
    tunnels = tuple(tunnel_areas(view, sheet.centres))
    counters = tuple(counter_areas(view, sheet.centres))
    alt = _alt(view)
    return Scene(
        sheet.backdrop, tuple(shapes), alt, close_up, tunnels, counters, frozenset(details)
    )


def _tunnels(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    falling = view.falling
    for hex_, tunnel in sorted(view.tunnels.items()):
        yield from tunnel_mark(centres[hex_], tunnel)
        if view.at(hex_ + BELOW):
            yield tunnel_floor(centres[hex_], is_shared=bool(view.at(hex_)) or hex_ in falling)


def _drop_links(view: View, piece_centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    for drop in view.drops:
        yield Polygon(tuple(piece_centres[hex_] for hex_ in drop.hexes), None, colours.SIDES[UN], 2)


def _counters(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    falling = view.falling
    for hex_ in sorted({*map(hex_of, view.stacks), *falling}):
        stacks = [stack for stack in (view.at(hex_), view.at(hex_ + BELOW)) if stack]
        is_sealed = not is_open_to_fire(view, hex_ + BELOW)
        yield from hex_pieces(centres[hex_], stacks, falling.get(hex_, ""), is_sealed=is_sealed)


def _numbers(view: View, centres: Mapping[Hex, Point]) -> Iterator[Shape]:
    """Each counter's hex number on a plate, so that it is not taken for the number below it."""
    # A unit yet to land may lie where the number is.
    for hex_ in sorted(set(map(hex_of, view.stacks)) - view.falling.keys()):
        spot = hex_ if view.at(hex_) else hex_ + BELOW
        yield from number_plate(centres[hex_], spot)


def _alt(view: View) -> str:
    un, web = (sum(each.side == side for each in view.counters.values()) for side in (UN, WEB))
    return (
        f"Map, {turn_title(view).lower()}: {counted(un, 'UN unit')} and "
        f"{counted(web, 'Web counter')}. The lists below say where each one is, "
        "and there is a text map at the end."
    )
