"""Recognises the judge's own words in a reply, even where they have lost their > marks."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from pbem.mail.fence import BOTTOM_MARK, TOP_MARK, mark_fences
from pbem.mail.reading.quotes.lines import HAS_OPERAND, WIDEST_WRAP, Piece, Role, overflows

_LINK = re.compile(r"mailto:[^\s<>]+|<(?:https?:|tel:)[^<>]{0,300}>")
_ORDER_LIKE = re.compile(r"\W*(?:\d+[.)]\s*)?[A-Z]{2,}(?![a-z])")
_ORDER_WITHIN = re.compile(r"\b[A-Z]{3,}+ [A-Z]{0,2}\d")
_LONGEST_LINE = 1_000
_SENTENCE_END = re.compile(r"[a-z][.:!?](?:\s|$)")
_NARROW_WRAP = 60
_NARROWEST_WRAP = 24
_CONTEXT = 600


def letters(line: str) -> str:
    """A line's letters and digits, which are what survives quoting."""
    return _letters(line[:_LONGEST_LINE])


@lru_cache(maxsize=1024)  # Each line of a quoted report is looked at several times.
def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, _LINK.sub("", line)))


def looks_like_order(line: str) -> bool:
    """Whether a line starts with a word in capitals, as the judge's examples do."""
    return bool(_ORDER_LIKE.match(line[:40]))


def may_be_order(line: str) -> bool:
    """Whether a line starts with a word in capitals, or with a word and a unit such as H1."""
    return looks_like_order(line) or bool(HAS_OPERAND.match(line[:40].strip()))


def _is_long_prose(line: str) -> bool:
    return len(line) > 50 and not (may_be_order(line) or _ORDER_WITHIN.search(line[:_LONGEST_LINE]))


def _repeated_words(text: str) -> str:
    """The letters of the lines in which a sent mail may repeat the player's own orders.

    Those are its quotations, which start with a bar, and its lines with no end of a sentence.
    """
    lines = (line for line in text.splitlines() if letters(line))
    return "".join(
        letters(line) if line.startswith("|") or not _SENTENCE_END.search(line) else "\n"
        for line in lines
    )


class SentText:
    """The mails that a reply may be quoting."""

    def __init__(self, texts: Sequence[str]) -> None:
        mails = [list(filter(None, map(letters, mark_fences(t).splitlines()))) for t in texts]
        lines = [line for mail in mails for line in [*mail, "\n"]]
        self._openings = [mail[:2] for mail in mails if mail]
        self._letters = "".join(lines)
        self._line_starts = {0, *accumulate(map(len, lines))}
        self._texts = texts

    @cached_property
    def _repeated(self) -> str:
        return "\n".join(map(_repeated_words, self._texts))

    def has(self, *lines: str) -> bool:
        """Whether these lines follow one another in a sent mail."""
        return "".join(map(letters, lines)) in self._letters

    def added_to(self, report: Sequence[str]) -> list[str]:
        """The lines that were added to a quoted report. None are known if it is not among these."""
        quoted = "".join(map(letters, report))
        if quoted in self._letters:
            return []
        headlines = [line for line in report[:3] if _is_long_prose(line)]
        opens_alike = any(all(line in quoted for line in opening) for opening in self._openings)
        if not opens_alike or not all(map(self.has, headlines)):
            return []
        added = []
        in_caption = False  # The HTML has captions that the plain text lacks. They may be wrapped.
        for line in report:
            key = letters(line.partition(" #")[0])
            is_new = bool(key.strip("0123456789")) and quoted.count(key) > self._letters.count(key)
            continues = in_caption and not may_be_order(line)
            if is_new and not continues and not _is_long_prose(line):
                added.append(line)
            in_caption = is_new and _is_long_prose(line)
        return list(dict.fromkeys(added))

    def ends_with(self, lines: Sequence[str]) -> bool:
        return "".join(map(letters, lines)) + "\n" in self._letters

    def splits_a_line(self, before: Sequence[str], line: str) -> bool:
        """Whether `line` continues `before` in the middle of a line that was sent."""
        start = "".join(map(letters, before))
        at = self._letters.find(start + letters(line))
        return at >= 0 and at + len(start) not in self._line_starts

    def passages(self, lines: Sequence[str]) -> Iterator[slice]:
        """The runs of lines that repeat a sent mail, prose included.

        A run of nothing but orders is left out: the player has pasted it to have it run.
        """
        start = 0
        while self._letters and start < len(lines):
            stop = self._run_end(lines, start)
            if self._has_prose(lines[start:stop]):
                yield slice(start, stop)
            start = max(stop, start + 1)

    def _has_prose(self, run: Sequence[str]) -> bool:
        """Whether there is more here than orders, which a player may send again after a receipt."""
        sentences = (it for it in run if _SENTENCE_END.search(it) and not looks_like_order(it))
        judges = [line for line in sentences if letters(line) not in self._repeated]
        introduces = any(line.rstrip().endswith(":") for line in run[:-1])
        return len(judges) > 1 or introduces

    def _run_end(self, lines: Sequence[str], start: int) -> int:
        run = ""
        at = 0
        for index in range(start, len(lines)):
            more = letters(lines[index])
            if not self._letters.startswith(more, at + len(run)):
                at = self._letters.find(run + more, at)
            if at < 0:
                return index
            run += more
        return len(lines)


def find_lost_marks(pieces: list[Piece], sent: SentText) -> None:
    """Find the ends of quoted lines that were wrapped onto a line with no ">"."""
    marked = [index for index, piece in enumerate(pieces) if piece.role is Role.MARKED]
    width = _wrap_width(pieces)
    in_report = False
    for index, following in pairwise([*marked, len(pieces)]):
        quote = pieces[index].text
        if TOP_MARK in quote or BOTTOM_MARK in quote:
            in_report = quote.rfind(TOP_MARK) > quote.rfind(BOTTOM_MARK)
        above = _last_lines(quote)
        gap = pieces[index + 1 : following]
        below = pieces[following].text[:_CONTEXT] if following < len(pieces) else ""
        if BOTTOM_MARK in above[-1]:
            continue
        if context := _known_ending(above, sent):
            _match_sent_text(context, gap, below, sent)
        else:
            _guess_by_width(above[-1], gap, width, in_report, bool(below))


def _last_lines(quote: str) -> list[str]:
    return quote[-_CONTEXT:].split("\n")


def _known_ending(above: list[str], sent: SentText) -> list[str]:
    """The last two quoted lines, or the last one, if the judge wrote them."""
    worded = [line for line in above[-6:] if letters(line)]
    return next((end for end in (worded[-2:], worded[-1:]) if end and sent.has(*end)), [])


def _match_sent_text(above: list[str], gap: list[Piece], below: str, sent: SentText) -> None:
    loose = [piece for piece in gap if piece.role is Role.LOOSE]
    if not loose:
        return
    in_place = bool(below) and sent.has(*above, *(p.text for p in loose), letters(below)[:12])
    for piece in gap:
        if piece.role is not Role.LOOSE or not sent.splits_a_line(above, piece.text):
            break
        if not (in_place or overflows(above[-1], piece.text, _NARROWEST_WRAP)):
            break
        piece.role = Role.ECHO
        above = [above[-1], piece.text]
    # Whole lines of the report have no marks. The player may have removed them to run the lines.
    spaced_out = gap[0].role is gap[-1].role is Role.BLANK
    if in_place and not (spaced_out and all(looks_like_order(piece.text) for piece in loose)):
        for piece in loose:
            piece.role = Role.ASIDE if piece.role is Role.LOOSE else piece.role


def _guess_by_width(
    above: str, gap: list[Piece], width: int, in_report: bool, quote_follows: bool
) -> None:
    for piece in gap:
        full = len(above) <= WIDEST_WRAP + 20 and overflows(above, piece.text, width)
        if piece.role is not Role.LOOSE or not full:
            return
        between_quotes = quote_follows and piece is gap[-1]
        if not (
            in_report or (_is_unfinished(above) and (between_quotes or piece.text[0].islower()))
        ):
            return
        piece.role = Role.ASIDE
        above = piece.text


def _is_unfinished(line: str) -> bool:
    return not line.rstrip().endswith((".", "?", "!", ":"))


def _wrap_width(pieces: list[Piece]) -> int:
    """The column at which quoted lines seem to have been wrapped."""
    lengths = [_NARROW_WRAP]
    broken = []
    for quote, after in pairwise(pieces):
        if quote.role is Role.MARKED:
            lines = _last_lines(quote.text)
            lengths.append(max(map(len, lines)))
            continues = after.text[:1].islower() and _is_unfinished(lines[-1])
            if continues and _NARROWEST_WRAP <= len(lines[-1]) <= WIDEST_WRAP:
                broken.append(len(lines[-1].rstrip()))
    return max(broken) if len(broken) > 1 else min(max(lengths), WIDEST_WRAP)
