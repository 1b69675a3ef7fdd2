"""The station as a picture: its rooms and pieces, with the scores along the bottom."""

from collections.abc import Iterator, Sequence
from math import ceil

from pbem.engine.events import Event
from pbem.engine.scene import Area, Box, Disc, Label, Point, Scene, Shape, Stroke, circle
from pbem.engine.wording import counted, listed
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Board
from pbem.games.love_bytes.pieces import LETTERS, RANGERS, SURVIVOR, called, place
from pbem.games.love_bytes.report import counters
from pbem.games.love_bytes.report.floor import DARK, FOOTER, HEADER, ROOM, WHITE, Floor, floor_of
from pbem.games.love_bytes.view import View

_PINK = "#ff4fa3"
_DIM = "#aab1d6"
_ARROWS = 4


def draw(view: View, news: Sequence[Event]) -> Scene:
    board = view.board
    floor = floor_of(board.station)
    shapes = [*_header(board, floor), *_door(board, floor), *_arrows(news, floor)]
    areas = []
    for room, (x, y) in floor.centres.items():
        if room in board.unexplored:
            corner = x + ROOM / 2 - 6, y + ROOM / 2 - 6
            shapes += [
                Box(corner, (42, 28), DARK, WHITE, 2, 8),
                Label(corner, "+1", 20, WHITE, True),
            ]
        for piece, at, size in _occupants(board, room, (x, y + 24)):
            shapes += _counter(view, piece, at, size)
            areas.append(Area(piece, circle(at, size + 6), _about(view, piece)))
    shapes += _scoreboard(view, floor)
    return Scene(floor.backdrop, tuple(shapes), _alt(board), pieces=tuple(areas))


def _header(board: Board, floor: Floor) -> list[Shape]:
    y = HEADER / 2 + 4
    live = (
        f"LIVE: {board.max_actions - board.actions} to go" if board.scenario == "short" else "LIVE"
    )
    status = "GAME OVER" if board.ending else "SETUP" if board.station.unlaid else live
    destroyed = f"Robots destroyed: {len(board.destroyed)} of {len(board.all_robots)}"
    return [
        Disc((34, y), 10, _DIM if board.ending else _PINK),
        Label((54, y), status, 26, WHITE, bold=True, align="left"),
        Label((floor.backdrop.width - 22, y), destroyed, 24, _DIM, align="right"),
    ]


def _door(board: Board, floor: Floor) -> list[Shape]:
    if board.door is None:
        return []
    x, y = floor.between(*board.door)
    upright = floor.centres[board.door[0]][1] == y
    shapes: list[Shape] = [Box((x, y), (26, 104) if upright else (104, 26), "#ffb000", DARK, 2, 4)]
    for along in range(-40, 41, 20):
        ends = ((-10, along - 6), (10, along + 6))
        turned = ends if upright else [(dy, dx) for dx, dy in ends]
        shapes.append(Stroke(tuple((x + dx, y + dy) for dx, dy in turned), DARK, 7))
    return shapes


def _arrows(news: Sequence[Event], floor: Floor) -> list[Shape]:
    """Arrows for the latest moves and Armory shots. A panic makes earlier ones meaningless."""
    arrows: list[Shape] = []
    for event in news:
        if event.kind == events.PANIC:
            arrows.clear()
        elif event.kind in (events.MOVE, events.SHOT) and _joins_rooms(event, floor):
            arrows.append(_arrow(floor, event))
    return arrows[-_ARROWS:]


def _joins_rooms(event: Event, floor: Floor) -> bool:
    return len(floor.centres.keys() & event.places) == 2


def _arrow(floor: Floor, event: Event) -> Shape:
    (x1, y1), (x2, y2) = (floor.centres[room] for room in event.places)
    dx, dy = (x2 - x1) * 0.12, (y2 - y1) * 0.12
    # Each keeps to its right, so that a move and its reversal both show.
    x, y = (x1 + x2) / 2 - dy / 2, (y1 + y2) / 2 + dx / 2
    points = ((x - dx, y - dy), (x + dx, y + dy))
    return Stroke(points, "#d4157a", 6, dashed=event.kind == events.SHOT, arrow=True, halo=WHITE)


def _occupants(board: Board, room: str, centre: Point) -> Iterator[tuple[str, Point, float]]:
    """Each piece in a room, with its centre and its radius."""
    pieces = board.occupants(room)
    across = 2 if len(pieces) <= 4 else 3 if len(pieces) <= 6 else 4
    rows = ceil(len(pieces) / across)
    gap_x, gap_y = 148 / across, 104 / max(rows, 1)
    size = min(30, gap_x / 2.15, gap_y / 2.15)
    for index, piece in enumerate(pieces):
        row, column = divmod(index, across)
        in_row = min(across, len(pieces) - row * across)
        x = centre[0] + (column - (in_row - 1) / 2) * gap_x
        yield piece, (x, centre[1] + (row - (rows - 1) / 2) * gap_y), size


def _about(view: View, piece: str) -> str:
    board = view.board
    if piece in RANGERS:
        own = ", your secret Ranger" if view.backs.get(view.viewer) == piece else ""
        carried = listed(map(called, board.carried_by(piece)))
        points = counted(board.scores()[piece], "point")
        return f"{piece}{own}: {points}" + (f", carrying {carried}" if carried else "")
    if piece in LETTERS:
        known = view.kinds.get(piece)
        return f"Blip {piece}: {called(known) if known else 'unknown until a Ranger meets it'}"
    return "The survivor: escort to the Airlock" if piece == SURVIVOR else f"Robot {piece}"


def _counter(view: View, piece: str, at: Point, size: float) -> list[Shape]:
    if piece in RANGERS:
        return counters.ranger(piece, at, size, view.board.carried_by(piece))
    if piece in LETTERS:
        return counters.blip(piece, at, size, view.kinds.get(piece))
    return counters.survivor(at, size) if piece == SURVIVOR else counters.robot(piece, at, size)


def _scoreboard(view: View, floor: Floor) -> list[Shape]:
    backers = {ranger: seat for seat, ranger in view.backs.items()}
    y = floor.backdrop.height - FOOTER / 2
    shapes: list[Shape] = []
    for index, (ranger, points) in enumerate(view.board.scores().items()):
        x = floor.backdrop.width / 2 + (index - 1.5) * 188
        backer = backers.get(ranger, "")
        notes = ["yours" if backer == view.viewer else backer.upper()]
        notes.append("" if ranger in view.board.rangers else "dead")
        shapes += [
            Box((x, y), (178, 80), "#272b4d", counters.GOLD if backer else None, 3, 14),
            *counters.ranger(ranger, (x - 56, y), 24, []),
            Label((x + 28, y - 13), str(points), 36, WHITE, bold=True),
            Label((x + 28, y + 22), ", ".join(filter(None, notes)) or ranger, 19, _DIM),
            *([counters.star((x - 76, y - 30), 17)] if backer else []),
        ]
    return shapes


def _alt(board: Board) -> str:
    rangers = [f"{ranger} in {place(room)}" for ranger, room in board.rangers.items()]
    return f"The station, with {listed(rangers) if rangers else 'no Ranger left alive'}."
