"""Says what is wrong with a line that cannot be read, unless it is only prose."""

import difflib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from pbem.engine.words import Unreadable, first_word


@dataclass
class Diagnosis:
    verbs: Collection[str]
    usage: Callable[[str], str]
    pointers: Mapping[str, str]
    """What to tell a player who tries a verb that is not one."""
    is_name: Callable[[str], object]
    reads: Callable[[str], bool]
    """Whether a line reads as an order, other than one that takes any text."""

    def fault(self, text: str, words: list[str], error: Unreadable) -> str:
        """What is wrong with a line that looks like an order. Prose has no fault."""
        verb, *rest = words or [""]
        named = [word for word in rest if self.is_name(word)]
        shouted = len(verb) > 2 and verb in text[: len(verb) + 3]
        if verb in self.verbs:
            meant = named or shouted or not rest or error.meant
            return f"{error} {self.usage(verb)}" if meant else ""
        if verb in self.pointers:
            return self.pointers[verb] if named or shouted else ""
        for near in difflib.get_close_matches(verb[:20], self.verbs, 3, 0.7):
            mended = " ".join([near, *text.split()[1:]])
            jumbled = sorted(near) == sorted(verb) and len(verb) > 3
            if self.reads(mended) and (named or shouted or jumbled):
                return f"There is no order {verb}. Did you mean: {mended}"
            if named and (shouted or jumbled):
                return f"There is no order {verb}. {self.usage(near)}"
        return self._without_verb([verb, *rest])

    def is_order(self, text: str) -> bool:
        """Whether a line is surely an order, and does not merely read as one."""
        return first_word(text) in self._fussy_verbs and self.reads(text)

    def _without_verb(self, words: list[str]) -> str:
        """The verb may come after a few words of prose, or among the names, or be left out."""
        named = [word for word in words if self.is_name(word)]
        if not named:
            return ""
        for start in (1, 2, 3):
            if len(words) > start + 1 and self.is_order(order := " ".join(words[start:])):
                return f"An order starts its line. Did you mean: {order}"
        if self.reads(order := " ".join([*words[1:2], words[0], *words[2:]])):
            return f"An order starts with its name. Did you mean: {order}"
        if len(named) < 2 or len(words) - len(named) > 2 or all(map(str.isdigit, named)):
            return ""
        for verb in (word.removesuffix("S") for word in words):
            if verb in self.verbs:
                order = " ".join([verb, *named])
                hint = f"Did you mean: {order}" if self.is_order(order) else self.usage(verb)
                return f"An order starts with its name. {hint}"
        tails = (" ".join(words), " ".join(words[1:]))
        guesses = (f"{verb} {tail}" for tail in tails for verb in self._fussy_verbs)
        guess = next(filter(self.is_order, guesses), "")
        hint = f"Did you mean: {guess}" if guess else "HELP lists the orders."
        return f"It does not start with an order's name. {hint}"

    @cached_property
    def _fussy_verbs(self) -> list[str]:
        """The verbs worth guessing, MOVE first. One that takes any word proves nothing."""
        nonsense = ("QQ", "QQ QQ")
        fussy = [v for v in self.verbs if not any(self.reads(f"{v} {each}") for each in nonsense)]
        return sorted(fussy, key=lambda verb: verb != "MOVE")
