"""How the judge arranges a squad that moves (1.1). One figure leads, and the rest follow."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from pbem.games.robot_factory.board import Board, Unit
from pbem.games.robot_factory.figures import NUMBERS
from pbem.tabletop.routes import reach, route, toward
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square, distance

_GATHER = 8
"""Within this many inches of the leader, nearness is measured by walking and not through walls."""
_COVER = 1
"""How many inches further from the leader a figure will stand, to be in cover."""


@dataclass(frozen=True)
class March:
    path: tuple[Square, ...]
    """The leading figure's path."""
    ends: dict[Square, Square]
    """Where each figure goes, by where it stood."""
    strays: int
    """How many figures cannot keep up."""


class Marcher:
    """Plans one squad's move, and changes nothing."""

    def __init__(self, board: Board, squad: Unit, inches: int) -> None:
        self.table = board.table
        self.squad = squad
        self.inches = inches
        self.foes = board.foes(squad.owner)
        self.friends = board.held_by(squad.owner).keys() - squad.figures.keys()
        self.reaches = {
            start: reach(self.table, start, inches, self.foes) for start in sorted(squad.figures)
        }

    def to(self, goal: Square) -> March | None:
        """Plan a move in which the figure with the shortest walk goes to exactly this square."""
        able = [(costs[goal], start) for start, costs in self.reaches.items() if goal in costs]
        if not able or goal in self.friends:
            return None
        path = self._path(min(able)[1], goal)
        return self._follow(path)

    def together_to(self, goal: Square) -> March | None:
        """Plan the move to exactly this square, if every figure can keep up, however spread out."""
        march = self.to(goal)
        if march is None or not march.strays:
            return march
        spread_out = (self._follow(march.path, from_rear=True), *self._in_formation(goal))
        return next((each for each in spread_out if not each.strays), None)

    def toward(self, goal: Square) -> March:
        """Plan a move in which the nearest figure goes as far as the others can keep up."""
        leader = by_range(goal, self.squad.figures)[0]
        path = toward(self.table, leader, goal, self.inches, self.foes, self.friends).squares
        tried = []
        for stop in reversed(path):
            if march := self.to(stop):
                if not march.strays:
                    return march
                tried.append(march)
        # The gaps are too wide to close in one move, so the front waits for the rear.
        return min(reversed(tried), key=lambda march: march.strays)

    def contacts(self, target: Unit) -> list[Square]:
        """List the free squares in reach and in contact with the target, nearest first."""
        touches = sorted(
            (costs[square], square)
            for foe in target.figures
            for square in self.table.within(foe, 1)
            for costs in self.reaches.values()
            if square in costs and self.table.sight.in_contact(square, foe)
        )
        return [
            square for square in dict.fromkeys(s for _, s in touches) if square not in self.friends
        ]

    def into_contact(self, target: Unit) -> March | None:
        """Plan the shortest charge that leaves the fewest figures behind (1.4)."""
        contacts = self.contacts(target)
        marches = chain(map(self.to, contacts), map(self.together_to, contacts))
        tried = []
        for march in filter(None, marches):
            if not march.strays:
                return march
            tried.append(march)
        return min(tried, key=lambda march: march.strays, default=None)

    def _path(self, start: Square, goal: Square) -> tuple[Square, ...]:
        found = route(self.table, start, goal, self.foes)
        assert found, "the goal is in this figure's reach"
        return found.squares

    def _follow(self, path: tuple[Square, ...], from_rear: bool = False) -> March:
        """Put each figure as near the leader as it can get, beside one that is already placed.

        From the rear, the slowest is placed first, and the others fill the gap to the leader.
        """
        leader = path[0]
        goal = path[-1]
        walks = reach(self.table, goal, _GATHER, self.foes)

        def gap(square: Square) -> tuple[float, int, Square]:
            cover = 0 if from_rear else _COVER * self.table.cover(square)
            return walks.get(square, math.inf) - cover, distance(square, goal), square

        ends = {leader: goal}
        close = set() if from_rear else set(self.table.within(goal, NUMBERS.coherence))
        taken = (self.friends | self.squad.figures.keys()) - {leader} | {goal}
        for start in sorted(self.squad.figures.keys() - {leader}, key=gap, reverse=from_rear):
            taken.remove(start)
            free = self.reaches[start].keys() - taken
            ends[start] = end = min(free & close or free, key=gap)
            taken.add(end)
            if end in close or not close:
                close.update(self.table.within(end, NUMBERS.coherence))
        return March(path, ends, _count_strays(goal, ends.values()))

    def _in_formation(self, goal: Square) -> Iterator[March]:
        """Yield each move to this square in which all the figures keep their places."""
        for leader in self.reaches:
            ends = {start: start + goal - leader for start in self.reaches}
            able = all(end in self.reaches[start] for start, end in ends.items())
            if able and self.friends.isdisjoint(ends.values()):
                yield March(self._path(leader, goal), ends, _count_strays(goal, ends.values()))


def _count_strays(leader: Square, squares: Iterable[Square]) -> int:
    """Count the figures that no chain of squad mates joins to the leader (1.1)."""
    joined = [leader]
    strays = set(squares) - {leader}
    for square in joined:
        near = {stray for stray in strays if distance(square, stray) <= NUMBERS.coherence}
        joined += near
        strays -= near
    return len(strays)


def carry_out(board: Board, squad: Unit, march: March) -> None:
    squad.figures = {march.ends[start]: kind for start, kind in squad.figures.items()}
    board.walked += tuple(end for start, end in march.ends.items() if end != start)
