"""The game's state, and what each viewer knows of it."""

from dataclasses import dataclass, field, fields, replace
from random import Random

from pbem.engine.events import ALL_SEEING
from pbem.engine.game import Outcome
from pbem.games.infected.figures import Figure, muster
from pbem.games.infected.forces import INCHES, INFECTED, ROLLS, UCS
from pbem.games.infected.options import InfectedOptions
from pbem.tabletop.sight import Sight
from pbem.tabletop.squares import Square
from pbem.tabletop.table import Table
from pbem.tabletop.tablefile import read_table


@dataclass(frozen=True)
class Cloud:
    square: Square
    side: str
    last_turn: int


@dataclass
class State:
    options: InfectedOptions
    table_text: str
    turn: int = 0
    """0 during setup."""
    to_act: list[str] = field(default_factory=list)
    """The sides that have yet to finish this turn, the acting one first."""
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

    def of_side(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.side == side]

    def commander(self, figure: Figure) -> str:
        """Rule 1.3. The client stays on its side, so that no path can give it away."""
        return UCS if self.escorted and figure.name == self.client else figure.side

    def command(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if self.commander(figure) == side]


DEAD, LEFT = "is dead", "has left the table"


@dataclass
class View(State):
    """Shaped like the state, so that the rules can be asked about either."""

    viewer: str = ""
    hidden_bugs: int = 0
    """Anyone can count them, from the bugs revealed so far."""


def view_of(state: State, viewer: str) -> View:
    open_book = viewer == ALL_SEEING or state.outcome is not None
    knows_client = open_book or viewer in (INFECTED, UCS)
    figures = {
        name: replace(figure) if open_book else _as_seen(state, figure, viewer)
        for name, figure in state.figures.items()
    }
    return View(
        options=state.options,
        table_text=state.table_text,
        turn=state.turn,
        to_act=list(state.to_act),
        figures=figures,
        gone=dict(state.gone),
        escaped=state.escaped,
        clouds=list(state.clouds),
        resigned=list(state.resigned),
        outcome=state.outcome,
        reserve=[replace(each) for each in state.reserve if open_book or each.side == viewer],
        client=state.client if knows_client else "",
        escorted=state.escorted and knows_client,
        outbreak_turn=state.outbreak_turn if open_book or state.outbreak_turn <= state.turn else 0,
        viewer=viewer,
        hidden_bugs=sum(figure.hidden and figure.is_bug for figure in state.figures.values()),
    )


def _as_seen(state: State, figure: Figure, viewer: str) -> Figure:
    """Rule 1.4. AP and rests are the owner's business: their timing would betray the client."""
    if viewer == figure.side or (viewer == UCS and figure.name == state.client):
        return replace(figure)
    return Figure(
        name=figure.name,
        side=figure.side,
        squad=figure.squad,
        role="token" if figure.hidden else figure.role,
        square=figure.square,
        hidden=figure.hidden,
        exiting=figure.exiting,
        trail=figure.trail,
    )


def imagine(view: View, rng: Random) -> State:
    state = State(**{each.name: getattr(view, each.name) for each in fields(State)})
    state.figures = {name: replace(figure) for name, figure in view.figures.items()}
    state.reserve = [replace(figure) for figure in view.reserve]
    state.to_act, state.clouds = list(view.to_act), list(view.clouds)
    state.gone, state.resigned = dict(view.gone), list(view.resigned)
    unknown = [figure for figure in state.figures.values() if figure.role == "token"]
    rng.shuffle(unknown)
    for number, figure in enumerate(unknown):
        figure.role = "bug" if number < view.hidden_bugs else "civilian"
    if not view.turn and view.acting and not view.reserve:
        state.reserve = muster(view.options, view.acting)
    civilians = [name for name, figure in state.figures.items() if figure.is_civilian]
    if view.options.ucs and not view.client and civilians:
        state.client = rng.choice(civilians)
    if view.options.scenario == "outbreak" and not view.outbreak_turn:
        state.outbreak_turn = rng.choice([at for at in ROLLS.outbreak_turns if at > view.turn])
    return state
