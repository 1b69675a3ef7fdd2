"""Idioms for the Web's setup and reinforcements."""

import re

from pbem.engine.numbering import COUNT
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import COUNTER, COUNTERS, HEAD, HEX

_WEB_IDS = r"W\d+(?:(?:,? and |[-, &+]+)W\d+){0,12}"
_BRING = r"(?:bring|enter)(?: (?:on|in|back|my|the|all|both|any|of|dead|new|more|available)){0,5}"
_ARRIVE = r"(?: (?:enter|arrive|return|come (?:in|on|back))s?)"
_RETURNING = r"(?:reinforcements?|infantry|units|dead)"
_ONWARD = (
    rf"(?:,? (?:and |then |and then )?(?:(?:have|let) them )?{HEAD}(?: them| it)?(?: all)?"
    r" (?:towards?|for|to|on|at)"
    r"|,? towards?)"
)


def _enter_and_move(found: re.Match[str]) -> str:
    group, goal = found.groups()
    movers = group if re.match(r"(?i)W\d", group) else "reinforcements"
    return f"enter {group} near {goal}, then move {movers} toward {goal}"


ARRIVALS: dict[str, Rewording] = {
    # "rest of the infantry at 1113 1312"
    rf"^(?:the )?(?:rest of \w+|remaining|other|last)(?: {COUNT})? "
    r"(?=[a-z]+ (?:go )?(?:at|in|on|to) \d{4}U?,? (?:and )?\d)": "",
    r" (?:on|at|from|along) the (?:(?:east|west)(?:ern)?(?: edge| side)?|edge)(?=,| [a-z]|$)": "",
    # "G at 1312, with W1 on top of it", and "stack W1 with G at 1312"
    rf"\b{HEX},? with {COUNTERS} (?:on top(?: of it)?|stacked (?:on|with) it|guarding it)": (
        r"\1, \2 at \1"
    ),
    rf"^stack {COUNTERS} (?:with|on) ({COUNTER}) (?:at|in|on) {HEX}": r"\2 at \3, \1 at \3",
    # "reinforcements: W3 2512", "bring on reinforcements" and "reinforcements near 2512"
    r"\b(?:bring (?:on |in )?)?reinforcements?\W+(?=W\d)": "enter ",
    rf"\b{_BRING} (?:reinforcements|dead(?: {_RETURNING})?|everyone)(?: in| on| back)?\b": (
        "enter all"
    ),
    rf"^(?:(?:the|my|all) ){{0,2}}reinforcements(?: all)?{_ARRIVE}\b": "enter all",
    r"^(?:(?:the|my|all) ){0,2}reinforcements(?: in| on)?"
    r"(?=,? (?:at|on|near|around|towards?) |$)": "enter all",
    rf"^enter all,? (?:and )?{HEAD}(?: them)? (?:east|west|inwards?|in)$": "enter all toward G",
    # "bring on 4 reinforcements and head them toward 0911"
    rf"\b{_BRING} ({COUNT})(?: more| dead)? {_RETURNING}(?: in| on| back)?\b": (
        r"enter \1 reinforcements"
    ),
    rf"\b{_BRING} (all|{_WEB_IDS}|{COUNT} reinforcements)"
    rf"(?: back| in| on)*{_ONWARD} (?:the )?(\w+)": _enter_and_move,
    # "enter all near 2512 and march them toward 1211"
    rf"^(enter (?:all|{COUNT} reinforcements) (?:near|at|around) \d{{4}}){_ONWARD} ": (
        r"\1, then move reinforcements toward "
    ),
    rf"^{_BRING} ({_WEB_IDS})((?: back| in| on)* (?:at|near) [\d, and]+\d){_ONWARD} ": (
        r"enter \1\2. move \1 toward "
    ),
    rf"^bring (?:back ({_WEB_IDS})|({_WEB_IDS}) back)(?: on| in)?$": r"enter \1\2 auto",
}
