"""Choices of the phases in which units are compelled, move and dash."""

from dataclasses import replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.choices.dangers import dangers_on
from pbem.games.olympica.choices.flying import evacuations, flight_steps, lifters
from pbem.games.olympica.counters import LIFTER, UN, Counter
from pbem.games.olympica.lines import (
    move_line,
)
from pbem.games.olympica.menu import piece_choice, piece_roots, spot_choice
from pbem.games.olympica.rules.forced_moves import STEPS, compel_fault, compulsions
from pbem.games.olympica.rules.movement import (
    dash_fault,
    destinations,
    exits,
    move_fault,
)
from pbem.games.olympica.rules.routes import waypoints
from pbem.games.olympica.rules.tunnels import (
    drill_fault,
)
from pbem.games.olympica.view import View
from pbem.tabletop.choices import Menu, seldom
from pbem.tabletop.paths import spread


def compel_phase(view: View) -> list[Choice]:
    return piece_roots("COMPEL", view.units(UN), partial(compel_ends, view))


def compel_ends(view: View, unit: Counter) -> Menu[Spot]:
    """Where this unit can be compelled to, and then by which other way."""
    paths = {} if compel_fault(view, unit) else compulsions(view, unit)

    def compel(end: Spot) -> Choice:
        order = move_line("COMPEL", unit, end)
        then = partial(_compel_ways, view, unit, end, order)
        note = dangers_on(view, unit, paths[end][1:])
        return spot_choice("COMPEL", end, order, note, then, usual_end=True)

    return Menu(sorted(paths), compel)


def _compel_ways(view: View, unit: Counter, end: Spot, order: str) -> list[Choice]:
    passed = spread(unit.spot, STEPS - 1, exits(view, unit)).keys() - {unit.spot, end}
    return [
        _via("COMPEL", order, via, dangers_on(view, unit, path[1:]))
        for via in sorted(passed)
        if (path := compulsions(view, unit, [via]).get(end))
    ]


def _via(verb: str, order: str, via: Spot, note: str = "") -> Choice:
    name = spot_name(via)
    return Choice(verb, f"Via {name}", f"{order} VIA {name}", place=name, note=note)


def move_phase(view: View) -> list[Choice]:
    walkers = [unit for unit in view.units(view.viewer) if unit.kind is not LIFTER]
    return [
        *evacuations(view),
        *piece_roots("MOVE", walkers, lambda unit: _by_name(move_ends(view, unit))),
        *piece_roots("FLY", lifters(view), lambda lifter: flight_steps(view, lifter, ())),
        *drilling(view),
        *seldom(reveals(view)),
    ]


def dash_phase(view: View) -> list[Choice]:
    def ends(unit: Counter) -> Menu[Spot]:
        return _by_name(move_ends(view, unit, dash=True))

    roots = piece_roots("DASH", view.units(UN), ends)
    return [replace(root, seldom=not move_fault(view, view.counters[root.piece])) for root in roots]


def move_ends(view: View, unit: Counter, dash: bool = False) -> Menu[Spot]:
    """Where this unit can move or dash to, in no set order, and then by which other way."""
    fault = dash_fault(view, unit) if dash else move_fault(view, unit)
    ends = [] if fault else list(destinations(view, unit, dash))
    return Menu(ends, partial(_move, view, unit, "DASH" if dash else "MOVE"))


def _by_name(ends: Menu[Spot]) -> Menu[Spot]:
    return Menu(sorted(ends.keys), ends.choice_for)


def _move(view: View, unit: Counter, verb: str, end: Spot) -> Choice:
    order = move_line(verb, unit, end)
    note = dangers_on(view, unit, (end,))
    ways = partial(_move_ways, view, unit, verb, end, order)
    return spot_choice(verb, end, order, note, ways, usual_end=True)


def _move_ways(view: View, unit: Counter, verb: str, end: Spot, order: str) -> Menu[Spot]:
    return Menu(waypoints(view, unit, end), partial(_via, verb, order))


def drilling(view: View) -> list[Choice]:
    if view.viewer != UN or drill_fault(view):
        return []
    note = "try to open the deep tunnel under the BOAR"
    return [piece_choice("DRILL", "Drill", view.counters["B1"], "DRILL", note)]


def reveals(view: View) -> Menu[Counter]:
    hidden = [each for each in view.counters.values() if each.hidden and each.side == view.viewer]
    return Menu(hidden, lambda it: piece_choice("REVEAL", f"Reveal {it.id}", it, f"REVEAL {it.id}"))
