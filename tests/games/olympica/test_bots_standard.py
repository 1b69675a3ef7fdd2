"""The standard bot wins, plays the whole game, and is not tied to one map."""

from collections import Counter
from random import Random

import pytest

from pbem.engine.dice import Dice
from pbem.engine.match import begin
from pbem.engine.run import REFUSED
from pbem.engine.selfplay import moves, play_game
from pbem.games.olympica import GAME
from pbem.games.olympica.options import SCENARIOS, OlympicaOptions

SEATS = ("web", "un")
STANDARD = dict.fromkeys(SEATS, "standard")


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seat", SEATS)
def test_it_beats_the_random_bot(seat, scenario):
    options = OlympicaOptions(scenario=scenario)
    games = [play_game(GAME, options, SEATS, {seat: "standard"}, f"duel {n}") for n in range(6)]
    assert sum(game.outcome.winners == (seat,) for game in games) >= 5


def test_against_itself_it_uses_its_whole_repertoire_and_either_side_can_win():
    words, winners, refusals = Counter(), Counter(), []

    def watch(match, run):
        words.update(word for _, line in run.ran for word in line.split())
        refusals.extend(event.text for event in run.play.events if event.kind == REFUSED)

    for number in range(16):
        played = play_game(GAME, OlympicaOptions(), SEATS, STANDARD, f"mirror {number}", watch)
        winners.update(played.outcome.winners)
    verbs = "SHIFT COMPEL TUNNEL BELOW ENTER MOVE FIRE LOAD DRILL DASH DEPROGRAM"
    assert set(verbs.split()) <= set(words)
    assert set(winners) == set(SEATS)
    assert refusals == []


def test_it_evacuates_the_generator():
    results = (
        play_game(GAME, OlympicaOptions(), SEATS, {"un": "standard"}, f"lift {n}").outcome.result
        for n in range(3)
    )
    assert "un major" in results


def random_map(rng):
    """Any size and layout, from bare to very rough, with holes in it and perhaps no mouths."""
    columns, rows, rough = rng.randint(8, 30), rng.randint(8, 24), rng.choice((0, 2, 10))
    weights = (20, rough, rough / 2, rng.choice((0, 0.5)))
    signs = [rng.choices("./#-", weights, k=columns) for _ in range(rows)]
    left, top, size = rng.randrange(columns - 2), rng.randrange(rows - 2), rng.randint(1, 3)
    for row in signs[top : top + size]:
        row[left : left + size] = "o" * size
    sites = [
        f"{column:02}{row:02}"
        for row, line in enumerate(signs, 1)
        for column, sign in enumerate(line, 1)
        if sign in "/#"
    ]
    mouths = rng.sample(sites, min(len(sites), rng.choice((0, 2, 4))))
    layout = rng.choice(("even-low", "odd-low", "slanted"))
    terrain = "\n".join(" ".join(row) for row in signs)
    return f'layout = "{layout}"\nmouths = {mouths}\nterrain = """\n{terrain}\n"""'


def random_match(rng, seed):
    """A match that has just begun, on a random map with random options."""
    extras = {name: rng.random() < 0.5 for name in ("swaps", "umbrella", "demolition", "webmind")}
    options = OlympicaOptions(
        map="odd",
        scenario=rng.choice(list(SCENARIOS)),
        assault_first=rng.choice(("defender", "assaulter")),
        **extras,
    )
    match, _ = begin(GAME, options, SEATS, Dice(seed), {"odd": random_map(rng)})
    return match


@pytest.mark.parametrize("number", range(12))
def test_both_bots_finish_games_on_any_map_with_any_options(number):
    rng = Random(number)
    match = random_match(rng, f"map {number}")
    bots = {seat: GAME.bots[rng.choice(("standard", "standard", "random"))] for seat in SEATS}
    for _ in moves(GAME, match, bots):
        GAME.audit(match.state)
    assert GAME.outcome(match.state)
