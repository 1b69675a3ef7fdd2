"""Reads a mail's lines, each with what it takes from those around it: a wrap, a heading, a text."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pbem.engine import prose
from pbem.engine.conditions import Conditional
from pbem.engine.diagnosis import Fault
from pbem.engine.english import takes_back
from pbem.engine.free_text import Below, Role, count_closing_lines, role_of
from pbem.engine.line import (
    LONGEST_GUESS,
    LONGEST_ORDER,
    STOPS,
    TAKES_BACK,
    WRAP_COLUMN,
    are_orders,
    faulty,
    is_everyday,
    is_shot,
    is_turn_order,
    verb_of,
)
from pbem.engine.line import Line as Line
from pbem.engine.line import P as P
from pbem.engine.line_reader import LineReader
from pbem.engine.phrase import Phrase as Phrase
from pbem.engine.readings import OpenOrder
from pbem.engine.words import Unreadable, first_word, split_words

_LOOKALIKES = str.maketrans("–—−‐‑；，“”", '-----;,""')
_BULLET = re.compile(r"^(?:[-*•·◦▪‣●+]+\s*|\(?\d{1,3}[.)]\s*(?=\D)|[a-z][.)]\s+)+")
_END = re.compile("[;；#]|$")
_END_OF_CONDITION = re.compile(r"(?i)[;；](?! *(?:or )?(?:else|otherwise)\b)|#|$")
_MAY_END_SENTENCE = (
    "It may be the end of the sentence above it. If it is an order, end that sentence with a stop."
)
_HAS_LIMIT = "Its last words may limit the order, and cannot be read."


class Grammar(LineReader[P]):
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
            elif held and pieces and width + len(typed.split()[0]) >= WRAP_COLUMN:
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
                elif is_everyday(pieces[0]) and self._is_unfinished_prose(held[-1]):
                    pieces[0] = faulty(pieces[0].text, Fault(_MAY_END_SENTENCE, pieces[0].text))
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
        is_short = len(line.text) <= LONGEST_GUESS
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
                    pieces.append(Line(text, fault=TAKES_BACK))
                elif is_shot(above) and (late := self._read_after_shot(text)):
                    pieces.append(_with_source(late, piece))
                else:
                    pieces += (_with_source(it, piece) for it in self._read_under(verb, text))
                above = pieces[-1]
                has_order = has_order or any(map(is_turn_order, pieces))
            verb = verb if pieces else ""
            yield typed, pieces

    def _read_under(self, verb: str, text: str) -> list[Line[P]]:
        may_need_verb = verb and len(text) <= LONGEST_GUESS and not self._reads(text)
        if may_need_verb and self._phrasing and self._phrasing.takes_verb(text, verb):
            lines = self._read_run(f"{verb} {text}")
            if are_orders(lines):
                return lines
        return self._read_run(text)

    def _verb_of_heading(self, typed: str) -> str | None:
        text = typed.strip(" *_")
        is_short = len(text) < WRAP_COLUMN
        return self._phrasing.verb_of_heading(text) if self._phrasing and is_short else None

    def is_heading(self, typed: str) -> bool:
        """Whether a line only names the orders below it, as "Moves:" does."""
        return self._verb_of_heading(typed) is not None

    def _continue(self, start: Line[P], rest: Line[P]) -> list[Line[P]]:
        """Read two lines as one, if the second is no order alone but carries on the first."""
        phrase = start.phrase
        if not self._phrasing or not phrase or phrase.free_text or _is_whole(rest):
            return []
        if not self._phrasing.continues(rest.text, verb_of(start)):
            return []
        joined = self._read_run(f"{start.text}, {rest.text}")
        return joined if are_orders(joined) else []

    def _take_more_text(
        self, start: Line[P], width: int, rows: deque[tuple[str, list[Line[P]]]]
    ) -> tuple[Line[P], int]:
        """Move the rows that continue free text into it. Give it, and its last row's width."""
        assert start.phrase
        taken: list[str] = []
        role = Role.SEPARATE
        for typed, pieces in rows:
            # A story tells of pieces in just the words that everyday orders use.
            may_be_story = start.phrase.runs_on and any(map(is_everyday, pieces))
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
        too_long = f"It is over {LONGEST_ORDER:,} characters long. Split it up."
        return joined if joined.phrase else Line(start.text, fault=too_long), len(taken[-1])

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
        if start.text[-1] in STOPS:
            return as_text if not orders and _is_running_text(typed) else []
        sound, lower = any(piece.phrase for piece in orders), typed[0].islower()
        if not orders or (in_capitals and lower and not sound and _is_running_text(typed)):
            return as_text
        if pieces[0].phrase and not (lower and (in_capitals or typed[-1] in STOPS)):
            return []
        doubt = _order_or_text(start.phrase.verb)
        fault = doubt if orders[0].fault == doubt else f"{doubt} {orders[0].fault}".strip()
        return [start, Line(typed, fault=fault)]

    def _is_in_capitals(self, line: Line[P]) -> bool:
        """Whether its verb was typed in capitals. A piece's name may come before the verb."""
        return any(word in self._kinds for word in re.findall(r"\w+", line.text[:40])[:2])

    def _rejoin_several(self, start: Line[P], pieces: list[Line[P]]) -> list[Line[P]]:
        """Read both lines as one, if they are a wrapped list of orders in everyday words."""
        if not (start.fault or (is_everyday(start) and pieces[0].fault)):
            return []
        joined = self._read_run(f"{start.text} {pieces[0].text}")
        return [*joined, *pieces[1:]] if all(map(is_everyday, joined)) else []

    def _rejoin(self, start: Line[P], rest: Line[P]) -> Line[P] | None:
        if rest.phrase or not (start.phrase or start.fault):
            return None
        if start.phrase and start.phrase.free_text and (rest.fault or start.text[-1] in STOPS):
            return None
        joined = self.read(f"{start.text} {rest.text}")
        # A long order may be wrapped more than once, so a start that is still unfinished goes on.
        is_open = start.fault and start.text[-1] not in STOPS
        goes_on = is_open and not rest.fault and not self._is_whole_attempt(rest)
        return joined if joined.phrase or goes_on else None


def _with_source(line: Line[P], typed: str) -> Line[P]:
    return line if line.text in typed else replace(line, source=typed)


def _is_limited_by(start: Line[P], rest: Line[P]) -> bool:
    """Whether a wrapped order goes on with words that cannot be read, such as "if it is safe"."""
    is_open = is_everyday(start) and start.text[-1] not in STOPS
    is_prose = not (rest.phrase or rest.fault)
    return is_open and is_prose and rest.text[0].islower() and len(rest.text.split()) > 2


def _is_whole(line: Line[P]) -> bool:
    """Whether a line is an order that leaves out no piece."""
    if not isinstance(line.phrase, OpenOrder):
        return line.phrase is not None
    return not all(reading.choice[0] for reading in line.phrase.readings)


def _order_or_text(verb: str) -> str:
    return (
        f"This may be an order, or the rest of the {verb} above it. If it is an order, write it "
        f"in capitals, above the {verb}. If it is text, put it on the same line as the {verb}."
    )


def _is_running_text(line: str) -> bool:
    """Whether a line reads like part of a paragraph, and not like an order or a farewell."""
    words = line.split()
    figures = sum(any(map(str.isdigit, word)) for word in words)
    is_whole = line[-1] in STOPS or len(line) >= WRAP_COLUMN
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
