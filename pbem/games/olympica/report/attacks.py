"""Possible attacks and ODDS, with the chance of each result (6.2, 6.8)."""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pbem.engine.report import Block, Example, Examples, Paragraph, Table
from pbem.engine.wording import listed
from pbem.games.olympica.board import Spot, hex_of, spot_name
from pbem.games.olympica.counters import DUMMY, GENERATOR, Counter
from pbem.games.olympica.rules.auto.attacks import BEST_RATIO, enough
from pbem.games.olympica.rules.auto.estimates import middle
from pbem.games.olympica.rules.fire import (
    fire_fault,
    firer_fault,
    is_open_to_fire,
    known_target,
    possible_units,
    target_fault,
    target_spots,
    targets,
    unseen_kinds,
)
from pbem.games.olympica.rules.strength import (
    TABLE,
    Modifier,
    chances,
    defending_modifiers,
    firing_modifiers,
    firing_strength,
    ignores_retreats,
    is_immune,
    odds,
    spell_modifiers,
    spell_odds,
)
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import NO_BREAK, group_of, id_ranges, target_name
from pbem.tabletop.choices import percent

_MOST_LINKS = 3
_TAKEN = 100
"""How much more a unit is wanted once an attack in the list uses it."""
_NO_UNIT = "No unit is there: fire can only remove a dummy or turn up the generator."
_POOR = ("1:3", "1:2", "1:1")
_RESULTS = {
    "DE": "the target dies",
    "EX": "the target dies, and so do firers that match its CS",
    "DR2": "the target retreats",
    "DUST": "the target cannot move, and is halved",
    "AR2": "the firers retreat",
    "AE": "the firers die",
}


class Attack(NamedTuple):
    spot: Spot
    units: list[Counter]
    """The target, or each unit that a face-down one might be. It is empty if it can be none."""
    able: list[Counter]
    """Every unit that is in range."""
    firers: list[Counter]
    """Just enough of them for the best odds."""

    @property
    def name(self) -> str:
        return target_name(self.units[0]) if self.units else spot_name(self.spot)

    @property
    def order(self) -> str:
        return f"FIRE {self.name} WITH {group_of(each.id for each in self.firers)}"


def possible_attacks(view: View) -> list[Attack]:
    """The best attack on each target, the most useful first. They share few firers."""
    in_range = targets(view, view.viewer)
    in_range = {spot: able for spot, able in in_range.items() if not _is_bare_generator(view, spot)}
    wanted = Tally(unit.id for able in in_range.values() for unit in able)
    attacks = []
    # A target with few units in range has the first pick of them.
    for spot, able in sorted(in_range.items(), key=lambda each: len(each[1])):
        attack = best_attack_on(view, spot, able, wanted)
        wanted.update({unit.id: _TAKEN for unit in attack.firers})
        attacks.append(attack)
    aim = objective(view)
    distance = view.board.distance
    return sorted(attacks, key=lambda it: (_is_poor(view, it), distance(it.spot, aim), it.spot))


def _is_bare_generator(view: View, spot: Spot) -> bool:
    """Whether the face-up generator is all that is there, so that fire would do nothing (6.7)."""
    return [each.id for each in view.at(spot)] == ["G"]


def best_attack_on(
    view: View, spot: Spot, able: list[Counter], wanted: Mapping[str, int]
) -> Attack:
    """The best odds on a spot, with the units that are least `wanted` for other attacks."""
    units = possible_units(view, view.viewer, spot)
    if not units:
        spare = min(able, key=lambda each: (wanted.get(each.id, 0), each.kind.strength))
        return Attack(spot, units, able, [spare])
    for ratio in range(BEST_RATIO, 0, -1):
        if firers := enough(view, units[0], able, ratio, wanted):
            return Attack(spot, units, able, list(firers))
    return Attack(spot, units, able, able)


def _is_poor(view: View, attack: Attack) -> bool:
    return not attack.units or odds(view, attack.units[0], attack.firers).column in _POOR


def worth_suggesting(view: View, attack: Attack) -> bool:
    """Whether it is likelier to hurt the target than to kill the firers."""
    if not attack.units:
        return not _is_bare_generator(view, attack.spot)
    target = attack.units[0]
    harmless = _harmless(view, target, attack.firers)
    if target.dusted:
        harmless.add("DUST")
    column = odds(view, target, attack.firers).column
    results = [each for each in TABLE[column] if each not in harmless]
    gains = sum(each in ("DE", "EX", "DR2", "DUST") for each in results)
    return gains > results.count("AE")


def attack_list(view: View, attacks: Sequence[Attack], *, may_move: bool) -> list[Block]:
    """Each target once: the best few as ready orders, and the rest in a table."""
    if not attacks:
        return []
    ready = _ready_attacks(view, attacks)
    rest = [each for each in attacks if each not in ready]
    note = "From where you stand now. Each unit fires once. HELP combat has the results table."
    if may_move:
        note += " Move first: firing ends your moves."
    if sealed := _out_of_reach(view):
        note += f" No fire reaches these, which are underground: {listed(sealed)}."
    blocks: list[Block] = [Paragraph(note, "quiet")]
    if ready:
        lines = (Example(each.order, outlook(view, each), complete=True) for each in ready)
        blocks.append(Examples(tuple(lines)))
    if rest:
        blocks.append(_target_table(view, rest))
    shots = [(unit, target) for each in rest for target in each.units[:1] for unit in each.able]
    if modifiers := _firers_modifiers(view, shots):
        blocks.append(Paragraph(" ".join(modifiers), "quiet"))
    return blocks


def _out_of_reach(view: View) -> list[str]:
    """The enemies in deep or drilled tunnels, as FIRE would name them."""
    spots = [spot for spot in target_spots(view, view.viewer) if not is_open_to_fire(view, spot)]
    units = ((spot, known_target(view, view.viewer, spot)) for spot in spots)
    return [unit.id if unit else spot_name(spot) for spot, unit in units]


def _ready_attacks(view: View, attacks: Sequence[Attack]) -> list[Attack]:
    """The first few that are worth their risk. They share no firer, so all can be made."""
    ready: list[Attack] = []
    for attack in attacks:
        is_free = not any(unit in each.firers for each in ready for unit in attack.firers)
        if len(ready) < _MOST_LINKS and is_free and worth_suggesting(view, attack):
            ready.append(attack)
    return ready


def _target_table(view: View, attacks: Sequence[Attack]) -> Table:
    """Targets with the same odds and the same units in range share a row."""
    targets: dict[tuple[str, str], list[str]] = {}
    for attack in attacks:
        targets.setdefault(_prospects(view, attack), []).append(attack.name)
    rows = tuple((", ".join(names), *prospects) for prospects, names in targets.items())
    return Table(("Target", "Best", "In range"), rows)


def _prospects(view: View, attack: Attack) -> tuple[str, str]:
    """The best odds on a target, and everyone in range."""
    in_range = id_ranges(unit.id for unit in attack.able)
    if not attack.units:
        return "", f"{in_range}. {_NO_UNIT}"
    target, *others = attack.units
    notes = [f"{_guess(each)}{odds(view, each, attack.able).column}." for each in others]
    notes += _targets_modifiers(view, target, attack.firers)
    if not worth_suggesting(view, attack):
        notes.append("Too risky.")
    column = odds(view, target, attack.firers).column
    return column, f"{in_range}. {' '.join(notes)}" if notes else in_range


def outlook(view: View, attack: Attack) -> str:
    """An attack's odds, its chances and its modifiers, and who else is in range."""
    sentences = [_chances(view, unit, attack) for unit in attack.units] or [_NO_UNIT]
    for target in attack.units[:1]:
        sentences += _firers_modifiers(view, [(firer, target) for firer in attack.firers])
        sentences += _targets_modifiers(view, target, attack.firers)
    if others := [each.id for each in attack.able if each not in attack.firers]:
        sentences.append(f"Also in range: {id_ranges(others)}.")
    return " ".join(sentences)


def _firers_modifiers(view: View, shots: Iterable[tuple[Counter, Counter]]) -> list[str]:
    """Each modifier once, with its firers, for pairs of firer and target. ODDS adds the numbers."""
    affected: dict[Modifier, set[str]] = {}
    for firer, target in shots:
        for modifier in firing_modifiers(view, firer, target):
            affected.setdefault(modifier, set()).add(firer.id)
    return [f"{id_ranges(ids)} {modifier}." for modifier, ids in affected.items()]


def _targets_modifiers(view: View, target: Counter, firers: Sequence[Counter]) -> list[str]:
    return [f"Target {modifier}." for modifier in defending_modifiers(view, target, firers)]


def odds_table(view: View, target: Spot, firers: Sequence[Counter]) -> list[Block]:
    faults = [target_fault(view, firers[0].side, target)]
    faults += [firer_fault(view, each) or fire_fault(view, each, target) for each in firers]
    blocks: list[Block] = [Paragraph(f"At present: {it.reason}", "bad") for it in faults if it]
    units = possible_units(view, firers[0].side, target)
    for unit in units:
        blocks += _one_table(view, unit, firers)
    if not units:
        start = f"No unit is in {spot_name(target)}, so"
    elif units[0].hidden and unseen_kinds(view) & {DUMMY, GENERATOR}:
        start = "If no unit is there,"
    else:
        return blocks
    end = "no die is rolled: the fire removes one dummy, or else turns up the generator."
    return [*blocks, Paragraph(f"{start} {end}")]


def _harmless(view: View, target: Counter, firers: Sequence[Counter]) -> set[str]:
    """The results that would do nothing in this attack."""
    results = {"DR2", "DUST"} if ignores_retreats(target) else set()
    if all(is_immune(view, each, target) for each in firers):
        results |= {"AE", "AR2"}
    if all(is_immune(view, each, target) or ignores_retreats(each) for each in firers):
        results.add("AR2")
    return results


def _chances(view: View, target: Counter, attack: Attack) -> str:
    """The odds against one unit, and how likely a loss is on each side."""
    return f"{_guess(target)}{spell_odds(view, target, attack.firers)}."


def _guess(target: Counter) -> str:
    return f"If {target.kind.name.removeprefix('Web ')}: " if target.hidden else ""


def _one_table(view: View, target: Counter, firers: Sequence[Counter]) -> list[Block]:
    attack, defence, column = odds(view, target, firers)
    name = spot_name(target.spot)
    who = f"If {name} holds {_a(target)}" if target.hidden else f"{target.id} in {name}"
    parts = " + ".join(
        f"{each.id}{NO_BREAK}{firing_strength(view, each, target)}" for each in firers
    )
    harmless = _harmless(view, target, firers)
    sixths = chances(column)
    meanings = _RESULTS | dict.fromkeys(harmless, "no effect here")
    immune = [each.id for each in firers if is_immune(view, each, target)]
    if len(immune) == len(firers):
        meanings["EX"] = _RESULTS["DE"]
    rows = tuple(
        (result, _faces(column, result), percent(sixths[result] / 6), meanings[result])
        for result in _RESULTS
        if result in sixths
    )
    sentences = (
        f"{who}: {attack} ({parts}) against {defence} is {column}.",
        spell_modifiers(view, target, firers),
        f"{listed(immune)} cannot be hurt by the result." if immune else "",
    )
    return [
        Paragraph(" ".join(filter(None, sentences))),
        Table(("Result", "Die", "Chance", "Meaning"), rows),
    ]


def _a(unit: Counter) -> str:
    return unit.kind.name if unit.kind.is_infantry else f"a {unit.kind.name}"


def _faces(column: str, result: str) -> str:
    return ",".join(str(die) for die, each in enumerate(TABLE[column], 1) if each == result)


def is_near_enemy(view: View, unit: Counter) -> bool:
    """Whether an enemy on the surface is within this unit's move."""
    near = view.board.grid.within(hex_of(unit.spot), unit.kind.move)
    return any(view.has_enemy(hex_, unit.side) for hex_ in near if hex_ in view.stacks)


def objective(view: View) -> Spot:
    """The generator if the viewer knows where it is, or else the middle of the zone."""
    generator = view.counters.get("G")
    return generator.spot if generator else middle(view.board)
