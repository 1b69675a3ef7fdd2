"""A real `pbem serve` in a process of its own, for `pbem demo`."""

import os
import smtplib
import socket
import subprocess
import sys
import time
from email.message import EmailMessage
from typing import Self

from sqlmodel import col, select

from pbem.cli.startup import fail
from pbem.service.judge import Judge
from pbem.store.tables import Inbox, InboxState, Outbox, OutboxState

HOST = "127.0.0.1"
_TIMEOUT_SECONDS = 120
_POLL_SECONDS = 0.01


class Server:
    """Serves this judge's folder on a free port. It ignores the caller's settings."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.log = judge.settings.data / "serve.log"
        with socket.create_server((HOST, 0)) as probe:
            self.port: int = probe.getsockname()[1]

    def __enter__(self) -> Self:
        command = [sys.executable, "-P", "-m", "pbem.cli", "serve", "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, env=self._environment(), stdout=subprocess.PIPE, stderr=log
            )
        assert self.process.stdout
        if not self.process.stdout.readline():  # It prints a line once it is listening.
            self.process.communicate()
            fail(f"The judge did not start. See {self.log}")
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()

    def connect(self) -> smtplib.SMTP:
        return smtplib.SMTP(HOST, self.port, "localhost", _TIMEOUT_SECONDS)

    def send_and_wait(self, mail: EmailMessage) -> None:
        """Send by SMTP, and wait until the judge has nothing left to read or to send."""
        try:
            with self.connect() as smtp:
                smtp.send_message(mail)
        except OSError as error:
            fail(f"The judge did not take a mail: {error}. See {self.log}")
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while self.is_busy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                fail(f"The judge stopped answering. See {self.log}")
            time.sleep(_POLL_SECONDS)

    def is_busy(self) -> bool:
        # The inbox is checked first, because one commit marks a mail handled and queues answers.
        waiting = select(Inbox.id).where(Inbox.state == InboxState.WAITING)
        unsent = (OutboxState.DEFERRED, OutboxState.QUEUED)
        queued = select(Outbox.id).where(col(Outbox.state).in_(unsent))
        with self.judge.database.reading() as session:
            return any(session.exec(query.limit(1)).first() for query in (waiting, queued))

    def _environment(self) -> dict[str, str]:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith("PBEM_") and name != "DATABASE_URL"
        }
        settings = self.judge.settings
        return inherited | {
            "PBEM_DATA": str(settings.data),
            "DATABASE_URL": settings.database_url,
            "PBEM_MAILS_PER_HOUR": str(settings.mails_per_hour),
        }
