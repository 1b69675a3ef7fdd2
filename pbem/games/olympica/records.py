"""What the rules remember beside the counters. All of it is public."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.phases import Phase
from pbem.tabletop.hexes import Hex


class Drop(NamedTuple):
    """Three units that have yet to land, and the hex of each."""

    units: tuple[str, ...]
    hexes: tuple[Hex, ...]


class Pending(NamedTuple):
    """A converted or captured unit that waits for its new side's dust phase (Webmind 5.1)."""

    unit: str
    side: str
    victor: str
    """The unit that beat it, or "" once that has died or changed sides."""
    spot: Spot
    """Where the assault was."""


_MUTABLE = frozenset({list, dict})


class Record:
    """A dataclass of flat lists and dicts, and of values that never change."""

    def copy(self) -> Self:
        copied = object.__new__(type(self))
        copied.__dict__ = fields = vars(self).copy()
        for name, value in fields.items():
            if type(value) in _MUTABLE:
                fields[name] = value.copy()
        return copied


@dataclass
class Ledger(Record):
    """What has been done in this player-turn. The lists hold ids."""

    began_holding: bool = False
    """Whether the UN held the generator when the turn began."""
    compelled: bool = False
    drilled: bool = False
    entered: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    rode: list[str] = field(default_factory=list)
    retreated: list[str] = field(default_factory=list)
    fired: list[str] = field(default_factory=list)
    fired_on: list[str] = field(default_factory=list)
    undusted: list[str] = field(default_factory=list)
    """Units that were DUSTed when the dust phase began."""
    helped: list[str] = field(default_factory=list)
    won_back: list[str] = field(default_factory=list)
    dashed: list[str] = field(default_factory=list)
    assaulted: dict[str, Phase] = field(default_factory=dict)
    struck: dict[str, Counter] = field(default_factory=dict)
    """Units that died or had to retreat, as they stood just before."""


@dataclass
class Victims(Record):
    """What Victims of the Webmind remembers. It stays empty when the variant is off."""

    pending: list[Pending] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)
    """Pieces that have had their one deprogramming (6.1)."""
    fury: dict[str, int] = field(default_factory=dict)
    """The turn in which each unit that was won back has fury (6.4)."""
    hardened: list[str] = field(default_factory=list)
    """Units that a converted unit has fired on (7.2)."""
    turned_guns: list[str] = field(default_factory=list)
    """Units that have fired while converted (7.3)."""
