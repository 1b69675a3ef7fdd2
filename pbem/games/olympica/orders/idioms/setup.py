"""Idioms for the Web's setup."""

from pbem.engine.numbering import COUNT
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import COUNTER, COUNTERS, HEX

SETUP: dict[str, Rewording] = {
    # "rest of the infantry at 1113 1312"
    rf"^(?:and )?(?:the )?(?:rest of \w+|remaining|other|last)(?: {COUNT})? "
    r"(?=[a-z ]+ (?:at|in|on|to|under) \d{4}U?,? (?:and )?\d)": "",
    # "W3 enters from the west". In "the infantry in the west", it would tell which.
    r"(?<!infantry)(?<!units)(?<!one)(?<!thing) (?:on|at|from|along) "
    r"the (?:(?:east|west)(?:ern)?(?: edge| side)?|edge)(?=,| [a-z]|$)": "",
    # "G at 1312, with W1 on top of it", and "stack W1 with G at 1312"
    rf"\b{HEX},? with {COUNTERS} (?:on top(?: of it)?|stacked (?:on|with) it|guarding it)": (
        r"\1, \2 at \1"
    ),
    rf"^stack {COUNTERS} (?:with|on) ({COUNTER}) (?:at|in|on) {HEX}": r"\2 at \3, \1 at \3",
}
