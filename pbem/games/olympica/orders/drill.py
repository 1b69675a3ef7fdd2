"""DRILL (11.2) and DEMOLISH (12): a die to open a tunnel, or to bring one down."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import happenings
from pbem.games.olympica.board import BELOW, Spot, hex_of, read_spot, spot_name
from pbem.games.olympica.counters import UN, in_order, read_id
from pbem.games.olympica.orders.naming import A_HEX, A_UNIT, own_counter
from pbem.games.olympica.orders.phased import PhasedOrder, require
from pbem.games.olympica.position import Position, State
from pbem.games.olympica.resolve.casualties import remove_dummy, turn_up
from pbem.games.olympica.resolve.travel import tell_path, travel
from pbem.games.olympica.rules.tunnels import demolition_exits, demolition_fault, drill_fault
from pbem.games.olympica.wording import spot_list

_WORKS_FROM = 4


@dataclass(frozen=True)
class Drill(PhasedOrder[None]):
    verb, step, sides = "DRILL", "move", (UN,)
    syntax = "DRILL"
    summary = "The BOAR drills into the deep tunnel under it. On 4–6 that becomes a mouth."
    examples = ("DRILL",)

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.accept("B1", "BOAR")
        return cls()

    @property
    def actors(self) -> Sequence[str]:
        return ("B1",)

    def judge(self, position: Position, seat: str) -> None:
        require(drill_fault(position))

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        hex_ = state.counters["B1"].spot
        state.ledger.drilled = True
        die = play.roll()
        if die >= _WORKS_FROM:
            state.tunnels[hex_] = "drilled"
        end = "the tunnel is now a mouth" if die >= _WORKS_FROM else "the rock holds"
        text = f"The BOAR drills in {spot_name(hex_)} and rolls {die}, needing 4–6: {end}."
        play.announce(text, happenings.DRILL, [spot_name(hex_)])
        if die < _WORKS_FROM:
            play.upset(spot_name(hex_ + BELOW))


@dataclass(frozen=True)
class Demolish(PhasedOrder[None]):
    verb, step = "DEMOLISH", "fire"
    syntax = "DEMOLISH unit hex"
    summary = "With demolition=on, blow up a unit's tunnel on 4–6. It steps to the hex named."
    examples = ("DEMOLISH W1 1109",)

    unit: str
    exit: Spot

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_id, A_UNIT), words.take(read_spot, A_HEX))

    @property
    def actors(self) -> Sequence[str]:
        return (self.unit,)

    @property
    def spots(self) -> Sequence[Spot]:
        return (self.exit,)

    def uses(self) -> Sequence[str]:
        return (f"{self.unit}'s fire",)

    def judge(self, position: Position, seat: str) -> None:
        unit = own_counter(position, seat, self.unit)
        require(demolition_fault(position, unit))
        exits, name = demolition_exits(position, unit), spot_name(self.exit)
        if self.exit not in exits:
            legal = f"It can step to {spot_list(exits, 'or')}." if exits else "None is free."
            raise Refused(f"{name} is not a free hex touching {unit.id}.", "12", legal, [name])

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        unit = turn_up(state, state.counters[self.unit], play)
        name = spot_name(unit.spot)
        state.ledger.fired.append(unit.id)
        die = play.roll()
        end = "the tunnel caves in" if die >= _WORKS_FROM else "the tunnel holds"
        text = f"{unit.id} sets charges in {name} and rolls {die}, needing 4–6: {end}."
        play.announce(text, happenings.DEMOLISH, [name])
        play.upset(unit.id, name, spot_name(hex_of(unit.spot)), spot_name(self.exit))
        if die < _WORKS_FROM:
            return
        del state.tunnels[hex_of(unit.spot)]
        for other in in_order(each.id for each in state.at(unit.spot) if each.id != unit.id):
            remove_dummy(state, state.counters[other], play)
        state.ledger.moved.append(unit.id)
        tell_path(unit, "steps", (unit.spot, self.exit), happenings.MOVE, play)
        travel(state, unit, [self.exit], happenings.MOVE, play)
