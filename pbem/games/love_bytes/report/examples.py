"""What the player to act must do, and every order that would do it."""

from collections.abc import Iterable

from pbem.engine.choices import Choice
from pbem.engine.report import Block, Examples, Paragraph, Section, Tip
from pbem.engine.wording import listed
from pbem.games.love_bytes.board import Board
from pbem.games.love_bytes.choices import turn_choices
from pbem.games.love_bytes.pieces import (
    LETTERS,
    PLAIN_ROOMS,
    RANGERS,
    ROBOTS,
    place,
)
from pbem.tabletop.choices import button

_TASKS = {
    "flee": "Choose where {} flees",
    "camera": "Choose who takes the camera",
    "baby": "Choose who takes the baby",
    "armory": "Choose {}'s Armory shot",
    "door": "Move the door",
    "first door": "Place the door",
    "peek": "Choose a blip to peek at",
}
_HINTS = {
    "flee": "A fleeing Ranger enters the room like any other, and flips the blips there.",
    "camera": "The camera doubles its Ranger's next award, even one for dying.",
    "baby": "The baby is worth 2 in Security. If its carrier is killed, every Ranger there dies.",
    "armory": "Heads destroys the robot, for 2 points. Tails does nothing.",
    "door": "Nothing passes the door, except a shot from the Armory.",
    "first door": "Nothing passes the door, and it stays until a Ranger enters Security.",
    "peek": "Your opponent learns which blip you chose, but not what it is.",
}
_ACTING_TIP = Tip(
    "You may order any piece, not just your Ranger, but no piece acts three times in a row. If "
    "you can foresee a question, put its answer on the next line, such as FLEE 3, GIVE Red, "
    "PEEK C or SKIP. An answer that is not needed is dropped in secret.",
    on_board=(
        "You may order any piece, not just your Ranger, but no piece acts three times in a row."
    ),
)


def task(board: Board) -> str:
    if board.station.unlaid:
        return "Lay a tile"
    step = board.question
    return _TASKS[step.task].format(step.piece) if step else "Your move"


def your_orders(board: Board) -> Section:
    roots = turn_choices(board)
    if board.station.unlaid:
        return Section("Lay one tile", _tiles(roots))
    if board.question:
        return Section(task(board), (Paragraph(_HINTS[board.question.task]), ready_orders(roots)))
    return Section("Take one action", _actions(board, roots))


def ready_orders(choices: Iterable[Choice]) -> Examples:
    """Complete choices as orders to tap."""
    return Examples(tuple(map(button, choices)))


def _tiles(roots: list[Choice]) -> tuple[Block, ...]:
    """Numbered rooms are all alike, so only the first of those is listed."""
    plain = [root for root in roots if root.piece in PLAIN_ROOMS]
    blocks: list[Block] = []
    for root in roots:
        if root not in plain[1:]:
            heading = Paragraph(f"Where {place(root.piece)} fits", "quiet", is_heading=True)
            blocks += [heading, ready_orders(root.steps())]
    if others := listed((root.piece for root in plain[1:]), "or"):
        blocks.append(Paragraph(f"In place of room {plain[0].piece} you may lay {others}."))
    return (*blocks, Tip("Named rooms never touch, and the Airlock has one neighbour."))


def _actions(board: Board, roots: list[Choice]) -> tuple[Block, ...]:
    blocks: list[Block] = []
    roots = sorted(roots, key=lambda root: root.verb == "MOVE")
    for title, pieces in (("Rangers", RANGERS), ("Robots", ROBOTS), ("Blips", LETTERS)):
        if steps := [step for root in roots if root.piece in pieces for step in root.steps()]:
            blocks += [Paragraph(title, "quiet", is_heading=True), ready_orders(steps)]
    if board.resting and board.room_of(board.resting):
        blocks.append(Paragraph(f"{board.resting} has acted twice in a row, so it cannot act now."))
    return (*blocks, Paragraph("One line is your whole turn. It needs no DONE."), _ACTING_TIP)
