"""What twins cannot try: mail from the seats that know the secrets."""

from pbem.engine.dice import Dice
from pbem.engine.events import WATCHER
from pbem.engine.match import Match, begin
from pbem.engine.run import run_orders
from pbem.games.infected import GAME
from pbem.games.infected.options import InfectedOptions

SCREEN = "wall " + " ".join(f"{column:02d}30" for column in range(2, 36))


def staged(position, **options):
    lines = [line.split() for line in [SCREEN, *position.split(";")]]
    return Match(GAME.stage(InfectedOptions(**options), lines), Dice("secrets"))


def send(match, seat, mail):
    run = run_orders(GAME, match, seat, GAME.written(mail.split(";")))
    assert not run.refused
    return run.play.events


def shown(match, events, viewer):
    view, heard = GAME.view(match.state, viewer), [e for e in events if e.reaches(viewer)]
    return view, heard, GAME.describe(view), GAME.draw(view, heard)


def test_moving_the_bugs_before_the_civilians_does_not_sort_them():
    seen = []
    for first, second in (("bug", "civilian"), ("civilian", "bug")):
        tokens = f"{first} T1 1010 hidden; {second} T2 2010 hidden"
        match = staged(f"turn 1 infected petrocorp; {tokens}; petrocorp Blue1 1836")
        moves = ["MOVE T1 1022", "MOVE T2 2022"][:: 1 if first == "bug" else -1]
        events = send(match, "infected", ";".join([*moves, "DONE"]))
        seen.append([shown(match, events, viewer) for viewer in ("petrocorp", WATCHER)])
    assert seen[0] == seen[1]
    assert GAME.condense(seen[0][0][1])[0].text == "T1 moves to 1022 and T2 to 2022."


def test_neither_ap_nor_a_path_betrays_the_client():
    seen = []
    for client in ("T1", "T2"):
        figures = "civilian T1 1011; civilian T2 1110; bug T3 2020; ucs U1 1010"
        position = f"turn 1 ucs petrocorp; client {client} ucs; {figures}; petrocorp Blue1 1836"
        match = staged(position, ucs=True)
        assert GAME.view(match.state, "ucs").figures[client].ap == 6
        seen.append(shown(match, send(match, "ucs", "MOVE U1 1013"), "petrocorp"))
    assert seen[0] == seen[1]


def test_numbers_and_the_client_go_by_lot_and_only_two_seats_are_told():
    options, first_roles, clients = InfectedOptions(ucs=True), set(), set()
    for seed in range(12):
        match, _ = begin(GAME, options, options.seats, Dice(str(seed)))
        events = send(match, "infected", "PLACE Bugs 1818; PLACE Civilians 1816; DONE")
        state = match.state
        told = [event for event in events if "client" in event.text]
        assert [event.audience for event in told] == [("infected", "ucs")]
        assert state.figures[state.client].is_civilian
        assert list(state.figures) == [f"T{number}" for number in range(1, 11)]
        first_roles.add(state.figures["T1"].role)
        clients.add(state.client)
    assert first_roles == {"bug", "civilian"}
    assert len(clients) > 3


def test_the_outbreaks_roll_reaches_no_player():
    options = InfectedOptions(scenario="outbreak")
    match, play = begin(GAME, options, options.seats, Dice("secrets"))
    assert match.state.outbreak_turn in (2, 3, 4)
    for viewer in (*options.seats, WATCHER):
        assert GAME.view(match.state, viewer).outbreak_turn == 0
        assert not any(event.rolls for event in play.events if event.reaches(viewer))


def test_everyone_knows_that_the_smoke_has_been_thrown():
    match = staged("turn 1 ucs petrocorp; ucs U4 1010; bug T1 3020; petrocorp Blue1 1836", ucs=True)

    def about_the_thrower():
        scene = GAME.draw(GAME.view(match.state, "petrocorp"), [])
        return next(area.about for area in scene.pieces if area.name == "U4")

    assert "smoke" in about_the_thrower()
    send(match, "ucs", "SMOKE U4 1018")
    assert "smoke" not in about_the_thrower()
