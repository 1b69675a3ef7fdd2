"""The picture in a report."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from pbem.engine.events import Event
from pbem.engine.scene import Scene
from pbem.engine.wording import counted
from pbem.games.robot_factory.board import COLOURS, FACTORY, SEATS, Board, Unit
from pbem.games.robot_factory.events import upgrade_events
from pbem.games.robot_factory.figures import KINDS, count_kinds
from pbem.games.robot_factory.view import View
from pbem.games.robot_factory.zones import CENTRE, NEAR, yard
from pbem.tabletop.areas import Piece
from pbem.tabletop.picture import LOOKS, Marker, Overlay, Tint, draw_table, sight_lines, with_events
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, distance

_SIDES = {SEATS[0]: 0, SEATS[1]: 1, FACTORY: 2}
_SHADES = {
    SEATS[0]: ("#1c5fb8", "#0d2c66", "#1583c4"),
    SEATS[1]: ("#c22f2f", "#701420", "#dd5a4a"),
}
"""An army's squads take these in turn."""
_YARD = "#a86400"
_FRONT = 15
"""The close-up shows the figures within this many inches of the factory's centre."""


def overlay_of(board: Board) -> Overlay:
    """The position alone, with no events and no lines of sight."""
    squads = board.standing(*SEATS)
    shades = {
        squad.title: shade
        for seat in SEATS
        for squad, shade in zip(board.units_of(seat), cycle(_SHADES[seat]))
    }
    return Overlay(
        markers=[
            Marker(
                square,
                _label(unit),
                _SIDES[unit.owner],
                KINDS[unit.figures[square]].heavy,
                shades.get(unit.title, ""),
            )
            for square, unit in board.occupied().items()
        ],
        sides={side: COLOURS.get(owner, "robot") for owner, side in _SIDES.items()},
        flags=list(board.objectives.values()),
        tints=_tints(board),
        captions={
            squad.middle: squad.name for squad in squads if not _touches_another(squad, squads)
        },
        ring="gunner",
        flag_reach=NEAR,
        squads=[squad.figures for squad in squads],
        pieces=[Piece(it.title, it.figures, _about(board, it)) for it in (*squads, *board.robots)],
    )


def _touches_another(squad: Unit, squads: Sequence[Unit]) -> bool:
    """In a crowd a squad's name would lie beside the wrong figures. Their letters are enough."""
    others = [square for each in squads if each is not squad for square in each.figures]
    return any(distance(own, other) <= 1 for own in squad.figures for other in others)


def squad_notes(board: Board, squad: Unit) -> str:
    """Say what a squad has left, and what it has done in this turn."""
    covered = sum(map(board.table.cover, squad.figures))
    notes = [count_kinds(squad.figures.values()), *([f"{covered} in cover"] if covered else [])]
    if squad.owner == board.to_act:
        notes += [f"{step} done" for name, step in board.spent if name == squad.name]
    return "; ".join(notes)


def _about(board: Board, unit: Unit) -> str:
    if unit.owner == FACTORY:
        kind = KINDS[board.robot]
        shots = f'{counted(kind.shots, "shot")} at the nearest figure within {kind.range}"'
        return f"{unit.title}: a {board.robot.lower()}, which fires {shots}"
    return f"{unit.title}: {squad_notes(board, unit)}"


def draw(view: View, events: Sequence[Event]) -> Scene:
    board = view.board
    is_playing = view.viewer in SEATS and not board.outcome
    sights = _sights(board, view.viewer) if is_playing else []
    overlay = with_events(replace(overlay_of(board), sights=sights), upgrade_events(events))
    armies = (
        f"{COLOURS[seat]} has {counted(len(board.held_by(seat)), 'figure')}" for seat in SEATS
    )
    alt = f"{board.table.name}, with {counted(len(board.robots), 'robot')}. {'; '.join(armies)}."
    return draw_table(board.table, overlay, alt, _focus(board, view.viewer))


def _label(unit: Unit) -> str:
    return unit.name[1:] if unit.owner == FACTORY else unit.name[0]


def _sights(board: Board, viewer: str) -> list[tuple[Square, Square]]:
    """Find the shortest line from each of the viewer's squads to an enemy."""
    foes = board.foes(viewer)
    return sight_lines(board.table.sight, ((each.figures, foes) for each in board.standing(viewer)))


def _tints(board: Board) -> list[Tint]:
    if board.step == "deploy":
        return [
            Tint(board.zone(seat), LOOKS[_SIDES[seat]].colour, f"{COLOURS[seat]}'s zone")
            for seat in SEATS
        ]
    return [Tint(yard(board.table), _YARD, "robots go here")] if board.step == "build" else []


def _focus(board: Board, viewer: str) -> list[Square]:
    """The factory, the figures near it, and the viewer's foremost figure wherever that is."""
    if not board.turn:
        return []
    front = [square for square in board.occupied() if distance(square, CENTRE) <= _FRONT]
    foremost = by_range(CENTRE, board.held_by(viewer))[:1]
    return [*front, *foremost, *yard(board.table)]
