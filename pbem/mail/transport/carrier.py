"""Sends mail by SMTP or, if no server is set, into one Maildir for each recipient."""

import mailbox
import smtplib
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import quote

from pbem.config import Settings
from pbem.mail.compose import with_ascii_domain
from pbem.mail.errors import (
    Cause,
    TransportError,
    Undelivered,
    blames_address,
    blames_size,
    quotable,
    unreachable,
)
from pbem.mail.reading.mime import LONGEST_ADDRESS
from pbem.mail.transport.oauth import access_token, login_refused, xoauth2
from pbem.mail.transport.security import signed, tls_context

_SHORT_LOGIN = 340  # A longer one, in base64, would overrun the AUTH line (RFC 4954 4).
_FIX = "Check the SMTP login, that the account may send as `address`, and daily_budget."


def refusal(stage: str, code: int, said: str) -> Undelivered:
    """`stage` is what was refused: the "sender", the "recipient" or the "mail"."""
    reason = f"The SMTP server refused the {stage} ({code} {said})."
    temporary = code < 500
    if stage != "sender" and blames_address(said):
        return Undelivered(reason, "address", temporary=temporary)
    if not temporary and blames_size(said):
        return Undelivered(reason, "size")
    cause: Cause = "server" if stage == "sender" else "other"
    return Undelivered(reason if temporary else f"{reason} {_FIX}", cause, temporary=temporary)


class Carrier:
    """Sends mail. It connects for the first, and keeps the connection for the next."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._smtp: smtplib.SMTP | None = None

    def send(self, raw: bytes, to: str) -> None:
        """Send one mail to one recipient, or raise Undelivered."""
        check_address(to)
        if not self._settings.smtp_host:
            _write_to_maildir(raw, maildir_of(self._settings, to))
            return
        # smtplib fixes line ends only in text, and a bare LF breaks both SMTP and the signature.
        raw = b"".join(line + b"\r\n" for line in raw.splitlines())
        with self._explained("server"):
            raw = signed(raw, self._settings)
            smtp = self._connection()
            sender = with_ascii_domain(self._settings.address)
            to = with_ascii_domain(to)
            options = _options(smtp, raw, sender, to)
        with self._explained("other"):  # If the server hangs up now, this mail may be the cause.
            smtp.sendmail(sender, [to], raw, options)

    def check(self) -> None:
        """Raise TransportError unless mail could be sent now. Nothing is sent."""
        if not self._settings.smtp_host:
            folder = self._settings.data / "mail"
            with _writing_to(folder):
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            return
        with self._explained("server"):
            smtp = self._connection()
            sender = with_ascii_domain(self._settings.address)
            code, said = smtp.mail(sender, _options(smtp, b"", sender, ""))
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, said, sender)

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError):
                self._smtp.quit()
        self._drop()

    def _drop(self) -> None:
        if self._smtp:
            self._smtp.close()
        self._smtp = None

    def _connection(self) -> smtplib.SMTP:
        # Servers hang up on an idle client, which is not a failure.
        with suppress(OSError):
            if self._smtp and self._smtp.noop()[0] == 250:
                return self._smtp
        self._drop()
        smtp = self._smtp = _connect(self._settings)
        smtp.ehlo_or_helo_if_needed()
        if self._settings.smtp_security == "starttls":
            smtp.starttls(context=tls_context(self._settings))
            smtp.ehlo_or_helo_if_needed()  # RFC 3207 4.2
        _log_in(smtp, self._settings)
        return smtp

    @contextmanager
    def _explained(self, cause: Cause) -> Iterator[None]:
        """Turn each failure into Undelivered. `cause` is for a failure that is not a refusal."""
        settings = self._settings
        try:
            yield
        except smtplib.SMTPRecipientsRefused as error:
            code, said = next(iter(error.recipients.values()))
            raise refusal("recipient", code, quotable(said, settings)) from None
        except (smtplib.SMTPSenderRefused, smtplib.SMTPDataError) as error:
            stage = "mail" if isinstance(error, smtplib.SMTPDataError) else "sender"
            raise refusal(stage, error.smtp_code, quotable(error.smtp_error, settings)) from None
        except Undelivered:
            raise
        except (OSError, TransportError, UnicodeError) as error:
            self._drop()
            if isinstance(error, TransportError):
                raise Undelivered(str(error), cause) from None
            raise Undelivered(unreachable("smtp", error, settings), cause) from None


def _connect(settings: Settings) -> smtplib.SMTP:
    place = settings.smtp_host, settings.smtp_port
    timeout = settings.timeout_seconds
    if settings.smtp_security == "tls":
        return smtplib.SMTP_SSL(*place, timeout=timeout, context=tls_context(settings))
    return smtplib.SMTP(*place, timeout=timeout)


def _log_in(smtp: smtplib.SMTP, settings: Settings) -> None:
    if not (settings.smtp_oauth or settings.smtp_password):
        return
    if not smtp.has_extn("auth"):
        raise TransportError(
            "The SMTP server offers no login. Most offer one only under TLS: check smtp_security "
            "and smtp_port. If it needs none, remove smtp_password and smtp_oauth."
        )
    user = settings.smtp_user or settings.address
    password = settings.smtp_password
    secret = access_token(settings) if settings.smtp_oauth else password.get_secret_value()
    try:
        if settings.smtp_oauth:
            short = len(user + secret) <= _SHORT_LOGIN
            smtp.auth("XOAUTH2", xoauth2(user, secret), initial_response_ok=short)
        elif (user + secret).isascii():
            smtp.login(user, secret)
        else:  # RFC 4616 allows UTF-8, but smtplib does not.
            plain = b64encode(f"\0{user}\0{secret}".encode()).decode()
            code, said = smtp.docmd("AUTH", f"PLAIN {plain}")
            if code != 235:
                raise smtplib.SMTPAuthenticationError(code, said)
    except smtplib.SMTPAuthenticationError as error:
        said = f"{error.smtp_code} {quotable(error.smtp_error, settings, secret)}".encode()
        raise login_refused("smtp", said, settings, secret) from None


def _options(smtp: smtplib.SMTP, raw: bytes, sender: str, to: str) -> list[str]:
    """Declare 8-bit content (RFC 6152) and UTF-8 addresses or headers (RFC 6531)."""
    options = ["BODY=8BITMIME"] if not raw.isascii() and smtp.has_extn("8bitmime") else []
    if (sender + to).isascii() and raw.partition(b"\r\n\r\n")[0].isascii():
        return options
    if smtp.has_extn("smtputf8"):
        return [*options, "SMTPUTF8"]
    if (sender + to).isascii():
        return options
    reason = "The SMTP server takes only ASCII addresses: it does not offer SMTPUTF8."
    raise Undelivered(reason, "address" if sender.isascii() else "server")


def maildir_of(settings: Settings, address: str) -> Path:
    """DATA/mail/<address>, with slashes and a leading dot escaped so that it stays there."""
    name = "".join(c if c.isalnum() else quote(c, safe="@+='") for c in address.lower())
    return settings.data / "mail" / (f"%2E{name[1:]}" if name.startswith(".") else name)


def check_address(text: str) -> None:
    """Raise Undelivered unless this is one address that mail can be sent to."""
    with suppress(ValueError):
        local, _, domain = with_ascii_domain(text).rpartition("@")
        is_short = len(text.encode()) <= LONGEST_ADDRESS
        if is_short and local and domain and parseaddr(text)[1] == text:
            return
    raise Undelivered("The recipient is not a valid mail address.", "address")


def _write_to_maildir(raw: bytes, folder: Path) -> None:
    if len(folder.name.encode()) > LONGEST_ADDRESS:
        raise Undelivered("The address is too long to name a Maildir.", "address")
    with _writing_to(folder.parent):
        # Maildir makes these only along with the folder, so a crash between would leave it broken.
        for part in ("tmp", "new", "cur"):
            (folder / part).mkdir(0o700, parents=True, exist_ok=True)
        mailbox.Maildir(folder).add(raw.replace(b"\r", b""))  # `compose` writes no CR but in CRLF.


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, mailbox.Error) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        fix = "Check its owner and the disk's free space."
        raise Undelivered(f"Cannot write to {folder}: {cause}. {fix}", "server") from None
