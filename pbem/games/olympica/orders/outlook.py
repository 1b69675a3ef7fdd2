"""Finds a move or a shot that is beyond reach whatever the dice and the answers (13.9).

It follows each spot where a counter may be, and tries an order from each of them with nothing in
the way. A retreat needs no following: an order about a unit that has had to retreat is skipped.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from pbem.engine.events import Event
from pbem.engine.orders import Order, Outlook, Refused
from pbem.games.olympica.board import BELOW, Spot, hex_of, spot_name
from pbem.games.olympica.counters import LIFTER, Counter, kind_of
from pbem.games.olympica.orders.enter import Enter
from pbem.games.olympica.orders.fire import Fire
from pbem.games.olympica.orders.fly import Ferry, Fly
from pbem.games.olympica.orders.move import (
    Advance,
    ChangeLevel,
    Compel,
    CompelAuto,
    Dash,
    Move,
    PathOrder,
)
from pbem.games.olympica.orders.phased import require
from pbem.games.olympica.orders.sketch import sketch
from pbem.games.olympica.orders.tunnels import Demolish, Dig, Drill
from pbem.games.olympica.rules.deployment import assume_landed
from pbem.games.olympica.rules.fire import firer_fault
from pbem.games.olympica.rules.flight import ride_fault
from pbem.games.olympica.rules.movement import move_fault
from pbem.games.olympica.rules.tunnels import drill_fault
from pbem.games.olympica.state import AskRetreat, Ledger, State
from pbem.games.olympica.view import View


class Reach(Outlook[State, View]):
    def __init__(self, view: View) -> None:
        self.seat = view.viewer
        self.expected = expected = view.copy()
        """The position if every move so far goes as ordered. Fixes are suggested from it."""
        is_own_turn = view.phase.side == self.seat
        if is_own_turn:
            assume_landed(expected)
        else:
            expected.ledger = Ledger()
            self._drill()
        retreating = {step.unit for step in view.agenda if isinstance(step, AskRetreat)}
        self.spots = {
            counter.id: {counter.spot}
            for counter in expected.counters.values()
            if counter.id not in retreating and (is_own_turn or counter.side == self.seat)
        }
        """Where each counter may be. One that is not listed may be anywhere."""
        self.orders: list[Order[State, View]] = []
        self.starts = {counter.id: counter.spot for counter in expected.counters.values()}

    def sketch(self) -> Sequence[Event]:
        return list(sketch(self.orders, self.starts))

    def add(self, order: Order[State, View]) -> None:
        self.orders.append(order)
        match order:
            case Compel(toward=True) | CompelAuto():
                self.spots.pop(order.unit, None)
            case PathOrder():
                self._may_go(order.unit, [order.destination])
            case Demolish():
                self._may_go(order.unit, [order.exit])
            case Fly():
                for unit_id in order.actors:
                    self._may_go(unit_id, order.spots)
            case Ferry():
                for unit_id in [order.lifter, *order.group.among(self.spots)]:
                    self.spots.pop(unit_id, None)
            case Advance() | ChangeLevel():
                for unit_id in order.group.among(self.spots):
                    self._may_go(unit_id, self._around(unit_id))
            case Enter():
                self._enter(order)
            case Dig():
                self._dig(order)
            case Drill():
                self._drill()

    def check(self, order: Order[State, View]) -> None:
        match order:
            case Move() | Dash():
                self._check_move(order)
            case Fly():
                self._check_flight(order)
            case Fire():
                self._check_fire(order)
            case Drill() if "B1" in self.expected.ledger.dropped:
                require(drill_fault(self.expected))

    def _may_go(self, unit_id: str, spots: Iterable[Spot]) -> None:
        on_map = [spot for spot in spots if hex_of(spot) in self.expected.board.grid]
        if unit_id in self.spots:
            self.spots[unit_id].update(on_map)

    def _around(self, unit_id: str) -> list[Spot]:
        within = self.expected.board.grid.within
        starts = {hex_of(spot) for spot in self.spots.get(unit_id, ())}
        hexes = {hex_ for start in starts for hex_ in within(start, kind_of(unit_id).move)}
        return [*hexes, *(hex_ + BELOW for hex_ in hexes & self.expected.tunnels.keys())]

    def _enter(self, order: Enter) -> None:
        for pick, hex_ in zip(order.picks, order.hexes, strict=True):
            if pick in self.expected.dead and hex_ in self.expected.board.grid:
                self.spots.setdefault(pick, set()).add(hex_)
                self.expected.put(Counter(pick, self.seat, hex_))
                self.expected.ledger.entered.append(pick)

    def _dig(self, order: Dig) -> None:
        tunnels = self.expected.tunnels
        if order.hex in self.expected.board.grid and tunnels.get(order.hex, "deep") == "deep":
            tunnels[order.hex] = order.kind
        for unit_id in order.below.among(self.spots):
            if order.hex in self.spots.get(unit_id, ()):
                self._may_go(unit_id, [order.hex + BELOW])
                self.expected.put(self.expected.counters[unit_id]._replace(dusted=False))

    def _drill(self) -> None:
        tunnels = self.expected.tunnels
        tunnels.update({hex_: "drilled" for hex_, kind in tunnels.items() if kind == "deep"})

    def _own(self, unit_id: str) -> list[Counter]:
        """The seat's unit on each spot where it may be. Empty if that is not known."""
        unit = self.expected.counters.get(unit_id)
        if unit is None or unit.side != self.seat:
            return []
        tunnels = self.expected.tunnels
        spots = [at for at in self.spots.get(unit_id, ()) if at < BELOW or hex_of(at) in tunnels]
        return [unit._replace(spot=spot) for spot in sorted(spots)]

    def _check_move(self, order: Move | Dash) -> None:
        units = self._own(order.unit)
        if isinstance(order, Dash):
            units = [unit._replace(dusted=False) for unit in units]
        distance = self.expected.board.distance
        units.sort(key=lambda unit: distance(unit.spot, order.destination))
        if not units or any(self._works_alone(order, unit) for unit in units):
            return
        # The other counters make it no more legal, but they do shape the advice.
        position = self.expected.copy()
        position.put(units[0])
        order.make_plan(position, self.seat)

    def _works_alone(self, order: Move | Dash, unit: Counter) -> bool:
        alone = replace(self.expected, counters={unit.id: unit})
        try:
            order.make_path(alone, self.seat)
        except Refused:
            return False
        return True

    def _check_flight(self, order: Fly) -> None:
        distance = self.expected.board.distance
        for lifter in self._own(order.lifter)[:1]:
            length = sum(distance(*leg) for leg in pairwise([lifter.spot, *order.spots]))
            if lifter.kind is not LIFTER or length > LIFTER.move:
                reason = f"That flight is {length} hexes, and {lifter.id} can fly"
                reason += f" {LIFTER.move}." if lifter.kind is LIFTER else " none."
                raise Refused(reason, "5.1", f"A lifter flies up to {LIFTER.move} hexes.")
            require(move_fault(self.expected, lifter))
            for rider in order.actors[1:]:
                faults = [ride_fault(self.expected, lifter, unit) for unit in self._own(rider)]
                if faults and all(faults):
                    require(faults[0])

    def _check_fire(self, order: Fire) -> None:
        target = order.target
        spots = self.spots.get(target, set()) if isinstance(target, str) else {target}
        faults = {each: self._fire_fault(each, spots) for each in order.firers}
        for fault in filter(None, faults.values()):
            fault.suggestion = order.with_firers([each for each in faults if not faults[each]])
            raise fault

    def _fire_fault(self, firer_id: str, spots: set[Spot]) -> Refused | None:
        units = self._own(firer_id)
        faults = [firer_fault(self.expected, unit) for unit in units]
        if faults and all(faults):
            return faults[0]
        distance = self.expected.board.distance
        gaps = [(distance(unit.spot, spot), spot) for unit in units for spot in spots]
        reach = kind_of(firer_id).range
        if not gaps or min(gaps)[0] <= reach:
            return None
        gap, spot = min(gaps)
        reason = (
            f"{spot_name(spot)} is at least {gap} hexes from {firer_id}, whose range is {reach}."
        )
        return Refused(reason, "6.1", f"Move {firer_id} nearer, or leave it out.")
