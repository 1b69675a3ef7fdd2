"""What people write in the story. All that follows the verb is text, never an order."""

import re
from dataclasses import dataclass
from typing import Self

from pbem.engine.events import SPEECH
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.prose import unfold
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128.events import with_referee
from pbem.games.xj7128.orders.base import RefereeOrder, StoryOrder
from pbem.games.xj7128.orders.names import find_character, person
from pbem.games.xj7128.state import REFEREE, Known, State


def _speech(words: Words) -> str:
    text = words.text()
    if unfold(text):
        return text
    raise Unreadable("It needs some text after it, on the same line.")


@dataclass(frozen=True)
class Narrate(RefereeOrder):
    verb = "NARRATE"
    syntax = "NARRATE text"
    free_text = True
    runs_on = True
    summary = (
        "The referee tells everyone what happens, and the players then owe an answer. For "
        "paragraphs, write NARRATE alone, the text below it, and END NARRATE."
    )
    examples = ("NARRATE The statue moves",)
    text: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(_speech(words))

    def run(self, state: State, seat: str, play: Play) -> None:
        table = state.table
        play.announce(unfold(self.text), SPEECH, seat=seat, actors=["The referee"])
        if (story := table.story) and not (table.battle or table.fight):  # 4.3
            if not story.scene or story.awaited != table.players:
                story.scene += 1
            story.awaited = list(table.players)


@dataclass(frozen=True)
class Act(StoryOrder):
    verb = "ACT"
    syntax = "ACT text"
    free_text = True
    runs_on = True
    summary = "Tells everyone what your character does or says. END ACT closes several lines."
    examples = ("ACT I search the stadium",)
    text: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(_speech(words))

    def permit(self, known: Known, seat: str) -> None:
        self.story(known)
        if seat == REFEREE:
            raise Refused("ACT is for the players.", "4.3", "The referee uses NARRATE.")

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story(state)
        speaker = f"{state.character_of(seat)} ({seat})"
        play.announce(unfold(self.text), SPEECH, seat=seat, actors=[speaker])
        story.stop_waiting_for(seat)


@dataclass(frozen=True)
class Whisper(StoryOrder):
    verb = "WHISPER"
    syntax = "WHISPER seat|character text"
    free_text = True
    runs_on = True
    summary = "Writes to one seat in secret. A referee hears every whisper."
    examples = ("WHISPER p2 You hear steps",)
    listener: str
    text: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        found = re.fullmatch(r"(?is)(?:to\s+)?([\w'’]{1,16})[:,]?\s+(.+)", words.text())
        if not (found and unfold(found[2])):
            raise Unreadable("It needs a seat, and then some text on the same line.")
        listener = found[1].lower()
        return cls(REFEREE if listener in ("gm", "ref") else listener, found[2])

    def permit(self, known: Known, seat: str) -> None:
        """Allow it in every scenario, because allies in a battle may whisper too."""

    def run(self, state: State, seat: str, play: Play) -> None:
        known = {name: each for name, each in state.characters.items() if each.known}
        name = find_character(known, person(self.listener.upper()) or "") or ""
        listener = known[name].seat if name else self.listener
        # The name's other words, if they were typed, are not part of the message.
        rest = re.escape(name.partition(" ")[2])
        text = re.sub(rf"(?i)^{rest}[:,]?\s", "", self.text) if rest else self.text
        others = [each for each in state.table.seats if each != seat]
        if listener not in others:
            reason = f'You cannot whisper to "{self.listener}".'
            names = [
                f"{each} ({state.character_of(each)})"
                if state.table.story and each != REFEREE
                else each
                for each in others
            ]
            raise Refused(reason, "4.1", f"Start with {listed(names, 'or')}.")
        author = "The referee" if seat == REFEREE else seat
        play.whisper(
            with_referee(seat, listener),
            unfold(text),
            SPEECH,
            seat=seat,
            actors=[f"{author}, only to {listener}"],
            targets=[listener],
        )
