"""One IMAP connection. It names mail by UID, and explains failures as TransportError."""

import logging
import selectors
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from pbem.config import Settings
from pbem.mail.errors import TransportError, quotable, unreachable
from pbem.mail.transport.oauth import access_token, login_refused, xoauth2
from pbem.mail.transport.security import tls_context

_SPAM_NAMES = {"spam", "junk", "junk email", "junk e-mail", "junk mail", "bulk", "bulk mail"}
_HEADER_BYTES = 256 * 1024

# At DEBUG imapclient logs all that passes: mail, tokens and SASL answers.
logging.getLogger("imapclient").setLevel(logging.WARNING)


class Imap:
    def __init__(self, client: Any, settings: Settings) -> None:
        self._client = client
        self._settings = settings
        self._empty = True

    def spam_folders(self) -> list[str]:
        """Those set; or else those marked \\Junk (RFC 6154) or named as spam folders are."""
        with _explained(self._settings):
            found = self._settings.imap_spam_folders or [
                name
                for flags, delimiter, name in self._client.list_folders()
                if _is_spam({flag.lower() for flag in flags}, delimiter, name)
            ]
        return [name for name in found if name != self._settings.imap_folder]

    def examine(self, folder: str, *, readonly: bool = True) -> tuple[int, int]:
        """Open a folder, by default read-only. Give its UIDVALIDITY and its next UID."""
        with _explained(self._settings):
            try:
                status = self._client.select_folder(folder, readonly=readonly)
            except IMAPClientAbortError:
                raise
            except IMAPClientError as error:
                raise TransportError(
                    f"Cannot open the IMAP folder {folder} ({quotable(error, self._settings)}). "
                    "Check imap_folder and imap_spam_folders."
                ) from None
        self._empty = not status[b"EXISTS"]
        return status[b"UIDVALIDITY"], status.get(b"UIDNEXT", 2**32)

    def last_uid(self) -> int:
        return max(self._search("UID", "*"), default=0)

    def uids_after(self, last: int) -> list[int]:
        # n:* holds the last mail even when its UID is below n (RFC 9051 6.4.9).
        return [uid for uid in self._search("UID", f"{last + 1}:*") if uid > last]

    def uids_around(self, since: datetime) -> list[int]:
        """All mail received since then, and some before: SINCE knows only the server's days."""
        return self._search("SINCE", (since - timedelta(days=1)).date())

    def uids_between(self, since: datetime, before: datetime) -> list[int]:
        """All mail received between two times, and some on the days around them."""
        day = timedelta(days=1)
        return self._search("SINCE", (since - day).date(), "BEFORE", (before + 2 * day).date())

    def delete(self, uid: int) -> None:
        """Delete one mail. A plain EXPUNGE would also remove any that a person has marked."""
        with _explained(self._settings):
            if not self._client.has_capability("UIDPLUS"):
                raise TransportError(
                    "The IMAP server cannot delete single mails, as it has no UIDPLUS. "
                    "Turn imap_delete_old off."
                )
            self._client.delete_messages([uid], silent=True)
            self._client.uid_expunge([uid])

    def has(self, uid: int) -> bool:
        return uid in self._search("UID", uid)

    def arrival(self, uid: int) -> tuple[datetime, int]:
        """When a mail was received, and its size."""
        items = self._fetch(uid, "INTERNALDATE", "RFC822.SIZE")
        received = items.get(b"INTERNALDATE") or datetime.now(UTC)
        return received.astimezone(UTC), items.get(b"RFC822.SIZE", 0)

    def read(self, uid: int, *, only_header: bool) -> bytes:
        item = f"BODY.PEEK[HEADER]<0.{_HEADER_BYTES}>" if only_header else "BODY.PEEK[]"
        for name, text in self._fetch(uid, item).items():
            if name.startswith(b"BODY[") and isinstance(text, bytes) and text:
                return text
        raise TransportError(f"The IMAP server sent no text for UID {uid}.")

    def can_idle(self) -> bool:
        with _explained(self._settings):
            return bool(self._client.has_capability("IDLE"))

    def idle(self, seconds: float) -> None:
        """Wait until the open folder changes, or the time is up."""
        # Not idle_check, which reports a closed connection as no change. Ending the IDLE reads
        # what was said, and it times out if the connection has silently died.
        with _explained(self._settings), selectors.DefaultSelector() as selector:
            self._client.idle()
            selector.register(self._client.socket(), selectors.EVENT_READ)
            selector.select(seconds)
            self._client.idle_done()

    def hang_up(self) -> None:
        """From any thread: end whatever wait the connection is in."""
        with suppress(OSError):
            # SSLSocket.shutdown would take the TLS layer away under the thread that is using it.
            socket.socket.shutdown(self._client.socket(), socket.SHUT_RDWR)

    def _search(self, *criteria: object) -> list[int]:
        if self._empty:  # Some servers refuse * in an empty folder.
            return []
        with _explained(self._settings):
            return sorted(self._client.search(list(criteria)))

    def _fetch(self, uid: int, *items: str) -> dict[bytes, Any]:
        try:
            return dict(self._client.fetch([uid], items).get(uid, {}))
        except (OSError, IMAPClientError) as error:
            said = quotable(error, self._settings)
            raise TransportError(f"The IMAP server did not send UID {uid} ({said}).") from None


@contextmanager
def open_imap(settings: Settings) -> Iterator[Imap]:
    """Connect and log in."""
    context = None if settings.imap_security == "none" else tls_context(settings)
    with _explained(settings):
        client = IMAPClient(
            settings.imap_host,
            settings.imap_port,
            ssl=settings.imap_security == "tls",
            ssl_context=context,
            timeout=settings.timeout_seconds,
        )
    client.normalise_times = False  # Or INTERNALDATE would come as naive local time.
    try:
        with _explained(settings):
            if settings.imap_security == "starttls":
                client.starttls(context)
            _log_in(client, settings)
        yield Imap(client, settings)
        # Only after success: on a dead connection LOGOUT would wait out another timeout.
        with suppress(OSError, IMAPClientError):
            client.logout()
    finally:
        with suppress(OSError):
            client.shutdown()


def _log_in(client: Any, settings: Settings) -> None:
    user = settings.imap_user or settings.address
    password = settings.imap_password
    secret = access_token(settings) if settings.imap_oauth else password.get_secret_value()
    try:
        if settings.imap_oauth:
            client.sasl_login("XOAUTH2", xoauth2(user, secret))
        elif client.has_capability("AUTH=PLAIN"):  # Unlike LOGIN, it carries any character.
            client.plain_login(user, secret)
        elif client.has_capability("LOGINDISABLED"):  # RFC 9051 6.2.3
            raise TransportError(
                "The IMAP server takes no password on this connection. "
                "Set imap_security to tls or starttls, or log in with imap_oauth."
            )
        else:
            client.login(user, secret)
    except (IMAPClientError, UnicodeError) as error:
        said = "it takes only ASCII" if isinstance(error, UnicodeError) else error
        raise login_refused("imap", said, settings, secret) from None


def _is_spam(flags: set[bytes], delimiter: bytes | None, name: str) -> bool:
    if flags & {b"\\noselect", b"\\nonexistent"}:
        return False
    *parents, leaf = name.lower().split(delimiter.decode()) if delimiter else [name.lower()]
    at_top = parents in ([], ["inbox"], ["[gmail]"], ["[google mail]"])
    return b"\\junk" in flags or (at_top and leaf in _SPAM_NAMES)


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (OSError, IMAPClientError, UnicodeError) as error:
        raise TransportError(unreachable("imap", error, settings)) from None
