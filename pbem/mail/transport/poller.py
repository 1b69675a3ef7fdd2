"""Reads the judge's mail from an IMAP account, by UID and never by the read flag."""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Protocol

from pbem.config import Settings
from pbem.mail.errors import TransportError, fault_name
from pbem.mail.reading.incoming import MAX_BYTES, read_head
from pbem.mail.transport.imap import Imap, open_imap

FIRST_LOGIN = "*first login*"
"""Not a folder. The store keeps the Unix time of the first login as this position's uid."""

_OVERLAP = timedelta(hours=1)  # Allows for the server's clock; second copies are dropped.
_LONGEST_IDLE = 540  # Seconds. imapclient advises renewing IDLE within ten minutes.
_LONGEST_PAUSE = 120

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Position:
    """How far a folder has been read."""

    folder: str
    validity: int
    uid: int


@dataclass(frozen=True)
class Fetched:
    raw: bytes  # Only the header, if oversize.
    received: datetime
    position: Position  # Where to resume once this is stored. Several mails may share one.
    spam: bool
    oversize: bool = False


class MailboxStore(Protocol):
    """Where mail and the reading position are kept."""

    def position(self, folder: str) -> Position | None: ...

    def move(self, position: Position) -> None: ...

    def take(self, fetched: Fetched) -> None:
        """Store the mail and its position in one commit, dropping a mail already stored."""

    def skip(self, mail: Position, position: Position, fault: str) -> None:
        """Record, in one commit, a mail that could not be taken and where to resume."""

    def forget(self, mail: Position) -> None:
        """Stop retrying a skipped mail: it has been taken, or is gone."""

    def retries(self, folder: str) -> list[Position]:
        """The skipped mails that are due for another try."""

    def read_through(self, started: datetime) -> bool:
        """Record a pass over every folder. False if deadlines must wait for a skipped mail."""

    def read_failed(self, fault: str) -> None:
        """Record that the mailbox could not be read."""

    def last_read(self) -> datetime | None: ...


class Mailbox:
    def __init__(self, settings: Settings, store: MailboxStore) -> None:
        self._settings = settings
        self._store = store
        self._stop = threading.Event()
        self._imap: Imap | None = None

    def read_once(self) -> None:
        """Log in and read every folder to its end, or raise TransportError."""
        self._stop = threading.Event()
        try:
            with open_imap(self._settings) as imap:
                if not self._read_all(imap):
                    raise TransportError("A mail could not be fetched, and will be tried again.")
        except Exception as error:
            self._record_failure(error)
            raise

    def watch(self, stop: threading.Event) -> None:
        """Read mail as it arrives, through any fault, until `stop` is set."""
        self._stop = stop
        # On a thread of its own, since a socket call cannot wait on `stop` as well.
        reader = threading.Thread(target=self._keep_reading, name="imap", daemon=True)
        reader.start()
        stop.wait()
        if imap := self._imap:
            imap.hang_up()
        reader.join(timeout=2)

    def _keep_reading(self) -> None:
        stop = self._stop
        pause = shortest = min(1, self._settings.poll_seconds)
        while not stop.is_set():
            try:
                with open_imap(self._settings) as self._imap:
                    while not stop.is_set():
                        self._read_all(self._imap)
                        self._wait_for_mail(self._imap)
                        pause = shortest
            except Exception as error:
                if not stop.is_set():
                    log.warning("The mailbox will be tried again in %g s: %s", pause, _why(error))
                    self._record_failure(error)
            stop.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _record_failure(self, error: Exception) -> None:
        try:
            self._store.read_failed(_why(error))
        except Exception as second:  # The store itself may be what failed.
            log.warning("The failure to read was not recorded: %s", fault_name(second))

    def _wait_for_mail(self, imap: Imap) -> None:
        seconds = min(self._settings.poll_seconds, _LONGEST_IDLE)
        if not imap.can_idle():
            self._stop.wait(seconds)
            return
        validity, _ = imap.examine(self._settings.imap_folder)
        known = self._store.position(self._settings.imap_folder)
        # IDLE tells only of later mail, not of what came while the spam folder was being read.
        if known and known.validity == validity and not imap.uids_after(known.uid):
            imap.idle(seconds)
        else:
            self._stop.wait(0.2)  # Never spin, even on a server that renumbers at every look.

    def _read_all(self, imap: Imap) -> bool:
        started = datetime.now(UTC)
        first = self._store.position(FIRST_LOGIN) is None
        if first:
            self._store.move(Position(FIRST_LOGIN, 0, int(started.timestamp())))
        for folder in [self._settings.imap_folder, *imap.spam_folders()]:
            self._read(imap, folder, first=first)
        return self._store.read_through(started)

    def _read(self, imap: Imap, folder: str, *, first: bool) -> None:
        known = self._store.position(folder)  # First, or another worker's could be ahead.
        validity, next_uid = imap.examine(folder)
        # A folder restored from a backup may have the same UIDVALIDITY, but fewer UIDs.
        if known and known.validity == validity and known.uid < next_uid:
            for mail in self._store.retries(folder):
                if mail.validity != validity or self._try(imap, mail, known):
                    self._store.forget(mail)
            for uid in imap.uids_after(known.uid):
                mail = Position(folder, validity, uid)
                self._try(imap, mail, mail)
            return
        end = Position(folder, validity, imap.last_uid())
        if known or not first:
            self._catch_up(imap, folder, validity)
        self._store.move(end)

    def _catch_up(self, imap: Imap, folder: str, validity: int) -> None:
        """Read by date a folder that is new or has been renumbered."""
        first_login = self._store.position(FIRST_LOGIN)
        since = datetime.fromtimestamp(first_login.uid if first_login else 0, UTC)
        if last_read := self._store.last_read():
            since = max(since, last_read - _OVERLAP)
        log.info("The folder %s is new or renumbered; reading it from %s", folder, since)
        # New UIDs need not be in order of arrival, so after a crash this must start again.
        start_again = Position(folder, 0, 0)
        arrivals = dict.fromkeys(imap.uids_around(since), since)
        for uid in arrivals:
            with suppress(TransportError):  # `_try` will record it.
                arrivals[uid], _ = imap.arrival(uid)
        for uid in sorted(arrivals, key=arrivals.__getitem__):
            if arrivals[uid] >= since:
                self._try(imap, Position(folder, validity, uid), start_again)

    def _try(self, imap: Imap, mail: Position, position: Position) -> bool:
        """Take a mail, or skip it for now and return False. Reading resumes at `position`."""
        if self._stop.is_set():
            raise TransportError("The judge is stopping.")
        try:
            self._take(imap, mail.uid, position)
        except Exception as error:
            self._store.skip(mail, position, _why(error))
            if imap.has(mail.uid):  # This raises, and so ends the pass, if the connection is lost.
                return False
            self._store.forget(mail)
        return True

    def _take(self, imap: Imap, uid: int, position: Position) -> None:
        if fetched := fetch(imap, self._settings, uid, position):
            self._store.take(fetched)
        else:
            self._store.move(position)


def fetch(imap: Imap, settings: Settings, uid: int, position: Position) -> Fetched | None:
    """Fetch a mail from the open folder, unless it is someone else's in a shared account."""
    if settings.imap_shared:
        recipients = read_head(imap.read(uid, only_header=True)).recipients
        if not any(map(settings.is_ours, recipients)):
            return None
    received, size = imap.arrival(uid)
    raw = imap.read(uid, only_header=size > MAX_BYTES)
    spam = position.folder != settings.imap_folder
    return Fetched(raw, received, position, spam, size > MAX_BYTES)


def _why(error: Exception) -> str:
    return str(error) if isinstance(error, TransportError) else fault_name(error)
