"""A move that the bot makes on its own view too."""

from pbem.games.infected.figures import Figure
from pbem.tabletop.squares import Square, square_name


def walk(figure: Figure, square: Square) -> list[str]:
    start = figure.square
    figure.square = square
    return [] if square == start else [f"MOVE {figure.name} TOWARD {square_name(square)}"]
