"""The orders that are legal now, phase by phase (3.3)."""

from collections.abc import Callable

from pbem.engine.report import Block, Example, Examples, Paragraph, Tip
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import View
from pbem.games.olympica.report import field_orders, un_orders, web_orders
from pbem.games.olympica.report.attacks import Attack
from pbem.games.olympica.report.guide import Guide
from pbem.games.olympica.rules.sequence import foresee

_GUIDES: dict[Phase, Callable[[View], Guide]] = {
    Phase.WEB_SETUP: web_orders.setup,
    Phase.UN_SETUP: un_orders.drop,
    Phase.WEB_COMPEL: web_orders.compel,
    Phase.WEB_TUNNEL: web_orders.tunnel,
    Phase.WEB_REINFORCE: web_orders.reinforce,
    Phase.WEB_MOVE: web_orders.move,
    Phase.WEB_DUST: field_orders.dust,
    Phase.UN_DROP: un_orders.drop,
    Phase.UN_MOVE: un_orders.move,
    Phase.UN_DUST: field_orders.dust,
    Phase.UN_DASH: un_orders.dash,
}

_HOW = (
    "Reply with one order a line, a few at a time or a whole turn at once. They run in the order "
    "below, and a later phase's order closes the earlier ones. "
    "Add CHECK to try a mail without playing it."
)


def orders_now(view: View, best: Attack | None) -> list[Block]:
    """`best` is the attack to use as an example."""
    blocks: list[Block] = [Tip(_HOW)] if view.turn else []
    for phase in _phases_left(view):
        if phase.step == "fire":
            guide = field_orders.fire(view, best)
        else:
            guide = _GUIDES[phase](foresee(view, phase) if view.turn else view)
        if guide.examples:
            blocks.append(Paragraph(f"{phase.step.upper()} phase. {guide.summary}"))
            blocks += [Tip(guide.tip)] if guide.tip else []
            blocks.append(Examples(tuple(guide.examples)))
    if view.phase is Phase.WEB_SETUP and web_orders.unplaced(view):
        return [*blocks, Paragraph("When every counter is placed, send DONE on a line of its own.")]
    what = "turn" if view.turn else "setup"
    end = Paragraph(f"Your {what} stays open until you end it.")
    return [*blocks, end, Examples((Example("DONE"),))]


def _phases_left(view: View) -> list[Phase]:
    if not view.turn:
        return [view.phase]
    return [phase for phase in Phase if phase >= view.phase and phase.side == view.viewer]
