"""The robots (3.1), and the factory that builds them (3.2)."""

from collections.abc import Collection, Mapping, Sequence

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import counted
from pbem.games.robot_factory.board import COLOURS, FACTORY, SEATS, Board, Unit
from pbem.games.robot_factory.events import BUILD
from pbem.games.robot_factory.figures import KINDS
from pbem.games.robot_factory.rules.combat import announce_attack, remove_dead, volley
from pbem.games.robot_factory.rules.victory import check_destroyed_armies
from pbem.games.robot_factory.zones import CENTRE, NEAR, yard
from pbem.tabletop.events import FIRE, MOVE, places
from pbem.tabletop.naming import check_square
from pbem.tabletop.routes import toward
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, square_name


def holdable(board: Board) -> list[str]:
    return [
        robot.name
        for robot in board.robots
        if any(robot.range_to(each) <= NEAR for each in board.objectives.values())
    ]


def nameable(board: Board, asked: bool) -> list[str]:
    """List the robots that HOLD may name: in an answer, or else in a standing order."""
    return holdable(board) if asked else [robot.name for robot in board.robots]


def run_robots(board: Board, held: Collection[str], play: Play) -> None:
    for robot in board.robots:
        if board.outcome is None:
            _act(board, robot, robot.name in held, play)


def _act(board: Board, robot: Unit, held: bool, play: Play) -> None:
    """Walk toward the nearest figure, unless held, and then fire."""
    [start] = robot.figures
    people = board.held_by(*SEATS)
    nearest = by_range(start, people)[0]
    path = (start,) if held else _walk(board, start, nearest, people, play)
    here = path[-1]
    robot.figures = {here: board.robot}
    went = "is held at" if held else "walks to" if here != start else "stays at"
    text = f"{robot.name} {went} {square_name(here)}."
    play.announce(text, MOVE, places(*path), actors=[robot.title])
    sight = board.table.sight
    reach = KINDS[board.robot].range
    if aim := sight.nearest(here, [nearest], reach) or sight.nearest(here, people, reach):
        _fire(board, robot, people[aim], aim, play)


def _fire(board: Board, robot: Unit, squad: Unit, aim: Square, play: Play) -> None:
    damage = volley(board, robot.figures, {aim: squad.figures[aim]}, play)
    result = "hits" if damage.dead else "does no harm" if damage.hits else "misses"
    text = f"{robot.name} fires at {squad.title}, and {result}{damage.scores}."
    announce_attack(text, FIRE, (*robot.figures, aim), robot, [squad], play)
    remove_dead(board, damage, robot, play)
    check_destroyed_armies(board, play)


def _walk(
    board: Board, start: Square, goal: Square, people: Mapping[Square, Unit], play: Play
) -> tuple[Square, ...]:
    """Roll a robot's move, which stops at the first contact. A robot in contact rolls no dice."""
    table = board.table

    def in_contact(square: Square) -> bool:
        around = (each for each in table.within(square, 1) if each in people)
        return any(table.sight.sees(square, each) for each in around)

    if in_contact(start):
        return (start,)
    inches = max(play.roll(), play.roll())
    robots = board.held_by(FACTORY)
    path = [start]
    for square in toward(table, start, goal, inches, people, robots).squares[1:]:
        path.append(square)
        if in_contact(square):
            break
    while len(path) > 1 and path[-1] in robots:
        path.pop()
    return tuple(path)


def switched_off(board: Board) -> bool:
    return any(seat in board.near(CENTRE) for seat in SEATS)


def free_yard(board: Board) -> frozenset[Square]:
    return yard(board.table).difference(board.occupied())


def due(board: Board) -> int:
    """Count the robots that must be placed, if the factory is running."""
    return min(board.batch, len(free_yard(board)))


def check_squares(board: Board, squares: Sequence[Square]) -> None:
    free = free_yard(board)
    if len(set(squares)) != len(squares) or len(squares) != due(board):
        reason = f"You must place {counted(due(board), 'robot')}, each on a square of its own."
        example = " ".join(map(square_name, by_range(CENTRE, free)[: board.batch]))
        legal = f"For example: BUILD {example}"
        raise Refused(reason, "3.2", legal)
    for square in squares:
        check_square(board.table, square)
        if square not in free:
            far = f'is more than {NEAR}" from the factory'
            fault = "is taken" if square in yard(board.table) else far
            legal = f"The nearest free square is {square_name(by_range(square, free)[0])}."
            raise Refused(f"{square_name(square)} {fault}.", "3.2", legal)


def build(board: Board, squares: Sequence[Square], play: Play) -> None:
    names = [f"R{board.built + number}" for number in range(1, len(squares) + 1)]
    robots = dict(zip(names, squares, strict=True))
    board.built += len(robots)
    board.units += [Unit(FACTORY, name, {square: board.robot}) for name, square in robots.items()]
    where = ", ".join(f"{name} on {square_name(square)}" for name, square in robots.items())
    text = f"{COLOURS[board.to_act]} places new robots: {where}."
    seat = board.to_act
    play.announce(text, BUILD, places(*squares), seat=seat, targets=names, weight=Weight.NOTABLE)
