"""Reads a line that digs tunnels: where, of which kind, and who goes down with them."""

import re
from dataclasses import dataclass

from pbem.engine.vocabulary import Rewording
from pbem.games.olympica.orders.idioms.patterns import COUNTER, COUNTERS, END

_KINDS = r"(?:deep|tunnels?|mouths?|entrances?)"
_WHICH = (
    r"(?:an?|another|my|me|one|two|three|four|[234]|more|new|last|final|next|first"
    r"|chain|line|string|of)"
)
_MAKES = r"(?:build|extend|continue|run|push|carry|open|put|place|add|use|make|have)"
_OPENING = (
    rf"(?:(?:dig|excavate)\b(?! in\b(?! \d))|{_MAKES}(?: the| {_WHICH})* {_KINDS}\b"
    rf"|(?:extend|continue|carry) it\b"
    rf"|(?:^|(?<=[,.:] )|(?<=^and )|(?<=^then ))(?:{_WHICH} )*{_KINDS}\b)"
)
_SMALL = rf"(?:{_WHICH}|dig|the|and|then|at|in|on|to|into|through|under|beneath|below|hex|slope)"
_SITE = rf"(?:(?<!from )\d{{3,4}}U?\b|(?:under|beneath) {COUNTER})"
_START = r"from (?:the [a-z ]{5,12} (?:at|in) )?\d{4}U?"
_SITES = rf"(?:[ ,:&-]+(?:{_START}|{_SITE}|{_SMALL}\b|{_KINDS}\b)){{0,30}}[ ,:&-]+{_SITE}"
_TAKES = r"(?:take|takes|taking|put|putting|send|hide|move|pull|bring|get|drop|sink|lower)"
_DOWN = r"(?:down|below|underground|under|inside|in|into|with)"
_GOES_DOWN = (
    rf"(?: (?:go|goes|going|drops?|moves?|ducks?|hides?))? {_DOWN}"
    rf"(?: (?:{_DOWN}|at|it|them|that one|there|too|as well|the tunnel|where \w+ \w+"
    r"|(?P<where>\d{4}))\b)*"
)
_WHO = rf"(?P<who>{COUNTERS}|it|him|everything|everyone|(?:both|all) counters)"
_TAKING = (
    rf"[,.]? (?:and |then )*(?:(?:{_TAKES} |with )?{_WHO}(?: there| in (?:that|the) hex)?"
    rf"{_GOES_DOWN}|with (?P<with>{COUNTERS})){END}"
)
_DIGGING = rf"\b(?P<sites>{_OPENING}{_SITES}(?:,? (?:deep|mouth)\b(?! tunnel| at))?)(?:{_TAKING})?"
_NEXT_SITE = re.compile(
    r"(?i)(?:(?<= down)|(?<= below)),? (?:and then|and|then)(?: another(?: one)?)?"
    r"(?: at| in| under)? (?=\d{4})"
)
_LISTED = re.compile(r"(?i),| and | then ")


@dataclass
class _Site:
    place: str
    kind: str | None
    """" deep", " mouth", "" for a tunnel that may be either, or None if it shares a kind."""


def _kind_in(words: str) -> str | None:
    kinds = {"deep": " deep", "mouth": " mouth", "entrance": " mouth", "tunnel": ""}
    return next((kind for word, kind in kinds.items() if word in words.lower()), None)


def _list_sites(text: str) -> list[_Site]:
    """A kind holds for the hexes after it, and else for those before it."""
    sites: list[_Site] = []
    kind = None
    for words in _LISTED.split(re.sub(f"(?i){_START}", "", text)):
        kind = said if (said := _kind_in(words)) is not None else kind
        places = re.findall(rf"(?i)\d{{3,4}}|(?<=under ){COUNTER}|(?<=beneath ){COUNTER}", words)
        sites += [_Site(place if place.isdigit() else f"to {place}", kind) for place in places]
    for site in sites:
        if site.kind is None or (not site.kind and text.lower().endswith(("deep", "mouth"))):
            site.kind = kind or ""
    return sites


def _one_tunnel_a_sentence(found: re.Match[str]) -> str:
    return _NEXT_SITE.sub(f". dig {found[1]} at ", found[0])


def _as_orders(found: re.Match[str]) -> str:
    sites = _list_sites(found["sites"])
    if found["where"] and found["where"] not in (site.place for site in sites):
        return found[0]
    orders = ", ".join(f"tunnel {site.place}{site.kind}" for site in sites)
    who = found["who"] or found["with"] or ""
    if who.lower() in ("it", "him"):
        who = sites[-1].place.removeprefix("to ")
    elif who.lower().endswith("counters"):
        who = "all"
    if not who:
        return orders
    is_at_last = not sites[1:] or re.search(r"(?i)\d (?:taking|with) ", found[0])
    return f"{orders} below {who}" if is_at_last else f"{orders}, move {who} underground"


DIGGING: dict[str, Rewording] = {
    # "the BOAR drills a new mouth" digs nothing.
    r"\b(drill(?:s|ing)?) (?:down )?(?:(?:in)?to the (?:deep )?tunnel(?: below)?"
    r"|a (?:new )?(?:mouth|hole))\b": r"\1",
    # "a deep tunnel at 1211 taking W1 down, and another at 1311"
    r"\b(deep|mouth)\b.*": _one_tunnel_a_sentence,
    _DIGGING: _as_orders,
}
