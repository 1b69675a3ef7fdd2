"""The two sides and their counters (1)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Final

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from pbem.games.olympica.board import Spot

WEB, UN = "web", "un"
ENEMY = {WEB: UN, UN: WEB}
SIDE_NAMES = {WEB: "the Web", UN: "the UN"}
SIDE_TITLES = {WEB: "The Web", UN: "The UN"}
"""For the start of a sentence."""


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    letter: str
    name: str
    side: str
    """The side that it is printed for. A converted counter has changed sides."""
    strength: int = 0
    """The printed CS."""
    range: int = 0
    """0 for a unit whose CS is bracketed, which never fires."""
    move: int = 0
    is_unit: bool = True
    is_infantry: bool = False


HEAVY = Kind("H", "heavy infantry", UN, 10, 2, 3, is_infantry=True)
LIGHT = Kind("L", "light infantry", UN, 6, 2, 3, is_infantry=True)
TANK = Kind("T", "laser tank", UN, 25, 6, 2)
LIFTER = Kind("F", "lifter", UN, 10, 0, 25)
BOAR = Kind("B", "BOAR", UN, 21, 0, 2)
WEB_INFANTRY = Kind("W", "Web infantry", WEB, 8, 2, 3, is_infantry=True)
STRONGPOINT = Kind("S", "strongpoint", WEB, 30, 7)
DUMMY = Kind("D", "dummy", WEB, is_unit=False)
GENERATOR = Kind("G", "generator", WEB, is_unit=False)
UNKNOWN = Kind("?", "face-down counter", WEB, is_unit=False)
"""What a face-down counter is in the UN's view."""

KINDS = {
    kind.letter: kind
    for kind in (
        *(TANK, HEAVY, LIGHT, LIFTER, BOAR),
        *(GENERATOR, STRONGPOINT, WEB_INFANTRY, DUMMY, UNKNOWN),
    )
}
_ID = re.compile("([HLTFBWSD])0?([1-9][0-9]?)")
_NICKNAMES = {"G": "G", "G1": "G", "GENERATOR": "G", "BOAR": "B1"}
_RANKS = {letter: rank for rank, letter in enumerate(KINDS)}
_Fields = tuple[str, str, Spot, bool, bool]


class Counter:
    """A counter on the map. It is never changed: a position replaces it with another.

    It is compared and saved as a tuple. It is not one, because slots are much faster to read.
    """

    __slots__ = ("dusted", "hidden", "id", "kind", "side", "spot")

    def __init__(
        self, id: str, side: str, spot: Spot, hidden: bool = False, dusted: bool = False
    ) -> None:
        self.id: Final = id
        """"H1", "G". The UN's view numbers face-down counters "?1", "?2"… by where they lie."""
        self.side: Final = side
        self.spot: Final = spot
        self.hidden: Final = hidden
        """Face down."""
        self.dusted: Final = dusted
        self.kind: Final = KINDS[id[0]]

    def as_tuple(self) -> _Fields:
        return self.id, self.side, self.spot, self.hidden, self.dusted

    def _replace(
        self, *, spot: Spot | None = None, hidden: bool | None = None, dusted: bool | None = None
    ) -> "Counter":
        return Counter(
            self.id,
            self.side,
            self.spot if spot is None else spot,
            self.hidden if hidden is None else hidden,
            self.dusted if dusted is None else dusted,
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counter) and self.as_tuple() == other.as_tuple()

    def __lt__(self, other: "Counter") -> bool:
        return self.as_tuple() < other.as_tuple()

    def __hash__(self) -> int:
        return hash(self.as_tuple())

    def __repr__(self) -> str:
        return f"Counter{self.as_tuple()}"

    def __reduce__(self) -> tuple[type["Counter"], _Fields]:
        return Counter, self.as_tuple()

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            lambda fields: cls(*fields),
            handler.generate_schema(_Fields),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.as_tuple),
        )

    @property
    def converted(self) -> bool:
        return self.side != self.kind.side

    @property
    def label(self) -> str:
        """Its id, or "?" in a view that does not know it."""
        return "?" if self.id[0] == "?" else self.id


def kind_of(counter_id: str) -> Kind:
    return KINDS[counter_id[0]]


@lru_cache(maxsize=4096)
def read_id(word: str) -> str | None:
    """Read an upper-case word such as "H1", "H01" or "G"."""
    if typed := _ID.fullmatch(word):
        return typed[1] + typed[2]
    return _NICKNAMES.get(word)


@cache
def id_order(counter_id: str) -> int:
    """A sort key: by kind, then H2 before H10."""
    return _RANKS[counter_id[0]] * 1000 + int(counter_id[1:] or -1)


def numbered(kind: Kind, count: int) -> list[str]:
    return [f"{kind.letter}{number}" for number in range(1, count + 1)]


def in_order(ids: Iterable[str]) -> list[str]:
    return sorted(ids, key=id_order)
