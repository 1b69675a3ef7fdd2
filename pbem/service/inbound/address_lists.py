"""Reads a list of addresses that a moderator has pasted after a command, or below it."""

import re
from collections.abc import Iterable
from itertools import chain

from pbem.service.commands.arguments import ADDRESS, plain_words

_COMMAND = re.compile(
    r"\W*(ADMIN\W+(?:MEMBER\W+(?:ADD|REMOVE)|TOURNAMENT\W+ADD\s+[\w-]+))(?:[\s:,]+(.*))?", re.I
)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_NAME = re.compile(r'"[^"@]{0,80}"|(?<![^,;])[^,;<>@]{0,80}(?=<(?!mailto:))')
"""The name that a mail app puts before an address."""
_LONGEST_NAME = 4


def read(line: str, below: Iterable[str]) -> tuple[str, int] | None:
    """Give such a command as one line, and how many lines below belong to it. Else give None."""
    found = _COMMAND.fullmatch(line)
    if not found:
        return None
    named: list[str] = []
    count = 0
    wrapped = ""
    for number, each in enumerate(chain([found[2] or ""], below)):
        more = _addresses(f"{wrapped} {_BULLET.sub('', each)}")
        if more is not None:
            named += more
            count = number
            wrapped = ""
        elif "@" in each and not wrapped:
            wrapped = each  # It may end in a name whose address is on the next line.
        else:
            break
    return (" ".join([found[1], *named]), count) if named else None


def _addresses(line: str) -> list[str] | None:
    """The addresses and @domains in a line. Give None if it has anything else but their names."""
    if re.match(r"(?i)\W*admin\s", line):
        return None
    named = []
    for entry in re.split("[,;]", _NAME.sub(" ", line)):
        words = [word for word in entry.split() if word != "and"]
        addresses = plain_words(" ".join(word for word in words if "@" in word))
        name = [word for word in words if "@" not in word]
        is_name = 2 <= len(name) <= _LONGEST_NAME and all(map(str.istitle, name))
        if (name and not (is_name and addresses)) or not all(map(_is_address, addresses)):
            return None
        named += addresses
    return named


def _is_address(word: str) -> bool:
    return ADDRESS.fullmatch(f"x{word}" if word.startswith("@") else word) is not None
