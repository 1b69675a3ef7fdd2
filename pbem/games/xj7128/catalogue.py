"""The figures of the data files: weapons, classes, ready-made sheets, stars and the adventure."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Weapon:
    title: str
    bare: int
    fielded: int
    dice: int
    range: int
    arc: int


@dataclass(frozen=True)
class Hull:
    title: str
    structure: int
    turning: int
    acceleration: int
    beams: list[str]
    price: int
    refit: dict[str, int] | None = None
    ranges: dict[str, int] = field(default_factory=dict)
    stores: dict[str, int] = field(default_factory=dict)
    fields: bool = True


@dataclass(frozen=True)
class Arm:
    """A personal weapon."""

    bonus: int
    dice: int


@dataclass(frozen=True)
class ReadyMade:
    title: str
    traits: list[int]
    arms: list[str]


@dataclass(frozen=True)
class Chapter:
    title: str
    advice: str
    orders: list[str]


def _read(name: str) -> dict[str, Any]:
    path = Path(__file__).parent / "data" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


_ships, _people, _stars, _adventure = map(_read, ("ships", "people", "stars", "adventure"))

WEAPONS = {name: Weapon(**row) for name, row in _ships["weapons"].items()}
HULLS = {name: Hull(**row) for name, row in _ships["hulls"].items()}
CHEAPEST = min(hull.price for hull in HULLS.values())
STORES = ("torpedo", "rocket", "mine", "probe")

TRAITS = ("vitality", "energy", "mental", "structure")
TRAIT_TITLES = dict(zip(TRAITS, ("Vitality", "Energy", "Mental Status", "Structure"), strict=True))
ARMS = {name: Arm(**row) for name, row in _people["arms"].items()}
CADETS: list[str] = _people["cadets"]
CREW = {name: ReadyMade(**row) for name, row in _people["crew"].items()}
READY_MADE = CREW | {name: ReadyMade(**row) for name, row in _people["creatures"].items()}

HOME: str = _stars["home"]
STARS: dict[str, tuple[int, int]] = {name: (x, y) for name, (x, y) in _stars["stars"].items()}
REGIONS = {name: (x, y) for name, (x, y) in _stars["regions"].items()}
ROUTES: list[tuple[str, str, float]] = [(a, b, float(length)) for a, b, length in _stars["routes"]]

ADVENTURE: str = _adventure["title"]
PLOT: str = _adventure["plot"]
CHAPTERS = [Chapter(**row) for row in _adventure["chapters"]]
