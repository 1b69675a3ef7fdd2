"""Tells orders from prose, and reads the orders."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, product, takewhile, zip_longest
from typing import Any, Generic, TypeVar, cast

from pbem.engine import prose
from pbem.engine.conditions import (
    Conditional,
    with_if_first,
    with_same_shot,
    with_success,
    with_target,
)
from pbem.engine.diagnosis import Diagnosis, Fault, suggest
from pbem.engine.english import is_sign_off, is_talk, sentences_of, takes_back
from pbem.engine.free_text import Below, Role, count_closing_lines, role_of
from pbem.engine.numbering import with_dashes
from pbem.engine.orders import Order, Timing
from pbem.engine.phrase import Phrase as Phrase
from pbem.engine.phrasing import Clause, Phrasing, Understood
from pbem.engine.readings import Blank, OpenOrder, Reading, Word
from pbem.engine.remarks import Trimmed
from pbem.engine.vocabulary import Vocabulary
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, first_word, split_words

_LOOKALIKES = str.maketrans("–—−‐‑；，“”", '-----;,""')
_BULLET = re.compile(r"^(?:[-*•·◦▪‣●+]+\s*|\(?\d{1,3}[.)]\s*(?=\D)|[a-z][.)]\s+)+")
_RUN_ON = re.compile(r"(?i),\s*(?:(?:and|then) )*| (?:and )?then |\.\s+(?=[a-z])")
_LAST_PART = re.compile(r"(?i)(?:[,.]\s*| (?=and |then ))(?:(?:and|then) )*")
_GOAL = re.compile(r"(?i)\b(?:towards?|near|around)\b")
_AVOIDS = re.compile(r"(?i)\b(?:avoid|cancel|without|instead of)")
_END = re.compile("[;；#]|$")
_END_OF_CONDITION = re.compile(r"(?i)[;；](?! *(?:or )?(?:else|otherwise)\b)|#|$")
_EXCLAIMS = re.compile(r"[A-Za-z]+[,.!]+ ")
_NOUN = re.compile(r"\bTHE \w+")
_STOPS = ".!?"
_WRAP_COLUMN = 60
"""No mail app wraps lines shorter than this."""
_LONGEST_ORDER = 4000
_LONGEST_GUESS = 200
_MAY_END_SENTENCE = (
    "It may be the end of the sentence above it. If it is an order, end that sentence with a stop."
)
_HAS_LIMIT = "Its last words may limit the order, and cannot be read."
_TAKES_BACK = "It may take back an earlier order. Send your orders again, with only those you want."


P = TypeVar("P", bound=Phrase)


@dataclass(frozen=True, slots=True)
class Line(Generic[P]):
    """One piece of a mail: a phrase, a line that cannot be read, or else prose."""

    text: str
    phrase: P | None = None
    fault: str = ""
    suggestion: str = ""
    """A complete order that could replace a line with a fault, if the judge has one to offer."""
    canonical: str = ""
    """The order in its own syntax, if the line is in everyday words and has only one meaning."""
    source: str = field(default="", compare=False)
    """What was typed, if `text` is a part of it that has been put in other words."""


class Grammar(Generic[P]):
    def __init__(
        self,
        kinds: Iterable[type[P]],
        names: str = "(?!)",
        pointers: Mapping[str, str] | None = None,
        reword: Callable[[str], str] = str,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        """`names` matches the words that mark a line as an order, such as ids and hexes.

        With a vocabulary, a line that follows no order's syntax is then read as everyday words.
        """
        self._kinds: dict[str, list[type[P]]] = {}
        for kind in kinds:
            self._kinds.setdefault(kind.verb, []).append(kind)
        orders = [kind for same in self._kinds.values() for kind in same if issubclass(kind, Order)]
        self._stories = {kind.verb for kind in orders if kind.runs_on}
        self._folding = self._stories | {kind.verb for kind in orders if kind.takes_file}
        self._reword = lru_cache(maxsize=16)(reword)  # Each line is reworded several times.
        self._phrasing = vocabulary and Phrasing(vocabulary, self._kinds, self._parse_exact)
        self._in_parts = vocabulary.in_parts if vocabulary else {}
        self._diagnosis = Diagnosis(
            list(dict.fromkeys([*(vocabulary.verbs if vocabulary else ()), *self._kinds])),
            self.usage,
            pointers or {},
            re.compile(names).fullmatch,
            self._reads,
            {verb for verb, same in self._kinds.items() if not same[0].may_be_guessed},
        )

    def read_lines(self, lines: Iterable[str]) -> Iterator[Line[P]]:
        """Read typed lines, joining those that a mail app wrapped."""
        folded = list(self.fold_blocks(list(lines)))
        # All that follows a block with no end may be its text, so none of it is read.
        count = next((at + 1 for at, line in enumerate(folded) if line.fault), None)
        for is_block, group in groupby(folded[:count], self._is_block):
            if is_block:
                yield from map(self._read_block, group)
                continue
            pieces = deque(self._read_wrapped(line.text for line in group))
            while pieces:
                yield self._join_parts(pieces) or pieces.popleft()

    def fold_blocks(
        self, lines: Sequence[str], paragraphs: Collection[int] = ()
    ) -> Iterator[prose.Folded]:
        """Yield the lines, with each block of prose as one. See `prose.fold_blocks`."""
        return prose.fold_blocks(lines, self._stories, lambda it: self.read(it).phrase, paragraphs)

    def is_folded(self, line: str) -> bool:
        """Whether a line holds a whole block or file, to which nothing may be added."""
        return line.endswith(prose.BREAK) and first_word(line[:40]) in self._folding

    def _is_block(self, line: prose.Folded) -> bool:
        return bool(line.fault) or self.is_folded(line.text)

    def _read_block(self, block: prose.Folded) -> Line[P]:
        if block.fault:
            return Line(block.text, fault=block.fault)
        try:
            return Line(block.text, self._parse_exact(block.text))
        except Unreadable as error:
            return Line(block.text, fault=str(error))

    def _join_parts(self, pieces: deque[Line[P]]) -> Line[P] | None:
        """Take the lines that are one order only together, such as a drop with a unit a line."""
        count = self._in_parts.get(first_word(pieces[0].text[:40]), 0) if pieces[0].fault else 0
        if not 0 < count <= len(pieces) or not all(pieces[at].fault for at in range(count)):
            return None
        joined = self.read(", ".join(pieces[at].text for at in range(count)))
        if not joined.phrase:
            return None
        for _ in range(count):
            pieces.popleft()
        return joined

    def _read_wrapped(self, lines: Iterable[str]) -> Iterator[Line[P]]:
        held: list[Line[P]] = []
        width = 0
        rows = deque(self._read_rows(lines))
        while rows:
            typed, pieces = rows.popleft()
            if held and pieces and _continues_condition(held[-1], pieces[0]):
                pieces[0] = self.read(f"{held.pop().text} {pieces[0].text}")
            elif held and pieces and (continued := self._continue(held[-1], pieces[0])):
                held.pop()
                pieces[:1] = continued
            elif held and pieces and width + len(typed.split()[0]) >= _WRAP_COLUMN:
                if settled := self._carry_on(held[-1], typed.strip(), pieces):
                    held.pop()
                    pieces = settled
                elif several := self._rejoin_several(held[-1], pieces):
                    held.pop()
                    pieces = several
                elif joined := self._rejoin(held[-1], pieces[0]):
                    held.pop()
                    pieces[0] = joined
                elif _is_limited_by(held[-1], pieces[0]):
                    pieces[0] = Line(f"{held.pop().text} {pieces[0].text}", fault=_HAS_LIMIT)
                elif _is_everyday(pieces[0]) and self._is_unfinished_prose(held[-1]):
                    pieces[0] = _faulty(pieces[0].text, Fault(_MAY_END_SENTENCE, pieces[0].text))
            yield from held
            held = pieces
            width = len(typed)
            if held and held[-1].phrase and held[-1].phrase.free_text:
                held[-1], width = self._take_more_text(held[-1], width, rows)
        yield from held

    def _is_unfinished_prose(self, line: Line[P]) -> bool:
        is_open = not (line.phrase or line.fault) and line.text[-1].isalnum()
        return is_open and not self._is_whole_attempt(line)

    def _is_whole_attempt(self, line: Line[P]) -> bool:
        is_short = len(line.text) <= _LONGEST_GUESS
        return bool(self._phrasing and is_short and self._phrasing.is_whole_attempt(line.text))

    def _read_rows(self, lines: Iterable[str]) -> Iterator[tuple[str, list[Line[P]]]]:
        """Read each line alone. A heading such as "Fire:" gives its verb to the lines below it."""
        verb = ""
        above: Line[P] = Line("")
        has_order = False
        for typed in lines:
            if (heading := self._verb_of_heading(typed)) is not None and not self._reads(typed):
                verb = heading
                yield typed, [Line(typed.strip())]
                continue
            pieces: list[Line[P]] = []
            for piece in self._split(typed):
                text = self._with_context(piece, above, has_order)
                if has_order and takes_back(text):
                    pieces.append(Line(text, fault=_TAKES_BACK))
                else:
                    pieces += (_with_source(it, piece) for it in self._read_under(verb, text))
                above = pieces[-1]
                has_order = has_order or any(map(_is_turn_order, pieces))
            verb = verb if pieces else ""
            yield typed, pieces

    def _with_context(self, text: str, above: Line[P], has_order: bool) -> str:
        """Write out what a line takes from those above it, if that makes it an order.

        "If it survives…" is about the attack above, and "Over to you" ends a list of orders.
        """
        if not self._phrasing or len(text) > _LONGEST_GUESS or not has_order:
            return text
        lexicon = self._phrasing.lexicon
        if is_sign_off(text):
            return lexicon.saying("END TURN") or text
        named = start = with_if_first(text)
        if target := _target_of(above):
            named = with_same_shot(start, target) if _verb_of(above) == "FIRE" else start
            named = with_target(named, target)
        elif fact := lexicon.vocabulary.successes.get(_verb_of(above)):
            named = with_success(start, fact)
        return named if named != start and self.read(named).phrase else text

    def _read_under(self, verb: str, text: str) -> list[Line[P]]:
        may_need_verb = verb and len(text) <= _LONGEST_GUESS and not self._reads(text)
        if may_need_verb and self._phrasing and self._phrasing.takes_verb(text, verb):
            lines = self._read_run(f"{verb} {text}")
            if _are_orders(lines):
                return lines
        return self._read_run(text)

    def _verb_of_heading(self, typed: str) -> str | None:
        text = typed.strip(" *_")
        is_short = len(text) < _WRAP_COLUMN
        return self._phrasing.verb_of_heading(text) if self._phrasing and is_short else None

    def is_heading(self, typed: str) -> bool:
        """Whether a line only names the orders below it, as "Moves:" does."""
        return self._verb_of_heading(typed) is not None

    def _continue(self, start: Line[P], rest: Line[P]) -> list[Line[P]]:
        """Read two lines as one, if the second is no order alone but carries on the first."""
        phrase = start.phrase
        if not self._phrasing or not phrase or phrase.free_text or _is_whole(rest):
            return []
        if not self._phrasing.continues(rest.text, _verb_of(start)):
            return []
        joined = self._read_run(f"{start.text}, {rest.text}")
        return joined if _are_orders(joined) else []

    def _take_more_text(
        self, start: Line[P], width: int, rows: deque[tuple[str, list[Line[P]]]]
    ) -> tuple[Line[P], int]:
        """Move the rows that continue free text into it. Give it, and its last row's width."""
        assert start.phrase
        taken: list[str] = []
        role = Role.SEPARATE
        for typed, pieces in rows:
            # A story tells of pieces in just the words that everyday orders use.
            may_be_story = start.phrase.runs_on and any(map(_is_everyday, pieces))
            has_digit = any(map(str.isdigit, typed))
            below = Below(
                typed.strip() or "#",
                is_order=any(piece.phrase for piece in pieces) and (has_digit or not may_be_story),
                has_fault=any(piece.fault for piece in pieces),
                in_capitals=any(map(self._is_in_capitals, pieces)),
            )
            text = " ".join([start.text, *taken])
            flags = {"runs_on": start.phrase.runs_on, "in_capitals": self._is_in_capitals(start)}
            role = role_of(text, below, **flags) if pieces else Role.SEPARATE
            if may_be_story and role is Role.SEPARATE and not below.in_capitals:
                role = Role.UNCLEAR
            if role is not Role.TEXT:
                break
            taken.append(below.typed)
        if role is Role.UNCLEAR:
            typed = rows[len(taken)][0]
            rows[len(taken)] = typed, [Line(typed, fault=_order_or_text(start.phrase.verb))]
        del taken[len(taken) - count_closing_lines(start.text, taken) :]
        if not taken:
            return start, width
        for _ in taken:
            rows.popleft()
        joined = self.read(" ".join([start.text, *taken]))
        too_long = f"It is over {_LONGEST_ORDER:,} characters long. Split it up."
        return joined if joined.phrase else Line(start.text, fault=too_long), len(taken[-1])

    def read(self, text: str) -> Line[P]:
        """Read text that holds one phrase at most."""
        try:
            return self._read_exact(text)
        except Unreadable as error:
            line, *more = self._read_everyday(text, error)
            return Line(text, fault="It holds more than one order.") if more else line

    def parse(self, text: str) -> P:
        """Read one phrase that means the same in any position, or raise Unreadable."""
        try:
            return self._parse_exact(text)
        except Unreadable:
            understood = self._understand(text)
            if understood.is_one_order:
                if order := understood.clauses[0].order:
                    return self._parse_exact(order)
            elif (line := self._read_idiom(text)) and line.phrase:
                return line.phrase
            raise

    def _parse_branch(self, text: str) -> P:
        """Read an order inside an IF. No position can settle it, so "H1 to 1011" is a move."""
        try:
            return self.parse(text)
        except Unreadable:
            readings = self.readings(text)
            if not readings or not all(each.is_complete for each in readings):
                raise
            moves = [each.fill({}) for each in readings if each.sample.verb == "MOVE"]
            if len(moves) != 1 or len(moves[0]) != 1:
                raise
            return self._parse_exact(moves[0][0])

    def _read_exact(self, text: str) -> Line[P]:
        """Read a line by its syntax. With its verb in small letters, G may also be Green."""
        # Read by its syntax, "H1 to H9 near 1305" would be about two pieces.
        if self._phrasing and _GOAL.search(text) and self._reads(ranged := with_dashes(text)):
            return Line(text, self._parse_exact(ranged), canonical=ranged * (ranged != text))
        phrase = self._parse_exact(text)
        may_differ = not (phrase.free_text or phrase.verb in text)
        if may_differ and self._phrasing and self._phrasing.has_initial(text):
            readings = self.readings(text)
            phrase = cast(P, OpenOrder(readings)) if readings else phrase
        return Line(text, phrase)

    def _parse_exact(self, text: str, read_branch: Callable[[str], object] | None = None) -> P:
        text = self._reword(text)
        verb, *rest = split_words(text[:_LONGEST_ORDER]) or [""]
        kinds = self._kinds.get(verb, ())
        longest = prose.LONGEST if self.is_folded(text) else _LONGEST_ORDER
        if len(text) > longest:
            raise Unreadable(f"It is over {longest:,} characters long. Split it up.")
        furthest, best = -1, None
        for kind in kinds:
            words = Words(rest, text, read_branch or self._parse_branch)
            try:
                phrase = kind.parse(words)
                if words and words.taken:
                    words.skip_courtesies()
                if not words:
                    return phrase
                raise Unreadable(f'"{words.peek()[:40]}" does not belong there.')
            except Unreadable as error:
                if words.taken > furthest:
                    furthest, best = words.taken, error
        raise best or Unreadable("It is not an order.")

    def usage(self, verb: str, but: type[Phrase] | None = None) -> str:
        """Say how a verb's orders are written, leaving out one kind. It may be empty."""
        kinds = (kind for kind in self._kinds.get(verb, ()) if kind is not but and kind.in_usage)
        forms = [(kind.syntax, kind.examples[0]) for kind in kinds]
        if forms[1:]:
            examples = listed([example for _, example in forms], "or")
            return f"Such an order looks like {examples}. HELP {verb} says more."
        return "Write {}, as in: {}".format(*forms[0]) if forms else ""

    def guesses(self, text: str) -> dict[str, tuple[Reading, ...]]:
        """Each order suggested for a line that is in doubt, with all else that it may be."""
        understood = self._understand(text)
        likeliest = understood.suggestion.split("; ")
        if not understood.suggestion or len(likeliest) != len(understood.clauses):
            return {}
        return dict(zip(likeliest, (each.readings for each in understood.clauses), strict=True))

    def readings(self, text: str) -> tuple[Reading, ...]:
        """List all that one order may mean in everyday words, even if it follows a syntax."""
        understood = self._understand(text)
        return understood.clauses[0].readings if understood.is_one_order else ()

    def stems(self, kind: str) -> Sequence[str]:
        """The names, less their numbers, of the pieces that a word such as TANK stands for."""
        return self._phrasing.lexicon.stems.get(kind, ()) if self._phrasing else ()

    def is_kind(self, word: str) -> bool:
        """Whether an upper-case word is a kind of piece in the vocabulary, such as TANKS."""
        return bool(self._phrasing and self._phrasing.lexicon.is_kind(word))

    def is_everyday_verb(self, word: str) -> bool:
        """Whether an upper-case word is a present form of a verb in the vocabulary."""
        return bool(self._phrasing and self._phrasing.lexicon.is_verb(word))

    def verbs_in(self, text: str) -> list[str]:
        """The verbs of the orders that a line's words point to, even if it cannot be read."""
        verbs: list[str] = []
        for word in re.findall(r"\w+", _NOUN.sub("", text[:_LONGEST_GUESS].upper())):
            everyday = self._phrasing.lexicon.verbs_of(word) if self._phrasing else []
            verbs += everyday or ([word] if word in self._kinds else [])
        return list(dict.fromkeys(verbs))

    def unknown_words(self, text: str) -> list[str]:
        return self._phrasing.lexicon.unknown_words(text[:_LONGEST_GUESS]) if self._phrasing else []

    def _understand(self, text: str) -> Understood:
        if not self._phrasing or len(text) > _LONGEST_ORDER:
            return Understood()
        return self._phrasing.read(text)

    def _line(self, clause: Clause) -> Line[P]:
        if clause.order:
            return Line(clause.text, self._parse_exact(clause.order), canonical=clause.order)
        return Line(clause.text, cast(P, OpenOrder(clause.readings)))

    def _read_everyday(self, text: str, error: Unreadable) -> list[Line[P]]:
        """Read a line that follows no order's syntax, or say what is wrong with it."""
        ways = [self._read_whole, self._read_among_remarks]
        # In "Blast, H1 to 1011", the first word is no verb.
        for read in reversed(ways) if _EXCLAIMS.match(text) else ways:
            if lines := read(text):
                return lines
        fault = self._fault(text, error, self._understand(text))
        if fault.text and not fault.suggestion and (guess := self.guess(text)):
            fault = suggest(fault.text, guess)
        return [_faulty(text, fault)]

    def _read_whole(self, text: str) -> list[Line[P]]:
        """Read a line that is all orders, in everyday words. Any other line gives none."""
        if said := self._read_saying(text) or self._read_open_condition(text):
            return [said]
        understood = self._understand(text)
        if not understood.is_one_order and (whole := self._read_idiom(text)):
            return [whole]
        if understood.is_sure:
            lines = list(map(self._line, understood.clauses))
            return lines if lines[1:] else [replace(lines[0], text=text)]
        return self._end_with_saying(text) or self._read_turned_condition(text)

    def _read_among_remarks(self, text: str) -> list[Line[P]]:
        """Read a line whose orders have remarks around them, if no remark bears on an order.

        A remark that speaks of the game is given as a line of its own, since it may be an order.
        """
        if not self._phrasing:
            return []
        remarks = self._phrasing.remarks
        orders: list[Line[P]] = []
        others: list[str] = []
        earlier = ""
        for sentence in remarks.sentences(text):
            if earlier and takes_back(sentence):
                return []
            above = orders[-1] if orders else Line("")
            ways = remarks.trim(sentence, earlier, is_remark=earlier in others)
            found, passed = self._read_sentence(ways, above, text)
            if not found and remarks.bears_on_orders(sentence, is_after=bool(orders)):
                return []
            orders += found
            others += passed if found else [sentence]
            earlier = sentence
        # "Exams are over. All done!" ends no turn, and in a story any remark may be narration.
        if not orders or (others and (self._stories or _ends_turn(orders[0]))):
            return []
        unread = [self._as_unread(each) for each in others if remarks.speaks_of_game(each)]
        return [*unread, *orders] if unread or orders[1:] else [replace(orders[0], text=text)]

    def _read_sentence(
        self, ways: Iterable[Trimmed], above: Line[P], whole: str
    ) -> tuple[list[Line[P]], Sequence[str]]:
        """Give the orders and the remarks of the first way to trim a sentence that reads."""
        for way in ways:
            parts = [self._with_context(it, above, _is_turn_order(above)) for it in way.orders]
            read = list(takewhile(bool, map(self._read_part, parts))) if parts != [whole] else []
            if len(read) == len(parts):
                return [line for lines in read for line in lines], way.remarks
        return [], ()

    def _as_unread(self, remark: str) -> Line[P]:
        """Give a remark as prose, or with its fault if it looks like an order."""
        try:
            self._parse_exact(remark)
        except Unreadable as error:
            return _faulty(remark, self._fault(remark, error, self._understand(remark)))
        return Line(remark)

    def _read_part(self, text: str) -> list[Line[P]]:
        """Read a part of a line as orders. A command, a message or DONE alone gives none."""
        try:
            lines = [self._read_exact(text)]
        except Unreadable:
            lines = self._read_exact_run(text) or self._read_whole(text)
        if not _are_game_orders(lines):
            return []
        if " " not in text and (_ends_turn(lines[0]) or not _is_turn_order(lines[0])):
            return []
        return [
            it if _is_everyday(it) else replace(it, canonical=it.text.rstrip(_STOPS))
            for it in lines
        ]

    def _read_saying(self, text: str) -> Line[P] | None:
        is_short = len(text) <= _WRAP_COLUMN
        order = self._phrasing.lexicon.saying(text) if self._phrasing and is_short else ""
        return Line(text, self._parse_exact(order), canonical=order) if order else None

    def _read_idiom(self, text: str) -> Line[P] | None:
        """Read a line that follows an order's syntax once its idioms are written out."""
        plain = self._phrasing.lexicon.plain(text) if self._phrasing else text
        if not text.startswith(plain) and self._reads(plain):
            return Line(text, self._parse_exact(plain), canonical=plain.upper())
        return None

    def _end_with_saying(self, text: str) -> list[Line[P]]:
        """Read "H1 to 1011. That's it, done". One word after a comma may be only a remark."""
        if not self._phrasing or len(text) > _LONGEST_ORDER:
            return []
        for found in _LAST_PART.finditer(text, max(len(text) - _WRAP_COLUMN, 1)):
            last = text[found.end() :]
            is_lone = found[0].strip() == "," and " " not in last
            said = None if is_lone else self._read_saying("END TURN" if is_sign_off(last) else last)
            if said and self._phrasing.orders_in(start := text[: found.start()]):
                return [*self._read_run(start), said]
        return []

    def _read_turned_condition(self, text: str) -> list[Line[P]]:
        """Read "T2 fires at W3 if W3 survives", and "Unless W3 dies, …"."""
        if not self._phrasing or len(text) > _LONGEST_GUESS or "?" in text:
            return []
        turned = with_if_first(text, self._phrasing.lexicon.plain)
        if turned.upper() == text.upper() or with_if_first(turned) != turned:
            return []
        line = self.read(turned)
        if not line.phrase:
            return []
        whole = line.phrase.in_full if isinstance(line.phrase, Conditional) else ""
        return [Line(text, line.phrase, canonical=whole)]

    def _read_open_condition(self, text: str) -> Line[P] | None:
        """Read an IF whose orders only the position can settle, such as "T1 attacks W3"."""
        if first_word(text[:40]) != Conditional.verb:
            return None
        try:
            sample = self._parse_exact(text, lambda branch: self._branch_readings(branch)[0].sample)
        except Unreadable:
            return None
        if not isinstance(sample, Conditional):
            return None
        ways = product(*map(self._branch_readings, sample.texts))
        return Line(text, cast(P, OpenOrder(tuple(_as_condition(sample, way) for way in ways))))

    def _branch_readings(self, text: str) -> list[Reading]:
        with suppress(Unreadable):
            if isinstance(order := self._parse_exact(text), Order):
                return [Reading(((text,),), order, (0, 0))]
        in_turn = (each for each in self.readings(text) if each.sample.timing is Timing.TURN)
        if readings := [each for each in in_turn if len(each.orders) == 1 and not each.instead_of]:
            return readings
        raise Unreadable("It is not an order.")

    def guess(self, text: str) -> str:
        """The orders that a line would be without its unknown words. They are only offered."""
        if not self._phrasing or len(text) > _LONGEST_GUESS or is_talk(text):
            return ""
        if _AVOIDS.search(text):
            return ""
        known = self._phrasing.lexicon.known_words(text)
        return "; ".join(self._phrasing.orders_in(known)) if known != text else ""

    def _fault(self, text: str, error: Unreadable, understood: Understood) -> Fault:
        if understood.clauses:
            verb = understood.clauses[0].readings[0].sample.verb
            if order := understood.suggestion:
                return suggest(understood.doubt, order)
            return Fault(f"{understood.doubt} {self.usage(verb)}")
        if understood.attempt:
            try:
                self._parse_exact(understood.attempt)
            except Unreadable as closer:
                reason = str(closer)
            else:
                reason = "It is not clear who acts, or which is the one target."
            verb = next(word for word in split_words(understood.attempt) if word in self._kinds)
            return Fault(f"{reason} {self.usage(verb)}")
        if self._phrasing and len(text) <= _LONGEST_ORDER:
            found = self._before_lone_order(text) or self._among_sentences(text)
            if found:
                return found
        if understood.is_broken_list:
            return Fault("It cannot be read. Use fewer words, and one order on each line.")
        reworded = self._reword(text)
        return self._diagnosis.fault(reworded, split_words(reworded[:_LONGEST_ORDER]), error)

    def _before_lone_order(self, text: str) -> Fault | None:
        """Ask about "H1 to 1011, done". A lone word counts only on its own line or after a ;."""
        assert self._phrasing
        *_, found = None, *_LAST_PART.finditer(text.rstrip(_STOPS))
        if found is None:
            return None
        last = text[found.end() :].strip(_STOPS)
        order = self._phrasing.lexicon.saying(last) or last.upper()
        if " " in order or not self._reads(order):
            return None
        if not (orders := self._phrasing.orders_in(text[: found.start()])):
            return None
        reason = f'"{last}" does not belong there: {order} needs a line of its own, or a ; first.'
        return suggest(reason, "; ".join([*orders, order]))

    def _among_sentences(self, text: str) -> Fault | None:
        """Ask about "Just thinking. H1 to 1011."."""
        assert self._phrasing
        sentences = sentences_of(text)
        if len(sentences) < 2 or text.endswith("?"):
            return None
        read = {each: self._phrasing.orders_in(each) for each in sentences}
        orders = [order for each in read.values() for order in each]
        if not orders:
            return None
        if any(map(takes_back, sentences[1:])):
            return Fault(_TAKES_BACK)
        # A suggestion must not leave out a sentence that may be an order.
        for each in sentences:
            if not read[each] and any(map(str.isdigit, each)):
                return Fault(f'"{each[:80]}" cannot be read. Write it in other words.')
        return suggest("Its other words may change the order.", "; ".join(orders))

    def _split(self, typed: str) -> Iterator[str]:
        while typed := _BULLET.sub("", typed.strip()):
            verb = first_word(typed[:40])
            if any(kind.free_text for kind in self._kinds.get(verb, ())):
                yield typed
                return
            end = (_END_OF_CONDITION if verb == Conditional.verb else _END).search(typed)
            assert end
            if piece := typed[: end.start()].translate(_LOOKALIKES).strip():
                yield piece
            typed = "" if end[0] == "#" else typed[end.end() :]

    def _read_run(self, text: str) -> list[Line[P]]:
        """Orders may be run together with commas or stops. A lone word, such as DONE, may not."""
        try:
            return [self._read_exact(text)]
        except Unreadable as error:
            return self._read_exact_run(text) or self._read_everyday(text, error)

    def _read_exact_run(self, text: str) -> list[Line[P]]:
        if len(text) > _LONGEST_ORDER or not _RUN_ON.search(text):
            return []
        parts: list[str] = []
        for part in _RUN_ON.split(text):
            if first_word(self._reword(part)) in self._kinds:
                parts.append(part)
            elif parts:
                parts[-1] += f" {part}"
            else:
                return []
        are_orders = (
            " " in part and self._diagnosis.is_order(self._reword(part)) for part in parts
        )
        return [self.read(part) for part in parts] if all(are_orders) else []

    def _carry_on(self, start: Line[P], typed: str, pieces: list[Line[P]]) -> list[Line[P]]:
        """Read both lines again, if the second may continue the message on the first.

        A wrong guess would run a story's words, or pass an order on to an enemy. So a line that
        could be either is handed back.
        """
        orders = [piece for piece in pieces if piece.phrase or piece.fault]
        if not (start.phrase and start.phrase.free_text) or any(map(self._is_in_capitals, orders)):
            return []
        joined, in_capitals = self.read(f"{start.text} {typed}"), self._is_in_capitals(start)
        as_text = [joined] if joined.phrase or joined.fault else []
        if start.text[-1] in _STOPS:
            return as_text if not orders and _is_running_text(typed) else []
        sound, lower = any(piece.phrase for piece in orders), typed[0].islower()
        if not orders or (in_capitals and lower and not sound and _is_running_text(typed)):
            return as_text
        if pieces[0].phrase and not (lower and (in_capitals or typed[-1] in _STOPS)):
            return []
        doubt = _order_or_text(start.phrase.verb)
        fault = doubt if orders[0].fault == doubt else f"{doubt} {orders[0].fault}".strip()
        return [start, Line(typed, fault=fault)]

    def _is_in_capitals(self, line: Line[P]) -> bool:
        """Whether its verb was typed in capitals. A piece's name may come before the verb."""
        return any(word in self._kinds for word in re.findall(r"\w+", line.text[:40])[:2])

    def _rejoin_several(self, start: Line[P], pieces: list[Line[P]]) -> list[Line[P]]:
        """Read both lines as one, if they are a wrapped list of orders in everyday words."""
        if not (start.fault or (_is_everyday(start) and pieces[0].fault)):
            return []
        joined = self._read_run(f"{start.text} {pieces[0].text}")
        return [*joined, *pieces[1:]] if all(map(_is_everyday, joined)) else []

    def _rejoin(self, start: Line[P], rest: Line[P]) -> Line[P] | None:
        if rest.phrase or not (start.phrase or start.fault):
            return None
        if start.phrase and start.phrase.free_text and (rest.fault or start.text[-1] in _STOPS):
            return None
        joined = self.read(f"{start.text} {rest.text}")
        # A long order may be wrapped more than once, so a start that is still unfinished goes on.
        is_open = start.fault and start.text[-1] not in _STOPS
        goes_on = is_open and not rest.fault and not self._is_whole_attempt(rest)
        return joined if joined.phrase or goes_on else None

    def _reads(self, text: str) -> bool:
        try:
            return not self._parse_exact(text).free_text
        except Unreadable:
            return False


def _faulty(text: str, fault: Fault) -> Line[P]:
    return Line(text, fault=fault.text, suggestion=fault.suggestion)


def _with_source(line: Line[P], typed: str) -> Line[P]:
    return line if line.text in typed else replace(line, source=typed)


def _verb_of(line: Line[P]) -> str:
    """The verb of a line's likeliest order, if it has one."""
    if isinstance(line.phrase, OpenOrder):
        return line.phrase.readings[0].sample.verb
    return line.phrase.verb if line.phrase else ""


def _is_turn_order(line: Line[P]) -> bool:
    phrase = line.phrase
    return isinstance(phrase, Order) and phrase.timing is Timing.TURN and not phrase.free_text


def _is_limited_by(start: Line[P], rest: Line[P]) -> bool:
    """Whether a wrapped order goes on with words that cannot be read, such as "if it is safe"."""
    is_open = _is_everyday(start) and start.text[-1] not in _STOPS
    is_prose = not (rest.phrase or rest.fault)
    return is_open and is_prose and rest.text[0].islower() and len(rest.text.split()) > 2


def _ends_turn(line: Line[P]) -> bool:
    return isinstance(line.phrase, Order) and line.phrase.ends_turn


def _target_of(line: Line[P]) -> str:
    """The target of a line that is a shot, or an assault on a piece, as its order names it."""
    if isinstance(line.phrase, OpenOrder):
        order = line.phrase.readings[0].orders[0]
        if isinstance(last := order[-1], Blank) and last.wants_place and last.name:
            return last.name
        words = [word if isinstance(word, str) else "" for word in order]
    else:
        words = split_words((line.canonical or line.text)[:_LONGEST_GUESS]) if line.phrase else []
    words = [word for word in words if word != "ON"]
    return words[1] if words[1:] and words[0] == "FIRE" and words[1] != "AUTO" else ""


def _are_orders(lines: Sequence[Line[P]]) -> bool:
    return bool(lines) and all(line.phrase for line in lines)


def _are_game_orders(lines: Sequence[Line[P]]) -> bool:
    """Whether all the lines are orders for the game, and none is a command or a message."""
    phrases = [line.phrase for line in lines]
    return bool(lines) and all(isinstance(it, Order) and not it.free_text for it in phrases)


def _is_whole(line: Line[P]) -> bool:
    """Whether a line is an order that leaves out no piece."""
    if not isinstance(line.phrase, OpenOrder):
        return line.phrase is not None
    return not all(reading.choice[0] for reading in line.phrase.readings)


def _as_condition(sample: Conditional[Any, Any], branches: Sequence[Reading]) -> Reading:
    """One reading of an IF, from a reading of each of its orders."""
    words: list[Word] = [sample.head]
    for link, branch in zip(("THEN", "ELSE"), branches, strict=False):
        words += [link, *branch.orders[0]]
    choice = tuple(map(sum, zip_longest(*(branch.choice for branch in branches), fillvalue=0)))
    orders = tuple(branch.sample for branch in branches)
    return Reading((tuple(words),), replace(sample, orders=orders), choice)


def _is_everyday(line: Line[P]) -> bool:
    return bool(line.canonical) or isinstance(line.phrase, OpenOrder)


def _order_or_text(verb: str) -> str:
    return (
        f"This may be an order, or the rest of the {verb} above it. If it is an order, write it "
        f"in capitals, above the {verb}. If it is text, put it on the same line as the {verb}."
    )


def _is_running_text(line: str) -> bool:
    """Whether a line reads like part of a paragraph, and not like an order or a farewell."""
    words = line.split()
    figures = sum(any(map(str.isdigit, word)) for word in words)
    is_whole = line[-1] in _STOPS or len(line) >= _WRAP_COLUMN
    return is_whole and len(words) > max(5, 4 * figures)


def _continues_condition(start: Line[P], rest: Line[P]) -> bool:
    """Whether an IF goes on in the next line, having been broken at its THEN or ELSE."""
    if not (start.phrase or start.fault) or first_word(start.text[:40]) != "IF":
        return False
    last = split_words(start.text[-40:])[-1:]
    is_open = last in (["THEN"], ["ELSE"], ["OTHERWISE"])
    following = first_word(rest.text[:40])
    goes_on = following in ("ELSE", "OTHERWISE") or (following == "THEN" and not start.phrase)
    return is_open or goes_on
