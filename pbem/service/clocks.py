"""A seat's clock: when it is due, why it may stand still, and when to look at it next."""

from datetime import datetime, timedelta

from sqlmodel import col

from pbem.service.desk import Desk
from pbem.service.terms import Terms, read_terms
from pbem.store.tables import GameRecord, Outbox, Player, Seat

AWAY_ALLOWANCE = timedelta(days=30)
BOUNCE_ALLOWANCE = timedelta(days=7)
REMINDED, LATE = 1, 2

_AWAY, _BOUNCED = "you are away", "mail to you bounced"


def start(desk: Desk, seat: Seat, record: GameRecord) -> None:
    clear(desk, seat)
    seat.clock_turn, seat.started_at = record.turn, desk.now
    seat.due_at = desk.now + read_terms(record.options).deadline
    review(desk, seat)


def clear(desk: Desk, seat: Seat) -> None:
    if seat.due_at:
        _restart(desk, seat)
        _drop_reminders(desk, seat)
    seat.due_at = seat.started_at = seat.wake_at = None
    seat.warnings = 0


def extend(desk: Desk, seat: Seat, span: timedelta) -> None:
    if seat.due_at:
        set_due(desk, seat, seat.due_at + span)


def set_due(desk: Desk, seat: Seat, due: datetime) -> None:
    seat.due_at = due
    _drop_reminders(desk, seat)
    review(desk, seat)


def review(desk: Desk, seat: Seat) -> None:
    """Stop or restart a running clock as things now stand, and set its alarm."""
    if seat.due_at is None:
        return
    record = desk.session.get_one(GameRecord, seat.game_id)
    _restart(desk, seat)
    reason, until = _why_stopped(desk, seat, record)
    if reason:
        seat.stopped_for, seat.stopped_at, seat.wake_at = reason, desk.now, until
        _drop_reminders(desk, seat)
        return
    set_alarm(seat, seat.due_at, read_terms(record.options), desk.now)


def set_alarm(seat: Seat, due: datetime, terms: Terms, now: datetime) -> None:
    """For a clock that is running."""
    alarms = _alarms(due, terms)
    seat.warnings = min(seat.warnings, sum(alarm <= now for alarm in alarms))
    seat.due_at, seat.wake_at = due, alarms[seat.warnings]


def review_player(desk: Desk, player: Player) -> None:
    for seat in desk.all(Seat, Seat.player_id == player.id, col(Seat.due_at).is_not(None)):
        review(desk, seat)


def is_spared_by_bounce(desk: Desk, player: Player) -> bool:
    stopped = Seat.player_id == player.id, Seat.stopped_for == _BOUNCED
    return player.bounced_at is not None and desk.count(Seat, *stopped) > 0


def expected_due(seat: Seat) -> datetime | None:
    """The deadline to tell the player. None while the clock is stopped with no end in sight."""
    if seat.due_at is None or seat.stopped_at is None:
        return seat.due_at
    return seat.due_at + (seat.wake_at - seat.stopped_at) if seat.wake_at else None


def _alarms(due: datetime, terms: Terms) -> tuple[datetime, datetime, datetime]:
    """The reminder, the deadline, and the end of the grace."""
    return due - min(timedelta(days=1), terms.deadline / 3), due, due + terms.grace


def _restart(desk: Desk, seat: Seat) -> None:
    """Give back the time for which the clock has stood still."""
    if seat.stopped_at is None or seat.due_at is None:
        return
    stood = max(min(desk.now, seat.wake_at or desk.now) - seat.stopped_at, timedelta())
    seat.due_at += stood
    if seat.stopped_for == _AWAY:
        seat.away_seconds += int(stood.total_seconds())
    seat.stopped_for, seat.stopped_at = "", None


def _why_stopped(desk: Desk, seat: Seat, record: GameRecord) -> tuple[str, datetime | None]:
    player = desk.session.get_one(Player, seat.player_id)
    if record.status == "paused":
        return "the game is paused", None
    if player.has_mail_aside:
        return "a mail of yours was set aside", None
    if player.bounced_at and player.bounced_at + BOUNCE_ALLOWANCE > desk.now:
        return _BOUNCED, player.bounced_at + BOUNCE_ALLOWANCE
    left = AWAY_ALLOWANCE - timedelta(seconds=seat.away_seconds)
    if player.away_until and player.away_until > desk.now and left > timedelta(seconds=1):
        return _AWAY, min(player.away_until, desk.now + left)
    return "", None


def _drop_reminders(desk: Desk, seat: Seat) -> None:
    reminder = col(Outbox.expires_at).is_not(None)
    desk.delete(Outbox, Outbox.clock_id == seat.id, Outbox.state == "queued", reminder)
