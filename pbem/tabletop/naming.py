"""How orders name figures, squads and squares."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pbem.engine.orders import Refused
from pbem.engine.words import Words
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, read_square, square_name
from pbem.tabletop.table import Table

_NAME = re.compile(r"[A-Z][A-Z0-9]{0,15}")
_TOWARD = ("TOWARD", "TOWARDS")
_KEYWORDS = frozenset({*_TOWARD, "WITH", "NEAREST", "AUTO"})


class Destination(NamedTuple):
    square: Square
    toward: bool


def read_name(word: str) -> str | None:
    """A word that could name a figure or a squad."""
    return word if _NAME.fullmatch(word) and word not in _KEYWORDS else None


def take_destination(words: Words) -> Destination:
    toward = bool(words.accept(*_TOWARD))
    return Destination(words.take(read_square, "a square such as 1812"), toward)


def named(word: str, squads: Mapping[str, str]) -> list[str]:
    """The figure of that name, or else the figures of that squad. `squads` has each one's squad."""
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
        raise Refused(reason, legal=f"The nearest squares that are not: {beside}.")
