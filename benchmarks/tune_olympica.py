"""Searches for the weights of Olympica's expert in one seat, against a pool of opponents.

It runs CMA-ES and prints weights to be copied into bots/expert/weights.py. They are the medians
of the better half of the later trials, since the best single trial is mostly the luckiest.
"""

from dataclasses import replace
from statistics import mean, median

import optuna
import typer

from benchmarks.opponents import EXPERT, STANDARD, decoy, play
from pbem.games.olympica.bots.expert import Expert
from pbem.games.olympica.bots.expert.weights import tuned
from pbem.games.olympica.counters import ENEMY, UN, WEB
from pbem.games.olympica.options import SCENARIOS, OlympicaOptions

BOTH = {
    "overhead": (0.5, 30.0),
    "firing_place": (0.0, 4.0),
    "caution": (0.0, 4.0),
    "closeness": (0.0, 25.0),
    "infantry": (2.0, 20.0),
    "light": (8.0, 50.0),
    "assault_gain": (0.0, 1.0),
}
WEB_ONLY = {
    "tank": (8.0, 35.0),
    "strongpoint": (3.0, 20.0),
    "strongpoint_range": (0.0, 7.0),
    "infantry_range": (0.0, 9.0),
    "goal_range": (0.0, 5.0),
    "hiding": (0.0, 10.0),
    "setback": (0.0, 3.0),
}
RANGES = {
    (WEB, False): BOTH
    | WEB_ONLY
    | {
        "infantry_range": (0.0, 3.0),
        "strongpoint_range": (0.0, 4.0),
        "post_spread": (0.5, 5.0),
        "blocking": (0.0, 6.0),
        "reserves": (0, 4),
    },
    (WEB, True): BOTH
    | WEB_ONLY
    | {"cover": (0.0, 1.5), "blocking": (0.0, 10.0), "assaulters": (0.0, 80.0)},
    (UN, False): {
        "overhead": (0.5, 10.0),
        "firing_place": BOTH["firing_place"],
        "closeness": BOTH["closeness"],
    },
    (UN, True): BOTH
    | {
        "infantry": (2.0, 12.0),
        "closeness": (0.0, 12.0),
        "tank": (6.0, 25.0),
        "strongpoint": (0.0, 7.0),
        "tank_range": (1.0, 6.0),
        "assaulters": (0.0, 200.0),
        "next_tunnel": (20.0, 160.0),
        "mouth": (0.0, 80.0),
    },
}
"""By seat, and by whether the scenario has tunnels. The share of bluffs is not tuned."""

GENERATION = 20


def main(seat: str, scenario: str, trials: int = 100, games: int = 12, seed: int = 0) -> None:
    options = OlympicaOptions(scenario=scenario)
    tunnels = bool(SCENARIOS[scenario].tunnels)
    ranges = RANGES[seat, tunnels]
    start = tuned(seat, tunnels)
    pool = [STANDARD] * 4 + [EXPERT, decoy if seat == UN and tunnels else STANDARD]

    def suggest(trial: optuna.Trial, name: str) -> float:
        low, high = ranges[name]
        return (trial.suggest_int if isinstance(low, int) else trial.suggest_float)(name, low, high)

    def share_won(trial: optuna.Trial) -> float:
        bot = Expert(replace(start, **{name: suggest(trial, name) for name in ranges}))
        won = 0
        for number in range(games):
            bots = {seat: bot, ENEMY[seat]: pool[number % len(pool)]}
            state = play(options, bots, f"tuning {seed} {trial.number} {number}")
            won += seat in state.outcome.winners
        return won / games

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.CmaEsSampler(popsize=GENERATION, seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(share_won, trials)
    for first in range(0, trials, GENERATION):
        won = mean(trial.value for trial in study.trials[first : first + GENERATION])
        print(f"Generation {first // GENERATION + 1} won {won:.0%}")
    late = study.trials[trials // 2 :]
    best = sorted(late, key=lambda trial: -trial.value)[: len(late) // 2]
    print(", ".join(f"{name}={median(t.params[name] for t in best):.1f}" for name in ranges))


if __name__ == "__main__":
    typer.run(main)
