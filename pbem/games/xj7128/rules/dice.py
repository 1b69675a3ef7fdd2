"""Percentile rolls and d10s (1.1)."""

import math

from pbem.engine.play import Play

CRITICAL_HIT, CRITICAL_MISS = 0, 99


def percentile(play: Play, *, secret: bool = False) -> int:
    """Roll a d100, and read 100 as 00."""
    return play.roll(100, secret=secret) % 100


def succeeds(roll: int, chance: float) -> bool:
    return roll == CRITICAL_HIT or (roll < chance and roll != CRITICAL_MISS)


def winning_rolls(chance: float) -> int:
    """How many of the 100 rolls succeed."""
    return min(99, max(1, math.ceil(chance)))


def d10s(play: Play, count: int, *, secret: bool = False) -> int:
    return sum(play.roll(10, secret=secret) for _ in range(count))


def spell_roll(roll: int) -> str:
    return f"{roll:02}, a critical" if roll in (CRITICAL_HIT, CRITICAL_MISS) else f"{roll:02}"


def average_of(dice: int) -> int:
    """The average total of this many d10s, rounded down."""
    return dice * 11 // 2
