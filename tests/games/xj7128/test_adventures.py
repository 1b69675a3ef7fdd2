"""The starter adventures, and the files that a referee attaches."""

import pytest

from pbem.engine.dice import Dice
from pbem.engine.match import begin
from pbem.engine.prose import fold
from pbem.engine.run import run_orders
from pbem.engine.words import Unreadable
from pbem.games.xj7128 import GAME
from pbem.games.xj7128.catalogue import STARTERS, read_adventure
from pbem.games.xj7128.orders.adventures import check_adventure
from pbem.games.xj7128.state import Progress

SOUND = """title = "Lost"
plot = "A key is lost."
[[chapters]]
name = "door"
orders = "NARRATE It is locked."
next = [{ chapter = "door" }]
"""


def send(match, line):
    run = run_orders(GAME, match, "referee", GAME.written([line]))
    assert not run.refused, run.play.events
    return run.play.events


def play_every_way(match, chapter):
    """Play a chapter and all that can follow it, and give the names of the endings."""
    assert not any("left out" in event.text for event in send(match, f"CHAPTER {chapter}"))
    if match.state.table.fight or match.state.table.battle:
        send(match, "HALT")
    ways = match.state.progress.adventure.chapter(chapter).next
    found = [play_every_way(GAME.copy(match), way.chapter) for way in ways]
    return set().union(*found) or {chapter}


@pytest.mark.parametrize(
    ("name", "endings"),
    [("beacon", {"lamp"}), ("golem", {"bargain", "pardon", "escape", "rubble", "carried"})],
)
def test_every_way_through_a_starter_runs_to_an_ending(name, endings):
    check_adventure(STARTERS[name])
    options = GAME.options_type(scenario="campaign")
    match, _ = begin(GAME, options, GAME.seats(options, 3), Dice("ways"))
    match.state.progress = Progress(STARTERS[name])
    assert play_every_way(match, STARTERS[name].chapters[0].name) == endings


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"Lost"', "Lost", "not valid TOML.*line 1"),
        ("orders =", "order =", 'at "chapters 1 orders": Field required'),
        ('chapter = "door"', 'chapter = "hall"', 'leads to "hall"'),
        ("NARRATE It is locked.", "TEST Zan", 'Chapter "door": "TEST Zan": It stops too soon'),
        ("NARRATE It is locked.", "CHAPTER door", "not an order"),
        ("NARRATE It is locked.", "NARRATE", "END NARRATE"),
        ('name = "door"', 'name = "front door"', "one word"),
    ],
)
def test_a_faulty_file_is_explained(old, new, advice):
    assert GAME.grammar.parse(fold("ADVENTURE", SOUND)).adventure.title == "Lost"
    with pytest.raises(Unreadable, match=advice):
        GAME.grammar.parse(fold("ADVENTURE", SOUND.replace(old, new)))


def test_the_referee_has_a_report_when_a_new_name_makes_the_present_chapter_unreadable():
    options = GAME.options_type(scenario="campaign")
    match, _ = begin(GAME, options, GAME.seats(options, 3), Dice("names"))
    start = SOUND.replace("NARRATE It is locked.", "ITEM {hero}: " + "a key " * 18)
    match.state.progress = Progress(read_adventure(start))
    send(match, "CHAPTER door")
    run_orders(GAME, match, "p1", GAME.written(["CHARACTER Wilhelmina Featherstone"]))
    assert match.state.character_of("p1") == "Wilhelmina Featherstone"
    [lost] = [it for it in GAME.describe(GAME.view(match.state, "referee")) if it.title == "Lost"]
    assert lost.blocks[0].text == "You are in chapter door."
