"""Olympica, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.conditions import POINTERS
from pbem.engine.events import Event
from pbem.engine.game import Game, Outcome, Prompt, Turn
from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play
from pbem.engine.report import Highlight, Section
from pbem.engine.scene import Scene
from pbem.engine.shipped import RULES_PAGES
from pbem.games.olympica import events, report, testing
from pbem.games.olympica.board import CALDERA, read_map, spot_name
from pbem.games.olympica.bots.expert import Expert
from pbem.games.olympica.bots.random import random_bot
from pbem.games.olympica.bots.standard import standard_bot
from pbem.games.olympica.choices import all_choices
from pbem.games.olympica.counters import ENEMY, SIDE_NAMES, SIDE_TITLES, UN, WEB, in_order
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.orders import ORDERS
from pbem.games.olympica.orders.outlook import Reach
from pbem.games.olympica.orders.phased import PhasedOrder
from pbem.games.olympica.orders.vocabulary import VOCABULARY
from pbem.games.olympica.report import log, news
from pbem.games.olympica.report.close_up import close_up
from pbem.games.olympica.report.sections import spell_goal
from pbem.games.olympica.rules.auto.answers import auto_answer
from pbem.games.olympica.rules.prompts import player_turn, prompts
from pbem.games.olympica.rules.victory import end_game
from pbem.games.olympica.state import Standing, State
from pbem.games.olympica.testing import audit
from pbem.games.olympica.view import View, imagine, view_of
from pbem.tabletop.mapfiles import choose_map

_FIRE_OR_MOVE = (
    "That could mean two things. To shoot from a distance, write FIRE 1212 WITH T1 H1."
    " For a close assault, move onto the enemy: MOVE H1 1212."
)


class Olympica(Game[State, View, OlympicaOptions]):
    id = "olympica"
    title = "Olympica"
    other_titles = ("Victims of the Webmind", "Webmind")
    blurb = "A UN force drops on a Martian caldera to seize the generator of a group mind, the Web."
    credit = (
        "Olympica is by Lynn Willis (Metagaming, 1978), and Victims of the Webmind by"
        " Walter O'Hara (1998). This judge is unofficial."
    )
    accent = "#9c3d22"
    options_type = OlympicaOptions
    state_type = State
    view_type = View
    orders = ORDERS
    names = r"[HLTFBWSD]\d{1,2}|G|\d{3,4}U?"
    piece_words = (
        *("BOAR", "GENERATOR", "TUNNEL", "MOUTH", "ZONE", "HEX", "UNIT"),
        *("TROOP", "REINFORCEMENT", "RESERVE", "EVERYTHING", "EVERYONE", "EVERYBODY"),
        *("ANYTHING", "ANYONE", "ANYBODY"),
    )
    auto_fix_order = "FIXES AUTO"
    vocabulary = VOCABULARY
    pointers = MappingProxyType({**POINTERS, "ATTACK": _FIRE_OR_MOVE, "ASSAULT": _FIRE_OR_MOVE})
    bots = MappingProxyType({"random": random_bot, "standard": standard_bot, "expert": Expert()})
    pages = (RULES_PAGES / "olympica.md", RULES_PAGES / "webmind.md")
    phases = news.PHASES

    def seats(self, options: OlympicaOptions, players: int) -> tuple[str, ...]:
        return WEB, UN

    def setup(
        self, options: OlympicaOptions, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        map_text = choose_map(options.map, {"caldera": CALDERA}, maps, "12")
        state = State(options=options, map_text=map_text)
        scenario = state.scenario
        state.standing = {WEB: Standing(), UN: Standing()}
        state.reserve = in_order(scenario.web_counters() + scenario.un_units())
        if scenario.tunnels:
            state.tunnels = dict.fromkeys(state.board.mouths, "mouth")
            state.tunnels_left = scenario.tunnels - len(state.tunnels)
        text = f"The {options.scenario} scenario lasts {scenario.turns} turns."
        play.announce(f"{text} The Web sets up first.", events.TURN)
        return state

    def prompts(self, state: State) -> Sequence[Prompt]:
        return prompts(state)

    def turn(self, state: State) -> Turn:
        return player_turn(state.turn, state.phase.side)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def resign(self, state: State, seat: str, play: Play) -> None:
        winner = ENEMY[seat]
        summary = f"{SIDE_TITLES[winner]} wins: {SIDE_NAMES[seat]} has left the game."
        end_game(state, Outcome(winner, (winner,), summary), play)

    def view(self, state: State, viewer: str) -> View:
        return view_of(state, viewer)

    def imagine(self, view: View, rng: Random) -> State:
        return imagine(view, rng)

    def describe(self, view: View) -> list[Section]:
        return report.describe(view)

    def goal(self, view: View) -> str:
        return spell_goal(view)

    def highlight(self, view: View, event: Event) -> Highlight | None:
        return news.highlight(view, event)

    def alert(self, view: View) -> Highlight | None:
        return news.alert(view)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return log.condense(events)

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        return report.draw(view, events)

    def whereabouts(self, view: View) -> Iterable[tuple[str, str]]:
        return [(counter.id, spot_name(counter.spot)) for counter in view.counters.values()]

    def close_up(self, view: View, name: str) -> CloseUp | None:
        return close_up(view, name)

    def choices(self, view: View) -> Sequence[Choice]:
        return all_choices(view)

    def auto_fix(self, state: State, seat: str, order: Order[State, View], refusal: Refused) -> str:
        if not isinstance(order, PhasedOrder) or state.standing[seat].fixes != "AUTO":
            return ""
        return order.auto_fix(refusal)

    def outlook(self, view: View) -> Reach:
        return Reach(view)

    def suppose_ready(self, state: State, seat: str, order: Order[State, View]) -> None:
        if isinstance(order, PhasedOrder):
            order.suppose_ready(state, seat)

    def suppose_done(self, state: State, seat: str, order: Order[State, View]) -> None:
        if isinstance(order, PhasedOrder):
            order.suppose_done(state, seat)

    def timeout(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        if question := view.question:
            return [auto_answer(view, question)]
        return ["DONE"] if view.turn else self.best_bot(view, prompt, rng)

    def check_map(self, text: str) -> None:
        read_map(text)

    def audit(self, state: State) -> None:
        audit(state)

    def stage(self, options: OlympicaOptions, lines: Sequence[Sequence[str]]) -> State:
        return testing.stage(options, lines)

    def fact(self, state: State, words: Sequence[str]) -> bool:
        return testing.fact(state, words)

    def copy(self, state: State) -> State:
        return state.copy()

    def seat_name(self, seat: str) -> str:
        return SIDE_NAMES.get(seat, seat)
