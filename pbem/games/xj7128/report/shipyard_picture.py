"""The picture of the classes that a duel's seats can buy."""

from functools import cache

from pbem.engine.scene import Backdrop, Box, Label, Polygon, Scene, Shape
from pbem.games.xj7128.catalogue import HULLS
from pbem.games.xj7128.report.hulls import outline
from pbem.games.xj7128.report.sky import DIM, GOLD, NIGHT, PALE, SIDES, far_stars

_WIDTH = 720
_ROW = 44
_BAR_START = 340
_PER_POINT = 1.9


def draw_shipyard(budget: int) -> Scene:
    title = Label((30, _ROW * 0.8), f"You have {budget}", 26, GOLD, True, "left")
    return Scene(_backdrop(), (title,), "The price and the structure of each class of ship.")


@cache
def _backdrop() -> Backdrop:
    height = _ROW * (len(HULLS) + 2)
    shapes: list[Shape] = far_stars(_WIDTH, height)
    shapes.append(Label((_BAR_START - 30, _ROW * 0.8), "price", 22, DIM, align="right"))
    shapes.append(Label((_BAR_START, _ROW * 0.8), "structure", 22, DIM, align="left"))
    for row, (name, hull) in enumerate(HULLS.items(), 2):
        y = _ROW * row
        length = hull.structure * _PER_POINT
        shapes += [
            Polygon(outline(name, (40, y), 3), SIDES[0]),
            Label((72, y), name.upper(), 25, PALE, align="left"),
            Label((_BAR_START - 30, y), str(hull.price), 25, GOLD, True, "right"),
            Box((_BAR_START + length / 2, y), (length, 22), SIDES[0], radius=5),
            Label((_BAR_START + length + 10, y), str(hull.structure), 22, DIM, align="left"),
        ]
    return Backdrop(_WIDTH, height, NIGHT, tuple(shapes))
