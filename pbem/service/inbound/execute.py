"""Runs a request's commands and orders, as a trial or for real."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from pbem.engine.orders import Refused
from pbem.engine.trial import Findings, Mistake
from pbem.service.commands.base import Command, CommandContext
from pbem.service.commands.orders import (
    check_orders,
    hold_for_doubts,
    list_late_mistakes,
    submit_orders,
)
from pbem.service.inbound.request import Request
from pbem.store.tables import GameStatus

Commands = Sequence[tuple[str, Command]]


class MailRejected(Exception):
    """The mail has mistakes, so none of it runs."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__()
        self.mistakes = mistakes


def try_request(ctx: CommandContext, request: Request) -> Findings[Any]:
    """Raise MailRejected for all that is certainly wrong, and change nothing.

    The trial ends where a command starts a game or rolls a die. What it found past that point
    would tell the player about dice that are then thrown away.
    """
    orders = request.orders
    found = Findings[Any](None, mistakes=list(orders.mistakes), unsure=orders.lines)
    with ctx.savepoint(keep=False):
        was_over = _is_over(ctx)
        mistakes = _run_commands(ctx, request.before_orders, until_dice=True)
        is_for_game = orders.lines or any(each.suggestion for each in orders.mistakes)
        if is_for_game and not ctx.tx.drew_dice and _is_over(ctx) == was_over:
            found = check_orders(ctx, orders)
        mistakes = found.mistakes + mistakes + _two_games(ctx, request)
        mistakes += _run_commands(ctx, request.after_orders, until_dice=True)
    if mistakes:
        raise MailRejected(*mistakes)
    return found


def run_request(ctx: CommandContext, request: Request) -> None:
    """Run it all, or raise MailRejected and run none of it.

    Once orders have run or dice are drawn, nothing is undone: a later refusal is only reported.
    """
    orders = request.orders
    if orders.changes_game and request.after_orders:
        try_request(ctx, request)
    # Orders with a mistake change nothing, so only commands can leave something to undo.
    with ctx.savepoint() if request.commands else nullcontext():
        was_over = _is_over(ctx)
        mistakes = _run_commands(ctx, request.before_orders)
        if two_games := _two_games(ctx, request):
            raise MailRejected(*two_games)
        orders_ran = False
        has_orders = orders.lines and not mistakes and _is_over(ctx) == was_over
        if has_orders and not hold_for_doubts(ctx, orders, request.explained, request.order_lines):
            mistakes = submit_orders(ctx, orders, has_doubt=request.has_doubt)
            orders_ran = orders.changes_game and not mistakes
        mistakes = mistakes or _run_commands(ctx, request.after_orders)
        if mistakes and not (orders_ran or ctx.tx.drew_dice):
            raise MailRejected(*mistakes)
        if mistakes:
            list_late_mistakes(ctx.reply, mistakes)


def _is_over(ctx: CommandContext) -> bool:
    """Whether the target has ended. A command that ends it leaves the orders nothing to do."""
    return ctx.target.record is not None and ctx.target.record.status == GameStatus.OVER


def _two_games(ctx: CommandContext, request: Request) -> list[Mistake]:
    record = ctx.target.record
    if record is None or not request.orders.changes_game or ctx.reply.record in (None, record):
        return []
    reason = f"Your mail is about two games, {record.name} and another. Send a mail for each."
    return [Mistake(request.orders.lines[0], reason)]


def _run_commands(
    ctx: CommandContext, commands: Commands, *, until_dice: bool = False
) -> list[Mistake]:
    """Run commands up to the first refusal, since what follows may depend on it."""
    for text, command in commands:
        if until_dice and ctx.tx.drew_dice:
            break
        try:
            with ctx.savepoint():
                command.run(ctx)
        except Refused as refusal:
            return [Mistake.of(text, refusal)]
    return []
