"""The game's state."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator

from pbem.engine.game import Outcome
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import INCHES, UCS
from pbem.games.infected.options import FIRST_RULES, InfectedOptions
from pbem.tabletop.sight import Sight
from pbem.tabletop.squares import Square
from pbem.tabletop.table import Table
from pbem.tabletop.tablefile import read_table


@dataclass(frozen=True)
class Cloud:
    square: Square
    side: str
    last_turn: int


def _as_begun(saved: object) -> object:
    """Give a game that was saved before an option existed the value that it has played with."""
    return FIRST_RULES | saved if isinstance(saved, dict) else saved


@dataclass
class State:
    options: Annotated[InfectedOptions, BeforeValidator(_as_begun)]
    table_text: str
    turn: int = 0
    """0 during setup."""
    to_act: list[str] = field(default_factory=list)
    """The sides that have not finished this turn, the acting one first."""
    figures: dict[str, Figure] = field(default_factory=dict)
    gone: dict[str, str] = field(default_factory=dict)
    """What became of each figure that is off the table: DEAD or LEFT."""
    escaped: int = 0
    clouds: list[Cloud] = field(default_factory=list)
    resigned: list[str] = field(default_factory=list)
    outcome: Outcome | None = None
    reserve: list[Figure] = field(default_factory=list)
    """The figures that the acting side is setting up, unseen until it is done."""
    client: str = ""
    escorted: bool = False
    """Whether UCS orders the client in this turn."""
    outbreak_turn: int = 0

    @property
    def table(self) -> Table:
        return read_table(self.table_text)

    @property
    def smoke(self) -> frozenset[Square]:
        within = self.table.within
        return frozenset(at for cloud in self.clouds for at in within(cloud.square, INCHES.cloud))

    @property
    def sight(self) -> Sight:
        return self.table.smoked(self.smoke) if self.clouds else self.table.sight

    @property
    def acting(self) -> str:
        return self.to_act[0] if self.to_act and not self.outcome else ""

    @property
    def occupants(self) -> dict[Square, Figure]:
        return {figure.square: figure for figure in self.figures.values()}

    @property
    def unplaced(self) -> list[Figure]:
        return [figure for figure in self.reserve if not figure.square]

    def of_side(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.side == side]

    def commander(self, figure: Figure) -> str:
        """Return the side that gives this figure orders (1.3).

        The client stays on its own side, so that its paths cannot show who it is.
        """
        return UCS if self.escorted and figure.name == self.client else figure.side

    def command(self, side: str) -> list[Figure]:
        """List the figures that a side gives orders to now."""
        return [figure for figure in self.figures.values() if self.commander(figure) == side]


DEAD, LEFT = "is dead", "has left the table"
