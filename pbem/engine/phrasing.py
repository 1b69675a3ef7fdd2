"""Reads a line in everyday words as orders. It needs no position.

Chat stays chat because every word of the line must be one that the game or this reader knows,
but for the few that `reasons.py` and `asides.py` may pass over.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from pbem.engine.english import HEADING, RESULTS, TALK_OPENERS, is_remark
from pbem.engine.phrase import Phrase
from pbem.engine.readings import LINKS, Reader, Reading, is_actor
from pbem.engine.reasons import without_reasons
from pbem.engine.remarks import Remarks
from pbem.engine.vocabulary import (
    GROUP_WORDS,
    LINK_VERBS,
    NAMES,
    Lexicon,
    Meaning,
    Role,
    Token,
    Vocabulary,
)

_SEPARATORS = (Role.COMMA, Role.STOP)
_UNSAID = (Role.SMALL, Role.ARTICLE, Role.BEFORE_VERB)
_ACTORS = (Role.PIECE, Role.KIND)
_GOAL_WORDS = ("TOWARD", "NEAR")
_OWN_CLAUSE = (*_GOAL_WORDS, "AUTO")
_PRONOUNS = ("IT", "THEM", "THERE", "HIM", "HE", "THEY")
_CORRECTIONS = ("SORRY", "ACTUALLY", "INSTEAD", "OH", "UM")
_MOST_BARE_PIECES = 2
"""In a clause with no other word. More are the start of a longer one."""
_MOST_PAIRS = 3
"""Of "H1 to 1011" in one order. A longer list is one of several orders."""
_MOST_WORDS = 240
_MOST_IN_CLAUSE = 40
_YEARS = re.compile(r"\W*(?:19|20)\d\d\W+(?:19|20)\d\d\W*")


class Clause(NamedTuple):
    """The part of a line that gives one order."""

    text: str
    """As typed, with any verb or piece that it shares with the clause before."""
    readings: tuple[Reading, ...]
    verb: str = ""
    subject: tuple[Token, ...] = ()
    doubt: str = ""
    """Why it must be asked about before it runs."""

    @property
    def order(self) -> str:
        """The one order that it means in any position, if there is one."""
        first = self.readings[0]
        is_sure = len(self.readings) == 1 and first.is_complete and len(first.orders) == 1
        return first.fill({})[0] if is_sure else ""


@dataclass(frozen=True)
class Understood:
    clauses: Sequence[Clause] = ()
    doubt: str = ""
    """Why the clauses must be asked about before they run."""
    attempt: str = ""
    """With no clauses: the order that the line seems to try, which cannot be read."""
    is_broken_list: bool = False
    """With no clauses: whether it seems to be a list of orders."""

    @property
    def is_sure(self) -> bool:
        """Whether the line gives orders, and none is in doubt."""
        return bool(self.clauses) and not self.doubt

    @property
    def is_one_order(self) -> bool:
        return self.is_sure and len(self.clauses) == 1

    @property
    def suggestion(self) -> str:
        likeliest = [clause.readings[0] for clause in self.clauses]
        if any(reading.blanks for reading in likeliest):
            return ""
        return "; ".join(order for reading in likeliest for order in reading.fill({}))


class Phrasing:
    def __init__(
        self,
        vocabulary: Vocabulary,
        kinds: Mapping[str, Sequence[type[Phrase]]],
        parse: Callable[[str], Phrase],
    ) -> None:
        self.lexicon = Lexicon(vocabulary, kinds)
        self.reader = Reader(self.lexicon, kinds, parse)
        self.remarks = Remarks(self.lexicon)
        self.read = lru_cache(maxsize=64)(self._read_leniently)  # An IF asks many times.

    def _read_leniently(self, text: str) -> Understood:
        """Read a line, or else the line without its reasons and asides."""
        whole = self._read(text)
        if whole.is_sure:
            return whole
        shorter = map(self._read, without_reasons(self.lexicon, text))
        return next((each for each in shorter if each.is_sure), whole)

    def _read(self, text: str) -> Understood:
        text = self.lexicon.plain(text)
        tokens = None if _YEARS.fullmatch(text) else self.lexicon.tokens(text.rstrip("? "))
        if not tokens or len(tokens) > _MOST_WORDS or not _is_about_orders(tokens):
            return Understood()
        is_unsure = any(token.is_unknown or token.role is Role.BEFORE_VERB for token in tokens)
        doubt = _doubt(text, tokens)
        if doubt and (is_unsure or sum(token.role in NAMES for token in tokens) < 2):
            return Understood()
        line = _Line(self, text, _without_small_words(tokens))
        cuts = line.cut()
        if not cuts:
            is_list = sum(token.role in (Role.PIECE, Role.PLACE) for token in tokens) > 2
            is_list &= any(token.role in (Role.VERB, Role.TO) for token in tokens)
            if doubt or is_unsure:
                return Understood()
            return Understood(attempt=line.attempt(), is_broken_list=is_list)
        if cuts.is_tied:
            doubt = "It is not clear where one order ends. Put ; between the orders."
        doubts = (clause.doubt for clause in cuts.clauses)
        return Understood(cuts.clauses, doubt or next(filter(None, doubts), ""))

    def orders_in(self, text: str) -> list[str]:
        """List a line's orders, each as a line of its own. None of them if one is in doubt."""
        understood = self.read(text)
        return [] if understood.doubt else [each.order or each.text for each in understood.clauses]

    def continues(self, text: str, verb: str) -> bool:
        """Whether a line starts as only the rest of an order could, as "via 1110" does."""
        tokens = self.lexicon.tokens(self.lexicon.plain(text)) or ()
        said = [token for token in tokens if token.role not in (*_UNSAID, *_SEPARATORS)]
        if len(said) < 2 or said[0].is_unknown:
            return False
        first = said[0].word
        return first in self.lexicon.keywords.get(verb, ()) and first not in GROUP_WORDS

    def verb_of_heading(self, text: str) -> str | None:
        """The verb of a line such as "Fire phase:". It is "" for "Combat:", and None for others."""
        tokens = self.lexicon.tokens(text) if text.endswith(":") else None
        said = [token for token in tokens or () if token.role not in _UNSAID]
        if not tokens or [token.role for token in said] not in ([], [Role.VERB]):
            return None
        is_talk = tokens[0].word in TALK_OPENERS or any(token.is_past for token in said)
        return said[0].word.lower() if said and not is_talk else ""

    def takes_verb(self, text: str, verb: str) -> bool:
        """Whether a line needs its heading's verb, as "L1 to 0809" does below "Dash:"."""
        tokens = self.lexicon.tokens(self.lexicon.plain(text)) or ()
        if not any(map(str.isdigit, text)) or any(token.role is Role.VERB for token in tokens):
            return False
        alone = self.read(text)
        if not alone.is_sure:
            return True
        meaning = self.lexicon.meanings[verb.upper()][0]
        readings = (each for clause in alone.clauses for each in clause.readings)
        verbs = {each.sample.verb for each in readings if not each.instead_of}
        return not (meaning.is_attack or meaning.verb in verbs)

    def is_whole_attempt(self, text: str) -> bool:
        """Whether a line that cannot be read starts and ends as an order does."""
        words = re.findall(r"[\w']+", self.lexicon.plain(text))
        known = [self.lexicon.tokens(word) or [] for word in words]
        roles = [tokens[0].role if tokens else None for tokens in known]
        if not {Role.PIECE, Role.PLACE} & {*roles} or is_remark(text):
            return False
        starts = roles[0] in (Role.VERB, Role.KEYWORD, *NAMES)
        return starts and roles[-1] in (None, Role.SMALL, *NAMES)

    def has_initial(self, text: str) -> bool:
        """Whether a line has a letter that may stand for more than one piece."""
        tokens = self.lexicon.tokens(text) or ()
        return any(token.role is Role.KIND and len(token.word) == 1 for token in tokens)


def _is_about_orders(tokens: Sequence[Token]) -> bool:
    """Rule out "Will H1 move to 1011", "I have H1 at 1010" and "I'll show them all"."""
    if tokens[0].word in TALK_OPENERS:
        return False
    has_name = any(each.role in (Role.PIECE, Role.PLACE) and not each.is_unknown for each in tokens)
    if not has_name and any(token.word in _PRONOUNS for token in tokens):
        return False
    last = [each for each in tokens if _is_doing(each) or each.role is Role.BEFORE_VERB][-1:]
    return all(map(_is_doing, last))


def _is_doing(token: Token) -> bool:
    """Whether a word is a verb, or a keyword that stands for one, as "close on" does."""
    return token.role is Role.VERB or token.word == "TOWARD"


def _doubt(text: str, tokens: Sequence[Token]) -> str:
    if text.rstrip().endswith("?"):
        return "It is a question, so it was not run."
    # "T1 hit W3" is in the past, since the present would be "hits".
    is_one_hit = tokens[0].role is Role.PIECE and text[tokens[0].end :].upper().split()[:1] == [
        "HIT"
    ]
    if any(token.is_past for token in tokens) or (is_one_hit and "-" not in text[: tokens[0].end]):
        return "It may tell of an earlier turn."
    names = [at for at, token in enumerate(tokens) if token.role in NAMES]
    between = tokens[names[0] : names[-1]] if names else ()
    if any(token.word in _CORRECTIONS for token in between):
        return "It may take back its own start. Write only what you want."
    if len(names) > 2 and any(map(_is_lone_both, tokens, tokens[1:], tokens[2:])):
        return 'It is not clear who "both" are.'
    if any(map(_lists_pronoun, tokens, tokens[1:], tokens[2:])):
        return "It lists a pronoun with a piece. Write each piece's name."
    said = {token.word for token in tokens}
    if tokens[0].role is Role.BEFORE_VERB and not said.isdisjoint(RESULTS.split(", ")):
        return "It may be only a threat."
    roles = [token.role for token in tokens]
    first = roles.index(Role.VERB) if Role.VERB in roles else 0
    return "It may be only a remark." if first and roles[first - 1] is Role.ARTICLE else ""


def _is_lone_both(before: Token, token: Token, after: Token) -> bool:
    return before.role in _SEPARATORS and token.word == "BOTH" and after.role is Role.VERB


def _lists_pronoun(first: Token, link: Token, last: Token) -> bool:
    """Whether three words are like "he and T1"."""
    return first.word in ("HE", "THEY") and link.word == "AND" and last.role in _ACTORS


def _without_small_words(tokens: Sequence[Token]) -> list[Token]:
    """Drop the words that add nothing, the TO of "T1 to fire", and the ALL of "T1, T2 all fire"."""
    said = [token for token in tokens if token.role not in _UNSAID]
    kept: list[Token] = []
    for token, following in zip(said, [*said[1:], None], strict=False):
        is_before_verb = following is not None and following.role is Role.VERB
        repeats_list = token.word == "ALL" and bool(kept) and kept[-1].role in _ACTORS
        if _adds_the_rest(kept, token):
            kept.append(token._replace(word="AND ALL", start=kept.pop().start))
        elif not (is_before_verb and (token.role is Role.TO or repeats_list)):
            kept.append(token)
        elif token.role is Role.TO and kept and kept[-1].word == "GO":
            kept.pop()  # "T1 is going to fire"
    return kept


def _adds_the_rest(before: Sequence[Token], token: Token) -> bool:
    """Whether a word ends a list, as in "T1, T2 and everyone else"."""
    is_after_list = len(before) > 1 and before[-1].word == "AND" and before[-2].role in _ACTORS
    return is_after_list and token.word == "ALL"


class _Cuts(NamedTuple):
    """A way to cut a line into clauses."""

    cost: tuple[int, ...]
    clauses: tuple[Clause, ...]
    is_tied: bool = False
    """Whether another way is as good."""


@dataclass
class _Line:
    phrasing: Phrasing
    text: str
    tokens: list[Token]
    _best: dict[object, _Cuts | None] = field(default_factory=dict)

    @cached_property
    def _most_pairs(self) -> int:
        return _MOST_PAIRS if any(token.role is Role.VERB for token in self.tokens) else 1

    @cached_property
    def _is_list_of_pairs(self) -> bool:
        """Whether the line is like "H1 1011, H2 1012". One such pair may be only a slip."""
        roles = [token.role for token in self.tokens if token.role not in _SEPARATORS]
        return len(roles) > 2 and roles == [Role.PIECE, Role.PLACE] * (len(roles) // 2)

    def cut(self, start: int = 0, earlier: Clause | None = None) -> _Cuts | None:
        """Find the best way to cut the words from `start` on into clauses."""
        while start < len(self.tokens) and self.tokens[start].role in _SEPARATORS:
            start += 1
        if start == len(self.tokens):
            return _Cuts((0, 0, 0, 0), ()) if earlier else None
        key = (start, earlier and (earlier.verb, earlier.subject))
        if key not in self._best:
            ways = sorted(self._ways(start, earlier), key=lambda way: way.cost)
            is_tied = len(ways) > 1 and ways[0].cost == ways[1].cost
            self._best[key] = ways[0]._replace(is_tied=True) if is_tied else next(iter(ways), None)
        return self._best[key]

    def attempt(self) -> str:
        """The order that a line with one verb and two names seems to try."""
        tokens = [token for token in self.tokens if token.role not in _SEPARATORS]
        verbs = [at for at, token in enumerate(tokens) if token.role is Role.VERB]
        if len(verbs) != 1 or sum(token.role in (Role.PIECE, Role.PLACE) for token in tokens) < 2:
            return ""
        at = verbs[0]
        meaning = self.phrasing.lexicon.meanings[tokens[at].word][0]
        return self.phrasing.reader.literal(meaning, tokens[:at], tokens[at + 1 :])

    def _ways(self, start: int, earlier: Clause | None) -> Iterator[_Cuts]:
        """Yield each way to cut. The best supplies few words, has clear ends and many clauses."""
        tokens = self.tokens
        pairs = 0
        for end in range(start + 1, min(start + _MOST_IN_CLAUSE, len(tokens)) + 1):
            pairs += _is_pair(tokens[max(start, end - 3) : end])
            if pairs > self._most_pairs:
                return
            gap = tokens[end:]
            following = next((token for token in gap if token.role not in _SEPARATORS), None)
            gap = gap[: gap.index(following)] if following else gap
            last = tokens[end - 1].role
            if last in (*_SEPARATORS, *LINKS):
                continue
            if following and not (gap or following.role is Role.VERB or is_actor(following)):
                continue
            clause = self._clause(tokens[start:end], earlier)
            if clause and (rest := self.cut(end, clause)):
                if following and not gap and _is_one_thought(clause, last, following, rest):
                    continue
                is_unclear = (
                    following is not None
                    and (
                        not (gap or (last is Role.PLACE and is_actor(following)))
                        or self._is_keyword(following, clause.verb)
                        or clause.verb == "AT"  # "H1 at 1010" may only say who acts next.
                        or _is_inside_list(tokens[start:end], gap, following)
                    )
                )
                cost = (
                    min(reading.choice[0] for reading in clause.readings) + bool(clause.doubt),
                    is_unclear,
                    -1,
                    -any(token.role is Role.STOP for token in gap),
                )
                total = tuple(map(sum, zip(cost, rest.cost, strict=True)))
                yield _Cuts(total, (clause, *rest.clauses), rest.is_tied)

    def _is_keyword(self, token: Token, verb: str) -> bool:
        """Whether a word belongs to a verb's own syntax, as ATTACK does in JUMP … ATTACK."""
        lexicon = self.phrasing.lexicon
        return any(token.word in lexicon.keywords[each.verb] for each in lexicon.meanings[verb])

    def _narrows(self, second: str, first: str) -> bool:
        """Whether a second verb tells which order the first is, as in "attack W3 with fire"."""
        meanings = self.phrasing.lexicon.meanings
        return meanings[second][0] in meanings[first]

    def _clause(self, typed: Sequence[Token], earlier: Clause | None) -> Clause | None:
        if _has_second_move(typed):
            return None
        text = self.text[typed[0].start : typed[-1].end]
        tokens = [token for token in typed if token.role not in (*_SEPARATORS, Role.IMPLIES)]
        implied = next((token.word for token in typed if token.role is Role.IMPLIES), "")
        if implied:
            tokens = [
                token
                for token, following in zip(tokens, [*tokens[1:], None], strict=False)
                if token.role is not Role.WITH or (following and is_actor(following))
            ]
        at = next((at for at, token in enumerate(tokens) if token.role is Role.VERB), None)
        if at is None and (verb := self._verb_of_keyword(tokens)):
            at = len(_subject(tokens))
            tokens.insert(at, Token(Role.VERB, verb))
        elif (
            at and 0 < (count := len(_subject(tokens))) < at and self._verb_of_keyword(tokens[:at])
        ):
            tokens.insert(count, tokens[at])  # "F1 picks up H1 and flies to 1305"
            at = count
        if at is None:
            may_share = earlier and not self._may_end_list(typed, earlier)
            clause = self._without_verb(text, tokens, implied, earlier if may_share else None)
        else:
            clause = self._with_verb(text, tokens, at, implied, earlier)
        if clause is None:
            return None
        readings = sorted(clause.readings, key=lambda reading: reading.choice)
        is_attack = self.phrasing.lexicon.meanings[clause.verb][0].is_attack
        # "B1 to 1010 and drill" names its piece only once.
        with_subject = [*tokens, *earlier.subject] if earlier else tokens
        sure = tuple(
            each
            for each in readings
            if _has_evidence(each, with_subject if each.is_complete else tokens, is_attack)
        )
        return clause._replace(readings=sure) if sure else None

    def _verb_of_keyword(self, tokens: Sequence[Token]) -> str:
        """The verb that "F1 picks up H1" and "mouth at 1110" leave out."""
        lexicon = self.phrasing.lexicon
        first = tokens[len(_subject(tokens)) :][:1]
        is_telling = first and first[0].word in lexicon.vocabulary.telling
        return lexicon.verb_of(first[0].word) if is_telling else ""

    def _may_end_list(self, tokens: Sequence[Token], earlier: Clause) -> bool:
        """Whether words with no verb may be more of the clause before, as in "T1, T2 and T3"."""
        roles = {token.role for token in tokens}
        if tokens[0].role is Role.PLACE and Role.KEYWORD in roles:
            return True
        if not roles.isdisjoint(LINKS) or any(token.word in _OWN_CLAUSE for token in tokens):
            return False
        is_attack = self.phrasing.lexicon.meanings[earlier.verb][0].is_attack
        return is_attack or Role.COMMA in roles or Role.PLACE not in roles

    def _with_verb(
        self, text: str, tokens: Sequence[Token], at: int, implied: str, earlier: Clause | None
    ) -> Clause | None:
        meanings = self.phrasing.lexicon.meanings
        verb = tokens[at].word
        after: list[Token] = []
        for earlier_word, token in pairwise(tokens[at:]):
            if token.role is not Role.VERB:
                after.append(token)
            elif self._is_keyword(token, verb):
                after.append(token._replace(role=Role.KEYWORD))
            elif earlier_word.role in (Role.VERB, Role.WITH) and self._narrows(token.word, verb):
                verb = token.word
                del after[len(after) - (earlier_word.role is Role.WITH) :]
            elif meanings[token.word] != meanings[verb]:
                return None
        before = _as_list(tokens[:at])
        if not before and len(after) == 1 and _takes_target(verb, meanings[verb][0]):
            after.insert(0, Token(Role.AT, "AT"))
        is_new_verb = earlier and meanings[earlier.verb][0].verb != meanings[verb][0].verb
        # In "H1 moves to 1011 and goes to 1012", no other piece may take the second move.
        has_place = any(token.role is Role.PLACE for token in after)
        goes_on = has_place and not (meanings[verb][0].is_attack or any(map(is_actor, after)))
        agrees = self.text[tokens[at].start : tokens[at].end].lower().endswith("s")
        moves_in = meanings[verb][0].verb in self.phrasing.lexicon.vocabulary.verbs
        goes_on |= meanings[verb][0].is_attack and (agrees or moves_in)
        shared = earlier.subject if earlier and (is_new_verb or goes_on) else ()
        readings = self._read(verb, implied, before, after, shared)
        subject = _subject(before or after)
        if shared and not before and readings != self._read(verb, implied, before, after):
            subject = shared
            text = f"{' '.join(token.word for token in shared)} {text}"
        is_own = before or not meanings[verb][0].is_attack or subject is shared
        return Clause(text, tuple(readings), verb, subject if is_own else ())

    def _without_verb(
        self, text: str, tokens: Sequence[Token], implied: str, earlier: Clause | None
    ) -> Clause | None:
        """Read "H1 to 1011", or "H2 1211" with the verb of the clause before."""
        meanings = self.phrasing.lexicon.meanings
        if not implied and sum(token.role in (*NAMES, Role.KEYWORD) for token in tokens) < 2:
            return None
        if len(tokens) > _MOST_BARE_PIECES and all(each.role is Role.PIECE for each in tokens):
            return None
        verb, at = _find_link(tokens)
        own: list[Reading] = []
        if verb in meanings and (implied or (at and not _is_only_counting(tokens))):
            own = self._read(verb, implied, tokens[:at], tokens[at:])
            if tokens[at:] and tokens[at].word == "TOWARD":
                own = [each for each in own if each.sample.verb == meanings[verb][0].verb]
        is_move = verb in ("TO", "->")
        shared = []
        if earlier and not (own and earlier.verb in LINK_VERBS):
            after_attack = meanings[earlier.verb][0].is_attack
            found = (
                [] if is_move and after_attack else self._read(earlier.verb, implied, [], tokens)
            )
            shared = [reading for reading in found if not reading.choice[0]]
        if earlier and shared:
            later = [replace(each, choice=(1, *each.choice)) for each in own if is_move]
            word = meanings[earlier.verb][0].verb if earlier.verb in LINK_VERBS else earlier.verb
            text = f"{word.lower()} {text}"
            return Clause(text, (*shared, *later), earlier.verb, _subject(tokens))
        if own:
            return Clause(text, tuple(own), verb, _subject(tokens))
        if verb or "TO" not in meanings or not tokens or not is_actor(tokens[0]):
            return None
        guesses = [each for each in self._read("TO", implied, [], tokens) if each.is_complete]
        doubt = "" if self._is_list_of_pairs else "It does not say which order it is."
        return Clause(text, tuple(guesses), "TO", doubt=doubt)

    def _read(
        self,
        verb: str,
        implied: str,
        before: Sequence[Token],
        after: Sequence[Token],
        subject: Sequence[Token] = (),
    ) -> list[Reading]:
        lexicon = self.phrasing.lexicon
        meanings = lexicon.meanings[verb]
        if implied:
            allowed = {implied, *(each.verb for each in lexicon.meanings.get("TO", ()))}
            fits = any(each.verb in allowed for each in meanings)
            meanings = [Meaning(implied, is_attack=False)] if fits else []
        read = partial(self.phrasing.reader.readings, meanings, before, subject=subject)
        readings = read(after)
        if any(token.word == "TOWARD" for token in after):  # "go toward" is a move, if it can be.
            readings = [
                each
                if "TOWARD" in lexicon.keywords[each.sample.verb]
                else replace(each, choice=(*each.choice, 1))
                for each in readings
            ]
        if verb in HEADING and (goal := [token for token in after if token.role is not Role.TO]):
            goal.insert(-1, Token(Role.KEYWORD, "TOWARD"))
            exact = {reading.orders for reading in readings}
            further = [each for each in read(goal) if each.orders not in exact]
            if further and len(goal) == 2:  # Several pieces cannot all reach one place.
                readings = [each for each in readings if len(each.orders) == 1]
            readings += [replace(each, choice=(*each.choice, 1)) for each in further]
        return readings + (self._stand_ins(meanings, before, after) if readings else [])

    def _stand_ins(
        self, meanings: Sequence[Meaning], before: Sequence[Token], after: Sequence[Token]
    ) -> list[Reading]:
        """Read "L1 runs to 1011" as a dash too, in case the move phase has passed."""
        first = (before or after)[:1]
        found = []
        for meaning in meanings:
            verb, pieces = self.phrasing.lexicon.vocabulary.stand_ins.get(meaning.verb, ("", ""))
            if verb and first and re.fullmatch(pieces, first[0].word):
                other = [meaning._replace(verb=verb)]
                readings = self.phrasing.reader.readings(other, before, after)
                found += [
                    replace(each, choice=(*each.choice, 2), instead_of=meaning.verb)
                    for each in readings
                ]
        return found


def _takes_target(verb: str, meaning: Meaning) -> bool:
    """Whether a lone piece after a verb is its target. After "fire" it may be the one that acts."""
    return meaning.is_attack and verb != "FIRE"


def _is_pair(tokens: Sequence[Token]) -> bool:
    """Whether three words are like "H1 to 1011"."""
    return [token.role for token in tokens] == [Role.PIECE, Role.TO, Role.PLACE]


def _is_inside_list(clause: Sequence[Token], gap: Sequence[Token], following: Token) -> bool:
    """Whether a cut would part the pieces of "bring H1, H2 and H3 toward 1011"."""
    is_list = all(is_actor(token) or token.role is Role.COMMA for token in (*clause[1:], *gap))
    return clause[0].role is Role.VERB and is_list and is_actor(following)


def _is_one_thought(clause: Clause, last: Role, following: Token, rest: _Cuts) -> bool:
    """Whether a verb carries on the words before it, as in "H1 holds fire" and "keep H1 going"."""
    if following.role is not Role.VERB:
        return False
    shares_subject = bool(clause.subject) and rest.clauses[0].subject == clause.subject
    return last is Role.VERB or (shares_subject and last is not Role.PLACE)


def _as_list(subject: Sequence[Token]) -> Sequence[Token]:
    """Read the WITH of "T1 with H1 and H2 fires" as "and"."""
    others = [token for token in subject if token.role is not Role.WITH]
    return others if others and all(map(is_actor, others)) else subject


def _subject(tokens: Sequence[Token]) -> tuple[Token, ...]:
    count = next((at for at, token in enumerate(tokens) if not is_actor(token)), len(tokens))
    return tuple(tokens[:count])


def _find_link(tokens: Sequence[Token]) -> tuple[str, int]:
    """Find the word that stands for a verb in "H1 to 1011" and "G at 1312"."""
    for at, token in enumerate(tokens):
        if token.role is Role.TO or token.word in _GOAL_WORDS:
            start = at - 2 if at > 2 and tokens[at - 2].word == "VIA" else at
            return "->" if token.word == "->" else "TO", start
    links = [at for at, token in enumerate(tokens) if token.role is Role.AT]
    for at in links:
        if tokens[at + 1 :] and tokens[at + 1].role in (Role.PIECE, Role.KIND):
            return "AT PIECE", at
    return ("AT", links[0]) if links else ("", 0)


def _is_only_counting(tokens: Sequence[Token]) -> bool:
    """Whether the words are like "2 to 1" or "9-5"."""
    return all(token.role in LINKS or re.fullmatch(r"\d{1,3}", token.word) for token in tokens)


def _has_second_move(tokens: Sequence[Token]) -> bool:
    """Whether the words go on with ", 1210 to 1211", which is no part of a path."""
    roles = [token.role for token in tokens]
    starts = ([Role.PLACE, Role.TO], [Role.PLACE, Role.PLACE], [Role.FROM, Role.PLACE])
    return any(
        role is Role.COMMA and roles[at + 1 : at + 3] in starts and Role.PLACE in roles[:at]
        for at, role in enumerate(roles)
    )


def _has_evidence(reading: Reading, tokens: Sequence[Token], is_attack: bool) -> bool:
    """Whether a clause names enough of the game to be an order, and not just English."""
    known = [token for token in tokens if token.role in NAMES and not token.is_unknown]
    if any(token.role is not Role.KIND or len(token.word) == 1 for token in known):
        return True
    if reading.choice[0]:
        return is_attack and bool(known)  # "Shoot the robot", but not "Go tanks".
    unknown = sum(token.is_unknown for token in tokens)
    words = sum(token.role in (Role.KEYWORD, Role.KIND) for token in tokens)
    has_verb = any(map(_is_doing, tokens))
    names_both = is_attack and unknown == 2 and tokens[0].is_unknown  # "Hammers shoot Anvils"
    return has_verb and (words > 0 or names_both)
