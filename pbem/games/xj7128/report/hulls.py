"""The outline of each class of ship."""

from pbem.engine.scene import Point
from pbem.games.xj7128.space import bow

# The right half of each outline, from bow to stern, in pixels to the side and forward.
_UNKNOWN = ((0, 20), (11, -13), (0, -6))
_HALVES = {
    "station": ((0, 17), (15, 8), (15, -8), (0, -17)),
    "carrier": ((0, 19), (5, 13), (13, 13), (13, -16), (0, -16)),
    "battleship": ((0, 21), (8, 9), (8, 1), (15, -2), (15, -11), (8, -11), (8, -17), (0, -17)),
    "clipper": ((0, 22), (9, -2), (5, -11), (10, -19), (0, -15)),
    "zephyr": ((0, 15), (18, -4), (18, -14), (7, -7), (0, -11)),
    "cruiser": ((0, 20), (13, -14), (0, -10)),
    "fighter": ((0, 17), (6, 1), (10, 0), (13, 9), (14, -10), (0, -8)),
    "skycar": ((0, 13), (7, 5), (7, -9), (0, -9)),
}


def outline(hull: str, at: Point, heading: int) -> tuple[Point, ...]:
    """The outline of a ship of this class, or a plain arrow if the class is not known."""
    right = _HALVES.get(hull, _UNKNOWN)
    left = [(-side, forward) for side, forward in reversed(right[1:-1])]
    east, south = bow(heading)
    x, y = at
    return tuple(
        (x + east * forward - south * side, y + south * forward + east * side)
        for side, forward in (*right, *left)
    )
