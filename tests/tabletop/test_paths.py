"""Paths over any board."""

from random import Random

from pbem.tabletop.hexes import Grid, hex_at
from pbem.tabletop.paths import reachable, spread


def test_reachable_finds_the_places_that_spread_finds():
    rng = Random(0)
    grid = Grid([hex_at(column, row) for column in range(1, 9) for row in range(1, 9)], "even-low")
    for _ in range(100):
        start, limit, halts = (
            rng.choice(grid.hexes),
            rng.randrange(6),
            set(rng.sample(grid.hexes, 20)),
        )
        search = start, limit, grid.neighbours, halts
        assert reachable(*search) == set(spread(*search))
