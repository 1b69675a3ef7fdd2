"""The items and the notes on a character's sheet (4.5)."""

from dataclasses import dataclass
from typing import ClassVar, Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, split_words
from pbem.games.xj7128 import events
from pbem.games.xj7128.events import with_referee
from pbem.games.xj7128.orders import names
from pbem.games.xj7128.orders.base import StoryOrder, typed_text
from pbem.games.xj7128.state import REFEREE, State

_MOST_ENTRIES = 20


@dataclass(frozen=True)
class SheetEntry(StoryOrder):
    """An order about a line on a sheet: the sender's own, unless a name and a colon come first."""

    free_text = True
    longest: ClassVar[int] = 300
    text: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        text = typed_text(words, cls.verb)
        if not 0 < len(text) <= cls.longest:
            raise Unreadable(f"It needs some text, of at most {cls.longest} letters.")
        return cls(text)

    def owner_and_text(self, state: State, seat: str) -> tuple[str, str]:
        self.story(state)
        start, _, rest = self.text.partition(":")
        name = " ".join(names.person(word) or word for word in split_words(start))
        seen = {n: each for n, each in state.characters.items() if each.known or seat == REFEREE}
        if rest.strip() and (owner := names.find_character(seen, name)):
            return owner, rest.strip()
        if seat == REFEREE:
            legal = f"Write a name and a colon first, as in: {self.verb} {names.party(state)[0]}: …"
            raise Refused("It names no sheet.", "4.5", legal)
        return state.character_of(seat), self.text


def _check_room(name: str, entries: list[str]) -> None:
    if len(entries) >= _MOST_ENTRIES:
        raise Refused(f"{name}'s sheet has room for {_MOST_ENTRIES}.", "4.5", "ERASE one first.")


def _entry_like(name: str, entries: list[str], text: str) -> str:
    """The entry that is this text, or else the only one that holds it."""
    wanted = text.lower().rstrip(".")
    same = [entry for entry in entries if entry.lower().rstrip(".") == wanted]
    found = same[:1] or [entry for entry in entries if wanted in entry.lower()]
    if len(set(found)) != 1:
        quoted = listed([f'"{entry[:40]}"' for entry in entries]) or "nothing"
        raise Refused(f'"{text[:40]}" is not one entry of {name}\'s.', "4.5", f"It has {quoted}.")
    return found[0]


def _tell_of_item(state: State, seat: str, name: str, text: str, play: Play) -> None:
    if state.characters[name].known:
        play.announce(text, events.SHEET, seat=seat, targets=[name])
    else:
        play.whisper(REFEREE, text, events.SHEET, seat=seat, targets=[name])


def _tell_of_note(state: State, seat: str, name: str, text: str, play: Play) -> None:
    audience = with_referee(state.characters[name].seat)
    play.whisper(audience, text, events.SHEET, seat=seat, targets=[name])


@dataclass(frozen=True)
class Item(SheetEntry):
    verb = "ITEM"
    syntax = "ITEM [name:] text"
    summary = "Adds an item to a sheet. A player who names another character hands one over."
    examples = ("ITEM a coil of rope", "ITEM Zan: a nickel stone")
    longest = 120

    def run(self, state: State, seat: str, play: Play) -> None:
        name, item = self.owner_and_text(state, seat)
        character = state.characters[name]
        _check_room(name, character.items)
        if seat in (REFEREE, character.seat):
            text = f"{name} now has: {item}"
        else:
            giver = state.character_of(seat)
            item = _entry_like(giver, state.characters[giver].items, item)
            state.characters[giver].items.remove(item)
            text = f"{giver} hands {name}: {item}"
        character.items.append(item)
        _tell_of_item(state, seat, name, text, play)


@dataclass(frozen=True)
class Memo(SheetEntry):
    verb = "MEMO"
    syntax = "MEMO [name:] text"
    summary = "Keeps a note on a sheet. Only that character's player and the referee read it."
    examples = ("MEMO The keeper owes me a favour", "MEMO Zan: You have seen this ship before")

    def run(self, state: State, seat: str, play: Play) -> None:
        name, note = self.owner_and_text(state, seat)
        if seat != REFEREE:  # A player's note about another character is the player's own.
            name = state.character_of(seat)
            note = self.text
        _check_room(name, state.notes.get(name, []))
        state.notes.setdefault(name, []).append(note)
        _tell_of_note(state, seat, name, f"Noted on {name}'s sheet: {note}", play)


@dataclass(frozen=True)
class Erase(SheetEntry):
    verb = "ERASE"
    syntax = "ERASE [name:] text"
    summary = "Takes an item or a note off your sheet, by some of its words. A referee names whose."
    examples = ("ERASE rope",)

    def run(self, state: State, seat: str, play: Play) -> None:
        name, text = self.owner_and_text(state, seat)
        if seat not in (REFEREE, state.characters[name].seat):
            name = state.character_of(seat)
            text = self.text
        items = state.characters[name].items
        notes = state.notes.get(name, [])
        entry = _entry_like(name, [*items, *notes], text)
        if entry in items:
            items.remove(entry)
            _tell_of_item(state, seat, name, f"{name} no longer has: {entry}", play)
        else:
            notes.remove(entry)
            _tell_of_note(state, seat, name, f"Erased from {name}'s sheet: {entry}", play)
