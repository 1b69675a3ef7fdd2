"""A seat's clock: when it is due, why it may be stopped, and when to look at it next."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, select

from pbem.service.drafts import REPORT
from pbem.service.matches.live_game import load_game
from pbem.service.matches.options import JudgeOptions, read_judge_options
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus, Outbox, OutboxState, Player, Seat

AWAY_ALLOWANCE = timedelta(days=30)
REMINDER_AHEAD = timedelta(days=1)
"""How long before a deadline its reminder comes, but never more than a third of the time."""
BOUNCE_ALLOWANCE = timedelta(days=7)
REMINDED = 1
LATE = 2

_AWAY = "you are away"
_BOUNCED = "mail to you bounced"
_UNDELIVERED = "a report could not be delivered to you"
_NO_DELAY = timedelta(seconds=1)
"""A report that goes out sooner is not late, however short its deadline."""
_SHORT_DELAY = timedelta(minutes=10)

_SEATS_WITH_A_DEADLINE = (
    select(Seat)
    .join(Player)
    .where(Player.address == bindparam("address"), Seat.game_id == bindparam("game_id"))
    .where(col(Seat.due_at).is_not(None))
    .order_by(col(Seat.id))
)
_WAITING_FOR_A_REPORT = _SEATS_WITH_A_DEADLINE.with_only_columns(col(Seat.id)).where(
    col(Seat.stopped_for) == _UNDELIVERED
)
_SEAT_WITH_OPTIONS = (
    select(Seat, GameRecord.options).join(GameRecord).where(Seat.id == bindparam("id"))
)
_STATE_OF_LAST_TRIED_REPORT = (
    select(Outbox.state)
    .where(
        Outbox.to == bindparam("address"),
        col(Outbox.created_at) >= bindparam("since"),
        Outbox.game_id == bindparam("game_id"),
        Outbox.priority == REPORT,
        col(Outbox.expires_at).is_(None),
        (col(Outbox.state) == OutboxState.SENT) | (col(Outbox.fault) != ""),
    )
    .order_by(col(Outbox.id).desc())
    .limit(1)
)
_QUEUED_REMINDERS = select(Outbox.id).where(
    Outbox.clock_id == bindparam("seat_id"),
    Outbox.state == OutboxState.QUEUED,
    col(Outbox.expires_at).is_not(None),
)


def start(tx: Transaction, seat: Seat, record: GameRecord) -> None:
    clear(tx, seat)
    seat.clock_turn = record.turn
    seat.started_at = tx.now
    seat.due_at = tx.now + read_judge_options(record.options).deadline
    review(tx, seat)


def clear(tx: Transaction, seat: Seat) -> None:
    if seat.due_at:
        restart(tx, seat)
        _drop_reminders(tx, seat)
    seat.due_at = seat.started_at = seat.wake_at = None
    seat.warnings = 0


def extend(tx: Transaction, seat: Seat, span: timedelta) -> None:
    if seat.due_at:
        set_due(tx, seat, seat.due_at + span)


def set_due(tx: Transaction, seat: Seat, due: datetime) -> None:
    seat.due_at = due
    _drop_reminders(tx, seat)
    review(tx, seat)


def review(tx: Transaction, seat: Seat) -> None:
    """Stop or restart a running clock as things now stand, and set its alarm."""
    if seat.due_at is None:
        return
    record = tx.get_one(GameRecord, seat.game_id)
    restart(tx, seat)
    reason, until = _why_stopped(tx, seat, record)
    if reason:
        seat.stopped_for = reason
        seat.stopped_at = tx.now
        seat.wake_at = until
        _drop_reminders(tx, seat)
        return
    set_alarm(seat, seat.due_at, read_judge_options(record.options), tx.now)


def set_alarm(seat: Seat, due: datetime, options: JudgeOptions, now: datetime) -> None:
    """Set the deadline and the next alarm of a running clock."""
    alarms = _alarms(due, options)
    seat.warnings = min(seat.warnings, sum(alarm <= now for alarm in alarms))
    seat.due_at = due
    seat.wake_at = alarms[seat.warnings]


def review_player(tx: Transaction, player: Player) -> None:
    for seat in tx.all(Seat, Seat.player_id == player.id, col(Seat.due_at).is_not(None)):
        review(tx, seat)


def seats_of(tx: Transaction, mail: Outbox) -> Sequence[Seat]:
    """The recipient's seats that have a deadline in the game that a mail is about."""
    recipient = {"address": mail.to, "game_id": mail.game_id}
    return tx.session.exec(_SEATS_WITH_A_DEADLINE, params=recipient).all()


def waits_for(tx: Transaction, mail: Outbox) -> bool:
    """Whether this is a report of a turn that its recipient has yet to play."""
    starts = [seat.started_at for seat in seats_of(tx, mail) if seat.started_at]
    is_report = mail.priority == REPORT and not mail.expires_at
    return is_report and any(started <= mail.created_at for started in starts)


def review_after_sending(tx: Transaction, mail: Outbox) -> None:
    """Restart a clock that waited for a report. The time runs from when that could be sent."""
    if mail.priority != REPORT or mail.expires_at:
        return
    waiting = tx.execute(_WAITING_FOR_A_REPORT, address=mail.to, game_id=mail.game_id)
    for seat_id in waiting.scalars().all():
        review(tx, tx.get_one(Seat, seat_id))
    if due := due_after_delay(tx, mail):
        for seat in seats_of(tx, mail):
            if seat.id == mail.clock_id:
                set_due(tx, seat, due)


def is_stopped_by_bounce(tx: Transaction, player: Player) -> bool:
    stopped = Seat.player_id == player.id, Seat.stopped_for == _BOUNCED
    return player.bounced_at is not None and tx.count(Seat, *stopped) > 0


def expected_due(seat: Seat) -> datetime | None:
    """The deadline to tell the player. None while the clock is stopped until an unknown time."""
    if seat.due_at is None or seat.stopped_at is None:
        return seat.due_at
    return seat.due_at + (seat.wake_at - seat.stopped_at) if seat.wake_at else None


def due_after_delay(tx: Transaction, report: Outbox) -> datetime | None:
    """The new deadline if a report goes out late. A player's time runs from when it is sent."""
    delay = tx.now - report.created_at
    if report.expires_at or not report.clock_id or delay < _NO_DELAY:
        return None
    found = tx.session.exec(_SEAT_WITH_OPTIONS, params={"id": report.clock_id}).first()
    seat, options = found or (None, {})
    if not (seat and seat.due_at and seat.started_at):
        return None
    if seat.stopped_for not in ("", _UNDELIVERED):
        return None
    if seat.started_at > report.created_at:  # The report is of an earlier turn.
        return None
    allowed = read_judge_options(options).deadline
    if delay <= min(_SHORT_DELAY, allowed / 10):
        return None
    stopped = tx.now - (seat.stopped_at or tx.now)
    return max(seat.due_at + stopped, tx.now + allowed)


def _alarms(due: datetime, options: JudgeOptions) -> tuple[datetime, datetime, datetime]:
    """The reminder, the deadline, and the end of the grace."""
    return due - min(REMINDER_AHEAD, options.deadline / 3), due, due + options.grace


def restart(tx: Transaction, seat: Seat) -> None:
    """Start a stopped clock again, and add the time for which it was stopped."""
    if seat.stopped_at is None or seat.due_at is None:
        return
    stood = max(min(tx.now, seat.wake_at or tx.now) - seat.stopped_at, timedelta())
    seat.due_at += stood
    if seat.stopped_for == _AWAY:
        seat.away_seconds += int(stood.total_seconds())
    seat.stopped_for = ""
    seat.stopped_at = None


def _why_stopped(tx: Transaction, seat: Seat, record: GameRecord) -> tuple[str, datetime | None]:
    player = tx.get_one(Player, seat.player_id)
    if record.status == GameStatus.PAUSED:
        return "the game is paused", None
    if any(each.is_open for each in load_game(tx, record).members):
        return "a seat is open", None
    if player.has_mail_aside:
        return "a mail of yours was set aside", None
    if player.bounced_at and player.bounced_at + BOUNCE_ALLOWANCE > tx.now:
        return _BOUNCED, player.bounced_at + BOUNCE_ALLOWANCE
    if not player.bounced_at and _lacks_report(tx, seat, player):
        return _UNDELIVERED, None
    left = AWAY_ALLOWANCE - timedelta(seconds=seat.away_seconds)
    if player.away_until and player.away_until > tx.now and left > timedelta(seconds=1):
        return _AWAY, min(player.away_until, tx.now + left)
    return "", None


def _lacks_report(tx: Transaction, seat: Seat, player: Player) -> bool:
    """Whether a report of this turn has failed, and no later one has been sent."""
    this_turn = {"address": player.address, "since": seat.started_at, "game_id": seat.game_id}
    with tx.touching_only(Outbox):
        state = tx.execute(_STATE_OF_LAST_TRIED_REPORT, **this_turn).scalar()
    return state not in (None, OutboxState.SENT)


def _drop_reminders(tx: Transaction, seat: Seat) -> None:
    with tx.touching_only(Outbox):
        reminders = tx.execute(_QUEUED_REMINDERS, seat_id=seat.id).scalars().all()
    if reminders:
        tx.delete(Outbox, col(Outbox.id).in_(reminders))
