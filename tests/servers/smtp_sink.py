"""An SMTP server that keeps what it is sent, and misbehaves on request."""

from base64 import b64decode
from dataclasses import dataclass
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult

from tests.servers.programs import HOST, free_port, wait_for

PASSWORD = "smtp-password-1"
QUOTA = "550 5.4.5 Daily user sending limit exceeded"


@dataclass
class Received:
    raw: bytes
    sender: str
    to: list
    options: list
    peer: tuple

    @property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)


class _Server(SMTP):
    line_length_limit = 12288  # RFC 4954 4, for long OAuth2 tokens.


class _Controller(Controller):
    def factory(self):
        return _Server(self.handler, **self.SMTP_kwargs)


class SmtpSink:
    """`mails` is what it accepted; `offered` also has those refused at DATA."""

    def __init__(self, certificate):
        self.certificate, self.port = certificate, free_port()
        self.mails, self.offered = [], []
        self.security, self.password, self.token_server = "none", None, None
        self.smtputf8 = True
        self._refusals = []
        self._controller = None

    def settings(self):
        """Keyword arguments for Settings that make the judge send here."""
        secure = {} if self.security == "none" else {"ca_file": self.certificate.file}
        login = {"smtp_password": self.password} if self.password else {}
        where = {"smtp_host": HOST, "smtp_port": self.port, "smtp_security": self.security}
        return where | secure | login

    def refuse(self, reply, at="DATA", to=None, times=float("inf")):
        """Give this reply to MAIL, RCPT or DATA; to everyone or one recipient."""
        self._refusals.append({"reply": reply, "at": at, "to": to, "times": times})

    def relent(self):
        self._refusals.clear()

    def require(self, security="starttls", password=PASSWORD, token_server=None):
        """Insist on "tls" or "starttls", and on a login by password or that server's tokens."""
        self.security, self.password, self.token_server = security, password, token_server
        self.restart()

    def to(self, address):
        return [mail for mail in self.mails if address in mail.to]

    def wait_for(self, count, seconds=30):
        wait_for(lambda: len(self.mails) >= count, seconds)
        return self.mails

    def start(self):
        context = self.certificate.server_context()
        self._controller = _Controller(
            self,
            HOST,
            self.port,
            ready_timeout=30,
            server_hostname="sink.example.org",
            enable_SMTPUTF8=self.smtputf8,
            ssl_context=context if self.security == "tls" else None,
            tls_context=context if self.security == "starttls" else None,
            require_starttls=True,
            auth_require_tls=self.security != "tls",  # aiosmtpd knows only of STARTTLS.
            authenticator=self._check_password,
        )
        self._controller.start()

    def stop(self):
        """Go down, dropping every connection."""
        if self._controller:
            self._controller.stop()
            self._controller = None

    def restart(self):
        self.stop()
        self.start()

    def _check_password(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == self.password, handled=False)

    async def auth_XOAUTH2(self, server, args):
        answer = b64decode(args[1]) if args[1:] else await server.challenge_auth("")
        token = answer.decode().partition("\x01auth=Bearer ")[2].removesuffix("\x01\x01")
        if self.token_server and token in self.token_server.live:
            return AuthResult(success=True)
        assert await server.challenge_auth('{"status":"401"}') == b""
        return AuthResult(success=False, handled=False)

    def _refusal(self, at, recipients=()):
        for rule in self._refusals:
            if rule["at"] == at and rule["to"] in (None, *recipients) and rule["times"] > 0:
                rule["times"] -= 1
                return rule["reply"]
        return None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if (self.password or self.token_server) and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if reply := self._refusal("MAIL"):
            return reply
        envelope.mail_from, envelope.mail_options = address, options
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if reply := self._refusal("RCPT", [address]):
            return reply
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        sender, to = envelope.mail_from, envelope.rcpt_tos
        mail = Received(envelope.content, sender, to, envelope.mail_options, session.peer)
        self.offered.append(mail)
        if reply := self._refusal("DATA", to):
            return reply
        self.mails.append(mail)
        return "250 OK"
