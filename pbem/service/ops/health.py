"""Judges whether mail is being read and sent, for `status`, `doctor`, the heartbeat and the web."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlmodel import col, func, select

from pbem.service.transaction import Store, Transaction
from pbem.store.serving_lock import has_daemon
from pbem.store.tables import Inbox, InboxState, Office, Outbox, OutboxState, Player

STUCK = timedelta(minutes=30)
"""How long a mail may wait, and how long ago `tick` may have run."""
START_IT = "Start pbem serve, or run pbem tick from cron."

_SILENCE = timedelta(minutes=3)
"""`serve` records every 30 seconds that it is at work."""

Runner = Literal["serve", "tick", "never run", "stopped", "killed", "stalled", "tick late", "moved"]
"""What runs the judge, or why nothing does."""


@dataclass(frozen=True)
class Queue:
    waiting: int
    oldest: datetime | None
    set_aside: int


@dataclass(frozen=True)
class Health:
    healthy: bool
    faults: dict[str, str]
    """Each cause with its fix, under "running", "reading" or "sending".

    They may quote a mail server, so they are not for the public.
    """
    runner: Runner
    checked_at: datetime
    served_at: datetime | None
    ticked_at: datetime | None
    read_at: datetime | None
    sent_at: datetime | None
    inbox: Queue
    outbox: Queue


def health(store: Store) -> Health:
    """Judge from what is stored. It writes nothing, and calls no mail server."""
    is_daemon_alive = has_daemon(store.database)
    with store.reading() as tx:
        office = tx.session.get_one(Office, 1)
        runner = _runner(tx, office, is_daemon_alive)
        is_waiting = Inbox.state == InboxState.WAITING
        inbox = _queue(tx, Inbox.received_at, Inbox.state == InboxState.ASIDE, is_waiting)
        outbox = _queue(tx, Outbox.created_at, Outbox.state == OutboxState.FAILED, _is_unsent())
        found = {
            "running": _running_fault(office, runner),
            "reading": _reading_fault(tx, office, runner, inbox),
            "sending": _sending_fault(tx, office, outbox),
        }
        faults = {topic: text for topic, text in found.items() if text}
        last_sent = select(func.max(Outbox.sent_at)).where(Outbox.state == OutboxState.SENT)
        return Health(
            healthy=not faults,
            faults=faults,
            runner=runner,
            checked_at=tx.now,
            served_at=office.served_at,
            ticked_at=office.ticked_at,
            read_at=office.read_at,
            sent_at=tx.session.exec(last_sent).one(),
            inbox=inbox,
            outbox=outbox,
        )


def in_utc(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC" if time else "never"


def _is_unsent() -> Any:
    """Mail that should go, which leaves out mail to a paused address."""
    paused = select(Player.address).where(col(Player.bounced_at).is_not(None))
    waits = col(Outbox.state).in_((OutboxState.QUEUED, OutboxState.DEFERRED))
    return waits & col(Outbox.to).not_in(paused)


def _queue(tx: Transaction, since: Any, is_aside: Any, is_waiting: Any) -> Queue:
    waiting, oldest = tx.session.exec(select(func.count(), func.min(since)).where(is_waiting)).one()
    return Queue(waiting, oldest, tx.count(since.class_, is_aside))


def _is_recent(tx: Transaction, time: datetime | None, limit: timedelta) -> bool:
    """A time far ahead is not recent either: the clock has been set back since."""
    return time is not None and abs(tx.now - time) <= limit


def _runner(tx: Transaction, office: Office, is_daemon_alive: bool) -> Runner:
    if office.closed:
        return "moved"
    if is_daemon_alive:
        return "serve" if _is_recent(tx, office.served_at, _SILENCE) else "stalled"
    ticked = office.ticked_at
    ticked_last = ticked is not None and ticked >= (office.served_at or ticked)
    # `tick` can read a mailbox in place of a dead daemon, but cannot stand in for its listener.
    if office.is_serving and not (ticked_last and tx.settings.imap_host):
        return "killed"
    if ticked_last:
        return "tick" if _is_recent(tx, ticked, STUCK) else "tick late"
    return "stopped" if office.served_at else "never run"


def _running_fault(office: Office, runner: Runner) -> str:
    served = in_utc(office.served_at)
    faults: dict[Runner, str] = {
        "moved": office.closed,
        "never run": f"The judge has not run yet. {START_IT}",
        "stopped": f"pbem serve was stopped at {served}. {START_IT}",
        "killed": f"pbem serve has died. It was last at work at {served}. Start it again.",
        "stalled": f"pbem serve has done no work since {served}. Read its log, and restart it.",
        "tick late": f"pbem tick last ran at {in_utc(office.ticked_at)}. {START_IT}",
    }
    return faults.get(runner, "")


def _reading_fault(tx: Transaction, office: Office, runner: Runner, inbox: Queue) -> str:
    settings = tx.settings
    if settings.imap_host and office.read_fault:
        since = in_utc(office.read_failing_since)
        return f"Reading the mailbox has failed since {since}. {office.read_fault}"
    longest_gap = _SILENCE + timedelta(seconds=settings.poll_seconds + settings.timeout_seconds)
    if settings.imap_host and runner == "serve" and not _is_recent(tx, office.read_at, longest_gap):
        return f"The mailbox was last read in full: {in_utc(office.read_at)}. See the log."
    if inbox.oldest and tx.now - inbox.oldest > STUCK:
        return f"A mail has waited to be handled since {in_utc(inbox.oldest)}. See the log."
    return ""


def _sending_fault(tx: Transaction, office: Office, outbox: Queue) -> str:
    if tx.settings.imap_host and not tx.settings.smtp_host:
        return "The judge reads a mailbox but cannot answer it. Set smtp_host."
    if office.send_fault and outbox.waiting:
        return f"The last try to send failed. {office.send_fault}"
    # A mail with a fault and no outage is held up by its recipient, as by a full mailbox.
    judge_is_to_blame = (col(Outbox.fault) == "") | (col(Outbox.outage) != "")
    is_old = col(Outbox.created_at) < tx.now - STUCK
    if late := tx.count(Outbox, _is_unsent(), judge_is_to_blame, is_old):
        budget = "daily_budget may be spent. " if tx.settings.daily_budget else ""
        return f"Mails long unsent: {late}. {budget}See: pbem admin queue"
    return ""
