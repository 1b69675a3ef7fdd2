"""Bots play without mail."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic

from pbem.engine.dice import Dice
from pbem.engine.game import Bot, Game, O, Outcome, Prompt
from pbem.engine.match import Match, begin
from pbem.engine.orders import S, V
from pbem.engine.run import Run
from pbem.engine.seat import Orders, submit

MOST_ATTEMPTS = 20
"""How many mails in a row a bot may send without changing the game."""


class Stalled(Exception):
    """A game that is not over cannot go on."""


def bot_move(game: Game[S, V, O], match: Match[S], prompt: Prompt, bot: Bot[V]) -> Run:
    """Have a bot send one mail that changes the game. It sees its seat's view and nothing else."""
    seat = prompt.seat
    for _ in range(MOST_ATTEMPTS):
        lines = bot(game.view(match.state, seat), prompt, match.dice.stream(f"bot {seat}"))
        run = submit(game, match, seat, Orders(game.written(lines)), from_bot=True).run
        if run.changed_game:
            return run
    told = [event.text for event in run.play.events]
    raise Stalled(f"The bot for {seat} makes no progress with {lines}: {told}")


def moves(game: Game[S, V, O], match: Match[S], bots: Mapping[str, Bot[V]]) -> Iterator[Run]:
    """Play for as long as one of these seats owes something."""
    while prompt := next((each for each in game.owed(match.state) if each.seat in bots), None):
        yield bot_move(game, match, prompt, bots[prompt.seat])


@dataclass
class Played(Generic[S]):
    match: Match[S]
    outcome: Outcome
    orders: int
    turns: int = 0
    """The number of the last game turn."""
    mails: int = 0
    """From all seats together: one for each batch of lines that a seat sent."""


def play_game(
    game: Game[S, V, O],
    options: O,
    seats: Sequence[str],
    kinds: Mapping[str, str],
    seed: str,
    watch: Callable[[Match[S], Run], None] | None = None,
) -> Played[S]:
    """Play one whole game. A seat that `kinds` does not name gets the random bot."""
    match, _ = begin(game, options, seats, Dice(seed))
    orders = 0
    mails = 0

    def write_mail(view: V, prompt: Prompt, rng: Random) -> list[str]:
        nonlocal mails
        mails += 1
        return game.bots[kinds.get(prompt.seat, "random")](view, prompt, rng)

    for run in moves(game, match, dict.fromkeys(seats, write_mail)):
        orders += len(run.ran)
        if watch:
            watch(match, run)
    outcome = game.outcome(match.state)
    if outcome is None:
        raise Stalled(f"Nobody owes an order, yet the game with seed {seed} is not over.")
    return Played(match, outcome, orders, game.turn(match.state).number, mails)
