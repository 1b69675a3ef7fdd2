"""Tells orders from prose, and reads the orders."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar

from pbem.engine.words import Unreadable, Words, split_words

_LOOKALIKES = str.maketrans("–—−‐‑；，“”", '-----;,""')
_BULLET = re.compile(r"^(?:[-*•·◦▪‣●+]+\s*|\(?\d{1,3}[.)]\s*(?=\D)|[a-z][.)]\s+)+")
_RUN_ON = re.compile(r"(?i),\s*(?:(?:and|then) )*| (?:and )?then ")
_COURTESIES = ("PLEASE", "PLS", "THANKS")
_WRAP_COLUMN = 60
"""No mail app wraps lines shorter than this."""
_LONGEST_ORDER = 4000


class Phrase:
    """Something a player can type. Its syntax, help line, examples and parser sit together."""

    __slots__ = ()
    verb: ClassVar[str]
    syntax: ClassVar[str]
    summary: ClassVar[str]
    examples: ClassVar[tuple[str, ...]]
    free_text: ClassVar[bool] = False
    """Whether it takes the rest of its line, `;` and `#` included."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        """Read what follows the verb, or raise Unreadable. Words left over are an error."""
        return cls()


P = TypeVar("P", bound=Phrase)


@dataclass(frozen=True, slots=True)
class Line(Generic[P]):
    """One piece of a mail: a phrase, a line that cannot be read, or else prose."""

    text: str
    phrase: P | None = None
    fault: str = ""


class Grammar(Generic[P]):
    def __init__(
        self,
        kinds: Iterable[type[P]],
        names: str = "(?!)",
        pointers: Mapping[str, str] | None = None,
        reword: Callable[[str], str] = str,
    ) -> None:
        """`names` matches the words that mark a line as an order, such as ids and hexes."""
        self._kinds: dict[str, list[type[P]]] = {}
        for kind in kinds:
            self._kinds.setdefault(kind.verb, []).append(kind)
        self._is_name = re.compile(names).fullmatch
        self._pointers = pointers or {}
        self._reword = reword

    def read_lines(self, lines: Iterable[str]) -> Iterator[Line[P]]:
        """Read typed lines, mending those that a mail app wrapped."""
        held: list[Line[P]] = []
        width = 0
        for typed in lines:
            pieces = [line for piece in self._split(typed) for line in self._read_run(piece)]
            if held and pieces and width + len(typed.split()[0]) >= _WRAP_COLUMN:
                joined = self._rejoin(held[-1], pieces[0])
                if joined:
                    held.pop()
                    pieces[0] = joined
            yield from held
            held, width = pieces, len(typed)
        yield from held

    def read(self, text: str) -> Line[P]:
        try:
            return Line(text, self.parse(text))
        except Unreadable as error:
            return Line(text, fault=self._diagnose(self._reword(text), error))

    def parse(self, text: str) -> P:
        """Read one phrase, or raise Unreadable."""
        text = self._reword(text)
        verb, *rest = split_words(text[:_LONGEST_ORDER]) or [""]
        kinds = self._kinds.get(verb, ())
        if len(text) > _LONGEST_ORDER:
            raise Unreadable(f"It is over {_LONGEST_ORDER:,} characters long. Split it up.")
        furthest, best = -1, None
        for kind in kinds:
            words = Words(rest, text)
            try:
                phrase = kind.parse(words)
                if not words or (words.taken and words.accept(*_COURTESIES) and not words):
                    return phrase
                raise Unreadable(f'"{words.peek()[:40]}" does not belong there.')
            except Unreadable as error:
                if words.taken > furthest:
                    furthest, best = words.taken, error
        raise best or Unreadable("It is not an order.")

    def usage(self, verb: str) -> str:
        forms = (f"{kind.syntax}, as in: {kind.examples[0]}" for kind in self._kinds[verb])
        return f"Write {'; or '.join(forms)}"

    def _split(self, typed: str) -> Iterator[str]:
        while typed := _BULLET.sub("", typed.strip()):
            verb = next(iter(split_words(typed[:40])), "")
            if any(kind.free_text for kind in self._kinds.get(verb, ())):
                yield typed
                return
            end = re.search("[;；#]|$", typed)
            assert end
            if piece := typed[: end.start()].translate(_LOOKALIKES).strip():
                yield piece
            typed = "" if end[0] == "#" else typed[end.end() :]

    def _read_run(self, text: str) -> list[Line[P]]:
        """Orders may be run together with commas. A lone word, such as DONE, may not."""
        line = self.read(text)
        if line.phrase or not _RUN_ON.search(text[:_LONGEST_ORDER]):
            return [line]
        parts: list[str] = []
        for part in _RUN_ON.split(text):
            if parts and next(iter(split_words(part)), "") not in self._kinds:
                parts[-1] += f" {part}"
            else:
                parts.append(part)
        sound = len(text) <= _LONGEST_ORDER and all(" " in p and self._is_order(p) for p in parts)
        return [self.read(part) for part in parts] if sound else [line]

    def _rejoin(self, start: Line[P], rest: Line[P]) -> Line[P] | None:
        if rest.phrase or not (start.phrase or start.fault):
            return None
        if start.phrase and start.phrase.free_text and (rest.fault or start.text[-1] in ".!?"):
            return None
        joined = self.read(f"{start.text} {rest.text}")
        # A long order may be wrapped more than once, so a start that is still unfinished goes on.
        return joined if joined.phrase or (start.fault and not rest.fault) else None

    def _diagnose(self, text: str, error: Unreadable) -> str:
        """Say what is wrong with a line that looks like an order. Prose gets ""."""
        verb, *rest = split_words(text[:_LONGEST_ORDER]) or [""]
        named = [word for word in rest if self._is_name(word)]
        shouted = len(verb) > 2 and verb in text[: len(verb) + 3]
        if verb in self._kinds:
            meant = named or shouted or not rest or error.meant
            return f"{error} {self.usage(verb)}" if meant else ""
        if verb in self._pointers:
            return self._pointers[verb] if named or shouted else ""
        for near in difflib.get_close_matches(verb[:20], self._kinds, 3, 0.7):
            mended = " ".join([near, *text.split()[1:]])
            slip = sorted(near) == sorted(verb) and len(verb) > 3
            if self._reads(mended) and (named or shouted or slip):
                return f"There is no order {verb}. Did you mean: {mended}"
            if named and (shouted or slip):
                return f"There is no order {verb}. {self.usage(near)}"
        return self._diagnose_verbless([verb, *rest])

    def _diagnose_verbless(self, words: list[str]) -> str:
        named = [word for word in words if self._is_name(word)]
        for start in (1, 2, 3) if named else ():
            if len(words) > start + 1 and self._is_order(order := " ".join(words[start:])):
                return f"An order starts its line. Did you mean: {order}"
        if len(named) < 2 or len(words) - len(named) > 2 or all(map(str.isdigit, named)):
            return ""
        for verb in (word.removesuffix("S") for word in words):
            if verb in self._kinds and self._is_order(f"{verb} {' '.join(named)}"):
                return f"An order starts with its name. Did you mean: {verb} {' '.join(named)}"
            if verb in self._kinds:
                return f"An order starts with its name. {self.usage(verb)}"
        guesses = (f"{verb} {' '.join(words[start:])}" for start in (0, 1) for verb in self._likely)
        guess = next(filter(self._is_order, guesses), "")
        hint = f"Did you mean: {guess}" if guess else "HELP lists the orders."
        return f"It does not start with an order's name. {hint}"

    @cached_property
    def _likely(self) -> list[str]:
        """The verbs worth guessing, commonest first. One that takes any word proves nothing."""
        nonsense = ("QQ", "QQ QQ")
        fussy = [v for v in self._kinds if not any(self._reads(f"{v} {each}") for each in nonsense)]
        return sorted(fussy, key=lambda verb: verb != "MOVE")

    def _is_order(self, text: str) -> bool:
        return next(iter(split_words(text)), "") in self._likely and self._reads(text)

    def _reads(self, text: str) -> bool:
        try:
            return not self.parse(text).free_text
        except Unreadable:
            return False
