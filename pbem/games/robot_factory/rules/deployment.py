"""Showing the lists, and putting armies and objectives on the table (2)."""

from dataclasses import replace

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.robot_factory.board import COLOURS, SEATS, Board, Unit, other
from pbem.games.robot_factory.events import DEPLOY, LIST_SHOWN, OBJECTIVE, ZONES
from pbem.games.robot_factory.figures import NUMBERS, count_kinds
from pbem.games.robot_factory.rules.armies import value
from pbem.games.robot_factory.state import State
from pbem.games.robot_factory.zones import CENTRE, ZONE_NAMES
from pbem.tabletop.events import places
from pbem.tabletop.naming import check_square
from pbem.tabletop.routes import line_up
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, distance, square_name


def open_lists(state: State, play: Play) -> None:
    board = state.board
    for seat in SEATS:
        army = state.secrets[seat].army
        state.secrets[seat] = replace(state.secrets[seat], army=())
        board.units += [Unit(seat, name, bought=kinds) for name, kinds in army]
        squads = "; ".join(f"{name} ({count_kinds(kinds)})" for name, kinds in army)
        text = f"{COLOURS[seat]}'s army has {value(army)} points: {squads}."
        titles = [squad.title for squad in board.units_of(seat)]
        play.announce(text, LIST_SHOWN, seat=seat, actors=titles, weight=Weight.NOTABLE)
    board.deployment = list(ZONE_NAMES)[(play.roll() - 1) // 2]
    play.announce(f"The armies deploy in opposite {board.deployment}.", ZONES)
    board.first = board.to_act = SEATS[1] if play.roll() > 3 else SEATS[0]
    board.step = "deploy"
    first, second = board.first, other(board.first)
    play.announce(
        f"{COLOURS[first]} deploys and plays first, in the {board.zone_name(first)}. "
        f"{COLOURS[second]} has the {board.zone_name(second)}.",
        ZONES,
    )


def place(board: Board, squad: Unit, square: Square, play: Play) -> None:
    """Line a squad up around a square. It may be placed again until its player is done."""
    _check_zone(board, squad.owner, square, "2.1")
    squares = formation(board, squad, square, free_ground(board, squad))
    if not squares:
        legal = "Choose a square with more free ground around it, or send PLACE AUTO."
        raise Refused(f"{squad.name} has no room around {square_name(square)}.", "1.1", legal)
    squad.figures = dict(zip(squares, squad.bought, strict=True))
    text = f"{squad.title} deploys around {square_name(square)}."
    play.announce(text, DEPLOY, places(square), seat=squad.seat, actors=[squad.title])


def place_objective(board: Board, seat: str, square: Square, play: Play) -> None:
    _check_zone(board, seat, square, "2.2")
    board.objectives[seat] = square
    text = f"{COLOURS[seat]} puts its objective on {square_name(square)}."
    play.announce(text, OBJECTIVE, places(square), seat=seat, weight=Weight.NOTABLE)


def open_zone(board: Board, seat: str) -> frozenset[Square]:
    """Return the squares of a seat's zone that are not walls."""
    return board.zone(seat) & board.table.standable


def free_ground(board: Board, squad: Unit) -> frozenset[Square]:
    """Return the squares of a squad's zone where no other unit stands."""
    return board.zone(squad.owner) - (board.occupied().keys() - squad.figures.keys())


def formation(board: Board, squad: Unit, around: Square, free: frozenset[Square]) -> list[Square]:
    """Pick a free square for each figure, each near an earlier one (1.1). Empty if no room."""
    size = len(squad.bought)
    chosen: list[Square] = []
    for square in line_up(board.table, around, 3 * size, free.__contains__):
        if any(distance(square, mate) <= NUMBERS.coherence for mate in chosen or [around]):
            chosen.append(square)
        if len(chosen) == size:
            return chosen
    return []


def check_deployed(board: Board, seat: str) -> None:
    if waiting := [squad.name for squad in board.units_of(seat) if not squad.figures]:
        legal = f"Send PLACE {waiting[0]} and a square, or PLACE AUTO."
        raise Refused(f"You have not placed {', '.join(waiting)}.", "2.1", legal)
    if seat not in board.objectives:
        legal = "Send OBJECTIVE and a square of your zone, or PLACE AUTO."
        raise Refused("You have not placed your objective.", "2.2", legal)


def zone_words(board: Board, seat: str) -> str:
    squares = board.zone(seat)
    if board.deployment != "quarters":
        corners = f"{square_name(min(squares))} to {square_name(max(squares))}"
        return f"the {board.zone_name(seat)}, {corners}"
    corners = "0101 to 3624" if seat == board.first else "3725 to 7248"
    return f'the {board.zone_name(seat)}, {corners}, but more than 12" from {CENTRE}'


def _check_zone(board: Board, seat: str, square: Square, rule: str) -> None:
    check_square(board.table, square)
    if square not in board.zone(seat):
        nearest = square_name(by_range(square, open_zone(board, seat))[0])
        legal = f"Yours is {zone_words(board, seat)}. Its nearest square is {nearest}."
        raise Refused(f"{square_name(square)} is outside your zone.", rule, legal)
