"""The end of the game (4)."""

from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.play import Play
from pbem.engine.wording import counted
from pbem.games.robot_factory.board import COLOURS, FACTORY, SEATS, Board, other
from pbem.games.robot_factory.events import BOTH_DESTROYED, END_ROLL
from pbem.tabletop.squares import Square

GOES_ON = {5: 3, 6: 4}
"""After these full turns, the roll that the game needs to go on (4.1)."""
LAST_TURN = 7


def holder(board: Board, objective: Square) -> str | None:
    """Say which seat holds an objective (4.2). Any robot near it denies it to both."""
    near = board.near(objective)
    return None if near[FACTORY] else holder_but_for_robots(board, objective)


def holder_but_for_robots(board: Board, objective: Square) -> str | None:
    near = board.near(objective)
    fewer, more = sorted(SEATS, key=near.__getitem__)
    is_contested = near[fewer] == near[more] or (near[fewer] and not board.by_majority)
    return None if is_contested else more


def objectives_held(board: Board, seat: str) -> int:
    return sum(holder(board, objective) == seat for objective in board.objectives.values())


def check_last_turn(board: Board, play: Play) -> None:
    """After a full turn, end the game if it was the last (4.1)."""
    over = board.turn >= LAST_TURN
    if needed := GOES_ON.get(board.turn):
        over = play.roll() < needed
        verdict = "it ends" if over else "it goes on"
        text = f"After turn {board.turn} the game needs a roll of {needed}+ to go on: {verdict}."
        play.announce(text, END_ROLL, weight=Weight.MAJOR if over else Weight.NOTABLE)
    if over:
        board.outcome = _score(board)


def check_destroyed_armies(board: Board, play: Play) -> None:
    fallen = [seat for seat in SEATS if not board.standing(seat)]
    if len(fallen) == len(SEATS):
        play.announce("Both armies are destroyed.", BOTH_DESTROYED, weight=Weight.MAJOR)
        board.outcome = _score(board)
    elif fallen:
        board.outcome = _win(other(fallen[0]), f"as {COLOURS[fallen[0]]}'s army is destroyed")


def concede(board: Board, seat: str) -> None:
    board.outcome = _win(other(seat), f"as {COLOURS[seat]} has resigned")


def _score(board: Board) -> Outcome:
    scores = {seat: (objectives_held(board, seat), board.scrapped[seat]) for seat in SEATS}
    loser, winner = sorted(SEATS, key=scores.__getitem__)
    (held, robots), (fewer, fewer_robots) = scores[winner], scores[loser]
    objectives = counted(held, "objective")
    if held > fewer:
        return _win(winner, f"holding {objectives} to {fewer}")
    if robots > fewer_robots:
        return _win(
            winner, f"by {robots} to {fewer_robots} in robots destroyed, at {objectives} each"
        )
    summary = f"A draw: each army holds {objectives} and destroyed {counted(robots, 'robot')}."
    return Outcome("draw", (), summary)


def _win(seat: str, how: str) -> Outcome:
    return Outcome(seat, (seat,), f"{COLOURS[seat]} wins, {how}.")
