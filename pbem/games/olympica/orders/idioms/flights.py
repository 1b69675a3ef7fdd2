"""Idioms for lifters."""

import re

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.flight_steps import FLIGHT, as_flight
from pbem.games.olympica.orders.idioms.patterns import COUNTERS, HEX, ID

_FLY_TO = (
    r",? (?:and |then |and then )?(?:fly|flies|takes?|carry|carries) (?:it |them )?to(?:wards?)?"
)
_LIFTS = r"(?:fly|flies|lifts?|airlifts?|takes?|gets?|carry|carries|hauls?)"
_TAKES_OUT = (
    rf"{_LIFTS} (?:the generator (?:out|away|off)|(?:out|off with) the generator)(?: of t?here)?"
    r"|(?:evacuates?|extracts?) the generator"
)


def _evacuation(found: re.Match[str]) -> str:
    lifter = found[1] or found[2]
    return f"EVACUATE {lifter}".upper() if lifter else "evacuate the lifter"


FLIGHTS: dict[str, Rewording] = {
    # "airlift H3 to 1305 with F1, and park the lifter at 1317"
    rf"^(?:airlift|ferry|fly|carry|lift) {COUNTERS} (to \d{{4}}) "
    r"(?:with|in|on|using) (F\d)(?=,? and)": r"\3 picks up \1, carries them \2",
    # "F2 lifts the BOAR from 1210 over to 1410, then lands at 1313"
    rf"^(F\d) (?:{_LIFTS}|ferries) {COUNTERS} from (\d{{4}}) (?:over |across )?(?=to \d)": (
        r"\1 picks up \2 at \3, carries them "
    ),
    # "F3 carries H1 and L4 to 1111 and 1011, then lands at 0913"
    rf"^(F\d) (?:{_LIFTS}|ferries) ({ID}) and ({ID}) to {HEX} and {HEX}(?=,? (?:and |then )+\w)": (
        r"\1 picks up \2 and \3, sets \2 down at \4 and \3 at \5"
    ),
    # "F1 takes H3 to 1305", "F1 picks up H3 and flies to 1305" and "load H3 on F1 and fly to 1305"
    rf"\b(?:use |have )?(F\d+) (?:to )?(?:takes?|brings?|shuttles?|carry|flies) {COUNTERS} "
    r"(?:forward |over |back |up )?to(?:wards?)?\b": r"\1 carries \2 to",
    rf"^{COUNTERS} (?:rides?|boards?) (F\d)(?: and (?:is flown|are flown|flies))? to ": (
        r"\2 carries \1 to "
    ),
    r"\b(boar to \d{4}),? where it drills$": r"\1. B1 drills",
    FLIGHT: as_flight,
    r"\blifters fly\b": "lifters move",
    # "fly the generator out with F2", and "F2 flies the generator out"
    rf"^(?:(F\d) )?(?:{_TAKES_OUT})(?: (?:with|on|in|using|by|aboard) (F\d))?$": _evacuation,
    rf"\b(F\d+) (?:picks? up|loads?|takes?) {COUNTERS}{_FLY_TO} {HEX}$": r"\1 carries \2 to \3",
    rf"\b(F\d+) (?:picks? up|loads?) {COUNTERS},? (?:and|then) (?:drops?|sets?|lands?|unloads?) "
    r"(?:it|them) (?:off |down )?(?:(?:[a-z ]+, )?(?:near|around)|by) ": r"\1 carries \2 to ",
    rf"\bload {COUNTERS} (?:on|in)(?:to)? (F\d+){_FLY_TO} {HEX}$": r"\2 carries \1 to \3",
}
