"""The expert's moves and close assaults."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property

from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below
from pbem.games.olympica.bots.estimates import assault_chances, occupant
from pbem.games.olympica.bots.expert.attacks import FirePlan
from pbem.games.olympica.bots.expert.beliefs import last_dug, tunnel_steps
from pbem.games.olympica.bots.expert.situation import GENERATOR_WORTH, LIGHT_STEP, Situation
from pbem.games.olympica.bots.moving import MovePhase
from pbem.games.olympica.bots.planning import evacuation_hexes
from pbem.games.olympica.counters import HEAVY, LIGHT, TANK, UN, WEB, WEB_INFANTRY, Counter
from pbem.games.olympica.rules.auto.estimates import FAR, terrain_loss
from pbem.games.olympica.rules.fire import is_open_to_fire
from pbem.games.olympica.rules.movement import destinations
from pbem.games.olympica.rules.tunnels import deep_tunnels
from pbem.games.olympica.webmind.bots import conversion_chance

_LEAST_GAIN = 0.4
"""A unit moves only to gain more than this. Scores are in steps toward the goal."""

_GUARD = 30
"""What a Web unit is worth for guarding a tunnel, beyond itself."""

_TUNNEL_POST = 40
"""What it is worth to the Web to stand in the last tunnel of its line."""

_DEPTH = 3
"""How much less each tunnel before it is worth."""

_SHELTER = 15
"""What it is worth to the UN to stand in a tunnel that takes no fire."""

_PER_STEP = 2
"""What an assault on a tunnel gains for each step that the unit comes."""

_FULL_FIRE = 64
"""In CS: more fire than this makes a hex no worse."""


class _ExpertMoves(MovePhase):
    """What the two sides have in common: a place is rated by ground, targets and danger."""

    def __init__(self, situation: Situation, dash: bool = False) -> None:
        super().__init__(situation.view, situation.side, situation.goals, situation.rng, dash)
        self.situation = situation
        self.weights = situation.weights

    @property
    def steps(self) -> Mapping[Spot, int]:
        return self.situation.steps

    @cached_property
    def fire_plan(self) -> FirePlan:
        return FirePlan(self.situation)

    def best_end(self, unit: Counter) -> Spot | None:
        view = self.view
        places = {} if self.dash else self.fire_plan.places(unit.kind, unit.spot)
        danger = self.situation.danger
        caution = self.weights.caution if unit.kind.is_infantry else 0

        def rate(spot: Spot) -> float:
            score = self.ground(unit, spot) + 0.3 * self.rng.random()
            if is_open_to_fire(view, spot):
                hex_ = hex_of(spot)
                score += places.get(hex_, 0) - caution * min(danger[hex_] / _FULL_FIRE, 1)
            return score

        ends = destinations(view, unit, self.dash) - view.enemy_spots(self.side)
        scores = {end: rate(end) for end in sorted(ends)}
        scores[unit.spot] = rate(unit.spot) + _LEAST_GAIN
        if unit.hidden:
            scores[unit.spot] += self.weights.hiding
        best = max(scores, key=scores.__getitem__)
        if not self.dash:
            self.fire_plan.commit(unit.kind, best)
        return None if best == unit.spot else best

    @abstractmethod
    def ground(self, unit: Counter, spot: Spot) -> float:
        """What this spot is worth to this unit, before targets and danger are counted."""


class WebMoves(_ExpertMoves):
    """The Web fills the generator's hex first, then its tunnels, then the ways to them."""

    def ground(self, unit: Counter, spot: Spot) -> float:
        away = self.steps.get(spot, FAR)
        if unit.id in self._reserves and spot != self.goals[0]:
            # A unit that is fired on can seldom move in its next turn.
            exposure = self.situation.danger[hex_of(spot)] / 8
            return 2 * min(away, unit.kind.move) - 12 * max(away - unit.kind.move, 0) - exposure
        wanted = self.weights.goal_range
        return self._posts.get(spot, 0) - max(away - wanted, (wanted - away) / 4)

    @cached_property
    def _reserves(self) -> list[str]:
        """The infantry that keeps out of the fight, one move from the generator."""
        if is_below(self.goals[0]) or not (self.situation.turns_left and self.view.units(UN)):
            return []
        near = [
            unit
            for unit in self.movers()
            if unit.kind is WEB_INFANTRY and not is_below(unit.spot)
            if self.steps.get(unit.spot, FAR) <= 2 * unit.kind.move
        ]
        near.sort(
            key=lambda unit: (
                unit.hidden and len(self.view.at(unit.spot)) > 1,
                self.situation.danger[hex_of(unit.spot)],
            )
        )
        return [unit.id for unit in near[: self.weights.reserves]]

    @cached_property
    def _posts(self) -> dict[Spot, float]:
        """What it is worth to stand on each spot that is better or worse than open ground."""
        view = self.view
        posts = dict.fromkeys(view.board.cliffs, -3.0)
        goal = self.goals[0]
        end = goal if is_below(goal) or not view.counters["G"].hidden else last_dug(view)
        joined = tunnel_steps(view, [hex_of(end)]) if end and is_below(end) else {}
        posts |= dict.fromkeys((hex_ + BELOW for hex_ in view.tunnels), 3)
        for spot in joined:
            if view.tunnels[hex_of(spot)] == "mouth":
                posts[spot] = 8
                posts[hex_of(spot)] = self.weights.blocking
            else:
                posts[spot] = _TUNNEL_POST - _DEPTH * joined[spot]
        for hex_ in view.board.grid.neighbours.get(goal, ()):
            posts[hex_] = posts.get(hex_, 0) + self.weights.blocking
        posts[view.counters["G"].spot] = FAR
        return posts

    def prize(self, spot: Spot) -> float:
        return self.situation.urgency(spot)

    def profit(self, unit: Counter, spot: Spot, prize: float) -> float:
        view = self.view
        enemy = occupant(view, spot, WEB)
        assert enemy
        worth = self.situation.worth
        kill, die = assault_chances(view, spot)
        converts = conversion_chance(view, enemy) if unit.kind is WEB_INFANTRY else 0
        gain = prize + worth(enemy.id) * (1 + converts)
        stake = worth(unit.id) + (_GUARD if is_below(unit.spot) else 0)
        if spot in self.situation.chances:
            stake /= 4
        return self.weights.assault_gain * kill * gain - die * stake


class UnMoves(_ExpertMoves):
    """The UN gathers at the next guard on its way, and assaults little else."""

    def seize(self) -> list[str]:
        """Walk onto the generator, if it is known and has no guard."""
        view = self.view
        generator = view.counters.get("G")
        if generator is None or view.has_enemy(generator.spot, UN):
            return []
        able = [
            unit for unit in self.movers() if generator.spot in destinations(view, unit, self.dash)
        ]
        able.sort(key=lambda unit: self.situation.worth(unit.id))
        return [self.line(unit, generator.spot) for unit in able[:1]]

    def ground(self, unit: Counter, spot: Spot) -> float:
        bonus = self._bonus.get(spot, 0)
        if unit.kind is TANK and not is_below(self.goals[0]):
            return -FAR if is_below(spot) else 2 * bonus - self.situation.tank_risk(spot)
        away = self.steps.get(spot, FAR)
        is_near = away < HEAVY.move and not is_below(spot)
        if unit.kind is HEAVY and is_near and self.situation.next_guards:
            # It can assault from a full move away, and nearer hexes draw more fire.
            return bonus - HEAVY.move - (HEAVY.move - away) / 2
        return bonus - away * (LIGHT_STEP if unit.kind is LIGHT else 1)

    @cached_property
    def _bonus(self) -> dict[Spot, float]:
        """What it is worth to stand on each spot that is better or worse than open ground."""
        view = self.view
        bonus = dict.fromkeys(view.board.cliffs, -5.0)
        bonus |= {h + BELOW: 2 if kind == "mouth" else _SHELTER for h, kind in view.tunnels.items()}
        # A unit on a mouth shields the guard below from the others' fire.
        bonus |= {
            h: -5
            for h, kind in view.tunnels.items()
            if kind == "mouth" and view.has_enemy(h + BELOW, UN)
        }
        bonus |= dict.fromkeys(evacuation_hexes(view)[:3], -6)
        if "B1" in view.counters and not view.un_holds:
            bonus |= dict.fromkeys(deep_tunnels(view), -10)
        if generator := view.counters.get("G"):
            bonus[generator.spot] = FAR
        return bonus

    def prize(self, spot: Spot) -> float:
        situation = self.situation
        chance = situation.chances.get(spot, 0)
        if self.view.un_holds:
            return 0
        if not is_below(spot):
            # On the surface, fire and a dash are the cheaper way in.
            worthwhile = self.dash or situation.is_unguarded(spot) or not self._lights_near(spot)
            return GENERATOR_WORTH * chance if worthwhile else 0
        on_the_way = sum(
            situation.chances[goal]
            for goal, guard in situation.next_guards.items()
            if guard == spot
        )
        return GENERATOR_WORTH * chance + self.weights.next_tunnel * on_the_way

    def _lights_near(self, spot: Spot) -> bool:
        """Whether light infantry could dash there in this turn."""
        view = self.view
        return any(
            view.board.distance(unit.spot, spot)
            <= LIGHT.move * (1 if unit.id in view.ledger.dropped else 2)
            for unit in view.units(UN)
            if unit.kind is LIGHT
        )

    def profit(self, unit: Counter, spot: Spot, prize: float) -> float:
        view = self.view
        situation = self.situation
        if situation.is_unguarded(spot):
            return prize - 0.5 if unit.kind is LIGHT else prize
        enemy = occupant(view, spot, UN)
        kill, die = assault_chances(view, spot)
        stake = situation.worth(unit.id)
        if unit.kind.is_infantry and (not enemy or enemy.kind is WEB_INFANTRY):
            stake *= 1 + conversion_chance(view, unit)
        if unit.kind is LIGHT and not self.dash and situation.turns_left:
            stake *= 2  # Heavy infantry can assault now, and only light can in the dash.
        if self.dash and not situation.turns_left:
            return kill * prize if prize else -1
        gain = prize + self.weights.assault_gain * situation.worth(enemy.id if enemy else "W")
        if prize and is_below(spot):
            # The nearer units are kept for the guard behind this one.
            gain += _PER_STEP * min(situation.steps.get(unit.spot, 0), unit.kind.move)
        return kill * gain - die * stake - terrain_loss(view, unit.id, (spot,))
