"""Digging, drilling and demolishing tunnels (10.1, 10.2, 11.2, and the demolition option)."""

from pbem.engine.orders import Refused
from pbem.games.olympica.board import BELOW, Spot, Tunnel, hex_of, is_below, spot_name
from pbem.games.olympica.counters import LIFTER, STRONGPOINT, UN, WEB, Counter
from pbem.games.olympica.state import Position
from pbem.games.olympica.wording import spot_list
from pbem.tabletop.hexes import Hex, hex_name


def tunnel_fault(position: Position, hex_: Hex, kind: Tunnel) -> Refused | None:
    name = hex_name(hex_)
    if not position.tunnels_left:
        some = position.scenario.tunnels
        reason = "All your tunnels are placed." if some else "This scenario has no tunnels."
        return Refused(reason, "10.1" if some else "2", "Leave out the TUNNEL.")
    if hex_ in position.tunnels:
        return Refused(f"{name} already has a tunnel.", "10.1")
    if any(each.kind is STRONGPOINT for each in position.at(hex_)):
        return Refused(f"A tunnel cannot share {name} with a strongpoint.", "10.1")
    if kind == "mouth" and hex_ not in position.board.rough:
        return Refused(f"{name} is clear, and a mouth needs an incline or a cliff.", "10.1")
    if kind == "deep" and hex_ not in _beside_network(position):
        return Refused(f"{name} touches no mouth, nor a deep tunnel that leads to one.", "10.1")
    return None


def tunnel_sites(position: Position, kind: Tunnel) -> list[Hex]:
    if not position.tunnels_left:
        return []
    hexes = position.board.rough if kind == "mouth" else _beside_network(position)
    strongpoints = {each.spot for each in position.counters.values() if each.kind is STRONGPOINT}
    return sorted(
        hex_ for hex_ in hexes if hex_ not in position.tunnels and hex_ not in strongpoints
    )


def may_go_below(position: Position, hex_: Hex) -> list[Counter]:
    """The counters that a new tunnel here may take underground (10.2)."""
    held = position.unit_at(hex_, UN)
    own = [each for each in position.at(hex_) if each.side == WEB]
    return [] if held else [each for each in own if each.kind not in (LIFTER, STRONGPOINT)]


def deep_tunnels(position: Position) -> list[Hex]:
    return [hex_ for hex_, kind in position.tunnels.items() if kind == "deep"]


def open_mouths(position: Position) -> list[Hex]:
    """The tunnels that lead to the surface, drilled ones included."""
    return [hex_ for hex_, kind in position.tunnels.items() if kind != "deep"]


def network(position: Position, *starts: Hex) -> list[Hex]:
    """These tunnels, and all that are joined to them."""
    joined = list(starts)
    for hex_ in joined:
        around = position.board.grid.neighbours[hex_]
        joined += [each for each in around if each in position.tunnels and each not in joined]
    return joined


def _beside_network(position: Position) -> frozenset[Hex]:
    mouths = open_mouths(position)
    around = position.board.grid.neighbours
    return frozenset().union(*(around[hex_] for hex_ in network(position, *mouths)))


def drill_fault(position: Position) -> Refused | None:
    boar = position.counters.get("B1")
    if boar is None:
        return Refused("The BOAR is not on the map.", "11.2", "Only the BOAR drills.", ["B1"])
    if position.ledger.drilled:
        return Refused("The BOAR has already drilled.", "11.2", "It drills once a turn.")
    if boar.id in position.ledger.dropped:
        return Refused("The BOAR was dropped this turn.", "9.4", "It may drill next turn.")
    if position.tunnels.get(boar.spot) != "deep":
        deep = spot_list(deep_tunnels(position), "or")
        legal = f"Move it to {deep} first." if deep else "The Web has dug none."
        reason = f"There is no deep tunnel under the BOAR, in {spot_name(boar.spot)}."
        return Refused(reason, "11.2", legal, [boar.id])
    return None


def demolition_fault(position: Position, unit: Counter) -> Refused | None:
    hex_ = hex_of(unit.spot)
    ledger = position.ledger
    legal = "A unit that stays in one tunnel for the whole move phase may demolish it."
    if not position.options.demolition:
        return Refused("This game has no demolition.", "12", "It needs the option demolition=on.")
    if not unit.kind.is_unit or not is_below(unit.spot):
        return Refused(f"{unit.id} is not a unit in a tunnel.", "12", legal, [unit.id])
    if unit.id in ledger.moved:
        return Refused(f"{unit.id} moved this turn.", "12", legal)
    if unit.id in ledger.fired:
        return Refused(f"{unit.id} has already fired.", "12", "It demolishes instead of firing.")
    if _knows_generator_in(position, unit.side, hex_):
        reason = f"{hex_name(hex_)} is the generator's hex."
        return Refused(reason, "12", "Any other tunnel may be demolished.")
    mouths = [each for each in network(position, hex_) if position.tunnels[each] != "deep"]
    if mouths == [hex_]:
        reason = f"{hex_name(hex_)} is the last mouth of its tunnels."
        return Refused(reason, "12", "Another mouth must be left.", map(hex_name, position.tunnels))
    return None


def _knows_generator_in(position: Position, side: str, hex_: Hex) -> bool:
    # A face-down generator overhead does not stop the UN, or the refusal would tell (4.3).
    generator = position.counters.get("G")
    if generator is None or (generator.hidden and side == UN):
        return False
    return hex_of(generator.spot) == hex_


def demolition_exits(position: Position, unit: Counter) -> list[Spot]:
    """The free touching hexes, on either level, that the unit may step to."""
    around = position.board.grid.neighbours[hex_of(unit.spot)]
    spots = [*around, *(hex_ + BELOW for hex_ in around if hex_ in position.tunnels)]
    return [spot for spot in spots if position.is_free(spot, unit.side)]
