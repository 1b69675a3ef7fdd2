"""The expert bot beats the standard one, varies its play, and sees through a decoy."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pbem.engine.dice import Dice
from pbem.engine.match import begin
from pbem.engine.run import REFUSED
from pbem.engine.selfplay import moves, play_game
from pbem.games.olympica import GAME
from pbem.games.olympica.board import hex_of, is_below
from pbem.games.olympica.bots.expert import Expert
from pbem.games.olympica.bots.expert.beliefs import generator_chances
from pbem.games.olympica.bots.expert.weights import tuned
from pbem.games.olympica.options import SCENARIOS, OlympicaOptions
from pbem.games.olympica.state import Phase
from tests.games.olympica.profile import staged
from tests.games.olympica.test_bots_standard import SEATS, random_match

EXPERT = GAME.bots["expert"]
BLUFFER = Expert(replace(tuned("web", tunnels=True), bluff=1))


def opening(seed, web=EXPERT, **options):
    """The state when the UN's first turn begins, and every order so far."""
    match, _ = begin(GAME, OlympicaOptions(**options), SEATS, Dice(seed))
    orders = []
    for run in moves(GAME, match, {"web": web, "un": EXPERT}):
        orders += [line for _, line in run.ran]
        if match.state.phase is Phase.UN_DROP:
            return match.state, orders
    raise AssertionError("The game ended at setup.")


@pytest.fixture(scope="module")
def openings():
    return [opening(f"opening {number}")[0] for number in range(40)]


@pytest.mark.parametrize("scenario", ["intro", pytest.param("advanced", marks=pytest.mark.slow)])
@pytest.mark.parametrize("seat", SEATS)
def test_it_beats_the_standard_bot(seat, scenario):
    options = OlympicaOptions(scenario=scenario)
    kinds = dict.fromkeys(SEATS, "standard") | {seat: "expert"}
    games = [play_game(GAME, options, SEATS, kinds, f"duel {n}") for n in range(25)]
    assert sum(game.outcome.winners == (seat,) for game in games) >= 15


def test_the_boar_lands_in_many_places(openings):
    landings = Counter(state.counters["B1"].spot for state in openings if "B1" in state.counters)
    assert len(landings) >= 8
    assert max(landings.values()) <= len(openings) / 3


def test_the_tunnel_starts_in_many_places(openings):
    starts = Counter(list(state.tunnels)[len(state.board.mouths)] for state in openings)
    assert len(starts) >= 3
    assert max(starts.values()) <= 2 * len(openings) / 3


def test_the_generator_is_in_any_tunnel_or_in_none(openings):
    spots = [(state, state.counters["G"].spot) for state in openings]
    dug = Counter(list(state.tunnels).index(hex_of(at)) for state, at in spots if is_below(at))
    assert len(openings) / 2 < dug.total() < len(openings)
    assert max(dug.values()) <= 0.6 * len(openings)


def test_a_decoy_tunnel_is_dug_and_guarded_like_a_real_one():
    state, _ = opening("decoy", BLUFFER)
    assert state.counters["G"].hidden
    assert not is_below(state.counters["G"].spot)
    deep = {hex_ for hex_, kind in state.tunnels.items() if kind == "deep"}
    guarded = {hex_of(unit.spot) for unit in state.units("web") if is_below(unit.spot)}
    assert len(deep) == 4
    assert deep <= guarded


def test_it_suspects_the_surface_even_after_a_tunnel_is_dug():
    state, _ = opening("decoy", BLUFFER)
    chances = generator_chances(GAME.view(state, "un"))
    assert chances[state.counters["G"].spot] > 0.02
    assert sum(chances.values()) == pytest.approx(1)


def test_it_looks_for_the_generator_only_in_the_zone():
    state = staged("turn 1 un move; unit G 1312 hidden; unit D1 0505 hidden")
    assert list(generator_chances(GAME.view(state, "un"))) == [state.counters["G"].spot]


def web_orders(position):
    """The expert Web's next mail on the last turn of the intro, with the generator at 1312."""
    state = staged(f"turn 4 web {position}; unit G 1312", scenario="intro")
    [prompt] = GAME.prompts(state)
    return EXPERT(GAME.view(state, "web"), prompt, Random(1))


def test_on_the_last_turn_it_compels_the_unit_that_is_hardest_to_stop_by_fire():
    [order] = web_orders("compel; unit W1 1312; unit H1 1311; unit T1 1313")
    assert order.startswith("COMPEL T1 ")


def test_on_the_last_turn_it_compels_nobody_onto_the_generator():
    [order] = web_orders("compel; unit L1 1311")
    assert order.startswith("COMPEL L1 ")
    assert "1312" not in order


def test_on_the_last_turn_it_fires_only_on_what_can_still_reach_the_generator():
    units = "unit W1 1312; unit W2 1212; unit H1 1311 dusted; unit H3 0812; unit S1 1315"
    assert web_orders(f"fire; {units}") == ["DONE"]
    assert web_orders(f"fire; {units}; unit H2 1512") == ["FIRE 1512 WITH S1"]


def test_on_the_last_turn_the_guard_holds_its_fire():
    assert web_orders("fire; unit W1 1312; unit L1 1311") == ["DONE"]


def test_it_swaps_mixes_and_demolishes_when_it_may():
    _, orders = opening("options", swaps=True, demolition=True)
    assert {"SWAP", "MIX", "DEMOLISH"} <= {line.split()[0] for line in orders}


def test_against_itself_it_has_no_order_refused():
    refusals = []

    def watch(match, run):
        refusals.extend(event.text for event in run.play.events if event.kind == REFUSED)

    for scenario in SCENARIOS:
        options = OlympicaOptions(scenario=scenario, swaps=True, demolition=True, umbrella=True)
        play_game(GAME, options, SEATS, dict.fromkeys(SEATS, "expert"), "mirror", watch)
    assert refusals == []


@pytest.mark.parametrize("number", range(8))
def test_it_finishes_games_on_any_map_with_any_options(number):
    rng = Random(number)
    match = random_match(rng, f"map {number}")
    writers = []

    def any_bot(view, prompt, dice):
        """The expert must be able to take over a seat in the middle of a turn."""
        writers.append(rng.choice(("expert", "expert", "expert", "random")))
        return GAME.bots[writers[-1]](view, prompt, dice)

    for run in moves(GAME, match, dict.fromkeys(SEATS, any_bot)):
        GAME.audit(match.state)
        assert not (run.refused and writers[-1] == "expert")
    assert GAME.outcome(match.state)
