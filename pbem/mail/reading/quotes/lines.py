"""Cuts a body into unquoted lines and quotations, and rejoins lines that a mail app wrapped."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from pbem.mail.fence import BOTTOM_MARK, TOP_MARK, mark_fences

MAX_PIECES = 8_000
SIGNATURE_MARK = "\x03"  # Ends each line that the HTML marks as a signature.
WIDEST_WRAP = 80
_NARROWEST_FLOW = 66  # RFC 3676 4.2 suggests wrapping between here and 78.
_USUAL_WRAP = 70
_LIST_ITEM = re.compile(r"\s*(?:\d{1,3}[.):]|[-*•–—#])")
HAS_OPERAND = re.compile(r"[A-Za-z]{3,} +[A-Za-z]{1,2}\d")
_FIGURE = re.compile(r"\s*[A-Za-z]{0,2}\d")
_PIECE_ACTS = re.compile(r"[A-Za-z]\d{1,2} (?:to|[a-z]{2,}s) ")
_ENDS_ORDER = re.compile(r"\d{4}(?:U?|\D* (?!(?:and|then|with|else|otherwise|plus)$)[a-z]+)$")


class Role(Enum):
    LOOSE = auto()  # A line that counts as typed unless a later step finds otherwise.
    BLANK = auto()
    MARKED = auto()  # A run of lines that begin with ">".
    FENCED = auto()  # From an unmarked top fence to the bottom one, or as far as it goes.
    BOTTOM = auto()  # An unmarked bottom fence whose top is missing.
    HEADER = auto()  # Introduces a quotation.
    ECHO = auto()  # The judge's own words, after which the sender may type again.
    EXCERPT = auto()  # The judge's own words, in a quotation that may go on.
    ASIDE = auto()  # Not run, though it may have been typed.
    SIGNATURE = auto()  # Marked as one by dashes, by the HTML or by an app's "Sent from".


OPEN = (Role.LOOSE, Role.BLANK)
"""The roles of the pieces that no step has yet taken for a quotation or a signature."""


@dataclass(slots=True)
class Piece:
    role: Role
    text: str
    is_signature: bool = False
    starts_paragraph: bool = False


_PIECE = re.compile(
    rf"""(?P<HEADER>^>>>\ [^\n]{{9,200}}\ >>>[ ]*$)  # GroupWise, which marks nothing below it.
    |(?P<MARKED>^[ \t]*+>[^\n]*+(?:\n\s*+>[^\n]*+)*+)
    |(?P<FENCED>{TOP_MARK}[^{TOP_MARK}{BOTTOM_MARK}]*+{BOTTOM_MARK}?)
    |(?P<BOTTOM>{BOTTOM_MARK})
    |(?P<BLANK>\n\s*(?=\n))
    |(?P<LOOSE>[^\n{TOP_MARK}{BOTTOM_MARK}]++)""",
    re.VERBOSE | re.MULTILINE,
)
# Android's mail app puts its banner on the same line as the last typed words.
_RUN_ON_BANNER = re.compile(r"-------- (?<=[^\s-]-------- )(?=[^\n-]{5,40} --------)")


def cut(text: str) -> list[Piece]:
    """The first MAX_PIECES pieces. A quotation of any length is one piece."""
    text = _RUN_ON_BANNER.sub("\n-------- ", mark_fences(text), count=1)
    pieces = []
    for found in islice(_PIECE.finditer(text), MAX_PIECES):
        words = found[0].replace(SIGNATURE_MARK, "")
        role = Role[str(found.lastgroup)] if words.strip() else Role.BLANK
        pieces.append(Piece(role, words, is_signature=words != found[0]))
    return pieces


class Flow(Enum):
    """The `format` and `delsp` of a plain part (RFC 3676), or the unwrapped text of HTML."""

    FIXED = auto()
    FLOWED = auto()
    FLOWED_DELSP = auto()
    UNWRAPPED = auto()


def unwrap(pieces: list[Piece], flow: Flow) -> list[Piece]:
    """The typed lines, each joined again if it was wrapped."""
    lines: list[Piece] = []
    above = ""
    for piece in pieces:
        line = piece.text if piece.role is Role.LOOSE else ""
        if flow in (Flow.FLOWED, Flow.FLOWED_DELSP):
            line = line.removeprefix(" ")  # RFC 3676 4.4
        if line and above and _was_wrapped(above, line, flow):
            start = lines[-1].text
            start = start[:-1] if flow is Flow.FLOWED_DELSP else start.rstrip() + " "
            lines[-1].text = start + line
        elif line:
            lines.append(Piece(Role.LOOSE, line, piece.is_signature, starts_paragraph=not above))
        above = line
    return lines


def _was_wrapped(above: str, line: str, flow: Flow) -> bool:
    if flow is Flow.UNWRAPPED or _LIST_ITEM.match(line[:20]):
        return False
    if HAS_OPERAND.match(line[:40]) and not any(map(str.isdigit, above[-8:])):
        return False  # Joined to a message, this order would be shown to the opponent.
    if flow is Flow.FIXED:
        full = len(above) <= WIDEST_WRAP and overflows(above, line, _USUAL_WRAP)
        # Words may be an order or more of a message, and only the grammar can tell which.
        if full and _PIECE_ACTS.match(line[:40]) and _ENDS_ORDER.search(above):
            return False  # "W1 goes…" starts an order of its own.
        if above.rstrip().endswith(".") and line[0].isalpha():
            return False  # A new sentence.
        return full and bool(_FIGURE.match(line[:20]))
    # A space at the end of a short line was more likely typed than added by a mail app.
    full = overflows(above, line, _NARROWEST_FLOW) or len(above.encode()) > WIDEST_WRAP
    return above.endswith(" ") and (full or line[0].isdigit())


def overflows(above: str, line: str, width: int) -> bool:
    """Whether the first word of `line` would not have fitted on the line above."""
    return len(above.rstrip()) + 1 + len(line.lstrip()[:width].partition(" ")[0]) > width
