"""What the judge remembers of its mailbox, and of when it was last taking mail."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlmodel import col

from pbem.mail.transport.poller import Fetched, Position
from pbem.service.inbound.inbox import new_row, store_mail
from pbem.service.judge import Judge
from pbem.service.matches import incidents
from pbem.service.matches.deadlines import make_up_for_outage, recover_from_clock_jump
from pbem.service.ops.health import in_utc
from pbem.service.replies.enqueue import write_replies
from pbem.service.transaction import Transaction
from pbem.store.tables import Bookmark, Office, Unfetched

log = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=30)
_TRIES_BEFORE_SKIPPING = 3
_RETRY_SKIPPED = timedelta(minutes=10)
_ALERT_AFTER = timedelta(minutes=15)
_ABANDONED = timedelta(days=1)


class MailboxState:
    """For one read of the mailbox, as by `pbem tick`."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self._awaited: set[Position] = set()
        """The mails that failed in this pass, and that deadlines still wait for."""

    def position(self, folder: str) -> Position | None:
        with self.judge.database.reading() as session:
            mark = session.get(Bookmark, folder)
            return Position(folder, mark.validity, mark.uid) if mark else None

    def move(self, position: Position) -> None:
        with self.judge.writing() as tx:
            _save_position(tx, position)

    def take(self, fetched: Fetched) -> None:
        row = new_row(fetched.raw, fetched.received, spam=fetched.spam, oversize=fetched.oversize)
        with self.judge.writing() as tx:
            store_mail(tx, row)
            _save_position(tx, fetched.position)

    def skip(self, mail: Position, position: Position, fault: str) -> None:
        log.warning("Mail with UID %d in %s was not fetched: %s", mail.uid, mail.folder, fault)
        with self.judge.desk() as tx:
            row = tx.session.get(Unfetched, (mail.folder, mail.uid))
            row = row or tx.add(Unfetched(**vars(mail), tried_at=tx.now))
            row.validity = mail.validity
            row.tries += 1
            row.tried_at = tx.now
            row.fault = fault
            _save_position(tx, position)
            if row.tries == _TRIES_BEFORE_SKIPPING:
                incidents.report_unfetched(tx, row)
        if row.tries < _TRIES_BEFORE_SKIPPING:
            self._awaited.add(mail)
        else:
            self._awaited.discard(mail)

    def forget(self, mail: Position) -> None:
        self._awaited.discard(mail)
        with self.judge.writing() as tx:
            tx.delete(Unfetched, Unfetched.folder == mail.folder, Unfetched.uid == mail.uid)

    def retries(self, folder: str) -> list[Position]:
        with self.judge.reading() as tx:
            return [
                Position(folder, row.validity, row.uid)
                for row in tx.all(Unfetched, Unfetched.folder == folder)
                if row.tries < _TRIES_BEFORE_SKIPPING or abs(tx.now - row.tried_at) > _RETRY_SKIPPED
            ]

    def read_through(self, started: datetime) -> bool:
        if self._awaited:
            self._awaited.clear()
            return False
        self._record_read(started)
        return True

    def read_failed(self, fault: str) -> None:
        """Record a failure, and tell the moderators once if reading has failed for a while."""
        with self.judge.desk() as tx:
            office = tx.session.get_one(Office, 1)
            office.read_fault = fault
            office.read_failing_since = since = min(office.read_failing_since or tx.now, tx.now)
            if tx.now - since >= _ALERT_AFTER and not office.read_alert_sent:
                office.read_alert_sent = True
                incidents.report_unread_mailbox(tx, fault, in_utc(since))

    def _record_read(self, started: datetime) -> None:
        with self.judge.writing() as tx:
            office = tx.session.get_one(Office, 1)
            if office.read_alert_sent:
                incidents.report_mailbox_recovered(tx, in_utc(office.read_failing_since))
                write_replies(tx)
            office.read_at = started
            office.read_fault = ""
            office.read_failing_since = None
            office.read_alert_sent = False
            # This pass did not retry these, so their folder is no longer read.
            tx.delete(Unfetched, col(Unfetched.tried_at) < tx.now - _ABANDONED)

    def last_read(self) -> datetime | None:
        with self.judge.database.reading() as session:
            return session.get_one(Office, 1).read_at


class ServingState(MailboxState):
    """For `pbem serve`. It also records a heartbeat, so that downtime extends deadlines."""

    def __init__(self, judge: Judge, on_mail: Callable[[], None]) -> None:
        super().__init__(judge)
        self.on_mail = on_mail
        self.last_heartbeat: datetime | None = None

    def take(self, fetched: Fetched) -> None:
        super().take(fetched)
        self.on_mail()

    def _record_read(self, started: datetime) -> None:
        self.heartbeat()
        super()._record_read(started)

    def heartbeat(self) -> None:
        """Note that mail is being taken. If it has not been for a while, extend the deadlines."""
        settings = self.judge.settings
        usual = timedelta(seconds=settings.poll_seconds) if settings.imap_host else HEARTBEAT
        with self.judge.writing() as tx:
            recover_from_clock_jump(tx)
            office = tx.session.get_one(Office, 1)
            longest_gap = 3 * usual if self.last_heartbeat else timedelta()
            if office.alive_at and tx.now - office.alive_at > longest_gap:
                make_up_for_outage(tx, office.alive_at)
            office.alive_at = tx.now
        self.last_heartbeat = tx.now


def _save_position(tx: Transaction, position: Position) -> None:
    tx.session.merge(Bookmark(folder=position.folder, validity=position.validity, uid=position.uid))
