"""What is still to be settled before play goes on. Some of it is put to a player as a question."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pbem.games.olympica.board import Spot
from pbem.tabletop.hexes import Hex


@dataclass(frozen=True)
class AskShift:
    """The Web may shift one of the waiting drops (9.3)."""

    side: str = "web"
    kind: Literal["shift"] = "shift"


@dataclass(frozen=True)
class AskRetreat:
    """`side` chooses where its enemy's unit retreats (8.1)."""

    side: str
    unit: str
    kind: Literal["retreat"] = "retreat"


@dataclass(frozen=True)
class AskLosses:
    """`side` gives up some of `firers`, worth at least `owed` printed CS (6.4)."""

    side: str
    firers: tuple[str, ...]
    owed: int
    kind: Literal["losses"] = "losses"


@dataclass(frozen=True)
class AskConvert:
    """The Web may try to convert a unit that `victor` has just beaten (Webmind 1.3)."""

    unit: str
    victor: str
    """"" if it died too."""
    spot: Spot
    side: str = "web"
    kind: Literal["convert"] = "convert"


@dataclass(frozen=True)
class Landing:
    """A dropped unit has yet to face its avalanche and assault (9.2)."""

    unit: str
    hex: Hex
    kind: Literal["landing"] = "landing"


@dataclass(frozen=True)
class FirstTurn:
    """Setup ends when its drops have landed (3.2)."""

    kind: Literal["first turn"] = "first turn"


Question = AskShift | AskRetreat | AskLosses | AskConvert
Step = Annotated[Question | Landing | FirstTurn, Field(discriminator="kind")]


@dataclass(frozen=True)
class Standing:
    """One side's standing orders (13.1), as typed."""

    retreat: str = "AUTO"
    losses: str = "AUTO"
    convert: str = "ALWAYS"
    drops: str = "ASK"
