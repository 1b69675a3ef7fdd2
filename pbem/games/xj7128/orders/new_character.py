"""A player makes a character, before play (1.2)."""

from dataclasses import dataclass
from typing import Self

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import COURTESIES, Unreadable, Words
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import CREW, READY_MADE
from pbem.games.xj7128.orders import names, nouns
from pbem.games.xj7128.orders.base import StoryOrder
from pbem.games.xj7128.rules.sheets import roll_trait
from pbem.games.xj7128.state import REFEREE, Known, State
from pbem.games.xj7128.wording import spell_trait

_MOST_OWN_TRAITS = 3


class NewCharacterOrder(StoryOrder):
    def permit(self, known: Known, seat: str) -> None:
        if seat not in self.story(known).mustering:
            legal = "The referee changes any sheet with SHEET."
            raise Refused(f"{self.verb} is for a player who has not begun to play.", "1.2", legal)


@dataclass(frozen=True)
class Reroll(NewCharacterOrder):
    verb = "REROLL"
    syntax = "REROLL"
    examples = ("REROLL",)
    summary = "Rolls your Mental Status again, as often as you like before play."

    @classmethod
    def parse(cls, words: Words) -> Self:
        if words.accept("MENTAL", "MS"):
            words.accept("STATUS")
        return cls()

    def run(self, state: State, seat: str, play: Play) -> None:
        name = state.character_of(seat)
        mental = state.characters[name].traits["mental"] = roll_trait("mental", play)
        play.announce(
            f"{name} rolls Mental Status again: {mental:g}.",
            events.SHEET,
            seat=seat,
            targets=[name],
        )


@dataclass(frozen=True)
class AddTrait(NewCharacterOrder):
    verb = "TRAIT"
    syntax = "TRAIT name"
    examples = ("TRAIT Piloting",)
    summary = f"Rolls a trait of your own making. Before play you may add {_MOST_OWN_TRAITS}."
    trait: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(nouns.take_own_trait(words))

    def run(self, state: State, seat: str, play: Play) -> None:
        name = state.character_of(seat)
        character = state.characters[name]
        title = spell_trait(self.trait)
        if self.trait in character.traits:
            raise Refused(f"{name} already has {title}.", "1.4", "A trait is rolled once.")
        if len(character.own_traits) >= _MOST_OWN_TRAITS:
            legal = "The referee can add more with SHEET."
            raise Refused(f"{name} has {_MOST_OWN_TRAITS} traits of your making.", "1.4", legal)
        value = character.traits[self.trait] = roll_trait(self.trait, play)
        play.announce(f"{name} rolls {title}: {value:g}.", events.SHEET, seat=seat, targets=[name])


@dataclass(frozen=True)
class ChooseCharacter(NewCharacterOrder):
    verb = "CHARACTER"
    syntax = "CHARACTER name"
    examples = ('CHARACTER "Mira Vance"', "CHARACTER Cole")
    summary = "Names your character, or swaps it for one of the Valor's crew."
    name: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        name = " ".join(words.many(names.person))
        is_chat = " " in name and not names.is_deliberate(words.line, cls.verb, name)
        if not name or words or is_chat or len(words.words) > names.MOST_WORDS:
            reason = (
                f"A name is 1 to {names.MOST_WORDS} words of 2 to 16 letters, each with a capital, "
                "and not a seat's or a ship's."
            )
            raise Unreadable(reason, meant=len(words.words) <= 3)
        if " " in name and (
            taken := set(words.words) & {*nouns.SHEET_WORDS, "WITH", "ON", *COURTESIES}
        ):
            raise Unreadable(
                f"{min(taken)} is a word of the orders, so it cannot be in a name.", meant=True
            )
        crew = (
            key for key, each in CREW.items() if " " in name and each.title.endswith(f" {name}")
        )
        return cls(next(crew, name))

    def run(self, state: State, seat: str, play: Play) -> None:
        old = state.character_of(seat)
        characters = state.characters
        holder = characters.get(self.name)
        if self.name in CREW and holder and holder.seat == REFEREE:
            holder.seat = seat
            self._give_up(state, old)
            self._return_notes(state, play)
            play.announce(
                f"{seat} now plays {holder.title or self.name}.",
                events.SHEET,
                seat=seat,
                targets=[self.name],
            )
        elif self.name != old:
            self._check_free(state, old, play)
            characters[self.name] = characters.pop(old)
            play.announce(
                f"{seat}'s character is now called {self.name}.",
                events.SHEET,
                seat=seat,
                targets=[self.name],
            )

        if notes := state.notes.pop(old, None):
            state.notes.setdefault(self.name, []).extend(notes)

    def _check_free(self, state: State, old: str, play: Play) -> None:
        if old in CREW:
            legal = "Keep it, or take another of the crew."
            raise Refused(f"{old} is ready-made, and cannot be renamed.", "1.2", legal)
        holder = state.characters.get(self.name)
        taken = Refused(f"The name {self.name} is taken.", "1.2", "Choose another.")
        if self.name in (*READY_MADE, names.PARTY) or (holder and holder.known):
            raise taken
        play.reveal()  # One of the referee's hidden sheets may have this name.
        if holder:
            raise taken

    def _return_notes(self, state: State, play: Play) -> None:
        """Take the referee's notes off a sheet that passes to a player, as they are secret."""
        if notes := state.notes.pop(self.name, None):
            quoted = listed(f'"{note}"' for note in notes)
            text = f"A player has taken {self.name}, so these notes are off that sheet: {quoted}."
            play.whisper(REFEREE, text, events.SHEET, targets=[self.name], weight=Weight.NOTABLE)

    def _give_up(self, state: State, name: str) -> None:
        if name in CREW:
            state.characters[name].seat = REFEREE
        else:
            del state.characters[name]
