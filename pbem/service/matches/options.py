"""The options of NEW that belong to the judge, whatever the game."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from pbem.engine.game import AnyGame, Options
from pbem.engine.options import read_options
from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.service.times import read_duration, spell_duration

_BOTS = ("expert", "standard", "random")
"""From the strongest to the simplest."""


def _not_zero(span: timedelta) -> timedelta:
    if not span:
        raise ValueError("It must be longer than that, such as 72h")
    return span


Duration = Annotated[timedelta, BeforeValidator(read_duration)]


class JudgeOptions(Options):
    deadline: Annotated[Duration, AfterValidator(_not_zero)] = Field(
        timedelta(hours=72), description="The time for each turn or answer."
    )
    grace: Duration = Field(
        timedelta(hours=24), description="How long after the deadline orders are still taken."
    )
    on_timeout: Literal["pass", "bot", "forfeit", "replace"] = Field(
        "pass",
        description=(
            "When the grace ends: pass, bot, forfeit, or replace, which opens the seat to others. "
            "Three timeouts in a row forfeit."
        ),
    )
    bot: Literal["random", "standard", "expert"] = Field(
        "standard",
        description="Which bot plays: random, standard or expert. Only some games have an expert.",
    )
    assist: bool = Field(False, description="Whether SUGGEST works in a game between people.")
    public: bool = Field(True, description="Whether LIST shows the game and anyone may WATCH it.")

    def bots(self, game: AnyGame) -> list[str]:
        """The chosen bot and then each simpler one, leaving out those that the game lacks."""
        return [name for name in _BOTS[_BOTS.index(self.bot) :] if name in game.bots]

    def check_bot(self, game: AnyGame) -> None:
        """Refuse a bot that was asked for by name, if the game lacks it."""
        if "bot" in self.model_fields_set and self.bot not in game.bots:
            offered = listed([f"bot={name}" for name in _BOTS if name in game.bots], "or")
            raise Refused(f"{game.title} has no {self.bot} bot.", legal=f"Write {offered}.")

    def penalty(self, game: AnyGame) -> str:
        """What happens when the grace ends, as the end of a sentence."""
        if self.on_timeout == "forfeit":
            return "the game is forfeited"
        if self.on_timeout == "replace":
            return "the seat is offered to another player"
        if self.on_timeout == "pass" and game.can_pass:
            return "the judge ends the turn, and makes any move that cannot be left out"
        return "the judge's bot plays the turn"

    def describe(self, game: AnyGame) -> str:
        grace = f"{spell_duration(self.grace)} of grace" if self.grace else "no grace"
        due = f"Each turn is due in {spell_duration(self.deadline)}, with {grace}."
        return f"{due} After that {self.penalty(game)}."


def read_judge_options(pairs: Mapping[str, str]) -> JudgeOptions:
    return read_options(
        JudgeOptions, {name: pairs[name] for name in pairs if name in JudgeOptions.model_fields}
    )


def describe_options(game: AnyGame, pairs: Mapping[str, str]) -> str:
    """Say what the deadlines are, and list the options as they were typed."""
    typed = " ".join(f"{name}={value}" for name, value in pairs.items())
    return f"{read_judge_options(pairs).describe(game)} Options: {typed or 'the defaults'}."


def read_game_options(game: AnyGame, pairs: Mapping[str, str]) -> Any:
    only_judges = JudgeOptions.model_fields.keys() - game.options_type.model_fields.keys()
    own = {name: pairs[name] for name in pairs if name not in only_judges}
    return read_options(game.options_type, own, also=JudgeOptions.model_fields)
