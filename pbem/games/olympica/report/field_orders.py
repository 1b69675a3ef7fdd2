"""Examples of the orders that both sides give: moving, flying, firing and placing."""

from collections.abc import Iterator, Sequence

from pbem.engine.orders import Refused
from pbem.engine.report import Example
from pbem.games.olympica.board import Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import LIFTER, UN, Counter
from pbem.games.olympica.position import View
from pbem.games.olympica.report.attacks import Attack, worth_suggesting
from pbem.games.olympica.report.guide import Guide, front_first, nearest_first, objective, vacant
from pbem.games.olympica.report.phrases import percent, some
from pbem.games.olympica.rules.flight import Leg, Load, Unload, plan_flight, ride_fault
from pbem.games.olympica.rules.movement import Path, move_fault, reach
from pbem.games.olympica.rules.tunnels import demolition_exits, demolition_fault
from pbem.games.olympica.webmind.chances import web_chance
from pbem.games.olympica.webmind.deprogramming import deprogram_modifiers, deprogram_pairs
from pbem.games.olympica.webmind.placing import placing_hexes

_FIRE_TIP = (
    "Add up your firers' CS against the target's: below 2:1 you risk more than you gain. "
    "Units may fire after moving. Tanks and strongpoints risk nothing against infantry."
)


def movers(view: View) -> list[Counter]:
    return [unit for unit in view.units(view.viewer) if not move_fault(view, unit)]


def marches(view: View, units: Sequence[Counter], verb: str = "MOVE") -> list[Example]:
    """One each, where there is one, of a plain move, an assault and a way underground."""
    found: dict[str, Example] = {}
    for unit in front_first(view, (each for each in units if each.kind is not LIFTER)):
        if "move" in found and ("assault" in found or not _near_enemy(view, unit)):
            continue
        for sort, path, note in _samples(view, unit, dash=verb == "DASH"):
            # A unit moves once, so no two examples share one.
            if sort not in found:
                found[sort] = Example(f"{verb} {unit.id} {spot_name(path[-1])}", note)
                break
    return [found[sort] for sort in ("move", "below", "assault") if sort in found]


def _near_enemy(view: View, unit: Counter) -> bool:
    near = view.board.grid.within(hex_of(unit.spot), unit.kind.move)
    return any(view.has_enemy(hex_, unit.side) for hex_ in near if hex_ in view.stacks)


def _samples(view: View, unit: Counter, dash: bool) -> Iterator[tuple[str, Path, str]]:
    paths = reach(view, unit, dash)
    ends = nearest_first(view, paths, objective(view))
    for end in ends:
        if view.has_enemy(end, unit.side) and unit.kind.is_infantry:
            foes = some([each.label for each in view.at(end) if each.side != unit.side])
            yield "assault", paths[end], f"a close assault on {foes}"
            break
    free = [end for end in vacant(view, ends) if end not in view.board.cliffs]
    for end in [end for end in free if not is_below(end)][:1]:
        yield "move", paths[end], "the judge finds the path, or add VIA and hexes"
    for end in [end for end in free if is_below(end)][:1]:
        yield "below", paths[end], "into the tunnel"


def flights(view: View, units: Sequence[Counter]) -> list[Example]:
    """The first lifter brings up the rearmost unit that it can, or else flies alone."""
    lifter = next((each for each in units if each.kind is LIFTER), None)
    if lifter is None:
        return []
    aim, board = objective(view), view.board
    clear = (hex_ for hex_ in board.grid.within(hex_of(aim), 4) if hex_ not in board.rough)
    pads = nearest_first(view, vacant(view, clear), lifter.spot)[:2]
    riders = [each for each in view.units(lifter.side) if not ride_fault(view, lifter, each)]
    for rider in reversed(front_first(view, riders)[-3:]) if len(pads) == 2 else ():
        legs: list[Leg] = [rider.spot, Load((rider.id,)), pads[1], Unload((rider.id,)), pads[0]]
        if _can_fly(view, lifter, legs):
            start, (end, drop_off) = spot_name(rider.spot), map(spot_name, pads)
            order = f"FLY {lifter.id} {start} LOAD {rider.id} {drop_off} UNLOAD {rider.id} {end}"
            return [Example(order, f"carry {rider.id}, then set down in a hex of its own")]
    ends: list[Spot] = nearest_first(view, vacant(view, reach(view, lifter)), aim)
    return [Example(f"FLY {lifter.id} {spot_name(end)}", "fly empty") for end in ends[:1]]


def _can_fly(view: View, lifter: Counter, legs: list[Leg]) -> bool:
    try:
        plan_flight(view, lifter, legs)
    except Refused:
        return False
    return True


def fire(view: View, best: Attack | None) -> Guide:
    summary, examples = "Any number of units may join in one attack.", []
    if best:
        guess = ", if it is infantry" if best.target.hidden else ""
        if worth_suggesting(view, best):
            examples.append(Example(best.order, f"at {best.column}{guess}"))
        else:
            summary = "No attack looks worth its risk. To make one anyway, write FIRE for ODDS."
        examples.append(Example(best.order.replace("FIRE", "ODDS"), "only asks for the chances"))
    examples += [*_demolitions(view)][:1]
    return Guide(summary, examples, _FIRE_TIP)


def _demolitions(view: View) -> Iterator[Example]:
    for unit in view.units(view.viewer) if view.options.demolition else ():
        if not demolition_fault(view, unit):
            for end in vacant(view, demolition_exits(view, unit))[:1]:
                note = "instead of firing, try to bring its tunnel down and step out"
                yield Example(f"DEMOLISH {unit.id} {spot_name(end)}", note)


def dust(view: View) -> Guide:
    examples = []
    for pending in view.victims.pending:
        if pending.side == view.viewer and (hexes := vacant(view, placing_hexes(view, pending))):
            first, *others = map(spot_name, hexes)
            note = f"or {some(others)}; " if others else ""
            examples.append(Example(f"PLACE {pending.unit} {first}", f"{note}else the judge picks"))
    pairs = deprogram_pairs(view) if view.viewer == UN else []
    for unit_id, helper in {unit.id: helper for unit, helper in pairs}.items():
        chance = percent(1 - web_chance(*deprogram_modifiers(unit_id)))
        note = f"{chance} to win it back, if {helper.id} stays put; one try a game"
        examples.append(Example(f"DEPROGRAM {unit_id} WITH {helper.id}", note))
    return Guide("Your DUST clears, and units change sides.", examples)
