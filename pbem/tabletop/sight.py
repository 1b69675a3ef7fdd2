"""Exact lines of sight. A set of squares is the bits of one integer, so a line is a single AND."""

from collections.abc import Iterable, Iterator
from functools import cache

from pbem.tabletop.squares import COLUMN, Square, column_of, distance, row_of, touching

_RISING, _FALLING = COLUMN - 1, COLUMN + 1
"""How far apart in number two squares are that meet at a corner."""


def by_range(start: Square, squares: Iterable[Square]) -> list[Square]:
    """Sort squares as NEAREST does: by distance from `start`, and then the lowest square first."""
    return sorted(squares, key=lambda square: (distance(start, square), square))


def crossed(start: Square, end: Square) -> list[Square]:
    """List the squares that the line between two centres enters, in order, without its ends."""
    return [start + entered for entered, _ in _walk(*_offset(start, end))][:-1]


def pinches(start: Square, end: Square) -> list[tuple[Square, Square]]:
    """List each pair of squares that the line passes between, where their corners meet."""
    beside = (pair for _, pair in _walk(*_offset(start, end)) if pair)
    return [(start + one, start + other) for one, other in beside]


class Sight:
    """Says who sees whom past some blocked squares. Sight is mutual; figures do not block it."""

    def __init__(self, blocked: Iterable[Square]) -> None:
        self._blocked = bits = _bits(blocked) << COLUMN
        self._corners = {gap: bits & (bits >> gap) for gap in (_RISING, _FALLING)}

    def sees(self, one: Square, other: Square) -> bool:
        west, east = (one, other) if one < other else (other, one)
        entered, gap, corners = _line(*_offset(west, east))
        if (self._blocked >> west) & entered:
            return False
        return not (corners and (self._corners[gap] >> west) & corners)

    def in_contact(self, one: Square, other: Square) -> bool:
        return touching(one, other) and self.sees(one, other)

    def seen(
        self, start: Square, squares: Iterable[Square], reach: int | None = None
    ) -> list[Square]:
        """List the squares that are in sight and within `reach`, nearest first."""
        return list(self._scan(start, squares, reach))

    def nearest(
        self, start: Square, squares: Iterable[Square], reach: int | None = None
    ) -> Square | None:
        return next(self._scan(start, squares, reach), None)

    def _scan(
        self, start: Square, squares: Iterable[Square], reach: int | None
    ) -> Iterator[Square]:
        for square in by_range(start, squares):
            if reach is not None and distance(start, square) > reach:
                return
            if self.sees(start, square):
                yield square


def _offset(start: Square, end: Square) -> tuple[int, int]:
    return column_of(end) - column_of(start), row_of(end) - row_of(start)


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def _walk(across: int, down: int) -> Iterator[tuple[int, tuple[int, int] | None]]:
    """Yield each square entered, relative to the start, and any pair it passed between."""
    sideways = COLUMN if across > 0 else -COLUMN
    onward = 1 if down > 0 else -1
    across, down = abs(across), abs(down)
    here = columns = rows = 0
    while columns < across or rows < down:
        # Which border comes first, a column's or a row's, in whole numbers so that ties are exact.
        lead = (2 * columns + 1) * down - (2 * rows + 1) * across
        beside = None if lead else (here + sideways, here + onward)
        if lead <= 0:
            here += sideways
            columns += 1
        if lead >= 0:
            here += onward
            rows += 1
        yield here, beside


@cache
def _line(across: int, down: int) -> tuple[int, int, int]:
    """Encode an eastward line as bits: its squares, and the lower of each pair at a corner.

    Bits are counted from one column west of the start, because a line may go north.
    """
    steps = list(_walk(across, down))
    entered = _bits([COLUMN, *(COLUMN + here for here, _ in steps)])
    corners = _bits(COLUMN + min(beside) for _, beside in steps if beside)
    return entered, _RISING if down > 0 else _FALLING, corners
