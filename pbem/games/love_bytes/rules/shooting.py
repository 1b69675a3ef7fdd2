"""Shots (rules 3.1 and 3.4), Medical's second toss and the baby's blood (rule 4)."""

from functools import partial

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Board, Step
from pbem.games.love_bytes.pieces import MEDICAL
from pbem.games.love_bytes.rules.scoring import award, death_award

_DESTROYED = (
    "The sponsor would like to see that again in slow motion.",
    "Its warranty expired yesterday.",
    "The pieces will be auctioned after the show.",
)
_MISSED = (
    "A wall is badly hurt.",
    "It will look closer on television.",
    "The pose, at least, was perfect.",
)
_KILLED = (
    "The farewell video was ready surprisingly soon.",
    "More people are watching than ever.",
    "We pause for a respectful advertisement.",
)


def shoot_robot(board: Board, ranger: str, robot: str, play: Play) -> None:
    hit = play.heads()
    if hit:
        result = f"heads, destroyed. {_comment(board, _DESTROYED)}"
    else:
        result = f"tails, a miss. {_comment(board, _MISSED)}"
    play.announce(
        f"{ranger} fires at {robot}: {result}",
        events.SHOT,
        [board.rangers[ranger], board.robots[robot]],
        seat=board.to_act,
        actors=[ranger],
        targets=[robot],
        weight=Weight.MAJOR if hit else Weight.ROUTINE,
    )
    if not hit:
        return
    del board.robots[robot]
    board.destroyed.append(robot)
    board.eventful = True
    award(board, ranger, 2, f"destroyed {robot}", play)


def shoot_ranger(board: Board, robot: str, ranger: str, play: Play) -> None:
    room = board.rangers[ranger]
    tell = partial(
        play.announce,
        places=[room],
        seat=board.to_act,
        actors=[robot],
        targets=[ranger],
        weight=Weight.NOTABLE,
    )
    shot = f"{robot} fires at {ranger}"
    if not play.heads():
        tell(f"{shot}: tails, a miss. {ranger} must flee.", events.SHOT)
        award(board, ranger, 1, f"survived {robot}'s shot", play)
        board.agenda.append(Step("flee", room, ranger))
        return
    tell(f"{shot}: heads, a hit.", events.SHOT)
    if room == MEDICAL:
        if play.heads():
            tell(f"Medical gives a second toss: heads. {ranger} survives.", events.MEDICAL)
            award(board, ranger, 1, f"survived {robot}'s shot, thanks to Medical", play)
            return
        tell("Medical gives a second toss: tails. The doctor was only an actor.", events.MEDICAL)
    _kill(board, robot, ranger, play)


def victims(board: Board, ranger: str) -> list[str]:
    """A Ranger that is shot dead, and then those whom the blood of its baby would kill."""
    has_baby = board.carriers.get("baby") == ranger
    beside = board.rangers_in(board.rangers[ranger]) if has_baby else []
    return [ranger, *(each for each in beside if each != ranger)]


def _kill(board: Board, robot: str, ranger: str, play: Play) -> None:
    room = board.rangers[ranger]
    tell = partial(
        play.announce, kind=events.DEATH, places=[room], seat=board.to_act, weight=Weight.MAJOR
    )
    tell(f"{ranger} is dead. {_comment(board, _KILLED)}", actors=[robot], targets=[ranger])
    bystanders = victims(board, ranger)[1:]
    if board.carriers.get("baby") == ranger:
        del board.carriers["baby"]
        blood = f" Its blood kills {listed(bystanders)}." if bystanders else ""
        tell(f"The baby is out of the game too.{blood}", actors=["baby"], targets=bystanders)
    points, reason = death_award(board, room)
    for dead in (ranger, *bystanders):
        del board.rangers[dead]
        award(board, dead, points, reason, play)
    board.eventful = True


def _comment(board: Board, lines: tuple[str, ...]) -> str:
    return lines[board.actions % len(lines)]
