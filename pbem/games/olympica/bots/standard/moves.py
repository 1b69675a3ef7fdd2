"""The standard bot's moves and close assaults."""

from collections.abc import Mapping
from functools import cached_property

from pbem.games.olympica.board import BELOW, Spot, is_below
from pbem.games.olympica.bots.estimates import assault_chances, occupant, turns_left
from pbem.games.olympica.bots.moving import MovePhase
from pbem.games.olympica.bots.planning import evacuation_hexes
from pbem.games.olympica.counters import BOAR, LIFTER, TANK, UN, WEB, WEB_INFANTRY, Counter
from pbem.games.olympica.rules.auto.estimates import (
    FAR,
    straight_distances,
    terrain_loss,
    walking_distances,
    worth,
)
from pbem.games.olympica.rules.movement import reach
from pbem.games.olympica.rules.tunnels import deep_tunnels
from pbem.games.olympica.webmind.bots import conversion_chance, untried_units

_LEAST_GAIN = 0.5
"""A unit moves only to gain more than this. Scores are in steps toward the goal."""

_TANK_STAND_OFF = 4
_FEW_INFANTRY = 10
_DRILLING = 3
"""What a wait for the BOAR counts as, in steps."""


class StandardMoves(MovePhase):
    """How the standard bot rates the ground and its assaults."""

    def best_end(self, unit: Counter) -> Spot | None:
        view = self.view
        random = self.rng.random
        rate = self._for_tank if unit.kind is TANK and not self._tanks_lead else self._for_infantry
        best = None
        to_beat = rate(unit.spot) + _LEAST_GAIN + self._reason_to_stay(unit)
        for end in reach(view, unit, self.dash):
            score = rate(end)
            if score > to_beat - 0.3:
                score += 0.3 * random()
                if score > to_beat and not view.has_enemy(end, self.side):
                    best = end
                    to_beat = score
        return best

    def _reason_to_stay(self, unit: Counter) -> float:
        view = self.view
        if unit.hidden and not view.has_held:
            return 2.5
        if unit.side == UN and unit.kind.is_infantry and not self.dash:
            beside = any(view.board.distance(unit.spot, at) == 1 for at in self._converted)
            return 3 if beside else 0
        return 0

    def _for_infantry(self, spot: Spot) -> float:
        return self._bonus.get(spot, 0) - self.steps.get(spot, FAR) + (spot in self._firing_line)

    def _for_tank(self, spot: Spot) -> float:
        if is_below(spot):
            return -FAR
        return 2 * self._bonus.get(spot, 0) - abs(self._straight[spot] - _TANK_STAND_OFF)

    @cached_property
    def steps(self) -> Mapping[Spot, int]:
        walk = walking_distances(self.view, tuple(self.goals))
        if self.side == UN and is_below(self.goals[0]) and "B1" in self.view.counters:
            # The surface above is nearly as good, since the BOAR may open a way down at any time.
            overhead = {hex_: away + _DRILLING for hex_, away in self._straight.items()}
            return {**walk, **{h: n for h, n in overhead.items() if n < walk.get(h, FAR)}}
        return walk

    @cached_property
    def _tanks_lead(self) -> bool:
        """Whether the tanks have to do the infantry's work."""
        view = self.view
        infantry = sum(unit.kind.is_infantry for unit in view.units(self.side))
        return (
            self.side == UN
            and (infantry < _FEW_INFANTRY or turns_left(view) < 2)
            and not view.un_holds
        )

    @cached_property
    def _straight(self) -> Mapping[Spot, int]:
        return straight_distances(self.view.board, tuple(self.goals))

    @cached_property
    def _firing_line(self) -> set[Spot]:
        """Where infantry has something to shoot at."""
        view = self.view
        if self.dash:
            return set()
        enemies = [c.spot for c in view.counters.values() if c.side != self.side and c.spot < BELOW]
        return set().union(*(view.board.grid.within(at, WEB_INFANTRY.range) for at in enemies))

    @cached_property
    def _converted(self) -> list[Spot]:
        """Converted units that standing still might win back."""
        return [unit.spot for unit in untried_units(self.view)]

    @cached_property
    def _bonus(self) -> dict[Spot, float]:
        view = self.view
        bonus = dict.fromkeys(view.board.cliffs, -3.0)
        if self.side == WEB:
            bonus |= dict.fromkeys((hex_ + BELOW for hex_ in view.tunnels), 3)
        else:
            bonus |= dict.fromkeys(view.board.rough - view.board.cliffs, -0.3)
            bonus |= dict.fromkeys((h + BELOW for h in view.tunnels), 1.5)
            bonus |= dict.fromkeys(evacuation_hexes(view)[:3], -3)
            if "B1" in view.counters and not view.un_holds:
                bonus |= dict.fromkeys(deep_tunnels(view), -3)
        if generator := view.counters.get("G"):
            bonus[generator.spot] = FAR
        return bonus

    def prize(self, spot: Spot) -> float:
        view = self.view
        away = self.steps.get(spot, FAR)
        if self.side == WEB:
            enemy = occupant(view, spot, WEB)
            if away == 0:
                return 60
            if enemy and enemy.kind is LIFTER and view.un_holds:
                return 30
            return 15 if enemy and enemy.kind is BOAR and spot in view.tunnels else 0
        if view.un_holds:
            return 0
        if is_below(spot):
            return max(40 - 3 * away - turns_left(view), 0)
        if away:
            return 0
        # On the surface, fire is the cheaper way in, for as long as there is time for it.
        return 60 if turns_left(view) < (2 if self.dash else 1) else 0

    def profit(self, unit: Counter, spot: Spot, prize: float) -> float:
        view = self.view
        enemy = occupant(view, spot, unit.side)
        kill, die = assault_chances(view, spot)
        gain = prize + worth(enemy.id if enemy else "W")
        stake = float(worth(unit.id))
        if unit.side == UN and not (enemy and enemy.kind is not WEB_INFANTRY):
            stake *= 1 + (conversion_chance(view, unit) if unit.kind.is_infantry else 0)
        elif enemy and unit.kind is WEB_INFANTRY:
            gain += worth(enemy.id) * conversion_chance(view, enemy)
        if unit.side == UN and is_below(spot):
            # Only an assault takes a tunnel, and a unit is worth less near the end of the game.
            stake *= min((turns_left(view) + 1) / 5, 1)
        if unit.side == WEB and is_below(unit.spot):
            stake += 10
        return kill * gain - die * stake - terrain_loss(view, unit.id, (spot,))
