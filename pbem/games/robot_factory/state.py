"""The board with the players' secrets, and what one viewer knows of them."""

from dataclasses import dataclass, field
from random import Random

from pbem.engine.events import ALL_SEEING
from pbem.games.robot_factory.board import SEATS, Board
from pbem.games.robot_factory.figures import NUMBERS, TROOPER

ALL, NONE, ASK, AUTO = "ALL", "NONE", "ASK", "AUTO"

Army = tuple[tuple[str, tuple[str, ...]], ...]
"""Each squad's name, with the kind of each of its figures."""


@dataclass(frozen=True)
class Secrets:
    army: Army = ()
    """The list, until both are in (1.1)."""
    hold: tuple[str, ...] = (ASK,)
    """The standing order (3.4): ASK, ALL, NONE, or some robots."""
    build: str = ASK


@dataclass
class State:
    board: Board
    secrets: dict[str, Secrets] = field(default_factory=lambda: dict.fromkeys(SEATS, Secrets()))


@dataclass
class View:
    viewer: str
    board: Board
    secrets: dict[str, Secrets]


def view_of(state: State, viewer: str) -> View:
    known = {seat: state.secrets[seat] for seat in SEATS if viewer in (seat, ALL_SEEING)}
    return View(viewer, state.board.copy(), known)


def imagine(view: View, rng: Random) -> State:
    army = (("Guess", (TROOPER,) * NUMBERS.smallest_squad),) if view.board.step == "lists" else ()
    guess = Secrets(army, (rng.choice((ASK, ALL, NONE)),), rng.choice((ASK, AUTO)))
    return State(view.board.copy(), {seat: view.secrets.get(seat, guess) for seat in SEATS})
