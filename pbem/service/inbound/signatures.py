"""Finds the commands in a signature that has no dashes, no closing and no name that is known.

Such a signature is known only by its shape, so this guess stops no game order. It stops only a
command that could be there by chance, such as "Help Desk" or "Say hello to savings".
"""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise, starmap

from pbem.engine.grammar import Grammar, Phrase
from pbem.engine.orders import Order
from pbem.engine.words import first_word
from pbem.mail.reading.quotes.signatures import END_OF_MESSAGE
from pbem.service.commands.help import COMMANDS

_LAST_LINES = 40
"""How many lines at the end of a mail are looked at."""
_LONGEST_LINE = 200
_PRESS = "PRESS"
_VERBS = {kind.verb for kind in COMMANDS}
_TAKE_ANY_TEXT = {kind.verb for kind in COMMANDS if kind.syntax.endswith((" text", " [topic]"))}
_CONTACT = re.compile(
    r"https?://|www\.|\w@\w|\+\d[\d ()-]{6}|\b\d{3}\)?[ .-]\d{3,4}\b| \| "
    r"|(?i:\b(?:tel|phone|mobile|fax)\b\W+\d)|\b(?:Ltd|Inc|LLC|LLP|GmbH|plc|Corp)\b"
)
_SMALL_WORD = re.compile(r"(?<![\w'’])(?!(?:and|of|for|the|de|van|von)\b)[a-z]")


class _Kind(Enum):
    MEANT = auto()
    """An order, or a command that is not there by chance."""
    BY_CHANCE = auto()
    """A command that may be there by chance."""
    CONTACT = auto()
    """Prose with a phone number, an address, a link or a company."""
    TITLE = auto()
    """Prose that is written as a name or a job title is."""
    PROSE = auto()


def find_commands(
    lines: Sequence[str],
    paragraphs: Collection[int],
    known: Collection[int],
    rules: Grammar[Phrase],
) -> set[int]:
    """Give the indexes of the commands that are part of a signature.

    `paragraphs` holds the index of each paragraph's first line, and `known` those of the lines
    that are already known to be a signature.
    """
    last = range(len(lines))[-_LAST_LINES:]
    if not paragraphs or not any(may_be_by_chance(lines[at]) for at in last):
        return set()
    kinds = {at: _Kind.PROSE if at in known else _kind(lines[at], rules) for at in last}
    closed = max((at for at in last if END_OF_MESSAGE.fullmatch(lines[at])), default=-1)
    kinds |= {at: _Kind.MEANT for at in last if at <= closed}
    found: set[int] = set()
    has_begun = False
    for paragraph in _split(last, paragraphs):
        unknown = [at for at in paragraph if at not in known]
        if meant := [at for at in paragraph if kinds[at] is _Kind.MEANT]:
            has_begun = False
            unknown = [at for at in unknown if at > meant[-1]]
        elif paragraph.start == 0:
            continue
        elif len(unknown) == len(paragraph) and not has_begun:
            has_begun = _is_signature([lines[at] for at in unknown], [kinds[at] for at in unknown])
        for at in unknown:
            if has_begun and kinds[at] is _Kind.BY_CHANCE:
                found.add(at)
            has_begun = has_begun or kinds[at] in (_Kind.CONTACT, _Kind.TITLE)
        has_begun = has_begun and paragraph[-1] not in known  # What follows is a postscript.
    return found


def may_be_by_chance(line: str) -> bool:
    """Whether a line starts with a command's verb as a sentence, a title or a label would."""
    verb = first_word(line[:40])
    if verb not in _VERBS and verb != _PRESS:
        return False
    start, *more = line.lstrip("*_ ").split(maxsplit=1)
    if not more or start.islower():
        return False
    if start.isupper():
        return _is_title(line) and (start.endswith(":") or verb == _PRESS)
    return verb in _TAKE_ANY_TEXT or _is_title(line)


def _kind(line: str, rules: Grammar[Phrase]) -> _Kind:
    pieces = list(rules.read_lines([line[:_LONGEST_LINE]]))
    if any(isinstance(piece.phrase, Order) for piece in pieces):
        return _Kind.MEANT
    if may_be_by_chance(line):
        return _Kind.BY_CHANCE
    if any(piece.phrase for piece in pieces):
        return _Kind.MEANT
    if _CONTACT.search(line[:_LONGEST_LINE]):
        return _Kind.CONTACT
    return _Kind.TITLE if _is_title(line) and not rules.is_heading(line) else _Kind.PROSE


def _is_signature(lines: Sequence[str], kinds: Sequence[_Kind]) -> bool:
    """Whether a whole paragraph has contact details or two titles, or a first name on top."""
    is_signed = kinds[0] is _Kind.PROSE and lines[0].isalpha() and lines[0].istitle()
    return is_signed or _Kind.CONTACT in kinds or sum(map(_is_title, lines)) > 1


def _is_title(line: str) -> bool:
    """Whether a line has several words, each with a capital, and does not end as a sentence."""
    is_short = len(line) <= _LONGEST_LINE
    return is_short and " " in line and line[-1].isalnum() and not _SMALL_WORD.search(line)


def _split(indexes: range, starts: Collection[int]) -> Iterator[range]:
    inner = [at for at in indexes[1:] if at in starts]
    return starmap(range, pairwise([indexes.start, *inner, indexes.stop]))
