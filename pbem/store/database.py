"""Opens the database, brings it up to date, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, text
from sqlmodel import Session

FORMAT = "0001"
"""The newest migration."""

_LOCK_SECONDS = 60
_MIGRATION_LOCK = 0x7062656D


class StoreError(Exception):
    """The database cannot be used. The text names the cause and the fix."""


def database_url(data: Path, named: str) -> URL:
    if not named:
        return URL.create("sqlite", database=str(data / "pbem.sqlite3"))
    scheme, found, rest = named.partition("://")
    if not found or scheme.partition("+")[0] not in ("postgres", "postgresql", "sqlite"):
        raise StoreError("DATABASE_URL must look like postgresql://user:password@host/name.")
    return make_url(named if scheme == "sqlite" else f"postgresql+psycopg://{rest}")


class Database:
    def __init__(self, data: Path, url: str = "") -> None:
        self.url = database_url(data, url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # The file holds every secret, and SQLite gives its journal the same mode.
            path = Path(self.url.database or "")
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
        self.engine = create_engine(
            self.url,
            hide_parameters=True,
            pool_pre_ping=not self.is_sqlite,
            connect_args={"timeout": _LOCK_SECONDS} if self.is_sqlite else {},
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, which takes the judge's write lock before it reads anything."""
        lock = "BEGIN IMMEDIATE" if self.is_sqlite else "SELECT id FROM office FOR UPDATE"
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            session.connection().exec_driver_sql(lock)
            yield session

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.engine.begin() as connection:
            if _format_of(connection) == FORMAT:
                return
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            if (found := _format_of(connection)) > FORMAT:
                raise StoreError(
                    f"The database has format {found}, and this pbem knows only up to {FORMAT}. "
                    "Install the newer pbem that wrote it."
                )
            _upgrade(connection)


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `writing` says BEGIN itself.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _format_of(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return connection.scalar(text("SELECT version_num FROM alembic_version")) or ""


def _upgrade(connection: Connection) -> None:
    # Imported here because `pbem deliver` starts once a mail, and seldom needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "pbem.store:migrations")
    command.upgrade(config, "head")
