"""A body cut into pieces: each loose line by itself, and each quotation whole."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from pbem.mail.fence import BOTTOM_MARK, TOP_MARK, mark_fences

MAX_PIECES = 8_000


class Role(Enum):
    LOOSE = auto()  # A line that counts as typed unless a later step finds otherwise.
    BLANK = auto()
    MARKED = auto()  # A run of lines that begin with ">".
    FENCED = auto()  # From an unmarked top fence to the bottom one, or as far as it goes.
    BOTTOM = auto()  # An unmarked bottom fence whose top is missing.
    HEADER = auto()  # Introduces a quotation.
    ECHO = auto()  # Certainly the judge's own words.
    ASIDE = auto()  # Not run, though it may have been typed.


@dataclass(slots=True)
class Piece:
    role: Role
    text: str


_PIECE = re.compile(
    rf"""(?P<HEADER>^>>>\ [^\n]{{9,200}}\ >>>[ ]*$)  # GroupWise, which marks nothing below it.
    |(?P<MARKED>^[ \t]*+>[^\n]*+(?:\n\s*+>[^\n]*+)*+)
    |(?P<FENCED>{TOP_MARK}[^{TOP_MARK}{BOTTOM_MARK}]*+{BOTTOM_MARK}?)
    |(?P<BOTTOM>{BOTTOM_MARK})
    |(?P<BLANK>\n\s*(?=\n))
    |(?P<LOOSE>[^\n{TOP_MARK}{BOTTOM_MARK}]++)""",
    re.VERBOSE | re.MULTILINE,
)
_LINE = re.compile(r"\S[^\n]*")
# Android's mail app runs its banner on from the last typed line.
_RUN_ON_BANNER = re.compile(r"-------- (?<=[^\s-]-------- )(?=[^\n-]{5,40} --------)")


def cut(text: str) -> list[Piece]:
    """The first MAX_PIECES pieces. However long a quotation is, it is passed in one step."""
    text = _RUN_ON_BANNER.sub("\n-------- ", mark_fences(text), count=1)
    found = islice(_PIECE.finditer(text), MAX_PIECES)
    pieces = (Piece(Role[str(match.lastgroup)], match[0]) for match in found)
    return [Piece(Role.BLANK, "") if piece.text.isspace() else piece for piece in pieces]


def first_lines(text: str, most: int) -> list[str]:
    """The first lines that are not blank, stripped."""
    return [line[0].rstrip() for line in islice(_LINE.finditer(text), most)]
