"""One contract, for every registered game."""

import dataclasses
import os
import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pbem.engine.cases import read_cases, run_case
from pbem.engine.conditions import Conditional
from pbem.engine.dice import Dice
from pbem.engine.match import adapter, begin, load, save
from pbem.engine.orders import Postponed, Refused, Timing
from pbem.engine.play import Play
from pbem.engine.queue import next_up
from pbem.engine.readings import OpenOrder
from pbem.engine.registry import find_game, game_ids
from pbem.engine.report import Chart, Examples
from pbem.engine.run import resign, run_orders
from pbem.engine.selfplay import bot_move, moves
from tests.games.conformance import leaks, twins
from tests.games.conformance.mangling import Mangler, read_mail
from tests.games.conformance.profiles import GAMES_FOLDER, profile_of
from tests.games.conformance.recording import recordings, transcript
from tests.slow import slow_but

ROOT = GAMES_FOLDER.parent.parent
CASES = [
    pytest.param(case, id=f"{path.stem}: {case.title}")
    for path in sorted(GAMES_FOLDER.glob("*/cases/*.cases"))
    for case in read_cases(path.read_text(encoding="utf-8"))
]


@pytest.fixture(params=game_ids())
def game(request):
    return find_game(request.param)


def moments(game, count):
    """About `count` moments in all, from every variant."""
    games = recordings(game.id)
    return [(each, moment) for each in games for moment in each.sample(count // len(games) + 2)]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    run_case(case)


def test_a_game_introduces_itself(game):
    assert find_game(game.id) is game
    assert game.title and game.blurb and "unofficial" in game.credit.lower()
    assert all(page.is_file() for page in game.pages)
    assert all(field.description for field in game.options_type.model_fields.values())


def test_every_example_is_its_own_order(game):
    for kind in game.orders:
        assert kind.syntax and kind.summary and kind.examples
        for example in kind.examples:
            [written] = read_mail(game, [example])
            assert type(written.order) is kind, example
            assert kind.free_text or game.grammar.parse(example.lower()) == written.order


def test_small_talk_is_no_order(game):
    talk = ["Hi, sorry I am late", "I had a long day.", "Give me a day, if I may", "What a move!"]
    assert [(line.phrase, line.fault) for line in game.grammar.read_lines(talk)] == [(None, "")] * 4


def test_bots_finish_games_and_invariants_hold(game):
    for recording in recordings(game.id):
        for moment in recording.moments:
            state = moment.match().state
            game.audit(state)
            seats = [prompt.seat for prompt in game.prompts(state)]
            assert len(seats) == len(set(seats))
            assert (game.outcome(state) is None) == bool(seats) == bool(moment.seat)
        assert set(game.outcome(state).winners) <= set(recording.seats)


def test_states_and_views_survive_saving(game):
    views = adapter(game.view_type)
    for recording, moment in moments(game, 30):
        match = moment.match()
        loaded = load(game, save(game, match), game.version)
        assert loaded == match
        for viewer in recording.viewers:
            view = game.view(match.state, viewer)
            assert views.validate_json(views.dump_json(view)) == view
            assert game.view(loaded.state, viewer) == view


def test_the_same_seed_and_orders_give_the_same_game_however_often_it_is_saved(game):
    for recording in recordings(game.id):
        match, play = begin(game, recording.options, recording.seats, Dice(recording.seed))
        for moment in recording.moments:
            assert (match.state, play.events) == (moment.match().state, moment.events)
            if moment.seat:
                match = load(game, save(game, match), game.version)
                play = run_orders(game, match, moment.seat, game.written(moment.lines)).play


def test_another_process_with_other_hashes_plays_the_same_game(game):
    hashes = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-m", "tests.games.conformance.recording", game.id]
    there = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hashes})
    assert there.decode().splitlines() == transcript(recordings(game.id)[0]).splitlines()


def test_a_trial_accepts_what_the_run_accepts(game):
    for _, moment in moments(game, 40):
        if moment.seat and not moment.refused:
            found = twins.consult(game, moment.match(), moment.seat, game.written(moment.lines))
            assert found["trial"].mistakes == []


def test_a_refused_order_changes_nothing(game):
    rng, refusals = Random(0), 0
    manglers = {each.seed: Mangler(each) for each in recordings(game.id)}
    for recording, moment in moments(game, 30):
        before = moment.match()
        prompts = game.prompts(before.state)
        for lines in manglers[recording.seed].mails(moment, rng, 12) if prompts else ():
            if not (written := next_up(read_mail(game, lines[-1:]), moment.seat, prompts)):
                continue
            if isinstance(written.order, Conditional | OpenOrder):
                continue  # The engine puts a plain order in its place.
            match = moment.match()
            play = Play(match.dice)
            try:
                written.order.apply(match.state, moment.seat, play)
            except Postponed:
                continue
            except Refused as refusal:
                refusals += 1
                assert refusal.reason
                assert (match, play.events) == (before, []), written.text
    assert refusals


def mutable_parts(thing):
    """Everything within a thing that could be changed in place, by identity."""
    found, parts = {}, ()
    if dataclasses.is_dataclass(thing):
        parts = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
        found = {} if thing.__dataclass_params__.frozen else {id(thing): thing}
    elif isinstance(thing, dict | list | set | tuple | frozenset):
        parts = thing.values() if isinstance(thing, dict) else thing
        found = {} if isinstance(thing, tuple | frozenset) else {id(thing): thing}
    for part in parts:
        found |= mutable_parts(part)
    return found


def test_a_view_can_be_imagined_and_shares_nothing_with_either_state(game):
    for recording, moment in moments(game, 20):
        state = moment.match().state
        for viewer in recording.viewers:
            view = game.view(state, viewer)
            imagined = game.imagine(view, Random(1))
            assert game.view(imagined, viewer) == view
            others = mutable_parts([state, imagined])
            assert [part for key, part in mutable_parts(view).items() if key in others] == []


@pytest.mark.parametrize("game", slow_but("olympica", game_ids()), indirect=True)
def test_twins_look_the_same_until_a_rule_tells_them_apart(game):
    games, revealing = recordings(game.id), profile_of(game.id).revealing
    each = 30 // len(games) + 2
    for make_twin in twins.twin_makers(game):
        pairs = [
            twins.hunt_leaks(game, recording, make_twin, revealing, moments=each)
            for recording in games
        ]
        assert sum(pairs), "no twin differed from its game, so nothing was tested"


@pytest.mark.parametrize(
    ("plant", "where"),
    [
        (leaks.leaky_view, "by the view"),
        (leaks.leaky_refusal, "by the events or refusals"),
    ],
)
def test_twins_catch_a_planted_leak(game, plant, where):
    make_twin, revealing = twins.twin_makers(game)[0], profile_of(game.id).revealing
    with pytest.raises(twins.Leak, match=where):
        for recording in recordings(game.id):
            twins.hunt_leaks(plant(game), recording, make_twin, revealing, moments=30)


def test_no_text_crashes_the_parser_the_trial_or_the_run(game):
    recording = recordings(game.id)[0]
    mangler = Mangler(recording)
    word = st.sampled_from(mangler.words) | st.integers(-1, 10**12).map(str) | st.text(max_size=4)
    verbs = st.sampled_from([kind.verb for kind in game.orders])
    soup = st.builds(lambda verb, rest: " ".join([verb, *rest]), verbs, st.lists(word, max_size=7))

    @settings(
        max_examples=120,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(soup | st.text(), max_size=3), st.integers(0, 2**32))
    def survives(typed, seed):
        rng = Random(seed)
        moment = rng.choice(recording.moments)
        seat = rng.choice([moment.seat or recording.seats[0]] * 4 + [*recording.seats])
        for lines in (typed, *mangler.mails(moment, rng, 2)):
            match, mail = moment.match(), read_mail(game, lines)
            trial = twins.consult(game, match, seat, mail)["trial"]
            if mail and not trial.mistakes:
                orders = [each for each in mail if each.order.timing is not Timing.QUERY]
                run_orders(game, match, seat, orders, undoable=True)
                game.audit(match.state)

    survives()


def test_a_timeout_gets_a_seat_off_the_clock(game):
    for _, moment in moments(game, 16):
        match = moment.match()
        turn = game.turn(match.state)
        for _ in range(60):
            owed = [prompt for prompt in game.owed(match.state) if prompt.seat == moment.seat]
            if not owed or game.turn(match.state) != turn:
                break
            bot_move(game, match, owed[0], game.timeout)
        else:
            pytest.fail(f"{moment.seat} is still on the clock in {turn}")


def test_any_seat_can_resign_at_any_moment(game):
    for recording, moment in moments(game, 12):
        for seat in recording.seats:
            if not moment.seat or seat == game.referee:
                continue
            match = moment.match()
            resign(game, match, seat)
            assert seat not in [prompt.seat for prompt in game.prompts(match.state)]
            others = {each: game.bots["random"] for each in recording.seats if each != seat}
            for _ in moves(game, match, others):
                game.audit(match.state)
            assert seat not in game.outcome(match.state).winners
            view = game.view(match.state, seat)
            assert game.describe(view) and game.draw(view, []).alt


def assert_shown(game, view, events):
    blocks = [block for section in game.describe(view) for block in section.blocks]
    charts = [block.text for block in blocks if isinstance(block, Chart)]
    assert charts
    assert max(len(line) for chart in charts for line in chart.splitlines()) <= 72
    for block in blocks:
        if isinstance(block, Examples):
            game.written([example.order for example in block.lines])
    assert game.draw(view, events).alt


def test_every_viewer_gets_a_report_whose_examples_can_be_read(game):
    for recording, moment in moments(game, 12):
        match = moment.match()
        for viewer in recording.viewers:
            heard = [event for event in moment.events if event.reaches(viewer)]
            assert_shown(game, game.view(match.state, viewer), heard)
        if moment.seat:  # A trial stops in the middle of an order, and its view is shown too.
            trial = twins.consult(game, match, moment.seat, game.written(moment.lines))["trial"]
            assert_shown(game, trial.view, trial.events)


def test_the_judge_names_no_game(game):
    name = re.compile(r"[\W_]?".join(game.id.split("-")), re.IGNORECASE)
    packages = ("service", "store", "mail", "reports", "engine")
    sources = [path for package in packages for path in (ROOT / "pbem" / package).rglob("*.py")]
    sources += [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert len(sources) > len(packages)
    assert [path for path in sources if name.search(path.read_text(encoding="utf-8"))] == []
