"""Idioms for moving, and for staying still."""

import re

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ANYONE, COUNTER, COUNTERS, END, ID

_GOING_ON = (
    r"(?:going|coming|moving|heading|advancing|marching|running|pushing|firing|shooting|drilling)\b"
)
_GROUND = r"(?:the |a |that )?(?:nearest )?(?:cliff|incline|slope|ridge|hill|ramp|rim)s?"
_OVER = r"(?:up|down|off|over|across|along|onto|into|on to|up onto|down off|to|through)"
_WAY = r"(?:through|via|over|across|past|along|up|down|on|out|by way of)"
_STAYS = r"(?:stay|hold|wait|sit)s?"
_STAYS_PUT = rf"{_STAYS}(?: put| tight| still| position| hidden| face down| where \w+ \w+)?"
_HOLDS_FIRE = r"(?:holds? (?:its |his |their |your )?|do(?:es)? ?n[o'’]t )fire"
_DOES_NOTHING = rf"(?:{_STAYS_PUT},? and {_HOLDS_FIRE}|{_HOLDS_FIRE},? and {_STAYS_PUT})"


def _end_first(found: re.Match[str]) -> str:
    passed = re.findall(r"(?i)\d{4}U?", found[1])
    return f"to {found[2]} via {' '.join(passed)}"


MOVES: dict[str, Rewording] = {
    # "W1 and W2 hold their fire, and W3 too"
    rf"^{COUNTERS} ([a-z ]+?(?:\d{{4}}U?|{ID})?),? and {COUNTERS}"
    r" (?:too|as well)$": r"\1 and \3 \2",
    # "W6 keeps going" and "keep W6 moving"
    rf"\b(?:keeps?|continues?|carry on|carries on) (?:on )?((?:{COUNTERS} )?{_GOING_ON})": r"\1",
    # "follow the tanks toward 1312"
    rf"\bfollows? (?:{COUNTER}|them|him|it),? (?=towards?\b)": "moves ",
    rf" (?:after|behind) (?:{COUNTER}|them|him|it),? (?=towards?\b)": " ",
    rf"(?<=\d),? (?:once|after|when) {ID} has (?:gone|left|moved)(?: out| on| off)?$": "",
    # "T5 to 0913 after H13 moves to 1112"
    rf"\b({ID} [a-z ]*\d{{4}}U?),? (?:after|once) ({ID}) (?:has )?(?:move|go)(?:s|es|d|ne) "
    r"([a-z ]*to \d{4}U?)$": r"\2 moves \3, \1",
    rf"\b(?:joins? {ID}|takes? (?:its|his|{ID}['’]s) place) (?:in|at|on|to) (?=\d|the )": (
        "moves into "
    ),
    # "H6 to 1414 if it can get there"
    r"\bto (\d{4}U?),? if (?:possible|able|(?:it|he|they) can"
    rf"(?: (?:get|reach|make)(?: it| there| that far)?)?){END}": r"toward \1",
    r"\bto (\d{4}U?),? or as (?:near|close|far) as "
    rf"(?:possible|\w+ can(?: get| go)?){END}": r"toward \1",
    # "W2 and W3 go for T3" may be a shot or an assault.
    rf"\bgo(?:e(s))? for (?=(?:{ID}|the boar)\b)": r"attack\1 ",
    r"\bgo(?:e(s))? for (?=\d{4})": r"head\1 for ",
    r",? and stops? there$": "",
    # "up towards 1310" and "advance on 1312"
    r"\b(?:(?<!catches )up|down|over|on|in|out|along|round|across) (?=towards?\b)": "",
    r"\b(?:uses?|makes?) (?:its|their) (?:dash|second move)(?: to (?:get|go|move))? ": "dashes ",
    r"\b(?:assaults?|charges?|moves?|goes|runs?) (?:(?:in|on)?to )?(\w+) "
    r"(?:in|with|on|during|using) (?:the|its|their) (?:dash|second move)(?: phase)?$": (
        r"dashes to \1"
    ),
    r"\b(dash(?:es)?) (?:for|to close on) ": r"\1 toward ",
    r"\b((?:advance|march|move|push|press|roll)s?) (?:up |in )?on (?!top?\b)": r"\1 toward ",
    r"\b(?:make|makes|work|works) (?:its|their|his) way\b": "move",
    r"\b(?:regroup|gather|rally|mass|assemble)s? (?:at|on|around|near|round) ": "move toward ",
    # "as close to 1311 as they can get"
    r"(?:, )?\b(?:gets? |up )?as (?:close|near) to (?:the )?(\w+) "
    r"as (?:possible|\w+ can(?: safely)?(?: get)?)": r" near \1",
    # "to 0810, over the cliff at 0910"
    rf"(\bto \d{{4}}U?),? (?:over|across|through) {_GROUND} (?:at|in) (?=\d)": r"\1 via ",
    # "up the incline to 1210", "off the cliffs toward 1513" and "onto the cliff at 1014"
    rf"\b(?:(?:climbs?|cross(?:es)?) (?:{_OVER} )?|{_OVER} ){_GROUND},? (?=\w*to|toward)": "",
    rf"\b(?:climbs? (?:{_OVER} )?|{_OVER} ){_GROUND}(?: hex)?,? (?:at |in )?(?=\d)": "to ",
    rf"^get {COUNTERS} (?=(?:in|on)?to(?:wards?)? )": r"move \1 ",
    # "through 1109 and 1108 to 1208"
    rf"\b(?:{_WAY} )+(\d{{4}}U?(?:,? (?:{_WAY} |and |then )*\d{{4}}U?){{0,5}}),? "
    rf"(?:{_WAY} |and |then )*(?:(?:on|in)?to|(?:ending|ends?|finishing|stopping) (?:at|in|on)) "
    rf"(\d{{4}}U?){END}": _end_first,
    # "1109, 1108, then 1008"
    rf"(?<=\d{{4}}),? (?:(?:and )?then (?:{_WAY} )*|and (?:{_WAY} )+|and finally )"
    r"(?:(?:on|in)?to )?(?=\d{4}U?(?:$|,| and\b| then\b))": ", ",
    r"^(?:if|when|whenever|where) I(?:['’]ve| have)? miscount(?:ed)?\b[a-z ,]*"
    r"\b(?:nearest|closest|best|fix it|as far as)\b[a-z ]*$": "FIXES AUTO",
    # "T1 doesn't move", and "H1 stays in 1010"
    rf"^{COUNTERS} (?:do|does) ?n[o'’]t move{END}": r"\1 hold",
    rf"\b({ID}) {_STAYS}(?: put| tight)? (?:at |in |on )?(\d{{4}}U?)\b": r"\1 at \2 holds",
    r"\b(hold|keep|stand)(s?) (?:their|its|his|your) (?:positions?|ground|places?)\b": r"hold\2",
    rf"\b({_STAYS}|keeps?)(?: well)? (?:out of (?:the way|range|trouble)|clear|back)$": r"\1",
    rf"\b(boar|B1) {_STAYS}(?: put| there)?,? and (?=drill|tries)": r"\1 ",
    rf"^hold fire with {COUNTERS}$": r"hold \1 quiet",
    r"\bcan (?=(?:stay|wait|sit|hold)\b)": "",
    r"\bfollows? (?:him|it|them) (?=as far as|(?:in)?to |down|under|below)": "goes ",
    r"\bfollows? (?=down|into)": "goes ",
    rf"\b({ID} {_STAYS})(?: put| tight)?(?: with| on)? the (?:generator|tunnel|mouth){END}": r"\1",
    rf"\b(?<!to )({_STAYS})(?: put| tight)? (?:with|on) the generator{END}": r"\1",
    rf"^we (?:all )?{_STAYS_PUT}$": "hold all",
    r"\bas far (?:away )?from the \w+ as possible,? (?=to \d)": "",
    rf"^({ID} (?:goes|moves) [a-z ]*to \d{{4}}U?),? (?:to be )?with the generator{END}": r"\1",
    # "S1 stays hidden" and "T1 holds fire"
    rf"^(?:keep )?{COUNTERS} (?:{_STAYS} |keeps? )?(?:hidden|face down)$": (
        r"hold \1. hold \1 quiet"
    ),
    rf"^(?:(?:the )?{ANYONE}(?: else)?,? )?{_HOLDS_FIRE}(?: everywhere)?$": "hold all quiet",
    rf"^(?:the )?{ANYONE}(?: else)?,? {_DOES_NOTHING}$": "hold all. hold all quiet",
    rf"^{COUNTERS} {_DOES_NOTHING}$": r"hold \1. hold \1 quiet",
    rf"^{COUNTERS} {_HOLDS_FIRE}$": r"hold \1 quiet",
}
