"""Runs a mail's orders for real, and any waiting orders that can then run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic

from pbem.engine.conditions import Conditional
from pbem.engine.game import Game, O, Prompt
from pbem.engine.match import Match, Undo
from pbem.engine.orders import Order, Overtaken, Postponed, Refused, S, Timing, V, Written
from pbem.engine.play import Play, Uncertain
from pbem.engine.queue import auto_fixed, is_repeat, next_up, readable_lines
from pbem.engine.words import Unreadable

# Kinds of event, whispered to the owner of an order that did not run as it was written.
SKIPPED = "order skipped"
REFUSED = "order refused"
UNRUN = "order not run"
CHANGED = "order changed"
NOTES = SKIPPED, REFUSED, UNRUN, CHANGED

DECIDED = "condition"
"""The kind of event that tells a seat which branch of its IF applies."""


@dataclass
class Run:
    play: Play
    ran: list[tuple[str, str]] = field(default_factory=list)
    """Each order that ran, after its seat."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    not_run: list[tuple[str, str]] = field(default_factory=list)
    """Each order that was refused or handed back, after its seat."""
    new_turn: bool = False
    """Whether another player-turn has begun."""

    @property
    def changed_game(self) -> bool:
        return bool(self.ran) or any(event.audience is None for event in self.play.events)

    @property
    def refused(self) -> bool:
        return any(event.kind == REFUSED for event in self.play.events)


def run_orders(
    game: Game[S, V, O],
    match: Match[S],
    seat: str,
    orders: Sequence[Written[S, V]],
    *,
    undoable: bool = False,
) -> Run:
    runner = _Runner(game, match, undoable)
    runner.receive(seat, orders)
    return runner.run()


def resign(game: Game[S, V, O], match: Match[S], seat: str) -> Run:
    match.waiting.pop(seat, None)
    match.undo = None
    runner = _Runner(game, match, undoable=False)
    game.resign(match.state, seat, runner.play)
    runner.update(())
    return runner.run()


def undo(match: Match[S], seat: str) -> list[str]:
    """Take back what can be taken back, and list it."""
    if match.undo is None or match.undo.seat != seat:
        return []
    taken = match.undo.orders
    match.state = match.undo.state
    match.undo = None
    match.half_run.pop(seat, None)
    match.done[seat] = match.done.get(seat, [])[: -len(taken)]
    return taken + match.waiting.pop(seat, [])


def backdate(state: S, seat: str, written: Written[S, V]) -> bool:
    """Apply a standing order to an earlier state, so that going back to it keeps the order."""
    try:
        written.order.apply(state, seat, Play(None))
    except (Refused, Uncertain):
        return False
    return True


def note_change(play: Play, seat: str, text: str, refusal: Refused, fix: Written[S, V]) -> None:
    """Tell a seat that an order of its own was fixed."""
    change = fix.order.spell_as_fix(fix.text)
    play.whisper(seat, f'"{text}" {change}. {refusal.reason}', CHANGED)


def _lines(orders: Sequence[Written[S, V]]) -> list[str]:
    return [line for written in orders for line in written.text.splitlines()]


class _Runner(Generic[S, V, O]):
    def __init__(self, game: Game[S, V, O], match: Match[S], undoable: bool) -> None:
        self.game = game
        self.match = match
        self.undoable = undoable
        self.play = Play(match.dice)
        self.result = Run(self.play)
        self.turn = game.turn(match.state)
        self.queues = {seat: self._read_waiting(seat) for seat in list(match.waiting)}
        self.upsets = {seat: set(match.upsets.get(seat, ())) for seat in self.queues}
        self.mails = {seat: readable_lines(game, match.mails.get(seat, ())) for seat in self.queues}
        self.conditions: dict[str, str] = {}
        """The line that each chosen branch or fix came from, by its own text."""
        self.fixes: set[str] = set()
        """The orders that stand in for refused ones. None is fixed again."""

    def _read_waiting(self, seat: str) -> list[Written[S, V]]:
        """Parse a seat's waiting orders. Hand them back if the game no longer accepts one."""
        match = self.match
        try:
            return self.game.arrange(match.state, seat, self.game.written(match.waiting[seat]))
        except (Unreadable, Refused):
            for line in match.waiting.pop(seat):
                self._return_unrun(seat, line)
            return []

    def receive(self, seat: str, orders: Sequence[Written[S, V]]) -> None:
        """Queue a seat's orders after those of its own that wait, leaving out any sent again."""
        past = []
        if lines := self.match.waiting.get(seat):
            held = self.game.written(lines)
            resent = [written.order for written in held]
            orders = held + [written for written in orders if written.order not in resent]
            past = [each for each in self.mails[seat] if each not in held]
        self.queues[seat] = self.game.arrange(self.match.state, seat, list(orders))
        self.upsets.setdefault(seat, set())
        self.mails[seat] = past + self.queues[seat]

    def run(self) -> Run:
        prompts = self.game.prompts(self.match.state)
        while found := self._next(prompts):
            seat, written = found
            self._step(seat, written)
            prompts = self.update(prompts)
        self._save_waiting(prompts)
        return self.result

    def _next(self, prompts: Sequence[Prompt]) -> tuple[str, Written[S, V]] | None:
        for seat, queue in self.queues.items():
            if written := next_up(queue, seat, prompts):
                return seat, written
        return None

    def _step(self, seat: str, written: Written[S, V]) -> None:
        match, play = self.match, self.play
        before = self._checkpoint(seat, written) if self.undoable else None
        told = len(play.events)
        play.final = False
        play.upsets = self.upsets[seat]
        play.mail = self.mails[seat]
        try:
            if not isinstance(written.order, Conditional):
                written.order.apply(match.state, seat, play)
            elif branch := self._decide(seat, written.order):
                self._replace(seat, written, branch)
                return
        except Postponed:
            match.undo = None
        except Refused as refusal:
            self._fail(seat, written, refusal)
        else:
            self.queues[seat].remove(written)
            self._record(seat, written, before)
            if before:
                before.events += play.events[told:]

    def _decide(self, seat: str, condition: Conditional[S, V]) -> Written[S, V] | None:
        condition.make_ready(self.match.state, seat, self.play)
        branch, why = condition.decide(self.game.view(self.match.state, seat))
        self.play.whisper(seat, why, DECIDED, seat=seat)
        return branch

    def _replace(self, seat: str, condition: Written[S, V], branch: Written[S, V]) -> None:
        """Put a branch in the place of its IF. From then on it waits and fails as any order."""
        queue = self.queues[seat]
        queue[queue.index(condition)] = branch
        self.queues[seat] = self.game.arrange(self.match.state, seat, queue)
        self.conditions[branch.text] = condition.text

    def _checkpoint(self, seat: str, written: Written[S, V]) -> Undo[S] | None:
        held = self.match.undo
        if written.order.timing is Timing.ANY_TIME:
            return None
        if held and held.seat == seat:
            return held
        return Undo(seat, self.game.copy(self.match.state))

    def _record(self, seat: str, written: Written[S, V], before: Undo[S] | None) -> None:
        match = self.match
        sent = self.conditions.pop(written.text, written.text)
        self.result.ran.append((seat, sent))
        if written.order.timing is not Timing.ANY_TIME:
            lines = written.text.splitlines()
            match.done.setdefault(seat, []).extend(lines)
            match.undo = before
            if before:
                before.orders += lines
        elif match.undo and not backdate(match.undo.state, seat, written):
            match.undo = None
        if self.play.final:
            match.undo = None

    def _fail(self, seat: str, written: Written[S, V], refusal: Refused) -> None:
        text = "; ".join(written.text.splitlines())
        note = self._why_skipped(seat, text, written.order, refusal)
        if not note and self._auto_fix(seat, written, refusal):
            return
        self.queues[seat].remove(written)
        if note:
            self._skip(seat, written, note)
        else:
            self.play.whisper(seat, f'"{text}" was refused. {refusal}', REFUSED)
            self.result.not_run.append((seat, written.text))
            self._hand_back(seat)

    def _why_skipped(self, seat: str, text: str, order: Order[S, V], refusal: Refused) -> str:
        """The note for a refused order that is no mistake of the player's, or else ""."""
        if is_repeat(self.game, order, self.match.done.get(seat, ())):
            return f'Skipped "{text}": it was already done.'
        if isinstance(refusal, Overtaken) or not self.play.upsets.isdisjoint(refusal.about):
            return f'Skipped "{text}". {refusal.reason}'
        return ""

    def _auto_fix(self, seat: str, written: Written[S, V], refusal: Refused) -> bool:
        """Put the judge's fix in the place of a refused order, if the seat has asked for that."""
        fix = auto_fixed(self.game, self.match.state, seat, written.order, refusal)
        if fix is None or written.text in self.fixes:
            return False
        note_change(self.play, seat, written.text, refusal, fix)
        self.fixes.add(fix.text)
        line = self.conditions.get(written.text, written.text)
        self.mails[seat] = [fix if each.text == line else each for each in self.mails[seat]]
        self._replace(seat, written, fix)
        self.conditions[fix.text] = line
        return True

    def _skip(self, seat: str, written: Written[S, V], note: str) -> None:
        self.play.whisper(seat, note, SKIPPED)
        self.result.skipped.append((seat, written.text))

    def update(self, before: Sequence[Prompt]) -> Sequence[Prompt]:
        """Take in what an order changed, and give the prompts as they now stand."""
        match, play = self.match, self.play
        for upsets in self.upsets.values():
            if upsets is not play.upsets:
                upsets |= play.upsets
        while play.handed_back:
            self._hand_back(play.handed_back.pop())
        prompts = self.game.prompts(match.state)
        if match.undo and [each.seat for each in prompts] != [each.seat for each in before]:
            match.undo = None
        turn = self.game.turn(match.state)
        if turn is not self.turn and turn != self.turn:
            self.turn = turn
            self.result.new_turn = True
            match.done = {}
            match.half_run = {}
            match.undo = None
            self._drop_spare_answers()
        return prompts

    def _drop_spare_answers(self) -> None:
        for seat, queue in self.queues.items():
            if all(written.order.timing is Timing.ANSWER for written in queue):
                for written in queue:
                    self._skip(seat, written, f'"{written.text}" was not needed.')
                queue.clear()

    def _save_waiting(self, prompts: Sequence[Prompt]) -> None:
        """Save the orders that are left if a question is open. Otherwise hand them back."""
        held = {seat: queue for seat, queue in self.queues.items() if queue}
        if held and not any(prompt.question for prompt in prompts):
            self._drop_spare_answers()
            for seat in held:
                self._hand_back(seat)
            held = {}
        self.match.upsets = {seat: sorted(self.upsets[seat]) for seat in held}
        self.match.waiting = {seat: _lines(queue) for seat, queue in held.items()}
        self.match.mails = {seat: _lines(self.mails[seat]) for seat in held}

    def _hand_back(self, seat: str) -> None:
        queue = self.queues.get(seat, [])
        if self.game.prompts(self.match.state):
            for written in queue:
                self._return_unrun(seat, written.text)
        queue.clear()

    def _return_unrun(self, seat: str, text: str) -> None:
        self.play.whisper(seat, text, UNRUN)
        self.result.not_run.append((seat, text))
