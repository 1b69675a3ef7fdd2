"""Spread the Love's implementation of the Game protocol."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.conditions import POINTERS, condition_choices
from pbem.engine.events import Event
from pbem.engine.game import Game, Outcome, Prompt, Turn
from pbem.engine.orders import Order, Written
from pbem.engine.play import Play
from pbem.engine.report import Highlight, Section
from pbem.engine.scene import Scene
from pbem.engine.shipped import RULES_PAGES
from pbem.games.infected import testing
from pbem.games.infected.bots.random import random_bot
from pbem.games.infected.bots.standard import standard_bot
from pbem.games.infected.choices import choices
from pbem.games.infected.events import condense
from pbem.games.infected.forces import SIDES
from pbem.games.infected.options import InfectedOptions
from pbem.games.infected.orders.combat import Attack, Fire, Jump, Smoke
from pbem.games.infected.orders.conditions import If
from pbem.games.infected.orders.movement import Done, Exit, Move, Place
from pbem.games.infected.orders.nouns import NAMES, reword
from pbem.games.infected.orders.vocabulary import VOCABULARY
from pbem.games.infected.report import news
from pbem.games.infected.report.close_up import close_up
from pbem.games.infected.report.picture import draw
from pbem.games.infected.report.sections import describe, spell_goal
from pbem.games.infected.rules import turns
from pbem.games.infected.rules.auto import passing_orders
from pbem.games.infected.rules.placing import check_room
from pbem.games.infected.rules.setup import set_up
from pbem.games.infected.rules.supposing import suppose_done
from pbem.games.infected.state import State
from pbem.games.infected.view import View, imagine, view_of
from pbem.tabletop.squares import square_name
from pbem.tabletop.tablefile import read_table

Mail = list[Written[State, View]]


class SpreadTheLove(Game[State, View, InfectedOptions]):
    id = "infected"
    title = "Spread the Love"
    blurb = "Twenty troopers, ten strangers, five of them bugs. A skirmish for two or three."
    credit = (
        "Spread the Love is a Combat Zone scenario attributed to Michael Crossman (2006). "
        "This adaptation is unofficial."
    )
    accent = "#4d6b1f"
    options_type = InfectedOptions
    state_type = State
    view_type = View
    orders = (Place, Move, Fire, Attack, Jump, Smoke, Exit, If, Done)
    names = NAMES
    piece_words = ("BUG", "TOKEN", "SQUAD", "FIGURE", "CIVILIAN", "SQUARE", "GANGER")
    vocabulary = VOCABULARY
    pointers = {  # noqa: RUF012
        **POINTERS,
        "SHOOT": f"Shots are written {Fire.syntax}, as in: {Fire.examples[0]}",
        "INFECT": f"A bug's attack may infect. Write {Attack.syntax}, as in: {Attack.examples[0]}",
        "PASS": "DONE ends your turn, with or without other orders.",
        **dict.fromkeys(("ESCAPE", "LEAVE"), f"Write {Exit.syntax}, as in: {Exit.examples[0]}"),
    }
    bots = {"random": random_bot, "standard": standard_bot}  # noqa: RUF012
    pages = (RULES_PAGES / "infected.md",)
    phases = news.PHASES
    neutral_side = "wild bugs"

    def seats(self, options: InfectedOptions, players: int) -> tuple[str, ...]:
        return options.seats

    def seat_name(self, seat: str) -> str:
        return SIDES.get(seat, seat)

    def setup(
        self, options: InfectedOptions, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        return set_up(options, maps, play)

    def prompts(self, state: State) -> list[Prompt]:
        task = "Your move" if state.turn else "Set up your figures"
        return [Prompt(state.acting, task)] if state.acting else []

    def turn(self, state: State) -> Turn:
        return Turn(f"Turn {state.turn}" if state.turn else "Setup", state.acting, state.turn)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def resign(self, state: State, seat: str, play: Play) -> None:
        turns.resign(state, seat, play)

    def arrange(self, state: State, seat: str, orders: Mail) -> Mail:
        """Put DONE last, and only once: a side may act twice in a row, and must not lose a turn."""
        done = [written for written in orders if isinstance(written.order, Done)]
        return [written for written in orders if written not in done] + done[:1]

    def suppose_done(self, state: State, seat: str, order: Order[State, View]) -> None:
        suppose_done(state, seat, order)

    def reword(self, line: str) -> str:
        return reword(line)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return condense(events)

    def timeout(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return passing_orders(view)

    def view(self, state: State, viewer: str) -> View:
        return view_of(state, viewer)

    def imagine(self, view: View, rng: Random) -> State:
        return imagine(view, rng)

    def whereabouts(self, view: View) -> Iterable[tuple[str, str]]:
        return [(name, square_name(figure.square)) for name, figure in view.figures.items()]

    def choices(self, view: View) -> list[Choice]:
        roots = choices(view)
        actions = [root for root in roots if root.verb not in ("PLACE", "DONE")]
        return roots + condition_choices(list(view.figures), actions)

    def describe(self, view: View) -> list[Section]:
        return describe(view)

    def highlight(self, view: View, event: Event) -> Highlight | None:
        return news.highlight(view, event)

    def close_up(self, view: View, name: str) -> CloseUp | None:
        return close_up(view, name)

    def goal(self, view: View) -> str:
        return f"{spell_goal(view)} The game lasts at most {view.options.turns} turns."

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        return draw(view, events)

    def check_map(self, text: str) -> None:
        check_room(read_table(text))

    def audit(self, state: State) -> None:
        testing.audit(state)

    def stage(self, options: InfectedOptions, lines: Sequence[Sequence[str]]) -> State:
        return testing.stage(options, lines)

    def fact(self, state: State, words: Sequence[str]) -> bool:
        return testing.fact(state, words)
