"""Whether a weapon can fire, and its chance to hit (2, 2.1 and the tactics of 3.7 to 3.9)."""

import math
from functools import lru_cache
from typing import NamedTuple

from pbem.games.xj7128.catalogue import WEAPONS
from pbem.games.xj7128.rules.movement import Pose
from pbem.games.xj7128.space import bearing, hours_apart
from pbem.games.xj7128.state import Ship
from pbem.tabletop.squares import Square, distance

CONFIGURED = 10
CLOSE_RANGE = 8
PER_SQUARE = 3
PER_SPEED = 4
MOST_SPEED = 5
ANY_DIRECTION = 6
_STERN = 4
"""A ship's stern is all that lies this many hours or more off its bow."""


class Aim(NamedTuple):
    """All that a shot depends on in the places and courses of the two ships."""

    squares: int
    off_bow: int
    """The hours, rounded up, between the firer's bow and the target."""
    astern: bool
    speed: int


@lru_cache(maxsize=1 << 16)
def _line(start: Square, goal: Square) -> tuple[int, float, float]:
    """The range, the bearing and the bearing back."""
    return distance(start, goal), bearing(start, goal), bearing(goal, start)


def aim(firer: Pose, target: Pose) -> Aim:
    squares, there, back = _line(firer.at, target.at)
    speed = min(target.speed, MOST_SPEED)
    if not squares:
        return Aim(0, 0, False, speed)
    off_bow = math.ceil(hours_apart(there, firer.heading))
    return Aim(squares, off_bow, hours_apart(back, target.heading) >= _STERN, speed)


def arc_of(ship: Ship, weapon: str, tactics: bool) -> int:
    """How many hours off the bow a weapon can point. A station fires in any direction (3.7)."""
    return WEAPONS[weapon].arc if tactics and ship.identity.hull != "station" else ANY_DIRECTION


def why_cannot_fire(ship: Ship, weapon: str, shot: Aim, tactics: bool) -> str:
    """Why a weapon cannot fire, or "" if it can."""
    if shot.squares > ship.loadout.ranges[weapon]:
        return "out of range"
    if shot.off_bow > arc_of(ship, weapon, tactics):
        return "out of arc"
    return ""


def table_chance(weapon: str, fields: bool, configured: bool) -> int:
    row = WEAPONS[weapon]
    if not fields:
        return row.bare
    return row.fielded - CONFIGURED if configured else row.fielded


def chance(
    ship: Ship,
    weapon: str,
    shot: Aim,
    hull: str,
    *,
    tactics: bool,
    fields: bool = True,
    configured: bool = False,
) -> int:
    """A ship's chance to hit, without its crew's modifier. `hull` is the target's class."""
    if not tactics:
        return table_chance(weapon, fields, configured)
    exposed = shot.astern and not configured and hull != "station"  # 3.9
    far = PER_SQUARE * max(0, shot.squares - CLOSE_RANGE)  # 3.8
    fast = 0 if ship.identity.hull == "station" else PER_SPEED * shot.speed
    return table_chance(weapon, fields and not exposed, configured) - far - fast
