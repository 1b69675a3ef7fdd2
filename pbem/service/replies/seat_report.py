"""Writes the judge's part of a seat's report, from its view and the events that reached it."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlmodel import col

from pbem.engine.events import WATCHER, Event
from pbem.engine.game import AnyGame
from pbem.engine.report import Block, Bullets, Example, Examples, Item, Paragraph, Section
from pbem.engine.run import NOTES, REFUSED, UNRUN
from pbem.engine.seat import SeatView
from pbem.engine.wording import listed
from pbem.service.drafts import Draft, Position, Result
from pbem.service.matches import clocks, ratings
from pbem.service.matches.live_game import LiveGame, heard
from pbem.service.replies.dice_audit import dice_section
from pbem.service.replies.position import LOG_TITLE, tell_by_phase
from pbem.service.times import spell_time
from pbem.store.tables import Entry, GameStatus, Seat


def add_report(live: LiveGame, seat: Seat, seen: SeatView[Any], draft: Draft) -> None:
    """Add the report to a draft, and note how far the seat has now been told."""
    untold = live.entries_after(seat.told) if live.is_current(seat) else ()
    news = (entry for entry in untold if not (entry.receipted or entry.void))
    events = [event for entry in news for event in heard(entry, seat.name)]
    draft.position = Position.of(live.game, seen.view, events, with_tips=seat.learning)
    draft.position.reader = seat.name
    sent_nothing = draft.result == Result.NOTHING and _may_end_turn(seen)
    draft.position.needs_done = sent_nothing or _is_half_done(seen, draft)
    draft.headline = f"{draft.headline} {_task(live, seat, seen, draft)}".strip()
    not_run = list(_orders_not_run(events, seen.waiting_orders))
    draft.lead[:0] = not_run
    if not_run and draft.is_receipt and draft.result == Result.RAN:
        draft.result = Result.PARTLY  # This is known only now: a bot may have answered meanwhile.
    if not live.under_way:
        draft.lead += _ending(live, seat)
        draft.closing.insert(0, dice_section(live))
    if untold:
        seat.told = untold[-1].id
        seat.seen = ""


def add_reminder(live: LiveGame, seat: Seat, seen: SeatView[Any], draft: Draft) -> None:
    """Add the reader's task, but not the report: a mail app would hide a second copy of that."""
    draft.headline = f"{draft.headline} {_task(live, seat, seen, draft)}"
    draft.say("Reply to this mail with your orders, or ask for your report.")
    draft.lead.append(Examples((Example("STATUS", "sends your report again", complete=True),)))


def subject(live: LiveGame, seat: Seat, seen: SeatView[Any], draft: Draft) -> str:
    """How the game stands for the reader. A phone's list of subjects is their to-do list."""
    if not live.under_way:
        return f"Game over: {_result(live)}{_verdict(live, seat.name)}"
    title = seen.turn.title
    if live.record.status == GameStatus.PAUSED:
        return f"{title}: paused"
    if seen.prompt is None or not seen.prompt.owed:
        names = awaited(live.game, seen)
        return f"{title}: waiting for {names}" if names else f"{title}: the game so far"
    what = "your answer" if seen.prompt.question else "your move"
    due = clocks.expected_due(seat)
    if due is None:
        return f"{title}: {what}"
    when = spell_time(due, draft.player.timezone)
    if due <= live.tx.now:
        return f"{title}: {what}, overdue since {when}"
    reminder = " (reminder)" if draft.expires_at else ""
    return f"{title}: {what}, due {when}{reminder}"


def history(live: LiveGame, seat: Seat) -> Iterator[Section]:
    """All that a seat has been told, turn by turn."""
    known = () if live.is_current(seat) else (col(Entry.id) <= seat.told,)
    title = ""
    events: list[Event] = []
    for entry in live.entries(~col(Entry.void), *known):
        events += [event for event in heard(entry, seat.name) if event.kind not in NOTES]
        if title and entry.title != title and events:
            yield Section(f"History: {title}", tuple(tell_by_phase(live.game, events)))
            events = []
        title = entry.title
    if events:
        yield Section(f"History: {title}", tuple(tell_by_phase(live.game, events)))


def awaited(game: AnyGame, seen: SeatView[Any]) -> str:
    """Name the sides that the game waits for. It is empty if there are none."""
    return listed(map(game.seat_name, seen.waiting_for))


def how_it_ended(live: LiveGame, seat: str, opening: str = "Game over") -> str:
    """The result as a seat is told it. It is empty while the game is under way."""
    if live.under_way:
        return ""
    return f"{opening}{_verdict(live, seat)}. {live.record.summary}"


def _task(live: LiveGame, seat: Seat, seen: SeatView[Any], draft: Draft) -> str:
    """What the reader must do, and by when."""
    if not live.under_way:
        return how_it_ended(live, seat.name, "The game is over")
    if live.record.status == GameStatus.PAUSED:
        return "The game is paused until the moderator resumes it."
    prompt = seen.prompt
    if prompt is None or not prompt.owed:
        names = awaited(live.game, seen)
        waiting = f"Waiting for {names}{_absence(live, draft)}." if names else ""
        task = prompt.task.rstrip(".") if prompt else "Nothing to do now"
        return f"{task}. {waiting}"
    due = clocks.expected_due(seat)
    word = "It was due" if due and due <= live.tx.now else "Due"
    when = f"{word} {spell_time(due, draft.player.timezone)}." if due else ""
    if seat.stopped_for:
        when += f" Your clock is stopped because {seat.stopped_for}."
    if _is_half_done(seen, draft):
        return f"Your turn is still open: send DONE to end it. {when.strip()}"
    return f"{prompt.task.rstrip('.')}. {when.strip()}"


def _is_half_done(seen: SeatView[Any], draft: Draft) -> bool:
    """Whether this is a receipt for orders that have left the reader's turn open."""
    return _may_end_turn(seen) and draft.is_receipt and not draft.starts_clock


def _may_end_turn(seen: SeatView[Any]) -> bool:
    prompt = seen.prompt
    return prompt is not None and not prompt.question and prompt.owed and prompt.needs_done


def _verdict(live: LiveGame, seat: str) -> str:
    winners = live.record.winners
    if not winners or seat in (WATCHER, live.game.referee):
        return ""
    return ", and you have won" if seat in winners else ", and you have lost"


def _absence(live: LiveGame, draft: Draft) -> str:
    players = (live.player_in(seat) for seat in live.seats if seat.stopped_at)
    back = max((each.away_until for each in players if each and each.away_until), default=None)
    if back is None or back <= live.tx.now:
        return ""
    return f", away until {spell_time(back, draft.player.timezone)}"


def _orders_not_run(events: Sequence[Event], waiting: Sequence[str]) -> Iterator[Block]:
    """List the reader's orders that were refused, were handed back, or wait."""
    refusals = [event for event in events if event.kind == REFUSED]
    for event in refusals:
        yield Paragraph(f"{event.text} Your orders before it stand.", "bad")
    unrun = [line for event in events if event.kind == UNRUN for line in event.text.splitlines()]
    if unrun:
        if not refusals:
            yield Paragraph(
                f'Your orders stopped: the position changed (see "{LOG_TITLE}").', "bad"
            )
        yield Paragraph("These orders were not run. Send those that you still want:", "bad")
        yield link_to_resend(unrun)
    if waiting:
        yield Paragraph("These orders wait, and will run after the answer. CLEAR drops them:")
        yield Bullets(tuple(map(Item, waiting)))


def link_to_resend(lines: Sequence[str]) -> Examples:
    """One link that opens a reply with these lines of the player's."""
    # With its stop, a line that is sent again would pass for a quoted sentence of the judge's.
    orders = "\n".join(line.rstrip(".!") for line in lines)
    return Examples((Example(orders, complete=True),))


def _result(live: LiveGame) -> str:
    """The game's result. One that is only a seat's id, such as p1, gets the seat's name."""
    result = live.record.result
    is_seat = any(seat.name == result for seat in live.seats)
    name = live.game.seat_name(result) if is_seat else result
    return result if result.lower() in name.lower() else f"{name} wins"


def _ending(live: LiveGame, seat: Seat) -> Iterator[Block]:
    if _result(live).lower() not in live.record.summary.lower():
        yield Paragraph(f"Result: {_result(live)}.")
    if seat.rating_change is not None:
        rating = ratings.rating_of(live.tx, live.record.kind, seat)
        yield Paragraph(f"Your rating is now {rating.points:.0f} ({seat.rating_change:+.0f}).")
    yield Paragraph("Every secret is now shown. The replay is attached to the final report.")
    if seat.name != WATCHER:
        yield Examples((Example("REMATCH", "play again, with the seats changed", complete=True),))
