"""Each side's counters: where they are, what they can still do, and which are off the map."""

from collections.abc import Callable, Iterator, Sequence

from pbem.engine.report import Block, Paragraph, Table
from pbem.engine.wording import counted, listed
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import KINDS, LIGHT, UN, UNKNOWN, WEB, Counter, Kind, kind_of
from pbem.games.olympica.rules.fire import firer_fault
from pbem.games.olympica.rules.movement import dash_fault, move_fault
from pbem.games.olympica.rules.sequence import as_in_phase
from pbem.games.olympica.state import PHASES, Drop, Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.report import unit_groups
from pbem.games.olympica.wording import NO_BREAK, id_ranges
from pbem.tabletop.hexes import hex_name

_NAMES = {
    "T": "Tank",
    "H": "Heavy",
    "L": "Light",
    "F": "Lifter",
    "B": "BOAR",
    "G": "Generator",
    "S": "Strongpoint",
    "W": "Infantry",
    "D": "Dummy",
    "?": "Face down",
}
_TUNNELS = {"mouth": "Tunnel mouths", "deep": "Deep tunnels", "drilled": "Drilled mouths"}


def force(view: View, side: str, *, to_move: bool = False) -> list[Block]:
    counters = [each for each in view.counters.values() if each.side == side]
    reserve = [each for each in view.reserve if kind_of(each).side == side]
    rows = []
    for kind in KINDS.values():
        placed = [each for each in counters if each.kind is kind]
        waiting = id_ranges(each for each in reserve if each[0] == kind.letter)
        where = [", ".join(_places(view, placed)), waiting and f"in reserve: {waiting}"]
        if any(where):
            name = f"{_NAMES[kind.letter]} {_figures(kind)}".strip()
            rows.append((name, "; ".join(filter(None, where))))
    blocks: list[Block] = [Table(("", ""), tuple(rows))] if rows else []
    notes = [*(_able(view, side) if to_move and view.turn else ()), *_states(view, side)]
    if side == WEB:
        notes += _tunnels(view)
    if notes:
        blocks.append(Paragraph(" ".join(notes), "quiet"))
    return blocks or [Paragraph("Nothing is on the map.", "quiet")]


def _tunnels(view: View) -> list[str]:
    return [
        f"{name}: {listed(_with_ground(view, at) for at in hexes)}."
        for kind, name in _TUNNELS.items()
        if (hexes := sorted(at for at, tunnel in view.tunnels.items() if tunnel == kind))
    ]


def _with_ground(view: View, spot: Spot) -> str:
    """A hex's name, and its ground unless that is clear. A counter or a mouth may hide it."""
    ground = view.board.terrain.get(spot, "clear")
    return spot_name(spot) + (f"{NO_BREAK}({ground})" if ground != "clear" else "")


def _figures(kind: Kind) -> str:
    if not kind.is_unit:
        return ""
    strength = kind.strength if kind.range else f"({kind.strength})"
    return f"{strength}/{kind.range or '-'}/{kind.move}"


def _places(view: View, counters: Sequence[Counter]) -> Iterator[str]:
    if counters and counters[0].kind is UNKNOWN:
        spots = [each.spot for each in counters]
        for spot in sorted(set(spots)):
            count = spots.count(spot)
            yield spot_name(spot) + (f"{NO_BREAK}(x{count})" if count > 1 else "")
        return
    for each in counters:
        dust = f"{NO_BREAK}(DUST)" if each.dusted else ""
        yield f"{each.id}{NO_BREAK}{_with_ground(view, each.spot)}{dust}"


def _able(view: View, side: str) -> Iterator[str]:
    """For each phase, the units that can still act or those that cannot, whichever are fewer."""
    units = view.units(side)
    checks: list[tuple[Phase, Callable[[View, Counter], object], list[Counter]]] = [
        (PHASES[side, "move"], move_fault, [each for each in units if each.kind.move]),
        (PHASES[side, "fire"], firer_fault, [each for each in units if each.kind.range]),
    ]
    if side == UN:
        checks.append((Phase.UN_DASH, dash_fault, [each for each in units if each.kind is LIGHT]))
    for phase, fault, actors in checks:
        if view.phase > phase:
            continue
        then = as_in_phase(view, phase)
        unable = [each.id for each in actors if fault(then, then.counters[each.id])]
        able = [each.id for each in actors if each.id not in unable]
        if 0 < len(able) < len(unable):
            yield f"Can still {phase.step}: {id_ranges(able)}."
        elif unable:
            yield f"Cannot {phase.step} now: {id_ranges(unable)}."


def _aimed(drop: Drop) -> str:
    return ", ".join(f"{unit}{NO_BREAK}{hex_name(at)}" for unit, at in zip(*drop, strict=True))


def _states(view: View, side: str) -> Iterator[str]:
    own = [each for each in view.counters.values() if each.side == side]
    if side == UN and view.drops:
        yield f"Not landed yet: {'; '.join(map(_aimed, view.drops))}."
    groups = {
        "Face down": [each.id for each in own if each.hidden and each.kind is not UNKNOWN],
        **unit_groups(view, side),
    }
    yield from (f"{name}: {id_ranges(ids)}." for name, ids in groups.items() if ids)
    if lost := [each for each in view.dead if kind_of(each).side == side]:
        yield f"Lost, {counted(len(lost), 'counter')}: {id_ranges(lost)}."
