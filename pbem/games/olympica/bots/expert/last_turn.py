"""The expert Web's compulsion and fire on the last turn, with the generator in the open.

All that counts then is which UN units can still get to the generator.
DUST stops most of them as well as death does, and the Web has no later use for its firers.
"""

from collections import Counter as Tally

from pbem.games.olympica.board import Spot, is_below
from pbem.games.olympica.bots.expert.situation import Situation
from pbem.games.olympica.counters import LIGHT, UN, WEB, Counter
from pbem.games.olympica.lines import fire_line, move_line
from pbem.games.olympica.rules.fire import targets
from pbem.games.olympica.rules.forced_moves import compel_fault, compulsions
from pbem.games.olympica.rules.movement import FRAGILE, destinations
from pbem.games.olympica.rules.strength import chances, column, defending_strength, firing_strength
from pbem.games.olympica.view import View

_DASHER = 3
"""How many other threats light infantry counts for, since it can walk in after the fire phase."""

_STOPS = {"DE": 1, "EX": 1, "DUST": 1, "DR2": 0.5}
"""How surely each result of fire keeps its target from the generator."""

_STOPS_DASHER = _STOPS | {"DUST": 0.2}
"""DUST is removed before the dash."""

_EFFORT = 20
"""In CS: what it takes to stop a unit by fire, beyond its own strength."""


def applies(situation: Situation) -> bool:
    """Whether it is the last turn, and the Web is defending a generator on the surface."""
    return not (situation.turns_left or situation.view.un_holds or is_below(situation.goals[0]))


def compel(view: View) -> list[str]:
    """Turn back the unit that leaves the least for fire to do, and take it as far as possible."""
    generator = view.counters["G"].spot
    options = []
    for unit in _threats(view):
        paths = {} if compel_fault(view, unit) else compulsions(view, unit)
        for end, path in paths.items():
            if generator in path:
                continue  # The UN would then have held it (2.1).
            after = view.copy()
            after.put(unit._replace(spot=end))
            options.append((_fire_needed(after), -view.board.distance(end, generator), unit, end))
    return [move_line("COMPEL", unit, end) for _, _, unit, end in sorted(options)[:1]]


def fire(view: View) -> list[str]:
    """The one attack that stops most for its CS. The guard does not fire: it might retreat."""
    generator = view.counters["G"].spot
    able = targets(view, WEB)
    threats = _threats(view)
    target_counts = Tally([unit for threat in threats for unit in able.get(threat.spot, ())])
    options = []
    for threat, weight in threats.items():
        free = [unit for unit in able.get(threat.spot, ()) if unit.spot != generator]
        free.sort(key=lambda unit: (unit.kind.strength, target_counts[unit]))
        for count in range(1, len(free) + 1):
            firers = free[:count]
            spent = sum(unit.kind.strength for unit in firers)
            options.append((weight * _chance_to_stop(view, firers, threat) / spent, threat, firers))
    return [fire_line(threat.spot, firers) for _, threat, firers in sorted(options)[-1:]]


def _fire_needed(view: View) -> int:
    """Roughly, in CS, what it would take to stop every threat."""
    return sum(weight * (unit.kind.strength + _EFFORT) for unit, weight in _threats(view).items())


def _threats(view: View) -> dict[Counter, int]:
    """The UN units that could get to the generator in their turn, and how much each counts."""
    generator = view.counters["G"].spot
    found = {}
    for unit in view.units(UN):
        away = view.board.distance(unit.spot, generator)
        if unit.kind is LIGHT:
            # Fire may open its way, so nothing but distance keeps it out.
            if away <= LIGHT.move * (1 if unit.dusted else 2):
                found[unit] = _DASHER
        elif away <= unit.kind.move and _can_assault(view, unit, generator):
            found[unit] = 1
    return found


def _can_assault(view: View, unit: Counter, spot: Spot) -> bool:
    return unit.kind not in FRAGILE and not unit.dusted and spot in destinations(view, unit)


def _chance_to_stop(view: View, firers: list[Counter], target: Counter) -> float:
    attack = sum(firing_strength(view, unit, target) for unit in firers)
    sixths = chances(column(attack, defending_strength(view, target, firers)))
    stops = _STOPS_DASHER if target.kind is LIGHT else _STOPS
    return sum(stops.get(result, 0) * count for result, count in sixths.items()) / 6
