"""`seat_view`, `check` and `submit` for a stored game. Mail and bots act only through these.

They add to the engine's three what storage brings: what a seat has been told, the log and clocks.
"""

import hashlib
from dataclasses import replace
from typing import Any

from pbem.engine import seat as engine
from pbem.engine.events import WATCHER, Event
from pbem.engine.match import adapter, save
from pbem.engine.orders import Refused
from pbem.engine.run import SKIPPED
from pbem.engine.seat import Lines, Orders, SeatView, Submitted, Undo
from pbem.engine.trial import Findings, Mistake
from pbem.service.matches import notices, progress, punctuality
from pbem.service.matches.live_game import EVENTS, LiveGame, dump_events
from pbem.store.tables import Entry, GameStatus, Seat


def seat_view(live: LiveGame, seat: Seat) -> SeatView[Any]:
    """Give what a seat may know now, and what it owes."""
    seen = engine.seat_view(live.game, live.known_match(seat), live.viewer(seat))
    return replace(seen, prompt=live.prompt(seat))


def position_version(live: LiveGame, seat: Seat) -> str:
    """A digest of all that a seat may know now. It changes only when that does."""
    match = live.known_match(seat)
    viewer = live.viewer(seat)
    view = adapter(live.game.view_type).dump_json(live.game.view(match.state, viewer))
    orders = match.waiting.get(viewer), match.done.get(viewer)
    rest = repr((orders, live.prompt(seat), str(live.record.status)))
    return hashlib.sha256(view + rest.encode()).hexdigest()[:20]


def check(
    live: LiveGame, seat: Seat, lines: Lines[Any, Any], *, turn: int | None = None
) -> Findings[Any]:
    """Try lines on what the seat knows. `turn` is the player-turn that they were written for."""
    orders = engine.read_orders(live.game, lines)
    if mistake := _objection(live, seat, orders, turn):
        return Findings(seat_view(live, seat).view, mistakes=[*orders.mistakes, mistake])
    return engine.check(live.game, live.known_match(seat), live.viewer(seat), orders)


def submit(
    live: LiveGame,
    seat: Seat,
    lines: Lines[Any, Any],
    *,
    turn: int | None = None,
    unfinished: bool = False,
    from_bot: bool = False,
) -> Submitted:
    """Check lines, run and log them, and call on whoever is next. A mistake changes nothing."""
    orders = engine.read_orders(live.game, lines)
    if mistake := _objection(live, seat, orders, turn):
        return Submitted([*orders.mistakes, mistake])
    if not orders.changes_game:
        found = check(live, seat, orders)
        return Submitted(found.mistakes, answers=found.answers, understood=found.understood)
    known = None if live.is_current(seat) else live.known_match(seat)
    undoable = list(live.match.undo.events) if live.match.undo else []
    result = engine.submit(
        live.game,
        live.match,
        seat.name,
        orders,
        known=known,
        unfinished=unfinished,
        from_bot=from_bot,
    )
    if result.mistakes:
        return result
    if not from_bot:
        seat.pending = ""
        seat.may_decline = False
    if result.undone:
        _hide_undone_events(live, undoable)
        result.run.ran.insert(0, (seat.name, Undo.verb))
    progress.record_run(live, result.run, out_of_turn=known is not None)
    if known is not None:
        seat.seen = save(live.game, known)
        seat.seen_version = live.game.version
    elif not from_bot:
        seat.timeouts = 0
        seat.stand_in = ""
        notices.report_to(live, [seat])
    timed_turn = seat.clock_turn if seat.due_at else None
    is_late = punctuality.is_overdue(live, seat)
    progress.advance(live)
    if timed_turn is not None and (seat.due_at is None or seat.clock_turn != timed_turn):
        punctuality.count_turn(live, seat, late=is_late)
    return result


def require_playing(live: LiveGame, seat: Seat) -> None:
    """Raise Refused unless the game is under way and the seat still takes part."""
    if not live.under_way:
        raise Refused(f"{live.record.name} is over.", legal="REMATCH starts another.")
    if seat.name == WATCHER or seat.resigned:
        raise Refused(f"You are only watching {live.record.name}.")


def _objection(
    live: LiveGame, seat: Seat, orders: Orders[Any, Any], turn: int | None
) -> Mistake | None:
    """Why the seat may not send these orders now, whatever they are."""
    if not orders.changes_game:
        return None
    try:
        require_playing(live, seat)
        if live.record.status == GameStatus.PAUSED:
            raise Refused("The game is paused.", legal="Send your orders again when it is resumed.")
        if turn is not None:
            _require_recent(live, seat, turn, orders.needs_turn)
    except Refused as refusal:
        return Mistake.of(orders.lines[0], refusal)
    return None


def _require_recent(live: LiveGame, seat: Seat, turn: int, needs_turn: bool) -> None:
    now = live.record.turn
    oldest = now if needs_turn else min(seat.thread_turn, now - 1)
    if turn >= oldest:
        return
    if not live.prompt(seat):
        raise Refused("It is not your move.", legal="You will get a report when it is.")
    raise Refused(
        "These orders answer the report of an earlier turn, and the game has moved on.",
        legal="Here is the current report. Answer this one.",
    )


def _hide_undone_events(live: LiveGame, undone: list[Event]) -> None:
    """Keep the events that UNDO took back in the log, but let nobody hear of them."""
    for entry in reversed(live.entries(Entry.turn == live.record.turn)):
        events = EVENTS.validate_json(entry.events)
        for index in reversed(range(len(events))):
            if undone and events[index] == undone[-1]:
                events[index] = replace(undone.pop(), audience=(), kind=SKIPPED)
        entry.events = dump_events(events)
