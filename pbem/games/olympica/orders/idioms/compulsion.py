"""Idioms for the generator's compulsion."""

import re

from pbem.engine.english import is_firm
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ID

_HARM = re.compile(r"(?i)\b(?:cliffs?|rough|away|as far|somewhere|wherever)\b")
_AT_MOST = re.compile(r"(?i)\b(?:you|it|he|I) (?:can|like)\b")


def _left_to_the_judge(found: re.Match[str]) -> str:
    """Write "compel T1 over a cliff" or "away from the generator", with no hex, as AUTO."""
    unit, way = found.groups()
    is_auto = _HARM.search(way) and is_firm(_AT_MOST.sub("", way))
    return f"compel {unit} auto" if is_auto else found[0]


COMPULSION: dict[str, Rewording] = {
    # "force H1 to walk to 1208", and "use the generator to move T1"
    rf"\b(?:force|compel|make) (?:the |that |his )?(\w+(?: (?:at|in) \d{{4}}| {ID})?) (?:to )?"
    r"(?:walk|move|go|march|drive|fly|step|run) ": r"compel \1 ",
    r"\b(?:use )?(?:the )?generator (?:to )?(?:move|push|pull|compel|send|walk)s? "
    r"(?=[a-z])(?!to)": "compel ",
    r"^(?:I['’]ll )?(?:use )?(?:the |my )?compulsion(?: on\b|:| to [a-z]+\b(?= [a-z]))": "compel",
    r"^(?:take control of|seize|grab|generator: compel)\b": "compel",
    r"^generator: (?=[HLTFB]\d)": "compel ",
    r"^(?:compel|walk|march|move|send) (.*) (?:with|using|by) "
    r"(?:the |my )?(?:generator|compulsion)$": r"compel \1",
    r"^(compel \w+) along (?=\d)": r"\1 ",
    r"^(compel .*?),? ending (?:up )?(?:on|in|at) ": r"\1 to ",
    r"^(compel \w+) to crash (?:on|in|at|into) ": r"\1 to ",
    # "compel T1 and march it to 1208"
    rf"^(?:compel|mind control) ({ID}|the \w+)(?:,|:|,? and) "
    r"(?:move|walk|march|send|make|push|drive|run|take) (?:it|him) (?:walk |go )?": r"compel \1 ",
    rf"^(?:compel|push|walk|shove|force|drag) (?:the )?({ID}|boar|tank|lifter)\b"
    r"([a-z ,']+?)(?: from \d{4})?$": (_left_to_the_judge),
    # "to 1108 across as many cliffs as possible"
    r"^(compel .*\d),? (?:across|over|through) [a-z ]{0,12}cliffs(?: as [a-z ]+)?$": r"\1",
    r"^(compel \w+) off the generator ": r"\1 ",
}
