"""Random moves, flights and compulsions."""

from random import Random

from pbem.engine.orders import Refused
from pbem.games.olympica.board import BELOW, Spot, hex_of, spot_name
from pbem.games.olympica.bots.airlift import evacuate, lift, pads
from pbem.games.olympica.bots.ground import landmark, ranges
from pbem.games.olympica.counters import BOAR, LIFTER, LIGHT, UN, WEB, Counter
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.compulsion import compel_fault, compulsions
from pbem.games.olympica.rules.flight import (
    ride_fault,
)
from pbem.games.olympica.rules.movement import dash_fault, destinations, move_fault
from pbem.games.olympica.rules.routes import route
from pbem.games.olympica.rules.sequence import foresee
from pbem.games.olympica.rules.tunnels import drill_fault

_RESTLESS, _BOLD, _DRAWN = 0.95, 0.15, 0.15
"""The chances that a unit moves, that it assaults when it can, and that it heads for the middle.
It is three times as ready to assault a lifter."""


def compel(view: View, rng: Random) -> list[str]:
    units = view.units(UN)
    if not units or compel_fault(view, unit := rng.choice(units)):
        return []
    ends = list(compulsions(view, unit))
    return [f"COMPEL {unit.id} {spot_name(rng.choice(ends))}"] if ends else []


def web_move(view: View, rng: Random) -> list[str]:
    shown = rng.choice([each for each in view.counters.values() if each.side == WEB])
    reveal = [f"REVEAL {shown.id}"] if shown.hidden and rng.random() < 0.2 else []
    return reveal + _wander(view, view.units(WEB), rng)


def un_move(view: View, rng: Random) -> list[str]:
    units = view.units(UN)
    if lines := evacuate(view):
        return lines
    drill = [] if drill_fault(view) else ["DRILL"]
    return drill + _wander(view, [u for u in units if not (drill and u.kind is BOAR)], rng)


def dash(view: View, rng: Random) -> list[str]:
    if not any(unit.kind is LIGHT for unit in view.units(UN)):
        return []
    view = foresee(view, Phase.UN_DASH)
    return _wander(view, [unit for unit in view.units(UN) if unit.kind is LIGHT], rng, dash=True)


def _wander(view: View, units: list[Counter], rng: Random, dash: bool = False) -> list[str]:
    """Assaults go last, so that their dice spoil no other move."""
    verb, fault = ("DASH", dash_fault) if dash else ("MOVE", move_fault)
    lines: list[str] = []
    assaults: dict[Spot, str] = {}
    posts = _posts(view) if view.viewer == UN else set()
    for unit in units:
        kind = unit.kind
        if not kind.move or unit.spot in posts or rng.random() > _RESTLESS:
            continue
        if unit.id in view.ledger.rode or fault(view, unit):
            continue
        if kind is LIFTER:
            lines += _fly(view, unit, rng, assaults)
            continue
        ends = list(destinations(view, unit, dash))
        if not ends or (end := _pick(view, unit, ends, rng)) in assaults:
            continue
        line = f"{verb} {unit.id} {spot_name(end)}"
        if rng.random() < 0.05 and (via := route(view, unit, [end], dash)[1:-1]):
            line += f" VIA {spot_name(via[0])}"
        if view.has_enemy(end, unit.side):
            assaults[end] = line
        else:
            view.put(Counter(unit.id, unit.side, end))
            (view.ledger.dashed if dash else view.ledger.moved).append(unit.id)
            lines.append(line)
    view.ledger.assaulted |= {foe.id: view.phase for spot in assaults for foe in view.at(spot)}
    return lines + list(assaults.values())


def _posts(view: View) -> set[Spot]:
    """Where a UN unit stays put: on the generator, or beside an old comrade to be won back."""
    posts = {view.counters["G"].spot} if "G" in view.counters else set()
    for unit in view.units(WEB):
        if unit.converted and unit.kind is not LIFTER and unit.id not in view.victims.tried:
            posts.update(view.board.grid.neighbours[hex_of(unit.spot)])
    return posts


def _pick(view: View, unit: Counter, ends: list[Spot], rng: Random) -> Spot:
    whim = rng.random()
    if whim < 3 * _BOLD and (manned := list(filter(view.stacks.__contains__, ends))):
        prizes = [spot for spot in manned if view.at(spot)[0].kind is LIFTER]
        if prizes or whim < _BOLD:
            return rng.choice(prizes or manned)
    if unit.kind is BOAR:
        return rng.choice([spot for spot in ends if view.tunnels.get(spot) == "deep"] or ends)
    if whim > 1 - _DRAWN:
        away = ranges(view.board, landmark(view))
        return min(rng.choices(ends, k=6), key=lambda spot: away[spot % BELOW])
    return rng.choice(ends)


def _fly(view: View, lifter: Counter, rng: Random, assaults: dict[Spot, str]) -> list[str]:
    landings = pads(view) if lifter.side == UN else []
    if lifter.spot in landings:
        return []
    grid = view.board.grid
    end = rng.choice(landings or grid.within(lifter.spot, 4))
    riders = rng.choices(view.units(lifter.side), k=3)
    rider = min(riders, key=lambda unit: view.board.distance(unit.spot, lifter.spot))
    landing = rng.choice(grid.neighbours[end])
    if end in assaults or end in view.board.rough or view.unit_at(end, lifter.side):
        return []
    clear = not (assaults or view.at(end) or view.at(landing) or landing in view.board.rough)
    if clear and not ride_fault(view, lifter, rider):
        return lift(view, lifter, rider, landing, end)
    try:
        route(view, lifter, [end])
    except Refused:
        return []
    line = f"FLY {lifter.id} {spot_name(end)}"
    if view.has_enemy(end, lifter.side):
        assaults[end] = line
        return []
    view.put(lifter._replace(spot=end))
    return [line]
