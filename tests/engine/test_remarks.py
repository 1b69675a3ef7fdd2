"""Words that are passed over because they cannot change an order, and words that could."""

import pytest

from pbem.engine.registry import find_game

GRAMMAR = find_game("olympica").grammar


def read(line):
    return [piece.phrase for piece in GRAMMAR.read_lines([line])]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("H1 moves to 1011 to block the way", "H1 moves to 1011"),
        ("H1 moves to 1011 to cover T1", "H1 moves to 1011"),
        ("H1 moves to 1011 so that nothing slips past", "H1 moves to 1011"),
        ("H1 moves to 1011, hugging the ridge", "H1 moves to 1011"),
        ("T1 fires at W3, fingers crossed", "T1 fires at W3"),
        ("T1 fires at that nasty strongpoint", "T1 fires at that strongpoint"),
        ("H1 moves up the slope and over the top to 1011", "H1 moves to 1011"),
        ("H1 moves toward the big rock at 1011", "H1 moves toward 1011"),
        ("T1 fires at W3 (should be enough)", "T1 fires at W3"),
        ("Tanks close up: T1 to 1011", "T1 to 1011"),
        ("move H1 to 1011 so long as W3 is dead", "if W3 is dead, move H1 to 1011"),
        ("H1 tiptoes over to 1011", "H1 to 1011"),
        ("H1 creeps round the back of the ridge to 1011", "H1 creeps to 1011"),
        ("H1 moves past T1 to 1011", "H1 moves to 1011"),
        ("Right then, T1 fires at W3", "T1 fires at W3"),
        ("Ouch! T1 fires at W3", "T1 fires at W3"),
        ("No more drops for now. T1 fires at W3", "T1 fires at W3"),
        ("Now for the fun part: T1 fires at W3", "T1 fires at W3"),
    ],
)
def test_words_that_only_describe_leave_the_order_as_it_is(typed, plain):
    assert read(typed) == read(plain) != [None]


@pytest.mark.parametrize(
    "line",
    [
        "H1 moves to 1011 to be decided later",
        "H1 moves to 1011, assuming nothing changes",
        "H1 moves to 1011 because T1 fires at W3",
        "T1 fires at W3 because it was there last turn",
        "T1 fires at the weakest strongpoint",
        "H1 tiptoed over to 1011",
        "H1 belongs to 1011",
        "H1 to 1011 - don't",
        "H1 to 1011 (cancel that)",
        "H1 to 1011 (maybe)",
        "T1 fires at W3 - miss",
        "T1 fires at W3 (assuming it lives)",
        "Cancel move: H1 to 1011",
        "Possible move: H1 to 1011",
        "Backup plan for the tanks: T1 to 1011",
        "T1, sorry T2, fires at W3",
        "H1 to 1011, actually 1012",
        "H1 to 1011 instead of 1012 and 1013",
        "L1 to 1011 for a dash",
        "T1 fires at W3, H1 to 1011, H2 to 1012 and both fire at W1",
        "I'm going to destroy the generator",
        "Tanks next turn: T1 to 1011",
        "Bob suggests: T1 to 1011",
        "Lights dash bravely: L1 to 1011",
        "H1 moves north of the ridge at 1011",
        "H1 moves halfway to 1011",
        "H1 pretends to move to 1011",
        "H1 moves to 1011 (not really)",
        "H1 moves to 1011 - next turn",
        "T1 fires and skedaddles to 1011",
        "H1 tiptoes to 1011?",
        "Send flowers to the family of L3",
        "Enter the BOAR, stage left",
        "T1 laughs at W3",
        "Fine, done",
        "Ouch! T1 fired at W3",
    ],
)
def test_words_that_could_change_the_order_stop_it_from_running(line):
    assert read(line) == [None]
