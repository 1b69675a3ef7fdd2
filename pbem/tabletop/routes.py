"""Moves on a table. Enemies block a square; a move may pass a friend, but not end on one."""

import math
from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice, takewhile
from typing import NamedTuple

from pbem.tabletop.squares import COLUMN, Square, distance
from pbem.tabletop.table import DIAGONAL, STRAIGHT, Table


class Route(NamedTuple):
    squares: tuple[Square, ...]
    """The start comes first."""
    inches: float

    @property
    def end(self) -> Square:
        return self.squares[-1]


def reach(
    table: Table, start: Square, inches: float, enemies: Container[Square] = ()
) -> dict[Square, float]:
    """Map each square within `inches` to the cost of walking there, cheapest first."""
    return walks_from(table, [start], inches, enemies)


def walks_from(
    table: Table, starts: Iterable[Square], inches: float, enemies: Container[Square] = ()
) -> dict[Square, float]:
    """As `reach`, but each square has the cost from whichever start is nearest."""
    return dict(takewhile(lambda found: found[1] <= inches, _outward(table, starts, enemies)))


def line_up(
    table: Table, around: Square, count: int, allowed: Callable[[Square], bool]
) -> list[Square]:
    """Pick squares for a squad, the shortest walk from `around` first. There may be too few."""
    if around not in table.standable:
        return []
    squares = (square for square, _ in _outward(table, [around], ()) if allowed(square))
    return list(islice(squares, count))


def route(
    table: Table, start: Square, goal: Square, enemies: Container[Square] = ()
) -> Route | None:
    """Find a shortest path of any length, or None if there is none."""
    if goal not in table.standable or goal in enemies:
        return None
    costs, came_from = _search(table, start, goal, enemies)
    return _retrace(goal, costs, came_from) if goal in costs else None


def toward(
    table: Table,
    start: Square,
    goal: Square,
    inches: float,
    enemies: Container[Square] = (),
    friends: Container[Square] = (),
) -> Route:
    """Go as far as `inches` allow along a shortest path to `goal`, which an enemy may stand on.

    Among equal paths it takes the one that it gets furthest on. If no path leads to the goal,
    it heads for the nearest square that has one.
    """
    if goal in table.walls:
        goal = min(table.standable, key=lambda square: _nearness(square, goal, start))
    costs, came_from = _search(table, start, goal, enemies)
    end = goal if goal in costs else min(costs, key=lambda square: _nearness(square, goal, start))
    stops = (
        square
        for square in _on_the_way(table, end, costs)
        if square == start
        or (costs[square] <= 2 * inches and square not in friends and square not in enemies)
    )
    furthest = min(stops, key=lambda square: (-costs[square], distance(square, end), square))
    return _retrace(furthest, costs, came_from)


def _on_the_way(table: Table, end: Square, costs: dict[Square, int]) -> set[Square]:
    """Find the squares of every shortest path to `end`."""
    found = {end}
    untraced = [end]
    while untraced:
        square = untraced.pop()
        for before, _ in table.steps[square]:
            is_new = before in costs and before not in found
            if is_new and (square, costs[square] - costs[before]) in table.steps[before]:
                found.add(before)
                untraced.append(before)
    return found


def _nearness(square: Square, goal: Square, start: Square) -> tuple[int, int, Square]:
    return distance(square, goal), distance(square, start), square


def _retrace(end: Square, costs: dict[Square, int], came_from: dict[Square, Square]) -> Route:
    squares = [end]
    while squares[-1] in came_from:
        squares.append(came_from[squares[-1]])
    return Route(tuple(reversed(squares)), costs[end] / 2)


def _outward(
    table: Table, starts: Iterable[Square], enemies: Container[Square]
) -> Iterator[tuple[Square, float]]:
    """Yield every square that can be walked to, with its inches, cheapest first (Dijkstra)."""
    costs = dict.fromkeys(starts, 0)
    frontier = [(0, start) for start in sorted(costs)]
    while frontier:
        cost, square = heappop(frontier)
        if cost == costs[square]:
            yield square, cost / 2
            for onward, step in table.steps[square]:
                if cost + step < costs.get(onward, math.inf) and onward not in enemies:
                    costs[onward] = cost + step
                    heappush(frontier, (cost + step, onward))


def _search(
    table: Table, start: Square, goal: Square, enemies: Container[Square]
) -> tuple[dict[Square, int], dict[Square, Square]]:
    """Search with A*, in half inches, until every shortest path has been found."""
    goal_column, goal_row = divmod(goal, COLUMN)
    steps = table.steps
    extra = DIAGONAL - STRAIGHT
    never = math.inf
    costs = {start: 0}
    frontier = [(0, 0, 0, start)]
    came_from: dict[Square, Square] = {}
    while frontier:
        bound, _, cost, square = heappop(frontier)
        if bound > costs.get(goal, never):
            break
        if cost > costs[square] or square == goal:
            continue
        for onward, step in steps[square]:
            total = cost + step
            if total < costs.get(onward, never) and (onward not in enemies or onward == goal):
                costs[onward] = total
                came_from[onward] = square
                x, y = abs(onward // COLUMN - goal_column), abs(onward % COLUMN - goal_row)
                least = STRAIGHT * x + extra * y if x > y else STRAIGHT * y + extra * x
                heappush(frontier, (total + least, x * x + y * y, total, onward))
    return costs, came_from
