"""Which seat must act, and what it must do."""

from functools import cache

from pbem.engine.game import Prompt, Turn
from pbem.games.olympica.rules.deployment import has_shift
from pbem.games.olympica.state import AskLosses, AskRetreat, AskShift, Phase, Question, State
from pbem.games.olympica.webmind.state import AskConvert

_SETUP_TASKS = {Phase.WEB_SETUP: "Place your counters", Phase.UN_SETUP: "Make your first drops"}
_TURN_PROMPTS = {
    phase: (Prompt(phase.side, _SETUP_TASKS.get(phase, "Your move")),) for phase in Phase
}


def prompts(state: State) -> tuple[Prompt, ...]:
    if state.outcome:
        return ()
    if state.agenda and (question := state.question):
        task, kind = _wording(state, question)
        return (Prompt(question.side, task, kind, needs_done=False),)
    return _TURN_PROMPTS[state.phase]


def _wording(state: State, question: Question) -> tuple[str, str]:
    """The task, and the name by which an answer knows its question."""
    match question:
        case AskRetreat(unit=unit):
            return f"Choose {unit}'s retreat with RETREAT {unit} and a hex", f"retreat {unit}"
        case AskLosses(owed=owed):
            return f"Choose firers worth {owed} CS to LOSE", question.kind
        case AskConvert():
            return question.task, question.kind
        case AskShift() if not has_shift(state):
            return "No drop can be shifted: reply LAND", question.kind
        case AskShift():
            return "SHIFT one of the UN's drops, or let them LAND", question.kind


@cache
def player_turn(number: int, side: str) -> Turn:
    return Turn(f"Turn {number}" if number else "Setup", side, number)
