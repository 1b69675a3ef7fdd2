"""DROP (9.1, 13.6)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import counted
from pbem.engine.words import Unreadable, Words, number
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, hex_of, read_spot, spot_name
from pbem.games.olympica.counters import UN, read_id
from pbem.games.olympica.lines import drop_line
from pbem.games.olympica.orders.groups import (
    GoalOrder,
    Group,
    Rest,
    note,
    note_passed_over,
    take_goal,
)
from pbem.games.olympica.orders.nouns import A_HEX, check_in_play, pick_ids, read_pick
from pbem.games.olympica.orders.phased import PhasedOrder, PicksOrder, Plan, require
from pbem.games.olympica.rules.auto.approach import nearest_drop
from pbem.games.olympica.rules.auto.drops import auto_drops
from pbem.games.olympica.rules.deployment import DROP_SIZE, drop_fault, reserve_fault, triangles
from pbem.games.olympica.state import Drop, Phase, Position, State
from pbem.games.olympica.view import View, view_of
from pbem.games.olympica.wording import drop_text, id_ranges


class _DropOrder(PhasedOrder[Plan]):
    verb = "DROP"
    step = "drop"
    sides = (UN,)

    def phase(self, position: Position, seat: str) -> Phase:
        return Phase.UN_DROP if position.turn else Phase.UN_SETUP


class DropUnits(_DropOrder[Drop], PicksOrder[Drop]):
    syntax = "DROP unit hex unit hex unit hex"
    summary = "Drop three units on hexes that touch. With letters or one hex, the judge picks."
    examples = ("DROP T1 1305 H1 1306 H2 1405", "DROP T H H AT 1305")

    @classmethod
    def parse(cls, words: Words) -> Self:
        picks: tuple[str, ...] = ()
        hexes: tuple[Spot, ...] = ()
        while words or not picks:
            picks += words.many(read_pick, "a unit such as H1")
            hexes += words.many(read_spot, A_HEX)
            words.accept("AND")
        if len(picks) != DROP_SIZE or len(hexes) not in (1, DROP_SIZE):
            reason = "A drop is three units, with a hex each or one hex for all (rule 9.1)."
            raise Unreadable(reason, meant=True)
        return cls(picks, hexes)

    def uses(self) -> Sequence[str]:
        return [f"{pick}'s drop" for pick in self.picks if read_id(pick)]

    def check(self, view: View) -> None:
        super().check(view)
        if view.turn or not view.options.swaps:  # Otherwise a MIX may yet add ids.
            for pick in filter(read_id, self.picks):
                check_in_play(view, pick)

    def make_plan(self, position: Position, seat: str) -> Drop:
        units = pick_ids(self.picks, position.reserve, "9.1")
        require(reserve_fault(position, units))
        try:
            if len(self.hexes) == 1:
                return _best_triangle(position, units, self.hexes[0])
            require(drop_fault(position, Drop(units, self.hexes)))
        except Refused as refusal:
            wanted = (self.hexes * DROP_SIZE)[:DROP_SIZE]
            if drop := nearest_drop(position, units, wanted, accept=self.hexes):
                refusal.suggestion = drop_line(drop)
            raise
        return Drop(units, self.hexes)

    def carry_out(self, state: State, plan: Drop, play: Play) -> None:
        _order_drop(state, plan, play)


def _best_triangle(position: Position, units: tuple[str, ...], spot: Spot) -> Drop:
    """Choose a drop at this spot: the first unit on it if possible, then the fewest dangers."""
    free = triangles(position, spot) if spot == hex_of(spot) else []
    drops = [Drop(units, hexes) for each in free for hexes in permutations(each)]
    legal = [drop for drop in drops if not drop_fault(position, drop)]
    if not legal:
        reason = f"No free triangle of surface hexes at {spot_name(spot)} suits these units."
        raise Refused(
            reason, "9.1", "Pick a hex away from UN units. A lifter or BOAR needs clear ground."
        )

    def risk(drop: Drop) -> tuple[bool, int]:
        dangers = [at in position.board.cliffs or position.has_enemy(at, UN) for at in drop.hexes]
        return drop.hexes[0] != spot, sum(dangers)

    return min(legal, key=risk)


@dataclass(frozen=True)
class DropAuto(_DropOrder[int]):
    syntax = "DROP AUTO [number]"
    summary = "Let the judge make that many sensible drops, or all that are left."
    examples = ("DROP AUTO", "DROP AUTO 3")

    count: int | None = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.accept("ALL")
        words.expect("AUTO")
        return cls(words.maybe(number))

    def make_plan(self, position: Position, seat: str) -> int:
        left = len(position.reserve) // DROP_SIZE
        if not left:
            raise Refused("Too few units are left to make a drop.", "9.1", "Leave out the DROP.")
        if self.count is not None and self.count > left:
            reason = f"There are units left for only {counted(left, 'drop')}."
            raise Refused(reason, "9.1", "DROP AUTO alone makes all that are left.")
        return left if self.count is None else self.count

    def carry_out(self, state: State, plan: int, play: Play) -> None:
        for drop in auto_drops(view_of(state, UN), play.whim(UN), plan):
            _order_drop(state, drop, play)

    def suppose_done(self, state: State, seat: str) -> None:
        """Without a number it leaves nothing to drop. With one, nobody knows what it leaves."""
        if self.count is None:
            state.reserve.clear()


class DropNear(_DropOrder[Spot], GoalOrder):
    syntax = "DROP group NEAR hex|counter"
    summary = "Drop a group in threes as near to a hex as is safe, with the infantry nearest."
    examples = ("DROP ALL NEAR 1312", "DROP H1-H9 NEAR 1305", "DROP ALL EXCEPT LIFTERS NEAR G")

    @classmethod
    def parse(cls, words: Words) -> Self:
        group = Group.take_some(words)
        is_whole_drops = bool(group.some) and len(group.some) % DROP_SIZE == 0
        is_many = group.letters or group.ids[DROP_SIZE:] or is_whole_drops
        return cls(group, take_goal(words, bare=bool(is_many)))

    def check(self, view: View) -> None:
        if view.turn or not view.options.swaps:  # Otherwise a MIX may yet add ids.
            super().check(view)

    def carry_out(self, state: State, plan: Spot, play: Play) -> None:
        view = view_of(state, UN)
        rest = Rest.of(play, self)
        members = self.members(view.reserve, rest)
        gone = [each for each in members if each not in view.reserve]
        note_passed_over(state, {it: f"{it} is not waiting to be dropped." for it in gone}, play)
        left = [each for each in members if each in view.reserve]
        left.sort(key=lambda unit: "HLTBF".index(unit[0]))
        if not members:
            note(state, f"No unit is left to drop near {spot_name(plan)}.", play)
        while len(left) >= DROP_SIZE:
            team = tuple(left[:DROP_SIZE])
            drop = nearest_drop(view, team, [plan] * DROP_SIZE, rest.spots(self.step))
            if drop is None:
                break
            view.drops.append(drop)
            _order_drop(state, drop, play)
            del left[:DROP_SIZE]
        if left:
            text = f"Still in reserve: {id_ranges(left)}. A drop needs three units and safe hexes."
            note(state, text, play)


def _order_drop(state: State, drop: Drop, play: Play) -> None:
    state.reserve = [unit for unit in state.reserve if unit not in drop.units]
    state.drops.append(drop)
    text = f"The UN aims a drop: {drop_text(drop)}."
    play.announce(text, events.DROP, map(spot_name, drop.hexes), seat=UN, actors=drop.units)
