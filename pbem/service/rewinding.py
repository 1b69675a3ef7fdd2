"""Takes a game back: a player's UNDO, a moderator's rollback, and the new seed they may need."""

from dataclasses import replace

from sqlmodel import col

from pbem.engine.dice import new_seed
from pbem.engine.events import Event
from pbem.engine.match import load
from pbem.engine.play import Play
from pbem.engine.run import SKIPPED, Run, undo
from pbem.service import ratings
from pbem.service.sitting import EVENTS, Sitting
from pbem.store.tables import Entry, Seat


def take_back(sitting: Sitting, seat: Seat) -> list[str]:
    """UNDO. The log keeps the events taken back, but nobody will hear of them."""
    match = sitting.match
    events = list(match.undo.events) if match.undo else []
    if taken := undo(match, seat.name):
        for entry in reversed(sitting.entries(Entry.turn == sitting.record.turn)):
            entry.events = _silence(entry.events, events)
        sitting.log(Run(Play(None), [(seat.name, "UNDO")]))
    return taken


def go_back(sitting: Sitting, entry: Entry) -> None:
    """Return to a snapshot. The dice go on counting."""
    record, dice = sitting.record, sitting.match.dice
    for later in sitting.entries(col(Entry.id) > entry.id):
        later.void = True
    sitting.match = load(sitting.game, entry.snapshot, entry.version)
    sitting.match.dice, sitting.match.undo = dice, None
    record.turn += 1
    sitting.announce(f"The game is back at the start of {entry.title}.")
    if record.status == "over":
        record.status, record.result, record.summary = "playing", "", ""
        ratings.unrate(sitting.desk, record.kind, sitting.seats)
        reseed(sitting, "A finished game was reopened")
    for seat in sitting.seats:
        seat.timeouts, seat.offers_draw, seat.offers_seconds = 0, False, 0
        seat.resigned = seat.name in entry.resigned
    sitting.report_to(*sitting.places)
    sitting.go_on()


def reseed(sitting: Sitting, why: str) -> None:
    """The old seed's next rolls are known to someone, so it must roll no more."""
    record, dice = sitting.record, sitting.match.dice
    record.old_seeds = [*record.old_seeds, dice.seed]
    dice.seed = new_seed()
    record.turn += 1
    sitting.announce(f"{why}, so the dice have a new seed. Its SHA-256 is at the foot.")
    sitting.report_to(*sitting.places)


def _silence(saved: str, undone: list[Event]) -> str:
    """Hide the last of `undone` that this entry holds, and take those off the list."""
    events = EVENTS.validate_json(saved)
    for index in reversed(range(len(events))):
        if undone and events[index] == undone[-1]:
            events[index] = replace(undone.pop(), audience=(), kind=SKIPPED)
    return EVENTS.dump_json(events, exclude_defaults=True).decode()
