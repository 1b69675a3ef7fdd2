"""Words that are passed over because they cannot change an order, and words that could."""

import pytest

from pbem.engine.registry import find_game

GRAMMAR = find_game("olympica").grammar


def read(line):
    return [piece.phrase for piece in GRAMMAR.read_lines([line]) if piece.phrase]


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
        ("That drill is a menace. T1 fires at W3", "T1 fires at W3"),
        ("Short of time, so T1 fires at W3. Simple.", "T1 fires at W3"),
        ("T1 fires at W3, not W4. How does DUST work?", "T1 fires at W3"),
        ("W3 is too close. Shoot him with T1.", "Shoot W3 with T1"),
        ("The mouth at 1011 is empty, so H1 moves there", "H1 moves to 1011"),
        ("T1 fires at the nearest enemy, H1 to 1011", "T1 fires at will; H1 to 1011"),
        ("Since W3 is close, T1 fires at it", "T1 fires at W3"),
        ("That strongpoint is a pest. T1 fires at it.", "T1 fires at the strongpoint"),
        ("Now for the fun part: T1 fires at W3", "T1 fires at W3"),
    ],
)
def test_words_that_only_describe_leave_the_order_as_it_is(typed, plain):
    assert read(typed) == read(plain) != []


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
        "If W3 dies H1 goes to 1012, T1 fires at the nearest enemy",
        "W3 sits on W4",
        "H1 goes along the tunnel to support T1 under 1111",
        "Ouch! T1 fires at W3, fingers crossed?",
        "T1 fires at W3. Risky?",
        "Maybe T1 holds fire, H1 to 1011",
        "If W3 dies, T1 holds fire, H1 to 1011",
        "Dash L1 to 1012, T1 holds fire, L2 to 1011",
        "Never: T1 fires at W3",
        "I tried: T1 fires at W3",
        "My son says, T1 fires at W3",
        "Deep below, H1 to 1011",
        "Inside the shaft, H1 to 1011",
        "H1 to 1011, where it will go next turn",
        "Tanks fire at W3, not T2",
        "H1 to 1011, which is 1012",
        "T1 fires at W3, next to T2 and H1",
        "H1 to 1011. Fine, land",
        *(f"T1 fires at W3, {it}" for it in ("odds permitting", "with support", "is that legal")),
        "T1 and T2 fire at W3, not T2",
        "H1 to 1011, lower level",
        "As a last resort, L1 assaults W3",
        "It's the dash phase, so L1 to 1011",
        "I almost sent this. H1 to 1011.",
        "Old orders: H1 to 1011",
        "Do your worst, fire at will!",
        *(f"H1 to 1011. {it}" for it in ("Never mind.", "Hmm, no.", "Changed my mind.")),
        *(f"H1 to 1011. {it}" for it in ("Whoops, wrong unit.", "Make that L1.", "Is that legal?")),
        "H1 to 1011. Before you run that, cancel it.",
        "H1 to 1011. He is going underground.",
        "L1 to 1011, as a dash",
        "H1 toward 1011, two hexes",
        "Everyone fires at W3, not T1",
        "Drop everything near 1305, not the lifters",
        "T1 fires at W3, not at 1:1",
        "T1 fires at W3, must be 3:1",
        "T1 fires at W3. What are my chances?",
        "T1 fires at W3. T2 is joining in.",
        "T1 fires at W3. Still alive? T2 fires at W3.",
        "T1 fires at W3. Worst case, L1 assaults W3.",
        "As soon as W3 is dead, L1 moves to 1011",
        "On a miss, T2 fires at W3",
        "Rules question: T1 fires at W3",
        "The judge refused this: H1 to 1011",
        "Come any closer, and T1 fires at W3",
        "Nice move, L1 to 1011",
        "L1 avoids 1412 and assaults W3",
        "L1 prepares to assault W3",
        "Exams are over. All done!",
        "Fire at will, the captain barks.",
        "Done for now, I think",
        "Nothing else to shoot. Done.",
        "H1 to 1011. No, hang on, 1012.",
        "H1 to 1011, down in the warm",
        "H1 to 1011. Underground, please.",
        "H1 to 1011. Or should I wait?",
        "T1 fires at W3, T2 is helping",
        "For my dash, L1 scoots to 1011",
        "Go on, move H1 to 1011. I dare you.",
        "Not an order yet: H1 to 1011",
        "Turn 1 was L1 to 1009, T1 to 1514",
        "W3 and W4 are close. Shoot him with T1.",
        "W3 still up? Then T1 fires at him.",
        "H1 moves to 1011, and he and T1 fire at W3",
        "Ouch! T1 fired at W3",
    ],
)
def test_words_that_could_change_the_order_stop_it_from_running(line):
    assert read(line) == []


def test_a_sentence_that_may_be_an_order_is_kept_as_a_line_of_its_own():
    lines = GRAMMAR.read_lines(["Catapult H1 over the lot. MVOE H2 1011. T1 fires at W3."])
    kinds = [(line.text, bool(line.fault), bool(line.phrase)) for line in lines]
    assert kinds == [
        ("Catapult H1 over the lot.", False, False),
        ("MVOE H2 1011.", True, False),
        ("T1 fires at W3.", False, True),
    ]


def test_a_wrapped_order_does_not_run_without_its_unread_condition():
    start = "That was a nasty turn and I want my revenge for it. T1 fires at W3"
    [line] = GRAMMAR.read_lines([start, "if the odds are 3:1 or better."])
    assert line.fault and not line.phrase


def test_a_move_that_makes_ready_for_an_assault_is_no_assault():
    assert read("L1 moves to 1412 ready to assault W3") in ([], read("L1 moves to 1412"))


def test_a_closing_question_about_the_rules_is_kept():
    question, _ = GRAMMAR.read_lines(["T1 fires at W3. How does DUST work?"])
    assert question.text == "How does DUST work?"


def test_a_short_farewell_below_a_long_order_leaves_it_alone():
    start = "That was a nasty turn and I want my revenge for it. T1 fires at W3"
    assert next(GRAMMAR.read_lines([start, "cheers mate"])).phrase
