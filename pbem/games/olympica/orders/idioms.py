"""Turns of phrase that no single word can stand for. Each pattern has its plain form."""

import re

from pbem.engine.numbering import COUNT
from pbem.engine.vocabulary import Rewording

_HEX = r"(\d{3,4})\b"
_END = r"(?=$|[,.])"
_BELOW = r"(?:underground|below(?: ground)?)"
_INTO = r"(?:down|down into|into|enters?)"
_KIND = r"(?:gen|generator|infantry|dummy|heavies|lights|tanks|everything|all)"
_COUNTER = rf"(?:(?:the |my )?(?:[HLTFBWSD]\d{{1,2}}|G|{_KIND})\b)"
_COUNTERS = rf"({_COUNTER}(?:(?:,? and |[-, &+]{{1,3}}){_COUNTER}){{0,9}})"
_TAKE = r"(?:(?:with|take|taking|put|send|hide|move) )?"
_BRING = r"(?:bring|enter)(?: (?:on|in|back|my|the|all)){0,4}"
_ARRIVE = r"(?: (?:enter|arrive|come (?:in|on|back))s?)"
_RETURNING = r"(?:reinforcements?|(?:dead )?infantry|(?:dead )?units)"
_HEAD = r"(?:head|move|march|send|advance|run|go)"
_ONWARD = rf"(?:,? (?:and |then |and then )?{_HEAD}(?: them)? (?:towards?|for|to)| towards?)"
_TUNNEL = r"(?:the |a )?tunnels?"
_CLOSE_COMBAT = r"(?:close (?:combat|assault)|melee|hand[- ]to[- ]hand(?: combat)?)"
_MELEE = rf"(?:(?:in|by|with) (?:a )?|(?=hand)){_CLOSE_COMBAT}"
_PURPOSE = r"to (?:block|cover|guard|protect|support|screen|defend|plug|reinforce the)"
_WISH = r"(?:fingers crossed|just in case|for cover|for safety|wish me luck|here goes)"
_GOING_ON = r"(?:going|moving|heading|advancing|marching|running|firing|shooting)\b"
_FLY_TO = r",? (?:and |then )?(?:fly|flies) (?:it |them )?to(?:wards?)?"


def _each_tunnel(found: re.Match[str]) -> str:
    kind = "deep" if found[1].lower().startswith("deep") else "mouth"
    return ", ".join(f"tunnel {hex_} {kind}" for hex_ in re.findall(_HEX, found[2]))


def _end_first(found: re.Match[str]) -> str:
    return f"to {found[2]} via {' '.join(re.findall(_HEX, found[1]))}"


def _enter_and_move(found: re.Match[str]) -> str:
    group, goal = found.groups()
    movers = group if re.match(r"(?i)W\d", group) else "reinforcements"
    return f"enter {group} near {goal}, then move {movers} toward {goal}"


IDIOMS: dict[str, Rewording] = {
    # "H1 to 1011 (to block the mouth)": a remark that names nothing, and sets no condition
    rf"(?<=[\dU])[-, (]+(?:{_PURPOSE}(?: (?:the|my|our|that))?(?: [a-z]+)?|{_WISH})[.!)]*$": "",
    # "W6 keeps going", "keep W6 moving" and "force H1 to walk to 1208"
    rf"\b(?:keeps?|continues?|carry on|carries on) (?:on )?((?:{_COUNTERS} )?{_GOING_ON})": r"\1",
    rf"^(?:force|compel|make) {_COUNTERS} (?:to )?(?:walk|move|go|march) (?=(?:on|in)?to)": (
        r"compel \1 "
    ),
    # "up towards 1310", and "get T2 off the cliffs toward 1513"
    r"\b(?:up|down|over|on) (?=towards?\b)": "",
    rf"^get {_COUNTERS} (?:off the (?:cliffs?|inclines?) )?(?=to(?:wards?)? )": r"move \1 ",
    # "through 1109 and 1108 to 1208"
    r"\b(?:through|via) (\d{4}(?:(?:,? and |, ?| )\d{4}){1,5}) to (\d{4})$": _end_first,
    # "rest of the infantry at 1113 1312"
    r"^(?:the )?rest of (?:the|my) (?=[a-z]+ (?:at|in|on) \d{4},? (?:and )?\d{4})": "",
    # "as close to 1311 as they can get"
    r"(?:, )?\bas (?:close|near) to (\w+) as (?:possible|(?:they|it) can(?: get)?)": r" near \1",
    # "everybody open fire", and "anyone who hasn't fired, fire at will"
    r"^(?:every(?:one|body)|all)(?: else)?,? opens? fire[.!]*$": "all fire at will",
    r"^(?:any|every)(?:one|body|thing) (?:who|that) has(?: not|n['’]t) fired(?: yet)?,?": "all",
    # "the tunnel under 1111", and "assaults the tunnel at 1110"
    r"\btunnel (?:under|below|beneath) (?=\d)": "tunnel at ",
    rf"\b(assaults?|storms?|charges?) the tunnel (?:at|in) {_HEX}": r"\1 \2U",
    # "dig deep tunnels at 1210 and 1011"
    r"\b(?:(?:dig|build|place) )?(?:(?:two|three|[23]) )?(deep tunnels?|(?:tunnel )?mouths?) "
    r"(?:(?:at|in|on) )?(\d{3,4}(?:(?:,? and |, ?| & | )(?:at )?\d{3,4})+)\b": _each_tunnel,
    # "down the tunnel to 1011" and "through the tunnel to 1011U"
    rf"\b(?:down|into) {_TUNNEL} (?:to|into) (\d{{3,4}})U?\b": r"to \1U",
    rf"\b(?:through|along|via|by|in|up) {_TUNNEL} (?:to|into) (\d{{3,4}}U)\b": r"to \1",
    # "attack the BOAR in close combat"
    rf"\b(?:attack|engage|fight|hit)(s?) ((?:\w+ ){{1,5}}){_MELEE}\b": r"assault\1 \2",
    # "at 4 to 1"
    r"\b(?:at )?([1-9]) ?(?:to|-|:) ?1\b(?: or better)?": r"\1:1",
    # "into the tunnel at 1211", "1211 underground" and "under 1211"
    rf"\b{_INTO} (?:the )?(?:tunnel|mouth|tunnel mouth) (?:at |in )?{_HEX}": r"to \1U",
    rf"\b{_HEX},? \(?(?:and (?:go |goes )?)?{_BELOW}\)?{_END}": r"\1U",
    rf"\b(?:{_BELOW}|under|beneath) (?:to |at |in )?{_HEX}": r"to \1U",
    # "take G and W2 below"
    rf"\b{_TAKE}{_COUNTERS} (?:go |goes )?(?:{_BELOW}|down){_END}": r"below \1",
    # "reinforcements: W3 2512", "bring on reinforcements" and "reinforcements near 2512"
    r"\b(?:bring (?:on |in )?)?reinforcements?\W+(?=W\d)": "enter ",
    rf"\b{_BRING} reinforcements(?: in| on)?\b": "enter all",
    rf"^(?:(?:the|my|all) ){{0,2}}reinforcements{_ARRIVE}\b": "enter all",
    r"^reinforcements(?= (?:at|on|near|around|towards?) )": "enter all",
    # "bring on 4 reinforcements and head them toward 0911"
    rf"\b{_BRING} ({COUNT}) {_RETURNING}(?: in| on| back)?\b": r"enter \1 reinforcements",
    rf"\b{_BRING} ({_COUNTERS[1:-1]}|{COUNT} reinforcements){_ONWARD} (?:the )?(\w+)": (
        _enter_and_move
    ),
    # "use the generator to move T1"
    r"\b(?:use )?(?:the )?generator (?:to )?(?:move|push|pull|compel)s? (?=[a-z])(?!to)": "compel ",
    # "the H1 drop", and "Drop 2:"
    r"\b(?:the (\w\d+)|(\w\d+)['’]s) drop\b": r"\1\2",
    r"^drop \d{1,2}:": "drop",
    # "F1 takes H3 to 1305", "F1 picks up H3 and flies to 1305" and "load H3 on F1 and fly to 1305"
    rf"\b(F\d+) takes {_COUNTERS} to\b": r"\1 carries \2 to",
    rf"\b(F\d+) (?:picks up|loads) {_COUNTERS}{_FLY_TO} {_HEX}\.?$": r"\1 carries \2 to \3",
    rf"\bload {_COUNTERS} (?:on|in)(?:to)? (F\d+){_FLY_TO} {_HEX}\.?$": r"\2 carries \1 to \3",
    # "H1 into 1012 and assault"
    rf"\b{_HEX},? (?:and|to) (?:close )?assaults?{_END}": r"\1",
    # "T1 doesn't move"
    rf"^{_COUNTERS} (?:do|does) ?n[o'’]t move{_END}": r"\1 hold",
}
