"""Words what may happen to a unit on its way."""

from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.rules.fire import possible_units
from pbem.games.olympica.rules.movement import (
    FRAGILE,
    Path,
    perils,
)
from pbem.games.olympica.rules.travel import assault_chances
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import some
from pbem.tabletop.choices import percent


def dangers_on(view: View, unit: Counter, entered: Path) -> str:
    """What may happen to a unit that enters these spots and stops in the last."""
    deadly = perils(view.board, unit.kind)
    notes = [
        f"{view.board.terrain[at]} in {spot_name(at)}: it {_fate(unit)}"
        for at in entered
        if at in deadly
    ]
    end = entered[-1]
    if view.has_enemy(end, unit.side):
        enemies = [each.label for each in view.at(end) if each.side != unit.side]
        notes.append(f"a close assault on {some(enemies)}{_assault_note(view, unit, end)}")
    return "; ".join(notes)


def _assault_note(view: View, unit: Counter, spot: Spot) -> str:
    defenders = possible_units(view, unit.side, spot)
    if not defenders:
        return ""
    wins, both, loses = map(percent, assault_chances(view, unit, defenders[0]))
    guess = f"if {defenders[0].kind.name}, " if defenders[0].hidden else ""
    return f": {guess}{unit.id} wins {wins}, loses {loses}, both die {both}"


def _fate(unit: Counter) -> str:
    return "is destroyed" if unit.kind in FRAGILE else "dies on a 6"
