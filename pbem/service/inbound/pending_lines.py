"""Prepares what needs a seat's draft, position or bot: YES, FIX, SUGGEST, bare answers."""

import re
from dataclasses import replace
from random import Random

from pbem.engine.registry import is_working
from pbem.engine.words import split_words
from pbem.service.commands.account import Yes
from pbem.service.commands.fixing import Fix, Suggest, may_assist
from pbem.service.errors import catch_fault
from pbem.service.inbound.mail_worker import Typed
from pbem.service.inbound.request import Parser, Request
from pbem.service.inbound.target import Addressed
from pbem.service.matches.bot_worker import THINKING_SECONDS, think
from pbem.service.matches.live_game import load_game
from pbem.service.matches.pending import Pending, find_pending, with_fixes, with_suggestions
from pbem.service.matches.seats import seat_view
from pbem.service.workers import Budget
from pbem.store.tables import GameRecord, Seat

_LONGEST_ANSWER = 80


def expand(parser: Parser, found: Addressed) -> Addressed:
    """Put the seat's draft in place of YES and FIX. Other lines of the mail follow it."""
    request = found.request
    pending = _pending(parser, found.record)
    if not (pending and found.record):
        return found
    is_answer = _answers_doubt(request, pending)
    fixes = [command.order for _, command in request.commands if isinstance(command, Fix)]
    rewritten = [] if fixes else _rewritten_lines(request, pending)
    if not (is_answer or fixes or rewritten or request.find(Yes)):
        request.dropped = _left_out(request, pending)
        return found
    fixes += rewritten
    draft = with_suggestions(pending.lines) if request.find(Yes) else pending.lines
    kept = with_fixes(load_game(parser.tx, found.record).game, draft, fixes)
    if kept is None:
        return found
    if pending.ends_turn and (is_answer or request.find(Yes)):
        remarks = [line.text for line in draft if line.is_faulty and line.text not in fixes]
        kept = [text for text in kept if text not in remarks]
    request.drop(Yes)
    request.drop(Fix)
    again = {text.upper() for text in (*kept, *request.doubts)}
    if is_answer and not pending.is_whole:
        again |= {written.text.upper() for written in request.orders.actions}
    more = [text for text in request.pieces if text.upper() not in again]
    typed = [line for text in (*kept, *more) for line in text.splitlines()]
    whole = parser.parse(Typed(typed), found.record.kind, meant=fixes)
    whole.drop_second_done()
    return replace(found, request=whole)


def _rewritten_lines(request: Request, pending: Pending) -> list[str]:
    """The orders of a reply that replaces a draft's faulty lines with no FIX.

    It answers a mail that was held for its doubts, or else it says "instead".
    """
    orders = [each.text for each in request.orders.actions if not each.order.ends_turn]
    orders += [mistake.line for mistake in request.orders.mistakes]
    faulty = sum(line.is_faulty for line in pending.lines)
    if len(orders) > faulty or any(line.text in orders for line in pending.lines):
        return []
    says_instead = any("INSTEAD" in split_words(order) for order in orders)
    return orders if pending.is_whole or says_instead else []


def _left_out(request: Request, pending: Pending) -> list[str]:
    """The sound lines of a draft, unless the reply repeats one of them."""
    sound = [line.text for line in pending.lines if not line.is_faulty]
    is_only_the_end = pending.ends_turn and not pending.is_whole
    return sound if not is_only_the_end and set(sound).isdisjoint(request.pieces) else []


def read_bare_answer(parser: Parser, found: Addressed) -> Addressed:
    """Read a mail of names alone, such as "1014", as the answer to an open question."""
    record = found.record
    prose = found.request.orders.ignored
    seat = _seat(parser, record) if prose and not found.request else None
    if not (seat and record and record.saved and is_working(record.kind)):
        return found
    with catch_fault("A bare answer could not be read"):
        live = load_game(parser.tx, record)
        seen = seat_view(live, seat)
        words = split_words(prose[0][:_LONGEST_ANSWER])
        is_bare = words and all(re.fullmatch(live.game.names, word) for word in words)
        if not (is_bare and seen.prompt and seen.prompt.question):
            return found
        roots = live.game.choices(seen.view)
        for verb in dict.fromkeys(root.verb for root in roots if not root.seldom):
            answer = parser.parse(Typed([f"{verb.lower()} {prose[0]}"]), record.kind)
            if answer.orders.actions:
                return replace(found, request=answer)
    return found


def answers_doubts(parser: Parser, found: Addressed, doubts: set[str]) -> bool:
    """Whether a mail ends a turn that a doubt has kept open, in spite of its own `doubts`.

    YES does. DONE alone does if they were all shown before, since a new file may hold the orders.
    """
    pending = _pending(parser, found.record)
    if not (pending and _answers_doubt(found.request, pending)):
        return False
    return bool(found.request.find(Yes)) or doubts.issubset(pending.doubts)


def _answers_doubt(request: Request, pending: Pending | None) -> bool:
    is_yes = request.has_only_done and (request.orders.actions or request.find(Yes))
    has_more = request.find(Fix) or request.orders.mistakes
    return bool(is_yes and not has_more and pending and pending.ends_turn)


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
    return parser.tx.first_once(Seat, game_id=record.id, player_id=parser.player.id)


def _pending(parser: Parser, record: GameRecord | None) -> Pending | None:
    seat = _seat(parser, record)
    return find_pending(record, seat) if seat and record and is_working(record.kind) else None
