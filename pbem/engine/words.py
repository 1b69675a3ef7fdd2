"""The words of one typed line, as a parser takes them."""

import re
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_RANGE = re.compile(r"\b([A-Z]+)(\d{1,2})-(?:\1)?(\d{1,2})\b")
_GAPS = str.maketrans(dict.fromkeys(',->→:()*`"', " "))
_FILLERS = frozenset({"TO", "AT"})

COURTESIES = ("PLEASE", "PLS", "THANKS", "THANK", "YOU")
"""Polite words that may follow an order or a command."""


class Unreadable(Exception):
    """A line cannot be read as an order. The text says why."""

    def __init__(self, reason: str, *, meant: bool = False) -> None:
        """`meant` says that the line is surely an attempt at an order, however like prose."""
        super().__init__(reason)
        self.meant = meant
        self.prose = False
        """Set when the verb only starts a sentence, as IF often does."""


def split_words(line: str) -> list[str]:
    """Upper-case words, without punctuation and fillers. `H1-H3` becomes three words."""
    line = line.upper().rstrip(".! ")
    if not line.replace(" ", "").isalnum():
        line = _RANGE.sub(_spell_range, line).translate(_GAPS)
    words = line.split()
    return words if _FILLERS.isdisjoint(words) else [it for it in words if it not in _FILLERS]


def first_word(line: str) -> str:
    return next(iter(split_words(line)), "")


def _spell_range(found: re.Match[str]) -> str:
    first, last = sorted((int(found[2]), int(found[3])))
    return " ".join(f"{found[1]}{number}" for number in range(first, last + 1))


class Words:
    """A cursor over what follows a line's verb."""

    def __init__(
        self, words: list[str], line: str = "", read_order: Callable[[str], object] = str
    ) -> None:
        """`read_order` parses a whole order, for a phrase that holds others."""
        self.read_order = read_order
        self.words = words
        self.line = line
        self.taken = 0

    def __bool__(self) -> bool:
        return self.taken < len(self.words)

    def peek(self) -> str:
        return self.words[self.taken] if self.taken < len(self.words) else ""

    def accept(self, *keywords: str) -> str:
        """Take the next word if it is one of these. Otherwise give ""."""
        word = self.peek()
        if word not in keywords:
            return ""
        self.taken += 1
        return word

    def skip_courtesies(self) -> None:
        while self.accept(*COURTESIES):
            pass

    def expect(self, *keywords: str) -> str:
        if word := self.accept(*keywords):
            return word
        raise self.lacking(" or ".join(keywords))

    def maybe(self, read: Callable[[str], T | None]) -> T | None:
        """Take the next word if `read` makes something of it."""
        value = read(self.words[self.taken]) if self.taken < len(self.words) else None
        if value is not None:
            self.taken += 1
        return value

    def take(self, read: Callable[[str], T | None], what: str) -> T:
        """Take the next word, or raise Unreadable. `what` reads like "a hex such as 1210"."""
        value = self.maybe(read)
        if value is None:
            raise self.lacking(what)
        return value

    def many(self, read: Callable[[str], T | None], what: str = "") -> tuple[T, ...]:
        """Take words while `read` knows them: at least one, if `what` is given."""
        values = []
        while (value := self.maybe(read)) is not None:
            values.append(value)
        if what and not values:
            raise self.lacking(what)
        return tuple(values)

    def text(self) -> str:
        """Take all that follows the verb exactly as typed, for messages, names and numbers."""
        self.taken = len(self.words)
        return re.sub(r"^\W*\w+[*`]*[:,]?", "", self.line).strip()

    def lacking(self, what: str) -> Unreadable:
        if self:
            return Unreadable(f'Where it says "{self.peek()[:40]}", it needs {what}.')
        return Unreadable(f"It stops too soon: it needs {what}.")


def number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else None
