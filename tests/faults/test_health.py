"""`pbem status`, the heartbeat, the alerts about reading, and deleting old mail from IMAP."""

import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version

import pytest

from pbem.service.delivery.sender import Sender
from pbem.service.ops.health import health
from pbem.service.ops.heartbeat import Heartbeat
from pbem.store.serving_lock import ServingLock
from pbem.store.tables import Inbox, Office
from tests.cli.terminal import pbem
from tests.servers.programs import HOST, wait_for
from tests.servers.smtp_sink import QUOTA
from tests.service.office import write
from tests.service.test_doctor import doctor, faults

MODERATOR = "mod@example.org"


@pytest.fixture
def monitor(monkeypatch):
    """A web server that lists the paths it is asked for, and answers with its `status`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.calls.append(self.path)
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", HOST)
    with HTTPServer((HOST, 0), Handler) as server:
        server.calls, server.status = [], 200
        server.url = f"http://{HOST}:{server.server_port}/ping/s3cret"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def configure(monkeypatch, tmp_path):
    def set_variables(**settings):
        for name, value in (
            {"data": tmp_path / "data", "moderators": MODERATOR} | settings
        ).items():
            monkeypatch.setenv(f"PBEM_{name.upper()}", str(value))

    return set_variables


def status(*words, code):
    return json.loads(pbem("status", "--json", *words, code=code))


def after(**span):
    return "--now", (datetime.now(UTC) + timedelta(**span)).isoformat()


def test_the_version():
    assert pbem("--version") == f"pbem {version('pbem')}\n"


def test_status_makes_no_judge(tmp_path):
    assert "There is no judge" in pbem("status", "--data", tmp_path, code=1)
    assert status("--data", tmp_path, code=1)["healthy"] is False
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_killed_daemon_fails_at_once_and_a_stopped_one_passes_doctor(
    tmp_path, serve, url, monitor, configure
):
    data = tmp_path / "data"
    configure(database_url=url)
    server = serve(data=data, database_url=url, heartbeat_url=monitor.url).start()
    assert wait_for(lambda: monitor.calls) == ["/ping/s3cret"]
    assert status(code=0)["runner"] == "serve"
    assert "Mail is being read and sent" in pbem("status")
    assert status(*after(minutes=4), code=1)["runner"] == "stalled"
    server.kill()
    assert "pbem serve has died" in pbem("status", code=1)
    code, found = doctor(data)
    assert (code, faults(found)) == (1, {"status"})
    pbem("tick")
    assert status(code=1)["runner"] == "killed"
    assert server.start().stop() == 0
    assert status(code=1)["runner"] == "stopped"
    assert doctor(data)[0] == 0


def test_a_judge_run_by_tick_is_healthy_until_tick_is_late(configure, monitor, caplog):
    configure(heartbeat_url=monitor.url)
    pbem("tick")
    assert status(*after(minutes=29), code=0)["runner"] == "tick"
    assert status(*after(minutes=31), code=1)["runner"] == "tick late"
    monitor.status = 404
    pbem("tick")
    assert len(monitor.calls) == 2
    assert "heartbeat_url failed with HTTP status 404" in caplog.text
    assert "s3cret" not in caplog.text


@pytest.mark.parametrize("bad", ["example.org/s3cret", "ftp://example.org", "http://a b/s3cret"])
def test_a_heartbeat_url_must_be_a_web_address(configure, bad):
    configure(heartbeat_url=bad)
    said = pbem("status", code=1)
    assert "PBEM_HEARTBEAT_URL: write it like https://" in said
    assert "s3cret" not in said


@pytest.mark.parametrize(
    ("reply", "at", "healthy"),
    [(QUOTA, "MAIL", False), (QUOTA, "DATA", False), ("452 4.2.2 Mailbox full", "RCPT", True)],
)
def test_a_refusal_stops_the_heartbeat_unless_it_blames_the_recipient(
    open_office, smtp_sink, monitor, reply, at, healthy
):
    office = open_office(heartbeat_url=monitor.url, **smtp_sink.settings())
    heartbeat = Heartbeat(office.judge)

    def beats():
        monitor.calls.clear()
        heartbeat.record_tick()
        heartbeat.call_if_healthy()
        heartbeat.call_if_healthy()
        return len(monitor.calls)

    smtp_sink.refuse(reply, at)
    office.un.send("HELP")
    asked = office.now
    assert beats() == healthy
    office.wait(hours=1)
    assert beats() == healthy
    assert health(office.judge).outbox.oldest == asked
    smtp_sink.relent()
    office.wait(hours=1)
    assert beats() == 1


def test_mail_that_waits_too_long_is_a_fault(office):
    def found_after(**span):
        office.now += timedelta(**span)
        Heartbeat(office.judge).record_tick()
        return set(health(office.judge).faults)

    office.judge.receive(write(office.un.address, "HELP").as_bytes())
    assert (found_after(minutes=29), found_after(minutes=2)) == (set(), {"reading"})
    office.judge.handle_waiting()
    assert (found_after(minutes=29), found_after(minutes=2)) == (set(), {"sending"})
    Sender(office.judge).send_queued()
    assert found_after() == set()


def test_a_daemon_that_has_never_read_its_mailbox_is_not_healthy(open_office, smtp_sink):
    office = open_office(imap_host=HOST, imap_password="unused", **smtp_sink.settings())
    lock = ServingLock(office.judge.database.url)
    lock.share()
    Heartbeat(office.judge).record_serving()
    assert set(health(office.judge).faults) == {"reading"}
    lock.close()


def subjects(smtp_sink):
    return [mail.message["Subject"] for mail in smtp_sink.to(MODERATOR)]


ALERT, RECOVERY = "The judge cannot read its mailbox", "The judge is reading its mailbox again"


def test_tick_sends_one_alert_and_one_recovery(configure, dovecot, smtp_sink, monitor):
    configure(heartbeat_url=monitor.url, **dovecot.settings() | smtp_sink.settings())
    configure(imap_password="wrong")
    pbem("tick", code=1)
    configure(**dovecot.settings())
    pbem("tick", *after(minutes=5))
    dovecot.stop()
    for minutes, told in ((10, []), (20, []), (26, [ALERT]), (600, [ALERT])):
        pbem("tick", *after(minutes=minutes), code=1)
        assert subjects(smtp_sink) == told
    assert list(status(*after(minutes=600), code=1)["faults"]) == ["reading"]
    assert len(monitor.calls) == 1
    dovecot.start()
    for minutes in (605, 610):
        pbem("tick", *after(minutes=minutes))
    assert subjects(smtp_sink) == [ALERT, RECOVERY]
    assert len(monitor.calls) == 3


@pytest.mark.slow
def test_serve_sends_one_alert_and_one_recovery_across_a_restart(office, serve, dovecot, smtp_sink):
    settings = dovecot.settings() | smtp_sink.settings()
    server = serve(data=office.settings.data, moderators=MODERATOR, poll_seconds=0.2, **settings)
    server.start()
    wait_for(lambda: office.rows(Office)[0].read_at)
    dovecot.stop()
    wait_for(lambda: office.rows(Office)[0].read_fault)
    with office.judge.writing() as tx:
        tx.session.get_one(Office, 1).read_failing_since -= timedelta(minutes=15)
    wait_for(lambda: subjects(smtp_sink))
    server.stop()
    server.start()
    wait_for(lambda: server.log.read_text().partition("is running")[2].count("tried again") > 8)
    dovecot.start()
    wait_for(lambda: RECOVERY in subjects(smtp_sink))
    assert subjects(smtp_sink) == [ALERT, RECOVERY]


def test_only_old_handled_mail_is_deleted_and_only_on_request(
    office, configure, dovecot, smtp_sink
):
    def append(text, to="judge@example.org", **more):
        dovecot.append(write("un@example.org", text, to).as_bytes(), **more)

    def left():
        mails = dovecot.mails() + dovecot.mails(folder="Unwanted")
        return {mail.split()[-1].decode() for mail in mails}

    settings = dovecot.settings() | smtp_sink.settings()
    configure(data=office.settings.data, imap_shared=True, **settings)
    append("earlier")
    pbem("tick")
    append("handled")
    append("aside")
    append("spam", folder="Unwanted")
    append("private", to="owner@example.org", flags=[b"\\Deleted"])
    append("recent", received=datetime.now(UTC) + timedelta(hours=1))
    pbem("tick")
    with office.judge.writing() as tx:
        tx.all(Inbox)[1].state = "aside"
    everything = left()
    pbem("tick", *after(days=61))
    assert left() == everything
    configure(data=office.settings.data, imap_delete_old=True)
    pbem("tick", *after(days=59))
    assert left() == everything
    pbem("tick", *after(days=60, minutes=30))
    assert everything - left() == {"handled", "spam"}
    append("HELP")
    pbem("tick", *after(days=60, minutes=40))
    assert len(office.rows(Inbox)) == 5
