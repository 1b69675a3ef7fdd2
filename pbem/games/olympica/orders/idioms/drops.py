"""Idioms for the UN's drops."""

import re

from pbem.engine.numbering import COUNT
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ANYONE, COUNTER, ID

_KIND = r"(?:tank|heavy|light|lifter)"


def _one_of_each(found: re.Match[str]) -> str:
    return re.sub(rf"(?i)\b(?:the|my)(?: last| remaining| other)? (?={_KIND}\b)", "one ", found[0])


DROPS: dict[str, Rewording] = {
    # "drop the last heavy and two lights", and "my last three units"
    rf"^(?:drop|land)\b(?!.*{_KIND} (?:infantry|[HLTF]\d)).*": _one_of_each,
    rf"\b(?:the|my) (?:last|remaining|final) {COUNT}(?: units)?(?= (?:near|around|at|on) )": (
        "the rest"
    ),
    r"\b(?:the|my|a|one|another) (?:last|final|next|first|second|third|more) (?=drop\b)": "a ",
    # "drop the BOAR on 0614, with H1 and H2 beside it", and "… with H1 on 0615"
    rf"^(drop {COUNTER}) ((?:on|at|in) \d{{4}}),? (?:with|escorted by) ([\w ]+?)"
    r"(?: (?:beside|next to|around|alongside) it)?(?<!\d{4})$": r"\1 \3 \2",
    r"^(drop .*\d{4}),? with (?=[\w ]+ (?:on|at|in) \d{4})": r"\1, ",
    r"^(drop .*) (?:right )?on top of ": r"\1 at ",
    # "drop the lifters at 2523, 2522 and 2422"
    r"^drop (?:the |my )?(?=(?:tanks|heavies|lights|lifters) (?:at|on|in) "
    r"\d{4}(?:,? (?:and )?\d{4}){2}$)": "drop three ",
    # "drop everyone near 1309, except the lifters"
    rf"^((?:drop|move) {ANYONE}(?: else)?) ([a-z]+ \d{{4}}),? ((?:except|but not) .*)": r"\1 \3 \2",
    # "three tanks near 1608 and three more near 1317"
    rf"\b({COUNT} (\w+) [a-z]+ \d{{4}},? (?:and )?(?:the other |another )?{COUNT})(?: more)?"
    r"(?= (?:near|around|at|on) )": r"\1 \2",
    # "the H1 drop", and "Drop 2:"
    r"\b(?:the (\w\d+)|(\w\d+)['’]s) (?:drop|landing)\b": r"\1\2",
    rf"\bthe (?:drop|group|stick) (?:with|of|containing) (?={ID})": "",
    r"^(?:(?:drop|wave) \d{1,2}|(?:first|second|third|fourth|next|last) (?:drop|wave)):": "drop",
}
