"""What each viewer knows (4), and how to make up a state that fits it.

A view is built field by field, so a new secret stays secret.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from pbem.engine.events import ALL_SEEING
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
    in_order,
    kind_of,
)
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.state import Phase, Position, Standing, State


@dataclass(kw_only=True, slots=True)
class View(Position):
    """What `viewer` knows. Its counters are in order of id, and the face-down ones of place."""

    viewer: str
    """"web", "un", WATCHER (who sees what the UN sees) or ALL_SEEING."""


def view_of(state: State, viewer: str) -> View:
    everything = viewer == ALL_SEEING or state.outcome is not None
    knows_web = everything or viewer == WEB
    return View(
        viewer=viewer,
        options=state.options,
        map_text=state.map_text,
        turn=state.turn,
        phase=state.phase,
        counters=_all_counters(state) if knows_web else _public_counters(state),
        reserve=[each for each in state.reserve if knows_web or kind_of(each).side == UN],
        drops=list(state.drops),
        dead=list(state.dead),
        tunnels=dict(state.tunnels),
        tunnels_left=state.tunnels_left if knows_web else 0,
        swap=state.swap if knows_web else "",
        has_held=state.has_held,
        silenced=state.silenced,
        last_odds=state.last_odds,
        ledger=state.ledger.copy(),
        victims=state.victims.copy(),
        agenda=list(state.agenda),
        standing={side: it for side, it in state.standing.items() if everything or side == viewer},
        outcome=state.outcome,
    )


def _all_counters(state: State) -> dict[str, Counter]:
    return _in_order(tuple(state.counters)) | state.counters


def _public_counters(state: State) -> dict[str, Counter]:
    """Face-down counters have no id or kind, and an order that depends on place alone (4.1)."""
    if state.phase is Phase.WEB_SETUP:
        return {}
    counters = _all_counters(state).values()
    seen = {each.id: each for each in counters if not each.hidden}
    spots = sorted([each.spot for each in counters if each.hidden])
    for number, spot in enumerate(spots, 1):
        unknown = _unknown(number, spot)
        seen[unknown.id] = unknown
    return seen


@lru_cache(maxsize=16)
def _in_order(ids: tuple[str, ...]) -> dict[str, Any]:
    """Sorted ids, as keys with no values. Most views have the same counters as the last."""
    return dict.fromkeys(in_order(ids))


@lru_cache(maxsize=4096)
def _unknown(number: int, spot: Spot) -> Counter:
    return Counter(f"?{number}", WEB, spot, hidden=True)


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
    scenario = state.scenario
    seen = {*state.counters, *state.dead}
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
        self.state = state
        self.unseen = unseen
        unknown = [each.id for each in state.counters.values() if each.kind is UNKNOWN]
        self.spots = [state.remove(each).spot for each in unknown]
        rng.shuffle(self.spots)
        rng.shuffle(unseen)

    def deal(self) -> None:
        state = self.state
        if "G" in self.unseen:
            self._deal_generator()
        # Most restricted first: a hex takes one unit, and a strongpoint avoids tunnels and G.
        self._deal_kind(STRONGPOINT, self._suits_strongpoint)
        self._deal_kind(WEB_INFANTRY, lambda spot: not state.unit_at(spot, WEB))
        self._deal_kind(DUMMY, lambda spot: True)
        # Spots are left over only after a SWAP that the UN has not yet noticed.
        while self.spots:
            kind = DUMMY if state.unit_at(self.spots[0], WEB) else WEB_INFANTRY
            ids = (f"{kind.letter}{number}" for number in count(1))
            spare = next(it for it in ids if it not in state.counters and it not in state.dead)
            self._put(spare, self.spots[0])

    def _deal_generator(self) -> None:
        state = self.state
        spots = self.spots
        strongpoints = {each.spot for each in state.units(WEB) if each.kind is STRONGPOINT}
        hosts = {spot for spot in spots if not state.unit_at(spot, WEB)}
        crowded = len(spots) - len(hosts) > sum(kind_of(each) is DUMMY for each in self.unseen)

        def fit(spot: Spot) -> tuple[bool, bool, bool]:
            shared = spot not in hosts or spots.count(spot) > 1
            return hex_of(spot) in state.board.zone, spot not in strongpoints, shared or not crowded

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
