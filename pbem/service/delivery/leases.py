"""Chooses the next mails to send, and stops other senders from taking them."""

import os
import secrets
import socket
from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import cache

from sqlalchemy import bindparam, case
from sqlmodel import col, func, select
from sqlmodel.sql.expression import Select

from pbem.service.drafts import REPORT
from pbem.service.transaction import Transaction
from pbem.store.tables import HELD, GameRecord, Outbox, OutboxState, Player

Leased = tuple[Outbox, str]
"""A row, and the name of its game."""

_BATCH = 10
_LEASE = timedelta(minutes=15)
_KEPT_FOR_REPORTS = 0.2
_HOST = socket.gethostname()
_RUN = secrets.token_hex(4)  # In a container, each run may have the same pid.

_QUEUED = col(Outbox.state) == OutboxState.QUEUED
_WAITS = col(Outbox.not_before) > bindparam("now")
_HOLDERS = select(Outbox.leased_by).where(_QUEUED, _WAITS).distinct()
_HOLDERS_OF_UNSENT = (
    select(case((_WAITS, Outbox.leased_by), else_=""))
    .where(col(Outbox.state).in_((OutboxState.QUEUED, *HELD)))
    .distinct()
)


def has_free_mail(tx: Transaction) -> bool:
    """Whether there is unsent mail that no other sender has leased. `tx` is only read from."""
    holders = tx.execute(_HOLDERS_OF_UNSENT, now=tx.now).scalars().all()
    return not all(holder and _is_alive(holder) for holder in holders)


def lease(tx: Transaction, eager: bool, refused: Collection[str]) -> Sequence[Leased]:
    """Claim the next due rows for this process, except those whose Message-ID is in `refused`."""
    own = _holder_name()
    holders = tx.execute(_HOLDERS, now=tx.now).scalars().all()
    if own in holders:
        release(tx)  # A process has one sender, so these are left from a pass that failed.
    senders = [holder for holder in holders if holder and _is_alive(holder)]
    values = {"now": tx.now, "refused": list(refused), "senders": senders}
    rows = tx.session.exec(_next_batch(eager), params=values).all()
    chosen = _within_budget(tx, rows, senders)
    abandoned = [row for row, _ in chosen if row.leased_by not in ("", own)]
    if abandoned:
        abandoned[0].crashes += 1  # A batch goes in order, so its sender died on this one.
    for row, _ in chosen:
        row.leased_by = own
        row.not_before = tx.now + _LEASE
    return chosen


@cache
def _next_batch(eager: bool) -> Select[Outbox, str]:
    backs_off = col(Outbox.leased_by) == ""
    if eager:
        backs_off &= col(Outbox.bounces) > 0  # Or each tick would cause another bounce.
    paused = select(Player.address).where(col(Player.bounced_at).is_not(None))
    game = select(GameRecord.name).where(GameRecord.id == Outbox.game_id).scalar_subquery()
    due = select(Outbox, func.coalesce(game, "")).where(
        _QUEUED,
        col(Outbox.message_id).not_in(bindparam("refused")),
        col(Outbox.to).not_in(paused),
        col(Outbox.not_before).is_(None)
        | ~_WAITS
        | ~(backs_off | col(Outbox.leased_by).in_(bindparam("senders"))),
    )
    return due.order_by(col(Outbox.priority), col(Outbox.id)).limit(_BATCH)


def release(tx: Transaction) -> None:
    """Give back what this process has leased and not sent. It keeps its place in the queue."""
    for row in tx.all(Outbox, state=OutboxState.QUEUED, leased_by=_holder_name()):
        row.leased_by = ""
        row.not_before = None


def _within_budget(tx: Transaction, rows: Sequence[Leased], senders: list[str]) -> Sequence[Leased]:
    """Keep within the day's budget, the last of which is for turn reports alone."""
    budget = tx.settings.daily_budget
    if not (budget and rows):
        return rows
    today = col(Outbox.sent_at) > tx.now - timedelta(days=1)
    spent = tx.count(Outbox, Outbox.state == OutboxState.SENT, today)
    spent += tx.count(Outbox, _QUEUED, col(Outbox.leased_by).in_(senders))
    for_others = budget - int(budget * _KEPT_FOR_REPORTS)
    return [
        (row, game)
        for count, (row, game) in enumerate(rows, spent + 1)
        if count <= (budget if row.priority == REPORT else for_others)
    ]


def _holder_name() -> str:
    return f"{os.getpid()} {_RUN} {_HOST}"


def _is_alive(holder: str) -> bool:
    """A lease ends with its process, so a judge that was killed resumes at once."""
    pid, _, host = holder.split(" ", 2)
    if host != _HOST:
        return True
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        return True
    return int(pid) != os.getpid()
