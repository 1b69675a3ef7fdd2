"""The standard bot's compulsion (9.5) and tunnels (10.1)."""

from pbem.games.olympica.board import Spot, is_below
from pbem.games.olympica.bots.planning import dig_tunnel
from pbem.games.olympica.counters import LIFTER, TANK, UN, WEB, Counter
from pbem.games.olympica.lines import move_line
from pbem.games.olympica.rules.auto.estimates import (
    FAR,
    distances_from_rough,
    terrain_loss,
    walking_distances,
    worth,
)
from pbem.games.olympica.rules.auto.setup import tunnel_route
from pbem.games.olympica.rules.forced_moves import STEPS, compel_fault, compulsions
from pbem.games.olympica.rules.tunnels import tunnel_fault, tunnel_sites
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_SHORTLIST = 3


def compel(view: View) -> list[str]:
    """Destroy a lifter, move a unit over cliffs, or turn back the one nearest the generator."""
    away = walking_distances(view, (view.counters["G"].spot,))
    room = distances_from_rough(view.board)

    def interest(unit: Counter) -> float:
        if unit.kind is LIFTER:
            return 30 if room.get(unit.spot, FAR) <= STEPS else -FAR
        return 3 * is_below(unit.spot) + 3 * (unit.kind is TANK) - away.get(unit.spot, FAR)

    def harm(unit: Counter, path: tuple[Spot, ...]) -> float:
        start = away.get(path[0], FAR)
        end = away.get(path[-1], FAR)
        setback = (end - start + 2 * (is_below(path[0]) - is_below(path[-1]))) * 3 / (1 + start)
        stranded = worth(unit.id) / 10 * (path[-1] in view.board.cliffs)
        return terrain_loss(view, unit.id, path[1:]) + setback + stranded

    units = sorted(view.units(UN), key=interest, reverse=True)[:_SHORTLIST]
    options = [
        (harm(unit, path), unit.id, end)
        for unit in units
        if not compel_fault(view, unit)
        for end, path in compulsions(view, unit).items()
    ]
    gain, unit_id, end = max(options, default=(0, "", 0))
    return [move_line("COMPEL", view.counters[unit_id], end)] if gain > 0 else []


def dig(view: View) -> list[str]:
    """Take the generator underground, then use any tunnels left to shelter its guards."""
    generator = view.counters["G"].spot
    if not view.tunnels_left or view.unit_at(generator, UN):
        return []
    line = [] if is_below(generator) else tunnel_route(view, generator)
    orders = [order for hex_ in line for order in _tunnel(view, hex_)]
    while view.tunnels_left and (shelters := _shelters(view)):
        best = min(shelters, key=lambda h: (-len(view.at(h)), view.board.distance(h, generator)))
        orders += _tunnel(view, best)
    return orders


def _shelters(view: View) -> list[Hex]:
    return [hex_ for hex_ in tunnel_sites(view, "deep") if view.unit_at(hex_, WEB)]


def _tunnel(view: View, hex_: Hex) -> list[str]:
    for kind in ("deep", "mouth"):
        if not tunnel_fault(view, hex_, kind):
            return [dig_tunnel(view, hex_, kind)]
    return []
