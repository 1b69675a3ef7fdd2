"""Examples of the Web's orders."""

from collections.abc import Iterator

from pbem.engine.report import Example
from pbem.engine.wording import counted
from pbem.games.olympica.board import hex_of, spot_name
from pbem.games.olympica.counters import GENERATOR, UN, WEB, in_order, kind_of
from pbem.games.olympica.position import View
from pbem.games.olympica.report.field_orders import flights, marches, movers
from pbem.games.olympica.report.guide import Guide, front_first, nearest_first, objective, vacant
from pbem.games.olympica.report.phrases import roster, some
from pbem.games.olympica.rules.compulsion import STEPS, compel_fault, compulsions
from pbem.games.olympica.rules.placement import place_fault
from pbem.games.olympica.rules.reinforcements import (
    entries_left,
    entry_edge,
    entry_hexes,
    returnable,
)
from pbem.games.olympica.rules.tunnels import may_go_below, tunnel_sites
from pbem.tabletop.hexes import hex_name

_SETUP_TIP = (
    "The UN sees each face-down counter only as ?, so a dummy looks like the generator. "
    "Strongpoints never move but fire far. The quickest start is PLACE AUTO, then DONE."
)
_COMPEL_TIP = "Pull a unit away from the generator, or walk it over cliffs: each kills on a 6."
_TUNNEL_TIP = (
    "Nothing can fire into a deep tunnel, and infantry below a mouth is doubled. "
    "Dig under the generator and take it below."
)
_MOVE_TIP = (
    "Your infantry ignores terrain, but a counter that moves or fires turns face up. Moving onto "
    "an enemy is a close assault, where strength does not count: infantry can beat a tank."
)
_VARIANT_TIP = " What it beats, it may convert."


def unplaced(view: View) -> list[str]:
    return in_order(each for each in view.reserve if kind_of(each).side == WEB)


def setup(view: View) -> Guide:
    examples = [*_placements(view)]
    if unplaced(view):
        examples.append(Example("PLACE AUTO", "the judge places whatever is left"))
    if view.options.swaps and not view.swap and not view.counters and view.scenario.tunnels:
        examples.insert(0, Example("SWAP INFANTRY", "or STRONGPOINT: trade for more of that kind"))
    zone = some([hex_name(hex_) for hex_ in view.board.zone], 24)
    summary = f"The generator goes in the zone ({zone}), and the rest anywhere."
    return Guide(summary, examples, _SETUP_TIP if view.scenario.face_down else "")


def _placements(view: View) -> Iterator[Example]:
    aim = hex_of(objective(view))
    free = nearest_first(view, vacant(view, view.board.grid.within(aim, 3)), aim)
    left = unplaced(view)
    for kind in dict.fromkeys(map(kind_of, left)):
        ids = [each for each in left if kind_of(each) is kind][: 3 if kind.move else 1]
        hexes = [hex_ for hex_ in free if not place_fault(view, ids[0], hex_)][: len(ids)]
        free = [hex_ for hex_ in free if hex_ not in hexes]
        if len(hexes) > 1:
            order = f"PLACE {kind.letter} {' '.join(map(hex_name, hexes))}"
            yield Example(order, f"the next {len(hexes)} {kind.name}")
        elif hexes:
            note = f"{'the' if kind is GENERATOR else 'one'} {kind.name}"
            yield Example(f"PLACE {ids[0]} {hex_name(hexes[0])}", note)


def compel(view: View) -> Guide:
    summary = f"You may move one UN unit up to {STEPS} hexes."
    for unit in front_first(view, view.units(UN)):
        if not compel_fault(view, unit) and (ends := vacant(view, compulsions(view, unit))):
            end = nearest_first(view, ends, objective(view))[-1]
            example = Example(f"COMPEL {unit.id} {spot_name(end)}", "away from the generator")
            return Guide(summary, [example], _COMPEL_TIP)
    return Guide(summary, [])


def tunnel(view: View) -> Guide:
    aim = objective(view)
    mouths = nearest_first(view, tunnel_sites(view, "mouth"), aim)[:1]
    deep = [hex_ for hex_ in tunnel_sites(view, "deep") if hex_ not in mouths]
    examples = []
    for hex_ in nearest_first(view, deep, aim)[:1]:
        ids = " ".join(in_order(each.id for each in may_go_below(view, hex_)))
        order = f"TUNNEL {hex_name(hex_)} DEEP" + (f" BELOW {ids}" if ids else "")
        examples.append(Example(order, "next to a tunnel; BELOW takes counters down"))
    examples += [Example(f"TUNNEL {hex_name(at)} MOUTH", "on an incline or cliff") for at in mouths]
    return Guide(f"You have {counted(view.tunnels_left, 'tunnel')} to dig.", examples, _TUNNEL_TIP)


def reinforce(view: View) -> Guide:
    dead = returnable(view) if entries_left(view) else []
    hexes = nearest_first(view, entry_hexes(view), objective(view)) if dead else []
    examples = [Example(f"ENTER {dead[0]} {hex_name(hex_)}") for hex_ in hexes[:1]]
    count = min(len(dead), entries_left(view))
    summary = f"Up to {count} of {roster(dead)} may return on the {entry_edge(view)} edge."
    return Guide(summary, examples, "They may move on at once, less one hex for entering.")


def move(view: View) -> Guide:
    units = movers(view)
    tip = _MOVE_TIP + _VARIANT_TIP * view.options.webmind
    return Guide("Each unit may move once.", marches(view, units) + flights(view, units), tip)
