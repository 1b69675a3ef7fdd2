"""Reads a line that brings reinforcements on: who, where they enter, and where they then go."""

import re

from pbem.engine.english import each, words_of
from pbem.engine.numbering import COUNT
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import HEAD, ID

_IDS = r"W\d+(?:(?:,? and |[-, &+]+)W\d+){0,12}"
_NOUN = r"(?:reinf\w*|replacements?|reserves|dead(?: infantry| units)?)"
_WHICH = rf"(?:on|in|back|my|the|all|both|any|of|new|more|available|whatever|{COUNT})"
_BRINGS = (
    rf"(?:bring|enter|get)(?: {_WHICH}){{0,5}} {_NOUN}"
    rf"|(?:bring (?:on|back)|enter)(?: {_WHICH}){{0,4}}(?: (?:infantry|units|everyone|{_IDS}))?"
    rf"|bring in {_IDS}"
    rf"|bring(?: {_WHICH}){{0,4}} (?:infantry|units|everyone|{_IDS})"
    r"(?= back(?!(?<=\d back) toward)| on)"
)
_ARRIVES = (
    rf"(?:{_WHICH} ){{0,3}}{_NOUN}(?: all)?"
    r"(?: (?:enter|arrive|return|come (?:in|on|back))s?\b|(?=,? (?:in|on|at|near|around|toward)|$))"
    rf"|{_IDS} comes? (?:back )?on(?= toward)"
)
_PLACE = re.compile(rf"(?i)\b(?:\d{{4}}U?|{ID}|G|gen|generator)\b")
_ONWARD = re.compile(rf"(?i)\b(?:{HEAD}|towards?|mak(?:e|ing) for)\b")
_SMALL = frozenset(
    each(
        "AND, THEN, THEM, IT, HIM, THEY, ALL, THE, ON, IN, AT, BACK, TO, FOR, FROM, NEAR, AROUND, "
        "AS, CLOSE, CLOSEST, NEAREST, FAST, FAR, POSSIBLE, I, YOU, CAN, GET, HAVE, I'VE, GOT, "
        "THAT, LET, EAST, WEST, NORTH, SOUTH, EASTERN, WESTERN, EDGE, SIDE, MAP, INWARD, INWARDS, "
        "STRAIGHT, PLEASE, AGAIN, TOO, NOW, THIS, TURN, ENTERING, ARRIVING, COMING, AUTO, "
        "TUNNEL, MOUTH, HEX, FULL, SPEED, ANYWHERE, WHEREVER"
    )
)
"""All the other words that such a line may have. Any more might be another order."""


def _as_orders(found: re.Match[str]) -> str:
    """Write the line as ENTER, and then MOVE. One that gives each unit a hex is left as it is."""
    opening, rest = found["opening"], found["rest"]
    if not _SMALL.issuperset(words_of(_ONWARD.sub("", _PLACE.sub("", rest)))):
        return found[0]
    onward = _ONWARD.search(rest)
    split = onward.start() if onward else len(rest)
    entries, goals = _PLACE.findall(rest[:split]), _PLACE.findall(rest[split:])
    ids = re.search(f"(?i){_IDS}", opening)
    if goals[1:] or (entries[1:] and not all(map(str.isdigit, entries))):
        return found[0]
    goal = goals[0] if goals else "G" if onward else ""
    who = ids[0] if ids else _counted(opening, len(entries))
    is_exact = entries[1:] or (entries and ids and re.search(r"(?i)\b(?:at|on|in) \d", rest))
    if is_exact:
        enter = f"enter {who} {' '.join(entries)}"
    else:
        enter = (
            f"enter {who} near {[*entries, goal][0]}" if entries or goal else f"enter {who} auto"
        )
    movers = ids[0] if ids else "reinforcements"
    return f"{enter}. move {movers} toward {goal}" if goal else enter


def _counted(opening: str, hexes: int) -> str:
    count = re.search(rf"(?i)\b{COUNT}\b", opening)
    if count or hexes > 1:
        return f"{count[0] if count else hexes} reinforcements"
    return "all"


REINFORCEMENTS: dict[str, Rewording] = {
    r"\b(?:bring (?:on |in )?)?reinforcements?\W+(?=W\d)": "enter ",
    rf"^(?:please |now |then |I['’]ll |let['’]s )*(?P<opening>{_BRINGS}|{_ARRIVES})\b"
    r"(?P<rest>[^.]*)": _as_orders,
}
