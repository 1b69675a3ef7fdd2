"""The sequence of play (3). It runs by itself until a player has a choice to make (3.4)."""

from collections.abc import Collection, Sequence

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.robot_factory.board import COLOURS, FACTORY, SEATS, other
from pbem.games.robot_factory.events import FACTORY_OFF, LIST_IN, TURN
from pbem.games.robot_factory.rules import auto, deployment, robots
from pbem.games.robot_factory.rules.readiness import ROBOTS
from pbem.games.robot_factory.rules.victory import check_last_turn
from pbem.games.robot_factory.state import ALL, ASK, AUTO, State
from pbem.games.robot_factory.zones import CENTRE, NEAR
from pbem.tabletop.events import places
from pbem.tabletop.squares import Square


def finish(state: State, seat: str, play: Play) -> None:
    """Carry out DONE."""
    board = state.board
    if board.step == "lists":
        _seal(state, seat, play)
        return
    if board.step == "deploy":
        deployment.check_deployed(board, seat)
    if seat != board.first:
        check_last_turn(board, play)
        if board.outcome:
            return
        board.turn += 1
    board.to_act = other(seat)
    board.spent = ()
    board.walked = ()
    board.fired = ()
    if board.turn:
        _begin_turn(state, play)


def _seal(state: State, seat: str, play: Play) -> None:
    board = state.board
    if not state.secrets[seat].army:
        raise Refused("Your list is empty.", "1.1", "Buy a SQUAD, or send ARMY AUTO.")
    if board.sealed:
        play.reveal()
    board.sealed += (seat,)
    play.announce(f"{COLOURS[seat]}'s army list is in.", LIST_IN, seat=seat)
    if len(board.sealed) == len(SEATS):
        deployment.open_lists(state, play)


def _begin_turn(state: State, play: Play) -> None:
    board = state.board
    board.step = "hold"
    play.announce(f"{COLOURS[board.to_act]}'s turn {board.turn} begins.", TURN, seat=board.to_act)
    if not robots.holdable(board):
        hold(state, (), play)
        return
    play.reveal()
    standing = state.secrets[board.to_act].hold
    if standing != (ASK,):
        hold(state, standing, play)


def hold(state: State, wanted: Collection[str], play: Play) -> None:
    """Run the robots (3.1), holding those wanted that may be held, and go on to building (3.2)."""
    board = state.board
    held = [name for name in robots.holdable(board) if name in wanted or ALL in wanted]
    robots.run_robots(board, held, play)
    if board.outcome:
        return
    if board.robots:
        _upset_plans(state, play)
    run_factory(state, play)


def run_factory(state: State, play: Play) -> None:
    """Build the new robots (3.2), or stop to ask where they go."""
    board = state.board
    board.step = "build"
    if robots.switched_off(board):
        text = f'The factory builds nothing: a figure is within {NEAR}" of its off switch.'
        play.announce(text, FACTORY_OFF, places(CENTRE))
        board.step = "move"
    elif len(free := robots.free_yard(board)) <= board.batch:
        build(state, sorted(free), play)
    else:
        play.reveal()
        if state.secrets[board.to_act].build == AUTO:
            build_auto(state, play)


def build_auto(state: State, play: Play) -> None:
    build(state, auto.build_squares(state.board), play)
    _upset_plans(state, play)


def build(state: State, squares: Sequence[Square], play: Play) -> None:
    if squares:
        robots.build(state.board, squares, play)
    state.board.step = "move"


def _upset_plans(state: State, play: Play) -> None:
    """Have this mail's later orders skipped, not refused, if the robots made them impossible."""
    board = state.board
    play.upset(ROBOTS, *(unit.name for unit in board.standing(board.to_act, FACTORY)))
