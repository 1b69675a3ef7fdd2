"""Points (rule 5) and the end of the game (rule 6)."""

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import counted, listed
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Award, Board, Ending
from pbem.games.love_bytes.pieces import PLAYERS, SEATS, other
from pbem.games.love_bytes.state import State


def award(board: Board, ranger: str, points: int, reason: str, play: Play) -> None:
    """Give a Ranger points. `reason` follows its name in a sentence: "destroyed R1"."""
    doubled = board.carriers.get("camera") == ranger
    points = board.points_for(ranger, points)
    if doubled:
        del board.carriers["camera"]
    board.awards.append(Award(ranger, points, reason, doubled))
    board.last_scored = board.actions
    camera = ", doubled by the camera" if doubled else ""
    total = board.scores()[ranger]
    play.announce(
        f"{ranger} {reason}: +{points}{camera}, for a total of {total}.",
        events.SCORE,
        seat=board.to_act,
        actors=[ranger],
        weight=Weight.MAJOR,
    )


def death_award(board: Board, room: str) -> tuple[int, str]:
    """The points and the reason for a death in this room (rule 5.1).

    Call it before anyone is removed, so that those who die together count each other.
    """
    if board.survivor != room:
        return 2, "died"
    if len(board.rangers_in(room)) > 1:
        return 3, "died defending the survivor with others"
    return 4, "died defending the survivor alone"


def why_over(board: Board) -> str:
    """Why the game is over (rule 6.1), or "" if it is not."""
    if board.rescued:
        return "The survivor is rescued."
    if not board.rangers:
        return "All four Rangers are dead."
    if not board.robots_left:
        return "All the robots are destroyed."
    if board.actions >= board.max_actions:
        return f"The limit of {counted(board.actions, 'action')} is reached."
    return ""


def leaders(scores: dict[str, int]) -> list[str]:
    best = max(scores.values())
    return [ranger for ranger, points in scores.items() if points == best]


def toss(play: Play) -> tuple[str, str]:
    """Toss a coin between the players. Return the winning seat and the coin's face."""
    return (SEATS[0], "heads") if play.heads() else (SEATS[1], "tails")


def finish(state: State, why: str, play: Play) -> None:
    """End the game and decide the winner (rule 6.2)."""
    play.reveal()
    play.announce(f"{why} The game is over.", events.END, weight=Weight.MAJOR)
    _reveal_backings(state, play)
    scores = state.board.scores()
    best = max(scores.values())
    top = leaders(scores)
    backers = [seat for seat in SEATS if state.backs[seat] in top]
    if len(backers) == 1:
        winner = backers[0]
        has = "has" if len(top) == 1 else "is the only backed Ranger of those with"
        verdict = f"{PLAYERS[winner]} wins: {state.backs[winner]} {has} the most points, {best}."
    else:
        winner, face = toss(play)
        tie = "Both players' Rangers are" if backers else f"Nobody backed {listed(top, 'or')},"
        verdict = f"{tie} top with {best}, so a coin decides: {face}"
        verdict += f", and {PLAYERS[winner]} wins."
    play.announce(verdict, events.VERDICT, seat=winner, weight=Weight.MAJOR)
    _close(state.board, Ending(winner, f"{why} {verdict}"))


def resign(state: State, seat: str, play: Play, how: str = "has left the game") -> None:
    play.reveal()
    summary = f"{PLAYERS[seat]} {how}, so {PLAYERS[other(seat)]} wins."
    _close(state.board, Ending(other(seat), summary))
    play.announce(summary, events.VERDICT, seat=other(seat), weight=Weight.MAJOR)
    if state.backs:
        _reveal_backings(state, play)


def _close(board: Board, ending: Ending) -> None:
    board.agenda = []
    board.action = None
    board.ending = ending


def _reveal_backings(state: State, play: Play) -> None:
    backings = (f"{PLAYERS[seat]} backed {state.backs[seat]}" for seat in SEATS)
    rangers = [state.backs[seat] for seat in SEATS]
    play.announce(
        f"{listed(backings)}.", events.BACKINGS_REVEALED, targets=rangers, weight=Weight.MAJOR
    )
