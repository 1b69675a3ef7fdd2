"""A fighter's orders: move, and draw a weapon or use it (1.3, 1.5)."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.engine.words import Words
from pbem.games.xj7128.orders import names
from pbem.games.xj7128.orders.sealed import RoundOrders, SealedOrder
from pbem.games.xj7128.rules.fight import ESCAPE
from pbem.games.xj7128.state import Character, Fight, Fighter, FightPlan, Move
from pbem.games.xj7128.wording import spell_arms


def _take_arm(words: Words) -> str:
    words.accept("MY", "THE")
    words.accept("LASER")
    arm = words.take(names.person, "a weapon such as PISTOL")
    words.accept("LASER")
    return arm.lower()


@dataclass(frozen=True)
class FightOrder(SealedOrder):
    def enter(self, orders: RoundOrders) -> None:
        fight = orders.known.table.fight
        if fight is None:
            legal = "In the story, ACT says what you do, and DONE passes."
            reason = f"{self.verb} is for a personal fight, and there is none now."
            raise Refused(reason, "1.3", legal if orders.known.table.story else "Ships FIRE.")
        fighters_of = [fighter.name for fighter in fight.fighters_of(orders.seat)]
        name = orders.piece(self.by, fighters_of, "fighter", self.verb)
        character = orders.known.characters[name]
        plan = orders.deeds.get(name, FightPlan())
        orders.deeds[name] = self.amend(plan, fight, fight.fighters[name], character)

    def amend(
        self, plan: FightPlan, fight: Fight, fighter: Fighter, character: Character
    ) -> FightPlan:
        if plan.draw or plan.target:
            legal = "Drawing a weapon takes a round: keep one READY or SHOOT."
            raise Refused(f"{fighter.name} can do one thing in a round.", "1.3", legal)
        return replace(self.deed(fight, fighter, character), move=plan.move)

    def deed(self, fight: Fight, fighter: Fighter, character: Character) -> FightPlan:
        raise NotImplementedError


@dataclass(frozen=True)
class Advance(FightOrder):
    verb = "ADVANCE"
    syntax = "[name] ADVANCE"
    summary = "Moves your Movement in metres toward a foe. You may also READY or SHOOT."
    examples: ClassVar[tuple[str, ...]] = ("ADVANCE",)
    move: ClassVar[Move] = "advance"

    def amend(
        self, plan: FightPlan, fight: Fight, fighter: Fighter, character: Character
    ) -> FightPlan:
        if plan.move:
            raise Refused(f"{fighter.name} moves once a round.", "1.5", "Keep one move.")
        return replace(plan, move=self.move)


@dataclass(frozen=True)
class Retreat(Advance):
    verb = "RETREAT"
    syntax = "[name] RETREAT"
    examples = ("RETREAT",)
    summary = f"Moves away from the nearest foe. At {ESCAPE} metres from all of them, you escape."
    move = "retreat"


@dataclass(frozen=True)
class Ready(FightOrder):
    verb = "READY"
    syntax = "[name] READY weapon"
    summary = "Draws a weapon, which takes the round."
    examples = ("READY PISTOL", "Zathox READY RIFLE")
    arm: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_take_arm(words))

    def deed(self, fight: Fight, fighter: Fighter, character: Character) -> FightPlan:
        if self.arm not in character.arms:
            legal = f"{fighter.name} has: {spell_arms(character)}."
            raise Refused(f"{fighter.name} has no {self.arm}.", "1.3", legal)
        return FightPlan(draw=self.arm)


@dataclass(frozen=True)
class Shoot(FightOrder):
    verb = "SHOOT"
    syntax = "[name] SHOOT name [STUN]"
    summary = "Attacks with the drawn weapon. Stun wears off when the fight ends."
    examples = ("SHOOT Zathox STUN", "Zathox SHOOT Zan")
    target: str
    stun: bool
    arm: str

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("THE")
        most = names.MOST_WORDS if cls.verb in words.line else 2
        target = names.take_name(words, "a fighter's name", ("WITH", "ON"), most)
        arm = _take_arm(words) if words.accept("WITH") and words.peek() != "STUN" else ""
        words.accept("ON")
        return cls(target, bool(words.accept("STUN")), arm)

    def deed(self, fight: Fight, fighter: Fighter, character: Character) -> FightPlan:
        if not fighter.drawn:
            arms = listed([f"READY {arm.upper()}" for arm in character.arms], "or")
            legal = f"Send {arms} this round." if arms else "DONE passes the round."
            raise Refused(f"{fighter.name} has no weapon drawn.", "1.3", legal)
        if self.arm not in ("", fighter.drawn):
            legal = f"Send SHOOT {self.target}, or take a round to READY another weapon."
            raise Refused(f"{fighter.name} holds the {fighter.drawn}.", "1.3", legal)
        foes = [foe.name for foe in fight.foes(fighter.side)]
        if not (target := names.find_character(dict.fromkeys(foes), self.target)):
            reason = f"{self.target} is not a foe who is still standing."
            raise Refused(reason, "1.3", f"Shoot {listed(foes, 'or')}.")
        return FightPlan(target=target, stun=self.stun)
