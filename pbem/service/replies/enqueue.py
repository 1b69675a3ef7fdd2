"""Turns a transaction's drafts into outbox rows, each with its token and its thread."""

from dataclasses import replace

from pbem.engine.events import WATCHER
from pbem.engine.report import Report
from pbem.service import players, tokens
from pbem.service.drafts import LETTERS, NOTICE, REMINDER, REPORT, Draft, Letter, Position
from pbem.service.errors import catch_fault
from pbem.service.matches import game_faults
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.matches.seats import seat_view
from pbem.service.replies import board_link, deferred, holding, seat_report
from pbem.service.replies.dice_audit import seed_commitment
from pbem.service.times import spell_time
from pbem.service.transaction import Transaction
from pbem.store.tables import GameStatus, Outbox, Seat

HOST_NOTICE = "Whoever hosts this judge can read its database, secrets included."
NO_HEADLINE = "The judge has your mail."
"""Heads a mail whose draft has neither a headline nor a subject."""


def write_replies(tx: Transaction) -> None:
    """Queue all that a transaction has drafted. It is the last step before the commit."""
    game_faults.halt_unloadable_games(tx)
    deferred.restore_ready(tx)
    while tx.drafts:
        draft = next(iter(tx.drafts))
        if not draft.is_empty and _is_welcome(tx, draft):
            _queue(tx, draft)
        tx.drafts.remove(draft)


def _is_welcome(tx: Transaction, draft: Draft) -> bool:
    if draft.farewell:
        return draft.player.confirmed or players.mails_left_today(tx, draft.player) > 0
    return players.may_write(tx, draft.player, unasked=draft.unasked)


def _queue(tx: Transaction, draft: Draft) -> None:
    if deferred.should_defer(tx, draft):
        deferred.defer(tx, draft)
        return
    player = draft.player
    if not (player.confirmed or draft.farewell) and players.mails_left_today(tx, player) == 1:
        draft.say("Reply to this mail: until you do, the judge will not write again today.")
    if draft.record is None:
        _add_row(tx, draft, None)
        return
    # A fault in one seat's report must not undo the turn, nor the mail to the other seats.
    with catch_fault(f"A report of {draft.record.name} could not be written") as caught:
        _add_row(tx, draft.copy(), load_game(tx, draft.record))
    if caught.fault:
        draft.say("The judge could not write your report, and has told the moderator.", "bad")
        _add_row(tx, draft, None)
        game_faults.note_game_fault(tx, draft.record.kind, "report", caught.fault)
        game_faults.halt_game(tx, draft.record, f"a report failed with {caught.fault}")


def _add_row(tx: Transaction, draft: Draft, live: LiveGame | None) -> None:
    """Write one outbox row. All that can raise in a game's code comes before any row changes."""
    player = draft.player
    record = draft.record
    seat = live.seat_of(player) if live and live.record.saved else None
    row = _envelope(tx, draft)
    told_before = seat.told if seat else 0
    turn = 0
    seed = ""
    if live and seat:
        report = _write_report(live, seat, draft, row)
        turn = seat.thread_turn
        seed = live.match.dice.seed
    else:
        report = _frame(draft, live)
    if record:
        row.subject = f"[{record.name}] {row.subject}"
    token = tokens.issue(tx, player, record, turn, seed, draft.held)
    player.letters += 1
    domain = tx.settings.address.partition("@")[2]
    row.message_id = f"<{token}.{player.letters}.{tx.now:%y%m%d%H%M%S}@{domain}>"
    letter = Letter(
        replace(report, footer=(*_how_to_reply(token), *report.footer)),
        game=record.kind if record else "",
        position=draft.position,
        plan=draft.plan,
        closing=tuple(draft.closing),
        notes=tuple(draft.notes),
        is_turn_report=draft.is_receipt or draft.starts_clock or draft.answers is None,
        is_receipt=draft.is_receipt,
        key=token,
        text_only=player.text_only,
        reply_to=tx.settings.tagged_address(token) if tx.settings.plus_addressing else "",
        in_reply_to=row.answers if draft.board_turn is None else "",
        is_answer=draft.answers is not None,
        result=draft.result,
    )
    if live and seat:
        _join_thread(live, seat, letter, row.message_id)
        if draft.close_ups:
            view = seat_view(live, seat).view
            letter.close_ups = tuple(draft.close_ups)
            letter.close_up_position = Position.of(live.game, view, [], with_tips=False)
        if draft.starts_clock and seat.due_at:
            letter.due = spell_time(seat.due_at, player.timezone)
        if tx.settings.web_url and letter.position:
            link = board_link.add_link(live, seat, player, told_before, row)
            letter.report = replace(letter.report, link=link)
        holding.hold_if_present(live, seat, draft, row, letter)
    row.letter = LETTERS.dump_json(letter).decode()
    tx.session.add(row)


def _envelope(tx: Transaction, draft: Draft) -> Outbox:
    return Outbox(
        to=draft.to or draft.player.address,
        subject=draft.subject or draft.headline.rstrip(".") or "From the judge",
        priority=REMINDER if draft.expires_at else NOTICE,
        game_id=draft.record.id if draft.record else None,
        expires_at=draft.expires_at,
        created_at=tx.now,
        answers=draft.answers or "",
        is_last=draft.farewell and draft.player.banned,
    )


def _write_report(live: LiveGame, seat: Seat, draft: Draft, row: Outbox) -> Report:
    """Write a mail to a seat, in the thread of its player-turn.

    A receipt stays in the thread of the turn that it ended, but its subject says how things
    stand now.
    """
    seen = seat_view(live, seat)
    takes_part = seen.prompt is not None or not live.under_way
    watches = seat.name == WATCHER and draft.up_to_date
    opens_thread = (takes_part or watches) and seat.thread_turn != live.record.turn
    if draft.with_report or opens_thread:
        seat_report.add_report(live, seat, seen, draft)
        row.priority = NOTICE if seat.name == WATCHER else REPORT
    elif draft.expires_at:
        seat_report.add_reminder(live, seat, seen, draft)
    row.subject = seat_report.subject(live, seat, seen, draft)
    if opens_thread:
        seat.thread_turn = live.record.turn
    if opens_thread or not seat.thread_subject:
        seat.thread_subject = row.subject
        seat.thread_root = ""
    if draft.starts_clock or draft.expires_at:
        row.clock_id = seat.id
    role = "watching" if seat.name == WATCHER else f"you are {live.game.seat_name(seat.name)}"
    playing = f"Playing: {', '.join(live.who(each) for each in live.seats)}."
    report = _frame(draft, live)
    return replace(
        report,
        masthead=f"{report.masthead} · {seen.turn.title} · {role}",
        footer=(playing, seed_commitment(live.match.dice.seed), *report.footer),
    )


def _frame(draft: Draft, live: LiveGame | None) -> Report:
    """A draft's words, under the name and colour of its game."""
    report = Report(
        draft.headline or draft.subject or NO_HEADLINE,
        lead=tuple(draft.lead),
        sections=tuple(draft.sections),
    )
    if live is None:
        return report
    masthead = f"{live.game.title} · {live.record.name}"
    footer = (HOST_NOTICE, live.game.credit)
    return replace(report, masthead=masthead, footer=footer, accent=live.game.accent)


def _how_to_reply(token: str) -> tuple[str, ...]:
    return (
        "Reply with your orders, one a line. HELP lists them all.",
        "If the judge does not know you by your reply, add this line to it:",
        f"KEY {token}",
    )


def _join_thread(live: LiveGame, seat: Seat, letter: Letter, message_id: str) -> None:
    """Thread a letter. The first one in a game's last thread gets the replay."""
    if seat.thread_root:
        letter.thread_root = seat.thread_root
        return
    seat.thread_root = message_id
    letter.in_reply_to = ""
    if letter.position and live.record.status == GameStatus.OVER:
        letter.replay_to = seat.told
