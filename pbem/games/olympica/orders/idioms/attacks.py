"""Idioms for fire and close assault."""

import re

from pbem.engine.english import GOING, each, words_of
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import ANYONE, ASSAULT, COUNTERS, END, ID, SHOOT

_AND_THEN = r",? (?:and|then|and then) "
_CLOSE_COMBAT = r"(?:close (?:combat|assault)|melee|hand[- ]to[- ]hand(?: combat)?)"
_MELEE = rf"(?:(?:in|by|with|for) (?:a )?|(?=hand)){_CLOSE_COMBAT}"
_ENOUGH = (
    r"(?:(?:just )?enough|what(?:ever)?(?: is|'s) (?:needed|necessary)) "
    r"(?:to (?:make|get|reach)(?: it)? |for )?"
)
_NOT_YET = (
    r"(?:who |that |(?<=ever ))(?:has|have)(?: not|n['’]t) (?:yet )?(?:fired|shot|moved)(?: yet)?"
)
_AT_WILL = frozenset(
    each(
        "AT, ON, WILL, ELSE, WHATEVER, WHOEVER, WHAT, WHO, THAT, THEY, IT, YOU, U, CAN, COULD, "
        "STILL, HAS, HAVE, IS, ARE, A, THE, GOOD, DECENT, BEST, WORTH, WORTHWHILE, SHOT, SHOTS, "
        "SHOOTING, TARGET, TARGETS, ODDS, OF, OPPORTUNITY, IN, RANGE, REACH, HIT, LEFT, LIKE, "
        "WANT, HOW, AS, SEE, FIT, UNIT, UNITS, WHERE, WITH, FREELY, THEN, AND, MAY, SHOULD, TAKE, "
        "TAKES, FIND, FOR, ME, THERE, GOT, CLEAR, SENSIBLE, PLEASE, MY, OPEN, OPENS, "
        "AVAILABLE, ANY, HE, HIS, ITS, THEIR, FIRING"
    )
)
"""Words that leave the choice of targets to the judge."""
_GOES = "|".join(rf"{verb}e?s?" for verb in each(f"MOVE, {GOING}") if verb.isalpha())
_WAY_THEN_ASSAULT = (
    rf"\b(?:(?:take|send|move|bring) )?(?P<unit>{ID}) (?P<way>(?:[a-z]+,? |\d{{4}}U?,? ){{1,14}}?)"
    r"(?:and then|and|then|to) (?P<verb>(?:close )?assaults?|charges?|storms?|attacks?) "
    rf"(?P<target>{ID}|\d{{4}}U?|the [a-z -]+?|it|him)(?: (?:in|at) (?P<at>\d{{4}}U?))?"
    rf"(?: via (?P<via>\d{{4}}U?)| there)?{END}"
)
_ONLY_THE_WAY = re.compile(
    rf"(?i)(?:(?:{_GOES}|rush(?:es)?|push(?:es)?|comes?|climbs?|enters?|\d{{4}}U?|to|into|in|up|on"
    r"|down|out|along|via|through|by|and|the|tunnel|underground|one|two|three|hex(?:es)?),? )+"
)
_KINDS = ("TANKS", "HEAVIES", "LIGHTS", "INFANTRY", "STRONGPOINTS")


def _all_at_will(found: re.Match[str]) -> str:
    """Read a line that tells everyone to fire, and has no other word that matters."""
    text = found[0]
    words = words_of(re.sub(rf"(?i)\b(?:{ANYONE}|{SHOOT}|{_NOT_YET})\b", "", text))
    if re.search(r"(?i)\band (?:any|every)|\band the rest", text):
        words = [word for word in words if word not in _KINDS]
    takes_shots = re.search(r"(?i)\btakes?\b", text) and re.search(r"(?i)\bshots?\b", text)
    is_fire = takes_shots or re.search(rf"(?i)\b{SHOOT}\b", text)
    return "all fire at will" if is_fire and _AT_WILL.issuperset(words) else text


def _at_will(found: re.Match[str]) -> str:
    return "fire at will" if _AT_WILL.issuperset(words_of(found[1])) else found[0]


def _all_named(found: re.Match[str]) -> str:
    """Put the units that have acted so far in the place of "both" or "they"."""
    ids = re.findall(rf"(?i)(?<!\bat )(?<!\bon )(?<!\bto )(?<!ward )\b{ID}\b", found[1])
    is_clear = len(ids) == 2 if "both" in found[0].lower() else bool(ids)
    return f"{found[1]}{' '.join(ids)} " if is_clear else found[0]


def _one_assault(found: re.Match[str]) -> str:
    """Write "H1 goes through 1112 and assaults W7" as one move, with the hexes on its way."""
    way, verb = found["way"], found["verb"].lower()
    passed = re.findall(r"(?i)\d{4}U?", f"{way} {found['via']}")
    may_be_shot = verb.startswith("attack") and not re.search(r"(?i)via|through|\bin,? $", way)
    if may_be_shot or not _ONLY_THE_WAY.fullmatch(way):
        return found[0]
    target = found["target"]
    if found["at"]:
        target = f"{target} at {found['at']}" if re.fullmatch(f"(?i){ID}", target) else found["at"]
    elif target.lower() in ("it", "him") and passed:
        target = passed.pop()
    passed = [hex_ for hex_ in passed if hex_ not in (target, found["at"])]
    via = f" via {' '.join(passed)}" if passed else ""
    return f"{found['unit']} assaults {target}{via}"


def _odds(found: re.Match[str]) -> str:
    firers = re.sub(r"(?i)every\w+", "all", found["firers"] or "all")
    return f"odds {found['target']} with {firers}".upper().replace("BOAR", "B1")


def _own_fire(found: re.Match[str]) -> str:
    """Repeat who acts, if the verb agrees. After one unit's move, "fire at will" is for all."""
    start, units, verb = found.groups()
    is_one = re.fullmatch(rf"(?i){ID}|.*\bboar", units)
    agrees = verb.split()[0].lower().endswith("s") or not is_one
    return f"{start}{units} {verb} at will" if agrees else found[0]


ATTACKS: dict[str, Rewording] = {
    # "takes a parting shot at W5", and "puts a volley into it"
    r"\b(?:take|try|trie|put|fire)(s?) (?:a|another|one)(?: \w+){0,2} "
    r"(?:shot|crack|volley|round|burst|salvo|pop) (?:at|on|into) ": r"fire\1 at ",
    r"\btr(?:y|ies) (?:its|his|their) luck (?:at|on|against) ": "fire at ",
    r"\btakes? (?:(?=the generator$)|the generator (?:in|at) (?=\d{4}U?$))": "assaults ",
    rf"\b((?:{ASSAULT}|{SHOOT})(?: at| on)? {ID}) (?:from (?:there|where \w+ \w+)"
    rf"|in (?:the|its|his) [\w' ]*?(?:tunnel|hex)){END}": r"\1",
    # "L2 fires at W5, then runs to 1612"
    rf"^(L\d {SHOOT} [\w ]+,? (?:and |then )+)(?:{_GOES})(?: back| away| off)? (?=to)": (
        r"\1dashes "
    ),
    rf"\b({SHOOT} (?:at|on) \w+) (?:alone|on its own|by itself){END}": r"\1",
    r"\b(?:charge|storm|attack)(s?) (?=towards? )": r"move\1 ",
    rf"\b({SHOOT} (?:at |on )?{ID}) with it$": r"\1",
    rf"^({ID}|the \w+) (?:gets|is to be) (?:shot|fired on|hit) by (?={ID})": r"fire at \1 with ",
    # "If S4 hasn't fired, it shoots H13"
    rf"^if ({ID}) (?:has not|hasn['’]t) (?:yet )?(?:fired|shot)(?: yet)?,? (?:it|he|\1) "
    rf"({SHOOT} (?:at |on )?\w+)$": r"\1 \2 if possible",
    r"\battack(s?) into ": r"assault\1 ",
    # "assaults the tank on the generator", and "assaults H9 on the generator"
    rf"\b({ASSAULT}) the \w+ on (?=the generator{END})": r"\1 ",
    rf"\b((?:{ASSAULT}|{SHOOT})(?: at| on)? {ID}),? "
    rf"(?:(?:standing |sitting )?on|guarding|holding) the generator{END}": r"\1",
    # "attack the BOAR in close combat"
    r"\b(?:(?:counter)?attack|engage|fight|hit|charge|rushe?|take)(s?) "
    rf"((?:\w+,? ){{1,5}})(?:{_MELEE}|(?<=, ){_CLOSE_COMBAT}$)": r"assault\1 \2",
    # "H1 into 1012 and assault", "L2 dashes and assaults W2" and "H1 goes in to assault W2"
    rf"\b(\d{{3,4}}U?),? (?:(?:and|to) (?:close )?assaults?|{_MELEE}){END}": r"\1",
    rf"\b(dash(?:es)?)(?:(?: in| on| through)?(?:,| and| to)? {ASSAULT}"
    r"|(?: in)? (?:on|against)) (?!to)": r"\1 at ",
    # "assaults H1 and tries to convert him": the standing order decides that.
    rf"\b({ASSAULT} {ID}),? and tr(?:y|ies) to convert (?:it|him){END}": r"\1",
    rf"\btr(?:y|ies) to convert (?={ID})": "assaults ",
    rf"\b(dash(?:es)?) (?:via|(?:in)?to) (\d{{3,4}}U?),? "
    rf"(?:and on to|and|to) {ASSAULT} (\w+){END}": r"\1 to \3 via \2",
    # "enters the tunnel at 1010 and attacks 1110": nothing can fire into a deep tunnel.
    r"(?<=\dU)(,? (?:and|to|then)) attack(s?) ": r"\1 assault\2 ",
    r",? (?:and|to) (?:assault|attack|fight)s? (?:whatever|whoever|anything)(?:'s| is)? "
    r"(?:down |in )*there$": "",
    rf"\bin (?:by|via|through) (\d{{4}})(?=,? (?:and|to) {ASSAULT})": r"via \1U",
    _WAY_THEN_ASSAULT: _one_assault,
    # "assaults H4 and retakes the generator"
    rf"\b({ASSAULT} \w+),? (?:and|to) (?:re)?(?:takes?|captures?) "
    rf"the (?:generator|hex){END}": r"\1",
    rf"^send ({ID}) (?:in )?(?:to )?(?:assaults?|charge|charging)(?: into)? ": r"\1 assaults ",
    # "advance on S1 and fire at it"
    rf"\b((?:towards?|to) (?:the )?({ID}|boar){_AND_THEN}{SHOOT}(?: at| on)?) it\b": r"\1 \2",
    # "if W3 survives, T2 finishes it off"
    r"\bfinish(?:es)? (it|him)(?: off)?\b": r"fires at \1",
    r"\b(?:whatever(?: is|'s)|what is)(?: hiding)? (?:in|at) (?=\d{4})": "",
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
    r"^(?:what(?:['’]s)? [a-z ]{0,12})?(?:odds|chances) (?:[a-z]+ ){0,4}?(?:on|against) "
    rf"(?:the )?(?P<target>{ID}|boar|\d{{4}}U?)(?: with (?P<firers>[\w ,]+?))?"
    r"(?: in range| I have)?\?$": _odds,
    # "on an exchange, lose W16"
    r"\b(?:and )?(?:if (?:it|there|that)(?:['’]s| is)|on|in|in case of) an? (?:exchange|EX),? "
    r"(?:I |I'll |I'd rather |I would rather )?(?:lose|give up|remove|take off)": "lose",
    rf"\b(?:losing|lose) {COUNTERS}(?: (?:on|in|if it['’]s) an (?:exchange|EX))?$": r"lose \1",
    # "T1 fires at W3, T2 in support"
    rf"^({ID}(?:(?:,| and) {ID})*)( \D+ (?:{ID}|\d{{4}})),? (?:with |and )?"
    rf"({ID}) (?:in support|supporting|helping|helps|joins in|joining in)": r"\1 and \3\2",
    r"\b(?:picks?|chooses?|takes?) (?:its|their|the|any) (?:own|best|good) "
    r"(?:target|shot)s?\b"
    r"(?: available| going| (?:it|they) can)?": "fire at will",
    r"\bcomes? out of hiding,? (?:and|to) ": "",
    r"\b(?:joins?(?: in)?|adds? (?:its|his|their) (?:fire|weight|guns?) to) "
    r"the (?:attack|fire|shot) (?:on|at|against) ": "fires at ",
    r"\bwhichever (\w+) (?:are|is) in range": r"all \1",
    # "with enough heavies to make it 4:1", and "just enough for 3:1 on W5"
    r"\b(?:just )?enough (\w+s|infantry) (?:to (?:make|get|reach)(?: it)? )?(?=\d:1)": r"\1 ",
    rf"^(?:use )?{_ENOUGH}(\d:1) (?:on|at|against) (.+)": r"fire at \2 at \1",
    rf"\bwith {_ENOUGH}(?=\d:1)": "",
    rf"\b({SHOOT}) (?:at|on) the (?:nearest|closest) (?:enemy|target)(?: unit)?$": r"\1 at will",
    r"^(?:I['’]ll )?take the loss(?:es)? (?:from|on|with) ": "lose ",
    # "H1 and H2 take W3"
    rf"\b({ID}) (?:take|get|handle)(s?) (?={ID}{END}(?!.*\bto\b))": r"\1 attack\2 ",
    # "any other good shots, take them"
    r"(?:^|(?<=\. ))(?:(?:then|and|take|make) )*(?:any|every|all)(?: other| remaining)? "
    rf"(?:good|decent) (?:shots?|attacks?)(?:,? take (?:them|it))?{END}": "fire at will",
    r"^(?:weapons free|auto ?fire(?: the rest)?|open fire)$": "fire at will",
    rf"^(?:then |the |and |{SHOOT} (?:with )?|take |[a-z]+s and )*{ANYONE}\b[a-z ,'’]+$": (
        _all_at_will
    ),
    rf"\b{_NOT_YET},?": "",
    rf"\b{SHOOT} (?:at |on )?"
    r"(?:whatever|anything|(?:the |any |every |all )?(?:best|good) targets?|targets)"
    r"([a-z ]*)$": _at_will,
}
