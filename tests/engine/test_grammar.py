import textwrap

import pytest

from pbem.engine.words import split_words
from tests.engine.toy import TOY, Done, Duel, Move, Say


def read(*lines):
    return list(TOY.grammar.read_lines(lines))


def phrases(*lines):
    return [line.phrase for line in read(*lines)]


@pytest.mark.parametrize(
    "typed",
    [
        *("move p1 to 4.", "  MOVE  P1   4 ", "- MOVE P1 4", "• Move P1 → 4", "2) MOVE P1 -> 4"),
        *("1. MOVE P1, 4", "*MOVE P1 4*", "MOVE P1 – 4", "MOVE P1 4 # and; DONE", "MOVE\xa0P1\t4"),
    ],
)
def test_an_order_however_it_is_dressed(typed):
    assert phrases(typed) == [Move("P1", (4,))]


def test_semicolons_split_a_line_and_comments_vanish():
    assert phrases("# hello", "DUEL P1;; done", "") == [Duel("P1"), Done()]


def test_free_text_keeps_its_whole_line():
    assert phrases("DUEL P1; say: Good luck; #1 DONE") == [Duel("P1"), Say("Good luck; #1 DONE")]


def test_a_range_is_spelt_out():
    assert split_words("p1-p3, Q9-10") == ["P1", "P2", "P3", "Q9", "Q10"]


@pytest.mark.parametrize(
    "typed",
    [
        *("Hi Bob, sorry I'm late", "Done with work at last", "I am not done", "Move along now"),
        *("Love it", "See you at 10", "Nice shot on P1, that really hurt", "Fire away", "2027"),
    ],
)
def test_prose_is_neither_order_nor_fault(typed):
    assert [(line.phrase, line.fault) for line in read(typed)] == [(None, "")]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("MVOE P1 4", "Did you mean: MOVE P1 4"),
        ("mov p1 4", "Did you mean: MOVE p1 4"),
        ("dnoe", "Did you mean: DONE"),
        ("MOVE P1", "it needs a place. Write MOVE pawn place..., as in: MOVE P1 4"),
        ("duel p1 p2", '"P2" does not belong there'),
        ("P1 4", "Did you mean: MOVE P1 4"),
        ("please move P1 4", "Did you mean: MOVE P1 4"),
        ("fire P1", "Pawns DUEL."),
        ("MOVE P1 " + "4 " * 3000, "over 4,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_is_a_fault_with_its_fix(typed, advice):
    [line] = read(typed)
    assert line.phrase is None
    assert advice in line.fault


@pytest.mark.parametrize("width", [60, 72, 78])
def test_a_wrapped_order_is_mended(width):
    places = tuple(range(1000, 1050))
    lines = textwrap.wrap(f"MOVE P1 {' '.join(map(str, places))}", width)
    assert phrases(*lines, "DONE") == [Move("P1", places), Done()]


def test_a_short_line_was_not_wrapped():
    assert phrases("MOVE P1 4", "5") == [Move("P1", (4,)), None]


def test_prose_after_a_long_order_stays_prose():
    assert phrases("MOVE P1" + " 1000" * 14, "Cheers, Ann") == [Move("P1", (1000,) * 14), None]


UNFINISHED = "The guards have seen you at last, and from the top of the wall they"


@pytest.mark.parametrize(
    "rest", ["move toward P1 with their lamps held high.", "shout; then #2 of them runs"]
)
def test_a_wrapped_message_stays_text(rest):
    assert phrases(f"SAY {UNFINISHED}", rest, "DONE") == [Say(f"{UNFINISHED} {rest}"), Done()]


@pytest.mark.parametrize("rest", ["duel P1.", "move p1 4", "move p1 x4", "wait; duel p1", "say no"])
def test_what_may_be_an_order_is_neither_run_nor_passed_on(rest):
    message, doubtful = read(f"SAY {UNFINISHED}", rest)
    assert (message.phrase, doubtful.phrase) == (Say(UNFINISHED), None)
    assert "or the rest of the SAY above it" in doubtful.fault


@pytest.mark.parametrize(
    ("start", "order"),
    [
        (f"SAY {UNFINISHED}", "DUEL p1"),
        (f"SAY {UNFINISHED}", "Duel p1"),
        (f"say {UNFINISHED}", "duel p1"),
        (f"SAY {UNFINISHED} wave.", "duel p1"),
    ],
)
def test_an_order_after_a_long_message_is_an_order(start, order):
    assert phrases(start, order) == [Say(start[4:]), Duel("P1")]


def test_a_message_wrapped_between_sentences_goes_on_but_takes_no_farewell():
    first, second = f"{UNFINISHED} wave.", "One of them is holding a lamp."
    assert phrases(f"SAY {first}", second) == [Say(f"{first} {second}")]
    assert phrases(f"SAY {first}", "Cheers, Ann") == [Say(first), None]


def test_a_full_stop_parts_two_orders():
    assert phrases("Move p1 4. Duel p1.") == [Move("P1", (4,)), Duel("P1")]
