"""What a seat can add to orders that it has planned, but not yet sent.

A trial stops at the first die. A player who plans a whole turn needs to go on past it. So here an
order that needs dice is passed over, and the rest are applied to a state imagined from the view.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, islice
from random import Random
from typing import Generic

from pbem.engine.choices import Choice
from pbem.engine.events import Event
from pbem.engine.game import Game, O
from pbem.engine.orders import Postponed, Refused, S, Timing, V, Written
from pbem.engine.play import Play, Uncertain
from pbem.engine.queue import next_up, prompt_for, readable_lines

_STAGES_KEPT = 64
_ORDERS_TRIED = 60
"""How many of a choice's orders are tried, to find one that the plan leaves possible."""


@dataclass(frozen=True, eq=False)
class Stage(Generic[S, V, O]):
    """The imagined game after the first orders of a plan."""

    game: Game[S, V, O]
    seat: str
    state: S
    events: tuple[Event, ...] = ()
    unsure: tuple[Written[S, V], ...] = ()
    """The orders that were passed over."""

    @cached_property
    def view(self) -> V:
        return self.game.view(self.state, self.seat)

    @cached_property
    def choices(self) -> Sequence[Choice]:
        return self.game.choices(self.view)

    def after(self, written: Written[S, V]) -> "Stage[S, V, O]":
        """Apply one more order. One that is refused changes nothing: `check` reports it."""
        game = self.game
        if next_up([written], self.seat, game.prompts(self.state)) is None:
            return Stage(game, self.seat, self.state, self.events, (*self.unsure, written))
        state = game.copy(self.state)
        play = Play(None)
        try:
            game.suppose_ready(state, self.seat, written.order)
            written.order.apply(state, self.seat, play)
        except Refused:
            return self
        except (Uncertain, Postponed):
            state = game.copy(self.state)
            game.suppose_ready(state, self.seat, written.order)
            game.suppose_done(state, self.seat, written.order)
            return Stage(game, self.seat, state, self.events, (*self.unsure, written))
        heard = (event for event in play.events if event.reaches(self.seat))
        return Stage(game, self.seat, state, (*self.events, *heard), self.unsure)

    def rank(self, written: Written[S, V]) -> int:
        return written.order.rank(self.state, self.seat)


@dataclass
class Plan(Generic[S, V, O]):
    """Some planned orders, and what may follow them."""

    start: Stage[S, V, O]
    last: Stage[S, V, O]
    orders: Sequence[Written[S, V]]
    earlier: list[tuple[Stage[S, V, O], int]] = field(default_factory=list)
    """The stage before each phase that has orders, with that phase's rank."""

    @cached_property
    def ends_turn(self) -> bool:
        return any(written.order.ends_turn for written in self.orders)

    @cached_property
    def roots(self) -> list[Choice]:
        """The first steps of every order that could be added, in whichever phase."""
        prompt = prompt_for(self.last.seat, self.last.game.prompts(self.last.state))
        is_spent = any(each.order.timing is not Timing.ANY_TIME for each in self.last.unsure)
        if is_spent and not (prompt and prompt.needs_done and not prompt.question):
            return []
        roots = list(self.last.choices)
        for stage, rank in reversed(self.earlier):
            roots[:0] = self._of_earlier_phases(stage, rank, {root.verb for root in roots})
        roots = [root for root in roots if not (self.ends_turn and self.is_last(root))]
        roots = list(filter(self._is_possible, roots))
        has_own_rules = type(self.start.game).arrange is not Game.arrange
        return list(filter(self._fits_in_mail, roots)) if self.orders and has_own_rules else roots

    @cached_property
    def closes(self) -> list[str]:
        """The verbs of the phases that would be over once the plan has run."""
        in_turn = (each for each in self.orders if each.order.timing is Timing.TURN)
        latest = max(map(self.start.rank, in_turn), default=None)
        if latest is None or self.ends_turn:
            return []
        usual = {root.verb: root for root in self.roots if not root.seldom}
        return [verb for verb, root in usual.items() if self._comes_before(root, latest)]

    def steps(self, path: Sequence[int]) -> Iterator[tuple[int, Choice]]:
        """The choices after following a path of indexes. Raise IndexError if it leads nowhere."""
        choices: Sequence[Choice] = self.roots
        for index in path:
            choices = choices[index].steps()
        return (pair for pair in enumerate(choices) if not path or self._is_possible(pair[1]))

    def is_last(self, choice: Choice) -> bool:
        """Whether a choice is an order that ends the turn."""
        return bool(choice.order) and any(each.order.ends_turn for each in self._samples(choice))

    def _of_earlier_phases(self, stage: Stage[S, V, O], rank: int, known: set[str]) -> list[Choice]:
        """The sequence of play sorts a mail, so a phase that the plan has passed is still open."""
        samples = {root.verb: root for root in stage.choices if root.verb not in known}
        earlier = {verb for verb, root in samples.items() if self._comes_before(root, rank)}
        return [root for root in stage.choices if root.verb in earlier]

    def _comes_before(self, choice: Choice, rank: int) -> bool:
        first = next(self._samples(choice), None)
        if first is None or first.order.timing is not Timing.TURN:
            return False
        return self.start.rank(first) < rank

    @cached_property
    def _used(self) -> set[str]:
        return {use for written in self.last.unsure for use in written.order.uses()}

    def _is_possible(self, choice: Choice) -> bool:
        """Whether a choice leads to an order that needs nothing which the plan has used."""
        if not self._used or choice.seldom:
            return True
        return any(self._used.isdisjoint(each.order.uses()) for each in self._samples(choice))

    def _fits_in_mail(self, choice: Choice) -> bool:
        """Whether a choice leads to an order that the game allows in one mail with the plan."""
        start = self.start
        for written in self._samples(choice):
            mail = [*self.orders, written]
            with suppress(Refused):
                queue = start.game.arrange(start.state, start.seat, mail)
                merged = (each for each in queue if each not in mail)
                if all(start.after(each) is not start for each in merged):
                    return True
        return False

    def _samples(self, choice: Choice) -> Iterator[Written[S, V]]:
        for each in islice(_shortest_orders(choice), _ORDERS_TRIED):
            yield from readable_lines(self.start.game, [each.order])


def _shortest_orders(choice: Choice) -> Iterator[Choice]:
    """The complete choices that a choice leads to, but not those that only add to them."""
    if choice.order:
        yield choice
        return
    for step in choice.steps():
        yield from _shortest_orders(step)


class Planner(Generic[S, V, O]):
    """Follows plans from one seat's view. Plans that begin alike share that part of the work."""

    def __init__(self, game: Game[S, V, O], view: V, seat: str) -> None:
        self.start = Stage(game, seat, game.imagine(view, Random(0)))
        self._after = lru_cache(maxsize=_STAGES_KEPT)(Stage[S, V, O].after)

    def plan(self, orders: Sequence[Written[S, V]]) -> Plan[S, V, O]:
        """Follow orders that are in their own syntax. The turn is never ended."""
        start = self.start
        going_on = [written for written in orders if not written.order.ends_turn]
        plan = Plan(start, start, orders)
        try:
            queue = start.game.arrange(start.state, start.seat, going_on)
        except Refused:
            return plan
        for rank, phase in groupby(queue, start.rank):
            plan.earlier.append((plan.last, rank))
            for written in phase:
                plan.last = self._after(plan.last, written)
        return plan
