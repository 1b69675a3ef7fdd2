"""Writes everyday words about a draft, such as "Sorry, I meant…", as FIX or CHECK."""

import re

from pbem.engine.grammar import Grammar, Phrase
from pbem.engine.orders import Order
from pbem.service.matches.pending import is_whole_deletion

_LONGEST = 250
_OPENING = re.compile(
    r"(?i)(?:(?:yes|no|ok|okay|oh|ah|right|sorry|oops|my \w+|good catch|you['’]re right|then)\W+)*"
)
_CORRECTS = re.compile(r"(?i)(?:I meant?(?: \w+\.)?|make (?:that|it)|correction)\W+")
_AGREES_IN_PART = re.compile(r"(?i)(?:yes|ok|okay)\W+(?:but|except)\W+")
_RUN_THE_REST = re.compile(r"(?i)[,.]? (?:and |then )?(?:run|do|play|carry on with) the rest\W*$")
_ONLY_TRY = re.compile(
    r"(?i)(?:(?:just|please|only) )*(?:(?:check (?:this|these|my orders)(?: first)?"
    r"|(?:do not|don['’]?t) (?:play|run) (?:it|this|these|them)(?: yet)?)\W*){1,2}"
)


def as_command(line: str, rules: Grammar[Phrase]) -> str:
    """Give the command that a line stands for. Any other line is left as it is."""
    if _ONLY_TRY.fullmatch(line):
        return "CHECK"
    opening = _OPENING.match(line)
    if not opening or len(line) > _LONGEST:
        return line
    found = _AGREES_IN_PART.match(line) or _CORRECTS.match(line, opening.end())
    rest = _RUN_THE_REST.sub("", line[(found or opening).end() :])
    # In "Make it count: T1 fires", the order does not follow at once.
    follows = found and not rules.unknown_words(re.split("[,:.]", rest)[0])
    is_order = follows and isinstance(rules.read(rest).phrase, Order)
    return f"FIX {rest}" if is_order or is_whole_deletion(rest) else line
