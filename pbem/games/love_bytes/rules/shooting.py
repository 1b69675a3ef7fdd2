"""Shots (rules 3.1 and 3.4), Medical's second toss and the baby's blood (rule 4)."""

from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.love_bytes.board import Board, Step
from pbem.games.love_bytes.pieces import MEDICAL
from pbem.games.love_bytes.rules.scoring import award, death_award

_SCRAPPED = (
    "The sponsor would like to see that again in slow motion.",
    "Its warranty expired yesterday.",
    "The pieces will be auctioned after the show.",
)
_MISSED = (
    "The scenery takes it badly.",
    "It will look closer in the edit.",
    "The pose, at least, was perfect.",
)
_MOURNED = (
    "A tribute montage was ready suspiciously soon.",
    "Ratings soar.",
    "We pause for a respectful word from our sponsor.",
)


def shoot_robot(board: Board, ranger: str, robot: str, play: Play) -> None:
    hit = play.heads()
    shot, where = f"{ranger} fires at {robot}", [board.rangers[ranger], board.robots[robot]]
    if not hit:
        play.announce(f"{shot}: tails, a miss. {_quip(board, _MISSED)}", "shot", where)
        return
    play.announce(f"{shot}: heads, destroyed. {_quip(board, _SCRAPPED)}", "shot", where)
    del board.robots[robot]
    board.destroyed.append(robot)
    board.eventful = True
    award(board, ranger, 2, f"destroyed {robot}", play)


def shoot_ranger(board: Board, robot: str, ranger: str, play: Play) -> None:
    room = board.rangers[ranger]
    shot = f"{robot} fires at {ranger}"
    if not play.heads():
        play.announce(f"{shot}: tails, a miss. {ranger} must flee.", "shot", [room])
        award(board, ranger, 1, f"survived {robot}'s shot", play)
        board.agenda.append(Step("flee", room, ranger))
        return
    play.announce(f"{shot}: heads, a hit.", "shot", [room])
    if room == MEDICAL:
        if play.heads():
            play.announce(f"Medical tosses again: heads. {ranger} sits up and asks for make-up.")
            award(board, ranger, 1, f"survived {robot}'s shot, thanks to Medical", play)
            return
        play.announce("Medical tosses again: tails. The doctor was only an actor.")
    _kill(board, ranger, play)


def _kill(board: Board, ranger: str, play: Play) -> None:
    room = board.rangers[ranger]
    play.announce(f"{ranger} is dead. {_quip(board, _MOURNED)}", "death", [room])
    bystanders = []
    if board.carriers.get("baby") == ranger:
        del board.carriers["baby"]
        bystanders = [each for each in board.rangers_in(room) if each != ranger]
        splashed = f" Its blood kills {listed(bystanders)}." if bystanders else ""
        play.announce(f"The baby leaves the show too.{splashed}", "death", [room])
    points, reason = death_award(board, room)
    for dead in (ranger, *bystanders):
        del board.rangers[dead]
        award(board, dead, points, reason, play)
    board.eventful = True


def _quip(board: Board, lines: tuple[str, ...]) -> str:
    return lines[board.actions % len(lines)]
