"""Is XJ7128's duel short and fair, and does a class, a fleet or a weapon dominate it?

Game n has the seed "SEED n", so a run can be repeated. A draw counts as half a win.
"""

from collections import Counter, defaultdict
from statistics import fmean, median, quantiles

import typer

from pbem.engine.report import Examples
from pbem.engine.selfplay import play_game
from pbem.games.xj7128 import GAME
from pbem.games.xj7128.catalogue import HULLS, WEAPONS
from pbem.games.xj7128.rules.round import Round

SEATS = ("p1", "p2")


def paste_example(view, prompt, rng):
    """Buy as the standard bot does, and then send each report's example as it stands."""
    if view.table.buying:
        return GAME.bots["standard"](view, prompt, rng)
    blocks = (block for section in GAME.describe(view) for block in section.blocks)
    return [line.order for line in next(b for b in blocks if isinstance(b, Examples)).lines]


def count_hits() -> Counter[str]:
    """Count the dice of damage that each weapon does from now on. No event names the weapon."""
    dice: Counter[str] = Counter()
    damage = Round._damage

    def counted(self, track, weapon, firer):
        dice[weapon] += WEAPONS[weapon].dice
        damage(self, track, weapon, firer)

    Round._damage = counted
    return dice


def main(
    games: int = typer.Option(1000, min=2),
    seed: str = "1",
    p1: str = typer.Option("standard", help="A bot, or `example` to paste the report's example."),
) -> None:
    GAME.bots["example"] = paste_example
    dice = count_hits()
    results: Counter[str] = Counter()
    rounds = []
    scores = defaultdict(list)
    for number in range(games):
        kinds = {"p1": p1, "p2": "standard"}
        played = play_game(GAME, GAME.options_type(), SEATS, kinds, f"{seed} {number}")
        result = played.outcome.result
        results[result] += 1
        rounds.append(played.turns)
        ships = played.match.state.ships.values()
        fleets = [tuple(ship.identity.hull for ship in ships if ship.seat == s) for s in SEATS]
        for seat, own, other in zip(SEATS, fleets, fleets[::-1], strict=True):
            score = 0.5 if result == "draw" else float(result == seat)
            for hull in set(own) - set(other):
                scores[hull].append(score)
            if own != other:
                scores[own].append(score)
    print(f"Results: {dict(sorted(results.items()))}")
    print(f"Rounds: median {median(rounds):g}, nine in ten within {quantiles(rounds, n=10)[-1]:g}")
    print("\nWins of the side with a class, when the other has none:")
    for hull in filter(scores.get, HULLS):
        print(f"  {hull:12}{fmean(scores[hull]):4.0%} of {len(scores[hull])}")
    print("\nWins of a fleet, against the others:")
    for fleet in sorted(scores.keys() - HULLS.keys(), key=lambda fleet: -fmean(scores[fleet])):
        print(f"  {' '.join(fleet):30}{fmean(scores[fleet]):4.0%} of {len(scores[fleet])}")
    print("\nShare of the dice of damage:")
    for weapon, count in dice.most_common():
        print(f"  {weapon:12}{count / dice.total():4.0%}")


if __name__ == "__main__":
    typer.run(main)
