"""The map (1.2), and the places on it."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import Literal

from pbem.tabletop.hexes import Grid, Hex, column_of, hex_name, read_hex

Spot = int
"""A hex and a level. A surface spot is its hex; the tunnel level is that plus BELOW."""

BELOW = 10_000

Terrain = Literal["clear", "incline", "cliff"]
Tunnel = Literal["mouth", "deep", "drilled"]
"""A drilled tunnel is a mouth that no fire passes (11.2)."""


def hex_of(spot: Spot) -> Hex:
    return spot % BELOW


def is_below(spot: Spot) -> bool:
    return spot >= BELOW


@cache
def spot_name(spot: Spot) -> str:
    """As a player types it: "0915", "1009U"."""
    return f"{hex_name(spot - BELOW)}U" if spot >= BELOW else hex_name(spot)


@lru_cache(maxsize=4096)
def read_spot(word: str) -> Spot | None:
    hex_ = read_hex(word.removesuffix("U"))
    return hex_ + BELOW if hex_ is not None and word.endswith("U") else hex_


@dataclass(frozen=True, eq=False)
class Board:
    """One object a map, shared by every game on it."""

    name: str
    grid: Grid
    terrain: dict[Hex, Terrain]
    zone: tuple[Hex, ...]
    """The zone of uncertainty, where the generator starts."""
    mouths: tuple[Hex, ...]
    """The printed mouths. A game's tunnels are in its position."""

    @cached_property
    def rough(self) -> frozenset[Hex]:
        """Inclines and cliffs. No underground spot is in it."""
        return frozenset(hex_ for hex_, terrain in self.terrain.items() if terrain != "clear")

    @cached_property
    def cliffs(self) -> frozenset[Hex]:
        return frozenset(hex_ for hex_, terrain in self.terrain.items() if terrain == "cliff")

    def distance(self, one: Spot, other: Spot) -> int:
        """In hexes, whatever the levels."""
        return self.grid.distance(one % BELOW, other % BELOW)

    def forced_steps(self, start: Spot, steps: tuple[Spot, ...]) -> tuple[Spot, ...]:
        """Those that a retreat or compulsion may take: none from cliff to cliff (8.1, 9.5)."""
        if start not in self.cliffs:
            return steps
        return tuple(step for step in steps if step not in self.cliffs)

    def edge(self, side: Literal["east", "west"]) -> tuple[Hex, ...]:
        return self._columns[-1 if side == "east" else 0]

    @cached_property
    def _columns(self) -> list[tuple[Hex, ...]]:
        return [tuple(hexes) for _, hexes in groupby(self.grid.hexes, column_of)]
