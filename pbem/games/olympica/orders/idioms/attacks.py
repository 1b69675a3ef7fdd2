"""Idioms for fire and close assault."""

import re

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ANYONE, ASSAULT, COUNTERS, END, ID, SHOOT

_AND_THEN = r",? (?:and|then|and then) "
_CLOSE_COMBAT = r"(?:close (?:combat|assault)|melee|hand[- ]to[- ]hand(?: combat)?)"
_MELEE = rf"(?:(?:in|by|with|for) (?:a )?|(?=hand)){_CLOSE_COMBAT}"
_AT_WILL = (
    r"(?:,? (?:at|on|will|else|any\w*|every\w*|whatever|whoever|what|who|that|they|it|you|u|can|"
    r"could|still|has|have|is|are|a|the|good|decent|best|worth\w*|shots?|shooting|targets?|odds|"
    r"of|opportunity|in|range|reach|hit|left|like|want|how|as|see|fit|units?|where|with|freely))*"
)
"""Words that leave the choice of targets to the judge."""


def _all_named(found: re.Match[str]) -> str:
    """Put the units that have acted so far in the place of "both" or "they"."""
    ids = re.findall(rf"(?i)(?<!\bat )(?<!\bon )(?<!\bto )(?<!ward )\b{ID}\b", found[1])
    is_clear = len(ids) == 2 if "both" in found[0].lower() else bool(ids)
    return f"{found[1]}{' '.join(ids)} " if is_clear else found[0]


def _odds(found: re.Match[str]) -> str:
    return f"odds {found['target']} with {found['firers']}".upper().replace("BOAR", "B1")


def _own_fire(found: re.Match[str]) -> str:
    """Repeat who acts, if the verb agrees. After one unit's move, "fire at will" is for all."""
    start, units, verb = found.groups()
    is_one = re.fullmatch(rf"(?i){ID}|.*\bboar", units)
    agrees = verb.split()[0].lower().endswith("s") or not is_one
    return f"{start}{units} {verb} at will" if agrees else found[0]


ATTACKS: dict[str, Rewording] = {
    # "attack the BOAR in close combat"
    r"\b(?:(?:counter)?attack|engage|fight|hit|charge|rushe?|take)(s?) "
    rf"((?:\w+ ){{1,5}}){_MELEE}\b": r"assault\1 \2",
    # "H1 into 1012 and assault", "L2 dashes and assaults W2" and "H1 goes in to assault W2"
    rf"\b(\d{{3,4}}U?),? (?:(?:and|to) (?:close )?assaults?|{_MELEE}){END}": r"\1",
    rf"\b(dash(?:es)?)(?: in)?(?:(?:,| and| to)? {ASSAULT}| at| on| against) ": r"\1 to ",
    # "assaults H1 and tries to convert him": the standing order decides that.
    rf"\b({ASSAULT} {ID}),? and tr(?:y|ies) to convert (?:it|him){END}": r"\1",
    rf"\btr(?:y|ies) to convert (?={ID})": "assaults ",
    rf"\b(dash(?:es)? (?:in)?to \d{{3,4}}U?),? (?:and|to) {ASSAULT} \w+{END}": r"\1",
    r"\b(?:move|go|run|rush)e?s?(?: in| up)? (?:and|to) ((?:close )?assaults?) ": r"\1 ",
    rf"\b(?:(?:move|go)e?s? )?(?:in)?to (\d{{4}}U?),? (?:and|to|then) ((?:close )?assaults?) "
    rf"(?:the )?(\w+){END}": r"\2 \3 via \1",
    # "advance on S1 and fire at it"
    rf"\b((?:towards?|to) (?:the )?({ID}|boar){_AND_THEN}{SHOOT}(?: at| on)?) it\b": r"\1 \2",
    # "if W3 survives, T2 finishes it off"
    r"\bfinish(?:es)? (it|him)(?: off)?\b": r"fires at \1",
    r"\b(?:whatever(?: is|'s)|what is) (?:in|at) (?=\d{4})": "",
    r"\bany (?=heavies|lights|tanks|infantry|strongpoints)": "",
    r" (?:at|for|with) the best odds(?: (?:I can get|possible|available))?$": " with all",
    # "anything that can reach W1 fires at it"
    rf"^(?:{ANYONE}(?: else)?|every unit) "
    r"(?:(?:that|who) can (?:reach|hit|see)|in range of) (?:the )?"
    rf"(\w+),? {SHOOT}(?: at| on)? it": r"all fire at \1",
    # "H1 to 1011 and H2 to 1211, then both fire at W1"
    r"^(.*\dU?,? (?:and |then )+)(?:they both|they all|both|they) ": _all_named,
    # "tanks hold and fire at will"
    rf"^({COUNTERS} [^,]*?{_AND_THEN})({SHOOT}) at will": _own_fire,
    # "what are the odds for T1 against W3?"
    rf"^what(?: are|'s| is| would be)? (?:the |my )?odds "
    rf"(?:for|of|if|with|do|does|would) (?P<firers>{COUNTERS})(?: get| have)? "
    r"(?:against|on|vs\.?|attack\w*|(?:fir|shoot)\w* at) (?:the )?(?P<target>\w+)\?$": _odds,
    r"^(?:what are the )?odds (?:on|against) (?:the )?(?P<target>\w+) with "
    r"(?P<firers>[\w ,]+?)(?: in range| I have)?\?$": _odds,
    # "on an exchange, lose W16"
    r"\b(?:and )?(?:if (?:it|there|that)(?:['’]s| is)|on|in|in case of) an? (?:exchange|EX),? "
    r"(?:I |I'll |I'd rather |I would rather )?(?:lose|give up|remove|take off)": "lose",
    rf"\b(?:losing|lose) {COUNTERS}(?: (?:on|in) an (?:exchange|EX))?$": r"lose \1",
    # "T1 fires at W3, T2 in support"
    rf"^({ID}(?:(?:,| and) {ID})*)( \D+ (?:{ID}|\d{{4}})),? (?:with |and )?"
    rf"({ID}) (?:in support|supporting|helping|helps|joins in|joining in)": r"\1 and \3\2",
    r"\b(?:picks?|chooses?|takes?) (?:its|their|the|any) (?:own|best|good) "
    r"(?:target|shot)s?\b"
    r"(?: available| going| (?:it|they) can)?": "fire at will",
    r"\bcomes? out of hiding,? (?:and|to) ": "",
    rf"^(S\d|T\d+) takes (?={ID}$)": r"\1 fires at ",
    # "everybody open fire", "anyone who hasn't fired, fire at will" and "fire anything else"
    r"\b(?:who|that) (?:has|have)(?: not|n['’]t) (?:yet )?(?:fired|shot|moved)(?: yet)?,?": "",
    r"^(?:weapons free|auto ?fire(?: the rest)?|open fire)$": "fire at will",
    rf"^(?:then |the |and )*(?:{ANYONE}{_AT_WILL},?(?: may| should)? {SHOOT}"
    rf"|{SHOOT} (?:with )?(?:the )?{ANYONE}){_AT_WILL}$": "all fire at will",
    rf"\b{SHOOT} (?:at |on )?(?:whatever|anything|(?:the |any )?(?:best|good) targets?|targets)"
    rf"{_AT_WILL}$": "fire at will",
}
