"""How the expert reads a position: where the goal is, and what each unit is worth."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from random import Random

from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below
from pbem.games.olympica.bots.estimates import occupant, strongpoint_chances, turns_left
from pbem.games.olympica.bots.expert.beliefs import (
    generator_chances,
    last_dug,
    tunnel_steps,
    vacated,
)
from pbem.games.olympica.bots.expert.weights import Weights
from pbem.games.olympica.counters import (
    BOAR,
    ENEMY,
    HEAVY,
    LIFTER,
    LIGHT,
    STRONGPOINT,
    UN,
    WEB,
    WEB_INFANTRY,
    Counter,
    Kind,
)
from pbem.games.olympica.rules.auto.approach import effort
from pbem.games.olympica.rules.auto.estimates import FAR, ranges, straight_distances
from pbem.games.olympica.rules.fire import is_open_to_fire
from pbem.games.olympica.rules.movement import FRAGILE, destinations
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex
from pbem.tabletop.paths import spread

GENERATOR_WORTH = 100

LIGHT_STEP = 3
"""What a step counts for light infantry, which must be where it can dash in."""

_LIKELY = 0.4
"""A spot is a goal if its chance is at least this share of the likeliest one's."""


class Situation:
    """What the expert works out from a view, for one mail.

    The view changes as the bot plans on it, but each cached property keeps its first value.
    """

    def __init__(self, view: View, side: str, weights: Weights, rng: Random) -> None:
        self.view = view
        self.side = side
        self.weights = weights
        self.rng = rng
        self.turns_left = turns_left(view)

    @cached_property
    def chances(self) -> dict[Spot, float]:
        """The chance that the generator is on each spot."""
        return generator_chances(self.view)

    @cached_property
    def goals(self) -> list[Spot]:
        """Where the fight is: the likely spots for the generator, the likeliest first.

        The Web defends the end of its tunnel, so that its moves give neither the generator nor a
        bluff away, until the generator is seen.
        """
        if self.side == WEB and self.view.counters["G"].hidden and (end := last_dug(self.view)):
            return [end]
        chances = self.chances
        least = _LIKELY * max(chances.values())
        return sorted(
            (spot for spot in chances if chances[spot] >= least), key=lambda spot: -chances[spot]
        )

    @cached_property
    def strongpoints(self) -> dict[Spot, float]:
        """The chance of an enemy strongpoint on each spot."""
        return strongpoint_chances(self.view) if self.side == UN else {}

    @cached_property
    def straight(self) -> Mapping[Hex, int]:
        """How far each hex is from the nearest goal."""
        return straight_distances(self.view.board, tuple(sorted(self.goals)))

    @cached_property
    def steps(self) -> Mapping[Spot, int]:
        """How far this side's infantry has to go to the likeliest goal."""
        return self.walk(self.side)

    def walk(self, side: str) -> Mapping[Spot, int]:
        """How far that side's infantry has to go to the likeliest goal.

        The UN goes to the next guard, or to where the BOAR drills.
        """
        view = self.view
        goal = self.goals[0]
        if side == UN:
            goal = self.next_guards.get(goal, goal)
        ground = _without_guarded_tunnels(view, goal) if side == UN and is_below(goal) else view
        walk = effort(ground, Counter("H0" if side == UN else "W0", side, goal), goal)
        boar = view.counters.get("B1")
        if side == UN and boar and view.tunnels.get(boar.spot) == "deep":
            away = ranges(view.board, boar.spot)
        elif len(walk) <= len(view.tunnels):
            # No way leads there from the surface.
            away = ranges(view.board, goal)
        else:
            return walk
        return {**walk, **{hex_: min(away[hex_] + 1, walk.get(hex_, FAR)) for hex_ in away}}

    @cached_property
    def next_guards(self) -> dict[Spot, Spot]:
        """For each tunnel that may hold the generator, the next guard on the UN's way there."""
        found = {goal: _next_guard(self.view, depths) for goal, depths in self.depths.items()}
        return {goal: guard for goal, guard in found.items() if guard is not None}

    @cached_property
    def _in_the_way(self) -> dict[Spot, float]:
        """The spots between light infantry and a goal that it cannot dash to, with its chance."""
        view = self.view
        lights = [unit for unit in view.units(UN) if unit.kind is LIGHT and not is_below(unit.spot)]
        open_ends = {end for unit in lights for end in destinations(view, unit, dash=True)}
        blocked = [goal for goal in self.goals if goal not in open_ends and not is_below(goal)]
        found: dict[Spot, float] = {}
        for unit in lights if blocked else ():
            paths = spread(unit.spot, LIGHT.move, view.board.grid.neighbours, view.board.rough)
            for goal in blocked:
                found |= dict.fromkeys(paths.get(goal, ())[1:-1], self.chances[goal])
        return found

    @cached_property
    def depths(self) -> dict[Spot, dict[Spot, int]]:
        """For each tunnel that may hold the generator, how far the tunnels joined to it are."""
        return {
            spot: tunnel_steps(self.view, [hex_of(spot)]) for spot in self.chances if is_below(spot)
        }

    @cached_property
    def _assaulters(self) -> list[Spot]:
        """Where the enemy units are that could assault this side on the goal or its tunnels."""
        view = self.view
        goal = self.goals[0]
        posts = tunnel_steps(view, [hex_of(goal)]) if is_below(goal) else [goal]
        held = {spot for spot in posts if view.unit_at(spot, self.side)}
        return [
            unit.spot
            for unit in view.units(ENEMY[self.side])
            if unit.kind.move and unit.kind not in FRAGILE and not unit.dusted
            if any(view.board.distance(unit.spot, spot) <= unit.kind.move for spot in held)
            if not held.isdisjoint(destinations(view, unit))
        ]

    def _leads_there(self, spot: Spot) -> float:
        """The chance that this tunnel is joined to the generator's."""
        return sum(self.chances[goal] for goal, joined in self.depths.items() if spot in joined)

    def is_unguarded(self, spot: Spot) -> bool:
        """Whether what lies face down there is surely no unit, since its guard has just gone."""
        return self.side == UN and spot in vacated(self.view) and not occupant(self.view, spot, UN)

    def worth(self, unit_id: str) -> float:
        """What this side would give to keep such a unit, or to be rid of it."""
        generator = self.view.counters.get("G")
        unit = self.view.counters.get(unit_id)
        keeps_it = generator and unit and unit.side == self.side and unit.spot == generator.spot
        return self._worths[unit_id[0]] + (GENERATOR_WORTH / 2 if keeps_it else 0)

    @cached_property
    def _worths(self) -> dict[str, float]:
        weights = self.weights
        enemy_turns = self.turns_left + 1 if self.side == WEB else self.turns_left
        # With the game nearly over, only what can still reach the generator matters.
        time_share = min((enemy_turns + 0.5) / 3, 1)
        return {
            "W": weights.infantry * time_share,
            "S": weights.strongpoint * enemy_turns,
            "H": HEAVY.strength * time_share,
            "T": weights.tank * time_share,
            "L": weights.light if self.turns_left else GENERATOR_WORTH / 2,
            "F": 8 * time_share,
            "B": 10 * time_share,
        }

    def urgency(self, spot: Spot) -> float:
        """What it is worth to be rid of the enemy on this spot, beyond the unit itself."""
        view = self.view
        unit = occupant(view, spot, self.side)
        near = self.weights.closeness * max(1 - self.straight[hex_of(spot)] / 5, 0)
        urgency = near + GENERATOR_WORTH * self.chances.get(spot, 0)
        if (self.side == WEB or view.un_holds) and spot in self._assaulters:
            urgency += self.weights.assaulters / len(self._assaulters)
        if self.side == UN:
            if view.tunnels.get(hex_of(spot)) == "mouth":
                urgency += self.weights.mouth * self._leads_there(hex_of(spot) + BELOW)
            return urgency + GENERATOR_WORTH / 2 * self._in_the_way.get(spot, 0)
        if unit and unit.kind is BOAR and is_below(self.goals[0]):
            return urgency + 50
        if unit and unit.kind is LIFTER and view.un_holds and self.straight[spot] <= 4:
            return urgency + 50
        return urgency

    def tank_risk(self, hex_: Hex) -> float:
        """How bad a hex is for a tank: off its range, or where infantry or a cliff can get it."""
        return (
            abs(self.straight[hex_] - self.weights.tank_range) / 2
            + self.weights.caution * self._tank_traps[hex_]
        )

    @cached_property
    def _tank_traps(self) -> Mapping[Hex, float]:
        view = self.view
        grid = view.board.grid
        traps: dict[Hex, float] = defaultdict(float)
        for hex_ in set().union(*(grid.disc(cliff, 2) for cliff in view.board.cliffs)):
            traps[hex_] = 0 if view.silenced else 1
        for spot in view.enemy_spots(UN):
            for hex_ in () if is_below(spot) else grid.within(spot, WEB_INFANTRY.move):
                traps[hex_] += 1
        return traps

    @cached_property
    def danger(self) -> Mapping[Hex, float]:
        """How many CS the enemy could fire at each hex in its next turn."""
        view = self.view
        grid = view.board.grid
        guns: list[tuple[Spot, int, float]] = []
        for spot in view.stacks:
            if not is_open_to_fire(view, spot):
                continue
            unit = occupant(view, spot, self.side)
            if unit and unit.kind.range:
                guns.append((spot, _threat_range(unit.kind), unit.kind.strength))
            elif not unit and view.has_enemy(spot, self.side):
                chance = self.strongpoints.get(spot, 0)
                guns.append((spot, STRONGPOINT.range, chance * STRONGPOINT.strength))
                guns.append(
                    (spot, _threat_range(WEB_INFANTRY), (1 - chance) * WEB_INFANTRY.strength)
                )
        danger: dict[Hex, float] = defaultdict(float)
        for spot, radius, strength in guns:
            for hex_ in grid.within(hex_of(spot), radius):
                danger[hex_] += strength
        return danger


def _without_guarded_tunnels(view: View, goal: Spot) -> View:
    """A copy without the tunnels that the UN can neither pass nor clear by fire. The goal stays."""
    ground = view.copy()
    for spot in view.enemy_spots(UN):
        if spot != goal and not is_open_to_fire(view, spot):
            del ground.tunnels[hex_of(spot)]
    return ground


def _threat_range(kind: Kind) -> int:
    """How far away such a unit can hit, if it moves first."""
    return kind.move + kind.range


def _next_guard(view: View, depths: Mapping[Spot, int]) -> Spot | None:
    """The guarded tunnel nearest to a goal that the UN has a way to. `depths` are from the goal."""
    around = view.board.grid.neighbours
    front = [
        spot for spot in depths if view.tunnels[hex_of(spot)] != "deep" or view.unit_at(spot, UN)
    ]
    for spot in front:
        if not view.has_enemy(spot, UN):
            front += [
                each + BELOW
                for each in around[hex_of(spot)]
                if each + BELOW in depths and each + BELOW not in front
            ]
    guarded = [spot for spot in front if view.has_enemy(spot, UN)]
    return min(guarded, key=depths.__getitem__, default=None)
