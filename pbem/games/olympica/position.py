"""A position, which is either the whole truth (State) or what one seat knows of it (View).

The two have one shape, so the same queries serve the rules, the bots and the reports. A query
looks at `hidden` before it looks at an enemy counter's kind, so that it gives the UN the same
answer from the state as from its view (4.3).
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from pbem.engine.game import Outcome
from pbem.games.olympica.agenda import Question, Standing, Step
from pbem.games.olympica.board import Board, Spot, Tunnel
from pbem.games.olympica.counters import ENEMY, KINDS, UN, Counter
from pbem.games.olympica.mapfile import read_map
from pbem.games.olympica.options import SCENARIOS, OlympicaOptions, Scenario
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.records import Drop, Ledger, Record, Victims
from pbem.tabletop.hexes import Hex

_UNIT_LETTERS = frozenset(letter for letter, kind in KINDS.items() if kind.is_unit)
"""Quicker than asking each counter's kind, in the two queries that everything else calls."""


@dataclass(kw_only=True)
class Position(Record):
    options: OlympicaOptions
    map_text: str = field(repr=False)
    turn: int = 0
    """0 is setup."""
    phase: Phase = Phase.WEB_SETUP
    """The earliest phase that still takes orders."""
    counters: dict[str, Counter] = field(default_factory=dict)
    """Those on the map, by id. Change it only through `put` and `lift`."""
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
        """By side, for as long as its enemy's counters lie still."""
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
            enemies = [each for each in self.counters.values() if each.side != side]
            spots = [each.spot for each in enemies if each.hidden or each.id != "G"]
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

    def lift(self, counter_id: str) -> Counter:
        self._unstack(self.counters[counter_id])
        return self.counters.pop(counter_id)

    def copy(self) -> Self:
        copied = super().copy()
        copied.ledger, copied.victims = self.ledger.copy(), self.victims.copy()
        return copied

    def _unstack(self, counter: Counter) -> None:
        stack = self.stacks.pop(counter.spot)
        self._enemy_spots.pop(ENEMY[counter.side], None)
        if len(stack) > 1:
            self.stacks[counter.spot] = tuple(each for each in stack if each.id != counter.id)

    def __getstate__(self) -> dict[str, Any]:
        """The fields alone. The rest is worked out again when needed."""
        return {name: it for name, it in vars(self).items() if name in self.__dataclass_fields__}


@dataclass(kw_only=True)
class State(Position):
    """Everything."""


@dataclass(kw_only=True)
class View(Position):
    """What `viewer` knows. Its counters are in order of id, and the face-down ones of place."""

    viewer: str
    """"web", "un", WATCHER (who sees what the UN sees) or ALL_SEEING."""
