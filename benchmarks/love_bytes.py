"""Measures the Love Bytes bots and the short format, on seeds that no bot was tuned on.

It prints the Love Bytes tables of docs/bots.md, and exits 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from multiprocessing import Pool
from random import Random
from statistics import fmean, median

from scipy.stats import binomtest, quantile_test

from pbem.engine.dice import Dice
from pbem.engine.game import Bot, Prompt
from pbem.engine.match import begin
from pbem.engine.selfplay import moves
from pbem.games.love_bytes import GAME
from pbem.games.love_bytes.board import Board
from pbem.games.love_bytes.bots.expert import ExpertScorer
from pbem.games.love_bytes.bots.guessing import suspicions
from pbem.games.love_bytes.bots.standard import Scorer
from pbem.games.love_bytes.options import LoveBytesOptions
from pbem.games.love_bytes.pieces import RANGERS, SEATS, other
from pbem.games.love_bytes.rules.prospects import can_finish_top
from pbem.games.love_bytes.rules.scoring import leaders
from pbem.games.love_bytes.view import View

GAMES = 400
CONTESTS = (
    ("full", "expert", "standard"),
    ("full", "standard", "standard"),
    ("full", "unsuspecting", "standard"),
    ("full", "expert", "undisguised"),
    ("short", "expert", "standard"),
    ("short", "standard", "standard"),
)
"""The scenario, the bot that is measured, and its opponent."""
GUESSED_AT = {"full": 20, "short": 12}
LEAST_WINS = 0.7
MOST_EXPOSED = 0.6
MOST_SHORT_MAILS = 30


class Undisguised(Scorer):
    """The standard bot with its disguise off."""

    def _disguise(self, piece: str) -> float:
        return 0


class Unsuspecting(ExpertScorer):
    """The expert with no idea which Ranger its opponent backs."""

    def _guess(self) -> dict[str, float]:
        return {ranger: 1 / 3 for ranger in RANGERS if ranger != self.own}


def bot_of(scorer: Callable[[View, Random], Scorer]) -> Bot[View]:
    return lambda view, prompt, rng: [scorer(view, rng).order()]


BOTS = GAME.bots | {"undisguised": bot_of(Undisguised), "unsuspecting": bot_of(Unsuspecting)}


@dataclass
class Record:
    """One game, from the side of the bot that is measured."""

    seat: str
    backs: dict[str, str]
    boards: list[Board]
    """The board after each mail."""
    slowest: float
    """The most CPU seconds that the bot took over a mail."""

    @property
    def own(self) -> str:
        return self.backs[self.seat]

    @property
    def opposed(self) -> str:
        return self.backs[other(self.seat)]

    @property
    def is_won(self) -> bool:
        ending = self.boards[-1].ending
        return ending is not None and ending.winner == self.seat

    def at(self, action: int) -> Board:
        """The board after this many actions, or at the end of a shorter game."""
        return next((each for each in self.boards if each.actions >= action), self.boards[-1])

    def exposure(self, action: int) -> float:
        """The chance that "the top scorer other than mine", ties by lot, is the bot's Ranger."""
        scores = self.at(action).scores()
        del scores[self.opposed]
        top = leaders(scores)
        return (self.own in top) / len(top)

    def has_guessed(self, action: int) -> bool:
        """Whether the expert's method, used by the bot, names the opponent's Ranger."""
        chances = suspicions(self.at(action), other(self.seat), self.own)
        return max(chances, key=chances.__getitem__) == self.opposed

    def is_guessed(self, action: int) -> bool:
        """Whether the same method, used by the opponent, names the bot's Ranger."""
        return replace(self, seat=other(self.seat)).has_guessed(action)


def play(bot: Bot[View], opponent: Bot[View], scenario: str, seed: str, seat: str) -> Record:
    match, _ = begin(GAME, LoveBytesOptions(scenario=scenario), SEATS, Dice(seed))
    record = Record(seat, match.state.backs, [], 0)

    def timed(view: View, prompt: Prompt, rng: Random) -> list[str]:
        start = time.process_time()
        lines = bot(view, prompt, rng)
        record.slowest = max(record.slowest, time.process_time() - start)
        return lines

    for _ in moves(GAME, match, {seat: timed, other(seat): opponent}):
        record.boards.append(match.state.board.copy())
    return record


def series(contest: tuple[str, str, str]) -> list[Record]:
    """Play one contest's games, changing seats after each."""
    scenario, bot, opponent = contest
    return [
        play(BOTS[bot], BOTS[opponent], scenario, f"held out {number}", SEATS[number % 2])
        for number in range(GAMES)
    ]


def share(hits: Iterable[float]) -> str:
    """A percentage with its 95% Wilson interval."""
    values = list(hits)
    low, high = binomtest(round(sum(values)), len(values)).proportion_ci(method="wilson")
    return f"{fmean(values):.0%} ({low * 100:.0f}-{high * 100:.0f})"


def middle(values: Sequence[int]) -> str:
    """A median with its 95% interval, from order statistics."""
    low, high = quantile_test(values).confidence_interval()
    return f"{median(values):g} ({low:g}-{high:g})"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_contest(title: Sequence[str], games: list[Record], action: int) -> None:
    row(
        *title,
        share(game.is_won for game in games),
        share(game.exposure(action) for game in games),
        share(game.is_guessed(action) for game in games),
    )


def print_length(scenario: str, games: list[Record]) -> None:
    lasts = [game.boards[-1] for game in games]
    tops = [leaders(board.scores()) for board in lasts]
    backed = [{game.own, game.opposed} for game in games]
    row(
        scenario,
        middle([len(game.boards) for game in games]),
        share(board.actions == board.max_actions for board in lasts),
        share(len(both.intersection(top)) != 1 for both, top in zip(backed, tops, strict=True)),
        share(map(_is_won_by_first_actor, games)),
        share(map(_is_one_out_early, games)),
    )


def _is_won_by_first_actor(game: Record) -> bool:
    return game.is_won == (game.boards[0].to_act == game.seat)


def _is_one_out_early(game: Record) -> bool:
    """Whether a player could have conceded with ten or more actions still to come."""
    board = game.at(game.boards[-1].actions - 10)
    return not all(can_finish_top(board, ranger) for ranger in game.backs.values())


def main() -> int:
    played = {}
    row("Scenario", "Bot", "Against", "Wins", "Found by top score", "Found by its actions")
    with Pool() as pool:
        for contest, games in zip(CONTESTS, pool.imap(series, CONTESTS), strict=True):
            played[contest] = games
            print_contest(contest, games, GUESSED_AT[contest[0]])
    row("Scenario", "Mails", "Reach the limit", "Coin decides", "First to act wins", "Out early")
    for scenario in "full", "short":
        print_length(scenario, played[scenario, "standard", "standard"])
    expert = played["full", "expert", "standard"]
    row(
        "Action", "Expert found by top score", "With ties counted whole", "Expert has guessed right"
    )
    for action in 10, 20, 30, 40:
        exposed = share(game.exposure(action) for game in expert)
        tied = share(game.exposure(action) > 0 for game in expert)
        row(str(action), exposed, tied, share(game.has_guessed(action) for game in expert))
    print(f"The expert's slowest mail took {max(game.slowest for game in expert):.3f} CPU seconds.")
    short = played["short", "standard", "standard"]
    return int(
        fmean(game.is_won for game in expert) < LEAST_WINS
        or fmean(game.exposure(20) for game in expert) > MOST_EXPOSED
        or median(len(game.boards) for game in short) > MOST_SHORT_MAILS
    )


if __name__ == "__main__":
    sys.exit(main())
