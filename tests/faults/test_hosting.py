"""A real `pbem serve` behind PgBouncer, and with a restore tried beside it."""

from contextlib import closing

import psycopg
import pytest
from sqlalchemy.exc import DBAPIError

from pbem.store.database import StoreError, database_url
from pbem.store.serving_lock import ServingLock, no_daemon
from pbem.store.tables import Inbox, InboxState, Outbox, OutboxState
from tests.cli.terminal import pbem
from tests.servers.programs import wait_for
from tests.service.office import write

NEW = "SET FORMAT TEXT\nNEW love-bytes NAMED red-dust AS p1 VS BOT"


@pytest.fixture(params=["sqlite", "postgresql", "pgbouncer"])
def any_url(request):
    if request.param == "pgbouncer":
        return request.getfixturevalue("pgbouncer").start()
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""


def is_free(url):
    with closing(ServingLock(url)) as lock:
        return lock.try_alone()


def test_a_restore_is_refused_until_serve_is_gone(
    any_url, open_office, serve, tmp_path, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", any_url)
    office = open_office(database_url=any_url)
    words = tmp_path / "judge.backup", "--data", office.settings.data
    pbem("backup", *words)
    office.un.confirm(NEW)
    server = serve(data=office.settings.data, database_url=any_url).start()
    assert "Stop every `pbem serve`" in pbem("restore", *words, code=1)
    assert office.record().status == "playing"
    assert not list(office.settings.data.glob("replaced-*"))
    server.kill()
    wait_for(lambda: is_free(office.judge.database.url))
    pbem("restore", *words)
    assert office.rows(Outbox) == []


def test_a_restore_is_refused_until_the_last_daemon_stops(any_url, tmp_path):
    url = database_url(tmp_path, any_url)
    daemons = [ServingLock(url), ServingLock(url)]
    for daemon in daemons:
        daemon.share()
    for daemon in daemons:
        with pytest.raises(StoreError, match="is running"), no_daemon(url):
            pass
        daemon.close()
    assert is_free(url)


def test_the_lock_blocks_no_vacuum_and_is_taken_again_if_it_is_lost(postgres_url, tmp_path):
    url = database_url(tmp_path, postgres_url)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    others += " AND backend_type = 'client backend'"
    with closing(ServingLock(url)) as lock, psycopg.connect(postgres_url, autocommit=True) as admin:
        lock.share()
        assert admin.execute(f"SELECT backend_xmin {others}").fetchall() == [(None,)]
        admin.execute(f"SELECT pg_terminate_backend(pid) {others}")
        wait_for(lambda: is_free(url))
        with pytest.raises(DBAPIError):
            lock.share()
        lock.share()
        assert not is_free(url)


@pytest.mark.slow
def test_serve_answers_every_mail_through_the_smallest_pool_that_doctor_allows(
    pgbouncer, open_office, serve
):
    office = open_office(database_url=pgbouncer.start(pool_size=4))
    server = serve(data=office.settings.data, database_url=pgbouncer.url).start()
    for number in range(60):
        server.send(write(f"player{number}@example.org", "LIST"))
    wait_for(lambda: not office.rows(Inbox, Inbox.state == InboxState.WAITING), 100)
    wait_for(lambda: not office.rows(Outbox, Outbox.state != OutboxState.SENT), 100)
    assert server.stop() == 0
    assert [mail.state for mail in office.rows(Inbox)] == [InboxState.HANDLED] * 60
    assert len(office.rows(Outbox)) == 60
    assert "ERROR" not in server.log.read_text()


@pytest.mark.parametrize(
    ("pool_size", "seconds", "code", "said"),
    [(4, 10, 0, "PostgreSQL, judge"), (3, 0.5, 1, "default_pool_size")],
)
def test_doctor_says_when_the_pool_is_too_small(
    pgbouncer, tmp_path, monkeypatch, pool_size, seconds, code, said
):
    monkeypatch.setenv("DATABASE_URL", pgbouncer.start(pool_size))
    monkeypatch.setenv("PBEM_TIMEOUT_SECONDS", str(seconds))
    assert said in pbem("doctor", "--data", tmp_path, code=code)
