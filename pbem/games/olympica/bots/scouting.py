"""What the UN can work out about face-down counters."""

from pbem.games.olympica.board import Spot, hex_of, is_below
from pbem.games.olympica.bots.ground import middle
from pbem.games.olympica.counters import WEB, Counter
from pbem.games.olympica.position import View


def suspects(view: View) -> list[Spot]:
    """The spots where the generator may be, or the one where it is.

    A Web that has taken face-down counters down a tunnel in the zone has surely taken it too.
    """
    if generator := view.counters.get("G"):
        return [generator.spot]
    zone = view.board.zone
    spots = sorted({c.spot for c in view.counters.values() if c.hidden and hex_of(c.spot) in zone})
    return [spot for spot in spots if is_below(spot)] or spots or [middle(view.board)]


def guesses(view: View, spot: Spot) -> list[tuple[float, Counter]]:
    """The units that a face-down counter might be, each with a rough chance."""
    infantry = Counter("W0", WEB, spot)
    if len(view.at(spot)) > 1 or hex_of(spot) in view.tunnels:
        return [(1, infantry)]
    seen = sum(each[0] == "S" for each in (*view.counters, *view.dead))
    unseen = max(view.scenario.web["S"] - seen, 0)
    lone = sum(len(stack) == 1 and stack[0].hidden for stack in view.stacks.values())
    chance = min(unseen / max(lone, 1), 1)
    return [(1 - chance, infantry), (chance, Counter("S0", WEB, spot))]
