"""The exact chances of an attack (2.3 to 2.5, 3.3)."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import fmean

from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import FORCES, Weapon
from pbem.games.infected.rules.shooting import loaded_gun, needed
from pbem.games.infected.rules.wounds import Effect, effect_of
from pbem.games.infected.state import State
from pbem.tabletop.squares import Square

Odds = dict[Effect, float]
"""The chance of each effect that an attack can have."""
_FACES = range(1, 7)


def fire_odds(state: State, firer: Figure, start: Square, target: Figure) -> Odds:
    """Work out one FIRE from a square that has the target in range. A token counts as a bug."""
    gun = loaded_gun(state, firer)
    hit = (7 - needed(state, firer, start, target)) / 6
    wounds = _wound_odds(gun, firer, _as_bug_if_token(target))
    harmless = 1 - hit * sum(wounds.values())
    shots = sum(harmless**earlier for earlier in range(gun.rate))
    return {effect: shots * hit * chance for effect, chance in wounds.items()}


def melee_odds(attacker: Figure, target: Figure) -> Odds:
    """Work out one attack in melee. A token counts as a bug."""
    target = _as_bug_if_token(target)
    hit = _melee_hit(attacker.grade.quality - target.grade.quality)
    wounds = _wound_odds(FORCES.blades[attacker.kit.blade], attacker, target)
    return {effect: hit * chance for effect, chance in wounds.items()}


def _as_bug_if_token(figure: Figure) -> Figure:
    return replace(figure, role="bug") if figure.role == "token" else figure


@cache
def _melee_hit(lead: int) -> float:
    return fmean(blow + lead >= defence for blow, defence in product(_FACES, repeat=2))


def _wound_odds(weapon: Weapon, attacker: Figure, target: Figure) -> Odds:
    bonus = weapon.plus + FORCES.armour[target.kit.armour]
    odds: Odds = {}
    for total, chance in _totals(weapon.dice):
        if effect := effect_of(total + bonus, attacker, target):
            odds[effect] = odds.get(effect, 0) + chance
    return odds


@cache
def _totals(dice: int) -> list[tuple[int, float]]:
    """List each total of some dice with its chance, the highest first."""
    counts = Counter(map(sum, product(_FACES, repeat=dice)))
    return [(total, counts[total] / 6**dice) for total in sorted(counts, reverse=True)]
