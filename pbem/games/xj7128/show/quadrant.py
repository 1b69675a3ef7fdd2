"""The picture of a battle."""

from collections.abc import Iterator, Sequence
from functools import cache

from pbem.engine.events import Event
from pbem.engine.scene import Backdrop, Box, Disc, Label, Point, Polygon, Scene, Shape, Stroke
from pbem.games.xj7128.rules.round import HIT, MINED, MISS
from pbem.games.xj7128.show import ink
from pbem.games.xj7128.show.helm import intended, own_fleet, reach
from pbem.games.xj7128.space import DEPTH, HOURS, WIDTH, bow, course
from pbem.games.xj7128.state import Battle, Track, View
from pbem.games.xj7128.views import identity_of
from pbem.tabletop.squares import Square, column_of, row_of, square_name

_CELL, _MARGIN, _FOOT = 28, 40, 130
_RIGHT, _BOTTOM = _MARGIN + WIDTH * _CELL, _MARGIN + DEPTH * _CELL
_AROUND = 3
"""How many squares the close-up shows beyond the ships and their reach."""


def draw_quadrant(view: View, battle: Battle, events: Sequence[Event]) -> Scene:
    sides = list(dict.fromkeys(track.side for track in battle.tracks.values()))
    shown = [track for track in battle.tracks.values() if track.fate != "gone" or track.trail]
    fleet = own_fleet(view, battle)
    reaches = [reach(view, track) for track in fleet]
    shapes: list[Shape] = [
        Box(_centre(square), (_CELL - 3, _CELL - 3), ink.REACH, radius=4)
        for squares in reaches
        for square in squares
    ]
    if len(fleet) == 1:
        shapes += [
            Label(_centre(square), f"{pose.heading}/{pose.speed}", 10, "#bfe9e4")
            for square, pose in reaches[0].items()
            if square != fleet[0].at
        ]
    for track in shown:
        shapes += _course(view, track, ink.SIDES[sides.index(track.side)])
    shapes += [*_devices(view), *_shots(events)]
    for track in shown:
        shapes += _ship(view, track, ink.SIDES[sides.index(track.side)])
    shapes += _names(view, shown)
    focus = [track.at for track in battle.flying] + [each for found in reaches for each in found]
    places = ", ".join(f"{track.id} in {square_name(track.at)}" for track in battle.flying)
    alt = f"The quadrant in round {battle.round}: {places or 'no ship is left'}."
    return Scene(_backdrop(), tuple(shapes), alt, _close_up(focus))


def _centre(square: Square) -> Point:
    return _MARGIN + (column_of(square) - 0.5) * _CELL, _MARGIN + (row_of(square) - 0.5) * _CELL


def _ahead(at: Point, heading: float, length: float) -> Point:
    east, south = bow(heading)
    return at[0] + east * length, at[1] + south * length


def _close_up(squares: list[Square]) -> tuple[int, int, int, int] | None:
    if not squares:
        return None
    xs, ys = zip(*map(_centre, squares), strict=True)
    pad = _AROUND * _CELL
    if max(xs) - min(xs) > 12 * _CELL or max(ys) - min(ys) > 16 * _CELL:
        return None
    return int(min(xs) - pad), int(min(ys) - pad), int(max(xs) + pad), int(max(ys) + pad)


def _course(view: View, track: Track, colour: str) -> Iterator[Shape]:
    if len(track.trail) > 1:
        yield Disc(_centre(track.trail[0]), 4, colour)
        yield Stroke((_centre(track.trail[0]), _centre(track.at)), colour, 2)
    heading, speed = intended(view, track)
    if speed and not (track.fate or view.table.ending):
        squares, leaves = course(track.at, heading, speed)
        end = _ahead(_centre(squares[-1]), heading, _CELL * leaves)
        yield Stroke((_centre(track.at), end), colour, 3, dashed=True, arrow=True)


def _ship(view: View, track: Track, colour: str) -> Iterator[Shape]:
    at, identity = _centre(track.at), identity_of(view, track)
    fill, edge = (ink.NIGHT, colour) if track.fate else (colour, ink.NIGHT)
    if track.fate == "destroyed":
        points = (_ahead(at, step * 0.75, 8 if step % 2 else 19) for step in range(16))
        yield Polygon(tuple(points), ink.FLAME, ink.GOLD, 2)
    elif identity and identity.hull == "station":
        yield Polygon(tuple(_ahead(at, track.heading + 2 * n, 17) for n in range(6)), fill, edge, 2)
        yield Disc(at, 6, edge)
    else:
        outline = ((0, 20), (4.7, 17), (6, 6), (7.3, 17))
        yield Polygon(tuple(_ahead(at, track.heading + h, r) for h, r in outline), fill, edge, 2)


def _names(view: View, tracks: list[Track]) -> Iterator[Shape]:
    """Each label stands on the side away from the ship's bow, clear of those before it."""
    taken: list[Point] = []
    for track in tracks:
        x, y = _centre(track.at)
        step = 24 if bow(track.heading)[1] < 0.1 else -24
        x, y = min(max(x, 60), _RIGHT - 30), y + step * 1.3
        while any(abs(x - other[0]) < 80 and abs(y - other[1]) < 22 for other in taken):
            y += step
        taken.append((x, y))
        note = track.fate or "you" * (track.seat == view.viewer)
        yield Label((x, y), f"{track.id} {note}".strip(), 21, ink.PALE, True, halo=ink.NIGHT)


def _devices(view: View) -> Iterator[Shape]:
    for intel in view.intel.values():
        for letter, squares in (("M", intel.mines), ("P", [each.at for each in intel.probes])):
            for square in squares:
                yield Disc(_centre(square), 11, ink.NIGHT, ink.GOLD, 2)
                yield Label(_centre(square), letter, 14, ink.GOLD, bold=True)


def _shots(events: Sequence[Event]) -> Iterator[Shape]:
    for event in events:
        if event.kind in (HIT, MISS, MINED):
            points = tuple(_centre(int(place)) for place in event.places)
            if event.kind != MINED and points[0] != points[1]:
                hit = event.kind == HIT
                yield Stroke(points, ink.FLAME if hit else ink.DIM, 3 if hit else 1, dashed=not hit)
            if event.kind != MISS:
                yield Disc(points[-1], 15, None, ink.FLAME, 3)


@cache
def _backdrop() -> Backdrop:
    width, height = _RIGHT + _MARGIN, _BOTTOM + _FOOT
    shapes = ink.dust(width, _BOTTOM)
    for column in range(WIDTH + 1):
        x, colour = _MARGIN + column * _CELL, ink.GRID if column % 4 else ink.RULE
        shapes.append(Stroke(((x, _MARGIN), (x, _BOTTOM)), colour))
        if column and column % 2 == 0:
            shapes.append(Label((x - _CELL / 2, _MARGIN / 2), f"{column:02}", 19, ink.DIM))
    for row in range(DEPTH + 1):
        y, colour = _MARGIN + row * _CELL, ink.GRID if row % 4 and row < DEPTH else ink.RULE
        shapes.append(Stroke(((_MARGIN, y), (_RIGHT, y)), colour))
        if row and row % 2 == 0:
            shapes.append(Label((_MARGIN / 2, y - _CELL / 2), f"{row:02}", 19, ink.DIM))
    return Backdrop(width, height, ink.NIGHT, (*shapes, *_key()))


def _key() -> Iterator[Shape]:
    clock, top = (_MARGIN + 55, _BOTTOM + 66), _BOTTOM + 34
    for hour in HOURS:
        if hour % 3:
            yield Disc(_ahead(clock, hour, 42), 2.5, ink.DIM)
        else:
            yield Label(_ahead(clock, hour, 42), str(hour), 20, ink.PALE)
    yield Stroke((clock, _ahead(clock, 12, 27)), ink.PALE, 2, arrow=True)
    yield Box((215, top), (25, 25), ink.REACH, radius=4)
    yield Stroke(((195, top + 32), (235, top + 32)), ink.SIDES[0], 3, dashed=True, arrow=True)
    yield Stroke(((195, top + 64), (235, top + 64)), ink.SIDES[0], 2)
    yield Disc((195, top + 64), 4, ink.SIDES[0])
    yield Disc((530, top), 11, None, ink.FLAME, 3)
    yield Stroke(((512, top + 32), (548, top + 32)), ink.DIM, 1, dashed=True)
    yield Label((530, top + 64), "M P", 18, ink.GOLD, bold=True)
    columns = {
        250: ("reach: heading/speed", "course", "last move"),
        562: ("hit", "miss", "mine, probe"),
    }
    for x, captions in columns.items():
        for line, caption in enumerate(captions):
            yield Label((x, top + 32 * line), caption, 20, ink.DIM, align="left")


def text_quadrant(view: View, battle: Battle) -> str:
    """The rows that hold anything, and those between."""
    marks = {each: " +" for track in own_fleet(view, battle) for each in reach(view, track)}
    for intel in view.intel.values():
        marks |= dict.fromkeys(intel.mines, " M") | {probe.at: " P" for probe in intel.probes}
    marks |= {track.at: track.id[-2:] for track in battle.flying}
    cells = {(column_of(square), row_of(square)): mark for square, mark in marks.items()}
    rows, columns = [row for _, row in cells] or [1], range(1, WIDTH + 1)
    lines = ["   " + "".join("  " if column % 2 else f"{column:02}" for column in columns)]
    for row in range(max(1, min(rows) - 1), min(DEPTH, max(rows) + 1) + 1):
        lines.append(f"{row:02} " + "".join(cells.get((column, row), " .") for column in columns))
    return "\n".join([*lines, f"+ in your reach, M mine, P probe. Rows run from 01 to {DEPTH}."])
