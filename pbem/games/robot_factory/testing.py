"""Positions and facts for case files, and the audit of a state."""

from collections import Counter
from collections.abc import Sequence
from typing import cast, get_args

from pbem.games.robot_factory.board import FACTORY, SEATS, Board, Step, Unit
from pbem.games.robot_factory.figures import KINDS, cost
from pbem.games.robot_factory.rules.victory import LAST_TURN, holder
from pbem.games.robot_factory.state import State
from pbem.games.robot_factory.zones import ZONE_NAMES
from pbem.tabletop.squares import Square

CASE_OPTIONS = {"model": "light", "holding": "alone"}
"""What a case plays with unless it names others, so that its dice outlast a change of default."""


def stage(board: Board, lines: Sequence[Sequence[str]]) -> State:
    for line in lines:
        _set(board, list(line))
    if board.turn:
        board.objectives = {SEATS[0]: 101, SEATS[1]: 7248} | board.objectives
    return State(board)


def _set(board: Board, line: list[str]) -> None:
    match line:
        case ["turn", number, seat, step] if seat in SEATS and step in get_args(Step):
            board.turn = int(number)
            board.to_act = seat
            board.step = cast(Step, step)
            board.sealed = SEATS
        case ["zones", name]:
            [board.deployment] = [key for key, pair in ZONE_NAMES.items() if name in pair]
        case ["squad", seat, name, *words] if seat in SEATS:
            figures = _figures(words)
            board.units.append(Unit(seat, name, figures, tuple(figures.values())))
        case ["unplaced", seat, name, count, kind] if seat in SEATS and kind in KINDS:
            board.units.append(Unit(seat, name, bought=(kind,) * int(count)))
        case ["robots", *squares]:
            for square in squares:
                board.built += 1
                board.units.append(Unit(FACTORY, f"R{board.built}", {int(square): board.robot}))
        case ["objective", seat, square] if seat in SEATS:
            board.objectives[seat] = int(square)
        case ["destroyed", seat, count] if seat in SEATS:
            board.scrapped[seat] = int(count)
        case _:
            raise ValueError(f"cannot set up {' '.join(line)}")


def _figures(words: Sequence[str]) -> dict[Square, str]:
    """Read kinds of figure, each followed by the squares of its figures."""
    if not words or words[0] not in KINDS:
        raise ValueError("a squad's squares follow a kind of figure")
    figures = {}
    kind = words[0]
    for word in words:
        if word in KINDS:
            kind = word
        else:
            figures[int(word)] = kind
    return figures


def fact(state: State, words: Sequence[str]) -> bool:
    board = state.board
    match list(words):
        case ["at", square, name]:
            unit = board.occupied().get(int(square))
            return (unit.name if unit else "nobody") == name
        case ["figures", seat, name, count]:
            unit = board.find(seat, name)
            return unit is not None and len(unit.figures) == int(count)
        case ["robots", count]:
            return len(board.robots) == int(count)
        case ["destroyed", seat, count] if seat in SEATS:
            return board.scrapped[seat] == int(count)
        case ["holder", square, seat]:
            return (holder(board, int(square)) or "nobody") == seat
        case ["turn", number, seat, step]:
            return (board.turn, board.to_act, board.step) == (int(number), seat, step)
        case ["zone", seat, name]:
            return board.zone_name(seat) == name
    raise ValueError(f"there is no fact {' '.join(words)}")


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
        assert board.standing(seat) or board.outcome or not board.turn, (
            "a destroyed army is still playing"
        )
