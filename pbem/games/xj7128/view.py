"""What each viewer knows (3.5, 4.1), and a state that fits it."""

from dataclasses import fields
from random import Random

from pbem.engine.events import ALL_SEEING
from pbem.engine.game import clone
from pbem.games.xj7128.catalogue import HULLS, READY_MADE
from pbem.games.xj7128.rules.fleets import full_fleets
from pbem.games.xj7128.rules.sheets import new_ship, ready_made
from pbem.games.xj7128.state import REFEREE, Identity, Intel, Known, Ship, State, Track, View


def view_of(state: State, viewer: str) -> View:
    if viewer in (REFEREE, ALL_SEEING):
        return clone(View(**vars(state), viewer=viewer))
    table = state.table
    view = View(table, drafting=state.drafting, viewer=viewer)
    view.characters = {name: each for name, each in state.characters.items() if each.known}
    view.notes = {
        n: notes for n, notes in state.notes.items() if state.characters[n].seat == viewer
    }
    view.ships = {name: ship for name, ship in state.ships.items() if ship.seat == viewer}
    if (battle := table.battle) and viewer in table.players and (side := battle.side_of(viewer)):
        allies = [name for name, track in battle.tracks.items() if track.side == side]
        view.ships |= {name: state.ships[name] for name in allies}
        view.intel = {side: state.intel[side]}
        view.plans = {n: p for n, p in state.plans.items() if battle.tracks[n].seat == viewer}
    view.purchases = {seat: fleet for seat, fleet in state.purchases.items() if seat == viewer}
    if fight := table.fight:
        view.deeds = {n: d for n, d in state.deeds.items() if fight.fighters[n].seat == viewer}
    return clone(view)


def identity_of(known: Known, track: Track) -> Identity | None:
    if track.id in known.ships:
        return known.ships[track.id].identity
    sighted = (intel.identities.get(track.id) for intel in known.intel.values())
    return track.identity or next(filter(None, sighted), None)


def likely_ship(known: Known, track: Track) -> Ship | None:
    """A ship's sheet as far as it is known: by a scan, or else by its class. None if neither is."""
    if track.id in known.ships:
        return known.ships[track.id]
    if not (identity := identity_of(known, track)):
        return None
    ship = new_ship(track.seat, identity, bought=bool(known.table.budget))
    for intel in known.intel.values():
        ship.loadout = intel.scans.get(track.id, ship.loadout)
    return ship


def imagine(view: View, rng: Random) -> State:
    seen = clone(view)
    state = State(**{each.name: getattr(seen, each.name) for each in fields(State)})
    for seat in view.table.sealed if view.table.buying else ():
        state.purchases.setdefault(seat, list(rng.choice(full_fleets(view.table.budget))))
    for track in view.table.battle.tracks.values() if view.table.battle else ():
        state.intel.setdefault(track.side, Intel())
        if track.id not in state.ships:
            identity = identity_of(view, track) or Identity(rng.choice(list(HULLS)), "pirate")
            ship = state.ships[track.id] = new_ship(track.seat, identity)
            ship.structure = 0 if track.fate == "destroyed" else rng.randint(1, ship.structure)
    for fighter in view.table.fight.fighters.values() if view.table.fight else ():
        if fighter.name not in state.characters:
            state.characters[fighter.name] = ready_made(rng.choice(list(READY_MADE)), fighter.seat)
    return state
