"""Times every player's turn in the largest miniatures games, each in a process with cold caches."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing import get_context
from typing import Any

from benchmarks.stopwatch import Stopwatch, machine, medians
from pbem.engine.dice import Dice
from pbem.engine.match import begin, load, save
from pbem.engine.options import pair_up, read_options
from pbem.engine.registry import find_game
from pbem.engine.run import run_orders
from pbem.engine.trial import try_orders

TARGET = 1.0
GAMES = (
    ("robot-factory", "points=500", "standard"),
    ("robot-factory", "points=1500", "standard"),
    ("robot-factory", "points=1500", "random"),
    ("infected", "gang=on", "standard"),
)
"""Random bots leave the factory running, so theirs is the game with the most robots."""
FIGURES: dict[str, Callable[[Any], int]] = {
    "robot-factory": lambda state: len(state.board.occupied()),
    "infected": lambda state: len(state.figures),
}


@dataclass
class Recorded:
    """One player's turn: the saved game before it, and each mail after its seat."""

    game_id: str
    saved: str
    figures: int
    mails: list[tuple[str, list[str]]] = field(default_factory=list)


def record(game_id: str, words: str, bot: str) -> list[Recorded]:
    game = find_game(game_id)
    options = read_options(game.options_type, pair_up(words.split()))
    match, _ = begin(game, options, game.seats(options, 2), Dice("figures"))
    turns: dict[object, Recorded] = {}
    whims = Dice("bots")
    while owed := game.owed(match.state):
        seat, turn = owed[0].seat, game.turn(match.state)
        lines = game.bots[bot](game.view(match.state, seat), owed[0], whims.stream(seat))
        if turn.number:
            before = Recorded(game_id, save(game, match), FIGURES[game_id](match.state))
            turns.setdefault(turn, before).mails.append((seat, lines))
        run_orders(game, match, seat, game.written(lines))
    return list(turns.values())


def adjudicate(turn: Recorded) -> Stopwatch:
    """Load, read the table, try and run each mail, save, and describe the result to its sender."""
    game, watch = find_game(turn.game_id), Stopwatch()
    with watch:
        match = load(game, turn.saved, game.version)
        for seat, lines in turn.mails:
            orders = game.written(lines)
            try_orders(game, game.view(match.state, seat), seat, orders)
            if not run_orders(game, match, seat, orders, undoable=True).ran:
                raise RuntimeError(f"None of these orders ran: {lines}")
            save(game, match)
            game.describe(game.view(match.state, seat))
    return watch


def main() -> int:
    slowest = 0.0
    # This process plays nothing, so each child that is forked from it starts with empty caches.
    with get_context("fork").Pool(1, maxtasksperchild=1) as children:
        for game_id, words, bot in GAMES:
            turns = children.apply(record, (game_id, words, bot))
            laps = children.map(adjudicate, turns, chunksize=1)
            worst = max(laps, key=lambda lap: lap.wall)
            counts = [turn.figures for turn in turns]
            print(f"{game_id} {words}, {bot} bots: {min(counts)} to {max(counts)} figures")
            print(f"  {len(laps)} turns, median {medians(laps)}, slowest {worst}")
            slowest = max(slowest, worst.wall)
    print(f"The target is under {TARGET * 1000:.0f} ms. {machine()}")
    return int(slowest >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
