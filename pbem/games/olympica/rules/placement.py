"""Where the Web may set up (3.1)."""

from pbem.engine.orders import Refused
from pbem.games.olympica.board import Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import GENERATOR, STRONGPOINT, WEB, in_order, kind_of
from pbem.games.olympica.position import Position
from pbem.games.olympica.wording import nearest, spot_list


def place_fault(position: Position, counter_id: str, spot: Spot) -> Refused | None:
    """The spot must be on the map. A counter that is already placed may be placed again."""
    kind, name, board = kind_of(counter_id), spot_name(spot), position.board
    if kind is GENERATOR and spot not in board.zone:
        legal = f"Place it on the surface of {nearest(board, board.zone, spot)}."
        return Refused(f"{name} is outside the zone of uncertainty.", "3.1", legal)
    if kind is STRONGPOINT and hex_of(spot) in position.tunnels:
        return Refused(f"A strongpoint cannot share {name} with a tunnel.", "3.1", "Move it aside.")
    if is_below(spot) and (kind is STRONGPOINT or hex_of(spot) not in position.tunnels):
        mouths = spot_list(position.tunnels, "or")
        legal = f"Infantry and dummies may start below {mouths}." if mouths else "Leave out the U."
        return Refused(f"There is no tunnel in {spot_name(hex_of(spot))}.", "3.1", legal)
    unit = position.unit_at(spot, WEB)
    if kind.is_unit and unit and unit.id != counter_id:
        legal = "A hex takes one unit, and any number of dummies."
        return Refused(f"{unit.id} is already in {name}.", "5.2", legal)
    kinds = [kind, *(each.kind for each in position.at(spot))]
    if GENERATOR in kinds and STRONGPOINT in kinds:
        reason = f"A strongpoint cannot share {name} with the generator."
        return Refused(reason, "3.1", "Infantry can. Put the strongpoint beside it.")
    return None


def unplaced(position: Position) -> list[str]:
    return in_order([each for each in position.reserve if kind_of(each).side == WEB])
