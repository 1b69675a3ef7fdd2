"""A ranged attack, from the die to the losses (6)."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.counters import DUMMY, ENEMY, Counter, id_order
from pbem.games.olympica.events import tell
from pbem.games.olympica.rules.casualties import (
    destroy,
    force_retreat,
    push_mark,
    remove_dummy,
    turn_up,
)
from pbem.games.olympica.rules.forced_moves import retreat_to
from pbem.games.olympica.rules.questions import answer_losses, answer_retreat
from pbem.games.olympica.rules.strength import (
    TABLE,
    ignores_retreats,
    is_immune,
    odds,
    pays,
    spell_modifiers,
)
from pbem.games.olympica.state import AskLosses, State
from pbem.games.olympica.webmind.strength import note_fire

_MEANINGS = {
    "AE": ", the firers die",
    "AR2": ", the firers retreat",
    "DR2": ", the target retreats",
    "EX": ", an exchange of losses",
}
"""DUST and DE need none: the next event always says what became of the target."""


class Attack(NamedTuple):
    side: str
    spot: Spot
    firers: tuple[Counter, ...]
    lose: tuple[str, ...] = ()
    push: Spot | None = None


def fire(state: State, attack: Attack, play: Play) -> None:
    for firer in attack.firers:
        state.ledger.fired.append(firer.id)
        turn_up(state, firer, play)
    target = state.unit_at(attack.spot, ENEMY[attack.side])
    is_known = target and not target.hidden
    if not is_known and any(counter.hidden for counter in state.at(attack.spot)):
        play.reveal()
    if target:
        _roll(state, attack, turn_up(state, target, play), play)
    else:
        _hit_no_unit(state, attack, play)


def _tell(attack: Attack, targets: Sequence[Counter], rest: str, play: Play) -> None:
    firers = attack.firers
    who = f"{listed([each.id for each in firers])} fire" if firers[1:] else f"{firers[0].id} fires"
    spots = [firer.spot for firer in firers] + [attack.spot]
    tell(play, f"{who} on {rest}", events.FIRE, spots, firers, targets)


def _hit_no_unit(state: State, attack: Attack, play: Play) -> None:
    """Remove a dummy, or else turn up the generator (6.7)."""
    name = spot_name(attack.spot)
    _tell(attack, [], f"{name}. No unit is there, so no die is rolled.", play)
    dummies = [counter for counter in state.at(attack.spot) if counter.kind is DUMMY]
    if dummies:
        remove_dummy(state, min(dummies, key=lambda it: (it.hidden, id_order(it.id))), play)
    else:
        generator = turn_up(state, state.counters["G"], play)
        text = "Fire does the generator no harm."
        tell(play, text, events.GENERATOR, [attack.spot], attack.firers, [generator])


def _roll(state: State, attack: Attack, target: Counter, play: Play) -> None:
    strength, defence, column = odds(state, target, attack.firers)
    modifiers = spell_modifiers(state, target, attack.firers)
    die = play.roll()
    result = TABLE[column][die - 1]
    state.last_odds = column
    state.ledger.fired_on.append(target.id)
    note_fire(state, attack.firers, target)
    text = f"{target.id} in {spot_name(target.spot)}: {strength} against {defence} is {column}."
    text = f"{text} The die shows {die}: {result}"
    if why := _why_no_effect(state, attack.firers, target, result):
        _tell(
            attack, [target], f"{text}, which has no effect, since {why}. {modifiers}".strip(), play
        )
        return
    _tell(attack, [target], f"{text}{_MEANINGS.get(result, '')}. {modifiers}".strip(), play)
    if result == "DUST":
        state.put(target._replace(dusted=True))
        text = f"{target.id} is DUSTed: at half strength, and unable to move until its dust phase."
        tell(play, text, events.DUST, [target.spot], attack.firers, [target], Weight.NOTABLE)
    elif result == "DR2":
        _push(state, attack, target, play)
    elif result == "DE":
        destroy(state, target, play, by=attack.firers)
    else:
        _hurt_firers(state, attack, target, result, play)


def _why_no_effect(state: State, firers: Sequence[Counter], target: Counter, result: str) -> str:
    """Why this result does nothing (6.4 to 6.6), or "" if it does something."""
    if result in ("DUST", "DR2") and ignores_retreats(target):
        return _why_unmoved(target)
    if result == "DUST" and target.dusted:
        return f"{target.id} is already DUSTed"
    if result in ("AE", "AR2") and not _exposed(state, firers, target, result):
        return listed(dict.fromkeys(_why_spared(state, each, target) for each in firers))
    return ""


def _why_unmoved(unit: Counter) -> str:
    who = "a unit underground" if is_below(unit.spot) else "a strongpoint"
    return f"{who} ignores retreats and DUST"


def _why_spared(state: State, firer: Counter, target: Counter) -> str:
    if not is_immune(state, firer, target):
        return _why_unmoved(firer)
    if not target.kind.range:
        return f"{target.id} cannot fire back"
    if target.kind.is_infantry:
        return f"infantry cannot hurt a {firer.kind.name} that fires on it"
    return f"a strongpoint is safe when it fires from {firer.kind.range} hexes"


def _exposed(
    state: State, firers: Sequence[Counter], target: Counter, result: str
) -> list[Counter]:
    return [
        firer
        for firer in firers
        if not is_immune(state, firer, target) and not (result == "AR2" and ignores_retreats(firer))
    ]


def _hurt_firers(state: State, attack: Attack, target: Counter, result: str, play: Play) -> None:
    """Apply AE, AR2 or EX to the firers that are not immune (6.5, 6.6)."""
    firers = [state.counters[firer.id] for firer in attack.firers]
    exposed = _exposed(state, firers, target, result)
    if result == "EX":
        destroy(state, target, play, by=attack.firers)
    if spared := [firer.id for firer in firers if firer not in exposed]:
        text = f"{listed(spared)} {'are' if spared[1:] else 'is'} immune to this result."
        play.announce(text, events.NOTE, targets=spared)
    if result == "AE":
        for firer in exposed:
            destroy(state, firer, play, by=[target])
    elif result == "AR2":
        force_retreat(state, exposed, play)
    elif exposed:
        ids = tuple(firer.id for firer in exposed)
        _exchange(state, attack, AskLosses(attack.side, ids, target.kind.strength), play)


def _push(state: State, attack: Attack, target: Counter, play: Play) -> None:
    force_retreat(state, [target], play)
    if attack.push is None:
        return
    if path := retreat_to(state, target, attack.push):
        play.upset(push_mark(attack.push))
        answer_retreat(state, target, path, play)
    else:
        _ignore(attack, f"PUSH {spot_name(attack.push)}", "is not a legal retreat", play)


def _exchange(state: State, attack: Attack, question: AskLosses, play: Play) -> None:
    state.agenda.insert(0, question)
    if pays(attack.lose, question.firers, question.owed):
        answer_losses(state, attack.lose, play)
    elif attack.lose:
        _ignore(attack, f"LOSE {' '.join(attack.lose)}", "is not a legal way to pay", play)


def _ignore(attack: Attack, clause: str, why: str, play: Play) -> None:
    text = f"{clause} {why}, so it is ignored (rule 6.8)."
    play.whisper(attack.side, text, events.NOTE, seat=attack.side)
