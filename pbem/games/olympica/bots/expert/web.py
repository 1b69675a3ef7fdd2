"""The expert Web's compulsion (9.5), shifts (9.3) and demolition (12)."""

from pbem.games.olympica.board import Spot, hex_of, is_below
from pbem.games.olympica.bots.expert.beliefs import tunnel_steps
from pbem.games.olympica.bots.expert.situation import GENERATOR_WORTH, Situation
from pbem.games.olympica.counters import BOAR, LIFTER, UN, WEB, Counter, kind_of
from pbem.games.olympica.lines import move_line, shift_line
from pbem.games.olympica.rules.auto.estimates import FAR, distances_from_rough, terrain_loss, worth
from pbem.games.olympica.rules.deployment import shifts
from pbem.games.olympica.rules.forced_moves import STEPS, compel_fault, compulsions
from pbem.games.olympica.rules.tunnels import demolition_exits, demolition_fault, open_mouths
from pbem.games.olympica.state import Drop
from pbem.games.olympica.view import View

_SHORTLIST = 6
"""For how many units it tries every compulsion."""


class _Harm:
    """Rates what it does to the UN when one of its units is put somewhere else."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.steps = situation.walk(UN)

    def worth(self, unit_id: str) -> float:
        """What the Web would give to be rid of this unit."""
        view = self.situation.view
        boar = view.counters.get("B1")
        if kind_of(unit_id) is BOAR:
            return 50
        if kind_of(unit_id) is LIFTER:
            # Without a lifter, a BOAR that is far off never arrives.
            return 25 if boar and self.situation.straight[boar.spot] > 2 else 6
        return self.situation.worth(unit_id)

    def threat(self, unit_id: str, spot: Spot) -> float:
        """What the unit is worth to the UN on this spot, beyond itself."""
        situation = self.situation
        if spot in situation.chances and not situation.view.unit_at(spot, WEB):
            return GENERATOR_WORTH
        if not kind_of(unit_id).is_infantry and not is_below(spot):
            return 0
        nearness = max(1 - self.steps.get(spot, FAR) / 8, 0)
        return situation.weights.setback * situation.worth(unit_id) * nearness

    def of_path(self, unit_id: str, start: Spot, entered: tuple[Spot, ...]) -> float:
        """The harm of putting a unit through these spots: its risk, and the threat it loses."""
        view = self.situation.view
        death = terrain_loss(view, unit_id, entered) / worth(unit_id)
        halved = 0.1 if entered[-1] in view.board.cliffs else 0
        return (
            self.worth(unit_id) * (death + halved)
            + self.threat(unit_id, start)
            - self.threat(unit_id, entered[-1])
        )


def compel(situation: Situation) -> list[str]:
    """Wreck a lifter, take a unit over cliffs, or turn back one that is about to assault."""
    view = situation.view
    units = [unit for unit in view.units(UN) if not compel_fault(view, unit)]
    if not units:
        return []
    harm = _Harm(situation)
    room = distances_from_rough(view.board)

    def interest(unit: Counter) -> float:
        if unit.kind is LIFTER:
            return harm.worth(unit.id) if room.get(unit.spot, FAR) <= STEPS else 0
        cliffs = view.board.cliffs & view.board.grid.disc(hex_of(unit.spot), 2)
        risk = harm.worth(unit.id) / 4 if cliffs else 0
        return harm.threat(unit.id, unit.spot) / 2 + risk

    options = [
        (harm.of_path(unit.id, unit.spot, path[1:]), unit, end)
        for unit in sorted(units, key=interest, reverse=True)[:_SHORTLIST]
        for end, path in compulsions(view, unit).items()
    ]
    return [move_line("COMPEL", unit, end) for gain, unit, end in sorted(options)[-1:] if gain > 0]


def shift(situation: Situation) -> str:
    """Make the shift that does most harm, which is usually to light infantry."""
    harm = _Harm(situation)

    def harm_to(drop: Drop) -> float:
        return sum(
            harm.of_path(unit, hex_, (hex_,)) - harm.threat(unit, hex_)
            for unit, hex_ in zip(drop.units, drop.hexes, strict=True)
        )

    options = [(harm_to(each.new) - harm_to(each.old), each.new) for each in shifts(situation.view)]
    gain, moved = max(options, default=(0, None))
    return shift_line(moved) if moved and gain > 0 else "LAND"


def demolish(situation: Situation) -> list[str]:
    """Have a guard destroy a tunnel that is the only way in to those behind it."""
    view = situation.view
    if not view.options.demolition:
        return []
    guards = [unit for unit in view.units(WEB) if is_below(unit.spot)]
    depths = tunnel_steps(view, open_mouths(view))
    for unit in sorted(guards, key=lambda unit: depths.get(unit.spot, FAR)):
        exits = demolition_exits(view, unit)
        if exits and not demolition_fault(view, unit) and _seals(situation, unit.spot):
            end = min(exits, key=lambda spot: (not is_below(spot), situation.danger[hex_of(spot)]))
            return [move_line("DEMOLISH", unit, end)]
    return []


def _seals(situation: Situation, spot: Spot) -> bool:
    """Whether losing this tunnel would cut the goal off from every way in."""
    generator = situation.view.counters["G"].spot
    goal = generator if is_below(generator) else situation.goals[0]
    if not is_below(goal) or spot == goal:
        return False
    after = situation.view.copy()
    del after.tunnels[hex_of(spot)]
    return _is_open(situation.view, goal) and not _is_open(after, goal)


def _is_open(view: View, goal: Spot) -> bool:
    """Whether the tunnels joined to this one have a mouth, or a UN unit in them."""
    joined = tunnel_steps(view, [hex_of(goal)])
    return any(view.tunnels[hex_of(each)] != "deep" or view.unit_at(each, UN) for each in joined)
