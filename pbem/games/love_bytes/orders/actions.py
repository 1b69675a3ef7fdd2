"""The orders that take a turn: the actions of rule 3.1, and laying a tile."""

from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.love_bytes.board import Action
from pbem.games.love_bytes.orders import nouns
from pbem.games.love_bytes.rules.legal import check_action
from pbem.games.love_bytes.rules.setup import lay_tile
from pbem.games.love_bytes.rules.turns import act
from pbem.games.love_bytes.state import State
from pbem.games.love_bytes.station import SIDES
from pbem.games.love_bytes.view import View

_SIDES = {spelling: side for side in SIDES for spelling in (side, side[0])}


@dataclass(frozen=True)
class ActionOrder(Order[State, View]):
    action: Action

    def apply(self, state: State, seat: str, play: Play) -> None:
        if state.board.station.unlaid:
            raise Refused("The station is not built yet.", "2.2", f"Write {Tile.syntax}.")
        check_action(state.board, self.action)
        act(state, self.action, play)


class Move(ActionOrder):
    verb = "MOVE"
    syntax = "MOVE piece room"
    summary = "Move a Ranger, a blip or a robot to a touching room."
    examples = ("MOVE Red 3", "MOVE C Armory", "MOVE R1 3")

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(Action("MOVE", nouns.mover(words), nouns.room(words)))


class Shoot(ActionOrder):
    verb = "SHOOT"
    syntax = "SHOOT target WITH shooter"
    summary = "A Ranger shoots a robot in its room, or a robot a Ranger. Heads kills."
    examples = ("SHOOT R1 WITH Red", "SHOOT Red WITH R1")

    @classmethod
    def parse(cls, words: Words) -> Self:
        target = nouns.fighter(words)
        words.expect("WITH")
        return cls(Action("SHOOT", nouns.shooter(words, target), target))


class Escort(ActionOrder):
    verb = "ESCORT"
    syntax = "ESCORT ranger room"
    summary = "Move a Ranger and the survivor together, even away from a robot."
    examples = ("ESCORT Red 3",)

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(Action("ESCORT", nouns.ranger(words), nouns.room(words)))


@dataclass(frozen=True)
class Tile(Order[State, View]):
    verb = "TILE"
    syntax = "TILE room NORTH|EAST|SOUTH|WEST OF room"
    summary = "With layout=players, lay a room beside one that is already laid."
    examples = ("TILE Armory NORTH OF 3",)
    room: str
    side: str
    anchor: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        room = nouns.room(words)
        side = words.take(_SIDES.get, "NORTH, EAST, SOUTH or WEST")
        words.accept("OF")
        return cls(room, side, nouns.room(words))

    def apply(self, state: State, seat: str, play: Play) -> None:
        lay_tile(state, self.room, self.side, self.anchor, play)
