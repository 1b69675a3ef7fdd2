"""Says what is wrong with a line that cannot be read, unless it is only prose."""

import difflib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from pbem.engine.english import is_talk
from pbem.engine.words import Unreadable, first_word


class Fault(NamedTuple):
    text: str = ""
    """Empty for prose."""
    suggestion: str = ""


@lru_cache(maxsize=4096)
def _close_matches(word: str, verbs: tuple[str, ...]) -> list[str]:
    return difflib.get_close_matches(word, verbs, 3, 0.7)


def suggest(reason: str, order: str) -> Fault:
    return Fault(f"{reason} Did you mean: {order}", order)


@dataclass
class Diagnosis:
    verbs: Collection[str]
    """In the order in which to guess them."""
    usage: Callable[[str], str]
    pointers: Mapping[str, str]
    """What to tell a player who tries a verb that is not one."""
    is_name: Callable[[str], object]
    reads: Callable[[str], bool]
    """Whether a line reads as an order, other than one that takes any text."""
    never_guessed: Collection[str] = ()
    """The verbs that are suggested only for a line that has them."""

    def fault(self, text: str, words: list[str], error: Unreadable) -> Fault:
        """What is wrong with a line that looks like an order. Prose has no fault."""
        verb, *rest = words or [""]
        named = [word for word in rest if self.is_name(word)]
        in_capitals = len(verb) > 2 and verb in text[: len(verb) + 3]
        if verb in self.verbs and not error.prose:
            meant = named or in_capitals or not rest or error.meant
            return Fault(f"{error} {self.usage(verb)}".strip() if meant else "")
        if verb in self.pointers:
            return Fault(self.pointers[verb] if named or in_capitals else "")
        if not (named or in_capitals or self.is_name(verb) or tuple(sorted(verb)) in self._letters):
            return Fault()
        for near in _close_matches(verb[:20], tuple(self.verbs)):
            fixed = " ".join([near, *text.split()[1:]])
            jumbled = sorted(near) == sorted(verb) and len(verb) > 3
            # Any word fits NAME or GAME, so that fit does not make "ACME Ltd" a slip.
            is_slip = in_capitals and (not text.partition(" ")[2].istitle() or self.is_order(fixed))
            if self.reads(fixed) and (is_slip or jumbled or (named and self.is_order(fixed))):
                if near in self.never_guessed:
                    return Fault(f"There is no order {verb}.")
                return suggest(f"There is no order {verb}.", fixed)
            if named and (in_capitals or jumbled):
                return Fault(f"There is no order {verb}. {self.usage(near)}")
        return self._without_verb(text, [verb, *rest])

    def is_order(self, text: str) -> bool:
        """Whether a line is surely an order, and does not merely read as one."""
        verb = first_word(text)
        if verb not in self.verbs or not self.reads(text):
            return False
        # A verb that accepts any word would fit every line.
        return not any(self.reads(f"{verb} {nonsense}") for nonsense in ("QQ", "QQ QQ"))

    def _without_verb(self, text: str, words: list[str]) -> Fault:
        """The verb may come after a few words of prose, or among the names, or be left out."""
        named = [word for word in words if self.is_name(word)]
        if not named or is_talk(text):
            return Fault()
        for start in (1, 2, 3):
            if len(words) > start + 1 and self.is_order(order := " ".join(words[start:])):
                return suggest("An order starts its line.", order)
        if self.reads(order := " ".join([*words[1:2], words[0], *words[2:]])):
            return suggest("An order starts with its name.", order)
        if len(named) < 2 or len(words) - len(named) > 2 or all(map(str.isdigit, named)):
            return Fault()
        for verb in (word.removesuffix("S") for word in words):
            if verb in self.verbs:
                order = " ".join([verb, *named])
                if self.is_order(order):
                    return suggest("An order starts with its name.", order)
                return Fault(f"An order starts with its name. {self.usage(verb)}")
        # The first word may be a verb that the game lacks, but a name is never dropped.
        tails = [" ".join(words[start:]) for start in ((0,) if words[0] in named else (0, 1))]
        verbs = [verb for verb in self.verbs if verb not in self.never_guessed]
        guesses = (f"{verb} {tail}" for tail in tails for verb in verbs)
        reason = "It does not start with an order's name."
        for guess in filter(self.is_order, guesses):
            if not self._takes_any_list(guess):
                return suggest(reason, guess)
        return Fault(f"{reason} HELP lists the orders.")

    def _takes_any_list(self, order: str) -> bool:
        """Whether an order reads with its names reversed. Fitting such a verb proves nothing."""
        verb, *names = order.split()
        return len(names) > 1 and self.is_order(" ".join([verb, *reversed(names)]))

    @cached_property
    def _letters(self) -> set[tuple[str, ...]]:
        """Each verb's letters, sorted, to find a verb whose letters were typed out of order."""
        return {tuple(sorted(verb)) for verb in self.verbs}
