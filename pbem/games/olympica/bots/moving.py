"""Writes a bot's moves and close assaults. Each bot says what a spot is worth."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random

from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.lines import move_line
from pbem.games.olympica.rules.auto.estimates import FAR
from pbem.games.olympica.rules.movement import FRAGILE, dash_fault, move_fault, reach
from pbem.games.olympica.view import View


class MovePhase(ABC):
    """One side's units in a move or dash phase."""

    def __init__(
        self, view: View, side: str, goals: list[Spot], rng: Random, dash: bool = False
    ) -> None:
        self.view = view
        self.side = side
        self.goals = goals
        self.rng = rng
        self.dash = dash

    def movers(self) -> list[Counter]:
        """The infantry and tanks that may still move, except one that is on the generator."""
        view = self.view
        fault = dash_fault if self.dash else move_fault
        generator = view.counters.get("G")
        return [
            unit
            for unit in view.units(self.side)
            if unit.kind.move and unit.kind not in FRAGILE
            if not (generator and generator.spot == unit.spot) and not fault(view, unit)
        ]

    def line(self, unit: Counter, end: Spot) -> str:
        """The order that takes this unit there."""
        return move_line("DASH" if self.dash else "MOVE", unit, end)

    def advance(self) -> list[str]:
        """Move each unit on the view, the nearest to the goal first, and give the orders."""
        view = self.view
        moved = view.ledger.dashed if self.dash else view.ledger.moved
        lines = []
        for unit in sorted(self.movers(), key=lambda each: self.steps.get(each.spot, FAR)):
            if end := self.best_end(unit):
                view.put(unit._replace(spot=end, hidden=False))
                moved.append(unit.id)
                lines.append(self.line(unit, end))
        return lines

    def assaults(self) -> list[str]:
        """Every assault that is worth its risk, each by the unit that gains most from it."""
        view = self.view
        side = self.side
        movers = self.movers()
        if not movers:
            return []
        prizes = {spot: self.prize(spot) for spot in view.stacks if view.has_enemy(spot, side)}
        offers = []
        for unit in movers:
            near = [s for s in prizes if view.board.distance(s, unit.spot) <= unit.kind.move]
            profits = {spot: self.profit(unit, spot, prizes[spot]) for spot in near}
            if any(profit > 0 for profit in profits.values()):
                ends = reach(view, unit, self.dash)
                offers += [(p, spot, unit) for spot, p in profits.items() if p > 0 and spot in ends]
        taken: set[Spot | Counter] = set()
        lines = []
        for _, spot, unit in sorted(offers, reverse=True):
            if taken.isdisjoint((spot, unit)):
                taken |= {spot, unit}
                lines.append(self.line(unit, spot))
        return lines

    @property
    @abstractmethod
    def steps(self) -> Mapping[Spot, float]:
        """How far infantry has to walk to a goal."""

    @abstractmethod
    def best_end(self, unit: Counter) -> Spot | None:
        """Where this unit should move without assaulting, or None if it should stay."""

    @abstractmethod
    def prize(self, spot: Spot) -> float:
        """What it is worth to take this spot, beyond killing what is there."""

    @abstractmethod
    def profit(self, unit: Counter, spot: Spot, prize: float) -> float:
        """What this unit can expect to gain by assaulting this spot, less what it risks."""
