"""Separates the orders in a line from the remarks around them.

A line is cut into sentences, and a sentence into phrases. One that gives no order is a remark. It
is passed over unless it may bear on an order: put it off, take it back, report it or add to it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pbem.engine import english
from pbem.engine.english import each, words_of
from pbem.engine.vocabulary import NAMES, Lexicon, Role, Token, is_form_of

_LONGEST = 400
_MOST_SENTENCES = 6
_MOST_PHRASES = 8
_SENTENCE_END = re.compile(r"(?i)(?<=[.!?])\s+|, (?:and )?so (?!that|long|far)|, and (?=you )")
_BREAK = re.compile(
    r"(?i)((?:[,:]| -) | ?\(|\),? ?| (?=(?:because|since|like|as if|which|where|whatever) ))"
)
_NEXT_PIECE = re.compile(
    r"(?i)(?:(?<!\b[a-z]\d)(?<!\b[a-z]\d\d),|, and|,? (?:and )?then) (?=[a-z]\d\d? [a-z])"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:let['’]s (?:start|begin) by|(?:go ahead|skip the \w+) and|so|but|I think"
    r"|in that case|this time|now|just|then) "
)
_PRONOUN = re.compile(r"(?i)\b(?:he|him|it)\b(?!['’])(?! (?:is|was|can|will|stands)\b)")
_THERE = re.compile(r"(?i)\b(?:in )?there\b(?=\W*$|,)")
_HARMLESS = re.compile(
    r"(?i)\b(?:(?:before|while) (?:I|we|he|it|they|you|the \w+)\b.*|on second thoughts?"
    r"|as (?:planned|before)|now or never|never mind|if (?:I|you) (?:may|please|would)"
    r"|(?:or|but) no further|why not|or so|too (?!\W*$)|next to)\b"
)
"""Set phrases whose words would otherwise count against a remark."""

_NOT_MEANT = each(
    "IGNORE, DISREGARD, EXAMPLE, INSTANCE, SUPPOSE, IMAGINE, PRETEND, HYPOTHETICAL, "
    "HYPOTHETICALLY, THEORY, THINKING, THOUGHTS, MUSING, WONDER, CONSIDERING, TEMPTING, IDEA, "
    "OPTION, ALTERNATIVE, ALTERNATIVELY, DRAFT, TENTATIVE, TENTATIVELY, PROVISIONAL, "
    "PROVISIONALLY, CHECK, TRIAL, TEST, PREVIEW, CONFIRM, CONFIRMATION, KIDDING, JOKE, DARE, "
    "DREAMS, SUGGEST, SUGGESTION, ADVICE, TIP, HINT, PREDICT, PREDICTION, RECAP, PLAN, MAYBE, "
    "PERHAPS, POSSIBLE, POSSIBLY, PROBABLY, LATER, TOMORROW, EVENTUALLY, SOMEDAY, FUTURE, YET, "
    "IF, UNLESS, ASSUME, PROVIDE, DEPEND, PENDING, OTHERWISE, FAILING, FALLBACK, CONTINGENCY"
)
"""Words by which any remark may show that the orders near it are not to run as they stand."""
_NOT_MEANT_PHRASES = re.compile(
    r"(?i)\b(?:(?:next|following|another|a later) (?:turn|time|round|game)|turn after|one day"
    r"|last turn\W*$|^should(?! be)|in case|wait for|hold off|not (?:now|really))\b"
    r"|(?:\bnot|\bnever|n['’]t) (?:(?:\w+ ){0,3}orders?|(?:do|run|play|send|take|mean) "
    r"(?:this|that|it|these|those))\b"
)
_FRAMING = each(
    "SAY, SAID, WRITE, WROTE, TOLD, ASK, YOU, WERE, WOULD, COULD, MIGHT, SHOULD, AFTER, "
    "AFTERWARDS, WHEN, ONCE, UNTIL, EARLIER, PREVIOUS, PREVIOUSLY, YESTERDAY, GAME, ELSE, OR, "
    "EITHER, CANCEL, UNDO, REJECT, USUALLY, NORMALLY, IDEALLY, SOON, NEXT, BACKUP"
)
"""The same, for a remark that leads into an order in one sentence."""
_REPORTING = each("YOUR, WAS, TURN, HIS, THEIR")
"""The same, before a colon, as in "That was your shot: T1 fires at W3"."""
_LIMITING = each(
    "ONLY, EXCEPT, OR, ELSE, AFTER, AFTERWARDS, WHEN, ONCE, UNTIL, NEXT, SOON, WAIT, SORRY, "
    "DONE, ACTUALLY, INSTEAD, RATHER, MEANT, MEAN, OOPS, CANCEL, SCRATCH, SCRAP, FORGET, UNDO, "
    "HALFWAY, SHORT, MISS, MISSED, SAID, SAYS, TWICE, SAME, LIKEWISE, DITTO, TOO, ALSO"
)
"""The same, for a remark that follows an order."""
_DENIALS = frozenset(each("NO, NOT, NOPE, NAH, NEVER, DON'T, DONT, DO, OH, PLEASE, BUT, YES"))
"""A remark with no other word, such as "don't" or "oh no", may deny the order beside it."""
_REASONS = re.compile(r"(?i)(?:because|since|although|though|as|so|which|where|like|seeing)\b")
_PLACES = re.compile(
    r"(?i)(?:(?:right|just|well|directly|safely) )?(?:next to|adjacent to|beside|behind|above"
    r"|in front of|in range of|on top of|away from|clear of|closer to|nearer(?: to)?|not(?: to)?"
    r"|(?:where|which|because|since|as)\b(?=.* (?:is|will|has|can|needs?)\b))\b"
)
"""How a remark starts that only tells where a place is, why, or what is not meant."""
_DECLINES = re.compile(r"(?i)(?:no|nobody|nothing) (?!.*\d)")
_ODDS = re.compile(r"(?i)\b(?:be|is|gives|makes)\b.*\d:1")
_STATES = re.compile(r"(?i)\b(?:is|are|has|was|were|looks?|seems?|needs?|\w+['’][st])\b")


class Trimmed(NamedTuple):
    """A sentence with some of its phrases taken out."""

    orders: Sequence[str]
    """The parts that are left. Each must read as orders by itself."""
    remarks: Sequence[str] = ()


class _Phrase(NamedTuple):
    text: str
    end: str
    """What parts it from the next phrase, such as a comma."""


class Remarks:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._details = frozenset(each(lexicon.vocabulary.details))

    def sentences(self, text: str) -> list[str]:
        """Cut a line into sentences, less its courtesies. Too long a line gives none."""
        found = _SENTENCE_END.split(text) if len(text) <= _LONGEST else []
        found = [each for each in found if not self._lexicon.says_nothing(each)]
        return found if len(found) <= _MOST_SENTENCES else []

    def trim(self, sentence: str, earlier: str) -> Iterator[Trimmed]:
        """Yield what may be the orders of a sentence, the fullest first.

        `earlier` is the sentence before it, which may name what a pronoun stands for.
        """
        if "?" in sentence:
            return
        phrases = _phrases(sentence)
        seen = set()
        for dropped in self._ways_to_drop(phrases):
            kept = [phrase for at, phrase in enumerate(phrases) if at not in dropped]
            remarks = [phrases[at].text for at in sorted(dropped)]
            opening = [phrase.text for phrase in phrases[: phrases.index(kept[0])]]
            orders = _LEAD_IN.sub("", _joined(kept) if dropped else sentence)
            orders = self._with_names(orders, " ".join(opening), earlier)
            if orders not in seen and self._may_be_orders(orders, opening):
                seen.add(orders)
                yield Trimmed([orders], remarks)
                if parts := self._own_orders(orders):
                    yield Trimmed(parts, remarks)

    def bears_on_orders(self, sentence: str, *, is_after: bool) -> bool:
        """Whether a sentence that gives no order may change the orders before or after it."""
        if _shows_not_meant(sentence) or sentence.rstrip(".! ").upper() == "DONE":
            return True
        if not is_after:
            return "?" in sentence
        if "?" in sentence:
            return _has_any(sentence, ["OR", "SHOULD", "WOULD", "ODDS", "RATHER", "INSTEAD"])
        is_fragment = self._has_details(sentence) and not _is_statement(sentence)
        return _limits(sentence) or self._has_place(sentence) or is_fragment

    def speaks_of_game(self, remark: str) -> bool:
        """Whether a remark has words of the game, and so may be an order that was not read."""
        if _PLACES.match(remark) or _ODDS.search(remark) or _DECLINES.match(remark):
            return False
        words = words_of(remark)
        return self._has_details(remark) or "TURN" in words or any(map(self._is_own_verb, words))

    def _ways_to_drop(self, phrases: Sequence[_Phrase]) -> Iterator[set[int]]:
        """Yield the phrases to try without: none, those with unknown words, and all remarks."""
        yield set()
        if not 1 < len(phrases) <= _MOST_PHRASES:
            return
        opening = list(takewhile(self._may_open, phrases[:-1]))
        start = len(opening)
        later = {at for at in range(start + 1, len(phrases)) if self._may_follow(phrases[at].text)}
        remarks = {*range(start), *later}
        yield {at for at in remarks if self._lexicon.unknown_words(phrases[at].text)}
        yield remarks
        # The order itself may have no name, and so look like an opening: "Fire away, I'm ready".
        for count in range(min(start, 2)):
            if all(self._may_follow(phrase.text) for phrase in phrases[count + 1 :]):
                yield set(range(len(phrases))) - {count}

    def _own_orders(self, text: str) -> list[str]:
        """Cut a list of orders before each piece, if no order needs the words of an earlier one."""
        parts = _NEXT_PIECE.split(text)
        are_whole = (self._may_be_orders(part, parts[:at]) for at, part in enumerate(parts))
        is_list = 1 < len(parts) <= _MOST_PHRASES and not _shows_not_meant(text)
        return parts if is_list and all(are_whole) else []

    def _may_open(self, phrase: _Phrase) -> bool:
        """Whether a phrase may be passed over before an order in its sentence."""
        text = phrase.text
        if _shows_not_meant(text):
            return False
        if _REASONS.match(text):
            return True
        if phrase.end == ": " and (_has_any(text, _REPORTING) or _only_denies(text)):
            return False
        if _has_any(text, _FRAMING) or self._has_place(text):
            return False
        return bool(_STATES.search(text)) or not (self._names(text) or self._has_keyword(text))

    def _may_follow(self, text: str) -> bool:
        """Whether a phrase may be passed over after an order in its sentence."""
        if _shows_not_meant(text) or _limits(text):
            return False
        if _ODDS.search(text):
            return not self._names(text)
        if place := _PLACES.match(text):
            rest = text[place.end() :]
            is_not_meant = place[0].lower().startswith("not")
            return len(self._names(rest)) < 2 and (is_not_meant or not self._has_place(rest))
        return not (self._has_details(text) or self._has_verb(text) or "over to you" in text)

    def _has_details(self, text: str) -> bool:
        """Whether words have a name, a number or a keyword, which an order might need."""
        has_kind = any(token.role in NAMES for token in self._tokens(text))
        return has_kind or self._has_keyword(text) or any(map(str.isdigit, text))

    def _has_place(self, text: str) -> bool:
        return any(map(self._lexicon.is_place, self._names(text)))

    def _has_keyword(self, text: str) -> bool:
        roles = (Role.KEYWORD, Role.IMPLIES)
        has_known = any(token.role in roles for token in self._tokens(text))
        return has_known or not self._details.isdisjoint(words_of(text))

    def _has_verb(self, text: str) -> bool:
        """Whether a phrase starts with a verb of the game, as "and then hides" does."""
        small = (Role.COMMA, Role.STOP, Role.SMALL, Role.BEFORE_VERB)
        first = [token for token in self._tokens(text) if token.role not in small][:1]
        return any(token.role is Role.VERB for token in first)

    def _is_own_verb(self, word: str) -> bool:
        return is_form_of(word, self._lexicon.keywords)

    def _may_be_orders(self, text: str, opening: Sequence[str]) -> bool:
        """Rule out words that name nothing, and "L1 to 1011" after a verb that may change it."""
        roles = {token.role for token in self._tokens(text)}
        if roles.isdisjoint((Role.VERB, Role.KEYWORD, *NAMES)):
            return bool(self._lexicon.saying(text)) or english.is_sign_off(text)
        own = {
            "MOVE",
            "FIRE",
            *(it for word in words_of(text) for it in self._lexicon.verbs_of(word)),
        }
        label = " ".join(phrase for phrase in opening if not _DECLINES.match(phrase))
        said = filter(self._is_own_verb, words_of(self._lexicon.plain(label)))
        return all(is_form_of(verb, own) for verb in said)

    def _with_names(self, orders: str, *earlier: str) -> str:
        """Put the one piece or place that was last spoken of for "him" or "there"."""
        if self._names(_PRONOUN.split(orders)[0])[1:] or orders.upper().startswith("IF "):
            return orders
        names = next(filter(None, map(self._things, earlier)), [])
        places = [name for name in names if self._lexicon.is_place(name)]
        pieces = [name for name in names if name not in (*places, *self._names(orders))]
        if len(places) == 1:
            orders = _THERE.sub(f"to {places[0]}", orders)
        if pieces[1:] and _PRONOUN.search(orders):
            return ""
        return _PRONOUN.sub(pieces[0], orders, count=1) if pieces else orders

    def _things(self, text: str) -> list[str]:
        """The names in some words, or else the kinds of piece, such as "the tank"."""
        plain = self._lexicon.plain(text)
        kinds = [it for it in self._tokens(plain) if it.role is Role.KIND and not it.plural]
        return self._names(plain) or [f"the {token.word.lower()}" for token in kinds]

    def _names(self, text: str) -> list[str]:
        named = (it for it in self._tokens(text) if it.role in (Role.PIECE, Role.PLACE))
        return list(dict.fromkeys(token.word for token in named))

    def _tokens(self, text: str) -> list[Token]:
        tokens = self._lexicon.all_tokens(re.sub(r"(?<=\d)['’]s\b", "", text))
        return [token for token in tokens if not token.is_unknown]


def _phrases(sentence: str) -> list[_Phrase]:
    parts = [*_BREAK.split(sentence.rstrip(".! ")), ""]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [_Phrase(text, end) for text, end in pairs if text]


def _joined(phrases: Sequence[_Phrase]) -> str:
    return "".join(phrase.text + phrase.end for phrase in phrases[:-1]) + phrases[-1].text


def _has_any(text: str, words: Sequence[str]) -> bool:
    return any(is_form_of(word, words) for word in words_of(_HARMLESS.sub("", text)))


def _shows_not_meant(text: str) -> bool:
    return _has_any(text, _NOT_MEANT) or bool(_NOT_MEANT_PHRASES.search(text))


def _limits(text: str) -> bool:
    denies = _only_denies(text.partition(",")[0])
    return denies or _has_any(text, _LIMITING) or english.takes_back(text)


def _only_denies(text: str) -> bool:
    return _DENIALS.issuperset(words_of(text))


def _is_statement(text: str) -> bool:
    """Whether words tell how things are or were, and so are no fragment of an order."""
    return bool(_STATES.search(text)) or english.is_talk(text)
