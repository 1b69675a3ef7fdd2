"""Names of several words, and the characters and stars that they stand for."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.engine.words import COURTESIES, Words
from pbem.games.xj7128.state import Character, Known, Story

PARTY = "Party"
MOST_WORDS = 4

_RESERVED = re.compile(r"[SP]\d+|VS|BY|AND|STUN|SURPRISE|TRAITS|SECRET|REFEREE|RANGE")
_WORD = re.compile(r"[^\W\d_](?:[^\W_]|['’]){1,15}")


def person(word: str) -> str | None:
    """One word of a character's name."""
    return _capitalised(word) if _WORD.fullmatch(word) and not _RESERVED.fullmatch(word) else None


def star_word(word: str) -> str | None:
    return _capitalised(word) if re.fullmatch(r"(?:[^\W_]|['’]){1,16}", word) else None


def _capitalised(word: str) -> str:
    word = word.capitalize().replace("’", "'")
    return word.title() if word[1:2] == "'" else word


def take_name(words: Words, what: str, until: Collection[str] = (), most: int = MOST_WORDS) -> str:
    """Take a character's name, up to a word that cannot be part of one."""
    if words.peek() in until:
        most = 1
    parts = [words.take(person, what)]
    while len(parts) < most and words.peek() not in (*until, *COURTESIES):
        if not (part := words.maybe(person)):
            break
        parts.append(part)
    return " ".join(parts)


def is_deliberate(line: str, verb: str, name: str) -> bool:
    """Whether a line is an order and not chat, going by its capitals, quotation marks or digits."""
    return verb in line or name in line or bool(re.search(r'["\d]', line))


def find_character(characters: Mapping[str, Character | None], name: str) -> str | None:
    """The character with this name, or with these words in its name: Mira for Mira Vance.

    A name of several words may also be part of a title, as Sandra Cole is.
    """
    if name in characters:
        return name
    found = [
        whole
        for whole, sheet in characters.items()
        if f" {name} " in f" {whole} "
        or (sheet and " " in name and f" {name} " in f" {sheet.title.title()} ")
    ]
    if found[1:]:
        raise Refused(f"{name} could be {listed(found, 'or')}.", "1.2", "Write the whole name.")
    return found[0] if found else None


def characters_named(known: Known, parts: Sequence[str]) -> list[str]:
    """The characters that a row of words names. PARTY is every player's who is not out."""
    found: list[str] = []
    while parts:
        length, names = _longest_name(known, parts)
        found += names
        parts = parts[length:]
    if not found:
        raise Refused("The whole party is out.", "1.3", "Heal them with SHEET PARTY STRUCTURE +10.")
    return found


def party(known: Known) -> list[str]:
    return [known.character_of(seat) for seat in known.table.players]


def _longest_name(known: Known, parts: Sequence[str]) -> tuple[int, list[str]]:
    for length in range(min(MOST_WORDS, len(parts)), 0, -1):
        if length == 1 and parts[0] == PARTY:
            return 1, [name for name in party(known) if known.characters[name].traits["structure"]]
        if name := find_character(known.characters, " ".join(parts[:length])):
            return length, [name]
    legal = f"There are {listed(list(known.characters))}. SHEET {parts[0]} makes a new one."
    raise Refused(f"There is no sheet for {parts[0]}.", "4.1", legal)


def star_named(story: Story, name: str) -> str:
    if name in story.stars:
        return name
    near = difflib.get_close_matches(name, story.stars, 1)
    legal = f"Did you mean {near[0]}?" if near else f"Add it: STAR {name} NEAR {story.star} 2"
    raise Refused(f"The chart has no star {name}.", "4.2", legal)
