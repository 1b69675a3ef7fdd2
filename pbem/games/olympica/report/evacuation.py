"""What has left the map when the UN has flown the generator out (11.5)."""

from collections.abc import Sequence

from pbem.engine.events import Event
from pbem.games.olympica import events
from pbem.games.olympica.counters import LIFTER, UN, kind_of
from pbem.games.olympica.rules.flight import evacuation_fault
from pbem.games.olympica.rules.victory import EVACUATED
from pbem.games.olympica.view import View


def is_evacuation(event: Event) -> bool:
    return event.kind == events.GENERATOR and any(kind_of(it) is LIFTER for it in event.actors)


def flown_out(view: View, told: Sequence[Event] = ()) -> list[str]:
    """The generator, and its lifter if the events name it or only one could have flown."""
    if view.outcome != EVACUATED:
        return []
    able = [unit.id for unit in view.units(UN) if not evacuation_fault(view, unit)]
    named = [event.actors[0] for event in told if is_evacuation(event)]
    lifters = named[-1:] or able
    return ["G", *lifters] if len(lifters) == 1 else ["G"]


def without(view: View, gone: Sequence[str]) -> View:
    """The view with these counters off the map."""
    if not gone:
        return view
    left = view.copy()
    for counter_id in gone:
        left.remove(counter_id)
    return left
