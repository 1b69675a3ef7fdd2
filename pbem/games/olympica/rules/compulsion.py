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
    board, ways, start = position.board, exits(position, unit), unit.spot
    perils = board.rough if unit.kind is LIFTER else board.cliffs
    barred = position.enemy_spots(UN)
    cornered = barred.issuperset(board.forced_steps(start, ways[start]))
    # A path and its count of perils, by where it ends and what is left of `via`.
    ahead = tuple(via[1:] if start in via[:1] else via)
    frontier: dict[tuple[Spot, Path], tuple[Path, int]] = {(start, ahead): ((start,), 0)}
    ends: dict[Spot, Path] = {}
    for _ in range(1 if cornered else STEPS):
        walks, frontier = frontier, {}
        for (spot, ahead), (path, danger) in walks.items():
            for step in board.forced_steps(spot, ways[spot]):
                if step in barred and not cornered:
                    continue
                key = step, ahead[1:] if ahead and ahead[0] == step else ahead
                onward = danger + (step in perils)
                if key not in frontier or frontier[key][1] < onward:
                    frontier[key] = (*path, step), onward
        ends = {end: path for (end, ahead), (path, _) in frontier.items() if not ahead} | ends
    friends = {each.spot for each in position.units(UN)}
    return {end: path for end, path in ends.items() if end not in friends}
