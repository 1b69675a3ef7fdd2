"""One database transaction, with its time and the mail that it will send."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import func
from sqlalchemy.orm import class_mapper
from sqlmodel import Session, SQLModel, delete, select

from pbem.config import Settings
from pbem.service.drafts import Drafts
from pbem.store.database import Database, StoreError
from pbem.store.tables import GameRecord, Office, Tournament

Row = TypeVar("Row", bound=SQLModel)


class Transaction:
    def __init__(self, session: Session, settings: Settings, now: datetime) -> None:
        self.session = session
        self.settings = settings
        self.now = now
        self.drafts = Drafts()
        self.cache: dict[object, Any] = {}
        """What has been built from rows, such as loaded games. A rollback empties it."""
        self.unloadable: dict[int, str] = {}
        """Why each game, by id, has failed to load. A rollback keeps it."""
        self.drew_dice = False
        """Whether a game has begun or rolled. Undoing that would let a player roll again."""

    def add(self, row: Row) -> Row:
        self.session.add(row)
        self.session.flush()
        return row

    def all(self, table: type[Row], *where: Any) -> Sequence[Row]:
        key = class_mapper(table).primary_key
        return self.session.exec(select(table).where(*where).order_by(*key)).all()

    def first(self, table: type[Row], *where: Any) -> Row | None:
        return self.session.exec(select(table).where(*where).limit(1)).first()

    def count(self, table: type[SQLModel], *where: Any) -> int:
        return self.session.exec(select(func.count()).select_from(table).where(*where)).one()

    def delete(self, table: type[SQLModel], *where: Any) -> None:
        self.session.exec(delete(table).where(*where))

    def require_open(self) -> None:
        """Raise StoreError if the judge has moved out of this database."""
        if why := self.session.exec(select(Office.closed)).one():
            raise StoreError(why)

    def game_named(self, name: str) -> GameRecord | None:
        return self.first(GameRecord, GameRecord.name == name)

    def tournament_named(self, name: str) -> Tournament | None:
        return self.first(Tournament, Tournament.name == name)

    def name_of_game(self, game_id: int | None) -> str:
        named = select(GameRecord.name).where(GameRecord.id == game_id)
        return self.session.exec(named).first() or ""

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """Undo the block's rows and drafts if it raises, or always if `keep` is false."""
        drafts = self.drafts.copy()
        drew_dice = self.drew_dice
        savepoint = self.session.begin_nested()
        kept = False
        try:
            yield
            kept = keep
        finally:
            if kept:
                savepoint.commit()
            else:
                savepoint.rollback()
                self.drafts = drafts
                self.drew_dice = drew_dice
                self.cache.clear()


class Store:
    """A judge's database, settings and clock, from which transactions are opened."""

    def __init__(self, settings: Settings, clock: Callable[[], datetime]) -> None:
        self.settings = settings
        self.clock = clock
        self.database = Database(settings.data, settings.database_url)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """Take the write lock. A block that drafts mail must end by calling `write_replies`."""
        with self.database.writing() as session:
            tx = Transaction(session, self.settings, self.clock())
            tx.require_open()
            yield tx
            if tx.drafts:
                raise RuntimeError("Mail was drafted, but write_replies was not called.")

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Read without the lock. Nothing is saved."""
        with self.database.reading() as session:
            yield Transaction(session, self.settings, self.clock())
