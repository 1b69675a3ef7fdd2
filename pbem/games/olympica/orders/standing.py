"""Standing orders, which answer questions without a mail (13.1)."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pbem.engine.orders import Order, Refused, Timing
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import happenings
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.orders.answers import BEFORE_THE_TURN
from pbem.games.olympica.position import State, View
from pbem.games.olympica.resolve.questions import settle


@dataclass(frozen=True)
class _StandingOrder(Order[State, View]):
    choices: ClassVar[tuple[str, ...]]
    sides: ClassVar[tuple[str, ...]] = (WEB, UN)

    choice: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.expect(*cls.choices))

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
        play.whisper(seat, text, happenings.STANDING)
        question = state.question
        if question and question.side == seat:
            settle(state, play)

    def _check_side(self, seat: str) -> None:
        if seat not in self.sides:
            legal = "The UN's are RETREAT AUTO|ASK and LOSSES AUTO|ASK."
            raise Refused(f"{self.verb} is a standing order of the Web's.", "13.1", legal)


class StandingRetreat(_StandingOrder):
    verb, choices = "RETREAT", ("AUTO", "ASK")
    syntax = "RETREAT AUTO|ASK"
    summary = "Standing order: let the judge pick the enemy's worst retreat (the default), or ask."
    examples = ("RETREAT ASK", "RETREAT AUTO")


class StandingLosses(_StandingOrder):
    verb, choices = "LOSSES", ("AUTO", "ASK")
    syntax = "LOSSES AUTO|ASK"
    summary = "Standing order: pay for an exchange with the cheapest firers (the default), or ask."
    examples = ("LOSSES ASK", "LOSSES AUTO")


class StandingConvert(_StandingOrder):
    verb, choices, sides = "CONVERT", ("ALWAYS", "INFANTRY", "NEVER", "ASK"), (WEB,)
    syntax = "CONVERT ALWAYS|INFANTRY|NEVER|ASK"
    summary = "Standing order: when to convert. INFANTRY skips tank attempts that risk a unit."
    examples = ("CONVERT INFANTRY", "CONVERT ASK")


class StandingDrops(_StandingOrder):
    verb, choices, sides = "DROPS", ("ASK", "AUTO", "NEVER"), (WEB,)
    syntax = "DROPS ASK|AUTO|NEVER"
    summary = "Standing order: be asked about drops (the default), let the judge shift, or never."
    examples = ("DROPS AUTO", "DROPS NEVER")
