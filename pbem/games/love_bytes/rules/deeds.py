"""Counts what each player has done for or to each Ranger. Anyone could count it from the log."""

from collections.abc import Iterator

from pbem.games.love_bytes.board import Action, Board, Deed
from pbem.games.love_bytes.pieces import RANGERS


def count_action(board: Board, action: Action) -> None:
    """Count the deeds in an action that is about to be taken."""
    for ranger, deed in _deeds(board, action):
        board.count_deed(ranger, deed)


def _deeds(board: Board, action: Action) -> Iterator[tuple[str, Deed]]:
    piece = action.piece
    target = action.target
    for ranger, room in board.rangers.items():
        if ranger not in (piece, board.resting) and room in board.robots.values():
            yield ranger, "kept from firing"
    if action.verb == "SHOOT":
        if piece in RANGERS:
            yield piece, "told to fire"
    elif action.verb == "ESCORT":
        yield piece, "told to escort"
    elif piece not in RANGERS:
        yield from _deliveries(board, board.room_of(piece) or target, target)
    elif target in board.unexplored:
        yield piece, "sent exploring"
    elif target in (*board.blips.values(), *board.robots.values()):
        yield piece, "sent to a find"
    else:
        yield piece, "sent elsewhere"


def _deliveries(board: Board, start: str, end: str) -> Iterator[tuple[str, Deed]]:
    """What moving a robot or a blip does for each Ranger."""
    before = board.ways.steps_from(start)
    after = board.ways.steps_from(end)
    for ranger, room in board.rangers.items():
        if room == end:
            yield ranger, "brought a find"
        elif room in after:
            yield ranger, "find came nearer" if after[room] < before[room] else "find went away"
