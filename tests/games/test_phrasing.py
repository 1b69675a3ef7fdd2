"""Orders in everyday words, in every game. Each line of a table is `typed = what it means`."""

import pickle
import textwrap
from pathlib import Path

import pytest

from pbem.engine.cases import read_cases, run_case
from pbem.engine.dice import Dice
from pbem.engine.doubts import may_be_order
from pbem.engine.match import Match
from pbem.engine.options import pair_up, read_options
from pbem.engine.registry import find_game
from pbem.engine.seat import check, read_orders, submit

POSITIONS = {
    "un": (
        "un: olympica webmind=off; turn 1 un move; unit H1 1010; unit H2 1210; unit L1 0808;"
        "unit T1 1410; unit T2 1510; unit F1 0505; unit H3 0606; unit W1 1012; unit W3 1414;"
        "unit S1 1615; unit W7 0811 hidden"
    ),
    "drop": "un: olympica webmind=off; turn 1 un drop; unit H9 1010; unit W1 1013",
    "web": (
        "web: olympica webmind=off; turn 1 web compel; unit W5 0310; unit W8 1412; unit S3 1010;"
        "unit S4 1210; unit T5 1113; unit H1 0313; terrain incline 2020"
    ),
    "station": (
        "p1: love-bytes; turn p1; unit Green 4; unit Red 2; unit R1 2; unit Blue 3; unit Yellow 1;"
        "unit Survivor 3; blip C 7 scanner; blip A 8 panic; blip I 5 camera"
    ),
    "armory": "p1: love-bytes; turn p1; unit Green 4; unit R1 2; blip G 7 scanner",
    "troops": (
        "petrocorp: infected; turn 1 petrocorp; petrocorp Blue2 1010; petrocorp Blue3 1110;"
        "petrocorp Red2 2010; bug T4 1015; bug T5 2015"
    ),
    "bugs": "infected: infected; turn 1 infected; petrocorp Red2 1011; bug T4 1010; bug T5 1016",
    "factory": (
        "p1: robot-factory; turn 1 p1 move; squad p1 Alpha Trooper 1010; robots 1011;"
        "squad p1 Hammers Trooper 2010; squad p2 Zulu Trooper 1018; squad p2 Anvils Trooper 2018"
    ),
    "duel": "p1: xj7128; ship S1 p1 cruiser 1210 6 0; ship S2 p2 cruiser 1215 12 0",
    "station duel": "p1: xj7128; ship S1 p1 station 1210 6 0; ship S2 p2 cruiser 1215 12 0",
}

FLIGHT = "FLY F1 0607 0606 LOAD H3 0909 UNLOAD H3 0908"
UNDERSTOOD = {
    "un": f"""
        H1 goes to 1011 = MOVE H1 1011
        h1 -> 1011 = MOVE H1 1011
        H1>1011 = MOVE H1 1011
        H1 forward to 1011 = MOVE H1 1011
        T1 and T2 all fire at W3 = FIRE W3 WITH T1 T2
        H1-1011 = MOVE H1 1011
        H1 (1010) to hex 1011. = MOVE H1 1011
        H1: 1010 → 1011 = MOVE H1 1011
        H1 1011-1111 = MOVE H1 1011 1111
        1010-1011 = MOVE H1 1011
        move from 1010 to 1011 = MOVE H1 1011
        ok I'll move heavy infantry H1 up to 1011 please = MOVE H1 1011
        Moving heavy 2 to 1211 = MOVE H2 1211
        the tank at 1410 advances to 1411 = MOVE T1 1411
        send the light infantry to 0809 = MOVE L1 0809
        H1 via 1110 to 1111 = MOVE H1 1111 VIA 1110
        H1 to 1111 through 1110 = MOVE H1 1111 VIA 1110
        H1 to 1011 then to 1111 = MOVE H1 1011 1111
        H1 to 1011 H2 to 1211 = MOVE H1 1011; MOVE H2 1211
        H1 to 1011 / H2 to 1211 / T1 to 1411 = MOVE H1 1011; MOVE H2 1211; MOVE T1 1411
        Moves: H1 1011, H2 1211 = MOVE H1 1011; MOVE H2 1211
        H1 and H2 to 1011 and 1211 = MOVE H1 1011; MOVE H2 1211
        1010 to 1011, 1210 to 1211 = MOVE H1 1011; MOVE H2 1211
        H1 charges W1 = MOVE H1 1012
        assault W1 with H1 = MOVE H1 1012
        H1 close assaults 1012 = MOVE H1 1012
        tanks T1 and T2 fire on W3 = FIRE W3 WITH T1 T2
        fire at W1 with tanks T1, T2 and H1 = FIRE W1 WITH T1 T2 H1
        shoot W1 with 1410, 1510 and 1010 = FIRE W1 WITH T1 T2 H1
        H1 to 1110, 1111 and 1211 = MOVE H1 1110 1111 1211
        the tanks fire at W3 = FIRE W3 WITH TANKS
        attack W3 with everything = FIRE W3 WITH ALL
        T1 and T2 fire at W3 at 3:1 = FIRE W3 WITH T1 T2 AT 3:1
        H1 toward W3 = MOVE H1 TOWARD W3
        everyone advances towards 1414 = MOVE ALL TOWARD 1414
        T1+T2 -> W3 = FIRE W3 WITH T1 T2
        T1, T2 vs W3 = FIRE W3 WITH T1 T2
        fire T1 & T2 at W3 = FIRE W3 WITH T1 T2
        attack W3 using T1 and T2 = FIRE W3 WITH T1 T2
        use T1 to shoot W3 = FIRE W3 WITH T1
        T1 opens fire on the strongpoint = FIRE S1 WITH T1
        T1 attacks W3 = FIRE W3 WITH T1
        T1 fires at W3 in 1414 = FIRE W3 WITH T1
        fire at 1414 from 1410 = FIRE 1414 WITH T1
        fire 1414 with 1410 and 1510 = FIRE 1414 WITH T1 T2
        T1 fires at W3, T2 at S1 = FIRE W3 WITH T1; FIRE S1 WITH T2
        T1 fires at W3, H2 to 1211 = FIRE W3 WITH T1; MOVE H2 1211
        T1 and T2 fire at W3, losing T2 = FIRE W3 WITH T1 T2 LOSE T2
        H1 moves to 1011 and fires at W1 = MOVE H1 1011; FIRE W1 WITH H1
        H1 to 1011; fire at W1 with 1011 = MOVE H1 1011; FIRE W1 WITH H1
        H1 to 1011; fire at W1 with 1010 = MOVE H1 1011; FIRE W1 WITH H1
        L1 dashes to 0809 = DASH L1 0809
        F1 to 0909 = MOVE F1 0909
        F1 flies 0606, picks up H3, 0909, unloads H3, 0908 = FLY F1 0606 LOAD H3 0909 UNLOAD H3 0908
        fly F1 to 0607, pick up H3 at 0606, unload H3 at 0909, 0908 = {FLIGHT}
        T1 at 1410 and T2 at 1510 fire on W3 = FIRE W3 WITH T1 T2
        H1 to 1011; end turn = MOVE H1 1011; DONE
        End my turn. = DONE
    """,
    "drop": """
        drop H1 on 1505, H2 on 1506 and T1 on 1605 = DROP H1 1505 H2 1506 T1 1605
        drop H1 on 1505; drop H2 on 1506; drop T1 on 1605 = DROP H1 1505 H2 1506 T1 1605
        H1, H2 and T1 drop on 1505 = DROP H1 H2 T1 1505
        drop a tank, a heavy and a light on 1505 = DROP T H L 1505
        drop H1-H3 onto 1505; H9 to 1011 = DROP H1 H2 H3 1505; MOVE H9 1011
    """,
    "web": """
        W8 to 1414 = MOVE W8 1414
        infantry W8 walks to 1414 = MOVE W8 1414
        W5 attacks H1 = MOVE W5 0313
        assault H1 = MOVE W5 0313
        force T5 to 1112 = COMPEL T5 1112
        compel the tank to 1112, W8 to 1414 = COMPEL T5 1112; MOVE W8 1414
        compel H1 to 0312; W5 assaults H1 = COMPEL H1 0312; MOVE W5 0312
        W5 assaults H1; compel H1 to 0312 = COMPEL H1 0312; MOVE W5 0312
        S3-S4 shoot T5 = FIRE T5 WITH S3 S4
        strongpoints S3 and S4 fire at the tank = FIRE T5 WITH S3 S4
        dig a tunnel mouth at 2020 = TUNNEL 2020 MOUTH
        tunnel at 2020 mouth, deep tunnel at 2021 = TUNNEL 2020 MOUTH; TUNNEL 2021 DEEP
    """,
    "station": """
        Green goes to Medical = MOVE Green Medical
        green > med bay = MOVE Green Medical
        Green 4-6 = MOVE Green 6
        move the green ranger from 4 to 6 = MOVE Green 6
        move the ranger in 4 to room 6 = MOVE Green 6
        y to the armoury = MOVE Yellow Armory
        g to 6 = MOVE Green 6
        A to 6 = MOVE A 6
        blip A moves to 6 = MOVE A 6
        push blip A into room 6 = MOVE A 6
        I move Green to 6 = MOVE Green 6
        Red fires at the robot = SHOOT R1 WITH Red
        Red attacks robot 1 = SHOOT R1 WITH Red
        R1 shoots Red = SHOOT Red WITH R1
        robot shoots Red = SHOOT Red WITH R1
        Red shoots = SHOOT R1 WITH Red
        shoot the robot = SHOOT R1 WITH Red
        shoot Red = SHOOT Red WITH R1
        fire at R1 = SHOOT R1 WITH Red
        survivor to 1 = ESCORT Blue 1
        escort to 1 = ESCORT Blue 1
        Blue takes the survivor to room 1 = ESCORT Blue 1
        move Blue and the survivor to 1 = ESCORT Blue 1
        Blue to 1 with the survivor = ESCORT Blue 1
    """,
    "armory": """
        Green to Armory and shoot R1 = MOVE Green Armory; SHOOT R1
        Green enters the armory; Green shoots R1 = MOVE Green Armory; SHOOT R1
        move blip g to 6 = MOVE G 6
        MOVE G 6 = MOVE G 6
        move g to 3 = MOVE Green 3
    """,
    "troops": """
        Blue to T4 = MOVE Blue TOWARD T4
        Blue2 to 1011 = MOVE Blue2 1011
        B2 runs from 1010 to 1011 = MOVE Blue2 1011
        blue 2 to 1011 = MOVE Blue2 1011
        move 1010 to 1011 = MOVE Blue2 1011
        Blue squad advances towards 1014 = MOVE Blue TOWARD 1014
        Blue toward T4, Red toward T5 = MOVE Blue TOWARD T4; MOVE Red TOWARD T5
        Blue2 and Blue3 fire on T4 = FIRE Blue2 Blue3 AT T4
        Blue fires at T4, Red at T5 = FIRE Blue AT T4; FIRE Red AT T5
        Blue2 shoots at 1015 = FIRE Blue2 AT T4
        everyone fires at the closest bug = FIRE ALL AT NEAREST BUG
    """,
    "bugs": """
        T4 bites Red2 = ATTACK Red2 WITH T4
        attack Red2 = ATTACK Red2 WITH T4
        T5 leaps to 1012 and attacks Red2 = JUMP T5 1012 ATTACK Red2
        bug T5 to 1014 = MOVE T5 1014
    """,
    "factory": """
        Alpha to 1008 = MOVE Alpha 1008
        hammers to 2012 = MOVE Hammers 2012
        Alpha heads for the factory = MOVE Alpha TOWARD FACTORY
        Alpha and Hammers advance toward the centre = MOVE Alpha FACTORY; MOVE Hammers FACTORY
        Alpha to Zulu = MOVE Alpha TOWARD Zulu
        move 1010 to 1008 = MOVE Alpha 1008
        Hammers shoot Anvils = FIRE Hammers AT Anvils
        squad Alpha fires on Red Zulu = FIRE Alpha AT Zulu
        Alpha shoots the robot = FIRE Alpha AT R1
        Hammers fire at nearest = FIRE Hammers AT NEAREST
        all squads fire at the nearest enemy = FIRE ALL AT NEAREST
        Alpha storms robot 1 = ASSAULT R1 WITH Alpha
        hold all robots = HOLD ALL
        end of turn = DONE
    """,
    "duel": """
        S1 fires the laser at S2 = S1 FIRE LASER AT S2
        S1 shoots S2 with its laser = S1 FIRE LASER AT S2
        open fire on ship S2 = FIRE AT S2
        S1 turns to 3 = S1 STEER 3
        set course to east = STEER EAST
        accelerate to 2 = SPEED 2
        S1 raises shields = S1 DEFEND
        S1 steers 6 speed 2 and fires at S2 = S1 STEER 6 SPEED 2; FIRE AT S2
    """,
    "station duel": "launch a torpedo at S2 = FIRE TORPEDO AT S2",
}

ASKED = [
    ("un", "H1 attacks W1", "FIRE W1 WITH H1 or MOVE H1 1012", ""),
    ("un", "fire at W3", "FIRE W3 WITH T1 or FIRE W3 WITH T2", ""),
    ("un", "the tank fires at W3", "FIRE W3 WITH T1 or FIRE W3 WITH T2", ""),
    ("un", "move H1 from 1210 to 1011", "H1 is at 1010, not at 1210", ""),
    ("un", "T1 fires at W3 in 1413", "W3 is at 1414", ""),
    ("un", "move 2020 to 2021", "no piece at 2020", ""),
    ("un", "H1 assaults 1011", "no piece at 1011", ""),
    ("un", "H1 to 2020", "It was read as MOVE H1 2020", "MOVE H1 TOWARD 2020"),
    ("un", "T1 fires at W1 and W3", "looks like FIRE 1212 WITH T1", ""),
    ("un", "H1 to 1011, H2 to", "one order on each line", ""),
    ("un", "T1 hit W3", "earlier turn", "FIRE W3 WITH T1"),
    ("un", "H1 2020", "As MOVE H1 2020: From 1010", "MOVE H1 TOWARD 2020"),
    ("un", "MVOE W1 1013", "W1 would be one of the Web's", ""),
    ("un", "H1 to 1011 sharpish", "Did you mean", "MOVE H1 1011"),
    ("web", "T5 1112", "which order", "COMPEL T5 1112"),
    ("un", "H1 1011", "which order", "MOVE H1 1011"),
    ("un", "H1 to 1011?", "question", "MOVE H1 1011"),
    ("un", "T1 shot W3", "earlier turn", "FIRE W3 WITH T1"),
    ("un", "Maybe not. T1 fires at W3.", "may change the order", "FIRE W3 WITH T1"),
    ("un", "T1 fires at W3, done", "does not belong", "FIRE W3 WITH T1; DONE"),
    ("un", "fire at W1 with H1, H2 and T1 fire at W3", "where one order ends", None),
    ("drop", "drop H1 on 1505", "three units", ""),
    ("un", "H1 to 1011... actually no, leave it", "may take back", ""),
    ("un", "T1 fires at W3. If need be, T2 pitches in.", "cannot be read", ""),
    ("un", "H1 moves to 1011 and goes to 1211", "H1 has already moved", ""),
    ("un", "shoot T1", "It leaves out a name", ""),
    ("station", "move to 6", "could mean", ""),
    ("station", "shoot R2", "SHOOT target WITH shooter", ""),
    ("duel", "S1 lays a mine", "It was read as S1 MINE. S1 has no mine.", ""),
    ("armory", "g to 6", "MOVE Green 6 or MOVE G 6", ""),
    ("armory", "Green to Armory; Red shoots R1", "Red cannot do that now", ""),
    ("factory", "Hamers to 2012", "There is Hammers", ""),
]

CHAT = [
    *("Nice shot with T1!", "Should I move H1 to 1011?", "I nearly moved H1 to 1011"),
    *("T1 killed W3", "T1 has moved to 1411"),
    *("don't move H1", "Do not move H1 to 1011", "I moved H1 to 1011", "You moved H1 to 1011"),
    *("Your T1 fires at W3", "Will T1 fire at W3", "T1 is on fire", "H1 is at 1010", "Go H1!"),
    *("I have H1 at 1010", "H1 to 1011 was a mistake", "If H1 goes to 1011 I lose", "Go Red!"),
    *("Maybe Red shoots R1", "Red never shoots R1", "Nice attack on R1", "Good move Alpha"),
    *("Run, Red, run!", "2 to 1", "9-5", "2019-2020", "Fire away", "Hold on", "Here we go"),
    *("What a shot by Blue2", "Why did S1 fire at S2", "I will attack", "Shoot!", "Your turn"),
    *("The tanks are coming", "I love this game", "Poor Alpha", "Take that, T4", "Go tanks"),
    *("T1 kills W3", "Well done", "Done?", "I'm done for", "That's it", "Over to you", "Not done"),
    *("You're done", "No moves", "Wait for it", "Stay there", "4 to 1", "All the best", "Push it"),
    *("I'm done", "That's done", "Is this done", "I'll show them all", "Kill them all", "My turn"),
]


def staged(name):
    seat, setting = POSITIONS[name].split(": ")
    (kind, *options), *lines = (line.split() for line in setting.split(";"))
    game = find_game(kind)
    state = game.stage(read_options(game.options_type, pair_up(options)), lines)
    return game, Match(state, Dice("phrasing")), seat


def rows():
    for name, table in UNDERSTOOD.items():
        for row in table.strip().splitlines():
            typed, meant = row.strip().split(" = ")
            yield pytest.param(name, typed, meant, id=typed)


def orders_of(game, texts):
    lines = [line for text in texts for line in text.splitlines()]
    return sorted(repr(written.order) for written in game.written(lines))


@pytest.mark.parametrize(("name", "typed", "meant"), list(rows()))
def test_everyday_words_give_the_same_orders_as_the_syntax(name, typed, meant):
    game, match, seat = staged(name)
    # Parsed lines come from another process.
    found = check(game, match, seat, pickle.loads(pickle.dumps(read_orders(game, [typed]))))
    assert found.mistakes == []
    expected = check(game, match, seat, [meant])
    assert expected.sound + expected.unsure
    assert orders_of(game, found.sound + found.unsure) == orders_of(
        game, expected.sound + expected.unsure
    )


@pytest.mark.parametrize(("name", "typed", "reason", "suggestion"), ASKED)
def test_what_is_unclear_is_asked_about(name, typed, reason, suggestion):
    game, match, seat = staged(name)
    [mistake] = submit(game, match, seat, [typed]).mistakes
    assert reason in mistake.reason
    assert suggestion in (None, mistake.suggestion)
    assert match == staged(name)[1]


@pytest.mark.parametrize("name", ["un", "station", "troops", "factory", "duel"])
def test_chat_is_no_order(name):
    game, _, _ = staged(name)
    assert [line.text for line in game.grammar.read_lines(CHAT) if line.phrase] == []


@pytest.mark.parametrize("line", CHAT[:13])
def test_talk_about_pieces_does_not_stop_a_mail(line):
    game, match, seat = staged("un")
    assert submit(game, match, seat, [line, "H2 to 1211"]).ran == ["MOVE H2 1211"]


@pytest.mark.parametrize("remark", ["Revenge at last!", "Last throw.", "Ouch! That hurt."])
def test_a_remark_may_open_a_line_of_orders(remark):
    game, _, _ = staged("un")
    [order] = game.grammar.read_lines([f"{remark} T1 fires at W3."])
    assert order.canonical == "FIRE W3 WITH T1"


@pytest.mark.parametrize(
    "remark",
    [
        *("Don't do this.", "Check this.", "Here is an example.", "Ready?"),
        *("Wait for my confirmation.", "Please disregard.", "Thinking aloud here."),
        "That was your shot:",
    ],
)
def test_a_remark_that_may_bear_on_the_orders_after_it_runs_none(remark):
    game, _, _ = staged("un")
    assert not any(line.phrase for line in game.grammar.read_lines([f"{remark} T1 fires at W3."]))


@pytest.mark.parametrize("line", ["No wait, cancel that", "Scratch that.", "ignore the last one"])
def test_a_line_that_takes_an_order_back_stops_the_mail(line):
    game, match, seat = staged("un")
    [mistake] = submit(game, match, seat, ["H1 to 1011", line]).mistakes
    assert "may take back" in mistake.reason
    assert submit(game, match, seat, [line, "H1 to 1011"]).ran == ["MOVE H1 1011"]


def test_a_line_that_only_needs_a_suggested_fix_is_no_mistake():
    game, match, seat = staged("un")
    [mistake] = check(game, match, seat, ["MVOE H1 1011", "MOVE H2 1010"]).mistakes
    assert mistake.suggestion == "MOVE H1 1011"


def test_a_word_that_names_no_squad_leaves_its_line_as_chat():
    game, match, seat = staged("factory")
    result = submit(game, match, seat, ["Welcome to 2027", "Alpha to 1008"])
    assert result.understood == [("Welcome to 2027", ""), ("Alpha to 1008", "MOVE Alpha 1008")]


@pytest.mark.parametrize("width", range(60, 73))
def test_a_wrapped_list_of_orders_is_joined(width):
    game = find_game("olympica")
    orders = [f"FIRE W{number} WITH T{number} H{number}" for number in range(1, 5)]
    typed = ", ".join(f"T{number} and H{number} fire at W{number}" for number in range(1, 5))
    lines = game.grammar.read_lines(textwrap.wrap(typed, width))
    assert [line.canonical for line in lines] == orders


def test_a_story_is_not_read_as_everyday_orders():
    read = find_game("xj7128").grammar.read_lines
    [story] = read(["NARRATE The door opens.", "Zathox draws his rifle."])
    assert story.text.endswith("rifle.")
    _, unclear = read(["NARRATE The sky lights up.", "S2 fires the laser at S1"])
    assert unclear.fault


def test_no_order_is_found_among_remarks_in_a_game_with_stories():
    lines = ["The captain smiled. S1 fires at S2.", "Captain Zorg: Raise shields!"]
    assert not any(line.phrase for line in find_game("xj7128").grammar.read_lines(lines))


def test_the_end_of_a_wrapped_sentence_does_not_run():
    start = "It was a long and difficult decision but in the end I decided against sending"
    _, end = find_game("olympica").grammar.read_lines([start, "H1 to 1011."])
    assert end.fault


@pytest.mark.parametrize(
    "line",
    [
        "H1 to 1011 to cover the ridge",
        "T1 bravely shoots W3",
        "Bring on reinforcements",
        "hit W6 at 4 to 1",
    ],
)
def test_an_order_among_other_words_is_a_doubt(line):
    assert may_be_order(find_game("olympica"), line)


def test_the_fix_for_a_line_mends_each_of_its_orders():
    game, match, seat = staged("un")
    mistakes = check(game, match, seat, ["H1 and H2 to 2020"]).mistakes
    [fix] = {mistake.suggestion for mistake in mistakes}
    assert fix == "MOVE H1 TOWARD 2020; MOVE H2 TOWARD 2020"
    assert check(game, match, seat, [fix]).mistakes == []


def test_a_retreat_after_an_attack_is_an_answer_and_no_move():
    game, match, seat = staged("un")
    found = check(game, match, seat, ["T1 fires at W3", "W3 retreats to 1416"])
    assert (found.mistakes, found.understood[1][1]) == ([], "RETREAT W3 1416")


@pytest.mark.parametrize("heading", ["Moved:", "Your moves:"])
def test_a_heading_that_is_talk_gives_no_verb(heading):
    assert not any(line.phrase for line in staged("un")[0].grammar.read_lines([heading, "H1 1011"]))


def test_orders_are_saved_in_their_own_syntax_and_may_be_sent_again():
    game, match, seat = staged("un")
    first = submit(game, match, seat, ["H1 to 1011", "MOVE H2 1211"])
    assert first.understood == [("H1 to 1011", "MOVE H1 1011")]
    assert match.done[seat] == ["MOVE H1 1011", "MOVE H2 1211"]
    assert submit(game, match, seat, ["H1 to 1011"]).skipped == ["MOVE H1 1011"]


def test_a_face_down_counter_reads_like_one_that_is_not_there():
    game, match, seat = staged("un")
    [hidden], [absent] = (
        check(game, match, seat, [f"L1 assaults {name}"]).mistakes for name in ("W7", "W9")
    )
    assert hidden.reason.replace("W7", "W9") == absent.reason


@pytest.mark.parametrize(
    "case",
    list(read_cases((Path(__file__).parent / "cases/phrasing.cases").read_text(encoding="utf-8"))),
    ids=lambda case: case.title,
)
def test_the_cases(case):
    run_case(case)
