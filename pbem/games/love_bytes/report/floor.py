"""The empty station: where each room lies in the picture, and its backdrop."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from pbem.engine.scene import Area, Backdrop, Box, Disc, Label, Point, Shape, rectangle
from pbem.games.love_bytes.pieces import AIRLOCK, ARMORY, MEDICAL, OBSERVATION, SECURITY
from pbem.games.love_bytes.station import Station

ROOM = 164
PITCH = 190
"""From the centre of one room to the centre of the next."""
HEADER = 58
FOOTER = 104
DARK = "#1b1d33"
SPACE = "#14162b"
WHITE = "#ffffff"
_MARGIN = 8
_NARROWEST = 4
_HULL = "#8d97b8"
_PLAIN = "#e9ecf5"
_NAMED = {
    AIRLOCK: ("#d2ecf7", "rescue ends here"),
    ARMORY: ("#fbdfc4", "shoot next door"),
    MEDICAL: ("#d5f2dc", "a second chance"),
    SECURITY: ("#fbf1bd", "move the door"),
    OBSERVATION: ("#e6d9fa", "peek at a blip"),
}


@dataclass(frozen=True)
class Floor:
    backdrop: Backdrop
    centres: dict[str, Point]

    def between(self, room: str, beyond: str) -> Point:
        (x1, y1), (x2, y2) = self.centres[room], self.centres[beyond]
        return (x1 + x2) / 2, (y1 + y2) / 2


@lru_cache(maxsize=32)
def floor_of(station: Station) -> Floor:
    xs, ys = zip(*station.cells.values(), strict=True)
    width = max(_NARROWEST, max(xs) - min(xs) + 1) * PITCH + 2 * _MARGIN
    height = HEADER + (max(ys) - min(ys) + 1) * PITCH + FOOTER
    left = width / 2 - (max(xs) + min(xs)) / 2 * PITCH
    top = HEADER + PITCH / 2 - min(ys) * PITCH
    centres = {room: (left + x * PITCH, top + y * PITCH) for room, (x, y) in station.tiles}
    shapes = _stars(width, height)
    for room, (x, y) in centres.items():
        for beyond in station.touching(room):
            middle = (x + centres[beyond][0]) / 2, (y + centres[beyond][1]) / 2
            shapes.append(Box(middle, (58, 58), _HULL))
    for room, centre in centres.items():
        shapes += _room(room, centre)
    areas = tuple(_area(room, centre) for room, centre in centres.items())
    return Floor(Backdrop(width, height, SPACE, tuple(shapes), areas), centres)


def _area(room: str, centre: Point) -> Area:
    about = f"{room}: {_NAMED[room][1]}" if room in _NAMED else f"Room {room}"
    return Area(room, rectangle(centre, (ROOM, ROOM)), about)


def _stars(width: int, height: int) -> list[Shape]:
    sky = Random(4999)
    spots = ((sky.uniform(0, width), sky.uniform(HEADER, height - FOOTER)) for _ in range(90))
    return [Disc(spot, sky.choice((1, 1, 2)), "#5d6494") for spot in spots]


def _room(room: str, centre: Point) -> list[Shape]:
    x, y = centre
    fill, effect = _NAMED.get(room, (_PLAIN, ""))
    walls = Box(centre, (ROOM, ROOM), fill, _HULL, 4, 16)
    if not effect:
        return [walls, Label((x - ROOM / 2 + 14, y - 56), room, 36, DARK, bold=True, align="left")]
    name = Label((x, y - 61), room, 22, DARK, bold=True)
    return [walls, name, Label((x, y - 39), effect, 17, "#4a4e6b")]
