"""Measures Olympica's expert against the standard bot: its wins, its speed and how it varies.

No game here has a seed that tune_olympica.py uses.
"""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from random import Random

import typer

from benchmarks.balance import wilson
from benchmarks.opponents import BOTS, play
from pbem.engine.game import Prompt
from pbem.games.olympica.board import Spot, hex_of, is_below, spot_name
from pbem.games.olympica.bots.expert.beliefs import generator_chances
from pbem.games.olympica.counters import UN, WEB
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.state import Phase
from pbem.games.olympica.view import View


@dataclass
class Series:
    """Some games between two bots, and what a player could learn from watching them."""

    scenario: str
    bots: dict[str, str]
    games: int
    wins: Counter[str] = field(default_factory=Counter)
    slowest: float = 0
    """The most CPU-seconds that an expert took over all the mails of one turn."""
    landings: Counter[str] = field(default_factory=Counter)
    starts: Counter[str] = field(default_factory=Counter)
    """Where the first tunnel was dug."""
    underground: int = 0
    dug: Counter[int] = field(default_factory=Counter)
    """How often the generator was in the first tunnel dug, the second, and so on."""
    guessed: int = 0
    """How often the expert's first guess, once the tunnels were dug, was right."""

    def run(self, seed: str) -> "Series":
        for number in range(self.games):
            self._play(f"{seed} {self.scenario} {number}")
        return self

    def _play(self, seed: str) -> None:
        seconds: dict[tuple[str, int], float] = defaultdict(float)
        boar: list[str] = []
        guesses: list[Spot] = []

        def watched(name: str, view: View, prompt: Prompt, rng: Random) -> list[str]:
            if "B1" in view.counters:
                boar.append(spot_name(view.counters["B1"].spot))
            if view.phase is Phase.UN_DROP and prompt.seat == UN and not guesses:
                chances = generator_chances(view)
                guesses.append(max(chances, key=chances.get))
            start = time.process_time()
            lines = BOTS[name](view, prompt, rng)
            if name == "expert":
                seconds[prompt.seat, view.turn] += time.process_time() - start
            return lines

        bots = {seat: partial(watched, name) for seat, name in self.bots.items()}
        state = play(OlympicaOptions(scenario=self.scenario), bots, seed)
        self.wins.update(state.outcome.winners)
        self.slowest = max([self.slowest, *seconds.values()])
        self.landings.update(boar[:1])
        dug = [hex_ for hex_ in state.tunnels if hex_ not in state.board.mouths]
        self.starts.update(map(spot_name, dug[:1]))
        generator = state.counters["G"].spot
        self.guessed += guesses == [generator]
        if is_below(generator):
            self.underground += 1
            self.dug[dug.index(hex_of(generator))] += 1

    def describe(self) -> str:
        games = self.games
        lines = [f"{self.scenario}, {self.bots[WEB]} Web against {self.bots[UN]} UN, {games} games"]
        lines += [f"  {seat} wins {wilson(self.wins[seat], games)}" for seat in (WEB, UN)]
        lines.append(f"  the expert's slowest turn took {self.slowest:.3f} CPU-seconds")
        if self.landings:
            hex_, landings = self.landings.most_common(1)[0]
            lines += [
                f"  the BOAR lands on {len(self.landings)} hexes",
                f"  it lands on {hex_} in {wilson(landings, games)}",
            ]
        if self.starts:
            start, starts = self.starts.most_common(1)[0]
            lines += [
                f"  the tunnel starts at {len(self.starts)} hexes",
                f"  it starts at {start} in {wilson(starts, games)}",
            ]
        if self.dug:
            place, found = self.dug.most_common(1)[0]
            lines += [
                f"  the generator goes underground in {wilson(self.underground, games)}",
                f"  it is in tunnel number {place + 1}, its likeliest, in {wilson(found, games)}",
                f"  the expert's first guess finds it in {wilson(self.guessed, games)}",
            ]
        return "\n".join(lines)


def main(
    scenarios: list[str] = typer.Argument(help="intro, advanced, short, or decoy."),  # noqa: B008
    games: int = 200,
    seed: str = "third",
) -> None:
    for scenario in scenarios:
        if scenario == "decoy":
            pairs = [("advanced", "decoy", "standard"), ("advanced", "decoy", "expert")]
        else:
            pairs = [(scenario, "expert", "standard"), (scenario, "standard", "expert")]
        both = [Series(name, {WEB: web, UN: un}, games).run(seed) for name, web, un in pairs]
        print(*(series.describe() for series in both), sep="\n", flush=True)
        if scenario != "decoy":
            won = both[0].wins[WEB] + both[1].wins[UN]
            print(f"{scenario}: over both seats the expert wins {wilson(won, 2 * games)}")


if __name__ == "__main__":
    typer.run(main)
