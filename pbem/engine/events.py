"""What happened, and who may hear of it."""

from dataclasses import dataclass
from enum import IntEnum

from pbem.engine.dice import Roll

WATCHER = "*watcher"
"""The viewer who knows only what every seat knows."""

ALL_SEEING = "*all"
"""The viewer who knows everything: a finished game's replay, or a moderator."""

SPEECH = "speech"
"""The kind of an event whose text a person wrote. It is mailed at once, as a quotation."""


class Weight(IntEnum):
    """How much an event matters to someone who has only a moment to read."""

    ROUTINE = 0
    """A move, a miss, the start of a phase."""
    NOTABLE = 1
    """A piece is hurt, revealed or driven back, or a place changes."""
    MAJOR = 2
    """A loss, a conversion, a discovery, points scored, the end of the game."""


@dataclass(slots=True, unsafe_hash=True)
class Event:
    """Something that happened. Every field is shown to the whole audience.

    `text` is for people. Code reads the other fields, and never the text.
    An event is never changed. It is not frozen, only because that makes it slow to build.
    """

    text: str
    audience: tuple[str, ...] | None
    """The seats that hear of it. None is everybody, watchers included."""
    kind: str = ""
    """The game's own tag, such as "move" or "fire", for drawing and counting."""
    places: tuple[str, ...] = ()
    """Where it happened, one place a string, from start to end: a path, or a shot's two ends."""
    rolls: tuple[Roll, ...] = ()
    seat: str = ""
    """The seat whose piece or order did it. Empty for what the rules do by themselves."""
    actors: tuple[str, ...] = ()
    """The pieces that did it, or the speaker, by the names that the audience knows."""
    targets: tuple[str, ...] = ()
    """The pieces that it was done to, by the names that the audience knows."""
    weight: Weight = Weight.ROUTINE

    @property
    def speaker(self) -> str:
        """Who wrote a SPEECH. Older games and logs name the speaker in `places`."""
        return " ".join(self.actors or self.places)

    def reaches(self, viewer: str) -> bool:
        return self.audience is None or viewer in self.audience or viewer == ALL_SEEING
