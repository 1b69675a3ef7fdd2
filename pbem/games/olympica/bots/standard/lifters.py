"""The standard bot's lifters and BOAR: carrying units, drilling and evacuating (11)."""

from pbem.games.olympica import choices
from pbem.games.olympica.board import Spot, hex_of, is_below
from pbem.games.olympica.bots.planning import (
    drill_sites,
    evacuation_hexes,
    lift,
    move_toward,
    range_left,
)
from pbem.games.olympica.counters import UN, WEB, Counter
from pbem.games.olympica.lines import move_line
from pbem.games.olympica.rules.auto.drops import WAITING_RANGE, lifter_risk
from pbem.games.olympica.rules.auto.estimates import ranges
from pbem.games.olympica.rules.flight import ride_fault
from pbem.games.olympica.rules.movement import move_fault, reach
from pbem.games.olympica.rules.tunnels import drill_fault
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex

_FAR_BEHIND = 5
"""In hexes from the goal: infantry this far off is worth carrying."""


def fly(view: View, side: str, goal: Spot) -> list[str]:
    """One flight for each lifter that has something better to do than stay."""
    lifters = choices.lifters(view)
    landings = evacuation_hexes(view) if lifters and side == UN else []
    if landings:
        return [line for lifter in lifters for line in _stand_by(view, lifter, landings)]
    if side == UN and lifters:
        # A lifter that carries units is often lost, so the safest is kept for the generator.
        exposure = lifter_risk(view)
        lifters.remove(min(lifters, key=lambda lifter: exposure(lifter.spot)))
    return [line for lifter in lifters for line in _carry_forward(view, lifter, goal)]


def _stand_by(view: View, lifter: Counter, landings: list[Hex]) -> list[str]:
    free = [hex_ for hex_ in landings if not view.at(hex_)]
    if lifter.spot in landings or not free:
        return []
    ends = reach(view, lifter)
    threats = [unit.spot for unit in view.units(WEB)]
    free.sort(key=lambda hex_: sum(view.board.distance(hex_, at) < 4 for at in threats))
    for hex_ in free:
        if hex_ in ends:
            view.put(lifter._replace(spot=hex_))
            return [move_line("FLY", lifter, hex_)]
    return []


def _carry_forward(view: View, lifter: Counter, goal: Spot) -> list[str]:
    """Set the farthest infantry unit down near the goal."""
    board = view.board
    away = ranges(view.board, goal)
    walkers = [u for u in view.units(lifter.side) if u.kind.is_infantry and not is_below(u.spot)]
    far_behind = [
        unit
        for unit in walkers
        if away[unit.spot] >= _FAR_BEHIND
        and unit.spot not in board.rough
        and not ride_fault(view, lifter, unit)
    ]
    open_ground = [
        h for h in board.grid.within(hex_of(goal), 2) if h not in board.rough and not view.at(h)
    ]
    if not far_behind or not open_ground:
        return []
    unit = max(
        far_behind, key=lambda each: away[each.spot] - board.distance(each.spot, lifter.spot)
    )
    landing = min(open_ground, key=lambda hex_: board.distance(hex_, unit.spot))
    return _deliver(view, lifter, unit, landing)


def _deliver(view: View, lifter: Counter, rider: Counter, landing: Hex) -> list[str]:
    """Set a unit down, and back away to the safest hex that is left in range."""
    board = view.board
    spare = min(range_left(view, lifter, rider, landing), WAITING_RANGE)
    ends = [h for h in board.grid.within(landing, max(spare, 0)) if h != landing and not view.at(h)]
    return lift(view, lifter, rider, landing, min(ends, key=lifter_risk(view))) if ends else []


def drill_orders(view: View, goals: list[Spot]) -> list[str]:
    """Get the BOAR over the deep tunnel that is likeliest to hold the generator, and drill it."""
    boar = view.counters.get("B1")
    board = view.board
    if boar is None or view.ledger.drilled:
        return []

    def remoteness(hex_: Hex) -> float:
        off_goal = min(board.distance(hex_, goal) for goal in goals)
        return off_goal - (hex_ == boar.spot) / 2

    site = min(drill_sites(view, boar), key=remoteness, default=boar.spot)
    lines = [] if site == boar.spot else _bring(view, boar, site)
    return lines if drill_fault(view) else [*lines, "DRILL"]


def _bring(view: View, boar: Counter, site: Hex) -> list[str]:
    """Move the BOAR to the site, or fly it there, or else move it as near as possible."""
    ends = [] if move_fault(view, boar) else list(reach(view, boar))
    for lifter in choices.lifters(view) if site not in ends else ():
        if not ride_fault(view, lifter, boar) and (lines := _deliver(view, lifter, boar, site)):
            return lines
    safe = [end for end in ends if not view.has_enemy(end, boar.side)]
    return move_toward(view, boar, safe, site)
