"""What happens when a seat's alarm is due: a reminder, a late notice, or a timeout."""

from datetime import datetime, timedelta
from typing import Any

from sqlmodel import col, select, update

from pbem.service.logs import game_logger
from pbem.service.matches import clocks, notices, progress, punctuality, substitutes
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.matches.options import read_judge_options
from pbem.service.times import spell_time
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, Held, Inbox, Office, Outbox, OutboxState, Player, Seat

log = game_logger(__name__)

TIMEOUTS_TO_FORFEIT = 3
_BRIEF = timedelta(minutes=1)
_SERVERS_RETRY_WITHIN = timedelta(minutes=75)
_CLOCK_SKEW = timedelta(minutes=5)
_CLOCKS_AT_ONCE = 500


def fire_alarm(tx: Transaction, seat: Seat, read_up_to: datetime) -> None:
    """Remind, warn or time out a seat. All mail that came by `read_up_to` has been handled."""
    clocks.review(tx, seat)
    if seat.due_at is None or seat.stopped_at or seat.wake_at is None or seat.wake_at > read_up_to:
        return
    live = load_game(tx, tx.get_one(GameRecord, seat.game_id))
    player = live.player_in(seat)
    assert player
    unsent = (
        Outbox.clock_id == seat.id,
        Outbox.state == OutboxState.QUEUED,
        col(Outbox.expires_at).is_(None),
    )
    if not player.bounced_at and tx.count(Outbox, *unsent):
        return
    end = seat.due_at + live.options.grace
    if seat.name == live.game.referee and seat.warnings:
        seat.wake_at = None
    elif end <= read_up_to and seat.name != live.game.referee:
        time_out(live, seat)
    else:
        _warn(live, seat, seat.due_at, late=seat.due_at <= read_up_to)


def _warn(live: LiveGame, seat: Seat, due: datetime, *, late: bool) -> None:
    tx = live.tx
    end = due + live.options.grace
    seat.warnings = clocks.LATE if late else clocks.REMINDED
    clocks.set_due(tx, seat, due)
    (draft,) = notices.drafts_to(live, [seat])
    draft.expires_at = end if late else due
    draft.headline = "Your deadline has passed." if late else "A reminder."
    if seat.name != live.game.referee:
        last = seat.timeouts + 1 >= TIMEOUTS_TO_FORFEIT
        penalty = "the game is forfeited" if last else live.options.penalty(live.game)
        until = spell_time(end, draft.player.timezone)
        draft.say(
            f"Orders are taken until {until}. After that {penalty}.", "bad" if late else "plain"
        )
        draft.say("If you need longer, AWAY UNTIL a date stops your clock.")


def time_out(live: LiveGame, seat: Seat) -> None:
    """End a seat's wait: it forfeits or is opened, or a bot plays the rest of its turn."""
    how = live.options.on_timeout
    log.info("The seat %s has run out of time", seat.name)
    seat.timeouts += 1
    seat.timed_out_at = live.tx.now
    if punctuality.is_overdue(live, seat):  # ADMIN FORCE may come before the deadline.
        punctuality.count_turn(live, seat, late=True)
    if how == "replace":
        text = f"You ran out of time in {live.record.name}, so your seat is offered to others."
        substitutes.tell_former_holder(live, seat, "You have lost your seat", text)
        substitutes.open_seat(live, seat, "has run out of time")
        return
    if how == "forfeit":
        progress.resign(live, seat, "has run out of time, and forfeits")
        return
    if seat.timeouts >= TIMEOUTS_TO_FORFEIT:
        progress.resign(
            live, seat, f"has run out of time {seat.timeouts} times in a row, and forfeits"
        )
        return
    progress.announce(live, f"{live.who(seat)} ran out of time, so the judge acts for them.")
    seat.stand_in = how
    for draft in notices.report_to(live, [seat]):
        draft.headline = "You ran out of time."
        draft.say(f"Timeouts in a row: {seat.timeouts}. At {TIMEOUTS_TO_FORFEIT} you forfeit.")
    progress.advance(live)


def make_up_for_outage(tx: Transaction, began: datetime) -> None:
    """Give every running clock the time in which its player's mail could not be read."""
    # Mail that could not be handed to the listener comes only with its server's next try.
    missed_mail = not tx.settings.imap_host and tx.now - began > _BRIEF
    retry = _SERVERS_RETRY_WITHIN if missed_mail else None
    for seat in tx.all(Seat, col(Seat.stopped_at).is_not(None), col(Seat.wake_at) <= tx.now):
        # This stop ended during the outage. The rest of the outage is added below.
        stopped_until = seat.wake_at or began
        clocks.restart(tx, seat)
        if seat.due_at and seat.started_at:
            seat.due_at -= max(stopped_until - max(began, seat.started_at), timedelta())
    running = (
        col(Seat.wake_at).is_not(None),
        col(Seat.stopped_at).is_(None),
        col(Seat.started_at) < tx.now,
    )
    reminders = Outbox.state == OutboxState.QUEUED, col(Outbox.expires_at).is_not(None)
    tx.delete(Outbox, *reminders, col(Outbox.clock_id).in_(select(Seat.id).where(*running)))
    # Every start of the daemon runs this under the write lock, so no game is loaded for it.
    clocked = select(Seat, GameRecord.options).join(GameRecord).where(*running)
    page = clocked.order_by(col(Seat.id)).limit(_CLOCKS_AT_ONCE)
    last = 0
    while rows := tx.session.exec(page.where(Seat.id > last)).all():
        for seat, typed in rows:
            if seat.due_at and seat.started_at:
                due = seat.due_at + (tx.now - max(began, seat.started_at))
                options = read_judge_options(typed)
                due = max(due, tx.now + retry - options.grace) if retry else due
                clocks.set_alarm(seat, due, options, tx.now)
        last = rows[-1][0].id


def recover_from_clock_jump(tx: Transaction) -> None:
    """If the computer's clock has been set back, move deadlines and other saved times back too."""
    future = tx.now + _CLOCK_SKEW
    office = tx.get_one(Office, 1)
    jump = office.alive_at - tx.now if office.alive_at and office.alive_at > future else None
    if not (jump or _has_time_after(tx, future)):
        return
    for seat in tx.all(Seat, col(Seat.due_at).is_not(None)):
        _move_back(tx, seat, jump)
    columns: tuple[Any, ...] = (
        *(Office.alive_at, Office.read_at, Inbox.received_at, Held.created_at, Player.bounced_at),
        *(Outbox.created_at, Outbox.sent_at, Outbox.not_before, Office.digest_at),
    )
    for column in columns:
        tx.session.exec(update(column.class_).where(column > future).values({column: tx.now}))
    for seat in tx.all(Seat, col(Seat.due_at).is_not(None)):
        clocks.extend(tx, seat, timedelta())  # Sets the alarm, and drops reminders with old dates.


def _has_time_after(tx: Transaction, time: datetime) -> bool:
    queued = Outbox.state == OutboxState.QUEUED
    return bool(
        tx.first(Outbox, Outbox.state == OutboxState.SENT, col(Outbox.sent_at) > time)
        or tx.first(Outbox, queued, col(Outbox.created_at) > time)
        or tx.first(Outbox, queued, col(Outbox.not_before) > time + timedelta(days=1))
        or tx.first(Seat, col(Seat.started_at) > time)
    )


def _move_back(tx: Transaction, seat: Seat, jump: timedelta | None) -> None:
    """Keep the time that a seat had left. `jump` is known only to a judge that `serve` runs."""
    assert seat.due_at and seat.started_at
    ahead = max((seat.stopped_at or seat.started_at) - tx.now, timedelta())
    if seat.stopped_at and not ahead:
        return  # It has been stopped since before the jump, so it was never moved.
    if not (jump or seat.started_at > tx.now):
        seat.stopped_at = seat.stopped_at and tx.now
        return
    back = ahead if seat.stopped_at else max(jump or ahead, ahead)
    seat.stopped_at = seat.stopped_at and tx.now
    if seat.started_at > tx.now:
        seat.started_at -= back
    # A clock that started after the jump is already right, and this limit leaves it alone.
    allowed = read_judge_options(tx.get_one(GameRecord, seat.game_id).options).deadline
    seat.due_at = max(seat.due_at - back, min(seat.due_at, seat.started_at + allowed))
