"""Works through the agenda, until it is empty or a player has to be asked (13.1, 13.2)."""

from pbem.engine.play import Play
from pbem.games.olympica import bots, happenings
from pbem.games.olympica.agenda import (
    AskConvert,
    AskLosses,
    AskRetreat,
    AskShift,
    FirstTurn,
    Landing,
    Standing,
    Step,
)
from pbem.games.olympica.position import State
from pbem.games.olympica.resolve import answers
from pbem.games.olympica.resolve.casualties import kill
from pbem.games.olympica.resolve.travel import travel
from pbem.games.olympica.resolve.turns import begin_web_turn
from pbem.games.olympica.rules.retreats import retreats
from pbem.games.olympica.rules.strength import loss_choices
from pbem.games.olympica.secrecy import view_of
from pbem.games.olympica.webmind.conversion import is_risky
from pbem.games.olympica.wording import with_kind


def settle(state: State, play: Play) -> None:
    while state.agenda and _take(state, state.agenda[0], play):
        pass


def release_drops(state: State, play: Play) -> None:
    """End a phase with drops in it. Nothing here may hint at the Web's standing order (4.3)."""
    if not state.silenced:
        play.reveal()
    play.announce("The UN's drops begin their descent.", happenings.NOTE)
    state.agenda.insert(0, AskShift())


def _take(state: State, step: Step, play: Play) -> bool:
    """Settle the first step. False if it has to wait for a player's answer."""
    match step:
        case AskRetreat():
            return _retreat(state, step, play)
        case AskLosses():
            return _losses(state, step, play)
        case AskConvert():
            return _convert(state, step, play)
        case AskShift():
            return _shift(state, step, play)
        case Landing():
            del state.agenda[0]
            # An earlier landing may have driven a Web unit into this one.
            if (unit := state.counters.get(step.unit)) and unit.spot == step.hex:
                travel(state, unit, [step.hex], happenings.LAND, play)
        case FirstTurn():
            del state.agenda[0]
            begin_web_turn(state, play)
    return True


def _standing(state: State, side: str, play: Play) -> Standing:
    """Standing orders are secret, so no trial or UNDO goes past one."""
    play.reveal()
    return state.standing[side]


def _retreat(state: State, question: AskRetreat, play: Play) -> bool:
    unit = state.counters.get(question.unit)
    choices = retreats(state, unit) if unit else []
    if unit is None or not choices:
        del state.agenda[0]
        if unit:
            kill(state, unit, f"{with_kind(unit.id)} has nowhere to retreat, and dies.", play)
        return True
    path = choices[0]
    if len(choices) > 1:
        if _standing(state, question.side, play).retreat == "ASK":
            return False
        path = bots.auto_retreat(view_of(state, question.side), choices)
    answers.answer_retreat(state, unit, path, play)
    return True


def _losses(state: State, question: AskLosses, play: Play) -> bool:
    choices = loss_choices(question.firers, question.owed)
    if len(choices) > 1 and _standing(state, question.side, play).losses == "ASK":
        return False
    answers.answer_losses(state, choices[0], play)
    return True


def _convert(state: State, question: AskConvert, play: Play) -> bool:
    policy = _standing(state, question.side, play).convert
    if policy == "ASK":
        return False
    tries = policy == "ALWAYS" or (policy == "INFANTRY" and not is_risky(question))
    answers.answer_convert(state, question, tries, play)
    return True


def _shift(state: State, question: AskShift, play: Play) -> bool:
    policy = "NEVER" if state.silenced else _standing(state, question.side, play).drops
    if policy == "ASK":
        return False
    shift = bots.auto_shift(view_of(state, question.side)) if policy == "AUTO" else None
    answers.answer_shift(state, shift, play)
    return True
