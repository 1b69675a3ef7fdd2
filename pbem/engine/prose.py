"""Blocks of prose, which keep their paragraphs and never run as orders.

    NARRATE
    The door opens.

    Fire is burning in the hold.
    END NARRATE

A block is folded into one line, with a ¶ after each of its lines. So drafts, held mail and the log
keep it as they keep any order, and a line that ends in ¶ takes in no more text.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from pbem.engine.words import first_word

BREAK = "¶"
LONGEST = 30_000
"""The most characters in a folded line."""

_WRAPPED = range(60, 100)
"""A line was wrapped by a mail app if the next word would have made it this long."""
_CLOSER = re.compile(r"(?i)\W*end\W?(\w+)\W*")


class Folded(NamedTuple):
    """A line as it was typed, or a whole block as one line."""

    start: int
    """The index of its first line."""
    text: str
    fault: str = ""


def fold(start: str, text: str) -> str:
    """Make one line of an order's first words and a text of many lines."""
    return " ".join([start, *(f"{line.strip()} {BREAK}".strip() for line in text.split("\n"))])


def unfold(folded: str) -> str:
    return "\n".join(line.strip() for line in folded.split(BREAK)).strip()


def fold_blocks(
    lines: Sequence[str],
    verbs: Collection[str],
    is_whole: Callable[[str], object],
    paragraphs: Collection[int] = (),
) -> Iterator[Folded]:
    """Yield the lines, with each block that one of these verbs opens folded into one.

    `is_whole` says whether a line is an order by itself. Where blank lines have been taken out,
    `paragraphs` holds the index of each line that followed one.
    """
    openers = {at: verb for at, line in enumerate(lines) if (verb := _verb(line)) in verbs}
    closers = [(at, found[1].upper()) for at, line in enumerate(lines) if (found := _closer(line))]
    bare = {at for at in openers if len(lines[at].split()) <= 2 and not is_whole(lines[at])}
    start = 0
    while start < len(lines):
        line = lines[start]
        verb = openers.get(start, "")
        end = next((at for at, word in closers if at > start and word == verb), 0) if verb else 0
        if end and start in bare:
            yield Folded(start, fold(line.strip(), _join(lines, start + 1, end, paragraphs)))
        elif end and not any(start < at < end and openers[at] == verb for at in bare):
            yield Folded(start, fold("", _join(lines, start, end, paragraphs)).strip())
        elif start in bare and verb in line:
            fault = f"It needs its text on the same line, or below it with END {verb} last."
            yield Folded(start, line, fault)
            end = start
        else:
            yield Folded(start, line)
            end = start
        start = end + 1


def _verb(line: str) -> str:
    return "" if line.endswith(BREAK) else first_word(line[:40])


def _closer(line: str) -> re.Match[str] | None:
    return _CLOSER.fullmatch(line) if len(line) < 40 else None


def _join(lines: Sequence[str], start: int, end: int, paragraphs: Collection[int]) -> str:
    """Join the lines that a mail app wrapped, and keep the breaks that were typed."""
    text = above = ""
    for at in range(start, end):
        line = lines[at].strip()
        if at in paragraphs:
            text += "\n\n"
        elif line and above and len(f"{above} {line.split()[0]}") in _WRAPPED:
            text += " "
        else:
            text += "\n"
        text += line
        above = line
    return re.sub(r"\n{3,}", "\n\n", text).strip()
