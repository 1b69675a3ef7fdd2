"""Examples of the UN's orders."""

from collections.abc import Iterator

from pbem.engine.report import Example
from pbem.engine.wording import counted
from pbem.games.olympica.board import hex_of
from pbem.games.olympica.counters import LIFTER, UN, in_order, kind_of
from pbem.games.olympica.position import View
from pbem.games.olympica.records import Drop
from pbem.games.olympica.report.field_orders import flights, marches, movers
from pbem.games.olympica.report.guide import Guide, nearest_first, objective, vacant
from pbem.games.olympica.rules.drops import DROP_SIZE, NEAR_GENERATOR, drop_fault
from pbem.games.olympica.rules.flight import evacuation_fault
from pbem.games.olympica.rules.movement import dash_fault
from pbem.games.olympica.rules.tunnels import drill_fault
from pbem.tabletop.hexes import hex_name

_SETUP_TIP = (
    "Units dropped now act freely on turn 1; those dropped later cannot move at once. The Web "
    f"may shift a drop that falls within {NEAR_GENERATOR} hexes of the generator. "
    "Each ? may be infantry, a strongpoint, a dummy or the generator."
)
_DROP_TIP = "A unit dropped now may fire but not move. One that lands on a Web counter assaults it."
_MOVE_TIP = (
    "Your units stop on entering an incline or a cliff, and a cliff kills on a 6. Moving onto an "
    "enemy is a close assault: strength does not count, and it turns up whatever is there."
)
_VARIANT_TIP = " A unit that loses one to Web infantry may rise again on the Web's side."
_STAND_OFF = 5
"""How far from the objective the example drop falls."""


def drop(view: View) -> Guide:
    reserve = in_order(each for each in view.reserve if kind_of(each).side == UN)
    examples = []
    if sample := len(reserve) >= DROP_SIZE and next(_drops(view, reserve), None):
        named = " ".join(f"{unit} {hex_name(hex_)}" for unit, hex_ in zip(*sample, strict=True))
        examples = [
            Example(f"DROP {named}", "three hexes that touch one another"),
            Example("DROP AUTO 1", "the judge makes one sensible drop"),
            Example("DROP AUTO", "or all that are left"),
        ]
    if view.options.swaps and not view.turn and not view.drops and "F" in view.scenario.un:
        examples.insert(0, Example("MIX 17 HEAVY 6 LIGHT", "change your infantry, before any drop"))
    left = counted(len(reserve) // DROP_SIZE, "drop")
    summary = f"You have {left} of three units left, to make now or in a later turn."
    return Guide(summary, examples, _DROP_TIP if view.turn else _SETUP_TIP)


def _drops(view: View, reserve: list[str]) -> Iterator[Drop]:
    board, aim = view.board, hex_of(objective(view))
    units = reserve[0], *reserve[len(reserve) // 2 :][:2]
    clear = set(vacant(view, board.grid.within(aim, _STAND_OFF))) - board.rough
    for hex_ in reversed(nearest_first(view, clear, aim)):
        for hexes in board.grid.triangles(hex_):
            if clear.issuperset(hexes) and not drop_fault(view, Drop(units, hexes)):
                yield Drop(units, hexes)


def move(view: View) -> Guide:
    units = movers(view)
    examples = [
        Example(f"EVACUATE {unit.id}", "fly the generator out, and win")
        for unit in units
        if unit.kind is LIFTER and not evacuation_fault(view, unit)
    ][:1]
    examples += marches(view, units) + flights(view, units)
    if not drill_fault(view):
        examples.append(Example("DRILL", "try to open the deep tunnel under the BOAR"))
    tip = _MOVE_TIP + _VARIANT_TIP * view.options.webmind
    return Guide("Each unit may move once.", examples, tip)


def dash(view: View) -> Guide:
    units = [unit for unit in view.units(UN) if not dash_fault(view, unit)]
    tip = "A dash comes after fire, so it can take a hex that your guns have just cleared."
    return Guide("Light infantry may move again.", marches(view, units, "DASH"), tip)
