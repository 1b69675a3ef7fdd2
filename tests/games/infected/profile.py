"""What Spread the Love hides: which token is which, the client, a setup, and the outbreak."""

from random import Random

from pbem.games.infected import GAME
from pbem.games.infected.forces import INFECTED, ROLLS, UCS
from pbem.games.infected.rules.auto import put_the_rest
from tests.games.conformance.profiles import Profile, Variant


def reshuffle(state, viewer, rng):
    if state.outcome:
        return
    if viewer != INFECTED:
        known = state.client if viewer == UCS else ""
        tokens = [each for each in state.figures.values() if each.hidden and each.name != known]
        roles = rng.sample([token.role for token in tokens], len(tokens))
        for token, role in zip(tokens, roles, strict=True):
            token.role = role
    civilians = [name for name, figure in state.figures.items() if figure.is_civilian]
    if state.client and viewer not in (INFECTED, UCS) and civilians:
        state.client = rng.choice(civilians)
    if state.reserve and viewer != state.acting:
        put_the_rest(state, Random(rng.random()))
    if state.outbreak_turn > state.turn:
        state.outbreak_turn = rng.choice([at for at in ROLLS.outbreak_turns if at > state.turn])


def at_the_edge():
    return [GAME.stage(GAME.options_type(), [["turn", "3", INFECTED], ["bug", "T1", "0110"]])]


PROFILE = Profile(
    variants=(
        Variant("ucs=on turns=4 map=block exit_turn=3", players=3),
        Variant("turns=4"),
        Variant("gang=on turns=2", players=3),
        Variant("scenario=chips turns=3"),
        Variant("scenario=outbreak turns=5"),
    ),
    reshuffle=reshuffle,
    positions=at_the_edge,
)
