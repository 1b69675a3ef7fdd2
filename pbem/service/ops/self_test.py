"""Tests the mail set-up for `doctor`: the two logins, and a mail from the judge to itself."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from sqlmodel import col, select

from pbem.config import Settings
from pbem.mail.compose import Outgoing, compose
from pbem.mail.errors import TransportError, Undelivered
from pbem.mail.transport.carrier import Carrier, maildir_of
from pbem.mail.transport.imap import open_imap
from pbem.mail.transport.listener import Listener
from pbem.service.judge import Judge
from pbem.store.tables import Inbox

Search = Callable[[], str]
"""Says where the mail has arrived, or gives "" while it has not."""

_POLL_SECONDS = 0.5


def check_smtp(settings: Settings) -> None:
    """Raise TransportError unless mail could be sent now. Nothing is sent."""
    with closing(Carrier(settings)) as carrier:
        carrier.check()


def check_imap(settings: Settings) -> None:
    """Raise TransportError unless the judge can log in and open its folders. Nothing is read."""
    if not settings.imap_host:
        raise TransportError("No mailbox is configured. Set imap_host and imap_password.")
    with open_imap(settings) as imap:
        for folder in [settings.imap_folder, *imap.spam_folders()]:
            imap.examine(folder)


def mail_itself(judge: Judge, wait: float) -> str:
    """Send the test mail and say where it arrived, or raise TransportError. It is never run."""
    settings = judge.settings
    mark = f"pbem-doctor-{secrets.token_hex(8)}"
    domain = settings.address.partition("@")[2]
    to = settings.tagged_address("doctor") if settings.plus_addressing else settings.address
    text = "pbem doctor sent this to see whether it arrives."
    mail = Outgoing(
        settings.address, settings.name, to, mark, f"<{mark}@{domain}>", judge.clock(), text
    )
    tag_fix = ""
    if settings.plus_addressing:
        tag_fix = (
            f" If {settings.address} gets mail but {to} does not, set plus_addressing = false."
        )
    with ExitStack() as stack:
        if not settings.smtp_host:
            search = _in_maildir(settings, to, mark.encode())
        elif settings.imap_host:
            search = stack.enter_context(_in_mailbox(settings, mark.encode()))
        else:
            search = stack.enter_context(_in_inbox(judge, mark.encode()))
        try:
            with closing(Carrier(settings)) as carrier:
                carrier.send(compose(mail), to)
        except Undelivered as error:
            fix = "" if error.cause == "server" else tag_fix
            raise TransportError(f"A mail to {to} was not sent. {error.reason}{fix}") from None
        give_up = time.monotonic() + wait
        while not (place := search()) and time.monotonic() < give_up:
            time.sleep(_POLL_SECONDS)
    if place:
        return f"A mail to {to} arrived {place}."
    raise TransportError(
        f"A mail to {to} was sent, and did not arrive in {wait:g} s. "
        f"Check that mail to that address reaches the judge, or give a longer --wait.{tag_fix}"
    )


def _in_maildir(settings: Settings, to: str, mark: bytes) -> Search:
    def search() -> str:
        for path in maildir_of(settings, to).glob("new/*"):
            if mark in path.read_bytes():
                path.unlink()
                return "in its Maildir"
        return ""

    return search


@contextmanager
def _in_mailbox(settings: Settings, mark: bytes) -> Iterator[Search]:
    with open_imap(settings) as imap:
        read = {}
        for folder in (settings.imap_folder, *imap.spam_folders()):
            imap.examine(folder)
            read[folder] = imap.last_uid()

        def search() -> str:
            for folder, last in read.items():
                imap.examine(folder)
                for uid in imap.uids_after(last):
                    if mark in imap.read(uid, only_header=True):
                        return f"in the folder {folder}"
            return ""

        yield search


@contextmanager
def _in_inbox(judge: Judge, mark: bytes) -> Iterator[Search]:
    """Give a function that looks for the test mail in the inbox. Listen, if no judge does."""
    since = judge.clock()
    own = select(Inbox.raw).where(col(Inbox.received_at) >= since)

    def search() -> str:
        with judge.database.reading() as session:
            return "in the inbox" if any(mark in raw for raw in session.exec(own)) else ""

    listener = Listener(judge.settings, lambda raw, _, to: judge.receive(raw, max(to, key=len)))
    with suppress(TransportError):
        listener.start()
    try:
        yield search
    finally:
        listener.stop()
