"""Stores orders from the board as a mail, so that they are run exactly as a mail's are."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import EmailMessage

from sqlmodel import col, select

from pbem.engine.orders import Refused
from pbem.service import tokens
from pbem.service.board.sight import seat_in
from pbem.service.inbound import inbox
from pbem.service.inbound.screening import OUT_OF_DATE
from pbem.service.matches.seats import position_version
from pbem.service.replies import holding
from pbem.service.transaction import Store, Transaction
from pbem.store.tables import Inbox, InboxState, Outbox, OutboxState, Player

_LATEST_LETTERS = 6


class OutOfDate(Refused):
    """The page shows a position that has since changed."""


@dataclass(frozen=True)
class Sending:
    """One press of Play. Sent again, it is the same mail, and so acts only once."""

    key: str
    """A random value from the page."""
    lines: Sequence[str]
    game: str = ""
    version: str = ""
    """Of the position that the lines were written for. It is "" for an invitation."""
    confirms: int = 0
    """The number of the judge's letter that asked for a YES, if this gives one."""


def send(store: Store, player: Player, sending: Sending) -> tuple[int, str]:
    """Store the mail (commit 1), unless it is there already. Give its id and its Message-ID."""
    mail = EmailMessage()
    mail["From"] = player.address
    mail["To"] = store.settings.address
    identity = hashlib.sha256(repr((player.id, sending)).encode()).hexdigest()[:32]
    message_id = f"<{identity}@board.invalid>"
    mail["Message-ID"] = message_id
    mail.set_content("\n".join(sending.lines))
    row = inbox.new_row(mail.as_bytes(), store.clock())
    row.board_version = sending.version
    with store.writing() as tx:
        if known := tx.first(Inbox, Inbox.digest == row.digest):
            return known.id, message_id
        row.recipient = tx.settings.tagged_address(_token(tx, player, sending))
        return tx.add(row).id, message_id


def _token(tx: Transaction, player: Player, sending: Sending) -> str:
    """The token that a reply to the right mail would have had."""
    if sending.confirms:
        latest = letters_to(tx, player)
        if asked := next((row for row in latest if row.number == sending.confirms), None):
            return asked.token
        raise Refused("That question is too old.", legal="Send the command again.")
    if not sending.game:
        return tokens.issue(tx, player, None, 0, "", None)
    live, seat = seat_in(tx, player, sending.game)
    if not (live.record.saved and sending.version):
        return tokens.issue(tx, player, live.record, 0, "", None)
    if sending.version != position_version(live, seat):
        raise OutOfDate(OUT_OF_DATE)
    if tx.settings.web_url:
        holding.note_presence(tx, player, seat)
    return tokens.issue(tx, player, live.record, live.record.turn, live.match.dice.seed, None)


def find_answer(tx: Transaction, player: Player, mail_id: int, message_id: str) -> Outbox | None:
    """The judge's answer to a stored mail, or None while the judge or a bot is at work on it."""
    # The inbox is read first, because one commit marks a mail handled and writes its answer.
    if tx.count(Inbox, Inbox.id == mail_id, Inbox.state == InboxState.WAITING):
        return None
    answer = tx.first(Outbox, Outbox.to == player.address, Outbox.answers == message_id)
    if answer is None:
        raise Refused(
            "The judge did not run this: it has had too many such mails from you lately.",
            legal="Send something different, or try again in an hour.",
        )
    return None if answer.state == OutboxState.DEFERRED else answer


def letters_to(tx: Transaction, player: Player, game_id: int | None = None) -> Sequence[Outbox]:
    """The latest letters to a player, newest first. A reminder is not one of them."""
    query = select(Outbox).where(
        Outbox.to == player.address,
        Outbox.state != OutboxState.DEFERRED,
        col(Outbox.expires_at).is_(None),
    )
    if game_id:
        query = query.where(Outbox.game_id == game_id)
    newest_first = query.order_by(col(Outbox.created_at).desc(), col(Outbox.id).desc())
    return tx.session.exec(newest_first.limit(_LATEST_LETTERS)).all()
