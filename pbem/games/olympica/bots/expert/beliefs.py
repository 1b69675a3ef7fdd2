"""What the expert makes of the face-down counters and the tunnels."""

from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below
from pbem.games.olympica.counters import WEB
from pbem.games.olympica.rules.auto.estimates import middle, steps_from
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_PER_DEPTH = 2
"""How much likelier the generator is in a tunnel than on the surface, for each hex of depth."""

_LINE_END = 1.2
"""How much likelier it is at the end of a line of tunnel."""

_TURNING = 6.25
"""How much likelier it is where the digging stopped going deeper and went on sideways.

A Web digs like that if it goes straight for the generator and has tunnels to spare.
"""


def vacated(view: View) -> list[Spot]:
    """Where a Web unit has died or been driven out in this turn."""
    struck = view.ledger.struck.values()
    return [each.spot for each in struck if each.side == WEB and each.kind.is_unit]


def _marker_chances(view: View) -> dict[Spot, float]:
    """For each face-down spot, the chance that it holds a dummy or the generator.

    A spot takes one unit, so a second counter there is one of those. Any others
    lie alone, most likely in the zone.
    """
    left = vacated(view)
    hidden = {each.spot for each in view.counters.values() if each.hidden}
    sure = {spot for spot in hidden if len(view.at(spot)) > 1 or spot in left}
    seen = sum(each[0] in "DG" for each in (*view.dead, *view.counters))
    missing = view.scenario.web.get("D", 0) + 1 - seen - len(sure)
    weights = {
        spot: 1 if hex_of(spot) in view.board.zone else 0.1 for spot in sorted(hidden - sure)
    }
    share = max(missing, 0.05) / sum(weights.values(), 1e-9)
    unsure = {spot: min(share * weight, 0.9) for spot, weight in weights.items()}
    return unsure | dict.fromkeys(sorted(sure), 1.0)


def generator_chances(view: View) -> dict[Spot, float]:
    """The chance that the generator is on each spot. A tunnel may always be a decoy."""
    if generator := view.counters.get("G"):
        return {generator.spot: 1.0}
    depths = tunnel_steps(view, [hex_ for hex_ in view.board.mouths if hex_ in view.tunnels])
    weights = {
        spot: chance * (_PER_DEPTH * max(depths.get(spot, 1), 1) if is_below(spot) else 1)
        for spot, chance in _marker_chances(view).items()
        if hex_of(spot) in view.board.zone
    }
    end = _end_of_line(view, depths)
    if end in weights:
        weights[end] *= _LINE_END if end == last_dug(view) else _TURNING
    total = sum(weights.values())
    return {spot: weight / total for spot, weight in weights.items()} or {middle(view.board): 1.0}


def _end_of_line(view: View, depths: dict[Spot, int]) -> Spot | None:
    """Where the digging first stopped going one hex deeper with each tunnel."""
    end = None
    for count, spot in enumerate(_dug(view), 1):
        if depths.get(spot) != count:
            break
        end = spot
    return end


def _dug(view: View) -> list[Spot]:
    """The tunnels that the Web has dug, oldest first."""
    return [hex_ + BELOW for hex_ in view.tunnels if hex_ not in view.board.mouths]


def last_dug(view: View) -> Spot | None:
    """The newest of the tunnels that the Web has dug."""
    return next(reversed(_dug(view)), None)


def tunnel_steps(view: View, starts: list[Hex]) -> dict[Spot, int]:
    """How many steps underground each tunnel is from the nearest of these."""
    around = view.board.grid.neighbours
    ways = {
        hex_: tuple(each for each in around[hex_] if each in view.tunnels) for hex_ in view.tunnels
    }
    return {hex_ + BELOW: steps for hex_, steps in steps_from(starts, ways).items()}
