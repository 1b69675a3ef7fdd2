"""Which of a seat's orders may run next. The trial and the real run share this."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.engine.game import Game, O, Prompt
from pbem.engine.orders import Order, Refused, S, Timing, V, Written
from pbem.engine.words import Unreadable


def next_up(
    queue: Sequence[Written[S, V]], seat: str, prompts: Sequence[Prompt]
) -> Written[S, V] | None:
    prompt = prompt_for(seat, prompts)
    for written in queue:
        timing = written.order.timing
        if timing is Timing.ANY_TIME:
            return written
        if prompt is None:
            continue
        if written.order.answers(prompt.question) if prompt.question else timing is Timing.TURN:
            return written
    return None


def prompt_for(seat: str, prompts: Sequence[Prompt]) -> Prompt | None:
    for prompt in prompts:
        if prompt.seat == seat:
            return prompt
    return None


def is_repeat(game: Game[S, V, O], order: Order[S, V], done: Sequence[str]) -> bool:
    """Whether the same order has already run in this player-turn."""
    return order in readable_orders(game, done)


def readable_orders(game: Game[S, V, O], saved: Sequence[str]) -> list[Order[S, V]]:
    """Parse saved lines, leaving out any that a later version of the game cannot read."""
    return [written.order for written in readable_lines(game, saved)]


def readable_lines(game: Game[S, V, O], saved: Sequence[str]) -> list[Written[S, V]]:
    """As `readable_orders`, but each order keeps its text."""
    lines = []
    for line in saved:
        with suppress(Unreadable):
            lines += game.written([line])
    return lines


def auto_fixed(
    game: Game[S, V, O], state: S, seat: str, order: Order[S, V], refusal: Refused
) -> Written[S, V] | None:
    """The one order that the seat wants run in place of a refused one, if there is one."""
    text = game.auto_fix(state, seat, order, refusal)
    fixes = readable_lines(game, [text] if text else [])
    return fixes[0] if fixes and fixes[0].order != order else None
