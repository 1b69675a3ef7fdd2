"""Robot Building Factory's implementation of the Game protocol."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.conditions import POINTERS, condition_choices
from pbem.engine.events import Event
from pbem.engine.game import Game, Outcome, Prompt, Turn
from pbem.engine.orders import Order
from pbem.engine.play import Play
from pbem.engine.report import Highlight, Section
from pbem.engine.scene import Scene
from pbem.engine.shipped import RULES_PAGES
from pbem.games.robot_factory import testing, zones
from pbem.games.robot_factory.board import COLOURS, SEATS, Board
from pbem.games.robot_factory.bots.random import random_bot
from pbem.games.robot_factory.bots.standard import standard_bot
from pbem.games.robot_factory.choices import choices
from pbem.games.robot_factory.events import condense
from pbem.games.robot_factory.figures import MODELS
from pbem.games.robot_factory.options import FactoryOptions
from pbem.games.robot_factory.orders import battle, factory, nouns, setup
from pbem.games.robot_factory.orders.conditions import If
from pbem.games.robot_factory.orders.vocabulary import VOCABULARY
from pbem.games.robot_factory.report import news
from pbem.games.robot_factory.report.close_up import close_up
from pbem.games.robot_factory.report.examples import how_to_win, task
from pbem.games.robot_factory.report.picture import draw
from pbem.games.robot_factory.report.sections import describe
from pbem.games.robot_factory.rules.auto import passing_orders
from pbem.games.robot_factory.rules.supposing import suppose_done
from pbem.games.robot_factory.rules.victory import concede
from pbem.games.robot_factory.state import State
from pbem.games.robot_factory.testing import audit
from pbem.games.robot_factory.view import View, imagine, view_of
from pbem.tabletop.mapfiles import choose_map
from pbem.tabletop.squares import square_name


def _empty_board(options: FactoryOptions, maps: Mapping[str, str]) -> Board:
    table_text = choose_map(options.map, {"foundry": zones.FOUNDRY}, maps)
    return Board(
        table_text,
        options.points,
        options.robots == "mob",
        robot=MODELS[options.model],
        by_majority=options.holding == "most",
    )


class RobotFactory(Game[State, View, FactoryOptions]):
    id = "robot-factory"
    title = "Robot Building Factory"
    blurb = "Two armies fight over a factory that will not stop making robots."
    credit = (
        "Robot Building Factory is a scenario by jabberjabber (2010). "
        "This adaptation, with its own combat rules, is unofficial."
    )
    accent = "#8a5a14"
    options_type = FactoryOptions
    state_type = State
    view_type = View
    orders = (
        *(setup.Squad, setup.ArmyAuto, setup.Place, setup.PlaceAuto, setup.Objective),
        *(factory.Hold, factory.Build, factory.BuildAuto),
        *(battle.Move, battle.Fire, battle.Assault, battle.Ranges, If, battle.Done),
    )
    names = nouns.NAMES
    piece_words = ("ROBOT", "FACTORY", "FIGURE", "SQUARE")
    vocabulary = VOCABULARY
    pointers = {  # noqa: RUF012
        **POINTERS,
        "PASS": "DONE ends your turn.",
        "BUY": f"Squads are bought with SQUAD, as in: {setup.Squad.examples[0]}",
        "DEPLOY": f"Squads are deployed with PLACE, as in: {setup.Place.examples[0]}",
        "SHOOT": f"Write FIRE, as in: {battle.Fire.examples[0]}",
        **dict.fromkeys(("ATTACK", "CHARGE"), f"Write FIRE, or: {battle.Assault.examples[0]}"),
    }
    bots = {"random": random_bot, "standard": standard_bot}  # noqa: RUF012
    pages = (RULES_PAGES / "robot-factory.md",)
    phases = news.PHASES
    neutral_side = "the robots"

    def seats(self, options: FactoryOptions, players: int) -> tuple[str, ...]:
        return SEATS

    def seat_name(self, seat: str) -> str:
        return COLOURS.get(seat, seat)

    def setup(
        self, options: FactoryOptions, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        return State(_empty_board(options, maps))

    def prompts(self, state: State) -> list[Prompt]:
        board = state.board
        question = board.step if board.step in ("hold", "build") else ""
        return [Prompt(seat, task(board), question) for seat in board.owing]

    def turn(self, state: State) -> Turn:
        board = state.board
        if board.step == "lists":
            return Turn("Army lists")
        return Turn(f"Turn {board.turn}" if board.turn else "Setup", board.to_act, board.turn)

    def outcome(self, state: State) -> Outcome | None:
        return state.board.outcome

    def resign(self, state: State, seat: str, play: Play) -> None:
        concede(state.board, seat)

    def suppose_done(self, state: State, seat: str, order: Order[State, View]) -> None:
        suppose_done(state, seat, order)

    def reword(self, line: str) -> str:
        return nouns.reword(line)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return condense(events)

    def timeout(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return passing_orders(view.board)

    def view(self, state: State, viewer: str) -> View:
        return view_of(state, viewer)

    def imagine(self, view: View, rng: Random) -> State:
        return imagine(view, rng)

    def whereabouts(self, view: View) -> Iterable[tuple[str, str]]:
        return [
            (unit.name, place)
            for unit in view.board.units
            for place in list(map(square_name, unit.figures)) or [""]
        ]

    def choices(self, view: View) -> list[Choice]:
        roots = choices(view)
        actions = [root for root in roots if root.verb in ("MOVE", "FIRE", "ASSAULT")]
        standing = [unit.title for unit in view.board.units if unit.figures]
        return roots + condition_choices(standing, actions)

    def describe(self, view: View) -> list[Section]:
        return describe(view)

    def highlight(self, view: View, event: Event) -> Highlight | None:
        return news.highlight(view, event)

    def close_up(self, view: View, name: str) -> CloseUp | None:
        return close_up(view, name)

    def goal(self, view: View) -> str:
        return how_to_win(view.board).text

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        return draw(view, events)

    def check_map(self, text: str) -> None:
        zones.check_map(text)

    def audit(self, state: State) -> None:
        audit(state)

    def stage(self, options: FactoryOptions, lines: Sequence[Sequence[str]]) -> State:
        return testing.stage(_empty_board(options.or_else(testing.CASE_OPTIONS), {}), lines)

    def fact(self, state: State, words: Sequence[str]) -> bool:
        return testing.fact(state, words)
