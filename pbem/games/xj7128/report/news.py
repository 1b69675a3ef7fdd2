"""How a report's summary and log tell events."""

from pbem.engine.events import Event, Weight
from pbem.engine.game import OPENS_TURN
from pbem.engine.report import Highlight
from pbem.games.xj7128 import events
from pbem.games.xj7128.state import View

_SHOTS = {
    events.HIT: "hit",
    events.MISS: "missed",
    events.FIGHTER_MISSED: "missed",
}

_ACTIONS = (
    events.MOVE,
    events.HAIL,
    events.MINE_LAID,
    events.PROBE_LAUNCHED,
    events.READY,
    events.FIGHTER_MOVED,
    events.DUTY,
)

PHASES = {
    events.INITIATIVE: OPENS_TURN,
    **dict.fromkeys((*_ACTIONS, *_SHOTS, events.FIGHTER_HIT), ""),
}


def highlight(view: View, event: Event) -> Highlight | None:
    if event.kind == events.HIT and view.ships.keys() & {*event.actors, *event.targets}:
        return None  # Its damage follows.
    if event.kind == events.DAMAGE and event.actors:
        return Highlight(f"{event.actors[0]} hit: {event.text}")
    if event.kind == events.INITIATIVE:
        return Highlight.naming("Too slow to act:", event.targets)
    if event.kind == events.NO_SHOT and event.targets:
        return Highlight(event.text)
    if event.kind in _SHOTS and event.actors:
        return Highlight.naming(f"{event.actors[0]} {_SHOTS[event.kind]}", event.targets)
    if event.kind == events.END and view.table.ending:
        return None  # The headline says it.
    if event.weight > Weight.ROUTINE or event.kind in (events.ROLL, events.START, events.HAIL):
        return Highlight(event.text)
    return None
