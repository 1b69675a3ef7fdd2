"""Strengths, odds and the results table (6.2 to 6.6)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.engine.wording import listed
from pbem.games.olympica.board import BELOW, hex_of, is_below
from pbem.games.olympica.counters import STRONGPOINT, TANK, WEB, Counter, kind_of
from pbem.games.olympica.state import Position
from pbem.games.olympica.webmind.strength import has_fury, holds_back
from pbem.games.olympica.wording import NO_BREAK
from pbem.tabletop.choices import percent

TABLE = {
    "1:3": ("AE", "AE", "AE", "AE", "AR2", "DUST"),
    "1:2": ("AE", "AE", "EX", "AR2", "DUST", "DR2"),
    "1:1": ("EX", "AR2", "DUST", "DUST", "DR2", "EX"),
    "2:1": ("AR2", "DUST", "DUST", "DR2", "EX", "DE"),
    "3:1": ("DUST", "DUST", "DR2", "EX", "DE", "DE"),
    "4:1": ("DUST", "DR2", "EX", "DE", "DE", "DE"),
}
"""Each column's results, for a die of 1 to 6."""


class Odds(NamedTuple):
    attack: int
    defence: int
    column: str


class Modifier(NamedTuple):
    """One doubling or halving of a unit's CS (6.3)."""

    doubles: bool
    reason: str

    def __str__(self) -> str:
        return f"{'doubled' if self.doubles else 'halved'} {self.reason}"


_BELOW_MOUTH = Modifier(True, "below a mouth")
_FURY = Modifier(True, "by fury")
_DUST = Modifier(False, "by DUST")
_CLIFF = Modifier(False, "on a cliff")
_BOAR = Modifier(False, "next to the BOAR")
_OLD_COMRADE = Modifier(False, "against an old comrade")


def column(attack: int, defence: int) -> str:
    """The column of the results table, rounded in the target's favour."""
    if attack >= defence:
        return f"{min(attack // defence, 4)}:1"
    return "1:2" if 2 * attack >= defence else "1:3"


def chances(odds_column: str) -> dict[str, int]:
    """The chance of each possible result, in sixths."""
    results = TABLE[odds_column]
    return {result: results.count(result) for result in results}


def odds(position: Position, target: Counter, firers: Sequence[Counter]) -> Odds:
    attack = sum([firing_strength(position, firer, target) for firer in firers])
    defence = defending_strength(position, target, firers)
    return Odds(attack, defence, column(attack, defence))


def firing_strength(position: Position, firer: Counter, target: Counter) -> int:
    return _modified(firer.kind.strength, firing_modifiers(position, firer, target))


def defending_strength(position: Position, target: Counter, firers: Sequence[Counter]) -> int:
    return _modified(target.kind.strength, defending_modifiers(position, target, firers))


def firing_modifiers(position: Position, firer: Counter, target: Counter) -> list[Modifier]:
    """In the order in which they apply."""
    found = []
    if firer.spot >= BELOW > target.spot and _is_doubled(position, firer):
        found.append(_BELOW_MOUTH)
    if has_fury(position, firer):
        found.append(_FURY)
    if halving := _halving(position, firer):
        found.append(halving)
    if holds_back(position, firer, target):
        found.append(_OLD_COMRADE)
    return found


def defending_modifiers(
    position: Position, target: Counter, firers: Sequence[Counter]
) -> list[Modifier]:
    found = []
    if _is_doubled(position, target) and not all(is_below(firer.spot) for firer in firers):
        found.append(_BELOW_MOUTH)
    if halving := _halving(position, target):
        found.append(halving)
    return found


def spell_odds(position: Position, target: Counter, firers: Sequence[Counter]) -> str:
    """Say an attack's column, and how likely a loss is on each side."""
    column = odds(position, target, firers).column
    results = TABLE[column]
    kills = results.count("DE") + results.count("EX")
    text = f"{column}, kills{NO_BREAK}{percent(kills / 6)}"
    if all(is_immune(position, each, target) for each in firers):
        return text
    losses = results.count("AE") + results.count("EX")
    return f"{text}, own{NO_BREAK}loss{NO_BREAK}{percent(losses / 6)}"


def spell_modifiers(position: Position, target: Counter, firers: Sequence[Counter]) -> str:
    """Say how each CS in an attack differs from the printed one. It is "" if none does."""
    units = [(firer, firing_modifiers(position, firer, target)) for firer in firers]
    units.append((target, defending_modifiers(position, target, firers)))
    alike: dict[str, list[Counter]] = {}
    for unit, modifiers in units:
        if modifiers:
            printed = unit.kind.strength
            how = ", then ".join(map(str, modifiers))
            change = f"{how}, from {printed} to {_modified(printed, modifiers)}"
            alike.setdefault(change, []).append(unit)
    across = [each for each in firers if is_below(each.spot) != is_below(target.spot)]
    for unit in [*across, target] if across else []:
        if _is_below_mouth(position, unit) and not _is_doubled(position, unit):
            alike.setdefault("next to the BOAR, and so not doubled", []).append(unit)
    return " ".join([f"{_subject(same, target)} {change}." for change, same in alike.items()])


def _subject(units: Sequence[Counter], target: Counter) -> str:
    names = ["the target" if unit is target and unit.hidden else unit.id for unit in units]
    return f"{listed(names)} are each" if names[1:] else f"{names[0].capitalize()} is"


def _modified(strength: int, modifiers: Sequence[Modifier]) -> int:
    for modifier in modifiers:
        strength = strength * 2 if modifier.doubles else (strength + 1) // 2
    return strength


def _is_doubled(position: Position, unit: Counter) -> bool:
    """Whether it is infantry below a mouth (10.5), and not weakened by the BOAR (11.1)."""
    return _is_below_mouth(position, unit) and not (unit.side == WEB and _by_boar(position, unit))


def _is_below_mouth(position: Position, unit: Counter) -> bool:
    """Whether it is infantry in a tunnel that is not deep."""
    is_inside = is_below(unit.spot) and unit.kind.is_infantry
    return is_inside and position.tunnels.get(hex_of(unit.spot)) != "deep"


def _halving(position: Position, unit: Counter) -> Modifier | None:
    """DUST, a cliff or the BOAR halves a CS, but only once (6.3)."""
    if unit.dusted:
        return _DUST
    if unit.spot in position.board.cliffs:
        return _CLIFF
    return _BOAR if unit.kind is STRONGPOINT and _by_boar(position, unit) else None


def _by_boar(position: Position, unit: Counter) -> bool:
    boar = position.counters.get("B1")
    return boar is not None and position.board.distance(boar.spot, unit.spot) <= 1


def is_immune(position: Position, firer: Counter, target: Counter) -> bool:
    """Whether this firer ignores AE, AR2 and EX (6.5)."""
    if not target.kind.range or (target.kind.is_infantry and firer.kind in (TANK, STRONGPOINT)):
        return True
    distance = position.board.distance(firer.spot, target.spot)
    return firer.kind is STRONGPOINT and distance == STRONGPOINT.range


def ignores_retreats(unit: Counter) -> bool:
    """Whether it ignores retreats and DUST (6.6)."""
    return unit.kind is STRONGPOINT or is_below(unit.spot)


def printed_strength(ids: Sequence[str]) -> int:
    return sum(kind_of(each).strength for each in ids)


def loss_choices(firers: Sequence[str], owed: int) -> list[tuple[str, ...]]:
    """Each set that pays for an exchange with no needless firer (6.4), the cheapest first."""
    strongest_first = sorted(firers, key=lambda each: -kind_of(each).strength)
    choices = list(_paying(strongest_first, owed)) or [tuple(firers)]
    return sorted(choices, key=lambda choice: (printed_strength(choice), len(choice)))


def pays(lost: Sequence[str], firers: Sequence[str], owed: int) -> bool:
    return sorted(lost) in map(sorted, loss_choices(firers, owed))


def _paying(firers: list[str], owed: int) -> Iterator[tuple[str, ...]]:
    # A set stops at its weakest member, as soon as it pays, so none of it can be spared.
    for index, firer in enumerate(firers):
        short = owed - kind_of(firer).strength
        for rest in _paying(firers[index + 1 :], short) if short > 0 else [()]:
            yield (firer, *rest)
