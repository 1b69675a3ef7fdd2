"""What every registered game must do with its choices, its reports' examples and its events."""

import re
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import pbem.games
from pbem.engine.events import WATCHER, Weight
from pbem.engine.game import Game
from pbem.engine.orders import Timing
from pbem.engine.registry import find_game, game_ids
from pbem.engine.report import Examples
from pbem.engine.trial import try_orders
from tests.games.conformance.profiles import profile_of
from tests.games.conformance.recording import recordings

SMALL_TREE = 80
"""A tree with at most this many choices is tried whole. A larger one is sampled."""
WALKS = 2
"""How many random paths are followed from each root of a large tree."""
MOMENTS = 16

LAYOUT = (
    *("game", "options", "state", "view", "events", "choices", "testing"),
    *("orders.nouns", "rules", "bots.random", "bots.standard"),
    *("report.sections", "report.picture", "report.examples"),
)

BUILT_IN = [each for each in game_ids() if find_game(each).__module__.startswith("pbem.games.")]
WITH_CHOICES = [
    each for each in game_ids() if each in BUILT_IN or type(find_game(each)).choices != Game.choices
]


def for_games(ids):
    return pytest.mark.parametrize("game", [find_game(each) for each in ids], ids=ids)


def staged_positions(game):
    """The profile's own states, each with the seats that may act in it."""
    states = profile_of(game.id).positions()
    return [(state, [prompt.seat for prompt in game.prompts(state)]) for state in states]


def all_positions(game):
    yield from staged_positions(game)
    for recording in recordings(game.id):
        for moment in recording.moments:
            yield moment.match().state, recording.seats


@cache
def sampled_positions(game):
    """The staged states, moments from start to end of each game, and each kind of question."""
    games = recordings(game.id)
    positions = staged_positions(game)
    for recording in games:
        moments = recording.sample(MOMENTS // len(games) + 2)
        positions += [(moment.match().state, recording.seats) for moment in moments]
    questions = {}
    for state, seats in all_positions(game):
        for prompt in game.prompts(state):
            questions.setdefault(prompt.question, (state, seats))
    return positions + list(questions.values())


def sampled_views(game):
    for state, seats in sampled_positions(game):
        for seat in seats:
            yield seat, game.view(state, seat)


def unique(choices):
    labels = [choice.label for choice in choices]
    assert all(labels), f"a choice has no label: {labels}"
    assert len(set(labels)) == len(labels), f"labels repeat: {labels}"
    return choices


def steps_of(choice):
    steps = unique(choice.steps())
    assert choice.order or steps, f'"{choice.label}" is a dead end'
    assert all(step.verb == choice.verb for step in steps), f'"{choice.label}" changes its verb'
    return steps


def whole_tree(choices):
    for choice in choices:
        yield choice
        yield from whole_tree(steps_of(choice))


def random_path(choice, rng):
    yield choice
    if steps := steps_of(choice):
        yield from random_path(rng.choice(steps), rng)


def complete_sample(roots, rng):
    """Every complete choice of a small tree, or some from each root of a large one."""
    choices = list(islice(whole_tree(unique(roots)), SMALL_TREE + 1))
    if len(choices) > SMALL_TREE:
        choices = [each for root in roots for _ in range(WALKS) for each in random_path(root, rng)]
    return list({choice.order: choice for choice in choices if choice.order}.values())


def assert_accepted(game, view, seat, text):
    """Check text as the judge checks a mail that holds nothing else. Return its orders."""
    lines = list(game.grammar.read_lines([text]))
    assert lines and all(line.phrase for line in lines), f"{text} is not read as an order: {lines}"
    mail = game.written([line.text for line in lines])
    queries = [written for written in mail if written.order.timing is Timing.QUERY]
    for query in queries:
        assert query.order.consult(view), f"{text} gets no answer"
    orders = [written for written in mail if written not in queries]
    assert try_orders(game, view, seat, orders).mistakes == [], f"{seat}: {text}"
    return [written.order for written in mail]


def assert_choice_accepted(game, view, seat, choice):
    [order] = assert_accepted(game, view, seat, choice.order)
    assert order.verb == choice.verb, choice.order
    return order


@for_games(WITH_CHOICES)
@pytest.mark.slow
def test_every_complete_choice_is_accepted_and_listing_them_leaves_the_view_as_it_was(game):
    rng = Random(0)
    tried = 0
    for state, seats in sampled_positions(game):
        for seat in seats:
            view = game.view(state, seat)
            choices = complete_sample(game.choices(view), rng)
            assert view == game.view(state, seat)
            for choice in choices:
                assert_choice_accepted(game, view, seat, choice)
            tried += len(choices)
    assert tried


@for_games(WITH_CHOICES)
def test_a_seat_that_owes_has_choices_and_a_watcher_has_none(game):
    for state, _ in sampled_positions(game):
        assert not game.choices(game.view(state, WATCHER))
        for prompt in game.owed(state):
            assert game.choices(game.view(state, prompt.seat)), prompt


@for_games(WITH_CHOICES)
def test_every_kind_of_order_without_free_text_is_offered_somewhere(game):
    rng = Random(0)
    missing = {kind for kind in game.orders if not kind.free_text}
    for state, seats in all_positions(game):
        for seat in seats:
            view = game.view(state, seat)
            verbs = {kind.verb for kind in missing}
            roots = [root for root in game.choices(view) if root.verb in verbs]
            for choice in complete_sample(roots, rng):
                if type(game.grammar.parse(choice.order)) in missing:
                    missing.remove(type(assert_choice_accepted(game, view, seat, choice)))
            if not missing:
                return
    names = sorted(kind.__name__ for kind in missing)
    pytest.fail(f"No choice leads to {names}. For a rare order, add `positions` to profile.py.")


@for_games(game_ids())
def test_every_example_in_a_report_is_accepted(game):
    for seat, view in sampled_views(game):
        blocks = [block for section in game.describe(view) for block in section.blocks]
        for block in blocks:
            for example in block.lines if isinstance(block, Examples) else ():
                assert_accepted(game, view, seat, example.order)


def events_of(recording):
    return [event for moment in recording.moments for event in moment.events]


@for_games(game_ids())
def test_events_name_real_seats_and_one_place_a_string(game):
    for recording in recordings(game.id):
        for event in events_of(recording):
            assert event.seat in ("", *recording.seats), event
            assert all(re.fullmatch(r"\S+", place) for place in event.places), event


@for_games(BUILT_IN)
def test_events_say_who_acted_and_what_matters(game):
    events = [event for recording in recordings(game.id) for event in events_of(recording)]
    assert any(event.seat and event.actors for event in events)
    assert {Weight.ROUTINE, Weight.MAJOR} <= {event.weight for event in events}


@for_games([each for each in game_ids() if profile_of(each).unspoken])
def test_no_event_names_what_is_still_hidden(game):
    unspoken = profile_of(game.id).unspoken
    for recording in recordings(game.id):
        for moment in recording.moments[:-1]:
            state = moment.match().state
            for viewer in {*recording.seats, WATCHER} - {game.referee}:
                said = " ".join(
                    word
                    for event in moment.events
                    if event.reaches(viewer)
                    for word in (event.text, *event.places, *event.actors, *event.targets)
                )
                assert set(re.findall(r"\w+", said)).isdisjoint(unspoken(state, viewer)), said


@for_games(BUILT_IN)
def test_the_built_in_games_share_one_layout(game):
    folder = Path(pbem.games.__file__).parent / game.__module__.split(".")[2]
    assert [name for name in LAYOUT if not find_spec(f"pbem.games.{folder.name}.{name}")] == []
    assert [path for path in folder.rglob("*.toml") if folder / "data" not in path.parents] == []
