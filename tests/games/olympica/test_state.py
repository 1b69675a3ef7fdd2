"""Counters and positions survive being saved, sent to a worker and copied."""

import pickle
from collections.abc import Hashable
from dataclasses import fields

import pytest

from pbem.engine.match import adapter
from pbem.games.olympica.board import CALDERA
from pbem.games.olympica.counters import HEAVY, Counter
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.state import Ledger, State
from pbem.games.olympica.webmind.state import Victims

H1 = Counter("H1", "web", 1212, dusted=True)


def test_a_counter_is_saved_as_a_list():
    saved = b'["H1","web",1212,false,true]'
    assert adapter(Counter).dump_json(H1) == saved
    assert adapter(Counter).validate_json(saved) == H1


@pytest.mark.parametrize("change", [{"spot": 1213}, {"hidden": True}, {"dusted": False}])
def test_counters_that_differ_in_one_field_are_not_equal(change):
    changed = H1._replace(**change)
    assert changed != H1
    assert len({H1, H1._replace(), changed}) == 2
    assert {name: getattr(changed, name) for name in change} == change


def saved(state):
    return adapter(State).validate_json(adapter(State).dump_json(state))


def pickled(state):
    return pickle.loads(pickle.dumps(state))


@pytest.mark.parametrize("copy", [State.copy, saved, pickled])
def test_a_copy_of_a_position_has_stacks_of_its_own(copy):
    state = State(options=OlympicaOptions(), map_text=CALDERA)
    state.put(H1)
    assert state.enemy_spots("un") == {1212}
    copied = copy(state)
    assert copied == state
    assert copied.at(1212)[0].kind is HEAVY
    copied.put(H1._replace(spot=1213))
    copied.ledger.moved.append("H1")
    copied.victims.tried.append("H1")
    assert (copied.at(1212), copied.enemy_spots("un")) == ((), {1213})
    assert (state.at(1212), state.enemy_spots("un")) == ((H1,), {1212})
    assert state.ledger.moved == state.victims.tried == []


@pytest.mark.parametrize("kind", [Ledger, Victims])
def test_a_copy_written_by_hand_keeps_each_field_and_shares_none(kind):
    """These copies list their fields for speed, so a new field is easy to leave out."""
    for field in fields(kind):
        empty = getattr(kind(), field.name)
        value = {bool: True, list: ["H1"], dict: {"H1": H1}}[type(empty)]
        original = kind(**{field.name: value})
        copied = original.copy()
        assert copied == original
        assert value is True or getattr(copied, field.name) is not value


def test_a_copy_of_a_position_shares_nothing_that_can_change():
    state = State(options=OlympicaOptions(), map_text=CALDERA)
    copied = state.copy()
    for field in fields(State):
        value = getattr(state, field.name)
        assert isinstance(value, Hashable) or getattr(copied, field.name) is not value, field.name
