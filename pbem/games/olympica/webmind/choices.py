"""The variant's choices: converting, placing and deprogramming."""

from functools import partial

from pbem.engine.choices import Choice
from pbem.games.olympica.counters import UN, Counter
from pbem.games.olympica.menu import piece_choice, spot_menu
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.conversion import is_risky, web_chance
from pbem.games.olympica.webmind.deprogramming import deprogram_modifiers, deprogram_pairs
from pbem.games.olympica.webmind.placing import placing_hexes
from pbem.games.olympica.webmind.state import AskConvert
from pbem.tabletop.choices import percent


def convert_choices(question: AskConvert) -> list[Choice]:
    """The two answers: yes, then no."""
    risk = "failing costs you nothing"
    if is_risky(question):
        risk = f"if you fail, {question.victor} dies"
    unit = question.unit
    return [
        Choice("CONVERT", f"Try to convert {unit}", "CONVERT YES", piece=unit, note=risk),
        Choice("CONVERT", f"Do not convert {unit}", "CONVERT NO", note="leave it dead"),
    ]


def placing_choices(view: View) -> list[Choice]:
    """Each of the viewer's pending units that has room, then its hexes."""
    own = [each for each in view.victims.pending if each.side == view.viewer]
    return [
        Choice(
            "PLACE",
            f"Place {each.unit}",
            piece=each.unit,
            then=partial(spot_menu, "PLACE", each.unit, hexes),
        )
        for each in own
        if (hexes := placing_hexes(view, each))
    ]


def deprogram_choices(view: View) -> list[Choice]:
    """Each converted unit that the UN can try to win back, then its helpers."""
    helpers: dict[Counter, list[Counter]] = {}
    for unit, helper in deprogram_pairs(view) if view.viewer == UN else ():
        helpers.setdefault(unit, []).append(helper)
    return [
        piece_choice("DEPROGRAM", f"Deprogram {unit.id}", unit, then=partial(_helpers, unit, able))
        for unit, able in helpers.items()
    ]


def _helpers(unit: Counter, helpers: list[Counter]) -> list[Choice]:
    chance = percent(1 - web_chance(*deprogram_modifiers(unit.id)))
    return [
        piece_choice(
            "DEPROGRAM",
            f"With {helper.id}",
            helper,
            f"DEPROGRAM {unit.id} WITH {helper.id}",
            f"{chance} to win it back, if {helper.id} does not move; one try a game",
        )
        for helper in helpers
    ]
