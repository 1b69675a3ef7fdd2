"""Previews orders that roll dice, by supposing that every attack misses."""

from contextlib import suppress

from pbem.engine.orders import Order, Refused, S, V
from pbem.engine.play import Play, Uncertain


class Misses(Play):
    """A play in which every die is a 1, so that an attack is spent and harms nobody."""

    def __init__(self) -> None:
        super().__init__(None)

    def roll(self, sides: int = 6, *, secret: bool = False) -> int:
        return 1

    def reveal(self) -> None:
        """Do nothing. The state is an imagined one, so it holds no secret."""


def suppose_misses(state: S, seat: str, order: Order[S, V]) -> None:
    """Apply an order to an imagined state, as if all its attacks had missed."""
    with suppress(Refused, Uncertain):
        order.apply(state, seat, Misses())
