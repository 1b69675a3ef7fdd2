"""The options of a game."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from pbem.engine.game import Options
from pbem.games.xj7128.catalogue import CHEAPEST
from pbem.games.xj7128.state import REFEREE, PublicState, Scenario

MOST_PLAYERS = {"duel": 6, "raid": 3, "campaign": 6}


class XJOptions(Options):
    scenario: Scenario = Field(
        "duel", description="A fleet each, pirates against a station, or a refereed campaign."
    )
    players: int = Field(
        2, ge=2, le=6, description="How many play, if more than you name. A referee is extra."
    )
    referee: bool = Field(False, description="Adds a referee to a duel or a raid.")
    rounds: int = Field(30, ge=1, le=200, description="A battle ends after this many rounds.")
    tactics: bool = Field(
        True, description="Firing arcs, and the effects of range, speed and a shot from astern."
    )

    budget: int = Field(
        100, ge=0, le=300, description="What a duel's seats spend on ships. 0 gives a cruiser each."
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.players > MOST_PLAYERS[self.scenario]:
            raise ValueError("A raid is for two or three players")
        if 0 < self.budget < CHEAPEST:
            raise ValueError(f"A budget is 0, or at least {CHEAPEST} for the cheapest ship")
        return self

    @property
    def refereed(self) -> bool:
        return self.referee or self.scenario == "campaign"

    def public_state(self, seats: Sequence[str]) -> PublicState:
        players = [seat for seat in seats if seat != REFEREE]
        budget = self.budget if self.scenario == "duel" else 0
        return PublicState(
            self.scenario, players, self.refereed, self.rounds, self.tactics, budget=budget
        )
