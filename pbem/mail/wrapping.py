"""Undoing what a mail app did to long lines."""

import re
from enum import Enum, auto

from pbem.mail.echo import SentText, letters, looks_like_order
from pbem.mail.fence import BOTTOM_MARK, TOP_MARK
from pbem.mail.lines import Piece, Role

_NARROWEST_FLOW = 66  # RFC 3676 4.2 suggests wrapping between here and 78.
_USUAL_WRAP = 70
_WIDEST_WRAP = 80
_NARROW_QUOTE = 60
_NARROWEST_QUOTE = 30
_CONTEXT = 600
_LIST_ITEM = re.compile(r"\s*(?:\d{1,3}[.):]|[-*•–—#])")
_FIGURE = re.compile(r"\s*[A-Za-z]{0,2}\d")


class Flow(Enum):
    """The `format` and `delsp` of a plain part (RFC 3676), or the unwrapped text of HTML."""

    FIXED = auto()
    FLOWED = auto()
    FLOWED_DELSP = auto()
    UNWRAPPED = auto()


def unwrap(pieces: list[Piece], flow: Flow) -> list[str]:
    """The loose lines, each whole again."""
    lines: list[list[str]] = []
    above = ""
    for piece in pieces:
        line = piece.text if piece.role is Role.LOOSE else ""
        if flow in (Flow.FLOWED, Flow.FLOWED_DELSP):
            line = line.removeprefix(" ")  # RFC 3676 4.4
        if line and above and _was_wrapped(lines[-1][0], above, line, flow):
            lines[-1][-1] = above[:-1] if flow is Flow.FLOWED_DELSP else above.rstrip() + " "
            lines[-1].append(line)
        elif line:
            lines.append([line])
        above = line
    return ["".join(parts).strip() for parts in lines]


def _was_wrapped(opening: str, above: str, line: str, flow: Flow) -> bool:
    if flow is Flow.UNWRAPPED or _LIST_ITEM.match(line[:20]):
        return False
    carries_on = looks_like_order(opening) and line[0].islower()
    if flow is Flow.FIXED:
        full = len(above) <= _WIDEST_WRAP and _overflows(above, line, _USUAL_WRAP)
        return full and (carries_on or bool(_FIGURE.match(line[:20])))
    # A space at the end of a short line is more often a thumb's than a mail app's.
    full = _overflows(above, line, _NARROWEST_FLOW) or len(above.encode()) > _WIDEST_WRAP
    return above.endswith(" ") and (full or line[0].isdigit())


def _overflows(above: str, line: str, width: int) -> bool:
    """Whether the first word of `line` would not have fitted on the line above."""
    return len(above.rstrip()) + 1 + len(line.lstrip()[:_CONTEXT].partition(" ")[0]) > width


def find_lost_marks(pieces: list[Piece], sent: SentText) -> None:
    """Find the ends of quoted lines that were wrapped on to a line with no ">"."""
    marked = [index for index, piece in enumerate(pieces) if piece.role is Role.MARKED]
    width = _quote_width(pieces, marked)
    in_report = False
    for index in marked:
        quote = pieces[index].text
        if TOP_MARK in quote or BOTTOM_MARK in quote:
            in_report = quote.rfind(TOP_MARK) > quote.rfind(BOTTOM_MARK)
        above = quote[-_CONTEXT:].split("\n")[-2:]
        for at in range(index + 1, len(pieces)):
            if pieces[at].role is not Role.LOOSE or BOTTOM_MARK in above[-1]:
                break
            line, below = pieces[at].text, _quote_at(pieces, at + 1)
            if sent and letters(above[-1]) and sent.has(above[-1]):
                pieces[at].role = _role_by_sent_text(above, line, below, width, sent)
            elif _seems_wrapped(above[-1], line, width, in_report, bool(below)):
                pieces[at].role = Role.ASIDE
            if pieces[at].role is Role.LOOSE:
                break
            above = [above[-1], line]


def _quote_at(pieces: list[Piece], index: int) -> str:
    quoted = index < len(pieces) and pieces[index].role is Role.MARKED
    return pieces[index].text[:_CONTEXT] if quoted else ""


def _quote_width(pieces: list[Piece], marked: list[int]) -> int:
    """The column at which quoted lines seem to have been wrapped."""
    lines = (line for index in marked for line in pieces[index].text[-_CONTEXT:].split("\n"))
    longest = min(max((len(line.rstrip()) for line in lines), default=0), _WIDEST_WRAP)
    tails = sum(
        _overflows(pieces[index].text[-_CONTEXT:].rpartition("\n")[2], after.text, longest)
        for index in marked
        for after in pieces[index + 1 : index + 2]
        if after.role is Role.LOOSE and not looks_like_order(after.text)
    )
    return max(longest, _NARROWEST_QUOTE if tails >= 2 else _NARROW_QUOTE)


def _role_by_sent_text(above: list[str], line: str, below: str, width: int, sent: SentText) -> Role:
    above = above if sent.has(*above) else above[-1:]
    if not sent.has(*above, line):
        return Role.LOOSE
    if sent.splits_a_line(above, line) and _overflows(above[-1], line, _NARROWEST_QUOTE):
        return Role.ECHO
    # This is the report's next line. Either its mark was lost, or the player took it off.
    in_place = letters(below) and sent.has(*above, line, letters(below)[:12])
    return Role.ASIDE if in_place or _overflows(above[-1], line, width) else Role.LOOSE


def _seems_wrapped(above: str, line: str, width: int, in_report: bool, quote_follows: bool) -> bool:
    if len(above) > _WIDEST_WRAP + 20 or not _overflows(above, line, width):
        return False
    mid_sentence = not above.rstrip().endswith((".", "?", "!", ":"))
    return in_report or (mid_sentence and (quote_follows or line[0].islower()))
