import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from pbem.cli.app import app
from pbem.engine.dice import fingerprint
from pbem.mail.transport.poller import FIRST_LOGIN, Position
from pbem.service.delivery.sender import Sender
from pbem.service.ops.mailbox_state import MailboxState
from pbem.service.replies.dice_audit import verify
from pbem.store import database
from pbem.store.tables import Bookmark, Entry, Held, Inbox, Outbox, Player, Seat
from tests.service.office import Office, write
from tests.slow import slow_but

NEW = "SET FORMAT TEXT\nNEW love-bytes NAMED red-dust AS p1 VS BOT"


def pbem(office, *words):
    options = ["--data", office.settings.data, "--now", office.now.isoformat()]
    variables = {"DATABASE_URL": office.settings.database_url}
    arguments = [str(word) for word in (*words, *options)]
    return CliRunner().invoke(app, arguments, env=variables, catch_exceptions=False)


def due(office):
    return next(seat.due_at for seat in office.rows(Seat) if seat.due_at)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "judge.backup"


@pytest.fixture
def playing(office):
    office.un.confirm(NEW)
    return office


@pytest.mark.parametrize("kind", slow_but("sqlite", ["sqlite", "postgresql"]))
def test_a_restore_goes_back_under_a_new_seed_with_the_time_made_up(
    open_office, file, request, kind
):
    url = request.getfixturevalue("postgres_url") if kind == "postgresql" else ""
    office = open_office(database_url=url)
    office.un.confirm(NEW)
    (_, before), was_due = office.look(), due(office)
    office.wait(hours=1)
    assert pbem(office, "backup", file).exit_code == 0
    assert file.stat().st_mode & 0o777 == 0o600
    lost = write(office.un.address, office.bot_orders("p1"), answering=office.un.last)
    office.un.post(lost)
    moved_on = office.rows(Entry)
    office.now += timedelta(hours=5)

    assert "new seed, and their lost time: 1" in pbem(office, "restore", file).output
    (report,), (_, after) = office.un.unread(), office.look()
    assert after.state == before.state
    assert after.dice.seed != before.dice.seed
    assert "restored from a backup" in report
    assert fingerprint(after.dice.seed) in report
    assert due(office) == was_due + timedelta(hours=5)
    assert office.un.post(lost) is None
    (kept,) = office.settings.data.glob("replaced-*")
    with closing(sqlite3.connect(kept)) as replaced:
        assert replaced.execute("SELECT count(*) FROM entry").fetchone() == (len(moved_on),)
    assert office.un.reply(office.bot_orders("p1")).result == "ran"
    last = office.un.reply("YES", office.un.reply("RESIGN red-dust"))
    assert verify({"last": last.text, "restored": report.text}).seeds == 2


@pytest.mark.slow
def test_a_judge_moves_to_postgresql_and_back(playing, open_office, postgres_url, file):
    office = playing
    for url in (postgres_url, ""):
        highest = office.un.reply("RESIGN red-dust") and max(row.id for row in office.rows(Held))
        with office.judge.desk() as tx:
            tx.delete(Held)
        assert pbem(office, "backup", file).exit_code == 0
        office = open_office(database_url=url)
        assert pbem(office, "restore", file).exit_code == 0
        assert office.un.reply(office.bot_orders("p1")).result == "ran"
        office.web.send("GAMES")
        assert [row.id for row in office.rows(Held)] == [highest + 1]
        assert office.rows(Inbox, Inbox.state != "handled") == []


def test_mail_sent_since_the_backup_is_not_sent_again(playing, open_office, file):
    playing.judge.receive(write("web@example.org", "HELP").as_bytes())
    playing.judge.handle_waiting()
    pbem(playing, "backup", file)
    assert Sender(playing.judge).send_queued() == len(playing.web.unread()) == 1
    playing.judge.receive(write("other@example.org", "HELP").as_bytes())
    pbem(playing, "restore", file)
    playing.deliver(b"")
    assert (len(playing.web.unread()), len(playing.other.unread())) == (0, 1)

    soon, late = open_office(), open_office()
    late.now += timedelta(days=2)
    pbem(soon, "restore", file)
    assert "Old mails not sent again: 1" in pbem(late, "restore", file).output
    assert (len(soon.web.unread()), len(late.web.unread())) == (1, 0)
    assert len(late.rows(Outbox, Outbox.state == "failed")) == 1


def test_days_of_old_mail_are_not_read_again(office, open_office, file):
    for position in (Position(FIRST_LOGIN, 0, 1000), Position("INBOX", 7, 10)):
        MailboxState(office.judge).move(position)
    pbem(office, "backup", file)
    MailboxState(office.judge).move(Position("INBOX", 7, 50))
    pbem(office, "restore", file)
    assert MailboxState(office.judge).position("INBOX").uid == 50
    fresh = open_office()
    pbem(fresh, "restore", file)
    an_hour_ago = fresh.now.timestamp() - 3600
    assert [(mark.folder, mark.uid) for mark in fresh.rows(Bookmark)] == [
        (FIRST_LOGIN, an_hour_ago)
    ]


def test_a_backup_replaces_only_a_backup(playing, file, tmp_path):
    live = playing.judge.database.file
    (tmp_path / "link").symlink_to(live)
    (tmp_path / "notes").write_text("Notes of mine")
    for target, why in [
        (live, "live database"),
        (f"{live}-wal", "live database"),
        (tmp_path / "link", "live database"),
        (tmp_path / "notes", "left alone"),
        (tmp_path, "left alone"),
        (tmp_path / "absent/file", "no folder"),
    ]:
        result = pbem(playing, "backup", target)
        assert (result.exit_code, why in result.output) == (1, True)
    assert (tmp_path / "notes").read_text() == "Notes of mine"
    assert [pbem(playing, "backup", file).exit_code for _ in range(2)] == [0, 0]
    assert {path.name for path in tmp_path.iterdir()} == {"data0", "link", "notes", file.name}


def test_a_mistyped_folder_gives_no_empty_backup(tmp_path, file):
    result = CliRunner().invoke(app, ["backup", str(file), "--data", str(tmp_path / "dta")])
    assert (result.exit_code, "no judge in" in result.output, file.exists()) == (1, True, False)


def test_an_empty_postgresql_database_gives_no_backup(postgres_url, file):
    variables = {"DATABASE_URL": postgres_url}
    for _ in range(2):  # The first try must not have made a judge.
        result = CliRunner().invoke(app, ["backup", str(file)], env=variables)
        assert (result.exit_code, "no judge in" in result.output, file.exists()) == (1, True, False)


@pytest.mark.parametrize("has_players", [True, False])
def test_another_judges_backup_is_left_alone(office, tmp_path, file, has_players):
    if has_players:
        office.un.send("GAMES")
    pbem(office, "backup", file)
    original = file.read_bytes()
    other = Office(tmp_path / "other")  # `open_office` would copy the first judge's database.
    other.judge.close()
    result = pbem(other, "backup", file)
    assert (result.exit_code, "another judge" in result.output) == (1, True)
    assert file.read_bytes() == original
    pbem(other, "restore", file)
    assert pbem(other, "backup", file).exit_code == 0


def test_a_judge_knows_its_backup_after_its_players_keys_change(playing, file):
    pbem(playing, "backup", file)
    run_sql("UPDATE player SET key = 'new'")(playing.judge.database.file)
    assert pbem(playing, "backup", file).exit_code == 0


def test_a_backup_of_the_first_format_is_replaced_only_by_its_own_judge(office, file, tmp_path):
    sample = gzip.decompress((Path(__file__).parents[1] / "releases/0001.sqlite3.gz").read_bytes())
    file.write_bytes(sample)
    run_sql("CREATE TABLE backup (taken_at TEXT)")(file)
    assert "another judge" in pbem(office, "backup", file).output
    (upgraded := tmp_path / "upgraded").mkdir()
    (upgraded / database.FILE_NAME).write_bytes(sample)
    assert CliRunner().invoke(app, ["backup", str(file), "--data", str(upgraded)]).exit_code == 0


def test_another_programs_database_is_no_backup(office, file):
    run_sql("CREATE TABLE backup (photo BLOB)")(file)
    original = file.read_bytes()
    assert "is no backup" in pbem(office, "backup", file).output
    assert file.read_bytes() == original


def run_sql(statement):
    def spoil(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            connection.execute(statement)

    return spoil


def test_a_game_that_does_not_load_is_backed_up_restored_halted_and_reseeded(
    playing, file, monkeypatch
):
    monkeypatch.setenv("PBEM_MODERATORS", playing.mod.address)
    playing.un.reply(NEW.replace("red-dust", "blue-sky"))
    seed = playing.look()[1].dice.seed
    with playing.judge.desk() as tx:
        tx.game_named("red-dust").saved = "{}"
    for command in ("backup", "restore"):
        result = pbem(playing, command, file)
        assert result.exit_code == 0
        assert "do not load: red-dust." in result.output
    assert playing.record().status == "paused"
    assert playing.record("blue-sky").status == "playing"
    assert "red-dust" in playing.mod.last
    assert pbem(playing, "admin", "resume", "red-dust").exit_code == 0
    assert playing.record().status == "playing"
    assert playing.record().old_seeds == [seed]


def test_a_bad_file_changes_nothing(playing, file, tmp_path):
    pbem(playing, "backup", tmp_path / "good")
    saved = playing.record().saved
    for spoil, why in [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(b""), "no backup"),
        (lambda file: file.write_text("Dear judge" * 99), "no backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "damaged"),
        (run_sql("DELETE FROM player"), "lost some of its rows"),
        (run_sql("UPDATE alembic_version SET version_num = '9999'"), "newer pbem"),
    ]:
        shutil.copy(tmp_path / "good", file)
        spoil(file)
        result = pbem(playing, "restore", file)
        assert (result.exit_code, why in result.output) == (1, True), result.output
        assert playing.record().saved == saved


def test_a_damaged_database_is_kept_and_replaced(playing, file):
    pbem(playing, "backup", file)
    playing.judge.close()
    playing.judge.database.file.write_bytes(b"rubbish" * 999)
    assert pbem(playing, "restore", file).exit_code == 0
    (kept,) = playing.settings.data.glob("replaced-*.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 999
    assert playing.record().status == "playing"


def test_an_older_backup_is_migrated_and_left_as_it_was(playing, file, monkeypatch):
    def upgrade(connection):
        connection.execute(text("UPDATE player SET name = 'Migrated'"))
        connection.execute(text("UPDATE alembic_version SET version_num = '9000'"))

    pbem(playing, "backup", file)
    original, first_tables = file.read_bytes(), database._upgrade
    monkeypatch.setattr(database, "FORMAT", "9000")
    monkeypatch.setattr(database, "_upgrade", lambda c: (first_tables(c), upgrade(c)))
    assert pbem(playing, "restore", file).exit_code == 0
    assert playing.rows(Player)[0].name == "Migrated"
    assert file.read_bytes() == original


def test_a_report_that_a_restore_lost_shares_no_token_with_a_later_one(office, file):
    office.start()
    pbem(office, "backup", file)
    pbem(office, "admin", "rollback", "red-dust", "0")
    lost, turn = office.web.last, office.record().turn
    pbem(office, "restore", file)
    assert office.record().turn == turn
    restored = office.web.last
    pbem(office, "restore", file)
    assert len({lost.token, restored.token, office.web.last.token}) == 3
