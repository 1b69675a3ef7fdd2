"""The public part of the state. Every viewer gets a copy of it, so it holds no secret."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from pbem.engine.game import Outcome
from pbem.games.robot_factory.figures import KINDS, ROBOT
from pbem.games.robot_factory.zones import CENTRE, NEAR, ZONE_NAMES, Deployment, zone
from pbem.tabletop.squares import Square, distance
from pbem.tabletop.table import Table
from pbem.tabletop.tablefile import read_table

SEATS = ("p1", "p2")
COLOURS = {"p1": "Blue", "p2": "Red"}
FACTORY = "factory"
"""The owner of the robots."""

Step = Literal["lists", "deploy", "hold", "build", "move", "fire", "assault"]
OWN_STEPS: tuple[Step, ...] = ("move", "fire", "assault")


def other(seat: str) -> str:
    return SEATS[1 - SEATS.index(seat)]


@dataclass
class Unit:
    """A squad, or one robot."""

    owner: str
    name: str
    figures: dict[Square, str] = field(default_factory=dict)
    """The kind of figure on each square. It is empty before deployment, and after the last dies."""
    bought: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """Its name with its army's colour. Both armies may have a squad of the same name."""
        return self.name if self.owner == FACTORY else f"{COLOURS[self.owner]} {self.name}"

    @property
    def seat(self) -> str:
        """The seat that events name for what it does. Robots have none."""
        return "" if self.owner == FACTORY else self.owner

    @property
    def middle(self) -> Square:
        """The square of its most central figure."""
        squares = sorted(self.figures)
        return min(squares, key=lambda one: sum(distance(one, mate) for mate in squares))

    def range_to(self, square: Square) -> int:
        return min(distance(figure, square) for figure in self.figures)


@dataclass
class Board:
    table_text: str
    points: int
    mob: bool
    step: Step = "lists"
    sealed: tuple[str, ...] = ()
    """The seats whose lists are in."""
    deployment: Deployment = "long edges"
    first: str = SEATS[0]
    to_act: str = SEATS[0]
    turn: int = 0
    units: list[Unit] = field(default_factory=list)
    """The squads, and then the robots in the order they were built."""
    objectives: dict[str, Square] = field(default_factory=lambda: {FACTORY: CENTRE})
    """Each objective's square, by the owner who placed it."""
    built: int = 0
    scrapped: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SEATS, 0))
    """How many robots each army has destroyed."""
    spent: tuple[tuple[str, Step], ...] = ()
    """What each squad has done in this player's turn."""
    walked: tuple[Square, ...] = ()
    """The squares of the figures that have moved in this player's turn."""
    outcome: Outcome | None = None
    fired: tuple[Square, ...] = ()
    """The squares of the gunners that have fired in this player's turn."""
    robot: str = ROBOT
    """The kind of figure that the factory builds."""
    by_majority: bool = False
    """Whether the army with more figures near an objective holds it (4.2)."""

    @property
    def table(self) -> Table:
        return read_table(self.table_text)

    @property
    def owing(self) -> list[str]:
        """The seats that the game is waiting for."""
        if self.outcome:
            return []
        return [s for s in SEATS if s not in self.sealed] if self.step == "lists" else [self.to_act]

    @property
    def robots(self) -> list[Unit]:
        return self.standing(FACTORY)

    @property
    def batch(self) -> int:
        """How many robots are built at a time: what a tenth of the points will buy (3.2)."""
        return self.points // (10 * KINDS[self.robot].points)

    def asks(self, seat: str, step: Step) -> bool:
        """Whether the game is waiting for this seat at this step."""
        return seat == self.to_act and step == self.step

    def units_of(self, owner: str) -> list[Unit]:
        return [unit for unit in self.units if unit.owner == owner]

    def standing(self, *owners: str) -> list[Unit]:
        return [unit for unit in self.units if unit.figures and unit.owner in owners]

    def enemies(self, seat: str) -> list[Unit]:
        """List the other army's squads and the robots that are on the table."""
        return self.standing(other(seat), FACTORY)

    def find(self, owner: str, name: str) -> Unit | None:
        return next((unit for unit in self.units_of(owner) if unit.name == name), None)

    def held_by(self, *owners: str) -> dict[Square, Unit]:
        return {square: unit for unit in self.standing(*owners) for square in unit.figures}

    def occupied(self) -> dict[Square, Unit]:
        return self.held_by(*SEATS, FACTORY)

    def foes(self, seat: str) -> dict[Square, Unit]:
        return self.held_by(other(seat), FACTORY)

    def near(self, objective: Square) -> Counter[str]:
        """Count each owner's figures within 3 inches."""
        around = self.occupied().items()
        return Counter(unit.owner for square, unit in around if distance(square, objective) <= NEAR)

    def zone_name(self, seat: str) -> str:
        first, second = ZONE_NAMES[self.deployment]
        return first if seat == self.first else second

    def zone(self, seat: str) -> frozenset[Square]:
        return zone(self.table, self.zone_name(seat))

    def copy(self) -> "Board":
        units = [replace(unit, figures=dict(unit.figures)) for unit in self.units]
        return replace(
            self, units=units, objectives=dict(self.objectives), scrapped=dict(self.scrapped)
        )
