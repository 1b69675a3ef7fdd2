"""The Game class of XJ7128."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.events import Event
from pbem.engine.game import Game, Outcome, Prompt, Turn
from pbem.engine.orders import Order
from pbem.engine.play import Play
from pbem.engine.report import Highlight, Section
from pbem.engine.scene import Scene
from pbem.engine.shipped import RULES_PAGES
from pbem.games.xj7128 import testing, turns
from pbem.games.xj7128.bots.random import random_bot
from pbem.games.xj7128.bots.standard import gunner_bot, standard_bot, turret_bot
from pbem.games.xj7128.choices import choices
from pbem.games.xj7128.options import MOST_PLAYERS, XJOptions
from pbem.games.xj7128.orders import (
    nouns,
    sealed,
    ships,
)
from pbem.games.xj7128.orders.grammar import ORDERS
from pbem.games.xj7128.orders.vocabulary import VOCABULARY
from pbem.games.xj7128.report import news, standing
from pbem.games.xj7128.report.close_up import close_up
from pbem.games.xj7128.report.picture import draw
from pbem.games.xj7128.report.sections import describe
from pbem.games.xj7128.rules.auto import timeout_orders
from pbem.games.xj7128.rules.sealing import leave
from pbem.games.xj7128.rules.setup import set_up
from pbem.games.xj7128.state import REFEREE, State, View
from pbem.games.xj7128.view import imagine, view_of
from pbem.tabletop.squares import square_name

_STEERING = f"Ships fly by {ships.Steer.syntax}, as in: {ships.Steer.examples[0]}"


class XJ7128(Game[State, View, XJOptions]):
    id = "xj7128"
    title = "XJ7128"
    blurb = "Starships duel with sealed orders, or a referee leads a crew among the Out Land stars."
    credit = (
        "XJ7128 and the Mind Bot role-playing game were designed by Michael J. Murtaugh (2009). "
        "This adaptation is unofficial."
    )
    accent = "#27408b"
    starts = {  # noqa: RUF012
        "VS BOT": "a duel of starships with the bot, at once",
        "VS friend@example.org": "a duel with a friend",
        "scenario=campaign AS referee VS one@example.org VS two@example.org": (
            "an adventure for friends, which you referee. A person must referee: the bot cannot"
        ),
        "scenario=campaign AS p1 VS referee@example.org VS BOT": (
            "an adventure that you play in, with a friend as the referee"
        ),
        "scenario=campaign AS referee VS BOT VS BOT": "try refereeing, with bots as the players",
    }
    options_type = XJOptions
    state_type = State
    view_type = View
    orders = ORDERS
    names = nouns.NAMES
    piece_words = ("SHIP", "TORPEDO", "MISSILE", "CANNON")
    vocabulary = VOCABULARY
    pointers = {  # noqa: RUF012
        **dict.fromkeys(("MOVE", "TURN", "HEADING", "FLY"), _STEERING),
        "ATTACK": "A ship attacks with FIRE LASER AT S2, and a character with SHOOT Zathox.",
        "COAST": "A ship coasts unless it is steered. DONE alone is a round of coasting.",
    }
    bots = {  # noqa: RUF012
        "random": random_bot,
        "standard": standard_bot,
        "gunner": gunner_bot,
        "turret": turret_bot,
    }
    referee = REFEREE
    pages = (RULES_PAGES / "xj7128.md",)
    phases = news.PHASES

    def seats(self, options: XJOptions, players: int) -> tuple[str, ...]:
        referee = [REFEREE] if options.refereed else []
        wanted = max(options.players, players - len(referee))
        numbers = range(1, min(wanted, MOST_PLAYERS[options.scenario]) + 1)
        return (*referee, *(f"p{number}" for number in numbers))

    def seat_name(self, seat: str) -> str:
        return "the referee" if seat == REFEREE else seat

    def setup(
        self, options: XJOptions, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        return set_up(options.public_state(seats), play)

    def prompts(self, state: State) -> list[Prompt]:
        return turns.prompts(state.table, state.progress)

    def turn(self, state: State) -> Turn:
        return turns.turn(state.table)

    def outcome(self, state: State) -> Outcome | None:
        return state.table.ending

    def resign(self, state: State, seat: str, play: Play) -> None:
        leave(state, seat, play)

    def arrange(self, state: State, seat: str, orders: sealed.Mail) -> sealed.Mail:
        return sealed.arrange(state, seat, orders)

    def suppose_ready(self, state: State, seat: str, order: Order[State, View]) -> None:
        state.drafting |= isinstance(order, sealed.Seal)

    def reword(self, line: str) -> str:
        return nouns.reword(line)

    def timeout(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return timeout_orders(view.table, prompt.seat)

    def view(self, state: State, viewer: str) -> View:
        return view_of(state, viewer)

    def imagine(self, view: View, rng: Random) -> State:
        return imagine(view, rng)

    def whereabouts(self, view: View) -> Iterable[tuple[str, str]]:
        tracks = view.table.battle.tracks if view.table.battle else {}
        fighters = view.table.fight.fighters if view.table.fight else {}
        ships = [(name, square_name(track.at)) for name, track in tracks.items()]
        return ships + [(name, "") for name in fighters]

    def choices(self, view: View) -> list[Choice]:
        return choices(view)

    def describe(self, view: View) -> list[Section]:
        return describe(view)

    def highlight(self, view: View, event: Event) -> Highlight | None:
        return news.highlight(view, event)

    def goal(self, view: View) -> str:
        return standing.goal(view)

    def alert(self, view: View) -> Highlight | None:
        return standing.alert(view)

    def is_story(self, view: View) -> bool:
        table = view.table
        return bool(table.story) and not (table.battle or table.fight)

    def close_up(self, view: View, name: str) -> CloseUp | None:
        return close_up(view, name)

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        return draw(view, events)

    def audit(self, state: State) -> None:
        testing.audit(state)

    def stage(self, options: XJOptions, lines: Sequence[Sequence[str]]) -> State:
        if "budget" not in options.model_fields_set:
            options = options.model_copy(update={"budget": 0})  # A case starts in its battle.
        return testing.stage(options.public_state(self.seats(options, 2)), lines)

    def fact(self, state: State, words: Sequence[str]) -> bool:
        return testing.fact(state, words)
