"""The open question, with its choices."""

from pbem.engine.report import Block, Example, Examples, Paragraph, Table, Tip
from pbem.engine.wording import listed
from pbem.games.olympica import choices
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import in_order, kind_of
from pbem.games.olympica.rules.auto.drops import auto_shift
from pbem.games.olympica.rules.deployment import NEAR_GENERATOR
from pbem.games.olympica.state import AskLosses, AskRetreat, AskShift, Drop
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.report import convert_question
from pbem.games.olympica.webmind.state import AskConvert
from pbem.games.olympica.wording import with_kind
from pbem.tabletop.choices import button
from pbem.tabletop.hexes import hex_name

_MOST_LOSS_CHOICES = 6


def question_for(view: View) -> list[Block]:
    """Nothing, unless the question is the viewer's."""
    match question := choices.own_question(view):
        case None:
            return []
        case AskShift():
            return _shift(view)
        case AskRetreat():
            return _retreat(view, question)
        case AskLosses():
            return _losses(question)
        case AskConvert():
            return convert_question(view, question)


def _shift(view: View) -> list[Block]:
    legal = choices.shift_ends(view)
    examples = [button(choices.LAND)]
    blocks: list[Block]
    if legal:
        ends: dict[Drop, list[str]] = {}
        for old, new in legal.keys:
            ends.setdefault(old, []).append(hex_name(new.hexes[0]))
        rows = tuple(
            (old.units[0], f"{', '.join(hexes)} ({listed(old.units[1:])} follow)")
            for old, hexes in ends.items()
        )
        text = "You may shift one of these drops. Write SHIFT, the unit and one of its hexes."
        blocks = [Paragraph(text), Table(("Unit", "May be shifted to"), rows)]
        examples.insert(0, button(legal.choice_for(auto_shift(view) or legal.keys[0])))
    else:
        text = f"No drop can be shifted: it must fall within {NEAR_GENERATOR} of the generator."
        blocks = [Paragraph(f"{text} You are asked anyway, so that the UN learns nothing.")]
    tip = "A shift can move a drop onto cliffs, but it tells the UN that the generator is near."
    early = " Your first turn comes next, and you may send its orders below your answer."
    examples.append(
        Example("DROPS AUTO", "let the judge decide, now and from now on", complete=True)
    )
    return [
        *blocks,
        Tip(tip if view.turn else tip + early, on_board=tip),
        Examples(tuple(examples)),
    ]


def _retreat(view: View, question: AskRetreat) -> list[Block]:
    unit = view.counters[question.unit]
    examples = [button(each) for each in choices.retreat_paths(view, unit)]
    examples.append(
        Example("RETREAT AUTO", "let the judge choose, now and from now on", complete=True)
    )
    return [
        Paragraph(f"{with_kind(unit.id)} must retreat from {spot_name(unit.spot)}. Choose where."),
        Tip("A cliff may kill infantry or a tank. It or an incline wrecks a lifter or the BOAR."),
        Examples(tuple(examples)),
    ]


def _losses(question: AskLosses) -> list[Block]:
    examples = [button(each) for each in choices.losses(question)[:_MOST_LOSS_CHOICES]]
    examples.append(Example("LOSSES AUTO", "lose the cheapest, now and from now on", complete=True))
    firers = listed(f"{each} ({kind_of(each).strength})" for each in in_order(question.firers))
    text = f"The exchange costs you at least {question.owed} printed CS from among {firers}."
    return [
        Paragraph(f"{text} Do not give up more units than are needed."),
        Examples(tuple(examples)),
    ]
