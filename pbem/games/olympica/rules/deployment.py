"""Bringing counters onto the map: setup (3.1), drops (9.1, 9.3) and reinforcements (9.7)."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import (
    GENERATOR,
    HEAVY,
    LIGHT,
    STRONGPOINT,
    UN,
    WEB,
    WEB_INFANTRY,
    Counter,
    in_order,
    kind_of,
    numbered,
)
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.rules.movement import FRAGILE
from pbem.games.olympica.state import Drop, Position
from pbem.games.olympica.wording import nearest, some_of, spot_list
from pbem.tabletop.hexes import Hex


def place_fault(position: Position, counter_id: str, spot: Spot) -> Refused | None:
    """Why a counter cannot be set up on this spot of the map. It may be placed more than once."""
    kind = kind_of(counter_id)
    name = spot_name(spot)
    board = position.board
    if kind is GENERATOR and spot not in board.zone:
        legal = f"Place it on the surface of {nearest(board, board.zone, spot)}."
        return Refused(f"{name} is outside the zone of uncertainty.", "3.1", legal)
    if kind is STRONGPOINT and hex_of(spot) in position.tunnels:
        return Refused(
            f"A strongpoint cannot share {name} with a tunnel.", "3.1", "Choose another hex."
        )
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


DROP_SIZE = 3
NEAR_GENERATOR = 2
LONGEST_SHIFT = 3


class Shift(NamedTuple):
    old: Drop
    new: Drop


def taken_hexes(position: Position) -> set[Hex]:
    """Where no drop may fall: on UN units and other drops."""
    taken = {each.spot for each in position.units(UN) if each.spot < BELOW}
    for drop in position.drops:
        taken.update(drop.hexes)
    return taken


def triangles(position: Position, hex_: Hex) -> list[tuple[Hex, Hex, Hex]]:
    """The free triangles that start with this hex."""
    taken = taken_hexes(position)
    return [each for each in position.board.grid.triangles(hex_) if taken.isdisjoint(each)]


def reserve_fault(position: Position, units: tuple[str, ...]) -> Refused | None:
    for index, unit in enumerate(units):
        if unit in units[:index]:
            return Refused(f"{unit} is named twice.", "9.1", "A drop is three different units.")
        if unit not in position.reserve:
            left = [each for each in position.reserve if each[0] == unit[0]] or position.reserve
            legal = f"You can still drop {some_of(left)}." if left else "All have been dropped."
            return Refused(f"{unit} is not waiting to be dropped.", "9.1", legal)
    return None


def drop_fault(position: Position, drop: Drop) -> Refused | None:
    """Why a drop is illegal, if it is. Its hexes must be on the map."""
    if fault := reserve_fault(position, drop.units):
        return fault
    board = position.board
    taken = taken_hexes(position)
    for unit, hex_ in zip(drop.units, drop.hexes, strict=True):
        if is_below(hex_):
            return Refused(f"{spot_name(hex_)} is underground.", "9.1", "Drop on the surface.")
        if hex_ in taken:
            reason = f"{spot_name(hex_)} already holds a UN unit or another drop."
            return Refused(reason, "9.1", "Choose three hexes free of both.")
        if kind_of(unit) in FRAGILE and hex_ in board.rough:
            ground = position.board.rough_kind(hex_)
            reason = f"{spot_name(hex_)} is {ground}, which would destroy {unit}."
            return Refused(reason, "5.5", f"Give {unit} a clear hex.")
    if any(board.distance(*pair) != 1 for pair in combinations(drop.hexes, 2)):
        free = triangles(position, drop.hexes[0])
        legal = f"Try {spot_list(free[0])}." if free else "Choose a triangle of free hexes."
        return Refused(f"{spot_list(drop.hexes)} do not all touch one another.", "9.1", legal)
    return None


def can_be_shifted(position: Position, drop: Drop) -> bool:
    generator = position.counters.get("G")
    if generator is None or position.silenced:
        return False
    distance = position.board.distance
    return any(distance(hex_, generator.spot) <= NEAR_GENERATOR for hex_ in drop.hexes)


def shifts(position: Position) -> list[Shift]:
    """Every legal shift of every waiting drop. Only the Web can know them."""
    enemies = position.enemy_spots(UN)
    found = []
    for old in position.drops:
        slides = list(_slides(position, old))
        clean = [new for new in slides if enemies.isdisjoint(new.hexes)]
        found += [Shift(old, new) for new in clean or slides]
    return found


def has_shift(position: Position) -> bool:
    return any(any(_slides(position, drop)) for drop in position.drops)


def _slides(position: Position, drop: Drop) -> Iterator[Drop]:
    """Where a drop could be shifted to, on enemies or not."""
    if not can_be_shifted(position, drop):
        return
    grid = position.board.grid
    first, second, third = drop.hexes
    taken = taken_hexes(position).difference(drop.hexes)
    for end in grid.within(first, LONGEST_SHIFT):
        one = grid.slide(second, first, end)
        other = grid.slide(third, first, end)
        if one and other and end != first and taken.isdisjoint((end, one, other)):
            yield Drop(drop.units, (end, one, other))


MOST_ENTRIES = 4


def returnable(position: Position) -> list[str]:
    return in_order([each for each in position.dead if each[0] == WEB_INFANTRY.letter])


def entries_left(position: Position) -> int:
    return MOST_ENTRIES - len(position.ledger.entered)


def entry_edge(position: Position) -> Literal["east", "west"]:
    return "east" if position.turn % 2 else "west"


def is_entry_hex(position: Position, spot: Spot) -> bool:
    return spot in position.board.edge(entry_edge(position)) and position.is_free(spot, WEB)


def entry_hexes(position: Position) -> list[Hex]:
    edge = position.board.edge(entry_edge(position))
    return [hex_ for hex_ in edge if hex_ not in position.stacks or is_entry_hex(position, hex_)]


def assume_landed(view: Position) -> None:
    """Change a view as if the waiting drops had landed where they were aimed."""
    for drop in view.drops:
        for unit, hex_ in zip(drop.units, drop.hexes, strict=True):
            view.put(Counter(unit, UN, hex_))
            view.ledger.dropped.append(unit)
    view.drops.clear()


def drop_hexes(position: Position, begun: Drop, unit: str) -> Iterator[Hex]:
    """Where a unit can join a drop of fewer than three, so that the drop can still be completed."""
    board = position.board
    taken = taken_hexes(position)
    others = [each for each in position.reserve if each != unit and each not in begun.units]
    fit_for_rough = sum(kind_of(each) not in FRAGILE for each in others)
    for hex_ in board.grid.neighbours[begun.hexes[0]] if begun.hexes else board.grid.hexes:
        if hex_ in begun.hexes or (kind_of(unit) in FRAGILE and hex_ in board.rough):
            continue
        hexes = {*begun.hexes, hex_}
        if any(
            taken.isdisjoint(triangle)
            and hexes.issubset(triangle)
            and len(board.rough.intersection(triangle) - hexes) <= fit_for_rough
            for triangle in board.grid.triangles(hex_)
        ):
            yield hex_


UN_INFANTRY = 23
"""How many units a MIX divides into heavy and light."""


def swap_fault(position: Position, gain: str) -> Refused | None:
    if fault := _swaps_fault(position, "SWAP"):
        return fault
    if position.swap:
        return Refused("You have already swapped.", "12", "UNDO takes the first swap back.")
    if position.tunnels_left + SWAPS[gain]["tunnels"] < 0:
        return Refused("On this map you do not have two tunnels to give.", "12", "Leave it out.")
    return None


def mix_fault(position: Position, heavy: int, light: int) -> Refused | None:
    if fault := _swaps_fault(position, "MIX"):
        return fault
    if heavy + light != UN_INFANTRY:
        legal = f"The two numbers must add up to {UN_INFANTRY}."
        return Refused(f"That is {heavy + light} units.", "12", legal)
    infantry = numbered(HEAVY, heavy) + numbered(LIGHT, light)
    dropped = position.falling.values()
    if lacking := [it for it in dropped if kind_of(it).is_infantry and it not in infantry]:
        reason = f"That mix has no {listed(lacking, 'or')}, which you have dropped."
        return Refused(reason, "12", "UNDO the drops, and MIX first.")
    return None


def _swaps_fault(position: Position, verb: str) -> Refused | None:
    if position.options.swaps and position.options.scenario != "intro":
        return None
    legal = "It needs the option swaps=on, and a scenario other than intro."
    return Refused(f"This game has no {verb}.", "12", legal)
