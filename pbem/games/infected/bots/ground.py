"""What the bots ask of the ground: where a figure can get to, and how safe it is there."""

from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import INCHES
from pbem.games.infected.rules.moving import blockers
from pbem.games.infected.state import View
from pbem.tabletop.routes import reach
from pbem.tabletop.squares import Square, column_of, distance, row_of
from pbem.tabletop.table import Table

_DANGEROUS = 16
"""The inches within which a gun is worth avoiding."""


def walkable(view: View, figure: Figure, ap: int) -> list[Square]:
    """Free squares within so many AP, the cheapest first. Its own square is the first."""
    squares = reach(view.table, figure.square, ap * INCHES.stride, blockers(view, figure))
    taken = view.occupants
    return [at for at in squares if at == figure.square or at not in taken]


def to_edge(table: Table, square: Square) -> int:
    column, row = column_of(square), row_of(square)
    return min(column - 1, row - 1, table.width - column, table.depth - row)


def danger(view: View, square: Square, gunmen: list[Square]) -> float:
    """Guns count for more the nearer they are, and double if they already see the square."""
    sees = view.sight.sees
    return sum(
        (_DANGEROUS - inches) / _DANGEROUS * (1 + sees(at, square))
        for at in gunmen
        if (inches := distance(at, square)) < _DANGEROUS
    )
