"""The events that the board steps through, with the position that they are drawn on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import col, select

from pbem.engine.events import ALL_SEEING, Event
from pbem.service.board.sight import NotFound, Sight
from pbem.service.matches.live_game import LiveGame
from pbem.service.matches.results import without_domains
from pbem.service.replies import story
from pbem.store.tables import Entry


@dataclass(frozen=True)
class Part:
    """One part of a game's story."""

    view: Any
    events: Sequence[Event]
    old_events: int = 0
    """How many of the first events came before the last player-turn began."""
    chapter: int = 0
    titles: Sequence[str] = ()
    """Of every chapter, in a finished game."""
    viewers: Sequence[str] = ()
    """The labels of the ways to see a finished game."""


def part_of_story(live: LiveGame, sight: Sight, viewer: int, chapter: int) -> Part:
    """Give one chapter of a finished game, or else all since the seat's last turn.

    Chapter -1 is the last.
    """
    if sight.viewer != ALL_SEEING:
        last = live.tx.session.get(Entry, sight.told)
        first_turn = (last.turn if last else 0) - (len(live.seats) - 1)
        recent = Entry.turn >= first_turn, Entry.id > sight.told_before
        entries = _entries(live, sight, *recent, ~col(Entry.receipted))
        events = story.events_of(entries, sight.viewer)
        old = [entry for entry in entries[:1] if entry.turn == first_turn and not sight.told_before]
        old_events = len(story.events_of(old, sight.viewer))
        return Part(sight.seen.view, _without_addresses(events), old_events)
    chapters = list(story.chapters(sight.game, _entries(live, sight)))
    viewers: Mapping[str, str] = story.viewers(sight.game, [seat.name for seat in live.seats])
    if not (-1 <= chapter < len(chapters) and 0 <= viewer < len(viewers)):
        raise NotFound("The game has no such turn.")
    who = list(viewers.values())[viewer]
    chosen = chapters[chapter]
    events = _without_addresses(chosen.events(who))
    titles = [each.title for each in chapters]
    return Part(chosen.view(who), events, 0, chapter % len(chapters), titles, list(viewers))


def _without_addresses(events: Sequence[Event]) -> list[Event]:
    """The public may read these, and a player's name may be an address."""
    return [replace(event, text=without_domains(event.text)) for event in events]


def _entries(live: LiveGame, sight: Sight, *where: Any) -> Sequence[Entry]:
    known = Entry.game_id == sight.game_id, Entry.id <= sight.told, ~col(Entry.void)
    query = select(Entry).where(*known, *where).order_by(col(Entry.id))
    return live.tx.session.exec(query.options(defer(Entry.snapshot))).all()  # type: ignore[arg-type]
