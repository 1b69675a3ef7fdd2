"""The state of a game: its phase, its counters, what has been done, and what is still to settle.

State and View are both a Position, so the same queries serve the rules, the bots and the reports.
A query looks at `hidden` before it looks at an enemy counter's kind, so that it gives the UN the
same answer from the state as from its view (4.3).
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field

from pbem.engine.game import Outcome
from pbem.games.olympica.board import Spot, Tunnel, read_map
from pbem.games.olympica.counters import ENEMY, UN, Counter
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


@dataclass(slots=True)
class Ledger:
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

    def copy(self) -> "Ledger":
        return Ledger(
            self.began_holding,
            self.compelled,
            self.drilled,
            self.entered.copy(),
            self.dropped.copy(),
            self.moved.copy(),
            self.rode.copy(),
            self.retreated.copy(),
            self.fired.copy(),
            self.fired_on.copy(),
            self.undusted.copy(),
            self.helped.copy(),
            self.won_back.copy(),
            self.dashed.copy(),
            self.assaulted.copy(),
            self.struck.copy(),
        )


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


_MUTABLE = frozenset({list, dict, Ledger, Victims})
"""What a copy of a position must copy too. Its lists and dicts hold nothing that changes."""


class _Derived:
    """What follows from a position's fields. None of it is saved."""

    __slots__ = ("_enemy_spots", "board", "stacks")

    def _derive(self, map_text: str, counters: Iterable[Counter]) -> None:
        self.board = read_map(map_text)
        self.stacks: dict[Spot, tuple[Counter, ...]] = {}
        """The counters on each spot that has any."""
        self._enemy_spots: dict[str, frozenset[Spot]] = {}
        """By side. An entry is dropped when one of that side's enemies changes."""
        stacks = self.stacks
        for counter in counters:
            spot = counter.spot
            stacks[spot] = (*stacks[spot], counter) if spot in stacks else (counter,)


@dataclass(kw_only=True, slots=True)
class Position(_Derived):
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

    def __post_init__(self) -> None:
        self._derive(self.map_text, self.counters.values())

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

    @property
    def falling(self) -> dict[Hex, str]:
        """The units of the drops that have yet to land, by hex."""
        return {at: unit for drop in self.drops for unit, at in zip(*drop, strict=True)}

    def at(self, spot: Spot) -> tuple[Counter, ...]:
        return self.stacks.get(spot, ())

    def unit_at(self, spot: Spot, side: str) -> Counter | None:
        """That side's unit there. The UN's view knows of no face-down unit."""
        for counter in self.stacks.get(spot, ()):
            if counter.side == side and counter.kind.is_unit:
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
        return [each for each in counters if each.side == side and each.kind.is_unit]

    def put(self, counter: Counter) -> Counter:
        """Put a counter on the map, in place of any with its id. Bots plan with it on a view."""
        stacks = self.stacks
        spot = counter.spot
        if counter.id in self.counters:
            self._unstack(self.counters[counter.id])
        self.counters[counter.id] = counter
        self._enemy_spots.pop(ENEMY[counter.side], None)
        stacks[spot] = (*stacks[spot], counter) if spot in stacks else (counter,)
        return counter

    def remove(self, counter_id: str) -> Counter:
        self._unstack(self.counters[counter_id])
        return self.counters.pop(counter_id)

    def copy(self) -> Self:
        copied = object.__new__(type(self))
        for name in (*self.__dataclass_fields__, *_Derived.__slots__):
            value = getattr(self, name)
            setattr(copied, name, value.copy() if type(value) in _MUTABLE else value)
        return copied

    def _unstack(self, counter: Counter) -> None:
        stack = self.stacks.pop(counter.spot)
        self._enemy_spots.pop(ENEMY[counter.side], None)
        if len(stack) > 1:
            self.stacks[counter.spot] = tuple([each for each in stack if each.id != counter.id])

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the fields, without what follows from them."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.__post_init__()


@dataclass(kw_only=True, slots=True)
class State(Position):
    """The whole position, secrets included."""
