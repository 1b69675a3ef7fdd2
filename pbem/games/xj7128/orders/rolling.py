"""The referee's dice (1.1, 4.1)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.orders import names, nouns
from pbem.games.xj7128.orders.base import RefereeOrder
from pbem.games.xj7128.rules.dice import percentile, spell_roll, succeeds
from pbem.games.xj7128.state import REFEREE, State
from pbem.games.xj7128.wording import spell_trait, spell_traits

_MOST_DICE = 20
_MOST_SIDES = 1000


def _tell(play: Play, text: str, secret: bool, targets: Sequence[str] = ()) -> None:
    if secret:
        play.whisper(REFEREE, f"In secret: {text}", events.ROLL, seat=REFEREE, targets=targets)
    else:
        play.announce(text, events.ROLL, seat=REFEREE, targets=targets)


def _ending(words: Words) -> tuple[int, bool]:
    modifier = words.maybe(nouns.signed) or 0
    secret = bool(words.accept("SECRET", "SECRETLY"))
    nouns.expect_end(words)
    return modifier, secret


@dataclass(frozen=True)
class TraitTest(RefereeOrder):
    verb = "TEST"
    syntax = "TEST name|PARTY trait [+n|-n] [SECRET]"
    summary = "The referee tests a trait: a percentile roll below it succeeds."
    examples = ("TEST Zan ENERGY -10", "TEST PARTY MENTAL SECRET", "TEST Zan TRAIT Piloting")
    name: str
    trait: str
    modifier: int
    secret: bool

    @classmethod
    def parse(cls, words: Words) -> Self:
        in_capitals = cls.verb in words.line
        words = nouns.with_signs(words)
        until = (*nouns.TRAIT_WORDS, "TRAIT", "SECRETLY")
        name = names.take_name(words, "a character's name", until, names.MOST_WORDS + 1)
        trait = nouns.take_own_trait(words) if words.accept("TRAIT") else nouns.maybe_trait(words)
        if not trait and in_capitals and " " in name:
            name, _, trait = name.rpartition(" ")
        if not trait:
            raise words.lacking("VITALITY, ENERGY, MENTAL, STRUCTURE, or TRAIT and its name")
        return cls(name, trait.lower(), *_ending(words))

    def run(self, state: State, seat: str, play: Play) -> None:
        self.story(state)
        tested = self._tested(state)
        passes = 0
        for name in tested:
            character = state.characters[name]
            roll = percentile(play, secret=self.secret)
            chance = round(character.traits[self.trait] + self.modifier, 1)
            against = f" against {chance:g}" if character.known or self.secret else ""
            passes += succeeds(roll, chance)
            verdict = "passes" if succeeds(roll, chance) else "fails"
            text = f"{name} {verdict} a test of {spell_trait(self.trait)}{against}"
            _tell(play, f"{text} ({spell_roll(roll)}).", self.secret, [name])
        state.note_result(success=2 * passes >= len(tested))
        if not self.secret:
            state.begin_play(tested)

    def _tested(self, state: State) -> list[str]:
        """Those of the characters named who have the trait."""
        named = names.characters_named(state, self.name.split())
        if found := [name for name in named if self.trait in state.characters[name].traits]:
            return found
        trait = spell_trait(self.trait)
        sheet = spell_traits(state.characters[named[0]])
        legal = f"{named[0]} has {sheet}. To add it: SHEET {named[0]} TRAIT {trait} 50"
        raise Refused(f"Nobody named has a trait {trait}.", "1.4", legal)


@dataclass(frozen=True)
class RollDice(RefereeOrder):
    verb = "ROLL"
    syntax = "ROLL NdM [+n|-n] [SECRET]"
    summary = "The referee rolls dice. A secret roll can be verified when the game is over."
    examples = ("ROLL 2d10", "ROLL d100 +5 SECRET")
    count: int
    sides: int
    modifier: int
    secret: bool

    @classmethod
    def parse(cls, words: Words) -> Self:
        words = nouns.with_signs(words)
        dice = words.take(re.compile("([0-9]{0,6})D([0-9]{1,6})").fullmatch, "dice such as 2d10")
        count, sides = int(dice[1] or 1), int(dice[2])
        if not (1 <= count <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
            limits = f"Roll 1 to {_MOST_DICE} dice of 2 to {_MOST_SIDES} sides."
            raise Unreadable(limits, meant=True)
        return cls(count, sides, *_ending(words))

    def run(self, state: State, seat: str, play: Play) -> None:
        total = sum(play.roll(self.sides, secret=self.secret) for _ in range(self.count))
        dice = f"{self.count}d{self.sides}"
        if self.modifier:
            dice += f"{self.modifier:+}"
        _tell(play, f"The referee rolls {dice}: {total + self.modifier}.", self.secret)
