"""The station in 72 columns of text."""

import textwrap

from pbem.games.love_bytes.board import Board
from pbem.games.love_bytes.pieces import LETTERS, ROOMS
from pbem.games.love_bytes.station import door_between
from pbem.games.love_bytes.view import View

_COLUMNS = 72
_WIDEST = 16
_FULL_WIDTH = 14
"""A room needs this many columns to show its full name and who is in it."""
_KEY = "Key: - and | join rooms, # is the door, ?A is a blip, R1 a robot."


def text_map(view: View) -> str:
    board = view.board
    rooms = {cell: room for room, cell in board.station.tiles}
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*rooms, strict=True))
    width = min(_WIDEST, _COLUMNS // len(xs))
    lines = []
    for y in ys:
        row = [rooms.get((x, y), "") for x in xs]
        below = [rooms.get((x, y + 1), "") for x in xs]
        lines.append(_names(board, row, width))
        lines += _beneath(board, row, below, width)
    if width < _FULL_WIDTH:
        lines += _occupant_list(board)
    return "\n".join(line.rstrip() for line in (*lines, _KEY))


def _names(board: Board, row: list[str], width: int) -> str:
    line = ""
    for room, east in zip(row, [*row[1:], ""], strict=True):
        name = (
            f"[{room if width >= _FULL_WIDTH else room[: max(1, min(3, width - 3))]}]"
            if room
            else ""
        )
        line += name.ljust(width, _link(board, room, east, "-"))
    return line


def _beneath(board: Board, row: list[str], below: list[str], width: int) -> list[str]:
    """Each room's occupants, beside the way south."""
    lists = [
        textwrap.wrap(" ".join(_occupants(board, room)), width - 4) if width >= _FULL_WIDTH else []
        for room in row
    ]
    links = [_link(board, room, south, "|") for room, south in zip(row, below, strict=True)]
    return [
        "".join(
            f" {link} {''.join(names[index : index + 1])}".ljust(width)
            for link, names in zip(links, lists, strict=True)
        )
        for index in range(max(map(len, lists)) + 1)
    ]


def _link(board: Board, room: str, beyond: str, mark: str) -> str:
    if not (room and beyond):
        return " "
    return "#" if door_between(room, beyond) == board.door else mark


def _occupant_list(board: Board) -> list[str]:
    filled = [(room, names) for room in ROOMS if (names := _occupants(board, room))]
    entries = (f"{room}: {' '.join(names)}" for room, names in filled)
    return [line for entry in entries for line in textwrap.wrap(entry, _COLUMNS)]


def _occupants(board: Board, room: str) -> list[str]:
    return [f"?{piece}" if piece in LETTERS else piece for piece in board.occupants(room)]
