"""The kinds of figure, and the other numbers of section 1, read from figures.toml."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

from pydantic import TypeAdapter

from pbem.engine.wording import counted

TROOPER, GUNNER, ROBOT = "Trooper", "Gunner", "Robot"
MODELS = {"light": ROBOT, "heavy": "Heavy robot"}
"""The kind of figure that the factory builds, for each value of the option `model`."""


@dataclass(frozen=True)
class Kind:
    points: int
    hits: int
    toughness: int
    save: int
    range: int
    shots: int
    strength: int
    heavy: bool = False


@dataclass(frozen=True)
class Numbers:
    smallest_squad: int
    largest_squad: int
    most_gunners: int
    coherence: int
    move: int
    assault: int
    assault_hits: int
    cover_save: int
    auto: list[dict[str, int]]
    kinds: dict[str, Kind]


NUMBERS = TypeAdapter(Numbers).validate_python(
    tomllib.loads(files(__package__).joinpath("data/figures.toml").read_text(encoding="utf-8"))
)
KINDS = NUMBERS.kinds
FOR_SALE = tuple(kind for kind in KINDS if kind not in MODELS.values())


def cost(kinds: Iterable[str]) -> int:
    return sum(KINDS[kind].points for kind in kinds)


def count_kinds(kinds: Iterable[str]) -> str:
    """Count figures by kind, as in "6 Troopers, 1 Gunner"."""
    counts = Counter(kinds)
    return ", ".join(counted(counts[kind], kind) for kind in KINDS if counts[kind])
