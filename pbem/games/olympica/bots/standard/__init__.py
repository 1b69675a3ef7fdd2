"""The standard bot: greedy, with no look-ahead beyond the odds of the next die."""

from collections.abc import Callable, Iterator
from random import Random

from pbem.engine.game import Prompt
from pbem.games.olympica.agenda import AskConvert, AskLosses, AskRetreat, AskShift, Question
from pbem.games.olympica.bots.dropping import auto_shift
from pbem.games.olympica.bots.lines import retreat_line, shift_line
from pbem.games.olympica.bots.retreating import auto_retreat
from pbem.games.olympica.bots.standard.turns import Stage, un_turn, web_turn
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.retreats import retreats
from pbem.games.olympica.rules.strength import loss_choices

_TURNS: dict[str, Callable[[View, Random], Iterator[Stage]]] = {WEB: web_turn, UN: un_turn}


def standard_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The rest of the turn, as far as the first dice that it would like to see."""
    if view.question:
        return [auto_answer(view, view.question)]
    mail: list[str] = []
    for lines, wait in _TURNS[prompt.seat](view.copy(), rng):
        mail += lines
        if lines and wait:
            return mail
    return [*mail, "DONE"]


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
            return "CONVERT YES"
