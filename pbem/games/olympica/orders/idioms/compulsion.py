"""Idioms for the generator's compulsion."""

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ID

_CLIFF = r"(?:the |a |some )?(?:nearest )?cliffs?"


COMPULSION: dict[str, Rewording] = {
    # "force H1 to walk to 1208", and "use the generator to move T1"
    rf"\b(?:force|compel|make) (?:the |that |his )?(\w+(?: (?:at|in) \d{{4}}| {ID})?) (?:to )?"
    r"(?:walk|move|go|march|drive|fly|step|run) ": r"compel \1 ",
    r"\b(?:use )?(?:the )?generator (?:to )?(?:move|push|pull|compel|send|walk)s? "
    r"(?=[a-z])(?!to)": "compel ",
    r"^(?:use )?(?:the |my )?compulsion(?: on\b|:| to [a-z]+\b(?= [a-z]))": "compel",
    r"^(?:take control of|seize|grab|generator: compel)\b": "compel",
    r"^(?:compel|walk|march|move|send) (.*) (?:with|using|by) "
    r"(?:the |my )?(?:generator|compulsion)$": r"compel \1",
    r"^(compel \w+) along (?=\d)": r"\1 ",
    r"^(compel .*?),? ending (?:up )?(?:on|in|at) ": r"\1 to ",
    r"^(compel \w+) to crash (?:on|in|at|into) ": r"\1 to ",
    # "compel T1 and march it to 1208"
    rf"^(?:compel|mind control) ({ID}|the \w+)(?:,|:|,? and) "
    r"(?:move|walk|march|send|make|push|drive|run|take) (?:it|him) (?:walk |go )?": r"compel \1 ",
    # "compel T1 over a cliff", and "away from the generator"
    rf"^(?:compel|push|walk|shove|force) (?:the )?(\w+) (?:off|over|(?:on)?to|towards?) "
    rf"(?:{_CLIFF}|rough ground)$": r"compel \1 auto",
    r"^(compel (?:the )?\w+) "
    r"(?:away(?: from [a-z ]+)?|as far [a-z ]+|somewhere [a-z ]+)$": r"\1 auto",
}
