"""Spells out the short ways to list pieces: "H1 to H3", "H1, 2 and 3" and "two tanks"."""

import re
from collections.abc import Callable, Mapping

from pbem.engine.english import is_firm

_ID = r"\b([A-Z]+)(\d{1,2})"
_DASHED = re.compile(rf"(?i){_ID}(?: *- *| *\.\.+ *| through | thru )\1(\d{{1,2}})\b")
_WITH_TO = re.compile(rf"(?i)(\b(?:with|except|using) )?{_ID} to \2(\d{{1,2}})\b")
_GOES_ON = re.compile(r"(?i) +(?!and\b|then\b|via\b|[a-z]+\d)[a-z@]")
_NUMBERS = re.compile(rf"(?i){_ID}((?:(?: ?[,/&+] ?| and |, and )\d{{1,2}}\b(?! ?[:-]| to 1\b))+)")
_COUNTS = (
    *("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX"),
    *("SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN", "TWELVE"),
)
COUNT = rf"(?:{'|'.join(_COUNTS)}|1\d|[1-9])"
"""A pattern for a number of pieces, in words or in digits."""
_COUNTED = re.compile(
    rf"(?i)\b(?:(all|other|remaining|the|my) |last )?({COUNT}) ?x? (?:more |of (?:the|my) )?"
    r"([a-z]+)(?: infantry)?\b"
)
_LISTED = re.compile(r"(?i)^(?:the|my) ([a-z ]{3,40}) \(([a-z]+\d[^()]*)\)")
_PLACE_EACH = re.compile(r"(?i)\D*\d{3,4}(?:,| and| &)? \d{3,4}")
_NUMBERED = re.compile(
    r"(?i)\b([a-z]+)(?: infantry)? (\d{1,2})"
    r"(?:(?: to | through | thru | ?- ?)(\d{1,2})\b|(?=(?:,|,? and| &) \d{1,2}\b))"
)


def with_dashes(text: str) -> str:
    """Write each range as H1-H3. "H1 to H3" is a move, unless it is part of a longer order."""

    def after_to(found: re.Match[str]) -> str:
        link, stem, first, last = found.groups("")
        is_range = int(first) < int(last) and (link or _GOES_ON.match(text, found.end()))
        return f"{link}{stem}{first}-{stem}{last}" if is_range else found[0]

    return _DASHED.sub(r"\1\2-\1\3", _WITH_TO.sub(after_to, text))


def with_listed(text: str) -> str:
    """Write "The two in the east (H1 and H2)" as "H1 and H2"."""
    found = _LISTED.match(text)
    return found[2] + text[found.end() :] if found and is_firm(found[1]) else text


def with_ids(text: str, letters: Mapping[str, str]) -> str:
    """Write "tanks 1 to 3" as "T1-T3", and "tanks 1 and 2" as "T1 and 2"."""

    def spell(found: re.Match[str]) -> str:
        kind, first, last = found.groups("")
        letter = letters.get(kind.upper())
        if not letter or (last and int(last) <= int(first)):
            return found[0]
        return f"{letter}{first}-{letter}{last}" if last else f"{letter}{first}"

    return _NUMBERED.sub(spell, text)


def with_stems(text: str, is_place: Callable[[str], object]) -> str:
    """Write "H1, 2 and 3" as "H1, H2 and H3", unless those numbers are places."""

    def spell(found: re.Match[str]) -> str:
        stem, first, rest = found.groups()
        if any(map(is_place, re.findall(r"\d+", rest))):
            return found[0]
        return stem + first + re.sub(r"\d+", rf"{stem}\g<0>", rest)

    return _NUMBERS.sub(spell, text)


def count_of(word: str) -> int:
    """The number that a match of `COUNT` stands for."""
    return int(word) if word.isdigit() else _COUNTS.index(word.upper()) + 1


def with_counts(text: str, letters: Mapping[str, str]) -> str:
    """Write "two tanks" as "T T", and "all six tanks" as "all tanks".

    `letters` gives the letter for each word of a kind.
    """

    def spell(found: re.Match[str]) -> str:
        whole, count, kind = found.groups()
        if kind.upper() not in letters:
            return found[0]
        if whole and not _PLACE_EACH.match(text, found.end()):
            return f"{whole} {kind}"
        return " ".join([letters[kind.upper()]] * count_of(count))

    return _COUNTED.sub(spell, text)
