"""The figures of the data files: weapons, classes, ready-made sheets, stars and adventures."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, TypeAdapter

_DATA = Path(__file__).parent / "data"
_NO_OTHER_KEYS = ConfigDict(extra="forbid")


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
    close: bool = False
    """Whether it is part of the body: it is never drawn, and has only an arm's reach."""


@dataclass(frozen=True)
class ReadyMade:
    title: str
    traits: list[int]
    arms: list[str]


@dataclass(frozen=True)
class Way:
    """A chapter that can come next, and what leads to it."""

    __pydantic_config__ = _NO_OTHER_KEYS
    chapter: str
    choice: str = ""
    """What the players may say that they do."""
    after: Literal["", "success", "failure"] = ""
    """How the chapter's test, fight or battle must have gone."""


@dataclass(frozen=True)
class Chapter:
    __pydantic_config__ = _NO_OTHER_KEYS
    name: str
    orders: str
    """The referee's orders, a line each. {seat} and {hero} are the first player and character."""
    advice: str = ""
    next: tuple[Way, ...] = ()


@dataclass(frozen=True)
class Adventure:
    __pydantic_config__ = _NO_OTHER_KEYS
    title: str
    plot: str
    chapters: tuple[Chapter, ...]
    """The first is where it starts."""

    def chapter(self, name: str) -> Chapter | None:
        return next((each for each in self.chapters if each.name.lower() == name.lower()), None)


def read_adventure(text: str) -> Adventure:
    """Read an adventure's TOML, or raise TOMLDecodeError or ValidationError."""
    return TypeAdapter(Adventure).validate_python(tomllib.loads(text))


def _read(name: str) -> dict[str, Any]:
    path = _DATA / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


_ships, _people, _stars = map(_read, ("ships", "people", "stars"))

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

STARTERS = {
    path.stem: read_adventure(path.read_text(encoding="utf-8"))
    for path in sorted((_DATA / "adventures").glob("*.toml"))
}
