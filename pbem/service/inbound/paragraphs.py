"""Finds the lines that make up a moderator's long text, and puts its paragraphs together again."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.engine.grammar import Grammar, Phrase
from pbem.engine.orders import Order
from pbem.service.commands.admin import Admin
from pbem.service.commands.help import COMMANDS

END_OF_TEXT = "ENDPRESS"
_ACTS = [kind.syntax.split()[1] for kind in COMMANDS if kind.verb == Admin.verb and kind.runs_on]
_STARTS = re.compile(rf"\W*ADMIN\W+(?:{'|'.join(_ACTS)})\b", re.I)
_ENDS = re.compile(r"\W*(?:ADMIN\b.*|END|SIGN ?OFF)\W*")
_WRAPPED = range(55, 80)
"""The lengths of the lines that a mail app has broken."""
_LIST_ITEM = re.compile(r"[-*•]|\d+[.)] ")


def starts_text(line: str) -> bool:
    return _STARTS.match(line) is not None


def count_lines(first: str, below: Sequence[str], rules: Grammar[Phrase]) -> tuple[int, bool]:
    """Count the lines below that belong to the text, and say whether ENDPRESS follows them."""
    for count, (above, line) in enumerate(pairwise([first, *below])):
        if line.upper().strip(". ") == END_OF_TEXT:
            return count, True
        if _is_meant_to_run(above, line, rules):
            return count, False
    return len(below), False


def _is_meant_to_run(above: str, line: str, rules: Grammar[Phrase]) -> bool:
    """Whether a line is an order, or a command in capitals that the text does not lead up to."""
    if _ENDS.fullmatch(line):
        return True
    phrase = next((piece.phrase for piece in rules.read_lines([line]) if piece.phrase), None)
    if phrase is None:
        return False
    if isinstance(phrase, Admin) or (isinstance(phrase, Order) and any(map(str.isdigit, line))):
        return True
    return line.startswith(phrase.verb) and not above.endswith(":")


def join(lines: Sequence[str]) -> str:
    """Join wrapped lines. Blank lines are lost by now, so one follows each line with a stop."""
    text = lines[0]
    for above, line in pairwise(lines):
        if _LIST_ITEM.match(line):
            text += f"\n{line}"
        elif above.endswith((".", "!", "?")):
            text += f"\n\n{line}"
        elif len(above) in _WRAPPED and not above.endswith(":"):
            text += f" {line}"
        else:
            text += f"\n{line}"
    return text
