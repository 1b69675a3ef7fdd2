"""Hits, wounds and saves (1.3, 1.4)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import counted, listed
from pbem.games.robot_factory.board import FACTORY, Board, Unit
from pbem.games.robot_factory.figures import KINDS, NUMBERS, Kind, count_kinds
from pbem.tabletop.events import DEATH, places
from pbem.tabletop.sight import by_range
from pbem.tabletop.squares import Square


@dataclass
class Damage:
    """The result of a volley, or of one side's blows in an assault."""

    tries: int = 0
    hits: int = 0
    wounds: int = 0
    dead: dict[Square, str] = field(default_factory=dict)
    needed: dict[str, set[str]] = field(default_factory=dict)
    """For each step that was rolled, such as "hit", the scores that its dice needed."""

    def summary(self, noun: str) -> str:
        """Write "5 shots, 3 hits, 2 wounds; 1 killed", and the scores. `noun` names a try."""
        counts = (self.tries, noun), (self.hits, "hit"), (self.wounds, "wound")
        tally = f"{', '.join(counted(*each) for each in counts)}; {len(self.dead) or 'none'} killed"
        return tally + self.scores

    @property
    def scores(self) -> str:
        """Write " (4+ to hit, 3+ to wound, 5+ in cover to save)", if any die was rolled."""
        steps = [f"{listed(sorted(each), 'or')} to {step}" for step, each in self.needed.items()]
        return f" ({', '.join(steps)})" if steps else ""

    def passes(self, step: str, score: int, play: Play, why: str = "") -> bool:
        """Roll one die for a step, and note the score that it needed."""
        self.needed.setdefault(step, set()).add(f"{score}+ {why}".strip())
        return play.roll() >= score


def to_wound(strength: int, toughness: int) -> int:
    return min(6, max(2, 4 + toughness - strength))


def figures_of(units: Iterable[Unit]) -> dict[Square, str]:
    return {square: kind for unit in units for square, kind in unit.figures.items()}


def shooters(board: Board, squad: Unit, targets: Iterable[Square]) -> dict[Square, Square]:
    """Map each figure that can fire at any of these squares (1.2) to the nearest of them."""
    aims = {}
    sight = board.table.sight
    for square, kind in sorted(squad.figures.items()):
        if not (KINDS[kind].heavy and square in board.walked):
            aim = sight.nearest(square, targets, KINDS[kind].range)
            if aim is not None:
                aims[square] = aim
    return aims


class Odds(NamedTuple):
    any_killed: float
    """The exact chance that at least one figure dies."""
    kills: float
    """About how many die."""


def volley_odds(
    board: Board, squad: Unit, aims: Mapping[Square, Square], targets: Mapping[Square, str]
) -> Odds:
    """Work out what a volley will do. `aims` is what `shooters` returns."""
    shots = []
    for square, aim in aims.items():
        gun = KINDS[squad.figures[square]]
        chance = _kill_chance(gun.hits, gun.strength, KINDS[targets[aim]], board.table.cover(aim))
        shots += [chance] * gun.shots
    return _odds(shots, len(targets))


def blow_odds(striking: Unit, struck: Unit) -> Odds:
    """Work out what one side's blows will do, on the nearest figures as they now stand."""
    chances = []
    for square, name in striking.figures.items():
        victim = KINDS[struck.figures[by_range(square, struck.figures)[0]]]
        chances.append(_kill_chance(NUMBERS.assault_hits, KINDS[name].toughness, victim, False))
    return _odds(chances, len(struck.figures))


def _odds(chances: Sequence[float], victims: int) -> Odds:
    """Add up tries that each kill with some chance, until no victim is left."""
    dead = [1.0] + [0.0] * min(victims, len(chances))
    for chance in chances:
        for count in reversed(range(len(dead) - 1)):
            dead[count + 1] += dead[count] * chance
            dead[count] *= 1 - chance
    return Odds(1 - dead[0], sum(count * share for count, share in enumerate(dead)))


def _kill_chance(hits: int, strength: int, victim: Kind, covered: bool) -> float:
    wound = _chance(hits) * _chance(to_wound(strength, victim.toughness))
    return wound * (1 - _chance(_save(victim, covered)))


def _chance(needed: int) -> float:
    return (7 - needed) / 6


def _save(victim: Kind, covered: bool) -> int:
    return min(victim.save, NUMBERS.cover_save) if covered else victim.save


def volley(
    board: Board, firing: Mapping[Square, str], targets: Mapping[Square, str], play: Play
) -> Damage:
    """Roll a volley. Each figure's hits go to the nearest living target in sight and range."""
    damage = Damage()
    table = board.table
    for square, name in firing.items():
        kind = KINDS[name]
        seen = table.sight.seen(square, targets, kind.range)
        for _ in range(kind.shots):
            victim = _first_alive(seen, damage)
            if victim is not None and _hits(kind.hits, damage, play):
                covered = table.cover(victim)
                if _kills(kind.strength, KINDS[targets[victim]], covered, damage, play):
                    damage.dead[victim] = targets[victim]
    return damage


def blows(striking: Unit, struck: Unit, play: Play) -> Damage:
    damage = Damage()
    targets = struck.figures
    for square, name in sorted(striking.figures.items()):
        victim = _first_alive(by_range(square, targets), damage)
        if victim is not None and _hits(NUMBERS.assault_hits, damage, play):
            strength = KINDS[name].toughness
            if _kills(strength, KINDS[targets[victim]], False, damage, play):
                damage.dead[victim] = targets[victim]
    return damage


def announce_attack(
    text: str, kind: str, line: Sequence[Square], attacker: Unit, units: Iterable[Unit], play: Play
) -> None:
    """Announce an attack on these units, with the dice rolled since the last event."""
    targets = [unit.title for unit in units]
    play.announce(
        text, kind, places(*line), seat=attacker.seat, actors=[attacker.title], targets=targets
    )


def remove_dead(board: Board, damage: Damage, killer: Unit, play: Play) -> None:
    """Take the dead off the table, and announce each unit's losses."""
    if not damage.dead:
        return
    for unit in board.units:
        dead = [square for square in damage.dead if square in unit.figures]
        if not dead:
            continue
        lost = count_kinds(unit.figures.pop(square) for square in dead)
        play.upset(unit.name)
        if unit.owner == FACTORY:
            board.scrapped[killer.owner] += 1
            text = f"{unit.title} is destroyed."
        elif unit.figures:
            text = f"{unit.title} loses {lost}."
        else:
            text = f"{unit.title} loses {lost}, and is destroyed."
        play.announce(
            text,
            DEATH,
            places(*dead),
            seat=killer.seat,
            actors=[killer.title],
            targets=[unit.title],
            weight=Weight.MAJOR,
        )


def _first_alive(squares: Sequence[Square], damage: Damage) -> Square | None:
    return next((square for square in squares if square not in damage.dead), None)


def _hits(needed: int, damage: Damage, play: Play) -> bool:
    hit = damage.passes("hit", needed, play)
    damage.tries += 1
    damage.hits += hit
    return hit


def _kills(strength: int, victim: Kind, covered: bool, damage: Damage, play: Play) -> bool:
    if not damage.passes("wound", to_wound(strength, victim.toughness), play):
        return False
    damage.wounds += 1
    save = _save(victim, covered)
    return not damage.passes("save", save, play, "in cover" if save < victim.save else "")
