"""Dead Web infantry returns at the map's edge (9.7)."""

from typing import Literal

from pbem.games.olympica.counters import WEB, WEB_INFANTRY, in_order, kind_of
from pbem.games.olympica.position import Position
from pbem.tabletop.hexes import Hex

MOST_ENTRIES = 4


def returnable(position: Position) -> list[str]:
    return in_order(each for each in position.dead if kind_of(each) is WEB_INFANTRY)


def entries_left(position: Position) -> int:
    return MOST_ENTRIES - len(position.ledger.entered)


def entry_edge(position: Position) -> Literal["east", "west"]:
    return "east" if position.turn % 2 else "west"


def entry_hexes(position: Position) -> list[Hex]:
    edge = position.board.edge(entry_edge(position))
    return [hex_ for hex_ in edge if position.is_free(hex_, WEB)]
