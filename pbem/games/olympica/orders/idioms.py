"""Turns of phrase that no single word can stand for. Each pattern has its plain form.

They are tried in this order, each on what the ones before it have left.
"""

import re

from pbem.engine.numbering import COUNT, count_of
from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.flight_words import FLIGHT, as_flight

_HEX = r"(\d{3,4})\b"
_HEXES = r"\d{3,4}(?:(?:,? (?:and|then|to|and then) |, ?| & | |-)(?:(?:at|in) )?\d{3,4})+\b"
_END = r"(?=$|[,.!]| (?:and|then) )"
_AND_THEN = r",? (?:and|then|and then) "
_ID = r"[HLTFBWSD]\d{1,2}"
_BELOW = r"(?:underground|below(?: ground)?)"
_INTO = r"(?:down(?: into| in| to)?|(?:in)?to|in|enters?|(?:drops?|dives?|descends?) (?:into|down))"
_KIND = (
    r"(?:gen|generator|infantry|dummy|dummies|heavies|lights|tanks|boar|lifters|strongpoints|"
    r"everything|everyone|all)"
)
_COUNTER = rf"(?:(?:the |my )?(?:{_ID}|G|{_KIND})\b)"
_COUNTERS = rf"({_COUNTER}(?:(?:,? and |[-, &+]{{1,3}}){_COUNTER}){{0,12}})"
_WEB_IDS = r"W\d+(?:(?:,? and |[-, &+]+)W\d+){0,12}"
_TAKE = r"(?:(?:with|take|takes|taking|put|putting|send|hide|move|pull|bring|get|drop) )?"
_BRING = r"(?:bring|enter)(?: (?:on|in|back|my|the|all|any|of|dead|new|more|available)){0,5}"
_ARRIVE = r"(?: (?:enter|arrive|return|come (?:in|on|back))s?)"
_RETURNING = r"(?:reinforcements?|infantry|units|dead)"
_HEAD = r"(?:head|move|march|send|advance|run|go|rush|push|hurry|proceed|point)(?:e?s|ing)?"
_ONWARD = (
    rf"(?:,? (?:and |then |and then )?(?:(?:have|let) them )?{_HEAD}(?: them| it)?(?: all)?"
    r" (?:towards?|for|to|on|at)"
    r"|,? towards?)"
)
_TUNNEL = r"(?:the |a )?(?:deep )?(?:tunnel mouth|tunnels?|mouth|hole)"
_CLOSE_COMBAT = r"(?:close (?:combat|assault)|melee|hand[- ]to[- ]hand(?: combat)?)"
_MELEE = rf"(?:(?:in|by|with|for) (?:a )?|(?=hand)){_CLOSE_COMBAT}"
_ASSAULT = r"(?:close )?(?:assaults?|attacks?|charges?|storms?)"
_GOING_ON = r"(?:going|coming|moving|heading|advancing|marching|running|pushing|firing|shooting)\b"
_FLY_TO = (
    r",? (?:and |then |and then )?(?:fly|flies|takes?|carry|carries) (?:it |them )?to(?:wards?)?"
)
_GROUND = r"(?:the |a |that )?(?:nearest )?(?:cliff|incline|slope|ridge|hill|ramp|rim)s?"
_CLIFF = r"(?:the |a |some )?(?:nearest )?cliffs?"
_OVER = r"(?:up|down|off|over|across|along|onto|into|on to|up onto|down off|to|through)"
_WAY = r"(?:through|via|over|across|past|along|up|down|on|out|by way of)"
_SHOOT = r"(?:opens? fire|fires?|shoots?|engages?|blasts? away|blazes? away)"
_ANYONE = r"(?:(?:any|every)(?:one|body|thing)?|all|rest|others?|remain\w+|whoever|whatever)"
_AT_WILL = (
    r"(?:,? (?:at|on|will|else|any\w*|every\w*|whatever|whoever|what|who|that|they|it|you|u|can|"
    r"could|still|has|have|is|are|a|the|good|decent|best|worth\w*|shots?|shooting|targets?|odds|"
    r"of|opportunity|in|range|reach|hit|left|like|want|how|as|see|fit|units?|where|with|freely))*"
)
"""Words that leave the choice of targets to the judge."""
_LIFTS = r"(?:fly|flies|lifts?|airlifts?|takes?|gets?|carry|carries|hauls?)"
_TAKES_OUT = (
    rf"{_LIFTS} (?:the generator (?:out|away|off)|(?:out|off with) the generator)(?: of t?here)?"
    r"|(?:evacuates?|extracts?) the generator"
)
_STAYS = r"(?:stay|hold|wait|sit)s?"
_NUMBERED = ("tank", "heavy", "light", "lifter", "strongpoint", "dummy")


def _numbered(found: re.Match[str]) -> str:
    letter = "F" if found[1].lower() == "lifter" else found[1][0]
    return f"{letter}{count_of(found[2])}"


def _as_plural(found: re.Match[str]) -> str:
    return "lights" if found[1].lower() == "light" else "heavies"


def _each_tunnel(found: re.Match[str]) -> str:
    said = found[0].lower()
    kind = " deep" if "deep" in said else " mouth" if "mouth" in said else ""
    return ", ".join(f"tunnel {hex_}{kind}" for hex_ in re.findall(_HEX, said))


def _dig_under(found: re.Match[str]) -> str:
    digging, counter, goes_down = found.groups()
    return f"{digging}to {counter} below {counter}" if goes_down else f"{digging}to {counter}"


def _all_below(found: re.Match[str]) -> str:
    return "to " + re.sub(_HEX, r"\1U", found[1])


def _going_below(found: re.Match[str]) -> str:
    """After the digging of one tunnel it is part of that order. Otherwise it is a move."""
    before = found.string[: found.start()].lower()
    digs = re.search(r"\b(?:dig|tunnel|mouth|deep)", before)
    is_one_tunnel = digs and len(re.findall(_HEX, before)) == 1
    return f"below {found[1]}" if is_one_tunnel else f"move {found[1]} underground"


def _all_named(found: re.Match[str]) -> str:
    """Put the units that have acted so far in the place of "both" or "they"."""
    ids = re.findall(rf"(?i)(?<!\bat )(?<!\bon )(?<!\bto )(?<!ward )\b{_ID}\b", found[1])
    return f"{found[1]}{' '.join(ids)} " if ids else found[0]


def _evacuation(found: re.Match[str]) -> str:
    lifter = found[1] or found[2]
    return f"EVACUATE {lifter}".upper() if lifter else "evacuate the lifter"


def _odds(found: re.Match[str]) -> str:
    return f"odds {found['target']} with {found['firers']}".upper().replace("BOAR", "B1")


def _own_fire(found: re.Match[str]) -> str:
    """Repeat who acts, if the verb agrees. After one unit's move, "fire at will" is for all."""
    start, units, verb = found.groups()
    is_one = re.fullmatch(rf"(?i){_ID}|.*\bboar", units)
    agrees = verb.split()[0].lower().endswith("s") or not is_one
    return f"{start}{units} {verb} at will" if agrees else found[0]


def _end_first(found: re.Match[str]) -> str:
    passed = re.findall(r"(?i)\d{4}U?", found[1])
    return f"to {found[2]} via {' '.join(passed)}"


def _enter_and_move(found: re.Match[str]) -> str:
    group, goal = found.groups()
    movers = group if re.match(r"(?i)W\d", group) else "reinforcements"
    return f"enter {group} near {goal}, then move {movers} toward {goal}"


_SPELLING: dict[str, Rewording] = {
    r"\bstrong[- ]point": "strongpoint",
    r"\b(close|face)-(?=assault|down|up)": r"\1 ",
    r"\bre[- ](enter|engage)": r"\1",
    r"\b(mind|auto)-": r"\1 ",
    r"\bcounter-attack": "counterattack",
    r"\bthe (?:guards?|defenders?|stack) (?=at|in|under)": "the counter ",
    r"\bthe (?:\?|\"\?\"|'\?')(?: counters?)? (?=at|in)": "the counter ",
    r"^after (?:the )?(?:firing|fire|shooting|combat)(?: phase)?,? (?=.*dash)": "",
    r"\b(?:inf|infantries|troops|men|guys|boys|soldiers)\b": "infantry",
    r"\barmou?r\b": "tanks",
    r"\bremain(s?)\b": r"stay\1",
    r"\b(?:heavy|light) infantry (?:no\. |number |#)(?=\d)": lambda found: found[0][0],
    r"\b(heav(?=y)|light)y? infantry\b(?! (?:[HL]?\d|(?:at|in|to) \d{4}))": _as_plural,
    # "the units in 1410 move"
    r"^(?:the )?(?:everything|everyone|units|infantry) (?:in|at) (?=\d{4}U? (?!and|then)[a-z])": "",
    # "H 3", "tank two" and "heavy no. 8"
    rf"\b([HLTFWSD]|{'|'.join(_NUMBERED)}) (?:no\. |number |#)?({COUNT})\b(?! ?(?:[:-]|to 1\b))": (
        _numbered
    ),
    # "at 4 to 1", and "which should be 3:1"
    r",? (?:which|that) (?:is|should be|makes|gives|will be) (?:about )?"
    r"(?=[1-9] ?(?:to|-|:) ?1\b)": " at ",
    r"\b(?:at |(?<!enough )for )?(?:odds of )?([1-9]) ?(?:to|-|:) ?(?:1|one)\b(?: odds)?": r"\1:1",
    r"\b(two|three|four)[- ]to[- ]one\b": lambda found: f"{count_of(found[1])}:1",
    # "to 1113, not 1112"
    r"(?<=\d),? (?:not|rather than|instead of) \d{4}\b": "",
    # "one hex to 1109", and "three hexes north to 1109"
    r"\b(?:north|south)-?(?:east|west)\b": "north",
    rf"\b{COUNT} (?:hex|hexes|steps?)(?: (?:north|south|east|west))?,? (?=\w*to)": "",
}
_MOVES: dict[str, Rewording] = {
    # "W6 keeps going" and "keep W6 moving"
    rf"\b(?:keeps?|continues?|carry on|carries on) (?:on )?((?:{_COUNTERS} )?{_GOING_ON})": r"\1",
    # "up towards 1310" and "advance on 1312"
    r"\b(?:(?<!catches )up|down|over|on|in|out|along|round|across) (?=towards?\b)": "",
    r"\buses? (?:its|their) dash to (?:get|go|move) ": "dashes ",
    r"\b((?:advance|march|move|push|press|roll)s?) (?:up |in )?on (?!top?\b)": r"\1 toward ",
    r"\b(?:make|makes|work|works) (?:its|their|his) way\b": "move",
    r"\b(?:regroup|gather|rally|mass|assemble)s? (?:at|on|around|near|round) ": "move toward ",
    # "as close to 1311 as they can get"
    r"(?:, )?\b(?:gets? )?as (?:close|near) to (?:the )?(\w+) as (?:possible|\w+ can(?: get)?)": (
        r" near \1"
    ),
    # "up the incline to 1210", "off the cliffs toward 1513" and "onto the cliff at 1014"
    rf"\b(?:(?:climbs?|cross(?:es)?) (?:{_OVER} )?|{_OVER} ){_GROUND},? (?=\w*to|toward)": "",
    rf"\b(?:climbs? (?:{_OVER} )?|{_OVER} ){_GROUND}(?: hex)?,? (?:at |in )?(?=\d)": "to ",
    rf"^get {_COUNTERS} (?=(?:in|on)?to(?:wards?)? )": r"move \1 ",
    # "through 1109 and 1108 to 1208"
    rf"\b(?:{_WAY} )+(\d{{4}}U?(?:,? (?:{_WAY} |and |then )*\d{{4}}U?){{0,5}}),? "
    rf"(?:{_WAY} |and |then )*(?:(?:on|in)?to|(?:ending|ends?|finishing|stopping) (?:at|in|on)) "
    rf"(\d{{4}}U?){_END}": _end_first,
    # "1109, 1108, then 1008"
    r"(?<=\d{4}),? (?:and )?then (?:on )?(?:to )?(?=\d{4}U?$)": ", ",
    # "T1 doesn't move", and "H1 stays in 1010"
    rf"^{_COUNTERS} (?:do|does) ?n[o'’]t move{_END}": r"\1 hold",
    rf"\b({_ID}) {_STAYS}(?: put)? (?:at |in |on )?(\d{{4}}U?)\b": r"\1 at \2 holds",
    rf"\b({_STAYS})(?: put)? (?:in|under|down in) {_TUNNEL}{_END}": r"\1",
    rf"\b({_STAYS})(?: put)? (?:{_BELOW}|with the generator|on top|on the surface){_END}": r"\1",
    # "S1 stays hidden" and "T1 holds fire"
    rf"^(?:keep )?{_COUNTERS} (?:{_STAYS} |keeps? )?(?:hidden|face down)(?=$)": (
        r"hold \1. hold \1 quiet"
    ),
    rf"^(?:(?:the )?{_ANYONE}(?: else)?,? )?holds? (?:their |your )?fire$": "hold all quiet",
    rf"^(?:the )?{_ANYONE}(?: else)?,? "
    rf"(?:holds? fire and {_STAYS} put|{_STAYS} put and holds? fire)$": "hold all. hold all quiet",
    rf"^{_COUNTERS} {_STAYS}(?: put| hidden| face down)? and "
    r"(?:holds? (?:its |their )?|do(?:es)? ?n[o'’]t )fire$": r"hold \1. hold \1 quiet",
    rf"^{_COUNTERS} (?:holds? (?:its |their )?|do(?:es)? ?n[o'’]t )fire$": r"hold \1 quiet",
}
_TUNNELS: dict[str, Rewording] = {
    r"\btunnel entrance\b": "tunnel mouth",
    r"\b(?:last|final|next|first|one more|one) (?=(?:deep )?tunnel|mouth)": "",
    # "the counter under 1110", "the underground counter at 1513" and "if the mouth at 1513 is"
    rf"\bthe (?:counter|unit|infantry) "
    rf"(?:under|beneath|below|(?:down )?in {_TUNNEL} (?:at|in|under)) {_HEX}": r"\1U",
    rf"\bthe underground (?:counter|unit|infantry) (?:at|in) {_HEX}": r"\1U",
    rf"\b({_SHOOT}(?: at| on)?|^if) {_TUNNEL} (?:at|in|under) {_HEX}": r"\1 \2U",
    # "assaults W1 through the tunnel": the target's id tells its level.
    rf"\b((?:{_ASSAULT}|{_SHOOT}(?: at| on)?) {_ID}) "
    rf"(?:(?:in|inside|through|via|down|along) {_TUNNEL}|{_BELOW}){_END}": r"\1",
    # "to 1010, on the surface", and "over the tunnel at 1110"
    rf"\b{_HEX},? \(?(?:(?:on )?the )?(?:surface|above ground)\)?{_END}": r"\1",
    rf"\b(?:over|above|on top of) {_TUNNEL} (?:at|in) (?=\d{{4}}\b)": "to ",
    # "into the tunnel below him"
    rf"\b({_TUNNEL}|{_BELOW}) (?:(?:below|beneath|under) (?:him|it|them)|in (?:its|his) own hex)": (
        r"\1"
    ),
    # "in the mouths at 1009 and 1010", and "plugs the mouth at 1311"
    rf"\b(?:in|into|down) the (?:tunnel mouths|tunnels|mouths) (?:at|in) ({_HEXES})": _all_below,
    rf"\b((?:plug|garrison)s?) {_TUNNEL} (?:at|in) ": r"\1 ",
    # "drills a new mouth"
    rf"\b(drill(?:s|ing)?) (?:down )?"
    rf"(?:(?:in)?to {_TUNNEL}(?: below)?|a (?:new )?(?:mouth|hole)){_END}": r"\1",
    # "dig a tunnel under the generator and take it down"
    rf"\b(dig [a-z ]*?)(?:under|beneath) ({_COUNTER})"
    rf"(,? and (?:take|move|put|send) (?:it|him) (?:down(?: into it)?|{_BELOW}))?": _dig_under,
    # "the tunnel under 1111", and "assaults the tunnel at 1110"
    r"\b(tunnel|deep|dig) (?:under|below|beneath) (?=\d)": r"\1 at ",
    rf"\b({_ASSAULT}) (?:down |into |down into )?{_TUNNEL} (?:at|in) {_HEX}": r"\1 \2U",
    # "dig from the mouth at 1311 to 1312", and "continue the tunnel to 1312"
    rf"\b(dig|tunnel) (?:on )?from (?:{_TUNNEL} (?:at|in) )?\d{{4}}U? (?=(?:in)?to \d)": r"\1 ",
    r"\b(?:continue|run|push|carry) (?:the|my) (?:deep )?tunnel (?:on )?(?=(?:in)?to )": "dig ",
    r"\b(?:a )?(?:chain|line|string) of (?=(?:deep )?tunnels)": "",
    r"\btunnels(?::| under| beneath| below) (?=\d)": "tunnels at ",
    # "dig deep tunnels at 1210 and 1011"
    r"\b(?:(?:dig|build|place|extend) (?:the |a |more )?(?:(?:two|three|four|[234]) )?"
    r"(?:deep(?: tunnels?)?|(?:tunnel )?mouths?|tunnels?)?|(?:(?:two|three|[23]) )?"
    r"(?:deep tunnels?|(?:tunnel )?mouths?|tunnels)) ?"
    rf"(?:(?:at|in|on|to|through) )?{_HEXES}(?: deep\b)?": _each_tunnel,
    # "go down 1009 and assault 1110U"
    rf"\b(go|goes) down {_HEX}": r"\1 to \2U",
    r"\benters? (?=\d{4}U)": "to ",
    # "down the tunnel to 1011" and "through the tunnel to 1011U"
    rf"\b(?:(?:down|into|along) {_TUNNEL}|enters? {_TUNNEL},?(?: and| then)? {_HEAD})"
    r" (?:to|into) (\d{3,4})U?\b": r"to \1U",
    rf"\b(?:through|via|by|in|up) {_TUNNEL} (?:to|into) (\d{{3,4}}U)\b": r"to \1",
    # "into the tunnel at 1211", "1211 underground", "under 1211" and "down into 1211"
    rf"\b{_INTO} {_TUNNEL} (?:at |in )?(\d{{3,4}})U?\b": r"to \1U",
    rf"\b(?:to )?{_HEX},? (?:and |then )?(?:goe?s? )?(?:down )?(?:down|into) {_TUNNEL}{_END}": (
        r"to \1U"
    ),
    rf"\b(?<!tunnel )(?<!mouth at )(?<!mouth in ){_HEX},? \(?(?:(?:and|then) (?:go |goes )?)?"
    rf"{_BELOW}\)?{_END}": r"\1U",
    rf"\b(?:{_BELOW}|under|beneath|down into|descends?|dives?) (?:(?:in)?to |at |in )?{_HEX}": (
        r"to \1U"
    ),
    # "comes up out of the mouth at 1113"
    r"\b(?:(?:comes? |climbs? |back )*(?:up|out)(?: out)?|emerges?|surfaces?)"
    rf"(?: (?:of|from) {_TUNNEL}| to the surface)? (?:at|in|to) (?=\d{{4}}\b)": "to ",
    # "dig at 1411 and put W5 in it"
    rf"\b(?:and|then) (?:put|hide|sink|lower|drop|move) {_COUNTERS} "
    rf"(?:down )?in(?:to|side)? it{_END}": r"and take \1 down",
    rf"^((?:dig|tunnel) [a-z ]+\d{{4}},? )with {_COUNTERS}(?: inside| in it)?$": r"\1take \2 down",
    r"\b(?:everything|everyone|both counters|all counters)(?: there| in (?:that|the) hex)? "
    r"(?=down|below)": "everything ",
    # "take G and W2 below", and "W1 comes up"
    rf"\b{_TAKE}{_COUNTERS} (?:(?:go|goes|going|drops?|moves?|ducks?|hides?) )?"
    rf"(?:(?:down )?{_BELOW}|(?:down )?(?:down|into) {_TUNNEL}|down|under)"
    rf"(?: (?:with|in|into) (?:it|them)| there| too| as well)?{_END}": _going_below,
    rf"\b(?:taking|takes?) {_COUNTERS} with it{_END}": _going_below,
    rf"\b(?:comes?|climbs?|goes|go) (?:back )?(?:up|out)(?: of {_TUNNEL}| to the surface)?{_END}": (
        "moves surface"
    ),
}
_ATTACKS: dict[str, Rewording] = {
    # "attack the BOAR in close combat"
    r"\b(?:(?:counter)?attack|engage|fight|hit|charge|rushe?|take)(s?) "
    rf"((?:\w+ ){{1,5}}){_MELEE}\b": r"assault\1 \2",
    # "H1 into 1012 and assault", "L2 dashes and assaults W2" and "H1 goes in to assault W2"
    rf"\b(\d{{3,4}}U?),? (?:(?:and|to) (?:close )?assaults?|{_MELEE}){_END}": r"\1",
    rf"\b(dash(?:es)?)(?: in)?(?:(?:,| and| to)? {_ASSAULT}| at| on| against) ": r"\1 to ",
    # "assaults H1 and tries to convert him": the standing order decides that.
    rf"\b({_ASSAULT} {_ID}),? and tr(?:y|ies) to convert (?:it|him){_END}": r"\1",
    rf"\btr(?:y|ies) to convert (?={_ID})": "assaults ",
    rf"\b(dash(?:es)? (?:in)?to \d{{3,4}}U?),? (?:and|to) {_ASSAULT} \w+{_END}": r"\1",
    r"\b(?:move|go|run|rush)e?s?(?: in| up)? (?:and|to) ((?:close )?assaults?) ": r"\1 ",
    rf"\b(?:(?:move|go)e?s? )?(?:in)?to (\d{{4}}U?),? (?:and|to|then) ((?:close )?assaults?) "
    rf"(?:the )?(\w+){_END}": r"\2 \3 via \1",
    # "advance on S1 and fire at it"
    rf"\b((?:towards?|to) (?:the )?({_ID}|boar){_AND_THEN}{_SHOOT}(?: at| on)?) it\b": r"\1 \2",
    # "if W3 survives, T2 finishes it off"
    r"\bfinish(?:es)? (it|him)(?: off)?\b": r"fires at \1",
    # "anything that can reach W1 fires at it"
    rf"^{_ANYONE}(?: else)? (?:(?:that|who) can (?:reach|hit|see)|in range of) (?:the )?"
    rf"(\w+),? {_SHOOT}(?: at| on)? it": r"all fire at \1",
    # "H1 to 1011 and H2 to 1211, then both fire at W1"
    r"^(.*\dU?,? (?:and |then )+)(?:they both|they all|both|they) ": _all_named,
    # "tanks hold and fire at will"
    rf"^({_COUNTERS} [^,]*?{_AND_THEN})({_SHOOT}) at will": _own_fire,
    # "what are the odds for T1 against W3?"
    rf"^what(?: are|'s| is| would be)? (?:the |my )?odds "
    rf"(?:for|of|if|with|do|does|would) (?P<firers>{_COUNTERS})(?: get| have)? "
    r"(?:against|on|vs\.?|attack\w*|(?:fir|shoot)\w* at) (?:the )?(?P<target>\w+)\?$": _odds,
    r"^(?:what are the )?odds (?:on|against) (?P<target>\w+) with (?P<firers>[\w ,]+)\?$": _odds,
    # "T1 fires at W3, T2 in support"
    rf"^({_ID}(?:(?:,| and) {_ID})*)( \D+ (?:{_ID}|\d{{4}})),? (?:with |and )?"
    rf"({_ID}) (?:in support|supporting|helping|helps|joins in|joining in)": r"\1 and \3\2",
    r"\b(?:picks?|chooses?|takes?) (?:its|their) (?:own|best) (?:target|shot)s?\b": "fire at will",
    r"\bcomes? out of hiding,? (?:and|to) ": "",
    rf"^(S\d|T\d+) takes (?={_ID}$)": r"\1 fires at ",
    # "everybody open fire", "anyone who hasn't fired, fire at will" and "fire anything else"
    r"\b(?:who|that) (?:has|have)(?: not|n['’]t) (?:yet )?(?:fired|shot|moved)(?: yet)?,?": "",
    r"^(?:weapons free|auto ?fire(?: the rest)?|open fire)$": "fire at will",
    rf"^(?:then |the |and )*(?:{_ANYONE}{_AT_WILL},?(?: may| should)? {_SHOOT}"
    rf"|{_SHOOT} (?:with )?(?:the )?{_ANYONE}){_AT_WILL}$": "all fire at will",
    rf"\b{_SHOOT} (?:at |on )?(?:whatever|anything|(?:the |any )?(?:best|good) targets?|targets)"
    rf"{_AT_WILL}$": "fire at will",
}
_ARRIVALS: dict[str, Rewording] = {
    # "rest of the infantry at 1113 1312"
    r"^(?:the )?(?:rest of \w+|remaining|other) (?=[a-z]+ (?:at|in|on) \d{4},? (?:and )?\d)": "",
    r" (?:on|at|from|along) the (?:(?:east|west)(?:ern)?(?: edge| side)?|edge)(?=,| [a-z]|$)": "",
    # "G at 1312, with W1 on top of it", and "stack W1 with G at 1312"
    rf"\b{_HEX},? with {_COUNTERS} (?:on top(?: of it)?|stacked (?:on|with) it|guarding it)": (
        r"\1, \2 at \1"
    ),
    rf"^stack {_COUNTERS} (?:with|on) ({_COUNTER}) (?:at|in|on) {_HEX}": r"\2 at \3, \1 at \3",
    # "reinforcements: W3 2512", "bring on reinforcements" and "reinforcements near 2512"
    r"\b(?:bring (?:on |in )?)?reinforcements?\W+(?=W\d)": "enter ",
    rf"\b{_BRING} (?:reinforcements|dead(?: {_RETURNING})?|everyone)(?: in| on| back)?\b": (
        "enter all"
    ),
    rf"^(?:(?:the|my|all) ){{0,2}}reinforcements(?: all)?{_ARRIVE}\b": "enter all",
    r"^(?:(?:the|my|all) ){0,2}reinforcements(?: in| on)?"
    r"(?=,? (?:at|on|near|around|towards?) |$)": "enter all",
    rf"^enter all,? (?:and )?{_HEAD}(?: them)? (?:east|west|inwards?|in)$": "enter all toward G",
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
    # "the H1 drop", and "Drop 2:"
    r"\b(?:the (\w\d+)|(\w\d+)['’]s) (?:drop|landing)\b": r"\1\2",
    r"^(?:drop \d{1,2}|(?:first|second|third|fourth|next|last) drop):": "drop",
    # "F1 takes H3 to 1305", "F1 picks up H3 and flies to 1305" and "load H3 on F1 and fly to 1305"
    rf"\b(F\d+) takes {_COUNTERS} to(?:wards?)?\b": r"\1 carries \2 to",
    FLIGHT: as_flight,
    # "fly the generator out with F2", and "F2 flies the generator out"
    rf"^(?:(F\d) )?(?:{_TAKES_OUT})(?: (?:with|on|in|using|by|aboard) (F\d))?$": _evacuation,
    rf"\b(F\d+) (?:picks? up|loads?|takes?) {_COUNTERS}{_FLY_TO} {_HEX}$": r"\1 carries \2 to \3",
    rf"\b(F\d+) (?:picks? up|loads?) {_COUNTERS},? (?:and|then) (?:drops?|sets?|lands?|unloads?) "
    r"(?:it|them) (?:off |down )?(?:near|by|around) ": r"\1 carries \2 to ",
    rf"\bload {_COUNTERS} (?:on|in)(?:to)? (F\d+){_FLY_TO} {_HEX}$": r"\2 carries \1 to \3",
}
_COMPULSION: dict[str, Rewording] = {
    # "force H1 to walk to 1208", and "use the generator to move T1"
    rf"\b(?:force|compel|make) (?:the |that |his )?(\w+(?: (?:at|in) \d{{4}}| {_ID})?) (?:to )?"
    r"(?:walk|move|go|march|drive|fly|step|run) ": r"compel \1 ",
    r"\b(?:use )?(?:the )?generator (?:to )?(?:move|push|pull|compel|send|walk)s? "
    r"(?=[a-z])(?!to)": "compel ",
    r"^(?:use )?(?:the |my )?compulsion(?: on\b|:| to [a-z]+\b(?= [a-z]))": "compel",
    r"^(?:take control of|seize|grab|generator: compel)\b": "compel",
    r"^(?:compel|walk|march|move|send) (.*) (?:with|using|by) (?:the )?(?:generator|compulsion)$": (
        r"compel \1"
    ),
    r"^(compel \w+) along (?=\d)": r"\1 ",
    r"^(compel .*?),? ending (?:up )?(?:on|in|at) ": r"\1 to ",
    r"^(compel \w+) to crash (?:on|in|at|into) ": r"\1 to ",
    # "compel T1 and march it to 1208"
    rf"^(?:compel|mind control) ({_ID}|the \w+)(?:,|:|,? and) "
    r"(?:move|walk|march|send|make|push|drive|run|take) (?:it|him) (?:walk |go )?": r"compel \1 ",
    # "compel T1 over a cliff", and "away from the generator"
    rf"^(?:compel|push|walk|shove|force) (?:the )?(\w+) (?:off|over|(?:on)?to|towards?) "
    rf"(?:{_CLIFF}|rough ground)$": r"compel \1 auto",
    r"^(compel (?:the )?\w+) "
    r"(?:away(?: from [a-z ]+)?|as far [a-z ]+|somewhere [a-z ]+)$": r"\1 auto",
}
IDIOMS = _SPELLING | _COMPULSION | _MOVES | _TUNNELS | _ATTACKS | _ARRIVALS
