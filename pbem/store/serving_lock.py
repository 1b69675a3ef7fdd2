"""The lock that every `pbem serve` holds. It shows that one is alive, and stops a restore."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from sqlalchemy import URL, Connection, text
from sqlalchemy.exc import DBAPIError

from pbem.store.database import (
    ADVISORY_LOCKS,
    Database,
    StoreError,
    file_of,
    make_engine,
    open_lock_file,
)

_KEY = ADVISORY_LOCKS["serving"]
_HOLDERS = text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() AND locktype = 'advisory' "
    f"AND objid = {_KEY} AND mode = 'ShareLock' AND granted"
)


class ServingLock:
    """A lock that is freed when its process dies, and works even if the database is damaged.

    On PostgreSQL it belongs to an open transaction, because a pooler such as PgBouncer gives
    a session to other clients between transactions.
    """

    def __init__(self, url: URL) -> None:
        self._url = url
        self._file = file_of(url)
        self._opened = ExitStack()
        self._descriptor: int | None = None
        self._connection: Connection | None = None

    def share(self) -> None:
        """Take the lock beside other daemons, waiting for any restore to end.

        Call it again every few seconds. That keeps the connection from timing out, and takes
        the lock again after PostgreSQL has restarted.
        """
        if self._file:
            fcntl.flock(self._lock_file(), fcntl.LOCK_SH)
        else:
            self._select(f"pg_advisory_xact_lock_shared({_KEY})")

    def try_alone(self) -> bool:
        """Take the lock if nobody else has it."""
        if not self._file:
            return bool(self._select(f"pg_try_advisory_xact_lock({_KEY})"))
        try:
            fcntl.flock(self._lock_file(), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def close(self) -> None:
        self._descriptor = None
        self._connection = None
        with suppress(DBAPIError):  # A lost connection has already freed the lock.
            self._opened.close()

    def _lock_file(self) -> int:
        if self._descriptor is None:
            assert self._file
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._descriptor = open_lock_file(self._file, "serving")
            self._opened.callback(os.close, self._descriptor)
        return self._descriptor

    def _select(self, call: str) -> object:
        try:
            if self._connection is None:
                engine = make_engine(self._url)
                self._opened.callback(engine.dispose)
                self._connection = engine.connect()
                self._opened.callback(self._connection.close)
            return self._connection.exec_driver_sql(f"SELECT {call}").scalar()
        except DBAPIError:
            self.close()
            raise


def has_daemon(database: Database) -> bool:
    """Whether the process of any `pbem serve` is alive."""
    if not database.file:
        with database.engine.connect() as connection:
            return bool(connection.scalar(_HOLDERS))
    # One at a time, or two who ask at once would each take the other for a daemon.
    with database.exclusive("format"), closing(ServingLock(database.url)) as lock:
        return not lock.try_alone()


@contextmanager
def no_daemon(url: URL, done: str = "restored") -> Iterator[None]:
    """Refuse if a `pbem serve` is running, and make any that starts meanwhile wait."""
    with closing(ServingLock(url)) as lock:
        if not lock.try_alone():
            raise StoreError(
                f"Nothing was {done}, because `pbem serve`, a restore or a move is running on "
                "this judge. Stop every `pbem serve`, then try again."
            )
        yield
