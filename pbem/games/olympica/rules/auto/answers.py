"""The answers that the judge gives for a player (13.1)."""

from pbem.games.olympica.board import Spot
from pbem.games.olympica.lines import retreat_line, shift_line
from pbem.games.olympica.rules.auto.drops import auto_shift
from pbem.games.olympica.rules.auto.estimates import presumed_generator, terrain_loss
from pbem.games.olympica.rules.forced_moves import retreats
from pbem.games.olympica.rules.strength import loss_choices
from pbem.games.olympica.state import AskLosses, AskRetreat, AskShift, Position, Question
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.state import AskConvert


def auto_retreat(view: View, choices: list[tuple[Spot, ...]]) -> tuple[Spot, ...]:
    assert isinstance(view.question, AskRetreat)
    return worst_path(view, view.question.unit, choices)


def worst_path(view: Position, unit_id: str, paths: list[tuple[Spot, ...]]) -> tuple[Spot, ...]:
    """The most dangerous ground, then the farthest from the generator, then the lowest numbers.

    A face-down generator is taken to be in the middle of its zone, or the choice would point to it.
    """
    away_from = presumed_generator(view)

    def rank(path: tuple[Spot, ...]) -> tuple[float, int, tuple[Spot, ...]]:
        danger = terrain_loss(view, unit_id, path[1:])
        return -danger, -view.board.distance(path[-1], away_from), path[::-1]

    return min(paths, key=rank)


def auto_answer(view: View, question: Question) -> str:
    match question:
        case AskShift():
            shift = auto_shift(view)
            return shift_line(shift.new) if shift else "LAND"
        case AskRetreat(unit=unit):
            return retreat_line(unit, auto_retreat(view, retreats(view, view.counters[unit])))
        case AskLosses(firers=firers, owed=owed):
            return "LOSE " + " ".join(loss_choices(firers, owed)[0])
        case AskConvert():
            return question.default_answer
