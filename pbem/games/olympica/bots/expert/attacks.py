"""The expert's fire, and how it finds places to fire from."""

from collections import Counter as Tally

from pbem.games.olympica.board import Spot, hex_of, is_below
from pbem.games.olympica.bots.expert.situation import Situation
from pbem.games.olympica.bots.firing import Group, best_group, guesses
from pbem.games.olympica.counters import LIGHT, UN, Counter, Kind
from pbem.games.olympica.lines import fire_line
from pbem.games.olympica.rules.fire import is_open_to_fire, target_spots, targets
from pbem.tabletop.hexes import Hex

_BATCH = 0.9
"""An attack waits for the dice of the best one, unless its rate is at least this share of that."""

_SPARE = 0.15
"""What a target counts for if there is a better one in range, or if it has firers enough."""

_WORTH_SEEING = 0.15
"""The UN waits to see what a shot finds, if the generator's chance there is more than this."""


def fire_orders(situation: Situation) -> list[str]:
    """The most profitable attacks. The other units wait, in case those have to be made again."""
    view = situation.view
    able = {
        spot: firers
        for spot, firers in targets(view, situation.side).items()
        if view.has_enemy(spot, situation.side)
    }
    target_counts = Tally([unit.id for firers in able.values() for unit in firers])
    for firers in able.values():
        firers.sort(key=lambda unit: (target_counts[unit.id], unit.kind is LIGHT))
    first = {spot: _group(situation, spot, firers) for spot, firers in able.items()}
    least = _BATCH * max((group.rate for group in first.values()), default=0)
    used: set[Counter] = set()
    lines = []
    for spot in sorted(first, key=lambda spot: -first[spot].rate):
        group = first[spot]
        if group.rate >= least and not used.isdisjoint(group.firers):
            group = _group(situation, spot, [unit for unit in able[spot] if unit not in used])
        if group.firers and group.rate >= least:
            used.update(group.firers)
            lines.append(fire_line(spot, group.firers))
            if situation.side == UN and situation.chances.get(spot, 0) > _WORTH_SEEING:
                break
    return lines


def _group(situation: Situation, spot: Spot, free: list[Counter]) -> Group:
    view = situation.view
    urgency = situation.urgency(spot)
    overhead = situation.weights.overhead
    if free and situation.is_unguarded(spot):
        # One shot shows what is there, and removes a dummy.
        weakest = min(free, key=lambda unit: unit.kind.strength)
        return Group([weakest], (1 + urgency) / (overhead + weakest.kind.strength))
    possible = guesses(view, spot, situation.side, situation.strongpoints)
    return best_group(view, possible, free, urgency, situation.worth, overhead)


class FirePlan:
    """Shares the targets out among units that are choosing where to stand."""

    def __init__(self, situation: Situation) -> None:
        self.board = situation.view.board
        self.rates: dict[Spot, float] = {}
        """What each target is worth for each CS that it takes to kill."""
        self.wanted: dict[Spot, float] = {}
        """How many more CS each target could use."""
        view = situation.view
        for spot in target_spots(view, situation.side):
            if view.has_enemy(spot, situation.side) and is_open_to_fire(view, spot):
                self._add_target(situation, spot)

    def _add_target(self, situation: Situation, spot: Spot) -> None:
        possible = guesses(situation.view, spot, situation.side, situation.strongpoints)
        worth = sum(chance * situation.worth(unit.id) for chance, unit in possible)
        defence = sum(chance * unit.kind.strength for chance, unit in possible)
        if is_below(spot):
            defence *= 2
        prize = worth + situation.urgency(spot)
        self.rates[spot] = min(prize / defence, 4) * situation.weights.firing_place
        self.wanted[spot] = defence * (4 + 4 * situation.chances.get(spot, 0))

    def places(self, kind: Kind, near: Spot | None = None) -> dict[Hex, float]:
        """What each hex is worth for such a unit to fire from, within a move of `near`."""
        board = self.board
        found: dict[Hex, float] = {}
        for spot in sorted(self.rates, key=self._rate, reverse=True):
            if near is None or board.distance(spot, near) <= kind.range + kind.move:
                rate = self._rate(spot)
                for hex_ in board.grid.within(hex_of(spot), kind.range):
                    found[hex_] = found[hex_] + _SPARE * rate if hex_ in found else rate
        return found

    def commit(self, kind: Kind, place: Spot) -> None:
        """Count such a unit's fire against the best target in its range."""
        in_range = [spot for spot in self.rates if self.board.distance(spot, place) <= kind.range]
        if in_range:
            self.wanted[max(in_range, key=self._rate)] -= kind.strength

    def _rate(self, spot: Spot) -> float:
        return self.rates[spot] * (1 if self.wanted[spot] > 0 else _SPARE)
