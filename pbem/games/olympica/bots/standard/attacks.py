"""The standard bot's fire: which units join in which attack."""

from collections import Counter as Tally
from collections.abc import Collection

from pbem.games.olympica.board import Spot, is_below
from pbem.games.olympica.bots.estimates import occupant, strongpoint_chances, turns_left
from pbem.games.olympica.bots.firing import best_group, guesses
from pbem.games.olympica.counters import BOAR, LIFTER, UN
from pbem.games.olympica.lines import fire_line
from pbem.games.olympica.rules.auto.estimates import FAR, walking_distances, worth
from pbem.games.olympica.rules.fire import targets
from pbem.games.olympica.view import View


def fire_orders(view: View, side: str, goals: Collection[Spot]) -> list[str]:
    """One attack on each target that is worth it. Units left over wait to see the dice."""
    able = targets(view, side)
    target_counts = Tally([unit.id for firers in able.values() for unit in firers])
    strongpoints = strongpoint_chances(view) if able and side == UN else {}
    turns = turns_left(view)
    urgency = {s: _urgency(view, s, side, goals) + turns * strongpoints.get(s, 0) for s in able}
    used: set[str] = set()
    lines = []
    for spot in sorted(able, key=lambda spot: -urgency[spot]):
        free = [unit for unit in able[spot] if unit.id not in used]
        if not free or not view.has_enemy(spot, side):
            continue
        free.sort(key=lambda unit: target_counts[unit.id])
        target = guesses(view, spot, side, strongpoints)
        if group := best_group(view, target, free, urgency[spot]).firers:
            used.update([unit.id for unit in group])
            lines.append(fire_line(spot, group))
    return lines


def _urgency(view: View, spot: Spot, side: str, goals: Collection[Spot]) -> float:
    """What it is worth to be rid of this target, beyond the unit itself."""
    if spot in goals:
        return 40 if view.un_holds or len(goals) == 1 else 12
    if side == UN and is_below(spot) and walking_distances(view, tuple(goals)).get(spot, FAR) <= 4:
        return 25  # It blocks the way in.
    unit = occupant(view, spot, side)
    away = min([view.board.distance(spot, goal) for goal in goals])
    if unit and unit.kind is LIFTER and view.un_holds:
        return 30
    if unit and unit.kind is BOAR and away <= 2:
        return 20
    return max(7 - 1.5 * away, 0) + (worth(unit.id) / 10 if unit else 0)
