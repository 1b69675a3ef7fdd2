"""Settles what lines in everyday words mean, using only the seat's own view.

Blanks are filled from where the pieces stand. Where that leaves several orders, each is tried, and
the one that is legal is meant. If more than one is legal, the player is asked.
"""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice, product
from random import Random
from typing import Generic, NamedTuple

from pbem.engine.conditions import unfold
from pbem.engine.game import Game, O
from pbem.engine.orders import Order, Postponed, Refused, S, Timing, V, Written
from pbem.engine.play import Play, Uncertain
from pbem.engine.queue import next_up, readable_orders
from pbem.engine.readings import Blank, OpenOrder, Reading, spell
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable

_MOST_TRIES = 1500
"""Orders tried for one mail. This runs while the game is locked."""
_MOST_FILLINGS = 150
_OPTIONS_SHOWN = 4


class NotAnOrder(Exception):
    """A word that was taken for a name is nothing like one, so its line is chat."""


class _Option(NamedTuple, Generic[S, V]):
    reading: Reading
    orders: list[Written[S, V]]

    @property
    def text(self) -> str:
        return "; ".join(written.text for written in self.orders)


@dataclass
class _Position(Generic[S]):
    """A state after some of the mail's orders, with the states that further orders lead to."""

    state: S
    after: dict[str, "_Position[S]"] = field(default_factory=dict)
    stands: list[tuple[str, str]] | None = None
    spare: S | None = None
    """A copy to try orders on. A refused order leaves it as it was."""


class Settler(Generic[S, V, O]):
    """Settles the lines of one mail, each in the position that the others lead to."""

    def __init__(self, game: Game[S, V, O], view: V, seat: str, done: Sequence[str]) -> None:
        """`done` is what the seat has run this turn, and may send again."""
        self._game = game
        self._view = view
        self._seat = seat
        self._done = readable_orders(game, done)
        self._start = _Position(game.imagine(view, Random(0)))
        self._settled: list[tuple[int, int, Written[S, V]]] = []
        self._tries = 0
        self._idle: set[str] = set()
        """The orders that were legal when last tried, but did nothing to any piece or place."""

    def add(self, number: int, written: Written[S, V]) -> None:
        """Take in an order whose meaning is known. `number` is its line in the mail."""
        if written.order.timing in (Timing.TURN, Timing.ANSWER):
            self._settled.append((self._rank(written.order), number, written))

    def settle(self, number: int, line: OpenOrder) -> list[Written[S, V]]:
        """Give the orders that a line means, or raise Refused or NotAnOrder."""
        readings = [each for each in line.readings if self._counts(each)]
        options = []
        faults: dict[int, Refused] = {}
        for at, reading in enumerate(readings):
            try:
                options.append(self._options(number, reading))
            except Refused as refusal:
                options.append([])
                faults[at] = refusal
        every = [option for each in options for option in each]
        chosen = every[0] if len(every) == 1 and not faults else self._choose(number, every)
        if chosen is None:
            at = self._likeliest(number, readings)
            if at in faults or len(options[at]) != 1 or options[at][0].reading.by:
                raise faults.get(at) or self._nothing_fits(readings[at])
            chosen = options[at][0]  # The trial of the whole mail will say what is wrong with it.
        for written in chosen.orders:
            self.add(number, written)
        return chosen.orders

    def _counts(self, reading: Reading) -> bool:
        return not reading.instead_of or reading.instead_of not in self._offered

    def _choose(self, number: int, options: Sequence[_Option[S, V]]) -> _Option[S, V] | None:
        for _, group in groupby(options, lambda option: option.reading.choice):
            alike = list({option.text: option for option in group}.values())
            for option in alike:
                if all(written.order in self._done for written in option.orders):
                    return option
            fitting = (option for option in alike if self._is_legal(number, option))
            legal = list(islice(fitting, _OPTIONS_SHOWN + 1))
            if len(legal) > 1:
                legal = [option for option in legal if option.text not in self._idle] or legal
            if len(legal) > 1:
                shown = listed([option.text for option in legal[:_OPTIONS_SHOWN]], "or")
                more = ", among others" if len(legal) > _OPTIONS_SHOWN else ""
                raise Refused(f"That could mean {shown}{more}.", legal="Write the one you want.")
            if legal:
                return legal[0]
        return None

    def _likeliest(self, number: int, readings: Sequence[Reading]) -> int:
        """Pick the reading whose fault the player should hear, when none is legal."""
        if stand_ins := [at for at, reading in enumerate(readings) if reading.instead_of]:
            return stand_ins[0]
        if readings[0].sample.timing is Timing.ANSWER and self._earlier(number, readings[0].sample):
            return 0  # It may answer a question that an earlier line will raise.
        timely = [
            at
            for at, reading in enumerate(readings)
            if self._may_run(self._position(number, reading.sample), reading.sample)
        ]
        timely = timely or list(range(len(readings)))
        timely = [at for at in timely if self._may_be_right(readings[at])] or timely
        if len(timely) > 1 and not self._game.turn(self._start.state).number:
            return next(
                (at for at in timely if readings[at].sample.verb in self._offered), timely[0]
            )
        return timely[0]

    def _may_be_right(self, reading: Reading) -> bool:
        """False if a reading is wrong wherever the pieces stand, as a move from off the map is."""
        return not reading.is_complete or self._passes_check(reading.sample)

    @cached_property
    def _offered(self) -> set[str]:
        return {choice.verb for choice in self._game.choices(self._view)}

    def _nothing_fits(self, reading: Reading) -> Refused:
        kind = type(reading.sample)
        if reading.by:
            legal = "Your report lists what can be done."
            return Refused(f"{spell(reading.by)} cannot do that now.", legal=legal)
        legal = f"Write {kind.syntax}, as in: {kind.examples[0]}"
        return Refused("It leaves out a name, and no piece makes it legal now.", legal=legal)

    def _options(self, number: int, reading: Reading) -> list[_Option[S, V]]:
        """List the orders that a reading gives with its blanks filled."""
        blanks = reading.blanks
        fillings = product(*(self._fillings(number, reading, blank) for blank in blanks))
        options = []
        for words in islice(fillings, _MOST_FILLINGS):
            with suppress(Unreadable):
                orders = self._game.written(reading.fill(dict(zip(blanks, words, strict=True))))
                if all(type(written.order) is type(reading.sample) for written in orders):
                    options.append(_Option(reading, orders))
        return options

    def _fillings(self, number: int, reading: Reading, blank: Blank) -> list[str]:
        """List the names that fit a blank, or raise Refused if none does."""
        stands = self._stands(self._position(number, reading.sample))
        if blank.at and not blank.wants_place:
            stands = stands + self._stands(self._start)  # The player may be reading the report.
        stems = self._game.grammar.stems(blank.kind)
        named = [
            (piece, place)
            for piece, place in stands
            if blank.name in ("", piece.upper())
            and (not stems or piece.upper().rstrip("0123456789") in stems)
        ]
        fitting = [pair for pair in named if blank.at in ("", pair[1].upper())]
        # A place with a letter after it, such as 1210U, is a part of the place without it.
        fitting = fitting or [pair for pair in named if _is_part_of(pair[1], blank.at)]
        # A piece with no name that the seat knows, such as "?", goes by its place.
        words = [
            piece if piece[0].isalnum() and not blank.wants_place else place
            for piece, place in fitting
        ]
        if not any(words):
            raise _not_found(blank, named, stands)
        return list(dict.fromkeys(filter(None, words)))

    def _stands(self, position: _Position[S]) -> list[tuple[str, str]]:
        if position.stands is None:
            view = self._game.view(position.state, self._seat)
            position.stands = list(self._game.whereabouts(view))
        return position.stands

    def _rank(self, order: Order[S, V]) -> int:
        return order.rank(self._start.state, self._seat)

    def _earlier(self, number: int, order: Order[S, V]) -> list[Written[S, V]]:
        """List the mail's orders that would run before this one."""
        key = (self._rank(order), number)
        if order.timing is not Timing.TURN:
            earlier = (each for each in self._settled if each[1] < number)
        else:
            earlier = (each for each in self._settled if each[:2] < key)
        return [written for *_, written in sorted(earlier, key=lambda each: each[:2])]

    def _position(self, number: int, order: Order[S, V]) -> _Position[S]:
        """The position when an order runs. Earlier orders that are not certain are left out."""
        self._count_try()
        position = self._start
        for written in self._earlier(number, order):
            if written.text not in position.after:
                position.after[written.text] = self._step(position, written.order)
            position = position.after[written.text]
        return position

    def _step(self, position: _Position[S], order: Order[S, V]) -> _Position[S]:
        if not self._may_run(position, order):
            return position
        self._count_try()
        state = self._game.copy(position.state)
        play = Play(None)
        try:
            self._game.suppose_ready(state, self._seat, order)
            order.apply(state, self._seat, play)
        except (Refused, Uncertain, Postponed):
            return position
        after = _Position(state)
        if any(event.places and not event.actors for event in play.events):
            return after  # It changed the ground, as digging does.
        # An order that moves nothing, such as a drop, could only make later ones uncertain.
        is_same = self._stands(after) == self._stands(position)
        prompts = self._game.prompts
        return position if is_same and prompts(state) == prompts(position.state) else after

    def _may_run(self, position: _Position[S], order: Order[S, V]) -> bool:
        prompts = self._game.prompts(position.state)
        return order.timing is Timing.QUERY or bool(
            next_up([Written("", order)], self._seat, prompts)
        )

    def _is_legal(self, number: int, option: _Option[S, V]) -> bool:
        first = option.orders[0].order
        position = self._position(number, first)
        used = {use for written in self._earlier(number, first) for use in written.order.uses()}
        may_run = all(self._may_run(position, written.order) for written in option.orders)
        if not may_run or not used.isdisjoint(first.uses()):
            return False
        if by := option.reading.by:
            asked = self._game.asked_piece(self._game.view(position.state, self._seat))
            if asked.upper() != by:
                return False
        return all(
            self._is_allowed(position, Written(written.text, order))
            for written in option.orders
            for order in unfold([written.order])
        )

    def _is_allowed(self, position: _Position[S], written: Written[S, V]) -> bool:
        if position.spare is None:
            position.spare = self._game.copy(position.state)
        order = written.order
        self._idle.discard(written.text)
        try:
            if order.timing is Timing.QUERY:
                order.consult(self._view)
            else:
                play = Play(None)
                self._game.suppose_ready(position.spare, self._seat, order)
                order.apply(position.spare, self._seat, play)
                if not any(event.places or event.actors for event in play.events):
                    self._idle.add(written.text)
        except Refused:
            return False
        except Uncertain:
            pass
        except Postponed:
            position.spare = None
            return self._passes_check(order)
        position.spare = None
        return True

    def _passes_check(self, order: Order[S, V]) -> bool:
        try:
            order.check(self._view)
        except Refused:
            return False
        return True

    def _count_try(self) -> None:
        self._tries += 1
        if self._tries > _MOST_TRIES:
            legal = "Write it in full, as your report shows, or send it in another mail."
            raise Refused("This mail leaves too much for the judge to work out.", legal=legal)


def _is_part_of(part: str, place: str) -> bool:
    return part[-1:].isalpha() and place.isdigit() and part[:-1] == place


def _not_found(
    blank: Blank, named: Sequence[tuple[str, str]], stands: Sequence[tuple[str, str]]
) -> Refused:
    name = spell(blank.name)
    if blank.name and (places := [place for _, place in named if place]):
        return Refused(f"{name} is at {places[0]}, not at {spell(blank.at)}.")
    if blank.is_unknown and not named:
        pieces = {piece.upper(): piece for piece, _ in stands}
        if not (near := difflib.get_close_matches(blank.name, pieces, 1)):
            raise NotAnOrder
        return Refused(f"No piece is called {name}.", legal=f"There is {pieces[near[0]]}.")
    if blank.name:
        return Refused(f"You cannot see {name} on the map.", legal="Name a place instead.")
    what = blank.kind.lower() if len(blank.kind) > 1 else "such piece" if blank.kind else "piece"
    where = f"at {spell(blank.at)}" if blank.at else "on the map"
    return Refused(f"You can see no {what} {where}.", legal="Your report lists the pieces.")
