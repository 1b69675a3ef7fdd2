"""The game's own kinds of event, and how a report shortens them. See also tabletop.events."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from string import digits

from pbem.engine.events import Event
from pbem.engine.wording import capital, listed
from pbem.games.infected.forces import SIDES
from pbem.tabletop.events import (
    ATTACKS,
    DEATH,
    FIRE,
    MOVE,
    condense_moves,
    is_plain_move,
    join_events,
    merge,
)

PLACED = "placed"
SET_UP = "set up"
"""PLACED and SET_UP have one place for each actor."""
OUTBREAK = "outbreak"
"""It has one place for each target."""
TURN = "turn"
CLIENT = "client"
BUG_REVEALED = "bug revealed"
CIVILIAN_REVEALED = "civilian revealed"
INFECTION = "infection"
ROUT = "rout"
GOES_WILD = "goes wild"
SMOKE = "smoke"
SMOKE_CLEARS = "smoke clears"
EXITING = "exiting"
EXIT = "exit"
RESIGNATION = "resignation"

_REVEALED = {BUG_REVEALED: "bug", CIVILIAN_REVEALED: "civilian"}


def side_does(side: str, verb: str) -> str:
    """Write a side and its verb, as in "PetroCorp wins" and "The Infected win"."""
    plural = SIDES[side].endswith(("Infected", "bugs"))
    return f"{capital(SIDES[side])} {verb}{'' if plural else 's'}"


def condense(events: Sequence[Event]) -> list[Event]:
    """Give one line to a squad's moves, to what they revealed, and to a squad's attacks."""
    kept = _reveals_after_moves(_without_drafts(events))
    return join_events(condense_moves(kept, _squad_of), _continues_attack)


def _squad_of(event: Event) -> str:
    """Return what the names in the actor's squad start with: Blue for Blue2."""
    return event.actors[0].rstrip(digits)


def _without_drafts(events: Sequence[Event]) -> list[Event]:
    """Drop the PLACE orders just before a finished setup, which lists every figure again."""
    kept: list[Event] = []
    for event in events:
        while event.kind == SET_UP and kept and kept[-1].kind == PLACED:
            kept.pop()
        kept.append(event)
    return kept


def _reveals_after_moves(events: Iterable[Event]) -> Iterator[Event]:
    """Gather what consecutive moves revealed into one line after them."""
    for _, run in groupby(events, lambda event: is_plain_move(event) or event.kind in _REVEALED):
        batch = list(run)
        yield from (event for event in batch if event.kind not in _REVEALED)
        if reveals := [event for event in batch if event.kind in _REVEALED]:
            found = (f"{e.targets[0]} at {e.places[0]} is a {_REVEALED[e.kind]}" for e in reveals)
            yield merge(reveals, f"Revealed: {listed(found)}.")


def _continues_attack(before: Event, event: Event) -> bool:
    if before.kind not in ATTACKS:
        return False
    if event.kind in ATTACKS:
        return _squad_of(event) == _squad_of(before)
    return event.kind in (DEATH, INFECTION, ROUT)


def upgrade_events(events: Iterable[Event]) -> Iterator[Event]:
    """Split events of the first release, for drawing. Each of their places is several squares."""
    for event in events:
        if event.actors or event.kind not in (MOVE, "strike"):
            yield event
            continue
        for squares in (tuple(place.split()) for place in event.places):
            strike = FIRE if len(squares) == 2 else DEATH
            yield replace(event, kind=MOVE if event.kind == MOVE else strike, places=squares)
