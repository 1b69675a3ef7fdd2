"""The Web's setup (3.1): several guarded posts that look alike, with the generator in one."""

from collections.abc import Iterable
from random import Random

from pbem.games.olympica.board import BELOW, Spot
from pbem.games.olympica.counters import STRONGPOINT, WEB, Counter
from pbem.games.olympica.rules.auto.estimates import FAR, middle, ranges, steps_from
from pbem.games.olympica.rules.deployment import place_fault
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_STRONGPOINT_DISTANCE = 4
"""How far from the middle a strongpoint stands: it covers the zone, but is not among the posts."""


def auto_place(view: View, rng: Random) -> dict[str, Spot]:
    """A spot for every Web counter that is still to be placed."""
    layout = Layout(view.copy(), rng)
    layout.place("G", layout.generator_sites())
    posts = layout.posts()
    layout.place("W", posts)
    layout.place(
        "D", [post for post in posts if post != layout.generator and post in view.board.zone]
    )
    layout.place("W", layout.below_mouths())
    layout.place("S", layout.ring(_STRONGPOINT_DISTANCE, spread=4))
    layout.place("W", layout.ring(0, spread=3))
    layout.place("D", layout.ring(0, spread=3))
    return layout.chosen


class Layout:
    """A setup in the making. It places counters on its view, and notes each in `chosen`."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.left = [each for each in view.reserve if each[0] in "GSWD"]
        self.chosen: dict[str, Spot] = {}

    @property
    def generator(self) -> Hex:
        return self.view.counters["G"].spot

    def place(self, letter: str, spots: Iterable[Spot]) -> None:
        """Put a counter of this kind on each spot that can take one, while they last."""
        ids = [each for each in reversed(self.left) if each[0] == letter]
        for spot in spots if ids else ():
            if not place_fault(self.view, ids[-1], spot):
                self.left.remove(ids[-1])
                self.chosen[ids[-1]] = spot
                self.view.put(Counter(ids.pop(), WEB, spot, hidden=True))
            if not ids:
                return

    def generator_sites(self) -> Iterable[Hex]:
        """The zone in a random order, with the hexes that a tunnel can reach first."""
        zone = self.rng.sample(self.view.board.zone, len(self.view.board.zone))
        yield from (hex_ for hex_ in zone if len(tunnel_route(self.view, hex_)) > 1)
        yield from zone

    def posts(self) -> list[Hex]:
        """The generator's hex and its decoys: hexes to be dug, then others in the zone."""
        board = self.view.board
        posts = tunnel_route(self.view, self.generator)[::-1] or [self.generator]
        dummies = sum(each[0] == "D" for each in self.left)
        while len(posts) < self.view.tunnels_left or len(set(posts) & set(board.zone)) <= dummies:
            free = [hex_ for hex_ in board.zone if hex_ not in posts]
            if len(posts) < self.view.tunnels_left:
                free = [h for h in free if set(posts) & set(board.grid.neighbours[h])] or free
            if not free:
                break
            posts.append(self.rng.choice(free))
        return posts

    def below_mouths(self) -> list[Spot]:
        """Below a mouth infantry is doubled, and blocks the way in."""
        return [mouth + BELOW for mouth in self.view.tunnels]

    def ring(self, radius: int, spread: float) -> Iterable[Hex]:
        """Every hex, with the empty ones about this far from the middle of the zone first."""
        view = self.view
        board = self.view.board
        random = self.rng.random
        away = ranges(board, middle(board))

        def penalty(hex_: Hex) -> float:
            awkward = hex_ in board.cliffs or hex_ in view.stacks or hex_ in view.tunnels
            return abs(away[hex_] - radius) + spread * random() + 100 * awkward

        yield from sorted(board.grid.within(middle(board), radius + 4), key=penalty)
        yield from board.grid.hexes


def tunnel_route(view: View, end: Hex) -> list[Hex]:
    """The hexes to dig, in order, to bring a tunnel to `end`. Empty if too few tunnels are left.

    It starts from a tunnel if it can, and otherwise from a new mouth.
    """
    board = view.board
    solid = {unit.spot for unit in view.units(WEB) if unit.kind is STRONGPOINT}
    near = board.grid.within(end, view.tunnels_left)
    steps = {hex_: board.grid.neighbours[hex_] for hex_ in near if hex_ not in solid}
    depth = steps_from([end], steps, view.tunnels_left)
    if starts := [hex_ for hex_ in depth if hex_ in view.tunnels]:
        return _shortest_route(view, starts, depth, solid)[1:]
    sites = [hex_ for hex_ in depth if hex_ in board.rough and hex_ not in solid]
    starts = [hex_ for hex_ in sites if depth[hex_] < view.tunnels_left]
    return _shortest_route(view, starts, depth, solid) if starts else []


def _shortest_route(
    view: View, starts: list[Hex], depth: dict[Hex, int], solid: set[Hex]
) -> list[Hex]:
    """A shortest line from one of the starts, through as many Web counters as it can find."""

    def fullest(hexes: Iterable[Hex]) -> Hex:
        return min(hexes, key=lambda hex_: (depth.get(hex_, FAR), -len(view.at(hex_))))

    line = [fullest(starts)]
    while depth[line[-1]]:
        line.append(fullest(h for h in view.board.grid.neighbours[line[-1]] if h not in solid))
    return line
