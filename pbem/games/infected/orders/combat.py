"""FIRE, ATTACK, JUMP and SMOKE."""

from dataclasses import dataclass
from typing import ClassVar, Self

from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play
from pbem.engine.words import Unreadable, Words
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP
from pbem.games.infected.orders.nouns import (
    SQUARE,
    Quotable,
    check_target,
    each_obeys,
    named_figure,
    read_figure,
    squad_of,
    take_target,
    take_who,
)
from pbem.games.infected.rules import melee, shooting
from pbem.games.infected.rules.jumping import check_landing, landing_by
from pbem.games.infected.rules.readiness import (
    ATTACKING,
    FIRING,
    JUMPING,
    Action,
    check_foe,
)
from pbem.games.infected.state import State
from pbem.games.infected.view import View
from pbem.tabletop.naming import Target, check_on_table
from pbem.tabletop.squares import Square, read_square


@dataclass(frozen=True)
class _AttackOrder(Quotable):
    """An order in which each named figure attacks once, if it can."""

    action: ClassVar[Action]
    who: tuple[str, ...]
    target: Target

    def apply(self, state: State, seat: str, play: Play) -> None:
        def act(figure: Figure) -> None:
            self.action.check_ready(figure)
            self.strike(state, figure, play)

        each_obeys(state, self._able(state, seat), act, play, self.line if self.optional else "")

    def check(self, view: View) -> None:
        self._able(view, view.viewer)

    @property
    def optional(self) -> bool:
        return not self.target.name

    @property
    def bugs_only(self) -> bool:
        return bool(self.target.kind)

    def _able(self, state: State, seat: str) -> list[Figure]:
        figures = squad_of(state, seat, self.who)
        check_target(state, self.target)
        able = [figure for figure in figures if self.action.suits(figure)]
        if not able:
            raise self.unsuited(figures[0])
        return able

    def unsuited(self, figure: Figure) -> Refused:
        raise NotImplementedError

    def strike(self, state: State, figure: Figure, play: Play) -> None:
        raise NotImplementedError


def _first(found: list[Figure], figure: Figure, where: str) -> Figure:
    if not found:
        legal = "Move it closer first."
        raise Refused(f"{figure.name} has no target {where}.", "T7", legal, [figure.name])
    return found[0]


@dataclass(frozen=True)
class Fire(_AttackOrder):
    verb = "FIRE"
    syntax = "FIRE who AT target"
    summary = "Fires once, for 3 AP. The target is a figure, NEAREST or NEAREST BUG."
    examples = ("FIRE Blue AT NEAREST", "FIRE Red2 AT T4", "FIRE ALL AT NEAREST BUG")
    action = FIRING

    @classmethod
    def parse(cls, words: Words) -> Self:
        if words.line.upper().split().count("AT") > 1:
            raise Unreadable("One FIRE has one target.")
        who = take_who(words)
        if words.accept("WITH"):
            return cls(take_who(words), take_target(Words(list(who))), line=words.line)
        nearest = words.peek() in ("THE", "NEAREST", "CLOSEST")
        if len(who) > 1 and read_figure(who[-1]) and who[-2] != "EXCEPT" and not nearest:
            return cls(who[:-1], Target(who[-1]), line=words.line)
        if not words:
            raise words.lacking("both who fires and a target")
        return cls(who, take_target(words), line=words.line)

    def unsuited(self, figure: Figure) -> Refused:
        return shooting.unarmed(figure)

    def strike(self, state: State, figure: Figure, play: Play) -> None:
        target = named_figure(state, self.target) or _first(
            shooting.targets(state, figure, self.bugs_only), figure, "in sight and range"
        )
        shooting.check_shot(state, figure, target)
        shooting.fire(state, figure, target, play)


@dataclass(frozen=True)
class Attack(_AttackOrder):
    verb = "ATTACK"
    syntax = "ATTACK target WITH who"
    summary = "Attacks a figure in contact, for 2 AP."
    examples = ("ATTACK Red2 WITH T4", "ATTACK NEAREST WITH Bugs")
    action = ATTACKING

    @classmethod
    def parse(cls, words: Words) -> Self:
        target = take_target(words)
        words.expect("WITH")
        return cls(take_who(words), target, line=words.line)

    def unsuited(self, figure: Figure) -> Refused:
        return Refused(f"{figure.name} is a civilian, and never attacks.", "1.2", "It may MOVE.")

    def strike(self, state: State, figure: Figure, play: Play) -> None:
        at = figure.square
        target = named_figure(state, self.target) or _first(
            melee.in_contact(state, figure, at, self.bugs_only), figure, "in contact"
        )
        melee.check_contact(state, figure, at, target)
        melee.attack(state, figure, target, play)


@dataclass(frozen=True)
class Jump(_AttackOrder):
    verb = "JUMP"
    syntax = "JUMP bug [square] [ATTACK target]"
    summary = "Jumps up to 5 inches and attacks, for 3 AP. Without a square, the judge picks one."
    examples = ("JUMP T4 1509 ATTACK Red2", "JUMP T4 1509", "JUMP Bugs ATTACK NEAREST")
    action = JUMPING
    landing: Square | None = None
    attacks: bool = True

    @classmethod
    def parse(cls, words: Words) -> Self:
        who = take_who(words)
        landing = words.maybe(read_square)
        words.accept("AND")
        if words.accept("ATTACK") or words.peek() == "NEAREST":
            return cls(who, take_target(words), landing, line=words.line)
        if landing is None:
            raise words.lacking(f"{SQUARE}, or ATTACK and a target")
        return cls(who, Target(), landing, attacks=False, line=words.line)

    @property
    def optional(self) -> bool:
        return self.landing is None and not self.target.name

    def unsuited(self, figure: Figure) -> Refused:
        return Refused(f"{figure.name} is not a bug, and only bugs jump.", "3.2", "It may MOVE.")

    def strike(self, state: State, figure: Figure, play: Play) -> None:
        landing = self.landing
        target = named_figure(state, self.target)
        if landing is None:
            target, landing = self._pick_landing(state, figure, target)
        check_landing(state, figure, landing)
        if self.attacks:
            near = melee.in_contact(state, figure, landing, self.bugs_only)
            target = target or _first(near, figure, "in contact with that square")
            melee.check_contact(state, figure, landing, target)
        melee.jump_and_attack(state, figure, landing, target, play)

    def _pick_landing(
        self, state: State, bug: Figure, target: Figure | None
    ) -> tuple[Figure, Square]:
        if target is None:
            if found := melee.target_within_a_jump(state, bug, bug.square, self.bugs_only):
                return found
            raise Refused(f"{bug.name} has no target within a jump.", "3.2")
        check_foe(bug, target)
        if landing := landing_by(state, bug.square, target):
            return target, landing
        legal = f"First MOVE {bug.name} TOWARD {target.name} KEEP {AP.jump}."
        reason = f"No jump takes {bug.name} into contact with {target.name}."
        raise Refused(reason, "3.2", legal, [bug.name, target.name])


@dataclass(frozen=True)
class Smoke(Order[State, View]):
    verb = "SMOKE"
    syntax = "SMOKE figure square"
    examples = ("SMOKE U4 2014",)
    summary = "Throws the smoke grenade up to 8 inches, for 3 AP."
    who: str
    square: Square

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_figure, "a figure such as U4"), words.take(read_square, SQUARE))

    def apply(self, state: State, seat: str, play: Play) -> None:
        shooting.throw_smoke(state, squad_of(state, seat, [self.who])[0], self.square, play)

    def check(self, view: View) -> None:
        squad_of(view, view.viewer, [self.who])
        check_on_table(view.table, self.square)
