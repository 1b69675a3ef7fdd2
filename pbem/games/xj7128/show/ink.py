"""The colours and the night sky that both pictures share."""

from random import Random

from pbem.engine.scene import Disc, Shape

NIGHT, GRID, RULE = "#0b1226", "#18233f", "#2d3d66"
PALE, DIM, REACH = "#eef2ff", "#9aa8cc", "#1c4a52"
GOLD, FLAME = "#ffd75e", "#ff7a5c"
SIDES = ("#62b6ff", "#ff8a80", "#7fe08a", "#ffd75e", "#d3a2ff", "#d5d9e2")


def dust(width: int, height: int) -> list[Shape]:
    """Far stars, the same in every picture."""
    rng = Random(7128)
    return [
        Disc((rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(0.5, 1.3), "#46557f")
        for _ in range(140)
    ]
