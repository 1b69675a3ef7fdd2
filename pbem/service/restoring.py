"""Puts a backup in the judge's place, and makes its games safe to play on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlmodel import col, select

from pbem.mail.errors import fault_name
from pbem.mail.mailbox import FIRST_LOGIN
from pbem.service.crashes import STORE_DOWN
from pbem.service.deadlines import make_up_for_outage
from pbem.service.desk import Desk
from pbem.service.judge import Judge
from pbem.service.rewinding import reseed
from pbem.service.sitting import sit
from pbem.store.backup import Backup, write_backup
from pbem.store.copying import copy_rows
from pbem.store.database import StoreError
from pbem.store.tables import Bookmark, GameRecord, Inbox, Office, Outbox, Player

_RECENT = timedelta(hours=1)
_HELD_BACK = "Held back by a restore, since it has probably been sent."


@dataclass(frozen=True)
class Restored:
    games: int
    held_back: int
    kept: Path | None


@dataclass(frozen=True)
class _Hindsight:
    """What the database being replaced knows of the post since the backup."""

    outbox: dict[str, str]
    waiting: Sequence[Inbox]
    seen: Sequence[tuple[str, datetime]]
    bookmarks: Sequence[Bookmark]


def restore(judge: Judge, backup: Backup, keep_as: Path) -> Restored:
    """All in one transaction, so that no die is ever rolled from a seed that was restored."""
    with judge.database.alone("inbox"), judge.desk() as desk:
        live = desk.session.connection()
        has_content = desk.count(Inbox) or desk.count(Player)
        if has_content:
            write_backup(live, keep_as, desk.now)
        hindsight = _look_back(desk)
        with backup.database.snapshot() as source:
            copy_rows(source, live)
        _reconcile_inbox(desk, hindsight)
        _place_bookmarks(desk, hindsight)
        held_back = _reconcile_outbox(desk, hindsight, backup.taken_at)
        _give_back_time(desk, backup.taken_at)
        games = desk.all(GameRecord, col(GameRecord.status).in_(("playing", "paused")))
        for record in games:
            _reopen(desk, record)
    return Restored(len(games), held_back, keep_as if has_content else None)


def _look_back(desk: Desk) -> _Hindsight:
    hindsight = _Hindsight(
        outbox=dict(desk.session.exec(select(Outbox.message_id, Outbox.state)).all()),
        waiting=desk.all(Inbox, Inbox.state == "waiting"),
        seen=desk.session.exec(select(Inbox.digest, Inbox.received_at)).all(),
        bookmarks=desk.all(Bookmark),
    )
    desk.session.expunge_all()
    return hindsight


def _reconcile_inbox(desk: Desk, hindsight: _Hindsight) -> None:
    """Mail that was still waiting gets its answer. Mail that had one is not taken again."""
    known = set(desk.session.exec(select(Inbox.digest)))
    waiting = {mail.digest: mail for mail in hindsight.waiting}
    for digest, received in hindsight.seen:
        if digest not in known and digest not in waiting:
            seen = Inbox(digest=digest, raw=b"", sender="", received_at=received, state="cleared")
            desk.session.add(seen)
    for digest, mail in waiting.items():
        if digest not in known:
            desk.session.add(Inbox(**mail.model_dump(exclude={"id", "game_id"})))


def _place_bookmarks(desk: Desk, hindsight: _Hindsight) -> None:
    """The backup's own would have days of mail read and answered a second time."""
    first_login = desk.session.get(Bookmark, FIRST_LOGIN)
    marks = [Bookmark(**mark.model_dump()) for mark in hindsight.bookmarks]
    if first_login and not marks:
        since = max(first_login.uid, int((desk.now - _RECENT).timestamp()))
        marks = [Bookmark(folder=FIRST_LOGIN, validity=0, uid=since)]
    desk.delete(Bookmark)
    desk.session.add_all(marks)


def _reconcile_outbox(desk: Desk, hindsight: _Hindsight, taken_at: datetime) -> int:
    desk.delete(Outbox, Outbox.state == "queued", col(Outbox.expires_at).is_not(None))
    held_back = 0
    for mail in desk.all(Outbox, Outbox.state == "queued"):
        mail.leased_by, mail.not_before = "", None
        if hindsight.outbox.get(mail.message_id) == "sent":
            mail.state, mail.sent_at, mail.letter = "sent", mail.created_at, ""
        elif mail.message_id not in hindsight.outbox and desk.now - taken_at > _RECENT:
            mail.state, mail.fault = "failed", _HELD_BACK
            held_back += 1
    return held_back


def _give_back_time(desk: Desk, taken_at: datetime) -> None:
    office = desk.session.get_one(Office, 1)
    make_up_for_outage(desk, min(taken_at, office.alive_at or taken_at, desk.now))
    if office.alive_at:
        office.alive_at = desk.now  # Or `serve` would make up the same time again.


def _reopen(desk: Desk, record: GameRecord) -> None:
    try:
        sitting = sit(desk, record)
        reseed(sitting, "The judge was restored from a backup")
    except STORE_DOWN:
        raise
    except Exception as error:
        raise StoreError(
            f"Nothing was restored: the game {record.name} does not load ({fault_name(error)}). "
            f"Install the version of {record.kind} that saved it, or try another backup."
        ) from None
    for draft in sitting.drafts(sitting.seats):
        draft.say("Whatever this report does not show is undone. Send any such orders again.")
    for seat in sitting.seats:
        if seat.due_at:
            seat.clock_turn = record.turn
            sitting.fresh_clocks.add(seat.id)
