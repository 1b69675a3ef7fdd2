"""Choices that answer a question, or set a standing order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.engine.wording import listed
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.choices.dangers import dangers_on
from pbem.games.olympica.counters import UN, Counter, in_order
from pbem.games.olympica.lines import (
    shift_line,
)
from pbem.games.olympica.menu import piece_choice, piece_roots, spot_choice
from pbem.games.olympica.rules.deployment import (
    Shift,
    shifts,
)
from pbem.games.olympica.rules.forced_moves import retreats
from pbem.games.olympica.rules.movement import (
    Path,
)
from pbem.games.olympica.rules.questions import standing_verbs
from pbem.games.olympica.rules.strength import (
    loss_choices,
    printed_strength,
)
from pbem.games.olympica.state import STANDING_ORDERS, AskLosses, AskRetreat, AskShift, Question
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.choices import convert_choices
from pbem.games.olympica.webmind.state import AskConvert
from pbem.games.olympica.wording import drop_text
from pbem.tabletop.choices import Menu, given

LAND = Choice("LAND", "Land", "LAND", note="let every drop land where it is")


def own_question(view: View) -> Question | None:
    """The open question, if it is the viewer's."""
    question = view.question
    return question if question and question.side == view.viewer else None


def answers(view: View) -> Sequence[Choice]:
    """The answers to the viewer's question, if there is one."""
    match question := own_question(view):
        case None:
            return []
        case AskShift():
            return [*_shift_roots(view), LAND]
        case AskRetreat():
            unit = view.counters[question.unit]
            return piece_roots("RETREAT", [unit], partial(retreat_paths, view))
        case AskLosses():
            return losses(question)
        case AskConvert():
            return convert_choices(question)


def shift_ends(view: View) -> Menu[Shift]:
    """Every shift, named by the first unit of its drop and that unit's new hex."""

    def shift(each: Shift) -> Choice:
        new = each.new
        choice = spot_choice("SHIFT", new.hexes[0], shift_line(new))
        return replace(choice, note=f"lands {drop_text(new)}")

    return Menu(shifts(view), shift)


def _shift_roots(view: View) -> Iterator[Choice]:
    ends = shift_ends(view)
    for old in view.drops:
        if own := [each for each in ends.keys if each.old == old]:
            unit = Counter(old.units[0], UN, old.hexes[0])
            steps = Menu(own, ends.choice_for)
            yield piece_choice("SHIFT", f"Shift {listed(old.units)}", unit, then=given(steps))


def retreat_paths(view: View, unit: Counter) -> Menu[Path]:
    """Every retreat. VIA is added only where two paths share an end."""
    paths = sorted(retreats(view, unit), key=lambda path: path[::-1])
    ends = [path[-1] for path in paths]

    def retreat(path: Path) -> Choice:
        end = spot_name(path[-1])
        shared = len(path) > 2 and ends.count(path[-1]) > 1
        way = f"{end} VIA {spot_name(path[1])}" if shared else end
        note = dangers_on(view, unit, path[1:])
        choice = spot_choice("RETREAT", path[-1], f"RETREAT {unit.id} {way}", note)
        return replace(choice, label=way)

    return Menu(paths, retreat)


def losses(question: AskLosses) -> Menu[tuple[str, ...]]:
    """Each set of firers that pays for the exchange, the cheapest first."""

    def lose(units: tuple[str, ...]) -> Choice:
        ids = in_order(units)
        note = f"{printed_strength(ids)} CS"
        return Choice("LOSE", f"Lose {listed(ids)}", f"LOSE {' '.join(ids)}", note=note)

    return Menu(loss_choices(question.firers, question.owed), lose)


def standing_orders(view: View) -> list[Choice]:
    standing = view.standing[view.viewer]
    return [
        Choice(
            verb,
            f"Standing order: {verb}",
            note=f"now {getattr(standing, verb.lower())}",
            then=given([Choice(verb, each, f"{verb} {each}") for each in STANDING_ORDERS[verb]]),
        )
        for verb in standing_verbs(view, view.viewer)
    ]
