"""Leaves out the words between two parts of an order that only say how, or which way.

"H1 creeps round the back of the ridge to 1210" is then "H1 creeps to 1210". Such words always lie
between who acts and where to, so a line must still start and end as an order does.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pbem.engine import english
from pbem.engine.english import each
from pbem.engine.vocabulary import NAMES, Lexicon, Role, Token, is_form_of

_MOST_WORDS = 8
_LONGEST_DESCRIPTION = 4
_DESCRIBING = (Role.OTHER, Role.SMALL, Role.KIND, Role.VERB)
_LINKS = (Role.TO, Role.AT)
_JOINS = (Role.COMMA, Role.STOP)
_GOALS = ("TOWARD", "NEAR", "VIA")
"""The keywords that lead to a place, as TO and AT do."""
_OWNERS = ("MY", "OUR", "ITS")
_PASSES = ("PAST", "BEHIND", "NEAR", "FROM")
"""The words before a piece that only marks the way, as in "past T1 to 1210"."""
_DIRECTIONS = frozenset(
    each(
        "UP, DOWN, OVER, OUT, OFF, IN, ON, ALONG, ACROSS, BEHIND, PAST, BACK, JUST, "
        "AWAY, DEEPER, STRAIGHT, WELL, RIGHT, AHEAD, FORWARD, NORTH, SOUTH, EAST, WEST"
    )
)
_TELLS_WHICH = frozenset(
    each(
        "NEAREST, CLOSEST, FARTHEST, FURTHEST, OTHER, LEFT, RIGHT, FRONT, REAR, NORTHERN, "
        "SOUTHERN, EASTERN, WESTERN, TOP, BOTTOM, NEXT, LAST, FIRST, WEAKEST, STRONGEST, WRONG"
    )
)
_NOT_GOING = each(
    "BELONG, POINT, LOOK, SEEM, LEAD, STICK, CLING, CONNECT, LINK, NEXT, CLOSE, ADJACENT, PRIOR, "
    "DUE, THANKS, SEE, REACH, RELATIVE, OPPOSITE, SURRENDER, FALL, FIRE, SHOOT, GAZE, STARE, "
    "WAVE, SHOUT, REFUSE, OBJECT, BLOCK, WAY, ROUTE, ROAD, ACCESS"
)


def without_asides(lexicon: Lexicon, text: str) -> str:
    text = _without_descriptions(lexicon, text)
    tokens = lexicon.all_tokens(text)
    parts = [at for at in range(len(tokens)) if _is_part(tokens, at)]
    for left, right in reversed(list(pairwise(parts))):
        gap = tokens[left + 1 : right]
        kept = _shortened(text, tokens[: left + 1], gap, tokens[right]) if gap else None
        if kept is not None:
            words = [text[token.start : token.end] for token in kept]
            text = " ".join([text[: tokens[left].end], *words, text[tokens[right].start :]])
    return text


def _without_descriptions(lexicon: Lexicon, text: str) -> str:
    """Leave out the words that describe a named piece: "my brave H1", and "H1, my last heavy,"."""
    tokens = lexicon.all_tokens(text)
    for at, token in reversed(list(enumerate(tokens))):
        if _starts_noun(token) and (end := _end_of_description(tokens, at)):
            start = tokens[at - 1] if tokens[end - 1].word == "," else token
            if _is_firm(text, [each for each in tokens[at:end] if each.word != "LAST"]):
                text = f"{text[: start.start].rstrip()} {text[tokens[end].start :]}".lstrip()
    return text


def _end_of_description(tokens: Sequence[Token], start: int) -> int:
    """Find where the line goes on after a description that starts here. It is 0 if none does."""
    is_after_piece = start > 1 and _is_named(tokens[start - 2]) and tokens[start - 1].word == ","
    for at in range(start + 1, min(start + _LONGEST_DESCRIPTION + 2, len(tokens) - 1) + 1):
        token = tokens[at]
        if is_after_piece and token.word == "," and tokens[at + 1 :]:
            return at + 1 if tokens[at + 1].role in (Role.VERB, Role.TO) else 0
        if _is_named(token):
            return at if at > start + 1 else 0
        is_verb = token.role is Role.VERB and at > start + 1
        if is_verb or token.role not in _DESCRIBING or token.word in ("OF", "BEHIND", "PAST"):
            return 0
        if tokens[at - 1].role is Role.KIND and token.role is not Role.KIND:
            return 0  # In "the tank hammers W3", the noun has ended.
    return 0


def _is_named(token: Token) -> bool:
    return token.role is Role.PIECE and not token.is_unknown and token.word[-1].isdigit()


def _is_part(tokens: Sequence[Token], at: int) -> bool:
    """Whether a word belongs to the order: a verb, a name, or a keyword that is used as one."""
    token = tokens[at]
    before = tokens[at - 1] if at else Token(Role.STOP, "")
    if token.role in (Role.PIECE, Role.KIND):
        return not (token.is_unknown or _marks_the_way(tokens, at))
    if token.word in _GOALS:
        return _leads_to_name(tokens, at)
    if token.role is Role.VERB:
        return not _starts_noun(before)
    return token.role in (Role.PLACE, Role.KEYWORD, Role.IMPLIES, Role.WITH)


def _marks_the_way(tokens: Sequence[Token], at: int) -> bool:
    before = [token.word for token in tokens[:at] if token.role is not Role.ARTICLE]
    after = [token for token in tokens[at + 1 :] if token.word != ","]
    goes_on = [token.role for token in after[:2]] == [Role.TO, Role.PLACE]
    return goes_on and bool(before) and before[-1] in _PASSES


def _leads_to_name(tokens: Sequence[Token], at: int) -> bool:
    """Whether a keyword has a place or piece of its own, as NEAR has not in "round it to 1210"."""
    for following, token in enumerate(tokens[at + 1 :], at + 1):
        if token.role in NAMES and not token.is_unknown:
            return token.role is Role.PLACE or not _marks_the_way(tokens, following)
        if token.role in (Role.TO, Role.VERB, *_JOINS) or token.word in _GOALS:
            return False
    return True


def _starts_noun(token: Token) -> bool:
    return token.role is Role.ARTICLE or token.word in _OWNERS


def _shortened(
    text: str, start: Sequence[Token], gap: Sequence[Token], goal: Token
) -> list[Token] | None:
    """The words of a gap that its order needs. None if it may need them all."""
    if goal.role in (Role.PIECE, Role.KIND):
        gap = _without_adjectives(gap)
    at = len(gap) if goal.word in _GOALS else _find_link(gap)
    if at is None:
        return list(gap) if goal.role in NAMES else None
    aside, link = gap[:at], gap[at:]
    if goal.role is Role.PLACE and link[0].role is Role.AT and (noun := _find_noun(aside)):
        # In "toward the ridge at 1210", the place is the ridge's, so the link before it counts.
        aside = aside[: -len(noun)]
        link = aside[-1:] if aside and aside[-1].role in _LINKS else ()
        if not _is_firm(text, noun) or (aside and not link):
            return None
        aside = aside[:-1]
    is_move = goal.word in _GOALS or (goal.role is Role.PLACE and _has_role(link, Role.TO))
    if aside and goal.role is not Role.PLACE and not is_move and not _is_direction(aside[0]):
        return list(gap)  # "send flowers to L3"
    if aside and not (_may_follow(start, aside, is_move) and _tells_the_way(text, aside)):
        return list(gap)
    return list(link)


def _without_adjectives(gap: Sequence[Token]) -> Sequence[Token]:
    """Drop "nasty" from "that nasty tank". A word that could pick one of several stays."""
    noun = _find_noun(gap)
    words = {token.word for token in noun[1:]}
    is_plain = len(noun) <= 3 and words.isdisjoint({*_TELLS_WHICH, *english.TALK, "OF"})
    return gap[: len(gap) - len(noun) + 1] if noun and is_plain else gap


def _find_link(gap: Sequence[Token]) -> int | None:
    """Find the TO or AT that only small words follow."""
    for at in reversed(range(len(gap))):
        if gap[at].role in _LINKS:
            return at
        if gap[at].role not in (Role.ARTICLE, Role.SMALL):
            return None
    return None


def _find_noun(words: Sequence[Token]) -> Sequence[Token]:
    """The last words, if they are an article and a noun, such as "the big rock"."""
    for at in reversed(range(len(words))):
        if _starts_noun(words[at]):
            return words[at:]
        if words[at].role in (*_LINKS, *_JOINS, Role.FROM):
            break
    return ()


def _has_role(tokens: Sequence[Token], role: Role) -> bool:
    return any(token.role is role for token in tokens)


def _may_follow(start: Sequence[Token], aside: Sequence[Token], is_move: bool) -> bool:
    """Whether an aside stands where it cannot be the line's real verb, or start another order."""
    roles = [token.role for token in start if token.role in (Role.VERB, Role.PLACE)]
    first = next((token for token in aside if token.word != ","), aside[0])
    if start[-1].role is Role.PLACE or _has_role(aside, Role.PIECE):
        return Role.VERB in roles and _is_direction(first)
    if roles[-1:] == [Role.VERB]:
        # "puts a volley into 1210" is no move, but "moves up the slope to 1210" is.
        return not _starts_noun(aside[0]) or start[-1].word.split()[-1] in _DIRECTIONS
    # "H1 tiptoes to 1210" is a move, whatever its verb. "T1 laughs at W3" is no attack.
    return is_move and start[-1].role in NAMES and aside[0].role not in (*_JOINS, *_LINKS)


def _tells_the_way(text: str, aside: Sequence[Token]) -> bool:
    """Whether words only say which way or how, as "up the slope and over the top" does."""
    if len(aside) > _MOST_WORDS or not _is_firm(text, aside):
        return False
    if aside[-1].role is Role.FROM or aside[-1].word == "OF":
        return False
    if aside[-1].word in ("AND", "THEN") and not _is_direction(aside[0]):
        return False
    is_led = aside[0].word in ("OF", "OUT OF")  # "out of the way", but not "blocks the way"
    if not is_led and any(is_form_of(token.word, _NOT_GOING) for token in aside):
        return False
    return all(map(_is_direction, _restarts(aside)))


def _restarts(aside: Sequence[Token]) -> Iterator[Token]:
    """Yield each word that follows "and", "then" or a bare "to", where a new verb could stand."""
    for before, token in pairwise(aside):
        is_after_to = before.role is Role.TO and not _starts_noun(token)
        if is_after_to or (before.role in _JOINS and token.role not in _JOINS):
            yield token


def _is_direction(token: Token) -> bool:
    is_known = token.word.split()[0] in _DIRECTIONS or token.word in _GOALS
    return is_known or token.word.endswith("LY")


def _is_firm(text: str, words: Sequence[Token]) -> bool:
    said = [text[token.start : token.end] for token in words if token.role is not Role.ARTICLE]
    return english.is_firm(" ".join(said))
