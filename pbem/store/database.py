"""Opens the database, brings it up to date, and opens transactions."""

import fcntl
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError
from sqlmodel import Session

FORMAT = "0003"
"""The newest migration."""

FILE_NAME = "pbem.sqlite3"

ADVISORY_LOCKS = {"format": 0x7062656D, "inbox": 0x7062656E, "serving": 0x7062656F}

WHY_CLOSED = "SELECT closed FROM office"

_LOCK_SECONDS = 60
_CONNECT_SECONDS = 20


class StoreError(Exception):
    """The database cannot be used. The text names the cause and the fix."""


def database_url(data: Path, named: str) -> URL:
    if not named:
        return URL.create("sqlite", database=str(data / FILE_NAME))
    scheme, _, rest = named.partition("://")
    with suppress(ArgumentError, ValueError):
        if scheme.partition("+")[0] in ("postgres", "postgresql") and rest:
            return make_url(f"postgresql+psycopg://{rest}")
        if scheme == "sqlite" and make_url(named).database:
            return make_url(named)
    raise StoreError("DATABASE_URL must look like postgresql://user:password@host/name.")


def file_of(url: URL) -> Path | None:
    """The path of a SQLite database, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def place_of(url: URL) -> str:
    """Name a database, without its login."""
    file = file_of(url)
    return str(file.resolve()) if file else f"the PostgreSQL database {url.database}"


def make_engine(url: URL) -> Engine:
    if file_of(url):
        # Each connection keeps its own prepared statements, so the last one is used again.
        waits = {"timeout": _LOCK_SECONDS}
        engine = create_engine(url, hide_parameters=True, pool_use_lifo=True, connect_args=waits)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    # A prepared statement belongs to one session, and PgBouncer changes the session after
    # every transaction.
    options = {"connect_timeout": _CONNECT_SECONDS, "prepare_threshold": None}
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options)
    event.listen(engine, "handle_error", _blame_oversize_value)
    return engine


def _blame_oversize_value(context: ExceptionContext) -> None:
    """psycopg reports a value too long for an index as it reports a database that is down."""
    error = context.original_exception
    if (getattr(error, "sqlstate", None) or "").startswith("54"):  # Program limit exceeded.
        raise DataError(None, None, error)


def has_judge(url: URL) -> bool:
    """Whether a judge has been made in this database. Asking creates nothing."""
    if file := file_of(url):
        return file.exists() and file.stat().st_size > 0
    engine = make_engine(url)
    try:
        with engine.connect() as connection:
            return bool(format_of(connection))
    finally:
        engine.dispose()


def open_lock_file(database: Path, name: str) -> int:
    return os.open(f"{database}-{name}.lock", os.O_RDONLY | os.O_CREAT, 0o644)


def allows_transactions(url: URL, count: int, seconds: float) -> bool:
    """Whether PostgreSQL, or a pooler before it, lets `count` transactions be open at once."""
    engine = make_engine(url)
    engine.connect().close()  # A server that cannot be reached at all raises its own error.
    all_open = threading.Event()

    def open_all() -> None:
        with suppress(DBAPIError), ExitStack() as connections:
            for _ in range(count):
                connections.enter_context(engine.connect()).exec_driver_sql("SELECT 1")
            all_open.set()
        engine.dispose()

    # A full pooler does not refuse a transaction. It makes it wait, by default for two minutes.
    thread = threading.Thread(target=open_all, daemon=True)
    thread.start()
    thread.join(seconds)
    return all_open.is_set()


class Database:
    def __init__(self, data: Path, url: str = "") -> None:
        self.url = database_url(data, url)
        self.file = file_of(self.url)
        self.is_sqlite = self.file is not None
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            # The file holds every secret, and SQLite gives its journal the same mode.
            with suppress(FileExistsError):
                self.file.touch(mode=0o600, exist_ok=False)
        self.engine = make_engine(self.url)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def writing(self, *, must_be_open: bool = False) -> Iterator[Session]:
        """Open a transaction that takes the judge's write lock before it reads anything.

        With `must_be_open`, raise StoreError if the judge has moved out of this database.
        """
        why_closed = WHY_CLOSED if self.is_sqlite else f"{WHY_CLOSED} FOR UPDATE"
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            connection = session.connection()
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            if (why := connection.exec_driver_sql(why_closed).scalar()) and must_be_open:
                raise StoreError(why)
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Read every table as it is at one moment, without blocking writers."""
        freeze = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self.engine.begin() as connection:
            connection.exec_driver_sql(freeze)
            yield connection

    @contextmanager
    def exclusive(self, name: Literal["format", "inbox"]) -> Iterator[None]:
        """Hold a lock that lasts across commits, and is freed if its process dies."""
        if self.file:
            lock = open_lock_file(self.file, name)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX)
                yield
            finally:
                os.close(lock)
        else:
            with self.engine.begin() as connection:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({ADVISORY_LOCKS[name]})")
                yield

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        # The lock comes before the connection: switching to WAL fails if SQLite is busy.
        with self.exclusive("format"), self.engine.begin() as connection:
            found = format_of(connection)
            if found > FORMAT:
                raise StoreError(
                    f"The database has format {found}, and this pbem knows only up to {FORMAT}. "
                    "Install the newer pbem that wrote it."
                )
            if found < FORMAT:
                if self.file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                _upgrade(connection)


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `writing` sends BEGIN itself.
    # The page cache is small: each connection has its own, and any other's commit empties it.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "cache_size=-256"):
        connection.execute(f"PRAGMA {pragma}")


def format_of(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return connection.scalar(text("SELECT version_num FROM alembic_version")) or ""


def _upgrade(connection: Connection) -> None:
    # Imported here because `pbem deliver` starts anew for each mail, and seldom needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "pbem.store:migrations")
    command.upgrade(config, "head")
