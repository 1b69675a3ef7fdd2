"""Commands that speak to the other players, or need their consent."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.report import Example, Examples, Quote
from pbem.engine.words import Unreadable, Words
from pbem.service import players
from pbem.service.commands.arguments import GameCommand, message
from pbem.service.commands.base import (
    Command,
    CommandContext,
    Target,
    game_named,
    own_seat,
    playing_seat,
)
from pbem.service.drafts import Draft
from pbem.service.matches import lobby, messages, notices, progress
from pbem.service.matches.live_game import LiveGame
from pbem.service.times import read_duration, spell_duration
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus, Player, Seat

_LONGEST_EXTENSION = timedelta(days=60)
LONGEST_MESSAGE = 10_000
LONGEST_GREETING = 300
"""The most characters of SAY that go in an invitation."""


@dataclass(frozen=True)
class Say(Command):
    verb = "SAY"
    syntax = "SAY text"
    summary = "Writes to the other players. For several lines, put them between PRESS and ENDPRESS."
    examples = ("SAY Good luck!",)
    free_text = True
    after_orders = True
    text: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(message(words.text()))

    def run(self, ctx: CommandContext) -> None:
        if not self.text.strip():
            raise Refused("The message has no text.", legal="Type it between PRESS and ENDPRESS.")
        if len(self.text) > LONGEST_MESSAGE:
            raise Refused(f"A message can have {LONGEST_MESSAGE:,} characters at most.")
        live, seat = own_seat(ctx, _game_being_set_up(ctx))
        if invitations := _new_invitations(ctx):
            self._add_to(ctx, invitations)
        else:
            self._pass_on(ctx, live, seat)
        messages.keep(live, seat, self.text)
        ctx.reply.lead.append(Quote("You", self.text))

    def _add_to(self, ctx: CommandContext, invitations: list[Draft]) -> None:
        for draft in invitations:
            said = sum(len(block.text) for block in draft.lead if isinstance(block, Quote))
            if said + len(self.text) > LONGEST_GREETING:
                raise Refused(
                    f"A message in an invitation can have {LONGEST_GREETING} characters at most.",
                    legal="Shorten it, or send it once they have joined.",
                )
            draft.lead.append(Quote(ctx.player.address, self.text))
        ctx.reply.say("Your message is in the invitation:")

    def _pass_on(self, ctx: CommandContext, live: LiveGame, seat: Seat) -> None:
        if seat.name == WATCHER:
            raise Refused("A watcher cannot write to the players.")
        others = [each for each in live.seats if each is not seat and each.joined]
        drafts = notices.drafts_to(live, others)
        for draft in drafts:
            draft.subject = f"A message from {ctx.player.called}"
            draft.lead.append(Quote(live.who(seat), self.text))
        nobody = "Your message was not passed on, because no other person has joined:"
        ctx.reply.say("Your message was passed on:" if drafts else nobody)


def _game_being_set_up(ctx: CommandContext) -> GameRecord | None:
    """The open game that the answer is about. Talk beside a REMATCH belongs to the old game."""
    record = ctx.reply.record
    if record is None or record.status != GameStatus.OPEN:
        return None
    is_rematch = ctx.target.record is not None and ctx.target.record.rematch_id == record.id
    return None if is_rematch else record


def _new_invitations(ctx: CommandContext) -> list[Draft]:
    """The invitations that this mail's NEW lines are sending."""
    return [draft for draft in ctx.tx.drafts if draft.is_invitation and _game_being_set_up(ctx)]


class Draw(Command):
    verb = "DRAW"
    syntax = "DRAW"
    summary = "Offers or accepts a draw. An offer stands until your next turn begins."
    examples = ("DRAW",)

    def run(self, ctx: CommandContext) -> None:
        live, seat = playing_seat(ctx)
        if any(each.bot for each in live.contenders):
            legal = f"To end the game, send: RESIGN {live.record.name}"
            raise Refused("The bot never agrees to a draw.", legal=legal)
        seat.offers_draw = True
        if not progress.draw_if_agreed(live):
            _propose(ctx, live, seat, "a draw", "DRAW")


@dataclass(frozen=True)
class Extend(Command):
    verb = "EXTEND"
    syntax = "EXTEND duration"
    summary = "Asks for a later deadline, or agrees to one. Every player must send the same."
    examples = ("EXTEND 2d",)
    span: timedelta | None

    @classmethod
    def parse(cls, words: Words) -> Self:
        text = words.text().lower().removeprefix("by ")
        try:
            return cls(read_duration(text) if text else None)
        except ValueError as error:
            raise Unreadable(f"{error}.", meant=text[0].isdigit()) from None

    def run(self, ctx: CommandContext) -> None:
        live, seat = playing_seat(ctx)
        span = self.span or timedelta(seconds=max(each.offers_seconds for each in live.seats))
        if not timedelta() < span <= _LONGEST_EXTENSION:
            reason = f"Say by how long, up to {spell_duration(_LONGEST_EXTENSION)}."
            raise Refused(reason, legal="For example: EXTEND 2d")
        seat.offers_seconds = int(span.total_seconds())
        if not progress.extend_if_agreed(live):
            length = spell_duration(span)
            _propose(ctx, live, seat, f"to extend the deadline by {length}", f"EXTEND {length}")


def _propose(ctx: CommandContext, live: LiveGame, seat: Seat, what: str, answer: str) -> None:
    notices.drafts_to(live, [seat])[0].made_offer = True
    ctx.reply.say(f"You have proposed {what}. It needs every other player's consent.")
    for draft in notices.drafts_to(live, [each for each in live.contenders if each is not seat]):
        draft.subject = f"{ctx.player.called} proposes {what}"
        draft.say(f"{live.who(seat)} proposes {what}. To agree, reply: {answer}")
        draft.lead.append(Examples((Example(answer, "agree", complete=True),)))


class Resign(GameCommand):
    verb = "RESIGN"
    syntax = "RESIGN name"
    summary = "Gives up a game, or cancels one that has not begun."
    examples = ("RESIGN red-dust",)
    needs_confirmation = True
    after_orders = True

    def run(self, ctx: CommandContext) -> None:
        ctx.reply.record = game_named(ctx, self.name)
        ctx.target = Target(ctx.reply.record)
        live, seat = own_seat(ctx)
        if live.record.status == GameStatus.OPEN and seat.name != WATCHER:
            lobby.cancel(live, f"{ctx.player.called} withdrew.")
        else:
            playing_seat(ctx)
            progress.resign(live, seat, "resigns")


@dataclass(frozen=True)
class Dispute(Command):
    verb = "DISPUTE"
    syntax = "DISPUTE text"
    summary = "Pauses the game and writes to the moderator."
    examples = ("DISPUTE That retreat looks wrong.",)
    free_text = True
    runs_on = True
    after_orders = True
    text: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(message(words.text()))

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        """A sentence that goes on from the word, or a heading such as "Dispute Team | Sales"."""
        first_line = self.text.partition("\n")[0]
        is_heading = not re.search(r"(?<![\w'’])(?!(?:and|of|for)\b)[a-z]|[.?!]$", first_line)
        return typed.startswith("Dispute ") and (self.text[0].islower() or is_heading)

    def run(self, ctx: CommandContext) -> None:
        live, seat = playing_seat(ctx)
        name = live.record.name
        progress.pause(live.tx, live.record)
        live.record.disputed = True
        messages.keep(live, seat, self.text, is_dispute=True)
        notices.notify(live, f"{live.who(seat)} has raised a dispute with the moderator.")
        if not ctx.tx.settings.moderators:
            ctx.reply.say("This judge has no moderator by mail, so tell whoever hosts it.", "bad")
        for moderator in players.moderators(ctx.tx):
            draft = ctx.tx.drafts.to(moderator)
            draft.subject = f"Dispute in {name}"
            draft.headline = f"{name} is paused by a dispute."
            draft.lead.append(Quote(ctx.player.address, self.text))
            steps = (
                Example(f"ADMIN HISTORY {name}", "read orders, dice and messages", complete=True),
                Example(f"ADMIN SHOW {name}", "see the position", complete=True),
                Example(f"ADMIN RESUME {name}", "restart the game", complete=True),
                Example(f"ADMIN TELL {name} Your ruling.", "write to the players"),
            )
            draft.lead.append(Examples(steps))
