"""Knowing the judge's own words when they come back, however they were wrapped or spaced."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

_LINK = re.compile(r"<(?:mailto:|https?:|tel:)[^<>]{0,300}>")
_ORDER_LIKE = re.compile(r"\W*(?:\d+[.)]\s*)?[A-Z]{2,}(?![a-z])")
_LONGEST_LINE = 1_000
_SENTENCE_END = re.compile(r"[a-z][.:!?](?:\s|$)")


def letters(line: str) -> str:
    """A line's letters and digits, which are what survives quoting."""
    return "".join(filter(str.isalnum, _LINK.sub("", line[:_LONGEST_LINE])))


def looks_like_order(line: str) -> bool:
    """The judge prints every order with its first word in capitals."""
    return bool(_ORDER_LIKE.match(line[:40]))


def _has_prose(run: Sequence[str]) -> bool:
    """Whether there is more here than orders, which a receipt may repeat in any case."""
    prose = [line for line in run if _SENTENCE_END.search(line) and not looks_like_order(line)]
    introduces = any(line.rstrip().endswith(":") for line in run[:-1])
    return len(prose) > 1 or introduces


class SentText:
    """The mails that a reply may be quoting."""

    def __init__(self, texts: Sequence[str]) -> None:
        lines = [line for text in texts for line in [*map(letters, text.splitlines()), "\n"]]
        self._letters = "".join(lines)
        self._line_starts = {0, *accumulate(map(len, lines))}

    def __bool__(self) -> bool:
        return bool(self._letters)

    def has(self, *lines: str) -> bool:
        """Whether these lines follow one another in a sent mail."""
        return "".join(map(letters, lines)) in self._letters

    def ends_with(self, lines: Sequence[str]) -> bool:
        return "".join(map(letters, lines)) + "\n" in self._letters

    def splits_a_line(self, before: Sequence[str], line: str) -> bool:
        """Whether `line` carries on from `before` in the middle of a line that was sent."""
        start = "".join(map(letters, before))
        at = self._letters.find(start + letters(line))
        return at >= 0 and at + len(start) not in self._line_starts

    def passages(self, lines: Sequence[str]) -> Iterator[range]:
        """The runs of lines that repeat a sent mail, prose included.

        A run of nothing but orders is left out: the player has pasted it to have it run.
        """
        start = 0
        while self and start < len(lines):
            stop = self._run_end(lines, start)
            if _has_prose(lines[start:stop]):
                yield range(start, stop)
            start = max(stop, start + 1)

    def _run_end(self, lines: Sequence[str], start: int) -> int:
        run, at = "", 0
        for index in range(start, len(lines)):
            more = letters(lines[index])
            if not self._letters.startswith(more, at + len(run)):
                at = self._letters.find(run + more, at)
            if at < 0:
                return index
            run += more
        return len(lines)
