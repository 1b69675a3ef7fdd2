"""Love Bytes as the judge sees it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.events import Event
from pbem.engine.game import Game, Outcome, Prompt, Turn
from pbem.engine.play import Play
from pbem.engine.report import Highlight, Section
from pbem.engine.scene import Scene
from pbem.engine.shipped import RULES_PAGES
from pbem.games.love_bytes import testing
from pbem.games.love_bytes.bots.expert import expert_bot
from pbem.games.love_bytes.bots.random import random_bot
from pbem.games.love_bytes.bots.standard import standard_bot
from pbem.games.love_bytes.choices import choices
from pbem.games.love_bytes.options import LoveBytesOptions
from pbem.games.love_bytes.orders import actions, answers, arranging, ending, nouns, plans
from pbem.games.love_bytes.orders.vocabulary import VOCABULARY
from pbem.games.love_bytes.pieces import PLAYERS, SEATS
from pbem.games.love_bytes.report import news
from pbem.games.love_bytes.report.close_up import close_up
from pbem.games.love_bytes.report.examples import task
from pbem.games.love_bytes.report.picture import draw
from pbem.games.love_bytes.report.sections import describe, spell_goal
from pbem.games.love_bytes.rules.scoring import resign
from pbem.games.love_bytes.rules.setup import set_up
from pbem.games.love_bytes.state import State
from pbem.games.love_bytes.view import View, imagine, view_of

_NO_PASSING = "Nobody may pass. Take one of the actions that your report lists."
_SHOOTING = f"Shots are written {actions.Shoot.syntax}, as in: {actions.Shoot.examples[0]}"


class LoveBytes(Game[State, View, LoveBytesOptions]):
    id = "love-bytes"
    title = "Love Bytes"
    blurb = "Four Rangers fight robots, live on television. Make your secret favourite the star."
    credit = "Love Bytes was designed by Michael White (2019). This adaptation is unofficial."
    accent = "#a3246b"
    short_format = "scenario=short"
    options_type = LoveBytesOptions
    state_type = State
    view_type = View
    orders = (
        *(actions.Move, actions.Shoot, actions.Escort, actions.Tile),
        *(answers.Flee, answers.Give, answers.ArmoryShot, answers.ShutDoor, answers.Peek),
        *(answers.Skip, plans.Plan, plans.Walk, plans.Clear, plans.Done),
        *(ending.Concede, ending.Reveal),
    )
    names = nouns.NAMES
    piece_words = ("RANGER", "ROBOT", "BLIP", "SURVIVOR", "ROOM")
    vocabulary = VOCABULARY
    pointers = {  # noqa: RUF012
        "PASS": _NO_PASSING,
        "FLIP": "A blip flips when it meets a Ranger. MOVE one to the other.",
        **dict.fromkeys(("FIRE", "ATTACK", "KILL"), _SHOOTING),
    }
    bots = {"random": random_bot, "standard": standard_bot, "expert": expert_bot}  # noqa: RUF012
    pages = (RULES_PAGES / "love-bytes.md",)
    phases = news.PHASES

    def seats(self, options: LoveBytesOptions, players: int) -> tuple[str, ...]:
        return SEATS

    def seat_name(self, seat: str) -> str:
        return PLAYERS.get(seat, seat)

    def setup(
        self, options: LoveBytesOptions, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        return set_up(options, play)

    def prompts(self, state: State) -> list[Prompt]:
        board = state.board
        if board.ending:
            return []
        question = board.question.task if board.question else ""
        return [Prompt(board.to_act, task(board), question, needs_done=False)]

    def turn(self, state: State) -> Turn:
        board = state.board
        if board.station.unlaid or (board.question and board.question.task == "first door"):
            return Turn("Setup", str(len(board.station.tiles)))
        number = board.actions + 1 if board.ending is None else max(1, board.actions)
        return Turn(f"Turn {number}", number=number)

    def outcome(self, state: State) -> Outcome | None:
        ending = state.board.ending
        return Outcome(ending.winner, (ending.winner,), ending.summary) if ending else None

    def resign(self, state: State, seat: str, play: Play) -> None:
        resign(state, seat, play)

    def arrange(self, state: State, seat: str, orders: arranging.Mail) -> arranging.Mail:
        return arranging.arrange(state.board, seat, orders)

    def view(self, state: State, viewer: str) -> View:
        return view_of(state, viewer)

    def imagine(self, view: View, rng: Random) -> State:
        return imagine(view, rng)

    def whereabouts(self, view: View) -> Iterable[tuple[str, str]]:
        board = view.board
        return [*board.rangers.items(), *board.robots.items(), *board.blips.items()]

    def asked_piece(self, view: View) -> str:
        return view.board.question.piece if view.board.question else ""

    def choices(self, view: View) -> list[Choice]:
        return choices(view)

    def describe(self, view: View) -> list[Section]:
        return describe(view)

    def highlight(self, view: View, event: Event) -> Highlight | None:
        return news.highlight(view, event)

    def close_up(self, view: View, name: str) -> CloseUp | None:
        return close_up(view, name)

    def goal(self, view: View) -> str:
        return spell_goal(view)

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        return draw(view, events)

    def audit(self, state: State) -> None:
        testing.audit(state)

    def stage(self, options: LoveBytesOptions, lines: Sequence[Sequence[str]]) -> State:
        return testing.stage(options, lines)

    def fact(self, state: State, words: Sequence[str]) -> bool:
        return testing.fact(state, words)
