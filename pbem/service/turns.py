"""Runs the game orders of one mail: first as a trial on the player's view, then for real."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pbem.engine.match import save
from pbem.engine.orders import Refused, Timing, Written
from pbem.engine.run import backdate, run_orders
from pbem.engine.trial import Findings, Mistake, try_orders
from pbem.service import briefing, clocks
from pbem.service.call import Call
from pbem.service.sitting import Sitting
from pbem.store.tables import Seat

Orders = Sequence[Written[Any, Any]]


class Mistaken(Exception):
    """The mail has mistakes, so none of it runs."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__()
        self.mistakes = mistakes


@contextmanager
def _blaming(orders: Orders) -> Iterator[None]:
    """Point a refusal of the whole batch at its first line."""
    try:
        yield
    except Refused as refusal:
        raise Mistaken(Mistake(orders[0].text, str(refusal))) from None


def admit(call: Call, *, out_of_turn: bool) -> tuple[Sitting, Seat]:
    """The caller's seat, if the game is running and the mail answers a recent enough report."""
    sitting, seat = call.playing()
    record = sitting.record
    if record.status == "paused":
        raise Refused("The game is paused.", legal="Send your orders again when it is resumed.")
    oldest = min(seat.thread_turn, record.turn - 1) if out_of_turn else record.turn
    if call.turn is None or call.turn >= oldest:
        return sitting, seat
    if not sitting.prompt(seat):
        raise Refused("It is not your move.", legal="You will get a report when it is.")
    raise Refused(
        "You replied to the report of an earlier turn, and the game has moved on.",
        legal="Here is the current report. Reply to this one.",
    )


def try_out(call: Call, orders: Orders) -> Findings[Any]:
    """Try the orders on what the player knows, and raise Mistaken if any is certain to fail."""
    out_of_turn = all(written.order.timing is Timing.ANY_TIME for written in orders)
    with _blaming(orders):
        sitting, seat = admit(call, out_of_turn=out_of_turn)
    known = briefing.known_match(sitting, seat)
    view = sitting.game.view(known.state, seat.name)
    found = try_orders(sitting.game, view, seat.name, orders, known.done.get(seat.name, ()))
    if found.mistakes:
        raise Mistaken(*found.mistakes)
    return found


def play(call: Call, orders: Orders) -> None:
    try_out(call, orders)
    _run(call, *call.place(), orders)
    if call.player.has_mail_aside:
        call.player.has_mail_aside = False
        clocks.review_player(call.desk, call.player)


def consult(call: Call, queries: Orders, view: Any = None) -> None:
    """A query that cannot be answered says why, and undoes nothing."""
    if view is None:
        with _blaming(queries):
            sitting, seat = call.begun()
        view = briefing.view_for(sitting, seat, briefing.known_match(sitting, seat))
    call.reply.with_report = True
    for written in queries:
        try:
            call.reply.add(written.text, *written.order.consult(view))
        except Refused as refusal:
            call.reply.say(f'"{written.text}" has no answer. {refusal}', "bad")


def clear(call: Call) -> None:
    sitting, seat = admit(call, out_of_turn=True)
    # A game with plans has a CLEAR of its own.
    own = sitting.game.grammar.read("CLEAR")
    _run(call, sitting, seat, [Written(own.text, own.phrase)] if own.phrase else [], clearing=True)


def _run(call: Call, sitting: Sitting, seat: Seat, orders: Orders, clearing: bool = False) -> None:
    game, current = sitting.game, briefing.is_current(sitting, seat)
    known = briefing.known_match(sitting, seat)
    if clearing:
        for match in (known, sitting.match):
            match.waiting.pop(seat.name, None)
    run = run_orders(game, sitting.match, seat.name, orders, undoable=True)
    sitting.log(run, receipted=not current)
    if current:
        seat.timeouts, call.reply.acted = 0, True
        sitting.report_to(seat)
    else:
        # The seat sees the game only as of its last report, with its own new standing orders.
        for written in game.arrange(known.state, seat.name, list(orders)):
            backdate(known.state, seat.name, written)
        seat.seen, seat.seen_version = save(game, known), game.version
        call.reply.lead += briefing.tell([e for e in run.play.events if e.reaches(seat.name)])
        call.reply.with_report = True
    sitting.go_on()
