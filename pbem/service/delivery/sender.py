"""Sends the outbox (commit 3). A mail goes at least once, always under one Message-ID."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from threading import Event

from sqlalchemy import and_, bindparam, case
from sqlmodel import col, delete, select, update

from pbem.mail.compose import compose
from pbem.mail.errors import Undelivered
from pbem.mail.transport.carrier import Carrier, check_address
from pbem.service.delivery.leases import has_free_mail, lease, release
from pbem.service.delivery.render import Rendered, render_letter
from pbem.service.delivery.size import within_size
from pbem.service.errors import catch_fault
from pbem.service.judge import Judge
from pbem.service.logs import about_game, game_logger
from pbem.service.matches import clocks, incidents
from pbem.service.replies import holding
from pbem.service.transaction import Transaction
from pbem.store.tables import TEXT_REMOVED, Office, Outbox, OutboxState

log = game_logger(__name__)

_FIRST_WAIT = timedelta(seconds=2)
_LONGEST_WAIT = timedelta(minutes=15)
_TELL_MODERATORS_AFTER = timedelta(minutes=10)
_PAUSE_AFTER = timedelta(days=5)  # RFC 5321 4.5.4.1
_GIVE_UP_AFTER = timedelta(days=30)
_FEWEST_ATTEMPTS = 10
_DRAWN_TOGETHER = 2
"""A turn's two reports are both drawn before either is sent. So the first picture is compressed
while the second is drawn, and the second while the first mail is sent."""
_DROP_EXPIRED = delete(Outbox).where(
    col(Outbox.state) == OutboxState.QUEUED, col(Outbox.expires_at) <= bindparam("now")
)
# Not by id alone: a reminder may be deleted while it is sent, and SQLite gives its id to another.
_IS_LEASED_ROW = and_(
    col(Outbox.id) == bindparam("leased_id"),
    col(Outbox.message_id) == bindparam("leased_message_id"),
    col(Outbox.state) == OutboxState.QUEUED,
)
_IS_UNEDITED = col(Outbox.letter) == bindparam("leased_letter")  # FORGET ME may edit it meanwhile.
_MARK_SENT = (
    update(Outbox)
    .where(_IS_LEASED_ROW)
    .values(
        state=OutboxState.SENT,
        sent_at=bindparam("now"),
        text=case((_IS_UNEDITED, bindparam("sent_text")), else_=TEXT_REMOVED),
        fault="",
        attempts=Outbox.attempts + 1,
        leased_by="",
        not_before=None,
    )
)
_RECORD_FAULT = (
    update(Office)
    .where(col(Office.send_fault) != bindparam("reason"))
    .values(send_fault=bindparam("reason"))
)


@dataclass
class _Mail:
    """A leased row, and the mail that is written from it."""

    row: Outbox
    game: str
    rendered: Rendered | None = None
    raw: bytes = b""
    text: str = ""
    fault: str = ""
    """Why it could not be written."""


class Sender:
    def __init__(self, judge: Judge, stopping: Event | None = None) -> None:
        self.judge = judge
        self.stopping = stopping or Event()
        self._server_failures = 0
        self._server_failed_at = judge.clock()
        self._unrecorded: tuple[Outbox, str] | None = None

    def send_queued(self, *, eager: bool = False) -> int:
        """Send what is due, and say how much went. `eager` skips the wait after a refusal."""
        self._record_sent()
        if not eager and self._is_waiting_for_server():
            return 0
        sent = 0
        refused: set[str] = set()
        with closing(Carrier(self.judge.settings)) as carrier:
            for mail in self._due(eager, refused):
                try:
                    with about_game(mail.game):
                        sent += self._send(carrier, mail)
                except Undelivered as failure:
                    if failure.cause == "server":
                        self._record_server_failure(failure)
                        return sent
                    refused.add(mail.row.message_id)
                    with about_game(mail.game):
                        self._record_refusal(mail.row, failure)
                self._server_failures = 0
        return sent

    def _is_waiting_for_server(self) -> bool:
        waited = self.judge.clock() - self._server_failed_at  # Negative if the clock was set back.
        return self._server_failures > 0 and timedelta() <= waited < _wait(self._server_failures)

    def _due(self, eager: bool, refused: set[str]) -> Iterator[_Mail]:
        """Lease and write each mail that is due."""
        while not self.stopping.is_set() and self._has_free_mail():
            with self.judge.writing() as tx:
                tx.execute(_DROP_EXPIRED, now=tx.now)
                holding.release_due(tx)
                batch = lease(tx, eager, refused)
            if not batch:
                return
            # A crash is counted against the first unsent mail, so after one they go singly.
            size = 1 if any(row.crashes for row, _ in batch) else _DRAWN_TOGETHER
            for start in range(0, len(batch), size):
                drawn = [self._render(row, game) for row, game in batch[start : start + size]]
                for mail in drawn:
                    _write(mail)
                    yield mail

    def _has_free_mail(self) -> bool:
        """Look without the write lock, since there is usually nothing."""
        with self.judge.reading() as tx:
            return has_free_mail(tx)

    def _render(self, row: Outbox, game: str) -> _Mail:
        mail = _Mail(row, game)
        with _noting_fault(mail):
            mail.rendered = render_letter(self.judge, row)
        return mail

    def _send(self, carrier: Carrier, mail: _Mail) -> bool:
        """Send one mail, or raise Undelivered. Return False if it could not be written."""
        check_address(mail.row.to)
        if mail.fault:
            with self.judge.desk() as tx:
                if failed := _after_attempt(tx, mail.row):
                    incidents.give_up(tx, failed, f"Writing it failed with {mail.fault}.")
            return False
        carrier.send(mail.raw, mail.row.to)
        self._unrecorded = mail.row, mail.text
        self._record_sent()
        return True

    def _record_sent(self) -> None:
        """Mark the last mail as sent before sending more, so that a full disk repeats no mail."""
        if self._unrecorded:
            with self.judge.writing() as tx:
                _mark_sent(tx, *self._unrecorded)
                _record_fault(tx, "")
            self._unrecorded = None

    def _record_refusal(self, leased: Outbox, failure: Undelivered) -> None:
        log.warning("Mail out-%d was not sent: %s", leased.id, failure.reason)
        with self.judge.desk() as tx:
            if row := _after_attempt(tx, leased):
                _act_on_refusal(tx, row, failure)
            if failure.cause == "other":
                _record_fault(tx, failure.reason)

    def _record_server_failure(self, failure: Undelivered) -> None:
        """No mail can be sent now. All of it keeps its place in the queue."""
        log.warning("Mail cannot be sent now, and will be tried again: %s", failure.reason)
        self._server_failures += 1
        self._server_failed_at = self.judge.clock()
        with self.judge.desk() as tx:
            release(tx)
            _record_fault(tx, failure.reason)
            queued = Outbox.state == OutboxState.QUEUED
            for row in tx.all(Outbox, queued, Outbox.fault == ""):
                incidents.mark_undelivered(tx, row, failure.reason)
            long_ago = tx.now - _TELL_MODERATORS_AFTER
            for row in tx.all(Outbox, queued, Outbox.outage == "", Outbox.created_at < long_ago):
                incidents.report_outage(tx, row, failure.reason)


def _write(mail: _Mail) -> None:
    """Give a drawn mail its bytes."""
    if mail.rendered:
        with _noting_fault(mail):
            outgoing = within_size(mail.rendered.finish())
            mail.raw = compose(outgoing)
            mail.text = outgoing.text


@contextmanager
def _noting_fault(mail: _Mail) -> Iterator[None]:
    """Keep an exception in the block as the reason why a mail could not be written."""
    failing = f"Mail out-{mail.row.id} could not be written"
    with about_game(mail.game), catch_fault(failing) as caught:
        yield
    mail.fault = caught.fault


def _record_fault(tx: Transaction, reason: str) -> None:
    tx.execute(_RECORD_FAULT, reason=reason)


def _act_on_refusal(tx: Transaction, row: Outbox, failure: Undelivered) -> None:
    age = tx.now - row.created_at
    tried_often = row.attempts > _FEWEST_ATTEMPTS
    is_final = not failure.temporary or (tried_often and age > _PAUSE_AFTER)
    if failure.cause == "address" and is_final:
        incidents.pause_mail(tx, row, failure.reason)
        return
    if tried_often and age > _GIVE_UP_AFTER and not clocks.waits_for(tx, row):
        incidents.give_up(tx, row, failure.reason)
        return
    row.not_before = tx.now + _wait(row.attempts)
    incidents.mark_undelivered(tx, row, failure.reason)
    if failure.cause != "address" and age > _TELL_MODERATORS_AFTER:
        incidents.report_outage(tx, row, failure.reason)


def _wait(failures: int) -> timedelta:
    return min(_FIRST_WAIT * (1 << min(failures - 1, 16)), _LONGEST_WAIT)


def _key_of(leased: Outbox) -> dict[str, object]:
    return {"leased_id": leased.id, "leased_message_id": leased.message_id}


def _after_attempt(tx: Transaction, leased: Outbox) -> Outbox | None:
    """Count a failed attempt and end the lease, if the mail is still queued."""
    row = tx.session.exec(select(Outbox).where(_IS_LEASED_ROW), params=_key_of(leased)).first()
    if row:
        row.leased_by = ""
        row.not_before = None
        row.attempts += 1
    return row


def _mark_sent(tx: Transaction, leased: Outbox, text: str) -> None:
    """Mark a mail as sent, if it is still queued."""
    key = _key_of(leased)
    marked = tx.execute(_MARK_SENT, **key, leased_letter=leased.letter, now=tx.now, sent_text=text)
    if not marked.rowcount:
        return
    log.info("Mail out-%d sent to %r", leased.id, leased.to)
    clocks.review_after_sending(tx, leased)
    if leased.is_last:
        tx.delete(Outbox, Outbox.id == leased.id)
