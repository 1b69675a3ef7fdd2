"""Who may fire, and at what (6.1, 6.7, 10.5, 10.6, 11.2, and the umbrella option)."""

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import (
    ENEMY,
    STRONGPOINT,
    TANK,
    WEB,
    WEB_INFANTRY,
    Counter,
    Kind,
    in_order,
    kind_of,
)
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.state import Position
from pbem.games.olympica.wording import about, nearest, with_kind
from pbem.tabletop.hexes import Hex

_PROTECTORS = (TANK, STRONGPOINT)


def known_target(position: Position, side: str, spot: Spot) -> Counter | None:
    """The face-up enemy unit there."""
    unit = position.unit_at(spot, ENEMY[side])
    return None if unit is None or unit.hidden else unit


def possible_units(view: Position, side: str, spot: Spot) -> list[Counter]:
    """The enemy unit there, or each kind of unit that a face-down counter there might be."""
    if unit := known_target(view, side, spot):
        return [unit]
    if not any(each.hidden and each.side != side for each in view.at(spot)):
        return []
    # Strongpoints and tunnels never share a hex (3.1, 10.1).
    kinds = [WEB_INFANTRY] if hex_of(spot) in view.tunnels else [WEB_INFANTRY, STRONGPOINT]
    unseen = unseen_kinds(view)
    return [Counter(f"{kind.letter}0", WEB, spot, hidden=True) for kind in kinds if kind in unseen]


def unseen_kinds(view: Position) -> set[Kind]:
    """The kinds of Web counter that may still be face down, for all that the UN has seen."""
    face_up = (each.id for each in view.counters.values() if not each.hidden)
    seen = {each for each in (*face_up, *view.dead) if kind_of(each).side == WEB}
    swaps = ("", *SWAPS) if view.options.swaps else ("",)
    armies = [set(view.scenario.web_counters(swap)) for swap in swaps]
    fitting = [army for army in armies if seen <= army] or armies
    return {kind_of(each) for army in fitting for each in army - seen}


def firer_fault(position: Position, unit: Counter) -> Refused | None:
    if not unit.kind.range:
        legal = "Infantry, tanks and strongpoints fire."
        return Refused(f"{with_kind(unit.id)} never fires.", "1.1", legal)
    if unit.id in position.ledger.fired:
        return Refused(f"{unit.id} has already fired.", "6.1", "A unit fires once a phase.")
    if rule := _no_fire_rule(position, unit.spot):
        reason = f"{unit.id} is in a {position.tunnels[hex_of(unit.spot)]} tunnel and cannot fire."
        return Refused(
            reason,
            rule,
            "A unit underground can fire only from a mouth that was not drilled.",
            [unit.id],
        )
    return None


def target_fault(position: Position, side: str, spot: Spot) -> Refused | None:
    name = spot_name(spot)
    stack = position.at(spot)
    if friend := position.unit_at(spot, side):
        reason = f"Your own {friend.id} is in {name}."
        return Refused(reason, "6.7", _instead(position, side, spot), about(friend))
    if all(counter.side == side for counter in stack):
        reason = f"There is no enemy counter in {name}."
        return Refused(reason, "6.7", _instead(position, side, spot), [name])
    if rule := _no_fire_rule(position, spot):
        reason = f"{name} is a {position.tunnels[hex_of(spot)]} tunnel, which no fire reaches."
        return Refused(reason, rule, "MOVE a unit into it to assault.", [name])
    if position.options.umbrella and (shields := _shields(position, side, spot)):
        reason = f"{name} is under the umbrella of {listed(shields)}."
        guards = about(*(position.counters[each] for each in shields))
        return Refused(reason, "12", f"Fire on {listed(shields)} first.", guards)
    return None


def fire_fault(position: Position, unit: Counter, spot: Spot) -> Refused | None:
    """Why this firer cannot fire on this spot, if it cannot."""
    distance = position.board.distance(unit.spot, spot)
    if distance > unit.kind.range:
        reason = f"{spot_name(spot)} is {distance} hexes from {unit.id}"
        reason = f"{reason}, whose range is {unit.kind.range}."
        return Refused(reason, "6.1", _in_range(position, unit), [unit.id])
    if _covered(position, unit, spot):
        above = spot_name(hex_of(spot))
        reason = f"While {above} is occupied, {spot_name(spot)} can be fired on only from there."
        return Refused(reason, "10.6", f"Clear {above} first.", [unit.id, above])
    return None


def targets(position: Position, side: str) -> dict[Spot, list[Counter]]:
    """Each spot that can be fired on now, with every unit that can still do so."""
    spots = target_spots(position, side)
    hexes = {spot % BELOW for spot in spots}
    in_range: dict[Hex, list[Counter]] = {}
    fired = position.ledger.fired
    disc = position.board.grid.disc
    for unit in position.units(side):
        if not unit.kind.range or unit.id in fired:
            continue
        if unit.spot < BELOW or not _no_fire_rule(position, unit.spot):
            for hex_ in hexes & disc(unit.spot % BELOW, unit.kind.range):
                in_range.setdefault(hex_, []).append(unit)
    found = {}
    for spot in spots:
        firers = in_range.get(spot % BELOW)
        if firers and spot >= BELOW:
            firers = [unit for unit in firers if not _covered(position, unit, spot)]
        # Only a tunnel or an umbrella can protect a spot of `target_spots`.
        if firers and (spot >= BELOW or position.options.umbrella):
            firers = None if target_fault(position, side, spot) else firers
        if firers:
            found[spot] = firers
    return found


def target_spots(position: Position, side: str) -> list[Spot]:
    """Each spot with an enemy counter and no friendly unit, in range or not."""
    spots = {each.spot for each in position.counters.values() if each.side != side}
    return sorted(spots.difference([unit.spot for unit in position.units(side)]))


def is_open_to_fire(position: Position, spot: Spot) -> bool:
    """Whether fire can reach this spot and leave it."""
    return not _no_fire_rule(position, spot)


def _no_fire_rule(position: Position, spot: Spot) -> str:
    """The rule that keeps fire from going into or out of this spot, or ""."""
    tunnel = position.tunnels.get(spot - BELOW)
    return "10.5" if tunnel == "deep" else "11.2" if tunnel == "drilled" else ""


def _covered(position: Position, firer: Counter, spot: Spot) -> bool:
    if not is_below(spot) or firer.spot == hex_of(spot):
        return False
    return any(each.hidden or each.kind.is_unit for each in position.at(hex_of(spot)))


def _shields(position: Position, side: str, spot: Spot) -> list[str]:
    # A face-down strongpoint is shielded like any other "?", or the refusal would tell (4.3).
    target = known_target(position, side, spot)
    if target and target.kind in _PROTECTORS:
        return []
    return in_order(
        guard.id
        for hex_ in position.board.grid.neighbours[hex_of(spot)]
        for level in (hex_, hex_ + BELOW)
        if (guard := known_target(position, side, level)) and guard.kind in _PROTECTORS
        if guard.id not in position.ledger.fired_on and not _no_fire_rule(position, level)
    )


def _instead(position: Position, side: str, wanted: Spot) -> str:
    choices = nearest(position.board, target_spots(position, side), wanted)
    return f"Enemy counters are in {choices}." if choices else "The enemy has none on the map."


def _in_range(position: Position, unit: Counter) -> str:
    spots = [
        spot
        for spot in target_spots(position, unit.side)
        if position.board.distance(unit.spot, spot) <= unit.kind.range
        and not (_covered(position, unit, spot) or target_fault(position, unit.side, spot))
    ]
    choices = nearest(position.board, spots, unit.spot)
    return f"{unit.id} can fire on {choices}." if choices else f"{unit.id} has no target."
