"""Choices for lifters: loading, unloading, landing and flying the generator out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.engine.orders import Refused
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.choices.dangers import dangers_on
from pbem.games.olympica.counters import LIFTER, UN, Counter
from pbem.games.olympica.lines import (
    flight_line,
)
from pbem.games.olympica.menu import piece_choice, spot_choice
from pbem.games.olympica.rules.flight import (
    FlightPlanner,
    Leg,
    Load,
    Unload,
    evacuation_fault,
    plan_flight,
)
from pbem.games.olympica.rules.movement import (
    move_fault,
)
from pbem.games.olympica.view import View
from pbem.tabletop.choices import Menu, given
from pbem.tabletop.hexes import Hex


def lifters(view: View) -> list[Counter]:
    """The viewer's lifters that may still fly."""
    units = view.units(view.viewer)
    return [unit for unit in units if unit.kind is LIFTER and not move_fault(view, unit)]


def flight(view: View, lifter: Counter, legs: Sequence[Leg]) -> Choice | None:
    """The last step of a whole flight by one of `lifters`."""
    try:
        plan = plan_flight(view, lifter, legs)
    except Refused:
        return None
    return _flight_end(view, lifter, legs[:-1], plan.path[-1])


def flight_ends(view: View, lifter: Counter) -> Menu[Hex]:
    """Where one of `lifters` can fly with no passenger."""
    return Menu(FlightPlanner(view, lifter, ()).ends(), partial(_flight_end, view, lifter, ()))


def passengers(view: View, lifter: Counter) -> list[Counter]:
    """The units that one of `lifters` can pick up first."""
    return FlightPlanner(view, lifter, ()).passengers()


def _flight_end(view: View, lifter: Counter, legs: Sequence[Leg], end: Hex) -> Choice:
    return spot_choice(
        "FLY", end, flight_line(lifter, [*legs, end]), dangers_on(view, lifter, (end,))
    )


def flight_steps(view: View, lifter: Counter, legs: tuple[Leg, ...]) -> Menu[Callable[[], Choice]]:
    """Load a unit, set down the first that is aboard, or land. Another may be set down first."""
    planner = FlightPlanner(view, lifter, legs)
    aboard = planner.flight.aboard
    hexes = list(planner.unloading_hexes()) if aboard else []

    def load(unit: Counter) -> Choice:
        then = partial(flight_steps, view, lifter, (*legs, unit.spot, Load((unit.id,))))
        note = f"then pick where {[*aboard, unit.id][0]} gets off, or load more"
        return piece_choice("FLY", f"Load {unit.id}", unit, note=note, then=then)

    def unload(unit_id: str, hex_: Hex) -> Choice:
        then = partial(flight_steps, view, lifter, (*legs, hex_, Unload((unit_id,))))
        others = [each for each in aboard if each != unit_id]
        note = f"then pick where {others[0]} gets off" if others else "then pick where to land"
        label = f"{unit_id} off in {spot_name(hex_)}"
        return replace(spot_choice("FLY", hex_, then=then), label=label, note=note)

    def unload_first(unit_id: str) -> Choice:
        steps = Menu(hexes, partial(unload, unit_id))
        return Choice("FLY", f"Unload {unit_id} first", then=given(steps), seldom=True)

    steps: list[Callable[[], Choice]] = [
        *(partial(load, unit) for unit in planner.passengers()),
        *(partial(_flight_end, view, lifter, legs, end) for end in planner.ends()),
        *(partial(unload, aboard[0], hex_) for hex_ in hexes),
        *(partial(unload_first, unit_id) for unit_id in aboard[1:] if hexes),
    ]
    return Menu(steps, lambda make: make())


def evacuations(view: View) -> list[Choice]:
    if view.viewer != UN or not view.ledger.began_holding:
        return []
    note = "fly the generator out, and win"
    return [
        piece_choice("EVACUATE", f"Evacuate with {each.id}", each, f"EVACUATE {each.id}", note)
        for each in lifters(view)
        if not evacuation_fault(view, each)
    ]
