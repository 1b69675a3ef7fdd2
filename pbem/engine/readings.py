"""Turns one clause in everyday words into the orders that it may mean.

An order's syntax says where the piece that acts goes, and its own parser says which wording is
right. A word that only the position can supply is left as a blank.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any, NamedTuple

from pbem.engine.orders import Order, Refused, Timing
from pbem.engine.phrase import Phrase
from pbem.engine.play import Play
from pbem.engine.vocabulary import GROUP_WORDS, NAMES, Lexicon, Meaning, Role, Token
from pbem.engine.words import Unreadable, split_words

LINKS = (Role.TO, Role.AT, Role.FROM, Role.WITH)
_MOST_SAMPLES = 8
_KEYWORD_AFTER_PLACE = re.compile(r"[A-Z]+ (?!group )[a-z]+ ([A-Z]+(?:\|[A-Z]+)+)(?= |$)")


@dataclass(frozen=True)
class Blank:
    """A piece, or its place, to be found in the position. The fields say what is known of it."""

    name: str = ""
    at: str = ""
    kind: str = ""
    wants_place: bool = False
    is_unknown: bool = False
    """Whether the name may be only a word of chat."""

    @property
    def is_left_out(self) -> bool:
        return not (self.name or self.at or self.kind)


Word = str | Blank


@dataclass(frozen=True)
class Reading:
    """One thing that a clause may mean: an order, or one for each of several pieces."""

    orders: tuple[tuple[Word, ...], ...]
    sample: Order[Any, Any]
    """The first order with any names in its blanks, which gives its kind and timing."""
    choice: tuple[int, ...] = ()
    """A reading is used only if none with a lower choice is legal."""
    by: str = ""
    """The piece that was said to act, in an answer that does not name it."""
    instead_of: str = ""
    """The verb that it stands in for. It counts only when the seat can no longer give that."""

    @property
    def blanks(self) -> list[Blank]:
        words = (word for order in self.orders for word in order)
        return list(dict.fromkeys(word for word in words if isinstance(word, Blank)))

    @property
    def is_complete(self) -> bool:
        return not (self.blanks or self.by)

    def fill(self, words: Mapping[Blank, str]) -> list[str]:
        return [
            " ".join(words[word] if isinstance(word, Blank) else word for word in order)
            for order in self.orders
        ]


@dataclass(frozen=True)
class OpenOrder(Order[Any, Any]):
    """A line whose meaning depends on the position. `check` and `submit` settle it."""

    verb = ""
    readings: tuple[Reading, ...]

    @property
    def timing(self) -> Timing:
        timings = [reading.sample.timing for reading in self.readings]
        return Timing.TURN if Timing.TURN in timings else timings[0]

    def apply(self, state: Any, seat: str, play: Play) -> None:
        """Only a program that runs orders without `submit` gets here."""
        raise Refused("Its meaning depends on the position.", legal="Write the order in full.")


class Parts(NamedTuple):
    """Who acts in a clause, and the rest of its words."""

    actors: Sequence[Token]
    objects: Sequence[Token]
    choice: int = 0
    places: Mapping[Token, str] = {}
    """Where the clause says that a piece stands."""


def is_actor(token: Token) -> bool:
    return token.role in (Role.PIECE, Role.KIND) or token.word in GROUP_WORDS


def spell(word: str) -> str:
    """A name as reports write it: H1, 1009U, Red."""
    return word.capitalize() if word[:2].isalpha() else word


class Reader:
    def __init__(
        self,
        lexicon: Lexicon,
        kinds: Mapping[str, Sequence[type[Phrase]]],
        parse: Callable[[str], Phrase],
    ) -> None:
        """`parse` reads only what follows an order's own syntax."""
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._kinds = kinds
        self._parse = parse

    def readings(
        self,
        meanings: Sequence[Meaning],
        before: Sequence[Token],
        after: Sequence[Token],
        subject: Sequence[Token] = (),
    ) -> list[Reading]:
        """Read the words before and after a verb. `subject` acts if they name nobody who does."""
        found: dict[object, Reading] = {}
        for meaning in meanings:
            for parts in _parts(before, after, meaning.is_attack):
                for kind in self._kinds[meaning.verb]:
                    for whole in _with_each_keyword(kind, parts):
                        if reading := self._read(kind, meaning, whole, subject):
                            found.setdefault((reading.orders, reading.by), reading)
        readings = list(found.values())
        if plurals := {token.word for token in (*(before or subject), *after) if token.plural}:
            # "Tanks" is all of them, in a game that has groups.
            readings = [each for each in readings if not _picks_one(each, plurals)] or readings
        together = [reading for reading in readings if len(reading.orders) == 1]
        # Several pieces that attack one target do so together, where any order allows it.
        return together if together and meanings[0].is_attack else readings

    def literal(self, meaning: Meaning, before: Sequence[Token], after: Sequence[Token]) -> str:
        """The clause in the order of its verb's syntax, whether or not it can then be read."""
        ways = _parts(before, after, meaning.is_attack)
        parts = min(ways, key=lambda each: len(each.places), default=Parts(before, after))
        actors, objects = ([*map(_typed, _unlinked(side))] for side in parts[:2])
        words = next(_arrange(self._kinds[meaning.verb][0], actors, objects))
        return " ".join(map(str, words))

    def _read(
        self, kind: type[Phrase], meaning: Meaning, parts: Parts, subject: Sequence[Token]
    ) -> Reading | None:
        has_link = any(token.role in (Role.AT, Role.TO) for token in parts.objects)
        if parts.actors and has_link and issubclass(kind, Order) and kind.only_limits_groups:
            return None  # In "W3 sits on W4", only W3 stays.
        for orders, by in self._wordings(kind, meaning, parts, subject):
            samples = [self._sample(kind, order) for order in orders]
            if samples[0] and all(samples) and (not by or samples[0].timing is Timing.ANSWER):
                reading = Reading(orders, samples[0], by=by)
                left_out = sum(blank.is_left_out for blank in reading.blanks)
                if left_out < 2:
                    return replace(reading, choice=(left_out, parts.choice))
        return None

    def _wordings(
        self, kind: type[Phrase], meaning: Meaning, parts: Parts, subject: Sequence[Token]
    ) -> Iterator[tuple[tuple[tuple[Word, ...], ...], str]]:
        """Yield the ways to write a clause as this kind of order, the most literal first."""
        forms = product(self._actor_forms(parts, subject), self._object_forms(parts, meaning))
        is_group = any(token.word in GROUP_WORDS or token.plural for token in parts.actors)
        if is_group and meaning.is_attack and meaning.verb in self._vocabulary.verbs:
            return  # A group that moves does not attack.
        for actors, objects in forms:
            for order in _arrange(kind, actors, objects):
                yield (order,), ""
            if len(actors) > 1 and all(token.role in NAMES for token in parts.actors or subject):
                is_paired = len(actors) == len(objects) and all(
                    token.role is Role.PLACE for token in _unlinked(parts.objects)
                )
                goals = [[each] for each in objects] if is_paired else [objects] * len(actors)
                pairs = zip(actors, goals, strict=True)
                yield tuple(next(_arrange(kind, [actor], goal)) for actor, goal in pairs), ""
            is_one_piece = [token.role for token in parts.actors] == [Role.PIECE]
            if is_one_piece and kind.verb in self._vocabulary.unnamed:
                yield (next(_arrange(kind, [], objects)),), parts.actors[0].word

    def _actor_forms(self, parts: Parts, subject: Sequence[Token]) -> Iterator[list[Word]]:
        if parts.actors:
            yield from self._forms(parts.actors, parts, as_pieces=False)
            if any(token.role is Role.PLACE for token in parts.actors):
                yield from self._forms(parts.actors, parts, as_pieces=True)
            return
        yield []
        if subject:
            yield from self._forms(subject, parts, as_pieces=True)
        else:
            yield [Blank()]

    def _object_forms(self, parts: Parts, meaning: Meaning) -> Iterator[list[Word]]:
        tokens = _unlinked(parts.objects)
        # An attack that is written as a move needs a piece at its place.
        moves_in = meaning.is_attack and meaning.verb in self._vocabulary.verbs
        has_target = bool(tokens) and tokens[0].role in NAMES
        if has_target and tokens[1:] and tokens[1].role in NAMES:
            if meaning.is_attack:
                return  # An attack has one target, and a parser might take the next for a firer.
            has_target = False
        if not (moves_in and (has_target or not tokens)):
            yield from self._forms(tokens, parts, as_pieces=False)
        if not tokens and meaning.is_attack:
            yield [Blank(wants_place=moves_in)]
        if not has_target:
            return
        target = _blank(tokens[0], parts)
        rest = next(self._forms(tokens[1:], parts, as_pieces=False))
        is_place = tokens[0].role is Role.PLACE
        if is_place and meaning.is_attack:
            yield [replace(target, wants_place=moves_in), *rest]
        elif meaning.is_attack or (not is_place and parts.objects[0].role is Role.TO):
            if self._vocabulary.approach and not meaning.is_attack:
                yield [self._vocabulary.approach, _as_piece(tokens[0], parts), *rest]
            yield [replace(target, wants_place=True), *rest]

    def _forms(
        self, tokens: Sequence[Token], parts: Parts, *, as_pieces: bool
    ) -> Iterator[list[Word]]:
        """Yield the words with each kind left to the parser, then only the plurals, then none."""
        words = [
            _as_piece(token, parts) if as_pieces or token.role is not Role.PLACE else _typed(token)
            for token in tokens
        ]
        nouns = [
            (token.plural or token.word)
            if token.role is Role.KIND and token not in parts.places
            else word
            for token, word in zip(tokens, words, strict=True)
        ]
        # A parser that takes any word for a name would take a kind for one too.
        is_initial = any(token.role is Role.KIND and len(token.word) == 1 for token in tokens)
        if nouns != words and not (self._vocabulary.free_names or is_initial):
            yield nouns
            if any(token.plural for token in tokens):
                forms = zip(tokens, nouns, words, strict=True)
                yield [noun if token.plural else word for token, noun, word in forms]
        yield words

    def _sample(self, kind: type[Phrase], order: Sequence[Word]) -> Order[Any, Any] | None:
        """Parse an order with names from its examples in the blanks. None if none fits."""
        options = [[word] if isinstance(word, str) else self._names(kind, word) for word in order]
        for words in islice(product(*options), _MOST_SAMPLES):
            try:
                phrase = self._parse(" ".join(words))
            except Unreadable:
                continue
            if type(phrase) is kind and isinstance(phrase, Order):
                return phrase
        return None

    def _names(self, kind: type[Phrase], blank: Blank) -> list[str]:
        lexicon = self._lexicon
        if known := blank.at if blank.wants_place else blank.name:
            return [known]
        if blank.kind and not blank.wants_place:
            stems = lexicon.stems[blank.kind]
            return [name for stem in stems for name in (stem, f"{stem}1") if lexicon.is_piece(name)]
        fits = lexicon.is_place if blank.wants_place else lexicon.is_piece
        words = (word for example in kind.examples for word in split_words(example))
        return list(dict.fromkeys(filter(fits, words)))


def _picks_one(reading: Reading, kinds: Collection[str]) -> bool:
    """Whether a reading leaves out a piece, or takes just one of these kinds."""
    return any(blank.is_left_out or blank.kind in kinds for blank in reading.blanks)


def _parts(before: Sequence[Token], after: Sequence[Token], is_attack: bool) -> Iterator[Parts]:
    """Yield the ways to tell who acts from the rest. "from 1010" is taken out, to be checked."""
    after, origin = _take(after, Role.FROM, lambda token: token.role is Role.PLACE, most=1)
    after, helpers = _take(after, Role.WITH, _may_act)
    before = [token for token in before if token is not before[0] or token.role is not Role.WITH]
    if any(token.role is Role.FROM for token in after):
        return
    seen = []
    for choice, (bind_before, bind_after) in enumerate(((True, True), (True, False), (False,) * 2)):
        places: dict[Token, str] = {}
        subject = _bind([*before, *helpers], places, needs_link=False) if bind_before else before
        rest = _bind(after, places, needs_link=True) if bind_after else after
        if not bind_before:
            if helpers or len(before) != 2 or before[1].role is not Role.PLACE:
                return
            subject, rest = before[:1], [before[1], *after]  # "H1 1011-1012" may be a path.
        if (subject, rest) in seen or any(token.role in LINKS for token in subject):
            continue
        seen.append((subject, rest))
        for parts in [Parts(subject, rest)] if subject else _find_actors(rest, is_attack, origin):
            actors = parts.actors
            if origin and len(actors) > 1:
                continue
            if origin:
                actors = actors or origin
                places = places | {actors[0]: origin[0].word}
            yield Parts(actors, parts.objects, 2 * choice + parts.choice, places)


def _with_each_keyword(kind: type[Phrase], parts: Parts) -> list[Parts]:
    """Put the keyword of `VERB hex THIS|THAT` after the hex. If none was typed, try each."""
    needed = _KEYWORD_AFTER_PLACE.match(kind.syntax)
    words = needed[1].split("|") if needed else []
    typed = [*parts.actors, *parts.objects]
    said = [token.word for token in typed if token.word in words]
    typed = [token for token in typed if token.word not in words]
    at = next((at for at in range(1, len(typed) + 1) if _ends_with_place(typed[:at])), 0)
    if not (words and at) or said[1:]:
        return [parts]
    supplied = ([*typed[:at], Token(Role.KEYWORD, word), *typed[at:]] for word in said or words)
    return [parts._replace(actors=(), objects=objects) for objects in supplied]


def _ends_with_place(tokens: Sequence[Token]) -> bool:
    """Whether the last word is a place, or a piece that stands for its place."""
    roles = [token.role for token in tokens[-2:]]
    return roles[-1] is Role.PLACE or roles == [Role.TO, Role.PIECE]


def _may_act(token: Token) -> bool:
    return is_actor(token) or token.role is Role.PLACE


def _take(
    tokens: Sequence[Token], link: Role, fits: Callable[[Token], bool], most: int = 99
) -> tuple[list[Token], list[Token]]:
    """Separate the words that follow a link from the rest. The link itself is dropped."""
    for at, token in enumerate(tokens):
        if token.role is link and (count := min(_count(tokens[at + 1 :], fits), most)):
            end = at + 1 + count
            return [*tokens[:at], *tokens[end:]], list(tokens[at + 1 : end])
    return list(tokens), []


def _count(tokens: Sequence[Token], fits: Callable[[Token], bool]) -> int:
    return next((at for at, token in enumerate(tokens) if not fits(token)), len(tokens))


def _bind(tokens: Sequence[Token], places: dict[Token, str], *, needs_link: bool) -> list[Token]:
    """Take each place out of "H1 at 1010", and note it in `places`."""
    kept: list[Token] = []
    for token in tokens:
        has_link = bool(kept) and kept[-1].role in (Role.AT, Role.FROM)
        owner = kept[-2:-1] if has_link else kept[-1:]
        is_owned = owner and owner[0].role in (Role.PIECE, Role.KIND) and owner[0] not in places
        if token.role is Role.PLACE and is_owned and (has_link or not needs_link):
            places[owner[0]] = token.word
            del kept[len(kept) - has_link :]
        else:
            kept.append(token)
    return kept


def _find_actors(
    tokens: Sequence[Token], is_attack: bool, origin: Sequence[Token]
) -> Iterator[Parts]:
    """Find who acts in a clause that starts with its verb."""
    count = _count(tokens, is_actor)
    if not (count or origin) and tokens[1:] and tokens[0].role is Role.PLACE:
        count = 1
    lead, rest = tokens[:count], tokens[count:]
    if not (is_attack and lead) or (rest and rest[0].role in (Role.AT, Role.TO, Role.PLACE)):
        yield Parts(lead, rest)
    elif len(lead) == 1:
        yield Parts([], tokens)
        yield Parts(lead, rest, choice=1)
    else:
        yield Parts(lead[:-1], tokens[count - 1 :])
        yield Parts(lead[1:], [lead[0], *rest])


def _unlinked(tokens: Sequence[Token]) -> list[Token]:
    """Drop TO and AT, and put their place first in "via 1110 to 1210" and "load H1 at 1210"."""
    links = [at for at, token in enumerate(tokens) if token.role in (Role.TO, Role.AT)]
    if len(links) == 1 and tokens[0].role is Role.KEYWORD and tokens[-1].role is Role.PLACE:
        tokens = [*tokens[links[0] :], *tokens[: links[0]]]
    kept: list[Token] = []
    for earlier, token in zip([None, *tokens], tokens, strict=False):
        at = len(kept)
        if earlier and earlier.role is Role.AT and token.role is Role.PLACE:
            start = at - _count(kept[::-1], is_actor) - 1
            at = start if 0 <= start < at - 1 and kept[start].role is Role.KEYWORD else at
        if token.role not in (Role.TO, Role.AT):
            kept.insert(at, token)
    return kept


def _typed(token: Token) -> Word:
    if token.role is Role.WITH:
        return "WITH"
    is_name = token.role in (Role.PIECE, Role.PLACE)
    return spell(token.word) if is_name else token.word


def _blank(token: Token, parts: Parts) -> Blank:
    if token.role is Role.PLACE:
        return Blank(at=token.word)
    at = parts.places.get(token, "")
    if token.role is Role.KIND:
        return Blank(at=at, kind=token.word)
    return Blank(token.word, at, is_unknown=token.is_unknown)


def _as_piece(token: Token, parts: Parts) -> Word:
    is_open = token.role in (Role.KIND, Role.PLACE) or token.is_unknown or token in parts.places
    return _blank(token, parts) if is_open else _typed(token)


def _arrange(
    kind: type[Phrase], actors: Sequence[Word], objects: Sequence[Word]
) -> Iterator[tuple[Word, ...]]:
    """Yield the places that an order's syntax has for who acts."""
    verb, syntax = kind.verb, kind.syntax
    # In `FLY lifter [WITH group] TOWARD hex`, it is the lifter that acts.
    has_with = " WITH " in syntax.replace("[", "") and " TOWARD " not in syntax
    if " AT " in syntax and not has_with and actors and objects:
        objects = ["AT", *objects]
    if not actors:
        yield verb, *objects
    elif not syntax.startswith(verb):
        yield *actors, verb, *objects
    elif has_with:
        for count in dict.fromkeys((len(objects), 1)):
            yield verb, *objects[:count], "WITH", *actors, *objects[count:]
    else:
        yield verb, *actors, *objects
        if all(isinstance(word, str) and word.isalpha() and word.isupper() for word in actors):
            yield verb, *objects, *actors  # A keyword may come first: "deep tunnel at 1112".
