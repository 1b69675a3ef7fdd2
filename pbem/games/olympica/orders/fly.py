"""FLY and EVACUATE (11.3 to 11.5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, read_spot, spot_name
from pbem.games.olympica.counters import LIFTER, UN, Counter, read_id
from pbem.games.olympica.events import tell
from pbem.games.olympica.lines import flight_line
from pbem.games.olympica.orders.groups import (
    GoalOrder,
    Group,
    Rest,
    absence,
    note,
    note_passed_over,
    take_goal,
)
from pbem.games.olympica.orders.move import MoveToward
from pbem.games.olympica.orders.nouns import A_HEX, own_counter, take_ids
from pbem.games.olympica.orders.phased import PhasedOrder, require
from pbem.games.olympica.rules.auto.approach import by_distance, ferry
from pbem.games.olympica.rules.casualties import retreat_mark, turn_up
from pbem.games.olympica.rules.flight import (
    Flight,
    FlightPlanner,
    Leg,
    Load,
    Unload,
    evacuation_fault,
    plan_flight,
    ride_fault,
)
from pbem.games.olympica.rules.movement import move_fault
from pbem.games.olympica.rules.travel import tell_path, travel
from pbem.games.olympica.rules.victory import EVACUATED, end_game, note_hold
from pbem.games.olympica.state import Position, State
from pbem.games.olympica.view import View, view_of
from pbem.games.olympica.wording import nearest, with_kind

_A_LIFTER = "a lifter such as F1"


@dataclass(frozen=True)
class Fly(PhasedOrder[Flight]):
    verb = "FLY"
    step = "move"
    syntax = "FLY lifter hex… [LOAD unit…] [UNLOAD unit…] [LAND] hex…"
    summary = "Fly a lifter through the hexes named, picking up and setting down on the way."
    examples = (
        "FLY F1 0805 LOAD H1 1405 UNLOAD H1 1507",
        "FLY F1 0805 LOAD H1 0806 LOAD H2 1405 UNLOAD H1 1506 UNLOAD H2 1507",
    )

    lifter: str
    legs: tuple[Leg, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        lifter = words.take(read_id, _A_LIFTER)
        legs: list[Leg] = []
        while words or not legs:
            if words.accept("LOAD"):
                legs.append(Load(take_ids(words)))
            elif words.accept("UNLOAD"):
                aboard = () if read_id(words.peek()) else _aboard(legs)
                legs.append(Unload(aboard or take_ids(words)))
            else:
                words.accept("LAND")
                legs.append(words.take(read_spot, f"LOAD, UNLOAD or {A_HEX}"))
            if isinstance(end := legs[-1], int) and words.accept("VIA"):
                legs[-1:] = [*words.many(read_spot, A_HEX), end]
        return cls(lifter, tuple(legs))

    @property
    def actors(self) -> Sequence[str]:
        loads = (leg.units for leg in self.legs if isinstance(leg, Load))
        return [self.lifter, *(unit for units in loads for unit in units)]

    @property
    def spots(self) -> Sequence[Spot]:
        return [leg for leg in self.legs if isinstance(leg, int)]

    @property
    def destination(self) -> Spot | None:
        return next(reversed(self.spots), None)

    def uses(self) -> Sequence[str]:
        return [f"{self.lifter}'s move", *(f"{unit}'s ride" for unit in self.actors[1:])]

    def make_plan(self, position: Position, seat: str) -> Flight:
        lifter, *_ = [own_counter(position, seat, each) for each in self.actors]
        _check_can_fly(position, lifter)
        legs = list(_with_pickups(position, self.legs))
        try:
            return plan_flight(position, lifter, legs)
        except Refused as refusal:
            _offer_other_landing(position, lifter, legs, refusal)
            raise

    def carry_out(self, state: State, plan: Flight, play: Play) -> None:
        lifter = state.counters[self.lifter]
        state.ledger.moved.append(lifter.id)
        tell_path(lifter, "flies", plan.path, events.FLY, play)
        for unit_id, end in plan.rides.items():
            unit = turn_up(state, state.counters[unit_id], play)
            start = spot_name(unit.spot)
            text = f"{unit.id} rides {lifter.id} from {start} to {spot_name(end)}."
            tell(play, text, events.RIDE, [unit.spot, end], [lifter], [unit])
            state.ledger.rode.append(unit.id)
            note_hold(state, state.put(unit._replace(spot=end)), end, play)
        travel(state, lifter, plan.path[1:], events.FLY, play)


def _with_pickups(position: Position, legs: Sequence[Leg]) -> Iterator[Leg]:
    """Yield the legs, with each passenger's hex before a LOAD that has no hex of its own (11.3)."""
    for earlier, leg in zip([None, *legs], legs, strict=False):
        if isinstance(leg, Load) and not isinstance(earlier, int):
            for unit_id in leg.units:
                yield position.counters[unit_id].spot
                yield Load((unit_id,))
        else:
            yield leg


def _offer_other_landing(
    position: Position, lifter: Counter, legs: Sequence[Leg], refusal: Refused
) -> None:
    """If only the landing after a delivery is wrong, suggest the nearest one that is legal."""
    *delivery, landing = legs
    if not (delivery and isinstance(delivery[-1], Unload) and isinstance(landing, int)):
        return
    try:
        planner = FlightPlanner(position, lifter, delivery)
    except Refused:
        return
    if ends := [hex_ for hex_ in planner.ends() if hex_ not in planner.enemies]:
        refusal.legal = f"It can then land in {nearest(position.board, ends, landing)}."
        end = by_distance(position.board, ends, landing)[0]
        refusal.suggestion = flight_line(lifter, [*delivery, end])


def _aboard(legs: Sequence[Leg]) -> tuple[str, ...]:
    """The units that these legs pick up and do not set down."""
    down = {unit for leg in legs if isinstance(leg, Unload) for unit in leg.units}
    loaded = (unit for leg in legs if isinstance(leg, Load) for unit in leg.units)
    return tuple(unit for unit in loaded if unit not in down)


def _check_can_fly(position: Position, lifter: Counter) -> None:
    if lifter.kind is not LIFTER:
        raise Refused(f"{with_kind(lifter.id)} cannot fly.", "11.3", "Use MOVE for it.")
    require(move_fault(position, lifter))


@dataclass(frozen=True)
class Ferry(GoalOrder):
    verb = "FLY"
    step = "move"
    syntax = "FLY lifter [WITH group] TOWARD hex|counter"
    summary = "Pick up as many of a group as fit, and set them down as near to a hex as is safe."
    examples = (
        "FLY F1 WITH H1-H5 TOWARD 1312",
        "FLY F2 CARRYING T1 TOWARD G",
        "FLY F3 TOWARD 1305",
    )
    takes_all = False

    lifter: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        lifter = words.take(read_id, _A_LIFTER)
        if not words.accept("WITH", "CARRYING", "LOAD"):
            rest = words.words[words.taken :]
            goal = take_goal(words, bare="WITH" in rest or "CARRYING" in rest)
            group = Group.take(words) if words.accept("WITH", "CARRYING") else Group()
            return cls(group, goal, lifter)
        # After LOAD, a bare hex is the next stop of an ordinary flight.
        bare = words.words[words.taken - 1] != "LOAD"
        return cls(Group.take(words), take_goal(words, bare), lifter)

    @property
    def actors(self) -> Sequence[str]:
        return (self.lifter,)

    def uses(self) -> Sequence[str]:
        return (f"{self.lifter}'s move",)

    def needs(self, unit_id: str, step: str) -> bool:
        return step == self.step and (unit_id == self.lifter or unit_id in self.group)

    def make_plan(self, position: Position, seat: str) -> Spot:
        _check_can_fly(position, own_counter(position, seat, self.lifter))
        return super().make_plan(position, seat)

    def carry_out(self, state: State, plan: Spot, play: Play) -> None:
        seat = state.phase.side
        rest = Rest.of(play, self)
        if self.group == Group():
            MoveToward(Group((self.lifter,)), plan).move_members(state, plan, rest, play)
            return
        view = view_of(state, seat)
        lifter = view.counters[self.lifter]
        # Of a whole kind, it fetches only those that could not walk there.
        far = [
            unit.id
            for unit in view.units(seat)
            if view.board.distance(unit.spot, plan) > unit.kind.move
            and all(each.id != "G" for each in view.at(unit.spot))
        ]
        named = self.group.among(())
        riders = [*named, *self.members(far, rest)]
        riders = [each for each in riders if retreat_mark(each) not in play.upsets]
        if legs := ferry(view, lifter, riders, plan, rest.spots(self.step)):
            order = Fly(self.lifter, tuple(legs))
            order.carry_out(state, order.make_plan(state, seat), play)
        else:
            note(state, f"{self.lifter} can carry none of those units, and stays.", play)
        left = [each for each in named if each not in state.ledger.rode]
        note_passed_over(state, {each: _why_left(view, lifter, each) for each in left}, play)


def _why_left(view: View, lifter: Counter, unit_id: str) -> str:
    if reason := absence(view, unit_id):
        return reason
    fault = ride_fault(view, lifter, view.counters[unit_id])
    return fault.reason if fault else f"{unit_id} does not fit in {lifter.id}'s load or range."


@dataclass(frozen=True)
class Evacuate(PhasedOrder[Counter]):
    verb = "EVACUATE"
    step = "move"
    sides = (UN,)
    syntax = "EVACUATE lifter"
    summary = "Fly the generator off the map, and win at once."
    examples = ("EVACUATE F1",)

    lifter: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_id, _A_LIFTER))

    @property
    def actors(self) -> Sequence[str]:
        return (self.lifter,)

    def uses(self) -> Sequence[str]:
        return (f"{self.lifter}'s move",)

    def make_plan(self, position: Position, seat: str) -> Counter:
        lifter = own_counter(position, seat, self.lifter)
        require(evacuation_fault(position, lifter))
        return lifter

    def carry_out(self, state: State, plan: Counter, play: Play) -> None:
        generator = state.counters["G"]
        name = spot_name(generator.spot)
        text = f"{plan.id} lifts the generator out of {name} and flies it off the map."
        tell(play, text, events.GENERATOR, [generator.spot], [plan], [generator], Weight.MAJOR)
        end_game(state, EVACUATED, play)
