"""Holds mail back from a player who is at the board, and drops what they have seen there.

They get one receipt a turn. Whatever they do not see is sent a few minutes later.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta

from sqlalchemy import bindparam
from sqlmodel import col, update

from pbem.service.drafts import LETTERS, Draft, Letter
from pbem.service.matches.live_game import LiveGame
from pbem.service.transaction import Transaction
from pbem.store.tables import HELD, Outbox, OutboxState, Player, Seat

HOLD = timedelta(minutes=2)
"""How long a player counts as present, and how long a mail waits. A board calls every minute."""

_RELEASE_DUE = (
    update(Outbox)
    .where(col(Outbox.state).in_(HELD), col(Outbox.not_before) <= bindparam("now"))
    .values(state=OutboxState.QUEUED, not_before=None)
)


def hold_if_present(live: LiveGame, seat: Seat, draft: Draft, row: Outbox, letter: Letter) -> None:
    """Decide whether a new letter to a seat waits."""
    if seat.present_until is None:
        return
    tx = live.tx
    held = _held(tx, draft.player, seat)
    receipts = [each for each in held if each.state == OutboxState.SEEN_RECEIPT]
    letter.is_receipt |= _take_over(tx, receipts, letter)
    if seat.present_until > tx.now and _may_wait(live, draft):
        row.state = OutboxState.HELD
        row.not_before = tx.now + HOLD
        return
    for earlier in held:
        if earlier.state in HELD:
            earlier.state = OutboxState.QUEUED
            earlier.not_before = None


def _may_wait(live: LiveGame, draft: Draft) -> bool:
    """A game's last mail, the answer to a real mail, and the receipt that ends a turn all go."""
    if not live.under_way or draft.held or draft.expires_at or draft.close_ups:
        return False
    if draft.board_turn is None:
        return draft.answers is None and draft.position is not None
    return not draft.is_receipt or draft.board_turn == live.record.turn


def _take_over(tx: Transaction, receipts: Sequence[Outbox], letter: Letter) -> bool:
    """Move the events of seen receipts into a new report, and say whether there were any."""
    if letter.position is None or not receipts:
        return False
    positions = (LETTERS.validate_json(row.letter).position for row in receipts)
    events = [event for position in positions if position for event in position.events]
    letter.position.events[:0] = events
    letter.old_events = len(events)
    for row in receipts:
        _drop(tx, row)
    return True


def note_presence(tx: Transaction, player: Player, seat: Seat, seen: Collection[int] = ()) -> None:
    """Note that a player is at the board, and has seen the letters with these numbers."""
    seat.present_until = tx.now + HOLD
    for row in _held(tx, player, seat):
        if row.number in seen and LETTERS.validate_json(row.letter).is_receipt:
            row.state = OutboxState.SEEN_RECEIPT
        elif row.number in seen:
            _drop(tx, row)
        if row.state == OutboxState.SEEN_RECEIPT:
            row.not_before = seat.present_until


def release_due(tx: Transaction) -> None:
    """Queue the held mail that has waited long enough. Call it before loading any mail."""
    tx.execute(_RELEASE_DUE, now=tx.now)


def _held(tx: Transaction, player: Player, seat: Seat) -> Sequence[Outbox]:
    own = Outbox.to == player.address, Outbox.game_id == seat.game_id
    return tx.all(Outbox, col(Outbox.state).in_(HELD), *own)


def _drop(tx: Transaction, row: Outbox) -> None:
    row.state = OutboxState.SEEN
    row.sent_at = tx.now
    row.not_before = None
