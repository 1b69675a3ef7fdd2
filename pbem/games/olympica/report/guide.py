"""What a report says about one kind of order, and what its examples aim at."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.engine.report import Example
from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.position import View


class Guide(NamedTuple):
    summary: str
    examples: list[Example]
    """Each is legal as things stand. A guide with none is left out."""
    tip: str = ""


def objective(view: View) -> Spot:
    """The generator if the viewer knows where it is, or else the middle of the zone."""
    generator, zone = view.counters.get("G"), view.board.zone
    return generator.spot if generator else zone[len(zone) // 2]


def nearest_first(view: View, spots: Iterable[Spot], aim: Spot) -> list[Spot]:
    distance = view.board.distance
    return sorted(spots, key=lambda spot: (distance(spot, aim), spot))


def front_first(view: View, counters: Iterable[Counter]) -> list[Counter]:
    aim, distance = objective(view), view.board.distance
    return sorted(counters, key=lambda each: distance(each.spot, aim))


def vacant(view: View, spots: Iterable[Spot]) -> list[Spot]:
    """Those with no counter and no drop on its way, where an example can surprise nobody."""
    falling = {hex_ for drop in view.drops for hex_ in drop.hexes}
    return [spot for spot in spots if spot not in view.stacks and spot not in falling]
