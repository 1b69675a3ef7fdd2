"""MOVE and DASH (5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import happenings
from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import LIFTER, UN, read_id
from pbem.games.olympica.orders.naming import A_UNIT, own_counter, take_stops
from pbem.games.olympica.orders.phased import PhasedOrder, require
from pbem.games.olympica.position import Position, State
from pbem.games.olympica.resolve.travel import tell_path, travel
from pbem.games.olympica.rules.movement import Path, dash_fault, move_fault
from pbem.games.olympica.rules.routes import route


@dataclass(frozen=True)
class PathOrder(PhasedOrder[Path]):
    unit: str
    stops: tuple[Spot, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_id, A_UNIT), take_stops(words))

    @property
    def actors(self) -> Sequence[str]:
        return (self.unit,)

    @property
    def spots(self) -> Sequence[Spot]:
        return self.stops

    @property
    def destination(self) -> Spot:
        return self.stops[-1]


class Move(PathOrder):
    verb, step = "MOVE", "move"
    syntax = "MOVE unit hex [VIA hex…]"
    summary = "Move a unit. The judge finds the path. Ending on an enemy is a close assault."
    examples = ("MOVE H1 1210", "MOVE H1 1210 VIA 1110 1111", "MOVE W1 1009U")

    def uses(self) -> Sequence[str]:
        return (f"{self.unit}'s move",)

    def judge(self, position: Position, seat: str) -> Path:
        unit = own_counter(position, seat, self.unit)
        require(move_fault(position, unit))
        return route(position, unit, self.stops)

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.moved.append(unit.id)
        flying = unit.kind is LIFTER
        verb, kind = ("flies", happenings.FLY) if flying else ("moves", happenings.MOVE)
        tell_path(unit, verb, plan, kind, play)
        travel(state, unit, plan[1:], kind, play)


class Dash(PathOrder):
    verb, step, sides = "DASH", "dash", (UN,)
    syntax = "DASH unit hex [VIA hex…]"
    summary = "UN light infantry moves, and may assault, a second time after the firing."
    examples = ("DASH L1 1312",)

    def uses(self) -> Sequence[str]:
        return (f"{self.unit}'s dash",)

    def judge(self, position: Position, seat: str) -> Path:
        unit = own_counter(position, seat, self.unit)
        require(dash_fault(position, unit))
        return route(position, unit, self.stops, dash=True)

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.dashed.append(unit.id)
        tell_path(unit, "dashes", plan, happenings.MOVE, play)
        travel(state, unit, plan[1:], happenings.MOVE, play)
