"""Writes what a line says about tunnels as the level of a hex: 1010, or 1010U.

A tunnel with a hex ("the mouth at 1010") becomes that hex, on the level that the word before it
asks for. One with none ("along the tunnel") gives its level to the place that the unit goes to.
"""

import re

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ASSAULT, COUNTER, END, ID, SHOOT

_HEX = r"\b\d{3,4}U?\b"
_HEX_LIST = rf"{_HEX}(?:(?:,? and |, ?| & ){_HEX})*"
_TUNNEL = (
    r"(?:(?:the|an?|that|this|my|(?:his|its|their)(?: own)?) )?(?:(?:deep|drilled|new|open|same) )?"
    r"(?:tunnel (?:mouth|entrance)|tunnel|mouth|hole|shaft|entrance)s?\b"
)
_ATTACK = rf"\b(?:{ASSAULT}|{SHOOT})\b"
_WAYS = {
    "holder": r"the (?:counter|unit|infantry) (?:down )?in",
    "target": rf"(?:{_ATTACK}|^if)(?: (?:at|on|down into|down|into))?",
    "standing": r"(?:stand|sit)s? (?:on top of|over|above)|blocks?|guards?|seals?",
    "above": r"on top of|over|above|onto",
    "beside": r"towards?|near|a?round|(?:next|close|adjacent) to|beside|for|on|(?:plug|garrison)s?",
    "through": r"(?:in |down )?(?:through|via|by way of|by)",
    "leaving": r"(?:back )?(?:up )?(?:out of|from)",
    "inside": r"in",
    "entering": r"(?:down )?(?:into|to)|as far as|down in|down|enters?",
}
_ANY_WAY = "|".join(f"(?P<{name}>{way})" for name, way in _WAYS.items())
_NAMED = rf"\b(?:{_ANY_WAY}) {_TUNNEL} (?:(?:at|in|under|beneath|below) )?(?P<hexes>{_HEX_LIST})"
_HEXES = re.compile(f"(?i){_HEX_LIST}")
_OWN_HEX = (
    r"(?: (?:(?:below|beneath|under) (?:him|it|them)|in (?:its|his|their) (?:own )?hex(?:es)?"
    r"|(?:that |where )?(?:he|it|they)(?:['’]s|['’]re| is| are)? (?:stand|sitt?)\w*(?: on| in)?"
    r"|(?:that )?(?:he|it|they)(?:['’]s|['’]re| is| are) (?:on|in)))?"
)
_DOWN = (
    r"(?:(?:down|deeper|further|up) )*"
    r"(?:into|inside|in|down|along|through|via|by|(?<!next )(?<!close )(?<!adjacent )to)"
    rf" {_TUNNEL}{_OWN_HEX}"
    rf"|(?:staying |still |down |up )?(?:underground|below ground|below(?! {COUNTER})){_OWN_HEX}"
    rf"|(?P<under>down into |under(?:neath)? |beneath )(?={_HEX})"
    rf"|(?:down|under)(?: (?:with|in|into) (?:it|them))?{END}"
)
_UP = (
    rf"(?:back )?(?:up|(?:up )?out of|(?:up )?from) {_TUNNEL}"
    r"|(?:staying |back |up |both |all )*"
    rf"(?:(?:(?:on|to|onto) )?(?:the )?surface|above ground|(?:on|up) top{END})"
    rf"|(?:(?<=comes )|(?<=come )|(?<=goes )|(?<=moves ))(?:back )?(?:up|out){END}"
)
_LEVEL = re.compile(rf"(?i),? \(?\b(?:(?P<up>{_UP})|{_DOWN})\)?")
_LEVEL_WORD = r"(?:tunnel|mouth|hole|under|below|beneath|down|up|out|top|surface|ground)"
_NEXT_UNIT = re.compile(rf"(?i)((?:,? (?:and|then|while) |[,.] )(?=(?:the )?(?:{ID}|boar)\b))")
_STAYS = re.compile(r"(?i)\b(?:stay|hold|wait|sit|drill)")
_ONLY_GOES_ON = re.compile(r"(?i),?(?: and| then)*(?: goes| go)?")
_ON_THE_WAY = re.compile(r"(?i)\b(?:via|through|from|by way of) $")
_ATTACKS = re.compile(f"(?i){_ATTACK}")
_GOES_TO_COUNTER = re.compile(rf"(?i)\bto(?:wards?)? (?:join )?{COUNTER}$")
_TO_JOIN = (
    r"(?:to (?:join|guard|protect|defend|reach|(?:sit|stand|stay|be) (?:on|with))"
    r"|and (?:joins?|(?:sit|stand)s? (?:on|with)))"
)
_HILL = re.compile(r"(?i)\b(?:cliff|slope|incline|ridge|hill)")


def _below(hexes: str) -> str:
    return re.sub(r"(?<=\d{3})\b", "U", hexes)


def _with_named_hexes(found: re.Match[str]) -> str:
    """Write "into the tunnel at 1010" as "to 1010U", and "by the mouth at 1010" as "via 1010U"."""
    way = next(name for name in _WAYS if found[name])
    hexes = found["hexes"]
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_told_of = _ATTACKS.search(before) or re.match(r"(?i) (?!and|then)[a-z]", after)
    has_goal = re.search(rf"(?i)\b(?:to|towards?|{ASSAULT})\b", before + after)
    forms = {
        "holder": _below(hexes),
        "target": f"{re.sub('(?i) (down|into).*', '', found[way])} {_below(hexes)}",
        "standing": f"moves to {hexes}",
        "above": f"to {hexes}",
        "beside": f"{found[way]} {hexes}",
        "through": f"{'via' if has_goal else 'to'} {_below(hexes)}",
        "leaving": "" if re.search(_HEX, after) else f"to {hexes}",
        "inside": f"{'at' if is_told_of else 'to'} {_below(hexes)}",
        "entering": f"to {_below(hexes)}",
    }
    return forms[way]


def _with_levels(found: re.Match[str]) -> str:
    return "".join(map(_with_level, _NEXT_UNIT.split(found[0])))


def _with_level(part: str) -> str:
    """Take the words about levels out of one unit's order, from the last to the first."""
    is_settled = False
    for mark in reversed(list(_LEVEL.finditer(part))):
        before, after = part[: mark.start()], part[mark.end() :]
        after = _with_link(mark, before, after)
        # "off the cliff and down into 1616" stays on the surface.
        set_level = str if mark["up"] or (mark["under"] and _HILL.search(before)) else _below
        if goal := _goal_after(after):
            part = before + after[: goal.start()] + set_level(goal[0]) + after[goal.end() :]
            part = before + after if is_settled and not _HEXES.search(after, goal.end()) else part
        elif goal := _goal_before(before):
            part = before[: goal.start()] + set_level(goal[0]) + after
        elif is_settled or _needs_no_level(before, after):
            part = before + after
        else:
            part = f"{before} {'surface' if mark['up'] else 'underground'}{after}"
        is_settled = True
    return part


def _with_link(mark: re.Match[str], before: str, after: str) -> str:
    """Make the words after a level read as a move, which "under 1010" and "below at 1010" are."""
    if mark["under"]:
        return f" to {after}"
    if not mark["up"]:
        after = re.sub(r"(?i)^(,? (?:and|to|then)) attack", r"\1 assault", after)
    if _ATTACKS.search(before) or _STAYS.search(before):
        return after
    return re.sub(r"(?i)^ (?:at|in) (?=\d)", " to ", after)


def _goal_after(text: str) -> re.Match[str] | None:
    """The first hexes that are not only on the way."""
    goals = _HEXES.finditer(text)
    return next((goal for goal in goals if not _ON_THE_WAY.search(text, 0, goal.start())), None)


def _goal_before(text: str) -> re.Match[str] | None:
    """The hex of "to 1010 and goes underground". It is not that of "W1 in 1010 hides below"."""
    goals = _HEXES.finditer(text)
    return next((goal for goal in goals if _ONLY_GOES_ON.fullmatch(text, goal.end())), None)


def _needs_no_level(before: str, after: str) -> bool:
    """Whether the unit stays, or goes to a counter, whose id tells its level."""
    has_counter = re.search(rf"(?i)\b{COUNTER}", after) or _GOES_TO_COUNTER.search(before)
    return bool(has_counter or _ATTACKS.search(before) or _STAYS.search(before))


LEVELS: dict[str, Rewording] = {
    # "to sit on the generator in 1111U": the place says it all.
    rf"\b({ID}) sits (?:on|with) the generator (?:in|at) (?={_HEX})": r"\1 to ",
    rf"\b({_TO_JOIN} the generator) (?:under|beneath|below) (\d{{4}})U?\b": r"\1 in \2U",
    rf"^([a-z ]*{ID} [a-z ]*?)(?:{_TO_JOIN}|onto) the generator (?:in|at) (?={_HEX}|{_TUNNEL})": (
        r"\1into "
    ),
    rf"\b((?:go|goes|moves?|send)(?: {ID})?)(?: (?:along|down|up|through) {_TUNNEL})? "
    rf"{_TO_JOIN} ({COUNTER}){END}": r"\1 toward \2",
    r"(?<=\d)(?:,? on top|,? on the surface)?"
    rf",? (?:and |but )?not (?:(?:in|into|down) {_TUNNEL}|underground|below)": ", on the surface",
    r"(?<=\d)(?:,? underground)?,? (?:and |but )?not on (?:top|the surface)": ", underground",
    r"\b(?:emerges?|surfaces|(?:pops?|comes?) (?:up|out)(?= at))\b": "moves to the surface",
    r"\bmoves to the surface (?:at|in) ": "moves to ",
    rf"\b(?:drop|dive|descend|pop)(s?) (?=(?:(?:down|into|up|out|of) )+{_TUNNEL})": r"move\1 ",
    rf"\benter(s?) (?={_TUNNEL}(?! (?:at|in) \d)|\d{{4}}U)": r"move\1 to ",
    r"\b(?:descends?|dives?|goes down|go down) (?:(?:in)?to |at |in )?(?=\d{4})": "moves under ",
    r"\bthe (?:counter|unit|infantry) (?:under|beneath|below) (\d{4})\b": r"\1U",
    r"\bthe underground (?:counter|unit|infantry) (?:at|in) (\d{4})\b": r"\1U",
    _NAMED: _with_named_hexes,
    rf"^.*\b{_LEVEL_WORD}.*": _with_levels,
    r"\bto (\d{4}U?),? (?:and |then )+(?:go|goes|moves?|carries|continues?) on to "
    rf"(\d{{4}}U?){END}": r"to \2 via \1",
}
