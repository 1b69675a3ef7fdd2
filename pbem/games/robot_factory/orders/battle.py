"""The orders of a player's own turn (1.2)."""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from pbem.engine.conditions import other_orders
from pbem.engine.orders import Order, Timing
from pbem.engine.play import Play
from pbem.engine.report import Block
from pbem.engine.words import Unreadable, Words
from pbem.games.robot_factory.board import OWN_STEPS, Board, Step, Unit
from pbem.games.robot_factory.orders.nouns import SQUARE, TARGETS, read_robot, take_unit
from pbem.games.robot_factory.report.sights import full_sights
from pbem.games.robot_factory.rules import actions, readiness, sequence
from pbem.games.robot_factory.rules.readiness import EVERY, NEAREST, ROBOTS
from pbem.games.robot_factory.state import State
from pbem.games.robot_factory.view import View
from pbem.tabletop.groups import EXCEPT
from pbem.tabletop.naming import Destination, Target, check_destination, read_name, skip_the


@dataclass(frozen=True)
class SquadOrder(Order[State, View]):
    step: ClassVar[Step]
    squad: str
    excepted: tuple[str, ...] = field(default=(), kw_only=True)
    """The squads that ALL leaves out."""

    def rank(self, state: State, seat: str) -> int:
        return OWN_STEPS.index(self.step)

    def act(self, board: Board, squad: Unit, play: Play) -> None:
        raise NotImplementedError

    def apply(self, state: State, seat: str, play: Play) -> None:
        board = state.board
        if self.squad != EVERY:
            self.act(board, readiness.ready_squad(board, seat, self.squad, self.step), play)
            return
        readiness.check_step(board, self.step)
        self._check_excepted(board, seat)
        _, later = other_orders(play, self)
        with_a_line = [each.squad for each in later if isinstance(each, type(self))]
        for squad in readiness.ready_squads(board, seat, self.step):
            if board.outcome is None and squad.name not in (*self.excepted, *with_a_line):
                self.act(board, squad, play)

    def check(self, view: View) -> None:
        readiness.check_step(view.board, self.step)
        self._check_excepted(view.board, view.viewer)
        if self.squad != EVERY:
            readiness.ready_squad(view.board, view.viewer, self.squad, self.step)

    def uses(self) -> list[str]:
        return [f"{self.squad}'s {self.step}"]

    def _check_excepted(self, board: Board, seat: str) -> None:
        for name in self.excepted:
            if not board.find(seat, name):
                readiness.own_squad(board, seat, name)


def _take_excepted(words: Words, squad: str, keep: int) -> tuple[str, ...]:
    """Read EXCEPT and some squads after ALL. The last `keep` words are never among them."""
    if squad != EVERY or not words.accept(*EXCEPT):
        return ()
    names = [take_unit(words)]
    while len(words.words) - words.taken > keep and (words.accept("AND") or _is_squad(words)):
        names.append(take_unit(words))
    return tuple(names)


def _is_squad(words: Words) -> bool:
    return bool(read_name(words.peek())) and words.peek() not in ("THE", "ON")


def _check_target(view: View, name: str) -> None:
    """Refuse an unknown target. A robot that may still be built this turn is allowed."""
    board = view.board
    unbuilt = read_robot(name) and 0 < int(name[1:]) - board.built <= board.batch
    expected = board.step not in OWN_STEPS and (unbuilt or (name == ROBOTS and board.mob))
    if name != NEAREST and not expected:
        readiness.targets(board, view.viewer, name)


@dataclass(frozen=True)
class Move(SquadOrder):
    verb = "MOVE"
    syntax = "MOVE squad|ALL [EXCEPT squad…] [TOWARD] square|target"
    step = "move"
    summary = "Move a squad to a square, or toward a square, an enemy or the FACTORY."
    examples = ("MOVE Alpha TOWARD 3624", "MOVE Alpha 3012", "MOVE ALL TOWARD FACTORY")
    where: Destination | str
    """A string names an enemy squad or a robot."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        squad = take_unit(words)
        excepted = _take_excepted(words, squad, keep=1)
        what = f"{SQUARE}, or TOWARD and a square or an enemy"
        skip_the(words)
        # Almost any word could be a squad's name, so an enemy's must come after TOWARD.
        if read_name(words.peek()) and words.peek() not in TARGETS.landmarks:
            if len(words.words) > words.taken + 1:
                raise Unreadable("MOVE takes one squad, or ALL. Give each squad a line.")
            raise words.lacking(what)
        where = TARGETS.destination(words, what)
        if isinstance(where, Target):
            return cls(squad, where.name or NEAREST, excepted=excepted)
        return cls(
            squad, Destination(where.square, where.toward or squad == EVERY), excepted=excepted
        )

    def act(self, board: Board, squad: Unit, play: Play) -> None:
        where = self.where
        if isinstance(where, str):
            where = Destination(actions.nearest_figure(board, squad, where), toward=True)
        actions.move(board, squad, where, play)

    def check(self, view: View) -> None:
        super().check(view)
        if isinstance(self.where, str):
            _check_target(view, self.where)
        else:
            check_destination(view.board.table, self.where)


@dataclass(frozen=True)
class Fire(SquadOrder):
    verb = "FIRE"
    syntax = "FIRE squad|ALL [EXCEPT squad…] AT target|NEAREST"
    step = "fire"
    summary = "Fire at an enemy squad or a robot; with robots=mob, also AT ROBOTS."
    examples = ("FIRE Alpha AT R3", "FIRE Alpha AT Zulu", "FIRE ALL AT NEAREST")
    target: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        first = take_unit(words)
        if words.accept("WITH"):
            return cls(take_unit(words), first)
        excepted = _take_excepted(words, first, keep=1)
        words.accept("ON")
        target = TARGETS.target(words, "a target, or NEAREST").name or NEAREST
        if first == EVERY and target != NEAREST:
            raise Unreadable("ALL fires only AT NEAREST. Give each squad a line.", meant=True)
        return cls(first, target, excepted=excepted)

    def act(self, board: Board, squad: Unit, play: Play) -> None:
        _, later = other_orders(play, self)
        charges = any(isinstance(each, Assault) and each.squad == squad.name for each in later)
        actions.fire(board, squad, self.target, play, charges)

    def check(self, view: View) -> None:
        super().check(view)
        _check_target(view, self.target)


@dataclass(frozen=True)
class Assault(SquadOrder):
    verb = "ASSAULT"
    syntax = "ASSAULT target WITH squad"
    step = "assault"
    summary = "Charge an enemy squad or a robot, and fight hand to hand."
    examples = ("ASSAULT R3 WITH Alpha",)
    target: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        target = take_unit(words, "an enemy squad or a robot")
        if target == ROBOTS:
            raise Unreadable("An assault is on one robot, such as R3.", meant=True)
        words.expect("WITH")
        if (squad := take_unit(words)) == EVERY:
            raise Unreadable("An assault is by one squad. Give each squad a line.", meant=True)
        return cls(squad, target)

    def act(self, board: Board, squad: Unit, play: Play) -> None:
        actions.assault(board, squad, self.target, play)

    def check(self, view: View) -> None:
        super().check(view)
        _check_target(view, self.target)


@dataclass(frozen=True)
class Done(Order[State, View]):
    verb = "DONE"
    syntax = "DONE"
    examples = ("DONE",)
    summary = "Hand in your list, or end your deployment or your turn."

    def rank(self, state: State, seat: str) -> int:
        return len(OWN_STEPS)

    def apply(self, state: State, seat: str, play: Play) -> None:
        sequence.finish(state, seat, play)


@dataclass(frozen=True)
class Ranges(Order[State, View]):
    verb = "RANGES"
    syntax = "RANGES squad"
    examples = ("RANGES Alpha",)
    summary = "List every enemy that each figure of a squad sees, with the ranges."
    squad: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(take_unit(words))

    @property
    def timing(self) -> Timing:
        return Timing.QUERY

    def consult(self, view: View) -> list[Block]:
        if view.board.step == "lists":
            readiness.check_battle(view.board)
        return full_sights(view.board, readiness.own_squad(view.board, view.viewer, self.squad))
