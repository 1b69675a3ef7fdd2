"""Hands a mail's game orders to `check` or `submit`, and says in the reply what came of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pbem.engine.doubts import Doubt
from pbem.engine.english import words_of
from pbem.engine.game import Prompt
from pbem.engine.orders import Refused, Timing, Written
from pbem.engine.report import Bullets, Example, Examples, Item, Paragraph, Quote
from pbem.engine.seat import Orders, Submitted
from pbem.engine.trial import Answer, Findings, Mistake
from pbem.engine.wording import counted
from pbem.engine.words import split_words
from pbem.service.commands.base import CommandContext, started_seat
from pbem.service.drafts import Draft, Result
from pbem.service.matches import clocks, seats
from pbem.service.matches.live_game import LiveGame
from pbem.service.matches.pending import PendingLine, keep_pending
from pbem.service.replies.deferred import is_bot_due
from pbem.service.replies.position import READINGS_TITLE, tell
from pbem.store.tables import Seat

AnyOrders = Orders[Any, Any]

_MISTAKES_SHOWN = 40
_WORDS_IN_PLAIN_LINE = 4
_READINGS_SHOWN = 80
WIDTH_SHOWN = 200
"""How much of a typed line an answer quotes."""


def check_orders(ctx: CommandContext, orders: AnyOrders) -> Findings[Any]:
    try:
        live, seat = started_seat(ctx)
    except Refused as refusal:
        refused = [Mistake.of(line, refusal) for line in orders.lines[:1]]
        return Findings(None, mistakes=refused or list(orders.mistakes))
    return seats.check(live, seat, orders, turn=ctx.target.turn)


def hold_for_doubts(
    ctx: CommandContext, orders: AnyOrders, doubts: Sequence[Doubt], lines: Sequence[str]
) -> bool:
    """Keep sound orders unrun if they could make a doubtful line impossible. Say if they are."""
    if not doubts or not orders.actions or ctx.tx.drew_dice:
        return False
    found = check_orders(ctx, orders)
    if found.mistakes:
        return False
    live, seat = started_seat(ctx)
    meant = [written.order for written in found.orders]
    state = live.match.state
    if not (live.prompt(seat) and any(it.is_spoiled_by(meant, state, seat.name) for it in doubts)):
        return False
    unsure = {doubt.text for doubt in doubts}
    draft = [PendingLine(line, line in unsure) for line in lines]
    keep_pending(live, seat, draft, ends_turn=True, is_whole=True, doubts=ctx.doubts)
    reply = ctx.reply
    reply.result = Result.HELD
    reply.with_report = True
    reply.headline = f"No order has run: {counted(len(doubts), 'line needs', 'lines need')} a look."
    reply.say(
        "Your other orders wait, since after them it might be too late for that line. "
        "If it is an order, reply FIX and the order in other words. If not, reply:"
    )
    answers = [Example("YES", "run only the other orders", complete=True)]
    if len(doubts) == 1 and doubts[0].guess:
        fix = Example(f"FIX {doubts[0].guess}", "run this and the others", complete=True)
        answers.insert(0, fix)
    reply.lead.append(Examples(tuple(answers)))
    reply.add("Your draft", Quote("Kept, and not run", "\n".join(lines)))
    return True


def submit_orders(ctx: CommandContext, orders: AnyOrders, *, has_doubt: bool) -> list[Mistake]:
    """Run the orders and write the receipt, or give the mistakes that stopped them all.

    A turn never ends on a doubt: the orders that would end it wait for a YES.
    """
    try:
        live, seat = started_seat(ctx)
    except Refused as refusal:
        return [Mistake.of(orders.lines[0], refusal)]
    if ctx.tx.drew_dice and is_bot_due(ctx.tx, live.record):  # This mail has started the game.
        if has_doubt:
            return [Mistake(orders.lines[0], "Send your orders again, in reply to this report.")]
        ctx.reply.early_orders = orders.lines
        return []
    is_current = live.is_current(seat)
    held = _turn_enders(live.prompt(seat), orders) if has_doubt else []
    if held and (mistakes := seats.check(live, seat, orders, turn=ctx.target.turn).mistakes):
        return mistakes
    orders = replace(orders, actions=[each for each in orders.actions if each not in held])
    result = seats.submit(live, seat, orders, turn=ctx.target.turn, unfinished=bool(held))
    if result.mistakes:
        return result.mistakes
    if held:
        _wait_for_yes(ctx, live, seat, held, result)
    if orders.changes_game and not is_current:
        ctx.reply.lead += tell(result.events)  # Its report stops short of these.
    if orders.clear:
        ctx.reply.say("You have no waiting orders or plans now.")
    _write_receipt(ctx.reply, result, orders.sources, is_receipt=is_current and orders.changes_game)
    if orders.changes_game and ctx.player.has_mail_aside:
        ctx.player.has_mail_aside = False
        clocks.review_player(ctx.tx, ctx.player)
    return []


def _turn_enders(prompt: Prompt | None, orders: AnyOrders) -> list[Written[Any, Any]]:
    """Pick the orders that could end the turn: DONE, or all of them where no DONE is needed."""
    if prompt is None:
        return []
    done = [written for written in orders.actions if written.order.ends_turn]
    in_turn = [written for written in orders.actions if written.order.timing is not Timing.ANY_TIME]
    has_turn_behind_answer = prompt.question and any(written in in_turn for written in done)
    if prompt.needs_done or has_turn_behind_answer:
        return done
    return [written for written in orders.actions if written in in_turn or written in done]


def _wait_for_yes(
    ctx: CommandContext,
    live: LiveGame,
    seat: Seat,
    held: list[Written[Any, Any]],
    result: Submitted,
) -> None:
    reply = ctx.reply
    lines = [written.text for written in held]
    reply.result = Result.PARTLY if result.ran else Result.HELD
    if result.not_run or result.run.new_turn or not live.under_way:
        reply.lead.append(Quote("Not run either", "\n".join(lines)))
        return
    keep_pending(live, seat, list(map(PendingLine, lines)), ends_turn=True, doubts=ctx.doubts)
    reply.headline = "Part of your mail was not run."
    reply.say("So your turn has not ended. If that was an order, write it again. If not, reply:")
    reply.lead.append(Examples((Example("YES", f"run {'; '.join(lines)}", complete=True),)))


def run_early_orders(live: LiveGame) -> None:
    """Once the bots have moved, run the orders that came with the mail that started the game."""
    for seat in live.seats:
        draft = live.tx.drafts.find(seat.player_id, live.record)
        if draft and draft.early_orders and not is_bot_due(live.tx, live.record):
            result = seats.submit(live, seat, draft.early_orders)
            draft.early_orders = []
            if result.mistakes:
                list_late_mistakes(draft, result.mistakes)
            else:
                _write_receipt(draft, result, {}, is_receipt=True)


def _write_receipt(
    reply: Draft, result: Submitted, sources: Mapping[str, str], *, is_receipt: bool
) -> None:
    reply.with_report = True
    reply.is_receipt = is_receipt
    add_understood(reply, result.understood, sources)
    if result.undone:
        reply.say("These orders were taken back:")
        reply.lead.append(Examples(tuple(map(Example, result.undone))))
    if result.not_run:
        reply.result = Result.PARTLY if result.run.changed_game else Result.REFUSED
    add_answers(reply, result.answers)


def add_understood(
    reply: Draft, understood: Sequence[tuple[str, str]], sources: Mapping[str, str]
) -> None:
    """Show how each line in everyday words was read. The simplest share the last line."""
    shown = understood[:_READINGS_SHOWN]
    read: dict[str, list[str]] = {}
    for text, orders in shown:
        if not _is_word_for_word(text, orders):
            read.setdefault(sources.get(text, text), []).append(
                orders or "not an order, so ignored"
            )
    items = [Item(f'"{text[:WIDTH_SHOWN]}": {"; ".join(orders)}') for text, orders in read.items()]
    if plain := [orders for text, orders in shown if _is_word_for_word(text, orders)]:
        items.append(Item(f"Just as you wrote: {'; '.join(plain)}"))
    if items:
        reply.add(READINGS_TITLE, Bullets(tuple(items)))


def _is_word_for_word(typed: str, orders: str) -> bool:
    """Whether a short line, such as "H4 to 1013", has just the names of its one order."""
    said, meant = split_words(typed), split_words(orders)
    names = [word for word in meant if not word.isalpha()]
    has_the_names = sorted(names) == sorted(word for word in said if not word.isalpha())
    is_exact = set(meant[1:]) - set(names) <= {"WITH"}
    return bool(names) and has_the_names and is_exact and len(said) <= _WORDS_IN_PLAIN_LINE


def add_answers(reply: Draft, answers: Sequence[Answer]) -> None:
    for answer in answers:
        if answer.refusal:
            reply.say(f'"{answer.line}" has no answer. {answer.refusal}', "bad")
        else:
            reply.add(answer.line, *answer.blocks)


def list_mistakes(reply: Draft, mistakes: Sequence[Mistake], typed: Sequence[str] = ()) -> None:
    """Quote each faulty line. One with words that were not `typed` is marked as reworded."""
    said = set(words_of(" ".join(typed)))
    for mistake in mistakes[:_MISTAKES_SHOWN]:
        is_reworded = said and not said.issuperset(words_of(mistake.line))
        title = "You wrote, in other words" if is_reworded else "You wrote"
        reply.lead.append(Quote(title, mistake.line[:WIDTH_SHOWN]))
        reply.lead.append(Paragraph(mistake.reason, "bad"))


def list_late_mistakes(reply: Draft, mistakes: Sequence[Mistake]) -> None:
    """List what was refused after part of the mail had run, and could no longer be undone."""
    reply.result = Result.PARTLY
    reply.say("The first part of your mail ran, and stands. The rest did not run.", "bad")
    list_mistakes(reply, mistakes)
