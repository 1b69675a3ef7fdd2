"""Leaves out the reason that follows an order with no stop between them, as in "to block it"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pbem.engine import english
from pbem.engine.asides import without_asides
from pbem.engine.english import each, is_firm, words_of
from pbem.engine.vocabulary import NAMES, Lexicon, Role, is_form_of

_LONGEST = 240
_MOST_REASONS = 2
_REASON = re.compile(
    r"(?i)[-–,;( ]+"
    r"(?:(?P<why>so(?! long)|because|since|in order to|just in case|hoping|hopefully|wish \w+ luck"
    r"|wish me|and (?:let['’]s )?(?:hope|pray))\b"
    r"|(?P<look>to (?:see|find out) what)\b"
    r"|(?P<when>before|while)\b"
    r"|to (?P<verb>[a-z]+)\b"
    r"|(?<=, )(?:ready|out of|behind|away from|clear of|well back|nice and|in that order)\b"
    r"|(?:for|as) (?:a |an |the |some )?[a-z]+\b"
    r"|(?P<doing>[a-z]{3,}ing)\b"
    r"|(?P<wish>fingers crossed|here goes|lol|haha)\W*$)"
)
_EFFORT = re.compile(
    r"(?i),? as (?:far|fast|quickly|best) as (?:it|he|they|you|I|we)(?:['’]ll| can| will)"
    r"(?: safely| possibly)?(?: get| go| manage| move)?\b"
)
_HELPING_VERB = re.compile(
    r"(?i)\b(?:keeps?|starts?|begins?|continues?) (?:on )?(?=[a-z]+(?<!th)(?<!remain)ing )"
)
_PURPOSES = each(
    "BLOCK, COVER, GUARD, PROTECT, SUPPORT, SCREEN, DEFEND, HELP, SHIELD, FLANK, THREATEN, PLUG, "
    "KEEP, STOP, MAKE, CUT, BE, STAY, GET, DRAW, BACK, SEAL, WATCH, HOLD, REINFORCE, JOIN"
)
"""Verbs that give a reason and no order, even when a piece or a place follows them."""


def without_reasons(lexicon: Lexicon, text: str) -> Iterator[str]:
    """Yield the line with its harmless unknown words left out, the fullest form first."""
    if len(text) > _LONGEST or "?" in text or not _has_any(lexicon, text, (Role.PIECE, Role.PLACE)):
        return
    plain = _HELPING_VERB.sub("", _EFFORT.sub("", text))
    starts = [it.start() for it in _REASON.finditer(plain) if _is_reason(lexicon, it)]
    forms = [plain, *(plain[:start] for start in reversed(starts[:_MOST_REASONS]))]
    shorter = (it for form in forms for it in (form, without_asides(lexicon, lexicon.plain(form))))
    seen = {text, lexicon.plain(text)}
    for form in shorter:
        if form not in seen:
            seen.add(form)
            yield form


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
    # In "H1 goes down to join T1 at 1011", only those words say where to.
    if _has_any(lexicon, rest, (Role.PLACE,)) and not _names_in(lexicon, start)[1:]:
        return False
    if any(_names_in(lexicon, each) for each in english.sentences_of(rest)[1:]):
        return False
    if english.looks_back(" ".join(words[:4])):
        return False
    if found["why"] and "AND" in words[:1]:
        return not _names_in(lexicon, rest)
    if _may_hold_order(lexicon, rest):
        return False
    if found["why"] or found["look"]:
        return not {"IF", "UNLESS"}.intersection(words)
    if found["when"]:
        after = rest[found.end() - found.start() :]
        return is_firm(after) and not _has_any(lexicon, after, (Role.VERB, Role.PIECE, Role.PLACE))
    if words[0] in ("FOR", "AS") and lexicon.is_verb(words[-1]):
        return False  # "for a dash"
    may_be_order = _has_any(lexicon, rest, NAMES) or (first and lexicon.tokens(first))
    if may_be_order and not (first and is_form_of(first, _PURPOSES)):
        return False
    return is_firm(rest.replace(" that ", " "))


def _has_any(lexicon: Lexicon, text: str, roles: tuple[Role, ...]) -> bool:
    return any(token.role in roles and not token.is_unknown for token in lexicon.all_tokens(text))


def _may_hold_order(lexicon: Lexicon, text: str) -> bool:
    """Whether words send a piece somewhere, or follow a comma with one of the game's verbs."""
    _, _, after = text.strip("-–,;( ").replace(" then ", ",").replace(" and ", ",").partition(",")
    words = words_of(after)
    if _names_in(lexicon, after) or any(map(lexicon.is_verb, words)):
        return True
    pairs = pairwise(words_of(text))
    acts = (two for one, two in pairs if lexicon.is_piece(one) and len(one) > 1)
    return any(word == "TO" or lexicon.is_verb(word) for word in acts)
