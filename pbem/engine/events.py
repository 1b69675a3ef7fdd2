"""What happened, and who may hear of it."""

from dataclasses import dataclass

from pbem.engine.dice import Roll

WATCHER = "*watcher"
"""The viewer who knows only what every seat knows."""

ALL_SEEING = "*all"
"""The viewer who knows everything: a finished game's replay, or a moderator."""

SPEECH = "speech"
"""The kind of an event whose text a person wrote. Its one place names the author.
It is mailed at once, and set off as a quotation."""


@dataclass(frozen=True, slots=True)
class Event:
    text: str
    audience: tuple[str, ...] | None
    """The seats that hear of it. None is everybody, watchers included."""
    kind: str = ""
    """The game's own tag, such as "move" or "fire", for drawing and counting."""
    places: tuple[str, ...] = ()
    """Where it happened, such as a path, for drawing."""
    rolls: tuple[Roll, ...] = ()

    def reaches(self, viewer: str) -> bool:
        return self.audience is None or viewer in self.audience or viewer == ALL_SEEING
