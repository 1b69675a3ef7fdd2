"""The standard bot's close assaults, which are costly and so kept for what fire cannot do."""

from pbem.games.olympica.board import Spot, is_below
from pbem.games.olympica.bots.ground import FAR
from pbem.games.olympica.bots.scouting import turns_left
from pbem.games.olympica.bots.standard.marching import March
from pbem.games.olympica.bots.worth import assault_chances, occupant, terrain_loss, worth
from pbem.games.olympica.counters import BOAR, LIFTER, TANK, UN, WEB, WEB_INFANTRY, Counter
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.movement import reach
from pbem.games.olympica.webmind.chances import conversion_modifiers, web_chance

_OUTRIGHT = 0.75
"""Roughly, the share of an assault's deaths that are DE rather than EX."""


def assaults(march: March) -> list[str]:
    """Every assault that pays, each by the unit for which it pays best."""
    view, side = march.view, march.side
    movers = march.movers()
    if not movers:
        return []
    prizes = {spot: _prize(march, spot) for spot in view.stacks if view.has_enemy(spot, side)}
    offers = []
    for unit in movers:
        near = [s for s in prizes if view.board.distance(s, unit.spot) <= unit.kind.move]
        profits = {spot: _profit(view, unit, spot, prizes[spot]) for spot in near}
        if any(profit > 0 for profit in profits.values()):
            ends = reach(view, unit, march.dash)
            offers += [(p, spot, unit) for spot, p in profits.items() if p > 0 and spot in ends]
    taken: set[Spot | Counter] = set()
    lines = []
    for _, spot, unit in sorted(offers, reverse=True):
        if taken.isdisjoint((spot, unit)):
            taken |= {spot, unit}
            lines.append(march.line(unit, spot))
    return lines


def _prize(march: March, spot: Spot) -> float:
    """What it is worth to take this spot, beyond killing what is there."""
    view = march.view
    away = march.steps.get(spot, FAR)
    if march.side == WEB:
        foe = occupant(view, spot, WEB)
        if away == 0:
            return 60
        if foe and foe.kind is LIFTER and view.un_holds:
            return 30
        return 15 if foe and foe.kind is BOAR and spot in view.tunnels else 0
    if view.un_holds:
        return 0
    if is_below(spot):
        return max(40 - 3 * away - turns_left(view), 0)
    if away:
        return 0
    # On the surface, fire is the cheaper way in, for as long as there is time for it.
    return 60 if turns_left(view) < (2 if march.dash else 1) else 0


def _profit(view: View, unit: Counter, spot: Spot, prize: float) -> float:
    foe = occupant(view, spot, unit.side)
    kill, die = assault_chances(view, spot)
    gain, stake = prize + worth(foe.id if foe else "W"), float(worth(unit.id))
    if unit.side == UN and not (foe and foe.kind is not WEB_INFANTRY):
        stake *= 1 + (_conversion(view, unit) if unit.kind.is_infantry else 0)
    elif foe and unit.kind is WEB_INFANTRY:
        gain += worth(foe.id) * _conversion(view, foe)
    if unit.side == UN and is_below(spot):
        # Only an assault takes a tunnel, and a unit that outlives the game has been wasted.
        stake *= min((turns_left(view) + 1) / 5, 1)
    if unit.side == WEB and is_below(unit.spot):
        stake += 10
    return kill * gain - die * stake - terrain_loss(view, unit.id, (spot,))


def _conversion(view: View, loser: Counter) -> float:
    """The chance that a UN unit killed in an assault rises again for the Web."""
    if not view.options.webmind or view.silenced or loser.kind is BOAR:
        return 0
    chance = web_chance(*conversion_modifiers(view, loser.id))
    return chance if loser.kind is TANK else chance * _OUTRIGHT
