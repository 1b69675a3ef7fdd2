"""What the variant adds to a report."""

from pbem.engine.report import Block, Example, Examples, Paragraph
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.choices import convert_choices, deprogram_choices, placing_choices
from pbem.games.olympica.webmind.conversion import conversion_modifiers, is_on, web_chance
from pbem.games.olympica.webmind.placing import pending_units
from pbem.games.olympica.webmind.state import AskConvert
from pbem.games.olympica.webmind.strength import has_fury
from pbem.games.olympica.wording import some, with_kind
from pbem.tabletop.choices import button, example, percent

_MOVE_TIPS = {
    UN: " A unit that loses an assault to Web infantry may be converted to the Web's side.",
    WEB: " It may convert a unit that it beats.",
}


def assault_tip(view: View) -> str:
    """A sentence to end the tip about close assaults."""
    return _MOVE_TIPS[view.viewer] if is_on(view) else ""


def unit_groups(view: View, side: str) -> dict[str, list[str]]:
    """The ids of a side's units in each of the variant's conditions."""
    own = view.units(side)
    return {
        "Converted": [each.id for each in own if each.converted],
        "Changing sides, to be placed": pending_units(view, side),
        "With fury this turn": [each.id for each in own if has_fury(view, each)],
    }


def convert_question(view: View, question: AskConvert) -> list[Block]:
    un, web = conversion_modifiers(view, question.unit)
    text = (
        f"You have beaten {with_kind(question.unit)} in {spot_name(question.spot)}, and may try to "
        f"convert it: a die {web:+} against the UN's die {un:+}, "
        f"which you win {percent(web_chance(un, web))} of the time."
    )
    answers = tuple(map(button, convert_choices(question)))
    return [Paragraph(text), Examples(answers)]


def dust_examples(view: View) -> list[Example]:
    """One example for each unit that can be placed or deprogrammed."""
    examples = []
    for unit in placing_choices(view):
        first, *others = unit.steps()
        note = "the judge chooses if you do not. It cannot act until next turn"
        if others:
            note = f"or {some([each.label for each in others])}; {note}"
        examples.append(Example(first.order, note))
    for unit in deprogram_choices(view):
        helper = unit.steps()[-1]
        examples.append(example(helper))
    return examples
