"""Replaces the judge's data with a backup, and makes its games safe to continue."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlmodel import col, select

from pbem.mail.errors import fault_name
from pbem.mail.transport.poller import FIRST_LOGIN
from pbem.service.errors import STORE_DOWN
from pbem.service.judge import Judge
from pbem.service.matches import notices
from pbem.service.matches.deadlines import make_up_for_outage
from pbem.service.matches.live_game import load_game, read_match
from pbem.service.matches.rollback import reseed
from pbem.service.replies.enqueue import write_replies
from pbem.service.transaction import Transaction
from pbem.store.backup import Backup, write_backup
from pbem.store.copying import copy_rows
from pbem.store.database import StoreError
from pbem.store.tables import (
    HELD,
    UNDER_WAY,
    Bookmark,
    GameRecord,
    Inbox,
    InboxState,
    Office,
    Outbox,
    OutboxState,
    Player,
    SignIn,
    SignInCode,
)

_RECENT = timedelta(hours=1)
_HELD_BACK = "Held back by a restore, since it has probably been sent."


@dataclass(frozen=True)
class Restored:
    games: int
    held_back: int
    kept: Path | None
    halted: Sequence[str] = ()
    """The names of the games that do not load."""


@dataclass(frozen=True)
class _SinceBackup:
    """What the database being replaced knows of the mail since the backup."""

    outbox: dict[str, str]
    waiting: Sequence[Inbox]
    seen: Sequence[tuple[str, datetime]]
    bookmarks: Sequence[Bookmark]


def restore(judge: Judge, backup: Backup, keep_as: Path) -> Restored:
    """Restore and reseed in one transaction, so that no die is rolled from a restored seed."""
    with judge.database.exclusive("inbox"), judge.writing() as tx:
        live = tx.session.connection()
        has_content = tx.count(Inbox) or tx.count(Player)
        if has_content:
            write_backup(live, keep_as, tx.now)
        since_backup = _read_since_backup(tx)
        with backup.database.snapshot() as source:
            copy_rows(source, live)
        _reconcile_inbox(tx, since_backup)
        _keep_imap_positions(tx, since_backup)
        held_back = _reconcile_outbox(tx, since_backup, backup.taken_at)
        _give_back_time(tx, backup.taken_at)
        games = tx.all(GameRecord, col(GameRecord.status).in_(UNDER_WAY))
        for record in games:
            _reopen(tx, record)
        halted = [record.name for record in games if record.id in tx.unloadable]
        write_replies(tx)
    return Restored(len(games) - len(halted), held_back, keep_as if has_content else None, halted)


def unloadable_games(judge: Judge) -> list[str]:
    """Name the games under way whose plug-in or saved state does not load."""
    games = select(GameRecord).where(col(GameRecord.status).in_(UNDER_WAY))
    with judge.reading() as tx:
        return [
            record.name
            for record in tx.session.exec(games.execution_options(yield_per=100))
            if read_match(record.kind, record.saved, record.version) is None
        ]


def _read_since_backup(tx: Transaction) -> _SinceBackup:
    since_backup = _SinceBackup(
        outbox=dict(tx.session.exec(select(Outbox.message_id, Outbox.state)).all()),
        waiting=tx.all(Inbox, Inbox.state == InboxState.WAITING),
        seen=tx.session.exec(select(Inbox.digest, Inbox.received_at)).all(),
        bookmarks=tx.all(Bookmark),
    )
    tx.session.expunge_all()
    return since_backup


def _reconcile_inbox(tx: Transaction, since_backup: _SinceBackup) -> None:
    """Keep mail that was still waiting, and the digests that stop handled mail running twice."""
    known = set(tx.session.exec(select(Inbox.digest)))
    waiting = {mail.digest: mail for mail in since_backup.waiting}
    for digest, received in since_backup.seen:
        if digest not in known and digest not in waiting:
            seen = Inbox(
                digest=digest, raw=b"", sender="", received_at=received, state=InboxState.CLEARED
            )
            tx.session.add(seen)
    for digest, mail in waiting.items():
        if digest not in known:
            tx.session.add(Inbox(**mail.model_dump(exclude={"id", "game_id"})))


def _keep_imap_positions(tx: Transaction, since_backup: _SinceBackup) -> None:
    """Keep the present IMAP positions. With the backup's, old mail would be answered again."""
    first_login = tx.session.get(Bookmark, FIRST_LOGIN)
    marks = [Bookmark(**mark.model_dump()) for mark in since_backup.bookmarks]
    if first_login and not marks:
        since = max(first_login.uid, int((tx.now - _RECENT).timestamp()))
        marks = [Bookmark(folder=FIRST_LOGIN, validity=0, uid=since)]
    tx.delete(Bookmark)
    tx.session.add_all(marks)


def _reconcile_outbox(tx: Transaction, since_backup: _SinceBackup, taken_at: datetime) -> int:
    tx.delete(Outbox, Outbox.state == OutboxState.QUEUED, col(Outbox.expires_at).is_not(None))
    for mail in tx.all(Outbox, col(Outbox.state).in_(HELD)):
        mail.state = OutboxState.QUEUED
    # A sign-in that has since been ended must not come back.
    tx.delete(SignIn)
    tx.delete(SignInCode)
    held_back = 0
    for mail in tx.all(Outbox, Outbox.state == OutboxState.QUEUED):
        mail.leased_by = ""
        mail.not_before = None
        if since_backup.outbox.get(mail.message_id) == OutboxState.SENT:
            mail.state = OutboxState.SENT
            mail.sent_at = mail.created_at
            mail.letter = ""
        elif mail.message_id not in since_backup.outbox and tx.now - taken_at > _RECENT:
            mail.state = OutboxState.FAILED
            mail.fault = _HELD_BACK
            held_back += 1
    return held_back


def _give_back_time(tx: Transaction, taken_at: datetime) -> None:
    office = tx.session.get_one(Office, 1)
    make_up_for_outage(tx, min(taken_at, office.alive_at or taken_at, tx.now))
    office.closed = ""  # The file may be the database that a move left behind.
    office.is_serving = False  # The backup may have been taken while `serve` ran.
    if office.alive_at:
        office.alive_at = tx.now  # Otherwise `serve` would add the same time again.


def _reopen(tx: Transaction, record: GameRecord) -> None:
    live = load_game(tx, record)
    if not live.loads():
        record.needs_new_seed = True
        return
    try:
        reseed(live, "The judge was restored from a backup")
    except STORE_DOWN:
        raise
    except Exception as error:
        raise StoreError(
            f"Nothing was restored: the game {record.name} does not load ({fault_name(error)}). "
            f"Install the version of {record.kind} that saved it, or try another backup."
        ) from None
    for draft in notices.drafts_to(live, live.seats):
        draft.say("Whatever this report does not show is undone. Send any such orders again.")
    for seat in live.seats:
        if seat.due_at:
            seat.clock_turn = record.turn
            for draft in notices.drafts_to(live, [seat]):
                draft.starts_clock = True
