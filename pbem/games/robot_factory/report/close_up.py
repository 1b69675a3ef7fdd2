"""The close-up of a square, or of a squad with its reach and targets."""

from dataclasses import replace

from pbem.engine.close_up import CloseUp
from pbem.engine.report import Chart
from pbem.games.robot_factory import choices
from pbem.games.robot_factory.board import OWN_STEPS, Board, Step, Unit
from pbem.games.robot_factory.figures import count_kinds
from pbem.games.robot_factory.report.picture import overlay_of
from pbem.games.robot_factory.report.text_map import chart
from pbem.games.robot_factory.view import View
from pbem.games.robot_factory.zones import CENTRE
from pbem.tabletop.close_up import Subject, close_up_on, read_place
from pbem.tabletop.squares import square_name
from pbem.tabletop.textmap import sightings


def close_up(view: View, name: str) -> CloseUp | None:
    board = view.board
    square = CENTRE if name == "FACTORY" else read_place(board.table, name)
    units = [
        unit
        for unit in board.units
        if unit.figures
        and (square in unit.figures or name in (unit.name.upper(), unit.title.upper()))
    ]
    if units:
        # Both armies may have a squad of this name.
        subject = _unit(board, view.viewer, max(units, key=lambda it: it.owner == view.viewer))
    elif square is not None:
        subject = Subject(f"Square {square_name(square)}", square, facts=[_seen(board, square)])
    else:
        return None
    return close_up_on(board.table, overlay_of(board), Chart(chart(board)), subject)


def _unit(board: Board, seat: str, unit: Unit) -> Subject:
    def may(step: Step) -> bool:
        is_own_turn = board.turn > 0 and seat in board.owing
        return is_own_turn and unit in choices.ready(board, seat, step)

    fire = choices.fire(board, unit) if may("fire") else []
    assaults = choices.assault(board, unit) if may("assault") else []
    attacks = fire + assaults
    if board.step not in OWN_STEPS:  # They can be sent only after the open question's answer.
        attacks = [replace(each, label=each.order, order="") for each in attacks]
    return Subject(
        f"{unit.title} at {square_name(unit.middle)}",
        unit.middle,
        facts=[f"It has {count_kinds(unit.figures.values())}.", _seen(board, unit.middle)],
        reach=choices.reach(board, unit) if may("move") else (),
        targets=attacks,
    )


def _seen(board: Board, square: int) -> str:
    occupied = board.occupied()
    others = {at: unit.title for at, unit in occupied.items() if unit is not occupied.get(square)}
    seen = sightings(board.table.sight, square, others, len(board.units))
    return f"In sight from {square_name(square)}: {seen or 'nobody'}."
