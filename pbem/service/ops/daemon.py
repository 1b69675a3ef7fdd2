"""`pbem serve`: threads that take mail, handle it, play bots, watch the clocks and send."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import Self

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger

from pbem.mail.transport.listener import Listener
from pbem.mail.transport.poller import Mailbox
from pbem.service.delivery.sender import Sender
from pbem.service.errors import STORE_DOWN, log_fault
from pbem.service.judge import Judge
from pbem.service.ops.heartbeat import Heartbeat
from pbem.service.ops.mailbox_cleaning import clean_mailbox
from pbem.service.ops.mailbox_state import HEARTBEAT, ServingState
from pbem.service.workers import Worker
from pbem.store.serving_lock import ServingLock

_WAKE_SECONDS = 2
_LONGEST_PAUSE = 30
_STOP_SECONDS = 20
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


def _free_large_blocks_at_once() -> None:
    """Have glibc free large blocks, or it keeps its largest mail and picture (mallopt(3))."""
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)  # So that the threads reuse one heap.


def _give_back_free_memory() -> None:
    """Have glibc return the free pages inside its heap, which it would keep (malloc_trim(3))."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


class _Every(IntervalTrigger):  # type: ignore[misc]
    """Counts from now. After a clock jump, IntervalTrigger lists every run that it missed."""

    def get_next_fire_time(self, previous: datetime | None, now: datetime) -> datetime:
        next_time: datetime = now + self.interval
        return next_time


class Daemon:
    """Runs a judge until it is stopped, with one thread for each job."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.stopping = threading.Event()
        self.sender = Sender(judge, self.stopping)
        self.mail_waits = threading.Event()
        self.bot_waits = threading.Event()
        self.outbox_waits = threading.Event()
        self.tournaments_due = threading.Event()
        self.deadlines_due = threading.Event()
        self.tidying_due = threading.Event()
        self.lock_due = threading.Event()
        self.call_due = threading.Event()
        self.cleaning_due = threading.Event()
        self.heartbeat = Heartbeat(judge)
        self.serving_lock = ServingLock(judge.database.url)
        self.mailbox_state = ServingState(judge, self.mail_waits.set)
        self.listener = Listener(judge.settings, self._accept)
        # By default APScheduler drops a job that is a second late, as on a busy machine.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self.scheduler = BackgroundScheduler(timezone=UTC, job_defaults=defaults)
        self.threads: list[threading.Thread] = []
        self.on_change: Callable[[], None] = lambda: None
        """Called after each commit that may have written a letter."""

    def __enter__(self) -> Self:
        _free_large_blocks_at_once()
        # A fork could inherit a lock that one of the threads holds.
        self.judge.mail.worker = Worker("spawn")
        self.judge.bots.worker = Worker("spawn")
        self.judge.director.worker = Worker("spawn")
        try:
            self.serving_lock.share()
            with suppress(*STORE_DOWN):
                self.heartbeat.record_serving()
            self.listener.start()
        except BaseException:
            self.serving_lock.close()
            raise
        self._start_thread(self._repeat, self.call_due, self.heartbeat.call_if_healthy)
        self._start_thread(self._repeat, self.cleaning_due, self._clean_mailbox)
        self._start_thread(self._repeat, self.lock_due, self.serving_lock.share)
        self._start_thread(self._repeat, self.mail_waits, self._handle_mail)
        self._start_thread(self._repeat, self.bot_waits, self._play_bots)
        self._start_thread(self._repeat, self.outbox_waits, self._send)
        self._start_thread(self._repeat, self.tournaments_due, self._step_tournaments)
        if self.judge.settings.imap_host:
            self._start_thread(
                Mailbox(self.judge.settings, self.mailbox_state).watch, self.stopping
            )
        self.scheduler.add_job(self._wake, _Every(seconds=_WAKE_SECONDS, timezone=UTC))
        self.scheduler.add_job(self.tidying_due.set, _Every(hours=6, timezone=UTC))
        self.scheduler.start()
        self._start_thread(self._watch_clock)
        self.tidying_due.set()
        self._wake()
        return self

    def __exit__(self, *_: object) -> None:
        self.scheduler.shutdown()
        self.listener.stop()
        self.stopping.set()
        upkeep = self.lock_due, self.call_due, self.cleaning_due
        for event in (self.mail_waits, self.bot_waits, self.outbox_waits, *upkeep):
            event.set()
        self.tournaments_due.set()
        self.judge.bots.stopping = True
        self.judge.bots.worker.close()
        for thread in self.threads:
            thread.join(_STOP_SECONDS)
        with closing(self.serving_lock), suppress(*STORE_DOWN):
            self.heartbeat.record_stop()

    def wake_for_mail(self) -> None:
        """Look at once for mail that another thread has stored or queued."""
        self.mail_waits.set()
        self.outbox_waits.set()

    def _accept(self, raw: bytes, sender: str, recipients: list[str]) -> None:
        self.judge.receive(raw, max(recipients, key=len))  # One with a token is the longest.
        self.mail_waits.set()

    def _watch_clock(self) -> None:
        """Reschedule the jobs if the clock is set back, or they would sleep for that long."""
        while not self.stopping.wait(_WAKE_SECONDS):
            for job in self.scheduler.get_jobs():
                now = datetime.now(UTC)
                if job.next_run_time > now + job.trigger.interval:
                    job.modify(next_run_time=now)

    def _wake(self) -> None:
        self.lock_due.set()
        self.call_due.set()
        self.deadlines_due.set()
        self.mail_waits.set()

    def _handle_mail(self) -> None:
        """Handle all waiting mail, and only then the deadlines."""
        while not self.stopping.is_set() and self.judge.mail.handle_next():
            self._wake_bots_and_sender()
            self._heartbeat()  # Without this, a long backlog would count as an outage.
        if self.deadlines_due.is_set() and not self.stopping.is_set():
            self.deadlines_due.clear()
            self._wake_bots_and_sender()
            self._run_deadlines()
            self._wake_bots_and_sender()

    def _wake_bots_and_sender(self) -> None:
        self.bot_waits.set()
        self.outbox_waits.set()
        self.on_change()

    def _play_bots(self) -> None:
        while not self.stopping.is_set() and self.judge.bots.play_next():
            self.outbox_waits.set()
            self.on_change()

    def _send(self) -> None:
        """Empty the outbox, and only then let a tournament add to it, so no reply waits long."""
        if self.sender.send_queued():
            _give_back_free_memory()
        self.tournaments_due.set()

    def _step_tournaments(self) -> None:
        if self.judge.director.step():
            self.outbox_waits.set()

    def _heartbeat(self) -> None:
        """Record that the listener is up. With IMAP, each read of the mailbox does that."""
        self.heartbeat.record_serving()
        last = self.mailbox_state.last_heartbeat
        is_due = last is None or abs(self.judge.clock() - last) >= HEARTBEAT
        if is_due and not self.judge.settings.imap_host:
            self.mailbox_state.heartbeat()

    def _run_deadlines(self) -> None:
        self._heartbeat()
        self.judge.run_deadlines()
        if self.tidying_due.is_set():
            self.tidying_due.clear()
            self.judge.tidy()
            self.cleaning_due.set()

    def _clean_mailbox(self) -> None:
        clean_mailbox(self.judge, self.stopping)

    def _repeat(self, wanted: threading.Event, job: Callable[[], object]) -> None:
        """Run a job whenever it is wanted. After a failure, wait longer each time."""
        pause = _WAKE_SECONDS
        while wanted.wait() and not self.stopping.is_set():
            wanted.clear()
            try:
                job()
                pause = _WAKE_SECONDS
            except Exception as error:
                log_fault("The judge will try again", error)
                self.stopping.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)

    def _start_thread(self, target: Callable[..., None], *args: object) -> None:
        self.threads.append(threading.Thread(target=target, args=args, daemon=True))
        self.threads[-1].start()
