"""Passing through the phases of a turn, and from one turn to the next (2.4, 3.3, 9.6, 13.3)."""

from typing import TypeVar

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.olympica import events
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import SIDE_NAMES, UN, WEB, in_order
from pbem.games.olympica.rules.victory import end_game, final_score, un_has_no_units
from pbem.games.olympica.state import PHASES, Ledger, Phase, Position, State
from pbem.games.olympica.webmind.placing import place_the_rest

P = TypeVar("P", bound=Position)


def as_in_phase(position: P, phase: Phase) -> P:
    """The position as an order for that later phase would find it, once drops have landed.

    It is a copy if the way there changes anything, so that a refused order passes no phase.
    """
    if position.phase is phase or not position.phase <= PHASES[phase.side, "dust"] <= phase:
        return position
    ahead = position.copy()
    advance(ahead, phase, Play(None))
    return ahead


def advance(position: Position, phase: Phase, play: Play) -> None:
    """Go on to a later phase of the same side. Only a dust phase does anything by itself."""
    dust = PHASES[phase.side, "dust"]
    if position.phase < dust <= phase:
        clear_dust(position, phase.side, play)
    if position.phase <= dust < phase:
        place_the_rest(position, phase.side, play)
    position.phase = phase


def finish_phases(position: Position, play: Play) -> None:
    """Pass through whatever is left of this side's turn."""
    side = position.phase.side
    dust = PHASES[side, "dust"]
    if position.phase <= dust:
        advance(position, dust, play)
        place_the_rest(position, side, play)


def clear_dust(position: Position, side: str, play: Play) -> None:
    dusted = in_order([unit.id for unit in position.units(side) if unit.dusted])
    if dusted:
        units = [position.put(position.counters[each]._replace(dusted=False)) for each in dusted]
        position.ledger.undusted += dusted
        places = [spot_name(unit.spot) for unit in units]
        text = f"The DUST clears from {listed(dusted)}."
        play.announce(text, events.DUST_CLEARS, places, targets=dusted)


def end_turn(state: State, play: Play) -> None:
    finish_phases(state, play)
    _tell_change_of_hold(state, play)
    if state.phase.side == WEB:
        _begin(state, Phase.UN_DROP, play)
        return
    if state.un_holds and not state.silenced:
        state.silenced = True
        text = "The generator is silenced: the Web can never compel or shift again."
        places = [spot_name(state.counters["G"].spot)]
        play.announce(text, events.GENERATOR, places, seat=UN, targets=["G"], weight=Weight.MAJOR)
    if un_has_no_units(state):
        text = "The UN has no unit left on the map, and none to drop."
        play.announce(text, events.NOTE, weight=Weight.NOTABLE)
    if state.turn >= state.scenario.turns or un_has_no_units(state):
        end_game(state, final_score(state), play)
    else:
        begin_web_turn(state, play)


def _tell_change_of_hold(state: State, play: Play) -> None:
    """Say if this turn has lost or regained the generator. Its first capture is told already."""
    if not state.silenced or state.un_holds == state.ledger.began_holding:
        return
    name = spot_name(state.counters["G"].spot)
    holds = "has retaken" if state.un_holds else "no longer holds"
    text = f"The UN {holds} the generator in {name}."
    side = state.phase.side
    play.announce(text, events.GENERATOR, [name], seat=side, targets=["G"], weight=Weight.MAJOR)


def begin_web_turn(state: State, play: Play) -> None:
    state.turn += 1
    _begin(state, Phase.WEB_COMPEL, play)


def _begin(state: State, phase: Phase, play: Play) -> None:
    state.phase = phase
    state.ledger = Ledger(began_holding=state.un_holds)
    text = f"Turn {state.turn} of {state.scenario.turns}: {SIDE_NAMES[phase.side]}'s turn begins."
    play.announce(text, events.TURN, seat=phase.side)
