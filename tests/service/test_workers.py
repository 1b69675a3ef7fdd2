"""Worker processes, and what a mail's sender is told when one is stopped."""

import os
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from sqlalchemy import event

from pbem.service import workers
from pbem.service.errors import FATAL_TRIES
from pbem.service.inbound import mail_worker, prepare
from pbem.service.workers import Budget, OverBudget, TaskFailed, Worker, WorkerDied
from pbem.store.tables import Inbox
from tests.faults.serving import has_ended
from tests.servers.programs import wait_for
from tests.service.office import write


def spin(*_):
    while True:
        pass


def eat_memory(*_):
    return len(bytes(2 * workers.TASK_MEMORY))


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def keep_memory():
    os.kept = b"x" * 60_000_000
    return os.getpid()


def tell_and_sleep(file):
    file.with_suffix(".new").write_text(str(os.getpid()))
    file.with_suffix(".new").rename(file)
    time.sleep(300)


def begin_and_await_answer(folder):
    (folder / "begun").touch()
    wait_for((folder / "answered").exists)
    return "answered"


def unpicklable():
    return lambda: None


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_one_process_runs_tasks_until_it_dies_or_is_closed(start_method):
    with closing(Worker(start_method)) as worker:
        first = psutil.Process(worker.run(os.getpid))
        assert worker.run(os.getpid) == first.pid != os.getpid()
        first.kill()
        wait_for(lambda: has_ended(first) and first.num_threads() == 1)
        second = psutil.Process(worker.run(os.getpid))
    assert not first.is_running()
    assert not second.is_running()


def test_this_process_can_work_while_the_worker_does(worker, tmp_path):
    def meanwhile():
        wait_for((tmp_path / "begun").exists)
        (tmp_path / "answered").touch()

    assert worker.run(begin_and_await_answer, tmp_path, meanwhile=meanwhile) == "answered"


def test_a_fault_in_the_meantime_is_raised_and_leaves_no_reply_for_the_next_task(worker, tmp_path):
    with pytest.raises(FileNotFoundError):
        worker.run(str, "first", meanwhile=(tmp_path / "missing").read_text)
    assert worker.run(str, "second") == "second"


def test_a_turn_is_prepared_with_no_query_after_the_worker_has_read_it(office, worker, monkeypatch):
    def run(*arguments, **named):
        result = Worker.run(worker, *arguments, **named)
        steps.append("worker")
        return result

    office.start()
    office.judge.receive(write(office.web.address, "DONE", answering=office.web.last).as_bytes())
    steps = []
    monkeypatch.setattr(worker, "run", run)
    with office.judge.reading() as tx:
        row = tx.first(Inbox, state="waiting")
        event.listen(tx.session, "do_orm_execute", lambda _: steps.append("query"))
        assert prepare.prepare(tx, row, worker).game_name
    assert steps[0] == "query"
    assert "query" not in steps[steps.index("worker") :]


@pytest.mark.parametrize(
    ("task", "failure", "kind"),
    [
        (spin, OverBudget, "too much time"),
        (eat_memory, OverBudget, "too much memory"),
        (die, WorkerDied, "code -9"),
        (sys.exit, WorkerDied, "code 1"),
        (unpicklable, TaskFailed, "Error"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_task_runs(worker, task, failure, kind):
    with pytest.raises(TaskFailed) as raised:
        worker.run(task, budget=Budget(0.2))
    assert type(raised.value) is failure
    assert kind in raised.value.kind
    assert worker.run(abs, -1) == 1


def test_a_task_that_sleeps_is_stopped_too(worker, monkeypatch):
    monkeypatch.setattr(workers, "_STUCK_SECONDS", 0.05)
    with pytest.raises(OverBudget):
        worker.run(time.sleep, 300, budget=Budget(1))


def test_an_exception_comes_back_without_its_text(worker):
    with pytest.raises(TaskFailed) as raised:
        worker.run(int, "a secret")
    assert raised.value.kind == "ValueError"
    assert "a secret" not in repr(raised.value)


def test_tasks_share_a_budget(worker):
    budget = Budget(0.05)
    with pytest.raises(OverBudget):
        for _ in range(1000):
            worker.run(sum, range(200_000), budget=budget)


def test_no_task_starts_once_the_budget_is_spent(worker):
    with pytest.raises(OverBudget):
        worker.run(abs, 1, budget=Budget(0))


def note_loading(file):
    with Path(file).open("a") as notes:
        notes.write("loaded ")


def test_code_is_loaded_once_in_each_process(worker, tmp_path):
    notes = tmp_path / "notes"
    worker.load(note_loading, str(notes))
    worker.load(note_loading, str(notes))
    assert notes.read_text() == "loaded "
    worker.close()
    worker.load(note_loading, str(notes))
    assert notes.read_text() == "loaded loaded "


def test_a_worker_that_has_grown_is_replaced(worker):
    assert not psutil.pid_exists(worker.run(keep_memory))


def test_a_busy_worker_ends_when_its_parent_is_killed(worker, tmp_path):
    file = tmp_path / "pid"
    if (parent := os.fork()) == 0:
        try:
            worker.run(tell_and_sleep, file)
        finally:
            os._exit(1)
    try:
        wait_for(file.exists)
        orphan = psutil.Process(int(file.read_text()))
    finally:
        os.kill(parent, signal.SIGKILL)
        os.waitpid(parent, 0)
    wait_for(lambda: has_ended(orphan))


def on_poison(monkeypatch, fault):
    real = mail_worker.read_mail

    def read_mail(raw, *rest, **named):
        if b"poison" in raw:
            fault()
        return real(raw, *rest, **named)

    monkeypatch.setattr(mail_worker, "read_mail", read_mail)


@pytest.mark.parametrize(("fault", "why"), [(spin, "too much time"), (eat_memory, "much memory")])
def test_a_mail_over_a_reading_limit_is_refused_with_the_reason(office, monkeypatch, fault, why):
    on_poison(monkeypatch, fault)
    with monkeypatch.context() as patch:
        patch.setattr(prepare, "READING_SECONDS", 0.2)
        answer = office.un.send("HELP poison")
    assert answer.result == "refused"
    assert why in answer
    assert office.un.send("HELP").result == "ran"
    assert not office.mod.unread()


def test_a_mail_whose_worker_dies_once_is_answered_once(office, monkeypatch, tmp_path):
    def die_once():
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            die()

    on_poison(monkeypatch, die_once)
    office.un.send("HELP", subject="poison")
    assert (tmp_path / "died").exists()
    assert [mail.result for mail in office.un.mails] == ["ran"]


def test_a_mail_that_always_kills_its_worker_is_set_aside(office, monkeypatch, caplog):
    on_poison(monkeypatch, die)
    assert office.un.send("HELP poison").result == "held"
    assert caplog.text.count("The worker died") == FATAL_TRIES
    assert office.web.send("HELP").result == "ran"
    assert [row.state for row in office.rows(Inbox)].count("aside") == 1
    assert "ADMIN RETRY 1" in office.mod.last
