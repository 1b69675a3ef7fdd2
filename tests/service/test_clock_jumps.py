"""The computer's clock jumps a year ahead, and is then set right."""

from datetime import timedelta

import pytest

from pbem.service.delivery.sender import Sender
from pbem.service.judge import wall_clock
from pbem.service.ops.daemon import Daemon
from pbem.service.ops.mailbox_state import ServingState
from pbem.store.tables import Seat
from tests.servers.programs import wait_for
from tests.service.test_courier import NEW, queue, seat_of, switch_to

YEAR = timedelta(days=365)


@pytest.mark.parametrize("when", ["before", "during", "after", "away"])
def test_a_served_deadline_recovers_whenever_its_clock_started(office, when):
    state = ServingState(office.judge, print)
    state.heartbeat()
    right = office.now + timedelta(hours=72)
    if when in ("before", "away"):
        office.un.confirm(NEW)
    if when == "away":
        office.un.reply("AWAY UNTIL 10 Jan")
    office.now += YEAR
    state.heartbeat()
    office.wait(seconds=0)
    if when == "during":
        office.un.confirm(NEW)
    office.now -= YEAR
    if when == "after":
        office.un.confirm(NEW)
    state.heartbeat()
    assert (seat_of(office).due_at, seat_of(office).timeouts) == (right, 0)
    assert bool(seat_of(office).stopped_at) == (when == "away")


def test_tick_alone_recovers_deadlines_and_the_budget(open_office):
    office = open_office(daily_budget=2)
    office.now += YEAR
    office.un.confirm(NEW)
    office.now -= YEAR
    office.wait(seconds=0)
    assert seat_of(office).due_at == office.now + timedelta(hours=72)
    office.wait(hours=49)
    assert "A reminder" in office.un.last


def test_tick_alone_enforces_one_deadline_in_a_jump_and_a_rollback_gives_the_turn_back(office):
    office.to_un_turn()
    office.now += YEAR
    for _ in range(3):
        office.wait(minutes=5)
    assert {seat.name: seat.timeouts for seat in office.rows(Seat)} == {"un": 1, "web": 0}
    office.now -= YEAR
    office.wait(seconds=0)
    office.mod.confirm("ADMIN ROLLBACK red-dust 1")
    office.web.reply("DONE")
    assert "Turn 1: your move" in office.un.last.subject
    (un,) = office.rows(Seat, Seat.name == "un")
    assert (un.due_at, un.timeouts) == (office.now + timedelta(hours=72), 0)


@pytest.mark.parametrize("at", ["MAIL", "DATA"])
def test_a_retry_recovers(office, smtp_sink, at):
    switch_to(office, smtp_sink)
    smtp_sink.refuse("451 4.3.0 Try later", at, times=1)
    queue(office, office.un)
    sender = Sender(office.judge)
    office.now += YEAR
    sender.send_queued()
    assert not smtp_sink.to(office.un.address)
    office.now -= YEAR
    office.judge.tick()
    sender.send_queued()
    assert len(smtp_sink.to(office.un.address)) == 1


def test_the_scheduler_recovers(open_office):
    with Daemon(open_office(listen_port=0).judge) as daemon:
        for job in daemon.scheduler.get_jobs():
            job.modify(next_run_time=wall_clock() + YEAR)
        soon = wall_clock() + timedelta(days=1)
        wait_for(lambda: all(job.next_run_time < soon for job in daemon.scheduler.get_jobs()))
