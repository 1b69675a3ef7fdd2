"""What the judge remembers of its mailbox, and of when it was last taking mail."""

from collections.abc import Callable
from datetime import datetime, timedelta

from pbem.mail.mailbox import Fetched, Position
from pbem.service.deadlines import make_up_for_outage
from pbem.service.desk import Desk
from pbem.service.inbox import file_mail
from pbem.service.judge import Judge
from pbem.store.tables import Bookmark, Office

PULSE = timedelta(seconds=30)


class Ledger:
    """For one read of the mailbox, as by `pbem tick`."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge

    def position(self, folder: str) -> Position | None:
        with self.judge.database.reading() as session:
            mark = session.get(Bookmark, folder)
            return Position(folder, mark.validity, mark.uid) if mark else None

    def move(self, position: Position) -> None:
        with self.judge.desk() as desk:
            _mark(desk, position)

    def take(self, fetched: Fetched) -> None:
        with self.judge.desk() as desk:
            spam, oversize = fetched.spam, fetched.oversize
            file_mail(desk, fetched.raw, fetched.received, spam=spam, oversize=oversize)
            _mark(desk, fetched.position)

    def read_through(self, started: datetime) -> None:
        with self.judge.desk() as desk:
            desk.session.get_one(Office, 1).read_at = started

    def last_read(self) -> datetime | None:
        with self.judge.database.reading() as session:
            return session.get_one(Office, 1).read_at


class ServingLedger(Ledger):
    """For `pbem serve`, whose silences are outages."""

    def __init__(self, judge: Judge, on_mail: Callable[[], None]) -> None:
        super().__init__(judge)
        self.on_mail = on_mail
        self.last_pulse: datetime | None = None

    def take(self, fetched: Fetched) -> None:
        super().take(fetched)
        self.on_mail()

    def read_through(self, started: datetime) -> None:
        self.pulse()
        super().read_through(started)

    def pulse(self) -> None:
        """Note that mail is being taken. If it has not been for a while, make up the time."""
        settings = self.judge.settings
        usual = timedelta(seconds=settings.poll_seconds) if settings.imap_host else PULSE
        with self.judge.desk() as desk:
            office = desk.session.get_one(Office, 1)
            patience = 3 * usual if self.last_pulse else timedelta()
            if office.alive_at and desk.now - office.alive_at > patience:
                make_up_for_outage(desk, office.alive_at)
            office.alive_at = desk.now
        self.last_pulse = desk.now


def _mark(desk: Desk, position: Position) -> None:
    desk.session.merge(
        Bookmark(folder=position.folder, validity=position.validity, uid=position.uid)
    )
