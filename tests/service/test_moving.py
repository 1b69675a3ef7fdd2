"""`pbem move`, between SQLite and a real PostgreSQL."""

from contextlib import closing

import pytest
from sqlalchemy import event, select
from sqlmodel import Session, SQLModel

from pbem.store.database import Database, StoreError
from pbem.store.moving import move_judge
from pbem.store.serving_lock import ServingLock
from pbem.store.tables import Outbox
from tests.cli.terminal import pbem
from tests.service.office import write

NEW = "SET FORMAT TEXT\nNEW love-bytes NAMED red-dust AS p1 VS BOT"


def every_row(database):
    with database.snapshot() as connection:
        return {
            table.name: sorted(map(tuple, connection.execute(select(table))), key=repr)
            for table in SQLModel.metadata.sorted_tables
        }


def move(office, to, code=0):
    return pbem("move", to, "--data", office.settings.data, code=code)


def test_there_and_back_changes_no_row_and_mails_nobody(office, postgres_url, monkeypatch):
    office.un.confirm(NEW)
    seed = office.look()[1].dice.seed
    for source, target in (("", postgres_url), (postgres_url, "")):
        monkeypatch.setenv("DATABASE_URL", source)
        before = every_row(office.judge.database)
        assert "has moved" in move(office, target or "sqlite")
        with pytest.raises(StoreError, match="has moved"):
            office.judge.receive(write(office.un.address, "HELP").as_bytes())
        for command, code in (("deliver", 75), ("tick", 1), ("status", 1), ("doctor", 1)):
            assert "has moved" in pbem(command, "--data", office.settings.data, code=code)
        office.judge.database.close()
        office.judge.database = Database(office.settings.data, target)
        assert every_row(office.judge.database) == before
        office.wait(seconds=1)
        assert office.un.unread() == []
        assert office.un.reply(office.bot_orders("p1")).result == "ran"
        assert office.look()[1].dice.seed == seed


def test_a_move_that_makes_no_sense_changes_nothing(office, open_office, postgres_url):
    other = open_office(database_url=postgres_url)
    for each in (office, other):
        each.un.send("HELP")
    before = every_row(office.judge.database), every_row(other.judge.database)
    assert "already holds a judge" in move(office, postgres_url, 1)
    assert "already. Name the database" in move(office, "sqlite", 1)
    assert "Name the destination" in move(office, "mysql://pbem", 1)
    with closing(ServingLock(office.judge.database.url)) as lock:
        lock.share()
        assert "Stop every `pbem serve`" in move(office, postgres_url, 1)
    assert (every_row(office.judge.database), every_row(other.judge.database)) == before


def test_another_path_to_the_judges_own_file_is_no_destination(tmp_path):
    data = tmp_path / "data"
    Database(data).close()
    same = f"sqlite:///{data}/../data/pbem.sqlite3"
    assert "already. Name the database" in pbem("move", same, "--data", data, code=1)


@pytest.mark.parametrize("commits", [0, 1, 2])
def test_a_move_that_is_cut_short_can_be_run_again_but_not_twice(office, postgres_url, commits):
    office.un.send("HELP")
    source = office.judge.database
    before = every_row(source)
    allowed = iter(range(commits))

    def commit_or_fail(_):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with closing(Database(office.settings.data, postgres_url)) as target:
        event.listen(Session, "before_commit", commit_or_fail)
        with pytest.raises(KeyboardInterrupt):
            move_judge(source, target)
        event.remove(Session, "before_commit", commit_or_fail)
        move(office, postgres_url)
        assert every_row(target) == before
        with target.writing() as session:
            session.get_one(Outbox, 1).subject = "Written after the move"
        later = every_row(target)
        assert "Nothing was moved" in move(office, postgres_url, 1)
        assert every_row(target) == later
