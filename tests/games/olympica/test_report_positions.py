"""Reports of positions that are set up by hand."""

from itertools import product

import pytest

from pbem.engine.cases import _FixedDice
from pbem.engine.dice import Dice
from pbem.engine.events import Event
from pbem.engine.match import Match, begin
from pbem.engine.report import Examples, Paragraph, Table, Tip
from pbem.engine.run import run_orders
from pbem.engine.scene import Box, Label, Stroke
from pbem.engine.selfplay import moves
from pbem.games.olympica import GAME, events
from pbem.games.olympica.board import BELOW
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.report import colours, describe, draw, odds_table, tips
from pbem.games.olympica.report.pieces import hex_pieces
from pbem.games.olympica.report.terrain import sheet_of
from pbem.games.olympica.report.text_map import text_map
from pbem.games.olympica.state import AskLosses, AskRetreat
from pbem.games.olympica.webmind.state import AskConvert, Pending
from pbem.games.olympica.wording import id_ranges
from pbem.reports.picture import render_png
from tests.games.olympica.profile import staged
from tests.games.olympica.test_report import SEATS, assert_examples_run, text_of


def seen(lines, viewer="un"):
    return GAME.view(staged(lines), viewer)


def verbs_of(state):
    return assert_examples_run(Match(state, Dice("staged")))


def test_odds_give_the_chance_of_each_result():
    view = seen("turn 1 un fire; unit H1 1210; unit H2 1211; unit W1 1212")
    working, table = odds_table(view, 1212, view.units("un"))
    assert "20 (H1 10 + H2 10) against 8 is 2:1" in " ".join(working.text.split())
    assert [row[:3] for row in table.rows] == [
        ("DE", "6", "17%"),
        ("EX", "5", "17%"),
        ("DR2", "4", "17%"),
        ("DUST", "2,3", "33%"),
        ("AR2", "1", "17%"),
    ]


def test_odds_on_a_face_down_counter_cover_all_that_it_might_be_and_give_nothing_away():
    answers = []
    for truth in "W1", "S1", "D1", "G":
        view = seen(f"turn 1 un fire; unit T1 1210; unit {truth} 1212 hidden")
        answers.append(odds_table(view, 1212, view.units("un")))
    assert answers == [answers[0]] * 4
    infantry, strongpoint, neither = (it.text for it in answers[0] if isinstance(it, Paragraph))
    assert "against 8 is 3:1" in infantry
    assert "against 30 is 1:2" in strongpoint
    assert "dummy" in neither


def test_odds_warn_of_a_firer_out_of_range():
    view = seen("turn 1 un fire; unit H1 1205; unit W1 1212")
    warning, *rest = odds_table(view, 1212, view.units("un"))
    assert "range is 2" in warning.text
    assert isinstance(rest[-1], Table)


def listed_attacks(lines):
    [section] = [it for it in describe(seen(lines)) if it.title == "Attacks you can make"]
    blocks = [block for block in section.blocks if isinstance(block, Examples)]
    found = [line for block in blocks for line in block.lines]
    assert all(line.complete for line in found)
    return {line.order: " ".join(line.note.split()) for line in found}


def test_a_listed_attack_wastes_no_firer_and_names_everyone_in_range():
    units = "turn 1 un fire; unit T1 1210; unit T2 1211"
    assert listed_attacks(f"{units}; unit H1 1213; unit W1 1212") == {
        "FIRE W1 WITH T1 H1": "4:1, kills 67%, own loss 17%. Also in range: T2."
    }
    assert listed_attacks(f"{units}; unit W1 1212") == {"FIRE W1 WITH T1 T2": "4:1, kills 67%."}
    assert listed_attacks(f"{units}; unit S1 1212") == {
        "FIRE S1 WITH T1 T2": "1:1, kills 33%, own loss 33%."
    }


def test_listed_attacks_share_no_firer_while_there_are_enough():
    tanks = "; ".join(f"unit T{number} 1{number}10" for number in range(1, 5))
    attacks = listed_attacks(f"turn 1 un fire; {tanks}; unit W1 1213; unit W2 1313")
    firers = [word for order in attacks for word in order.split()[3:]]
    assert sorted(firers) == ["T1", "T2", "T3", "T4"]


def test_modifiers_are_spelt_out_in_the_list_in_odds_and_in_the_event():
    lines = (
        "turn 2 un fire; unit T6 1212 converted dusted; unit T4 1210; unit T5 1209; "
        "terrain cliff 1213; unit H8 1213"
    )
    state = staged(lines)
    view = GAME.view(state, "un")
    firers = [view.counters[each] for each in ("T4", "T5", "H8")]
    run = run_orders(
        GAME, Match(state, Dice("staged")), "un", GAME.written(["FIRE T6 WITH T4 T5 H8"])
    )
    [event] = [each for each in run.play.events if each.kind == events.FIRE]
    tanks = "T4 and T5 are each halved against an old comrade, from 25 to 13."
    heavy = "H8 is halved on a cliff, then halved against an old comrade, from 10 to 3."
    target = "T6 is halved by DUST, from 25 to 13."
    for text in event.text, odds_table(view, 1212, firers)[0].text:
        assert "against 13 is 2:1" in text
        assert f"{tanks} {heavy} {target}" in text
    briefly = "T4, T5 halved against an old comrade. Target halved by DUST."
    assert briefly in listed_attacks(lines)["FIRE T6 WITH T4 T5"]


@pytest.mark.parametrize(("swaps", "is_possible"), [(False, False), (True, True)])
def test_a_strongpoint_is_not_guessed_once_all_have_been_seen(swaps, is_possible):
    lines = "turn 1 un fire; unit T1 1210; unit W1 1212 hidden; unit S1 0101; dead S2 S3 S4"
    text = " ".join(text_of(GAME.view(staged(lines, swaps=swaps), "un")).split())
    assert "If infantry" in text
    assert ("If strongpoint" in text) == is_possible


@pytest.mark.parametrize(
    ("lines", "verbs"),
    [
        ("turn 2 un move; unit G 1312; unit H1 1312; unit F1 1311", {"EVACUATE", "FLY"}),
        ("turn 2 un move; tunnel deep 1312; unit B1 1312; unit L1 1010", {"DRILL", "DASH"}),
        ("turn 2 un move; unit T1 1312 converted; unit H1 1311", {"DEPROGRAM", "ODDS"}),
        ("turn 2 un move; unit W1 1312; unit H1 1311", {"FIRE", "ODDS"}),
        ("turn 2 web compel; tunnel mouth 1009 1010; unit W1 1009U", {"DEMOLISH", "TUNNEL"}),
        ("turn 2 web compel; dead W2; unit F1 1009 converted", {"ENTER", "FLY"}),
    ],
)
def test_rare_orders_are_offered_when_they_are_legal(lines, verbs):
    assert verbs_of(staged(lines, demolition=True)) >= verbs


def test_a_converted_unit_is_offered_a_place():
    state = staged("turn 2 web move; unit W1 1210")
    state.reserve.remove("H1")
    state.victims.pending.append(Pending("H1", "web", "W1", 1210))
    assert "PLACE" in verbs_of(state)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (AskRetreat("un", "W1"), "RETREAT W1 1111 VIA 1211"),
        (AskLosses("un", ("H1", "L1", "L2"), 8), "LOSE L1 L2"),
        (AskConvert("T1", "W1", 1212), "if you fail, W1 dies"),
    ],
)
def test_a_question_comes_with_answers_that_run(question, words):
    state = staged(
        "turn 1 un fire; unit W1 1212; unit H1 1210; unit L1 1412; unit L2 1413; dead T1"
    )
    state.agenda.append(question)
    assert words in text_of(GAME.view(state, question.side))
    assert verbs_of(state)


def test_the_text_map_marks_each_state_and_lists_what_does_not_fit():
    units = "unit H1 0305 dusted; unit T1 0705 converted; unit W1 1105U; unit H12 1505"
    rest = "unit D1 1905 hidden; unit D2 1905 hidden; terrain cliff 1505; tunnel mouth 1105 2305"
    lines = text_map(seen(f"{units}; {rest}")).splitlines()
    row = next(line for line in lines if line.startswith("05"))
    assert row == "05  0105 H1~  0505 T1*  0905 W1_  1305#H12  1705 ?+   2105 (.)  2505 05"
    assert lines[-1] == "1905: ? ?"


def test_arrows_show_only_the_latest_turn():
    view = seen("unit H1 1210 converted")
    old = Event("", None, events.MOVE, ("0101", "0102"))
    turn = Event("", None, events.TURN)
    down = Event("", None, events.MOVE, ("1008", "1009", "1009U"))
    fire = Event("", None, events.FIRE, ("1212", "1210", "1412", "1212U"))
    shapes = draw(view, [old, turn, down, fire, turn]).shapes
    assert [it.dashed for it in shapes if isinstance(it, Stroke) and it.arrow] == [
        False,
        True,
        True,
    ]
    assert any(isinstance(it, Box) and it.fill == colours.CONVERTED for it in shapes)


def test_rosters_use_ranges_that_an_order_could():
    assert id_ranges(["H10", "G", "H8", "T1", "H9", "H1", "H2"]) == "T1, H1, H2, H8-H10, G"


@pytest.mark.parametrize(
    ("layout", "columns", "rows"), [("even-low", 7, 7), ("odd-low", 31, 9), ("slanted", 20, 12)]
)
def test_any_map_is_drawn_with_neighbours_touching(layout, columns, rows):
    terrain = "\n".join(["." * columns] * 3 + ["./oo#-".ljust(columns, ".")] * (rows - 3))
    text = f'layout = "{layout}"\nmouths = ["0204"]\nterrain = """\n{terrain}\n"""'
    options = OlympicaOptions(map="own", scenario="intro")
    match, _ = begin(GAME, options, SEATS, Dice(layout), {"own": text})
    for _ in zip(range(6), moves(GAME, match, dict.fromkeys(SEATS, GAME.best_bot)), strict=False):
        if not match.state.outcome:
            assert_examples_run(match)
    view = GAME.view(match.state, "web")
    assert max(map(len, text_of(view).splitlines())) <= 72
    sheet, grid = sheet_of(view.board), view.board.grid
    for hex_, (x, y) in sheet.centres.items():
        near = {at for at, (u, v) in sheet.centres.items() if 0 < abs(complex(x - u, y - v)) < 40}
        assert near == set(grid.neighbours[hex_])
    numbers = [it for it in sheet.backdrop.shapes if isinstance(it, Label) and it.text.isdigit()]
    assert len(numbers) == len(grid.hexes)
    assert len(render_png(draw(view, []), room=99_999)) < 100_000


def test_a_hopeless_attack_is_listed_but_never_suggested():
    text = " ".join(text_of(seen("turn 1 un fire; unit L2 1210; unit S3 1212")).split())
    assert "S3 1:3 L2. Too risky." in text
    assert "FIRE S3" not in text and "ODDS S3 WITH ALL" in text


def test_the_close_up_slides_to_show_a_firer_and_its_number_is_drawn_last():
    view = seen("unit G 1312; unit T1 2112; unit W1 1512; unit H1 1412; unit W2 0512")
    x, _ = sheet_of(view.board).centres[2112]
    assert draw(view, []).close_up[2] < x
    scene = draw(view, [Event("", None, events.FIRE, ("1512", "2112"))])
    assert scene.close_up[2] >= x + 13
    arrow = max(at for at, it in enumerate(scene.shapes) if isinstance(it, Stroke))
    assert {"1512", "2112"} <= {it.text for it in scene.shapes[arrow:] if isinstance(it, Label)}


def blocks_of(view, kind):
    return [it for section in describe(view) for it in section.blocks if isinstance(it, kind)]


def test_a_long_attack_list_has_few_orders_and_like_targets_share_a_row():
    heavies = "; ".join(f"unit H{number} 1{number}10" for number in range(1, 7))
    view = seen(f"turn 1 web fire; unit S1 1314; unit W1 1708; {heavies}", "web")
    [section] = [it for it in describe(view) if it.title == "Attacks you can make"]
    _, ready, table = section.blocks
    [attack] = ready.lines
    assert attack.order == "FIRE H6 WITH S1"
    [(names, *rest)] = table.rows
    assert (sorted(names.split(", ")), rest) == (["H1", "H2", "H3", "H4", "H5"], ["3:1", "S1"])


@pytest.mark.parametrize(
    ("tip", "before", "cause"),
    [
        (tips.BEING_DUSTED, "turn 2 un move; unit H1 1005", "unit H2 1205 dusted"),
        (tips.FLYING, "turn 2 un move; unit H1 1005", "unit F1 1205"),
        (tips.ENEMY_RETURNS, "turn 2 un move; unit H1 1005", "dead W2"),
        (tips.GOING_BELOW, "turn 2 un move; unit H1 1005; tunnel mouth 1009", "unit W1 1009U"),
        (
            tips.DRILLING,
            "turn 2 un move; tunnel deep 1312; unit W1 1312U; unit H1 1005",
            "unit B1 1205",
        ),
        (tips.COMPELLING, "turn 2 web compel; unit W1 1312", "unit H1 1005"),
        (tips.REINFORCING, "turn 2 web compel; unit W1 1312", "dead W2"),
    ],
)
def test_a_tip_comes_with_its_subject(tip, before, cause):
    seat = before.split()[2]
    assert tips.as_tip(tip) not in blocks_of(seen(before, seat), Tip)
    assert tips.as_tip(tip) in blocks_of(seen(f"{before}; {cause}", seat), Tip)


def test_drops_share_a_line_and_the_web_is_offered_a_shift_that_runs():
    match = Match(staged("turn 2 un drop; unit G 1312 hidden"), Dice("staged"))
    run_orders(GAME, match, "web", GAME.written(["DROPS ASK"]))
    orders = ["DROP H1 1310 H2 1309 H3 1409", "DROP T1 0305 T2 0306 T3 0405", "DONE"]
    told = GAME.condense(run_orders(GAME, match, "un", GAME.written(orders)).play.events)
    aimed = "Drops aimed: H1 1310, H2 1309, H3 1409; T1 0305, T2 0306, T3 0405."
    assert " ".join(told[0].text.split()) == aimed
    [answers] = blocks_of(GAME.view(match.state, "web"), Examples)
    assert answers.lines[0].order.startswith("SHIFT H1 ") and answers.lines[0].complete
    assert "SHIFT" in assert_examples_run(match)


@pytest.mark.parametrize(("count", "corners"), [(12, 3), (13, 2)])
def test_a_busy_turn_shows_only_the_last_step_of_each_move(count, corners):
    paths = [tuple(f"{column:02}0{row}" for row in (1, 2, 3)) for column in range(1, count + 1)]
    shapes = draw(seen("unit H1 1210"), [Event("", None, events.MOVE, it) for it in paths]).shapes
    arrows = [it for it in shapes if isinstance(it, Stroke) and it.arrow]
    assert [len(it.points) for it in arrows] == [corners] * count


def test_counters_and_badges_stay_in_their_own_hex_and_the_key_explains_the_stack_badge():
    pile = [("W12", "web"), ("G", "web"), ("D1", "web"), ("D2", "web")]
    above = [Counter(name, side, 1312, dusted=True) for name, side in pile]
    below = [Counter(name, side, 1312 + BELOW) for name, side in pile]
    for stacks, falling in product([[above], [below], [above, below]], ["", "H12"]):
        boxes = [it for it in hex_pieces((0, 0), stacks, falling) if isinstance(it, Box)]
        assert len(boxes) > len(stacks)
        for box in boxes:
            (x, y), (width, height) = box.centre, box.size
            assert abs(x) + width / 2 <= 14 and abs(y) + height / 2 <= 16.5
    key = sheet_of(seen("unit H1 1210").board).backdrop.shapes
    assert {"+1", "G and 1 more"} <= {it.text for it in key if isinstance(it, Label)}


def test_reinforcements_share_a_line():
    match = Match(staged("turn 3 web reinforce; unit G 1312 hidden; dead W1 W2"), Dice("staged"))
    run = run_orders(GAME, match, "web", GAME.written(["ENTER W1 2510 W2 2511"]))
    [line] = [" ".join(event.text.split()) for event in GAME.condense(run.play.events)]
    assert line == "Reinforcements: W1 2510, W2 2511."


def told_of(position, seat, orders, dice=()):
    match = Match(staged(position), _FixedDice("", values=list(dice)))
    return match, GAME.condense(run_orders(GAME, match, seat, GAME.written(orders)).play.events)


def test_an_attack_says_that_the_boar_has_cancelled_a_doubling():
    position = "turn 1 web fire; tunnel mouth 1010; unit W1 1010U; unit B1 1011"
    _, [attack, *_] = told_of(position, "web", ["FIRE B1 WITH W1"], [1])
    assert "W1 is next to the BOAR, and so not doubled" in attack.text


def test_a_compelled_units_cliff_roll_comes_before_the_moves_that_follow():
    position = "turn 1 web compel; terrain cliff 0506; unit G 1312; unit T1 0505; unit W1 1010"
    orders = ["COMPEL T1 0506", "MOVE W1 1011", "MOVE W2 1211"]
    _, told = told_of(f"{position}; unit W2 1210", "web", orders, [1])
    assert [event.kind for event in told] == [events.COMPEL, events.MOVE]
    assert "rolls 1 on the cliff" in told[0].text


def test_a_move_toward_a_hex_does_not_end_on_a_cliff():
    position = "turn 1 web move; terrain cliff 0505; unit W1 0502"
    match, _ = told_of(position, "web", ["MOVE W1 TOWARD 0512"])
    assert match.state.counters["W1"].spot not in (502, 505)


def test_a_loss_is_named_on_the_map():
    match = Match(staged("turn 1 un fire; unit T1 1010; unit W7 1012"), _FixedDice("", values=[6]))
    told = run_orders(GAME, match, "un", GAME.written(["FIRE W7 WITH T1"])).play.events
    labels = [it for it in draw(GAME.view(match.state, "un"), told).shapes if isinstance(it, Label)]
    assert [label.colour for label in labels if label.text == "W7"] == [colours.FIRE]


def test_units_that_are_passed_over_for_one_cause_get_one_sentence():
    position = "turn 1 un fire; tunnel mouth 1010; unit W1 1010U; unit H1 1010; unit T1 1012"
    orders = ["FIRE W1 WITH T1 T2 OPTIONAL"]
    _, told = told_of(f"{position}; unit T2 1013", "un", orders)
    assert "Passed over: While 1010 is occupied" in " ".join(event.text for event in told)
