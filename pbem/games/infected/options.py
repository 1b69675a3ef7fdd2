"""The settings of one game, and the seats that they give."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pbem.engine.game import Options
from pbem.games.infected.forces import FORCES, SIDES, UCS

WARREN, BLOCK = "warren", "block"

FIRST_RULES = {"map": BLOCK, "exit_turn": 3, "firepower": 0}
"""The values that chips, outbreak and case files play with, unless they name others."""
_AGAINST_TEN_BUGS = {"firepower": 3}


class InfectedOptions(Options):
    scenario: Literal["sweep", "chips", "outbreak"] = Field(
        "sweep", description="The sweep for bugs, a field test of chipped bugs, or an outbreak."
    )
    ucs: bool = Field(False, description="A third player has five bodyguards and a client.")
    gang: bool = Field(False, description="A third player has a gang, and there are ten bugs.")
    turns: int = Field(12, ge=1, le=50, description="The game ends after this many turns.")
    exit_turn: int = Field(7, ge=1, le=50, description="The first turn in which EXIT is allowed.")
    firepower: int = Field(
        2,
        ge=0,
        le=6,
        description="Added to every gun's damage. With gang=on, 3; outside the sweep, 0.",
    )
    map: str = Field(
        WARREN, description="The table: warren, block, or a moderator's. Outside the sweep, block."
    )

    @model_validator(mode="after")
    def _one_extra_seat(self) -> Self:
        if self.ucs and self.gang:
            raise ValueError("With gang=on there is no civilian for UCS to guard. Choose one")
        if (self.ucs or self.gang) and not self.sweep:
            raise ValueError(f"scenario={self.scenario} has two seats. Leave out ucs and gang")
        return self

    def settled(self) -> Self:
        """Return the options with the defaults of their scenario, which a new game plays with."""
        if not self.sweep:
            return self.or_else(FIRST_RULES)
        return self.or_else(_AGAINST_TEN_BUGS) if self.gang else self

    @property
    def sweep(self) -> bool:
        return self.scenario == "sweep"

    @property
    def tokens(self) -> bool:
        return self.sweep and not self.gang

    @property
    def roster(self) -> dict[str, tuple[str, ...]]:
        """Each seat's squads, in the order of setting up."""
        roster = FORCES.rosters["turf" if self.gang else self.scenario]
        return {side: squads for side, squads in roster.items() if side != UCS or self.ucs}

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(side for side in SIDES if side in self.roster)
