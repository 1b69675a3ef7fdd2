"""What every moderator's command has in common."""

import re
from dataclasses import dataclass
from textwrap import shorten
from typing import ClassVar, Self

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.words import Unreadable, Words
from pbem.service import players, roster
from pbem.service.commands.arguments import address, rest
from pbem.service.commands.base import Command, CommandContext
from pbem.store.tables import Audit, Player


@dataclass(frozen=True)
class Admin(Command):
    """A moderator's command. It is parsed by its `syntax`, whose last argument takes the rest."""

    verb = "ADMIN"
    syntax: ClassVar[str]
    in_usage = False
    may_be_guessed = False
    given: tuple[str, ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        _, act, *wanted = re.findall(r"\[.*?\]|\S+", cls.syntax)
        if not words.accept(act):
            raise Unreadable("That is not a moderator's command. HELP ADMIN lists them.")
        given = tuple(rest(words, 1).split(maxsplit=max(len(wanted) - 1, 0)))
        required = [word for word in wanted if not word.startswith("[")]
        if not len(required) <= len(given) <= len(wanted):
            takes = " ".join(wanted) or "nothing more"
            raise Unreadable(f'It takes {takes}, as in "{cls.examples[0]}".', meant=True)
        return cls(given)

    def run(self, ctx: CommandContext) -> None:
        if not ctx.caller.at_console and not players.is_moderator(ctx.tx, ctx.player):
            raise Refused("Only a moderator may do that.", legal="DISPUTE writes to the moderator.")
        ctx.reply.record = None
        command = " ".join([*self.syntax.split()[1:2], *self.given])
        command = " ".join(command.split())
        ctx.reply.subject = shorten(f"ADMIN {command}", 70, placeholder=" …")
        self.act(ctx)
        ctx.tx.add(Audit(at=ctx.tx.now, moderator=ctx.player.address, command=command))

    def act(self, ctx: CommandContext) -> None:
        raise NotImplementedError


def own_games(ctx: CommandContext) -> set[int]:
    """The unfinished games in which this moderator has a seat, and so no special powers."""
    places = () if ctx.caller.at_console else players.seats_of(ctx.tx, ctx.player)
    return {record.id for seat, record in places if seat.name != WATCHER}


def named_address(typed: str, legal: str = "Write it like un@example.org") -> str:
    """Read an address that a moderator typed, or raise Refused."""
    try:
        return address(typed)
    except Unreadable as error:
        raise Refused(str(error), legal=legal) from None


def player_to_seat(ctx: CommandContext, typed: str) -> Player:
    """Find whom a moderator has named for a seat, or raise Refused if they cannot have one."""
    player = players.find_or_add_player(ctx.tx, named_address(typed))
    roster.require_member(ctx.tx, player)
    if not players.may_write(ctx.tx, player, unasked=True):
        legal = "They can write to the judge first, with NEW or JOIN if they have sent STOP."
        raise Refused(f"The judge may not write to {player.address} now.", legal=legal)
    return player
