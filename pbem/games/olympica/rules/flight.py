"""Lifters: carrying passengers (11.3, 11.4) and evacuating the generator (11.5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import LIFTER, UN, Counter
from pbem.games.olympica.rules.movement import Path, already_assaulted, halts, move_fault
from pbem.games.olympica.rules.routes import check_end, extend, steps_left
from pbem.games.olympica.rules.strength import printed_strength
from pbem.games.olympica.state import Position
from pbem.games.olympica.wording import about, with_kind
from pbem.tabletop.hexes import Hex
from pbem.tabletop.paths import reachable, spread

CAPACITY = 50
"""In printed CS."""


@dataclass(frozen=True)
class Load:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Unload:
    units: tuple[str, ...]


Leg = Spot | Load | Unload


def one_ride(rider: Counter, landing: Hex, end: Hex) -> list[Leg]:
    """The legs of a flight with one passenger."""
    return [rider.spot, Load((rider.id,)), landing, Unload((rider.id,)), end]


@dataclass
class Flight:
    path: Path
    rides: dict[str, Spot] = field(default_factory=dict)
    """Where each passenger ends."""
    aboard: list[str] = field(default_factory=list)

    def has_carried(self, position: Position) -> bool:
        """Whether it has taken a passenger to another hex, and so may end where it began (5.1)."""
        return any(end != position.counters[unit].spot for unit, end in self.rides.items())


def ride_fault(position: Position, lifter: Counter, unit: Counter) -> Refused | None:
    if unit.side != lifter.side or unit.kind is LIFTER or not unit.kind.move:
        legal = "It carries your infantry, tanks and BOAR."
        return Refused(f"A lifter cannot carry {with_kind(unit.id)}.", "11.3", legal)
    if unit.id in position.ledger.rode:
        return Refused(f"{unit.id} has already ridden.", "11.4", "A unit rides one lifter a turn.")
    if unit.id in position.ledger.dropped:
        return Refused(f"{unit.id} was dropped this turn.", "9.4", "It may ride next turn.")
    if is_below(unit.spot) or unit.spot in position.board.rough:
        reason = f"{unit.id} is in {spot_name(unit.spot)}, where no lifter can pick it up."
        return Refused(reason, "11.3", "Move it to a clear surface hex first.", [unit.id])
    return None


def begin_flight(position: Position, lifter: Counter, legs: Sequence[Leg]) -> Flight:
    """Raise Refused unless these legs are legal so far. Each passenger must be on the map."""
    flight = Flight((lifter.spot,))
    for leg in legs:
        if isinstance(leg, Load):
            for unit_id in leg.units:
                _load(position, lifter, flight, position.counters[unit_id])
        elif isinstance(leg, Unload):
            for unit_id in leg.units:
                _unload(position, lifter, flight, unit_id)
        else:
            _fly(position, lifter, flight, leg)
    return flight


def plan_flight(position: Position, lifter: Counter, legs: Sequence[Leg]) -> Flight:
    """Raise Refused unless these legs are a whole legal flight."""
    flight = begin_flight(position, lifter, legs)
    if flight.aboard:
        reason = f"{lifter.id} would end with {listed(flight.aboard)} still aboard."
        raise Refused(
            reason, "11.3", "UNLOAD each passenger in a hex of its own, then land the lifter."
        )
    if flight.path[-1] != lifter.spot or not flight.has_carried(position):
        check_end(position, lifter, flight.path[-1])
    _check_stacking(position, lifter, flight.rides | {lifter.id: flight.path[-1]})
    return flight


def _fly(position: Position, lifter: Counter, flight: Flight, stop: Spot) -> None:
    flight.path = extend(position, lifter, flight.path, [stop])
    if flight.aboard and position.has_enemy(stop, lifter.side):
        reason = f"A loaded lifter cannot enter {spot_name(stop)}, which holds an enemy counter."
        raise Refused(reason, "11.3", "Unload first, or pick a free hex.", [spot_name(stop)])


def _load(position: Position, lifter: Counter, flight: Flight, unit: Counter) -> None:
    if fault := ride_fault(position, lifter, unit):
        raise fault
    if unit.id in flight.aboard:
        raise Refused(f"{unit.id} is already aboard.", "11.3", "LOAD it once.")
    waiting = flight.rides.get(unit.id, unit.spot)
    here = flight.path[-1]
    if waiting != here:
        reason = f"{unit.id} is in {spot_name(waiting)}, but {lifter.id} is in {spot_name(here)}."
        legal = f"Name its hex first: {spot_name(waiting)} LOAD {unit.id}."
        raise Refused(reason, "11.3", legal, [unit.id])
    flight.aboard.append(unit.id)
    if (weight := printed_strength(flight.aboard)) > CAPACITY:
        reason = f"{listed(flight.aboard)} weigh {weight} printed CS together."
        raise Refused(reason, "11.3", f"A lifter carries at most {CAPACITY} at a time.")


def _unload(position: Position, lifter: Counter, flight: Flight, unit_id: str) -> None:
    here = flight.path[-1]
    if unit_id not in flight.aboard:
        raise Refused(f"{unit_id} is not aboard {lifter.id}.", "11.3", "LOAD it first.")
    if here in position.board.rough:
        ground = position.board.rough_kind(here)
        reason = f"{unit_id} cannot be set down in {spot_name(here)}, which is {ground}."
        raise Refused(reason, "11.3", "Unload on a clear hex.")
    flight.aboard.remove(unit_id)
    flight.rides[unit_id] = here


def _check_stacking(position: Position, lifter: Counter, ends: dict[str, Spot]) -> None:
    taken: dict[Spot, str] = {}
    for unit_id, spot in ends.items():
        friend = position.unit_at(spot, lifter.side)
        other = friend.id if friend and friend.id not in ends else taken.get(spot)
        if other:
            reason = f"{unit_id} would end in {spot_name(spot)} with {other}."
            legal = "The lifter and each passenger must end in hexes of their own."
            raise Refused(reason, "5.2, 11.3", legal, about(friend) if friend else ())
        taken[spot] = unit_id


class FlightPlanner:
    """What a lifter can do after the legs so far, and still end its flight legally."""

    def __init__(self, position: Position, lifter: Counter, legs: Sequence[Leg]) -> None:
        self.position = position
        self.lifter = lifter
        self.flight = flight = begin_flight(position, lifter, legs)
        self.left = steps_left(position, lifter, flight.path)
        self.enemies = halts(position, lifter)
        self.neighbours = position.board.grid.neighbours
        self.paths = spread(flight.path[-1], self.left, self.neighbours, self.enemies)
        moving = {lifter.id, *flight.rides, *flight.aboard}
        staying = {unit.spot for unit in position.units(lifter.side) if unit.id not in moving}
        self.open = self.paths.keys() - position.board.rough - staying - {*flight.rides.values()}

    def ends(self) -> list[Hex]:
        """Where the flight can end now, assaults included."""
        if self.flight.aboard:
            return []
        barred = set() if self.flight.has_carried(self.position) else {self.lifter.spot}
        return [
            hex_
            for hex_ in sorted(self.open - barred)
            if not already_assaulted(self.position, self.lifter, hex_, dash=False)
        ]

    def passengers(self) -> list[Counter]:
        """The units that it can pick up next."""
        aboard = self.flight.aboard
        return [
            unit
            for unit in self.position.units(self.lifter.side)
            if unit.spot in self.paths and unit.id not in (*aboard, *self.flight.rides)
            if not ride_fault(self.position, self.lifter, unit)
            and printed_strength([*aboard, unit.id]) <= CAPACITY
            and self._can_finish(unit.spot, len(aboard) + 1)
        ]

    def unloading_hexes(self) -> Iterator[Hex]:
        """Where it can set down one of those aboard."""
        for hex_ in sorted(self.open - self.enemies):
            if self._can_finish(hex_, len(self.flight.aboard)):
                yield hex_

    def _can_finish(self, here: Hex, passengers: int) -> bool:
        """Whether it can set one passenger down here, each other close by, and then land."""
        left = self.left - (len(self.paths[here]) - 1)
        used = {here}
        for stop in range(1, passengers + 1):
            barred = used | {self.lifter.spot} if stop == passengers else used
            path = self._to_nearest(here, left, barred)
            if path is None:
                return False
            here = path[-1]
            left -= len(path) - 1
            used.add(here)
        return True

    def _to_nearest(self, start: Hex, limit: int, barred: set[Hex]) -> Path | None:
        for steps in range(1, limit + 1):
            for hex_, path in spread(start, steps, self.neighbours, self.enemies).items():
                if hex_ in self.open and hex_ not in self.enemies and hex_ not in barred:
                    return path
        return None


def evacuation_fault(position: Position, lifter: Counter) -> Refused | None:
    legal = "Begin a turn with a unit on the generator and a lifter next to it, then EVACUATE."
    if lifter.kind is not LIFTER:
        return Refused(f"{with_kind(lifter.id)} is not a lifter.", "11.5", legal)
    if not position.ledger.began_holding:
        return Refused("The UN did not hold the generator when this turn began.", "11.5", legal)
    generator = position.counters["G"]
    if not position.un_holds:
        return Refused("The UN no longer holds the generator.", "11.5", legal, about(generator))
    if fault := move_fault(position, lifter):
        return Refused(fault.reason, "11.5", legal, fault.about)
    if lifter.id in position.ledger.retreated:
        return Refused(f"{lifter.id} has retreated this turn.", "11.5", legal, [lifter.id])
    if is_below(generator.spot) and not _has_way_up(position, lifter, generator):
        reason = f"{lifter.id} is not on or next to a free mouth with a clear way to the generator."
        legal = "No Web counter may be on that mouth, or in the tunnels that lead from it."
        return Refused(reason, "11.5", legal, map(spot_name, position.stacks))
    if not is_below(generator.spot) and position.board.distance(lifter.spot, generator.spot) != 1:
        return Refused(f"{lifter.id} is not next to the generator.", "11.5", legal)
    if not _has_way_out(position, lifter):
        reason = f"Web counters block every flight off the map for {lifter.id}."
        return Refused(reason, "11.5", "Clear a way first.", map(spot_name, position.stacks))
    return None


def _has_way_up(position: Position, lifter: Counter, generator: Counter) -> bool:
    board = position.board
    clear = [hex_ for hex_ in position.tunnels if not position.has_enemy(hex_ + BELOW, UN)]
    ways = {hex_: [each for each in board.grid.neighbours[hex_] if each in clear] for hex_ in clear}
    return any(
        position.tunnels[hex_] != "deep"
        and not position.has_enemy(hex_, UN)
        and board.distance(hex_, lifter.spot) <= 1
        for hex_ in spread(hex_of(generator.spot), len(ways), ways)
    )


def _has_way_out(position: Position, lifter: Counter) -> bool:
    grid = position.board.grid
    enemies = halts(position, lifter)
    # The step off the map takes the last hex of its move.
    reached = reachable(lifter.spot, LIFTER.move - 1, grid.neighbours, enemies)
    return any(grid.on_edge(hex_) and hex_ not in enemies for hex_ in reached)
