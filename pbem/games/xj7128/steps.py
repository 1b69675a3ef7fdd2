"""What every list of choices is built from."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pbem.engine.choices import Choice, Mark
from pbem.games.xj7128.orders.grammar import is_legal
from pbem.games.xj7128.space import DEPTH, WIDTH
from pbem.games.xj7128.state import View
from pbem.tabletop.squares import square_at, square_name

Steps = Callable[[], Iterable[Choice]]


def offer(
    view: View,
    verb: str,
    label: str,
    order: str,
    then: Steps | None = None,
    *,
    piece: str = "",
    place: str = "",
    note: str = "",
) -> Iterator[Choice]:
    """Yield a complete choice, if the order is legal. `then` lists what may be added to it."""
    if is_legal(view, order):
        yield Choice(verb, label, order, piece, place, note, then and partial(listing, then))


def step(
    verb: str,
    label: str,
    then: Steps,
    *,
    piece: str = "",
    place: str = "",
    note: str = "",
    mark: Mark = "",
) -> Iterator[Choice]:
    """Yield an incomplete choice, if at least one step follows it."""
    if next(iter(then()), None):
        yield Choice(verb, label, "", piece, place, note, partial(listing, then), mark)


def listing(steps: Steps) -> list[Choice]:
    return list(steps())


def square_steps(verb: str, in_square: Callable[[str], Iterable[Choice]]) -> Iterator[Choice]:
    """Pick a column, and then a square in it."""

    def in_column(column: int) -> Iterator[Choice]:
        for row in range(1, DEPTH + 1):
            yield from in_square(square_name(square_at(column, row)))

    for column in range(1, WIDTH + 1):
        yield from step(verb, f"Column {column:02}", partial(in_column, column))
