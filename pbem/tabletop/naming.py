"""How orders name figures, squads and squares."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.engine.orders import Refused
from pbem.engine.words import Words, split_words
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, read_square, square_name
from pbem.tabletop.table import Table

_NAME = re.compile(r"[A-Z][A-Z0-9]{0,15}")
_KEYWORDS = frozenset({"TOWARD", "TOWARDS", "WITH", "NEAREST", "AUTO"})
_SUBJECT_FIRST = re.compile(
    r"(?i)(?P<who>[a-z]\w*)[:,]? +(?P<verb>move|jump|fire|shoot|attack|assault|charge)s? +"
    r"(?P<rest>.+?)[.! ]*"
)
_ATTACKS = ("ATTACK", "ASSAULT", "CHARGE")


class Destination(NamedTuple):
    square: Square
    toward: bool


class Target(NamedTuple):
    """What an order aims at: a figure or squad by name, or else the nearest enemy."""

    name: str = ""
    kind: str = ""
    """Limits NEAREST to one kind of enemy, as in NEAREST BUG."""


@dataclass(frozen=True)
class TargetParser:
    """Reads targets and destinations, given one game's names."""

    read: Callable[[str], str | None]
    """Turns a word into the name of a figure or squad, or None."""
    prefixes: Sequence[str] = ()
    """Words that may come before a name, such as a colour."""
    kinds: Sequence[str] = ()
    """Words that may follow NEAREST."""
    landmarks: Mapping[str, Square] = field(default_factory=dict)
    """Squares that have a name. A move to one always goes as far as it can."""

    def name(self, words: Words, what: str) -> str:
        """Take a name. `what` says what is needed, for the error."""
        while words.accept(*self.prefixes):
            pass
        return words.take(self.read, what)

    def target(self, words: Words, what: str) -> Target:
        """Take `name` or `NEAREST [kind]`."""
        skip_the(words)
        if self._accept_nearest(words):
            words.accept("ENEMY")
            return Target(kind=words.accept(*self.kinds))
        return Target(self.name(words, what))

    def destination(self, words: Words, what: str) -> Destination | Target:
        """Take `[TOWARD] square`, `[TOWARD] landmark` or `[TOWARD] target`."""
        toward = bool(words.accept("TOWARD", "TOWARDS"))
        skip_the(words)
        if landmark := words.accept(*self.landmarks):
            return Destination(self.landmarks[landmark], toward=True)
        if (square := words.maybe(read_square)) is not None:
            return Destination(square, toward)
        return self.target(words, what)

    def _accept_nearest(self, words: Words) -> bool:
        # A player may have called a squad Closest.
        spellings = ["NEAREST"] if self.read("CLOSEST") else ["NEAREST", "CLOSEST"]
        return bool(words.accept(*spellings))


def skip_the(words: Words) -> None:
    """Skip "the" before a name. As the last word it is the name: a squad may be called The."""
    if len(words.words) > words.taken + 1:
        words.accept("THE")


def read_name(word: str) -> str | None:
    """Return the word if it could name a figure or a squad."""
    return word if _NAME.fullmatch(word) and word not in _KEYWORDS else None


def as_an_order(line: str, names: str, synonyms: Mapping[str, str]) -> str:
    """Rewrite `Blue moves to 1812` with its verb first, and replace a synonym of the verb.

    A line with no word that matches the pattern `names` is prose, and is left alone.
    """
    found = _SUBJECT_FIRST.fullmatch(line)
    if not (found or line.partition(" ")[0].upper() in synonyms):
        return line
    if not any(re.fullmatch(names, word) for word in split_words(line)[1:]):
        return line
    if found and re.fullmatch(names, found["who"].upper()):
        who, verb, rest = found.groups()
        line = f"{verb} {rest} WITH {who}" if verb.upper() in _ATTACKS else f"{verb} {who} {rest}"
    verb, space, rest = line.partition(" ")
    return f"{synonyms.get(verb.upper(), verb)}{space}{rest}"


def named(word: str, squads: Mapping[str, str]) -> list[str]:
    """List the figure of that name, or else that squad's. `squads` maps figures to squads."""
    word = word.upper()
    figure = [figure for figure in squads if figure.upper() == word]
    return figure or [figure for figure, squad in squads.items() if squad.upper() == word]


def check_on_table(table: Table, square: Square) -> None:
    if square not in table:
        legal = f"Squares run from 0101 to {square_name(table.squares[-1])}: column, then row."
        raise Refused(f"{square_name(square)} is off the table.", legal=legal)


def check_square(table: Table, square: Square) -> None:
    """Refuse a square where no figure could stand."""
    check_on_table(table, square)
    if square in table.walls:
        beside = ", ".join(map(square_name, by_range(square, table.standable)[:3]))
        reason = f"{square_name(square)} is a {table.terrain(square).value}."
        raise Refused(reason, legal=f"The nearest squares without a wall are {beside}.")


def check_destination(table: Table, where: Destination) -> None:
    """Refuse a square that is off the table, or a wall unless the move is only toward it."""
    if where.toward:
        check_on_table(table, where.square)
    else:
        check_square(table, where.square)
