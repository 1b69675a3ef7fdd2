"""The picture: the quadrant in a battle, the ground in a fight, and otherwise the star chart."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from pbem.engine.events import Event
from pbem.engine.scene import (
    Area,
    Backdrop,
    Box,
    Disc,
    Label,
    Point,
    Polygon,
    Scene,
    Shape,
    Stroke,
    rectangle,
)
from pbem.games.xj7128.events import HIT, MINED, MISS
from pbem.games.xj7128.odds import intended
from pbem.games.xj7128.report import hulls
from pbem.games.xj7128.report.fight_picture import draw_fight
from pbem.games.xj7128.report.own_ships import reach, spell_track, with_reach_shown
from pbem.games.xj7128.report.shipyard_picture import draw_shipyard
from pbem.games.xj7128.report.sky import (
    BOLD_GRID,
    DIM,
    FLAME,
    GOLD,
    GRID,
    NIGHT,
    PALE,
    REACH,
    SIDES,
    far_stars,
)
from pbem.games.xj7128.report.star_chart import draw_chart
from pbem.games.xj7128.space import DEPTH, HOURS, WIDTH, bow, course
from pbem.games.xj7128.state import Battle, Track, View
from pbem.games.xj7128.view import identity_of
from pbem.tabletop.squares import Square, column_of, distance, row_of, square_at, square_name

_CELL = 28
_MARGIN = 40
_FOOT = 130
_RIGHT, _BOTTOM = _MARGIN + WIDTH * _CELL, _MARGIN + DEPTH * _CELL
_NEAREST_EDGE = 5
"""The fewest squares that MAP shows on each side of its subject."""
_LEAST_WIDTH = 14
"""The fewest squares across a close-up."""
_AROUND = 2
"""How many squares the close-up shows beyond the ships and their reach."""


def draw(view: View, events: Sequence[Event]) -> Scene:
    if view.table.buying:
        return draw_shipyard(view.table.budget)
    if battle := view.table.battle:
        return draw_quadrant(view, battle, events, with_reach_shown(view, battle))
    if fight := view.table.fight:
        return draw_fight(fight, view.viewer, events)
    assert view.table.story
    return draw_chart(view.table.story)


def draw_around(view: View, battle: Battle, square: Square, fleet: list[Track]) -> Scene:
    """A close-up that is centred on a square, with the reach of these ships."""
    scene = draw_quadrant(view, battle, (), fleet)
    ends = [distance(square, end) for track in fleet for end in reach(view, track)]
    half = (max([_NEAREST_EDGE, *ends]) + 1) * _CELL
    x, y = _centre(square)
    frame = int(x - half), int(y - half), int(x + half), int(y + half)
    mark = Box((x, y), (_CELL + 8, _CELL + 8), None, PALE, 2)
    return replace(scene, shapes=(*scene.shapes, mark), close_up=frame)


def draw_quadrant(view: View, battle: Battle, events: Sequence[Event], fleet: list[Track]) -> Scene:
    """`fleet` is the ships whose reach is shown."""
    sides = list(dict.fromkeys(track.side for track in battle.tracks.values()))
    shown = [track for track in battle.tracks.values() if track.fate != "gone" or track.trail]
    reaches = [reach(view, track) for track in fleet]
    shapes: list[Shape] = [
        Box(_centre(square), (_CELL - 3, _CELL - 3), REACH, radius=4)
        for squares in reaches
        for square in squares
    ]
    for track in shown:
        shapes += _course(view, track, SIDES[sides.index(track.side)])
    shapes += [*_devices(view), *_shots(events)]
    if len(fleet) == 1:
        shapes += [
            Label(_centre(square), f"{pose.heading}/{pose.speed}", 11, "#d8f7f3", halo=REACH)
            for square, pose in reaches[0].items()
            if square != fleet[0].at
        ]
    shapes += _names(view, shown, [each for found in reaches for each in found], sides)
    for track in shown:
        if not battle.is_docked(track):
            shapes += _ship(view, track, SIDES[sides.index(track.side)])
    focus = [track.at for track in battle.flying] + [each for found in reaches for each in found]
    places = ", ".join(f"{track.id} in {square_name(track.at)}" for track in battle.flying)
    alt = f"The quadrant in round {battle.round}: {places or 'no ship is left'}."
    pieces = tuple(
        Area(track.id, _outline(track.at), f"{track.id}: {spell_track(view, battle, track)}")
        for track in battle.flying
    )
    return Scene(_quadrant_backdrop(), tuple(shapes), alt, _close_up(focus), pieces=pieces)


def _centre(square: Square) -> Point:
    return _MARGIN + (column_of(square) - 0.5) * _CELL, _MARGIN + (row_of(square) - 0.5) * _CELL


def _outline(square: Square) -> tuple[Point, ...]:
    return rectangle(_centre(square), (_CELL, _CELL))


def _ahead(at: Point, heading: float, length: float) -> Point:
    east, south = bow(heading)
    return at[0] + east * length, at[1] + south * length


def _close_up(squares: list[Square]) -> tuple[int, int, int, int] | None:
    if not squares:
        return None
    xs, ys = zip(*map(_centre, squares), strict=True)
    pad = _AROUND * _CELL
    if max(xs) - min(xs) > 16 * _CELL or max(ys) - min(ys) > 20 * _CELL:
        return None
    side = max(pad, (_LEAST_WIDTH * _CELL - (max(xs) - min(xs))) / 2)
    return int(min(xs) - side), int(min(ys) - pad), int(max(xs) + side), int(max(ys) + pad)


def _course(view: View, track: Track, colour: str) -> Iterator[Shape]:
    if len(track.trail) > 1:
        yield Disc(_centre(track.trail[0]), 4, colour)
        yield Stroke((_centre(track.trail[0]), _centre(track.at)), colour, 2)
    heading, speed = intended(view, track)
    if speed and not (track.fate or view.table.ending):
        squares, leaves = course(track.at, heading, speed)
        end = _ahead(_centre(squares[-1]), heading, _CELL if leaves else 0)
        yield Stroke((_centre(track.at), end), colour, 3, dashed=True, arrow=True)


def _ship(view: View, track: Track, colour: str) -> Iterator[Shape]:
    at = _centre(track.at)
    identity = identity_of(view, track)
    fill, edge = (NIGHT, colour) if track.fate else (colour, NIGHT)
    if track.fate == "destroyed":
        points = (_ahead(at, step * 0.75, 8 if step % 2 else 19) for step in range(16))
        yield Polygon(tuple(points), FLAME, GOLD, 2)
    else:
        hull = identity.hull if identity else ""
        yield Polygon(hulls.outline(hull, at, track.heading), fill, edge, 2)
        yield Label(at, track.id.removeprefix("S"), 14, edge, bold=True, halo=fill)


def _names(
    view: View, tracks: list[Track], reached: list[Square], sides: list[str]
) -> Iterator[Shape]:
    """Label each ship in the nearest free spot that is nearer to it than to any other ship.

    A ship with no such spot has only the number on its hull.
    """
    taken = [(_centre(square), _CELL / 2) for square in (*reached, *(it.at for it in tracks))]
    for track in tracks:
        note = track.fate or ("you" if track.seat == view.viewer else "")
        text = track.id if note == "destroyed" else f"{track.id} {note}".strip()
        half = 7 * len(text)
        ship = _centre(track.at)
        others = [_centre(each.at) for each in tracks if each.at != track.at]
        spots = (
            _ahead(ship, track.heading + 6 + hour, length)
            for length in range(_CELL + 2, 6 * _CELL, _CELL // 2)
            for hour in range(12)
        )
        free = (spot for spot in spots if _is_free(spot, half, taken))
        at = next((spot for spot in free if _is_beside(spot, half, ship, others)), None)
        if at is None:
            continue
        taken.append((at, half))
        colour = DIM if track.fate else SIDES[sides.index(track.side)]
        if math.dist(ship, at) > 2 * _CELL:
            yield Stroke((ship, at), colour, 1)
        yield Label(at, text, 21, colour, not track.fate, halo=NIGHT)


def _is_beside(at: Point, half_width: float, ship: Point, others: list[Point]) -> bool:
    """Whether a label is clearly nearer to this ship than to the others."""

    def gap(to: Point) -> float:
        return math.hypot(max(0, abs(at[0] - to[0]) - half_width), at[1] - to[1])

    return all(gap(ship) + _CELL / 3 < gap(other) for other in others)


def _is_free(at: Point, half_width: float, taken: list[tuple[Point, float]]) -> bool:
    x, y = at
    is_inside = _MARGIN + half_width <= x <= _RIGHT - half_width and _MARGIN < y < _BOTTOM
    return is_inside and all(
        abs(x - u) >= half_width + half or abs(y - v) >= _CELL - 4 for (u, v), half in taken
    )


def _devices(view: View) -> Iterator[Shape]:
    for intel in view.intel.values():
        for letter, squares in (("M", intel.mines), ("P", [each.at for each in intel.probes])):
            for square in squares:
                yield Disc(_centre(square), 11, NIGHT, GOLD, 2)
                yield Label(_centre(square), letter, 14, GOLD, bold=True)


def _shots(events: Sequence[Event]) -> Iterator[Shape]:
    for event in events:
        if event.kind in (HIT, MISS, MINED):
            points = tuple(_centre(int(place)) for place in event.places)
            if event.kind != MINED and points[0] != points[1]:
                hit = event.kind == HIT
                yield Stroke(points, FLAME if hit else DIM, 3 if hit else 1, dashed=not hit)
            if event.kind != MISS:
                yield Disc(points[-1], 15, None, FLAME, 3)


@cache
def _quadrant_backdrop() -> Backdrop:
    width, height = _RIGHT + _MARGIN, _BOTTOM + _FOOT
    shapes = far_stars(width, _BOTTOM)
    for column in range(WIDTH + 1):
        x = _MARGIN + column * _CELL
        colour = GRID if column % 4 else BOLD_GRID
        shapes.append(Stroke(((x, _MARGIN), (x, _BOTTOM)), colour))
        if column and column % 2 == 0:
            shapes.append(Label((x - _CELL / 2, _MARGIN / 2), f"{column:02}", 19, DIM))
    for row in range(DEPTH + 1):
        y = _MARGIN + row * _CELL
        colour = GRID if row % 4 and row < DEPTH else BOLD_GRID
        shapes.append(Stroke(((_MARGIN, y), (_RIGHT, y)), colour))
        if row and row % 2 == 0:
            shapes.append(Label((_MARGIN / 2, y - _CELL / 2), f"{row:02}", 19, DIM))
    squares = (square_at(c, r) for c in range(1, WIDTH + 1) for r in range(1, DEPTH + 1))
    places = tuple(Area(square_name(square), _outline(square)) for square in squares)
    return Backdrop(width, height, NIGHT, (*shapes, *_key()), places)


def _key() -> Iterator[Shape]:
    clock = (_MARGIN + 55, _BOTTOM + 66)
    top = _BOTTOM + 34
    for hour in HOURS:
        if hour % 3:
            yield Disc(_ahead(clock, hour, 42), 2.5, DIM)
        else:
            yield Label(_ahead(clock, hour, 42), str(hour), 20, PALE)
    yield Stroke((clock, _ahead(clock, 12, 27)), PALE, 2, arrow=True)
    yield Box((215, top), (25, 25), REACH, radius=4)
    yield Stroke(((195, top + 32), (235, top + 32)), SIDES[0], 3, dashed=True, arrow=True)
    yield Stroke(((195, top + 64), (235, top + 64)), SIDES[0], 2)
    yield Disc((195, top + 64), 4, SIDES[0])
    yield Disc((530, top), 11, None, FLAME, 3)
    yield Stroke(((512, top + 32), (548, top + 32)), DIM, 1, dashed=True)
    yield Label((530, top + 64), "M P", 18, GOLD, bold=True)
    columns = {
        250: ("reach: heading/speed", "course", "last move"),
        562: ("hit", "miss", "mine, probe"),
    }
    for x, captions in columns.items():
        for line, caption in enumerate(captions):
            yield Label((x, top + 32 * line), caption, 20, DIM, align="left")
