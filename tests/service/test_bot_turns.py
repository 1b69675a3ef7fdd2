"""Bots think in a worker, between two commits, while the judge goes on with other mail."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from pbem.service import bot_turns
from pbem.service.delivery.sender import Sender
from pbem.service.judge import Judge
from pbem.service.ops.console import run_admin
from pbem.store.tables import GameRecord, Inbox, Outbox, Seat
from tests.servers.programs import wait_for
from tests.service.office import write
from tests.service.outside import random_bot, standard_bot
from tests.service.test_workers import die, eat_memory, spin

TURN = ["MOVE P1 4", "DONE"]
BY_STANDARD = ["MOVE P2 7", "DONE"]
BY_RANDOM = ["MOVE P2 8", "DONE"]


def start(office, options=""):
    return office.un.confirm(f"NEW my_walk NAMED red-dust AS north VS BOT {options}")


def end_turn(office):
    return office.un.reply("\n".join(TURN))


def results(mails):
    return [mail.result for mail in mails if mail.result]


def assert_settled(office):
    assert not any(seat.bot_due_at for seat in office.rows(Seat))
    assert {row.state for row in office.rows(Outbox)} == {"sent"}
    assert {row.state for row in office.rows(Inbox)} == {"handled"}


@pytest.fixture
def thinking(walk, office, monkeypatch, tmp_path):
    """`with thinking(act):` calls `act`, and keeps the bot thinking until the block ends."""
    entered, opened = tmp_path / "entered", tmp_path / "opened"

    def gated_bot(view, prompt, rng):
        entered.touch()
        wait_for(opened.exists, 60)
        return [f"MOVE P2 {7 + len(view.mottos)}", "DONE"]

    monkeypatch.setitem(walk.bots, "standard", gated_bot)
    office.judge.bots.worker.run(int)  # It must be forked before there is a second thread.

    @contextmanager
    def block(act):
        with monkeypatch.context() as patch, ThreadPoolExecutor(1) as pool:
            play = office.judge.finish_bot_turns
            patch.setattr(office.judge, "finish_bot_turns", lambda: None)
            act(office)
            playing = pool.submit(play)
            try:
                wait_for(entered.exists)
                yield
                assert not playing.done()
            finally:
                opened.touch()
            playing.result()
        Sender(office.judge).send_queued()
        assert_settled(office)

    return block


def test_other_mail_is_answered_while_a_bot_thinks(office, thinking):
    start(office)
    with thinking(end_turn):
        assert office.web.send("HELP").result == "ran"
        assert office.orders_run() == TURN
        assert len(office.un.mails) == 2
    (answer,) = office.un.unread()
    assert answer.result == "ran"
    assert "P1 moves" in answer
    assert "P2 moves" in answer
    assert office.orders_run() == TURN + BY_STANDARD
    assert office.un.reply("DONE").result == "ran"


def test_each_mail_sent_while_a_bot_thinks_gets_its_own_answer(office, thinking):
    report = start(office)
    with thinking(end_turn):
        for text in ("STATUS", "MOVE P3 5\nDONE", "Thanks"):
            office.un.reply(text, report)
    answers = office.un.unread()
    assert [answer.result for answer in answers] == ["ran", "ran", "refused", "nothing"]
    assert "P2 moves" in answers[0]
    assert office.orders_run() == TURN + BY_STANDARD


def test_a_bot_thinks_again_if_the_game_moved_on(office, thinking):
    report = start(office)
    with thinking(end_turn):
        office.un.reply("MOTTO 1", report)
    assert office.orders_run() == [*TURN, "MOTTO 1", "MOVE P2 8", "DONE"]
    assert results(office.un.unread()) == ["ran", "ran"]


def test_a_pause_sends_the_answer_and_the_bot_moves_after_it(office, thinking):
    start(office)
    with thinking(end_turn):
        run_admin(office.judge, ["pause", "red-dust"])
    assert office.orders_run() == TURN
    assert results(office.un.unread()) == ["ran"]
    run_admin(office.judge, ["resume", "red-dust"])
    office.wait(seconds=1)
    assert office.orders_run() == TURN + BY_STANDARD
    assert ["P2 moves" in mail for mail in office.un.unread()] == [True]


def test_a_resignation_discards_the_bots_orders(office, thinking):
    report = start(office)
    with thinking(end_turn):
        office.un.reply("YES", office.un.reply("RESIGN red-dust", report))
    assert (office.record().status, office.orders_run()) == ("over", TURN)
    office.un.collect()
    assert results(office.un.mails[2:]) == ["held", "ran", "ran"]


def test_a_rollback_discards_the_bots_orders(office, thinking):
    start(office)
    with thinking(end_turn):
        run_admin(office.judge, ["rollback", "red-dust", "1"])
    state = office.look()[1].state
    assert (state.mover, set(state.pawns.values())) == ("north", {0})
    assert results(office.un.unread()) == ["ran"]
    assert end_turn(office).result == "ran"


def test_a_players_own_orders_replace_those_of_a_stand_in(office, thinking):
    office.un.confirm("NEW my_walk NAMED red-dust AS north VS web@example.org on_timeout=bot")
    office.web.reply("JOIN")
    with thinking(lambda office: office.wait(hours=97)):
        assert end_turn(office).result == "ran"
    assert office.orders_run() == TURN


def test_a_crash_between_the_two_commits_still_gives_one_mail_for_one(walk, office):
    report = start(office)
    office.judge.receive(write(office.un.address, "\n".join(TURN), answering=report).as_bytes())
    assert office.judge.mail.handle_next()
    assert Sender(office.judge).send_queued() == 0
    office.judge.close()
    office.judge = Judge(office.settings, lambda: office.now)
    office.wait(seconds=1)
    (answer,) = office.un.unread()
    assert answer.result == "ran"
    assert "P2 moves" in answer
    assert office.orders_run() == TURN + BY_STANDARD
    assert_settled(office)


def new_as_south(orders="MOVE P1 4\nDONE"):
    return lambda office: office.un.confirm(f"NEW my_walk NAMED red-dust AS south VS BOT\n{orders}")


def test_orders_behind_new_run_after_the_bots_first_turn(walk, office):
    assert new_as_south()(office).result == "ran"
    assert office.orders_run() == BY_STANDARD + TURN + BY_STANDARD
    assert len(office.un.mails) == 2


def test_a_mistake_behind_new_keeps_the_game_and_is_reported(walk, office):
    answer = new_as_south("MOVE P9 4\nDONE")(office)
    assert answer.result == "partly"
    assert "MOVE P9 4" in answer
    assert office.orders_run() == BY_STANDARD


def test_orders_behind_new_are_handed_back_if_the_bot_never_moves(office, thinking):
    with thinking(new_as_south()):
        run_admin(office.judge, ["pause", "red-dust"])
    (answer,) = office.un.unread()
    assert answer.result == "partly"
    assert "MOVE P1 4" in answer
    assert not office.orders_run()


def raises(*_):
    raise KeyError("a secret")


def writes(*lines):
    return lambda *_: list(lines)


@pytest.mark.parametrize(
    "bot",
    [raises, spin, eat_memory, die, writes("LEAP"), writes(), writes("MOVE P9 1")],
    ids=["raises", "spins", "eats", "dies", "unreadable", "silent", "illegal"],
)
def test_a_faulty_bot_gives_way_to_a_simpler_one(walk, office, monkeypatch, bot):
    monkeypatch.setitem(walk.bots, "standard", bot)
    monkeypatch.setattr(bot_turns, "THINKING_SECONDS", 0.3)
    start(office)
    assert end_turn(office).result == "ran"
    assert office.orders_run() == TURN + BY_RANDOM
    assert len(office.un.mails) == 3
    (notice,) = office.mod.unread()
    assert "a secret" not in notice
    assert_settled(office)


def test_a_worker_that_ends_as_the_judge_stops_is_no_error(walk, office, monkeypatch, caplog):
    monkeypatch.setitem(walk.bots, "standard", die)
    report = start(office)
    office.judge.receive(write(office.un.address, "\n".join(TURN), answering=report).as_bytes())
    assert office.judge.mail.handle_next()
    office.judge.bots.stopping = True
    assert office.judge.bots.play_next()
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    assert any(seat.bot_due_at for seat in office.rows(Seat))


BY_EXPERT = ["MOVE P2 6", "DONE"]


@pytest.mark.parametrize(
    ("options", "orders"),
    [
        ("", BY_STANDARD),
        ("bot=random", BY_RANDOM),
        ("bot=expert", BY_EXPERT),
        ("expert", BY_EXPERT),
    ],
)
def test_new_chooses_the_bot(walk, office, monkeypatch, options, orders):
    monkeypatch.setitem(walk.bots, "expert", writes(*BY_EXPERT))
    start(office, options)
    end_turn(office)
    assert office.orders_run() == TURN + orders


@pytest.mark.parametrize("options", ["bot=expert", "bot=clever"])
def test_a_bot_that_the_game_lacks_is_refused_with_those_that_it_has(walk, office, options):
    start(office)
    answer = office.un.reply(f"NEW my_walk VS BOT {options}")
    assert answer.result == "refused"
    assert "standard" in answer
    assert len(office.rows(GameRecord)) == 1


@pytest.mark.parametrize("bot", [raises, spin])
def test_a_faulty_expert_gives_way_to_the_standard_bot(walk, office, monkeypatch, bot):
    monkeypatch.setitem(walk.bots, "expert", bot)
    monkeypatch.setattr(bot_turns, "THINKING_SECONDS", 0.3)
    start(office, "bot=expert")
    end_turn(office)
    assert office.orders_run() == TURN + BY_STANDARD


def test_a_rematch_keeps_the_bot(walk, office):
    start(office, "bot=random")
    office.un.reply("RESIGN red-dust")
    office.un.reply("YES")
    office.un.reply("REMATCH")
    assert [record.options for record in office.rows(GameRecord)] == [{"bot": "random"}] * 2


def test_a_bot_that_never_ends_its_turn_gives_way_too(walk, office, monkeypatch):
    monkeypatch.setitem(walk.bots, "standard", writes("MOTTO 1"))
    monkeypatch.setattr(bot_turns, "MOST_MAILS", 3)
    start(office)
    assert end_turn(office).result == "ran"
    assert office.orders_run() == [*TURN, *["MOTTO 1"] * 3, *BY_RANDOM]
    assert len(office.mod.unread()) == 1


def test_a_bot_whose_worker_dies_once_is_not_blamed(walk, office, monkeypatch, tmp_path):
    def dies_once(*arguments):
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            die()
        return standard_bot(*arguments)

    monkeypatch.setitem(walk.bots, "standard", dies_once)
    start(office)
    end_turn(office)
    assert (tmp_path / "died").exists()
    assert office.orders_run() == TURN + BY_STANDARD
    assert not office.mod.unread()


def test_when_every_bot_fails_the_turn_stands_and_the_game_is_paused(walk, office, monkeypatch):
    monkeypatch.setattr(walk, "bots", {"standard": raises, "random": raises})
    start(office)
    assert end_turn(office).result == "ran"
    assert (office.record().status, office.orders_run()) == ("paused", TURN)
    assert "ADMIN RESUME red-dust" in office.mod.last
    assert_settled(office)
    walk.bots["random"] = random_bot
    office.judge.bots.worker.close()
    office.mod.reply("YES", office.mod.reply("ADMIN RESUME red-dust"))
    assert (office.record().status, office.orders_run()) == ("playing", TURN + BY_RANDOM)


def test_the_worker_is_kept_for_one_game_and_replaced_for_another(walk, office):
    def worker_pid():
        return office.judge.bots.worker.run(os.getpid)

    start(office)
    end_turn(office)
    first = worker_pid()
    office.un.confirm("NEW my_walk NAMED blue-dust AS south VS BOT")
    assert len(office.rows(GameRecord)) == 2
    assert worker_pid() == first
    office.web.confirm("NEW olympica AS un VS BOT scenario=intro bot=random")
    assert worker_pid() != first
    assert_settled(office)
