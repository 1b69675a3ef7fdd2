"""Finds the squad and the target that an order names, and checks that it may act now (1.2)."""

import re

from pbem.engine.orders import Refused
from pbem.engine.wording import counted
from pbem.games.robot_factory.board import COLOURS, FACTORY, OWN_STEPS, Board, Step, Unit, other

NEAREST, ROBOTS, EVERY = "Nearest", "Robots", "All"
"""Words that may replace a name. They are capitalised as names are."""
ROBOT_NAME = re.compile(r"R\d{1,3}")
_DONE_IT = {"move": "moved", "fire": "fired", "assault": "assaulted"}


def own_squad(board: Board, seat: str, name: str) -> Unit:
    """Find a squad of this seat that is on the table, or has not been placed yet."""
    squad = board.find(seat, name)
    fit = [each for each in board.units_of(seat) if each.figures or board.step == "deploy"]
    if squad and squad in fit:
        return squad
    legal = f"Your squads are {', '.join(each.name for each in fit)}."
    if squad:
        raise Refused(f"{name} has been destroyed.", legal=legal, about=[name])
    if ROBOT_NAME.fullmatch(name):
        raise Refused("Robots take no orders but HOLD.", "3.1", legal)
    raise Refused(f"You have no squad called {name}.", legal=legal)


def targets(board: Board, seat: str, name: str) -> list[Unit]:
    """Find one enemy squad or robot, or with robots=mob all the robots (3.3)."""
    if name == ROBOTS and not board.mob:
        reason = "Each robot is a target of its own, as this game is not played with robots=mob."
        raise Refused(reason, "3.3", _target_list(board, seat))
    if name == ROBOTS:
        if not board.robots:
            raise Refused("No robot is left.", "3.3", _target_list(board, seat), [ROBOTS])
        return board.robots
    unit = board.find(other(seat), name) or board.find(FACTORY, name)
    if unit and unit.figures:
        return [unit]
    if unit:
        reason = f"{unit.title} is already destroyed."
    elif board.find(seat, name):
        reason = f"{name} is your own squad."
    else:
        reason = f"{name} is neither a {COLOURS[other(seat)]} squad nor a robot."
    raise Refused(reason, "1.2", _target_list(board, seat), [name])


def check_battle(board: Board) -> None:
    if board.step == "lists":
        legal = "Buy an army with SQUAD or ARMY AUTO, and send DONE."
        raise Refused("The armies are not on the table yet.", "1.1", legal)
    if board.step == "deploy":
        raise Refused("The battle has not begun.", "2.1", "PLACE your squads, and send DONE.")


def check_step(board: Board, step: Step) -> None:
    check_battle(board)
    if board.step in OWN_STEPS[OWN_STEPS.index(step) + 1 :]:
        reason = f"A squad has {_DONE_IT[board.step]}, which closed the {step} step."
        raise Refused(
            reason, "1.2", f"You may still {' or '.join(open_steps(board))}, or send DONE."
        )


def open_steps(board: Board) -> tuple[Step, ...]:
    return OWN_STEPS[OWN_STEPS.index(board.step) :] if board.step in OWN_STEPS else OWN_STEPS


def ready_squad(board: Board, seat: str, name: str, step: Step) -> Unit:
    check_step(board, step)
    squad = own_squad(board, seat, name)
    if (name, step) in board.spent:
        rest = ", ".join(each.name for each in ready_squads(board, seat, step))
        legal = f"These have not: {rest}." if rest else "All your other squads have too."
        raise Refused(f"{name} has already {_DONE_IT[step]} this turn.", "1.2", legal)
    return squad


def ready_squads(board: Board, seat: str, step: Step) -> list[Unit]:
    return [squad for squad in board.standing(seat) if (squad.name, step) not in board.spent]


def spend(board: Board, squad: Unit, step: Step) -> None:
    board.step = step
    board.spent += ((squad.name, step),)


def _target_list(board: Board, seat: str) -> str:
    names = [unit.name for unit in board.enemies(seat)]
    more = f" and {counted(len(names) - 12, 'other')}" if len(names) > 12 else ""
    return f"The targets are {', '.join(names[:12])}{more}."
