"""Choices of the orders that leave the details to the judge."""

from collections.abc import Sequence
from functools import partial

from pbem.engine.choices import Choice
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.choices.deploying import (
    auto_drop_counts,
    entry_units,
)
from pbem.games.olympica.choices.firing import name_of_target, open_attacks
from pbem.games.olympica.choices.flying import lifters
from pbem.games.olympica.counters import LIGHT, UN, Counter
from pbem.games.olympica.menu import spot_choice
from pbem.games.olympica.rules.auto.attacks import BEST_RATIO
from pbem.games.olympica.rules.deployment import (
    unplaced,
)
from pbem.games.olympica.rules.forced_moves import compel_fault, compulsions
from pbem.games.olympica.rules.movement import (
    FRAGILE,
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
    if phase is Phase.WEB_COMPEL and (targets := _compellable(view)):
        ways = Menu(targets, lambda unit: Choice("COMPEL", unit.id, f"COMPEL {unit.id} AUTO"))
        return [Choice("COMPEL", "Let the judge pick the way", then=given(ways), seldom=True)]
    if phase is Phase.WEB_REINFORCE and entry_units(view):
        return [_with_goal(view, "ENTER ALL NEAR")]
    units = view.units(view.viewer)
    if phase.step == "move" and any(not move_fault(view, unit) for unit in units):
        flights = [f"FLY {each.id} WITH ALL TOWARD" for each in lifters(view)]
        entered = ["MOVE REINFORCEMENTS TOWARD"] if view.ledger.entered else []
        moves = [_with_goal(view, start) for start in ("MOVE ALL TOWARD", *entered, *flights)]
        holds = Menu(units, lambda unit: Choice("HOLD", unit.id, f"HOLD {unit.id}"))
        hold = Choice("HOLD", "Keep a unit out of group moves", then=given(holds), seldom=True)
        return [*moves, hold, *(_level_changes(view, units) if view.tunnels else ())]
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


def _compellable(view: View) -> list[Counter]:
    return [it for it in view.units(UN) if not compel_fault(view, it) and compulsions(view, it)]


def _level_changes(view: View, units: Sequence[Counter]) -> list[Choice]:
    def change(unit: Counter) -> Choice:
        level = "SURFACE" if is_below(unit.spot) else "UNDERGROUND"
        return Choice("MOVE", f"{unit.id} {level.lower()}", f"MOVE {unit.id} {level}")

    able = [it for it in units if it.kind not in FRAGILE and not move_fault(view, it)]
    label = "Go below or come up, by the nearest way"
    return [Choice("MOVE", label, then=given(Menu(able, change)), seldom=True)] if able else []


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
