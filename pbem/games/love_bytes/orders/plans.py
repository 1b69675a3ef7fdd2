"""A plan (rule 7.2): its lines, its goals and its withdrawal."""

from dataclasses import dataclass
from typing import Literal, Self

from pbem.engine.orders import Order, Refused, Timing
from pbem.engine.play import Play
from pbem.engine.words import Unreadable, Words
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Action
from pbem.games.love_bytes.orders import nouns
from pbem.games.love_bytes.pieces import ANY, LETTERS, RANGERS, ROBOTS, SURVIVOR
from pbem.games.love_bytes.rules.plans import Lines, lines_left, reply_of
from pbem.games.love_bytes.rules.turns import act
from pbem.games.love_bytes.state import Fact, PlanLine, State
from pbem.games.love_bytes.view import View

LONGEST_PLAN = 100
_VERBS = ("MOVE", "SHOOT", "ESCORT")
_PIECES = (*RANGERS, *ROBOTS, *LETTERS, SURVIVOR)


class AnyTime(Order[State, View]):
    @property
    def timing(self) -> Timing:
        return Timing.ANY_TIME


@dataclass(frozen=True)
class Plan(AnyTime):
    verb = "IF"
    syntax = "IF action|fact|ANY [AND fact] THEN action|goal"
    summary = (
        "Leave a secret reply to your opponent's next action. A mail's IF lines are one plan. "
        "ANY may stand for a piece or a room. A fact is Red IS IN 3, Red IS WITH R1 or "
        "Red IS AHEAD, with NOT if you wish."
    )
    examples = (
        "IF MOVE R1 3 THEN SHOOT R1 WITH Red",
        "IF ANY ROBOT IS WITH Red THEN SHOOT ANY WITH Red",
        "IF MOVE Blue ANY AND Red IS NOT AHEAD THEN WALK Red Armory",
    )
    lines: Lines

    @classmethod
    def parse(cls, words: Words) -> Self:
        try:
            condition, facts = _tests(words)
            words.expect("THEN")
            if words.accept("WALK"):
                return cls((PlanLine(condition, _goal(words), facts, is_goal=True),))
            return cls((PlanLine(condition, _pattern(words), facts),))
        except Unreadable as error:
            error.meant |= words.words[:2] == [ANY, "THEN"]
            raise

    def apply(self, state: State, seat: str, play: Play) -> None:
        _save(state, seat, self.lines, play)


@dataclass(frozen=True)
class Walk(Order[State, View]):
    """A goal that starts now. `arrange` makes any other goal a line of a plan."""

    verb = "WALK"
    syntax = "WALK piece room [WITH Survivor]"
    summary = "Head for any room, one step each turn. The later steps are a secret plan."
    examples = ("WALK Red Armory", "WALK Red Airlock WITH Survivor")
    goal: PlanLine
    plan: Lines = ()
    """The whole plan of its mail, this goal included, if that has other lines."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(PlanLine(None, _goal(words), is_goal=True))

    def apply(self, state: State, seat: str, play: Play) -> None:
        step = reply_of(state.board, self.goal)
        if rest := lines_left(self.plan or (self.goal,), self.goal, step):
            _save(state, seat, rest, play)
        act(state, step, play)


def _save(state: State, seat: str, lines: Lines, play: Play) -> None:
    if state.board.ending:
        raise Refused("The game is over.")
    if len(lines) > LONGEST_PLAN:
        raise Refused(f"A plan has at most {LONGEST_PLAN} lines.", "7.2", "Send fewer.")
    replaced = ", in place of the old one" if seat in state.plans else ""
    state.plans[seat] = lines
    play.whisper(seat, f"Your plan is saved in secret{replaced}.", events.PLAN_FILED, seat=seat)


def _tests(words: Words) -> tuple[Action | None, tuple[Fact, ...]]:
    """Read what stands between IF and THEN: the opponent's action, and the facts."""
    condition = None
    facts = []
    if words.peek() in _VERBS:
        condition = _pattern(words)
    elif words.words[:2] in ([ANY, "THEN"], [ANY, "AND"]):
        words.accept(ANY)
    else:
        facts.append(_fact(words, "ANY, an action, or a fact such as Red IS IN 3"))
    while words.accept("AND"):
        facts.append(_fact(words, "a fact such as Red IS IN 3"))
    return condition, tuple(facts)


def _fact(words: Words, what: str) -> Fact:
    piece = nouns.wildcard(words) or nouns.piece(words, _PIECES, what)
    words.accept("IS")
    negated = bool(words.accept("NOT"))
    if words.accept("WITH"):
        other = nouns.wildcard(words) or nouns.piece(words, _PIECES, "a piece")
        return Fact(piece, "WITH", other, negated)
    if piece in RANGERS and words.accept("AHEAD", "LEADS", "LEADING"):
        return Fact(piece, "AHEAD", negated=negated)
    words.accept("IN")
    return Fact(piece, "IN", nouns.room(words), negated)


def _pattern(words: Words) -> Action:
    """Read an action in which a wildcard may stand for the piece, the target or both."""
    if words.accept("SHOOT"):
        target = nouns.wildcard(words) or nouns.fighter(words)
        words.expect("WITH")
        return Action("SHOOT", nouns.wildcard(words) or nouns.shooter(words, target), target)
    if words.accept("ESCORT"):
        return Action("ESCORT", nouns.wildcard(words) or nouns.ranger(words), _any_room(words))
    if words.accept("MOVE"):
        return Action("MOVE", nouns.wildcard(words) or nouns.mover(words), _any_room(words))
    raise words.lacking("an action: MOVE, SHOOT, ESCORT or WALK")


def _any_room(words: Words) -> str:
    if words.accept(ANY, "ANYWHERE"):
        words.accept("ROOM")
        return ANY
    return nouns.room(words)


def _goal(words: Words) -> Action:
    piece = nouns.mover(words)
    room = nouns.room(words)
    verb: Literal["MOVE", "ESCORT"] = "MOVE"
    if piece in RANGERS and words.accept("WITH"):
        nouns.piece(words, (SURVIVOR,), "Survivor")
        verb = "ESCORT"
    return Action(verb, piece, room)


@dataclass(frozen=True)
class Clear(AnyTime):
    verb = "CLEAR"
    syntax = "CLEAR"
    examples = ("CLEAR",)
    summary = "Withdraw your plan."

    def apply(self, state: State, seat: str, play: Play) -> None:
        if state.plans.pop(seat, None):
            play.whisper(seat, "Your plan is withdrawn.", events.PLAN_LOST, seat=seat)


@dataclass(frozen=True)
class Done(AnyTime):
    verb = "DONE"
    syntax = "DONE"
    examples = ("DONE",)
    summary = "Never needed: the turn passes by itself. It does no harm, and it is not a pass."

    def apply(self, state: State, seat: str, play: Play) -> None:
        if seat == state.board.to_act and not state.board.ending:
            legal = "Send one of the orders that your report lists."
            raise Refused("It is still your move, and nobody may pass.", "3.3", legal)
