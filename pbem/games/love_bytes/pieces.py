"""The names of the seats, rooms and pieces (rule 1)."""

from dataclasses import dataclass
from typing import Literal

SEATS = ("p1", "p2")
PLAYERS = {"p1": "Player 1", "p2": "Player 2"}
"""Each seat as a sentence names it."""

AIRLOCK = "Airlock"
ARMORY = "Armory"
MEDICAL = "Medical"
SECURITY = "Security"
OBSERVATION = "Observation"
NAMED_ROOMS = (AIRLOCK, ARMORY, MEDICAL, SECURITY, OBSERVATION)
PLAIN_ROOMS = tuple("12345678")
ROOMS = NAMED_ROOMS + PLAIN_ROOMS

RANGERS = ("Red", "Blue", "Green", "Yellow")
ROBOTS = ("R1", "R2", "R3", "R4", "R5", "R6")
LETTERS = tuple("ABCDEFGHIJK")

Kind = Literal["robot", "survivor", "scanner", "camera", "panic", "baby"]
KINDS: tuple[Kind, ...] = ("robot", "survivor", "scanner", "camera", "panic", "baby")
SURVIVOR = "Survivor"

ANY = "ANY"
WILDCARDS = {ANY: (), "ANY RANGER": RANGERS, "ANY ROBOT": ROBOTS, "ANY BLIP": LETTERS}
"""The pieces that each stands for in a plan. ANY alone stands for every piece and room."""


@dataclass(frozen=True)
class Scenario:
    """The pieces that a game is played with. There is a blip for every room but two (rule 2.3)."""

    plain_rooms: int
    robots: int
    other_blips: tuple[Kind, ...]
    max_actions: int
    """The default of that option."""

    @property
    def blips(self) -> tuple[Kind, ...]:
        robot: Kind = "robot"
        return (robot,) * self.robots + self.other_blips


SCENARIOS = {
    "full": Scenario(len(PLAIN_ROOMS), len(ROBOTS), KINDS[1:], max_actions=300),
    "short": Scenario(4, 4, ("survivor", "camera", "baby"), max_actions=24),
}


def other(seat: str) -> str:
    return SEATS[1 - SEATS.index(seat)]


def place(room: str) -> str:
    """A room as a sentence names it."""
    if room in PLAIN_ROOMS:
        return f"room {room}"
    return f"the {room}" if room in (AIRLOCK, ARMORY) else room


def called(kind: Kind) -> str:
    return "a robot" if kind == "robot" else f"the {kind}"
