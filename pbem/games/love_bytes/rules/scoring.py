"""Points (rule 5) and the end of the game (rule 6)."""

from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.love_bytes.board import Award, Board, Ending
from pbem.games.love_bytes.pieces import PLAYERS, ROBOTS, SEATS, other
from pbem.games.love_bytes.state import State


def award(board: Board, ranger: str, points: int, reason: str, play: Play) -> None:
    """`reason` follows the Ranger's name: "destroyed R1"."""
    doubled = board.carriers.get("camera") == ranger
    if doubled:
        del board.carriers["camera"]
        points *= 2
    board.awards.append(Award(ranger, points, reason, doubled))
    board.last_scored = board.actions
    close_up = ", doubled by the camera" if doubled else ""
    total = board.scores()[ranger]
    play.announce(f"{ranger} {reason}: +{points}{close_up}, for a total of {total}.", "score")


def death_award(board: Board, room: str) -> tuple[int, str]:
    """Rule 5.1. Ask before anyone is removed, so that those who die together count each other."""
    if board.survivor != room:
        return 2, "died on air"
    if len(board.rangers_in(room)) > 1:
        return 3, "died defending the survivor, with company"
    return 4, "died defending the survivor alone"


def why_over(board: Board) -> str:
    """Rule 6.1. It is "" while the show goes on."""
    if board.rescued:
        return "The survivor is rescued."
    if not board.rangers:
        return "All four Rangers are dead."
    if len(board.destroyed) == len(ROBOTS):
        return "All six robots are destroyed."
    if board.actions >= board.max_actions:
        return f"Airtime has run out, at action {board.actions}."
    return ""


def finish(state: State, why: str, play: Play) -> None:
    """Rule 6.2."""
    play.reveal()
    play.announce(f"{why} Roll the credits.", "credits")
    play.announce(_unmasking(state), "unmask")
    scores = state.board.scores()
    best = max(scores.values())
    stars = [ranger for ranger, points in scores.items() if points == best]
    backers = [seat for seat in SEATS if state.backs[seat] in stars]
    if len(backers) == 1:
        winner = backers[0]
        verdict = f"{PLAYERS[winner]} wins: {state.backs[winner]} tops the bill with {best}."
    else:
        winner, face = (SEATS[0], "heads") if play.heads() else (SEATS[1], "tails")
        tie = "Both players' Rangers are" if backers else f"Nobody backed {listed(stars, 'or')},"
        verdict = f"{tie} top with {best}, so a coin decides: {face}"
        verdict += f", and {PLAYERS[winner]} wins."
    play.announce(verdict, "verdict")
    state.board.ending = Ending(winner, f"{why} {verdict}")


def walk_off(state: State, seat: str, play: Play) -> None:
    board = state.board
    board.agenda, board.action = [], None
    summary = f"{PLAYERS[seat]} has walked off the set, so {PLAYERS[other(seat)]} wins."
    board.ending = Ending(other(seat), summary)
    play.announce(board.ending.summary, "verdict")
    if state.backs:
        play.announce(_unmasking(state), "unmask")


def _unmasking(state: State) -> str:
    backings = (f"{PLAYERS[seat]} backed {state.backs[seat]}" for seat in SEATS)
    return f"The masks come off: {listed(backings)}."
