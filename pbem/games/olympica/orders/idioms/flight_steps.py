"""Reads a flight that is told step by step: "F1 picks up H1, sets it down at 1213 and lands…"."""

import re

_HEX = r"(?P<hex>\d{4})"
_UNIT = r"(?:the |my )?(?:[HLTWB]\d{1,2}|boar)"
_UNITS = rf"{_UNIT}(?:(?:,? and |[-, &+]{{1,3}}){_UNIT})*"
_THEM = rf"(?:it|him|them|(?P<units>{_UNITS}))"
_AT = r"(?:at|in|on|onto|from)"
_LOADS = r"(?:picks? up|loads?(?: up)?|collects?|grabs?|takes? on)"
_STEPS = {
    "load": rf"{_LOADS} (?P<units>{_UNITS})(?: there| {_AT} {_HEX})?",
    "unload": (
        rf"(?:(?:sets?|puts?|drops?|lets?|unloads?)(?: off| down)?(?: {_THEM})?(?: off| down)?"
        rf"|lands? (?:it|him|them))(?: there| {_AT} {_HEX})?"
    ),
    "fly": (
        r"(?:(?:fly|flies|go|goes|heads?|returns?|carry|carries|takes?|ferry|ferries) )?"
        r"(?:it |him |them )?(?:(?:over|on|back|in|off|up) )*"
        rf"(?:to(?: around| near)?|towards?|for) {_HEX}"
    ),
    "again": rf"(?P<units>{_UNIT}) {_AT} {_HEX}",
    "land": (
        r"(?:(?:fly|flies|go|goes|moves?)(?: on| off| back| away)? (?:to|and) )?"
        r"(?:lands?|ends?(?: up)?|parks?|settles?|touch(?:es)? down)"
        rf"(?: itself| the lifter| F\d)? {_AT} {_HEX}"
    ),
}
_PATTERNS = {name: re.compile(rf"(?i){step}(?![\w-])") for name, step in _STEPS.items()}
_CARRIES = re.compile(r"(?i)(?:carr|tak|ferr)\w+ ")
_JOIN = re.compile(r"(?i)[,:]? (?:and )?(?:then )?")
FLIGHT = rf"^(?:lifter |fly )?(F\d)\b(.*\b{_LOADS} .*)"
"""A pattern for a line that `as_flight` may be able to write out."""


def as_flight(found: re.Match[str]) -> str:
    """Write the steps as a flight. If it does not say where to land, the judge picks the hexes."""
    lifter, rest = found.groups()
    legs: list[str] = []
    riders: list[str] = []
    name = ""
    while rest:
        kind, step = _next_step(rest)
        if step is None:
            return found[0]
        name = name if kind == "again" else kind  # "sets T2 down at 1512 and T3 at 1412"
        rest = rest[step.end() :]
        units = _ids(step.groupdict().get("units") or "")
        legs += filter(None, [step["hex"]])
        if name == "load":
            riders.append(units)
            legs.append(f"load {units}")
        elif name == "unload" or _delivers(step[0], rest):
            legs.append(f"unload {units}".strip())
    hexes = [leg for leg in legs if leg.isdigit()]
    sets_down = [leg for leg in legs if leg.startswith("unload")]
    if sets_down and legs[-1].isdigit():
        return f"fly {lifter} {' '.join(legs)}".upper()
    sets_all_down = sets_down in ([], ["unload"], [f"unload {' '.join(riders)}"])
    if hexes and sets_all_down and not legs[-1].startswith("load"):
        return f"{lifter} carries {' '.join(riders)} to {hexes[-1]}"
    return found[0]


def _delivers(step: str, rest: str) -> bool:
    """Whether "carries it to 1310" sets it down there, as it does if no later step will."""
    return bool(_CARRIES.match(step) and rest and not _PATTERNS["unload"].search(rest))


def _ids(units: str) -> str:
    """Write "H1-H3 and the BOAR" as "H1-H3 B1"."""
    return " ".join(re.findall(r"[A-Z]\d[\w-]*", units.upper().replace("BOAR", "B1")))


def _next_step(text: str) -> tuple[str, re.Match[str] | None]:
    join = _JOIN.match(text)
    for name, pattern in _PATTERNS.items():
        if join and (step := pattern.match(text, join.end())):
            return name, step
    return "", None
