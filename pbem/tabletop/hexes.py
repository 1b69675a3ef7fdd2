"""Flat-topped hexes in columns. A hex is the number that names it: column 13, row 12 is 1312."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cache
from typing import Literal

from pbem.tabletop.squares import read_square

Hex = int
Layout = Literal["even-low", "odd-low", "slanted"]
"""Which columns sit half a hex lower: the even ones, the odd ones, or each one in turn."""

_AROUND = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""Axial steps, clockwise from north."""


def hex_at(column: int, row: int) -> Hex:
    return column * 100 + row


def column_of(hex_: Hex) -> int:
    return hex_ // 100


def row_of(hex_: Hex) -> int:
    return hex_ % 100


def hex_name(hex_: Hex) -> str:
    return f"{hex_:04d}"


def read_hex(word: str) -> Hex | None:
    """Read "0915" or "915". Hexes are named as squares are."""
    return read_square(word)


class Grid:
    """A set of hexes, with their geometry computed once."""

    def __init__(self, hexes: Iterable[Hex], layout: Layout) -> None:
        self.layout = layout
        self.hexes = tuple(sorted(hexes))
        self.columns = max(map(column_of, self.hexes))
        self.rows = max(map(row_of, self.hexes))
        self._axial = {hex_: self._to_axial(hex_) for hex_ in self.hexes}
        self._named = {axial: hex_ for hex_, axial in self._axial.items()}
        self.neighbours = {hex_: self._offset(hex_, _AROUND) for hex_ in self.hexes}
        """The hexes that touch each hex, clockwise from north."""
        self._discs: dict[tuple[Hex, int], tuple[Hex, ...]] = {}
        self._disc_sets: dict[int, dict[Hex, frozenset[Hex]]] = defaultdict(dict)

    def __contains__(self, hex_: object) -> bool:
        return hex_ in self._axial

    def distance(self, one: Hex, other: Hex) -> int:
        (q, r), (to_q, to_r) = self._axial[one], self._axial[other]
        return (abs(to_q - q) + abs(to_r - r) + abs(to_q - q + to_r - r)) // 2

    def within(self, hex_: Hex, radius: int) -> tuple[Hex, ...]:
        """List the hexes at most `radius` away, this one included, in the order of their names."""
        if (hex_, radius) not in self._discs:
            self._discs[hex_, radius] = self._offset(hex_, _steps_within(radius))
        return self._discs[hex_, radius]

    def disc(self, hex_: Hex, radius: int) -> frozenset[Hex]:
        """Return the hexes of `within` as a set."""
        discs = self._disc_sets[radius]
        if hex_ not in discs:
            discs[hex_] = frozenset(self.within(hex_, radius))
        return discs[hex_]

    def beeline(self, start: Hex, end: Hex, avoid: Container[Hex]) -> tuple[Hex, ...] | None:
        """Find a path by always taking the first step that gets nearer to `end`, or None.

        It is the path that a full search would find, and is much faster to compute.
        """
        named = self._named
        (q, r), (to_q, to_r) = self._axial[start], self._axial[end]
        steps = []
        while q != to_q or r != to_r:
            for across, down in _steps_towards(to_q - q, to_r - r):
                step = named.get((q + across, r + down))
                if step is not None and (step not in avoid or step == end):
                    break
            else:
                return None
            steps.append(step)
            q += across
            r += down
        return tuple(steps)

    def slide(self, hex_: Hex, start: Hex, end: Hex) -> Hex | None:
        """Move a hex by the offset from `start` to `end`. Return None if that is off the grid."""
        axial = self._axial
        (q, r), (from_q, from_r), (to_q, to_r) = axial[hex_], axial[start], axial[end]
        return self._named.get((q + to_q - from_q, r + to_r - from_r))

    def triangles(self, hex_: Hex) -> list[tuple[Hex, Hex, Hex]]:
        """List each group of three hexes that touch one another, with this one first."""
        around = self.neighbours[hex_]
        pairs = ((one, other) for one in around for other in around if one < other)
        return [(hex_, one, other) for one, other in pairs if other in self.neighbours[one]]

    def on_edge(self, hex_: Hex) -> bool:
        return len(self.neighbours[hex_]) < len(_AROUND)

    def centre(self, hex_: Hex) -> tuple[float, float]:
        """Return where to draw a hex whose corners are 1 from its centre. Y grows downward."""
        q, r = self._axial[hex_]
        return 1.5 * q, math.sqrt(3) * (r + q / 2)

    def _to_axial(self, hex_: Hex) -> tuple[int, int]:
        q, row = column_of(hex_) - 1, row_of(hex_) - 1
        return q, row - {"even-low": q // 2, "odd-low": (q - 1) // 2 + 1, "slanted": 0}[self.layout]

    def _offset(self, hex_: Hex, steps: Iterable[tuple[int, int]]) -> tuple[Hex, ...]:
        q, r = self._axial[hex_]
        named = self._named
        found = [named.get((q + across, r + down)) for across, down in steps]
        return tuple([each for each in found if each is not None])


@cache
def _steps_within(radius: int) -> list[tuple[int, int]]:
    span = range(-radius, radius + 1)
    return [(q, r) for q in span for r in span if -radius <= q + r <= radius]


@cache
def _steps_towards(q: int, r: int) -> list[tuple[int, int]]:
    """The axial steps that bring this offset nearer, clockwise from north."""

    def left_after(across: int, down: int) -> int:
        return max(abs(q - across), abs(r - down), abs(q - across + r - down))

    return [step for step in _AROUND if left_after(*step) < left_after(0, 0)]
