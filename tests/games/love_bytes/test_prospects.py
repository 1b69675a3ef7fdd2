"""What the judge says can still happen, against what does happen in whole games."""

from functools import cache

import pytest

from pbem.engine.events import WATCHER
from pbem.engine.selfplay import play_game
from pbem.games.love_bytes import GAME, events
from pbem.games.love_bytes.board import Action
from pbem.games.love_bytes.pieces import RANGERS, SEATS
from pbem.games.love_bytes.rules.prospects import ceiling, certain_leaders, endings
from pbem.games.love_bytes.rules.scoring import leaders
from tests.games.love_bytes.positions import heard, send, staged, words


@cache
def games():
    """Each game's boards, one after each mail."""
    played = []
    for number in range(60):
        boards = []
        options = GAME.options_type(scenario="short" if number % 4 else "full")
        bots = dict.fromkeys(SEATS[: number % 3], "standard")

        def keep(match, run, boards=boards):
            boards.append(match.state.board.copy())

        play_game(GAME, options, SEATS, bots, f"prospects {number}", keep)
        played.append(boards)
    return played


def test_no_ranger_passes_its_ceiling_and_certain_leaders_finish_on_top():
    settled = 0
    for *boards, last in games():
        final = last.scores()
        for board in boards:
            assert all(final[ranger] <= ceiling(board, ranger) for ranger in RANGERS)
            assert certain_leaders(board) in ([], leaders(final))
        settled += boards[-1].is_settled
    assert settled


@pytest.mark.parametrize(
    ("position", "action", "expected"),
    [
        (["unit Red 1", "unit Survivor 1", "carry Red camera"], "ESCORT Red Airlock", [(1, 10)]),
        (["unit Red 1", "unit R1 2", "carry Red camera"], "MOVE Red Armory", [(0.5, 4)]),
        (["unit Red 1", "unit R1 3"], "MOVE Red Armory", []),
        (["unit Red 4", "unit R1 4"], "SHOOT R1 Red", [(0.25, 4)]),
        (["unit R1 Airlock", "carry Red baby"], "SHOOT R1 Red", [(0.5, 2)]),
        (["unit R1 Airlock"], "SHOOT R1 Red", []),
    ],
)
def test_the_ways_that_an_action_ends_the_game(position, action, expected):
    board = staged("dead R2 R3 R4 R5 R6", *position).state.board
    found = endings(board, Action(*action.split()))
    assert [(chance, scores["Red"]) for chance, scores in found] == expected


def test_a_settled_result_is_announced_once_and_to_everybody():
    match = staged("dead Red Blue Yellow", "score Green 1", "unit R1 8")
    told = send(match, "p1", "MOVE Green 1") + send(match, "p2", "MOVE R1 6")
    [news] = [event for event in heard(told, WATCHER) if event.kind == events.SETTLED]
    assert news.targets == ("Green",)


def test_a_result_that_only_the_secrets_settle_is_not_announced():
    """Both backed Rangers are out, so a coin must decide. Saying so would betray them."""
    match = staged("dead Red Blue", "score Green 1", "unit R1 8")
    assert events.SETTLED not in [event.kind for event in send(match, "p1", "MOVE Green 1")]
    before = words(match, "p1"), words(match, WATCHER)
    assert "Red, can no longer finish on top" in before[0] and "CONCEDE" in before[0]
    assert "no longer" not in before[1]
    match.state.backs["p2"] = "Green"
    assert (words(match, "p1"), words(match, WATCHER)) == before
    assert "CONCEDE" not in words(match, "p2")
