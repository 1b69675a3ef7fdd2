"""What a command is, and what it is given to run with."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Self

from pbem.engine.events import WATCHER
from pbem.engine.grammar import Line, Phrase
from pbem.engine.orders import Order, Refused, Timing
from pbem.engine.registry import game_ids
from pbem.engine.words import Words, split_words
from pbem.service import players
from pbem.service.drafts import Draft
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.matches.seats import require_playing
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus, Player, Seat

MAIN_GAME = game_ids()[0]
"""The kind of game that the commands' examples use."""
EXAMPLE_NAME = "red-dust"
_EXAMPLE_NAME = re.compile(rf"\b(RESIGN|GAME|UNWATCH) {EXAMPLE_NAME}(?![\w-])")


@dataclass(frozen=True)
class Caller:
    """Who sent the commands."""

    player: Player
    authenticated: bool
    at_console: bool = False


@dataclass(frozen=True)
class Target:
    """The game that commands and orders are for."""

    record: GameRecord | None = None
    turn: int | None = None
    """The player-turn of the report that was answered, or None if none was."""


@dataclass
class CommandContext:
    tx: Transaction
    caller: Caller
    target: Target
    reply: Draft
    """The answer to the caller. Its `record` is the game whose thread it joins."""
    files: Sequence[str] = ()
    doubts: Sequence[str] = ()
    """The mail's lines and files, by name, that will not run but may have held orders."""
    subject: str = ""
    is_trial: bool = False
    """Whether all that is being done now will be undone."""

    @property
    def player(self) -> Player:
        return self.caller.player

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """Undo all that the block did and said if it raises, or always if `keep` is false."""
        before = self.caller, self.target, self.reply.copy(), self.is_trial
        self.is_trial |= not keep
        kept = False
        try:
            with self.tx.savepoint(keep=keep):
                yield
            kept = keep
        finally:
            if not kept:
                self.caller, self.target, self.reply, self.is_trial = before

    def reply_about(self, record: GameRecord) -> LiveGame:
        """Put the reply in a game's thread. The game becomes the target if there is none."""
        self.reply.record = record
        if self.target.record is None:
            self.target = Target(record)
        return load_game(self.tx, record)


class Command(Phrase):
    """Something that the judge itself does, in any game or in none."""

    needs_token: ClassVar[bool] = True
    needs_confirmation: ClassVar[bool] = False
    """Whether it waits for a YES even when the mail has a token."""
    after_orders: ClassVar[bool] = False
    is_query: ClassVar[bool] = False
    """Whether it only asks for something, so that a mail which repeats it gets one answer."""
    stands_in: ClassVar[bool] = False
    """Whether it is only for games that have no order with its verb."""
    is_refusal: ClassVar[bool] = False
    """Whether it says no to an invitation, and so does not lift a STOP."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.skip_courtesies()
        return cls()

    def resolve(self, now: datetime) -> Self:
        """Finish any slow parsing, such as of a date, or raise Refused. No lock is held.

        `now` is in the sender's time zone.
        """
        return self

    def read_ahead(self, tx: Transaction, player: Player) -> Self:
        """Do any slow reading of the database, once the command is confirmed. No lock is held."""
        return self

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        """Whether a line that reads as this command is only talk, such as "Game on!"."""
        return False

    def run(self, ctx: CommandContext) -> None:
        """Do it, or raise Refused, which undoes the whole mail.

        It may first be run as a trial and rolled back, so it must change nothing but rows and
        drafts.
        """


def without_repeated_queries(lines: Iterable[Line[Phrase]]) -> Iterator[Line[Phrase]]:
    """Leave out each question that the mail has already put to the judge or to the game."""
    asked: set[tuple[object, ...]] = set()
    for line in lines:
        phrase = line.phrase
        question: tuple[object, ...]
        if isinstance(phrase, Command) and phrase.is_query:
            question = type(phrase), repr(vars(phrase))
        elif isinstance(phrase, Order) and phrase.timing is Timing.QUERY:
            question = tuple(split_words(line.text))
        else:
            yield line
            continue
        if question not in asked:
            asked.add(question)
            yield line


def game_named(ctx: CommandContext, name: str) -> GameRecord:
    if record := ctx.tx.game_named(name):
        return record
    raise Refused(f'There is no game named "{name}".', legal=how_to_name_a_game(ctx))


def own_seat(ctx: CommandContext, record: GameRecord | None = None) -> tuple[LiveGame, Seat]:
    """Find where the caller sits or watches in a game, by default the target."""
    record = record or ctx.target.record
    if record is None:
        raise Refused(
            "The judge cannot tell which game this is for.", legal=how_to_name_a_game(ctx)
        )
    live = load_game(ctx.tx, record)
    seat = live.seat_of(ctx.player)
    if seat is None:
        raise Refused(f"You are not in {record.name}.", legal=how_to_name_a_game(ctx))
    ctx.reply.record = ctx.reply.record or record
    return live, seat


def started_seat(ctx: CommandContext) -> tuple[LiveGame, Seat]:
    """Like `own_seat`, in a game that has begun."""
    live, seat = own_seat(ctx)
    if live.record.status == GameStatus.CANCELLED:
        raise Refused("That game was cancelled.", legal="NEW starts another.")
    if not live.record.saved:
        legal = "It starts when everyone has joined." if seat.joined else "Reply JOIN first."
        raise Refused(f"{live.record.name} has not begun.", legal=legal)
    live.require_loadable()
    return live, seat


def playing_seat(ctx: CommandContext) -> tuple[LiveGame, Seat]:
    """Like `own_seat`, in a game that the caller is playing now."""
    live, seat = started_seat(ctx)
    require_playing(live, seat)
    return live, seat


def invitations(ctx: CommandContext) -> list[GameRecord]:
    seats = players.seats_of(ctx.tx, ctx.player, GameStatus.OPEN)
    return [record for seat, record in seats if not seat.joined and seat.name != WATCHER]


def with_own_game(ctx: CommandContext, text: str) -> str:
    """Put the name of one of the caller's games into examples such as RESIGN red-dust."""
    if not _EXAMPLE_NAME.search(text):
        return text
    own = [record for _, record in players.seats_of(ctx.tx, ctx.player)]
    record = ctx.target.record if ctx.target.record in own else next(iter(own), None)
    return _EXAMPLE_NAME.sub(rf"\1 {record.name}", text) if record else text


def how_to_name_a_game(ctx: CommandContext) -> str:
    names = [record.name for _, record in players.seats_of(ctx.tx, ctx.player)]
    if not names:
        return "You have no game under way. HELP says how to start one."
    choices = " or ".join(f"GAME {name}" for name in names)
    return f"Reply to the game's own report, or add a line saying {choices}"
