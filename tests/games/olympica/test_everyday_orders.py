"""Whole mails in everyday words, from both seats and at every stage of a game."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from pbem.engine.cases import _FixedDice
from pbem.engine.doubts import explain_doubt, may_be_order
from pbem.engine.match import Match
from pbem.engine.options import read_options
from pbem.engine.registry import find_game
from pbem.engine.seat import check, seat_view, submit

GAME = find_game("olympica")
TABLE = Path(__file__).with_name("everyday_orders.txt")
TUNNELS = (
    "tunnel mouth 1010 1310 1513; tunnel deep 1110 1210 1211; unit H1 1010U; unit H2 0910;"
    "unit L1 1009; unit L2 1512; unit T1 1514; unit F1 0808; unit B1 1111; unit W1 1110U;"
    "unit W2 1310; unit W3 1513U hidden; unit W4 1211; unit G 1211U; unit W5 1411; dead W6 W7"
)
POSITIONS = {
    "web setup": ("web", "turn 0 web setup"),
    "un setup": ("un", "turn 0 un setup; unit G 1312 hidden"),
    "un": (
        "un",
        "turn 2 un move; unit H1 1010; unit H2 1210; unit H3 0606; unit L1 0808; unit T1 1410;"
        "unit T2 1510; unit F1 0505; unit B1 0909; unit W1 1012; unit W3 1414; unit S1 1615;"
        "unit W7 1413 hidden; tunnel mouth 1211; tunnel deep 0910 1111",
    ),
    "web": (
        "web",
        "turn 3 web compel; unit G 1312 hidden; unit W2 1312 hidden; unit W5 0310; unit W8 1412;"
        "unit S3 1010; unit S4 1210 hidden; unit T5 1113; unit H1 0313; dead W3 W4;"
        "terrain incline 2020; terrain cliff 1114; tunnel mouth 1311",
    ),
    "un tunnels": ("un", f"turn 3 un move; {TUNNELS}"),
    "web tunnels": ("web", f"turn 3 web compel; {TUNNELS}"),
    "un after moving": ("un", f"turn 3 un fire; {TUNNELS}"),
    "one above": (
        "un",
        "turn 3 un fire; tunnel mouth 1010; unit W1 1010U; unit F1 1010; unit T1 1013",
    ),
    "shift": ("web", "turn 2 un drop; unit G 1312 hidden", "DROP H1 1310 H2 1309 H3 1409; DONE"),
    "no shift": ("web", "turn 2 un drop; unit G 0320 hidden", "DROP H1 1310 H2 1309 H3 1409; DONE"),
    "drops aimed": (
        "un",
        "turn 2 un drop; unit H4 1010; unit L1 0808; unit W1 1012",
        "DROP H1 1310 H2 1309 H3 1409",
    ),
    "retreat": ("un", "turn 1 un fire; unit T1 1010; unit W1 1012", "FIRE W1 WITH T1", 3),
    "losses": (
        "un",
        "turn 1 un fire; unit H1 1010; unit H2 1013; unit L1 1011; unit W1 1012",
        *("FIRE W1 WITH H1 H2 L1", 4),
    ),
}
"""A seat and a position. Some also have a mail of the UN's, and its die, that lead to it."""


@cache
def staged(name):
    seat, setting, *question = POSITIONS[name]
    options = read_options(GAME.options_type, {"scenario": "advanced"})
    state = GAME.stage(options, [line.split() for line in setting.split(";")])
    match = Match(state, _FixedDice("everyday", values=question[1:]))
    if question:
        assert submit(GAME, match, "un", question[:1]).mistakes == []
    return match, seat


def rows(path=TABLE):
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            name = line.strip("[]")
        elif " = " in line and not line.startswith("#"):
            yield name, *line.split(" = ")


def orders_of(name, lines):
    found = check(GAME, *staged(name), lines)
    assert [mistake.reason for mistake in found.mistakes] == []
    texts = [line for text in found.sound + found.unsure for line in text.splitlines()]
    return Counter(written.order for written in GAME.written(texts))


@pytest.mark.parametrize(("name", "typed", "meant"), list(rows()))
def test_a_mail_means_what_its_writer_meant(name, typed, meant):
    assert orders_of(name, typed.split(" | ")) == orders_of(name, [meant])


def test_a_blank_line_ends_the_verb_of_a_heading():
    found = check(GAME, *staged("un"), ["Fire:", "T1 W3", "", "H1 1012"])
    assert found.unsure == ["FIRE W3 WITH T1"]


def test_a_unit_that_has_fired_is_not_meant_by_its_kind():
    meant = ["FIRE W3 WITH T1", "FIRE W3 WITH T2"]
    assert orders_of("un", [meant[0], "tank fires at W3"]) == orders_of("un", meant)


def test_an_answer_is_not_tried_for_a_unit_that_was_not_asked_about():
    found = check(GAME, *staged("retreat"), ["push W1 T2 back to 1014"])
    assert (found.sound, found.unsure) == (["RETREAT W1 1014"], ["RETREAT T2 1014"])


def played(name, lines):
    match, seat = deepcopy(staged(name))
    assert submit(GAME, match, seat, lines).mistakes == []
    return match.state


def test_counted_units_leave_the_rest_to_other_lines():
    mail = [
        "Drop 3 tanks near 1317",
        "drop the other tanks near 0912",
        "Drop 9 heavies around 1316",
    ]
    mail += ["drop H1-H3 near 1012", "Keep the lifters in reserve"]
    drops = [" ".join(drop.units) for drop in played("un setup", mail).drops]
    assert drops == ["T1 T2 T3", "T4 T5 T6", "H4 H5 H6", "H7 H8 H9", "H10 H11 H12", "H1 H2 H3"]


def test_units_kept_in_reserve_are_left_out_of_a_drop_of_all():
    state = played("un setup", ["drop everything near 1305", "Keep the lifters in reserve"])
    assert state.reserve == ["F1", "F2", "F3"]


def test_reinforcements_that_enter_toward_a_hex_leave_the_edge():
    state = played("web", ["enter all toward 0911"])
    assert sorted(state.ledger.moved) == ["W3", "W4"]


def test_a_shot_if_in_range_is_passed_over_when_it_is_not():
    assert played("web", ["W5 at T5 if in range"]).ledger.fired == []


@pytest.mark.parametrize("way", ["taking {} down", "with {} below"])
def test_two_tunnels_in_one_line_each_take_their_own_counter(way):
    line = f"Dig a deep tunnel at 1411 {way}, and another at 1311 {way}.".format("W5", "W2")
    orders = GAME.grammar.read_lines([line])
    assert [it.canonical for it in orders] == [
        "TUNNEL 1411 DEEP BELOW W5",
        "TUNNEL 1311 DEEP BELOW W2",
    ]


def test_check_sketches_the_moves_and_shots_past_the_first_die():
    mail = ["H1 assaults W1", "H2 to 1213", "H2 and T1 fire at W3", "DASH L1 0911"]
    sketch = check(GAME, *staged("un"), mail).outlook.sketch()
    drawn = [(event.kind, event.places) for event in sketch]
    assert drawn == [
        ("move", ("1010", "1012")),
        ("move", ("1210", "1213")),
        ("fire", ("1213", "1410", "1414")),
        ("move", ("0808", "0911")),
    ]


def test_a_converted_unit_that_is_put_in_a_wrong_hex_hears_of_placing_and_not_of_moving():
    setting = [line.split() for line in ("turn 1 un move", "unit H1 1010", "unit W1 1011")]
    match = Match(GAME.stage(GAME.options_type(), setting), _FixedDice("", values=[6, 1, 6]))
    submit(GAME, match, "un", ["MOVE H1 1011", "DONE"])
    submit(GAME, match, "web", ["CONVERT YES"])
    [mistake] = check(GAME, match, "web", ["Put H1 in 0101"]).mistakes
    assert mistake.suggestion.startswith("PLACE H1")


@pytest.mark.parametrize(("hexes", "fired"), [("1011 1112", 0), ("1011 1112 0912", 3)])
def test_fire_at_will_risks_no_unit_at_even_odds(hexes, fired):
    units = [f"unit W{number} {hex_}" for number, hex_ in enumerate(hexes.split(), 1)]
    setting = [line.split() for line in ("turn 1 web fire", "unit H1 1012", *units)]
    match = Match(GAME.stage(GAME.options_type(), setting), _FixedDice("", values=[2]))
    submit(GAME, match, "web", ["FIRE AUTO"])
    assert len(match.state.ledger.fired) == fired


def test_a_drill_at_another_hex_is_asked_about():
    [mistake] = check(GAME, *staged("un"), ["Boar drills at 0910"]).mistakes
    assert mistake.suggestion == "MOVE B1 0910; DRILL"


@pytest.mark.parametrize(
    "line",
    [
        "W5 at F3 unless that seems silly",
        "H15 follows them down the tunnel as far as it can",
        "W8 guards the pass at 1311",
        "Six infantry around 1312",
    ],
)
def test_an_order_with_no_verb_and_unknown_words_is_a_doubt(line):
    assert may_be_order(GAME, line)


@pytest.mark.parametrize(
    "line",
    [
        "T1 stays fire",
        "W6 W9 stay going toward 1311",
        "hold W6 going to 1311",
        "H1 attacks some tunnel at 1110",
        "Everyone not in a tunnel moves toward 1311",
        "All my infantry on the west side march toward 0911",
    ],
)
def test_the_start_of_a_line_is_not_cut_off_as_an_order(line):
    [piece] = GAME.grammar.read_lines([line])
    assert piece.phrase is None


def test_an_assault_on_a_tunnel_is_one_order():
    [said], [meant] = (
        GAME.grammar.read_lines([f"H1 assaults {target}"])
        for target in ("the tunnel at 1110", "1110U")
    )
    assert said.phrase == meant.phrase is not None


@pytest.mark.parametrize(
    "above",
    [
        "dig deep tunnels at 1210 and 1311, W9 keeps the others company",
        "infantry sneak round the back to 1113 1312 1209 0912 1411 1213 0909",
        "W9 wanders along the east edge, as close to 1311 as it can get",
    ],
)
def test_an_unreadable_order_leaves_the_lines_below_it_alone(above):
    lines = [above, "W1 goes underground", above, "march W11 up to 1211"]
    pieces = list(GAME.grammar.read_lines(lines))
    assert [piece.text for piece in pieces] == lines
    assert pieces[-1].phrase


def test_the_web_alone_is_told_when_no_drop_can_be_shifted():
    [near], [far] = (GAME.prompts(staged(name)[0].state) for name in ("shift", "no shift"))
    assert near.task.startswith("SHIFT one")
    assert far == replace(near, task="No drop can be shifted: reply LAND")
    told = [seat_view(GAME, staged(name)[0], "un").prompt for name in ("shift", "no shift")]
    assert told == [None, None]


def test_going_toward_a_hex_is_a_move_before_it_is_a_placing():
    move, place = GAME.grammar.readings("W6 W9 go toward 1311")
    assert (move.sample.verb, place.sample.verb) == ("MOVE", "PLACE")
    assert move.choice < place.choice


@pytest.mark.parametrize("line", ["What are the odds for T1 against W5?", "Odds on W5 with T1?"])
def test_a_question_about_odds_is_answered(line):
    [said], [meant] = (GAME.grammar.read_lines([each]) for each in (line, "ODDS W5 WITH T1"))
    assert said.phrase == meant.phrase is not None


@pytest.mark.parametrize("line", ["What odds do I get on W5 with everything?", "Chances on W5?"])
def test_a_question_about_odds_with_no_firer_named_is_about_all(line):
    [said] = GAME.grammar.read_lines([line])
    assert said.canonical == "ODDS W5 WITH ALL"


def test_an_unreadable_sentence_does_not_take_in_the_line_below_it():
    lines = ["Compel tank T6 by some devious way or other to the cliff at 1109.", "Dig it all up."]
    assert [piece.text for piece in GAME.grammar.read_lines(lines)] == lines


@pytest.mark.parametrize("line", ["Fly the generator out with F2", "F2 evacuates the generator"])
def test_flying_the_generator_out_is_an_evacuation(line):
    [said] = GAME.grammar.read_lines([line])
    assert said.canonical == "EVACUATE F2"


@pytest.mark.parametrize(
    ("line", "order", "is_spoiled"),
    [
        ("Everyone in the tunnels holds position", "FIRE W3 WITH T1", False),
        ("Everyone in the tunnels holds position", "MOVE ALL TOWARD 1312", True),
        ("H1 stands in the shade, over by 1011", "FIRE W3 WITH T1", True),
    ],
)
def test_an_unread_hold_stops_only_a_group_unless_it_may_be_a_move(line, order, is_spoiled):
    match, seat = staged("un")
    doubt = explain_doubt(GAME, line)
    assert doubt.is_spoiled_by([GAME.grammar.parse(order)], match.state, seat) is is_spoiled


def test_a_move_to_a_piece_is_never_a_change_of_level():
    orders = [reading.sample for reading in GAME.grammar.readings("H1 moves to H2")]
    assert [type(order).__name__ for order in orders] == ["Move"]


def test_a_move_during_setup_is_offered_as_a_placing():
    [mistake] = check(GAME, *staged("web setup"), ["PLACE W1 1011", "MOVE W1 1010"]).mistakes
    assert mistake.suggestion == "PLACE W1 1010"


def test_a_line_with_an_unknown_verb_may_be_a_compulsion():
    doubt = explain_doubt(GAME, "Catapult H1 into 0314")
    [move] = GAME.written(["MOVE W5 0311"])
    assert doubt.is_spoiled_by([move.order], staged("web")[0].state, "web")


def test_a_group_is_told_why_it_cannot_fire_into_a_tunnel():
    match, seat = deepcopy(staged("one above"))
    events = submit(GAME, match, seat, ["FIRE W1 WITH ALL"]).events
    assert events[0].text.startswith("Passed over: While 1010 is occupied")


def test_an_assault_after_a_move_is_never_made_by_another_unit():
    line = "W3 climbs out at 1513 and continues into 1514 to assault the tank."
    found = check(GAME, *staged("web tunnels"), [line])
    assert not any("W5" in order for order in found.sound + found.unsure)


@pytest.mark.parametrize(("second", "shots"), [("IF W1 alive THEN {}", 2), ("{}", 1)])
def test_a_shot_follows_a_retreat_only_if_its_condition_asks_about_the_target(second, shots):
    setting = ("turn 1 un fire", "unit T1 1010", "unit T2 1110", "unit W1 1012")
    state = GAME.stage(GAME.options_type(), [line.split() for line in setting])
    match = Match(state, _FixedDice("", values=[3, 6]))
    submit(GAME, match, "un", ["FIRE W1 WITH T1 PUSH 1014", second.format("FIRE W1 WITH T2")])
    assert len(match.state.ledger.fired) == shots


def test_a_shot_that_a_tunnel_blocks_is_asked_about_even_with_automatic_fixes():
    match, seat = deepcopy(staged("one above"))
    [mistake] = submit(GAME, match, seat, ["FIXES AUTO", "FIRE W1 WITH T1"]).mistakes
    assert mistake.rule == "10.6"


def test_fire_at_will_uses_a_firer_that_an_earlier_condition_did_not():
    match, seat = deepcopy(staged("un"))
    match.dice = _FixedDice("", values=[6] * 9)
    submit(GAME, match, seat, ["IF S1 is dead THEN FIRE W3 WITH T1 T2", "FIRE AUTO"])
    assert {"T1", "T2"} <= set(match.state.ledger.fired)


def test_reinforcements_on_the_wrong_edge_are_told_so():
    [mistake] = check(GAME, *staged("web"), ["Bring W3 and W4 on at 0111 and 0112."]).mistakes
    assert "east edge" in mistake.reason


def test_a_unit_that_is_already_underground_is_told_so():
    match, seat = deepcopy(staged("un tunnels"))
    [event] = submit(GAME, match, seat, ["MOVE H1 UNDERGROUND"]).events
    assert "H1 is already on that level" in event.text


def test_joining_in_after_an_assault_is_not_taken_for_a_shot():
    _, second = GAME.grammar.read_lines(["H1 assaults W1", "If it survives, H2 too"])
    assert second.phrase is None


def test_a_flight_that_lands_too_far_away_is_offered_a_nearer_landing():
    flight = "FLY F1 0606 LOAD H3 2005 UNLOAD H3"
    [mistake] = check(GAME, *staged("un"), [f"{flight} 2020"]).mistakes
    assert mistake.suggestion.startswith(flight) and "can then land in" in mistake.reason
    assert check(GAME, *staged("un"), [mistake.suggestion]).mistakes == []
