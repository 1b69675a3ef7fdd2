"""Keeps mail about a game back while a bot owes a move, so that each mail gets one reply."""

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from pbem.engine.match import adapter
from pbem.engine.report import Example, Examples
from pbem.service.drafts import REPORT, Content, Draft, Result
from pbem.service.matches.live_game import load_game
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, Outbox, OutboxState, Player, Seat

_CONTENTS = adapter(Content)
_GAMES_WITH_A_BOT_DUE = select(Seat.game_id).where(col(Seat.bot_due_at).is_not(None))
_DEFERRED = select(Outbox).where(Outbox.state == OutboxState.DEFERRED).order_by(col(Outbox.id))
_ONE_DEFERRED = select(Outbox.id).where(Outbox.state == OutboxState.DEFERRED).limit(1)
_READY = _DEFERRED.where(col(Outbox.game_id).not_in(_GAMES_WITH_A_BOT_DUE))


def is_bot_due(tx: Transaction, record: GameRecord) -> bool:
    return any(seat.bot_due_at for seat in load_game(tx, record).members)


def should_defer(tx: Transaction, draft: Draft) -> bool:
    is_plain = not (draft.expires_at or draft.held or draft.unasked or draft.farewell)
    return is_plain and draft.record is not None and is_bot_due(tx, draft.record)


def defer(tx: Transaction, draft: Draft) -> None:
    """Save a draft in the outbox, where it is not sent but survives a crash."""
    assert draft.record
    row = Outbox(
        to=draft.player.address,
        subject="",
        letter=_CONTENTS.dump_json(draft).decode(),
        priority=REPORT,
        game_id=draft.record.id,
        created_at=tx.now,
        state=OutboxState.DEFERRED,
        answers=draft.answers or "",
    )
    tx.add(row)


def restore(tx: Transaction, record: GameRecord) -> None:
    """Make a game's deferred mail drafts again, so that a bot's move is added to them."""
    _restore(tx, _DEFERRED.where(Outbox.game_id == record.id))


def restore_ready(tx: Transaction) -> None:
    """Make drafts again of all deferred mail whose game no longer waits for a bot."""
    if _any_deferred(tx):
        _restore(tx, _READY)
    for draft in tx.drafts:
        if draft.early_orders and draft.record and not is_bot_due(tx, draft.record):
            _hand_back_early_orders(draft)


def _any_deferred(tx: Transaction) -> bool:
    """Usually there is none. Asking this first saves a flush of the seats."""
    with tx.touching_only(Outbox):
        return tx.execute(_ONE_DEFERRED).first() is not None


def _hand_back_early_orders(draft: Draft) -> None:
    """List the orders that waited for a bot's move, which a pause or the like has prevented."""
    draft.result = Result.PARTLY
    draft.say("These orders were not run. Send them again when it is your move:", "bad")
    draft.lead.append(Examples(tuple(map(Example, draft.early_orders))))
    draft.early_orders = []


def _restore(tx: Transaction, which: SelectOfScalar[Outbox]) -> None:
    for row in reversed(tx.session.exec(which).all()):
        tx.session.delete(row)
        player = tx.first(Player, Player.address == row.to)
        if player is None:
            continue
        record = tx.get_one(GameRecord, row.game_id)
        draft = Draft(player, record, **vars(_CONTENTS.validate_json(row.letter)))
        later = tx.drafts.find(player.id, record)
        if later and later.answers is None:  # An answer to another mail stays a mail of its own.
            draft.merge(later)
            tx.drafts.remove(later)
        tx.drafts.put_first(draft)
