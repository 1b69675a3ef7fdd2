"""Commands about the caller's own turn and report."""

import re
from dataclasses import dataclass
from typing import ClassVar, Self

from pbem.engine.doubts import is_piece
from pbem.engine.orders import Refused
from pbem.engine.registry import find_game
from pbem.engine.report import Section
from pbem.engine.words import COURTESIES, Unreadable, Words
from pbem.service import players
from pbem.service.commands.arguments import GameCommand
from pbem.service.commands.base import Command, CommandContext, game_named, own_seat, started_seat
from pbem.service.matches import messages
from pbem.service.replies import seat_report
from pbem.service.replies.history import quote
from pbem.service.transaction import Transaction
from pbem.store.tables import GameStatus, Player

_GAME_NAME = re.compile(r"\w+-[\w-]+$")
_BEFORE_A_NAME = ("OF", "AROUND", "NEAR", "THE", "HEX", "SQUARE", "ROOM", "UNIT", "BLIP")
_MOST_CLOSE_UPS = 6


class Game(GameCommand):
    """`inbound.target` looks for it first, since it decides how the other lines are parsed."""

    verb = "GAME"
    syntax = "GAME name"
    summary = "Says which game, in a mail that is not a reply."
    examples = ("GAME red-dust",)

    def run(self, ctx: CommandContext) -> None:
        record = game_named(ctx, self.name)
        if ctx.target.record is not record:
            raise Refused("A mail can be for only one game.", legal="Send one for each.")
        own_seat(ctx, record)
        ctx.reply.with_report = True


class Status(Command):
    verb = "STATUS"
    syntax = "STATUS"
    summary = "Sends your report again."
    examples: ClassVar[tuple[str, ...]] = ("STATUS",)
    is_query = True
    after_orders = True

    @classmethod
    def parse(cls, words: Words) -> Self:
        if named := _GAME_NAME.search(words.line):
            raise Unreadable(f"Name the game on a line of its own: GAME {named[0]}.", meant=True)
        return super().parse(words)

    def run(self, ctx: CommandContext) -> None:
        live, _ = own_seat(ctx)
        if live.record.status == GameStatus.OPEN:
            missing = ", ".join(live.who(seat) for seat in live.seats if not seat.joined)
            ctx.reply.say(f"{live.record.name} has not begun. Still to join: {missing}.")
        else:
            started_seat(ctx)
            ctx.reply.with_report = True


@dataclass(frozen=True)
class ShowMap(Status):
    verb = "MAP"
    syntax = "MAP [place or piece]"
    summary = (
        "Sends your report, with the map. With a name, it sends a close-up with that piece's "
        "reach and targets. A game with tunnels has MAP TUNNELS too."
    )
    examples: ClassVar[tuple[str, ...]] = ("MAP", "MAP 1312", "MAP H1", "MAP TUNNELS")

    name: str = ""

    @classmethod
    def parse(cls, words: Words) -> Self:
        if _GAME_NAME.search(words.line):
            return super().parse(words)
        while words.accept(*_BEFORE_A_NAME):
            pass
        # A squad may be named with its colour, as in Red Alpha.
        name = (words.maybe(_read_name), words.maybe(_read_name))
        words.skip_courtesies()
        return cls(" ".join(filter(None, name)))

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        """It is talk unless the verb is in capitals, or the last word names a piece or place."""
        if not self.name or self.verb in typed:
            return False
        word = self.name.split()[-1]
        games = [find_game(each.kind) for _, each in players.seats_of(tx, player)] if player else []
        return word.isalpha() and not any(is_piece(game, word) for game in games)

    def run(self, ctx: CommandContext) -> None:
        if not self.name:
            super().run(ctx)
            return
        started_seat(ctx)
        reply = ctx.reply
        if self.name in reply.close_ups:
            return
        if len(reply.close_ups) == _MOST_CLOSE_UPS:
            raise Refused(f"A mail may ask for {_MOST_CLOSE_UPS} close-ups.", legal="Send fewer.")
        reply.close_ups.append(self.name)
        if not (reply.with_report or reply.headline):
            reply.headline = "You asked for a close-up."


class Odds(ShowMap):
    verb = "ODDS"
    syntax = "ODDS target WITH piece"
    summary = "Sends that piece's close-up, with the chance of each attack that it can make."
    examples = ("ODDS 1312 WITH H1",)
    stands_in = True

    @classmethod
    def parse(cls, words: Words) -> Self:
        while words.maybe(lambda word: word != "WITH" or None):
            pass
        words.expect("WITH")
        odds = super().parse(words)
        if not odds.name:
            raise Unreadable("It needs the piece that would attack.")
        return odds


def _read_name(word: str) -> str | None:
    return word if re.fullmatch("[A-Z0-9]{1,16}", word) and word not in COURTESIES else None


class History(Command):
    verb = "HISTORY"
    syntax = "HISTORY"
    summary = "Lists all that you have been told, and messages."
    examples = ("HISTORY",)
    is_query = True
    after_orders = True

    def run(self, ctx: CommandContext) -> None:
        live, seat = started_seat(ctx)
        ctx.reply.closing += seat_report.history(live, seat)
        if said := messages.readable_by(live, seat):
            quotes = tuple(quote(message, ctx.player.timezone) for message in said)
            ctx.reply.closing.append(Section("History: messages", quotes))
        ctx.reply.say("The game's history is at the end of this report.")
        ctx.reply.with_report = True


class Check(Command):
    """`inbound.dispatch` looks for it, and then only tries the whole mail."""

    verb = "CHECK"
    syntax = "CHECK"
    summary = (
        "Tries the mail's orders without running them. Its map shows the plan, and YES runs it."
    )
    examples = ("CHECK",)
