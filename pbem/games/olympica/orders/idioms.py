"""Turns of phrase that no single word can stand for. Each pattern has its plain form."""

_HEX = r"(\d{3,4})\b"
_END = r"(?=$|[,.])"
_BELOW = r"(?:underground|below(?: ground)?)"
_INTO = r"(?:down|down into|into|enters?)"
_KIND = r"(?:gen|generator|infantry|dummy|heavies|lights|tanks|everything|all)"
_COUNTER = rf"(?:(?:the |my )?(?:[HLTFBWSD]\d{{1,2}}|G|{_KIND})\b)"
_COUNTERS = rf"({_COUNTER}(?:(?:,? and |[-, &+]{{1,3}}){_COUNTER}){{0,9}})"
_TAKE = r"(?:(?:with|take|taking|put|send|hide|move) )?"
_BRING = r"(?:bring|enter)(?: (?:on|in|back|my|the|all)){0,4}"
_ARRIVE = r"(?: enter| arrive| come (?:in|on))?"
_FLY_TO = r",? (?:and |then )?(?:fly|flies) (?:it |them )?to(?:wards?)?"

IDIOMS = {
    # "at 4 to 1"
    r"\b(?:at )?([1-9]) ?(?:to|-|:) ?1\b": r"\1:1",
    # "into the tunnel at 1211", "1211 underground" and "under 1211"
    rf"\b{_INTO} (?:the )?(?:tunnel|mouth|tunnel mouth) (?:at |in )?{_HEX}": r"to \1U",
    rf"\b{_HEX},? \(?(?:and (?:go |goes )?)?{_BELOW}\)?{_END}": r"\1U",
    rf"\b(?:{_BELOW}|under|beneath) (?:to |at |in )?{_HEX}": r"to \1U",
    # "take G and W2 below"
    rf"\b{_TAKE}{_COUNTERS} (?:go |goes )?(?:{_BELOW}|down){_END}": r"below \1",
    # "reinforcements: W3 2512", "bring on reinforcements" and "reinforcements near 2512"
    r"\b(?:bring (?:on |in )?)?reinforcements?\W+(?=W\d)": "enter ",
    rf"\b{_BRING} reinforcements(?: in| on)?\b": "enter all",
    rf"^reinforcements{_ARRIVE}(?= (?:at|on|near|around) )": "enter all",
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
