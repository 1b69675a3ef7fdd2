"""When and where the expert UN drops.

A unit in reserve cannot be shot, so each is held back until there is work for it.
"""

from collections.abc import Callable
from functools import cached_property
from math import ceil

from pbem.games.olympica.board import hex_of, is_below
from pbem.games.olympica.bots.expert.attacks import FirePlan
from pbem.games.olympica.bots.expert.lifters import waiting_risk
from pbem.games.olympica.bots.expert.situation import LIGHT_STEP, Situation
from pbem.games.olympica.counters import HEAVY, LIGHT, TANK, UN, in_order, kind_of
from pbem.games.olympica.lines import drop_line
from pbem.games.olympica.rules.auto.drops import DropSites, Team, in_threes
from pbem.games.olympica.rules.auto.estimates import FAR, ranges
from pbem.games.olympica.rules.deployment import DROP_SIZE, NEAR_GENERATOR, UN_INFANTRY, mix_fault
from pbem.games.olympica.rules.movement import FRAGILE
from pbem.tabletop.hexes import Hex

_LIGHTS = (6, 10)
"""The fewest and the most light infantry that it takes in a MIX."""

_RIDERS = 2
"""How much heavy infantry lands with the lifters, to be flown in to an assault."""

_AVOID = 15
"""What a hex to be avoided costs, in steps."""

_LOOK = 30
"""What it is worth on the last turn to land on a post and so turn it up."""


def mix(situation: Situation) -> list[str]:
    """Take more light infantry, which can assault a tunnel a second time in one turn."""
    view = situation.view
    light = situation.rng.randint(*_LIGHTS)
    mixed = sum(kind_of(unit) is LIGHT for unit in view.reserve) != view.scenario.un["L"]
    if mixed or mix_fault(view, UN_INFANTRY - light, light):
        return []
    return [f"MIX {UN_INFANTRY - light} HEAVY {light} LIGHT"]


def drop_orders(situation: Situation) -> list[str]:
    """Add this phase's drops to the view, and give the orders for them."""
    view = situation.view
    if view.drops:
        return []
    if teams := _teams(situation):
        plan = FirePlan(situation)
        for team in teams:
            _Sites(situation, team, plan).drop()
    return [drop_line(drop) for drop in view.drops]


def _waiting(situation: Situation, letters: str) -> list[str]:
    """The reserve's units of these kinds, in this order."""
    return [
        unit for letter in letters for unit in in_order(situation.view.reserve) if unit[0] == letter
    ]


def _deal(units: list[str]) -> list[Team]:
    """Make teams by dealing the units out, so that the first few are in different teams."""
    count = len(units) // DROP_SIZE
    return [tuple(units[first : count * DROP_SIZE : count]) for first in range(count)]


def _teams(situation: Situation) -> list[Team]:
    """The teams to drop in this phase.

    Without tunnels, everything waits for the last turn, to which the Web has no answer.
    With them, the BOAR and its lifters land at setup and the main force on turn 1.
    The light infantry follows to assault the tunnels, or else waits for the last turn too.
    """
    view = situation.view
    if not situation.turns_left:
        # Only one drop can be shifted, so the light infantry is spread over all of them.
        tanks = _waiting(situation, "T")
        tank_teams = in_threes(tanks)
        spare_tanks = tanks[len(tank_teams) * DROP_SIZE :]
        return _deal(_waiting(situation, "LHFB") + spare_tanks) + tank_teams
    if not view.scenario.tunnels:
        return []
    if not view.turn:
        return in_threes(_waiting(situation, "BF") + _waiting(situation, "H")[:_RIDERS])
    units = _waiting(situation, "LHTFB")
    light_teams = ceil(len(_waiting(situation, "L")) / DROP_SIZE)
    later = units[: light_teams * DROP_SIZE]
    now = in_threes(units[len(later) :][::-1])
    assaulting = view.turn > 1 and is_below(situation.goals[0]) and not view.un_holds
    return now + _deal(later) if assaulting else now


class _Sites(DropSites):
    """Where one team lands."""

    def __init__(self, situation: Situation, team: Team, plan: FirePlan) -> None:
        super().__init__(situation.view, situation.rng)
        self.situation = situation
        self.team = team
        self.plan = plan

    def drop(self) -> None:
        """Add the team's best drop to the view."""
        view = self.view
        if drop := self.best(self.team):
            view.drops.append(drop)
            for unit, hex_ in zip(drop.units, drop.hexes, strict=True):
                view.reserve.remove(unit)
                self.plan.commit(kind_of(unit), hex_)

    def _penalty(self, unit: str) -> Callable[[Hex], float]:
        cost = self._cost(unit)
        avoided = self._avoided
        situation = self.situation
        # Landing on a post shows what is there (7.1), which would take about three shots.
        looks = kind_of(unit) is HEAVY and not situation.turns_left and len(situation.goals) > 1
        posts = situation.goals if looks else []

        def penalty(hex_: Hex) -> float:
            if hex_ in posts:
                return -_LOOK
            return cost(hex_) + (_AVOID if hex_ in avoided else 0)

        return penalty

    @cached_property
    def _avoided(self) -> set[Hex]:
        view = self.view
        situation = self.situation
        avoided = set(view.board.cliffs | view.enemy_spots(UN))
        if situation.next_guards and not view.silenced and LIGHT in map(kind_of, self.team):
            # The Web would shift light infantry that came this near.
            avoided |= view.board.grid.disc(hex_of(situation.goals[0]), NEAR_GENERATOR)
        if "B1" in view.counters:
            tunnels = map(hex_of, situation.depths)
            avoided.update(hex_ for hex_ in tunnels if view.tunnels[hex_] == "deep")
        return avoided

    def _cost(self, unit: str) -> Callable[[Hex], float]:
        """What each hex costs this unit, in steps, by its distance and what it could fire on."""
        view = self.view
        situation = self.situation
        kind = kind_of(unit)
        if kind in FRAGILE:
            alone = all(kind_of(each) in FRAGILE for each in self.team)
            return waiting_risk(situation) if alone else lambda hex_: 0
        places = self.plan.places(kind)
        if kind is TANK:
            return lambda hex_: situation.tank_risk(hex_) - places.get(hex_, 0)
        step_cost = LIGHT_STEP if kind is LIGHT else 1
        goal = situation.goals[0]
        if len(situation.goals) > 1 and not is_below(goal):
            return lambda hex_: (
                step_cost * self._out_of_range(hex_) - places.get(hex_, 0) / step_cost
            )
        if "G" in view.counters and not view.has_enemy(goal, UN):
            places[goal] = FAR
        steps = situation.steps
        return lambda hex_: step_cost * steps.get(hex_, FAR) - places.get(hex_, 0)

    def _out_of_range(self, hex_: Hex) -> float:
        """How far beyond the range of infantry the generator can be expected to be."""
        board = self.view.board
        chances = self.situation.chances
        return sum(
            chances[goal] * max(ranges(board, hex_of(goal))[hex_] - LIGHT.range, 0)
            for goal in self.situation.goals
        )
