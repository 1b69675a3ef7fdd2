"""What a seat can do next, a step at a time: a piece, then its targets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

Mark = Literal["", "risk", "attack"]


@dataclass(frozen=True, slots=True)
class Choice:
    """One step toward an order. It has a complete `order`, further steps, or both.

    Every choice leads to at least one complete order, and each of those passes `check`.
    """

    verb: str
    """The verb of the orders that it leads to."""
    label: str
    """What a player would pick: "Move H1", "1011". It differs from those listed beside it."""
    order: str = ""
    """The whole order, if it is complete at this step."""
    piece: str = ""
    """The piece that this step picks, if any."""
    place: str = ""
    """The place that this step picks, if any, as events name it."""
    note: str = ""
    """What a player should know before picking it, such as the odds or a danger."""
    then: Callable[[], Sequence["Choice"]] | None = None
    """Lists the further steps. It is called only when they are wanted."""
    mark: Mark = ""
    """How the board marks its place or piece."""
    seldom: bool = False
    """Whether few turns need it, so that the board lists it under "More"."""
    usual_end: bool = False
    """Whether its further steps are seldom wanted, so that the board takes its order at once."""

    def steps(self) -> Sequence["Choice"]:
        return self.then() if self.then else ()


def complete_choices(choices: Sequence[Choice]) -> Iterator[Choice]:
    """Yield every complete choice, depth first. There may be very many, so take what you need."""
    for choice in choices:
        if choice.order:
            yield choice
        yield from complete_choices(choice.steps())


def random_choice(choices: Sequence[Choice], rng: Random) -> Choice:
    """Follow random steps to a complete choice. `choices` must not be empty."""
    choice = rng.choice(choices)
    if choice.order and (choice.then is None or rng.random() < 0.5):
        return choice
    steps = choice.steps()
    return random_choice(steps, rng) if steps else choice
