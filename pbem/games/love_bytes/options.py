"""The options of NEW."""

from typing import Any, Literal

from pydantic import Field, model_validator

from pbem.engine.game import Options
from pbem.games.love_bytes.pieces import SCENARIOS


class LoveBytesOptions(Options):
    layout: Literal["auto", "players"] = Field(
        "auto", description="Who lays out the station: the judge, or the players in turn."
    )
    max_actions: int = Field(
        SCENARIOS["full"].max_actions,
        ge=1,
        le=10_000,
        description="The game ends after this many actions. "
        f"With scenario=short the default is {SCENARIOS['short'].max_actions}.",
    )
    scenario: Literal["full", "short"] = Field(
        "full",
        description="full is the designer's game. short has a smaller station and fewer robots.",
    )

    @model_validator(mode="before")
    @classmethod
    def _use_the_scenarios_limit(cls, given: dict[str, Any]) -> dict[str, Any]:
        scenario = SCENARIOS.get(given.get("scenario", ""))
        return {"max_actions": scenario.max_actions} | given if scenario else given
