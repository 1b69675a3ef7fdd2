"""The options of ADMIN TOURNAMENT NEW that belong to the tournament, and not to its games."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from pbem.engine.game import Options
from pbem.engine.options import read_options
from pbem.engine.orders import Refused
from pbem.service.tournaments.pairing import MOST_SWISS_ROUNDS

ROUND_ROBIN = "round-robin"
SWISS = "swiss"
LADDER = "ladder"
FORMAT_NAMES = {ROUND_ROBIN: "round robin", SWISS: "Swiss tournament", LADDER: "ladder"}

_FOR_THE_GAME = "game."
"""Marks a game's option that has the same name as one of the tournament's."""


class TournamentOptions(Options):
    format: Literal["round-robin", "swiss", "ladder"]
    rounds: int | None = Field(None, ge=1, le=MOST_SWISS_ROUNDS)
    sides: Literal["one", "both"] = "one"


def split_options(pairs: Mapping[str, str]) -> tuple[TournamentOptions, dict[str, str]]:
    """Give the tournament's own options, and those that go to every game."""
    own = {name: pairs[name] for name in pairs if name in TournamentOptions.model_fields}
    if "format" not in own:
        legal = "Add format=round-robin, format=swiss or format=ladder."
        raise Refused("A tournament needs a format.", legal=legal)
    options = read_options(TournamentOptions, own)
    if options.rounds and options.format != SWISS:
        legal = f"Leave it out. For a game's own option of that name, write {_FOR_THE_GAME}rounds."
        raise Refused("Only a Swiss tournament takes rounds.", legal=legal)
    others = {name.removeprefix(_FOR_THE_GAME): pairs[name] for name in pairs if name not in own}
    return options, others
