"""The one way to play a seat: `seat_view`, `check` and `submit`.

Mail, bots and case files all act through these three. They know nothing of mail or of storage.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Generic, Self

from pbem.engine.diagnosis import suggest
from pbem.engine.events import Event
from pbem.engine.game import AnyGame, Game, O, Prompt, Turn
from pbem.engine.grammar import Grammar, Line, Phrase
from pbem.engine.match import Match
from pbem.engine.orders import Order, Refused, S, Timing, V, Written
from pbem.engine.play import Play
from pbem.engine.queue import prompt_for, readable_orders
from pbem.engine.readings import OpenOrder
from pbem.engine.run import SKIPPED, Run, backdate, run_orders, undo
from pbem.engine.settling import NotAnOrder, Settler
from pbem.engine.trial import Answer, Findings, Mistake, try_orders
from pbem.engine.words import Words


class Undo(Phrase):
    verb = "UNDO"
    syntax = "UNDO"
    summary = "Takes back your orders, as far as the last die, reveal or answer."
    examples = ("UNDO",)

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.skip_courtesies()
        return cls()


class Clear(Phrase):
    verb = "CLEAR"
    syntax = "CLEAR"
    summary = "Drops your waiting orders and plans."
    examples = ("CLEAR",)

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.skip_courtesies()
        return cls()


@dataclass
class Orders(Generic[S, V]):
    """Lines that are already parsed, so that parsing can be done before a lock is taken."""

    actions: list[Written[S, V]] = field(default_factory=list)
    """The orders that change the game."""
    queries: list[Written[S, V]] = field(default_factory=list)
    undo: bool = False
    clear: bool = False
    mistakes: list[Mistake] = field(default_factory=list)
    """The lines that look like orders, but could not be read."""
    ignored: list[str] = field(default_factory=list)
    """The lines that are only prose."""
    canonical: dict[str, str] = field(default_factory=dict)
    """Each line in everyday words that means the same in any position, with its order's text."""
    sources: dict[str, str] = field(default_factory=dict)
    """Each order that the reader has put in other words, with what was typed."""

    def add(self, line: Line[Any]) -> None:
        """Take in one line: an order, UNDO, CLEAR, a line with a fault, or prose."""
        phrase = line.phrase
        if isinstance(phrase, Order):
            batch = self.queries if phrase.timing is Timing.QUERY else self.actions
            batch.append(Written(line.text, phrase))
            if line.source:
                self.sources[line.text] = line.source
            if line.canonical:
                self.canonical[line.text] = line.canonical
            # A game with plans has a CLEAR of its own, which drops waiting orders too.
            self.clear |= phrase.verb == Clear.verb and phrase.timing is Timing.ANY_TIME
        elif isinstance(phrase, Clear):
            self.clear = True
        elif isinstance(phrase, Undo) and self.actions:
            reason = "UNDO is for an earlier mail. Put it first, or delete the orders above it."
            self.mistakes.append(Mistake(line.text, reason))
        elif isinstance(phrase, Undo):
            self.undo = True
        elif line.fault:
            self.mistakes.append(Mistake(line.text, line.fault, suggestion=line.suggestion))
        else:
            self.ignored.append(line.text)

    @property
    def changes_game(self) -> bool:
        return bool(self.actions or self.undo or self.clear)

    @property
    def needs_turn(self) -> bool:
        """Whether any of it can be sent only by a seat that may act."""
        return self.undo or any(each.order.timing is not Timing.ANY_TIME for each in self.actions)

    @property
    def lines(self) -> list[str]:
        """The text of all that was understood."""
        lines = [Undo.verb] if self.undo else []
        if self.clear and not any(each.order.verb == Clear.verb for each in self.actions):
            lines.append(Clear.verb)
        return lines + [each.text for each in (*self.actions, *self.queries)]


Lines = Sequence[str] | Orders[S, V]


@dataclass(frozen=True)
class SeatView(Generic[V]):
    """What a seat may know, and what it owes."""

    view: V
    turn: Turn
    prompt: Prompt | None
    """None unless the seat may act."""
    waiting_for: tuple[str, ...]
    """The seats that owe orders."""
    waiting_orders: tuple[str, ...]
    """The seat's own orders that wait for the answer to a question."""


@dataclass
class Submitted:
    """What became of a seat's lines. If there are mistakes, nothing ran."""

    mistakes: list[Mistake] = field(default_factory=list)
    undone: list[str] = field(default_factory=list)
    ran: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    not_run: list[str] = field(default_factory=list)
    """An order that proved illegal during the run, and those after it."""
    waiting: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    """Only those that reach the seat."""
    answers: list[Answer] = field(default_factory=list)
    understood: list[tuple[str, str]] = field(default_factory=list)
    """As in Findings."""
    run: Run = field(default_factory=lambda: Run(Play(None)))
    """Everything that happened, secrets included. It is for the log, never for a player."""


def seat_view(game: Game[S, V, O], match: Match[S], seat: str) -> SeatView[V]:
    """Give what a seat, WATCHER or ALL_SEEING may know of a match, and what it owes."""
    prompts = game.prompts(match.state)
    return SeatView(
        view=game.view(match.state, seat),
        turn=game.turn(match.state),
        prompt=prompt_for(seat, prompts),
        waiting_for=tuple(prompt.seat for prompt in prompts if prompt.owed),
        waiting_orders=tuple(match.waiting.get(seat, ())),
    )


def check(game: Game[S, V, O], match: Match[S], seat: str, lines: Lines[S, V]) -> Findings[V]:
    """Try lines on the seat's own view. Nothing is rolled, and nothing is changed."""
    return _check(game, match, seat, read_orders(game, lines))[1]


def _check(
    game: Game[S, V, O], match: Match[S], seat: str, typed: Orders[S, V]
) -> tuple[Orders[S, V], Findings[V]]:
    """Give the orders as they are to run, in their own syntax, and what a trial of them finds."""
    orders, found = _try(game, match, seat, typed)
    if guesses := _read_guesses(game, typed.mistakes):
        guessed = replace(typed, actions=[*guesses, *typed.actions], mistakes=[], queries=[])
        outcome = _try(game, match, seat, guessed)[1]
        lines = {written.text for written in guesses}
        # A line that is wrong only for want of an unread one is no mistake of its own.
        faulty = {each.line for each in (*typed.mistakes, *outcome.mistakes)}
        own = [each for each in found.mistakes if each.line in faulty]
        found.mistakes = [_with_legal_guess(each, lines, outcome) for each in own]
    return orders, found


def _read_guesses(game: Game[S, V, O], mistakes: Sequence[Mistake]) -> list[Written[S, V]]:
    """Read the orders that were suggested for unreadable lines, with no position to go by."""
    guesses: list[Written[S, V]] = []
    for mistake in [each for each in mistakes if each.suggestion][:_MOST_GUESSES]:
        if found := game.grammar.guesses(mistake.line):
            guesses += [Written(text, OpenOrder(readings)) for text, readings in found.items()]
        else:
            guesses += read_orders(game, [mistake.suggestion]).actions
    return guesses


def _with_legal_guess(mistake: Mistake, tried: set[str], outcome: Findings[V]) -> Mistake:
    """Fix a suggestion that is illegal in this position, or else withdraw it."""
    orders = mistake.suggestion.split("; ")
    if tried.isdisjoint(orders):
        return mistake
    faults = {each.line: each for each in outcome.mistakes if each.line in orders}
    meant = dict(outcome.understood) | {line: each.suggestion for line, each in faults.items()}
    fixed = [meant.get(order, order) for order in orders]
    reason = mistake.reason.removesuffix(suggest("", mistake.suggestion).text)
    reason = " ".join([reason, *(f"As {line}: {each.reason}" for line, each in faults.items())])
    if not all(fixed):
        return replace(mistake, reason=reason, suggestion="")
    reason, suggestion = suggest(reason, "; ".join(fixed))
    return replace(mistake, reason=reason, suggestion=suggestion)


def _try(
    game: Game[S, V, O], match: Match[S], seat: str, typed: Orders[S, V]
) -> tuple[Orders[S, V], Findings[V]]:
    mistakes = []
    if typed.undo:
        match = deepcopy(match)
        if not undo(match, seat):
            mistakes.append(_NOTHING_TO_UNDO)
    found = Findings(game.view(match.state, seat))
    orders, understood = _settle(game, match, seat, found.view, typed)
    if actions := _split_resent(game, match, seat, orders.actions)[1]:
        done = match.done.get(seat, ())
        found = try_orders(game, found.view, seat, actions, done, match.waiting.get(seat, ()))
    as_typed = [_as_typed(mistake, found.mistakes, understood) for mistake in found.mistakes]
    found.mistakes = [*orders.mistakes, *mistakes, *as_typed]
    found.answers = _answer(orders.queries, found.view)
    found.understood = understood
    found.orders = orders.actions
    return orders, found


def _settle(
    game: Game[S, V, O], match: Match[S], seat: str, view: V, typed: Orders[S, V]
) -> tuple[Orders[S, V], list[tuple[str, str]]]:
    """Put each line in everyday words into its order's syntax, and list those lines."""
    lines = [*_reopen_answer(game, match, seat, typed.actions), *typed.queries]
    meant = {
        number: [Written(typed.canonical.get(text, text), order)]
        for number, (text, order) in enumerate(lines)
        if not isinstance(order, OpenOrder)
    }
    orders = replace(typed, actions=[], queries=[], mistakes=list(typed.mistakes), canonical={})
    if len(meant) < len(lines):
        done = [*match.done.get(seat, ()), *match.waiting.get(seat, ())]
        settler = Settler(game, view, seat, done)
        for number, [written] in meant.items():
            settler.add(number, written)
    understood = []
    for number, (text, order) in enumerate(lines):
        try:
            found = settler.settle(number, order) if isinstance(order, OpenOrder) else meant[number]
        except Refused as refusal:
            orders.mistakes.append(Mistake.of(text, refusal))
            continue
        except NotAnOrder:
            found = []
        (orders.queries if order.timing is Timing.QUERY else orders.actions).extend(found)
        if (canonical := "; ".join(written.text for written in found)) != text:
            understood.append((text, canonical))
    if not (orders.lines or orders.mistakes):
        orders.mistakes += [Mistake(text, _NOT_AN_ORDER) for text, _ in understood]
    return orders, understood


def _reopen_answer(
    game: Game[S, V, O], match: Match[S], seat: str, actions: list[Written[S, V]]
) -> list[Written[S, V]]:
    """Read an answer that no question can follow as an order of the turn with a name left out."""
    timings = [written.order.timing for written in actions]
    if Timing.TURN in timings or Timing.ANSWER not in timings:
        return actions
    prompt = prompt_for(seat, game.prompts(match.state))
    if prompt is None or prompt.question:
        return actions
    at = timings.index(Timing.ANSWER)
    text = actions[at].text
    readings = [each for each in game.grammar.readings(text) if each.sample.timing is Timing.TURN]
    if not readings:
        return actions
    return [*actions[:at], Written(text, OpenOrder(tuple(readings))), *actions[at + 1 :]]


def _as_typed(
    mistake: Mistake, every: Sequence[Mistake], understood: Sequence[tuple[str, str]]
) -> Mistake:
    """Make a mistake quote the player's own words, and say how they were read.

    A line may hold several orders. Its suggestion fixes all that are faulty, or there is none.
    """
    fixes = {each.line: each.suggestion for each in every}
    for text, canonical in understood:
        orders = canonical.split("; ")
        if mistake.line in orders:
            fixed = [fixes.get(order, order) for order in orders]
            return replace(
                mistake,
                line=text,
                reason=f"It was read as {mistake.line}. {mistake.reason}",
                suggestion="; ".join(fixed) if all(fixed) else "",
            )
    return mistake


def submit(
    game: Game[S, V, O],
    match: Match[S],
    seat: str,
    lines: Lines[S, V],
    *,
    known: Match[S] | None = None,
    unfinished: bool = False,
    from_bot: bool = False,
) -> Submitted:
    """Check lines, and run them if no mistake is certain.

    `known` is the match as the seat last saw it, if it may not see the present one. The check is
    made on that, and it is given the seat's new standing orders too.
    `unfinished` says that the rest of the mail was held back, so all of it may come again.
    A bot's lines are not checked first and cannot be undone, which makes them much cheaper.
    """
    orders = read_orders(game, lines)
    if from_bot and not any(isinstance(each.order, OpenOrder) for each in orders.actions):
        return _outcome(match, seat, run_orders(game, match, seat, orders.actions))
    orders, found = _check(game, known or match, seat, orders)
    if found.mistakes:
        return Submitted(found.mistakes, understood=found.understood)
    undone = undo(match, seat) if orders.undo else []
    if orders.undo and not undone:
        return Submitted([_NOTHING_TO_UNDO])
    if orders.clear:
        match.waiting.pop(seat, None)
    result = _run(game, match, seat, orders.actions, unfinished)
    result.undone = undone
    result.understood = found.understood
    if known is not None:
        _update_known(game, known, seat, orders)
    if orders.queries:
        result.answers = _answer(orders.queries, game.view((known or match).state, seat))
    return result


def read_orders(game: Game[S, V, O], lines: Lines[S, V]) -> Orders[S, V]:
    """Parse typed lines. Prose is ignored, unless there is nothing else."""
    if isinstance(lines, Orders):
        return lines
    orders = Orders[S, V]()
    for line in _grammar(game).read_lines(lines):
        orders.add(line)
    if not (orders.lines or orders.mistakes):
        orders.mistakes += [Mistake(text, _NOT_AN_ORDER) for text in orders.ignored]
    return orders


_MOST_GUESSES = 40
_NOT_AN_ORDER = "It is not an order."
_NOTHING_TO_UNDO = Mistake.of(
    Undo.verb,
    Refused(
        "There is nothing that UNDO can take back.",
        legal="It goes only as far as the last die, reveal, answer or change of turn.",
    ),
)


@cache
def _grammar(game: AnyGame) -> Grammar[Phrase]:
    kinds = [*game.orders, Undo, Clear]
    return Grammar(kinds, game.names, game.pointers, game.reword, game.vocabulary)


def _run(
    game: Game[S, V, O], match: Match[S], seat: str, actions: list[Written[S, V]], unfinished: bool
) -> Submitted:
    resent, fresh = _split_resent(game, match, seat, actions)
    run = run_orders(game, match, seat, fresh, undoable=True)
    for written in reversed(resent):
        note = f'Skipped "{written.text}": it ran in your last mail. To do it twice, send it again.'
        run.play.events.insert(0, Event(note, (seat,), SKIPPED))
        run.skipped.insert(0, (seat, written.text))
    result = _outcome(match, seat, run)
    if actions:
        match.half_run.pop(seat, None)
    if (result.not_run or unfinished) and not run.new_turn:
        match.half_run[seat] = [written.text for written in resent] + result.ran
    return result


def _split_resent(
    game: Game[S, V, O], match: Match[S], seat: str, actions: list[Written[S, V]]
) -> tuple[list[Written[S, V]], list[Written[S, V]]]:
    """Separate the orders that already ran, in a mail that stopped half-way, from the rest."""
    earlier = readable_orders(game, match.half_run.get(seat, ()))
    resent, fresh = [], []
    for written in actions:
        if written.order.timing is Timing.TURN and written.order in earlier:
            earlier.remove(written.order)
            resent.append(written)
        else:
            fresh.append(written)
    return resent, fresh


def _outcome(match: Match[S], seat: str, run: Run) -> Submitted:
    def own(pairs: Iterable[tuple[str, str]]) -> list[str]:
        return [line for owner, text in pairs if owner == seat for line in text.splitlines()]

    return Submitted(
        ran=own(run.ran),
        skipped=own(run.skipped),
        not_run=own(run.not_run),
        waiting=list(match.waiting.get(seat, ())),
        events=[event for event in run.play.events if event.reaches(seat)],
        run=run,
    )


def _update_known(game: Game[S, V, O], known: Match[S], seat: str, orders: Orders[S, V]) -> None:
    if orders.clear:
        known.waiting.pop(seat, None)
    for written in game.arrange(known.state, seat, list(orders.actions)):
        if written.order.timing is Timing.ANY_TIME:
            backdate(known.state, seat, written)


def _answer(queries: Sequence[Written[S, V]], view: V) -> list[Answer]:
    """Answer each query once, however often it is asked."""
    answers = []
    asked: list[Order[S, V]] = []
    for text, query in queries:
        if query in asked:
            continue
        asked.append(query)
        try:
            answers.append(Answer(text, tuple(query.consult(view))))
        except Refused as refusal:
            answers.append(Answer(text, refusal=str(refusal)))
    return answers
