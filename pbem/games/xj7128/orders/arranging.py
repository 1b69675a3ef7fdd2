"""Puts one mail in running order: the story as written, then its sealed orders as one."""

from pbem.engine.orders import Written
from pbem.games.xj7128.orders.sealed import Done, Seal, SealedOrder
from pbem.games.xj7128.orders.speech import Narrate
from pbem.games.xj7128.state import State, View

Mail = list[Written[State, View]]


def arrange(state: State, seat: str, mail: Mail) -> Mail:
    told: Mail = []
    sealed: dict[SealedOrder, str] = {}
    lines: list[SealedOrder] = []
    for text, order in mail:
        if isinstance(order, SealedOrder):
            sealed[order] = text
            lines.append(order)
        elif isinstance(order, Narrate) and told and isinstance(last := told[-1].order, Narrate):
            told[-1] = Written(f"{told[-1].text}\n{text}", Narrate(f"{last.text} {order.text}"))
        else:
            told.append(Written(text, order))
    # A referee's DONE after FIGHT or BATTLE signs the mail off. It must not pass the first round.
    if lines and not (told and lines == [Done()] and _has_nothing_to_pass(state, seat)):
        told.append(Written("\n".join(sealed[order] for order in lines), Seal(tuple(lines))))
    return sorted(told, key=lambda written: written.order.rank(state, seat))


def _has_nothing_to_pass(state: State, seat: str) -> bool:
    table = state.table
    return seat not in (*table.unsealed, *(table.story.awaited if table.story else ()))
