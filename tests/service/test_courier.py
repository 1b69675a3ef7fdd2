from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from pbem.reports import picture
from pbem.service.delivery import render
from pbem.service.delivery.sender import Sender
from pbem.service.errors import FATAL_TRIES
from pbem.service.inbound import handler
from pbem.store.tables import Inbox, Outbox, Seat
from tests.servers.smtp_sink import QUOTA
from tests.service.office import START, write

NEW = "SET FORMAT TEXT\nNEW love-bytes NAMED red-dust AS p1 VS BOT"
FULL = OperationalError("COMMIT", None, OSError("database or disk is full"))


def queue(office, person, text="HELP", **more):
    office.judge.receive(write(person.address, text, **more).as_bytes())
    office.judge.handle_waiting()


def switch_to(office, sink):
    for name, value in sink.settings().items():
        setattr(office.settings, name, value)


def seat_of(office):
    (seat,) = office.rows(Seat, Seat.name == "p1")
    return seat


@pytest.fixture
def sink(office, smtp_sink):
    """The UN has a game against the bot, and from now on mail goes by SMTP."""
    office.un.confirm(NEW)
    switch_to(office, smtp_sink)
    return smtp_sink


@pytest.mark.parametrize(
    ("reply", "at"),
    [
        ("451 4.3.0 Try later", "DATA"),
        ("450 4.2.0 Greylisted", "RCPT"),
        ("421 4.7.0 Closing", "MAIL"),
        ("530 5.7.0 Authentication required", "MAIL"),
        (QUOTA, "DATA"),
    ],
)
def test_a_passing_refusal_is_retried_in_order_under_one_message_id(office, smtp_sink, reply, at):
    switch_to(office, smtp_sink)
    smtp_sink.refuse(reply, at)
    for person in (office.un, office.web, office.other):
        queue(office, person)
    courier = Sender(office.judge)
    assert courier.send_queued() == 0
    smtp_sink.relent()
    assert courier.send_queued() == 0
    office.now += timedelta(seconds=2)
    assert courier.send_queued() == 3
    sent = [mail.message["Message-ID"] for mail in smtp_sink.mails]
    assert sent == [row.message_id for row in office.rows(Outbox)]
    assert {mail.raw for mail in smtp_sink.offered} == {mail.raw for mail in smtp_sink.mails}


def test_a_lasting_refusal_stops_the_clock_and_tells_the_moderator(office, sink):
    sink.refuse("550 5.1.1 No such user", "RCPT", office.un.address)
    office.un.reply(office.bot_orders("p1"))
    assert len(office.rows(Outbox, Outbox.state == "failed")) == 1
    assert b"No such user" in sink.to(office.mod.address)[0].raw
    assert seat_of(office).stopped_for == "mail to you bounced"


def test_one_recipient_whose_refusal_sounds_like_a_quota_holds_up_nobody(office, sink):
    sink.refuse("550 Quota exceeded", "RCPT", office.web.address)
    for person in (office.web, office.web, office.other):
        queue(office, person)
    assert Sender(office.judge).send_queued() == 1
    assert [mail.to for mail in sink.mails] == [[office.other.address]]
    assert len(office.rows(Outbox, Outbox.state == "queued")) == 2


@pytest.mark.parametrize(("deadline", "down"), [(72 * 60, 9 * 24 * 60), (5, 9)])
def test_time_runs_from_when_the_report_could_be_sent(office, smtp_sink, deadline, down):
    asked = office.un.send(f"{NEW} deadline={deadline}m grace=1m")
    switch_to(office, smtp_sink)
    smtp_sink.stop()
    office.un.reply("YES", asked)
    for _ in range(12):
        office.wait(minutes=down / 12)
    assert (seat_of(office).timeouts, seat_of(office).warnings) == (0, 0)
    smtp_sink.start()
    office.wait(seconds=1)
    office.wait(seconds=1)
    assert len(smtp_sink.to(office.un.address)) == 1
    assert seat_of(office).due_at == START + timedelta(minutes=down + deadline, seconds=1)


def test_reminders_that_an_outage_made_stale_are_not_sent(office, sink):
    sink.stop()
    for hours in (49, 24):
        office.wait(hours=hours)
    sink.start()
    office.now += timedelta(days=2)
    assert Sender(office.judge).send_queued() == 0
    assert (sink.offered, office.rows(Outbox, Outbox.state == "queued")) == ([], [])


def test_the_last_of_the_budget_is_kept_for_reports(open_office):
    office = open_office(daily_budget=5)
    office.un.confirm(NEW)
    for _ in range(3):
        queue(office, office.web)
    assert Sender(office.judge).send_queued() == 2
    assert office.un.reply("STATUS") is not None
    assert office.un.reply("STATUS") is None
    office.settings.daily_budget = 1
    office.wait(hours=25)
    assert (len(office.un.unread()), len(office.web.unread())) == (1, 2)


@pytest.mark.pictures
@pytest.mark.parametrize("step", ["_draw", "_compressed"])
def test_a_fault_in_drawing_leaves_the_text(office, monkeypatch, caplog, step):
    monkeypatch.setattr(picture, step, lambda *_: [][0])
    report = office.un.confirm("NEW love-bytes VS BOT")
    assert report.message.get_content_type() == "text/plain"
    assert "The station" in report
    assert "could not be drawn: IndexError" in caplog.text


def test_a_report_that_takes_the_id_of_a_reminder_in_flight_is_still_sent(office, monkeypatch):
    def move_meanwhile(*arguments):
        monkeypatch.undo()
        queue(office, office.un, office.bot_orders("p1"), answering=report)
        return render.render_letter(*arguments)

    report = office.un.confirm(NEW)
    monkeypatch.setattr("pbem.service.delivery.sender.render_letter", move_meanwhile)
    office.wait(hours=49)
    assert ["A reminder" in mail for mail in office.un.unread()] == [True, False]


def test_a_mail_that_cannot_be_marked_as_sent_is_not_sent_again(office, monkeypatch):
    @contextmanager
    def full_once_sent():
        with tx() as opened:
            yield opened
            office.un.collect()
            if office.un.mails:
                raise FULL

    queue(office, office.un)
    courier, tx = Sender(office.judge), office.judge.writing
    monkeypatch.setattr(office.judge, "writing", full_once_sent)
    for _ in range(3):
        with pytest.raises(OperationalError):
            courier.send_queued()
    monkeypatch.undo()
    assert courier.send_queued() == 0
    assert len(office.un.unread()) == 1


def test_a_failing_database_is_never_blamed_on_the_mail(office, monkeypatch):
    def fail(*_):
        raise FULL

    monkeypatch.setattr(handler, "dispatch", fail)
    for _ in range(2 * FATAL_TRIES):
        with pytest.raises(OperationalError):
            queue(office, office.un)
    assert {(row.state, row.tries) for row in office.rows(Inbox)} == {("waiting", 0)}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_mail_with_no_message_id_is_known_by_its_content(office, line_end):
    for hops, text in [(b"", b"HELP"), (b"Received: by relay\n", b"HELP"), (b"", b"LIST")]:
        raw = hops + b"From: un@example.org\nSubject: Orders\n\n" + text + b"\n"
        office.deliver(raw.replace(b"\n", line_end))
    assert len(office.un.unread()) == 2


def test_a_lease_from_another_machine_holds_until_it_ends(office):
    queue(office, office.un)
    with office.judge.desk() as tx:
        row = tx.first(Outbox)
        row.leased_by, row.not_before = "7 abcd elsewhere", tx.now + timedelta(minutes=15)
    assert Sender(office.judge).send_queued(eager=True) == 0
    office.now += timedelta(minutes=15)
    assert Sender(office.judge).send_queued() == 1
