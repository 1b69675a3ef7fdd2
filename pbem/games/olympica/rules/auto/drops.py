"""Where the UN drops (9.1), and where the Web shifts it (9.3)."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import permutations
from random import Random

from pbem.games.olympica.board import is_below
from pbem.games.olympica.counters import WEB, in_order, kind_of
from pbem.games.olympica.rules.auto.estimates import (
    FAR,
    distances_from_rough,
    generator_spots,
    presumed_generator,
    ranges,
    straight_distances,
    terrain_loss,
    walking_distances,
    worth,
)
from pbem.games.olympica.rules.deployment import (
    DROP_SIZE,
    Shift,
    drop_fault,
    shifts,
    taken_hexes,
    triangles,
)
from pbem.games.olympica.rules.movement import FRAGILE
from pbem.games.olympica.state import Drop
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex, column_of

Team = tuple[str, ...]

_STAND_OFF = {"T": 4, "H": 1, "L": 1}
"""How far from the generator each kind likes to land: tanks by range, infantry on foot."""

_SHORTLIST = 6


_OUT_OF_REACH = 4
"""From rough ground, so that no compulsion can wreck a lifter."""


WAITING_RANGE = 9
"""From the generator: past the strongpoints, but near enough to be there and back in a flight."""


def lifter_risk(view: View) -> Callable[[Hex], float]:
    """How bad each hex is for a lifter to wait on."""
    room = distances_from_rough(view.board)
    away = ranges(view.board, presumed_generator(view))
    inland = range(5, view.board.grid.columns - 3)  # Reinforcements come from the sides.

    def exposure(hex_: Hex) -> float:
        cramped = max(_OUT_OF_REACH - room.get(hex_, FAR), 0)
        exposed = column_of(hex_) not in inland
        return 4 * cramped + abs(away[hex_] - WAITING_RANGE) / 2 + 6 * exposed

    return exposure


def in_threes(units: Sequence[str]) -> list[Team]:
    """Make teams of the units as they come. Any that are left over get none."""
    firsts = range(0, len(units) - DROP_SIZE + 1, DROP_SIZE)
    return [tuple(units[first : first + DROP_SIZE]) for first in firsts]


def _teams(reserve: Sequence[str]) -> list[Team]:
    """The reserve in threes: tanks, infantry, the BOAR with the last infantry, and lifters."""
    return in_threes(sorted(in_order(reserve), key=lambda unit: "TLHBF".index(unit[0])))


def auto_drops(view: View, rng: Random, count: int) -> list[Drop]:
    """Up to `count` drops around wherever the generator may be, clear of cliffs and counters."""
    view = view.copy()
    made = len(view.drops)
    sites = DropSites(view, rng)
    for team in _teams(view.reserve)[:count]:
        if drop := sites.best(team):
            view.drops.append(drop)
    return view.drops[made:]


class DropSites:
    """Finds the best free triangle for a team."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.goals = generator_spots(view)
        self.away = straight_distances(view.board, tuple(self.goals))
        self.costs: dict[str, dict[Hex, float]] = {}

    @cached_property
    def base(self) -> Hex:
        """Where the lifters and the BOAR gather."""
        exposure = lifter_risk(self.view)
        return min(self.away, key=lambda hex_: exposure(hex_) + 2 * self.rng.random())

    def best(self, team: Team) -> Drop | None:
        view = self.view
        taken = taken_hexes(self.view)
        # The first unit chooses the place, and the BOAR's escort must follow it to the lifters.
        team = tuple(sorted(team, key=lambda unit: unit[0] != "B"))
        costs = [self._costs(unit) for unit in team]
        free = [hex_ for hex_ in costs[0] if hex_ not in taken]

        def cost(hexes: tuple[Hex, ...]) -> float:
            return costs[0][hexes[0]] + costs[1][hexes[1]] + costs[2][hexes[2]]

        for first in range(0, len(free), _SHORTLIST):
            found = [t for hex_ in free[first : first + _SHORTLIST] for t in triangles(view, hex_)]
            for triangle in sorted(found, key=cost):
                drop = Drop(team, min(permutations(triangle), key=cost))
                if not drop_fault(view, drop):
                    return drop
        return None

    def _costs(self, unit: str) -> dict[Hex, float]:
        """What it costs this kind of unit to land on each hex, the cheapest first."""
        if unit[0] not in self.costs:
            penalty = self._penalty(unit)
            random = self.rng.random
            costs = {hex_: penalty(hex_) + random() for hex_ in self.away}
            for hex_ in self.view.board.rough:
                costs[hex_] += 2 * terrain_loss(self.view, unit, (hex_,))
            for mouth in self.view.tunnels if unit[0] != "B" else ():
                # A unit on a mouth would shield whatever is below it from the others' fire.
                costs[mouth] += 3
            for spot, stack in self.view.stacks.items():
                if not is_below(spot) and any(each.id != "G" for each in stack):
                    costs[spot] += worth(unit)
            self.costs[unit[0]] = dict(sorted(costs.items(), key=lambda item: item[1]))
        return self.costs[unit[0]]

    def _penalty(self, unit: str) -> Callable[[Hex], float]:
        if kind_of(unit) in FRAGILE:
            # Near the generator a shift would wreck them, so the BOAR goes in later by lifter.
            exposure = lifter_risk(self.view)
            from_base = ranges(self.view.board, self.base)
            return lambda hex_: exposure(hex_) + from_base[hex_] / 2
        ideal = _STAND_OFF[unit[0]]
        away = self.away if unit[0] == "T" else walking_distances(self.view, tuple(self.goals))
        prize = self.view.counters.get("G")
        bare = prize.spot if prize and not self.view.unit_at(prize.spot, WEB) else None
        return lambda h: -10 if h == bare else abs(away.get(h, FAR) - ideal)


def auto_shift(view: View) -> Shift | None:
    """The shift that most harms a drop or takes it farthest from the generator, if any helps."""
    generator = view.counters["G"].spot

    def harm(drop: Drop) -> float:
        total = 0.0
        for unit, hex_ in zip(drop.units, drop.hexes, strict=True):
            total += terrain_loss(view, unit, (hex_,)) + view.board.distance(hex_, generator) / 2
            total += worth(unit) / 2 if view.unit_at(hex_, WEB) else 0
            total -= 50 if hex_ == generator else 0
        return total

    before = {drop: harm(drop) for drop in view.drops}
    gains = [(harm(shift.new) - before[shift.old], shift) for shift in shifts(view)]
    gain, best = max(gains, key=lambda pair: pair[0], default=(0, None))
    return best if gain > 0 else None
