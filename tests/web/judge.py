"""A real `pbem serve` with its board, and players who write to it by SMTP."""

import os
import re
import smtplib
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from pbem.config import Settings
from tests.servers.programs import free_port, wait_for
from tests.service.office import Person

COMMAND = [sys.executable, "-P", Path(__file__).with_name("fixed_dice.py")]


WAIT_SECONDS = 120


class Correspondent(Person):
    def post(self, message):
        self.unread()
        with smtplib.SMTP("127.0.0.1", self.office.smtp_port) as smtp:
            smtp.send_message(message)
        return self.next_mail(lambda mail: mail.result)

    def next_mail(self, is_wanted=lambda mail: True):
        return wait_for(lambda: next(filter(is_wanted, self.unread()), None), WAIT_SECONDS)

    def next_code(self):
        return re.search(r"\d{8}", self.next_mail(lambda mail: "Your code" in mail).text)[0]


@contextmanager
def served(data, *, local=False, url="", port=0):
    """Gives the judge. A local one has a `link` that signs its player in. `url` is a proxy's."""
    judge = SimpleNamespace(settings=Settings(data=data), smtp_port=free_port())
    judge.person = lambda name: Correspondent(judge, f"{name}@example.org")
    command = [*COMMAND, "serve", "--data", data, "--port", str(judge.smtp_port)]
    variables = {"PBEM_MAILS_PER_HOUR": "100000", "PBEM_MODERATORS": "mod@example.org"}
    if not local:
        port = port or free_port()
        judge.url = variables["PBEM_WEB_URL"] = url or f"http://127.0.0.1:{port}"
        command += ["--web-port", str(port)]
    with (
        (data / "log").open("w") as log,
        subprocess.Popen(
            command, env=os.environ | variables, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process,
    ):
        try:
            assert process.stdout.readline(), (data / "log").read_text()
            if local:
                judge.link = next(line.strip() for line in process.stdout if "http://" in line)
                judge.url = judge.link.partition("/local")[0]
            yield judge
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0
    assert "Traceback" not in (data / "log").read_text(), (data / "log").read_text()
