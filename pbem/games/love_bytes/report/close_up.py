"""The close-up of a room, or of a piece with its moves and shots."""

from dataclasses import replace

from pbem.engine.close_up import CloseUp, steps_of
from pbem.engine.report import Chart
from pbem.engine.scene import Box, Label, Shape
from pbem.engine.wording import listed
from pbem.games.love_bytes.choices import choices
from pbem.games.love_bytes.pieces import RANGERS, place
from pbem.games.love_bytes.report.floor import DARK, ROOM, WHITE, floor_of
from pbem.games.love_bytes.report.picture import draw
from pbem.games.love_bytes.report.text_map import text_map
from pbem.games.love_bytes.view import View

_COLOURS = {"HERE": WHITE, "MOVE": "#5fe08a", "RISKY": "#ffb000", "SHOOT": "#ff7a7a"}


def close_up(view: View, name: str) -> CloseUp | None:
    """The whole station is readable on a phone, so rooms are marked and nothing is enlarged."""
    board = view.board
    floor = floor_of(board.station)
    piece = next((each for each in board.pieces if each.upper() == name), "")
    rooms = {room.upper(): room for room in floor.centres} | {"SURVIVOR": board.survivor}
    room = board.room_of(piece) if piece else rooms.get(name)
    if room is None or room not in floor.centres:
        return None
    roots = choices(view) if piece else []
    reach = steps_of(roots, piece, "MOVE", "ESCORT")
    shots = steps_of(roots, piece, "SHOOT")
    marks = {room: ["HERE"]}
    for end in dict.fromkeys(each.place for each in reach):
        is_risky = piece in RANGERS and (board.robots_in(end) or board.blips_in(end))
        marks[end] = ["RISKY" if is_risky else "MOVE"]
    for target in dict.fromkeys(filter(None, (board.room_of(each.piece) for each in shots))):
        marks.setdefault(target, []).append("SHOOT")
    shapes: list[Shape] = []
    for marked, words in marks.items():
        x, y = floor.centres[marked]
        text = ", ".join(words)
        colour = _COLOURS[words[-1]]
        bottom = x, y + ROOM / 2 + 6
        shapes += [
            Box((x, y), (ROOM + 8, ROOM + 8), None, colour, 6, 14),
            Box(bottom, (16 + 14 * len(text), 26), colour, radius=8),
            Label(bottom, text, 20, DARK, bold=True),
        ]
    scene = draw(view, ())
    scene = replace(scene, shapes=(*scene.shapes, *shapes))
    here = board.occupants(room)
    facts = [f"In {place(room)}: {listed(here) if here else 'nobody'}."]
    title = f"{piece} in {place(room)}" if piece else f"Close-up of {place(room)}"
    return CloseUp(title, scene, Chart(text_map(view)), facts, reach, shots)
