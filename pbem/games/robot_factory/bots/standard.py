"""A bot that guards its objective, heads for the factory, and fires where it kills most."""

from collections.abc import Iterator
from random import Random

from pbem.engine.game import Prompt
from pbem.engine.play import Play
from pbem.games.robot_factory.board import FACTORY, Board, Unit, other
from pbem.games.robot_factory.figures import GUNNER, cost
from pbem.games.robot_factory.rules import actions, robots
from pbem.games.robot_factory.rules.auto import passing_orders
from pbem.games.robot_factory.rules.combat import figures_of, shooters, volley_odds
from pbem.games.robot_factory.rules.readiness import ROBOTS, open_steps, ready_squads
from pbem.games.robot_factory.rules.victory import holder, holder_but_for_robots
from pbem.games.robot_factory.view import View
from pbem.games.robot_factory.zones import CENTRE, NEAR
from pbem.tabletop.naming import Destination
from pbem.tabletop.squares import Square, distance, square_name

_ON_OBJECTIVE = 2.5
"""How much more a kill is worth when the target is near an objective."""
_DENYING = 10
"""The same for a robot that keeps the bot from holding one."""


def standard_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    board = view.board
    seat = prompt.seat
    if board.step == "lists":
        return ["BUILD AUTO", *passing_orders(board)]
    if board.step == "hold":
        return [f"HOLD {' '.join(_robots_to_hold(board, seat)) or 'NONE'}"]
    if board.step in ("deploy", "build"):
        return passing_orders(board)
    steps = open_steps(board)
    moves = list(_moves(board, seat)) if "move" in steps else []
    fire = list(_fire(board, seat)) if "fire" in steps else []
    return [*moves, *fire, *_assaults(board, seat), "DONE"]


def _robots_to_hold(board: Board, seat: str) -> list[str]:
    """List the robots that stand on an objective which the other army would otherwise hold."""
    theirs = [
        square
        for owner, square in board.objectives.items()
        if owner == other(seat) or holder_but_for_robots(board, square) == other(seat)
    ]
    near = [r.name for r in board.robots if any(r.range_to(square) <= NEAR for square in theirs)]
    return [name for name in robots.holdable(board) if name in near]


def _goals(board: Board, seat: str) -> dict[str, Square]:
    """Give each squad a goal.

    The nearest guards its own objective. Once the factory is held, two stay and the rest go on.
    """
    home = board.objectives[seat]
    squads = board.standing(seat)
    guard = min(squads, key=lambda squad: squad.range_to(home))
    others = sorted((s for s in squads if s is not guard), key=lambda s: s.range_to(CENTRE))
    onward = board.objectives[other(seat)] if holder(board, CENTRE) == seat else CENTRE
    goals = {squad.name: onward if rank > 1 else CENTRE for rank, squad in enumerate(others)}
    return goals | {guard.name: home}


def _moves(board: Board, seat: str) -> Iterator[str]:
    """Yield the moves. Each is made on the bot's own board, so that it aims from the new place."""
    goals = _goals(board, seat)
    for squad in ready_squads(board, seat, "move"):
        goal = goals[squad.name]
        if _is_short_of(board, squad, goal):
            actions.move(board, squad, Destination(goal, toward=True), Play(None))
            yield f"MOVE {squad.name} TOWARD {square_name(goal)}"


def _is_short_of(board: Board, squad: Unit, goal: Square) -> bool:
    """Whether to move on. Where numbers decide, a squad crowds in on a contested objective."""
    if squad.range_to(goal) >= NEAR:
        return True
    is_contested = board.by_majority and other(squad.owner) in board.near(goal)
    return is_contested and any(distance(square, goal) > NEAR for square in squad.figures)


def _fire(board: Board, seat: str) -> Iterator[str]:
    targets = {unit.name: [unit] for unit in board.enemies(seat)}
    if board.mob and board.robots:
        targets[ROBOTS] = board.robots
    left = {name: float(len(figures_of(units))) for name, units in targets.items()}
    for squad in ready_squads(board, seat, "fire"):
        kills = {name: min(left[name], _kills(board, squad, targets[name])) for name in targets}
        best = max(targets, key=lambda name: kills[name] * _worth(board, seat, targets[name]))
        if kills[best]:
            left[best] -= kills[best]
            yield f"FIRE {squad.name} AT {best}"
    yield "FIRE ALL AT NEAREST"


def _kills(board: Board, squad: Unit, units: list[Unit]) -> float:
    figures = figures_of(units)
    return volley_odds(board, squad, shooters(board, squad, figures), figures).kills


def _worth(board: Board, seat: str, units: list[Unit]) -> float:
    figures = figures_of(units)
    points = cost(figures.values()) / len(figures)
    near = [at for at in board.objectives.values() if any(u.range_to(at) <= NEAR for u in units)]
    if units[0].owner == FACTORY and any(holder_but_for_robots(board, at) == seat for at in near):
        return points * _DENYING
    return points * _ON_OBJECTIVE if near else points


def _assaults(board: Board, seat: str) -> Iterator[str]:
    """Yield assaults on weaker units at an objective, with one squad to a target.

    A squad whose gunners can fire does that instead.
    """
    charged: list[Unit] = []
    for squad in ready_squads(board, seat, "assault"):
        if any(kind == GUNNER and at not in board.walked for at, kind in squad.figures.items()):
            continue
        for target in actions.assailable(board, squad):
            weaker = cost(target.figures.values()) < cost(squad.figures.values())
            near = any(target.range_to(each) <= NEAR for each in board.objectives.values())
            if weaker and near and target not in charged:
                charged.append(target)
                yield f"ASSAULT {target.name} WITH {squad.name}"
                break
