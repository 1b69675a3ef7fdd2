"""Makes up a state that fits a view, for trials, bots and twin games."""

from collections.abc import Callable
from dataclasses import fields
from itertools import count
from random import Random

from pbem.games.olympica.agenda import Standing
from pbem.games.olympica.board import Spot, hex_of
from pbem.games.olympica.counters import (
    DUMMY,
    STRONGPOINT,
    UN,
    UNKNOWN,
    WEB,
    WEB_INFANTRY,
    Counter,
    Kind,
    kind_of,
)
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import State, View

_FIELDS = [field.name for field in fields(State)]


def imagine(view: View, rng: Random) -> State:
    known = view.copy()
    state = State(**{name: getattr(known, name) for name in _FIELDS})
    state.standing = {WEB: Standing(), UN: Standing()} | view.standing
    if WEB not in view.standing:
        _make_up_web(state, rng)
    return state


def _make_up_web(state: State, rng: Random) -> None:
    """Fill in all that only the Web knows."""
    scenario, seen = state.scenario, {*state.counters, *state.dead}
    usual = scenario.web_counters()
    gains = {swap: set(scenario.web_counters(swap)).difference(usual) for swap in SWAPS}
    state.swap = next((swap for swap, gained in gains.items() if gained & seen), "")
    tunnels = scenario.tunnels + SWAPS.get(state.swap, {}).get("tunnels", 0)
    state.tunnels_left = max(0, tunnels - len(state.tunnels))
    unseen = [each for each in scenario.web_counters(state.swap) if each not in seen]
    if state.phase is Phase.WEB_SETUP:
        state.reserve += unseen
    else:
        _Deal(state, unseen, rng).deal()


class _Deal:
    """Gives each "?" an id, as the Web could have set it up (3.1)."""

    def __init__(self, state: State, unseen: list[str], rng: Random) -> None:
        self.state, self.unseen = state, unseen
        unknown = [each.id for each in state.counters.values() if each.kind is UNKNOWN]
        self.spots = [state.lift(each).spot for each in unknown]
        rng.shuffle(self.spots)
        rng.shuffle(unseen)

    def deal(self) -> None:
        state = self.state
        if "G" in self.unseen:
            self._deal_generator()
        # The fussiest go first: a hex takes one unit, and a strongpoint shuns tunnels and G.
        self._deal_kind(STRONGPOINT, self._suits_strongpoint)
        self._deal_kind(WEB_INFANTRY, lambda spot: not state.unit_at(spot, WEB))
        self._deal_kind(DUMMY, lambda spot: True)
        # More are left only after a SWAP that has yet to show.
        while self.spots:
            kind = DUMMY if state.unit_at(self.spots[0], WEB) else WEB_INFANTRY
            ids = (f"{kind.letter}{number}" for number in count(1))
            spare = next(it for it in ids if it not in state.counters and it not in state.dead)
            self._put(spare, self.spots[0])

    def _deal_generator(self) -> None:
        state, spots = self.state, self.spots
        forts = {each.spot for each in state.units(WEB) if each.kind is STRONGPOINT}
        hosts = {spot for spot in spots if not state.unit_at(spot, WEB)}
        crowded = len(spots) - len(hosts) > sum(kind_of(each) is DUMMY for each in self.unseen)

        def fit(spot: Spot) -> tuple[bool, bool, bool]:
            shared = spot not in hosts or spots.count(spot) > 1
            return hex_of(spot) in state.board.zone, spot not in forts, shared or not crowded

        if spots:
            self._put("G", max(spots, key=fit))

    def _suits_strongpoint(self, spot: Spot) -> bool:
        taken = any(each.kind is not DUMMY for each in self.state.at(spot))
        return not taken and hex_of(spot) not in self.state.tunnels

    def _deal_kind(self, kind: Kind, suits: Callable[[Spot], bool]) -> None:
        for counter_id in self.unseen:
            if kind_of(counter_id) is kind:
                spot = next(filter(suits, self.spots), None)
                if spot is not None:
                    self._put(counter_id, spot)

    def _put(self, counter_id: str, spot: Spot) -> None:
        self.spots.remove(spot)
        self.state.put(Counter(counter_id, WEB, spot, hidden=True))
