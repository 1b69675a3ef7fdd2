"""Runs a request's commands and orders: as a rehearsal, or for real."""

from collections.abc import Sequence
from typing import Any

from pbem.engine.orders import Refused
from pbem.engine.trial import Findings, Mistake
from pbem.service import turns
from pbem.service.call import Call, Command
from pbem.service.request import Request
from pbem.service.turns import Mistaken

Commands = Sequence[tuple[str, Command]]


def rehearse(call: Call, request: Request) -> Findings[Any] | None:
    """Raise Mistaken for all that is certainly wrong. No order is run, so no die is rolled."""
    found, mistakes = None, list(request.mistakes)
    with call.attempt(keep=False):
        mistakes += _run_commands(call, request.before_orders)
        try:
            if _has_orders(call, request):
                found = turns.try_out(call, request.orders)
        except Mistaken as mistaken:
            mistakes += mistaken.mistakes
        mistakes += _run_commands(call, request.after_orders)
    if mistakes:
        raise Mistaken(*mistakes)
    return found


def run(call: Call, request: Request) -> None:
    """Run it all, or raise Mistaken and run none of it."""
    if request.orders and request.after_orders:
        rehearse(call, request)
    with call.attempt():
        if mistakes := _run_commands(call, request.before_orders):
            raise Mistaken(*mistakes)
        if _has_orders(call, request):
            turns.play(call, request.orders)
        if request.queries:
            turns.consult(call, request.queries)
        mistakes = _run_commands(call, request.after_orders)
        if mistakes and not request.orders:
            raise Mistaken(*mistakes)
        # To undo the mail now would let a player see a die and take it back.
        for mistake in mistakes:
            call.reply.say(f'"{mistake.line}" was skipped. {mistake.reason}')


def _has_orders(call: Call, request: Request) -> bool:
    if request.orders and call.record and call.about not in (None, call.record):
        reason = f"Your mail is about two games, {call.record.name} and a new one."
        raise Mistaken(Mistake(request.orders[0].text, f"{reason} Send a mail for each."))
    return bool(request.orders) and not call.settled


def _run_commands(call: Call, commands: Commands) -> list[Mistake]:
    """Stop at the first refusal, since what follows may rest on it."""
    for text, command in commands:
        try:
            command.run(call)
        except Refused as refusal:
            return [Mistake(text, str(refusal))]
    return []
