"""Moves a judge to another database, so that at no moment can it run in both.

The copy is committed closed, then the old database is closed, and only then is the copy opened.
A move that is cut short at any point can therefore be run again.
"""

from sqlalchemy import func, select
from sqlmodel import Session, SQLModel

from pbem.store.copying import copy_rows
from pbem.store.database import Database, StoreError, place_of
from pbem.store.tables import Bookmark, Office, new_key

_UNFINISHED = "A move to this database was cut short. Run the same `pbem move` again."
_ALWAYS_WRITTEN = (Office.__tablename__, Bookmark.__tablename__)


def move_judge(source: Database, target: Database) -> None:
    """Copy every row as it is, and close the source. No `serve` may be running on either."""
    with source.exclusive("inbox"), source.writing() as old:
        office = old.get_one(Office, 1)
        if not office.closed:
            office.move_key = new_key()
            old.flush()
            _copy_closed(old, target)
            office.closed = (
                f"This judge has moved to {place_of(target.url)}. Set DATABASE_URL to that "
                "database, or unset it for SQLite in the data folder."
            )
    with target.writing() as new:
        copy = new.get_one(Office, 1)
        if copy.move_key != office.move_key:
            raise StoreError(f"Nothing was moved. {office.closed}")
        copy.closed = ""
        copy.move_key = ""


def _copy_closed(old: Session, target: Database) -> None:
    with target.writing() as new:
        office = new.get_one(Office, 1)
        is_old_copy = office.closed and office.identity == old.get_one(Office, 1).identity
        if _has_rows(new) and not is_old_copy:
            raise StoreError(
                f"Nothing was moved, because {place_of(target.url)} already holds a judge. "
                "Name an empty database."
            )
        copy_rows(old.connection(), new.connection())
        new.refresh(office)
        office.closed = _UNFINISHED


def _has_rows(session: Session) -> bool:
    tables = (each for each in SQLModel.metadata.sorted_tables if each.name not in _ALWAYS_WRITTEN)
    return any(session.scalar(select(func.count()).select_from(table)) for table in tables)
