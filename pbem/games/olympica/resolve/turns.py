"""One side's turn ends, and the other's begins (2.4, 3.3, 9.6)."""

from pbem.engine.play import Play
from pbem.games.olympica import happenings
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import SIDE_NAMES, WEB
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import State
from pbem.games.olympica.records import Ledger
from pbem.games.olympica.rules.sequence import finish_phases
from pbem.games.olympica.rules.victory import end_game, final_score, un_is_spent


def end_turn(state: State, play: Play) -> None:
    finish_phases(state, play)
    if state.phase.side == WEB:
        _begin(state, Phase.UN_DROP, play)
        return
    if state.un_holds and not state.silenced:
        state.silenced = True
        text = "The generator is silenced for good: the Web can no longer compel or shift."
        play.announce(text, happenings.GENERATOR, [spot_name(state.counters["G"].spot)])
    if un_is_spent(state):
        play.announce("The UN has no unit left on the map, and none to drop.", happenings.NOTE)
    if state.turn >= state.scenario.turns or un_is_spent(state):
        end_game(state, final_score(state), play)
    else:
        begin_web_turn(state, play)


def begin_web_turn(state: State, play: Play) -> None:
    state.turn += 1
    _begin(state, Phase.WEB_COMPEL, play)


def _begin(state: State, phase: Phase, play: Play) -> None:
    state.phase = phase
    state.ledger = Ledger(began_holding=state.un_holds)
    text = f"Turn {state.turn} of {state.scenario.turns}: {SIDE_NAMES[phase.side]}'s turn begins."
    play.announce(text, happenings.TURN)
