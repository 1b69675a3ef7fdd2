"""A Ranger enters a room (rule 4.1)."""

from pbem.engine.play import Play
from pbem.games.love_bytes.board import Board, Step, Task
from pbem.games.love_bytes.pieces import ARMORY, NAMED_ROOMS, OBSERVATION, SECURITY, place
from pbem.games.love_bytes.rules.scoring import award

_EFFECTS: dict[str, Task] = {ARMORY: "armory", SECURITY: "door", OBSERVATION: "peek"}


def unexplored(board: Board) -> list[str]:
    return [room for room in NAMED_ROOMS[1:] if room not in board.explored]


def enter(board: Board, ranger: str, room: str, play: Play) -> None:
    """Score at once, and put the flips and the room's effect on the agenda."""
    board.rangers[ranger] = room
    if room in unexplored(board):
        board.explored.append(room)
        award(board, ranger, 1, f"was first into {place(room)}", play)
    if room == SECURITY and board.carriers.get("baby") == ranger:
        del board.carriers["baby"]
        board.discards.append("baby")
        award(board, ranger, 2, "delivered the baby", play)
    board.agenda.append(Step("flip", room))
    if room in _EFFECTS and (room != SECURITY or board.door):
        board.agenda.append(Step(_EFFECTS[room], room, ranger))
