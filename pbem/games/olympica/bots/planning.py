"""Plays a bot's orders on its own view, so that its later orders allow for them."""

from collections.abc import Iterable

from pbem.games.olympica import choices
from pbem.games.olympica.board import BELOW, Tunnel, hex_of, is_below, spot_name
from pbem.games.olympica.counters import UN, WEB, Counter
from pbem.games.olympica.lines import move_line, tunnel_line
from pbem.games.olympica.rules.auto.estimates import ranges
from pbem.games.olympica.rules.deployment import entries_left, entry_hexes, returnable
from pbem.games.olympica.rules.flight import one_ride
from pbem.games.olympica.rules.tunnels import deep_tunnels, may_go_below
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_DETOURS = 2
"""How many steps of a flight are kept for going around what is in the way."""


def enter(view: View, units: Iterable[str], hexes: Iterable[Hex]) -> list[str]:
    """Bring reinforcements onto the view, a hex each, and give the orders for it."""
    lines = []
    for unit, hex_ in zip(units, hexes, strict=False):
        view.put(Counter(unit, WEB, hex_))
        view.ledger.entered.append(unit)
        lines.append(f"ENTER {unit} {spot_name(hex_)}")
    return lines


def reinforce(view: View) -> list[str]:
    """Bring back all the infantry that may return, as near to the generator as it can."""
    units = returnable(view)[: entries_left(view)]
    away = ranges(view.board, view.counters["G"].spot)
    nearest = sorted(entry_hexes(view), key=away.__getitem__)
    return enter(view, units, nearest)


def dig_tunnel(view: View, hex_: Hex, kind: Tunnel) -> str:
    """Dig a tunnel on the view, taking everything there below, and give the order for it."""
    below = may_go_below(view, hex_)
    view.tunnels[hex_] = kind
    view.tunnels_left -= 1
    for counter in below:
        view.put(counter._replace(spot=hex_ + BELOW, dusted=False))
    return tunnel_line(hex_, kind, below)


def drill_sites(view: View, boar: Counter) -> list[Hex]:
    """The deep tunnels that the BOAR is over, or could safely be put over."""
    return [
        hex_
        for hex_ in deep_tunnels(view)
        if hex_ == boar.spot or not (hex_ in view.board.rough or view.at(hex_))
    ]


def move_toward(view: View, unit: Counter, ends: Iterable[Hex], goal: Hex) -> list[str]:
    """Move a unit on the view to the end nearest the goal, and give the order, if it gains."""
    away = ranges(view.board, goal)
    end = min([unit.spot, *ends], key=away.__getitem__)
    if end == unit.spot:
        return []
    view.put(unit._replace(spot=end))
    return [move_line("MOVE", unit, end)]


def evacuate(view: View) -> list[str]:
    """The order to evacuate the generator, if a lifter can do it now."""
    return [each.order for each in choices.evacuations(view)[:1]]


def evacuation_hexes(view: View) -> list[Hex]:
    """Where a lifter must wait to evacuate the generator, once the UN has it (11.5)."""
    if not view.un_holds or view.options.scenario == "intro":
        return []
    spot = view.counters["G"].spot
    grid = view.board.grid
    if is_below(spot):
        near = _mouths_of(view, hex_of(spot))
        hexes = [hex_ for mouth in near for hex_ in grid.within(mouth, 1)]
    else:
        hexes = list(grid.neighbours[spot])
    return [hex_ for hex_ in hexes if hex_ not in view.board.rough]


def _mouths_of(view: View, hex_: Hex) -> list[Hex]:
    """The mouths that a unit could walk to from this tunnel, meeting nobody."""
    joined = [hex_]
    for tunnel in joined:
        for beyond in view.board.grid.neighbours[tunnel]:
            is_new = beyond in view.tunnels and beyond not in joined
            if is_new and not view.has_enemy(beyond + BELOW, UN):
                joined.append(beyond)
    return [h for h in joined if view.tunnels[h] != "deep" and not view.has_enemy(h, UN)]


def range_left(view: View, lifter: Counter, rider: Counter, landing: Hex) -> int:
    """About how far a lifter can fly on, after it has fetched a rider and set it down."""
    distance = view.board.distance
    spent = distance(lifter.spot, rider.spot) + distance(rider.spot, landing)
    return lifter.kind.move - spent - _DETOURS


def lift(view: View, lifter: Counter, rider: Counter, landing: Hex, end: Hex) -> list[str]:
    """Fly one passenger on the view and give the order for it, if that is legal."""
    choice = choices.flight(view, lifter, one_ride(rider, landing, end))
    if choice is None:
        return []
    view.put(rider._replace(spot=landing))
    view.put(lifter._replace(spot=end))
    view.ledger.rode.append(rider.id)
    view.ledger.moved.append(lifter.id)
    return [choice.order]
