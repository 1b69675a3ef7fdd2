"""What a plan takes to have happened, after an order whose result is not yet known."""

from pbem.engine.orders import Order, V
from pbem.games.infected.state import State
from pbem.tabletop.supposing import suppose_misses


def suppose_done(state: State, seat: str, order: Order[State, V]) -> None:
    """Spend an order's AP and make its moves. Other sides' tokens stay tokens."""
    if not state.turn:
        # Nobody knows yet where PLACE AUTO will put the rest, so the plan leaves them out.
        state.reserve = [figure for figure in state.reserve if figure.square]
        return
    tokens = [each for each in state.figures.values() if each.hidden and each.side != seat]
    suppose_misses(state, seat, order)
    for token in tokens:
        token.hidden = True
