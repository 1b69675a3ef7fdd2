"""What a plan takes to have happened, after an order whose result is not yet known."""

from pbem.engine.orders import Order, V
from pbem.games.robot_factory.rules.sequence import run_factory
from pbem.games.robot_factory.state import State
from pbem.games.robot_factory.zones import CENTRE
from pbem.tabletop.supposing import Misses, suppose_misses


def suppose_done(state: State, seat: str, order: Order[State, V]) -> None:
    """Spend a squad's attack with nobody harmed, or pass the robots' step with no robot moved."""
    board = state.board
    if order.verb == "PLACE":
        # Nobody knows yet where PLACE AUTO will put the rest, so the plan shows nothing new.
        board.units = [unit for unit in board.units if unit.figures or unit.owner != seat]
        board.objectives.setdefault(seat, CENTRE)
    elif order.verb == "HOLD":
        run_factory(state, Misses())
    else:
        suppose_misses(state, seat, order)
