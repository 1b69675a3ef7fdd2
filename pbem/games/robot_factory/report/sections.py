"""The sections of a report."""

from collections.abc import Iterator

from pbem.engine.report import Block, Chart, Paragraph, Section, Table
from pbem.engine.wording import counted, listed
from pbem.games.robot_factory import choices
from pbem.games.robot_factory.board import COLOURS, FACTORY, SEATS, Board, Unit
from pbem.games.robot_factory.figures import FOR_SALE, KINDS, cost, count_kinds
from pbem.games.robot_factory.report.examples import your_orders
from pbem.games.robot_factory.report.picture import squad_notes
from pbem.games.robot_factory.report.sights import army_sights
from pbem.games.robot_factory.report.text_map import chart
from pbem.games.robot_factory.rules import armies, robots
from pbem.games.robot_factory.rules.victory import GOES_ON, LAST_TURN, holder
from pbem.games.robot_factory.state import Secrets
from pbem.games.robot_factory.view import View
from pbem.tabletop.squares import Square, square_name

_TARGETS_SHOWN = 3
_LEGEND = (
    "Figures show their squad's initial, and robots their number. "
    "Dashed lines join each of your squads to the nearest enemy that it sees."
)


def describe(view: View) -> list[Section]:
    board = view.board
    seat = view.viewer
    sections = [Section(board.table.name, (Chart(chart(board), _LEGEND if board.units else ""),))]
    if seat in board.owing:
        sections.append(Section("Your orders", tuple(your_orders(view))))
    if board.step == "lists":
        lists = [_army_list(board, owner, known) for owner, known in view.secrets.items()]
        return [*sections, _price_list(board), *lists]
    sections += [_score(board), _armies(board)]
    if board.turn and board.standing(seat) and not board.outcome:
        if attacks := tuple(_attacks(board, seat)):
            table = Table(("Squad", "Target", "Range and chance"), attacks)
            sections.append(Section("Attacks from where you stand", (table,)))
        key = (
            "T3006 is the Trooper on 3006. These are each figure's nearest enemies; "
            "RANGES and a squad's name lists them all, with exact ranges."
        )
        blocks = (*army_sights(board, seat), Paragraph(key, "quiet"))
        sections.append(Section("What your figures see", blocks))
    if seat in view.secrets and not board.outcome:
        sections.append(_standing_orders(view.secrets[seat]))
    return sections


def _price_list(board: Board) -> Section:
    rows = tuple(
        (
            name,
            str(kind.points),
            f"Hits on {kind.hits}+ with {counted(kind.shots, 'shot')} of strength {kind.strength}, "
            f'to {kind.range}"{", unless it moved" if kind.heavy else ""}. '
            f"Toughness {kind.toughness}, save {kind.save}+.",
        )
        for name, kind in KINDS.items()
        if name in (*FOR_SALE, board.robot)
    )
    note = Paragraph("Robots cannot be bought.", "quiet")
    return Section("The figures", (Table(("Figure", "Points", "Profile"), rows), note))


def _army_list(board: Board, seat: str, known: Secrets) -> Section:
    rows = tuple((name, str(cost(kinds)), count_kinds(kinds)) for name, kinds in known.army)
    table = (Table(("Squad", "Points", "Figures"), rows),) if rows else ()
    spent = Paragraph(f"{armies.value(known.army)} of {board.points} points are spent.")
    return Section(f"{COLOURS[seat]}'s list", (*table, spent))


def _score(board: Board) -> Section:
    rows = tuple(
        (COLOURS.get(owner, "The factory") + "'s", square_name(square), _held(board, square))
        for owner, square in board.objectives.items()
    )
    scrapped = ", ".join(f"{COLOURS[seat]} {board.scrapped[seat]}" for seat in SEATS)
    blocks: list[Block] = [
        Table(("Objective", "Square", "Held by"), rows),
        Paragraph(f"Robots destroyed, which breaks a tie: {scrapped}."),
    ]
    if not board.outcome:
        running = f"builds {counted(board.batch, 'robot')} in each player's turn"
        factory = "is switched off" if robots.switched_off(board) else running
        blocks.append(Paragraph(f"The factory {factory}. {_turns_left(board)}"))
    return Section("The score", tuple(blocks))


def _held(board: Board, objective: Square) -> str:
    seat = holder(board, objective)
    held = COLOURS[seat] if seat else "nobody"
    near = sorted(
        f"{count} {COLOURS[owner]}" if owner in COLOURS else counted(count, "robot")
        for owner, count in board.near(objective).items()
    )
    return f"{held} ({listed(near)} near)" if near else held


def _turns_left(board: Board) -> str:
    order = f"{COLOURS[board.first]} plays first in each turn."
    if board.turn == LAST_TURN:
        return f"{order} This is the last."
    if needed := GOES_ON.get(board.turn):
        return f"{order} After this one the game goes on only with a roll of {needed}+."
    return f"{order} The game may end after turn {min(GOES_ON)}."


def _armies(board: Board) -> Section:
    rows = tuple(_squad_row(board, unit) for unit in board.units if unit.owner != FACTORY)
    blocks: list[Block] = [Table(("Squad", "At", "Figures"), rows)]
    if board.robots:
        where = ", ".join(f"{each.name} {square_name(*each.figures)}" for each in board.robots)
        blocks.append(Paragraph(f"{counted(len(board.robots), 'robot')}: {where}."))
    return Section("The armies", tuple(blocks))


def _squad_row(board: Board, squad: Unit) -> tuple[str, str, str]:
    if not squad.figures:
        unplaced = f"not placed: {count_kinds(squad.bought)}"
        return squad.title, "", "destroyed" if board.turn else unplaced
    return squad.title, square_name(squad.middle), squad_notes(board, squad)


def _attacks(board: Board, seat: str) -> Iterator[tuple[str, str, str]]:
    """List each squad's nearest targets, with the range and the chance of each attack."""
    for squad in board.standing(seat):
        for verb, offer in (("Fire", choices.fire), ("Assault", choices.assault)):
            for choice in offer(board, squad)[:_TARGETS_SHOWN]:
                yield squad.name, choice.label, f"{verb}: {choice.note}."


def _standing_orders(known: Secrets) -> Section:
    text = f"HOLD {' '.join(known.hold)} and BUILD {known.build}. Only you see these."
    return Section("Standing orders", (Paragraph(text),))
