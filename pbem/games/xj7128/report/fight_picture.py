"""The picture of a personal fight: a row for each fighter, along a line marked in metres."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from pbem.engine.events import Event
from pbem.engine.scene import Area, Backdrop, Disc, Label, Point, Scene, Shape, Stroke, rectangle
from pbem.games.xj7128.events import FIGHTER_HIT, FIGHTER_MISSED
from pbem.games.xj7128.report.sky import BOLD_GRID, DIM, FLAME, NIGHT, PALE, SIDES
from pbem.games.xj7128.state import REFEREE, Fight, Fighter
from pbem.games.xj7128.wording import spell_condition

_WIDTH = 720
_MARGIN = 50
_ROW = 84
_FOOT = 60
_MARKS = 6
"""How many stretches the line is divided into."""


def draw_fight(fight: Fight, viewer: str, events: Sequence[Event]) -> Scene:
    fighters = [fighter for fighter in fight.fighters.values() if not fighter.fled]
    start = min(fighter.at for fighter in fighters)
    length = max(fighter.at for fighter in fighters) - start
    stretch = 1 + int(length / _MARKS)
    scale = (_WIDTH - 2 * _MARGIN) / (_MARKS * stretch)
    spots = {
        fighter.name: (_MARGIN + (fighter.at - start) * scale, _ROW * (row + 0.75))
        for row, fighter in enumerate(fighters)
    }
    foot = _ROW * len(fighters) + _FOOT * 0.6
    shapes: list[Shape] = [
        Label((_MARGIN + mark * stretch * scale, foot), f"{mark * stretch} m", 22, DIM)
        for mark in range(_MARKS + 1)
    ]
    for event in events:
        ends = tuple(spots[name] for name in (*event.actors, *event.targets) if name in spots)
        if event.kind in (FIGHTER_HIT, FIGHTER_MISSED) and len(ends) == 2:
            hit = event.kind == FIGHTER_HIT
            shapes.append(Stroke(ends, FLAME if hit else DIM, 3 if hit else 1, dashed=not hit))
    pieces = []
    for fighter in fighters:
        at = spots[fighter.name]
        shapes += _figure(fighter, at, viewer)
        about = f"{fighter.name}: {spell_condition(fighter)}"
        pieces.append(Area(fighter.name, rectangle(at, (_ROW, _ROW)), about))
    alt = f"The fight in round {fight.round}: {', '.join(spots)}."
    return Scene(_backdrop(len(fighters)), tuple(shapes), alt, pieces=tuple(pieces))


def _figure(fighter: Fighter, at: Point, viewer: str) -> list[Shape]:
    colour = SIDES[fighter.side]
    x, y = at
    is_left = x < _WIDTH / 2
    x += 30 if is_left else -30
    name = f"{fighter.name} (you)" if fighter.seat == viewer != REFEREE else fighter.name
    align: Literal["left", "right"] = "left" if is_left else "right"
    return [
        Disc(at, 18, NIGHT if fighter.out else colour, colour, 3),
        Label((x, y - 13), name, 25, PALE, True, align, NIGHT),
        Label((x, y + 15), spell_condition(fighter), 22, DIM, False, align, NIGHT),
    ]


@cache
def _backdrop(rows: int) -> Backdrop:
    xs = (_MARGIN + mark * (_WIDTH - 2 * _MARGIN) / _MARKS for mark in range(_MARKS + 1))
    lines = tuple(Stroke(((x, 16), (x, _ROW * rows + 14)), BOLD_GRID) for x in xs)
    return Backdrop(_WIDTH, _ROW * rows + _FOOT, NIGHT, lines)
