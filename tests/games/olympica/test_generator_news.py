"""What a report says first when the generator is at stake."""

import pytest

from pbem.engine.cases import _FixedDice
from pbem.engine.match import Match
from pbem.engine.report import Tip
from pbem.engine.seat import submit
from pbem.games.olympica import GAME
from pbem.games.olympica.options import OlympicaOptions
from pbem.service.drafts import Position
from pbem.service.replies.position import summarise

HELD = "unit G 1312; unit H1 1312; unit W1 1314; unit H2 0505"


def staged(setting, *dice):
    state = GAME.stage(OlympicaOptions(), [line.split() for line in setting.split(";")])
    return Match(state, _FixedDice("news", values=list(dice)))


def summary(match, seat, events=()):
    position = Position.of(GAME, GAME.view(match.state, seat), list(events), with_tips=False)
    return [line.text for line in summarise(position).lines]


@pytest.mark.parametrize(
    ("setting", "seat", "words"),
    [
        ("turn 3 web compel; unit F1 1311", "web", "can fly it out with F1 next turn"),
        ("turn 3 web compel; unit F1 1311", "un", "can fly it out with F1 next turn"),
        ("turn 3 un drop; unit F1 1311", "un", "now, and win: EVACUATE F1"),
        ("turn 3 web compel; unit F1 0101", "web", "A lifter beside it"),
    ],
)
def test_both_seats_are_warned_of_an_evacuation(setting, seat, words):
    assert words in summary(staged(f"{setting}; {HELD}"), seat)[0]


def test_there_is_no_warning_unless_the_un_holds_the_generator():
    assert summary(staged("turn 3 web compel; unit G 1312; unit F1 1311"), "web") == []


def test_the_loss_of_the_generator_is_in_the_summary():
    match = staged(f"turn 2 un move; {HELD}")
    submit(GAME, match, "un", ["DONE"])
    submit(GAME, match, "web", ["DONE"])
    events = submit(GAME, match, "un", ["MOVE H1 1311", "DONE"]).events
    assert "held the generator in 1312, and has lost it." in summary(match, "web", events)[-1]
    submit(GAME, match, "web", ["DONE"])
    events = submit(GAME, match, "un", ["MOVE H1 1312", "DONE"]).events
    assert "The UN holds the generator in 1312." in summary(match, "web", events)[-1]


def test_the_web_is_told_of_the_boar_and_who_rolls_first():
    match = staged("turn 3 web compel; unit G 1312; unit W1 1314; unit B1 0505; unit H1 1316")
    view = GAME.view(match.state, "web")
    blocks = [block for section in GAME.describe(view) for block in section.blocks]
    tips = str([block for block in blocks if isinstance(block, Tip)])
    assert "cannot be compelled" in tips
    assert "The defender rolls first" in tips


def test_the_web_is_told_at_once_that_it_has_won_the_generator_back():
    match = staged(f"turn 2 web fire; {HELD}; unit S1 1315", 6)
    events = submit(GAME, match, "web", ["FIRE H1 WITH S1"]).events
    assert summary(match, "web", events)[0] == "The UN no longer holds the generator."
