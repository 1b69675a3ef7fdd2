"""FIRE, and ODDS to see its chances first (6)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from pbem.engine.conditions import subjects_tested
from pbem.engine.orders import Order, Overtaken, Postponed, Refused, Timing
from pbem.engine.play import Play
from pbem.engine.report import Block
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, number
from pbem.games.olympica import events, report
from pbem.games.olympica.board import Spot, is_below, read_spot, spot_name
from pbem.games.olympica.counters import UN, WEB, Counter, read_id
from pbem.games.olympica.orders.groups import (
    ALL,
    Group,
    GroupOrder,
    Rest,
    absence,
    note,
    note_passed_over,
)
from pbem.games.olympica.orders.nouns import (
    A_HEX,
    check_in_play,
    enemy_counter,
    own_counter,
    take_ids,
)
from pbem.games.olympica.orders.phased import PhasedOrder, Plan, check_not_retreated, require
from pbem.games.olympica.rules.auto.attacks import BEST_RATIO, best_attack, enough, is_reckless
from pbem.games.olympica.rules.casualties import retreat_mark
from pbem.games.olympica.rules.deployment import assume_landed
from pbem.games.olympica.rules.fire import (
    fire_fault,
    firer_fault,
    known_target,
    possible_units,
    target_fault,
    targets,
)
from pbem.games.olympica.rules.movement import check_on_map
from pbem.games.olympica.rules.questions import settle
from pbem.games.olympica.rules.ranged import Attack, fire
from pbem.games.olympica.rules.strength import odds
from pbem.games.olympica.state import Position, State
from pbem.games.olympica.view import View, view_of

Target = Spot | str
"""A spot, or the id of a face-up counter."""


def _take_target(words: Words) -> Target:
    words.accept("ON")
    return words.maybe(read_id) or words.take(read_spot, f"a target: {A_HEX}, or an enemy's id")


def _take_clauses(words: Words) -> tuple[tuple[str, ...], Spot | None]:
    """Read LOSE and PUSH, in either order."""
    push = words.take(read_spot, A_HEX) if words.accept("PUSH") else None
    lose = take_ids(words) if words.accept("LOSE") else ()
    if push is None and words.accept("PUSH"):
        push = words.take(read_spot, A_HEX)
    return lose, push


def _take_ratio(words: Words) -> int:
    """Read odds such as 3:1, whose colon is already gone. Give 0 if there are none."""
    if words.accept("ODDS"):
        words.accept("OF")
    ratio = words.maybe(number) if len(words.peek()) < 3 else None
    if ratio is None:
        return 0
    if not ratio or not words.accept("1"):
        raise Unreadable("Odds are 1:1, 2:1, 3:1 or 4:1.", meant=True)
    words.accept("ODDS")
    return min(ratio, BEST_RATIO)


def _find(position: Position, seat: str, target: Target) -> Spot:
    return enemy_counter(position, seat, target).spot if isinstance(target, str) else target


def _check_target_stayed(order: Order[State, View], target: Target, play: Play) -> None:
    """Skip a shot at a unit that has retreated, unless its IF has just asked about that unit."""
    if isinstance(target, str) and target not in subjects_tested(play, order):
        check_not_retreated(target, play)


def _check_distinct(firers: Sequence[str]) -> None:
    for index, firer in enumerate(firers):
        if firer in firers[:index]:
            raise Refused(f"{firer} is named twice.", "6.1", "Name each firer once.")


@dataclass(frozen=True)
class Fire(PhasedOrder[Attack]):
    verb = "FIRE"
    step = "fire"
    syntax = "FIRE target WITH unit… [LOSE unit…] [PUSH hex]"
    summary = "Attack a hex or a face-up enemy. LOSE and PUSH settle an exchange or a retreat."
    examples = ("FIRE 1212 WITH T1 H1", "FIRE W3 WITH T1 H1 H2 LOSE H2 PUSH 1214")

    target: Target
    firers: tuple[str, ...]
    lose: tuple[str, ...] = ()
    push: Spot | None = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        target = _take_target(words)
        words.expect("WITH")
        return cls(target, take_ids(words), *_take_clauses(words))

    @property
    def actors(self) -> Sequence[str]:
        return self.firers

    @property
    def spots(self) -> Sequence[Spot]:
        return () if isinstance(self.target, str) else (self.target,)

    def uses(self) -> Sequence[str]:
        return [f"{firer}'s fire" for firer in self.firers]

    def check(self, view: View) -> None:
        super().check(view)
        _check_distinct(self.firers)
        if isinstance(self.target, str):
            check_in_play(view, self.target)

    def make_plan(self, position: Position, seat: str) -> Attack:
        try:
            return self._attack(position, seat)
        except Refused as refusal:
            able = [each for each in self.firers if self._can_join(position, seat, each)]
            refusal.suggestion = self.with_firers(able)
            raise

    def auto_fix(self, refusal: Refused) -> str:
        """With OPTIONAL, those that are left fire only if the attack is still worth making.

        If a tunnel keeps every firer from the target, that is no miscount, so the player is asked.
        """
        is_miscount = refusal.suggestion or not refusal.rule.startswith("10.")
        return self.with_firers(self.firers, "OPTIONAL") if is_miscount else ""

    def with_firers(self, firers: Sequence[str], *keywords: str) -> str:
        """Write the same attack with only these firers. With none, there is no order."""
        target = self.target if isinstance(self.target, str) else spot_name(self.target)
        words = ["FIRE", target, "WITH", *dict.fromkeys(firers), *keywords]
        if self.lose and set(self.lose) <= set(firers):
            words += ["LOSE", *self.lose]
        if self.push is not None:
            words += ["PUSH", spot_name(self.push)]
        return " ".join(words) if firers else ""

    def _can_join(self, position: Position, seat: str, firer: str) -> bool:
        try:
            replace(self, firers=(firer,))._attack(position, seat)
        except Refused:
            return False
        return True

    def _attack(self, position: Position, seat: str) -> Attack:
        _check_distinct(self.firers)
        firers = tuple(own_counter(position, seat, each) for each in self.firers)
        spot = _find(position, seat, self.target)
        require(target_fault(position, seat, spot))
        for firer in firers:
            require(firer_fault(position, firer) or fire_fault(position, firer, spot))
        return Attack(seat, spot, firers, self.lose, self.push)

    def carry_out(self, state: State, plan: Attack, play: Play) -> None:
        fire(state, plan, play)

    def after_upsets(self, position: Position, seat: str, play: Play) -> Self:
        """The firers that are left go ahead only if the odds column is unchanged."""
        _check_target_stayed(self, self.target, play)
        spot = _find(position, seat, self.target)
        lost = [each for each in self.firers if _is_lost(position, seat, each, spot, play)]
        if not lost:
            return self
        require(target_fault(position, seat, spot))
        left = replace(self, firers=tuple(each for each in self.firers if each not in lost))
        reason = f"{listed(lost)} can no longer join in as ordered"
        if not left.firers:
            raise Overtaken(f"{reason}.")
        target = known_target(position, seat, spot)
        if target is None:
            raise Overtaken(f"{reason}, and the target is face down.")
        firers = left.make_plan(position, seat).firers
        were = [position.ledger.struck.get(each) or position.counters.get(each) for each in lost]
        before = odds(position, target, [*firers, *filter(None, were)]).column
        if None in were or odds(position, target, firers).column != before:
            raise Overtaken(f"{reason}, which would change the odds.")
        text = f"{reason}. The attack on {spot_name(spot)} goes ahead, since it is still {before}."
        play.whisper(seat, text, events.NOTE, seat=seat, actors=left.firers, targets=[target.id])
        return left


def _is_lost(position: Position, seat: str, firer_id: str, spot: Spot, play: Play) -> bool:
    if retreat_mark(firer_id) in play.upsets:
        return True
    if firer_id not in play.upsets:
        return False
    firer = position.counters.get(firer_id)
    return not firer or firer.side != seat or fire_fault(position, firer, spot) is not None


class _ChosenFire(GroupOrder[Plan]):
    verb = "FIRE"
    step = "fire"
    takes_all = False

    def ready(self, view: View, play: Play) -> list[str]:
        """The members that no other line needs, and that have not had to retreat.

        An earlier attack is past, so a firer that its IF did not use is free again.
        """
        own = [unit.id for unit in view.units(view.viewer)]
        rest = Rest.of(play, self)
        earlier = [order for order in rest.earlier if not isinstance(order, Fire)]
        members = self.members(own, rest._replace(earlier=earlier))
        return [each for each in members if retreat_mark(each) not in play.upsets]


@dataclass(frozen=True)
class FireGroup(_ChosenFire[Spot]):
    syntax = "FIRE target [WITH group] [AT odds] [OPTIONAL]"
    summary = (
        "Attack with all of a group that can, or with just enough of them for those odds. "
        "With OPTIONAL, named units that are out of range are passed over."
    )
    examples = ("FIRE W3 WITH ALL", "FIRE W3 AT 3:1", "FIRE 1212 WITH TANKS AT 4:1")

    target: Target
    ratio: int = 0
    """The odds to 1 that are wanted. With 0, all fire."""
    lose: tuple[str, ...] = ()
    push: Spot | None = None

    @classmethod
    def parse(cls, words: Words) -> Self:
        target = _take_target(words)
        ratio = _take_ratio(words)
        named = words.accept("WITH") if ratio else words.expect("WITH")
        group = Group.take(words) if named else ALL
        ratio = ratio or _take_ratio(words)
        is_optional = words.accept("OPTIONAL")
        if not (ratio or group.letters or group.excepted or is_optional):
            raise words.lacking("odds, such as AT 3:1")
        return cls(group, target, ratio, *_take_clauses(words))

    @property
    def spots(self) -> Sequence[Spot]:
        return () if isinstance(self.target, str) else (self.target,)

    def check(self, view: View) -> None:
        super().check(view)
        if isinstance(self.target, str):
            check_in_play(view, self.target)

    def spell_as_fix(self, text: str) -> str:
        if "OPTIONAL" in text.split():
            return "was cut to the pieces that can join in"
        return super().spell_as_fix(text)

    def after_upsets(self, position: Position, seat: str, play: Play) -> Self:
        _check_target_stayed(self, self.target, play)
        return self

    def make_plan(self, position: Position, seat: str) -> Spot:
        spot = _find(position, seat, self.target)
        require(target_fault(position, seat, spot))
        return spot

    def carry_out(self, state: State, plan: Spot, play: Play) -> None:
        view = view_of(state, state.phase.side)
        ready = self.ready(view, play)
        named = {each: _why_no_fire(view, each, plan) for each in ready if each in self.group.ids}
        note_passed_over(state, {each: why for each, why in named.items() if why}, play)
        able = [view.counters[each] for each in ready if not _why_no_fire(view, each, plan)]
        if is_below(plan) and self.group.letters:
            note_passed_over(state, _why_not_in_range(view, ready, plan), play)
        if not able:
            note(state, f"No attack on {spot_name(plan)}: no free unit can fire on it.", play)
        elif any(named.values()) and not self.ratio and is_reckless(view, plan, able):
            note(state, f"No attack on {spot_name(plan)}: the rest are too weak alone.", play)
        elif firers := self._choose(state, view, plan, able, play):
            attack = Fire(plan, tuple(unit.id for unit in firers), self.lose, self.push)
            fire(state, attack.make_plan(state, view.viewer), play)

    def _choose(
        self, state: State, view: View, spot: Spot, able: list[Counter], play: Play
    ) -> Sequence[Counter]:
        possible = possible_units(view, view.viewer, spot)
        if not self.ratio:
            return able
        if not possible:
            return [min(able, key=lambda unit: unit.kind.strength)]
        target = possible[0]
        name = spot_name(spot)
        firers = enough(view, target, able, self.ratio, self._needed_later(view, play))
        if not firers:
            best = odds(view, target, able).column
            note(state, f"No attack on {name}: the best is {best}, and not {self.ratio}:1.", play)
        elif target.hidden:
            note(state, f"{name} is face down, so {self.ratio}:1 is against infantry.", play)
        return firers

    def _needed_later(self, view: View, play: Play) -> dict[str, int]:
        """For how many of the mail's later attacks each unit could be chosen."""
        in_range = targets(view, view.viewer)
        needed: dict[str, int] = {}
        for order in Rest.of(play, self).later:
            if isinstance(order, FireGroup):
                named = view.counters.get(order.target) if isinstance(order.target, str) else None
                for spot in (named.spot,) if named else order.spots:
                    for unit in in_range.get(spot, ()):
                        needed[unit.id] = needed.get(unit.id, 0) + (unit.id in order.group)
        return needed


def _why_no_fire(view: View, unit_id: str, spot: Spot) -> str:
    if reason := absence(view, unit_id):
        return reason
    unit = view.counters[unit_id]
    fault = firer_fault(view, unit) or fire_fault(view, unit, spot)
    return fault.reason if fault else ""


def _why_not_in_range(view: View, ready: Sequence[str], spot: Spot) -> dict[str, str]:
    """Why a unit that is in range cannot fire into a tunnel, which the map does not show."""
    for unit in (view.counters[each] for each in ready if not absence(view, each)):
        is_near = 0 < view.board.distance(unit.spot, spot) <= unit.kind.range
        if is_near and (why := _why_no_fire(view, unit.id, spot)):
            return {unit.id: why}
    return {}


class FireAuto(_ChosenFire[None]):
    syntax = "FIRE AUTO [WITH group]"
    summary = (
        "Fire at will: the judge makes every attack that is likely to gain more than it loses."
    )
    examples = ("FIRE AUTO", "FIRE AUTO WITH TANKS")

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("AUTO", "WILL")
        return cls(Group.take(words) if words.accept("WITH") else ALL)

    def make_plan(self, position: Position, seat: str) -> None:
        """It is always legal, even with no target."""

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        seat = state.phase.side
        attack = self._next_attack(state, play)
        if attack is None:
            note(state, "FIRE AUTO finds no more attacks that are worth making.", play)
        while attack:
            fire(state, attack.make_plan(state, seat), play)
            settle(state, play)
            attack = self._next_attack(state, play)
            if attack and state.question:
                raise Postponed

    def _next_attack(self, state: State, play: Play) -> Fire | None:
        if state.outcome:
            return None
        view = view_of(state, state.phase.side)
        best = best_attack(view, self.ready(view, play))
        return Fire(best[0], tuple(unit.id for unit in best[1])) if best else None


@dataclass(frozen=True)
class Odds(Order[State, View]):
    verb = "ODDS"
    syntax = "ODDS target WITH group"
    summary = "Show an attack's odds and the chance of each result. Nothing is rolled."
    examples = ("ODDS 1212 WITH T1 H1", "ODDS W3 WITH ALL")

    target: Target
    group: Group

    @classmethod
    def parse(cls, words: Words) -> Self:
        target = _take_target(words)
        words.expect("WITH")
        return cls(target, Group.take(words))

    @property
    def timing(self) -> Timing:
        return Timing.QUERY

    def consult(self, view: View) -> list[Block]:
        seat = view.viewer
        if seat not in (WEB, UN):
            raise Refused("Only a player can ask for odds.")
        view = view.copy()
        assume_landed(view)
        firers = [own_counter(view, seat, each) for each in self.group.among(())]
        for firer in firers:
            if not firer.kind.range:
                require(firer_fault(view, firer))
        spot = _find(view, seat, self.target)
        check_on_map(view, spot)
        if view.unit_at(spot, seat) or all(each.side == seat for each in view.at(spot)):
            require(target_fault(view, seat, spot))
        in_range = [unit.id for unit in view.units(seat) if not _why_no_fire(view, unit.id, spot)]
        firers = [view.counters[each] for each in self.group.among(in_range)]
        if not firers:
            reason = f"None of those units can fire on {spot_name(spot)}."
            raise Refused(reason, "6.1", "Name units by id to see the odds, in range or not.")
        return report.odds_table(view, spot, firers)
