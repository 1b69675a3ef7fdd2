"""What the bots guess about the enemy and about their own chances."""

from pbem.games.olympica.board import Spot, hex_of, is_below
from pbem.games.olympica.counters import STRONGPOINT, WEB, Counter, kind_of
from pbem.games.olympica.view import View

_IN_ZONE = 0.15
"""The chance of a strongpoint on a hex in the zone, as a share of the chance on one outside."""


def assault_chances(view: View, spot: Spot) -> tuple[float, float]:
    """Roughly, the assaulter's chance to kill the defender, and its chance to die."""
    first, second = (0.81, 0.44) if is_below(spot) else (0.71, 0.29)
    return (first, second) if view.options.assault_first == "assaulter" else (second, first)


def occupant(view: View, spot: Spot, side: str) -> Counter | None:
    """The enemy unit that `side` can see there."""
    for counter in view.at(spot):
        if counter.side != side and counter.kind.is_unit:
            return counter
    return None


def strongpoint_chances(view: View) -> dict[Spot, float]:
    """For each spot that may hold a strongpoint, the rough chance that it does.

    A hidden one is likely to lie alone on the surface, and outside the zone that it covers.
    """
    seen = {unit.spot: 1.0 for unit in view.units(WEB) if unit.kind is STRONGPOINT}
    dead = sum(kind_of(each) is STRONGPOINT for each in view.dead)
    unseen = max(view.scenario.web["S"] - len(seen) - dead, 0)
    weights = {
        spot: _IN_ZONE if spot in view.board.zone else 1
        for spot, stack in view.stacks.items()
        if len(stack) == 1 and stack[0].hidden and hex_of(spot) not in view.tunnels
    }
    total = sum(weights.values())
    return {at: min(unseen * weight / total, 1) for at, weight in weights.items()} | seen


def turns_left(view: View) -> int:
    return view.scenario.turns - view.turn
