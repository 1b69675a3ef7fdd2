"""Reports of whole games between bots."""

import copy
from functools import cache

import pytest

from pbem.engine.dice import Dice
from pbem.engine.events import ALL_SEEING, WATCHER
from pbem.engine.match import begin
from pbem.engine.orders import Timing
from pbem.engine.report import Examples, Report
from pbem.engine.run import NOTES, run_orders
from pbem.engine.selfplay import moves
from pbem.games.olympica import GAME
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.report import describe, draw
from pbem.games.olympica.report.evacuation import flown_out, without
from pbem.reports.picture import render_png
from pbem.reports.text import render_text

SEATS = "web", "un"
GAMES = {
    "advanced": ("standard", {}),
    "options": ("random", {"swaps": True, "umbrella": True, "demolition": True}),
    "intro": ("random", {"scenario": "intro", "webmind": False}),
    "short": ("random", {"scenario": "short"}),
}


@cache
def moments(name):
    """The match after each mail, with that mail's events."""
    kind, options = GAMES[name]
    match, play = begin(GAME, OlympicaOptions(**options), SEATS, Dice(name))
    found = [(copy.deepcopy(match), play.events)]
    for run in moves(GAME, match, dict.fromkeys(SEATS, GAME.bots[kind])):
        found.append((copy.deepcopy(match), run.play.events))
    return found


def spread(things, count):
    return [*things[:3], *things[3 : -1 : max(1, len(things) // count)], things[-1]]


def examples(view):
    blocks = [block for section in describe(view) for block in section.blocks]
    return [each.order for block in blocks if isinstance(block, Examples) for each in block.lines]


def text_of(view):
    return render_text(Report("", sections=tuple(describe(view))), top="", bottom="")


def assert_examples_run(match):
    """Each alone, for real. Gives their verbs."""
    [prompt] = GAME.owed(match.state)
    view = GAME.view(match.state, prompt.seat)
    lines = examples(view)
    assert lines
    for written in GAME.written(lines):
        if written.order.timing is Timing.QUERY:
            assert written.order.consult(view)
            continue
        trial = copy.copy(match)
        trial.state, trial.dice = match.state.copy(), Dice("examples")
        trial.waiting, trial.done, trial.upsets = {}, {}, {}
        run = run_orders(GAME, trial, prompt.seat, [written])
        # A drop that lands first may overtake the example, or put a question ahead of it.
        assert run.ran or (view.drops and not run.refused), [
            event.text for event in run.play.events if event.kind in NOTES
        ]
    return {line.split()[0] for line in lines}


@pytest.mark.parametrize("name", GAMES)
def test_every_example_is_legal(name):
    verbs = set()
    for match, _ in spread(moments(name)[:-1], 25):
        verbs |= assert_examples_run(match)
    assert verbs >= {"PLACE", "DROP", "COMPEL", "MOVE", "DONE"}


@pytest.mark.parametrize("name", GAMES)
def test_every_viewer_is_told_where_each_counter_that_they_know_is_in_72_columns(name):
    for match, _ in spread(moments(name), 5):
        for viewer in *SEATS, WATCHER, ALL_SEEING:
            view = GAME.view(match.state, viewer)
            text = text_of(view)
            assert max(map(len, text.splitlines())) <= 72
            for counter in without(view, flown_out(view)).counters.values():
                assert f"{counter.label} {spot_name(counter.spot)}".removeprefix("? ") in text


def test_only_the_seat_that_owes_is_offered_orders():
    for match, _ in spread(moments("advanced"), 10):
        viewers = *SEATS, WATCHER, ALL_SEEING
        offered = [each for each in viewers if examples(GAME.view(match.state, each))]
        assert offered == [prompt.seat for prompt in GAME.owed(match.state)]


def test_describing_and_drawing_leave_the_view_alone():
    for match, events in spread(moments("advanced"), 10):
        for seat in SEATS:
            view = GAME.view(match.state, seat)
            describe(view), draw(view, events)
            assert view == GAME.view(match.state, seat)


@pytest.mark.parametrize(("seat", "own", "enemy"), [("un", "H", "W"), ("web", "W", "H")])
def test_the_board_calls_only_the_viewers_counters_theirs(seat, own, enemy):
    match, _ = moments("intro")[3]
    pieces = draw(GAME.view(match.state, seat), []).pieces
    theirs = {piece.name[0] for piece in pieces if ": your " in piece.about}
    assert own in theirs and enemy not in theirs


def test_a_busy_picture_leaves_room_in_a_mail_of_200_kb():
    match, events = max(moments("advanced"), key=lambda moment: len(moment[1]))
    assert len(render_png(draw(GAME.view(match.state, "web"), events), room=99_999)) < 100_000
