"""The orders that end a game early (rule 7.4)."""

from dataclasses import dataclass

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.love_bytes.orders.plans import AnyTime
from pbem.games.love_bytes.rules.prospects import certain_leaders, may_concede
from pbem.games.love_bytes.rules.scoring import finish, resign
from pbem.games.love_bytes.state import State


@dataclass(frozen=True)
class Concede(AnyTime):
    verb = "CONCEDE"
    syntax = "CONCEDE"
    examples = ("CONCEDE",)
    summary = "Lose at once, when your Ranger can no longer finish on top."

    def apply(self, state: State, seat: str, play: Play) -> None:
        if not may_concede(state.board, state.backs.get(seat)):
            legal = "To give up anyway, send RESIGN with the game's name."
            raise Refused("Your Ranger may still finish on top.", "7.4", legal)
        resign(state, seat, play, "concedes")


@dataclass(frozen=True)
class Reveal(AnyTime):
    verb = "REVEAL"
    syntax = "REVEAL"
    examples = ("REVEAL",)
    summary = "Once the top Ranger is certain, show both Rangers and get the result now."

    def apply(self, state: State, seat: str, play: Play) -> None:
        if state.board.ending or not certain_leaders(state.board):
            legal = "Your report will say when it cannot."
            raise Refused("The result can still change.", "7.4", legal)
        finish(state, "No action could change the result.", play)
