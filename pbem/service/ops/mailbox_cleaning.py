"""Deletes old mail from the IMAP mailbox, if `imap_delete_old` is set."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from threading import Event

from sqlmodel import col, func, select

from pbem.mail.errors import TransportError
from pbem.mail.transport.imap import Imap, open_imap
from pbem.mail.transport.poller import Position, fetch
from pbem.service.inbound.inbox import new_row
from pbem.service.judge import KEEP_MAIL, Judge
from pbem.store.tables import Inbox, InboxState, Office

log = logging.getLogger(__name__)

_EVERY = timedelta(days=1)


def clean_mailbox(judge: Judge, stopping: Event | None = None) -> None:
    """Once a day, delete the old mail that the judge has handled. A failure is only logged."""
    settings = judge.settings
    since = _start_cleaning(judge) if settings.imap_host and settings.imap_delete_old else None
    if since is None:
        return
    deleted = 0
    try:
        with open_imap(settings) as imap:
            for mail in _old_mails(judge, imap, since):
                if stopping and stopping.is_set():
                    break
                if _is_finished(judge, imap, mail):
                    imap.delete(mail.uid)
                    deleted += 1
    except TransportError as error:
        log.warning("Deleting old mail failed, and will be tried again in a day: %s", error)
    log.info("Old mails deleted from the mailbox: %d", deleted)


def _start_cleaning(judge: Judge) -> datetime | None:
    """Claim today's cleaning, and give the time of the judge's first mail. None if not due."""
    with judge.writing() as tx:
        office = tx.session.get_one(Office, 1)
        last = office.mailbox_tidied_at
        if last and abs(tx.now - last) < _EVERY:
            return None
        office.mailbox_tidied_at = tx.now
        return tx.session.exec(select(func.min(Inbox.received_at))).one()


def _old_mails(judge: Judge, imap: Imap, since: datetime) -> Iterator[Position]:
    """Open each folder in turn, and list the mails that may be old enough."""
    for folder in (judge.settings.imap_folder, *imap.spam_folders()):
        validity, _ = imap.examine(folder, readonly=False)
        for uid in imap.uids_between(since, judge.clock() - KEEP_MAIL):
            yield Position(folder, validity, uid)


def _is_finished(judge: Judge, imap: Imap, mail: Position) -> bool:
    """Whether this very mail, known by its digest, is old and has been handled."""
    try:
        fetched = fetch(imap, judge.settings, mail.uid, mail)
    except TransportError:
        imap.has(mail.uid)  # This raises, and so ends the cleaning, if the connection is lost.
        return False
    if fetched is None or judge.clock() - fetched.received < KEEP_MAIL:
        return False
    digest = new_row(fetched.raw, fetched.received).digest
    is_handled = col(Inbox.state).in_((InboxState.HANDLED, InboxState.CLEARED))
    with judge.reading() as tx:
        return tx.count(Inbox, Inbox.digest == digest, is_handled) > 0
