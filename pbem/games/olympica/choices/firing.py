"""Choices that build an attack, or ask for its odds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pbem.engine.choices import Choice
from pbem.engine.wording import listed
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.choices.deploying import (
    after_landing,
)
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.lines import (
    names,
)
from pbem.games.olympica.menu import piece_choice, piece_roots, spot_choice, spot_menu
from pbem.games.olympica.rules.fire import known_target, possible_units, target_spots, targets
from pbem.games.olympica.rules.forced_moves import retreats
from pbem.games.olympica.rules.strength import (
    ignores_retreats,
    is_immune,
    loss_choices,
    odds,
    spell_modifiers,
    spell_odds,
)
from pbem.games.olympica.rules.tunnels import (
    demolition_exits,
    demolition_fault,
)
from pbem.games.olympica.view import View
from pbem.tabletop.choices import Menu, given, seldom


class PlannedAttack(NamedTuple):
    """An attack as far as it has been chosen."""

    spot: Spot
    able: Sequence[Counter]
    """Every unit that could join it."""
    firers: tuple[Counter, ...] = ()
    lose: tuple[str, ...] = ()


def fire_phase(view: View) -> list[Choice]:
    attacks = open_attacks(view)
    roots = [_target(view, "FIRE", attack) for attack in attacks]
    able = {unit for attack in attacks for unit in attack.able}
    firers = [_firer(view, unit, attacks) for unit in view.units(view.viewer) if unit in able]
    return [*roots, *firers, *seldom(demolitions(view))]


def _firer(view: View, unit: Counter, attacks: Sequence[PlannedAttack]) -> Choice:
    """The same attacks, begun from one unit that could join them."""

    def on(attack: PlannedAttack) -> Choice:
        begun = attack._replace(firers=(unit,))
        order = attack_order(view, begun)
        return replace(_target(view, "FIRE", begun), order=order, note=_odds_note(view, begun))

    steps = Menu([attack for attack in attacks if unit in attack.able], on)
    return piece_choice("FIRE", f"Fire with {unit.id}", unit, then=given(steps))


def open_attacks(view: View) -> list[PlannedAttack]:
    """An attack on each target in range, with no firer chosen yet."""
    return [PlannedAttack(spot, able) for spot, able in targets(view, view.viewer).items()]


def odds_query(view: View) -> list[Choice]:
    """ODDS may be asked at any time, for any units, in range or not."""
    landed = after_landing(view)
    armed = [unit for unit in landed.units(view.viewer) if unit.kind.range]
    spots = target_spots(landed, view.viewer) if armed else []
    steps = Menu(spots, lambda spot: _target(landed, "ODDS", PlannedAttack(spot, armed)))
    return (
        [Choice("ODDS", "Ask for odds", note="changes nothing", then=given(steps))] if steps else []
    )


def name_of_target(view: View, spot: Spot) -> str:
    """As FIRE and ODDS take it: a face-up unit by its id, anything else by its hex."""
    unit = known_target(view, view.viewer, spot)
    return unit.id if unit else spot_name(spot)


def _target(view: View, verb: str, attack: PlannedAttack) -> Choice:
    unit = known_target(view, view.viewer, attack.spot)
    return Choice(
        verb,
        f"{verb.capitalize()} on {name_of_target(view, attack.spot)}",
        piece=unit.id if unit else "",
        place=spot_name(attack.spot),
        then=partial(_attack_steps, view, verb, attack),
        mark="attack",
    )


def attack_order(view: View, attack: PlannedAttack, verb: str = "FIRE") -> str:
    """The FIRE or ODDS order for an attack with at least one firer."""
    order = f"{verb} {name_of_target(view, attack.spot)} WITH {names(attack.firers)}"
    return f"{order} LOSE {' '.join(attack.lose)}" if attack.lose else order


def _attack_steps(view: View, verb: str, attack: PlannedAttack) -> list[Choice]:
    """Add a firer, or say beforehand how to settle an exchange or a retreat."""
    steps = []
    for unit in attack.able:
        if unit not in attack.firers:
            grown = attack._replace(firers=(*attack.firers, unit))
            note = _odds_note(view, grown) if verb == "FIRE" else ""
            order = attack_order(view, grown, verb)
            then = partial(_attack_steps, view, verb, grown)
            steps.append(piece_choice(verb, f"With {unit.id}", unit, order, note, then))
    return steps + attack_clauses(view, attack) if verb == "FIRE" and attack.firers else steps


def _odds_note(view: View, attack: PlannedAttack) -> str:
    """The odds, the chance of a loss on each side, and every modifier."""
    units = possible_units(view, view.viewer, attack.spot)
    if not units:
        return "No unit is there, so no die is rolled."
    notes = []
    for unit in units:
        strength, defence, _ = odds(view, unit, attack.firers)
        guess = f"If {unit.kind.name}: " if unit.hidden else ""
        chances = spell_odds(view, unit, attack.firers)
        notes.append(f"{guess}{strength} against {defence} is {chances}.")
    return " ".join(filter(None, (*notes, spell_modifiers(view, units[0], attack.firers))))


def attack_clauses(view: View, attack: PlannedAttack) -> list[Choice]:
    """LOSE and PUSH (6.8), where the target is face up and there is something to choose."""
    target = known_target(view, view.viewer, attack.spot)
    if target is None:
        return []
    steps = []
    exposed = [each.id for each in attack.firers if not is_immune(view, each, target)]
    if len(exposed) > 1 and not attack.lose:
        losing = partial(_losing, view, attack, exposed, target.kind.strength)
        steps.append(Choice("FIRE", "Choose losses for an exchange", then=losing))
    if not ignores_retreats(target) and (paths := retreats(view, target)):
        order = attack_order(view, attack)
        ends = sorted({path[-1] for path in paths})
        pushes = Menu(ends, lambda end: spot_choice("FIRE", end, f"{order} PUSH {spot_name(end)}"))
        steps.append(Choice("FIRE", "Choose where it would retreat", then=given(pushes)))
    return steps


def _losing(
    view: View, attack: PlannedAttack, exposed: list[str], owed: int
) -> Menu[tuple[str, ...]]:
    def lose(units: tuple[str, ...]) -> Choice:
        settled = attack._replace(lose=units)
        then = partial(attack_clauses, view, settled)
        return Choice("FIRE", f"Lose {listed(units)}", attack_order(view, settled), then=then)

    return Menu(loss_choices(exposed, owed), lose)


def demolitions(view: View) -> list[Choice]:
    units = view.units(view.viewer) if view.options.demolition else []
    able = [unit for unit in units if is_below(unit.spot) and not demolition_fault(view, unit)]
    return piece_roots(
        "DEMOLISH", able, lambda unit: spot_menu("DEMOLISH", unit.id, demolition_exits(view, unit))
    )
