"""What has just happened, drawn under the counters: moves, fire and losses."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from pbem.engine.events import Event
from pbem.engine.scene import Label, Point, Shape, Stroke
from pbem.games.olympica.board import hex_of, read_spot
from pbem.games.olympica.events import (
    COMPEL,
    DEATH,
    FIRE,
    FLY,
    MOVE,
    RETREAT,
    SHIFT,
    TURN,
    ends_of_attack,
)
from pbem.games.olympica.report import colours
from pbem.tabletop.hexes import Hex

_MOVES = (
    MOVE,
    FLY,
    COMPEL,
    RETREAT,
    SHIFT,
)
_CLEARANCE = 13
"""How far short of a hex's centre an arrow stops, so that a counter there does not hide it."""
_MOST_ARROWS = 12
"""More than this many, at full length, hide the hex numbers in a melee."""
_DRAWN = (*_MOVES, FIRE, DEATH)


def _hexes_of(event: Event) -> list[Hex]:
    places = ends_of_attack(event) if event.kind == FIRE else event.places
    return [hex_of(spot) for spot in map(read_spot, places) if spot is not None]


def arrows_of(
    events: Sequence[Event], centres: Mapping[Hex, Point], occupied: Collection[Hex] = ()
) -> Iterator[Shape]:
    """In a busy turn, only each move's last step and each attack's nearest firer get an arrow.

    A loss gets a cross, with the counter's id if no other counter is there to hide it.
    """
    paths: list[list[Point]] = []
    attacks: list[tuple[Point, list[Point]]] = []
    losses: dict[Hex, str] = {}
    for event in _last_turn(events):
        points = [centres[hex_] for hex_ in _hexes_of(event) if hex_ in centres]
        if event.kind in _MOVES and len(set(points)) > 1:
            # A step between levels stays in its hex.
            paths.append([at for at, _ in groupby(points)])
        elif event.kind == FIRE and points:
            target = points[0]
            firers = sorted(set(points) - {target}, key=lambda at: (math.dist(at, target), at))
            attacks.append((target, firers))
        elif event.kind == DEATH and points:
            losses[_hexes_of(event)[0]] = " ".join(event.targets[:1])
    if len(paths) + sum(len(firers) for _, firers in attacks) > _MOST_ARROWS:
        paths = [path[-2:] for path in paths]
        attacks = [(target, firers[:1]) for target, firers in attacks]
    yield from (move_arrow(_short(path)) for path in paths)
    shots = [fire_arrow(_short([at, target])) for target, firers in attacks for at in firers]
    yield from dict.fromkeys(shots)
    for hex_, name in losses.items():
        x, y = centres[hex_]
        yield from cross((x, y - 3))
        if name and hex_ not in occupied:
            yield Label((x, y + 8), name, 8, colours.FIRE, bold=True, halo=colours.WHITE)


def combat_hexes(events: Sequence[Event]) -> list[Hex]:
    """The hexes of the shots and losses that are drawn."""
    combat = (event for event in _last_turn(events) if event.kind in (FIRE, DEATH))
    return [hex_ for event in combat for hex_ in _hexes_of(event)]


def _last_turn(events: Sequence[Event]) -> list[Event]:
    """The latest player-turn with anything to draw. Two turns' arrows would be hard to read."""
    drawn: list[Event] = []
    for event in reversed(events):
        if event.kind == TURN and drawn:
            break
        if event.kind in _DRAWN:
            drawn.append(event)
    return drawn[::-1]


def move_arrow(points: tuple[Point, ...]) -> Stroke:
    return Stroke(points, colours.PATH, 1, arrow=True)


def fire_arrow(points: tuple[Point, ...]) -> Stroke:
    return Stroke(points, colours.FIRE, 1.1, dashed=True, arrow=True)


def cross(at: Point) -> list[Shape]:
    x, y = at
    return [Stroke(((x - way, y - 5), (x + way, y + 5)), colours.FIRE, 2.5) for way in (5, -5)]


def _short(points: Sequence[Point]) -> tuple[Point, ...]:
    *start, end = points
    (x, y) = start[-1]
    share = 1 - _CLEARANCE / math.dist(start[-1], end)
    return *start, (round(x + (end[0] - x) * share), round(y + (end[1] - y) * share))
