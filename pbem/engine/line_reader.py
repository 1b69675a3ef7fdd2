"""Reads one line: by an order's syntax, or in everyday words. Or it says what is wrong."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import product, takewhile, zip_longest
from typing import Any, Generic, cast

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
from pbem.engine.line import (
    LONGEST_GUESS,
    LONGEST_ORDER,
    STOPS,
    TAKES_BACK,
    WRAP_COLUMN,
    Line,
    P,
    faulty,
    is_everyday,
    is_turn_order,
    verb_of,
)
from pbem.engine.numbering import with_dashes
from pbem.engine.orders import Order, Timing
from pbem.engine.phrase import Phrase
from pbem.engine.phrasing import Clause, Phrasing, Understood
from pbem.engine.readings import Blank, OpenOrder, Reading, Word
from pbem.engine.remarks import Trimmed
from pbem.engine.vocabulary import Vocabulary
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, first_word, split_words

_RUN_ON = re.compile(r"(?i),\s*(?:(?:and|then) )*| (?:and )?then |\.\s+(?=[a-z])")
_LAST_PART = re.compile(r"(?i)(?:[,.]\s*| (?=and |then ))(?:(?:and|then) )*")
_GOAL = re.compile(r"(?i)\b(?:towards?|near|around)\b")
_AVOIDS = re.compile(r"(?i)\b(?:avoid|cancel|without|instead of)")
_EXCLAIMS = re.compile(r"[A-Za-z]+[,.!]+ ")
_NOUN = re.compile(r"\bTHE \w+")


class LineReader(Generic[P]):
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

    def is_folded(self, line: str) -> bool:
        """Whether a line holds a whole block or file, to which nothing may be added."""
        return line.endswith(prose.BREAK) and first_word(line[:40]) in self._folding

    def _with_context(self, text: str, above: Line[P], has_order: bool) -> str:
        """Write out what a line takes from those above it, if that makes it an order.

        "If it survives…" is about the attack above, and "Over to you" ends a list of orders.
        """
        if not self._phrasing or len(text) > LONGEST_GUESS or not has_order:
            return text
        lexicon = self._phrasing.lexicon
        if is_sign_off(text):
            return lexicon.saying("END TURN") or text
        named = start = with_if_first(text)
        if target := _target_of(above):
            named = with_same_shot(start, target) if verb_of(above) == "FIRE" else start
            named = with_target(named, target)
        elif fact := lexicon.vocabulary.successes.get(verb_of(above)):
            named = with_success(start, fact)
        return named if named != start and self.read(named).phrase else text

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
        verb, *rest = split_words(text[:LONGEST_ORDER]) or [""]
        kinds = self._kinds.get(verb, ())
        longest = prose.LONGEST if self.is_folded(text) else LONGEST_ORDER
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
        for word in re.findall(r"\w+", _NOUN.sub("", text[:LONGEST_GUESS].upper())):
            everyday = self._phrasing.lexicon.verbs_of(word) if self._phrasing else []
            verbs += everyday or ([word] if word in self._kinds else [])
        return list(dict.fromkeys(verbs))

    def unknown_words(self, text: str) -> list[str]:
        return self._phrasing.lexicon.unknown_words(text[:LONGEST_GUESS]) if self._phrasing else []

    def _understand(self, text: str) -> Understood:
        if not self._phrasing or len(text) > LONGEST_ORDER:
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
        return [faulty(text, fault)]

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
            parts = [self._with_context(it, above, is_turn_order(above)) for it in way.orders]
            read = list(takewhile(bool, map(self._read_part, parts))) if parts != [whole] else []
            if len(read) == len(parts):
                return [line for lines in read for line in lines], way.remarks
        return [], ()

    def _as_unread(self, remark: str) -> Line[P]:
        """Give a remark as prose, or with its fault if it looks like an order."""
        try:
            self._parse_exact(remark)
        except Unreadable as error:
            return faulty(remark, self._fault(remark, error, self._understand(remark)))
        return Line(remark)

    def _read_part(self, text: str) -> list[Line[P]]:
        """Read a part of a line as orders. A command, a message or DONE alone gives none."""
        try:
            lines = [self._read_exact(text)]
        except Unreadable:
            lines = self._read_exact_run(text) or self._read_whole(text)
        if not _are_game_orders(lines):
            return []
        if " " not in text and (_ends_turn(lines[0]) or not is_turn_order(lines[0])):
            return []
        return [
            it if is_everyday(it) else replace(it, canonical=it.text.rstrip(STOPS)) for it in lines
        ]

    def _read_saying(self, text: str) -> Line[P] | None:
        is_short = len(text) <= WRAP_COLUMN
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
        if not self._phrasing or len(text) > LONGEST_ORDER:
            return []
        for found in _LAST_PART.finditer(text, max(len(text) - WRAP_COLUMN, 1)):
            last = text[found.end() :]
            is_lone = found[0].strip() == "," and " " not in last
            said = None if is_lone else self._read_saying("END TURN" if is_sign_off(last) else last)
            if said and self._phrasing.orders_in(start := text[: found.start()]):
                return [*self._read_run(start), said]
        return []

    def _read_turned_condition(self, text: str) -> list[Line[P]]:
        """Read "T2 fires at W3 if W3 survives", and "Unless W3 dies, …"."""
        if not self._phrasing or len(text) > LONGEST_GUESS or "?" in text:
            return []
        turned = with_if_first(text, self._phrasing.lexicon.plain)
        if turned.upper() == text.upper() or with_if_first(turned) != turned:
            return []
        line = self.read(turned)
        if not line.phrase:
            return []
        whole = line.phrase.in_full if isinstance(line.phrase, Conditional) else ""
        return [Line(text, line.phrase, canonical=whole)]

    def _read_after_shot(self, text: str) -> Line[P] | None:
        """Read an IF below a shot, if its move can be a later order, as a light unit's dash is."""
        line = self._read_open_condition(text, is_late=True)
        return line if line and line != self._read_open_condition(text) else None

    def _read_open_condition(self, text: str, *, is_late: bool = False) -> Line[P] | None:
        """Read an IF whose orders only the position can settle, such as "T1 attacks W3"."""
        if first_word(text[:40]) != Conditional.verb:
            return None
        try:
            sample = self._parse_exact(text, lambda branch: self._branch_readings(branch)[0].sample)
        except Unreadable:
            return None
        if not isinstance(sample, Conditional):
            return None
        ways = product(*(self._branch_readings(each, is_late=is_late) for each in sample.texts))
        return Line(text, cast(P, OpenOrder(tuple(_as_condition(sample, way) for way in ways))))

    def _branch_readings(self, text: str, *, is_late: bool = False) -> list[Reading]:
        with suppress(Unreadable):
            if isinstance(order := self._parse_exact(text), Order):
                return [Reading(((text,),), order, (0, 0))]
        in_turn = (each for each in self.readings(text) if each.sample.timing is Timing.TURN)
        single = [each for each in in_turn if len(each.orders) == 1]
        stand_ins = [each for each in single if each.instead_of and is_late]
        if readings := stand_ins or [each for each in single if not each.instead_of]:
            return readings
        raise Unreadable("It is not an order.")

    def guess(self, text: str) -> str:
        """The orders that a line would be without its unknown words. They are only offered."""
        if not self._phrasing or len(text) > LONGEST_GUESS or is_talk(text):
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
        if self._phrasing and len(text) <= LONGEST_ORDER:
            found = self._before_lone_order(text) or self._among_sentences(text)
            if found:
                return found
        if understood.is_broken_list:
            return Fault("It cannot be read. Use fewer words, and one order on each line.")
        reworded = self._reword(text)
        return self._diagnosis.fault(reworded, split_words(reworded[:LONGEST_ORDER]), error)

    def _before_lone_order(self, text: str) -> Fault | None:
        """Ask about "H1 to 1011, done". A lone word counts only on its own line or after a ;."""
        assert self._phrasing
        *_, found = None, *_LAST_PART.finditer(text.rstrip(STOPS))
        if found is None:
            return None
        last = text[found.end() :].strip(STOPS)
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
            return Fault(TAKES_BACK)
        # A suggestion must not leave out a sentence that may be an order.
        for each in sentences:
            if not read[each] and any(map(str.isdigit, each)):
                return Fault(f'"{each[:80]}" cannot be read. Write it in other words.')
        return suggest("Its other words may change the order.", "; ".join(orders))

    def _read_run(self, text: str) -> list[Line[P]]:
        """Orders may be run together with commas or stops. A lone word, such as DONE, may not."""
        try:
            return [self._read_exact(text)]
        except Unreadable as error:
            return self._read_exact_run(text) or self._read_everyday(text, error)

    def _read_exact_run(self, text: str) -> list[Line[P]]:
        if len(text) > LONGEST_ORDER or not _RUN_ON.search(text):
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

    def _reads(self, text: str) -> bool:
        try:
            return not self._parse_exact(text).free_text
        except Unreadable:
            return False


def _ends_turn(line: Line[P]) -> bool:
    return isinstance(line.phrase, Order) and line.phrase.ends_turn


def _target_of(line: Line[P]) -> str:
    """The target of a line that is a shot, or an assault, as its order names it."""
    if isinstance(line.phrase, OpenOrder):
        order = line.phrase.readings[0].orders[0]
        if isinstance(last := order[-1], Blank) and last.wants_place:
            return last.name or last.at
        words = [word if isinstance(word, str) else "" for word in order]
    else:
        words = split_words((line.canonical or line.text)[:LONGEST_GUESS]) if line.phrase else []
    words = [word for word in words if word != "ON"]
    return words[1] if words[1:] and words[0] == "FIRE" and words[1] != "AUTO" else ""


def _are_game_orders(lines: Sequence[Line[P]]) -> bool:
    """Whether all the lines are orders for the game, and none is a command or a message."""
    phrases = [line.phrase for line in lines]
    return bool(lines) and all(isinstance(it, Order) and not it.free_text for it in phrases)


def _as_condition(sample: Conditional[Any, Any], branches: Sequence[Reading]) -> Reading:
    """One reading of an IF, from a reading of each of its orders."""
    words: list[Word] = [sample.head]
    for link, branch in zip(("THEN", "ELSE"), branches, strict=False):
        words += [link, *branch.orders[0]]
    choice = tuple(map(sum, zip_longest(*(branch.choice for branch in branches), fillvalue=0)))
    orders = tuple(branch.sample for branch in branches)
    return Reading((tuple(words),), replace(sample, orders=orders), choice)
