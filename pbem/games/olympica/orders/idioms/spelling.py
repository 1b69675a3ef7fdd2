"""Other ways to write names, numbers and odds."""

import re

from pbem.engine.numbering import COUNT, count_of
from pbem.engine.vocabulary import Rewording

_NUMBERED = ("tank", "heavy", "light", "lifter", "strongpoint", "dummy")


def _numbered(found: re.Match[str]) -> str:
    letter = "F" if found[1].lower() == "lifter" else found[1][0]
    return f"{letter}{count_of(found[2])}"


def _as_plural(found: re.Match[str]) -> str:
    return "lights" if found[1].lower() == "light" else "heavies"


SPELLING: dict[str, Rewording] = {
    r"\bstrong[- ]point": "strongpoint",
    r"\b(close|face)-(?=assault|down|up)": r"\1 ",
    r"\bre[- ](enter|engage)": r"\1",
    r"\b(mind|auto)-": r"\1 ",
    r"\bcounter-attack": "counterattack",
    r"\bthe (?:guards?|defenders?|stack) (?=at|in|under)": "the counter ",
    r"\bthe (?:\?|\"\?\"|'\?')(?: counters?)? (?=at|in)": "the counter ",
    r"^after (?:the )?(?:firing|fire|shooting|combat)(?: phase)?,? (?=.*dash)": "",
    r"\b(?:inf|infantries|troops|men|guys|boys|soldiers)\b": "infantry",
    r"(?<!start )(?<!try )(?<!run )\b(?:the|that|my) drill\b(?! again)": "the BOAR",
    r"\barmou?r\b": "tanks",
    rf"\bthe (?:{COUNT} )?(?:new(?:ly arrived)?|fresh) "
    r"(?:infantry|arrivals|units)\b": "reinforcements",
    rf"\beach (?={'|'.join(_NUMBERED)})": "every ",
    r"\bremain(s?)\b": r"stay\1",
    r"\b(?:heavy|light) infantry (?:no\. |number |#)(?=\d)": lambda found: found[0][0],
    r"\b(heav(?=y)|light)y? infantry\b(?! (?:[HL]?\d|(?:at|in|to) \d{4}))": _as_plural,
    r"^((?:put |place )?one (infantry|dummy|strongpoint) .*\band) one "
    r"(?=(?:at|in|on|below|under) )": r"\1 \2 ",
    r"^((?:put |place )?)one infantry\b": r"\1infantry",
    r"\bthe (?:last|only) (tank|lifter|heavy|light|strongpoint)\b": r"the \1",
    # "the 1010 tunnel"
    r"\bthe (\d{4}) (tunnel mouth|tunnel|mouth|cliff|incline|counter|stack)\b": r"the \2 at \1",
    r"\b(?:generator|web)['’]s (?=compulsion|power)\w+": "compulsion",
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
    r"(?<=\d),? (?:not|rather than|instead of) \d{4}\b(?!(?:,| and| or)+ \d)": "",
    # "one hex to 1109", and "three hexes north to 1109"
    r"\b(?:north|south)-?(?:east|west)\b": "north",
    rf"\b{COUNT} (?:hex|hexes|steps?)(?: (?:north|south|east|west))?,? (?=\w*to)": "",
}
