"""The settings of one game."""

from typing import Literal

from pydantic import Field

from pbem.engine.game import Options


class FactoryOptions(Options):
    points: int = Field(
        default=500,
        ge=180,
        le=2000,
        description="Each army's size. The factory builds one robot at a time for each 180.",
    )
    robots: Literal["single", "mob"] = Field(
        default="single", description="mob: a squad may fire at all the robots as one target."
    )
    model: Literal["heavy", "light"] = Field(
        default="heavy", description="What the factory builds. A heavy robot has two strong shots."
    )
    holding: Literal["most", "alone"] = Field(
        default="most",
        description="An objective goes to the army with most figures near, or to one alone there.",
    )
    map: str = Field(default="foundry", description="Any table that the moderator has added.")
