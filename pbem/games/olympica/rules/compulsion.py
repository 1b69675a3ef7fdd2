"""Where the Web may compel a UN unit to go (9.5, 9.6)."""

from collections.abc import Sequence

from pbem.engine.orders import Refused
from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import BOAR, LIFTER, UN, Counter
from pbem.games.olympica.position import Position
from pbem.games.olympica.rules.movement import Path, exits
from pbem.games.olympica.wording import with_kind

STEPS = 3


def compel_fault(position: Position, unit: Counter) -> Refused | None:
    if position.silenced:
        return Refused("The generator is silenced for good.", "9.6", "Leave out the COMPEL.")
    if position.ledger.compelled:
        return Refused("A unit has already been compelled.", "9.5", "You may compel one a turn.")
    if unit.side != UN or unit.kind is BOAR:
        legal = "Name any unit on the UN's side but the BOAR."
        return Refused(f"{with_kind(unit.id)} cannot be compelled.", "9.5", legal)
    return None


def compulsions(position: Position, unit: Counter, via: Sequence[Spot] = ()) -> dict[Spot, Path]:
    """Each legal end, with a shortest path that passes `via`: of several, the most dangerous."""
    board = position.board
    perils = board.rough if unit.kind is LIFTER else board.cliffs
    best: dict[Spot, Path] = {}
    for path in _walks(position, unit):
        rival = best.get(path[-1])
        if rival and (len(rival) < len(path) or _count(rival, perils) >= _count(path, perils)):
            continue
        if _passes(path, via):
            best[path[-1]] = path
    return {end: path for end, path in best.items() if not position.unit_at(end, UN)}


def _walks(position: Position, unit: Counter) -> list[Path]:
    """Shortest first."""
    ways, cliffs = exits(position, unit), position.board.cliffs
    enemies = {spot for spot in position.stacks if position.has_enemy(spot, UN)}

    def onward(paths: list[Path]) -> list[Path]:
        return [
            (*path, step)
            for path in paths
            for step in ways[path[-1]]
            if step not in cliffs or path[-1] not in cliffs
        ]

    walks: list[Path] = []
    frontier: list[Path] = [(unit.spot,)]
    for _ in range(STEPS):
        frontier = [path for path in onward(frontier) if path[-1] not in enemies]
        walks += frontier
    return walks or onward([(unit.spot,)])


def _count(path: Path, perils: frozenset[Spot]) -> int:
    return sum(map(perils.__contains__, path))


def _passes(path: Path, via: Sequence[Spot]) -> bool:
    ahead = iter(path)
    return not via or all(spot in ahead for spot in via)
