"""Takes a game back to an earlier turn, repairs it from its log, and gives it a new seed."""

from sqlmodel import col

from pbem.engine.dice import new_seed
from pbem.engine.orders import Refused
from pbem.service.matches import hooks, notices, progress, ratings
from pbem.service.matches.live_game import LiveGame, read_match
from pbem.store.tables import Entry, GameStatus


def is_damaged(live: LiveGame) -> bool:
    """Whether a game fails to load. Asking does not halt it."""
    record = live.record
    return read_match(record.kind, record.saved, record.version) is None


def repair(live: LiveGame, *, may_lose_orders: bool) -> bool:
    """Replace a damaged state with the log's newest sound snapshot. Say whether there was one."""
    record = live.record
    lost: list[Entry] = []
    for entry in reversed(live.entries()):
        match = None if entry.void else read_match(record.kind, entry.snapshot, entry.version)
        if match:
            break
        if not may_lose_orders:
            return False
        lost.append(entry)
    else:
        return False
    # The lost steps' dice keep their numbers. Their shuffles are not logged, hence the new seed.
    for roll in (roll for each in lost for roll in each.rolls.split()):
        match.dice.roll(1, secret=roll.startswith("#S"))
    record.needs_new_seed |= bool(lost)
    record.saved = entry.snapshot
    record.version = entry.version
    live.match = match
    live.tx.unloadable.pop(record.id, None)
    return True


def resume(live: LiveGame) -> None:
    """Restart a paused game. A damaged state is repaired, if that loses no order."""
    name = live.record.name
    if is_damaged(live) and not repair(live, may_lose_orders=False):
        legal = f"Install the version of {live.record.kind} that saved it, or use ADMIN ROLLBACK."
        raise Refused(f"{name} still does not load.", legal=legal)
    _reseed_if_needed(live)
    progress.resume(live)


def roll_back(live: LiveGame, entry: Entry) -> None:
    """Return to a log entry's snapshot. The dice go on counting, so none is rolled again."""
    record = live.record
    earlier = read_match(record.kind, entry.snapshot, entry.version)
    if earlier is None:
        legal = f"Try another turn, install the version of {record.kind} that saved it, or END it."
        raise Refused(f"The snapshot of {entry.title} does not load.", legal=legal)
    was_damaged = is_damaged(live) and repair(live, may_lose_orders=True)
    for later in live.entries(col(Entry.id) > entry.id):
        later.void = True
    earlier.dice = live.match.dice
    earlier.undo = None
    live.match = earlier
    record.turn += 1
    progress.announce(live, f"The game is back at the start of {entry.title}.")
    if record.status == GameStatus.OVER:
        record.status = GameStatus.PLAYING
        record.result = ""
        record.summary = ""
        ratings.unrate(live.tx, record.kind, live.seats)
        reseed(live, "A finished game was reopened")
        hooks.reopened.call(live)
    _reseed_if_needed(live)
    for seat in live.seats:
        seat.timeouts = 0
        seat.resigned = seat.name in entry.resigned
        progress.withdraw_offers(seat)
    notices.report_to(live, live.members)
    if was_damaged:
        progress.resume(live)
    else:
        progress.advance(live)


def _reseed_if_needed(live: LiveGame) -> None:
    if live.record.needs_new_seed:
        reseed(live, "The game was recovered from an earlier copy")


def reseed(live: LiveGame, why: str) -> None:
    """Give the dice a new seed, because someone may know the old one's next rolls."""
    record = live.record
    record.old_seeds = [*record.old_seeds, live.match.dice.seed]
    live.match.dice.seed = new_seed()
    record.needs_new_seed = False
    record.turn += 1
    progress.announce(live, f"{why}, so the dice have a new seed. Its SHA-256 is at the foot.")
    notices.report_to(live, live.members)
