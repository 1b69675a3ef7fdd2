"""The order of the outbox, its waits, and when it gives up."""

from datetime import timedelta
from itertools import count

import pytest

from pbem.reports import picture
from pbem.service.delivery.render import render_letter
from pbem.service.delivery.sender import Sender
from pbem.service.judge import FATAL_TRIES
from pbem.service.ops.console import run_admin
from pbem.store.tables import TEXT_REMOVED, Office, Outbox
from tests.servers.programs import wait_for
from tests.service.test_courier import NEW, queue, seat_of, switch_to


@pytest.fixture
def deferred(office, smtp_sink):
    switch_to(office, smtp_sink)
    smtp_sink.refuse("452 4.2.2 Mailbox full", "RCPT", office.un.address)
    queue(office, office.un)
    for _ in range(12):
        Sender(office.judge).send_queued(eager=True)
    return smtp_sink


def test_no_wait_between_tries_is_over_a_quarter_of_an_hour(office, deferred):
    deferred.relent()
    office.wait(minutes=14)
    assert not deferred.mails
    office.wait(minutes=1)
    assert len(deferred.mails) == 1


def test_a_mail_whose_mailbox_is_full_for_five_days_is_given_up(office, deferred):
    office.wait(days=4, hours=23)
    assert not office.rows(Outbox, Outbox.state == "failed")
    office.wait(hours=2)
    assert [row.to for row in office.rows(Outbox, Outbox.state == "failed")] == [office.un.address]


def test_a_report_goes_before_older_notices(office, smtp_sink):
    report = office.un.confirm(NEW)
    switch_to(office, smtp_sink)
    queue(office, office.web)
    queue(office, office.un, "STATUS", answering=report)
    Sender(office.judge).send_queued()
    assert [mail.to for mail in smtp_sink.mails] == [[office.un.address], [office.web.address]]


def test_a_late_report_never_shortens_a_deadline(office):
    queue(office, office.un, "YES", answering=office.un.send(NEW))
    run_admin(office.judge, ["deadline", "red-dust", "2027-02-01", "12:00"])
    extended = seat_of(office).due_at
    office.wait(hours=1)
    assert seat_of(office).due_at == extended


def test_a_mail_whose_sender_keeps_dying_goes_undrawn(office):
    queue(office, office.un)
    with office.judge.desk() as tx:
        tx.first(Outbox).crashes = FATAL_TRIES
    office.wait(seconds=1)
    assert office.un.last.message.get_content_type() == "text/plain"


def test_two_answers_in_one_second_have_different_message_ids(office):
    report = office.un.confirm(NEW)
    one, another = (office.un.reply("STATUS", report) for _ in range(2))
    assert one.message["Message-ID"] != another.message["Message-ID"]


def test_a_sender_with_nothing_to_send_does_not_wait_for_the_write_lock(office):
    office.un.confirm(NEW)
    with office.judge.writing():
        assert Sender(office.judge).send_queued() == 0


def test_a_sender_does_not_wait_for_the_write_lock_for_mail_that_another_has_leased(office):
    queue(office, office.un)
    with office.judge.writing() as tx:
        row = tx.first(Outbox)
        row.leased_by, row.not_before = "7 abcd elsewhere", tx.now + timedelta(minutes=15)
    with office.judge.writing():
        assert Sender(office.judge).send_queued() == 0


def test_mails_are_drawn_in_pairs_and_sent_in_order(office, monkeypatch):
    def draw(judge, row):
        sent_before.append(len(office.rows(Outbox, Outbox.state == "sent")))
        return render_letter(judge, row)

    sent_before = []
    monkeypatch.setattr("pbem.service.delivery.sender.render_letter", draw)
    for person in office.un, office.web, office.other:
        queue(office, person)
    ticks = count()
    monkeypatch.setattr(office.judge, "clock", lambda: office.now + timedelta(seconds=next(ticks)))
    assert Sender(office.judge).send_queued() == 3
    assert sent_before == [0, 0, 2]
    first, second, third = (row.sent_at for row in office.rows(Outbox))
    assert first < second < third


@pytest.mark.pictures
def test_each_picture_is_compressed_while_the_other_report_is_drawn_or_sent(office, monkeypatch):
    def compress_first():
        wait_for(lambda: not jobs)
        return b"First"

    def compress_second():
        wait_for(lambda: len(office.rows(Outbox, Outbox.state == "queued")) == 1)
        return b"Second"

    office.start()
    jobs = [compress_first, compress_second]
    monkeypatch.setattr(picture, "_compressed", lambda *_: jobs.pop(0)())
    office.web.reply("PLACE AUTO\nDONE")
    pictures = {person.last.part("image/png") for person in (office.web, office.un)}
    assert pictures == {b"First", b"Second"}


@pytest.mark.parametrize("step", ["render_letter", "compose"])
def test_a_mail_that_cannot_be_written_is_given_up_and_the_next_is_sent(office, monkeypatch, step):
    def fail_once(*_):
        monkeypatch.undo()
        raise ValueError

    queue(office, office.un)
    queue(office, office.web)
    monkeypatch.setattr(f"pbem.service.delivery.sender.{step}", fail_once)
    Sender(office.judge).send_queued()
    assert (len(office.un.unread()), len(office.web.unread())) == (0, 1)
    assert office.rows(Outbox)[0].state == "failed"
    assert "Writing it failed with ValueError" in office.mod.unread()[0]


def test_a_mail_that_goes_at_last_leaves_no_fault(office, smtp_sink):
    switch_to(office, smtp_sink)
    smtp_sink.refuse("451 4.3.0 Try later", "DATA")
    queue(office, office.un)
    office.wait(seconds=1)
    assert office.rows(Outbox)[0].fault
    assert office.rows(Office)[0].send_fault
    smtp_sink.relent()
    office.wait(seconds=5)
    (row,) = office.rows(Outbox)
    assert (row.state, row.attempts, row.fault) == ("sent", 2, "")
    assert office.rows(Office)[0].send_fault == ""


def test_a_late_report_gives_its_reader_their_whole_time(office):
    queue(office, office.un, "YES", answering=office.un.send(NEW))
    due = seat_of(office).due_at
    office.wait(hours=1)
    assert seat_of(office).due_at == due + timedelta(hours=1)


def test_a_move_drops_the_reminder_that_waits_to_be_sent(office):
    report = office.un.confirm(NEW)
    office.now += timedelta(hours=49)
    office.judge.tick()
    assert office.rows(Outbox, Outbox.state == "queued")
    queue(office, office.un, office.bot_orders("p1"), answering=report)
    Sender(office.judge).send_queued()
    assert ["A reminder" in mail for mail in office.un.unread()] == [False]


def change_while_drawn(office, monkeypatch, **values):
    def draw(judge, leased):
        with judge.writing() as tx:
            tx.get_one(Outbox, leased.id).sqlmodel_update(values)
        return render_letter(judge, leased)

    monkeypatch.setattr("pbem.service.delivery.sender.render_letter", draw)


def test_the_text_of_a_mail_that_is_edited_as_it_goes_is_not_kept(office, monkeypatch):
    change_while_drawn(office, monkeypatch, letter="{}")
    office.un.send("HELP")
    assert [(row.state, row.text) for row in office.rows(Outbox)] == [("sent", TEXT_REMOVED)]


def test_a_mail_that_is_given_up_as_it_goes_changes_nothing_more(office, monkeypatch):
    queue(office, office.un, "YES", answering=office.un.send(NEW))
    due = seat_of(office).due_at
    change_while_drawn(office, monkeypatch, state="failed")
    office.wait(hours=1)
    assert office.rows(Outbox, Outbox.state == "failed")
    assert seat_of(office).due_at == due
