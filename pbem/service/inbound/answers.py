"""What the judge says about a mail itself: its mistakes, its prose, or that it held nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pbem.engine.doubts import Doubt, topics_asked
from pbem.engine.registry import find_game, is_working
from pbem.engine.report import Block, Bullets, Example, Examples, Item, Paragraph, Quote
from pbem.engine.trial import Findings, Mistake
from pbem.engine.wording import counted
from pbem.engine.words import first_word
from pbem.mail.reading.incoming import Incoming, UnreadFile
from pbem.service.commands import help_pages
from pbem.service.commands.account import Yes
from pbem.service.commands.base import EXAMPLE_NAME, CommandContext, invitations, with_own_game
from pbem.service.commands.fixing import Fix, offer_draft
from pbem.service.commands.orders import WIDTH_SHOWN, add_answers, add_understood, list_mistakes
from pbem.service.commands.playing import Check
from pbem.service.commands.rule_book import look_up, merged
from pbem.service.commands.tournaments import recall_invitations
from pbem.service.drafts import Draft, Position, Result
from pbem.service.inbound.request import Request
from pbem.service.inbound.screening import IDLE_MAILS
from pbem.service.inbound.signatures import may_be_by_chance
from pbem.service.replies.position import tell
from pbem.service.replies.seat_report import link_to_resend
from pbem.store.tables import GameStatus, Held

_LINES_SHOWN = 20
_FILES_SHOWN = 5
_TOPICS_SHOWN = 3
_PIECE = re.compile(r"\b[A-Z]+\d{1,2}\b")
_MOST_SEARCHED = 1000
_ASKED_FOR = {
    "resign|give up|concede|quit": Example("RESIGN {game}", "give up this game", complete=True),
    "a draw": Example("DRAW", "offer a draw", complete=True),
    "more (?:time|days)|extension": Example("EXTEND 2d", "ask for two more days", complete=True),
    "away|holiday|vacation": Example("AWAY UNTIL Monday", "stop your clocks until then"),
    "undo|take (?:it |that )?back": Example("UNDO", "take back your orders", complete=True),
}


def not_read(ctx: CommandContext, reason: str) -> None:
    """Answer a mail that is past a limit."""
    ctx.reply.result = Result.REFUSED
    ctx.reply.headline = "Your mail was not run."
    ctx.reply.say(reason, "bad")


def refuse(ctx: CommandContext, request: Request, mistakes: Sequence[Mistake]) -> None:
    reply = ctx.reply
    reply.result = Result.REFUSED
    reply.subject = "Nothing was run"
    count = len(mistakes) + len(request.doubts)
    reply.headline = f"Nothing was run: {counted(count, 'line needs', 'lines need')} a look."
    unread = [*request.doubts, *(each.line for each in request.orders.mistakes)]
    pieces = {piece for line in unread for piece in _PIECE.findall(line.upper())}
    explained = [_with_cause(_with_own_game(ctx, each), pieces) for each in mistakes]
    list_mistakes(reply, explained, request.lines)
    is_from_board = reply.board_turn is not None  # Its page keeps the plan, so it needs no draft.
    if not (is_from_board or _keep_as_draft(ctx, request, mistakes)):
        reply.say("None of your mail took effect. Send again all that you want.")
    elif request.dropped and not is_from_board:
        _give_back(reply, request.dropped)
    reply.with_report = ctx.caller.authenticated


def _with_cause(mistake: Mistake, pieces: set[str]) -> Mistake:
    """Say so if a broken rule is about one of these pieces, whose lines could not be read."""
    blamed = _PIECE.findall(mistake.reason.removesuffix(mistake.fix))
    shared = [piece for piece in blamed if piece in pieces]
    if not (mistake.rule and shared):
        return mistake
    cause = f"This may be only because another line about {shared[0]} could not be read."
    return replace(mistake, reason=f"{cause} {mistake.reason}")


def _with_own_game(ctx: CommandContext, mistake: Mistake) -> Mistake:
    if EXAMPLE_NAME in mistake.line.lower():
        return mistake  # The name is the player's own word, and not an example.
    return replace(mistake, reason=with_own_game(ctx, mistake.reason))


def checked(ctx: CommandContext, request: Request, found: Findings[Any]) -> None:
    """Answer a CHECK that found no mistake."""
    reply = ctx.reply
    reply.result = Result.CHECKED
    reply.headline = "CHECK found no mistake. Nothing was run."
    reply.with_report = ctx.caller.authenticated
    if not _keep_as_draft(ctx, request, ()):
        reply.say("To run this mail, send it again without CHECK.")
    if found.view is not None and reply.record:
        game = find_game(reply.record.kind)
        drawn = [*found.events, *found.outlook.sketch()]
        reply.plan = Position.of(game, found.view, drawn, with_tips=False)
    add_understood(reply, found.understood, request.orders.sources)
    if found.events:
        reply.add("What would happen", *tell(found.events))
    if found.unsure:
        reply.add(
            "Not fully checked",
            Paragraph("These depend on dice, an answer or something hidden."),
            Bullets(tuple(map(Item, found.unsure))),
        )
    add_answers(reply, found.answers)


def _keep_as_draft(ctx: CommandContext, request: Request, mistakes: Sequence[Mistake]) -> bool:
    """Keep a mail that has game orders. One that only failed to fix the draft leaves that alone."""
    verbs = {first_word(line[:40]) for line in request.pieces}
    if request.find(Fix) or request.find(Yes) or Yes.verb in verbs:
        return False
    if not (request.orders.changes_game or request.orders.mistakes):
        return False
    request.drop(Check)
    return offer_draft(ctx, request.pieces, mistakes, request.doubts)


def list_dropped(ctx: CommandContext, lines: Sequence[str]) -> None:
    """Give back the lines of a draft that other orders have dropped, if the turn is still open."""
    record = ctx.target.record
    if lines and ctx.reply.is_receipt and record and record.turn == ctx.target.turn:
        _give_back(ctx.reply, lines)


def _give_back(reply: Draft, lines: Sequence[str]) -> None:
    reply.say("These orders dropped your earlier draft. Its lines are below the map.")
    advice = Paragraph("They have not run. Send those that you still want.")
    reply.add("Your dropped draft", advice, link_to_resend(lines))


def found_nothing(ctx: CommandContext, mail: Incoming, held: Held | None) -> None:
    """Answer a mail with no command. `held` is the request that it was asked to confirm."""
    reply = ctx.reply
    reply.result = Result.NOTHING
    reply.subject = "No orders found"
    reply.headline = "The judge found no orders in your mail."
    reply.with_report = ctx.caller.authenticated
    reply.held = held
    if mail.set_aside or mail.marked_signature or mail.signature:
        reply.say(
            "Part of it looked like a quotation or a signature, which is never run. "
            "Type your orders at the very top, above any quoted mail."
        )
    if ctx.player.idle_mails == IDLE_MAILS:
        reply.say("In case you are a robot, the judge will now answer only mail with a command.")
    if held:
        reply.say("To confirm, reply with just the word YES. Otherwise nothing will be run.")
        reply.lead.append(Examples((Example("YES", complete=True),)))
    elif reply.record is None:
        recall_invitations(ctx)
        reply.sections.append(help_pages.first_steps())
    elif reply.record in invitations(ctx):
        reply.say(f"You are invited to {reply.record.name}. Reply with just JOIN, or DECLINE.")
        answers = (
            Example("JOIN", complete=True),
            Example("DECLINE", complete=True),
            Example("STOP", "get no more invitations", complete=True),
        )
        reply.lead.append(Examples(answers))
    elif reply.record.status == GameStatus.PLAYING:
        reply.say("Each order goes on a line of its own, and so does DONE.")
        if commands := _commands_for(" ".join(mail.typed), reply.record.name):
            reply.lead.append(Examples(commands))


def _commands_for(prose: str, game: str) -> tuple[Example, ...]:
    """Offer the commands that some prose seems to ask for. None of them is run."""
    return tuple(
        replace(example, order=example.order.format(game=game))
        for words, example in _ASKED_FOR.items()
        if re.search(rf"(?i)\b(?:{words})\b", prose[:_MOST_SEARCHED])
    )


def list_ignored(ctx: CommandContext, lines: Sequence[str], signature: Sequence[str]) -> None:
    reply = ctx.reply
    blocks = reply.lead if reply.result == Result.NOTHING else reply.notes
    blocks.append(_as_questions(lines) or Quote("Ignored, as not orders", _excerpt(lines)))
    if any(map(may_be_by_chance, signature[:_LINES_SHOWN])):
        advice = "If you meant a line of it as a command, put that line first in a reply."
        blocks.append(Paragraph(f"The end of your mail looked like a signature. {advice}"))


def offer_help(ctx: CommandContext, lines: Sequence[str]) -> None:
    """Link the rules that the questions among these lines are about.

    The best part of the rules on each comes too, in place of the report if nothing else was sent.
    """
    reply = ctx.reply
    if not (reply.record and is_working(reply.record.kind)):
        return
    game = find_game(reply.record.kind)
    asked = (topic for line in lines[:_LINES_SHOWN] for topic in topics_asked(game, line))
    topics = list(dict.fromkeys(asked))[:_TOPICS_SHOWN]
    if not topics:
        return
    links = Examples(tuple(map(_help_link, topics)))
    subjects = filter(None, (look_up(game, topic) for topic in topics if topic != "rules"))
    best = merged(section for each in subjects for section in each.rules[:1])
    if reply.result != Result.NOTHING:
        rules = [block for section in best for block in section.blocks]
        reply.notes += [Paragraph("The rules may answer your question:"), *rules, links]
        return
    if best:
        reply.headline = "Here are the rules that you asked about. Nothing was run."
        reply.with_report = False
        reply.sections += best
        if not reply.held and (questions := _as_questions(lines)):
            reply.lead = [questions]
    reply.lead += [Paragraph("For more:" if best else "The rules may answer your question:"), links]


def _as_questions(lines: Sequence[str]) -> Quote | None:
    """Quote these lines, if they are all questions."""
    are_questions = all(line.endswith("?") for line in lines)
    return Quote("You asked", _excerpt(lines)) if are_questions else None


def _help_link(topic: str) -> Example:
    return Example("RULES" if topic == "rules" else f"HELP {topic}", complete=True)


def list_doubts(
    ctx: CommandContext,
    lines: Sequence[str],
    explained: Sequence[Doubt],
    unread: Sequence[UnreadFile],
) -> None:
    """Put first in the answer whatever was not run, but may have held orders."""
    title = "Not run, though it may be meant as an order"
    blocks: list[Block] = []
    for doubt in explained:
        blocks += [Quote(title, doubt.text[:WIDTH_SHOWN]), Paragraph(doubt.hint, "bad")]
    shown = {doubt.text for doubt in explained}
    if others := [line for line in lines if line not in shown]:
        blocks.append(Quote(title, _excerpt(others)))
    for file in unread[:_FILES_SHOWN]:
        blocks.append(Quote("This file was not read", file.name[:WIDTH_SHOWN]))
        blocks.append(Paragraph(file.advice, "bad"))
    if len(unread) > _FILES_SHOWN:
        blocks.append(Paragraph(f"Files not read, besides: {len(unread) - _FILES_SHOWN}.", "bad"))
    ctx.reply.lead[:0] = blocks


def _excerpt(lines: Sequence[str]) -> str:
    shown = [line[:WIDTH_SHOWN] for line in lines[:_LINES_SHOWN]]
    more = len(lines) - len(shown)
    return "\n".join([*shown, f"…and {more} more lines"] if more else shown)
