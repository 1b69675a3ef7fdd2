"""XJ7128 as the judge sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Self

from pydantic import Field, model_validator

from pbem.engine.events import Event
from pbem.engine.game import Game, Options, Outcome, Prompt, Turn
from pbem.engine.play import Play
from pbem.engine.report import Section
from pbem.engine.scene import Scene
from pbem.engine.shipped import RULES_PAGES
from pbem.games.xj7128 import staging, turns, views
from pbem.games.xj7128.audit import audit
from pbem.games.xj7128.bots.players import BOTS, timeout
from pbem.games.xj7128.orders import (
    arranging,
    encounters,
    fighting,
    muster,
    nouns,
    rolling,
    ships,
    speech,
    voyage,
)
from pbem.games.xj7128.orders.character_sheet import CharacterSheet
from pbem.games.xj7128.orders.sealed import Done
from pbem.games.xj7128.orders.ship_sheet import Modify, ShipSheet
from pbem.games.xj7128.rules.sealing import leave
from pbem.games.xj7128.rules.setup import set_up
from pbem.games.xj7128.show.report import describe, draw
from pbem.games.xj7128.state import REFEREE, Scenario, State, Table, View

_MOST_PLAYERS = {"duel": 6, "raid": 3, "campaign": 6}
_STEERING = f"Ships fly by {ships.Steer.syntax}, as in: {ships.Steer.examples[0]}"


class XJOptions(Options):
    scenario: Scenario = Field(
        "duel", description="A cruiser each, pirates against a station, or a refereed campaign."
    )
    players: int = Field(
        2, ge=2, le=6, description="How many play, if more than you name. A referee is extra."
    )
    referee: bool = Field(False, description="Adds a referee to a duel or a raid.")
    rounds: int = Field(30, ge=1, le=200, description="A battle ends after this many rounds.")
    tactics: bool = Field(
        True, description="Firing arcs, and the effects of range, speed and a shot from astern."
    )

    @model_validator(mode="after")
    def _seats_suffice(self) -> Self:
        if self.players > _MOST_PLAYERS[self.scenario]:
            raise ValueError("A raid is for two or three players")
        return self

    @property
    def refereed(self) -> bool:
        return self.referee or self.scenario == "campaign"

    def table(self, seats: Sequence[str]) -> Table:
        players = [seat for seat in seats if seat != REFEREE]
        return Table(self.scenario, players, self.refereed, self.rounds, self.tactics)


class XJ7128(Game[State, View, XJOptions]):
    id, title = "xj7128", "XJ7128"
    blurb = "Starships duel with sealed orders, or a referee leads a crew among the Out Land stars."
    credit = (
        "XJ7128 and the Mind Bot role-playing game were designed by Michael J. Murtaugh (2009). "
        "This adaptation is unofficial."
    )
    accent = "#27408b"
    options_type, state_type, view_type = XJOptions, State, View
    orders = (
        *(ships.Steer, ships.Speed, ships.Fire, ships.Defend, ships.Hail, ships.Identify),
        *(ships.Mine, ships.Probe, ships.Surrender, Done),
        *(muster.Become, muster.Reroll, speech.Act, fighting.Ready, fighting.Shoot),
        *(speech.Whisper, speech.Narrate, voyage.Travel, voyage.Route, voyage.Finish),
        *(CharacterSheet, ShipSheet, Modify, rolling.TraitTest, rolling.RollDice),
        *(encounters.StartFight, encounters.StartBattle, encounters.Halt),
    )
    names = nouns.NAMES
    pointers = {  # noqa: RUF012
        **dict.fromkeys(("MOVE", "TURN", "HEADING", "FLY"), _STEERING),
        "ATTACK": "A ship attacks with FIRE LASER AT S2, and a character with SHOOT Zathox.",
        "COAST": "A ship coasts unless it is steered. DONE alone is a round of coasting.",
    }
    bots = BOTS
    referee = REFEREE
    pages = (RULES_PAGES / "xj7128.md",)

    def seats(self, options: XJOptions, players: int) -> tuple[str, ...]:
        wanted = max(options.players, players - options.refereed)
        numbers = range(1, min(wanted, _MOST_PLAYERS[options.scenario]) + 1)
        return (REFEREE,) * options.refereed + tuple(f"p{number}" for number in numbers)

    def seat_name(self, seat: str) -> str:
        return "the referee" if seat == REFEREE else seat

    def setup(
        self, options: XJOptions, seats: Sequence[str], maps: Mapping[str, str], play: Play
    ) -> State:
        return set_up(options.table(seats), play)

    def prompts(self, state: State) -> list[Prompt]:
        return turns.prompts(state.table)

    def turn(self, state: State) -> Turn:
        return turns.turn(state.table)

    def outcome(self, state: State) -> Outcome | None:
        return state.table.ending

    def resign(self, state: State, seat: str, play: Play) -> None:
        leave(state, seat, play)

    def arrange(self, state: State, seat: str, orders: arranging.Mail) -> arranging.Mail:
        return arranging.arrange(state, seat, orders)

    def reword(self, line: str) -> str:
        return nouns.reword(line)

    def timeout(self, view: View, prompt: Prompt, rng: Random) -> list[str]:
        return timeout(view, prompt, rng)

    def view(self, state: State, viewer: str) -> View:
        return views.view_of(state, viewer)

    def imagine(self, view: View, rng: Random) -> State:
        return views.imagine(view, rng)

    def describe(self, view: View) -> list[Section]:
        return describe(view)

    def draw(self, view: View, events: Sequence[Event]) -> Scene:
        return draw(view, events)

    def audit(self, state: State) -> None:
        audit(state)

    def stage(self, options: XJOptions, lines: Sequence[Sequence[str]]) -> State:
        return staging.stage(options.table(self.seats(options, 2)), lines)

    def fact(self, state: State, words: Sequence[str]) -> bool:
        return staging.fact(state, words)
