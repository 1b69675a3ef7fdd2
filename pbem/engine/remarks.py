"""Finds the order in a line that has a few words more than the judge knows.

A word is passed over only in a place where it cannot change the order: in a reason or a comment
that follows it, before a piece, or between a verb or a piece and the place that it goes to.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from pbem.engine import english
from pbem.engine.english import each, words_of
from pbem.engine.vocabulary import Lexicon, Role, is_form_of

_LONGEST = 240
_MOST_REASONS = 2
_REASON = re.compile(
    r"(?i)[-–,;( ]+"
    r"(?:(?P<why>so(?! long)|because|since|in order to|just in case|hoping|hopefully|wish me)\b"
    r"|(?P<look>to (?:see|find out) what)\b"
    r"|to (?P<verb>[a-z]+)\b"
    r"|(?<=, )(?:ready|out of|behind|away from|clear of|well back)\b"
    r"|for (?:a |an |the |some )?[a-z]+\b"
    r"|(?P<doing>[a-z]{3,}ing)\b"
    r"|(?P<wish>fingers crossed|here goes|lol|haha)\W*$)"
)
_DESCRIBED = re.compile(r"(?i)\b((?:the|my|his|that|those|an?) )((?:[a-z-]+ ){1,2})(\w+)")
_GOES = re.compile(
    r"(?i)\b(\w+) ([a-z]+)(?: (?:up|down|back|over|across|along|off|out|on|round|forward|away))?"
    r" (?=(towards?|(?:in|on)?to) (?:the )?(\w+))"
)
_LABEL = re.compile(r"([A-Za-z' ]{3,50})(?::| [-–]) ")
_LISTED = re.compile(r"(?i)^(?:the|my) ([a-z ]{3,40}) \(([a-z]+\d[^()]*)\)")
"""A description and then its pieces: "The two in the east (H1 and H2)"."""
_COMMENT = re.compile(r"(?: [-–] |\s*\()(?P<words>[^()]*)\)?[.!]*$")
_PLACE_AFTER_LINK = re.compile(
    r"(?i)(?:\b(?:towards?|near|around|(?:in|on)?to|via|(?P<at>at|on|in))|:) "
    r"(?:hex )?(?=(?P<place>\w+))"
)
_DESCRIBED_PLACE = re.compile(
    r"(?i)\b(towards?|near|around|next to|on top of|onto|to|(?:converges?|close in|close up) on)"
    r" (?:the|that|a) ((?:[a-z]+ ){1,2})(?:at|in) (\w+)"
)
_LEAVING = re.compile(
    r"(?i)\b(?:back )?(?:up )?(?:up|out of|away from|off|clear of) (?:the|my|that) [a-z]+,? "
    r"(?:and )?(?=(?:in|on)?to |ending|over |through |across |via )"
)
_WHAT_IS_THERE = re.compile(
    r"(?i)(?<=\d)(?:,? \(|, )(?:right )?"
    r"(?:next to|adjacent to|beside|behind|in front of|in range of) (?:the )?\w+\)?[.!]*$"
)
_LEAD_IN = re.compile(
    r"(?i)(?:on second thoughts?|last chance|one (?:more|last) (?:try|go|time)|in that case"
    r"|here (?:we go|goes)|same again|as before|once again)[,:!] "
)
_NONE_OF_THESE = re.compile(
    r"(?i)^(?:no|nobody|no one) (?:more |other |else )?(?P<what>[a-z]+)"
    r"(?: (?:for now|yet|this (?:turn|time)))?(?:[,.:]| -) "
)
"""An opening such as "No drops for now,"."""
_MOST_IN_ASIDE = 8
_DIRECTIONS = frozenset(
    each(
        "UP, DOWN, OVER, OUT, OFF, IN, ON, ALONG, ACROSS, BEHIND, PAST, BACK, JUST, "
        "AWAY, DEEPER, STRAIGHT, WELL, RIGHT, AHEAD, FORWARD, NORTH, SOUTH, EAST, WEST"
    )
)
_HEDGES = frozenset(
    each(
        "NEXT, LATER, SOON, EVENTUALLY, TOMORROW, YESTERDAY, EARLIER, AFTER, BEFORE, UNTIL, ONCE, "
        "ONLY, OR, BUT, NOTHING, LITTLE, ASSUMING, PROVIDING, PENDING, DEPENDING, SUPPOSING, "
        "KIDDING, JOKING, LONG, EXAMPLE, INSTANCE, FUTURE, HALFWAY, PARTWAY, PART, SHORT"
    )
)
"""Words that put an order off, or make it depend on something."""
_CONDITIONS = frozenset(each("IF, UNLESS, NOT, NO, NEVER, ONLY, EXCEPT, BUT, WHEN, WITHOUT"))
_HOPES = frozenset(
    each(
        "SHOULD, BE, DO, IT, ABOUT, OR, SO, ENOUGH, PLENTY, HOPE, HOPING, HOPEFULLY, FOR, THE, "
        "BEST, A, LONG, SHOT, WORTH, TRY, RISKY, I, KNOW, POINT, BLANK, JUST, IN, RANGE, ODDS"
    )
)
"""All the words that a closing comment may have. Any other might take the order back."""
_LOOKING_BACK = ("WAS", "WERE", "HAD", "DID", "LAST")
_PURPOSES = each(
    "BLOCK, COVER, GUARD, PROTECT, SUPPORT, SCREEN, DEFEND, HELP, SHIELD, FLANK, THREATEN, PLUG, "
    "KEEP, STOP, MAKE, CUT, BE, STAY, GET, DRAW, BACK, SEAL, WATCH, HOLD, REINFORCE, JOIN"
)
"""Verbs that give a reason and no order, even when a piece or a place follows them."""
_TELLS_WHICH = each(
    "NEAREST, CLOSEST, FARTHEST, FURTHEST, OTHER, LEFT, RIGHT, FRONT, REAR, NORTHERN, SOUTHERN, "
    "EASTERN, WESTERN, TOP, BOTTOM, NEXT, LAST, FIRST, WEAKEST, STRONGEST, WRONG"
)
_NOT_GOING = each(
    "BELONG, POINT, LOOK, SEEM, LEAD, STICK, CLING, CONNECT, LINK, NEXT, CLOSE, ADJACENT, PRIOR, "
    "DUE, THANKS, SEE, REACH, RELATIVE, OPPOSITE, SURRENDER, FALL, FIRE, SHOOT"
)


def without_remarks(lexicon: Lexicon, text: str) -> Iterator[str]:
    """Yield the line with its harmless unknown words left out, the fullest form first."""
    if len(text) > _LONGEST or "?" in text:
        return
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
        yield text
    if (opening := _NONE_OF_THESE.match(text)) and lexicon.is_verb(opening["what"].upper()):
        text = text[opening.end() :]
        yield text
    if not _names_in(lexicon, text):
        return
    plain = _without_label(lexicon, _without_description(text))
    plain = _without_adjectives(lexicon, plain)
    plain = _without_odd_verbs(lexicon, plain)
    plain = _WHAT_IS_THERE.sub("", _LEAVING.sub("", plain))
    plain = _with_bare_places(lexicon, _without_comment(lexicon, plain))
    starts = [it.start() for it in _REASON.finditer(plain) if _is_reason(lexicon, it)]
    forms = [plain, *(plain[:start] for start in reversed(starts[:_MOST_REASONS]))]
    spelt = [_with_bare_places(lexicon, lexicon.plain(form)) for form in forms]
    forms += [_without_asides(lexicon, form) for form in spelt]
    yield from (form for form in dict.fromkeys(forms) if form != text)


def _names_in(lexicon: Lexicon, text: str) -> list[str]:
    words = (word for word in words_of(text) if len(word) > 1 or word == "G")
    return [word for word in words if lexicon.is_piece(word) or lexicon.is_place(word)]


def _is_reason(lexicon: Lexicon, found: re.Match[str]) -> bool:
    """Whether the rest of a line only says why, as "to block the way" does."""
    start, rest = found.string[: found.start()], found.string[found.start() :]
    words = words_of(rest)
    first = (found["verb"] or found["doing"] or "").upper()
    if not _names_in(lexicon, start) and " " not in start:
        return False
    if found["wish"]:
        return True
    if any(word in _LOOKING_BACK or english.is_past(word) for word in words[:4]):
        return False
    if _may_hold_order(lexicon, rest):
        return False
    if found["why"] or found["look"]:
        return not {"IF", "UNLESS"}.intersection(words)
    if words[0] == "FOR" and lexicon.is_verb(words[-1]):
        return False  # "for a dash"
    has_name = _names_in(lexicon, rest) or any(map(lexicon.is_kind, words))
    if (has_name or (first and lexicon.tokens(first))) and not _is_one_of(first, _PURPOSES):
        return False
    return not (english.is_talk(rest) or _HEDGES.intersection(words))


def _may_hold_order(lexicon: Lexicon, text: str) -> bool:
    """Whether words send a piece somewhere, or follow a comma with one of the game's verbs."""
    _, _, after = text.strip("-–,;( ").replace(" then ", ",").replace(" and ", ",").partition(",")
    words = words_of(after)
    if _names_in(lexicon, after) or any(map(lexicon.is_verb, words)):
        return True
    pairs = pairwise(words_of(text))
    acts = (two for one, two in pairs if lexicon.is_piece(one) and len(one) > 1)
    return any(word == "TO" or lexicon.is_verb(word) for word in acts)


def _without_description(text: str) -> str:
    found = _LISTED.match(text)
    is_plain = found and not english.is_talk(found[1]) and _HEDGES.isdisjoint(words_of(found[1]))
    return found[2] + text[found.end() :] if found and is_plain else text


def _without_label(lexicon: Lexicon, text: str) -> str:
    """Leave out the opening of "Tanks close up: T1 to 1011", if it only sums up the orders."""
    found = _LABEL.match(text)
    if not found or _names_in(lexicon, found[1]) or english.is_talk(found[1]):
        return text
    words = words_of(found[1])
    verbs = {verb for word in words for verb in lexicon.verbs_of(word)[:1]}
    first = next((word for word in words if word not in ("THE", "MY", "ALL")), "")
    is_plain = lexicon.is_kind(first) and all(map(lexicon.knows, words))
    if not is_plain or (_HEDGES | _CONDITIONS).intersection(words):
        return text
    # A verb such as "dash" tells what "L1 to 1011" means, unless that has the verb too.
    rest = text[found.end() :]
    said = {verb for word in words_of(rest) for verb in lexicon.verbs_of(word)}
    return rest if verbs <= {"MOVE", *said} else text


def _without_comment(lexicon: Lexicon, text: str) -> str:
    """Leave out closing words in brackets or after a dash, as in "(should be enough)"."""
    found = _COMMENT.search(text)
    if not found or not _names_in(lexicon, text[: found.start()]):
        return text
    words = words_of(re.sub(r"\d:1", "", found["words"]))
    return text[: found.start()] if words and _HOPES.issuperset(words) else text


def _with_bare_places(lexicon: Lexicon, text: str) -> str:
    """Write "toward the ridge at 1210" as "toward 1210"."""

    def shorten(found: re.Match[str]) -> str:
        link, nouns, place = found.groups()
        is_piece = _names_in(lexicon, nouns) or any(map(lexicon.is_kind, words_of(nouns)))
        is_ground = lexicon.is_place(place.upper()) and not is_piece
        return f"{link} {place}" if is_ground else found[0]

    return _DESCRIBED_PLACE.sub(shorten, text)


def _without_asides(lexicon: Lexicon, text: str) -> str:
    """Write "drop T1 just east of the ridge, near 1210" as "drop T1 near 1210".

    Only words after the line's first verb are left out: "pretends" must stay in "H1 pretends to
    move to 1210".
    """
    for found in reversed(list(_PLACE_AFTER_LINK.finditer(text))):
        if not lexicon.is_place(found["place"].upper()):
            continue
        kept = text[: found.start()].split()
        aside: list[str] = []
        while kept and not any(map(lexicon.gives_order, words_of(kept[-1]))):
            aside[:0] = words_of(kept.pop())
        has_verb = any(map(lexicon.is_verb, words_of(" ".join(kept))))
        # In "north of the ridge at 1210", the place is the ridge's.
        may_be_landmark = found["at"] and (aside[:1] != ["IN"] or "OF" in aside)
        if has_verb and _tells_the_way(aside) and not may_be_landmark:
            text = f"{' '.join(kept)} {text[found.start() :]}"
    return text


def _tells_the_way(words: list[str]) -> bool:
    """Whether words only say which way or how, as "up the slope and over the top" does."""
    if not 0 < len(words) <= _MOST_IN_ASIDE or english.is_talk(" ".join(words)):
        return False
    if (_HEDGES | _CONDITIONS | set(_NOT_GOING)).intersection(words):
        return False
    starts = [word for before, word in pairwise(["AND", *words]) if before in ("AND", "THEN")]
    is_open = words[-1] in ("AND", "THEN", "FROM")
    return not is_open and all(word in _DIRECTIONS or word.endswith("LY") for word in starts)


def _without_adjectives(lexicon: Lexicon, text: str) -> str:
    """Write "that nasty tank" as "that tank". A word that could pick one of several stays."""

    def shorten(found: re.Match[str]) -> str:
        article, between, last = found.groups()
        words = [*between.split(), last]
        count = next((at for at, word in enumerate(words) if lexicon.tokens(word)), 0)
        roles = [token.role for token in lexicon.tokens(words[count]) or ()]
        odd = {word.upper() for word in words[:count]}
        if roles not in ([Role.PIECE], [Role.KIND]) or odd & {*_TELLS_WHICH, *english.TALK}:
            return found[0]
        return article + " ".join(words[count:])

    return _DESCRIBED.sub(shorten, text)


def _without_odd_verbs(lexicon: Lexicon, text: str) -> str:
    """Write "H1 tiptoes over to 1011" as "H1 to 1011"."""

    def shorten(found: re.Match[str]) -> str:
        subject, verb, link, goal = (word.upper() for word in found.groups())
        roles = [token.role for token in lexicon.tokens(subject) or ()]
        is_move = lexicon.is_place(goal) or link.startswith("TOWARD")
        is_odd = not (lexicon.knows(verb) or english.is_past(verb) or verb in english.TALK)
        is_going = is_odd and verb not in _HEDGES and not _is_one_of(verb, _NOT_GOING)
        is_piece = roles in ([Role.PIECE], [Role.KIND])
        return f"{found[1]} " if is_piece and is_move and is_going else found[0]

    return _GOES.sub(shorten, text)


def _is_one_of(word: str, verbs: list[str]) -> bool:
    return bool(word) and is_form_of(word, verbs)
