"""Olympica bots to tune and measure the expert against, and a game between any two bots."""

from dataclasses import replace
from random import Random

from pbem.engine.dice import Dice
from pbem.engine.game import Bot, Prompt
from pbem.engine.match import begin
from pbem.engine.selfplay import moves
from pbem.games.olympica import GAME
from pbem.games.olympica.bots.expert import setup
from pbem.games.olympica.bots.expert.weights import tuned
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.state import Phase, State
from pbem.games.olympica.view import View

STANDARD = GAME.bots["standard"]
EXPERT = GAME.bots["expert"]


def decoy(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The standard Web, but with a decoy tunnel and the generator left on the surface."""
    if view.phase is Phase.WEB_SETUP:
        weights = replace(tuned(WEB, tunnels=True), bluff=1)
        return [*setup.place(view.copy(), weights, rng), "DONE"]
    if Phase.WEB_COMPEL <= view.phase <= Phase.WEB_TUNNEL and (lines := setup.dig(view.copy())):
        return lines
    return STANDARD(view, prompt, rng)


BOTS = {**GAME.bots, "decoy": decoy}


def play(options: OlympicaOptions, bots: dict[str, Bot[View]], seed: str) -> State:
    """Play a whole game, and give its last state."""
    match, _ = begin(GAME, options, (WEB, UN), Dice(seed))
    for _ in moves(GAME, match, bots):
        pass
    return match.state
