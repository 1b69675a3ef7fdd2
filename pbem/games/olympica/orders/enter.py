"""ENTER (9.7, 13.6)."""

from collections.abc import Sequence
from typing import Self

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import WEB, Counter, read_id
from pbem.games.olympica.events import tell
from pbem.games.olympica.lines import pairs_line
from pbem.games.olympica.orders.groups import (
    ALL,
    GoalOrder,
    Group,
    Rest,
    note,
    note_passed_over,
    take_goal,
)
from pbem.games.olympica.orders.nouns import check_may_act, pick_ids, take_pairs
from pbem.games.olympica.orders.phased import PicksOrder
from pbem.games.olympica.rules.auto.approach import by_distance
from pbem.games.olympica.rules.auto.estimates import middle
from pbem.games.olympica.rules.deployment import (
    MOST_ENTRIES,
    entries_left,
    entry_edge,
    entry_hexes,
    is_entry_hex,
    returnable,
)
from pbem.games.olympica.state import Position, State
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import nearest, some_of


class Enter(PicksOrder[list[Counter]]):
    verb = "ENTER"
    step = "reinforce"
    sides = (WEB,)
    syntax = "ENTER unit hex"
    summary = "Bring back dead Web infantry: on the east edge on odd turns, the west on even."
    examples = ("ENTER W4 2512", "ENTER W1 0110 W2 0111")

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(*take_pairs(words, "a dead unit such as W4"))

    def uses(self) -> Sequence[str]:
        return [f"{pick}'s return" for pick in self.picks if read_id(pick)]

    def check(self, view: View) -> None:
        super().check(view)
        for pick in filter(read_id, self.picks):
            check_may_act(view, WEB, pick)

    def make_plan(self, position: Position, seat: str) -> list[Counter]:
        dead = returnable(position)
        ids = pick_ids(self.picks, dead, "9.7")
        units = [Counter(each, seat, hex_) for each, hex_ in zip(ids, self.hexes, strict=True)]
        try:
            for index, unit in enumerate(units):
                _check_entry(position, unit, dead, units[:index])
        except Refused as refusal:
            refusal.suggestion = _nearest_entries(position, units)
            raise
        return units

    def carry_out(self, state: State, plan: list[Counter], play: Play) -> None:
        for unit in plan:
            state.dead.remove(unit.id)
            state.ledger.entered.append(unit.id)
            state.put(unit)
            text = f"{unit.id} returns as a reinforcement in {spot_name(unit.spot)}."
            tell(play, text, events.ENTER, [unit.spot], [unit], weight=Weight.NOTABLE)


def _nearest_entries(position: Position, units: list[Counter]) -> str:
    """The order for as many of these as can return, each on the nearest free hex of the edge."""
    wanted = {unit.id: unit.spot for unit in units if unit.id in returnable(position)}
    free = entry_hexes(position)
    chosen = []
    for unit_id in list(wanted)[: min(entries_left(position), len(free))]:
        hex_ = by_distance(position.board, free, wanted[unit_id])[0]
        free.remove(hex_)
        chosen.append((unit_id, hex_))
    return pairs_line("ENTER", chosen) if chosen else ""


class EnterNear(GoalOrder):
    verb = "ENTER"
    step = "reinforce"
    sides = (WEB,)
    syntax = "ENTER group [NEAR hex|counter]"
    summary = "Bring back as many as may return, on the free edge hexes nearest to a hex."
    examples = ("ENTER ALL", "ENTER ALL NEAR 2512", "ENTER W1-W4 NEAR 0110", "ENTER W1 AUTO")

    @classmethod
    def parse(cls, words: Words) -> Self:
        group = ALL if words.accept("AUTO") else Group.take_some(words)
        is_several = group.letters or group.some[1:] or group.ids[1:]
        if words.accept("AUTO") or (is_several and not words):
            return cls(group, "")
        if words.peek() in ("TOWARD", "TOWARDS"):  # That is two orders: see the idioms.
            raise words.lacking("NEAR")
        return cls(group, take_goal(words, bare=bool(group.letters)))

    def make_plan(self, position: Position, seat: str) -> Spot:
        """With no goal it takes the middle of the zone, which says nothing about the generator."""
        return super().make_plan(position, seat) if self.goal != "" else middle(position.board)

    def carry_out(self, state: State, plan: Spot, play: Play) -> None:
        rest = Rest.of(play, self)
        dead = returnable(state)
        members = self.members(dead, rest)
        named = sum(len(order.picks) for order in rest.later if isinstance(order, Enter))
        free = set(entry_hexes(state)) - rest.spots(self.step)
        hexes = by_distance(state.board, free, plan)[: max(entries_left(state) - named, 0)]
        chosen = dict(zip([each for each in members if each in dead], hexes, strict=False))
        order = Enter(tuple(chosen), tuple(chosen.values()))
        order.carry_out(state, order.make_plan(state, WEB), play)
        reasons = {
            each: f"{each} must wait for a later turn." if each in dead else f"{each} is not dead."
            for each in members
            if each not in chosen
        }
        note_passed_over(state, reasons, play)
        if not members:
            note(state, "No dead infantry is left to bring back.", play)


def _check_entry(
    position: Position, unit: Counter, dead: list[str], earlier: list[Counter]
) -> None:
    """`earlier` are the units that the same order brings back before this one."""
    for other in earlier:
        dead = [each for each in dead if each != other.id]
    if unit.id not in dead:
        legal = f"You can bring back {some_of(dead)}." if dead else "None is dead."
        raise Refused(f"{unit.id} is not dead Web infantry.", "9.7", legal)
    if entries_left(position) <= len(earlier):
        reason = f"{unit.id} is one too many: at most {MOST_ENTRIES} units return in a turn."
        raise Refused(reason, "9.7", "The rest can return next turn.")
    taken = [other.spot for other in earlier]
    if unit.spot in taken or not is_entry_hex(position, unit.spot):
        name = spot_name(unit.spot)
        hexes = [hex_ for hex_ in entry_hexes(position) if hex_ not in taken]
        edge = f"the {entry_edge(position)} edge, where units return on turn {position.turn}"
        free = nearest(position.board, hexes, unit.spot)
        legal = f"It can enter at {free}." if free else "That edge is full."
        raise Refused(f"{name} is not a free surface hex of {edge}.", "9.7", legal, [name])
