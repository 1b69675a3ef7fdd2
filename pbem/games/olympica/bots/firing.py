"""Which of a bot's units should join in an attack on one target."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pbem.games.olympica.board import Spot
from pbem.games.olympica.bots.estimates import occupant
from pbem.games.olympica.counters import WEB, Counter
from pbem.games.olympica.rules.auto import estimates
from pbem.games.olympica.rules.strength import (
    chances,
    column,
    defending_strength,
    firing_strength,
    ignores_retreats,
    is_immune,
)
from pbem.games.olympica.view import View

_MOST_FIRERS = 12

Guesses = list[tuple[float, Counter]]
"""What a target may be, each with its chance."""


class Group(NamedTuple):
    firers: list[Counter]
    rate: float
    """The expected profit for each point of CS."""


class _Outlook(NamedTuple):
    """The chances of an attack, by what they mean for each side."""

    kill: float
    push: float
    dust: float
    exchange: float
    firers_die: float
    retreat: float


@cache
def _outlook(attack: int, defence: int) -> _Outlook:
    sixths = chances(column(attack, defence))
    chance = {result: count / 6 for result, count in sixths.items()}
    return _Outlook(
        kill=chance.get("DE", 0) + chance.get("EX", 0),
        push=chance.get("DR2", 0),
        dust=chance.get("DUST", 0),
        exchange=chance.get("EX", 0),
        firers_die=chance.get("AE", 0),
        retreat=chance.get("AR2", 0),
    )


def guesses(view: View, spot: Spot, side: str, strongpoints: Mapping[Spot, float]) -> Guesses:
    """The enemy unit there, or what a face-down one may be."""
    if known := occupant(view, spot, side):
        return [(1, known)]
    chance = strongpoints.get(spot, 0)
    return [(1 - chance, Counter("W0", WEB, spot)), (chance, Counter("S0", WEB, spot))]


def best_group(
    view: View,
    possible: Guesses,
    free: list[Counter],
    urgency: float,
    worth: Callable[[str], float] = estimates.worth,
    overhead: float = 10,
) -> Group:
    """The firers that earn most for their CS, with or without the infantry.

    `urgency` is what it is worth to be rid of the target, beyond the unit itself.
    `overhead` is added to every group's CS, so a higher one favours larger groups.
    """
    guns = [unit for unit in free if not unit.kind.is_infantry]
    best = []
    best_rate = 0.0
    for queue in (free, guns) if 0 < len(guns) < len(free) else (free,):
        queue = queue[:_MOST_FIRERS]
        gains = [0.0] * len(queue)
        for chance, target in possible:
            if not chance:
                continue
            for index, gain in enumerate(_gains(view, target, queue, urgency, worth)):
                gains[index] += chance * gain
        spent = overhead
        for index, unit in enumerate(queue):
            spent += unit.kind.strength
            if gains[index] / spent > best_rate:
                best = queue[: index + 1]
                best_rate = gains[index] / spent
    return Group(best, best_rate)


def _gains(
    view: View,
    target: Counter,
    queue: Sequence[Counter],
    urgency: float,
    worth: Callable[[str], float],
) -> list[float]:
    """The expected profit of an attack by the first firer, by the first two, and so on."""
    prize = worth(target.id) + urgency
    owed = target.kind.strength
    can_be_set_back = not ignores_retreats(target)
    defence = defending_strength(view, target, queue)
    attack = paid = 0
    at_stake = forfeit = 0.0
    gains = []
    for unit in queue:
        attack += firing_strength(view, unit, target)
        if not is_immune(view, unit, target):
            at_stake += worth(unit.id)
            if paid < owed:
                paid += unit.kind.strength
                forfeit = at_stake
        odds = _outlook(attack, defence)
        gain = odds.kill * prize
        if can_be_set_back:
            gain += odds.push * urgency * 0.7 + odds.dust * prize * 0.2
        gain -= odds.exchange * forfeit
        gain -= (odds.firers_die + odds.retreat / 8) * at_stake
        gains.append(gain)
    return gains
