"""The judge: stores mail, handles it, plays the bots' turns and runs the deadlines."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlmodel import col, select, update

from pbem.config import Settings
from pbem.service import sign_in
from pbem.service.bot_turns import BotTurns
from pbem.service.errors import FATAL_TRIES, catch_fault
from pbem.service.inbound import confirm, inbox
from pbem.service.inbound.handler import MailHandler
from pbem.service.logs import about_game
from pbem.service.matches import deadlines, game_faults
from pbem.service.replies import digest
from pbem.service.replies.enqueue import write_replies
from pbem.service.tournaments.director import Director
from pbem.service.transaction import Store, Transaction
from pbem.store.tables import GameRecord, Held, Inbox, InboxState, Office, Outbox, OutboxState, Seat

__all__ = ["FATAL_TRIES", "KEEP_MAIL", "Judge", "wall_clock"]

KEEP_MAIL = timedelta(days=60)
_KEEP_LETTERS = timedelta(days=7)  # A server gives up, and sends a bounce, within five.


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Judge(Store):
    def __init__(self, settings: Settings, clock: Callable[[], datetime] = wall_clock) -> None:
        super().__init__(settings, clock)
        self.mail = MailHandler(self)
        self.bots = BotTurns(self)
        self.director = Director(self)

    def close(self) -> None:
        """Stop the worker processes, and close the database."""
        self.mail.worker.close()
        self.bots.worker.close()
        self.director.worker.close()
        self.database.close()

    @contextmanager
    def desk(self) -> Iterator[Transaction]:
        """Open a transaction that queues its own drafts. It is for programs outside the judge."""
        with self.writing() as tx:
            yield tx
            write_replies(tx)

    def receive(self, raw: bytes, recipient: str = "") -> None:
        """Store a mail (commit 1)."""
        mail = inbox.new_row(raw, self.clock(), recipient=recipient)
        with self.writing() as tx:
            inbox.store_mail(tx, mail)

    def handle_waiting(self) -> int:
        """Handle stored mail in the order it came, and say how much there was."""
        handled = int(self.handle_next())
        while handled and self.mail.handle_next():
            handled += 1
            self.finish_bot_turns()
            self.run_tournaments()
        return handled

    def handle_next(self) -> bool:
        """Handle the oldest waiting mail (commit 2), then the bots' and tournaments' work."""
        handled = self.mail.handle_next()
        self.finish_bot_turns()
        self.run_tournaments()
        return handled

    def finish_bot_turns(self) -> None:
        while self.bots.play_next():
            pass

    def run_tournaments(self) -> None:
        while self.director.step():
            pass

    def tick(self, read_up_to: datetime | None = None) -> int:
        """Run the reminders and deadlines that are due, then the bots' turns that follow."""
        with self.writing() as tx:
            deadlines.recover_from_clock_jump(tx)
        self.finish_bot_turns()
        count = self.run_deadlines(read_up_to)
        self.finish_bot_turns()
        self.run_tournaments()
        return count

    def run_deadlines(self, read_up_to: datetime | None = None) -> int:
        """Run the reminders and deadlines that fell before the mailbox was last read."""
        with self.reading() as tx:
            read_up_to = read_up_to or _read_up_to(tx)
            due = select(Seat.id, GameRecord.name).join(GameRecord)
            due = due.where(col(Seat.wake_at) <= read_up_to)
            seats = tx.session.exec(due.order_by(col(Seat.wake_at))).all()
        for seat_id, game in seats:
            while self.mail.handle_next():
                pass
            with about_game(game):
                self._fire_alarm(seat_id, read_up_to)
        digest.send_if_due(self)
        return len(seats)

    def _fire_alarm(self, seat_id: int, read_up_to: datetime) -> None:
        with catch_fault(f"The deadline of seat {seat_id} failed") as caught, self.writing() as tx:
            if seat := tx.get(Seat, seat_id):
                deadlines.fire_alarm(tx, seat, read_up_to)
            write_replies(tx)
        if caught.fault:
            with self.writing() as tx:
                record = tx.get_one(GameRecord, tx.get_one(Seat, seat_id).game_id)
                game_faults.halt_game(tx, record, f"its deadline failed with {caught.fault}")
                write_replies(tx)

    def tidy(self) -> None:
        """Delete the content of old mail. Digests stay, so that nothing can act twice."""
        with self.writing() as tx:
            old = tx.now - KEEP_MAIL
            handled = col(Inbox.state) == InboxState.HANDLED
            came = update(Inbox).where(handled, col(Inbox.received_at) < old)
            tx.session.exec(came.values(raw=b"", state=InboxState.CLEARED))
            is_done = col(Outbox.state).in_((OutboxState.SENT, OutboxState.SEEN))
            tx.delete(Outbox, is_done, col(Outbox.sent_at) < old)
            settled = col(Outbox.sent_at) < tx.now - _KEEP_LETTERS
            sent = update(Outbox).where(is_done, settled)
            tx.session.exec(sent.where(col(Outbox.letter) != "").values(letter=""))
            tx.delete(Held, col(Held.created_at) < tx.now - confirm.KEPT_FOR)
            sign_in.delete_expired(tx)


def _read_up_to(tx: Transaction) -> datetime:
    """The time by which all mail that had arrived has been stored."""
    if not tx.settings.imap_host:
        return tx.now
    return min(tx.now, tx.get_one(Office, 1).read_at or datetime.fromtimestamp(0, UTC))
