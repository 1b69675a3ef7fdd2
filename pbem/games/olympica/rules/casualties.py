"""What can happen to a counter: it is turned up, removed, destroyed or made to retreat."""

from collections.abc import Iterable, Sequence

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import DUMMY, ENEMY, GENERATOR, Counter, in_order
from pbem.games.olympica.events import tell
from pbem.games.olympica.state import AskRetreat, State
from pbem.games.olympica.webmind.placing import forget_victor
from pbem.games.olympica.wording import with_kind


def turn_up(state: State, counter: Counter, play: Play) -> Counter:
    """Turn a counter face up (4.2)."""
    if not counter.hidden:
        return counter
    name = spot_name(counter.spot)
    text = f"A counter in {name} turns face up: it is {with_kind(counter.id)}."
    weight = Weight.MAJOR if counter.kind is GENERATOR else Weight.NOTABLE
    tell(play, text, events.REVEAL, [counter.spot], targets=[counter], weight=weight)
    return state.put(counter._replace(hidden=False))


def search(state: State, spot: Spot, play: Play) -> None:
    """Turn up every counter there, and remove the dummies (7.1)."""
    if any(counter.hidden for counter in state.at(spot)):
        play.reveal()
    for counter_id in in_order(counter.id for counter in state.at(spot)):
        counter = state.counters[counter_id]
        if counter.kind is DUMMY:
            remove_dummy(state, counter, play)
        else:
            turn_up(state, counter, play)


def remove_dummy(state: State, dummy: Counter, play: Play) -> None:
    name = spot_name(dummy.spot)
    kill(state, dummy, f"A counter in {name} is only a dummy, {dummy.id}, and is removed.", play)


def kill(state: State, counter: Counter, text: str, play: Play, by: Sequence[Counter] = ()) -> None:
    """Remove a counter, and announce it with this text. `by` are the enemies that killed it.

    With none, the counter is the event's actor too, which tells whose loss it was.
    """
    name = spot_name(counter.spot)
    state.ledger.struck[counter.id] = state.remove(counter.id)
    state.dead.append(counter.id)
    forget_victor(state, counter.id)
    play.upset(counter.id, name)
    weight = Weight.MAJOR if counter.kind.is_unit else Weight.NOTABLE
    tell(play, text, events.DEATH, [counter.spot], by or [counter], [counter], weight)


def destroy(state: State, unit: Counter, play: Play, by: Sequence[Counter] = ()) -> None:
    kill(state, unit, f"{with_kind(unit.id)} is destroyed in {spot_name(unit.spot)}.", play, by)


def force_retreat(state: State, units: Iterable[Counter], play: Play) -> None:
    """Have these units retreat, one at a time, before anything else is settled."""
    for place, unit in enumerate(units):
        state.agenda.insert(place, AskRetreat(ENEMY[unit.side], unit.id))
        state.ledger.struck[unit.id] = unit
        play.upset(retreat_mark(unit.id))


def retreat_mark(unit_id: str) -> str:
    """The name in `play.upsets` that skips every order about a unit, even a legal one.

    It is noted when the die is rolled, so orders sent with the answer itself still run.
    """
    return f"{unit_id} routed"


def push_mark(spot: Spot) -> str:
    """The name in `play.upsets` for a hex that a PUSH named. The mail expects an enemy there."""
    return f"{spot_name(spot)} pushed"
