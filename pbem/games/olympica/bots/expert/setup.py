"""The expert Web's setup and digging.

Every post is a guard with a second counter, which is a dummy or the generator. The posts and the
order of digging are chosen first, and then one of the posts at random for the generator.
"""

from collections.abc import Callable
from random import Random

from pbem.games.olympica.board import Spot, is_below
from pbem.games.olympica.bots.expert.weights import Weights
from pbem.games.olympica.bots.planning import dig_tunnel
from pbem.games.olympica.bots.standard.web import dig as dig_to_generator
from pbem.games.olympica.counters import STRONGPOINT, WEB
from pbem.games.olympica.lines import pairs_line
from pbem.games.olympica.rules.auto.drops import lifter_risk
from pbem.games.olympica.rules.auto.estimates import ranges, steps_from
from pbem.games.olympica.rules.auto.setup import Layout
from pbem.games.olympica.rules.deployment import swap_fault
from pbem.games.olympica.rules.tunnels import tunnel_sites
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_TRIES = 40
"""How many random lines of tunnel it chooses among."""

_PER_POST = 20
"""How much likelier a line of tunnel is for each of its last three posts that is in the zone."""

_UNCOVERED = 4.5
"""What it costs a strongpoint, in hexes, to have a place out of range that it should cover."""


def swap(view: View, rng: Random) -> list[str]:
    """Usually take the longer tunnel, and sometimes the fifth strongpoint."""
    gain = "INFANTRY" if rng.random() < 0.8 else "STRONGPOINT"
    return [] if swap_fault(view, gain) else [f"SWAP {gain}"]


def place(view: View, weights: Weights, rng: Random) -> list[str]:
    """Set every counter up on the view, and give the orders for it."""
    layout = Layout(view, rng)
    plan = _Plan(view, weights, rng)
    markers = sum(each[0] in "DG" for each in layout.left)
    surface = plan.surface_posts(max(markers - len(plan.line_posts), 0))
    generator = plan.generator_post(surface)
    layout.place("G", [generator])
    layout.place("W", [*plan.line, *surface])
    layout.place("D", [hex_ for hex_ in (*plan.line_posts[::-1], *surface) if hex_ != generator])
    layout.place("W", filter(plan.is_a_way_in, layout.below_mouths()))
    layout.place("S", plan.strongpoint_sites())
    layout.place("W", plan.ring(weights.infantry_range))
    layout.place("D", plan.strongpoint_sites())
    rest = ["PLACE AUTO"] if layout.left else []
    return [pairs_line("PLACE", [pair]) for pair in layout.chosen.items()] + rest


class _Plan:
    """A line of tunnel to be dug, which may be empty, and the places around it."""

    def __init__(self, view: View, weights: Weights, rng: Random) -> None:
        self.view = view
        self.weights = weights
        self.rng = rng
        board = view.board
        line = _choose_line(view, rng)
        self.line = line
        self.line_posts = [hex_ for hex_ in line if hex_ in board.zone]
        """The posts of the line that can take the generator."""
        network = [*line, *view.tunnels] if line else []
        self.beside = {each for hex_ in network for each in board.grid.within(hex_, 1)}
        """Infantry here would be taken for part of the line when that is dug."""
        centre = rng.choice(self.line_posts[-2:] or board.zone)
        mouths = [hex_ for hex_ in view.tunnels if line and board.distance(hex_, line[0]) == 1]
        self.from_centre = ranges(board, centre)
        self.from_front = ranges(board, mouths[0] if mouths else centre)

    def surface_posts(self, count: int) -> list[Hex]:
        """Hexes of the zone for posts that will not be dug, near the others."""
        spread = self.weights.post_spread
        spare = [hex_ for hex_ in self.view.board.zone if hex_ not in self.beside]
        spare.sort(key=lambda hex_: self.from_centre[hex_] + spread * self.rng.random())
        return spare[:count]

    def generator_post(self, surface: list[Hex]) -> Hex:
        """One of the last two posts of the line, or for a bluff one on the surface."""
        if self.line_posts and not self.view.scenario.face_down:
            return self.line_posts[-1]
        if not self.line_posts or (surface and self.rng.random() < self.weights.bluff):
            return self.rng.choice(surface or self.view.board.zone)
        deepest = self.line_posts[-2:]
        return self.rng.choices(deepest, [self.line.index(hex_) + 2 for hex_ in deepest])[0]

    def is_a_way_in(self, mouth: Spot) -> bool:
        """Whether this mouth is worth a guard: it is near the line's start, or there is no line."""
        return not self.line or self.view.board.distance(mouth, self.line[0]) <= 2

    def strongpoint_sites(self) -> list[Hex]:
        """The free hexes, best first for a strongpoint.

        With a tunnel, the best cover its mouth, its posts and the BOAR's likeliest place to wait.
        """
        if not self.line:
            return self.ring(self.weights.strongpoint_range)
        board = self.view.board
        from_base = ranges(board, min(board.grid.hexes, key=lifter_risk(self.view)))

        def cost(hex_: Hex) -> float:
            missed = sum(away[hex_] > STRONGPOINT.range for away in (self.from_front, from_base))
            return _UNCOVERED * missed + self.from_centre[hex_] / 2

        return self.ring(self.weights.strongpoint_range, cost)

    def ring(self, radius: float, extra: Callable[[Hex], float] = lambda hex_: 0) -> list[Hex]:
        """The free hexes, first those about this far from where the UN will attack."""
        board = self.view.board

        def cost(hex_: Hex) -> float:
            out_of_range = max(self.from_centre[hex_] - STRONGPOINT.range + 1, 0)
            noise = self.weights.scatter * self.rng.random()
            cover = self.weights.cover * len(board.rough.intersection(board.grid.neighbours[hex_]))
            return abs(self.from_front[hex_] - radius) + out_of_range - cover + noise + extra(hex_)

        free = set(board.grid.hexes).difference(self.beside, board.cliffs, self.view.stacks)
        return sorted(sorted(free), key=cost)


def _choose_line(view: View, rng: Random) -> list[Hex]:
    """A random line of tunnel from a mouth, most likely one with several posts in the zone."""
    if not view.tunnels:
        return []
    lines = [_random_line(view, rng) for _ in range(_TRIES)]
    longest = max(map(len, lines))
    lines = [line for line in lines if len(line) == longest]
    posts = [sum(hex_ in view.board.zone for hex_ in line[-3:]) for line in lines]
    return rng.choices(lines, [_PER_POST**count for count in posts])[0]


def _random_line(view: View, rng: Random) -> list[Hex]:
    """Hexes to dig that lead toward the zone. Each touches only the one before: no short cuts."""
    board = view.board
    around = board.grid.neighbours
    away = steps_from(board.zone, around, view.tunnels_left + 1)
    line = [rng.choice(sorted(view.tunnels))]
    while len(line) <= view.tunnels_left:
        earlier = {*view.tunnels, *line[:-1]} if len(line) > 1 else set()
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
    line = []
    while sites := _occupied_sites(trial):
        dig_tunnel(trial, sites[0], "deep")
        line.append(sites[0])
    generator = trial.counters["G"]
    if is_below(generator.spot) or (generator.hidden and not trial.tunnels_left):
        return [dig_tunnel(view, hex_, "deep") for hex_ in line]
    return dig_to_generator(view)


def _occupied_sites(view: View) -> list[Hex]:
    """Where a deep tunnel can be dug under a Web counter."""
    sites = tunnel_sites(view, "deep")
    return [hex_ for hex_ in sites if any(each.side == WEB for each in view.at(hex_))]
