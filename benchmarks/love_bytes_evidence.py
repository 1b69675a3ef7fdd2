"""Fits the weights by which the Love Bytes expert guesses a Ranger, and prints `EVIDENCE`.

It is a conditional logit: which of three Rangers does a player back, given their deeds so far?
"""

from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.love_bytes import BOTS, series
from pbem.games.love_bytes.bots.guessing import EVIDENCE
from pbem.games.love_bytes.pieces import RANGERS

POOL = ("standard", "undisguised", "expert")
GAMES = 150
HARMS = ("kept from firing", "shot at", "find went away")
"""Only these may count against a Ranger, so that the fit learns no bot's odd habits."""


def samples() -> list[list[list[int]]]:
    """For each moment, the deeds done for three Rangers. The backed one is first."""
    found = []
    for name in POOL:
        for game in series(BOTS[name], BOTS["standard"], "full", f"evidence {name}", GAMES):
            rangers = [game.own, *(each for each in RANGERS if each not in game.backs.values())]
            for board in game.boards[5:50:5]:
                count = partial(board.times_done, game.seat)
                found.append([[count(ranger, deed) for deed in EVIDENCE] for ranger in rangers])
    return found


def main() -> None:
    counts = np.array(samples())
    fit = minimize(
        lambda weights: -log_softmax(counts @ weights, axis=1)[:, 0].mean(),
        np.zeros(len(EVIDENCE)),
        bounds=[(None, 0) if deed in HARMS else (0, None) for deed in EVIDENCE],
    )
    print({deed: round(float(weight), 2) for deed, weight in zip(EVIDENCE, fit.x, strict=True)})


if __name__ == "__main__":
    main()
