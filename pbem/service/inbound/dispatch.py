"""Decides what to do with a prepared mail: drop it, refuse it, hold it, check it or run it."""

from pbem.service import players, tokens
from pbem.service.commands.base import Caller, CommandContext, Target
from pbem.service.commands.playing import Check
from pbem.service.drafts import Draft, Result
from pbem.service.inbound import answers, confirm, execute, inbox, screening
from pbem.service.inbound.execute import MailRejected
from pbem.service.inbound.prepare import Prepared
from pbem.service.matches import clocks, incidents
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, Held, Inbox, InboxState


def dispatch(tx: Transaction, row: Inbox, prepared: Prepared) -> None:
    """Act on a mail, and draft the one answer that it gets."""
    mail = prepared.mail
    token = tokens.authenticate(tx, mail.head, row.recipient, prepared.key)
    row.state = InboxState.HANDLED
    row.tries = 0
    row.authenticated = token is not None
    row.game_id = token.game_id if token else None
    if mail.bounce:
        incidents.note_bounce(tx, mail.bounce)
    if not inbox.is_from_a_person(row, mail, has_token=row.authenticated):
        inbox.keep_only_start(tx, row)
        return
    player = tokens.owner(tx, token) if token else players.find_or_add_player(tx, mail.head.sender)
    ctx = _context(tx, Caller(player, row.authenticated), prepared)
    if row.board_version is not None:
        ctx.reply.board_turn = ctx.target.record.turn if ctx.target.record else 0
    verdict = screening.screen(ctx, row, prepared)
    if verdict or not (token and prepared.request):
        inbox.keep_only_start(tx, row)
    if verdict is None:
        # Forged mail must not restart a clock that a bounce has stopped.
        if token or not clocks.is_stopped_by_bounce(tx, player):
            incidents.resume_mail(tx, player)
        _act(ctx, prepared)
    elif verdict.reason:
        ctx.reply.record = tx.get(GameRecord, row.game_id or 0)
        answers.not_read(ctx, verdict.reason)
    else:
        return
    _send_reply(ctx, mail.head.message_id)


def _context(tx: Transaction, caller: Caller, prepared: Prepared) -> CommandContext:
    record = tx.get(GameRecord, prepared.game_id or 0)
    reply = Draft(caller.player, record if prepared.joins_thread else None, result=Result.RAN)
    target = Target(record, prepared.turn)
    subject = prepared.mail.head.subject
    return CommandContext(tx, caller, target, reply, prepared.files, prepared.all_doubts, subject)


def _act(ctx: CommandContext, prepared: Prepared) -> None:
    request = prepared.request
    authenticated = ctx.caller.authenticated
    held = ctx.tx.get(Held, prepared.held_id) if prepared.held_id else None
    screening.note_command(ctx, prepared)
    if request or prepared.confirms:
        try:
            _carry_out(ctx, prepared, held)
        except MailRejected as rejected:
            answers.refuse(ctx, request, rejected.mistakes)
    else:
        answers.found_nothing(ctx, prepared.mail, held)
    answers.list_doubts(ctx, prepared.doubts, request.explained, prepared.unread)
    if prepared.ignored and (authenticated or not request):
        answers.list_ignored(ctx, prepared.ignored, request.signature)
    answers.offer_help(ctx, [*prepared.doubts, *prepared.ignored])


def _carry_out(ctx: CommandContext, prepared: Prepared, held: Held | None) -> None:
    request = prepared.request
    if request.needs_token and not ctx.caller.authenticated:
        if request.orders.mistakes:
            raise MailRejected(*request.orders.mistakes)
        confirm.hold(ctx, request, prepared.mail.head.sender, again=held)
        return
    if prepared.confirms:
        confirm.release(ctx, held)
    if request.orders.mistakes or request.find(Check):
        answers.checked(ctx, request, execute.try_request(ctx, request))
    elif prepared.needs_confirmation:
        execute.try_request(ctx, request)
        confirm.hold(ctx, request, ctx.player.address)
    else:
        execute.run_request(ctx, request)
        answers.list_dropped(ctx, request.dropped)


def _send_reply(ctx: CommandContext, message_id: str) -> None:
    """Merge the reply with whatever else this mail has caused the caller to be told."""
    reply = ctx.reply
    reply.answers = message_id
    reply.with_report &= reply.record is not None
    if other := ctx.tx.drafts.find(ctx.player.id, reply.record):
        reply.merge(other)
        ctx.tx.drafts.remove(other)
    ctx.tx.drafts.put_first(reply)
