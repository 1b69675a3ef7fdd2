"""Idioms for digging, and for going below and coming up."""

import re

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import (
    ASSAULT,
    BELOW,
    COUNTER,
    COUNTERS,
    END,
    HEAD,
    HEX,
    ID,
    SHOOT,
    TUNNEL,
)

_HEXES = r"\d{3,4}(?:(?:,? (?:and|then|to|and then) |, ?| & | |-)(?:(?:at|in) )?\d{3,4})+\b"
_INTO = r"(?:down(?: into| in| to)?|(?:in)?to|in|enters?|(?:drops?|dives?|descends?) (?:into|down))"
_TAKE = r"(?:(?:with|take|takes|taking|put|putting|send|hide|move|pull|bring|get|drop) )?"


def _each_tunnel(found: re.Match[str]) -> str:
    said = found[0].lower()
    kind = " deep" if "deep" in said else " mouth" if "mouth" in said else ""
    return ", ".join(f"tunnel {hex_}{kind}" for hex_ in re.findall(HEX, said))


def _dig_under(found: re.Match[str]) -> str:
    digging, counter, goes_down = found.groups()
    return f"{digging}to {counter} below {counter}" if goes_down else f"{digging}to {counter}"


def _all_below(found: re.Match[str]) -> str:
    return "to " + re.sub(HEX, r"\1U", found[1])


def _going_below(found: re.Match[str]) -> str:
    """After the digging of one tunnel it is part of that order. Otherwise it is a move."""
    before = found.string[: found.start()].lower()
    digs = re.search(r"\b(?:dig|tunnel|mouth|deep)", before)
    is_one_tunnel = digs and len(re.findall(HEX, before)) == 1
    return f"below {found[1]}" if is_one_tunnel else f"move {found[1]} underground"


TUNNELS: dict[str, Rewording] = {
    r"\btunnel entrance\b": "tunnel mouth",
    r"\bdrilled (?=hole|mouth|tunnel)": "",
    # "goes down the tunnel to join the generator"
    rf"\b(?:go|goes) (?:(?:down|into|along) {TUNNEL}|{BELOW}) "
    rf"to (?:join|sit on|guard) ({COUNTER})$": r"moves toward \1",
    rf"\b({ASSAULT} \d{{4}}) in {TUNNEL}{END}": r"\1U",
    rf"\bfollows? (?=(?:down|into) {TUNNEL})": "goes ",
    r"\bto (?:under|beneath|below) (\d{4})\b": r"to \1U",
    r"\b(?:last|final|next|first|one more|one) (?=(?:deep )?tunnel|mouth)": "",
    # "the counter under 1110", "the underground counter at 1513" and "if the mouth at 1513 is"
    rf"\bthe (?:counter|unit|infantry) "
    rf"(?:under|beneath|below|(?:down )?in {TUNNEL} (?:at|in|under)) {HEX}": r"\1U",
    rf"\bthe underground (?:counter|unit|infantry) (?:at|in) {HEX}": r"\1U",
    rf"\b({SHOOT}(?: at| on)?|^if) {TUNNEL} (?:at|in|under) {HEX}": r"\1 \2U",
    # "assaults W1 through the tunnel": the target's id tells its level.
    rf"\b((?:{ASSAULT}|{SHOOT}(?: at| on)?) {ID}) "
    rf"(?:(?:in|inside|through|via|down|along) {TUNNEL}|{BELOW}){END}": r"\1",
    rf"\b({ASSAULT} {ID}) (?:through|via|down) {TUNNEL} (?:at|in) {HEX}": r"\1 via \2U",
    # "dashes through the mouth at 1010 and assaults 1110U"
    rf"\b(dash(?:es)?|go(?:es)?) (?:in )?(?:through|down|into) {TUNNEL} (?:at|in) {HEX},? "
    rf"(?:and|to) {ASSAULT} (?:{TUNNEL} (?:at|under) (\d{{4}})|(\d{{4}})U)": r"\1 to \3\4U via \2U",
    # "to 1010, on the surface", and "over the tunnel at 1110"
    rf"\b{HEX},? \(?(?:both |all )?(?:(?:on )?the )?"
    rf"(?:surface|above ground|on top|up top)\)?{END}": r"\1",
    rf"\b(?:over|above|on top of) {TUNNEL} (?:at|in) (?=\d{{4}}\b)": "to ",
    # "into the tunnel below him"
    rf"\b({TUNNEL}|{BELOW}) (?:(?:below|beneath|under) (?:him|it|them)|in (?:its|his) own hex)": (
        r"\1"
    ),
    r"\btunnels (?:under|beneath|below) (?=\d)": "tunnels at ",
    # "in the mouths at 1009 and 1010", and "plugs the mouth at 1311"
    rf"\b(?:in|into|down) the (?:tunnel mouths|tunnels|mouths) (?:at|in) ({_HEXES})": _all_below,
    rf"\b((?:plug|garrison)s?) {TUNNEL} (?:at|in) ": r"\1 ",
    # "drills a new mouth"
    rf"\b(drill(?:s|ing)?) (?:down )?"
    rf"(?:(?:in)?to {TUNNEL}(?: below)?|a (?:new )?(?:mouth|hole)){END}": r"\1",
    # "dig a tunnel under the generator and take it down"
    rf"\b(dig [a-z ]*?)(?:under|beneath) ({COUNTER})"
    rf"(,? and (?:take|move|put|send) (?:it|him) (?:down(?: into it)?|{BELOW}))?": _dig_under,
    # "the tunnel under 1111", and "assaults the tunnel at 1110"
    r"\b(tunnel|deep|dig) (?:under|below|beneath) (?=\d)": r"\1 at ",
    rf"\b({ASSAULT}) (?:down |into |down into )?{TUNNEL} (?:at|in) {HEX}": r"\1 \2U",
    # "dig from the mouth at 1311 to 1312", and "continue the tunnel to 1312"
    rf"\b(dig|tunnel) (?:on )?from (?:{TUNNEL} (?:at|in) )?\d{{4}}U? (?=(?:in)?to \d)": r"\1 ",
    r"\b(?:continue|run|push|carry) (?:the|my) (?:deep )?tunnel (?:on )?(?=(?:in)?to )": "dig ",
    r"^(?:then )?(?:continue|carry) it (?:on )?(?=(?:in)?to \d)": "dig ",
    r"\b(?:a )?(?:chain|line|string) of (?=(?:deep )?tunnels)": "",
    r"\btunnels: (?=\d)": "tunnels at ",
    # "dig deep tunnels at 1210 and 1011"
    r"\b(?:(?:dig|build|place|extend) (?:the |a |more )?(?:(?:two|three|four|[234]) )?"
    r"(?:deep(?: tunnels?)?|(?:tunnel )?mouths?|tunnels?)?|(?:(?:two|three|[23]) )?"
    r"(?:deep tunnels?|(?:tunnel )?mouths?|tunnels)) ?"
    rf"(?:(?:at|in|on|to|through) )?{_HEXES}(?: deep\b)?": _each_tunnel,
    rf"\b(?:go|goes|dives?|drops?|climbs?) (?:down|into|down into) {TUNNEL},? and "
    rf"(?={ASSAULT} )": "",
    # "in through the mouth at 1010 to 1111U"
    rf"\b(?:in |down )?(?:through|via|by) {TUNNEL} (?:at|in) (\d{{4}}),? "
    r"(?:and (?:on|along) )?to (\d{4})(?:U| underground)": r"to \2U via \1U",
    # "go down 1009 and assault 1110U"
    rf"\b(go|goes) down {HEX}": r"\1 to \2U",
    r"\benters? (?=\d{4}U)": "to ",
    # "down the tunnel to 1011" and "through the tunnel to 1011U"
    rf"\b(?:(?:down|into|along) {TUNNEL}|enters? {TUNNEL},?(?: and| then)? {HEAD})"
    r" (?:to|into) (\d{3,4})U?\b": r"to \1U",
    rf"\b(?:through|via|by|in|up) {TUNNEL} (?:to|into) (\d{{3,4}}U)\b": r"to \1",
    # "into the tunnel at 1211", "1211 underground", "under 1211" and "down into 1211"
    rf"\b(?<!next )(?<!close )(?<!adjacent ){_INTO} {TUNNEL} "
    r"(?:at |in )?(\d{3,4})U?\b": r"to \1U",
    rf"\b(?:to )?{HEX},? (?:and |then )?(?:goe?s? )?(?:down )?(?:down|into) {TUNNEL}{END}": (
        r"to \1U"
    ),
    rf"\b(?<!tunnel )(?<!mouth at )(?<!mouth in ){HEX},? \(?(?:(?:and|then) (?:go |goes )?)?"
    rf"{BELOW}\)?{END}": r"\1U",
    rf"\b(?:{BELOW}|under|beneath|down into|descends?|dives?) (?:(?:in)?to |at |in )?{HEX}": (
        r"to \1U"
    ),
    # "comes up out of the mouth at 1113"
    r"\b(?:(?:comes? |climbs? |back )*(?:up|out)(?: out)?|emerges?|surfaces?)"
    rf"(?: (?:of|from) {TUNNEL}| to the surface)? (?:at|in|to) (?=\d{{4}}\b)": "to ",
    # "dig at 1411 and put W5 in it"
    rf"\b(?:and|then) (?:put|hide|sink|lower|drop|move) {COUNTERS} "
    rf"(?:down )?in(?:to|side)? it{END}": r"and take \1 down",
    rf"^([a-z ]*(?:dig|tunnel) [a-z ]+\d{{4}},? )with {COUNTERS}(?: inside| in it)?$": (
        r"\1take \2 down"
    ),
    r"\b(?:everything|everyone|both counters|all counters)(?: there| in (?:that|the) hex)? "
    r"(?=down|below)": "everything ",
    # "take G and W2 below", and "W1 comes up"
    rf"\b{_TAKE}{COUNTERS} (?:(?:go|goes|going|drops?|moves?|ducks?|hides?) )?"
    rf"(?:(?:down )?{BELOW}|(?:down )?(?:down|into) {TUNNEL}|down|under)"
    rf"(?: (?:with|in|into) (?:it|them)| there| too| as well)?{END}": _going_below,
    rf"\b(?:taking|takes?) {COUNTERS} with it{END}": _going_below,
    rf"\b(?:comes?|climbs?|goes|go) (?:back )?(?:up|out)(?: of {TUNNEL}| to the surface)?{END}": (
        "moves surface"
    ),
}
