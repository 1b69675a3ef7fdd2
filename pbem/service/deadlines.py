"""What happens when a seat's alarm rings: a reminder, a late notice, or a timeout."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from pbem.engine.selfplay import bot_move
from pbem.service import clocks
from pbem.service.desk import Desk
from pbem.service.sitting import Sitting, sit
from pbem.service.terms import read_terms
from pbem.service.times import spell_time
from pbem.store.tables import GameRecord, Outbox, Seat

_TIMEOUTS_TO_FORFEIT = 3
_BRIEF, _SERVERS_RETRY_WITHIN = timedelta(minutes=1), timedelta(minutes=75)
_CLOCKS_AT_ONCE = 500


def ring(desk: Desk, seat: Seat, read_up_to: datetime) -> None:
    """`read_up_to` is the time by which all mail that had arrived has been handled."""
    clocks.review(desk, seat)
    if seat.due_at is None or seat.stopped_at or seat.wake_at is None or seat.wake_at > read_up_to:
        return
    sitting = sit(desk, desk.session.get_one(GameRecord, seat.game_id))
    player = sitting.player_in(seat)
    assert player
    unsent = Outbox.clock_id == seat.id, Outbox.state == "queued", col(Outbox.expires_at).is_(None)
    if not player.bounced_at and desk.count(Outbox, *unsent):
        return
    end = seat.due_at + sitting.terms.grace
    if seat.name == sitting.game.referee and seat.warnings:
        seat.wake_at = None
    elif end <= read_up_to and seat.name != sitting.game.referee:
        time_out(sitting, seat)
    else:
        _warn(sitting, seat, seat.due_at, late=seat.due_at <= read_up_to)


def _warn(sitting: Sitting, seat: Seat, due: datetime, *, late: bool) -> None:
    desk, end = sitting.desk, due + sitting.terms.grace
    seat.warnings = clocks.LATE if late else clocks.REMINDED
    clocks.set_due(desk, seat, due)
    (draft,) = sitting.drafts([seat])
    draft.with_report, draft.expires_at = True, end if late else due
    draft.headline = "Your deadline has passed." if late else "A reminder."
    if seat.name != sitting.game.referee:
        last = seat.timeouts + 1 >= _TIMEOUTS_TO_FORFEIT
        penalty = "the game is forfeited" if last else sitting.terms.penalty
        until = spell_time(end, draft.player.timezone)
        draft.say(
            f"Orders are taken until {until}. After that {penalty}.", "bad" if late else "plain"
        )
        draft.say("If you need longer, AWAY UNTIL a date stops your clock.")


def time_out(sitting: Sitting, seat: Seat) -> None:
    game, how = sitting.game, sitting.terms.on_timeout
    seat.timeouts += 1
    if how == "forfeit" or seat.timeouts >= _TIMEOUTS_TO_FORFEIT:
        running = "" if how == "forfeit" else " three times running"
        sitting.resign(seat, f"has run out of time{running}, and forfeits")
        return
    sitting.announce(f"{sitting.who(seat)} ran out of time, so {sitting.terms.penalty}.")
    turn, stand_in = sitting.record.turn, game.best_bot if how == "bot" else game.timeout
    while sitting.record.turn == turn and (prompt := sitting.prompt(seat)) and prompt.owed:
        sitting.log(bot_move(game, sitting.match, prompt, stand_in))
    clocks.clear(sitting.desk, seat)
    (draft,) = sitting.drafts([seat])
    draft.headline = "You ran out of time."
    draft.say(f"Timeouts in a row: {seat.timeouts}. At {_TIMEOUTS_TO_FORFEIT} you forfeit.")
    sitting.report_to(seat)
    sitting.go_on()


def make_up_for_outage(desk: Desk, began: datetime) -> None:
    """Give every running clock the time in which its player's mail could not be read."""
    # Mail that could not be handed to the listener comes only with its server's next try.
    missed_mail = not desk.settings.imap_host and desk.now - began > _BRIEF
    retry = _SERVERS_RETRY_WITHIN if missed_mail else None
    running = (
        col(Seat.wake_at).is_not(None),
        col(Seat.stopped_at).is_(None),
        col(Seat.started_at) < desk.now,
    )
    reminders = Outbox.state == "queued", col(Outbox.expires_at).is_not(None)
    desk.delete(Outbox, *reminders, col(Outbox.clock_id).in_(select(Seat.id).where(*running)))
    # Every start of the daemon runs this under the write lock, so no game is loaded for it.
    clocked = select(Seat, GameRecord.options).join(GameRecord).where(*running)
    page, last = clocked.order_by(col(Seat.id)).limit(_CLOCKS_AT_ONCE), 0
    while rows := desk.session.exec(page.where(Seat.id > last)).all():
        for seat, options in rows:
            if seat.due_at and seat.started_at:
                due = seat.due_at + (desk.now - max(began, seat.started_at))
                terms = read_terms(options)
                due = max(due, desk.now + retry - terms.grace) if retry else due
                clocks.set_alarm(seat, due, terms, desk.now)
        last = rows[-1][0].id
