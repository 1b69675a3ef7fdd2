"""Separates the orders in a line from the remarks around them.

A line is cut into sentences, and a sentence into phrases. One that gives no order is a remark.
Before an order, any remark is passed over unless it may put the order off or only report it. After
an order, almost any words might change it, so only a few known kinds of remark are passed over.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pbem.engine import english
from pbem.engine.english import each, words_of
from pbem.engine.vocabulary import NAMES, Lexicon, Role, Token, is_form_of

_LONGEST = 400
_MOST_SENTENCES = 6
_MOST_PHRASES = 8
_SENTENCE_END = re.compile(r"(?i)(?<=[.!?])\s+|, (?:and )?so (?!that|long|far)")
_PHRASE_END = re.compile(
    r"(?i)((?:[,:]| -) | ?\(|\),? ?| (?=(?:because|since|like|as if|which|where) ))"
)
_NEXT_PIECE = re.compile(
    r"(?i)(?:(?<!\b[a-z]\d)(?<!\b[a-z]\d\d),|, and|,? (?:and )?then) (?=[a-z]\d\d? [a-z])"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:let['’]s (?:start|begin) by|(?:go ahead|skip the \w+) and|so|but|I think"
    r"|this time|now|just|then) "
)
_CUTS = (_SENTENCE_END, _PHRASE_END, _NEXT_PIECE, _LEAD_IN)
_PRONOUN = re.compile(r"(?i)\b(?:he|him|it)\b(?!['’]| (?:is|was|can|will|stands)\b)")
_THERE = re.compile(r"(?i)\b(?:in )?there\b(?=\W*$|,)")

_NOT_MEANT = each(
    "IGNORE, DISREGARD, EXAMPLE, INSTANCE, SUPPOSE, IMAGINE, PRETEND, HYPOTHETICAL, "
    "HYPOTHETICALLY, THEORY, THINKING, THOUGHTS, MUSING, WONDER, CONSIDERING, TEMPTING, IDEA, "
    "OPTION, ALTERNATIVE, ALTERNATIVELY, DRAFT, TENTATIVE, TENTATIVELY, PROVISIONAL, QUESTION, "
    "PROVISIONALLY, CHECK, TRIAL, TEST, PREVIEW, CONFIRM, CONFIRMATION, KIDDING, JOKE, DARE, "
    "DREAMS, SUGGEST, SUGGESTION, ADVICE, TIP, HINT, PREDICT, PREDICTION, RECAP, PLAN, MAYBE, "
    "PERHAPS, POSSIBLE, POSSIBLY, PROBABLY, LATER, TOMORROW, EVENTUALLY, SOMEDAY, FUTURE, YET, "
    "IF, UNLESS, ASSUME, PROVIDE, DEPEND, PENDING, OTHERWISE, FAILING, FALLBACK, CASE"
)
"""Words by which any remark may show that the orders near it are not to run as they stand."""
_NOT_MEANT_PHRASES = re.compile(
    r"(?i)\b(?:(?:next|following|another|a later) (?:turn|time|round|game)|turn after|one day"
    r"|last turn\W*$|^should(?! be)|(?:soon|long) as|wait for|hold off|not (?:now|really))\b"
    r"|(?:\bnot|\bnever|n['’]t) (?:(?:\w+ ){0,3}orders?|(?:do|run|play|send|take|mean) "
    r"(?:this|that|it|these|those))\b"
)
_FRAMING = each(
    "SAY, SAID, WRITE, WROTE, TOLD, ASK, YOU, WERE, WOULD, COULD, MIGHT, SHOULD, AFTER, "
    "AFTERWARDS, WHEN, ONCE, UNTIL, EARLIER, PREVIOUS, PREVIOUSLY, YESTERDAY, GAME, ELSE, OR, "
    "EITHER, CANCEL, UNDO, REJECT, USUALLY, NORMALLY, IDEALLY, SOON, NEXT, BACKUP, RECOMMEND, "
    "RECKON, QUERY"
)
"""The same, for a remark that leads into an order in one sentence."""
_SETS_TERMS = re.compile(
    r"(?i)(?:on|upon|with|without|given|barring|at|by|from|in|as|where|before|according|together) "
)
"""How such a remark starts if it may be a condition, as "On a miss" is."""
_REPORTING = each(
    "YOUR, WAS, TURN, WEEK, HIS, THEIR, OLD, ORIGINAL, WRONG, MISTAKE, NOTE, REMINDER, SCENARIO"
)
"""With one of these before a colon, what follows may be only quoted."""
_OTHER = ("YOU", "YOUR")
_POINTS_AHEAD = re.compile(r"(?i)\b(?:this(?! turn| time)|these|here['’]s|here is|following)\b")
_HOPES = frozenset(
    each(
        "SHOULD, BE, DO, IT, ABOUT, OR, SO, ENOUGH, PLENTY, HOPE, HOPING, HOPEFULLY, FOR, THE, "
        "BEST, A, LONG, SHOT, WORTH, TRY, RISKY, I, KNOW, POINT, BLANK, JUST, IN, RANGE, ODDS, "
        "FINGERS, CROSSED, HERE, GOES, NOTHING, WISH, ME, LUCK, SIMPLE, EASY, QUICK, FAST, AS, "
        "HE, THEY, CAN, LET'S, SEE, WE'LL, REVENGE, WHATEVER"
    )
)
"""All the words that a closing comment may have."""
_HARMLESS = re.compile(
    r"(?i)\b(?:on second thoughts?|in that case|as (?:planned|before)|now or never"
    r"|once (?:again|more))\b"
)
"""Set phrases whose words would otherwise count against a remark."""
_BARE_DENIAL = re.compile(r"(?i)(?:no|not|never|do not|don['’]?t)\W*")
_REASON = re.compile(r"(?i)(?:because|since|although|though|seeing)\b")
_PLACE = re.compile(
    r"(?i)(?:(?:right|just|well|directly|safely) )?(?:next to|adjacent to|beside|behind|above"
    r"|in front of|in range of|on top of|away from|clear of|closer to|nearer(?: to)?"
    r"|(?:where|which|because|since)\b(?=.* (?:is|will|has|can|needs?)\b))\b"
)
"""How a remark starts that only tells where a place is, or why it was chosen."""
_NOT_THAT_ONE = re.compile(r"(?i)not (?:to )?[a-z]?\d+U?")
_LIKELY_ODDS = re.compile(r"(?i)(?:(?:which|that|it) )?(?:should be|gives|makes) \D*\d:1\D*")
_DECLINES = re.compile(r"(?i)(?:no|nobody|nothing) (?!.*\d)")


class Trimmed(NamedTuple):
    """A sentence with some of its phrases taken out."""

    orders: Sequence[str]
    """The parts that are left. Each must read as orders by itself."""
    remarks: Sequence[str]


class _Phrase(NamedTuple):
    text: str
    end: str
    """What parts it from the next phrase, such as a comma."""


class Remarks:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._details = frozenset(each(lexicon.vocabulary.details))

    def sentences(self, text: str) -> list[str]:
        """Cut a line into sentences, less its courtesies.

        There are none if the line is too long, has nothing to cut or has no verb or name of the
        game, or if a question leads up to the rest of it.
        """
        if len(text) > _LONGEST or not any(mark.search(text) for mark in _CUTS):
            return []
        if not any(token.role in (Role.VERB, *NAMES) for token in self._tokens(text)):
            return []
        found = _SENTENCE_END.split(text)
        found = [sentence for sentence in found if not self._lexicon.says_nothing(sentence)]
        is_asked = any("?" in sentence for sentence in found[:-1])
        return [] if is_asked or len(found) > _MOST_SENTENCES else found

    def trim(self, sentence: str, earlier: str, *, is_remark: bool) -> Iterator[Trimmed]:
        """Yield what may be the orders of a sentence, the fullest first.

        `earlier` is the sentence before it, which may name what a pronoun stands for. If that
        `is_remark`, it counts as an opening of this one.
        """
        phrases = [] if "?" in sentence else _phrases(sentence)
        seen = set()
        for dropped in self._ways_to_drop(phrases):
            kept = [phrase for at, phrase in enumerate(phrases) if at not in dropped]
            remarks = [phrases[at].text for at in sorted(dropped)]
            opening = [phrase.text for phrase in phrases[: phrases.index(kept[0])]]
            text = _LEAD_IN.sub("", _joined(kept) if dropped else sentence)
            orders = self._with_names(text, " ".join(opening), earlier)
            before = [earlier, *opening] if is_remark else opening
            if orders and orders not in seen and self._may_be_orders(orders, before):
                seen.add(orders)
                yield Trimmed([orders], remarks)
                if parts := self._own_orders(orders):
                    yield Trimmed(parts, remarks)

    def bears_on_orders(self, sentence: str, *, is_after: bool) -> bool:
        """Whether a sentence that gives no order may change the orders before or after it."""
        if not is_after:
            return _shows_not_meant(sentence)
        if english.asks_about_rules(sentence):
            return not {"I", "MY", "YOU", "THEN"}.isdisjoint(words_of(sentence))
        return "?" in sentence or not _is_hope(sentence)

    def speaks_of_game(self, remark: str) -> bool:
        """Whether a remark is a question, or has words by which it may be an unread order."""
        if any(kind.match(remark) for kind in (_PLACE, _NOT_THAT_ONE, _LIKELY_ODDS, _DECLINES)):
            return False
        return "?" in remark or bool(self._own_verbs(remark)) or self._has_game_words(remark)

    def _ways_to_drop(self, phrases: Sequence[_Phrase]) -> Iterator[set[int]]:
        """Yield the phrases to try without: first none, and then all the remarks."""
        if phrases:
            yield set()
        if not 1 < len(phrases) <= _MOST_PHRASES:
            return
        start = len(list(takewhile(self._may_open, phrases[:-1])))
        first = phrases[start].text
        if start and first.lower().startswith("and "):  # "Come closer, and T1 fires"
            return
        after = range(start + 1, len(phrases))
        closing = (at for at in after if self._may_follow(phrases[at].text, first))
        yield {*range(start), *closing}

    def _own_orders(self, text: str) -> list[str]:
        """Cut a list of orders before each piece, if no order needs the verb of an earlier one."""
        parts = _NEXT_PIECE.split(text)
        if not 1 < len(parts) <= _MOST_PHRASES or _shows_not_meant(text):
            return []
        # "H1 to 1011" is a move by itself, and no attack's verb carries over to it.
        vocabulary = self._lexicon.vocabulary
        implied = [*list(vocabulary.verbs)[:1], *vocabulary.attacks]
        for at, part in enumerate(parts):
            if not self._has_verbs_of(part, " ".join(parts[:at]), implied):
                return []
        return parts

    def _may_open(self, phrase: _Phrase) -> bool:
        """Whether a phrase may be passed over before an order in its sentence."""
        text = _HARMLESS.sub("", phrase.text)
        if _shows_not_meant(text):
            return False
        if _REASON.match(text):
            return True
        may_quote = _has_any(text, _REPORTING) or any(map(english.is_past, words_of(text)))
        if phrase.end == ": " and (may_quote or _BARE_DENIAL.fullmatch(text)):
            return False
        is_framing = _has_any(text, _FRAMING) or _SETS_TERMS.match(text)
        return not (is_framing or self._names(text) or self._has_keyword(text))

    def _may_follow(self, text: str, order: str) -> bool:
        """Whether a phrase may be passed over after an order in its sentence."""
        if _shows_not_meant(text):
            return False
        if _NOT_THAT_ONE.fullmatch(text):  # After a group or a list, it would leave a piece out.
            is_group = self._has_keyword(order) or any(it.plural for it in self._tokens(order))
            return not is_group and set(self._names(text)).isdisjoint(self._names(order))
        if place := _PLACE.match(text):
            rest = text[place.end() :]
            return len(self._names(rest)) < 2 and not self._has_place(rest)
        return bool(_LIKELY_ODDS.fullmatch(text)) or _is_hope(text)

    def _may_be_orders(self, text: str, before: Sequence[str]) -> bool:
        """Rule out words that name nothing, and an order that the remarks before it may change."""
        roles = {token.role for token in self._tokens(text)}
        if roles.isdisjoint((Role.VERB, Role.KEYWORD, *NAMES)):
            return bool(self._lexicon.saying(text)) or english.is_sign_off(text)
        said = " ".join(remark for remark in before if not _DECLINES.match(remark))
        # "Do your worst, fire at will" is for the opponent.
        is_for_other = before and not self._names(text) and _has_any(f"{said} {text}", _OTHER)
        return not is_for_other and self._has_verbs_of(text, said)

    def _has_verbs_of(self, text: str, earlier: str, implied: Iterable[str] = ()) -> bool:
        """Whether words repeat any order's verb before them: "L1 to 1011" lacks that of "Dash"."""
        own = [*implied, *(it for word in words_of(text) for it in self._lexicon.verbs_of(word))]
        said = self._own_verbs(self._lexicon.plain(earlier))
        return all(is_form_of(verb, own) for verb in said)

    def _with_names(self, orders: str, opening: str, earlier: str) -> str | None:
        """Put what was last spoken of for "him" or "there". None if that is not clear.

        An IF is left as it is, since its own fact names them.
        """
        points_back = _PRONOUN.search(orders) or _THERE.search(orders)
        if not points_back or orders.upper().startswith("IF "):
            return orders
        things = self._things(opening) or self._things(earlier)
        places = [name for name in things if self._lexicon.is_place(name)]
        pieces = [name for name in things if name not in (*places, *self._names(orders))]
        if len(places) == 1:
            orders = _THERE.sub(f"to {places[0]}", orders)
        if pieces[1:] and _PRONOUN.search(orders):
            return None
        return _PRONOUN.sub(pieces[0], orders, count=1) if pieces else orders

    def _has_game_words(self, text: str) -> bool:
        return any(token.role in NAMES for token in self._tokens(text)) or self._has_keyword(text)

    def _has_place(self, text: str) -> bool:
        return any(map(self._lexicon.is_place, self._names(text)))

    def _has_keyword(self, text: str) -> bool:
        roles = (Role.KEYWORD, Role.IMPLIES)
        has_known = any(token.role in roles for token in self._tokens(text))
        return has_known or not self._details.isdisjoint(words_of(text))

    def _own_verbs(self, text: str) -> list[str]:
        """The words that are the verb of an order, and not just a synonym of it."""
        return [word for word in words_of(text) if is_form_of(word, self._lexicon.keywords)]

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
    parts = [*_PHRASE_END.split(sentence.rstrip(".! ")), ""]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [_Phrase(text, end) for text, end in pairs if text]


def _joined(phrases: Sequence[_Phrase]) -> str:
    return "".join(phrase.text + phrase.end for phrase in phrases[:-1]) + phrases[-1].text


def _has_any(text: str, words: Sequence[str]) -> bool:
    return any(is_form_of(word, words) for word in words_of(_HARMLESS.sub("", text)))


def _shows_not_meant(text: str) -> bool:
    has_phrase = _NOT_MEANT_PHRASES.search(text) or _POINTS_AHEAD.search(text)
    return bool(has_phrase) or _has_any(text, _NOT_MEANT)


def _is_hope(text: str) -> bool:
    return _HOPES.issuperset(words_of(text))
