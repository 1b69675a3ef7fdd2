import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from typer.testing import CliRunner

from pbem.cli.app import app
from pbem.config import Settings
from pbem.mail.transport.listener import Listener
from pbem.service.judge import Judge
from pbem.service.ops.daemon import Daemon
from pbem.store.tables import Inbox, Outbox
from tests.servers.programs import HOST, free_port
from tests.service.office import write


def doctor(data, wait=20, **settings):
    """The exit code, and each finding by its topic."""
    variables = {f"PBEM_{name.upper()}": str(value) for name, value in settings.items()}
    arguments = ["doctor", "--data", str(data), "--wait", str(wait)]
    result = CliRunner().invoke(app, arguments, env=variables, catch_exceptions=False)
    lines = re.findall(r"(?m)^(\w+) +(test mail|\w+) +(.*)", result.output)
    return result.exit_code, {topic: f"{verdict} {text}" for verdict, topic, text in lines}


def faults(found):
    return {topic for topic, text in found.items() if text.startswith("FAULT")}


def test_with_nothing_configured_nothing_is_wrong(tmp_path):
    code, found = doctor(tmp_path / "data")
    assert (code, len(found), faults(found)) == (0, 11, set())
    assert found["board"].startswith("note No web_url is set")
    assert "arrived in its Maildir" in found["test mail"]
    assert not list(tmp_path.glob("data/mail/*/new/*"))


def test_the_board_is_checked_by_its_settings_and_its_port(tmp_path):
    port = free_port()

    def board(url="https://play.example.org"):
        return doctor(tmp_path, web_url=url, web_port=port)[1]["board"]

    assert board().startswith("ok Reports link to https://play.example.org, and `pbem serve` can")
    assert board("http://play.example.org").startswith("note http://play.example.org has no TLS")
    with socket.create_server((HOST, port)):
        assert board().startswith(f"FAULT The board cannot listen on {HOST}:{port}: Address")
    with closing(Judge(Settings(data=tmp_path, listen_port=0))) as judge, Daemon(judge):
        assert board().startswith("note The judge is running, but nothing here listens")
        with socket.create_server((HOST, port)):
            assert f"ok Reports link to https://play.example.org, and {HOST}:{port} is" in board()


def test_a_mistake_in_the_settings_is_named(tmp_path):
    (tmp_path / "pbem.toml").write_text('smtp_hots = "mail.example.org"')
    code, found = doctor(tmp_path)
    assert (code, "Did you mean smtp_host?" in found["settings"]) == (1, True)


def test_the_test_mail_is_found_in_the_mailbox(tmp_path, dovecot, smtp_sink):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: dovecot.append(smtp_sink.wait_for(1)[0].raw))
        code, found = doctor(tmp_path, **dovecot.settings() | smtp_sink.settings())
    assert code == 0
    assert "judge+doctor@example.org arrived in the folder INBOX" in found["test mail"]
    code, found = doctor(tmp_path, 0, **dovecot.settings() | smtp_sink.settings())
    assert (code, faults(found)) == (1, {"test mail"})
    assert "plus_addressing = false" in found["test mail"]


def test_the_test_mail_is_found_at_the_listener_and_never_answered(office):
    port = free_port()
    loop = {"listen_port": port, "smtp_host": HOST, "smtp_port": port, "smtp_security": "none"}
    listener = Listener(Settings(**loop), lambda raw, *_: office.judge.receive(raw))
    listener.start()
    code, found = doctor(office.settings.data, **loop)
    listener.stop()
    assert (code, "arrived in the inbox" in found["test mail"]) == (0, True)
    assert office.judge.handle_waiting() == 1
    assert office.rows(Outbox) == []


def test_bad_logins_and_a_bad_key_each_get_their_line(tmp_path, dovecot, smtp_sink):
    smtp_sink.require()
    (tmp_path / "dkim.pem").write_text("no key")
    wrong = {"imap_password": "hunter2", "smtp_password": "hunter3"}
    settings = dovecot.settings() | smtp_sink.settings() | wrong
    code, found = doctor(tmp_path, dkim_key_file=tmp_path / "dkim.pem", **settings)
    assert (code, faults(found)) == (1, {"IMAP", "SMTP", "DKIM"})
    assert "imap_password" in found["IMAP"]
    assert "hunter" not in str(found)


def test_a_database_that_is_damaged_or_down(tmp_path):
    (tmp_path / "pbem.sqlite3").write_text("rubbish" * 999)
    assert "pbem restore" in doctor(tmp_path)[1]["database"]
    code, found = doctor(tmp_path, database_url=f"postgres://u:hunter2@{HOST}:{free_port()}/d")
    assert (code, faults(found)) == (1, {"database"})
    assert "hunter2" not in str(found)


def test_a_broken_game_and_mail_set_aside(office):
    office.un.confirm("SET FORMAT TEXT\nNEW love-bytes NAMED red-dust VS BOT")
    assert "loading: 1" in doctor(office.settings.data)[1]["games"]
    with office.judge.desk() as tx:
        tx.game_named("red-dust").saved = "{}"
    office.un.post(write(office.un.address, "CLEAR", answering=office.un.last))
    assert office.record().status == "paused"
    with office.judge.desk() as tx:
        tx.all(Inbox)[-1].state = "aside"
    code, found = doctor(office.settings.data)
    assert (code, faults(found)) == (1, {"games", "queue"})
    assert "red-dust" in found["games"]


@pytest.mark.parametrize("way_in", ["the inbox", "the folder INBOX"])
@pytest.mark.slow
def test_behind_postfix(tmp_path, postfix, dovecot, way_in):
    port = free_port()
    if way_in == "the inbox":
        postfix.start(f"transport_maps = inline:{{ judge@example.org=smtp:[{HOST}]:{port} }}")
        settings = {"address": "judge@example.org", "listen_port": port}
    else:
        postfix.start()
        settings = dovecot.settings()
    code, found = doctor(tmp_path, **settings | postfix.settings())
    assert (code, f"arrived in {way_in}" in found["test mail"]) == (0, True)
