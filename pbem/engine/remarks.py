"""Finds the order in a line that has a few words more than the judge knows.

A word is passed over only where it cannot change the order: in an opening, in a reason or a
comment that follows it, or in an aside (see `asides.py`).
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from pbem.engine import english
from pbem.engine.asides import without_asides
from pbem.engine.english import each, is_firm, words_of
from pbem.engine.vocabulary import NAMES, Lexicon, Role, is_form_of

_LONGEST = 240
_MOST_REASONS = 2
_OPENING = re.compile(
    r"(?P<words>[A-Za-z'’ ]{2,50}?)(?:(?P<label>:| [-–])|,|(?P<stop>[.!]+)) +(?=\w)"
)
_OPENING_WORDS = frozenset(
    each(
        "ALRIGHT, OKAY, AND, THEN, OOF, ARGH, OOPS, HMM, ANYWAY, NEVER MIND, FAIR ENOUGH, "
        "TOO BAD, ALL RIGHT, RIGHT THEN, OK THEN, NO MATTER, NO PROBLEM, ON SECOND THOUGHT, "
        "ON SECOND THOUGHTS, ONE MORE TRY, ONE LAST TRY, ONE MORE GO, ONE LAST GO, ONE MORE TIME, "
        "ONE LAST TIME, IN THAT CASE, HERE WE GO, AS BEFORE, ONCE AGAIN, FINISHED, I'M FINISHED, "
        "I'M DONE, ALL DONE, THAT'S ALL, THAT'S EVERYTHING, I THINK THAT'S EVERYTHING, MY MISTAKE"
    )
)
"""Whole openings that are harmless, though they have a word that is not in `_BANTER`."""
_BANTER = frozenset(
    each(
        "A, AN, THE, OF, AT, FOR, THAT, THAT'S, WAS, IS, IT, IT'S, MY, YOUR, YOU, ME, I, WE, SO, "
        "VERY, OH, AH, HA, OUCH, OW, UGH, DAMN, DRAT, PHEW, WOW, WELL, RIGHT, OK, NICE, GOOD, "
        "GREAT, FINE, CLEVER, NASTY, BRUTAL, PAINFUL, CLOSE, LUCKY, UNLUCKY, LUCK, PLAYED, SHOT, "
        "SHOOTING, HURT, HURTS, GOT, DICE, ROLLS, THROW, CHANCE, PUSH, STAND, FINAL, LAST, ONE, "
        "MORE, NOW, HERE, GOES, COME, REVENGE, PAYBACK, NO, WAY, THROUGH, MERCY, "
        "BLAST, CURSES, RATS, BOTHER, SAME, TRICK, AGAIN, HI, HELLO, THANKS"
    )
)
"""Words that cannot make an opening withhold an order. Any other might, as "disregard" does."""
_REPORTS = frozenset(("WAS", "YOU", "YOUR"))
"""With one of these, an opening may tell of an order: "That was your shot: T1 fires at W3"."""
_STEP_WORDS = ("NOW", "TIME", "FIRST", "SECOND", "THIRD", "FINALLY", "LASTLY")
"""The first words of a label such as "Now for the fun part:"."""
_LEAD_IN = re.compile(
    r"(?i)(?:let['’]s (?:start|begin) by|(?:go ahead|skip the \w+) and|so|I think) "
)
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
_COMMENT = re.compile(r"(?: [-–] |\s*\()(?P<words>[^()]*)\)?[.!]*$")
_WHAT_IS_THERE = re.compile(
    r"(?i)(?:(?<=\d)|(?<=\dU))(?:,? \(|, )(?:right )?"
    r"(?:next to|adjacent to|beside|behind|in front of|in range of) (?:the )?\w+\)?[.!]*$"
)
_EFFORT = re.compile(
    r"(?i),? as (?:far|fast|quickly|best) as (?:it|he|they|you|I|we)(?:['’]ll| can| will)"
    r"(?: safely| possibly)?(?: get| go| manage| move)?\b"
)
_HELPING_VERB = re.compile(
    r"(?i)\b(?:keeps?|starts?|begins?|continues?) (?:on )?(?=[a-z]+(?<!th)(?<!remain)ing )"
)
_HOPES = frozenset(
    each(
        "SHOULD, BE, DO, IT, ABOUT, OR, SO, ENOUGH, PLENTY, HOPE, HOPING, HOPEFULLY, FOR, THE, "
        "BEST, A, LONG, SHOT, WORTH, TRY, RISKY, I, KNOW, POINT, BLANK, JUST, IN, RANGE, ODDS"
    )
)
"""All the words that a closing comment may have. Any other might take the order back."""
_PURPOSES = each(
    "BLOCK, COVER, GUARD, PROTECT, SUPPORT, SCREEN, DEFEND, HELP, SHIELD, FLANK, THREATEN, PLUG, "
    "KEEP, STOP, MAKE, CUT, BE, STAY, GET, DRAW, BACK, SEAL, WATCH, HOLD, REINFORCE, JOIN"
)
"""Verbs that give a reason and no order, even when a piece or a place follows them."""


def without_opening(lexicon: Lexicon, text: str) -> str:
    """Leave out the first words of "Fine, let them land" and "Tanks close up: T1 to 1011"."""
    if lead_in := _LEAD_IN.match(text):
        return text[lead_in.end() :]
    found = _OPENING.match(text)
    if not found or "?" in text:
        return text
    words, rest = words_of(found["words"]), text[found.end() :]
    may_report = not found["stop"] and not _REPORTS.isdisjoint(words)
    is_banter = _BANTER.issuperset(words) and not may_report
    is_empty = is_banter or " ".join(words) in _OPENING_WORDS or _declines(lexicon, words)
    return rest if is_empty or (found["label"] and _is_label(lexicon, words, rest)) else text


def _declines(lexicon: Lexicon, words: list[str]) -> bool:
    """Whether words only say what is not ordered, as "No more drops for now" does."""
    said = [word for word in words if word not in ("MORE", "OTHER", "ELSE", "ONE")]
    is_brief = {*said[2:]} <= {"FOR", "NOW", "YET", "THIS", "TURN", "TIME"}
    return len(said) > 1 and said[0] in ("NO", "NOBODY") and lexicon.is_verb(said[1]) and is_brief


def _is_label(lexicon: Lexicon, words: list[str], rest: str) -> bool:
    """Whether the words before a colon only sum up the orders after it."""
    said = [word for word in words if word not in ("THE", "THAT", "MY", "ALL")]
    if not said or not is_firm(" ".join(said)) or _names_in(lexicon, " ".join(said)):
        return False
    is_about_pieces = lexicon.is_kind(said[0]) and all(map(lexicon.knows, said))
    # A verb such as "dash" tells what "L1 to 1011" means, unless that has the verb too.
    verbs = {verb for word in said for verb in lexicon.verbs_of(word)[:1]}
    own = {verb for word in words_of(rest) for verb in lexicon.verbs_of(word)}
    if said[0] in _STEP_WORDS:
        return bool(own) or verbs <= {"MOVE"}
    return is_about_pieces and verbs <= {"MOVE", *own}


def without_remarks(lexicon: Lexicon, text: str) -> Iterator[str]:
    """Yield the line with its harmless unknown words left out, the fullest form first."""
    if len(text) > _LONGEST or "?" in text or not _speaks_of_game(lexicon, text):
        return
    plain = _WHAT_IS_THERE.sub("", text)
    plain = _HELPING_VERB.sub("", _EFFORT.sub("", _without_comment(lexicon, plain)))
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


def _speaks_of_game(lexicon: Lexicon, text: str) -> bool:
    """Whether words name a piece or a place, by its id or in another way."""
    names = (token for token in lexicon.all_tokens(text) if not token.is_unknown)
    return any(token.role in (Role.PIECE, Role.PLACE) for token in names)


def _is_reason(lexicon: Lexicon, found: re.Match[str]) -> bool:
    """Whether the rest of a line only says why, as "to block the way" does."""
    start, rest = found.string[: found.start()], found.string[found.start() :]
    words = words_of(rest)
    first = (found["verb"] or found["doing"] or "").upper()
    if not _names_in(lexicon, start) and " " not in start:
        return False
    if found["wish"]:
        return True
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


def _without_comment(lexicon: Lexicon, text: str) -> str:
    """Leave out closing words in brackets or after a dash, as in "(should be enough)"."""
    found = _COMMENT.search(text)
    if not found or not _names_in(lexicon, text[: found.start()]):
        return text
    words = words_of(re.sub(r"\d:1", "", found["words"]))
    return text[: found.start()] if words and _HOPES.issuperset(words) else text
