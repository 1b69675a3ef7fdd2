"""Choices of the orders that leave the details to the judge."""

from functools import partial

from pbem.engine.choices import Choice
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.choices.deploying import (
    auto_drop_counts,
    entry_units,
)
from pbem.games.olympica.choices.firing import name_of_target, open_attacks
from pbem.games.olympica.choices.flying import lifters
from pbem.games.olympica.counters import LIGHT
from pbem.games.olympica.menu import spot_choice
from pbem.games.olympica.rules.auto.attacks import BEST_RATIO
from pbem.games.olympica.rules.deployment import (
    unplaced,
)
from pbem.games.olympica.rules.movement import (
    move_fault,
)
from pbem.games.olympica.state import Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.choices import deprogram_choices
from pbem.tabletop.choices import Menu, given, seldom


def group_orders(view: View, phase: Phase) -> list[Choice]:
    """The orders of this phase that leave the details to the judge (13.4 to 13.7)."""
    if phase is Phase.WEB_SETUP and unplaced(view):
        return [_with_goal(view, "PLACE ALL NEAR")]
    if phase in (Phase.UN_SETUP, Phase.UN_DROP) and auto_drop_counts(view):
        return [_with_goal(view, "DROP ALL NEAR")]
    if phase is Phase.WEB_REINFORCE and entry_units(view):
        return [_with_goal(view, "ENTER ALL NEAR")]
    units = view.units(view.viewer)
    if phase.step == "move" and any(not move_fault(view, unit) for unit in units):
        flights = [f"FLY {each.id} WITH ALL TOWARD" for each in lifters(view)]
        entered = ["MOVE REINFORCEMENTS TOWARD"] if view.ledger.entered else []
        moves = [_with_goal(view, start) for start in ("MOVE ALL TOWARD", *entered, *flights)]
        holds = Menu(units, lambda unit: Choice("HOLD", unit.id, f"HOLD {unit.id}"))
        hold = Choice("HOLD", "Keep a unit out of group moves", then=given(holds), seldom=True)
        return [*moves, hold]
    if phase.step == "fire" and (attacks := open_attacks(view)):
        steps = Menu([attack.spot for attack in attacks], partial(_chosen_fire, view))
        at_will = Choice("FIRE", "Fire at will", "FIRE AUTO", note="the judge picks the attacks")
        picked = Choice("FIRE", "Let the judge pick the firers", then=given(steps), seldom=True)
        return [picked, at_will]
    if phase is Phase.UN_DUST and deprogram_choices(view):
        return [Choice("DEPROGRAM", "Deprogram all", "DEPROGRAM ALL")]
    if phase is Phase.UN_DASH and any(unit.kind is LIGHT for unit in units):
        return seldom([_with_goal(view, "DASH ALL TOWARD")])
    return []


def _with_goal(view: View, start: str) -> Choice:
    verb = start.split()[0]
    label = " ".join(word.lower() if word.isalpha() else word for word in start.split()[1:])
    hexes = Menu(
        view.board.grid.hexes, lambda hex_: spot_choice(verb, hex_, f"{start} {spot_name(hex_)}")
    )
    return Choice(verb, f"{verb.capitalize()} {label}", then=given(hexes))


def _chosen_fire(view: View, spot: Spot) -> Choice:
    start = f"FIRE {name_of_target(view, spot)}"
    ends = ["WITH ALL", *(f"AT {ratio}:1" for ratio in range(1, BEST_RATIO + 1))]
    steps = [Choice("FIRE", end.capitalize(), f"{start} {end}") for end in ends]
    return spot_choice("FIRE", spot, then=given(steps))
