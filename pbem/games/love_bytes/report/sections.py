"""A report's sections, from the station down to the reader's plan."""

from collections import Counter

from pbem.engine.report import (
    Block,
    Bullets,
    Chart,
    Example,
    Examples,
    Item,
    Paragraph,
    Section,
    Table,
    Tip,
)
from pbem.engine.wording import listed
from pbem.games.love_bytes.board import Award, Board
from pbem.games.love_bytes.choices import ending_choices
from pbem.games.love_bytes.pieces import PLAYERS, RANGERS, SEATS, called, place
from pbem.games.love_bytes.report.examples import ready_orders, your_orders
from pbem.games.love_bytes.report.text_map import text_map
from pbem.games.love_bytes.rules.prospects import certain_leaders, may_concede
from pbem.games.love_bytes.rules.scoring import leaders
from pbem.games.love_bytes.view import View, unplaced

_LEGEND = (
    "In the picture, discs are Rangers, squares robots, diamonds blips, and S is the survivor. The "
    "striped bar is the door, +1 marks a room still to explore, and arrows show the latest moves."
)
_GOAL = Paragraph(
    "You win if your Ranger has the most points of all four at the end. Your opponent moves the "
    "same pieces, so a Ranger that is clearly yours will be attacked. If neither "
    "player's Ranger is on top, a coin decides.",
    "quiet",
)
_POINTS = Paragraph(
    "A Ranger scores 1 for being first into a named room or surviving a shot, 2 for a robot or "
    "for bringing the baby to Security, and 5 for escorting the survivor to the Airlock. Dying "
    "scores 2; beside the survivor, 3; alone with him, 4. The game ends with the rescue, the last "
    "Ranger, the last robot or the last action.",
    "quiet",
)
_PLAN_TIP = Tip(
    "To save a day's wait, leave a secret plan at any time. WALK Red Armory takes one step each "
    "turn. IF ANY ROBOT IS WITH Red THEN SHOOT ANY WITH Red is a reply. Put one on each line, "
    "the most urgent first. A plan stops and asks you when a blip is flipped, a piece is killed, "
    "or you could win at once.",
    on_board=(
        "To save a day's wait, leave a secret plan at any time, under More. It stops and asks you "
        "when a blip is flipped, a piece is killed, or you could win at once."
    ),
)
_STORY = Paragraph(
    "It is 4999, and the army's laboratory, L.O.V.E., has lost control of its latest weapon: very "
    "clever robots with lasers. Four Galactic Rangers must clear Station 9 and bring out the one "
    "scientist who is left, so that he can invent the next weapon. Television pays for all this, "
    "and shows it live. So the Ranger who matters is the one whom the viewers love, dead or alive.",
)


def describe(view: View) -> list[Section]:
    board = view.board
    if board.station.unlaid:
        still = Paragraph(f"North is up. Still to lay: {listed(board.station.unlaid)}.")
        sections = [Section("The station", (Chart(text_map(view)), still))]
    else:
        facts = Bullets(tuple(map(Item, _position(view))))
        sections = [
            Section("The station", (Chart(text_map(view)),)),
            Section("The scores", _scores(board)),
            Section("Secrets", _secrets(view)),
            Section("The position", (facts, Paragraph(_LEGEND, "quiet"))),
        ]
    if _is_opening(board):
        sections.insert(1, Section("The story", (_STORY,)))
    sections.insert(1, _prospects(view))
    if view.viewer == board.to_act and not board.ending:
        sections.insert(1, your_orders(board))
    return [section for section in (*sections, *_plans(view)) if section.blocks]


def spell_goal(view: View) -> str:
    own = view.backs.get(view.viewer)
    start = f"Your secret Ranger is {own}. On your turn, move or shoot with any one piece. "
    return f"{start if own else ''}{_GOAL.text} {_POINTS.text}"


def _is_opening(board: Board) -> bool:
    """Whether this may be a player's first report: one of them has yet to take a turn."""
    if board.station.unlaid:
        return len(board.station.tiles) <= len(SEATS)
    return board.actions < len(SEATS) and not board.ending


def _prospects(view: View) -> Section:
    """Say what can no longer change, from the public scores and the reader's own Ranger alone."""
    board = view.board
    own = view.backs.get(view.viewer)
    top = certain_leaders(board)
    if board.ending or not (top or may_concede(board, own)):
        return Section("", ())
    lines = [f"{listed(top)} will finish on top, whatever anyone does."] if top else []
    if top == [own]:
        lines.append("That is your Ranger, so you will win.")
    elif own in top:
        lines.append(
            "You will win, unless your opponent's Ranger is one of them: then it is a toss."
        )
    elif own:
        lines.append(
            f"Your Ranger, {own}, can no longer finish on top. You can still win the toss of a "
            "coin, but only if your opponent's Ranger is not on top either."
        )
    orders = [ready_orders(ending_choices(view))] if own else []
    title = "The result can no longer change" if top else "Your Ranger cannot win"
    return Section(title, (Paragraph(" ".join(lines)), *orders))


def _scores(board: Board) -> tuple[Block, ...]:
    scores = board.scores()
    ranked = sorted(RANGERS, key=lambda ranger: -scores[ranger])
    rows = tuple(
        (ranger, str(scores[ranger]), _whereabouts(board, ranger), _reasons(board, ranger))
        for ranger in ranked
    )
    table = Table(("Ranger", "Points", "Where", "What for"), rows)
    if board.ending:
        return (table,)
    return Paragraph(_leader_line(board, leaders(scores))), table, _POINTS


def _leader_line(board: Board, top: list[str]) -> str:
    if not board.awards:
        return "Nobody has scored. The audience is getting bored."
    if len(top) > 1:
        return f"{listed(top)} share the lead."
    if top[0] not in board.rangers:
        return f"{top[0]} leads. Dying was good for that career."
    return f"{top[0]} leads, and is already asking for more money."


def _whereabouts(board: Board, ranger: str) -> str:
    if ranger not in board.rangers:
        return "dead"
    carried = board.carried_by(ranger)
    return place(board.rangers[ranger]).removeprefix("the ") + (
        f", with {listed(carried)}" if carried else ""
    )


def _reasons(board: Board, ranger: str) -> str:
    counts = Counter(_reason(award) for award in board.awards if award.ranger == ranger)
    lines = (f"{reason} ({n} times)" if n > 1 else reason for reason, n in counts.items())
    return "; ".join(lines) or "-"


def _reason(award: Award) -> str:
    return f"+{award.points} {award.reason}{' (on camera)' if award.doubled else ''}"


def _secrets(view: View) -> tuple[Block, ...]:
    board = view.board
    items = []
    for seat, ranger in view.backs.items():
        if seat == view.viewer and not board.ending:
            items.append(Item(f"You back {ranger}. Tell no one.", tone="good"))
        else:
            items.append(Item(f"{PLAYERS[seat]} {'backed' if board.ending else 'backs'} {ranger}."))
    for letter, kind in view.kinds.items():
        items.append(Item(f"Blip {letter}, in {place(board.blips[letter])}, is {called(kind)}."))
    for seat in SEATS:
        letters = sorted(letter for peeker, letter in board.peeks if peeker == seat)
        if letters and seat != view.viewer:
            items.append(Item(f"{PLAYERS[seat]} has peeked at {listed(letters)}.", tone="quiet"))
    goal = [_GOAL] if view.viewer in SEATS and not board.ending else []
    return (Bullets(tuple(items)), *goal) if items else ()


def _position(view: View) -> list[str]:
    board = view.board
    robots = [f"{robot} in {place(room)}" for robot, room in sorted(board.robots.items())]
    destroyed = f"Destroyed: {len(board.destroyed)} of {len(board.all_robots)}"
    lines = [f"Robots in the station: {listed(robots) or 'none'}. {destroyed}.", _survivor(board)]
    if hidden := Counter(unplaced(view)):
        kinds = (f"{n} {kind}s" if n > 1 else called(kind) for kind, n in hidden.items())
        lines.append(f"Somewhere among the blips: {listed(kinds)}.")
    if board.door:
        lines.append(f"The door is shut between {listed(map(place, board.door))}.")
    if rooms := board.unexplored:
        lines.append(f"Unexplored, at 1 point each: {listed(rooms)}.")
    return [*lines, f"Actions used: {board.actions} of {board.max_actions}."]


def _survivor(board: Board) -> str:
    if board.rescued:
        return "The survivor is safe, and already writing a book."
    if board.survivor:
        return f"The survivor is in {place(board.survivor)}, waiting for an escort."
    return "The survivor has not been found."


def _plans(view: View) -> list[Section]:
    if view.board.ending:
        return []
    sections = []
    for seat, plan in view.plans.items():
        lines = Examples(tuple(Example(str(line)) for line in plan))
        if seat == view.viewer:
            how = Paragraph("New IF lines replace it, and CLEAR withdraws it.", "quiet")
            sections.append(Section("Your secret plan", (lines, how)))
        else:
            sections.append(Section(f"The plan of {PLAYERS[seat]}", (lines,)))
    if not sections and view.viewer in SEATS and not view.board.station.unlaid:
        goal = f"WALK {next(iter(view.board.rangers), RANGERS[0])} Armory"
        none = Paragraph(f"You have none. To leave one, send a line such as {goal}.", "quiet")
        sections.append(Section("Your secret plan", (none, _PLAN_TIP)))
    return sections
