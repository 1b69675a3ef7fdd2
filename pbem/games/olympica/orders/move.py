"""MOVE and DASH, for one unit (5) or toward a goal (13.5), and COMPEL (9.5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.words import Words
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.counters import LIFTER, UN, WEB, Counter, read_id
from pbem.games.olympica.lines import move_line, pairs_line
from pbem.games.olympica.orders.groups import (
    GoalOrder,
    Group,
    GroupOrder,
    Rest,
    absence,
    note,
    note_passed_over,
    take_goal,
)
from pbem.games.olympica.orders.nouns import (
    A_UNIT,
    check_in_play,
    enemy_counter,
    own_counter,
    take_stops,
)
from pbem.games.olympica.orders.phased import PhasedOrder, require
from pbem.games.olympica.rules.auto.answers import worst_path
from pbem.games.olympica.rules.auto.approach import by_distance, effort, nearest_end, other_level
from pbem.games.olympica.rules.casualties import retreat_mark
from pbem.games.olympica.rules.forced_moves import compel_fault, compulsions, why_not_compelled
from pbem.games.olympica.rules.movement import Path, dash_fault, move_fault
from pbem.games.olympica.rules.routes import route
from pbem.games.olympica.rules.travel import tell_path, travel
from pbem.games.olympica.state import Phase, Position, State
from pbem.games.olympica.view import View, view_of
from pbem.games.olympica.wording import nearest

_COMPULSION = "this turn's compulsion"


@dataclass(frozen=True)
class PathOrder(PhasedOrder[Path]):
    unit: str
    stops: tuple[Spot, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_id, A_UNIT), take_stops(words))

    @property
    def actors(self) -> Sequence[str]:
        return (self.unit,)

    @property
    def spots(self) -> Sequence[Spot]:
        return self.stops

    @property
    def destination(self) -> Spot:
        return self.stops[-1]


class Walk(PathOrder):
    """A move or a dash."""

    @property
    def _toward(self) -> str:
        return f"{self.verb} {self.unit} TOWARD {spot_name(self.destination)}"

    def auto_fix(self, refusal: Refused) -> str:
        return refusal.suggestion or self._toward

    def make_path(self, position: Position, seat: str) -> Path:
        unit = own_counter(position, seat, self.unit)
        require(self.fault(position, unit))
        return route(position, unit, self.stops, dash=self.step == "dash")

    def make_plan(self, position: Position, seat: str) -> Path:
        try:
            return self.make_path(position, seat)
        except Refused as refusal:
            refusal.suggestion = self._as_far_as_it_can(position, seat)
            raise

    @staticmethod
    def fault(position: Position, unit: Counter) -> Refused | None:
        """Why the unit can go nowhere, if it cannot."""
        raise NotImplementedError

    def _as_far_as_it_can(self, position: Position, seat: str) -> str:
        unit = position.counters.get(self.unit)
        if unit is None or unit.side != seat or self.fault(position, unit):
            return ""
        end = nearest_end(position, unit, self.destination, dash=self.step == "dash")
        if end is None:
            return ""
        if position.board.distance(unit.spot, self.destination) > unit.kind.move:
            return self._toward
        return move_line(self.verb, unit, end)


class Move(Walk):
    verb = "MOVE"
    step = "move"
    syntax = "MOVE unit hex [VIA hex…]"
    summary = "Move a unit. The judge finds the path. Ending on an enemy is a close assault."
    examples = ("MOVE H1 1210", "MOVE H1 1210 VIA 1110 1111", "MOVE W1 1009U")
    fault = staticmethod(move_fault)

    def uses(self) -> Sequence[str]:
        return (f"{self.unit}'s move",)

    def apply(self, state: State, seat: str, play: Play) -> None:
        try:
            super().apply(state, seat, play)
        except Refused as refusal:
            if state.phase is Phase.WEB_SETUP:  # A counter may be placed again.
                refusal.suggestion = pairs_line("PLACE", [(self.unit, self.destination)])
                refusal.legal = "PLACE puts a counter somewhere else."
            raise

    def suppose_done(self, state: State, seat: str) -> None:
        """The unit gets past the cliffs. How an assault would end is left open."""
        if self.unit in state.counters and not state.has_enemy(self.destination, seat):
            state.put(state.counters[self.unit]._replace(spot=self.destination))

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.moved.append(unit.id)
        flying = unit.kind is LIFTER
        verb, kind = ("flies", events.FLY) if flying else ("moves", events.MOVE)
        tell_path(unit, verb, plan, kind, play)
        travel(state, unit, plan[1:], kind, play)


class Dash(Walk):
    verb = "DASH"
    step = "dash"
    sides = (UN,)
    syntax = "DASH unit hex [VIA hex…]"
    summary = "UN light infantry moves, and may assault, a second time after the firing."
    examples = ("DASH L1 1312",)
    fault = staticmethod(dash_fault)

    def uses(self) -> Sequence[str]:
        return (f"{self.unit}'s dash",)

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.dashed.append(unit.id)
        tell_path(unit, "dashes", plan, events.MOVE, play)
        travel(state, unit, plan[1:], events.MOVE, play)


@dataclass(frozen=True)
class Compel(PathOrder):
    verb = "COMPEL"
    step = "compel"
    sides = (WEB,)
    syntax = "COMPEL unit [TOWARD] hex [VIA hex…]"
    summary = "The generator moves one UN unit up to 3 hexes, over cliffs if you like."
    examples = ("COMPEL T1 1008", "COMPEL H1 1208 VIA 1109", "COMPEL T1 TOWARD 1020")

    toward: bool = False
    """Whether the nearest hex that it can be compelled to will do."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        unit = words.take(read_id, A_UNIT)
        toward = bool(words.accept("TOWARD", "TOWARDS"))
        return cls(unit, take_stops(words), toward)

    @property
    def actors(self) -> Sequence[str]:
        return ()

    def uses(self) -> Sequence[str]:
        return (_COMPULSION,)

    def check(self, view: View) -> None:
        super().check(view)
        check_in_play(view, self.unit)

    def make_plan(self, position: Position, seat: str) -> Path:
        unit = enemy_counter(position, seat, self.unit)
        require(compel_fault(position, unit))
        *via, end = self.stops
        paths = compulsions(position, unit, via)
        if self.toward and paths:
            end = by_distance(position.board, paths, end)[0]
        if path := paths.get(end):
            return path
        ends = compulsions(position, unit)
        choices = nearest(position.board, ends, end)
        legal = f"It can be compelled to {choices}." if ends else "It can be compelled nowhere."
        reason = why_not_compelled(position, unit, self.stops)
        closest = by_distance(position.board, ends, end)[:1]
        fix = move_line(self.verb, unit, closest[0]) if closest else ""
        raise Refused(reason, "9.5", legal, [unit.id, spot_name(end)], suggestion=fix)

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.compelled = True
        tell_path(unit, "is compelled", plan, events.COMPEL, play)
        travel(state, unit, plan[1:], events.COMPEL, play)


@dataclass(frozen=True)
class CompelAuto(PhasedOrder[Path]):
    verb = "COMPEL"
    step = "compel"
    sides = (WEB,)
    syntax = "COMPEL unit AUTO"
    summary = "Let the judge pick the way: over the most cliffs, or else away from the generator."
    examples = ("COMPEL T1 AUTO",)
    in_usage = False

    unit: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        unit = words.take(read_id, A_UNIT)
        words.expect("AUTO")
        return cls(unit)

    def uses(self) -> Sequence[str]:
        return (_COMPULSION,)

    def make_plan(self, position: Position, seat: str) -> Path:
        unit = enemy_counter(position, seat, self.unit)
        require(compel_fault(position, unit))
        paths = list(compulsions(position, unit).values())
        if not paths:
            raise Refused(f"{unit.id} can be compelled nowhere.", "9.5", "Name another unit.")
        return worst_path(position, unit.id, paths)

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        Compel(self.unit, plan[-1:]).carry_out(state, plan, play)


class Advance(GoalOrder):
    """Each member goes as far toward the goal as it safely can, the nearest first."""

    single: ClassVar[type[Walk]]
    """The order for one unit."""
    kinds: ClassVar[str]
    """The letters of the kinds that ALL takes."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        group = Group.take(words)
        # A list of ids and a hex may be meant as an assault, so only a range may omit TOWARD.
        is_range = len(group.ids) > 1 and "-" in words.line
        return cls(group, take_goal(words, bare=bool(group.letters) or is_range))

    def carry_out(self, state: State, plan: Spot, play: Play) -> None:
        self.move_members(state, plan, Rest.of(play, self), play)

    def move_members(self, state: State, plan: Spot, rest: Rest, play: Play) -> None:
        seat = state.phase.side
        view = view_of(state, seat)
        reasons = {each: self._why_not(view, each, play) for each in self.movers(view, rest)}
        if not reasons:
            note(state, f"No unit is left to {self.step} toward {spot_name(plan)}.", play)
        units = [view.counters[each] for each, reason in reasons.items() if not reason]
        units.sort(key=lambda unit: effort(view, unit, plan).get(unit.spot, 0))
        for unit in units:
            end = nearest_end(view, unit, plan, self.step == "dash", rest.spots(self.step))
            if end is None:
                reasons[unit.id] = f"{unit.id} can get no nearer to {spot_name(plan)} safely."
                continue
            order = self.single(unit.id, (end,))
            order.carry_out(state, order.make_plan(state, seat), play)
            view.put(state.counters[unit.id])
            del reasons[unit.id]
        note_passed_over(state, reasons, play)

    def movers(self, view: View, rest: Rest) -> list[str]:
        own = [unit.id for unit in view.units(view.viewer) if self._is_meant(view, unit)]
        return self.members(own, rest)

    def _is_meant(self, view: View, unit: Counter) -> bool:
        """ALL and kinds say nothing about units that never move, or have moved already."""
        done = view.ledger.dashed if self.step == "dash" else view.ledger.moved
        return unit.kind.letter in self.kinds and unit.id not in done

    def _why_not(self, view: View, unit_id: str, play: Play) -> str:
        if reason := absence(view, unit_id):
            return reason
        unit = view.counters[unit_id]
        if fault := self.single.fault(view, unit):
            return fault.reason
        if retreat_mark(unit_id) in play.upsets:
            return f"{unit_id} has had to retreat."
        if unit_id in self.group.ids:
            return ""
        if any(each.id == "G" for each in view.at(unit.spot)):
            return f"{unit_id} stays with the generator unless you name it."
        if unit.kind is LIFTER and self.group.is_everyone:
            return f"{unit_id} is a lifter, and stays unless you name it."
        return ""


@dataclass(frozen=True)
class Hold(GroupOrder[None]):
    verb = "HOLD"
    step = "move"
    syntax = "HOLD group [QUIET]"
    summary = "Keep these units out of this mail's group moves and drops; with QUIET, its fire."
    examples = ("HOLD INFANTRY", "HOLD T1 T2", "HOLD S1 QUIET")
    only_limits_groups = True

    is_quiet: bool = False

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(Group.take(words), bool(words.accept("QUIET")))

    @property
    def breadth(self) -> int:
        return self.group.breadth if self.group.letters else 0

    def needs(self, unit_id: str, step: str) -> bool:
        steps = ("fire",) if self.is_quiet else ("move", "drop")
        return step in steps and unit_id in self.group

    def apply(self, state: State, seat: str, play: Play) -> None:
        """It changes nothing, not even the phase. Group orders find it among the mail's orders."""
        self.group.check(state, seat)


@dataclass(frozen=True)
class ChangeLevel(GroupOrder[None]):
    verb = "MOVE"
    step = "move"
    syntax = "MOVE group UNDERGROUND|SURFACE"
    summary = "Each goes to the nearest free hex on that level, or down a tunnel dug under it."
    examples = ("MOVE W1 UNDERGROUND", "MOVE W1 SURFACE")
    in_usage = False

    goes_below: bool

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(Group.take(words), words.expect("UNDERGROUND", "SURFACE") == "UNDERGROUND")

    def make_plan(self, position: Position, seat: str) -> None:
        """It is always legal. A unit that cannot get there is passed over."""

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        seat = state.phase.side
        rest = Rest.of(play, self)
        reasons = {}
        for unit_id in self.members([unit.id for unit in state.units(seat)], rest):
            view = view_of(state, seat)
            if reason := absence(view, unit_id):
                reasons[unit_id] = reason
                continue
            unit = view.counters[unit_id]
            if is_below(unit.spot) == self.goes_below:
                if unit_id in self.group.ids and unit_id not in state.ledger.moved:
                    reasons[unit_id] = f"{unit_id} is already on that level."
                continue
            fault = move_fault(view, unit)
            end = None if fault else other_level(view, unit, rest.spots(self.step))
            if end is None:
                reasons[unit_id] = fault.reason if fault else f"{unit_id} can reach no free way."
                continue
            order = Move(unit_id, (end,))
            order.carry_out(state, order.make_plan(state, seat), play)
        note_passed_over(state, reasons, play)


class MoveToward(Advance):
    verb = "MOVE"
    step = "move"
    syntax = "MOVE group TOWARD hex|counter"
    summary = "Move each as far as it safely can. A group is ids, H1-H6, TANKS, ALL or ALL EXCEPT…"
    examples = ("MOVE ALL TOWARD 1312", "MOVE H1-H6 TOWARD W3", "MOVE ALL EXCEPT TANKS TOWARD G")
    single = Move
    kinds = "THLFBW"


class MoveEntered(Advance):
    verb = "MOVE"
    step = "move"
    sides = (WEB,)
    syntax = "MOVE REINFORCEMENTS TOWARD hex|counter"
    summary = "Move the units that entered this turn. ENTER ALL TOWARD a hex does both."
    examples = ("MOVE REINFORCEMENTS TOWARD 1312",)
    in_usage = False
    single = Move
    kinds = "W"

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("REINFORCEMENTS")
        return cls(Group(letters="W"), take_goal(words, bare=True))

    def needs(self, unit_id: str, step: str) -> bool:
        """Its units are not known until they have entered."""
        return False

    def movers(self, view: View, rest: Rest) -> list[str]:
        return [each for each in super().movers(view, rest) if each in view.ledger.entered]


class DashToward(Advance):
    verb = "DASH"
    step = "dash"
    sides = (UN,)
    syntax = "DASH group TOWARD hex|counter"
    summary = "Each light infantry unit of the group dashes as far as it safely can."
    examples = ("DASH ALL TOWARD 1312",)
    single = Dash
    kinds = "L"
