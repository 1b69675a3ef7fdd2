"""The kinds of event. An event's places are names of spots, such as "1009U".

`actors` and `targets` never name a counter that is face down to the event's audience.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from pbem.engine.events import Event, Weight
from pbem.engine.play import Play
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import Counter

MOVE, FLY, RETREAT = "move", "fly", "retreat"
"""The actor goes along the path in `places`. A dash is a MOVE."""

COMPEL = "compel"
"""The Web moves the target along the path in `places`."""

RIDE = "ride"
"""A lifter carries the target from the first place to the second."""

FIRE = "fire"
"""Places: where each actor stands, and last the target's spot."""

DROP, LAND = "drop", "land"
"""A drop is aimed, or lands. Places: the hex of each actor."""

SHIFT = "shift"
"""Places: where the first target was to land, and where it now will."""

ASSAULT, AVALANCHE, DEATH, REVEAL = "assault", "avalanche", "death", "reveal"
ENTER, TUNNEL, DRILL, DEMOLISH, GENERATOR = "enter", "tunnel", "drill", "demolish", "generator"
CONVERT, CAPTURE, DEPROGRAM = "convert", "capture", "deprogram"
"""These have one place. An attempt to change a unit's side is MAJOR only if it succeeds."""

PLACE, RETURN, DUST, DUST_CLEARS = "place", "return", "dust", "dust clears"
"""Places: the spot of each target. PLACE is at setup, and RETURN is for a converted unit."""

TURN, STANDING, NOTE, END = "turn", "standing", "note", "end"
"""No places. TURN opens each player-turn."""


def ends_of_attack(event: Event) -> list[str]:
    """The places of a FIRE event, with the target's first.

    Events logged before they had actors are already in that order.
    """
    places = list(event.places)
    return places[-1:] + places[:-1] if event.actors else places


_ID = attrgetter("id")


def tell(
    play: Play,
    text: str,
    kind: str,
    spots: Iterable[Spot],
    actors: Sequence[Counter] = (),
    targets: Sequence[Counter] = (),
    weight: Weight = Weight.ROUTINE,
) -> None:
    """Announce what face-up counters of one side did to others."""
    play.announce(
        text,
        kind,
        map(spot_name, spots),
        seat=actors[0].side if actors else "",
        actors=map(_ID, actors),
        targets=map(_ID, targets),
        weight=weight,
    )
