"""ENTER (9.7)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import happenings
from pbem.games.olympica.board import Spot, read_spot, spot_name
from pbem.games.olympica.counters import WEB, Counter, read_id
from pbem.games.olympica.orders.naming import A_HEX, check_may_act, pick_ids, read_pick
from pbem.games.olympica.orders.phased import PhasedOrder
from pbem.games.olympica.position import Position, State, View
from pbem.games.olympica.rules.reinforcements import (
    MOST_ENTRIES,
    entries_left,
    entry_edge,
    entry_hexes,
    returnable,
)
from pbem.games.olympica.wording import nearest, some_of


@dataclass(frozen=True)
class Enter(PhasedOrder[Counter]):
    verb, step, sides = "ENTER", "reinforce", (WEB,)
    syntax = "ENTER unit hex"
    summary = "Bring back dead Web infantry: on the east edge on odd turns, the west on even."
    examples = ("ENTER W4 2512",)

    pick: str
    hex: Spot

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_pick, "a dead unit such as W4"), words.take(read_spot, A_HEX))

    @property
    def spots(self) -> Sequence[Spot]:
        return (self.hex,)

    def uses(self) -> Sequence[str]:
        return (f"{self.pick}'s return",) if read_id(self.pick) else ()

    def check(self, view: View) -> None:
        super().check(view)
        if read_id(self.pick):
            check_may_act(view, WEB, self.pick)

    def judge(self, position: Position, seat: str) -> Counter:
        dead = returnable(position)
        [unit] = pick_ids((self.pick,), dead, "9.7")
        if unit not in dead:
            legal = f"You can bring back {some_of(dead)}." if dead else "None is dead."
            raise Refused(f"{unit} is not dead Web infantry.", "9.7", legal)
        if not entries_left(position):
            reason = f"{MOST_ENTRIES} units have already returned this turn."
            raise Refused(reason, "9.7", "The rest can return next turn.")
        hexes, name = entry_hexes(position), spot_name(self.hex)
        if self.hex not in hexes:
            edge = f"the {entry_edge(position)} edge, where units return on turn {position.turn}"
            free = nearest(position.board, hexes, self.hex)
            legal = f"It can enter at {free}." if free else "That edge is full."
            raise Refused(f"{name} is not a free surface hex of {edge}.", "9.7", legal, [name])
        return Counter(unit, seat, self.hex)

    def carry_out(self, state: State, plan: Counter, play: Play) -> None:
        state.dead.remove(plan.id)
        state.ledger.entered.append(plan.id)
        state.put(plan)
        name = spot_name(plan.spot)
        play.announce(f"{plan.id} returns as a reinforcement in {name}.", happenings.ENTER, [name])
