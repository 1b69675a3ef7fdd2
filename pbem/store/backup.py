"""A backup is one SQLite file, whichever database it was taken from."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, text

from pbem.store.copying import copy_rows
from pbem.store.database import FILE_NAME, Database, StoreError

_JOURNALS = ("-wal", "-shm", "-journal")
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


@dataclass(frozen=True)
class Backup:
    database: Database
    taken_at: datetime


def write_backup(source: Connection, path: Path, now: datetime) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    _check_replaceable(path, source.engine.url)
    with _scratch_beside(path) as draft:
        with closing(Database(draft.parent)) as copy, copy.writing() as session:
            copy_rows(source, session.connection())
            session.connection().execute(text("CREATE TABLE backup (taken_at TEXT)"))
            stamp = {"now": now.isoformat()}
            session.connection().execute(text("INSERT INTO backup VALUES (:now)"), stamp)
        with closing(sqlite3.connect(draft)) as finished:
            finished.execute("PRAGMA journal_mode=DELETE")  # So that one file holds it all.
        draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


@contextmanager
def read_backup(path: Path, folder: Path) -> Iterator[Backup]:
    """Check a backup, and open a copy of it in `folder`, brought up to today's format."""
    taken_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    folder.mkdir(parents=True, exist_ok=True)
    with _scratch_beside(folder / path.name) as draft:
        if is_damaged(path):
            raise StoreError(f"{path} is damaged, or is no backup. Try an earlier one.")
        with _reading(path) as original, closing(sqlite3.connect(draft)) as copy:
            if not {"alembic_version", "office"} <= _tables(original):
                raise StoreError(f"{path} is no backup. Name a file written by `pbem backup`.")
            if original.execute("PRAGMA foreign_key_check").fetchone():
                raise StoreError(f"{path} has lost some of its rows. Try an earlier backup.")
            if "backup" in _tables(original):  # A plain copy of the database has no stamp.
                (stamp,) = original.execute("SELECT taken_at FROM backup").fetchone()
                taken_at = datetime.fromisoformat(stamp)
            original.backup(copy)
        with closing(Database(draft.parent)) as database:
            yield Backup(database, taken_at)


def is_damaged(path: Path) -> bool:
    try:
        with _reading(path) as connection:
            return connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(_DAMAGED):
            return True
        raise StoreError(f"Cannot read {path}: {error}. Check its path and its owner.") from None


def move_aside(path: Path, to: Path) -> None:
    """Move a SQLite file that cannot be read, with its journals."""
    for suffix in (*_JOURNALS, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{to}{suffix}")


def _check_replaceable(path: Path, live: URL) -> None:
    if not path.parent.is_dir():
        raise StoreError(f"There is no folder {path.parent}. Make it, or name another.")
    own = {Path(f"{live.database}{suffix}").resolve() for suffix in ("", *_JOURNALS)}
    if path.resolve() in own:
        raise StoreError(f"{path} is the judge's live database. Name another file.")
    if path.exists() and not (path.is_file() and _is_empty_or_backup(path)):
        raise StoreError(f"{path} exists and is no backup, so it is left alone. Name another file.")


def _is_empty_or_backup(path: Path) -> bool:
    with suppress(sqlite3.DatabaseError), _reading(path) as connection:
        return not path.stat().st_size or "backup" in _tables(connection)
    return False


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    """A private place for a database, on the same disk so that it can be renamed to `path`."""
    with tempfile.TemporaryDirectory(prefix=".pbem-", dir=path.parent) as folder:
        yield Path(folder) / FILE_NAME
