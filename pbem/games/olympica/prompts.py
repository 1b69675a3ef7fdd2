"""Who owes what, and what the judge answers for a player who has run out of time."""

from pbem.engine.game import Prompt
from pbem.games.olympica import bots
from pbem.games.olympica.agenda import AskConvert, AskLosses, AskRetreat, AskShift, Question
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import State, View
from pbem.games.olympica.rules.retreats import retreats
from pbem.games.olympica.rules.strength import loss_choices

_SETUP_TASKS = {Phase.WEB_SETUP: "Place your counters", Phase.UN_SETUP: "Make your first drops"}
_TURN_PROMPTS = {
    phase: (Prompt(phase.side, _SETUP_TASKS.get(phase, "Your move")),) for phase in Phase
}


def prompts(state: State) -> tuple[Prompt, ...]:
    if state.outcome:
        return ()
    if question := state.question:
        task, kind = _wording(question)
        return (Prompt(question.side, task, kind, needs_done=False),)
    return _TURN_PROMPTS[state.phase]


def _wording(question: Question) -> tuple[str, str]:
    """The task, and the name by which an answer knows its question."""
    match question:
        case AskRetreat(unit=unit):
            return f"Choose {unit}'s retreat with RETREAT {unit} and a hex", f"retreat {unit}"
        case AskLosses(owed=owed):
            return f"Choose firers worth {owed} CS to LOSE", question.kind
        case AskConvert(unit=unit):
            return f"Try to convert {unit}: answer CONVERT YES or CONVERT NO", question.kind
        case AskShift():
            return "SHIFT one of the UN's drops, or let them LAND", question.kind


def automatic_answer(view: View, question: Question) -> str:
    match question:
        case AskRetreat(unit=unit):
            path = bots.auto_retreat(view, retreats(view, view.counters[unit]))
            return f"RETREAT {unit} {spot_name(path[-1])} VIA {spot_name(path[1])}"
        case AskLosses(firers=firers, owed=owed):
            return f"LOSE {' '.join(loss_choices(firers, owed)[0])}"
        case AskConvert():
            return "CONVERT YES"
        case AskShift():
            shift = bots.auto_shift(view)
            return (
                f"SHIFT {shift.new.units[0]} {spot_name(shift.new.hexes[0])}" if shift else "LAND"
            )
