"""The quadrant's geometry: headings by the clock, and the squares that a ship crosses (3.1)."""

import math
from functools import cache
from typing import NamedTuple

from pbem.tabletop.squares import Square, column_of, distance, row_of, square_at

WIDTH, DEPTH = 24, 37
CENTRE = square_at(WIDTH // 2, DEPTH // 2)
HOURS = range(1, 13)


class Course(NamedTuple):
    squares: tuple[Square, ...]
    """The squares crossed inside the quadrant, starting with where the ship was."""
    leaves: bool


def is_inside(square: Square) -> bool:
    return _holds(column_of(square), row_of(square))


def _holds(column: int, row: int) -> bool:
    return 1 <= column <= WIDTH and 1 <= row <= DEPTH


def bow(heading: float) -> tuple[float, float]:
    """One unit along a heading, eastward and southward."""
    angle = heading * math.pi / 6
    return math.sin(angle), -math.cos(angle)


def round_away(length: float) -> int:
    """Round halves away from zero. The inner rounding fixes sines such as 0.49999999999999994."""
    return int(math.copysign(math.floor(round(abs(length), 6) + 0.5), length))


def step(start: Square, heading: float, length: int) -> Square:
    """The square that lies this far along a heading. It must be inside the quadrant."""
    east, south = bow(heading)
    return start + square_at(round_away(east * length), round_away(south * length))


@cache
def course(start: Square, heading: int, speed: int) -> Course:
    east, south = bow(heading)
    squares = [start]
    for length in range(1, speed + 1):
        column = column_of(start) + round_away(east * length)
        row = row_of(start) + round_away(south * length)
        if not _holds(column, row):
            return Course(tuple(squares), True)
        if (square := square_at(column, row)) != squares[-1]:
            squares.append(square)
    return Course(tuple(squares), False)


def bearing(start: Square, goal: Square) -> float:
    """The direction from one square to another, in hours from -6 to 6."""
    east, north = column_of(goal) - column_of(start), row_of(start) - row_of(goal)
    return math.atan2(east, north) * 6 / math.pi


def hour(hours: float) -> int:
    return round(hours) % 12 or 12


def hours_apart(one: float, other: float) -> float:
    return abs((one - other + 6) % 12 - 6)


def headings(heading: int, turning: int) -> list[int]:
    """The headings within `turning` hours of this one, from left to right."""
    return [hour(heading + turn) for turn in range(-turning, turning + 1)]


def speeds(speed: int, acceleration: int) -> range:
    return range(max(0, speed - acceleration), speed + acceleration + 1)


def toward(start: Square, goal: Square, reach: int) -> Square:
    if distance(start, goal) <= reach:
        return goal
    east, south = column_of(goal) - column_of(start), row_of(goal) - row_of(start)
    share = reach / math.hypot(east, south)
    return square_at(column_of(start) + int(east * share), row_of(start) + int(south * share))
