"""Readers for what follows a command's verb."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import ClassVar, Self

from pbem.engine.registry import find_game, game_id, game_ids, game_title, is_working, letters
from pbem.engine.words import COURTESIES, Unreadable, Words
from pbem.service import players
from pbem.service.commands.base import Command
from pbem.service.transaction import Transaction
from pbem.store.tables import UNFINISHED, GameStatus, Player

ADDRESS = re.compile(r"[a-z0-9_][a-z0-9_.+'=-]{0,63}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,8}")
_LINK = re.compile(r"[<(\[]mailto:[^\s>)\]]*[>)\]]|mailto:")
_TITLE_WORDS = 8


def rest(words: Words, skip: int = 0) -> str:
    """The text as typed, after the verb and `skip` more words."""
    parts = re.split(r"[\s:=]+", words.text(), maxsplit=skip) if skip else [words.text()]
    return parts[skip].strip() if len(parts) > skip else ""


def plain_words(text: str) -> list[str]:
    """Lower-case words, without the links and punctuation that mail apps and habit add."""
    text = re.sub(r"\s*=\s*", "=", _LINK.sub(" ", text.lower()))
    return [word for part in text.split() if (word := part.strip("\"'‘’<>[](),.!*`"))]


def one_word(text: str, what: str, *, optional: bool = False) -> str:
    found = [word for word in plain_words(text) if word.upper() not in COURTESIES]
    if len(found) > 1 or not (found or optional):
        raise Unreadable(f"It needs {what}, and nothing else.")
    return found[0] if found else ""


def take_game(words: list[str], *, any_title: bool = False) -> str:
    """Remove a game's id or title from the start of some words, and give its id, or "" if none.

    A game's other titles count only with `any_title`, since to HELP a variant's name is a topic.
    """
    starts = {letters("".join(words[:length])): length for length in range(_TITLE_WORDS, 0, -1)}
    by_id = [kind for start in starts if (kind := game_id(start))]
    # Only a loaded game has a title, so all the games are loaded only if no id fits.
    for kind in by_id or game_ids():
        others = find_game(kind).other_titles if any_title and is_working(kind) else ()
        names = (kind, game_title(kind), *others)
        if length := max(starts.get(letters(name), 0) for name in names):
            del words[:length]
            return kind
    return ""


def whole_game(text: str, *, any_title: bool = False) -> str:
    """Give the id of the game whose id or title is all of a text, or "" if there is none."""
    words = plain_words(text)
    kind = take_game(words, any_title=any_title) if words else ""
    return "" if words else kind


def address(text: str) -> str:
    found = one_word(text, "one mail address")
    if not ADDRESS.fullmatch(found):
        raise Unreadable(f'"{found}" is not a mail address.', meant="@" in found)
    return found


def message(text: str) -> str:
    if not text:
        raise Unreadable("It needs some text.")
    return text


@dataclass(frozen=True)
class GameCommand(Command):
    """A command whose one argument is a game's name."""

    names_any_game: ClassVar[bool] = False
    """Whether the game may be one that the sender is not yet in."""
    name: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(one_word(words.text(), "the game's name"))

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        if not self.name.isalpha() or self.verb in typed:
            return False
        seats = players.seats_of(tx, player, *UNFINISHED, GameStatus.OVER) if player else ()
        own = [record.name for _, record in seats]
        public = self.names_any_game and tx.game_named(self.name)
        known = public or tx.tournament_named(self.name)
        return not (known or get_close_matches(self.name, own, 1, 0.8))
