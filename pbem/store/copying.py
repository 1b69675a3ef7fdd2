"""Copies every row from one database to another, whether each is SQLite or PostgreSQL."""

from sqlalchemy import Connection, Table, delete, func, insert, select, text, update
from sqlmodel import SQLModel

from pbem.store.tables import Office

_ROWS_AT_ONCE = 20  # A row may hold a mail of 10 MB.


def copy_rows(source: Connection, target: Connection) -> None:
    """Replace every row of the target, within its transaction."""
    office = SQLModel.metadata.tables[str(Office.__tablename__)]
    # This row is PostgreSQL's write lock. Deleting it would let a waiting writer in unlocked.
    target.execute(update(office).values(dict(source.execute(select(office)).mappings().one())))
    tables = [table for table in SQLModel.metadata.sorted_tables if table is not office]
    for table in reversed(tables):
        target.execute(delete(table))
    for table in tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])
        if table.autoincrement_column is not None:
            _set_last_id(target, table, max(_last_id(source, table), _last_id(target, table)))


def _last_id(connection: Connection, table: Table) -> int:
    """The highest id ever assigned. Its row may be gone, but a token may still name it."""
    if connection.dialect.name == "sqlite":
        counter = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        counter = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    counted = connection.scalar(text(counter), {"name": table.name})
    return max(counted or 0, connection.scalar(select(func.max(table.c.id))) or 0)


def _set_last_id(connection: Connection, table: Table, last: int) -> None:
    values = {"name": table.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        connection.execute(
            text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values
        )
