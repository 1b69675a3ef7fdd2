"""One database transaction, with its time and the mail that it will send."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import CursorResult, Executable, ScalarResult, bindparam, event, func
from sqlalchemy.orm import QueryContext, class_mapper
from sqlmodel import Session, SQLModel, delete, select
from sqlmodel.sql.expression import SelectOfScalar

from pbem.config import Settings
from pbem.service.drafts import Drafts
from pbem.store.database import WHY_CLOSED, Database, StoreError
from pbem.store.tables import GameRecord, Player, Token, Tournament

Row = TypeVar("Row", bound=SQLModel)

_GAME_NAME = select(GameRecord.name).where(GameRecord.id == bindparam("id"))


@event.listens_for(Player, "load")
@event.listens_for(Token, "load")
def _keep_loaded(row: SQLModel, context: QueryContext) -> None:
    """Keep these small rows while their session lasts. It would read them again for each use."""
    context.session.info.setdefault("loaded", []).append(row)


@cache
def _query(
    table: type[SQLModel], columns: tuple[str, ...], only_first: bool
) -> SelectOfScalar[Any]:
    """Select by these columns' values. Building a query takes longer than running it."""
    query = select(table).filter_by(**{column: bindparam(column) for column in columns})
    return query.limit(1) if only_first else query.order_by(*class_mapper(table).primary_key)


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
        self.cache.pop(type(row), None)
        return row

    def all(self, table: type[Row], *where: Any, **equal: object) -> Sequence[Row]:
        """The matching rows, by primary key. `equal` is quicker, but its None matches no row."""
        return self._select(table, where, equal, only_first=False).all()

    def first(self, table: type[Row], *where: Any, **equal: object) -> Row | None:
        return self._select(table, where, equal, only_first=True).first()

    def get(self, table: type[Row], key: object) -> Row | None:
        """The row with this primary key. It is quicker than `Session.get`, which builds a query."""
        if Session.identity_key(table, key) in self.session.identity_map:
            return self.session.get(table, key)
        (column,) = class_mapper(table).primary_key
        return self.first(table, **{column.name: key})

    def get_one(self, table: type[Row], key: object) -> Row:
        """As `get`, but raise NoResultFound if there is no such row."""
        return self.get(table, key) or self.session.get_one(table, key)

    def execute(self, statement: Executable, **values: object) -> CursorResult[Any]:
        """Run a statement that gives plain values, in half the time of `Session.exec`.

        Rows that are already loaded do not show what it changes.
        """
        if self.session.autoflush:
            self.session.flush()
        return self.session.connection().execute(statement, values)

    def touching_only(self, *tables: type[SQLModel]) -> AbstractContextManager[object]:
        """For statements about these tables. Changes are flushed first only if some are to them."""
        changed = (*self.session.new, *self.session.dirty, *self.session.deleted)
        must_flush = any(isinstance(row, tables) for row in changed)
        return nullcontext() if must_flush else self.session.no_autoflush

    def first_once(self, table: type[Row], **equal: object) -> Row | None:
        """As `first`, but asked only once, until `add` adds such a row.

        It suits a row that is never deleted here, by columns that never change.
        """
        asked = self.cache.setdefault(table, {})
        key = tuple(equal.items())
        if key not in asked:
            asked[key] = self.first(table, **equal)
        row: Row | None = asked[key]
        return row

    def _select(
        self, table: type[Row], where: Sequence[Any], equal: dict[str, object], *, only_first: bool
    ) -> ScalarResult[Row]:
        query = _query(table, tuple(equal), only_first)
        if where:
            return self.session.exec(query.where(*where), params=equal)
        with self.touching_only(table):
            return self.session.exec(query, params=equal)

    def count(self, table: type[SQLModel], *where: Any) -> int:
        return self.session.exec(select(func.count()).select_from(table).where(*where)).one()

    def delete(self, table: type[SQLModel], *where: Any) -> None:
        self.session.exec(delete(table).where(*where))

    def require_open(self) -> None:
        """Raise StoreError if the judge has moved out of this database."""
        if why := self.session.connection().exec_driver_sql(WHY_CLOSED).scalar():
            raise StoreError(why)

    def game_named(self, name: str) -> GameRecord | None:
        return self.first(GameRecord, name=name)

    def tournament_named(self, name: str) -> Tournament | None:
        return self.first(Tournament, name=name)

    def name_of_game(self, game_id: int | None) -> str:
        if game_id is None:
            return ""
        return self.execute(_GAME_NAME, id=game_id).scalar() or ""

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
        with self.database.writing(must_be_open=True) as session:
            tx = Transaction(session, self.settings, self.clock())
            yield tx
            if tx.drafts:
                raise RuntimeError("Mail was drafted, but write_replies was not called.")

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Read without the lock. Nothing is saved."""
        with self.database.reading() as session:
            yield Transaction(session, self.settings, self.clock())
