"""A game's log in chapters, one for each player-turn. The board and the mailed replay show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pbem.engine.events import ALL_SEEING, Event
from pbem.engine.game import AnyGame
from pbem.engine.match import load
from pbem.engine.run import NOTES
from pbem.engine.wording import listed
from pbem.service.matches.live_game import heard
from pbem.store.tables import Entry


@dataclass
class Chapter:
    game: AnyGame
    title: str
    entries: Sequence[Entry]

    @cached_property
    def _state(self) -> Any:
        last = self.entries[-1]
        return load(self.game, last.snapshot, last.version).state

    def view(self, viewer: str) -> Any:
        """The position at the chapter's end."""
        return self.game.view(self._state, viewer)

    def events(self, viewer: str) -> list[Event]:
        events = events_of(self.entries, viewer)
        return list(map(self._with_audience, events)) if viewer == ALL_SEEING else events

    def _with_audience(self, event: Event) -> Event:
        """Say who was told a secret, since its words may call them "you"."""
        told = listed(map(self.game.seat_name, event.audience or ()))
        return replace(event, text=f"Told to {told}: {event.text}") if told else event


def events_of(entries: Sequence[Entry], viewer: str) -> list[Event]:
    """What a viewer heard of the game, without the judge's notes on their orders."""
    events = (event for entry in entries for event in heard(entry, viewer))
    return [event for event in events if event.kind not in NOTES]


def chapters(game: AnyGame, entries: Sequence[Entry]) -> Iterator[Chapter]:
    """Group log entries by player-turn. An entry has the number of the turn that it led to."""
    start = 0
    opened = entries[0]
    for index, entry in enumerate(entries):
        if entry.turn != opened.turn or entry is entries[-1]:
            yield Chapter(game, opened.title, entries[start : index + 1])
            start = index + 1
            opened = entry


def viewers(game: AnyGame, seats: Sequence[str]) -> dict[str, str]:
    """The ways to see a finished game, by their labels."""
    players = (seat for seat in seats if seat != game.referee)
    own = {f"As {game.seat_name(seat)} saw it": seat for seat in players}
    return {"Everything shown": ALL_SEEING, **own}
