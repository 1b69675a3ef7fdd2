"""Where the Web may compel a UN unit to go (9.5, 9.6)."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine.orders import Refused
from pbem.games.olympica.board import Spot
from pbem.games.olympica.counters import BOAR, LIFTER, UN, Counter
from pbem.games.olympica.position import Position
from pbem.games.olympica.rules.movement import Path, exits
from pbem.games.olympica.wording import with_kind

STEPS = 3


class _Walk(NamedTuple):
    path: Path
    danger: int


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
    board, ways, start = position.board, exits(position, unit), unit.spot
    perils = board.rough if unit.kind is LIFTER else board.cliffs
    barred = {spot for spot in position.stacks if position.has_enemy(spot, UN)}
    cornered = barred.issuperset(board.forced_steps(start, ways[start]))
    # A walk is known by where it is, and by how many of `via` it has passed.
    frontier = {(start, int(start in via[:1])): _Walk((start,), 0)}
    ends: dict[Spot, Path] = {}
    for _ in range(1 if cornered else STEPS):
        walks, frontier = frontier, {}
        for (spot, passed), (path, danger) in walks.items():
            for step in board.forced_steps(spot, ways[spot]):
                key = step, passed + (step in via[passed : passed + 1])
                onward = danger + (step in perils)
                rival = frontier.get(key)
                if (cornered or step not in barred) and (rival is None or rival.danger < onward):
                    frontier[key] = _Walk((*path, step), onward)
        ends = {
            at: walk.path for (at, passed), walk in frontier.items() if passed == len(via)
        } | ends
    return {end: path for end, path in ends.items() if not position.unit_at(end, UN)}
