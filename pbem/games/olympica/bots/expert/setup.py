"""The expert Web's setup and digging.

Every post is a guard with a second counter, which is a dummy or the generator. The posts and the
order of digging are chosen first, and the generator's post last, so neither gives it away.
"""

from random import Random

from pbem.games.olympica.board import is_below
from pbem.games.olympica.bots.expert.weights import Weights
from pbem.games.olympica.bots.planning import dig_tunnel
from pbem.games.olympica.bots.standard.web import dig as dig_to_generator
from pbem.games.olympica.counters import STRONGPOINT, WEB
from pbem.games.olympica.lines import pairs_line
from pbem.games.olympica.rules.auto.estimates import ranges, steps_from
from pbem.games.olympica.rules.auto.setup import Layout
from pbem.games.olympica.rules.deployment import swap_fault
from pbem.games.olympica.rules.tunnels import tunnel_sites
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_TRIES = 40


def swap(view: View, rng: Random) -> list[str]:
    gain = "INFANTRY" if rng.random() < 0.8 else "STRONGPOINT"
    return [] if swap_fault(view, gain) else [f"SWAP {gain}"]


def place(view: View, weights: Weights, rng: Random) -> list[str]:
    layout = Layout(view, rng)
    board = view.board
    line = _best_line(view, rng)
    # Infantry beside the tunnel would be taken for part of it when it is dug.
    beside = (
        {each for hex_ in (*line, *view.tunnels) for each in board.grid.within(hex_, 1)}
        if line
        else set()
    )
    dug = [hex_ for hex_ in line if hex_ in board.zone]
    markers = sum(each[0] in "DG" for each in layout.left)
    centre = rng.choice(dug[-2:] or board.zone)
    away = ranges(board, centre)
    spare = [hex_ for hex_ in board.zone if hex_ not in beside]
    spare.sort(key=lambda hex_: away[hex_] + weights.post_spread * rng.random())
    surface = spare[: max(markers - len(dug), 0)]
    if dug and not view.scenario.face_down:
        generator = dug[-1]
    elif dug and not (surface and rng.random() < weights.bluff):
        generator = rng.choices(
            dug, [min(line.index(hex_), len(line) - 2) ** 2 + 0.1 for hex_ in dug]
        )[0]
    else:
        generator = rng.choice(surface or board.zone)
    layout.place("G", [generator])
    layout.place("W", [*line, *surface])
    layout.place("D", [hex_ for hex_ in (*dug[::-1], *surface) if hex_ != generator])

    mouths = [hex_ for hex_ in view.tunnels if line and board.distance(hex_, line[0]) == 1]
    layout.place(
        "W", [at for at in layout.below_mouths() if not line or board.distance(at, line[0]) <= 2]
    )
    from_front = ranges(board, mouths[0] if mouths else centre)

    def ring(radius: float) -> list[Hex]:
        """The free hexes, those about this far from where the UN will attack first."""

        def cost(hex_: Hex) -> float:
            out_of_range = max(away[hex_] - STRONGPOINT.range + 1, 0)
            whim = weights.scatter * rng.random()
            cover = weights.cover * len(board.rough.intersection(board.grid.neighbours[hex_]))
            return abs(from_front[hex_] - radius) + out_of_range - cover + whim

        free = set(board.grid.hexes).difference(beside, board.cliffs, view.stacks)
        return sorted(sorted(free), key=cost)

    layout.place("S", ring(weights.strongpoint_range))
    layout.place("W", ring(weights.picket_range))
    layout.place("D", ring(weights.strongpoint_range))
    rest = ["PLACE AUTO"] if layout.left else []
    return [pairs_line("PLACE", [pair]) for pair in layout.chosen.items()] + rest


def _best_line(view: View, rng: Random) -> list[Hex]:
    """A random line of tunnel from a mouth, with as many posts in the zone as it can have."""
    zone = view.board.zone
    lines = [_random_line(view, rng) for _ in range(_TRIES if view.tunnels else 0)]
    return max(lines, key=lambda line: sum(hex_ in zone for hex_ in line), default=[])


def _random_line(view: View, rng: Random) -> list[Hex]:
    """Hexes to dig that lead toward the zone. Each touches only the one before: no short cuts."""
    board = view.board
    around = board.grid.neighbours
    away = steps_from(board.zone, around, view.tunnels_left + 1)
    line = [rng.choice(sorted(view.tunnels))]
    while len(line) <= view.tunnels_left:
        earlier = {*view.tunnels, *line[:-1]} if line[1:] else set()
        onward = [
            h
            for h in around[line[-1]]
            if h in away
            and h not in view.tunnels
            and h not in line
            and earlier.isdisjoint(around[h])
        ]
        if not onward:
            break
        line.append(rng.choices(onward, [4.0 ** -away[hex_] for hex_ in onward])[0])
    return line[1:]


def dig(view: View) -> list[str]:
    """Dig along the posts that were set up for it, or if that fails, to the generator."""
    if not view.tunnels_left:
        return []
    trial = view.copy()
    orders = []
    while sites := [
        hex_
        for hex_ in tunnel_sites(trial, "deep")
        if any(each.side == WEB for each in trial.at(hex_))
    ]:
        orders.append((sites[0], dig_tunnel(trial, sites[0], "deep")))
    generator = trial.counters["G"]
    if is_below(generator.spot) or (generator.hidden and not trial.tunnels_left):
        return [dig_tunnel(view, hex_, "deep") for hex_, _ in orders]
    return dig_to_generator(view)
