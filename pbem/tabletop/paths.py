"""Shortest paths over any board whose places list their exits."""

from collections.abc import Container, Mapping, Sequence
from typing import TypeVar

Place = TypeVar("Place")


def spread(
    start: Place,
    limit: int,
    exits: Mapping[Place, Sequence[Place]],
    halts: Container[Place] = (),
    goal: Place | None = None,
) -> dict[Place, tuple[Place, ...]]:
    """A shortest path, start included, to each place within `limit` steps.

    A path may end in one of `halts` but not go on from it. The search stops early at `goal`.
    Among equal paths the order of `exits` decides, so the result is always the same.
    """
    paths: dict[Place, tuple[Place, ...]] = {start: (start,)}
    frontier = [start]
    for _ in range(limit):
        if goal in paths or not frontier:
            break
        reached = []
        for place in frontier:
            for onward in exits[place]:
                if onward not in paths:
                    paths[onward] = (*paths[place], onward)
                    if onward not in halts:
                        reached.append(onward)
        frontier = reached
    return paths
