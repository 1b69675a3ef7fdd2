"""Parts of `Game.choices` that games share. A step may offer hundreds of places."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Generic, TypeVar, overload

from pbem.engine.choices import Choice
from pbem.engine.orders import Refused
from pbem.engine.report import Example
from pbem.engine.wording import counted
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, square_name

Key = TypeVar("Key")
Steps = Callable[[], Sequence[Choice]]


def passes(check: Callable[[], object]) -> bool:
    """Whether a rule's check raises no Refused."""
    try:
        check()
    except Refused:
        return False
    return True


def square_choice(
    verb: str, square: Square, order: str, note: str = "", then: Steps | None = None
) -> Choice:
    """Make the step that picks a square."""
    name = square_name(square)
    return Choice(verb, name, order, place=name, note=note, then=then)


class Menu(Sequence[Choice], Generic[Key]):
    """A list of choices, each of which is built only when it is asked for.

    A piece may have hundreds of places to go to. A bot or a report compares the keys, and builds
    only the choice that it picks.
    """

    __slots__ = ("choice_for", "keys")

    def __init__(self, keys: Sequence[Key], choice_for: Callable[[Key], Choice]) -> None:
        self.keys = keys
        self.choice_for = choice_for

    def __len__(self) -> int:
        return len(self.keys)

    @overload
    def __getitem__(self, index: int) -> Choice: ...

    @overload
    def __getitem__(self, index: slice) -> list[Choice]: ...

    def __getitem__(self, index: int | slice) -> Choice | list[Choice]:
        if isinstance(index, slice):
            return [self.choice_for(key) for key in self.keys[index]]
        return self.choice_for(self.keys[index])


class SquareChoices(Menu[Square]):
    """One choice for each allowed square, such as a figure's reach.

    `allowed` may be slow, so it is called only when needed: `nearest` and a test for emptiness
    stop at the first square that passes.
    """

    def __init__(
        self,
        candidates: Collection[Square],
        choice_at: Callable[[Square], Choice],
        allowed: Callable[[Square], bool] = lambda square: True,
    ) -> None:
        self._candidates = candidates
        self.choice_for = choice_at
        self._allowed = allowed

    @classmethod
    def ending(
        cls,
        verb: str,
        start: str,
        candidates: Collection[Square],
        note: Callable[[Square], str] = lambda square: "",
        allowed: Callable[[Square], bool] = lambda square: True,
    ) -> "SquareChoices":
        """Offer complete orders that are `start` followed by a square."""

        def choice_at(square: Square) -> Choice:
            return square_choice(verb, square, f"{start} {square_name(square)}", note(square))

        return cls(candidates, choice_at, allowed)

    @cached_property
    def keys(self) -> Sequence[Square]:  # type: ignore[override]
        return sorted(filter(self._allowed, self._candidates))

    def nearest(self, square: Square) -> Choice:
        """Return the choice on this square, or else the nearest. There must be one."""
        if square not in self._candidates or not self._allowed(square):
            square = next(filter(self._allowed, by_range(square, self._candidates)))
        return self.choice_for(square)

    def __bool__(self) -> bool:
        return any(map(self._allowed, self._candidates))


def given(steps: Sequence[Choice]) -> Steps:
    """Make a `Choice.then` for steps that are already known."""
    return lambda: steps


def branch(verb: str, label: str, steps: Sequence[Choice], piece: str = "") -> list[Choice]:
    """List the step that leads to `steps`, or nothing if it would be a dead end."""
    return [Choice(verb, label, piece=piece, then=given(steps))] if steps else []


def group_choice(
    verb: str, label: str, pieces: Sequence[str], finish: Callable[[Sequence[str]], Choice]
) -> list[Choice]:
    """List the step that names a group piece by piece, or nothing if there is no piece.

    `finish` gives the step that ends the picking, for the pieces picked so far.
    """

    def steps(picked: tuple[str, ...]) -> list[Choice]:
        more = [
            Choice(verb, piece, piece=piece, then=partial(steps, (*picked, piece)))
            for piece in pieces
            if piece not in picked
        ]
        return [finish(picked), *more] if picked else more

    return [Choice(verb, label, then=partial(steps, ()), seldom=True)] if pieces else []


def seldom(choices: Iterable[Choice], is_seldom: bool = True) -> list[Choice]:
    """Mark choices as ones that few turns need."""
    return [replace(choice, seldom=is_seldom) for choice in choices]


def example(choice: Choice, note: str = "") -> Example:
    """Show a complete choice in a report, as an order to copy. `note` replaces its own."""
    return Example(choice.order, note or choice.note)


def button(choice: Choice, note: str = "") -> Example:
    """Show a complete choice in a report, as an order to send as it stands."""
    return Example(choice.order, note or choice.note, complete=True)


def join_notes(*notes: str) -> str:
    """Join the notes that are not empty."""
    return ", ".join(filter(None, notes))


def guns_note(guns: int) -> str:
    """Warn of the guns that could fire at a square. It is empty if there are none."""
    return f"in range of {counted(guns, 'gun')}" if guns else ""


def percent(chance: float) -> str:
    """Write a chance so that only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"
