"""The sequence of play (3.3)."""

from enum import IntEnum, auto


class Phase(IntEnum):
    """In order of play, so phases compare. Setup comes once, and the rest every turn."""

    WEB_SETUP = auto()
    UN_SETUP = auto()
    WEB_COMPEL = auto()
    WEB_TUNNEL = auto()
    WEB_REINFORCE = auto()
    WEB_MOVE = auto()
    WEB_FIRE = auto()
    WEB_DUST = auto()
    UN_DROP = auto()
    UN_MOVE = auto()
    UN_FIRE = auto()
    UN_DUST = auto()
    UN_DASH = auto()

    def __init__(self, _: int) -> None:
        side, step = self._name_.lower().split("_")
        self.side: str = side
        self.step: str = step
        """The rules' id for it: "setup", "compel", "move"…"""


PHASES = {(phase.side, phase.step): phase for phase in Phase}
"""By side and id, as in PHASES["un", "fire"]."""
