"""Journeys between the stars (4.2)."""

import heapq

from pbem.games.xj7128.state import Story

DAYS_PER_IDPU = 5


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
