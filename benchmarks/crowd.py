"""Grows a small SQLite store into a large one, by copying every row under new names."""

import sqlite3
from contextlib import closing
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

_STEP = 10_000
"""More than any id in the small store."""
_TABLES = ("player", "game", "seat", "token", "entry", "inbox", "outbox")
_IDS = {"id", "player_id", "game_id", "clock_id", "told"}
_NAMES = {"address", "value", "digest", "sender", "to"}


def multiply(database: Path, times: int) -> None:
    """Each copy has its own players, tokens, clocks, log and mail."""
    with closing(sqlite3.connect(database)) as link, link:
        link.execute("PRAGMA journal_mode=DELETE")  # Or everything would be written twice.
        link.execute("CREATE TEMP TABLE copy (n)")
        link.executemany("INSERT INTO copy VALUES (?)", ((n,) for n in range(1, times)))
        for table in _TABLES:
            columns = [row[1] for row in link.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(_copied(table, column) for column in columns)
            link.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
            link.execute(f"INSERT INTO {table} SELECT {values} FROM copy CROSS JOIN original")
            link.execute("DROP TABLE original")


def copied_mail(raw: bytes, copy: int) -> EmailMessage:
    """A player's reply, as the same player in one of the copies would send it."""
    mail = message_from_bytes(raw, policy=policy.default)
    mail.replace_header("From", f"{copy}-{mail['From']}")
    mail.replace_header("To", mail["To"].replace("+", f"+{copy}-"))
    for name in "In-Reply-To", "Message-ID":
        mail.replace_header(name, mail[name].strip().replace("<", f"<{copy}-"))
    return mail


def _copied(table: str, column: str) -> str:
    if column in _IDS:
        return f"{column} + n * {_STEP}"
    if column == "message_id":
        return "replace(message_id, '<', '<' || n || '-')"
    if column in _NAMES or (table, column) == ("game", "name"):
        return f"n || '-' || \"{column}\""
    return f'"{column}"'
