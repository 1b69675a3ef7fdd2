"""Choices of the orders that leave the details to the judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.games.olympica.board import is_below, spot_name
from pbem.games.olympica.choices.deploying import (
    auto_drop_counts,
    entry_units,
)
from pbem.games.olympica.choices.firing import PlannedAttack, name_of_target, open_attacks
from pbem.games.olympica.choices.flying import lifters
from pbem.games.olympica.counters import LIGHT, UN, Counter, in_order
from pbem.games.olympica.menu import spot_choice
from pbem.games.olympica.rules.auto.attacks import BEST_RATIO
from pbem.games.olympica.rules.deployment import (
    unplaced,
)
from pbem.games.olympica.rules.flight import ride_fault
from pbem.games.olympica.rules.forced_moves import compel_fault, compulsions
from pbem.games.olympica.rules.movement import (
    FRAGILE,
    move_fault,
)
from pbem.games.olympica.state import Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.choices import deprogram_choices
from pbem.tabletop.choices import Menu, given, group_choice, seldom


def group_orders(view: View, phase: Phase) -> list[Choice]:
    """The orders of this phase that leave the details to the judge (13.4 to 13.7)."""
    if phase is Phase.WEB_SETUP and unplaced(view):
        return _with_goal_for(view, "PLACE {} NEAR", unplaced(view))
    if phase in (Phase.UN_SETUP, Phase.UN_DROP) and auto_drop_counts(view):
        return _with_goal_for(view, "DROP {} NEAR", view.reserve)
    if phase is Phase.WEB_COMPEL and (targets := _compellable(view)):
        ways = Menu(targets, lambda unit: Choice("COMPEL", unit.id, f"COMPEL {unit.id} AUTO"))
        return [Choice("COMPEL", "Let the judge pick the way", then=given(ways), seldom=True)]
    if phase is Phase.WEB_REINFORCE and entry_units(view):
        return _with_goal_for(view, "ENTER {} NEAR", entry_units(view))
    units = view.units(view.viewer)
    if phase.step == "move" and any(not move_fault(view, unit) for unit in units):
        movers = [unit.id for unit in units if not move_fault(view, unit)]
        moves = _with_goal_for(view, "MOVE {} TOWARD", movers)
        if view.ledger.entered:
            moves.append(_with_goal(view, "MOVE REINFORCEMENTS TOWARD"))
        for lifter in lifters(view):
            riders = [unit.id for unit in units if not ride_fault(view, lifter, unit)]
            moves += _with_goal_for(view, f"FLY {lifter.id} WITH {{}} TOWARD", riders)
        holds = Menu(units, lambda unit: Choice("HOLD", unit.id, f"HOLD {unit.id}"))
        hold = Choice("HOLD", "Keep a unit out of group moves", then=given(holds), seldom=True)
        return [*moves, hold, *(_level_changes(view, units) if view.tunnels else ())]
    if phase.step == "fire" and (attacks := open_attacks(view)):
        steps = Menu(attacks, partial(_chosen_fire, view))
        at_will = Choice("FIRE", "Fire at will", "FIRE AUTO", note="the judge picks the attacks")
        picked = Choice("FIRE", "Let the judge pick the firers", then=given(steps), seldom=True)
        able = in_order({unit.id for attack in attacks for unit in attack.able})
        return [picked, at_will, *group_choice("FIRE", "Fire at will with…", able, _fire_at_will)]
    if phase is Phase.UN_DUST and deprogram_choices(view):
        return [Choice("DEPROGRAM", "Deprogram all", "DEPROGRAM ALL")]
    if phase is Phase.UN_DASH and (lights := [it.id for it in units if it.kind is LIGHT]):
        return seldom(_with_goal_for(view, "DASH {} TOWARD", lights))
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


def _with_goal_for(view: View, start: str, ids: Sequence[str]) -> list[Choice]:
    """Offer an order for ALL, and for a group of these units. `start` has {} for the group."""
    verb, *_, last = start.split()

    def finish(picked: Sequence[str]) -> Choice:
        return replace(_with_goal(view, start.format(" ".join(picked))), label=f"{last.title()}…")

    every = _with_goal(view, start.format("ALL"))
    label = every.label.replace(" all ", " a group ")
    return [every, *group_choice(verb, label, in_order(ids), finish)]


def _with_goal(view: View, start: str) -> Choice:
    verb = start.split()[0]
    label = " ".join(word.lower() if word.isalpha() else word for word in start.split()[1:])
    hexes = Menu(
        view.board.grid.hexes, lambda hex_: spot_choice(verb, hex_, f"{start} {spot_name(hex_)}")
    )
    return Choice(verb, f"{verb.capitalize()} {label}", then=given(hexes))


def _fire_at_will(firers: Sequence[str]) -> Choice:
    return Choice("FIRE", "Fire with these", f"FIRE AUTO WITH {' '.join(firers)}")


def _chosen_fire(view: View, attack: PlannedAttack) -> Choice:
    start = f"FIRE {name_of_target(view, attack.spot)}"

    def at_odds(order: str) -> list[Choice]:
        ratios = range(1, BEST_RATIO + 1)
        return [Choice("FIRE", f"At {ratio}:1", f"{order} AT {ratio}:1") for ratio in ratios]

    def finish(firers: Sequence[str]) -> Choice:
        return Choice("FIRE", "At odds…", then=partial(at_odds, f"{start} WITH {' '.join(firers)}"))

    able = [unit.id for unit in attack.able]
    steps = [Choice("FIRE", "With all", f"{start} WITH ALL"), *at_odds(start)]
    steps += group_choice("FIRE", "With enough of a group", able, finish)
    return spot_choice("FIRE", attack.spot, then=given(steps))
