"""Answers to the judge's questions, and the standing orders that answer without a mail (13.1)."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pbem.engine.orders import Order, Refused, Timing
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, read_spot, spot_name
from pbem.games.olympica.counters import UN, WEB, read_id
from pbem.games.olympica.orders.nouns import A_HEX, A_UNIT, take_ids, take_stops
from pbem.games.olympica.rules import questions
from pbem.games.olympica.rules.deployment import LONGEST_SHIFT, NEAR_GENERATOR, shifts
from pbem.games.olympica.rules.forced_moves import retreat_to, retreats, why_no_retreat
from pbem.games.olympica.rules.movement import check_on_map
from pbem.games.olympica.rules.questions import settle
from pbem.games.olympica.rules.strength import loss_choices, pays
from pbem.games.olympica.state import STANDING_ORDERS, AskLosses, State
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import nearest, some_of

BEFORE_THE_TURN = -1
"""The rank of answers and standing orders."""


class Answer(Order[State, View]):
    """The engine runs one only while the question that it answers is open."""

    @property
    def timing(self) -> Timing:
        return Timing.ANSWER

    def rank(self, state: State, seat: str) -> int:
        return BEFORE_THE_TURN

    def apply(self, state: State, seat: str, play: Play) -> None:
        self.answer(state, play)
        settle(state, play)

    def answer(self, state: State, play: Play) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Retreat(Answer):
    verb = "RETREAT"
    syntax = "RETREAT unit hex [VIA hex]"
    summary = "When asked, say where an enemy unit retreats."
    examples = ("RETREAT H1 1012", "RETREAT H1 1111 VIA 1011")

    unit: str
    end: Spot
    via: Spot | None = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        unit = words.take(read_id, A_UNIT)
        *via, end = take_stops(words)
        if via[1:]:
            raise Unreadable("A retreat is two steps, so it passes one hex (rule 8.1).")
        return cls(unit, end, *via)

    def answers(self, question: str) -> bool:
        return question == f"retreat {self.unit}"

    def answer(self, state: State, play: Play) -> None:
        unit = state.counters[self.unit]
        check_on_map(state, self.end)
        path = retreat_to(state, unit, self.end, self.via)
        if path is None:
            ends = nearest(state.board, {path[-1] for path in retreats(state, unit)}, self.end)
            reason = why_no_retreat(state, unit, self.end, self.via)
            raise Refused(reason, "8.1, 8.2", f"It can retreat to {ends}.")
        questions.answer_retreat(state, unit, path, play)


@dataclass(frozen=True)
class Lose(Answer):
    verb = "LOSE"
    syntax = "LOSE unit…"
    summary = "When asked, say which firers you give up in an exchange."
    examples = ("LOSE H2", "LOSE L1 L2")

    units: tuple[str, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(take_ids(words))

    def answers(self, question: str) -> bool:
        return question == "losses"

    def answer(self, state: State, play: Play) -> None:
        question = state.question
        assert isinstance(question, AskLosses)
        firers = question.firers
        owed = question.owed
        if not pays(self.units, firers, owed):
            reason = f"You must give up {owed} printed CS of {listed(firers)}, and no extra unit."
            choices = some_of(f"LOSE {' '.join(each)}" for each in loss_choices(firers, owed))
            raise Refused(reason, "6.4", f"Write {choices}.")
        questions.answer_losses(state, self.units, play)


@dataclass(frozen=True)
class ShiftDrop(Answer):
    verb = "SHIFT"
    syntax = "SHIFT unit hex"
    summary = "When asked, move a drop near the generator up to 3 hexes, by one of its units."
    examples = ("SHIFT T1 1303",)

    unit: str
    hex: Spot

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(
            words.take(read_id, "a unit of the drop, such as T1"), words.take(read_spot, A_HEX)
        )

    def answers(self, question: str) -> bool:
        return question == "shift"

    def answer(self, state: State, play: Play) -> None:
        check_on_map(state, self.hex)
        legal = shifts(state)
        ends = {
            shift.new.hexes[shift.new.units.index(self.unit)]: shift
            for shift in legal
            if self.unit in shift.new.units
        }
        if not ends:
            units = dict.fromkeys(shift.old.units[0] for shift in legal)
            reason = f"{self.unit} is in no drop within {NEAR_GENERATOR} hexes of the generator"
            others = (
                f"You can shift the drop of {some_of(units)}, or LAND." if legal else "Send LAND."
            )
            raise Refused(f"{reason} that has room to shift.", "9.3", others)
        if self.hex not in ends:
            reason = (
                f"{self.unit} cannot be shifted to {spot_name(self.hex)}. A drop moves 1 to"
                f" {LONGEST_SHIFT} hexes, and stays on the map and off other counters and drops."
            )
            raise Refused(reason, "9.3", f"It can go to {nearest(state.board, ends, self.hex)}.")
        questions.answer_shift(state, ends[self.hex], play)


@dataclass(frozen=True)
class Land(Answer):
    verb = "LAND"
    syntax = "LAND"
    summary = "When asked, let every drop land where the UN aimed it."
    examples = ("LAND",)

    def answers(self, question: str) -> bool:
        return question == "shift"

    def answer(self, state: State, play: Play) -> None:
        questions.answer_shift(state, None, play)


@dataclass(frozen=True)
class StandingOrder(Order[State, View]):
    sides: ClassVar[tuple[str, ...]] = (WEB, UN)

    choice: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.expect(*STANDING_ORDERS[cls.verb]))

    @property
    def timing(self) -> Timing:
        return Timing.ANY_TIME

    def rank(self, state: State, seat: str) -> int:
        return BEFORE_THE_TURN

    def check(self, view: View) -> None:
        self._check_side(view.viewer)

    def apply(self, state: State, seat: str, play: Play) -> None:
        self._check_side(seat)
        state.standing[seat] = replace(state.standing[seat], **{self.verb.lower(): self.choice})
        text = f"Your standing order is now {self.verb} {self.choice}."
        play.whisper(seat, text, events.STANDING, seat=seat)
        question = state.question
        if question and question.side == seat:
            settle(state, play)

    def _check_side(self, seat: str) -> None:
        if seat not in self.sides:
            legal = "The UN's are RETREAT AUTO|ASK and LOSSES AUTO|ASK."
            raise Refused(f"{self.verb} is a standing order of the Web's.", "13.1", legal)


class StandingRetreat(StandingOrder):
    verb = "RETREAT"
    syntax = "RETREAT AUTO|ASK"
    summary = "Standing order: let the judge pick the enemy's worst retreat (the default), or ask."
    examples = ("RETREAT ASK", "RETREAT AUTO")


class StandingLosses(StandingOrder):
    verb = "LOSSES"
    syntax = "LOSSES AUTO|ASK"
    summary = "Standing order: pay for an exchange with the cheapest firers (the default), or ask."
    examples = ("LOSSES ASK", "LOSSES AUTO")


class StandingDrops(StandingOrder):
    verb = "DROPS"
    sides = (WEB,)
    syntax = "DROPS ASK|AUTO|NEVER"
    summary = "Standing order: be asked about drops (the default), let the judge shift, or never."
    examples = ("DROPS AUTO", "DROPS NEVER")


class StandingFixes(StandingOrder):
    verb = "FIXES"
    syntax = "FIXES ASK|AUTO"
    summary = (
        "Standing order: be asked about a miscount (the default), or let the judge fix it. "
        "A unit then goes as far as it safely can, and a firer that cannot join in is left out."
    )
    examples = ("FIXES AUTO", "FIXES ASK")
