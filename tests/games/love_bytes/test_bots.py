import re
from random import Random

import pytest

from pbem.engine.selfplay import play_game
from pbem.games.love_bytes import GAME
from pbem.games.love_bytes.bots.guessing import suspicions
from pbem.games.love_bytes.pieces import RANGERS, SEATS
from tests.games.love_bytes.positions import send, staged


def audited(match, run):
    GAME.audit(match.state)
    assert not run.refused


def choice(*position):
    state = staged(*position).state
    return GAME.bots["standard"](GAME.view(state, "p1"), GAME.prompts(state)[0], Random(0))


@pytest.mark.parametrize("layout", ["auto", "players"])
@pytest.mark.parametrize("scenario", ["full", "short"])
def test_random_games_end_cleanly(layout, scenario):
    options = GAME.options_type(layout=layout, scenario=scenario)
    played = [play_game(GAME, options, SEATS, {}, f"clean {n}", audited) for n in range(12)]
    assert {each.outcome.result for each in played} == set(SEATS)


@pytest.mark.parametrize("seat", SEATS)
def test_standard_beats_random_without_favouring_its_ranger(seat):
    wins = favoured = 0
    for number in range(20):
        game = play_game(GAME, GAME.options_type(), SEATS, {seat: "standard"}, f"{seat}-{number}")
        state = game.match.state
        wins += game.outcome.result == seat
        busiest = max(RANGERS, key=lambda ranger: state.board.times_ordered(seat, ranger))
        favoured += busiest == state.backs[seat]
    assert wins >= 15
    assert favoured <= 12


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


@pytest.mark.parametrize("seed", range(8))
def test_standard_pushes_no_blip_to_a_rival_beside_the_airlock(seed):
    state = staged("unit Red 1", "unit Blue 1", "blip A 3 survivor", "blip B 8 robot").state
    view, [prompt] = GAME.view(state, "p1"), GAME.prompts(state)
    assert GAME.bots["standard"](view, prompt, Random(seed)) != ["MOVE A 1"]


def test_standard_stops_moving_the_survivor_back_and_forth():
    state = staged("unit Blue 3", "unit Survivor 3", "unit R1 8").state
    orders = []
    for state.board.actions in 0, 20:
        orders += GAME.bots["standard"](GAME.view(state, "p1"), GAME.prompts(state)[0], Random(0))
    assert [order.startswith("ESCORT Blue") and order[-1] != "1" for order in orders] == [1, 0]


def test_two_standard_bots_finish_in_good_time():
    bots = dict.fromkeys(SEATS, "standard")
    games = [play_game(GAME, GAME.options_type(), SEATS, bots, f"both-{n}") for n in range(6)]
    assert max(game.match.state.board.actions for game in games) < 150


def expert_choice(match):
    view, [prompt] = GAME.view(match.state, "p1"), GAME.prompts(match.state)
    [order] = GAME.bots["expert"](view, prompt, Random(0))
    return order


@pytest.mark.parametrize("layout", ["auto", "players"])
def test_the_expert_beats_standard_in_short_games(layout):
    options = GAME.options_type(scenario="short", layout=layout)
    bots = {"p1": "expert", "p2": "standard"}
    games = [play_game(GAME, options, SEATS, bots, f"expert {n}", audited) for n in range(30)]
    assert sum(game.outcome.result == "p1" for game in games) > 15


def test_a_guess_follows_what_the_opponent_does():
    match = staged("turn p2", "unit Green 3", "unit R1 3", "unit Blue 7", "unit R2 7")
    assert set(suspicions(match.state.board, "p2", "Red").values()) == {1 / 3}
    send(match, "p2", "SHOOT R1 WITH Green")
    chances = suspicions(match.state.board, "p2", "Red")
    assert sorted(chances, key=chances.get) == ["Blue", "Yellow", "Green"]


@pytest.mark.parametrize("suspect", ["Blue", "Green"])
def test_the_expert_shoots_the_ranger_that_it_suspects(suspect):
    match = staged("unit Blue 3", "unit R1 3", "unit Green 7", "unit R2 7")
    match.state.board.deeds[f"p2 {suspect} told to fire"] = 6
    match.state.board.actions = 50
    assert expert_choice(match).startswith(f"SHOOT {suspect} WITH")


def test_the_expert_scores_for_a_decoy_early_and_for_its_own_ranger_late():
    match = staged("unit Red 3", "unit R1 3", "unit Green 7", "unit R2 7", "score Red 2")
    match.state.board.deeds["p2 Blue told to fire"] = 6
    assert expert_choice(match) == "SHOOT R2 WITH Green"
    match.state.board.actions = 50
    assert expert_choice(match) == "SHOOT R1 WITH Red"


def test_the_expert_rescues_only_to_win():
    rescue = ("unit Green 1", "unit Survivor 1")
    assert expert_choice(staged(*rescue, "score Red 6")) == "ESCORT Green Airlock"
    assert expert_choice(staged(*rescue, "score Red 4")) != "ESCORT Green Airlock"
