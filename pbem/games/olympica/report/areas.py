"""Where counters and tunnels can be tapped on the board, and what it says of each."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from pbem.engine.scene import Area, Point
from pbem.games.olympica.board import BELOW, hex_of, is_below, spot_name
from pbem.games.olympica.counters import SIDE_NAMES, UN, UNKNOWN, Counter
from pbem.games.olympica.report.pieces import hex_outline
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import TUNNEL_NAMES, states_of
from pbem.tabletop.hexes import Hex


def tunnel_areas(view: View, centres: Mapping[Hex, Point]) -> Iterator[Area]:
    for hex_, tunnel in sorted(view.tunnels.items()):
        name = spot_name(hex_ + BELOW)
        yield Area(name, hex_outline(centres[hex_]), f"{name}: inside {TUNNEL_NAMES[tunnel]}")


def counter_areas(view: View, centres: Mapping[Hex, Point]) -> Iterator[Area]:
    for counter in view.counters.values():
        outline = hex_outline(centres[hex_of(counter.spot)])
        yield Area(counter.id, outline, _about(counter, view.viewer))
    for hex_, unit in view.falling.items():
        about = _about(Counter(unit, UN, hex_), view.viewer)
        yield Area(unit, hex_outline(centres[hex_]), f"{about}, yet to land")


@lru_cache(maxsize=256)
def _about(counter: Counter, viewer: str) -> str:
    kind = counter.kind
    level = ["underground"] if is_below(counter.spot) else []
    if kind is UNKNOWN:
        return ", ".join(["A face-down counter of the Web's", *level])
    owner = "your" if counter.side == viewer else f"{SIDE_NAMES[counter.side]}'s"
    figures = {"strength": kind.strength, "range": kind.range, "move": kind.move}
    printed = (f"{name} {value}" for name, value in figures.items() if value)
    name = f"{counter.id}: {owner} {kind.name.removeprefix('Web ')}"
    return ", ".join([name, *printed, *states_of(counter), *level])
