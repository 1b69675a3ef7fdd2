"""The expert UN's BOAR and lifters. They land out of reach at setup, so as to drill on turn 1."""

from collections.abc import Callable

from pbem.games.olympica import choices
from pbem.games.olympica.board import BELOW, hex_of
from pbem.games.olympica.bots.expert.situation import Situation
from pbem.games.olympica.bots.planning import drill_sites, lift, move_toward, range_left
from pbem.games.olympica.counters import HEAVY, UN, Counter
from pbem.games.olympica.lines import move_line
from pbem.games.olympica.rules.auto.estimates import FAR, distances_from_rough
from pbem.games.olympica.rules.flight import ride_fault
from pbem.games.olympica.rules.forced_moves import STEPS
from pbem.games.olympica.rules.movement import destinations, move_fault
from pbem.games.olympica.rules.tunnels import drill_fault, open_mouths
from pbem.tabletop.hexes import Hex

_NOISE = 6
"""How much chance adds to the risk of a place to wait, so that it differs from game to game."""


def waiting_risk(situation: Situation) -> Callable[[Hex], float]:
    """How bad each hex is for a lifter to wait on: near rough, under fire, or out of range."""
    room = distances_from_rough(situation.view.board)

    def risk(hex_: Hex) -> float:
        cramped = 5 if room.get(hex_, FAR) <= STEPS else 0
        remote = max(situation.straight[hex_] - 16, 0)
        return cramped + remote + situation.danger[hex_] / 2 + _NOISE * situation.rng.random()

    return risk


def drill_orders(situation: Situation) -> list[str]:
    """Bring the BOAR over the tunnel that saves the most assaults, and drill it."""
    view = situation.view
    boar = view.counters.get("B1")
    if boar is None or view.ledger.drilled or boar.id in view.ledger.dropped or view.un_holds:
        return []
    sites = drill_sites(view, boar)
    site = min(sites, key=lambda hex_: _guards_left(situation, hex_), default=None)
    if site is None:
        return []
    lines = [] if site == boar.spot else _bring(situation, boar, site)
    return lines if drill_fault(view) else [*lines, "DRILL"]


def _guards_left(situation: Situation, site: Hex) -> float:
    """How many tunnels the UN can expect to cross to the generator, with a new mouth here."""
    view = situation.view
    ways_in = [hex_ + BELOW for hex_ in (*open_mouths(view), site)]
    return sum(
        situation.chances[goal] * min(depths.get(spot, len(view.tunnels)) for spot in ways_in)
        for goal, depths in situation.depths.items()
    )


def _bring(situation: Situation, boar: Counter, site: Hex) -> list[str]:
    """Move the BOAR to the site, or fly it there, or else move it as near as possible."""
    view = situation.view
    ends = set() if move_fault(view, boar) else destinations(view, boar) - view.enemy_spots(UN)
    for lifter in choices.lifters(view) if site not in ends else ():
        if lines := _carry(situation, lifter, boar, site):
            return lines
    return move_toward(view, boar, sorted(ends), site)


def ferry(situation: Situation) -> list[str]:
    """Fly infantry in to assault the next guard, if nobody can walk there."""
    view = situation.view
    guard = situation.next_guards.get(situation.goals[0])
    if guard is None or view.un_holds:
        return []
    able = [unit for unit in view.units(UN) if unit.kind is HEAVY and not move_fault(view, unit)]
    if any(guard in destinations(view, unit) for unit in able):
        return []
    landings = [
        hex_
        for hex_ in view.board.grid.within(hex_of(guard), HEAVY.move)
        if hex_ not in view.board.rough and not view.at(hex_)
        if guard in destinations(view, Counter("H0", UN, hex_))
    ]
    distance = view.board.distance
    trips = [
        (distance(lifter.spot, unit.spot) + distance(unit.spot, landing), lifter, unit, landing)
        for lifter in choices.lifters(view)
        for unit in able
        if not ride_fault(view, lifter, unit)
        for landing in landings
    ]
    if not trips:
        return []
    _, lifter, rider, landing = min(trips)
    return _carry(situation, lifter, rider, landing)


def _carry(situation: Situation, lifter: Counter, rider: Counter, landing: Hex) -> list[str]:
    """Set a unit down, and fly on to the safest hex that is left in range."""
    view = situation.view
    board = view.board
    spare = max(range_left(view, lifter, rider, landing), 1)
    free = [
        hex_
        for hex_ in board.grid.within(landing, spare)
        if hex_ != landing and hex_ not in board.rough and not view.at(hex_)
    ]
    if not free:
        return []
    end = min(free, key=waiting_risk(situation))
    return lift(view, lifter, rider, landing, end)


def flee(situation: Situation) -> list[str]:
    """Fly each lifter that could be fired on to a safer hex."""
    view = situation.view
    lines = []
    for lifter in choices.lifters(view):
        if not situation.danger[lifter.spot]:
            continue
        if ends := destinations(view, lifter) - view.stacks.keys():
            end = min(sorted(ends), key=waiting_risk(situation))
            view.put(lifter._replace(spot=end))
            lines.append(move_line("FLY", lifter, end))
    return lines
