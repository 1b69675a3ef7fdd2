import json

import pytest

from pbem.engine.choices import complete_choices
from pbem.engine.dice import Dice
from pbem.engine.match import Match, begin, load, save
from pbem.engine.planning import Planner
from pbem.engine.play import Play
from pbem.engine.run import resign, run_orders
from pbem.engine.selfplay import play_game
from pbem.games.xj7128 import GAME, events
from pbem.games.xj7128.report.examples import fighter_orders
from pbem.games.xj7128.report.own_ships import reach
from pbem.tabletop.squares import square_name
from tests.games.conformance.recording import recordings


def staged(*lines, **options):
    state = GAME.stage(GAME.options_type(**options), [line.split() for line in lines])
    return Match(state, Dice("staged"))


def send(match, seat, *lines):
    run = run_orders(GAME, match, seat, GAME.written(lines))
    assert not run.refused
    return run.play.events


def test_a_pirate_who_resigns_leaves_the_ship_to_the_other():
    match = recordings(GAME.id)[1].moments[0].match()
    resign(GAME, match, "p2")
    assert [track.id for track in match.state.table.battle.fleet("p3")] == ["S2", "S3"]


def test_the_ship_of_a_seat_with_no_ally_surrenders_when_it_resigns():
    match, _ = begin(GAME, GAME.options_type(budget=0), ("p1", "p2"), Dice("resign"))
    resign(GAME, match, "p2")
    assert GAME.fact(match.state, ["S2", "captured"])
    assert GAME.outcome(match.state).winners == ("p1",)


def test_in_a_campaign_a_ship_with_no_ally_passes_to_the_referee():
    match = staged(scenario="campaign")
    send(match, "referee", "SHEET S2 FIGHTER", "SHEET S3 FIGHTER SEAT p2")
    send(match, "referee", "BATTLE S1 0505 VS S2 2030 VS S3 1010")
    resign(GAME, match, "p1")
    assert [track.id for track in match.state.table.battle.fleet("referee")] == ["S1", "S2"]


def test_events_give_a_moves_path_and_do_not_say_who_laid_a_mine():
    match = staged("ship S1 p1 cruiser 1210 6 2", "ship S2 p2 clipper 0130 12 0", "mine p2 1211")
    send(match, "p1", "DONE")
    heard = [event for event in send(match, "p2", "MINE") if event.reaches("p1")]
    moves = [(each.seat, each.actors, each.places) for each in heard if each.kind == events.MOVE]
    assert ("p1", ("S1",), ("1210", "1211", "1212")) in moves
    [mined] = [event for event in heard if event.kind == events.MINED]
    assert (mined.seat, mined.actors, mined.targets, mined.places) == ("", (), ("S1",), ("1211",))
    assert events.MINE_LAID not in [event.kind for event in heard]


def test_speech_names_its_speaker_in_actors():
    [said] = send(staged(scenario="campaign"), "p1", "ACT I wave")
    assert (said.seat, said.actors, said.places) == ("p1", ("Zan (p1)",), ())


def test_the_referee_is_offered_no_battle_with_one_ship_and_no_fighter_who_is_out():
    match = staged("character Zathox 0 0 0 0", scenario="campaign")
    roots = {root.verb: root for root in GAME.choices(GAME.view(match.state, "referee"))}
    assert "BATTLE" not in roots
    fighters = [step.piece for step in roots["FIGHT"].steps()]
    assert "Zan" in fighters
    assert "Zathox" not in fighters


@pytest.mark.slow
def test_flying_well_beats_only_shooting_well():
    kinds, options = {"p1": "standard", "p2": "gunner"}, GAME.options_type(budget=0)
    games = [play_game(GAME, options, ("p1", "p2"), kinds, str(seed)) for seed in range(12)]
    assert sum(each.outcome.result == "p1" for each in games) >= 9


def roots_of(match, seat):
    return {root.verb: root for root in GAME.choices(GAME.view(match.state, seat))}


def test_a_seat_that_resigns_before_the_launch_loses_or_is_left_out():
    match, _ = begin(GAME, GAME.options_type(), ("p1", "p2", "p3"), Dice("resign"))
    send(match, "p1", "BUY STATION")
    send(match, "p3", "DONE")
    resign(GAME, match, "p2")
    assert match.state.table.battle.sides == ["p1", "p3"]
    match, _ = begin(GAME, GAME.options_type(), ("p1", "p2"), Dice("resign"))
    resign(GAME, match, "p1")
    assert GAME.outcome(match.state).winners == ("p2",)


def test_six_fleets_of_three_start_inside_the_quadrant_and_apart():
    seats = GAME.seats(GAME.options_type(), 6)
    match, _ = begin(GAME, GAME.options_type(), seats, Dice("six"))
    for seat in seats:
        send(match, seat, "BUY 3 FIGHTERS")
    GAME.audit(match.state)
    assert len({track.at for track in match.state.table.battle.flying}) == 18


def test_choices_offer_every_fleet_that_the_budget_allows_and_no_other():
    buy = roots_of(staged(budget=40), "p1")["BUY"]
    fleets = {tuple(sorted(each.order.split()[1:])) for each in complete_choices([buy])}
    assert fleets == {
        *[("ZEPHYR",), ("CRUISER",), ("FIGHTER",), ("FIGHTER", "SKYCAR")],
        *[("SKYCAR",) * count for count in (1, 2, 3)],
    }


def test_choices_give_the_range_and_the_chance_of_a_shot_and_of_each_manoeuvre():
    match = staged("ship S1 p1 cruiser 1210 6 0", "ship S2 p2 fighter 1220 12 2")
    roots = roots_of(match, "p1")
    assert roots["FIRE"].steps()[0].note == "range 10: laser 46% (66% if no fields)"
    match.state.table.battle.tracks["S2"].identity = match.state.ships["S2"].identity
    roots = roots_of(match, "p1")
    [target] = roots["FIRE"].steps()
    assert target.note == "range 10: laser 66%"  # 80 with no fields, less 6 and 8 (3.8).
    laser, ballistic = target.steps()
    assert laser.note.startswith("range 10: 66% to hit")
    assert ballistic.note.startswith("range 10: out of range")
    notes = {
        each.order: each.note
        for each in complete_choices(GAME.choices(GAME.view(match.state, "p1")))
    }
    assert notes["STEER 6 SPEED 3"] == "it ends in 1213; S2 at range 7: laser 72%, ballistic 67%"
    assert notes["STEER 3 SPEED 0"].endswith("S2 at range 10: out of arc")


def test_choices_give_the_range_and_the_chance_in_a_fight():
    match = staged("character Zan 70 60 50 40", scenario="campaign")
    send(match, "referee", "FIGHT Zan VS Zertron RANGE 25")
    match.state.table.fight.fighters["Zan"].drawn = "pistol"
    roots = roots_of(match, "p1")
    assert next(complete_choices([roots["SHOOT"]])).note == "to stun: 50% at 25 m, 2d10"
    assert roots["ADVANCE"].note == "to 18 m from a foe"


def test_a_plan_can_be_added_to_although_the_other_seat_has_sealed():
    match = staged("ship S1 p1 cruiser 1210 6 0", "ship S2 p2 cruiser 1220 12 0")
    send(match, "p2", "DONE")
    planner = Planner(GAME, GAME.view(match.state, "p1"), "p1")
    roots = {root.verb: root for root in planner.plan(GAME.written(["SPEED 3"])).roots}
    assert roots.keys() == {"FIRE", "DEFEND", "IDENTIFY"}
    assert roots["FIRE"].steps()[0].note.startswith("range 7: laser 60%")
    whole = planner.plan(GAME.written(["SPEED 3", "DEFEND"]))
    assert {root.verb for root in whole.roots} == {"IDENTIFY"}


def test_a_duel_that_was_saved_without_a_budget_never_breaks_off():
    match = staged("ship S1 p1 cruiser 1210 6 0", "ship S2 p2 cruiser 1220 12 0", "structure S1 1")
    saved = json.loads(save(GAME, match))
    del saved["state"]["table"]["budget"]
    match = load(GAME, json.dumps(saved), 1)
    send(match, "p1", "DONE")
    send(match, "p2", "DONE")
    assert GAME.outcome(match.state) is None


def test_a_ship_offers_each_square_in_its_reach_as_one_step_and_marks_its_targets():
    match = staged("ship S1 p1 cruiser 1210 6 0", "ship S2 p2 cruiser 1220 12 0")
    view = GAME.view(match.state, "p1")
    roots = {root.label: root for root in GAME.choices(view)}
    squares = {step.place: step for step in roots["Steer S1"].steps()}
    stop = squares.pop("1210")
    labelled = {
        square_name(square): f"STEER {pose.heading} SPEED {pose.speed}"
        for square, pose in reach(view, view.table.battle.tracks["S1"]).items()
        if pose.speed
    }
    assert {place: step.order for place, step in squares.items()} == labelled
    assert {root.place: root.order for root in roots.values() if root.place} == labelled
    assert [way.order for way in stop.steps()] == [f"STEER {n} SPEED 0" for n in range(2, 11)]
    assert [target.mark for target in roots["Fire with S1"].steps()] == ["attack"]
    assert {root.verb for root in roots.values() if not root.seldom} == {
        *("STEER", "FIRE", "DEFEND", "DONE")
    }


def launched():
    match = staged(budget=100)
    match.state = GAME.setup(GAME.options_type(), ("p1", "p2"), {}, Play(match.dice))
    send(match, "p1", "BUY CRUISER CRUISER")
    send(match, "p2", "BUY CRUISER CRUISER")
    return match


def test_a_fleet_is_warned_before_it_breaks_off_and_its_enemy_gets_only_an_estimate():
    match = launched()

    def alert(seat):
        found = GAME.alert(GAME.view(match.state, seat))
        return found and found.words

    assert (alert("p1"), alert("p2")) == (None, None)
    match.state.ships["S1"].structure = 2
    assert alert("p1") == "Your fleet may break off, and lose, after 22 more damage."
    assert alert("p2") is None
    match.state.table.battle.tracks["S1"].damage_dice = 10
    assert alert("p2") == "The fleet of p1 may break off after about 25 more damage."


def test_the_summary_gives_damage_and_says_why_a_shot_was_not_fired():
    match = launched()
    match.state.ships["S1"].crew = 100
    send(match, "p2", "DONE")
    told = send(match, "p1", "S1 FIRE LASER AT S3", "S2 FIRE BALLISTIC AT S3")

    def summary(seat):
        view = GAME.view(match.state, seat)
        found = (GAME.highlight(view, event) for event in told if event.reaches(seat))
        return [each.words for each in found if each]

    left = match.state.ships["S3"].structure
    assert summary("p2") == [f"S1 hit: S3 takes {60 - left} damage, and has {left} left."]
    assert summary("p1") == [
        "S1 hit: S3 takes about 11 (a secret 2d10).",
        "S2 does not fire: S3 is out of range.",
    ]


def test_a_report_offers_a_shot_at_every_foe():
    match = staged(scenario="campaign")
    send(match, "referee", "FIGHT Cole Jones VS Zathox")
    match.state.table.fight.fighters["Zathox"].drawn = "rifle"
    view = GAME.view(match.state, "referee")
    fight = view.table.fight
    orders = {each.order for each in fighter_orders(view, fight, fight.fighters["Zathox"])}
    assert {"Zathox SHOOT Cole", "Zathox SHOOT Jones STUN"} <= orders


def test_only_a_ships_own_side_is_shown_the_dice_of_its_damage():
    match = staged("ship S1 p1 cruiser 1210 6 0", "ship S2 p2 cruiser 1215 12 0")
    match.state.ships["S1"].crew = 100
    send(match, "p2", "DONE")
    told = send(match, "p1", "FIRE LASER AT S2")

    def damage_dice(seat):
        heard = (event for event in told if event.reaches(seat))
        return sum(roll.sides == 10 for event in heard for roll in event.rolls)

    assert (damage_dice("p1"), damage_dice("p2")) == (0, 2)


def test_a_scan_does_not_show_what_the_ship_spends_afterwards():
    match = staged("ship S1 p1 clipper 1212 6 0", "ship S2 p2 clipper 0130 12 0")
    mines = match.state.ships["S1"].loadout.stores["mine"]
    for own, other in ("DONE", "PROBE 1212"), ("SPEED 3", "DONE"), ("MINE", "DONE"):
        send(match, "p1", own)
        send(match, "p2", other)
    assert match.state.ships["S1"].loadout.stores["mine"] == mines - 1
    assert GAME.view(match.state, "p2").intel["p2"].scans["S1"].stores["mine"] == mines


def test_a_fighters_sealed_orders_are_in_no_other_players_view():
    match = staged(scenario="campaign")
    send(match, "referee", "FIGHT Zan VS Dwelx")
    send(match, "p1", "READY PISTOL")
    assert [list(GAME.view(match.state, seat).deeds) for seat in ("p1", "p2")] == [["Zan"], []]


def test_a_duty_is_tested_with_a_secret_die():
    match = staged(scenario="campaign")
    send(match, "referee", "SHEET S2 CRUISER", "BATTLE S1 1210 VS S2 1230")
    send(match, "p2", "CREW AIM")
    send(match, "p1", "DONE")
    [duty] = [event for event in send(match, "referee", "DONE") if event.kind == events.DUTY]
    assert [roll.number[0] for roll in duty.rolls] == ["S"]
