"""Separates what the sender typed from what they quoted.

Where a line could be either, it is set aside: it is not run, and the judge can say so.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from pbem.mail.characters import plain_line, without_pgp
from pbem.mail.fence import BOTTOM_MARK, TOP_MARK
from pbem.mail.reading import mime
from pbem.mail.reading.quotes.attributions import LOOKAHEAD, header_length
from pbem.mail.reading.quotes.lines import MAX_PIECES, OPEN, Flow, Piece, Role, cut, unwrap
from pbem.mail.reading.quotes.sent_text import SentText, find_lost_marks, letters, may_be_order
from pbem.mail.reading.quotes.signatures import find_signatures

MAX_SET_ASIDE = 1_000

_LONGEST_HEADER = 400
_MOST_COMPARED = 200_000
_FENCE = re.compile(f"([{TOP_MARK}{BOTTOM_MARK}])")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """A body's lines. Only those in `typed` may be run.

    `set_aside` holds the quoted lines that the judge did not write.
    `marked_signature` holds a signature marked by dashes, by the HTML or by an app's "Sent from".
    `signature` holds the indexes into `typed` of the lines of an unmarked signature.
    `paragraphs` holds those of the lines that start a paragraph.
    """

    typed: tuple[str, ...] = ()
    set_aside: tuple[str, ...] = ()
    marked_signature: tuple[str, ...] = ()
    signature: frozenset[int] = frozenset()
    paragraphs: frozenset[int] = frozenset()


def read_text(text: str, flow: Flow, sent: SentText, sender: str) -> Reading:
    pieces = cut(without_pgp(text))
    find_lost_marks(pieces, sent)
    _find_headers(pieces)
    _find_echoes(pieces, sent)
    _find_previews(pieces)
    _find_reports_without_top(pieces)
    _find_unmarked_quotations(pieces)
    find_signatures(pieces, sender)
    if len(pieces) == MAX_PIECES and not _ends_in_quotation(pieces):
        raise mime.OverLimit(mime.TOO_LONG)
    lines = [(plain, line) for line in unwrap(pieces, flow) if (plain := plain_line(line.text))]
    mime.check_length([plain for plain, _ in lines])
    return Reading(
        typed=tuple(plain for plain, _ in lines),
        set_aside=_cleaned(_unread_lines(pieces, sent)),
        marked_signature=_cleaned(piece.text for piece in pieces if piece.role is Role.SIGNATURE),
        signature=frozenset(at for at, (_, line) in enumerate(lines) if line.is_signature),
        paragraphs=frozenset(at for at, (_, line) in enumerate(lines) if line.starts_paragraph),
    )


def _cleaned(lines: Iterator[str]) -> tuple[str, ...]:
    return tuple(islice(filter(letters, map(plain_line, lines)), MAX_SET_ASIDE))


def _find_headers(pieces: list[Piece]) -> None:
    lines = [p.text[:_LONGEST_HEADER].strip() if p.role in OPEN else ">" for p in pieces]
    for index, piece in enumerate(pieces):
        if piece.role is Role.LOOSE:
            length = header_length(lines[index : index + LOOKAHEAD])
            _set_role(pieces[index : index + length], Role.HEADER)


def _find_echoes(pieces: list[Piece], sent: SentText) -> None:
    """Find passages of a sent mail that came back with neither marks nor fences."""
    for loose, group in groupby(pieces, lambda piece: piece.role in OPEN):
        stretch = [piece for piece in group if loose and piece.role is Role.LOOSE]
        lines = [piece.text for piece in stretch]
        for passage in sent.passages(lines):
            role = Role.ECHO if sent.ends_with(lines[passage]) else Role.EXCERPT
            _set_role(stretch[passage], role)


def _find_previews(pieces: list[Piece]) -> None:
    """Find the hidden headline above a report's fence, which some apps quote too."""
    shown = [piece for piece in pieces if piece.role is not Role.BLANK]
    for line, report in pairwise(shown):
        if line.role is Role.LOOSE and report.role is Role.FENCED:
            words = letters(line.text)
            if len(words) > 8 and words[:2].istitle() and words in letters(report.text[:400]):
                line.role = Role.EXCERPT


def _find_reports_without_top(pieces: list[Piece]) -> None:
    """Set aside the lines above a lone bottom fence, from the first that the judge wrote."""
    start = 0
    for index, piece in enumerate(pieces):
        if piece.role is Role.BOTTOM:
            above = pieces[start:index]
            known = (at for at, line in enumerate(above) if line.role not in OPEN)
            _set_role(above[next(known, 0) :], Role.ASIDE)
        if piece.role in (Role.BOTTOM, Role.FENCED, Role.HEADER, Role.MARKED):
            start = index + 1


def _find_unmarked_quotations(pieces: list[Piece]) -> None:
    """Set aside the lines under a quote header, unless marks or fences show where it ends."""
    under: list[Piece] = []
    headed = nested = False
    for piece in pieces:
        if piece.role is Role.HEADER:
            # Words between two headers are an earlier reply, and all below belongs to that.
            nested = nested or any(letters(line.text) for line in under)
            headed = True
        elif headed and piece.role is Role.LOOSE:
            under.append(piece)
        elif headed and not nested and _has_clear_end(piece, under):
            under = []
            headed = False
    _set_role(under, Role.ASIDE)


def _has_clear_end(piece: Piece, above: list[Piece]) -> bool:
    if piece.role is Role.MARKED:
        return not above or TOP_MARK in piece.text[:80]
    return piece.role in (Role.FENCED, Role.BOTTOM, Role.ECHO)


def _set_role(pieces: list[Piece], role: Role) -> None:
    """Give this role to each piece that still counts as typed."""
    for piece in pieces:
        if piece.role is Role.LOOSE:
            piece.role = role


def _ends_in_quotation(pieces: list[Piece]) -> bool:
    headed = any(piece.role is Role.HEADER for piece in pieces)
    return headed and all(piece.role is not Role.LOOSE for piece in pieces[-100:])


def _unread_lines(pieces: list[Piece], sent: SentText) -> Iterator[str]:
    """The lines that are not run, without the judge's own text and a mail app's quote headers."""
    for piece in pieces:
        in_header = piece.role is Role.HEADER and may_be_order(piece.text) and ":" not in piece.text
        if piece.role is Role.ASIDE or in_header:
            yield piece.text
        elif piece.role is Role.FENCED:
            lines = _worded_lines(piece.text.strip(TOP_MARK + BOTTOM_MARK))
            if piece.text.endswith(BOTTOM_MARK):
                yield from sent.added_to(lines)
            else:  # Nothing shows where the report ends, so any of it may have been typed.
                yield from (line for line in lines if not sent.has(line))
    marked = "\n".join(piece.text for piece in pieces if piece.role is Role.MARKED)
    parts = ["", *_FENCE.split(marked), ""]
    for before, text, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        lines = _worded_lines(text)
        if before == TOP_MARK or after == BOTTOM_MARK:
            yield from sent.added_to(lines)
            continue
        for line in lines:
            # Beside a fenced report, an order is the sender's even if the report has it too.
            is_judges = sent.has(line) and not ((before or after) and may_be_order(line))
            if not is_judges and not header_length([line[:_LONGEST_HEADER].rstrip()]):
                yield line


def _worded_lines(quote: str) -> list[str]:
    lines = (line.lstrip("> \t") for line in quote[:_MOST_COMPARED].splitlines())
    return list(islice(filter(letters, lines), 2 * MAX_SET_ASIDE))
