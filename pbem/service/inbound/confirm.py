"""Holds what a mail asks for until its owner replies YES."""

from dataclasses import replace
from datetime import timedelta

from pbem.engine.orders import Refused
from pbem.engine.report import Example, Examples, Quote
from pbem.engine.trial import Mistake
from pbem.service.commands.base import CommandContext, how_to_name_a_game
from pbem.service.commands.identity import grant_claim
from pbem.service.commands.starting import New
from pbem.service.drafts import Result
from pbem.service.inbound.execute import MailRejected
from pbem.service.inbound.request import Request
from pbem.service.players import is_moderator
from pbem.service.transaction import Transaction
from pbem.store.tables import Held, Token

KEPT_FOR = timedelta(days=7)
MOST_HELD = 200_000
"""The most characters in the lines of a held mail."""


def hold(ctx: CommandContext, request: Request, address: str, again: Held | None = None) -> None:
    """Keep a request, and ask for a YES. Only a reply to this answer can give it.

    `again` is an earlier request to ask about once more, because its YES had no token.
    """
    reply = ctx.reply
    record = ctx.target.record
    orders = request.orders.lines
    if orders and record is None and not request.find(New):
        reason = f"The judge cannot tell which game this is for. {how_to_name_a_game(ctx)}"
        raise MailRejected(Mistake(orders[0], reason))
    if again:
        reply.say("Your YES could not be tied to a request. Add the KEY line from the foot.")
    reply.held = again or _keep(ctx, request)
    reply.result = Result.HELD
    reply.record = None
    reply.to = address
    reply.unasked = not ctx.caller.authenticated
    reply.subject = "Please confirm"
    reply.headline = "Reply YES, and the judge will run this."
    where = f"To be run in {record.name}" if record and orders else "To be run"
    reply.lead.append(Quote(where, "\n".join(request.understood)))
    reply.lead.append(Examples((Example("YES", "run it", complete=True),)))
    if ctx.caller.authenticated:
        reply.say("A token can leak in forwarded mail, so the judge always confirms this.")
    else:
        reply.say("Anyone can forge a sender's address, so the judge asks first.")
        reply.say("If you did not send this, do nothing, or reply STOP to hear no more.")


def _keep(ctx: CommandContext, request: Request) -> Held:
    """Save a request. One that answers no report is tied to this turn, so a late YES is refused."""
    record = ctx.target.record
    turn = ctx.target.turn
    if turn is None and record and record.saved:
        turn = record.turn
    if sum(map(len, request.lines)) > MOST_HELD:
        reason = (
            f"A mail that waits for a YES can have {MOST_HELD:,} characters at most. "
            "Send only your commands and orders."
        )
        raise MailRejected(Mistake(request.understood[0], reason))
    keeps_files = request.takes_file and is_moderator(ctx.tx, ctx.player)
    held = Held(
        player_id=ctx.player.id,
        created_at=ctx.tx.now,
        lines=request.lines,
        files=list(ctx.files) if keeps_files else [],
        game_id=record.id if record else None,
        turn=turn,
    )
    return ctx.tx.add(held)


def find_held(tx: Transaction, token: Token | None) -> Held | None:
    """The request that a token's mail asked about, unless it has expired."""
    held = tx.get(Held, token.held_id) if token and token.held_id else None
    return held if held and held.created_at + KEPT_FOR >= tx.now else None


def release(ctx: CommandContext, held: Held | None) -> None:
    """Use up a confirmed request. If it is another player's claim to this address, grant it."""
    if held is None:
        raise MailRejected(Mistake("YES", "That request has been withdrawn. Send it again."))
    ctx.tx.session.delete(held)
    if not held.claimant_id:
        return
    try:
        claimant = grant_claim(ctx, held)
    except Refused as refusal:
        raise MailRejected(Mistake.of("YES", refusal)) from None
    ctx.caller = replace(ctx.caller, player=claimant)
    ctx.reply.player = claimant
