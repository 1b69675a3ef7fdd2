"""What must be true of every state between orders."""

from pbem.games.olympica.agenda import AskRetreat, Landing
from pbem.games.olympica.board import hex_of, is_below
from pbem.games.olympica.counters import GENERATOR, STRONGPOINT, UN, UNKNOWN, WEB, Counter
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import State
from pbem.games.olympica.rules.movement import FRAGILE
from pbem.games.olympica.rules.strength import stands_fast


def audit(state: State) -> None:
    _audit_roll_call(state)
    unsettled = [step.unit for step in state.agenda if isinstance(step, AskRetreat | Landing)]
    for counter in state.counters.values():
        _audit_counter(state, counter, counter.id in unsettled)
    for spot, stack in state.stacks.items():
        settled = [counter for counter in stack if counter.id not in unsettled]
        assert sum(each.kind.is_unit for each in settled) <= 1, f"two units share {spot}"
        if any(each.side == UN for each in settled):
            assert not state.has_enemy(spot, UN) or len(settled) < len(stack), f"no assault, {spot}"
    assert not state.agenda or state.question, "the agenda stopped short of a question"
    assert not state.drops or state.phase in (Phase.UN_SETUP, Phase.UN_DROP), "a drop never landed"
    assert state.has_held or not state.silenced, "silenced, yet never held"
    assert state.has_held or state.agenda or not state.un_holds, "holds, yet never held"
    assert state.tunnels_left >= 0 and state.turn <= state.scenario.turns


def _audit_roll_call(state: State) -> None:
    """Each counter is in exactly one place, and the stacks agree with the counters."""
    dropping = [unit for drop in state.drops for unit in drop.units]
    pending = [each.unit for each in state.victims.pending]
    ids = [*state.counters, *state.reserve, *state.dead, *dropping, *pending]
    assert len(ids) == len(set(ids)), "a counter is in two places"
    assert "G" in state.counters or "G" in state.reserve, "the generator is missing"
    stacked = [each for spot, stack in state.stacks.items() for each in stack if each.spot == spot]
    assert sorted(stacked) == sorted(state.counters.values()), "the stacks are out of date"
    for each in state.victims.pending:
        assert not each.victor or state.counters[each.victor].side == each.side


def _audit_counter(state: State, counter: Counter, unsettled: bool) -> None:
    kind, hex_ = counter.kind, hex_of(counter.spot)
    assert kind is not UNKNOWN and hex_ in state.board.grid, counter
    assert counter.side == WEB or kind.side == UN, counter
    assert not counter.hidden or (kind.side == WEB and not counter.dusted), counter
    assert not (counter.dusted and stands_fast(counter)), counter
    assert not is_below(counter.spot) or (hex_ in state.tunnels and kind not in FRAGILE), counter
    assert unsettled or kind not in FRAGILE or hex_ not in state.board.rough, counter
    if kind is STRONGPOINT:
        assert hex_ not in state.tunnels, counter
        assert all(each.kind is not GENERATOR for each in state.at(hex_)), counter
