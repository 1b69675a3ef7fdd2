"""Walking (2.2), routing (2.6) and leaving (2.7)."""

from math import ceil

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.infected.events import EXITING
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import INCHES, UCS
from pbem.games.infected.rules.readiness import MOVING, check_ready
from pbem.games.infected.rules.tokens import announce_move, reveal, spotted
from pbem.games.infected.state import State
from pbem.tabletop.events import places
from pbem.tabletop.naming import check_square
from pbem.tabletop.routes import Route, reach, route, toward
from pbem.tabletop.squares import Square, column_of, distance, row_of, square_at, square_name


def blockers(state: State, figure: Figure) -> frozenset[Square]:
    """Return the squares that a figure may not walk through."""
    return frozenset(each.square for each in state.figures.values() if each.side != figure.side)


def cost_of(inches: float) -> int:
    return ceil(inches / INCHES.stride)


def walkable(state: State, figure: Figure, ap: int) -> dict[Square, float]:
    """Map each free square within so many AP to its inches, nearest first, its own included."""
    inches = reach(state.table, figure.square, ap * INCHES.stride, blockers(state, figure))
    taken = state.occupants.keys() - {figure.square}
    return {square: walk for square, walk in inches.items() if square not in taken}


def check_free(state: State, figure: Figure, square: Square, legal: str) -> None:
    check_square(state.table, square)
    if other := state.occupants.get(square):
        reason = f"{other.name} is already at {square_name(square)}."
        raise Refused(reason, "T1", legal, [figure.name, other.name])


def route_to(state: State, figure: Figure, goal: Square) -> Route:
    MOVING.check_ready(figure)
    name = figure.name
    legal = f"MOVE {figure.name} TOWARD {square_name(goal)} goes as far as it can."
    check_free(state, figure, goal, legal)
    way = route(state.table, figure.square, goal, blockers(state, figure))
    if way is None:
        raise Refused(
            f"Enemies block all {name}'s paths to {square_name(goal)}.", "T2", legal, [name]
        )
    if (cost := cost_of(way.inches)) > figure.ap:
        reason = (
            f"It is a walk of {way.inches:g} inches from {square_name(figure.square)}, or {cost} AP"
        )
        raise Refused(f"{reason}, and {name} has {figure.ap}.", "2.2", legal, [name])
    return way


def route_toward(state: State, figure: Figure, goal: Square, keep: int) -> Route:
    check_ready(figure, 0, "moving")
    if figure.ap <= keep:
        raise Refused(f"{figure.name} has no AP left to move with.", "2.2", about=[figure.name])
    inches = (figure.ap - keep) * INCHES.stride
    friends = frozenset(each.square for each in state.of_side(figure.side) if each is not figure)
    way = toward(state.table, figure.square, goal, inches, blockers(state, figure), friends)
    if way.end == figure.square:
        raise Refused(f"{figure.name} can get no nearer.", "T7", about=[figure.name])
    return way


class March:
    """The moves of one order. The tokens that they bring into sight are revealed at its end."""

    def __init__(self, state: State, play: Play) -> None:
        self.state = state
        self.play = play
        self.seen: list[Figure] = []

    def walk(self, figure: Figure, way: Route) -> None:
        figure.ap -= cost_of(way.inches)
        figure.square = way.end
        self.seen += spotted(self.state, figure, way.squares)
        if figure.hidden:
            figure.trail = (*figure.trail[:-1], *way.squares)
        else:
            announce_move(figure, way.squares, self.play)

    def finish(self) -> None:
        reveal(self.state, self.seen, self.play)


def flight(state: State, figure: Figure, attacker: Figure) -> list[Square]:
    """Find a routed figure's path: straight away from the attacker, until it is blocked (2.6)."""
    start = figure.square
    taken = state.occupants
    across = column_of(start) - column_of(attacker.square)
    down = row_of(start) - row_of(attacker.square)
    longer = max(abs(across), abs(down))
    path = [start]
    for step in range(1, INCHES.rout + 1):
        column = column_of(start) + round(across * step / longer)
        onward = square_at(column, row_of(start) + round(down * step / longer))
        open_steps = [square for square, _ in state.table.steps[path[-1]]]
        if onward not in open_steps or onward in taken or distance(start, onward) > INCHES.rout:
            break
        path.append(onward)
    return path


def check_exit(state: State, figure: Figure) -> None:
    name = figure.name
    first = state.options.exit_turn
    if not state.options.sweep:
        raise Refused(
            "Nobody leaves the table in this scenario.",
            "5",
            "The last side with figures left wins.",
        )
    if not (figure.is_bug or figure.side == UCS or name == state.client):
        raise Refused(f"{name} may not leave.", "2.7", "Only bugs, bodyguards and the client may.")
    if state.turn < first:
        raise Refused("It is too early to leave.", "2.7", f"EXIT is allowed from turn {first}.")
    check_ready(figure, 0, "leaving")
    if not state.table.on_edge(figure.square):
        edge = min(
            filter(state.table.on_edge, sorted(state.table.standable)),
            key=lambda square: distance(figure.square, square),
        )
        reason = f"{name} is at {square_name(figure.square)}, not on an edge."
        raise Refused(reason, "2.7", f"First MOVE {name} TOWARD {square_name(edge)}.", [name])


def start_exit(state: State, figure: Figure, play: Play) -> None:
    """Have a figure wait at the edge, to leave after PetroCorp has acted."""
    check_exit(state, figure)
    reveal(state, [figure], play)
    figure.exiting = True
    figure.ap = 0
    play.announce(
        f"{figure.name} is about to leave the table at {square_name(figure.square)}.",
        EXITING,
        places(figure.square),
        seat=figure.seat,
        actors=[figure.name],
        weight=Weight.MAJOR,
    )
