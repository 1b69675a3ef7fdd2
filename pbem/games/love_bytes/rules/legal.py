"""Which actions and answers are legal. All of it follows from the public board."""

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.games.love_bytes.board import Action, Board, Step
from pbem.games.love_bytes.pieces import LETTERS, RANGERS, place

ROOM_EFFECTS = ("armory", "door", "peek")
"""The questions that SKIP answers."""
ANSWER_VERBS = {
    "flee": "FLEE",
    "camera": "GIVE",
    "baby": "GIVE",
    "armory": "SHOOT",
    "peek": "PEEK",
    "door": "DOOR",
    "first door": "DOOR",
}


def legal_actions(board: Board) -> list[Action]:
    return [action for piece in board.pieces for action in actions_of(board, piece)]


def actions_of(board: Board, piece: str) -> list[Action]:
    """The legal actions of one piece (rules 3.1 and 3.2)."""
    room = board.room_of(piece)
    if room is None or piece == board.resting:
        return []
    exits = board.ways.exits[room]
    enemies = [] if piece in LETTERS else board.rangers_in(room)
    escorts: tuple[str, ...] = ()
    if piece in RANGERS:
        enemies = board.robots_in(room)
        escorts = exits if board.survivor == room else ()
        exits = () if enemies else exits
    return [
        *(Action("MOVE", piece, to) for to in exits),
        *(Action("SHOOT", piece, enemy) for enemy in enemies),
        *(Action("ESCORT", piece, to) for to in escorts),
    ]


def check_action(board: Board, action: Action) -> None:
    allowed = actions_of(board, action.piece)
    if action not in allowed:
        reason, rule = objection(board, action)
        instead = listed(map(str, allowed or legal_actions(board)[:3]), "or")
        raise Refused(reason, rule, f"You could write {instead}.")


def objection(board: Board, action: Action) -> tuple[str, str]:
    """Why an action is illegal, and the number of the rule."""
    piece = action.piece
    target = action.target
    room = board.room_of(piece)
    if room is None:
        return _absence(board, piece), "3.1"
    if piece == board.resting:
        return f"{piece} has acted twice in a row, so it cannot act now.", "3.2"
    if action.verb == "SHOOT":
        if there := board.room_of(target):
            apart = f"{piece} is in {place(room)} and {target} is in {place(there)}"
            return f"{apart}: a shot needs them in one room.", "3.1"
        return _absence(board, target), "3.1"
    if action.verb == "ESCORT" and board.survivor != room:
        return f"The survivor is not in {place(room)} with {piece}.", "3.1"
    if target not in board.ways.exits[room]:
        return no_way(board, piece, room, target), "3.1"
    return f"{piece} cannot leave a room with {listed(board.robots_in(room))} in it.", "3.1"


def no_way(board: Board, piece: str, room: str, target: str) -> str:
    if target == room:
        return f"{piece} is already in {place(room)}."
    if target not in board.station.rooms:
        return f"This station has no {place(target)}."
    if target in board.station.touching(room):
        return f"The door is shut between {place(room)} and {place(target)}."
    return f"{piece} is in {place(room)}, which does not touch {place(target)}."


def _absence(board: Board, piece: str) -> str:
    if piece in RANGERS:
        return f"{piece} is dead."
    if piece in LETTERS:
        return f"There is no face-down blip {piece}."
    return f"{piece} has been destroyed." if piece in board.destroyed else f"There is no {piece}."


def answer_options(board: Board, step: Step) -> list[str]:
    """What a question may be answered with, other than SKIP."""
    match step.task:
        case "flee":
            return list(board.ways.exits[step.room])
        case "camera" | "baby":
            return board.rangers_in(step.room)
        case "armory":
            near = board.station.touching(step.room)
            return sorted(robot for robot, room in board.robots.items() if room in near)
        case "peek":
            return sorted(board.blips)
        case _:
            return [" ".join(door) for door in board.station.door_places() if door != board.door]


def answer_order(step: Step, option: str) -> str:
    return f"{ANSWER_VERBS[step.task]} {option}"


def legal_answers(board: Board, step: Step) -> list[str]:
    """Every order that answers a question. SKIP, where it is allowed, comes last."""
    answers = [answer_order(step, option) for option in answer_options(board, step)]
    return [*answers, "SKIP"] if step.task in ROOM_EFFECTS else answers
