"""Random ways of bringing things onto the map: setup, tunnels, reinforcements and drops."""

from random import Random

from pbem.games.olympica.board import BELOW, Tunnel, spot_name
from pbem.games.olympica.bots.digging import sink
from pbem.games.olympica.bots.ground import landmark
from pbem.games.olympica.bots.haphazard.answers import standing_orders
from pbem.games.olympica.bots.lines import drop_line, enter
from pbem.games.olympica.counters import WEB, Counter
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.position import View
from pbem.games.olympica.records import Drop
from pbem.games.olympica.rules.drops import drop_fault
from pbem.games.olympica.rules.placement import place_fault
from pbem.games.olympica.rules.reinforcements import entries_left, entry_hexes, returnable
from pbem.games.olympica.rules.tunnels import tunnel_fault

_TRIES = 8
_DIGS: tuple[Tunnel, ...] = ("deep", "deep", "mouth")


def _may_swap(view: View) -> bool:
    return view.options.swaps and view.options.scenario != "intro"


def web_setup(view: View, rng: Random) -> list[str]:
    if _may_swap(view) and not (view.swap or view.counters) and rng.random() < 0.7:
        return [f"SWAP {rng.choice(list(SWAPS))}"]
    board, lines = view.board, standing_orders(view, rng)
    anywhere = [*board.grid.within(landmark(view), 6), *(mouth + BELOW for mouth in view.tunnels)]
    for counter in [each for each in view.reserve if each[0] in "GSWD"]:
        spot = rng.choice(board.zone if counter == "G" else anywhere)
        if not place_fault(view, counter, spot):
            view.put(Counter(counter, WEB, spot, hidden=True))
            lines.append(f"PLACE {counter} {spot_name(spot)}")
    if any(each[0] in "GSWD" and each not in view.counters for each in view.reserve):
        lines.append("PLACE AUTO")
    return [*lines, "DONE"]


def un_setup(view: View, rng: Random) -> list[str]:
    if _may_swap(view) and not view.drops and rng.random() < 0.5:
        infantry = sum(unit[0] in "HL" for unit in view.reserve)
        light = rng.randint(2, 8)
        return [f"MIX {infantry - light} HEAVY {light} LIGHT"]
    return [*standing_orders(view, rng), *drop(view, rng), "DONE"]


def drop(view: View, rng: Random) -> list[str]:
    reserve = list(view.reserve)
    if len(reserve) < 3:
        return []
    if rng.random() < 0.05:
        return ["DROP AUTO 1"]
    rng.shuffle(reserve)
    grid, lines = view.board.grid, []
    near = grid.within(landmark(view), 7)
    for first in range(0, min(3 * rng.randint(0, 15), len(reserve) - 2), 3):
        for _ in range(_TRIES):
            hexes = rng.choice(grid.triangles(rng.choice(near)) or [()])
            made = Drop(tuple(reserve[first : first + 3]), hexes)
            if hexes and not drop_fault(view, made):
                view.drops.append(made)
                lines.append(drop_line(made))
                break
    return lines


def tunnel(view: View, rng: Random) -> list[str]:
    """Dig under a Web counter or beside a tunnel, since those are the ones that come into play."""
    if not view.tunnels_left or rng.random() < 0.3:
        return []
    beside = [hex_ for dug in view.tunnels for hex_ in view.board.grid.neighbours[dug]]
    manned = [each.spot for each in view.counters.values() if each.side == WEB]
    lines = []
    for hex_ in rng.choices(beside + [spot for spot in manned if spot < BELOW], k=3):
        kind = rng.choice(_DIGS)
        if not tunnel_fault(view, hex_, kind):
            lines.append(sink(view, hex_, kind))
    return lines


def reinforce(view: View, rng: Random) -> list[str]:
    units = returnable(view)[: rng.randint(0, entries_left(view))]
    hexes = entry_hexes(view) if units else []
    rng.shuffle(hexes)
    return enter(view, units, hexes)
