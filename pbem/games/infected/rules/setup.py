"""Section 1: the start of a game, and the end of each side's setup."""

from collections.abc import Mapping

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.infected.events import CLIENT, SET_UP, TURN, side_does
from pbem.games.infected.figures import Figure, make_figures, positions
from pbem.games.infected.forces import INFECTED, ROLLS, UCS, shipped
from pbem.games.infected.options import BLOCK, WARREN, InfectedOptions
from pbem.games.infected.rules.tokens import reveal_in_sight
from pbem.games.infected.state import State
from pbem.tabletop.events import places
from pbem.tabletop.mapfiles import choose_map

TABLES = {name: shipped(f"{name}.toml") for name in (WARREN, BLOCK)}


def set_up(options: InfectedOptions, maps: Mapping[str, str], play: Play) -> State:
    options = options.settled()
    table_text = choose_map(options.map, TABLES, maps)
    state = State(options, table_text, to_act=list(options.roster))
    state.reserve = make_figures(options, state.acting)
    play.announce(f"{side_does(state.acting, 'set')} up first.", TURN, seat=state.acting)
    if options.scenario == "outbreak":
        turns = ROLLS.outbreak_turns
        state.outbreak_turn = turns[play.roll(len(turns), secret=True) - 1]
        play.whisper((), f"The outbreak will come in turn {state.outbreak_turn}.", TURN)
    return state


def finish_setup(state: State, play: Play) -> None:
    """Move the acting side's reserve on to the table."""
    side = state.acting
    figures = state.reserve
    if unplaced := [figure.name for figure in state.unplaced]:
        legal = "PLACE them, or put PLACE AUTO before DONE."
        raise Refused(f"You still have to place {listed(unplaced)}.", "1", legal)
    if side == INFECTED and state.options.tokens:
        _number_at_random(figures, play)
    state.reserve = []
    state.figures |= {figure.name: figure for figure in figures}
    play.announce(
        f"{side_does(side, 'set')} up: {positions(figures)}.",
        SET_UP,
        places(*(figure.square for figure in figures)),
        seat=side,
        actors=[figure.name for figure in figures],
    )
    if side == INFECTED and state.options.ucs:
        state.client = play.shuffler().choice([each.name for each in figures if each.is_civilian])
        text = f"The client is {state.client}."
        play.whisper((INFECTED, UCS), text, CLIENT, targets=[state.client], weight=Weight.MAJOR)
    reveal_in_sight(state, play)


def _number_at_random(figures: list[Figure], play: Play) -> None:
    play.shuffler().shuffle(figures)
    for number, figure in enumerate(figures, 1):
        figure.name = f"T{number}"
        figure.squad = ""
        figure.hidden = True
