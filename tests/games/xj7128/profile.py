"""XJ7128, for the conformance suite."""

from pbem.engine.dice import Dice
from pbem.engine.match import Match
from pbem.engine.run import run_orders
from pbem.games.xj7128 import GAME
from pbem.games.xj7128.catalogue import HULLS, STARTERS, TRAITS
from pbem.games.xj7128.rules.fleets import full_fleets
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.state import FightPlan, Identity, Plan, Probe, Progress
from pbem.tabletop.squares import square_at
from tests.games.conformance.profiles import Profile, Variant


def reshuffle(state, viewer, rng):
    """Hidden are others' orders, sheets, notes, mines and probes, creatures and the adventure."""
    for character in state.characters.values():
        if not character.known:
            character.traits = {trait: float(rng.randint(60, 99)) for trait in TRAITS}
    for name in state.deeds:
        if state.table.fight.fighters[name].seat != viewer:
            state.deeds[name] = FightPlan(draw=rng.choice(list(state.characters[name].arms)))
    for seat in state.purchases.keys() - {viewer}:
        state.purchases[seat] = list(rng.choice(full_fleets(state.table.budget)))
    for name in state.notes:
        if state.characters[name].seat != viewer:
            state.notes[name] = [str(rng.random())]
    if state.progress:
        state.progress = Progress(rng.choice(list(STARTERS.values())))
    if state.table.battle:
        _reshuffle_battle(state, state.table.battle, viewer, rng)


def _reshuffle_battle(state, battle, viewer, rng):
    side = battle.side_of(viewer) if viewer in state.table.players else None
    sighted = state.intel[side].identities if side else {}
    for name, track in battle.tracks.items():
        if name in state.plans and track.seat != viewer:
            state.plans[name] = Plan(defend=rng.random() < 0.5, action="steer", speed=1)
        if track.side != side and not track.fate:
            hull = rng.choice(list(HULLS))
            ship = state.ships[name] = new_ship(track.seat, Identity(hull, "pirate"))
            ship.identity = track.identity or sighted.get(name) or ship.identity
            ship.structure, ship.crew = rng.randint(1, 60), rng.randint(-10, 10)
    for other, intel in state.intel.items():
        if other != side:
            squares = [square_at(rng.randint(1, 24), rng.randint(1, 37)) for _ in range(3)]
            intel.mines, intel.probes = squares[1:], [Probe(squares[0], squares[1], 2)]


def positions():
    """Ships with mines and probes, and a campaign with three ships and a character who is out."""
    ships = ["ship S1 p1 carrier 0102 12 2", "ship S2 p2 clipper 1215 12 0 pirate", "peace"]
    yield GAME.stage(GAME.options_type(), [line.split() for line in ships])
    ships = ["ship S1 p1 fighter 1210 12 1", "ship S2 p2 cruiser 1220 12 0"]
    ships.append("ship S3 p1 station 1211 12 0")
    yield GAME.stage(GAME.options_type(), [line.split() for line in ships])
    campaign = GAME.stage(GAME.options_type(scenario="campaign"), [])
    campaign.ships["S2"] = new_ship("referee", Identity("fighter", "alien"))
    campaign.ships["S3"] = new_ship("p1", Identity("station", "lawful"))
    campaign.characters["Zathox"].traits["structure"] = 0.0
    yield campaign
    battle = Match(GAME.copy(campaign), Dice("crew"))
    run_orders(GAME, battle, "referee", GAME.written(["BATTLE S1 1210 VS S2 1220"]))
    yield battle.state


PROFILE = Profile(
    variants=(
        Variant("rounds=6"),
        Variant("scenario=raid rounds=5", players=3),
        Variant("budget=0 rounds=3 referee=on tactics=off", players=7),
        Variant("scenario=campaign rounds=5", players=3),
    ),
    reshuffle=reshuffle,
    positions=positions,
)
