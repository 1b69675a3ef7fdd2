"""Stores each mail once, however often it is delivered (commit 1), and finds the next to handle."""

import hashlib
import re
from datetime import datetime

from sqlalchemy import bindparam
from sqlalchemy.orm import defer
from sqlmodel import col, func, select, update

from pbem.mail.reading.incoming import MAX_BYTES, Head, Incoming, read_head
from pbem.service import players
from pbem.service.errors import catch_fault
from pbem.service.matches import incidents
from pbem.service.replies.enqueue import write_replies
from pbem.service.transaction import Transaction
from pbem.store.tables import Inbox, InboxState, Outbox, OutboxState

KEPT_BYTES = 16_000
"""How much is kept of a mail that the judge did not act on. It is enough to see what it was."""
HEAD_BYTES = 256_000
"""How much is read of an automatic or oversize mail. A bounce gives its reason at the start."""

_WAITING = select(Inbox).where(Inbox.state == InboxState.WAITING)
_OLDEST_WAITING = _WAITING.order_by(col(Inbox.id)).limit(1)
_WITHOUT_BYTES = defer(Inbox.raw)  # type: ignore[arg-type]
_WAITING_BY_ID = _WAITING.where(Inbox.id == bindparam("id")).options(_WITHOUT_BYTES)
_BY_DIGEST = select(Inbox).where(Inbox.digest == bindparam("digest")).options(_WITHOUT_BYTES)

# By Message-ID alone. Given the address too, SQLite would read every mail to that address.
_SENT_AS = (
    select(Outbox.to, Outbox.text)
    .where(Outbox.message_id == bindparam("id"), Outbox.text != "")
    .where(Outbox.state != OutboxState.SEEN)
    .order_by(col(Outbox.id))
)


def new_row(
    raw: bytes,
    received: datetime,
    *,
    recipient: str = "",
    spam: bool = False,
    oversize: bool = False,
) -> Inbox:
    """Make a mail's row. This reads all its bytes, so call it before taking the lock."""
    if len(raw) > MAX_BYTES:
        raw = raw[:HEAD_BYTES]
        oversize = True
    head = read_head(raw)
    is_automatic = head.kind != "human" and not head.from_list
    return Inbox(
        digest=_digest(head, raw, recipient),
        raw=raw[:HEAD_BYTES] if is_automatic else raw,
        sender=head.sender,
        recipient=recipient,
        received_at=received,
        spam=spam,
        oversize=oversize and not is_automatic,
    )


def store_mail(tx: Transaction, row: Inbox) -> None:
    """Put a mail in the inbox. One that the database refuses is dropped, and moderators told."""
    with catch_fault(f"A mail from {row.sender[:100]!r} is dropped") as caught, tx.savepoint():
        _add_once(tx, row)
        tx.session.flush()
    if caught.fault:
        incidents.report_dropped(tx, caught.fault)
        write_replies(tx)


def _add_once(tx: Transaction, row: Inbox) -> None:
    """Add a mail, unless it is there already. A banned sender's is never read."""
    if players.is_banned_sender(tx, row.sender):
        row.raw = row.raw[:KEPT_BYTES]
        row.state = InboxState.HANDLED
    known = tx.session.exec(_BY_DIGEST, params={"digest": row.digest}).first()
    if known is None:
        tx.session.add(row)
    elif known.spam and not row.spam and not known.authenticated:
        known.spam = False  # Someone has moved it out of the spam folder.
        if known.state == InboxState.HANDLED:
            known.raw = row.raw
            known.state = row.state


def is_from_a_person(row: Inbox, mail: Incoming, *, has_token: bool) -> bool:
    """Whether a mail may be obeyed and answered. Spam and list mail need a token for that."""
    if not mail.head.sender or (row.spam and not has_token):
        return False
    return mail.kind == "human" or (mail.from_list and has_token)


def keep_only_start(tx: Transaction, row: Inbox) -> None:
    """Delete all but the start of a mail that will not be acted on."""
    long = update(Inbox).where(col(Inbox.id) == row.id, func.length(Inbox.raw) > KEPT_BYTES)
    cut = long.values(raw=func.substr(Inbox.raw, 1, KEPT_BYTES))
    tx.session.exec(cut.execution_options(synchronize_session=False))


def _digest(head: Head, raw: bytes, recipient: str) -> str:
    """Hash what two deliveries of one mail share, since each server on the way adds headers."""
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    end_of_header = re.search(rb"\n\r?\n", raw)
    start = end_of_header.end() if end_of_header else len(raw)
    own = re.findall(
        rb"(?im)^(?:to|date|subject|in-reply-to):[^\r\n]*", raw[: min(start, HEAD_BYTES)]
    )
    identity = [head.message_id.encode()] if head.message_id else [recipient.encode(), *own]
    digest = hashlib.sha256(b"\0".join([head.sender.encode(), *identity, b""]))
    digest.update(raw[start:].translate(None, b"\r").strip())
    return digest.hexdigest()


def next_waiting(tx: Transaction) -> Inbox | None:
    return tx.session.exec(_OLDEST_WAITING).first()


def quotable(tx: Transaction, head: Head) -> list[str]:
    """The text of the judge's mail that this one answers, or else of its latest to the sender."""
    named = tx.execute(_SENT_AS, id=head.in_reply_to) if head.in_reply_to else ()
    if answered := [mail.text for mail in named if mail.to == head.sender]:
        return answered
    texts = select(Outbox.text).where(Outbox.to == head.sender, Outbox.state != OutboxState.SEEN)
    latest = texts.order_by(col(Outbox.created_at).desc(), col(Outbox.id).desc()).limit(2)
    return list(tx.session.exec(latest).all())


def claim(tx: Transaction, mail_id: int) -> Inbox | None:
    """Fetch a mail to be handled, unless it has been deleted or handled meanwhile."""
    return tx.session.exec(_WAITING_BY_ID, params={"id": mail_id}).first()
