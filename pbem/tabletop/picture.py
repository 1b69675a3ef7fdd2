"""Figures, moves, fire and lines of sight, drawn on a table."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from pbem.engine.events import Event
from pbem.engine.scene import Box, Disc, Label, Point, Polygon, Scene, Shape, Stroke
from pbem.tabletop.areas import Piece, piece_area
from pbem.tabletop.events import ATTACKS, DEATH, MOVEMENTS
from pbem.tabletop.lettering import SIGHT, WHITE, lettering
from pbem.tabletop.scenery import INK, KEY_LINE, MARGIN, backdrop, centre_of, inch, key_top
from pbem.tabletop.sight import Sight
from pbem.tabletop.squares import COLUMN, Square, distance
from pbem.tabletop.table import Table

_GOLD, _BRASS, _FIRE, _MOVE = "#f5c518", "#b08900", "#d9480f", "#495057"
_KEY_LETTER = 8.6
"""About the width of a letter in the key, in pixels."""
_IN_A_SQUAD = 0.86
"""How much smaller a squad's figures are drawn, so that each stands clear of the next."""
_CLOSEST = 270
"""The least width of a close-up, in pixels."""
_BORDER = 3
"""How many squares a close-up shows around its subject."""


class Look(NamedTuple):
    """How one side's figures are drawn."""

    colour: str
    corners: int
    """0 is a disc."""
    turn: float
    """Where the first corner is, in degrees clockwise from north."""
    size: float


LOOKS = (
    Look("#1c5fb8", 0, 0, 1),
    Look("#c22f2f", 4, 45, 1.25),
    Look("#555c66", 4, 0, 1.25),
    Look("#247a3d", 6, 30, 1.1),
    Look("#7b3fb0", 3, 0, 1.45),
    Look("#a86400", 5, 0, 1.15),
)
"""Each side has a shape as well as a colour."""


class Marker(NamedTuple):
    square: Square
    label: str
    side: int
    ringed: bool = False
    colour: str = ""
    """In place of its side's colour."""


class Tint(NamedTuple):
    squares: Iterable[Square]
    colour: str
    meaning: str
    crossed: bool = False
    """Whether its squares have crosses in place of dots."""


@dataclass(frozen=True)
class Overlay:
    markers: Sequence[Marker]
    sides: Mapping[int, str]
    """What the key calls each side."""
    moves: Sequence[Sequence[Square]] = ()
    shots: Sequence[tuple[Square, Square]] = ()
    sights: Sequence[tuple[Square, Square]] = ()
    fallen: Sequence[Square] = ()
    flags: Sequence[Square] = ()
    tints: Sequence[Tint] = ()
    captions: Mapping[Square, str] = field(default_factory=dict)
    """Words to write near a square, such as a squad's name, where there is room."""
    ring: str = ""
    """What the key says of a ringed marker."""
    flag_reach: int = 0
    """The inches of a circle around each flag."""
    looks: Sequence[Look] = LOOKS
    """How each side is drawn."""
    squads: Sequence[Collection[Square]] = ()
    """Groups of figures to outline, so that neighbouring squads stay apart."""
    chosen: Square | None = None
    """The subject of a close-up."""
    aims: Sequence[Square] = ()
    """What that subject can attack."""
    pieces: Sequence[Piece] = ()


def with_events(overlay: Overlay, events: Iterable[Event]) -> Overlay:
    """Return the overlay with the moves, attacks and deaths of these events."""
    moves: list[list[Square]] = []
    shots: list[tuple[Square, Square]] = []
    fallen: list[Square] = []
    for event in events:
        if event.kind in MOVEMENTS:
            moves.append([int(place) for place in event.places])
        elif event.kind in ATTACKS:
            shots.append((int(event.places[0]), int(event.places[-1])))
        elif event.kind == DEATH:
            fallen += map(int, event.places)
    return replace(overlay, moves=moves, shots=list(dict.fromkeys(shots)), fallen=fallen)


def sight_lines(
    sight: Sight, groups: Iterable[tuple[Collection[Square], Collection[Square]]]
) -> list[tuple[Square, Square]]:
    """For each group of starts and ends, find its shortest line of sight. Shortest first."""

    def length(line: tuple[Square, Square]) -> tuple[int, tuple[Square, Square]]:
        return distance(*line), line

    lines = []
    for starts, ends in groups:
        seen = [(start, end) for start in starts if (end := sight.nearest(start, ends))]
        if seen:
            lines.append(min(seen, key=length))
    return sorted(lines, key=length)


def draw_table(table: Table, overlay: Overlay, alt: str, focus: Iterable[Square] = ()) -> Scene:
    """Draw the table and its overlay. A close-up shows `focus`, unless that is very spread out."""
    side = inch(table)

    def at(*squares: Square) -> tuple[Point, ...]:
        return tuple(centre_of(table, square) for square in squares)

    shapes = [shape for tint in overlay.tints for shape in _tint(table, tint)]
    shapes += [shape for squad in overlay.squads for shape in _squad_ground(table, squad)]
    if overlay.flag_reach:
        radius = (overlay.flag_reach + 0.5) * side
        shapes += [Disc(point, radius, None, _BRASS, 1.6) for point in at(*overlay.flags)]
    shapes += [_move(at(*path), side) for path in overlay.moves if len(path) > 1]
    shapes += [_sight(at(*line), side) for line in overlay.sights]
    shapes += [_shot(at(*line), side) for line in overlay.shots if line[0] != line[1]]
    shapes += [shape for point in at(*overlay.fallen) for shape in _cross(point, side)]
    shapes += [_flag(point, side) for point in at(*overlay.flags)]
    shapes += [shape for point in at(*overlay.aims) for shape in _aim(point, side)]
    figures = [marker.square for marker in overlay.markers]
    flagged = [near for flag in overlay.flags for near in table.within(flag, 1)]
    shapes += lettering(table, [*figures, *flagged], overlay.sights, overlay.captions)
    in_squads = {square for squad in overlay.squads for square in squad}
    for marker in overlay.markers:
        size = side * _IN_A_SQUAD if marker.square in in_squads else side
        shapes += _figure(centre_of(table, marker.square), size, marker, overlay.looks)
    covered = [flag for flag in overlay.flags if flag in figures]
    shapes += [_flag_on_figure(point, side) for point in at(*covered)]
    if overlay.chosen is not None:
        shapes.append(Box(centre_of(table, overlay.chosen), (side * 1.2,) * 2, None, INK, 2.5))
    shapes += _key(table, overlay)
    pieces = tuple(piece_area(table, piece) for piece in overlay.pieces)
    return Scene(backdrop(table), tuple(shapes), alt, _close_up(table, at(*focus)), pieces=pieces)


def _ring(at: Point, radii: Sequence[float], turn: float = 0) -> tuple[Point, ...]:
    """Return points evenly spaced around a centre, one for each radius."""
    angles = (math.radians(turn + 360 * corner / len(radii)) for corner in range(len(radii)))
    return tuple(
        (at[0] + radius * math.sin(angle), at[1] - radius * math.cos(angle))
        for radius, angle in zip(radii, angles, strict=True)
    )


def _figure(at: Point, side: float, marker: Marker, looks: Sequence[Look]) -> list[Shape]:
    look = looks[marker.side]
    look = look._replace(colour=marker.colour or look.colour)
    radius = side * 0.52 * look.size
    edge, width = (_GOLD, side / 7) if marker.ringed else (WHITE, side / 18)
    body: Shape = Disc(at, radius, look.colour, edge, width)
    if look.corners:
        body = Polygon(_ring(at, [radius] * look.corners, look.turn), look.colour, edge, width)
    size = round(side * (0.72, 0.72, 0.6, 0.42)[min(len(marker.label), 3)])
    return [body, Label(at, marker.label, size, WHITE, bold=True)] if marker.label else [body]


def _flag(at: Point, side: float) -> Shape:
    """Draw an objective as a star, big enough to show around a figure that stands on it."""
    return Polygon(_ring(at, [side * 1.05, side * 0.48] * 5), _GOLD, INK, 0.8)


def _flag_on_figure(at: Point, side: float) -> Shape:
    """Draw a small star on the corner of a figure that hides an objective."""
    corner = at[0] + side / 2, at[1] - side / 2
    return Polygon(_ring(corner, [side * 0.7, side * 0.3] * 5), _GOLD, INK, 0.8)


def _squad_ground(table: Table, squad: Collection[Square]) -> list[Shape]:
    """Draw the white ground and the outline that hold a squad's figures together."""
    ground = (Box(centre_of(table, square), (inch(table),) * 2, WHITE) for square in sorted(squad))
    return [*ground, *_outline(table, squad, INK, 1)]


def _aim(at: Point, side: float) -> list[Shape]:
    return [Disc(at, side * 0.85, None, WHITE, 4), Disc(at, side * 0.85, None, _FIRE, 2.2)]


def _cross(at: Point, side: float) -> list[Shape]:
    corners = _ring(at, [side * 0.42] * 4, 45)
    return [Stroke(corners[first::2], INK, side / 8, halo=WHITE) for first in (0, 1)]


def _short_of(line: Sequence[Point], gap: float) -> tuple[Point, ...]:
    """Shorten a line at its end, so that no figure hides its arrow."""
    (x, y), (to_x, to_y) = line[-2:]
    kept = max(0.1, 1 - gap / math.hypot(to_x - x, to_y - y))
    return (*line[:-1], (x + (to_x - x) * kept, y + (to_y - y) * kept))


def _move(path: Sequence[Point], side: float) -> Shape:
    return Stroke(_short_of(path, side / 2), _MOVE, max(1, side / 14), arrow=True)


def _shot(line: Sequence[Point], side: float) -> Shape:
    return Stroke(_short_of(line, side / 2), _FIRE, max(1.4, side / 10), arrow=True, halo=WHITE)


def _sight(line: Sequence[Point], side: float) -> Shape:
    return Stroke(tuple(line), SIGHT, max(1, side / 16), dashed=True)


def _tint(table: Table, tint: Tint) -> Iterator[Shape]:
    """Mark an area with an outline and dots, which leaves the terrain visible."""
    squares = frozenset(tint.squares)
    for square in sorted(squares):
        if square in table.standable:
            yield from _tint_mark(centre_of(table, square), inch(table), tint)
    yield from _outline(table, squares, tint.colour, 1.6)


def _tint_mark(at: Point, side: float, tint: Tint) -> list[Shape]:
    if not tint.crossed:
        return [Disc(at, side / 8, tint.colour)]
    corners = _ring(at, [side / 4] * 4, 45)
    return [Stroke(corners[first::2], tint.colour, 1.4) for first in (0, 1)]


def _outline(
    table: Table, squares: Collection[Square], colour: str, width: float
) -> Iterator[Shape]:
    half = inch(table) / 2
    for square in sorted(squares):
        x, y = centre_of(table, square)
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if square + across * COLUMN + down not in squares:
                ends = (
                    (x + (across + w * down) * half, y + (down + w * across) * half)
                    for w in (-1, 1)
                )
                yield Stroke(tuple(ends), colour, width)


def _key(table: Table, overlay: Overlay) -> Iterator[Shape]:
    """Draw the key to what this picture shows, below the terrain's key."""
    x, y = float(MARGIN), key_top(table) + KEY_LINE
    for caption, sample in _key_entries(overlay):
        width = 44 + len(caption) * _KEY_LETTER
        if x + width > backdrop(table).width:
            x, y = MARGIN, y + KEY_LINE
        yield from sample((x + 9, y))
        yield Label((x + 25, y), caption, 16, INK, align="left")
        x += width


_Sample = Callable[[Point], list[Shape]]


def _key_entries(overlay: Overlay) -> Iterator[tuple[str, _Sample]]:
    def across(at: Point) -> tuple[Point, Point]:
        return (at[0] - 10, at[1]), (at[0] + 18, at[1])

    for side, caption in overlay.sides.items():
        yield caption, partial(_figure, side=16, marker=Marker(0, "", side), looks=overlay.looks)
    if overlay.ring:
        yield overlay.ring, lambda at: [Disc(at, 7, None, _GOLD, 3)]
    if overlay.flags:
        yield "objective", lambda at: [_flag(at, 10)]
    if overlay.moves:
        yield "move", lambda at: [_move(across(at), 14)]
    if overlay.shots:
        yield "attack", lambda at: [_shot(across(at), 14)]
    if overlay.sights:
        yield "sight, range", lambda at: [_sight(_short_of(across(at), 7), 20)]
    if overlay.fallen:
        yield "fallen", partial(_cross, side=18)
    if overlay.aims:
        yield "target", partial(_aim, side=10)
    for tint in overlay.tints:
        yield tint.meaning, partial(_swatch, tint=tint)


def _swatch(at: Point, tint: Tint) -> list[Shape]:
    return [Box(at, (16, 16), None, tint.colour, 1.6), *_tint_mark(at, 20, tint)]


def frame_around(
    table: Table, middle: Square, shown: Iterable[Square]
) -> tuple[int, int, int, int]:
    """A close-up that is centred on a square, as far as the table's edges allow."""
    side = inch(table)
    farthest = max((distance(middle, square) for square in shown), default=0)
    size = max(_CLOSEST, (2 * farthest + 3) * side)
    x, y = centre_of(table, middle)
    left, right = _span([x], size, 2 * MARGIN + table.width * side)
    top, bottom = _span([y], size, 2 * MARGIN + table.depth * side)
    return left, top, right, bottom


def fits_close_up(table: Table, squares: Iterable[Square]) -> bool:
    """Whether these squares are near enough to one another for `draw_table` to enlarge them."""
    return _close_up(table, [centre_of(table, square) for square in squares]) is not None


def _close_up(table: Table, points: Sequence[Point]) -> tuple[int, int, int, int] | None:
    if not points:
        return None
    side = inch(table)
    xs, ys = zip(*points, strict=True)
    whole = 2 * MARGIN + table.width * side, 2 * MARGIN + table.depth * side
    width = max(_CLOSEST, max(xs) - min(xs) + 2 * _BORDER * side)
    height = max(0.6 * width, max(ys) - min(ys) + 2 * _BORDER * side)
    width = max(width, height / 1.2)
    if width > whole[0] / 1.25:
        return None
    (left, right), (top, bottom) = _span(xs, width, whole[0]), _span(ys, height, whole[1])
    return left, top, right, bottom


def _span(values: Sequence[float], length: float, limit: int) -> tuple[int, int]:
    """Return a range of this length around the values, moved to lie between 0 and `limit`."""
    start = max(0, min((min(values) + max(values) - length) / 2, limit - length))
    return round(start), round(min(start + length, limit))
