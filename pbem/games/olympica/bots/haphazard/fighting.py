"""Random fire and demolition, and the variant's dust phase."""

from random import Random

from pbem.games.olympica.board import hex_of, is_below, spot_name
from pbem.games.olympica.bots.lines import deprogram_lines, fire_line
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.fire import targets
from pbem.games.olympica.rules.tunnels import demolition_exits, demolition_fault
from pbem.games.olympica.webmind.deprogramming import deprogram_pairs
from pbem.games.olympica.webmind.placing import placing_hexes

_TRIGGER = 0.5
"""The chance that a target is fired on."""


def fire(view: View, rng: Random) -> list[str]:
    busy: set[str] = set()
    lines = []
    demolition = _demolish(view, rng, busy) if view.options.demolition else []
    choices = list(targets(view, view.viewer).items())
    rng.shuffle(choices)
    for spot, firers in choices:
        free = [unit for unit in firers if unit.id not in busy]
        if not free or rng.random() > _TRIGGER:
            continue
        group = free[: 1 + int(3 * rng.random())]
        busy.update([unit.id for unit in group])
        line = fire_line(spot, group)
        if rng.random() < 0.1:
            push = rng.choice(view.board.grid.within(hex_of(spot), 2))
            line += f" LOSE {group[-1].id} PUSH {spot_name(push)}"
        lines.append(line)
    return lines + demolition


def _demolish(view: View, rng: Random, busy: set[str]) -> list[str]:
    for unit in view.units(view.viewer):
        willing = is_below(unit.spot) and rng.random() < 0.5 and not demolition_fault(view, unit)
        if willing and (exits := demolition_exits(view, unit)):
            busy.add(unit.id)
            return [f"DEMOLISH {unit.id} {spot_name(rng.choice(exits))}"]
    return []


def place(view: View, rng: Random) -> list[str]:
    """Choose where one converted unit goes, or leave them all to the judge."""
    for pending in view.victims.pending:
        if pending.side == view.viewer and rng.random() < 0.5:
            hexes = placing_hexes(view, pending)
            return [f"PLACE {pending.unit} {spot_name(rng.choice(hexes))}"] if hexes else []
    return []


def recover(view: View, rng: Random) -> list[str]:
    return place(view, rng) + deprogram_lines(deprogram_pairs(view))
