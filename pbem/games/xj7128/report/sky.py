"""The colours and the far stars that every picture has."""

from random import Random

from pbem.engine.scene import Disc, Shape

NIGHT = "#0b1226"
GRID = "#18233f"
BOLD_GRID = "#2d3d66"
PALE = "#eef2ff"
DIM = "#9aa8cc"
REACH = "#1c4a52"
GOLD = "#ffd75e"
FLAME = "#ff7a5c"
SIDES = ("#62b6ff", "#ff8a80", "#7fe08a", "#ffd75e", "#d3a2ff", "#d5d9e2")


def far_stars(width: int, height: int) -> list[Shape]:
    """Far stars, the same in every picture."""
    rng = Random(7128)
    return [
        Disc((rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(0.5, 1.3), "#46557f")
        for _ in range(140)
    ]
