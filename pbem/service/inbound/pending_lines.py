"""Prepares the commands that need a seat's draft or the bot: YES, FIX and SUGGEST."""

from dataclasses import replace
from random import Random

from pbem.engine.registry import is_working
from pbem.service.commands.account import Yes
from pbem.service.commands.fixing import Fix, Suggest, may_assist
from pbem.service.errors import catch_fault
from pbem.service.inbound.mail_worker import Typed
from pbem.service.inbound.request import Parser, Request
from pbem.service.inbound.target import Addressed
from pbem.service.matches.bot_worker import THINKING_SECONDS, think
from pbem.service.matches.live_game import load_game
from pbem.service.matches.pending import Pending, find_pending, with_fix, with_suggestions
from pbem.service.matches.seats import seat_view
from pbem.service.workers import Budget
from pbem.store.tables import GameRecord, Seat


def expand(parser: Parser, found: Addressed) -> Addressed:
    """Put the seat's draft in place of YES and FIX. Other lines of the mail follow it."""
    request = found.request
    pending = _pending(parser, found.record)
    is_answer = _answers_doubt(request, pending)
    fixes = [command.order for _, command in request.commands if isinstance(command, Fix)]
    if not (pending and found.record and (is_answer or fixes or request.find(Yes))):
        return found
    game = load_game(parser.tx, found.record).game
    lines = list(pending.lines)
    for order in fixes:
        fixed = with_fix(game, lines, order)
        if fixed is None:
            return found
        lines = fixed
    if request.find(Yes):
        lines = with_suggestions(lines)
    request.drop(Yes)
    request.drop(Fix)
    kept = [line.text for line in lines]
    again = {text.upper() for text in kept}
    done = [written.text for written in request.orders.actions] if is_answer else []
    more = [text for text in request.pieces if text.upper() not in again and text not in done]
    typed = [line for text in (*kept, *more) for line in text.splitlines()]
    return replace(found, request=parser.parse(Typed(typed), found.record.kind))


def answers_doubt(parser: Parser, found: Addressed) -> bool:
    """Whether a mail says YES, or DONE alone, to end a turn that a doubt has kept open."""
    return _answers_doubt(found.request, _pending(parser, found.record))


def _answers_doubt(request: Request, pending: Pending | None) -> bool:
    is_yes = request.has_only_done and (request.orders.actions or request.find(Yes))
    return bool(is_yes and pending and pending.ends_turn)


def add_suggestion(parser: Parser, request: Request, record: GameRecord) -> None:
    """Have the bot think for a SUGGEST. It sees the seat's view, and no stream of the game's."""
    seat = _seat(parser, record) if request.find(Suggest) else None
    if not (seat and record.saved) or request.orders.changes_game:
        return
    with catch_fault("The bot could not suggest orders"):
        live = load_game(parser.tx, record)
        seen = seat_view(live, seat)
        if not (seen.prompt and may_assist(live, seat)):
            return
        bot = "standard" if "standard" in live.game.bots else "random"
        # Seeded by a secret, so that an opponent cannot work out a suggested setup.
        assert parser.player
        rng = Random(f"{parser.player.key}/{record.id}/{record.turn}")
        arguments = record.kind, bot, seen.view, seen.prompt, rng
        orders = parser.worker.run(think, *arguments, budget=Budget(THINKING_SECONDS))
        suggest = Suggest(tuple(written.text for written in orders))
        request.commands = [
            (text, suggest if isinstance(command, Suggest) else command)
            for text, command in request.commands
        ]


def _seat(parser: Parser, record: GameRecord | None) -> Seat | None:
    if not (parser.player and record):
        return None
    return parser.tx.first(Seat, Seat.game_id == record.id, Seat.player_id == parser.player.id)


def _pending(parser: Parser, record: GameRecord | None) -> Pending | None:
    seat = _seat(parser, record)
    return find_pending(record, seat) if seat and record and is_working(record.kind) else None
