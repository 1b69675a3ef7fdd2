"""What an event leaves for the picture, written into its places."""

from collections.abc import Iterable
from typing import Literal

from pbem.engine.events import Event
from pbem.tabletop.squares import Square, square_name

ACTION = "action"
"""The kind of an event that has marks."""

Mark = Literal["path", "shot", "fallen"]


def mark(what: Mark, *squares: Square) -> str:
    return " ".join([what, *map(square_name, squares)])


def marks(events: Iterable[Event], what: Mark) -> list[list[Square]]:
    places = (place.split() for event in events if event.kind == ACTION for place in event.places)
    return [list(map(int, squares)) for name, *squares in places if name == what]
