"""Groups of units, such as H1-H6, TANKS and ALL EXCEPT B1, and what their orders share (13.4)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

from pbem.engine.conditions import other_orders
from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, read_spot
from pbem.games.olympica.counters import WEB, in_order, kind_of, read_id
from pbem.games.olympica.orders.nouns import A_HEX, check_in_play, enemy_counter, own_counter
from pbem.games.olympica.orders.phased import PhasedOrder, Plan
from pbem.games.olympica.rules.auto.estimates import middle
from pbem.games.olympica.state import Position, State
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import id_ranges
from pbem.tabletop.groups import EVERYONE, EXCEPT

A_GROUP = "units, such as H1-H6, TANKS or ALL"
TOWARD = ("TOWARD", "TOWARDS", "NEAR", "AROUND")
_EVERY_KIND = "THLFBGSWD"
_COUNTABLE = frozenset("THLFSWD")
_PLURALS = {
    "TANKS": "T",
    "HEAVIES": "H",
    "LIGHTS": "L",
    "INFANTRY": "HLW",
    "LIFTERS": "F",
    "STRONGPOINTS": "S",
    "DUMMIES": "D",
}
_SINGULARS = {
    "TANK": "T",
    "HEAVY": "H",
    "LIGHT": "L",
    "LIFTER": "F",
    "STRONGPOINT": "S",
    "DUMMY": "D",
}
"""Alone, such a word means one unit. It means a kind after ALL or EXCEPT, or before INFANTRY."""
_SMALL_WORDS = ("THE", "MY", "OF", "OTHER", "REMAINING", "LASER")
_LONGEST_MAIL = 200
"""In orders. A group is slow to work out, and no turn needs nearly so many."""


@dataclass(frozen=True)
class Group:
    ids: tuple[str, ...] = ()
    letters: str = ""
    """The kinds that it takes whole."""
    excepted: "Group | None" = None
    some: str = ""
    """A letter for each unit that may be any of its kind: TTT is three tanks."""

    @classmethod
    def take_some(cls, words: Words) -> Self:
        """Read a group of units off the map, where T T T stands for any three tanks."""
        group = cls()
        while group == cls() or words.peek() in _COUNTABLE or _starts_member(words.peek()):
            if letter := words.accept(*_COUNTABLE):
                group = replace(group, some=group.some + letter)
            else:
                more = cls.take(words)
                ids, letters = group.ids + more.ids, group.letters + more.letters
                group = cls(ids, letters, more.excepted, group.some)
        return group

    @classmethod
    def take(cls, words: Words, what: str = A_GROUP) -> Self:
        ids, letters = _take_members(words, what, whole=False)
        if not words.accept(*EXCEPT):
            return cls(ids, letters)
        words.accept("FOR")
        return cls(ids, letters, cls(*_take_members(words, "the units to leave out", whole=True)))

    def __contains__(self, counter_id: str) -> bool:
        named = counter_id in self.ids or counter_id[0] in self.letters
        return named and not (self.excepted and counter_id in self.excepted)

    @property
    def is_everyone(self) -> bool:
        return self.letters == _EVERY_KIND

    @property
    def breadth(self) -> int:
        """A unit that two lines of a mail could take goes to the one with less breadth."""
        return 1 + len({*self.letters, *self.some})

    def among(self, ids: Iterable[str]) -> list[str]:
        """Its members: those named by id, as written, and then those of `ids` that fit."""
        members = dict.fromkeys([*self.ids, *in_order(ids)])
        others = [each for each in members if each not in self.ids]
        alike = {letter: [each for each in others if each[0] == letter] for letter in self.some}
        picked = {each for it, ids in alike.items() for each in ids[: self.some.count(it)]}
        return [each for each in members if each in self or each in picked]

    def check(self, position: Position, seat: str) -> None:
        """Refuse an id that could never be this seat's. One that has died is only passed over."""
        for counter_id in (*self.ids, *(self.excepted.ids if self.excepted else ())):
            check_in_play(position, counter_id)
            known = (*position.counters, *position.reserve, *position.dead)
            if kind_of(counter_id).side == WEB and (seat != WEB or counter_id not in known):
                own_counter(position, seat, counter_id)


ALL = Group(letters=_EVERY_KIND)


def _take_members(words: Words, what: str, whole: bool) -> tuple[tuple[str, ...], str]:
    ids: list[str] = []
    letters = ""
    while True:
        _skip_small_words(words)
        everyone = bool(words.accept(*EVERYONE, "REST", "OTHERS"))
        _skip_small_words(words)
        if kind := _take_kind(words, whole or everyone):
            following = read_id(words.peek())
            # In "tanks T1 and T2", the kind only describes the ids.
            if everyone or not following or following[0] not in kind:
                letters += kind
        elif everyone:
            words.accept("UNITS", "COUNTERS", "ELSE")
            letters += _EVERY_KIND
        else:
            ids.append(words.take(read_id, what))
        is_joined = words.accept("AND", "&", "+") and words.peek() not in _COUNTABLE
        if not is_joined and not _starts_member(words.peek()):
            return tuple(dict.fromkeys(ids)), "".join(it for it in _EVERY_KIND if it in letters)


def _skip_small_words(words: Words) -> None:
    while words.accept(*_SMALL_WORDS):
        pass


def _take_kind(words: Words, whole: bool) -> str:
    before_infantry = words.words[words.taken + 1 :][:1] == ["INFANTRY"]
    if (whole or before_infantry) and (letter := words.maybe(_SINGULARS.get)):
        if letter in "HL":
            words.accept("INFANTRY")
        return letter
    return words.maybe(_PLURALS.get) or ""


def _starts_member(word: str) -> bool:
    return bool(read_id(word)) or word in _PLURALS or word in _SINGULARS


Goal = Spot | str
"""A spot, or the id of a counter."""


def take_goal(words: Words, bare: bool) -> Goal:
    """Read `TOWARD hex` or `TOWARD counter`. If `bare`, a hex alone will do."""
    if bare and (spot := words.maybe(read_spot)) is not None:
        return spot
    if not words.accept(*TOWARD):
        raise words.lacking(f"TOWARD or NEAR, and {A_HEX}")
    words.accept("THE")
    return words.maybe(read_id) or words.take(read_spot, f"{A_HEX}, or a counter's id")


def find_goal(position: Position, seat: str, goal: Goal) -> Spot:
    """For the UN, a face-down generator is taken to be in the middle of the zone (4.3)."""
    if not isinstance(goal, str):
        return goal
    counter = position.counters.get(goal)
    if counter and counter.side == seat:
        return counter.spot
    if goal == "G" and (counter is None or counter.hidden):
        return middle(position.board)
    if counter is None and kind_of(goal).side == seat:
        return own_counter(position, seat, goal).spot
    return enemy_counter(position, seat, goal).spot


class Rest(NamedTuple):
    """The other orders of a mail, as a group's order must allow for them."""

    earlier: list[PhasedOrder[Any]]
    later: list[PhasedOrder[Any]]

    @classmethod
    def of(cls, play: Play, order: Order[State, View]) -> Self:
        earlier, later = other_orders(play, order)
        return cls(_phased(earlier), _phased(later))

    def spots(self, step: str) -> set[Spot]:
        """The spots that later lines of this phase name, and so want left free."""
        plain = [each for each in self.later if not isinstance(each, GroupOrder)]
        return {spot for order in plain if order.step == step for spot in order.spots}


def _phased(orders: Sequence[Order[State, View]]) -> list[PhasedOrder[Any]]:
    return [order for order in orders if isinstance(order, PhasedOrder)]


@dataclass(frozen=True)
class GroupOrder(PhasedOrder[Plan]):
    """Its members are found when it runs, from the seat's view. One that cannot act gets a note."""

    takes_all: ClassVar[bool] = True
    """False if it may leave members unused, for later lines to take."""
    group: Group

    @property
    def breadth(self) -> int:
        return self.group.breadth

    @property
    def takes_group(self) -> bool:
        return True

    def needs(self, unit_id: str, step: str) -> bool:
        return step == self.step and unit_id in self.group

    def check(self, view: View) -> None:
        super().check(view)
        self.group.check(view, view.viewer)

    def apply(self, state: State, seat: str, play: Play) -> None:
        if len(play.mail) > _LONGEST_MAIL:
            reason = f"A mail with a group may have at most {_LONGEST_MAIL} orders."
            raise Refused(reason, "13.4", "Send fewer.")
        self.group.check(state, seat)
        super().apply(state, seat, play)

    def members(self, ids: Iterable[str], rest: Rest) -> list[str]:
        """The group's members among `ids`, without those that have a narrower line of their own."""
        earlier = [it for it in rest.earlier if not isinstance(it, GroupOrder) or it.takes_all]
        narrower = [order for order in earlier + rest.later if order.breadth < self.breadth]

        def is_free(unit_id: str) -> bool:
            return not any(order.needs(unit_id, self.step) for order in narrower)

        return list(filter(is_free, self.group.among(filter(is_free, ids))))


@dataclass(frozen=True)
class GoalOrder(GroupOrder[Spot]):
    """Sends a group toward a goal, or puts it down near one."""

    goal: Goal

    @property
    def spots(self) -> Sequence[Spot]:
        return () if isinstance(self.goal, str) else (self.goal,)

    def check(self, view: View) -> None:
        super().check(view)
        if self.goal and isinstance(self.goal, str):
            check_in_play(view, self.goal)

    def make_plan(self, position: Position, seat: str) -> Spot:
        return find_goal(position, seat, self.goal)


def note(state: State, text: str, play: Play) -> None:
    """Tell the side that is acting, and nobody else."""
    seat = state.phase.side
    play.whisper(seat, text, events.NOTE, seat=seat)


def note_passed_over(state: State, reasons: dict[str, str], play: Play) -> None:
    """Say why each of these units did nothing. A reason may start with its unit's id."""
    alike: dict[str, list[str]] = {}
    for unit_id, reason in reasons.items():
        alike.setdefault(reason.removeprefix(unit_id), []).append(unit_id)
    sentences = [
        f"Each of {id_ranges(ids)}{why}" if ids[1:] and why.startswith(" ") else reasons[ids[0]]
        for why, ids in alike.items()
    ]
    if sentences:
        note(state, f"Passed over: {' '.join(sentences)}", play)


def absence(view: View, unit_id: str) -> str:
    """Why a unit that was named is not the viewer's to order, or "" if it is."""
    try:
        own_counter(view, view.viewer, unit_id)
    except Refused as refusal:
        return refusal.reason
    return ""
