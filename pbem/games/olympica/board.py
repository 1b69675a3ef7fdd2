"""The map (1.2), the places on it, and reading it from TOML."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Literal, get_args

from pbem.engine.orders import Refused
from pbem.tabletop.hexes import Grid, Hex, Layout, column_of, hex_at, hex_name, read_hex
from pbem.tabletop.mapfiles import read_rows, read_settings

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

    def rough_kind(self, hex_: Hex) -> str:
        """What a rough hex is, in the words of the map's key."""
        return "a cliff" if hex_ in self.cliffs else "an incline"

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


CALDERA = files(__package__).joinpath("data/caldera.toml").read_text(encoding="utf-8")

_TERRAIN: dict[str, Terrain] = {".": "clear", "o": "clear", "/": "incline", "#": "cliff"}
_ZONE = "o"
_NO_HEX = "-"
_KEYS = ("name", "layout", "mouths", "terrain")
_LAYOUTS: tuple[Layout, ...] = get_args(Layout)
_SMALLEST = 6
_LARGEST = 60
_MOST_MOUTHS = 8
_RAGGED = f'Give every row one sign a column, with "{_NO_HEX}" where there is no hex.'


@lru_cache(maxsize=64)
def read_map(text: str) -> Board:
    """Raise Refused, with the cause and the fix, unless this is a sound map."""
    table = read_settings(text, _KEYS)
    signs = _signs(table.get("terrain"))
    terrain = {hex_: _TERRAIN[sign] for hex_, sign in signs.items()}
    zone = tuple(sorted(hex_ for hex_, sign in signs.items() if sign == _ZONE))
    if not zone:
        legal = f'Mark at least one clear hex with "{_ZONE}".'
        raise Refused("The map has no zone of uncertainty for the generator.", "3.1", legal)
    grid = Grid(terrain, _layout(table.get("layout")))
    mouths = _mouths(table.get("mouths", []), terrain)
    return Board(str(table.get("name", "")).strip() or "Unnamed", grid, terrain, zone, mouths)


def _layout(value: object) -> Layout:
    typed = "-".join(str(value).lower().replace("_", " ").split())
    for layout in _LAYOUTS:
        if layout == typed:
            return layout
    fault = "names no layout" if value is None else f'has the unknown layout "{typed[:40]}"'
    legal = 'Write layout = "even-low", "odd-low" or "slanted".'
    raise Refused(f"The map {fault}.", "1.2", legal)


def _signs(value: object) -> dict[Hex, str]:
    signs = {
        hex_at(column, row): sign
        for row, line in enumerate(read_rows(value, _LARGEST, _RAGGED), 1)
        for column, sign in enumerate(line, 1)
        if sign != _NO_HEX
    }
    for hex_, sign in signs.items():
        if sign not in _TERRAIN:
            legal = "Use . for clear, / incline, # cliff, o the zone of uncertainty, - no hex."
            raise Refused(f'Hex {hex_name(hex_)} has the unknown sign "{sign}".', legal=legal)
    if len(signs) < _SMALLEST**2:
        legal = f"The counters need at least {_SMALLEST**2}."
        raise Refused(f"The map has only {len(signs)} hexes.", legal=legal)
    return signs


def _mouths(value: object, terrain: dict[Hex, Terrain]) -> tuple[Hex, ...]:
    legal = f'List up to {_MOST_MOUTHS} rough hexes, as in mouths = ["1009", "1010"].'
    if not isinstance(value, list) or len(value) > _MOST_MOUTHS:
        raise Refused("The mouths are not a short list.", "10.1", legal)
    mouths: list[Hex] = []
    for typed in value:
        hex_ = read_hex(str(typed).strip())
        if hex_ is None or hex_ not in terrain:
            raise Refused(f'The mouth "{str(typed)[:40]}" is not a hex of this map.', "10.1", legal)
        if terrain[hex_] == "clear" or hex_ in mouths:
            fault = "is listed twice" if hex_ in mouths else "is on a clear hex"
            raise Refused(f"The mouth {hex_name(hex_)} {fault}.", "10.1", legal)
        mouths.append(hex_)
    return tuple(mouths)
