"""The public part of the state. Every viewer gets all of it, so it holds no secret."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal

from pbem.games.love_bytes.pieces import (
    AIRLOCK,
    NAMED_ROOMS,
    RANGERS,
    ROBOTS,
    SCENARIOS,
    SEATS,
    SURVIVOR,
    Kind,
)
from pbem.games.love_bytes.station import Door, Station, Ways

Task = Literal["flip", "camera", "baby", "flee", "armory", "door", "peek", "first door"]
Deed = Literal[
    "told to fire",
    "kept from firing",
    "told to escort",
    "sent exploring",
    "sent to a find",
    "sent elsewhere",
    "brought a find",
    "find came nearer",
    "find went away",
    "given an item",
]
"""What a player can do for or to a Ranger. A find is a blip or a robot."""


@dataclass(frozen=True, slots=True)
class Action:
    """One of the six actions of rule 3.1."""

    verb: Literal["MOVE", "SHOOT", "ESCORT"]
    piece: str
    """The piece that acts: in a shot, the shooter."""
    target: str
    """A room, or in a shot the piece that is shot at."""

    def __str__(self) -> str:
        if self.verb == "SHOOT":
            return f"SHOOT {self.target} WITH {self.piece}"
        return f"{self.verb} {self.piece} {self.target}"


@dataclass(frozen=True, slots=True)
class Step:
    """Something that the current action has yet to resolve. All but a flip are questions."""

    task: Task
    room: str = ""
    piece: str = ""


@dataclass(frozen=True, slots=True)
class Award:
    ranger: str
    points: int
    reason: str
    doubled: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    winner: str
    summary: str


@dataclass
class Board:
    max_actions: int
    station: Station = field(default_factory=Station)
    door: Door | None = None
    to_act: str = SEATS[0]
    actions: int = 0
    """How many have been fully resolved."""

    rangers: dict[str, str] = field(default_factory=lambda: dict.fromkeys(RANGERS, AIRLOCK))
    """The room of each living Ranger. Robots and face-down blips are kept the same way."""
    robots: dict[str, str] = field(default_factory=dict)
    blips: dict[str, str] = field(default_factory=dict)
    survivor: str | None = None
    carriers: dict[Kind, str] = field(default_factory=dict)
    discards: list[Kind] = field(default_factory=list)
    """Flipped blips that a panic would deal again: the scanner, and a delivered baby."""
    destroyed: list[str] = field(default_factory=list)
    explored: list[str] = field(default_factory=list)
    peeks: list[tuple[str, str]] = field(default_factory=list)
    """A seat, and a face-down blip that it has seen."""
    awards: list[Award] = field(default_factory=list)
    last_scored: int = 0
    """The count of actions when the latest award was made."""
    screen_time: dict[str, int] = field(default_factory=dict)
    """How often each seat has ordered each Ranger, under keys such as "p1 Red"."""

    run: tuple[str, ...] = ()
    """The piece that acted last, once for each action in a row (rule 3.2)."""
    action: Action | None = None
    """The action being resolved."""
    agenda: list[Step] = field(default_factory=list)
    eventful: bool = False
    """Whether a blip has just been flipped or a piece killed, which stops plans (rule 7.2)."""
    rescued: bool = False
    ending: Ending | None = None
    scenario: str = "full"
    deeds: dict[str, int] = field(default_factory=dict)
    """How often each seat has done each deed, under keys such as "p1 Red told to fire"."""
    is_settled: bool = False
    """Whether the players have been told that the result can no longer change (rule 7.4)."""

    def copy(self) -> "Board":
        """Return an independent copy. One level is enough, since what the fields hold is frozen."""
        fields = vars(self).items()
        return replace(self, **{name: copy(it) for name, it in fields if type(it) in (dict, list)})

    @property
    def ways(self) -> Ways:
        return self.station.ways(self.door)

    @property
    def all_robots(self) -> tuple[str, ...]:
        """The names of this scenario's robots, whether face down, standing or destroyed."""
        return ROBOTS[: SCENARIOS[self.scenario].robots]

    @property
    def robots_left(self) -> int:
        return len(self.all_robots) - len(self.destroyed)

    @property
    def question(self) -> Step | None:
        return self.agenda[0] if self.agenda and self.agenda[0].task != "flip" else None

    @property
    def resting(self) -> str | None:
        """The piece that may not act now (rule 3.2)."""
        return self.run[0] if len(self.run) > 1 else None

    @property
    def pieces(self) -> list[str]:
        """The pieces that players order: Rangers, then robots, then blips."""
        return [*self.rangers, *sorted(self.robots), *sorted(self.blips)]

    @property
    def unexplored(self) -> list[str]:
        return [room for room in NAMED_ROOMS[1:] if room not in self.explored]

    def room_of(self, piece: str) -> str | None:
        return self.rangers.get(piece) or self.robots.get(piece) or self.blips.get(piece)

    def rangers_in(self, room: str) -> list[str]:
        return [ranger for ranger, at in self.rangers.items() if at == room]

    def robots_in(self, room: str) -> list[str]:
        return sorted(robot for robot, at in self.robots.items() if at == room)

    def blips_in(self, room: str) -> list[str]:
        return sorted(letter for letter, at in self.blips.items() if at == room)

    def occupants(self, room: str) -> list[str]:
        """Everything in a room: Rangers, the survivor, robots and then blips."""
        survivor = [SURVIVOR] if self.survivor == room else []
        return [*self.rangers_in(room), *survivor, *self.robots_in(room), *self.blips_in(room)]

    def carried_by(self, ranger: str) -> list[Kind]:
        return [kind for kind, carrier in self.carriers.items() if carrier == ranger]

    def points_for(self, ranger: str, points: int) -> int:
        """What an award is worth to this Ranger. The camera doubles it."""
        return points * 2 if self.carriers.get("camera") == ranger else points

    def scores(self) -> dict[str, int]:
        totals = dict.fromkeys(RANGERS, 0)
        for award in self.awards:
            totals[award.ranger] += award.points
        return totals

    def times_ordered(self, seat: str, ranger: str) -> int:
        return self.screen_time.get(f"{seat} {ranger}", 0)

    def count_deed(self, ranger: str, deed: Deed) -> None:
        self.deeds[f"{self.to_act} {ranger} {deed}"] = (
            self.times_done(self.to_act, ranger, deed) + 1
        )

    def times_done(self, seat: str, ranger: str, deed: Deed) -> int:
        return self.deeds.get(f"{seat} {ranger} {deed}", 0)
