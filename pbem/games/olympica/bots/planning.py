"""Plays a bot's orders on its own view, so that its later orders allow for them."""

from collections.abc import Iterable

from pbem.games.olympica import choices
from pbem.games.olympica.board import BELOW, Tunnel, hex_of, is_below, spot_name
from pbem.games.olympica.counters import UN, WEB, Counter
from pbem.games.olympica.lines import tunnel_line
from pbem.games.olympica.rules.auto.estimates import ranges
from pbem.games.olympica.rules.deployment import entries_left, entry_hexes, returnable
from pbem.games.olympica.rules.flight import one_ride
from pbem.games.olympica.rules.tunnels import may_go_below
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex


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
    nearest = sorted(entry_hexes(view), key=ranges(view.board, view.counters["G"].spot).__getitem__)
    return enter(view, units, nearest)


def dig_tunnel(view: View, hex_: Hex, kind: Tunnel) -> str:
    """Dig a tunnel on the view, taking everything there below, and give the order for it."""
    below = may_go_below(view, hex_)
    view.tunnels[hex_] = kind
    view.tunnels_left -= 1
    for counter in below:
        view.put(counter._replace(spot=hex_ + BELOW, dusted=False))
    return tunnel_line(hex_, kind, below)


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
            if beyond in view.tunnels and beyond not in joined:
                joined += [] if view.has_enemy(beyond + BELOW, UN) else [beyond]
    return [h for h in joined if view.tunnels[h] != "deep" and not view.has_enemy(h, UN)]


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
