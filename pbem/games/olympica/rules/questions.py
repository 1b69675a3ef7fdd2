"""Asks the questions on the agenda, and carries out their answers (13.1, 13.2)."""

from collections.abc import Sequence

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.olympica import events
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import UN, WEB, Counter, in_order
from pbem.games.olympica.rules.auto.answers import auto_retreat
from pbem.games.olympica.rules.auto.drops import auto_shift
from pbem.games.olympica.rules.casualties import destroy, kill
from pbem.games.olympica.rules.deployment import Shift
from pbem.games.olympica.rules.forced_moves import retreats
from pbem.games.olympica.rules.movement import Path
from pbem.games.olympica.rules.sequence import begin_web_turn
from pbem.games.olympica.rules.strength import loss_choices
from pbem.games.olympica.rules.travel import tell_path, travel
from pbem.games.olympica.state import (
    AskLosses,
    AskRetreat,
    AskShift,
    FirstTurn,
    Landing,
    Phase,
    Position,
    Standing,
    State,
    Step,
)
from pbem.games.olympica.view import view_of
from pbem.games.olympica.webmind.conversion import is_on, settle_convert
from pbem.games.olympica.webmind.state import AskConvert
from pbem.games.olympica.wording import drop_text, spot_list, with_kind


def settle(state: State, play: Play) -> None:
    while state.agenda and _take(state, state.agenda[0], play):
        pass


def release_drops(state: State, play: Play) -> None:
    """End a phase with drops in it. Nothing here may hint at the Web's standing order (4.3)."""
    if not state.silenced:
        play.reveal()
    play.announce("The UN's drops are about to land.", events.NOTE, seat=UN)
    state.agenda.insert(0, AskShift())


def _take(state: State, step: Step, play: Play) -> bool:
    """Settle the first step. False if it has to wait for a player's answer."""
    match step:
        case AskRetreat():
            return _retreat(state, step, play)
        case AskLosses():
            return _losses(state, step, play)
        case AskConvert():
            return settle_convert(state, step, _standing(state, step.side, play).convert, play)
        case AskShift():
            return _shift(state, step, play)
        case Landing():
            del state.agenda[0]
            # An earlier landing may have driven a Web unit into this one.
            if (unit := state.counters.get(step.unit)) and unit.spot == step.hex:
                travel(state, unit, [step.hex], events.LAND, play)
        case FirstTurn():
            del state.agenda[0]
            begin_web_turn(state, play)
    return True


def _standing(state: State, side: str, play: Play) -> Standing:
    """Read a side's standing orders. They are secret, so a trial or UNDO stops here."""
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
        path = auto_retreat(view_of(state, question.side), choices)
    answer_retreat(state, unit, path, play)
    return True


def _losses(state: State, question: AskLosses, play: Play) -> bool:
    choices = loss_choices(question.firers, question.owed)
    if len(choices) > 1 and _standing(state, question.side, play).losses == "ASK":
        return False
    answer_losses(state, choices[0], play)
    return True


def _shift(state: State, question: AskShift, play: Play) -> bool:
    policy = "NEVER" if state.silenced else _standing(state, question.side, play).drops
    if policy == "ASK":
        return False
    shift = auto_shift(view_of(state, question.side)) if policy == "AUTO" else None
    answer_shift(state, shift, play)
    return True


def answer_retreat(state: State, unit: Counter, path: Path, play: Play) -> None:
    """Close the question, and move the unit along its retreat (8.1 to 8.3)."""
    del state.agenda[0]
    state.ledger.retreated.append(unit.id)
    play.upset(unit.id, spot_name(path[0]), spot_name(path[-1]))
    tell_path(unit, "retreats", path, events.RETREAT, play)
    travel(state, unit, path[1:], events.RETREAT, play)


def answer_losses(state: State, lost: Sequence[str], play: Play) -> None:
    """Close the question, and destroy these firers (6.4)."""
    del state.agenda[0]
    for unit_id in in_order(lost):
        destroy(state, state.counters[unit_id], play)


def answer_shift(state: State, shift: Shift | None, play: Play) -> None:
    """Close the question, make any shift (9.3), and land every drop (9.2)."""
    del state.agenda[0]
    if shift:
        old, new = shift
        state.drops[state.drops.index(old)] = new
        text = f"The Web shifts the drop of {listed(old.units)} from {spot_list(old.hexes)}"
        places = [spot_name(old.hexes[0]), spot_name(new.hexes[0])]
        text += f" to {spot_list(new.hexes)}."
        play.announce(
            text, events.SHIFT, places, seat=WEB, targets=old.units, weight=Weight.NOTABLE
        )
        play.hand_back(UN)
    landings = []
    for drop in state.drops:
        text = f"A drop lands: {drop_text(drop)}."
        hexes = map(spot_name, drop.hexes)
        play.announce(text, events.LAND, hexes, seat=UN, actors=drop.units, weight=Weight.NOTABLE)
        for unit_id, hex_ in zip(drop.units, drop.hexes, strict=True):
            state.put(Counter(unit_id, UN, hex_))
            state.ledger.dropped.append(unit_id)
            landings.append(Landing(unit_id, hex_))
    state.drops.clear()
    state.agenda[:0] = landings
    if state.phase is Phase.UN_DROP:
        state.phase = Phase.UN_MOVE


def standing_verbs(position: Position, side: str) -> list[str]:
    """The standing orders that can still answer a question for this side."""
    verbs = ["RETREAT", "LOSSES"]
    if side == WEB and is_on(position):
        verbs.append("CONVERT")
    if side == WEB and not position.silenced:
        verbs.append("DROPS")
    return [*verbs, "FIXES"]
