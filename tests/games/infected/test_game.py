from collections import Counter

import pytest

from pbem.engine.dice import Dice
from pbem.engine.match import begin
from pbem.engine.options import pair_up, read_options
from pbem.engine.orders import Refused
from pbem.engine.report import Examples
from pbem.engine.run import resign, run_orders
from pbem.engine.selfplay import bot_move, play_game
from pbem.games.infected import GAME
from pbem.games.infected.options import InfectedOptions
from pbem.games.infected.rules.setup import BLOCK_TEXT
from tests.games.conformance.recording import recordings
from tests.games.infected.test_secrets import send, staged


def table_of(*rows):
    return "name = 'Yard'\nterrain = '''\n" + "\n".join(rows) + "\n'''"


def test_a_moderators_table_is_checked_and_played_on():
    GAME.check_map(BLOCK_TEXT)
    with pytest.raises(Refused, match="8 free squares on its north edge"):
        GAME.check_map(table_of(*["." * 10] * 10))
    yard = table_of(*["." * 24] * 20)
    GAME.check_map(yard)
    options = InfectedOptions(map="yard")
    assert begin(GAME, options, options.seats, Dice("a"), {"Yard": yard})[0].state.table.width == 24
    with pytest.raises(Refused, match="This judge has block"):
        begin(GAME, options, options.seats, Dice("a"))


@pytest.mark.parametrize("words", ["ucs=on gang=on", "scenario=chips ucs=on", "turns=0"])
def test_options_that_make_no_game_are_refused(words):
    with pytest.raises(Refused):
        read_options(InfectedOptions, pair_up(words.split()))


@pytest.mark.parametrize(
    ("seat", "order", "said"),
    [
        ("infected", "JUMP T1 1410", "6 inches (4 along and 2 up), and the most is 5. (Rule 3.2.)"),
        ("infected", "MOVE T1 1025", "15 inches from 1010, or 8 AP, and T1 has 6. (Rule 2.2.)"),
        ("infected", "MOVE T1 1210", "1210 is a low wall."),
        ("infected", "MOVE Blue2 1511", "Blue2 is not yours. You have T1."),
        ("infected", "ATTACK B2 WITH T1", "First MOVE T1 TOWARD Blue2 KEEP 2."),
        ("infected", "EXIT T1", "not on an edge. (Rule 2.7.) First MOVE T1 TOWARD 01"),
        ("petrocorp", "FIRE Blue2 AT T1", "Blue2 at 1510 cannot see T1. (Rule 2.2.)"),
        ("petrocorp", "FIRE Blue2 AT T9", "There is no T9 on the table."),
    ],
)
def test_a_refusal_explains_itself(seat, order, said):
    match = staged(f"turn 3 {seat}; low_wall 1210; bug T1 1010; petrocorp Blue2 1510")
    [event] = run_orders(GAME, match, seat, GAME.written([order])).play.events
    assert said in event.text


def test_a_squads_volley_is_one_event():
    squad = ";".join(f"petrocorp Blue{number} 0{number}01" for number in (2, 3, 4))
    match = staged(f"turn 1 petrocorp; bug T1 0322; rubble 0322; {squad}")
    [event] = send(match, "petrocorp", "FIRE Blue AT NEAREST")
    assert len(event.rolls) >= 12
    assert event.text.count('T1 (21", 6+)') == 3


def test_every_example_in_a_report_is_legal():
    tried = 0
    for moment in (each for recording in recordings(GAME.id) for each in recording.moments[:-1]):
        *_, orders = GAME.describe(GAME.view(moment.match().state, moment.seat))
        [examples] = [block for block in orders.blocks if isinstance(block, Examples)]
        for example in examples.lines[:-1]:
            run = run_orders(GAME, moment.match(), moment.seat, GAME.written([example.order]))
            assert not run.refused, run.play.events[-1].text
            tried += 1
    assert tried > 50


def test_when_the_infected_resign_their_bugs_go_wild_and_the_others_play_on():
    options = InfectedOptions(ucs=True)
    match, _ = begin(GAME, options, options.seats, Dice("a"))
    resign(GAME, match, "infected")
    assert len(match.state.of_side("wild")) == 5
    assert [prompt.seat for prompt in GAME.prompts(match.state)] == ["ucs"]


def test_a_timeout_passes_the_turn():
    match = staged("turn 1 infected petrocorp; bug T1 1010; petrocorp Blue2 1011")
    run = bot_move(GAME, match, GAME.prompts(match.state)[0], GAME.timeout)
    assert run.ran == [("infected", "DONE")]


@pytest.mark.parametrize("seat", ["petrocorp", "infected"])
def test_the_standard_bot_beats_the_random_one(seat):
    options = InfectedOptions()
    games = (play_game(GAME, options, options.seats, {seat: "standard"}, str(n)) for n in range(8))
    assert Counter(played.outcome.winners for played in games)[(seat,)] >= 7
