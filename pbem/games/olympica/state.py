"""The state of a game: its phase, its counters, what has been done, and what is still to settle.

State and View are both a Position, so the same queries serve the rules, the bots and the reports.
A query looks at `hidden` before it looks at an enemy counter's kind, so that it gives the UN the
same answer from the state as from its view (4.3).
"""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field

from pbem.engine.game import Outcome
from pbem.games.olympica.board import Board, Spot, Tunnel, read_map
from pbem.games.olympica.counters import ENEMY, KINDS, UN, Counter
from pbem.games.olympica.options import SCENARIOS, OlympicaOptions, Scenario
from pbem.games.olympica.webmind.state import AskConvert, Victims
from pbem.tabletop.hexes import Hex


class Phase(IntEnum):
    """In order of play, so phases compare. Setup comes once, and the rest every turn."""

    WEB_SETUP = auto()
    UN_SETUP = auto()
    WEB_COMPEL = auto()
    WEB_TUNNEL = auto()
    WEB_REINFORCE = auto()
    WEB_MOVE = auto()
    WEB_FIRE = auto()
    WEB_DUST = auto()
    UN_DROP = auto()
    UN_MOVE = auto()
    UN_FIRE = auto()
    UN_DUST = auto()
    UN_DASH = auto()

    def __init__(self, _: int) -> None:
        side, step = self._name_.lower().split("_")
        self.side: str = side
        self.step: str = step
        """The rules' id for it: "setup", "compel", "move"…"""


PHASES = {(phase.side, phase.step): phase for phase in Phase}
"""By side and id, as in PHASES["un", "fire"]."""


class Drop(NamedTuple):
    """Three units that have yet to land, and the hex of each."""

    units: tuple[str, ...]
    hexes: tuple[Hex, ...]


_MUTABLE = frozenset({list, dict})


class Record:
    """A fast `copy` for a dataclass whose fields are flat lists, flat dicts or immutable."""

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
    """Units that helped a deprogramming (Webmind 6.2)."""
    won_back: list[str] = field(default_factory=list)
    """Units that were deprogrammed (Webmind 6.3)."""
    dashed: list[str] = field(default_factory=list)
    assaulted: dict[str, Phase] = field(default_factory=dict)
    struck: dict[str, Counter] = field(default_factory=dict)
    """Units that died or had to retreat, as they stood just before."""


@dataclass(frozen=True)
class AskShift:
    """The Web may shift one of the waiting drops (9.3)."""

    side: str = "web"
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True)
class AskRetreat:
    """`side` chooses where its enemy's unit retreats (8.1)."""

    side: str
    unit: str
    kind: Literal["retreat"] = "retreat"


@dataclass(frozen=True)
class AskLosses:
    """`side` gives up some of `firers`, worth at least `owed` printed CS (6.4)."""

    side: str
    firers: tuple[str, ...]
    owed: int
    kind: Literal["losses"] = "losses"


@dataclass(frozen=True)
class Landing:
    """A dropped unit has yet to face its avalanche and assault (9.2)."""

    unit: str
    hex: Hex
    kind: Literal["landing"] = "landing"


@dataclass(frozen=True)
class FirstTurn:
    """Setup ends when its drops have landed (3.2)."""

    kind: Literal["first turn"] = "first turn"


Question = AskShift | AskRetreat | AskLosses | AskConvert
Step = Annotated[Question | Landing | FirstTurn, Field(discriminator="kind")]


@dataclass(frozen=True)
class Standing:
    """One side's standing orders (13.1), as typed."""

    retreat: str = "AUTO"
    losses: str = "AUTO"
    convert: str = "ALWAYS"
    drops: str = "ASK"
    fixes: str = "ASK"


STANDING_ORDERS = {
    "RETREAT": ("AUTO", "ASK"),
    "LOSSES": ("AUTO", "ASK"),
    "CONVERT": ("ALWAYS", "INFANTRY", "NEVER", "ASK"),
    "DROPS": ("ASK", "AUTO", "NEVER"),
    "FIXES": ("ASK", "AUTO"),
}
"""What may follow each verb."""


_UNIT_LETTERS = frozenset(letter for letter, kind in KINDS.items() if kind.is_unit)
"""For `unit_at` and `units`, which are called too often to look up each counter's kind."""


@dataclass(kw_only=True)
class Position(Record):
    options: OlympicaOptions
    map_text: str = field(repr=False)
    turn: int = 0
    """0 is setup."""
    phase: Phase = Phase.WEB_SETUP
    """The earliest phase that still takes orders."""
    counters: dict[str, Counter] = field(default_factory=dict)
    """Those on the map, by id. Change it only through `put` and `remove`."""
    reserve: list[str] = field(default_factory=list)
    """UN units not yet dropped, and (in the Web's view) Web counters not yet placed."""
    drops: list[Drop] = field(default_factory=list)
    dead: list[str] = field(default_factory=list)
    """In order of death, with removed dummies."""
    tunnels: dict[Hex, Tunnel] = field(default_factory=dict)
    tunnels_left: int = 0
    """0 in the UN's view, since it would give a swap away."""
    swap: str = ""
    """The SWAP that the Web made, in its own view."""
    has_held: bool = False
    silenced: bool = False
    last_odds: str = ""
    ledger: Ledger = field(default_factory=Ledger)
    victims: Victims = field(default_factory=Victims)
    agenda: list[Step] = field(default_factory=list)
    standing: dict[str, Standing] = field(default_factory=dict)
    """By side. A seat's view has only its own."""
    outcome: Outcome | None = None

    @cached_property
    def board(self) -> Board:
        return read_map(self.map_text)

    @cached_property
    def stacks(self) -> dict[Spot, tuple[Counter, ...]]:
        """The counters on each spot that has any."""
        stacks: dict[Spot, tuple[Counter, ...]] = {}
        for counter in self.counters.values():
            stacks[counter.spot] = (*stacks.get(counter.spot, ()), counter)
        return stacks

    @cached_property
    def _enemy_spots(self) -> dict[str, frozenset[Spot]]:
        """By side. An entry is dropped when one of that side's enemies changes."""
        return {}

    @property
    def scenario(self) -> Scenario:
        return SCENARIOS[self.options.scenario]

    @property
    def question(self) -> Question | None:
        """The question that is open."""
        return self.agenda[0] if self.agenda and isinstance(self.agenda[0], Question) else None

    @property
    def un_holds(self) -> bool:
        """Whether a UN unit is with the generator now (2.1)."""
        generator = self.counters.get("G")
        return bool(generator and not generator.hidden and self.unit_at(generator.spot, UN))

    def at(self, spot: Spot) -> tuple[Counter, ...]:
        return self.stacks.get(spot, ())

    def unit_at(self, spot: Spot, side: str) -> Counter | None:
        """That side's unit there. The UN's view knows of no face-down unit."""
        for counter in self.stacks.get(spot, ()):
            if counter.side == side and counter.id[0] in _UNIT_LETTERS:
                return counter
        return None

    def has_enemy(self, spot: Spot, side: str) -> bool:
        """Whether `side` meets an enemy counter there. A face-up generator is none (5.3)."""
        for counter in self.stacks.get(spot, ()):
            if counter.side != side and (counter.hidden or counter.id != "G"):
                return True
        return False

    def enemy_spots(self, side: str) -> frozenset[Spot]:
        """Every spot where `has_enemy` holds."""
        if side not in self._enemy_spots:
            spots = [
                each.spot
                for each in self.counters.values()
                if each.side != side and (each.hidden or each.id != "G")
            ]
            self._enemy_spots[side] = frozenset(spots)
        return self._enemy_spots[side]

    def is_free(self, spot: Spot, side: str) -> bool:
        """Whether it holds no unit, and no counter that is an enemy to `side`."""
        return not self.has_enemy(spot, side) and not self.unit_at(spot, side)

    def units(self, side: str) -> list[Counter]:
        counters = self.counters.values()
        return [each for each in counters if each.side == side and each.id[0] in _UNIT_LETTERS]

    def put(self, counter: Counter) -> Counter:
        """Put a counter on the map, in place of any with its id. Bots plan with it on a view."""
        stacks = self.stacks
        if counter.id in self.counters:
            self._unstack(self.counters[counter.id])
        self.counters[counter.id] = counter
        self._enemy_spots.pop(ENEMY[counter.side], None)
        stacks[counter.spot] = (*stacks.get(counter.spot, ()), counter)
        return counter

    def remove(self, counter_id: str) -> Counter:
        self._unstack(self.counters[counter_id])
        return self.counters.pop(counter_id)

    def copy(self) -> Self:
        copied = super().copy()
        copied.ledger = self.ledger.copy()
        copied.victims = self.victims.copy()
        return copied

    def _unstack(self, counter: Counter) -> None:
        stack = self.stacks.pop(counter.spot)
        self._enemy_spots.pop(ENEMY[counter.side], None)
        if len(stack) > 1:
            self.stacks[counter.spot] = tuple([each for each in stack if each.id != counter.id])

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the fields, without the cached properties."""
        return {name: it for name, it in vars(self).items() if name in self.__dataclass_fields__}


@dataclass(kw_only=True)
class State(Position):
    """The whole position, secrets included."""
