"""A player's mail app, for `pbem demo` and `pbem play`: it reads a Maildir and presses Reply."""

from collections.abc import Callable
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from pbem.cli.saved_mail import text_of
from pbem.config import Settings
from pbem.mail.saved import delivery_order
from pbem.mail.transport.carrier import maildir_of

SendMail = Callable[[EmailMessage], None]
"""Sends a mail to the judge, and returns once all its answers are in the Maildirs."""


class Received:
    """A mail from the judge."""

    def __init__(self, raw: bytes) -> None:
        self.message = message_from_bytes(raw, policy=policy.default)
        self.subject = str(self.message["Subject"])
        self.text = text_of(raw)


class MailClient:
    def __init__(self, settings: Settings, address: str, send: SendMail) -> None:
        self.address = address
        self._judge = settings.address
        self._send = send
        self._folder = maildir_of(settings, address) / "new"
        self._seen = set(self._folder.glob("*"))
        self.mails: list[Received] = []
        """The mail that has arrived since this client was made, oldest first."""

    def collect(self) -> list[Received]:
        files = sorted(set(self._folder.glob("*")) - self._seen, key=delivery_order)
        self._seen.update(files)
        fresh = [Received(file.read_bytes()) for file in files]
        self.mails += fresh
        return fresh

    def begin(self, text: str) -> list[Received]:
        """Write a first mail, and say YES when the judge asks whether we really sent it."""
        self._send(self._mail(text, self._judge, "Hello"))
        return self.reply("YES")

    def reply(self, text: str) -> list[Received]:
        """Reply to the judge's latest mail, with its token. Return the judge's answers."""
        self._send(self.draft_reply(text))
        return self.collect()

    def draft_reply(self, text: str) -> EmailMessage:
        self.collect()
        last = self.mails[-1]
        quoted = "".join(f"> {line}\n" for line in last.text.splitlines())
        body = f"{text}\n\nOn {last.message['Date']}, {last.message['From']} wrote:\n{quoted}"
        mail = self._mail(body, last.message["Reply-To"] or self._judge, f"Re: {last.subject}")
        mail["In-Reply-To"] = last.message["Message-ID"]
        return mail

    def _mail(self, body: str, to: str, subject: str) -> EmailMessage:
        mail = EmailMessage()
        mail["From"] = self.address
        mail["To"] = to
        mail["Subject"] = subject
        mail["Date"] = formatdate()
        mail["Message-ID"] = make_msgid(domain=self.address.partition("@")[2])
        mail.set_content(body)
        return mail
