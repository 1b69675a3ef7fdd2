"""A quick share of benchmarks/kills.py, and several processes on one database."""

import signal
from contextlib import closing

import pytest

from pbem.service.errors import FATAL_TRIES
from pbem.store.tables import Inbox, Outbox
from tests.faults import planted
from tests.faults.serving import exit_code, launch
from tests.faults.stream import Stream
from tests.service.office import write

GAMES = ["love-bytes", "love-bytes VS BOT", "olympica scenario=intro VS BOT"]


@pytest.mark.slow
def test_sigkill_loses_nothing_and_repeats_nothing(tmp_path, smtp_sink, serve):
    with closing(Stream(tmp_path, smtp_sink, GAMES)) as stream:
        kills = stream.play_with_kills(serve(**stream.settings), 7)
        assert kills.total() == 7
        assert kills["kills of a worker"]
        assert stream.check()["mails accepted"] >= 3 * len(GAMES)


@pytest.mark.slow
def test_two_judges_given_the_same_mail_act_and_answer_once(tmp_path, smtp_sink, serve, url):
    with closing(Stream(tmp_path, smtp_sink, GAMES, database_url=url)) as stream:
        servers = [serve(**stream.settings).start() for _ in range(2)]
        for _ in range(2):
            stream.play_round(*servers)
        assert [server.stop() for server in servers] == [0, 0]
        figures = stream.check()
    assert (figures["mails accepted"], figures["extra copies"]) == (6, 0)
    assert not any("ERROR" in server.log.read_text() for server in servers)


def run_until_it_lives(office, log, prepare):
    """How often `pbem tick` is killed before it gets through."""
    settings = {"data": office.settings.data, "moderators": office.mod.address}
    for deaths in range(3 * FATAL_TRIES):
        code = exit_code(launch(["tick"], settings, log, prepare=prepare))
        if code != -signal.SIGKILL:
            assert code == 0, log.read_text()
            return deaths
    raise AssertionError("the judge is wedged")


def test_a_mail_that_kills_the_process_is_set_aside(office, tmp_path):
    office.judge.receive(write(office.un.address, "HELP poison").as_bytes())
    office.judge.receive(write(office.web.address, "HELP").as_bytes())
    assert run_until_it_lives(office, tmp_path / "log", planted.die_on_poison) == FATAL_TRIES
    assert {row.id: row.state for row in office.rows(Inbox)} == {1: "aside", 2: "handled"}
    assert office.un.last.result == "held"
    assert "ADMIN RETRY 1" in office.mod.last
    assert len(office.web.unread()) == 1
    assert (
        exit_code(launch(["admin", "retry", "1"], {"data": office.settings.data}, tmp_path / "log"))
        == 0
    )
    assert {row.state for row in office.rows(Inbox)} == {"handled"}


def test_a_drawing_that_kills_the_process_is_left_out(office, tmp_path):
    office.judge.receive(write(office.un.address, "HELP").as_bytes())
    assert run_until_it_lives(office, tmp_path / "log", planted.die_in_drawing) == FATAL_TRIES
    assert office.un.last.message.get_content_type() == "text/plain"


def test_the_mail_that_was_drawn_with_it_goes_whole(office, tmp_path):
    for address in office.un.address, "poison@example.org":
        office.judge.receive(write(address, "HELP").as_bytes())
    deaths = run_until_it_lives(office, tmp_path / "log", planted.die_in_drawing_for_poison)
    assert deaths == FATAL_TRIES + 1
    assert [mail.message.is_multipart() for mail in office.un.unread()] == [True]
    assert [(row.state, row.crashes) for row in office.rows(Outbox)] == [
        ("sent", 1),
        ("sent", FATAL_TRIES),
    ]
