"""The words that orders are made of, and the sheets that they name."""

import re

from pbem.engine.orders import Refused
from pbem.engine.words import Unreadable, Words
from pbem.games.xj7128.catalogue import ARMS, HULLS, TRAITS, WEAPONS
from pbem.games.xj7128.orders.names import person
from pbem.games.xj7128.state import Ship, State

NAMES = r"S\d{1,2}|P[1-6]|\d{4}|\d{1,2}D\d+|LASER|PISTOL|RIFLE|ZATHOX"

_SHIP_FIRST = re.compile(
    r"(?i)\W*(S\d{1,2})[\s:,]+((?:FIRE|DEFEND|STEER|SPEED|HAIL|MINE|PROBE|SURRENDER|IDENTIFY|DOCK)\b.*)"
)
_FIGHTER_FIRST = re.compile(
    r"(?i)\W*(?!(?:I|WE|YOU|ALL|NOT|NOW|JUST|GET|PLEASE|ALMOST|NEARLY|SAY|ACT|NARRATE|HELP|NAME)\b)"
    r"([A-Z]\w+)[\s:,]+((?:READY|SHOOT)(?: +\w+){1,3}\W*)"
)
_LONG_NAME_FIRST = re.compile(
    r"\W*(?!(?:SAY|ACT|NARRATE|WHISPER|MEMO|ITEM|HELP|NAME|FIX|I|We)\b)"
    r"((?:[A-Z][\w'’]+[\s:,]+){1,4}?)((?:READY|SHOOT|ADVANCE|RETREAT)(?: +[\w'’]+){0,6}\W*)"
)
_SYNONYMS = {
    r"turn(?= to \d| \d\d?,? speed| (?:north|east|south|west)\b)": "STEER",  # "Turn 3" is a title.
    r"(?:heading|head|course)(?= (?:to )?(?:\d\d?|north|east|south|west)\b)": "STEER",
    r"(?:shields?|fields?) up(?=\W*$)|raise (?:shields?|fields?)(?=\W*$)": "DEFEND",
    r"(?:shoot|attack)(?= (?:at )?S\d)": "FIRE",
    r"draw(?= (?:my |the )?(?:laser )?(?:pistol|rifle|helmet)\b)": "READY",
}
_SYNONYM_PATTERNS = [
    (re.compile(rf"(?i)(S\d\d?[ :,]+)?(?:{synonym})"), verb) for synonym, verb in _SYNONYMS.items()
]
_SECOND_ORDERS = ("FIRE", "DEFEND", "STEER", "IDENTIFY", "MINE", "DONE", "SHOOT", "READY")
_ITEMS = {name.upper(): name for name in (*WEAPONS, "probe")} | {
    **dict.fromkeys(("THUNDER", "THUNDERBOLT", "TBL"), "laser"),
    **dict.fromkeys(("CUBIC", "CBU"), "ballistic"),
    "ION": "maser",
    "TORPEDOE": "torpedo",
}
_TRAITS = {name.upper(): name for name in TRAITS} | {
    "VIT": "vitality",
    "MS": "mental",
    "SP": "structure",
}
TRAIT_WORDS = tuple(_TRAITS)
SHEET_WORDS = ("LIKE", "TRAIT", "WEAPON", *TRAIT_WORDS, *map(str.upper, ARMS))
"""The words that end a name in SHEET."""
_HULLS = {name.upper(): name for name in HULLS} | {
    "VALOR": "cruiser",
    "FLIGHT": "cruiser",
    "ZEBREX": "station",
    "SKY": "skycar",
}


def reword(line: str) -> str:
    """`S3 DEFEND` is read as `DEFEND BY S3`, and `heading 6` as `STEER 6`."""
    for synonym, verb in _SYNONYM_PATTERNS:
        if start := synonym.match(line):
            line = f"{start[1] or ''}{verb}{line[start.end() :]}"
    found = _SHIP_FIRST.fullmatch(line) or _FIGHTER_FIRST.fullmatch(line)
    found = found or _LONG_NAME_FIRST.fullmatch(line)
    return f"{found[2].rstrip('.! ')} BY {found[1].rstrip(':, ')}" if found else line


def ship_id(word: str) -> str | None:
    return word if re.fullmatch("S[1-9][0-9]?", word) else None


def maybe_hull(words: Words) -> str | None:
    """A class of ship, by any part of its name."""
    hull = words.maybe(lambda word: _HULLS.get(word.removesuffix("S")))
    if hull and words.words[words.taken - 1] in ("SKY", "FLIGHT", "VALOR"):
        words.accept("CAR", "CARS", "CRUISER", "CRUISERS")
    return hull


def signed(word: str) -> int | None:
    return int(word) if re.fullmatch("[+-]?[0-9]{1,3}", word) else None


def amount(word: str) -> float | None:
    return float(word) if re.fullmatch(r"[+-]?(?:[0-9]{1,3}(?:\.[0-9])?|\.[0-9])", word) else None


def maybe_item(words: Words) -> str | None:
    """A weapon or a store, by any part of its full name."""
    item = words.maybe(lambda word: _ITEMS.get(word.removesuffix("S")))
    for rest in {"laser": ("BOLT", "LASER"), "ballistic": ("BALLISTIC", "UNIT")}.get(
        item or "", ()
    ):
        words.accept(rest)
    if item in ("maser", "vortex"):
        words.accept("MASER" if item == "maser" else "LASER")
    return item


def maybe_trait(words: Words) -> str | None:
    if trait := words.maybe(_TRAITS.get):
        words.accept("STATUS", "POINTS")
    return trait


def take_own_trait(words: Words) -> str:
    """The name of a trait that players or the referee made up (1.4)."""
    return maybe_trait(words) or words.take(person, "a trait's name, in one word").lower()


def with_signs(words: Words) -> Words:
    """The line's words again, keeping the minus signs that the usual split drops."""
    text = re.sub(r"([+-])\s*(?=[\d.])", r" \1", words.text().upper().rstrip(".! "))
    text = re.sub(r'"|-(?=[A-Z])', " ", text)
    return Words([word for word in re.split(r"[\s,:=%]+", text) if word not in ("", "TO", "AT")])


def expect_end(words: Words) -> None:
    if words.peek() in _SECOND_ORDERS:
        raise Unreadable(f"{words.peek()} needs a line of its own.", meant=True)
    if words:
        raise Unreadable(f'"{words.peek()[:40]}" does not belong there.', meant=True)


def ship_named(state: State, name: str) -> Ship:
    if name not in state.ships:
        legal = (
            f"SHEET {name} FIGHTER makes one." if state.table.story else "Name one in the battle."
        )
        raise Refused(f"There is no ship {name}.", "4.1", legal)
    return state.ships[name]
