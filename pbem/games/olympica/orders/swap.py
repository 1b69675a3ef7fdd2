"""SWAP and MIX, the changes of forces that the `swaps` option allows at setup (12)."""

from dataclasses import dataclass
from typing import Self

from pbem.engine.play import Play
from pbem.engine.wording import counted, listed
from pbem.engine.words import Words, number
from pbem.games.olympica import events
from pbem.games.olympica.counters import HEAVY, LIGHT, UN, WEB, in_order, kind_of, numbered
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.orders.phased import PhasedOrder, Plan, require
from pbem.games.olympica.rules.deployment import UN_INFANTRY, mix_fault, swap_fault
from pbem.games.olympica.state import Position, State


class _ForcesOrder(PhasedOrder[Plan]):
    step = "setup"

    def rank(self, state: State, seat: str) -> int:
        """Before the placing and dropping that use the new counters."""
        return 0


@dataclass(frozen=True)
class Swap(_ForcesOrder[None]):
    verb = "SWAP"
    sides = (WEB,)
    syntax = "SWAP INFANTRY|STRONGPOINT"
    summary = "Give a strongpoint and a dummy for 2 infantry and 2 tunnels, or the reverse."
    examples = ("SWAP INFANTRY", "SWAP STRONGPOINT")

    gain: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.expect(*SWAPS))

    def make_plan(self, position: Position, seat: str) -> None:
        require(swap_fault(position, self.gain))

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        old = state.scenario.web_counters()
        new = state.scenario.web_counters(self.gain)
        given = [each for each in old if each not in new]
        gained = [each for each in new if each not in old]
        for each in given:
            if each in state.counters:
                state.remove(each)
        state.reserve = in_order(each for each in state.reserve + gained if each not in given)
        state.swap = self.gain
        state.tunnels_left += SWAPS[self.gain]["tunnels"]
        text = f"The Web gives up {listed(given)} for {listed(gained)}"
        tunnels = counted(state.tunnels_left, "tunnel")
        play.whisper(WEB, f"{text}, and has {tunnels} to place.", events.NOTE, seat=WEB)


@dataclass(frozen=True)
class Mix(_ForcesOrder[list[str]]):
    verb = "MIX"
    sides = (UN,)
    syntax = "MIX number HEAVY number LIGHT"
    summary = f"Choose how the UN's {UN_INFANTRY} infantry units divide into heavy and light."
    examples = ("MIX 17 HEAVY 6 LIGHT",)

    heavy: int
    light: int

    @classmethod
    def parse(cls, words: Words) -> Self:
        first = words.take(number, "a number")
        heavy_first = words.expect("HEAVY", "LIGHT") == "HEAVY"
        second = words.take(number, "a number")
        words.expect("LIGHT" if heavy_first else "HEAVY")
        return cls(first, second) if heavy_first else cls(second, first)

    def make_plan(self, position: Position, seat: str) -> list[str]:
        require(mix_fault(position, self.heavy, self.light))
        infantry = numbered(HEAVY, self.heavy) + numbered(LIGHT, self.light)
        dropped = position.falling.values()
        return [unit for unit in infantry if unit not in dropped]

    def carry_out(self, state: State, plan: list[str], play: Play) -> None:
        others = [unit for unit in state.reserve if not kind_of(unit).is_infantry]
        state.reserve = in_order(others + plan)
        text = f"The UN takes {self.heavy} heavy and {self.light} light infantry."
        play.announce(text, events.NOTE, seat=UN)
