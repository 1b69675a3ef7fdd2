"""Ranges and captions on a table's picture, set where they hide no figure and no other words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pbem.engine.scene import Label, Point
from pbem.tabletop.scenery import INK, centre_of, inch
from pbem.tabletop.squares import Square, distance
from pbem.tabletop.table import Table

WHITE, SIGHT = "#ffffff", "#0b7285"
_ALONG = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
"""The places on a line that its range may take, best first."""
_ROAM = 4
"""How many inches a caption may stand from its square."""

_Room = tuple[Point, Point]
"""A rectangle's centre, and half its size."""


def lettering(
    table: Table,
    figures: Iterable[Square],
    sights: Sequence[tuple[Square, Square]],
    captions: Mapping[Square, str],
) -> Iterator[Label]:
    """Words that find no room are left out."""
    side = inch(table)
    taken = [(centre_of(table, square), (side / 2, side / 2)) for square in figures]
    size = max(9, round(side * 0.55))
    for line in sights:
        (x, y), (to_x, to_y) = (centre_of(table, square) for square in line)
        spots = ((x + (to_x - x) * part, y + (to_y - y) * part) for part in _ALONG)
        yield from _fit(f'{distance(*line)}"', size, SIGHT, spots, taken)
    for square, caption in captions.items():
        near = (each for each in table.within(square, _ROAM) if not table.on_edge(each))
        yield from _fit(caption, size, INK, (centre_of(table, each) for each in near), taken)


def _fit(
    text: str, size: int, colour: str, spots: Iterable[Point], taken: list[_Room]
) -> Iterator[Label]:
    width, height = 0.33 * size * len(text), 0.55 * size
    for x, y in spots:
        if all(abs(x - u) >= width + w or abs(y - v) >= height + h for (u, v), (w, h) in taken):
            taken.append(((x, y), (width, height)))
            yield Label((x, y), text, size, colour, bold=True, halo=WHITE)
            return
