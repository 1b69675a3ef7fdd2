"""What an order is, and the ways it can fail."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple, TypeVar

from pbem.engine.events import Event
from pbem.engine.phrase import Phrase
from pbem.engine.play import Play
from pbem.engine.report import Block

S = TypeVar("S")
V = TypeVar("V")

DONE = "DONE"
"""The verb that ends a turn, in every game that has one."""


class Refused(Exception):
    """An illegal order. It is raised before the order has changed anything."""

    def __init__(
        self,
        reason: str,
        rule: str = "",
        legal: str = "",
        about: Iterable[str] = (),
        *,
        suggestion: str = "",
    ) -> None:
        """`legal` says what would be legal. `about` names the units and places at fault:
        if this mail's dice upset one of them, the order is skipped instead of refused.
        `suggestion` is a complete order that the player may accept in place of this one."""
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.legal = legal
        self.about = tuple(about)
        self.suggestion = suggestion

    def __str__(self) -> str:
        rule = f"(Rule {self.rule}.)" if self.rule else ""
        return " ".join(part for part in (self.reason, rule, self.legal) if part)


class Overtaken(Refused):
    """An order that was sound when written, and is skipped because of what happened since."""


class Postponed(Exception):
    """The order set off something that comes first, such as a question, and did not itself run.

    What was set off stands. The order is tried again when its seat may next act.
    """


class Timing(Enum):
    TURN = auto()
    """Runs when its seat has the move."""
    ANSWER = auto()
    """Runs when a question that it answers is put to its seat."""
    ANY_TIME = auto()
    """A standing order or a plan, which may be sent out of turn."""
    QUERY = auto()
    """Changes nothing, and is answered from the seat's view."""


class Order(Phrase, Generic[S, V]):
    """Subclasses are frozen dataclasses, so that two orders that mean the same are equal."""

    __slots__ = ()
    only_limits_groups: ClassVar[bool] = False
    """Whether all that it does is to keep pieces out of the mail's orders for groups."""

    @property
    def timing(self) -> Timing:
        return Timing.TURN

    @property
    def ends_turn(self) -> bool:
        """Whether it passes the turn, as DONE does."""
        return self.verb == DONE

    @property
    def takes_group(self) -> bool:
        """Whether it may use pieces that it does not name."""
        return False

    def rank(self, state: S, seat: str) -> int:
        """Its place in the sequence of play. Equal ranks keep the order written."""
        return 0

    def answers(self, question: str) -> bool:
        return False

    def apply(self, state: S, seat: str, play: Play) -> None:
        """Change the state, or raise Refused and leave it as it was."""
        raise NotImplementedError

    def make_ready(self, state: S, seat: str, play: Play) -> None:
        """Set off whatever must happen before this order, and raise Postponed if anything did.

        An IF calls it before it tests its facts.
        """

    def check(self, view: V) -> None:
        """Raise Refused for a mistake that no die, answer or earlier order could fix."""

    def uses(self) -> Iterable[str]:
        """List what it uses up for the turn, such as "H1's move". Two orders may not share one."""
        return ()

    def spell_as_fix(self, text: str) -> str:
        """Say what became of a refused order, if this one, written as `text`, takes its place."""
        return f"was changed to {text}"

    def consult(self, view: V) -> list[Block]:
        """Answer a query, or raise Refused."""
        raise NotImplementedError


class Written(NamedTuple, Generic[S, V]):
    """An order with the text it was read from. Orders merged into one keep a line each."""

    text: str
    order: Order[S, V]


class Outlook(Generic[S, V]):
    """What may be possible past a mail's first die. This one allows everything.

    A game's own can follow where each piece may be, and so find a move or shot beyond any reach.
    """

    def check(self, order: Order[S, V]) -> None:
        """Raise Refused if the order is illegal however those added so far turn out."""

    def add(self, order: Order[S, V]) -> None:
        """Take in an order that may or may not run."""

    def sketch(self) -> Sequence[Event]:
        """Events with no text, which show on the map of a CHECK what those orders will try."""
        return ()
