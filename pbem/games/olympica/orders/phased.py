"""What all orders of a turn share: each has a phase, and is checked before play moves to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

from pbem.engine.orders import Order, Overtaken, Postponed, Refused
from pbem.engine.play import Play
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import ENEMY, SIDE_NAMES, UN, WEB
from pbem.games.olympica.orders.nouns import check_may_act, check_placed
from pbem.games.olympica.rules.casualties import push_mark, retreat_mark
from pbem.games.olympica.rules.deployment import assume_landed
from pbem.games.olympica.rules.movement import check_on_map
from pbem.games.olympica.rules.questions import release_drops, settle
from pbem.games.olympica.rules.sequence import advance, as_in_phase
from pbem.games.olympica.state import PHASES, Phase, Position, State
from pbem.games.olympica.view import View

Plan = TypeVar("Plan")


def require(fault: Refused | None) -> None:
    if fault:
        raise fault


def land_drops_first(state: State, play: Play) -> None:
    """Land any waiting drops, and postpone the order that ended the drop phase (13.3)."""
    if state.drops:
        release_drops(state, play)
        settle(state, play)
        raise Postponed


class PhasedOrder(Order[State, View], Generic[Plan]):
    """`make_plan` checks the order and changes nothing. `carry_out` runs it, and cannot refuse."""

    step: ClassVar[str]
    """The id of its phase."""
    sides: ClassVar[tuple[str, ...]] = (WEB, UN)

    def make_plan(self, position: Position, seat: str) -> Plan:
        raise NotImplementedError

    def carry_out(self, state: State, plan: Plan, play: Play) -> None:
        raise NotImplementedError

    @property
    def actors(self) -> Sequence[str]:
        """The seat's own counters that it names, which must be on the map when it runs."""
        return ()

    @property
    def spots(self) -> Sequence[Spot]:
        return ()

    @property
    def destination(self) -> Spot | None:
        """Where its unit ends, if an enemy there would be assaulted."""
        return None

    @property
    def breadth(self) -> int:
        """0 unless it takes a group. A group leaves out the units of lines with less (13.4)."""
        return 0

    def needs(self, unit_id: str, step: str) -> bool:
        """Whether a group's order in that phase must leave this unit alone."""
        return step == self.step and unit_id in self.actors

    def auto_fix(self, refusal: Refused) -> str:
        """The order that FIXES AUTO runs in its place, if there is one."""
        return refusal.suggestion

    def phase(self, position: Position, seat: str) -> Phase:
        return PHASES[seat, self.step]

    def rank(self, state: State, seat: str) -> int:
        return self.phase(state, seat) if seat in self.sides else 0

    def check(self, view: View) -> None:
        self._check_side(view.viewer)
        check_on_map(view, *self.spots)
        for actor in self.actors:
            check_may_act(view, view.viewer, actor)
            if self.step in ("move", "fire"):
                check_placed(view, actor)

    def make_ready(self, state: State, seat: str, play: Play) -> None:
        if self._is_for_later(state, seat):
            land_drops_first(state, play)

    def suppose_ready(self, state: State, seat: str) -> None:
        """As `Game.suppose_ready`: the drops land where they were aimed."""
        if self._is_for_later(state, seat):
            assume_landed(state)

    def suppose_done(self, state: State, seat: str) -> None:
        """As `Game.suppose_done`. Most orders that need dice have no likely outcome."""

    def apply(self, state: State, seat: str, play: Play) -> None:
        self._check_side(seat)
        phase = self.phase(state, seat)
        changes_phase = phase is not state.phase
        if changes_phase:
            self._check_phase(state, phase)
            land_drops_first(state, play)
        check_on_map(state, *self.spots)
        ahead = as_in_phase(state, phase) if changes_phase else state
        try:
            order = self.after_upsets(ahead, seat, play) if play.upsets else self
            plan = order.make_plan(ahead, seat)
        except Refused as refusal:
            if not play.upsets.isdisjoint(refusal.about):
                # Its units are now not where this mail's later orders expect them.
                play.upset(*self.actors)
            raise
        if changes_phase:
            advance(state, phase, play)
        order.carry_out(state, plan, play)
        settle(state, play)

    def after_upsets(self, position: Position, seat: str, play: Play) -> Self:
        """What is left of the order, given the dice and answers since it was written."""
        for actor in self.actors:
            check_not_retreated(actor, play)
        if self.destination is not None:
            _check_not_taken(position, seat, self.destination, play)
        return self

    def _is_for_later(self, state: State, seat: str) -> bool:
        return state.turn > 0 and seat in self.sides and self.phase(state, seat) > state.phase

    def _check_side(self, seat: str) -> None:
        if seat not in self.sides:
            reason = f"Only {SIDE_NAMES[ENEMY[seat]]} can {self.verb}."
            raise Refused(reason, "3.3", "Your report lists the orders that you can give.")

    def _check_phase(self, state: State, phase: Phase) -> None:
        if phase.step == "setup":
            raise Refused(f"{self.verb} is for setup, which is over.", "12", "Leave it out.")
        if state.phase.step == "setup":
            legal = "Finish setting up and send DONE. The Web then has the first turn."
            raise Refused(f"{self.verb} has to wait until setup is over.", "3.3", legal)
        if phase < state.phase:
            left = [each.step for each in Phase if each.side == phase.side and each >= state.phase]
            reason = f"{self.verb} belongs to the {phase.step} phase, which has passed."
            raise Refused(reason, "13.3", f"Still open this turn: {', '.join(left)}.")


@dataclass(frozen=True)
class PicksOrder(PhasedOrder[Plan]):
    """Brings counters onto the map, on the hexes that it names."""

    picks: tuple[str, ...]
    """Each is an id, or a kind's letter, which leaves the id to the judge."""
    hexes: tuple[Spot, ...]

    @property
    def spots(self) -> Sequence[Spot]:
        return self.hexes

    def needs(self, unit_id: str, step: str) -> bool:
        return step == self.step and unit_id in self.picks


def check_not_retreated(unit_id: str, play: Play) -> None:
    if retreat_mark(unit_id) in play.upsets:
        raise Overtaken(f"{unit_id} has had to retreat since this was written.")


def _check_not_taken(position: Position, seat: str, spot: Spot, play: Play) -> None:
    """A move to a free hex must not turn into an assault that nobody ordered."""
    enemy = position.unit_at(spot, ENEMY[seat])
    if enemy and retreat_mark(enemy.id) in play.upsets and push_mark(spot) not in play.upsets:
        reason = f"{enemy.id} has retreated into {spot_name(spot)} since this was written."
        raise Overtaken(reason, about=[retreat_mark(enemy.id)])
