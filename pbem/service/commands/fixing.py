"""A player's draft: FIX, SUGGEST, and how a draft is kept and shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.report import Example, Examples, Paragraph, Quote
from pbem.engine.trial import Mistake
from pbem.engine.words import Words
from pbem.service.commands.arguments import message
from pbem.service.commands.base import Command, CommandContext, playing_seat
from pbem.service.drafts import Result
from pbem.service.matches.live_game import LiveGame
from pbem.service.matches.pending import PendingLine, is_deletion, keep_pending
from pbem.service.transaction import Transaction
from pbem.store.tables import GameStatus, Player, Seat

_LONGEST_DRAFT = 200


@dataclass(frozen=True)
class Fix(Command):
    """`inbound.prepare` puts the fixed draft in its place. It runs only if that fails."""

    verb = "FIX"
    syntax = "FIX order"
    summary = (
        "Replaces your draft's faulty line about the same piece, and runs the draft. "
        "FIX DELETE takes the line out."
    )
    examples = ("FIX MOVE H1 1011", "FIX DELETE H1")
    free_text = True
    order: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(message(words.text()))

    def is_chat(self, tx: Transaction, player: Player | None, typed: str) -> bool:
        is_sentence = self.order.split()[0].lower() in ("the", "it", "this", "that", "your", "my")
        return self.verb not in typed and is_sentence

    def run(self, ctx: CommandContext) -> None:
        playing_seat(ctx)
        if is_deletion(self.order):
            legal = "After FIX DELETE, write words that only that line has, such as its piece."
            raise Refused("That does not point to one line of a draft.", legal=legal)
        raise Refused("You have no draft to fix.", legal=f"Send just the order: {self.order}")


@dataclass(frozen=True)
class Suggest(Command):
    """`inbound.prepare` fills in `orders`, since the bot must think with no lock held."""

    verb = "SUGGEST"
    syntax = "SUGGEST"
    summary = "Gives you the bot's orders as a draft. Between people it needs assist=on."
    examples = ("SUGGEST",)
    after_orders = True
    orders: tuple[str, ...] = ()

    def run(self, ctx: CommandContext) -> None:
        live, seat = playing_seat(ctx)
        if not may_assist(live, seat):
            legal = "A game that is started with assist=on allows it."
            raise Refused("The bot gives no advice in a game between people.", legal=legal)
        if not live.prompt(seat):
            raise Refused("It is not your move.", legal="Ask again when it is.")
        if not self.orders:
            raise Refused("The bot has nothing to suggest.", legal="Send SUGGEST by itself.")
        keep_pending(live, seat, list(map(PendingLine, self.orders)))
        reply = ctx.reply
        reply.result = Result.HELD
        reply.headline = "Here is the bot's suggestion. Nothing was run."
        reply.with_report = True
        reply.lead.append(_yes_link("run these orders"))
        reply.add("Your draft", Quote("The bot suggests", "\n".join(self.orders)), _HOW_TO_FIX)


_HOW_TO_FIX = Paragraph(
    "To replace one line and run the draft, reply FIX and the new order. "
    "To take one out, reply FIX DELETE and its piece. Any other orders drop the draft."
)


def may_assist(live: LiveGame, seat: Seat) -> bool:
    return live.options.assist or all(each.bot for each in live.contenders if each is not seat)


def offer_draft(
    ctx: CommandContext, lines: Sequence[str], mistakes: Sequence[Mistake], doubts: Sequence[str]
) -> bool:
    """Keep a refused or checked mail as the seat's draft, and show it. Say whether it is kept.

    Its doubts keep their place, so that FIX can replace one, and so that no turn ends on one.
    """
    found = _seat_with_the_move(ctx)
    if found is None or not lines or len(lines) > _LONGEST_DRAFT:
        return False
    faults = {mistake.line: mistake.suggestion for mistake in mistakes}
    faulty = {*faults, *doubts}
    draft = [PendingLine(line, line in faulty, faults.get(line, "")) for line in lines]
    keep_pending(*found, draft)
    if not mistakes:
        ctx.reply.lead.append(_yes_link("run these orders"))
    elif all(faults.values()) and set(faults) <= set(lines):
        fixes = "; ".join(faults.values())
        unread = ", and without what was not read" if doubts else ""
        ctx.reply.lead.append(_yes_link(f"run your mail, with: {fixes}{unread}"))
        if (order := found[0].game.auto_fix_order) and any(each.rule for each in mistakes):
            note = "the same, and from now on fix such miscounts without asking"
            ctx.reply.lead.append(Examples((Example(f"{order}; YES", note, complete=True),)))
    else:
        ctx.reply.say(
            "Your mail is kept. For each faulty line, reply FIX and the right order, "
            "or FIX DELETE to take it out."
        )
    shown = "\n".join(map(_shown, draft))
    ctx.reply.add("Your draft", Quote("Kept, and not run", shown), _HOW_TO_FIX)
    return True


def _seat_with_the_move(ctx: CommandContext) -> tuple[LiveGame, Seat] | None:
    record = ctx.target.record
    if not (record and ctx.caller.authenticated) or ctx.target.turn not in (None, record.turn):
        return None
    try:
        live, seat = playing_seat(ctx)
    except Refused:
        return None
    return (live, seat) if record.status == GameStatus.PLAYING and live.prompt(seat) else None


def _yes_link(what_yes_does: str) -> Examples:
    return Examples((Example("YES", what_yes_does, complete=True),))


def _shown(line: PendingLine) -> str:
    if not line.is_faulty:
        return line.text
    return f"{line.text}  ← {line.suggestion or 'needs a FIX'}"
