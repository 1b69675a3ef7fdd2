"""A whole game through a real `pbem serve`, which reads Dovecot and sends by SMTP."""

import pytest

from pbem.store import tables
from pbem.store.tables import Inbox, Outbox
from tests.cli.terminal import pbem, serving
from tests.servers.dovecot import JUDGE
from tests.servers.programs import wait_for
from tests.service.office import Mail, Office, write


class Provider:
    """Both players' mail apps. They know of the judge only what its SMTP server was sent."""

    def __init__(self, office, dovecot, smtp):
        self.office, self.dovecot, self.smtp, self.sent = office, dovecot, smtp, 0

    def last(self, seat):
        return Mail(self.smtp.to(f"{seat}@example.org")[-1].raw)

    def send(self, seat, text, answering=None):
        mail = write(f"{seat}@example.org", text, JUDGE, answering)
        self.dovecot.append(mail.as_bytes())
        self.sent += 1
        wait_for(self.is_answered, 60)

    def reply(self, seat, text):
        self.send(seat, text, self.last(seat))

    def is_answered(self):
        handled = self.office.rows(Inbox, Inbox.state == "handled")
        return len(handled) == self.sent and not self.office.rows(Outbox, Outbox.state != "sent")

    def play(self, until):
        for _ in range(200):
            game, match = self.office.look()
            if game.outcome(match.state) or until(game.turn(match.state)):
                return
            seat = game.owed(match.state)[0].seat
            self.reply(seat, self.office.bot_orders(seat, kind="random"))
        raise AssertionError(f"The game does not end: {self.last(seat)}")


@pytest.mark.slow
def test_olympica_from_first_mail_to_last(tmp_path, dovecot, smtp_sink):
    smtp_sink.require("starttls")
    settings = dovecot.settings() | smtp_sink.settings() | {"listen_port": 0, "poll_seconds": 0.1}
    office = Office(tmp_path)
    provider = Provider(office, dovecot, smtp_sink)

    with serving(tmp_path, **settings):
        # What is in a mailbox before the judge's first login is not the judge's.
        wait_for(lambda: office.rows(tables.Office)[0].read_at)
        provider.send("un", "NEW olympica NAMED red-dust AS un VS web@example.org scenario=intro")
        provider.reply("un", "YES")
        provider.reply("web", "JOIN")
        provider.play(until=lambda turn: turn.number == 2)
    dovecot.restart()
    with serving(tmp_path, **settings):
        provider.play(until=lambda turn: False)

    assert office.record().status == "over"
    office.judge.close()
    assert all(len(mail.to) == 1 for mail in smtp_sink.mails)
    mails = [Mail(mail.raw) for mail in smtp_sink.mails]
    assert len({mail.message["Message-ID"] for mail in mails}) == len(mails)
    assert sum(mail.message["Auto-Submitted"] == "auto-replied" for mail in mails) == provider.sent
    assert max(len(mail.raw) for mail in mails) < 200_000
    assert sum("Seed: " in mail for mail in mails) == 2
    for seat in ("un", "web"):
        assert "Game over" in provider.last(seat).subject
        assert provider.last(seat).part("image/png").startswith(b"\x89PNG")
    files = [tmp_path / f"{number}.eml" for number in range(len(mails))]
    for file, mail in zip(files, mails, strict=True):
        file.write_bytes(mail.raw)
    assert "The dice check out" in pbem("verify", *files)
