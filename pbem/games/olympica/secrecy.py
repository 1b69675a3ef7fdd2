"""What each viewer knows (4). A view is built field by field, so a new secret stays secret."""

from functools import lru_cache

from pbem.engine.events import ALL_SEEING
from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import UN, WEB, Counter, in_order, kind_of
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import State, View


def view_of(state: State, viewer: str) -> View:
    everything = viewer == ALL_SEEING or state.outcome is not None
    insider = everything or viewer == WEB
    return View(
        viewer=viewer,
        options=state.options,
        map_text=state.map_text,
        turn=state.turn,
        phase=state.phase,
        counters=_all_counters(state) if insider else _outward_counters(state),
        reserve=[each for each in state.reserve if insider or kind_of(each).side == UN],
        drops=list(state.drops),
        dead=list(state.dead),
        tunnels=dict(state.tunnels),
        tunnels_left=state.tunnels_left if insider else 0,
        swap=state.swap if insider else "",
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
    return {each: state.counters[each] for each in _in_order(tuple(state.counters))}


def _outward_counters(state: State) -> dict[str, Counter]:
    """Face-down counters have no id or kind, and an order that depends on place alone (4.1)."""
    if state.phase is Phase.WEB_SETUP:
        return {}
    counters = state.counters
    seen = {
        each: counters[each] for each in _in_order(tuple(counters)) if not counters[each].hidden
    }
    spots = sorted(counter.spot for counter in counters.values() if counter.hidden)
    for number, spot in enumerate(spots, 1):
        unknown = _unknown(number, spot)
        seen[unknown.id] = unknown
    return seen


@lru_cache(maxsize=16)
def _in_order(ids: tuple[str, ...]) -> tuple[str, ...]:
    """Most views are of the same counters as the last one."""
    return tuple(in_order(ids))


@lru_cache(maxsize=4096)
def _unknown(number: int, spot: Spot) -> Counter:
    return Counter(f"?{number}", WEB, spot, hidden=True)
