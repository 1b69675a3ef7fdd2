"""Are the two miniatures games contests? The standard bot plays every seat, in one process.

It prints a Markdown table for one game, and exits with 1 if a default setting misses a target.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

import typer

from benchmarks.balance import wilson
from pbem.engine.game import AnyGame
from pbem.engine.match import Match
from pbem.engine.options import pair_up, read_options
from pbem.engine.run import Run
from pbem.engine.selfplay import Played, play_game
from pbem.games import infected, robot_factory
from pbem.games.robot_factory.rules.victory import objectives_held
from pbem.tabletop.events import DEATH

SWEEPS = ("", "gang=on", "ucs=on", "map=block exit_turn=3 firepower=0")
BATTLES = ("", "model=light holding=alone")
RESULTS = ("petrocorp", "infected partial", "infected full")
LEAST_SHARE = 0.3
"""Of the games, for each main seat."""


def play(
    game: AnyGame, setting: str, seed: str, watch: Callable[[Match[Any], Run], None]
) -> Played[Any]:
    options = read_options(game.options_type, pair_up(setting.split()))
    seats = game.seats(options, 2)
    return play_game(game, options, seats, dict.fromkeys(seats, "standard"), seed, watch)


def sweep(setting: str, seed: str) -> tuple[int, list[str]]:
    """Play Spread the Love once. Return its last turn, and what was true of it."""
    facts = set()

    def watch(match: Match[Any], _: Run) -> None:
        figures = match.state.figures.values()
        if match.state.turn > 3 and any(each.is_bug and each.hidden for each in figures):
            facts.add("hidden")

    played = play(infected.GAME, setting, seed, watch)
    facts.update(played.outcome.result.split(" + "))
    if "infected" in played.outcome.winners:
        facts.add("infected")
    return played.turns, list(facts)


def battle(setting: str, seed: str) -> Counter[str]:
    """Play Robot Building Factory once, and count what happened in it."""
    counts: Counter[str] = Counter()

    def watch(match: Match[Any], run: Run) -> None:
        robots = {unit.title for unit in match.state.board.units if not unit.seat}
        for event in run.play.events:
            if event.kind == DEATH and robots.isdisjoint(event.targets):
                counts["lost to armies" if event.seat else "lost to robots"] += len(event.places)

    played = play(robot_factory.GAME, setting, seed, watch)
    board = played.match.state.board
    held = {objectives_held(board, seat) for seat in ("p1", "p2")}
    both_stand = bool(board.standing("p1") and board.standing("p2"))
    counts[played.outcome.result] = 1
    counts["first"] = board.first in played.outcome.winners
    counts["objectives"] = both_stand and len(held) > 1
    return counts


def share(count: int, games: int) -> str:
    value, low, high = wilson(count, games)
    return f"{value:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def print_table(columns: dict[str, dict[str, str]]) -> None:
    """Print one column for each setting."""
    names = [f"`{setting}`" if setting else "Default" for setting in columns]
    print(f"| | {' | '.join(names)} |\n{'|---' * (len(names) + 1)}|")
    for row in columns[""]:
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")
    print(flush=True)


def measure_sweeps(games: int, seed: str) -> Iterator[str]:
    """Print Spread the Love's table, and yield each target that it misses."""
    columns = {}
    for setting in SWEEPS:
        played = [sweep(setting, f"{seed} {number}") for number in range(games)]
        turns = median(turn for turn, _ in played)
        counts = Counter(fact for _, facts in played for fact in facts)
        third_seat = counts["ucs"] + counts["gang"]
        columns[setting] = {
            "PetroCorp wins": share(counts["petrocorp"], games),
            "The Infected win in part": share(counts["infected partial"], games),
            "The Infected win in full": share(counts["infected full"], games),
            "Drawn": share(counts["draw"], games),
            "The third seat wins": share(third_seat, games) if "=on" in setting else "",
            "A bug is hidden after turn 3": share(counts["hidden"], games),
            "Median last turn": f"{turns:g}",
        }
        is_contest = min(counts["petrocorp"], counts["infected"]) >= LEAST_SHARE * games
        if ("=on" in setting or not setting) and not is_contest:
            yield f"infected {setting}: a main seat wins under 30%"
        if not setting and not all(counts[result] for result in RESULTS):
            yield "infected: one of the designer's results never occurs"
        if not setting and (turns < 6 or not counts["hidden"]):
            yield "infected: the hunt is too short"
    print_table(columns)


def measure_battles(games: int, seed: str) -> Iterator[str]:
    """Print Robot Building Factory's table, and yield each target that it misses."""
    columns = {}
    for setting in BATTLES:
        counts = sum((battle(setting, f"{seed} {number}") for number in range(games)), Counter())
        columns[setting] = {
            "Blue wins": share(counts["p1"], games),
            "Red wins": share(counts["p2"], games),
            "Drawn": share(counts["draw"], games),
            "The first player wins": share(counts["first"], games),
            "Decided on objectives": share(counts["objectives"], games),
            "Figures killed by robots, a game": f"{counts['lost to robots'] / games:.1f}",
            "Figures killed by armies, a game": f"{counts['lost to armies'] / games:.1f}",
        }
        if not setting and min(counts["p1"], counts["p2"]) < LEAST_SHARE * games:
            yield "robot-factory: a seat wins under 30%"
        if not setting and (counts["objectives"] < games / 2 or counts["draw"] > 0.15 * games):
            yield "robot-factory: too few games are decided on objectives, or too many drawn"
    print_table(columns)


MEASURES = {infected.GAME.id: measure_sweeps, robot_factory.GAME.id: measure_battles}


def main(
    game: str = typer.Argument(help=" or ".join(MEASURES)),
    games: int = typer.Option(200, min=1, help="For each setting."),
    seed: str = typer.Option("published", help="Game n has the seed 'SEED n'."),
) -> None:
    if game not in MEASURES:
        raise typer.BadParameter(f"Name {' or '.join(MEASURES)}.")
    missed = list(MEASURES[game](games, seed))
    print("\n".join(missed) or "Every target is met.")
    raise typer.Exit(int(bool(missed)))


if __name__ == "__main__":
    typer.run(main)
