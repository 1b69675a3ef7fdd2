import json
from random import Random

import pytest

from pbem.engine.cases import _FixedDice
from pbem.engine.dice import Dice
from pbem.engine.events import Event, Weight
from pbem.engine.match import Match, begin, load, save
from pbem.engine.orders import Refused
from pbem.engine.report import Examples, Verbatim
from pbem.engine.run import run_orders
from pbem.engine.scene import Disc, Label, Polygon
from pbem.engine.seat import submit
from pbem.engine.selfplay import bot_move, play_game
from pbem.engine.trial import try_orders
from pbem.games.robot_factory import GAME
from pbem.games.robot_factory.board import SEATS
from pbem.games.robot_factory.figures import NUMBERS
from pbem.games.robot_factory.report.sights import army_sights, full_sights
from pbem.games.robot_factory.rules import armies, auto
from pbem.games.robot_factory.rules.combat import to_wound
from pbem.games.robot_factory.rules.movement import Marcher
from pbem.games.robot_factory.state import Secrets
from pbem.games.robot_factory.zones import FOUNDRY, ZONE_NAMES
from pbem.tabletop.routes import line_up, reach
from pbem.tabletop.scenery import centre_of, inch
from pbem.tabletop.squares import distance
from tests.games.conformance.recording import recordings
from tests.service.office import Office

FIELD = (
    "turn 1 p1 move",
    "squad p1 Alpha Trooper 1002 1003",
    "squad p2 Zulu Trooper 4002",
    "robots 3206",
)


def staged(*lines, **options):
    state = GAME.stage(GAME.options_type(**options), [line.split() for line in lines])
    return Match(state, Dice("test"))


def mistakes(match, seat, *lines):
    found = try_orders(GAME, GAME.view(match.state, seat), seat, GAME.written(lines))
    return [mistake.reason for mistake in found.mistakes]


def test_a_volley_says_what_each_roll_needed():
    match = staged("turn 1 p1 move", "squad p1 Alpha Trooper 2101", "squad p2 Zulu Trooper 2105")
    match.dice = _FixedDice("test", values=[6, 6, 1])
    [shot, *_] = submit(GAME, match, "p1", ["FIRE Alpha AT Zulu"]).events
    assert "1 killed (4+ to hit, 4+ to wound, 4+ in cover to save)" in shot.text


def test_a_game_saved_before_the_choice_of_model_keeps_light_robots_and_contested_objectives():
    match, _ = begin(GAME, GAME.options_type(), SEATS, Dice("a"))
    saved = json.loads(save(GAME, match))
    new = [saved["state"]["board"].pop(name) for name in ("robot", "by_majority")]
    board = load(GAME, json.dumps(saved), GAME.version).state.board
    assert (new, [board.robot, board.by_majority]) == (["Heavy robot", True], ["Robot", False])


def test_wounds_need_between_two_and_six():
    assert [to_wound(strength, 4) for strength in range(1, 8)] == [6, 6, 5, 4, 3, 2, 2]


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("MOVE Alpha 1802", 'a walk of 8"'),
        ("MOVE Alpha 1802", "MOVE Alpha TOWARD 1802"),
        ("MOVE Alpha 1005", "1005 is a wall"),
        ("MOVE Alpha TOWARD 7349", "0101 to 7248"),
        ("MOVE Bravo 1102", "Your squads are Alpha"),
        ("MOVE Alpha TOWARD Yankee", "The targets are Zulu, R1"),
        ("MOVE R1 1102", "no orders but HOLD"),
        ("FIRE Alpha AT Zulu", 'sees Red Zulu at 30", but its range from there is 24"'),
        ("FIRE Alpha AT R1", "No figure of Alpha sees R1"),
        ("FIRE Alpha AT R2", "The targets are Zulu, R1"),
        ("ASSAULT Zulu WITH Alpha", 'no path of 6" or less'),
        ("SQUAD Bravo 5 Trooper", "Both lists are in"),
        ("PLACE Alpha 0101", "Deployment is over"),
    ],
)
def test_a_refusal_says_why(order, said):
    [reason] = mistakes(staged(*FIELD), "p1", order)
    assert said in reason


@pytest.mark.parametrize(
    ("careless", "clean"),
    [
        ("squad alpha: 6x troopers, and a gunner", "SQUAD Alpha 6 Trooper 1 Gunner"),
        ("move blue alpha towards 912.", "MOVE Alpha TOWARD 0912"),
        ("Fire at Red Zulu with alpha", "FIRE Alpha AT Zulu"),
        ("fire all at the nearest", "FIRE ALL AT NEAREST"),
        ("squad assault 5 vets", "SQUAD Assault 5 Veteran"),
        ("Alpha moves toward the factory", "MOVE Alpha TOWARD 3624"),
        ("charge r1 with delta", "ASSAULT R1 WITH Delta"),
        ("shoot alpha at r1", "FIRE Alpha AT R1"),
        ("hold r1-r3", "HOLD R1 R2 R3"),
    ],
)
def test_careless_typing_reads_the_same(careless, clean):
    assert GAME.grammar.parse(careless) == GAME.grammar.parse(clean)


def test_an_auto_army_is_legal_and_spends_nearly_everything():
    for points in range(180, 2001, 13):
        rebuilt = ()
        for name, kinds in auto.fill_army((), "p2", points):
            counts = {kind: kinds.count(kind) for kind in kinds}
            rebuilt = armies.with_squad(rebuilt, name, counts, points)
        assert points - armies.value(rebuilt) < 6


@pytest.mark.parametrize("zones", [pair[0] for pair in ZONE_NAMES.values()])
def test_the_largest_army_deploys_inside_its_zone(zones):
    squads = [f"unplaced p1 S{number} 10 Trooper" for number in range(33)]
    match = staged("turn 0 p1 deploy", f"zones {zones}", *squads, points=2000)
    assert not run_orders(GAME, match, "p1", GAME.written(["PLACE AUTO", "DONE"])).refused
    board = match.state.board
    assert len(board.held_by("p1").keys() & board.zone("p1")) == 330


def test_a_squad_keeps_together_and_nobody_walks_too_far():
    rng = Random(0)
    board = staged(*FIELD).state.board
    squad, ground = board.units[0], sorted(board.table.standable - board.occupied().keys())
    for _ in range(60):
        squares = line_up(board.table, rng.choice(ground), 10, set(ground).__contains__)
        squad.figures = dict.fromkeys(squares, "Trooper")
        ends = Marcher(board, squad, NUMBERS.move).toward(rng.choice(board.table.squares)).ends
        assert len(set(ends.values())) == 10
        for start, end in ends.items():
            assert end in reach(board.table, start, NUMBERS.move, board.foes("p1"))
            assert any(0 < distance(end, mate) <= 2 for mate in ends.values())


def test_a_squad_may_always_move_in_the_formation_that_it_has():
    rng = Random(0)
    board = staged(*FIELD).state.board
    squad = board.units[0]
    tried = 0
    for _ in range(40):
        squares = [rng.choice(board.table.squares)]
        while len(set(squares)) < 6:
            squares.append(rng.choice(board.table.within(squares[-1], NUMBERS.coherence)))
        if board.table.standable.issuperset(squares):
            squad.figures = dict.fromkeys(squares, "Trooper")
            marcher = Marcher(board, squad, NUMBERS.move)
            for shift in (404, -404, 396, 600, -6):
                if all(start + shift in marcher.reaches[start] for start in squares):
                    assert marcher.together_to(squares[0] + shift)
                    tried += 1
    assert tried > 10


def test_the_examples_in_a_report_make_a_legal_mail_together():
    for recording in recordings(GAME.id):
        for moment in recording.moments[:-1]:
            match = moment.match()
            sections = GAME.describe(GAME.view(match.state, moment.seat))
            [blocks] = [section.blocks for section in sections if section.title == "Your orders"]
            [examples] = [block for block in blocks if isinstance(block, Examples)]
            lines = [line.order for line in examples.lines]
            if GAME.prompts(match.state)[0].question:
                assert [mistakes(match, moment.seat, line) for line in lines] == [[]] * len(lines)
                [turn] = [block for block in blocks if isinstance(block, Verbatim)]
                lines = [lines[-1], "BUILD AUTO", *turn.text.splitlines()]
            assert not run_orders(GAME, match, moment.seat, GAME.written(lines)).refused


def test_a_timeout_passes_and_leaves_no_standing_order():
    match = staged("turn 1 p1 hold", FIELD[1], "squad p2 Zulu Trooper 7248", "robots 3624")
    while (prompt := GAME.owed(match.state)[0]).seat == "p1":
        bot_move(GAME, match, prompt, GAME.timeout)
    assert match.state.secrets["p1"] == Secrets()
    assert (match.state.board.built, list(match.state.board.units[0].figures)) == (3, [1002, 1003])


def test_the_standard_bot_beats_the_random_one():
    options = GAME.options_type(points=250)
    games = [play_game(GAME, options, SEATS, {"p2": "standard"}, str(seed)) for seed in range(6)]
    assert sum(game.outcome.result == "p2" for game in games) >= 5


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("####__####", "##########", "north wall has no doorway"),
        ("####__####", "__________", "no north wall"),
        (".__________.", ".____#_____.", "The centre, 3624, is a wall"),
        ("." * 72 + "\n", "", "needs 72 and 48"),
    ],
)
def test_a_table_needs_its_factory(old, new, said):
    GAME.check_map(FOUNDRY)
    with pytest.raises(Refused, match=said):
        GAME.check_map(FOUNDRY.replace(old, new))


def test_a_list_is_secret_by_mail_until_both_are_in(tmp_path):
    office = Office(tmp_path)
    blue, red = office.un, office.web
    blue.confirm(f"NEW robot-factory NAMED works AS p1 VS {red.address} points=180")
    red.reply("JOIN")
    assert "Hammers" in blue.reply("squad hammers 5 veterans\ndone")
    assert "Hammers" not in red.reply("STATUS")
    assert "Hammers (5 Veterans)" in red.reply("army auto\ndone")
    blue.reply("SAY fire at Zulu")
    assert "fire at Zulu" in red.last
    last = red.reply("YES", red.reply("RESIGN works"))
    assert "Game over: Blue wins, and you have lost" in last.subject


def test_an_order_that_starts_with_its_squad_is_not_taken_for_prose():
    assert GAME.grammar.read("Able fire at nearest").phrase
    prose = GAME.grammar.read("charge ahead with care")
    assert (prose.phrase, prose.fault) == (None, "")


def test_all_the_other_squads_move_toward_an_enemy_and_are_told_in_one_line():
    match = staged(*FIELD, "squad p1 Bravo Trooper 2002", "squad p1 Charlie Trooper 5002")
    orders = GAME.written(["MOVE Alpha 1102", "MOVE ALL TOWARD Zulu"])
    [told] = GAME.condense(run_orders(GAME, match, "p1", orders).play.events)
    assert told.text == "Blue Alpha moves to 1102, Blue Bravo to 2602 and Blue Charlie to 4402."


def test_figures_that_see_the_same_units_share_a_row():
    board = staged(FIELD[0], "squad p1 Alpha Trooper 1002 1202", FIELD[2]).state.board
    assert army_sights(board, "p1")[0].rows == (("Alpha", "T1002 T1202", 'Zulu 28\u201330"'),)
    assert len(full_sights(board, board.units[0])[0].rows) == 2


def test_a_volley_and_its_losses_are_separate_events_told_in_one_line():
    squad = "squad p1 Alpha Gunner 1002 1003 1102 1103"
    match = staged(FIELD[0], squad, "squad p2 Alpha Trooper 1502", "squad p2 Zulu Trooper 7248")
    events = run_orders(GAME, match, "p1", GAME.written(["FIRE Alpha AT Alpha"])).play.events
    assert [(e.kind, e.seat, e.actors, e.targets, e.places, e.weight) for e in events] == [
        ("fire", "p1", ("Blue Alpha",), ("Red Alpha",), ("1102", "1502"), Weight.ROUTINE),
        ("death", "p1", ("Blue Alpha",), ("Red Alpha",), ("1502",), Weight.MAJOR),
    ]
    [told] = GAME.condense(events)
    assert told.text.endswith("5+ to save). Red Alpha loses 1 Trooper, and is destroyed.")


def test_events_of_the_first_release_are_still_told_and_drawn():
    old = [Event("R1 kills.", None, "action", ("path 0101 0102", "shot 0102 0105", "fallen 0105"))]
    new = [
        Event("", None, "move", ("0101", "0102")),
        Event("", None, "fire", ("0102", "0105")),
        Event("", None, "death", ("0105",)),
    ]
    view = GAME.view(staged(*FIELD).state, "p1")
    assert GAME.condense(old) == old
    assert GAME.draw(view, old) == GAME.draw(view, new) != GAME.draw(view, [])


def test_squads_that_touch_differ_in_colour_and_their_objective_is_drawn_over_them():
    match = staged(*FIELD, "squad p1 Bravo Trooper 1102 1103", "objective p1 1002")
    shapes = GAME.draw(GAME.view(match.state, "p1"), []).shapes
    alpha, bravo = (
        next(at for at, it in enumerate(shapes) if isinstance(it, Label) and it.text == letter)
        for letter in "AB"
    )
    assert isinstance(shapes[alpha - 1], Disc)
    assert shapes[alpha - 1].fill != shapes[bravo - 1].fill
    table = match.state.board.table
    x, _ = centre_of(table, 1002)
    later = [it for it in shapes[max(alpha, bravo) :] if isinstance(it, Polygon)]
    corner = x + inch(table) / 2
    assert any(len(it.points) == 10 and it.points[0][0] == corner for it in later)
    assert not {"Alpha", "Bravo"} & {it.text for it in shapes if isinstance(it, Label)}
