"""Tries a mail on the sender's own view, to find what is wrong whatever the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Generic, Self

from pbem.engine.conditions import Conditional, unfold
from pbem.engine.events import Event
from pbem.engine.game import Game, O
from pbem.engine.orders import Order, Outlook, Postponed, Refused, S, Timing, V, Written
from pbem.engine.play import Play, Uncertain
from pbem.engine.queue import auto_fixed, next_up, prompt_for, readable_lines, readable_orders
from pbem.engine.report import Block
from pbem.engine.run import DECIDED, note_change
from pbem.engine.words import split_words


@dataclass(frozen=True)
class Mistake:
    line: str
    reason: str
    """All that the player is told, the rule and the fix included."""
    rule: str = ""
    """The number of the rule that it breaks."""
    fix: str = ""
    """What would be legal."""
    suggestion: str = ""
    """A complete order that could replace the line, if the judge has one to offer."""

    @classmethod
    def of(cls, line: str, refusal: Refused) -> Self:
        return cls(line, str(refusal), refusal.rule, refusal.legal, refusal.suggestion)


@dataclass(frozen=True)
class Answer:
    """The answer to a query, or the reason why it has none."""

    line: str
    blocks: tuple[Block, ...] = ()
    refusal: str = ""


@dataclass
class Findings(Generic[V]):
    view: V
    """The position after the orders that are certain."""
    events: list[Event] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    sound: list[str] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)
    """Orders at or past the first die, question or reveal, with nothing wrong so far."""
    answers: list[Answer] = field(default_factory=list)
    understood: list[tuple[str, str]] = field(default_factory=list)
    """Each line in everyday words, with the orders that it was read as: none if it was chat."""
    orders: list[Written[Any, Any]] = field(default_factory=list)
    """The orders that would change the game, each in its own syntax."""
    outlook: Outlook[Any, V] = field(default_factory=Outlook, compare=False, repr=False)
    """What may come of the orders that are unsure."""


def try_orders(
    game: Game[S, V, O],
    view: V,
    seat: str,
    orders: Sequence[Written[S, V]],
    done: Sequence[str] = (),
    waiting: Sequence[str] = (),
) -> Findings[V]:
    """Try orders on a view.

    `done` is what the seat has run this turn, and may send again. `waiting` are its orders that
    are held up by a question.
    """
    return _Trial(game, view, seat, done).run(list(orders), readable_orders(game, waiting))


class _Trial(Generic[S, V, O]):
    def __init__(self, game: Game[S, V, O], view: V, seat: str, done: Sequence[str]) -> None:
        self.game = game
        self.view = view
        self.seat = seat
        self.done = readable_orders(game, done)
        """The orders that have run in this player-turn, which may be sent again."""
        self.state = game.imagine(view, Random(0))
        self.play = Play(None)
        self.found = Findings(view)
        self.used: dict[str, Written[S, V]] = {}
        self.spent: dict[str, Written[S, V]] = {}
        """Those of `used` that are taken whatever the dice."""
        self.certain = view
        """The position before the latest order, which may have stopped half-way."""
        self.conditions: dict[str, Written[S, V]] = {}
        """The IF that each branch came from, by the branch's text."""
        self.fixes: set[str] = set()
        """The suggestions that stand in for refused orders."""
        self.auto_fixes: dict[str, tuple[Written[S, V], Refused]] = {}
        """Each order that the seat has let the judge fix, with its fault, by the fix's text."""

    def run(self, orders: list[Written[S, V]], waiting: list[Order[S, V]]) -> Findings[V]:
        try:
            queue = self.game.arrange(self.state, self.seat, list(orders))
        except Refused as refusal:
            text = "; ".join(written.text for written in orders)
            self.found.mistakes.append(Mistake.of(text, refusal))
            return self.found
        self.play.mail = list(queue)
        self._check_places(orders)
        if self._run_certain(queue):
            self._check_the_rest(queue, waiting)
        elif queue and not self.found.mistakes:
            self._note(queue[0], self._why_stuck(queue[0]))
        self.found.view = self.game.view(self.state, self.seat)
        self.found.events = [event for event in self.play.events if event.reaches(self.seat)]
        return self.found

    def _check_places(self, orders: list[Written[S, V]]) -> None:
        """Refuse an IF that the sequence of play puts before the order that it depends on."""
        ranks = [written.order.rank(self.state, self.seat) for written in orders]
        for place, written in enumerate(orders):
            if not isinstance(written.order, Conditional):
                continue
            later = [orders[at] for at in range(place) if ranks[at] > ranks[place]]
            subjects = {fact.subject.upper() for fact in written.order.facts}
            if len(later) < place:
                later = [each for each in later if subjects.intersection(split_words(each.text))]
            later = [each for each in later if not each.order.ends_turn]
            if later:
                reason = f'The sequence of play puts it before "{later[-1].text}".'
                legal = "It cannot depend on that order. If it does not, write it above that one."
                self._note(written, Refused(reason, legal=legal))

    def _run_certain(self, queue: list[Written[S, V]]) -> bool:
        """Run orders up to the first unknown. False if the mail could not even begin."""
        first = prompts = self.game.prompts(self.state)
        begun = False
        while written := next_up(queue, self.seat, prompts):
            self.certain = self.game.view(self.state, self.seat)
            try:
                self._step(written, queue)
            except Uncertain:
                self.spent |= dict.fromkeys(written.order.uses(), written)
                return True
            except Postponed:
                begun = True
            prompts = self.game.prompts(self.state)
            begun |= prompts != first or written.order.timing is Timing.TURN
            if begun and any(prompt.question for prompt in prompts):
                self.certain = self.game.view(self.state, self.seat)
                return True
            if written.order.timing is Timing.ANSWER and not self.found.mistakes:
                # Orders that were waiting on this answer come next, and the view lacks them.
                return True
        return begun

    def _step(self, written: Written[S, V], queue: list[Written[S, V]]) -> None:
        """Try one order. Its place may go to a branch of it, or to its suggested fix."""
        if isinstance(written.order, Conditional):
            instead = self._decide(written, written.order)
        else:
            instead = self._apply(written)
            if instead:  # A group leaves out any piece that another line of the mail names.
                line = self.conditions.get(written.text, written)
                self.play.mail = [instead if each == line else each for each in self.play.mail]
        if instead:
            queue[queue.index(written)] = instead
            queue[:] = self.game.arrange(self.state, self.seat, queue)
        else:
            queue.remove(written)

    def _decide(self, written: Written[S, V], condition: Conditional[S, V]) -> Written[S, V] | None:
        condition.make_ready(self.state, self.seat, self.play)
        try:
            chosen, why = condition.decide(self.certain)
        except Refused as refusal:
            self._note(written, refusal)
            return None
        self.play.whisper(self.seat, why, DECIDED, seat=self.seat)
        outlook = self.game.outlook(self.certain)
        rank = condition.rank(self.state, self.seat)
        for branch in condition.branches:
            self.conditions[branch.text] = written
            if branch != chosen:
                # Its pieces may yet be moved by the orders between here and its own place.
                is_next = branch.order.rank(self.state, self.seat) == rank
                self._passes(branch, outlook if is_next else Outlook(), {})
        if chosen is None:
            self._list(written, self.found.sound)
        return chosen

    def _apply(self, written: Written[S, V]) -> Written[S, V] | None:
        """Run an order. If it is refused, give its fix, so that later orders find that done."""
        try:
            written.order.apply(self.state, self.seat, self.play)
        except Refused as refusal:
            if written.order in self.done:
                return None
            if fix := self._auto_fix(written, refusal):
                note_change(self.play, self.seat, written.text, refusal, fix)
                return fix
            self._note(written, refusal)
            return None if self._is_fix(written) else self._fix(refusal)
        taken = dict.fromkeys(written.order.uses(), written)
        self.used |= taken
        self.spent |= taken
        self.done += readable_orders(self.game, written.text.splitlines())
        self._list(written, self.found.sound)
        return None

    def _is_fix(self, written: Written[S, V]) -> bool:
        return written.text in self.fixes or written.text in self.auto_fixes

    def _auto_fix(self, written: Written[S, V], refusal: Refused) -> Written[S, V] | None:
        if self._is_fix(written):
            return None
        fix = auto_fixed(self.game, self.state, self.seat, written.order, refusal)
        if fix:
            self.auto_fixes[fix.text] = written, refusal
        return fix

    def _fix(self, refusal: Refused) -> Written[S, V] | None:
        fixes = readable_lines(self.game, [refusal.suggestion] if refusal.suggestion else [])
        # Its text is marked, so that it differs from a line of the player's that says the same.
        fixes = [fix._replace(text=f"{fix.text} ") for fix in fixes]
        self.fixes.update(fix.text for fix in fixes)
        return fixes[0] if fixes else None

    def _check_the_rest(self, queue: list[Written[S, V]], waiting: list[Order[S, V]]) -> None:
        outlook = self.found.outlook = self.game.outlook(self.certain)
        for order in unfold(waiting):
            outlook.add(order)
        for written in queue:
            order = written.order
            passes = self._passes(written, outlook, self.used)
            if isinstance(order, Conditional):
                # A branch may stand in for an order that is skipped, so it takes nothing for sure.
                self.conditions |= dict.fromkeys(order.texts, written)
                passes = passes and all(
                    self._passes(branch, outlook, dict(self.spent)) for branch in order.branches
                )
            if passes:
                self._list(written, self.found.unsure)
            for each in unfold([order]):
                outlook.add(each)

    def _passes(
        self, written: Written[S, V], outlook: Outlook[S, V], used: dict[str, Written[S, V]]
    ) -> bool:
        """Check an order that cannot be run yet, and note its mistake if it has one."""
        order = written.order
        if order.timing is Timing.ANSWER or order in self.done:
            return True
        try:
            self._check_alone(written)
            _claim(written, used)
            self._check_reach(order, outlook)
        except Refused as refusal:
            self._note(written, refusal)
            return False
        return True

    def _check_reach(self, order: Order[S, V], outlook: Outlook[S, V]) -> None:
        try:
            outlook.check(order)
        except Refused as refusal:
            if not auto_fixed(self.game, self.state, self.seat, order, refusal):
                raise

    def _check_alone(self, written: Written[S, V]) -> None:
        """A branch may name a piece that is gone, if its IF asks about that piece."""
        condition = self.conditions.get(written.text, written).order
        facts = condition.facts if isinstance(condition, Conditional) else ()
        try:
            written.order.check(self.view)
        except Refused as refusal:
            if not any(fact.subject in refusal.about for fact in facts):
                raise

    def _list(self, written: Written[S, V], lines: list[str]) -> None:
        if written.text in self.auto_fixes:
            written = self.auto_fixes[written.text][0]
        if written.text not in self.fixes:
            lines.append(self.conditions.get(written.text, written).text)

    def _why_stuck(self, written: Written[S, V]) -> Refused:
        prompts = self.game.prompts(self.state)
        prompt = prompt_for(self.seat, prompts)
        if not prompts:
            return Refused("The game is over.")
        if prompt and prompt.question:
            return Refused("A question is waiting for your answer.", legal=f"{prompt.task}.")
        if prompt:
            usage = self.game.grammar.usage(written.order.verb, but=type(written.order))
            return Refused(
                "This answers a question, and none is open.", legal=usage or "Leave it out."
            )
        others = " and ".join(self.game.seat_name(each.seat) for each in prompts if each.owed)
        return Refused(f"It is not your move: the judge is waiting for {others or 'others'}.")

    def _note(self, written: Written[S, V], refusal: Refused) -> None:
        """Note a mistake against the line that the player wrote, once."""
        written, refusal = self.auto_fixes.get(written.text, (written, refusal))
        line = self.conditions.get(written.text, written)
        mistake = Mistake.of(line.text, refusal)
        if isinstance(line.order, Conditional) and line is not written:
            if any(each.line == line.text for each in self.found.mistakes):
                return
            fixed = refusal.suggestion and line.order.with_branch(written.text, refusal.suggestion)
            mistake = replace(mistake, suggestion=fixed)
        if written.text not in self.fixes:
            self.found.mistakes.append(mistake)


def _claim(written: Written[S, V], used: dict[str, Written[S, V]]) -> None:
    for use in written.order.uses():
        earlier = used.setdefault(use, written)
        if earlier.order != written.order:
            reason = f'"{earlier.text.strip()}" already takes {use}.'
            raise Refused(reason, legal="Keep one of them.")
