"""A real `pbem serve`, on the wall clock."""

import signal
import threading
from datetime import timedelta

import pytest

from pbem.config import Settings
from pbem.mail.transport.poller import Mailbox
from pbem.service.judge import wall_clock
from pbem.service.ops import daemon
from pbem.service.ops.mailbox_state import MailboxState, ServingState
from pbem.store.tables import Inbox, Office, Outbox, Seat, Token
from tests.faults.serving import exit_code, fork_first_workers, launch
from tests.servers import dovecot as imap
from tests.servers import smtp_sink as smtp
from tests.servers.programs import wait_for
from tests.service.office import write

NEW = "SET FORMAT TEXT\nNEW love-bytes NAMED red-dust AS p1 VS BOT"
HOUR = timedelta(hours=1)


def begin(office, ago, options=""):
    office.now = wall_clock() - ago
    return office.un.confirm(f"{NEW} {options}")


def seat_of(office):
    return office.rows(Seat, Seat.name == "p1")[0]


def office_row(office):
    return office.rows(Office)[0]


def all_sent(office):
    return not office.rows(Outbox, Outbox.state == "queued")


@pytest.mark.slow
def test_the_scheduler_wakes_a_deadline_with_no_mail_to_prompt_it(office, serve):
    begin(office, timedelta(seconds=57), "deadline=1m grace=0m")
    due = seat_of(office).due_at
    server = serve(data=office.settings.data).start()
    wait_for(lambda: any("You ran out of time" in mail for mail in office.un.unread()))
    assert server.stop() == 0
    assert seat_of(office).timeouts == 1
    assert seat_of(office).started_at >= due


@pytest.mark.slow
def test_time_that_serve_was_down_is_given_back_once_and_in_silence(office, serve):
    begin(office, 240 * HOUR)
    office.now += HOUR
    ServingState(office.judge, print).heartbeat()
    for _ in range(2):
        before = office_row(office).alive_at
        server = serve(data=office.settings.data).start()
        wait_for(lambda: office_row(office).alive_at > before)  # noqa: B023
        assert server.stop() == 0
        assert seat_of(office).due_at == office_row(office).alive_at + 71 * HOUR
    assert (office.un.unread(), all_sent(office)) == ([], True)


@pytest.mark.slow
def test_no_deadline_falls_while_the_mailbox_cannot_be_read(office, serve, dovecot):
    begin(office, 240 * HOUR)
    office.now += HOUR
    ServingState(office.judge, print).read_through(office.now)
    dovecot.stop()
    server = serve(data=office.settings.data, **dovecot.settings()).start()
    wait_for(lambda: server.log.read_text().count("tried again") > 1)
    assert (seat_of(office).warnings, seat_of(office).timeouts) == (0, 0)
    dovecot.start()
    wait_for(lambda: office_row(office).read_at > office.now)
    assert seat_of(office).due_at > wall_clock() + 70 * HOUR
    assert office.un.unread() == []


def test_tick_reads_the_mailbox_first_or_enforces_nothing(open_office, dovecot, tmp_path):
    def tick():
        settings = {"data": office.settings.data, **dovecot.settings()}
        return exit_code(launch(["tick"], settings, tmp_path / "log"))

    office = open_office(address=imap.JUDGE)
    report = begin(office, 240 * HOUR)
    Mailbox(Settings(**dovecot.settings()), MailboxState(office.judge)).read_once()
    orders = write(office.un.address, office.bot_orders("p1"), answering=report)
    dovecot.append(orders.as_bytes(), received=office.now + HOUR)
    dovecot.stop()
    assert (tick(), office.un.unread()) == (1, [])
    dovecot.start()
    assert (tick(), len(office.un.unread()), seat_of(office).timeouts) == (0, 1, 0)


@pytest.mark.slow
def test_through_a_dropped_and_renumbered_mailbox(open_office, serve, dovecot, smtp_sink):
    def mail(person, text, folder="INBOX", **more):
        raw = write(person.address, text, imap.JUDGE, **more).as_bytes()
        dovecot.append(raw, folder=folder)

    def settled(count):
        return len(office.rows(Inbox, Inbox.state == "handled")) == count and all_sent(office)

    office = open_office(address=imap.JUDGE)
    report = begin(office, HOUR)
    smtp_sink.require()
    settings = dovecot.settings() | smtp_sink.settings() | {"poll_seconds": 0.5}
    server = serve(data=office.settings.data, **settings).start()
    wait_for(lambda: office_row(office).read_at)
    mail(office.web, "HELP")
    mail(office.other, "HELP", "Unwanted")
    mail(office.un, "STATUS", "Unwanted", answering=report)
    wait_for(lambda: settled(5))
    dovecot.change_uidvalidity()
    smtp_sink.refuse(f"451 4.3.0 Not <{report.token}.1@example.org> yet", times=1)
    mail(office.mod, "HELP")
    wait_for(lambda: settled(6))
    assert server.stop() == 0
    answered = sorted(sent.to[0] for sent in smtp_sink.mails)
    assert answered == [office.mod.address, office.un.address, office.web.address]
    log = server.log.read_text()
    assert "renumbered" in log
    assert "was not sent" in log
    secrets = [imap.PASSWORD, smtp.PASSWORD, office.look()[1].dice.seed]
    assert not [s for s in (*secrets, *(token.value for token in office.rows(Token))) if s in log]


@pytest.mark.parametrize(("silence", "made_up"), [(60, 0), (600, 600)])
def test_a_running_judge_counts_only_a_long_silence_as_an_outage(office, silence, made_up):
    office.un.confirm(NEW)
    due, mailbox_state = seat_of(office).due_at, ServingState(office.judge, print)
    mailbox_state.heartbeat()
    office.now += timedelta(seconds=silence)
    mailbox_state.heartbeat()
    assert seat_of(office).due_at == due + timedelta(seconds=made_up)


def plant_stray_signal():
    """The kernel may give a signal to any thread, as it can when two signals come at once."""

    def signal_this_thread(running):
        running.stopping.wait(1)
        signal.pthread_kill(threading.get_ident(), signal.SIGTERM)

    fork_first_workers()
    daemon.Daemon._watch_clock = signal_this_thread


def test_serve_stops_whichever_thread_gets_the_signal(office, serve):
    server = serve(data=office.settings.data)
    server.launch(plant_stray_signal)
    assert exit_code(server.process) == 0
