import re
from random import Random

import pytest

from pbem.engine.selfplay import play_game
from pbem.games.love_bytes import GAME
from pbem.games.love_bytes.pieces import RANGERS, SEATS
from tests.games.love_bytes.table import staged


def audited(match, run):
    GAME.audit(match.state)
    assert not run.refused


def choice(*position):
    state = staged(*position).state
    return GAME.bots["standard"](GAME.view(state, "p1"), GAME.prompts(state)[0], Random(0))


@pytest.mark.parametrize("layout", ["auto", "players"])
def test_random_games_end_cleanly(layout):
    options = GAME.options_type(layout=layout)
    played = [play_game(GAME, options, SEATS, {}, f"clean {n}", audited) for n in range(12)]
    assert {each.outcome.result for each in played} == set(SEATS)


@pytest.mark.parametrize("seat", SEATS)
def test_standard_beats_random_without_doting_on_its_ranger(seat):
    wins = doted = 0
    for number in range(20):
        game = play_game(GAME, GAME.options_type(), SEATS, {seat: "standard"}, f"{seat}-{number}")
        state = game.match.state
        wins += game.outcome.result == seat
        busiest = max(RANGERS, key=lambda ranger: state.board.times_ordered(seat, ranger))
        doted += busiest == state.backs[seat]
    assert wins >= 15
    assert doted <= 12


def test_standard_ends_the_game_only_when_it_would_win():
    rescue = ("unit Green 1", "unit Survivor 1")
    assert choice(*rescue, "score Red 6") == ["ESCORT Green Airlock"]
    assert choice(*rescue, "score Red 4") != ["ESCORT Green Airlock"]


def test_sentences_name_players_and_results_name_seats():
    told = []

    def listen(match, run):
        told.extend(event.text for event in run.play.events)

    game = play_game(GAME, GAME.options_type(layout="players"), SEATS, {}, "names", listen)
    assert not re.search(r"\bp[12]\b", " ".join(told))
    assert game.outcome.result in SEATS
    assert f"Player {game.outcome.result[1]} wins" in game.outcome.summary
    assert GAME.seat_name("p2") == "Player 2"
