"""What must always be true of a game."""

from collections import Counter

from pbem.games.robot_factory.board import FACTORY, SEATS
from pbem.games.robot_factory.figures import cost
from pbem.games.robot_factory.rules.victory import LAST_TURN
from pbem.games.robot_factory.state import State


def audit(state: State) -> None:
    board = state.board
    squares = [square for unit in board.units for square in unit.figures]
    assert len(squares) == len(set(squares)), "two figures share a square"
    assert board.table.standable.issuperset([*squares, *board.objectives.values()])
    assert board.built == len(board.units_of(FACTORY)) <= 2 * board.turn * board.batch
    assert board.built == len(board.robots) + sum(board.scrapped.values()), "a robot is missing"
    assert board.turn <= LAST_TURN
    for seat in SEATS:
        squads = board.units_of(seat)
        assert sum(cost(squad.bought) for squad in squads) <= board.points
        assert all(Counter(each.figures.values()) <= Counter(each.bought) for each in squads)
        assert board.standing(seat) or board.outcome or not board.turn, "a dead army plays on"
