"""Contraband: the smuggler hides the goods in a crate, and the inspector has two searches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Self

from pbem.engine.events import ALL_SEEING, Event
from pbem.engine.game import Game, Options, Outcome, Prompt, Turn
from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play
from pbem.engine.report import Chart, Example, Examples, Paragraph, Section
from pbem.engine.scene import Backdrop, Box, Label, Scene, Shape
from pbem.engine.words import Words

SMUGGLER, INSPECTOR = "smuggler", "inspector"
CRATES = ("1", "2", "3", "4")
SEARCHES = 2
QUAY = Backdrop(440, 140, "#dfe8ee")


@dataclass
class State:
    goods: str | None = None
    opened: list[str] = field(default_factory=list)
    searches: int = 0
    winner: str | None = None


@dataclass(frozen=True)
class View:
    viewer: str
    hidden: bool
    goods: str | None
    """None unless the viewer knows the crate."""
    opened: tuple[str, ...]
    searches: int
    winner: str | None


@dataclass(frozen=True)
class Hide(Order[State, View]):
    verb = "HIDE"
    syntax = "HIDE crate"
    examples = ("HIDE 3",)
    summary = "The smuggler hides the goods."
    crate: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.expect(*CRATES))

    def apply(self, state: State, seat: str, play: Play) -> None:
        if seat != SMUGGLER:
            raise Refused("Only the smuggler hides things.", legal="Try SEARCH 1.")
        state.goods = self.crate
        play.whisper(seat, f"The goods are in crate {self.crate}.")
        play.announce("The crates are on the quay.")


@dataclass(frozen=True)
class Search(Order[State, View]):
    verb = "SEARCH"
    syntax = "SEARCH crate"
    examples = ("SEARCH 2",)
    summary = "The inspector tries to open a crate, and fails on a roll of 1."
    crate: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.expect(*CRATES))

    def apply(self, state: State, seat: str, play: Play) -> None:
        if seat != INSPECTOR:
            raise Refused("Only the inspector searches.", legal="Try HIDE 1.")
        if self.crate in state.opened:
            raise Refused(f"Crate {self.crate} is already open.", legal="Choose a shut one.")
        jammed = play.roll(6) == 1
        state.searches += 1
        if jammed:
            play.announce(f"The lid of crate {self.crate} will not budge.")
        else:
            play.reveal()
            state.opened.append(self.crate)
            found = "holds the goods" if self.crate == state.goods else "is empty"
            play.announce(f"Crate {self.crate} {found}.")
        if state.goods in state.opened:
            state.winner = INSPECTOR
        elif state.searches == SEARCHES:
            state.winner = SMUGGLER


def choices(view: View) -> list[str]:
    verb = "SEARCH" if view.hidden else "HIDE"
    return [f"{verb} {crate}" for crate in CRATES if crate not in view.opened]


def random_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    return [rng.choice(choices(view))]


def contents(view: View, crate: str) -> str:
    return "goods" if crate == view.goods else "empty" if crate in view.opened else "shut"


class Contraband(Game[State, View, Options]):
    id, title = "contraband", "Contraband"
    blurb = "Four crates, two searches and one smuggler."
    credit = "An unofficial example, written for pbem."
    options_type, state_type, view_type = Options, State, View
    orders = (Hide, Search)
    names = "[1-4]"
    bots = {"random": random_bot}  # noqa: RUF012
    templates = Path(__file__).parent / "templates"

    def seats(self, options: Options, players: int) -> tuple[str, ...]:
        return SMUGGLER, INSPECTOR

    def setup(
        self, options: Options, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        return State()

    def prompts(self, state: State) -> list[Prompt]:
        if state.winner:
            return []
        if state.goods:
            return [Prompt(INSPECTOR, "Search a crate", needs_done=False)]
        return [Prompt(SMUGGLER, "Hide the goods", needs_done=False)]

    def turn(self, state: State) -> Turn:
        return Turn("Inspection", number=1) if state.goods else Turn("Setup")

    def outcome(self, state: State) -> Outcome | None:
        if winner := state.winner:
            return Outcome(winner, (winner,), f"The {winner} wins.")
        return None

    def resign(self, state: State, seat: str, play: Play) -> None:
        state.winner = INSPECTOR if seat == SMUGGLER else SMUGGLER

    def view(self, state: State, viewer: str) -> View:
        knows = viewer in (SMUGGLER, ALL_SEEING) or state.winner
        goods = state.goods if knows else None
        opened = tuple(state.opened)
        return View(viewer, bool(state.goods), goods, opened, state.searches, state.winner)

    def imagine(self, view: View, rng: Random) -> State:
        guess = rng.choice([crate for crate in CRATES if crate not in view.opened])
        goods = (view.goods or guess) if view.hidden else None
        return State(goods, list(view.opened), view.searches, view.winner)

    def describe(self, view: View) -> list[Section]:
        chart = Chart("  ".join(f"[{crate} {contents(view, crate)}]" for crate in CRATES))
        left = Paragraph(f"Searches left: {SEARCHES - view.searches}.")
        sections = [Section("The quay", (chart, left))]
        if not view.winner and view.viewer == (INSPECTOR if view.hidden else SMUGGLER):
            examples = Examples(tuple(Example(order) for order in choices(view)))
            sections.append(Section("Your orders", (examples,)))
        return sections

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        shapes: list[Shape] = []
        for index, crate in enumerate(CRATES):
            x = 70 + 100 * index
            fill = "#f6efe2" if crate in view.opened else "#d2a15c"
            shapes.append(Box((x, 70), (84, 84), fill, "#5a3d16", 3, 6))
            shapes.append(Label((x, 58), crate, 30, bold=True))
            shapes.append(Label((x, 92), contents(view, crate), 18))
        return Scene(QUAY, tuple(shapes), "Four crates on a quay")


GAME = Contraband()
