"""The public board with its three secrets."""

from dataclasses import dataclass, field
from typing import Literal

from pbem.games.love_bytes.board import Action, Board
from pbem.games.love_bytes.pieces import ANY, Kind


@dataclass(frozen=True, slots=True)
class Fact:
    """Something about the position that a plan's line asks for. Its pieces may be wildcards."""

    piece: str
    relation: Literal["IN", "WITH", "AHEAD"]
    other: str = ""
    """The room after IN, or the piece after WITH."""
    negated: bool = False

    def __str__(self) -> str:
        verb = "IS NOT" if self.negated else "IS"
        return f"{self.piece} {verb} {self.relation} {self.other}".rstrip()


@dataclass(frozen=True, slots=True)
class PlanLine:
    """One line of a plan (rule 7.2). Its two actions may hold wildcards."""

    condition: Action | None
    """None is ANY."""
    reply: Action
    facts: tuple[Fact, ...] = ()
    is_goal: bool = False
    """Whether the reply's room may be far away, and is reached one action at a time."""

    @property
    def reply_text(self) -> str:
        if not self.is_goal:
            return str(self.reply)
        company = " WITH Survivor" if self.reply.verb == "ESCORT" else ""
        return f"WALK {self.reply.piece} {self.reply.target}{company}"

    def __str__(self) -> str:
        tests = [self.condition, *self.facts] if self.condition else self.facts
        return f"IF {' AND '.join(map(str, tests)) or ANY} THEN {self.reply_text}"


@dataclass
class State:
    board: Board
    backs: dict[str, str] = field(default_factory=dict)
    """Each seat's Ranger."""
    kinds: dict[str, Kind] = field(default_factory=dict)
    """What each face-down blip is."""
    plans: dict[str, tuple[PlanLine, ...]] = field(default_factory=dict)
