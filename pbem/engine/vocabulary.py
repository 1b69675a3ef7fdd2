"""A game's everyday words, and the sorting of a typed line's words by what each one is."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pbem.engine import english
from pbem.engine.english import each
from pbem.engine.numbering import with_counts, with_dashes, with_ids, with_listed, with_stems
from pbem.engine.phrase import Phrase
from pbem.engine.words import split_words

Rewording = str | Callable[[re.Match[str]], str]


@dataclass(frozen=True)
class Vocabulary:
    """What the engine needs to read a game's orders in everyday words.

    All words are in capitals. A list of words is one string, separated by commas.
    """

    pieces: str
    """A pattern for the name of a piece."""
    places: str
    """A pattern for the name of a place."""
    verbs: Mapping[str, str]
    """The verbs that may be written freely, each with its synonyms. Put the most usual first."""
    attacks: Mapping[str, str] = field(default_factory=dict)
    """The same for words that are followed by a target, as in "shoot W1". List the verb too."""
    sayings: Mapping[str, str] = field(default_factory=dict)
    """Whole orders, each with other ways to say it. These count only alone on a line."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """Words that stand for one of several pieces, each with those names less their numbers."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Words that the parsers know, each with other ways to write it."""
    nouns: str = ""
    """Words that add nothing, such as HEX."""
    implies: Mapping[str, str] = field(default_factory=dict)
    """Words that turn a move into another order, each with that order's verb."""
    unnamed: Collection[str] = ()
    """The verbs of answers that do not name the piece that acts. See `Game.asked_piece`."""
    in_parts: Mapping[str, int] = field(default_factory=dict)
    """Verbs whose one order may be written as several lines, each with the number of lines."""
    approach: str = ""
    """The keyword for a move to a piece, if pieces cannot share a place."""
    free_names: bool = False
    """Whether players make up names, so that any word may be one."""
    idioms: Mapping[str, Rewording] = field(default_factory=dict)
    """Patterns for what no single word can stand for, each with its plain form, as for `re.sub`."""
    telling: Collection[str] = ()
    """Keywords that tell which order it is with no verb, as LOAD does for a flight."""
    letters: Mapping[str, str] = field(default_factory=dict)
    """Words that may be counted, each with what the parsers take for any one such piece."""
    stand_ins: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a verb, what its synonyms mean once it is too late for it: another verb, and a pattern
    for the pieces that have that one."""
    successes: Mapping[str, str] = field(default_factory=dict)
    """For a verb that is no attack, the fact that "if that works" tests in the line below it."""
    details: str = ""
    """Words that may change an order though they are no keyword, so no opening may have them."""


class Role(Enum):
    VERB = auto()
    PIECE = auto()
    KIND = auto()
    PLACE = auto()
    KEYWORD = auto()
    IMPLIES = auto()
    TO = auto()
    AT = auto()
    FROM = auto()
    WITH = auto()
    COMMA = auto()
    STOP = auto()
    ARTICLE = auto()
    BEFORE_VERB = auto()
    SMALL = auto()
    OTHER = auto()
    """A word that no list has."""


NAMES = (Role.PIECE, Role.KIND, Role.PLACE)


class Meaning(NamedTuple):
    verb: str
    is_attack: bool


class Token(NamedTuple):
    role: Role
    word: str
    start: int = 0
    end: int = 0
    is_past: bool = False
    plural: str = ""
    """The word as typed, if it is a kind in the plural."""
    is_unknown: bool = False
    """Whether it is taken for a name only because it is no other word."""


_ENGLISH = {
    Role.TO: english.TO_WORDS,
    Role.AT: english.AT_WORDS,
    Role.FROM: english.FROM_WORDS,
    Role.WITH: english.WITH_WORDS,
    Role.COMMA: english.AND_WORDS,
    Role.STOP: english.THEN_WORDS,
    Role.ARTICLE: english.ARTICLES,
    Role.BEFORE_VERB: english.BEFORE_VERBS,
    Role.SMALL: english.SMALL_WORDS,
}
LINK_VERBS = ("TO", "->", "AT", "AT PIECE")
"""Synonyms that stand for a line with no verb, such as "H1 to 1011" or "T1 at W3"."""
GROUP_WORDS = ("ALL", "AND ALL", "EXCEPT")
"""Keywords that stand where the names of pieces do."""
_WORD = re.compile(
    r"(?P<range>[A-Za-z]+\d{1,2}-[A-Za-z]*\d{1,2}\b)|(?P<arrow>-+>|=+>|[>→➡⇒⟶])|\d+:\d\b|\b[wW]/"
    r"|\w+(?:['’]\w+)?|-+|[,.!?&+/@=%$<]"
)
_LONGEST_IDIOMATIC = 400
_LONGEST_NAME = 16
_LONGEST_SYNONYM = 5
_LONGEST_LINK = 4
_ASIDES = re.compile(
    r"\b(?:OK|OKAY|K|RIGHT|ALRIGHT|YEAH|JUST|PLEASE|THANKS(?: FOR THE GAME)?|THANK YOU|THX|CHEERS"
    r"|OVER TO YOU|YOUR (?:TURN|MOVE|GO)|GOOD (?:GAME|LUCK)|WELL PLAYED|GG"
    r"|THAT'?S (?:IT|ALL|ME|EVERYTHING)(?! FOR (?:THIS|THE|MY) TURN)|NOTHING ELSE"
    r"|NO (?:MORE |OTHER )?(?:MOVES|ORDERS|ATTACKS|SHOTS|FIRING|SHOOTING)(?: THIS TURN)?)\b"
)
"""What may be said around a saying. Alone, none of it is an order."""
_TURN_IS_MADE = re.compile(
    r"\bTHAT(?:'?S| IS) MY (?:TURN|MOVE|GO|SETUP)\b(?: DONE| OVER| FINISHED| COMPLETE)?"
    r"|\bTHAT'?S (?:ALL|IT) FOR (?:MY |THE )?SETUP\b|\bTHAT(?:'?S| IS) THE END OF MY TURN\b"
    r"|\bTHAT(?:'LL| WILL) DO(?: IT)? FOR (?:THIS|THE|MY) TURN\b|\bTURN OVER TO YOU\b"
    r"|\bTHAT'?S (?:ALL|IT)\W+(?:OVER TO YOU|YOUR (?:TURN|MOVE|GO))\b(?!\W+\w)"
)
_UNSAID_IN_SAYING = re.compile(
    r"\b(?:MY|THE|(?:FOR )?NOW|AND|THEN|(?<=TURN )IS"
    r"|(?:FOR|WITH|THIS|THAT'?S|THAT|I'?M|I AM)(?= .*\bTURN\b))\b"
)
"""Some are small only beside TURN, since "I'm done" and "That's done" may be chat."""


class Lexicon:
    """Looks up the words of a line in a game's vocabulary and in the syntax of its orders."""

    def __init__(self, vocabulary: Vocabulary, kinds: Mapping[str, Sequence[type[Phrase]]]) -> None:
        self.vocabulary = vocabulary
        self.is_piece = re.compile(vocabulary.pieces).fullmatch
        self.is_place = re.compile(vocabulary.places).fullmatch
        self.stems = {word: tuple(each(stems)) for word, stems in vocabulary.kinds.items()}
        self.meanings: dict[str, list[Meaning]] = {}
        """What each verb, synonym or link may mean."""
        for verb, synonyms in vocabulary.attacks.items():
            self._add_meaning(each(synonyms), Meaning(verb, is_attack=True))
        for verb, synonyms in vocabulary.verbs.items():
            meaning = Meaning(verb, is_attack=False)
            own = self.meanings.setdefault(verb, [])
            if not any(it.is_attack for it in own):
                own.insert(0, meaning)
            self._add_meaning(each(synonyms), meaning)
        self.keywords = {
            verb: {word for kind in kinds[verb] for word in _keywords(kind)}
            for verb in (*vocabulary.verbs, *vocabulary.attacks)
        }
        self._reserved = set(kinds)
        self._sayings = {
            _gist(way): order for order, ways in vocabulary.sayings.items() for way in each(ways)
        }
        self._idioms = [(re.compile(idiom, re.I), way) for idiom, way in vocabulary.idioms.items()]
        self.plain = lru_cache(maxsize=16)(self._plain)  # Each line is asked for several times.
        self._entries = dict(self._list_entries())
        self._words = {word for entry in self._entries for word in entry.split()}
        self._starts = {entry.split()[0] for entry in self._entries if " " in entry}

    def saying(self, text: str) -> str:
        """The whole order that a line is another way to say, if any."""
        if order := self._sayings.get(_gist(text)):
            return order
        # It may be said twice, as in "No shift, let them land".
        orders = {self._sayings.get(_gist(part), "") for part in re.findall(r"\w[^,.!]*", text)}
        return orders.pop() if len(orders) == 1 else ""

    def says_nothing(self, text: str) -> bool:
        """Whether a sentence is only a courtesy, or only asks what the orders will bring."""
        return not _gist(text) or english.asks_for_results(text)

    def _plain(self, text: str) -> str:
        """Write out a line's idioms, and its short ways to list pieces."""
        if len(text) > _LONGEST_IDIOMATIC:
            return text
        text = with_ids(with_listed(text.rstrip(".! ")), self.vocabulary.letters)
        for idiom, way in self._idioms:
            text = idiom.sub(way, text)
        text = with_stems(with_dashes(text), self.is_place)
        return with_counts(text, self.vocabulary.letters)

    def verb_of(self, keyword: str) -> str:
        """The one verb whose syntax has a keyword, as FLY has LOAD, if there is just one."""
        verbs = [verb for verb, keywords in self.keywords.items() if keyword in keywords]
        return verbs[0] if len(verbs) == 1 and verbs[0] in self.meanings else ""

    def knows(self, word: str) -> bool:
        """Whether a word is in the vocabulary, alone or in a phrase, or is a name or a number."""
        word = word.upper()
        return word in self._words or not word.isalpha() or bool(self._role_of_name(word))

    def known_words(self, text: str) -> str:
        """A line without the words that would make it chat."""
        words = (word for word in text.split() if word.upper() in self._words or self.tokens(word))
        return " ".join(words)

    def unknown_words(self, text: str) -> list[str]:
        """The words that make a line chat."""
        plain = self.plain(text)
        unknown = (token for token in self.all_tokens(plain) if token.role is Role.OTHER)
        return [plain[it.start : it.end] for it in unknown if it.word not in self._words]

    def verbs_of(self, word: str) -> list[str]:
        """The orders that an upper-case word most likely stands for: its usual one, or attacks."""
        if not self.is_verb(word):
            return []
        usual, *others = self.meanings[self._entries[word].word]
        return [usual.verb, *(it.verb for it in others if it.is_attack)]

    def is_kind(self, word: str) -> bool:
        entry = self._entries.get(word)
        return entry is not None and entry.role is Role.KIND and len(word) > 1

    def is_verb(self, word: str) -> bool:
        entry = self._entries.get(word)
        return entry is not None and entry.role is Role.VERB and not entry.is_past

    def tokens(self, text: str) -> list[Token] | None:
        """Sort a line's words. None if one is unknown, as in nearly every line of chat."""
        if self._is_plainly_prose(text):
            return None
        tokens = self.all_tokens(text)
        has_two_unknown = any(one.is_unknown and two.is_unknown for one, two in pairwise(tokens))
        return None if has_two_unknown or any(it.role is Role.OTHER for it in tokens) else tokens

    def all_tokens(self, text: str) -> list[Token]:
        """Sort a line's words, the unknown ones included."""
        typed = list(_split(text))
        tokens: list[Token] = []
        at = 0
        while at < len(typed):
            token, length = self._look_up(typed, at)
            tokens.append(token._replace(start=typed[at].start, end=typed[at + length - 1].end))
            at += length
        return self._join_kinds(self._find_letters(tokens, text))

    def _is_plainly_prose(self, text: str) -> bool:
        """A quick test for unknown words, which spares most lines the full look-up."""
        may_be_name = self.vocabulary.free_names
        for word in text.upper().split():
            if self.knows(word):
                may_be_name = self.vocabulary.free_names
            elif may_be_name:
                may_be_name = False
            else:
                return True
        return False

    def _add_meaning(self, words: Iterable[str], meaning: Meaning) -> None:
        for word in words:
            self.meanings.setdefault(word, []).append(meaning)

    def _list_entries(self) -> Iterator[tuple[str, Token]]:
        """Every known word. Where one comes twice, the later entry counts."""
        vocabulary = self.vocabulary
        keywords = set().union(*self.keywords.values())
        spellings = {word: ways for word, ways in english.SPELLINGS.items() if word in keywords}
        spellings |= dict.fromkeys(keywords - set(spellings), "")
        for word, ways in (*spellings.items(), *vocabulary.spellings.items()):
            role = self._role_of_name(word) or Role.KEYWORD
            for way in (word, *each(ways)):
                forms = _forms(way) if role is Role.KEYWORD and len(way) > 3 else [(way, False)]
                yield from ((form, Token(role, word, is_past=past)) for form, past in forms)
        yield from ((word, Token(Role.PIECE, word)) for word in vocabulary.letters.values())
        for word in vocabulary.kinds:
            yield word, Token(Role.KIND, word)
            plural = f"{word[:-1]}IES" if word.endswith("Y") else f"{word}S"
            if len(word) > 1 and not self.is_piece(plural):
                yield plural, Token(Role.KIND, word, plural=plural)
        for word in self.meanings:
            if word not in LINK_VERBS:
                for form, past in _forms(word):
                    yield form, Token(Role.VERB, word, is_past=past)
        yield from ((word, Token(Role.IMPLIES, verb)) for word, verb in vocabulary.implies.items())
        yield from ((word, Token(Role.SMALL, word)) for word in each(vocabulary.nouns))
        for role, words in _ENGLISH.items():
            # A letter may name a piece. `_find_letters` tells the two uses of A and I apart.
            free = (word for word in each(words) if word in ("A", "I") or not self.is_piece(word))
            yield from ((word, Token(role, word)) for word in free)
        yield ",", Token(Role.COMMA, ",")

    def _role_of_name(self, word: str) -> Role | None:
        if self.is_piece(word):
            return Role.PIECE
        return Role.PLACE if self.is_place(word) else None

    def _look_up(self, typed: list[Token], at: int) -> tuple[Token, int]:
        word = typed[at].word
        for length in range(_LONGEST_SYNONYM, 1, -1) if word in self._starts else ():
            words = [it.word for it in typed[at : at + length]]
            if len(words) == length and (entry := self._entries.get(" ".join(words))):
                return entry, length
        if entry := self._entries.get(word):
            return entry, 1
        if role := self._role_of_name(word):
            return Token(role, word), 1
        if re.fullmatch(r"[0-9]{1,3}(?::[0-9])?", word):
            return Token(Role.KEYWORD, word), 1
        if self._may_be_name(word):
            return Token(Role.PIECE, word, is_unknown=True), 1
        return Token(Role.OTHER, word), 1

    def _may_be_name(self, word: str) -> bool:
        if not self.vocabulary.free_names or word in english.TALK or word in self._reserved:
            return False
        return (
            word.isascii() and word.isalnum() and word[0].isalpha() and len(word) <= _LONGEST_NAME
        )

    def _find_letters(self, tokens: list[Token], text: str) -> list[Token]:
        """Take A and I for pieces, in a game that has them, unless they are used as English."""
        for at, token in enumerate(tokens):
            if token.role in (Role.ARTICLE, Role.BEFORE_VERB) and self.is_piece(token.word):
                following = tokens[at + 1] if at + 1 < len(tokens) else Token(Role.STOP, "")
                acts = following.role is Role.VERB and text[following.end - 1] in "sS"
                if acts or following.role in (Role.TO, Role.FROM, Role.AT, Role.PLACE, Role.STOP):
                    tokens[at] = token._replace(role=Role.PIECE)
        return tokens

    def _join_kinds(self, tokens: list[Token]) -> list[Token]:
        """Read "tank T1", "T1 tank" and "tank 1" as T1, and "heavy infantry" as one kind."""
        joined: list[Token] = []
        for token in tokens:
            kind = joined[-1] if joined and joined[-1].role is Role.KIND else None
            stems = self.stems[kind.word] if kind else ()
            if kind and self._is_of(token, kind.word):
                joined[-1] = token._replace(role=Role.PIECE, start=kind.start)
            elif kind and len(kind.word) > 1 and self._is_one_numbered(stems, token.word):
                joined[-1] = Token(Role.PIECE, stems[0] + token.word, kind.start, token.end)
            elif kind and token.role is Role.KIND and {*stems} <= {*self.stems[token.word]}:
                joined[-1] = kind._replace(end=token.end)
            elif not (joined and token.role is Role.KIND and self._is_of(joined[-1], token.word)):
                joined.append(token)
        return joined

    def _is_of(self, token: Token, kind: str) -> bool:
        return len(kind) > 1 and token.word.rstrip("0123456789") in self.stems[kind]

    def _is_one_numbered(self, stems: tuple[str, ...], word: str) -> bool:
        return len(stems) == 1 and word.isdigit() and bool(self.is_piece(stems[0] + word))


def _gist(text: str) -> str:
    """The words of a line that tell which saying it is."""
    text = _TURN_IS_MADE.sub("END TURN", text.upper().replace("’", "'"))
    text = _ASIDES.sub(" ", text)
    return " ".join(split_words(re.sub("[.!]", " ", _UNSAID_IN_SAYING.sub(" ", text))))


def _split(text: str) -> Iterator[Token]:
    for found in _WORD.finditer(text):
        word = found[0].upper().replace("’", "'")
        if found["range"]:
            words = split_words(word)
            is_range = len({it.rstrip("0123456789") for it in words}) == 1
            words = words if is_range else list(word.partition("-"))
        else:
            words = ["->" if found["arrow"] else re.sub("-+", "-", word)]
        yield from (Token(Role.SMALL, it, *found.span()) for it in words)


def _keywords(kind: type[Phrase]) -> list[str]:
    words = re.findall(r"\b[A-Z]{2,}\b", " ".join([kind.syntax, *kind.examples]))
    return [word for word in words if word != kind.verb]


def is_form_of(word: str, verbs: Iterable[str]) -> bool:
    """Whether a word is one of these verbs in any tense, as MOVED is MOVE."""
    return any(word == form for verb in verbs if verb[0] == word[0] for form, _ in _forms(verb))


def _forms(words: str) -> Iterator[tuple[str, bool]]:
    """Yield each form of a verb, and whether it is past. Forms that English lacks do no harm."""
    if words in each(english.RESULTS):
        yield words, False
        return
    verb, space, rest = words.partition(" ")
    if len(rest) > _LONGEST_LINK:  # The verb may come last, as in "close assaults".
        yield from ((f"{verb} {form}", past) for form, past in _forms(rest))
    stems = (verb, verb.removesuffix("E"), verb + verb[-1])
    present = [f"{verb}S", f"{verb}ES", re.sub("Y$", "IES", verb), verb]
    present += [f"{stem}ING" for stem in stems]
    past = [f"{stem}ED" for stem in stems]
    if verb in english.PAST:
        past.append(english.PAST[verb])
    yield from ((form + space + rest, True) for form in past)
    yield from ((form + space + rest, False) for form in present)
