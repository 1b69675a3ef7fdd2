import json
from collections import Counter
from itertools import pairwise

import pytest

from pbem.engine.dice import Dice
from pbem.engine.events import Event, Weight
from pbem.engine.match import begin, load, save
from pbem.engine.options import pair_up, read_options
from pbem.engine.orders import Refused
from pbem.engine.report import Examples
from pbem.engine.run import resign, run_orders
from pbem.engine.scene import Disc, Label
from pbem.engine.selfplay import bot_move, play_game
from pbem.games.infected import GAME
from pbem.games.infected.options import InfectedOptions
from pbem.games.infected.rules.setup import TABLES
from tests.games.conformance.recording import recordings
from tests.games.infected.test_secrets import send, staged


def table_of(*rows):
    return "name = 'Yard'\nterrain = '''\n" + "\n".join(rows) + "\n'''"


def test_a_moderators_table_is_checked_and_played_on():
    for shipped in TABLES.values():
        GAME.check_map(shipped)
    with pytest.raises(Refused, match="8 free squares on its north edge"):
        GAME.check_map(table_of(*["." * 10] * 10))
    yard = table_of(*["." * 24] * 20)
    GAME.check_map(yard)
    options = InfectedOptions(map="yard")
    assert begin(GAME, options, options.seats, Dice("a"), {"Yard": yard})[0].state.table.width == 24
    with pytest.raises(Refused, match="This judge has block"):
        begin(GAME, options, options.seats, Dice("a"))


@pytest.mark.parametrize(
    ("words", "played"),
    [
        ("", ("The Warren", 7, 2)),
        ("gang=on", ("The Warren", 7, 3)),
        ("gang=on firepower=2 map=block", ("The Block", 7, 2)),
        ("scenario=chips", ("The Block", 3, 0)),
    ],
)
def test_each_scenario_has_its_own_defaults_and_keeps_them_when_saved(words, played):
    options = read_options(InfectedOptions, pair_up(words.split()))
    match, _ = begin(GAME, options, options.seats, Dice("a"))
    state = load(GAME, save(GAME, match), GAME.version).state
    assert (state.table.name, state.options.exit_turn, state.options.firepower) == played


def test_a_game_saved_before_there_was_firepower_plays_on_without_it():
    options = InfectedOptions(map="block", exit_turn=3)
    saved = json.loads(save(GAME, begin(GAME, options, options.seats, Dice("a"))[0]))
    del saved["state"]["options"]["firepower"]
    assert load(GAME, json.dumps(saved), GAME.version).state.options.firepower == 0


def test_the_standard_bot_moves_a_token_away_unseen():
    troopers = "petrocorp Blue2 0532; petrocorp Blue3 0632"
    match = staged(f"turn 1 infected petrocorp; civilian T1 0329 hidden; {troopers}")
    bot_move(GAME, match, GAME.prompts(match.state)[0], GAME.bots["standard"])
    token = match.state.figures["T1"]
    assert token.hidden and token.square != 329


def test_the_standard_bot_turns_on_its_civilians_to_win_in_full():
    match = staged("turn 1 infected; bug T1 1010; civilian T2 1025")
    run = bot_move(GAME, match, GAME.prompts(match.state)[0], GAME.bots["standard"])
    assert ("infected", "ATTACK T2 WITH T1") in run.ran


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


def test_a_squads_volley_is_one_event_a_figure_and_is_told_in_one_line():
    squad = ";".join(f"petrocorp Blue{number} 0{number}01" for number in (2, 3, 4))
    match = staged(f"turn 1 petrocorp; bug T1 0322; rubble 0322; {squad}")
    shots = send(match, "petrocorp", "FIRE Blue AT NEAREST")
    assert [(shot.seat, shot.actors, shot.targets, shot.places) for shot in shots] == [
        ("petrocorp", (f"Blue{number}",), ("T1",), (f"0{number}01", "0322")) for number in (2, 3, 4)
    ]
    [event] = GAME.condense(shots)
    assert len(event.rolls) >= 12
    assert event.text.count('T1 (21", 6+)') == 3


def test_every_example_in_a_report_is_legal():
    tried = 0
    for moment in (each for recording in recordings(GAME.id) for each in recording.moments[:-1]):
        _, orders, *_ = GAME.describe(GAME.view(moment.match().state, moment.seat))
        [examples] = [block for block in orders.blocks if isinstance(block, Examples)]
        for example in examples.lines:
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


@pytest.mark.parametrize(
    ("careless", "clean"),
    [
        ("Purple move toward T3 keep 3", "MOVE Purple TOWARD T3 KEEP 3"),
        ("t8 attacks blue2.", "ATTACK Blue2 WITH T8"),
        ("Blue: fire at nearest bug", "FIRE Blue AT NEAREST BUG"),
        ("shoot T7 with blue", "FIRE Blue AT T7"),
        ("auto", "PLACE AUTO"),
    ],
)
def test_careless_typing_reads_the_same(careless, clean):
    assert GAME.grammar.parse(careless) == GAME.grammar.parse(clean)


def test_a_move_toward_a_squad_heads_for_its_nearest_figure():
    match = staged("turn 1 infected; bug T1 1010; petrocorp Red2 1025; petrocorp Red3 3010")
    send(match, "infected", "MOVE T1 TOWARD Red")
    assert match.state.figures["T1"].square == 1022


def test_a_move_toward_the_bugs_does_not_find_a_hidden_one():
    match = staged("turn 1 petrocorp; bug T1 1835 hidden; petrocorp Red2 1810")
    [event] = send(match, "petrocorp", "move red toward bugs")
    assert event.text == '"move red toward bugs" had no effect. Red2 finds no Bugs to move toward.'


def test_a_report_tells_a_squads_moves_in_one_line():
    squads = "petrocorp Blue2 0101; petrocorp Red2 0501; petrocorp Blue3 0901"
    match = staged(f"turn 1 petrocorp; bug T1 0322; {squads}")
    events = send(match, "petrocorp", "MOVE Blue2 0102; MOVE Red2 0502; MOVE Blue3 0902")
    told = [event.text for event in GAME.condense(events)]
    assert told == ["Blue2 moves to 0102 and Blue3 to 0902.", "Red2 moves to 0502."]


def test_setting_up_says_what_bars_a_square_and_is_told_once():
    match, _ = begin(GAME, InfectedOptions(), ("petrocorp", "infected"), Dice("a"))
    send(match, "infected", "PLACE AUTO; DONE")
    events = send(match, "petrocorp", "PLACE Blue 0119")
    for square, said in [("0125", "Blue has the west edge"), ("0119", "Blue1 is there")]:
        run = run_orders(GAME, match, "petrocorp", GAME.written([f"PLACE Red {square}"]))
        assert said in run.play.events[0].text
    told = GAME.condense(events + send(match, "petrocorp", "PLACE AUTO; DONE"))
    assert told[0].text.startswith("PetroCorp sets up: Blue1 at 0119")
    first, second = told[-1].rolls[:2]
    assert f"PetroCorp ({first.value}" in told[-1].text
    assert f"the Infected ({second.value}" in told[-1].text


def test_prose_that_starts_like_an_order_is_left_alone():
    line = GAME.grammar.read("Shoot that was close")
    assert (line.phrase, line.fault) == (None, "")


def test_a_side_that_has_resigned_wins_nothing():
    figures = "bug T1 1010; petrocorp Blue2 3030; ucs U1 0505"
    match = staged(f"turn 3 petrocorp infected ucs; {figures}", ucs=True)
    match.state.escaped = 1
    resign(GAME, match, "infected")
    assert match.state.outcome.winners == ()


def test_an_infection_says_who_did_it_to_whom_and_that_it_matters():
    for seed in range(40):
        match = staged("turn 1 infected; bug T1 1010 hidden; petrocorp Blue2 1011")
        match.dice = Dice(str(seed))
        events = send(match, "infected", "ATTACK Blue2 WITH T1")
        if events[-1].kind == "infection":
            break
    assert [(e.kind, e.seat, e.actors, e.targets, e.places, e.weight) for e in events] == [
        ("bug revealed", "", (), ("T1",), ("1010",), Weight.MAJOR),
        ("melee", "infected", ("T1",), ("Blue2",), ("1010", "1011"), Weight.ROUTINE),
        ("infection", "infected", ("T1",), ("Blue2",), ("1011",), Weight.MAJOR),
    ]


def test_events_of_the_first_release_are_still_told_and_drawn():
    old = [
        Event("T1 moves to 0102 and T2 to 0202.", None, "move", ("0101 0102", "0201 0202")),
        Event("Revealed: T1 at 0102 is a bug.", None, "reveal", ("0102",)),
        Event("Blue2 hits T1. T1 dies!", None, "strike", ("0105 0102", "0102")),
    ]
    new = [
        Event("", None, "move", ("0101", "0102"), actors=("T1",)),
        Event("", None, "move", ("0201", "0202"), actors=("T2",)),
        Event("", None, "fire", ("0105", "0102"), actors=("Blue2",)),
        Event("", None, "death", ("0102",), actors=("Blue2",)),
    ]
    view = GAME.view(staged("turn 1 infected; bug T2 0202").state, "infected")
    assert GAME.condense(old) == old
    assert GAME.draw(view, old) == GAME.draw(view, new) != GAME.draw(view, [])


def test_each_squad_is_drawn_in_the_colour_that_names_it():
    figures = "Red2 0101", "Green2 0301", "Blue2 0501", "Purple2 0701"
    match = staged("; ".join(["turn 1 petrocorp", *(f"petrocorp {each}" for each in figures)]))
    shapes = GAME.draw(GAME.view(match.state, "petrocorp"), []).shapes
    fills = {
        label.text: bytes.fromhex(body.fill[1:])
        for body, label in pairwise(shapes)
        if isinstance(body, Disc) and isinstance(label, Label)
    }
    for strongest, name in enumerate(["R2", "G2", "B2"]):
        assert fills[name][strongest] == max(fills[name])
    red, green, blue = fills["P2"]
    assert min(red, blue) > green


def test_the_close_up_has_the_known_bugs_though_the_readers_squad_is_far_away():
    match = staged("turn 3 petrocorp; bug T1 0303; bug T2 0805; petrocorp Blue2 3333")
    scene = GAME.draw(GAME.view(match.state, "petrocorp"), [])
    left, top, right, bottom = scene.close_up
    labels = [it for it in scene.shapes if isinstance(it, Label)]
    framed = {it.text for it in labels if left < it.at[0] < right and top < it.at[1] < bottom}
    assert {"T1", "T2"} <= framed
