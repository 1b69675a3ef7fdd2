"""Journeys between the stars (4.2)."""

import heapq
import math

from pbem.games.xj7128.space import HOURS, bow
from pbem.games.xj7128.state import Story

DAYS_PER_IDPU = 5

_DISTANCES = (90, 130, 190)
_ACROSS, _DOWN = range(70, 651), range(60, 800)
"""Where a star can be, with its name inside the chart."""
_ROOM = 75
"""The pixels around a star that its name needs."""


def spot_near(story: Story, near: str) -> tuple[int, int]:
    """A place on the chart for a new star: close to this one, and clear of names and routes."""
    stars = story.stars
    routes = [(stars[one], stars[other]) for one, other, _ in story.routes]
    middles = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in routes]

    def worth(spot: tuple[int, int]) -> float:
        # A name is wider than it is high.
        names = min(math.hypot((spot[0] - x) / 1.6, spot[1] - y) for x, y in stars.values())
        lengths = min((math.dist(spot, middle) for middle in middles), default=_ROOM)
        return min(_ROOM, names, 1.5 * lengths) - math.dist(spot, stars[near]) / 8

    x, y = stars[near]
    spots = (
        (x + round(east * length), y + round(south * length))
        for east, south in map(bow, HOURS)
        for length in _DISTANCES
    )
    return max((spot for spot in spots if spot[0] in _ACROSS and spot[1] in _DOWN), key=worth)


def journeys(story: Story) -> dict[str, tuple[float, tuple[str, ...]]]:
    """The days and the stars of the shortest way to each star in reach, nearest first."""
    found: dict[str, tuple[float, tuple[str, ...]]] = {}
    frontier: list[tuple[float, tuple[str, ...]]] = [(0, (story.star,))]
    while frontier:
        days, way = heapq.heappop(frontier)
        if way[-1] in found:
            continue
        found[way[-1]] = days, way
        for one, other, length in story.routes:
            if way[-1] in (one, other):
                onward = other if one == way[-1] else one
                heapq.heappush(frontier, (round(days + length * DAYS_PER_IDPU, 1), (*way, onward)))
    del found[story.star]
    return found
