"""Which units fire when the judge is asked to choose (13.7)."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.games.olympica.board import Spot, is_below
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.rules.auto.estimates import worth
from pbem.games.olympica.rules.fire import possible_units, targets
from pbem.games.olympica.rules.strength import (
    TABLE,
    defending_strength,
    firing_strength,
    ignores_retreats,
    is_immune,
    odds,
)
from pbem.games.olympica.view import View

BEST_RATIO = 4
"""Odds above 4:1 use the same column."""

_LEAST_SAFE_RATIO = 2
"""Below these odds, the judge fires only with units that risk nothing."""

_LIKELIHOOD = (4, 1)
"""How likely a face-down unit is to be infantry, and to be a strongpoint."""

_SETBACK = 0.2
"""What DUST or a retreat costs a unit, as a share of its worth."""

Firers = tuple[Counter, ...]


def enough(
    view: View, target: Counter, able: Sequence[Counter], ratio: int, needed: Mapping[str, int]
) -> Firers:
    """The firers that reach `ratio` to 1 with least waste, or none if they cannot.

    `needed` says for how many later attacks a unit is in range. Those units are spared first.
    """
    strengths = {unit.id: firing_strength(view, unit, target) for unit in able}
    # A target below a mouth is doubled unless every firer is underground too.
    below = [unit for unit in able if is_below(unit.spot)]
    found = []
    for pool in filter(None, (able, below)):
        goal = ratio * defending_strength(view, target, pool)
        cheapest: dict[int, tuple[int, int, Firers]] = {0: (0, 0, ())}
        for unit in pool:
            for total, (need, spent, firers) in list(cheapest.items()):
                reached = min(total + strengths[unit.id], goal)
                need += needed.get(unit.id, 0) * unit.kind.strength
                grown = (need, spent + unit.kind.strength, (*firers, unit))
                if reached not in cheapest or grown[:2] < cheapest[reached][:2]:
                    cheapest[reached] = grown
        if goal in cheapest:
            found.append(cheapest[goal])
    return min(found, key=lambda each: each[:2])[2] if found else ()


def best_attack(view: View, ready: Sequence[str]) -> tuple[Spot, Firers] | None:
    """The attack by these units that gains most for the CS that it uses, if any is worth making."""
    ranked = [
        (gain / sum(unit.kind.strength for unit in firers), spot, firers)
        for spot, firers in _attacks(view, ready)
        if (gain := _gain(view, spot, firers)) > 0
    ]
    return max(ranked, key=lambda each: each[0])[1:] if ranked else None


def is_reckless(view: View, spot: Spot, firers: Sequence[Counter]) -> bool:
    """Whether an attack is likely to lose more than it gains."""
    return bool(possible_units(view, view.viewer, spot)) and _gain(view, spot, tuple(firers)) < 0


def _attacks(view: View, ready: Sequence[str]) -> Iterator[tuple[Spot, Firers]]:
    for spot, in_range in targets(view, view.viewer).items():
        able = [unit for unit in in_range if unit.id in ready]
        for target in possible_units(view, view.viewer, spot)[:1]:
            immune = [unit for unit in able if is_immune(view, unit, target)]
            for ratio in range(BEST_RATIO, 0, -1):
                for pool in (immune, able) if ratio >= _LEAST_SAFE_RATIO else (immune,):
                    if firers := enough(view, target, pool, ratio, {}):
                        yield spot, firers


def _gain(view: View, spot: Spot, firers: Firers) -> float:
    """The worth that the enemy can expect to lose, less the firers' own losses."""
    possible = possible_units(view, view.viewer, spot)
    weights = _LIKELIHOOD[: len(possible)]
    gains = [_gain_against(view, target, firers) for target in possible]
    return sum(gain * weight for gain, weight in zip(gains, weights, strict=True)) / sum(weights)


def _gain_against(view: View, target: Counter, firers: Firers) -> float:
    prize = worth(target.id)
    exposed = [worth(unit.id) for unit in firers if not is_immune(view, unit, target)]
    setback = 0 if ignores_retreats(target) else _SETBACK * prize
    gains = {
        "DE": prize,
        "EX": prize - min(sum(exposed), max(prize, min(exposed, default=0))),
        "DR2": setback,
        "DUST": 0 if target.dusted else setback,
        "AR2": -_SETBACK * sum(exposed),
        "AE": -sum(exposed),
    }
    results = TABLE[odds(view, target, firers).column]
    return sum(gains[result] for result in results) / len(results)
