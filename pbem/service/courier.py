"""Sends the outbox (commit 3). A mail goes at least once, always under one Message-ID."""

import logging
from datetime import timedelta

from sqlmodel import col

from pbem.mail.carrier import Carrier, open_carrier
from pbem.mail.compose import compose
from pbem.mail.errors import Undelivered, fault_name
from pbem.service import clocks, faults
from pbem.service.desk import Desk
from pbem.service.judge import STORE_DOWN, Judge, log_fault
from pbem.service.leases import lease
from pbem.service.printing import print_letter
from pbem.service.terms import read_terms
from pbem.store.tables import GameRecord, Outbox, Seat

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=2), timedelta(minutes=15)
_GIVE_UP = timedelta(days=5)  # RFC 5321 4.5.4.1
_PROMPT = timedelta(minutes=10)


class Courier:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.outages = 0
        self.rest_until = judge.clock()

    def send_queued(self, *, eager: bool = False) -> int:
        """Send what is due, and say how much went. `eager` cuts short the waits between tries."""
        if not eager and self.judge.clock() < self.rest_until:
            return 0
        tried: set[int] = set()
        sent = 0
        with open_carrier(self.judge.settings) as carrier:
            while batch := self._lease(eager, tried):
                for index, row in enumerate(batch):
                    failure = self._send(carrier, row)
                    if failure and failure.outage:
                        self._rest(batch[index:], failure)
                        return sent
                    if failure:
                        tried.add(row.id)
                    sent += failure is None
        return sent

    def _lease(self, eager: bool, tried: set[int]) -> list[Outbox]:
        with self.judge.desk() as desk:
            return lease(desk, eager, tried)

    def _send(self, carrier: Carrier, row: Outbox) -> Undelivered | None:
        if row.expires_at and row.expires_at <= self.judge.clock():
            with self.judge.desk() as desk:
                desk.delete(Outbox, Outbox.id == row.id)
            return Undelivered("The reminder is out of date.")
        text, failure = "", None
        try:
            outgoing = print_letter(self.judge, row)
            text = outgoing.text
            carrier.send(compose(outgoing), row.to)
        except Undelivered as error:
            failure = error
        except STORE_DOWN:
            raise
        except Exception as error:
            log_fault(f"Mail out-{row.id} could not be written", error)
            failure = Undelivered(fault_name(error))
        if not (failure and failure.outage):
            self.outages = 0
            self._settle(row.id, text, failure)
        return failure

    def _settle(self, number: int, text: str, failure: Undelivered | None) -> None:
        with self.judge.desk() as desk:
            row = desk.session.get(Outbox, number)
            if row is None:
                return
            row.leased_by, row.not_before = "", None
            row.attempts += 1
            if failure is None:
                _mark_sent(desk, row, text)
                return
            log.warning("Mail out-%d was not sent: %s", row.id, failure.reason)
            row.fault, row.not_before = failure.reason, desk.now + _wait(row.attempts)
            if failure.permanent or (row.attempts > 10 and row.created_at + _GIVE_UP < desk.now):
                row.state = "failed"
                faults.pause_mail(desk, row.to, failure.reason)

    def _rest(self, unsent: list[Outbox], failure: Undelivered) -> None:
        """No mail can go now. All of it keeps its place in the queue."""
        log.warning("Mail cannot be sent now, and will be tried again: %s", failure.reason)
        self.outages += 1
        self.rest_until = self.judge.clock() + _wait(self.outages)
        with self.judge.desk() as desk:
            for row in desk.all(Outbox, col(Outbox.id).in_([row.id for row in unsent])):
                row.leased_by, row.not_before, row.fault = "", None, failure.reason


def _wait(failures: int) -> timedelta:
    return min(_FIRST_WAIT * (1 << min(failures - 1, 16)), _LONGEST_WAIT)


def _mark_sent(desk: Desk, row: Outbox, text: str) -> None:
    row.state, row.sent_at, row.text, row.letter, row.fault = "sent", desk.now, text, "", ""
    if row.is_last:
        desk.session.delete(row)
    if row.clock_id and not row.expires_at and row.created_at + _PROMPT < desk.now:
        # A player's time runs from when their report could be sent.
        seat = desk.session.get_one(Seat, row.clock_id)
        terms = read_terms(desk.session.get_one(GameRecord, seat.game_id).options)
        if seat.due_at and seat.started_at == row.created_at and not seat.stopped_at:
            clocks.set_due(desk, seat, max(seat.due_at, desk.now + terms.deadline))
