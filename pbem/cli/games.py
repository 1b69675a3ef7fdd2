"""The subcommands that run a game's rules with no judge and no mail."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from pbem.cli.startup import fail, plain_errors
from pbem.engine.cases import CaseFailed, read_cases, run_case
from pbem.engine.game import AnyGame
from pbem.engine.options import pair_up, read_options
from pbem.engine.registry import find_game
from pbem.engine.selfplay import play_game


def cases(files: Annotated[list[Path], typer.Argument(metavar="FILE…")]) -> None:
    passed = failed = 0
    for path in files:
        with plain_errors():
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        if not (found := list(read_cases(text))):
            typer.echo(f'{path} holds no case. Each one starts with a line "case TITLE".')
        for case in found:
            try:
                run_case(case)
                passed += 1
            except CaseFailed as failure:
                typer.echo(f"FAILED {case.title}\n  {path}, {failure}")
                failed += 1
    typer.echo(f"{passed} passed, {failed} failed")
    raise typer.Exit(1 if failed or not passed else 0)


def selfplay(
    name: Annotated[str, typer.Argument(metavar="GAME")],
    settings: Annotated[list[str] | None, typer.Argument(metavar="[option=value]…")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games.")] = 1,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "0",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    bots: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=KIND", help="random (default), standard or expert."),
    ] = None,
) -> None:
    with plain_errors():
        game = find_game(name)
        pairs, kinds = _split_options_and_bots(game, settings or [], bots or [])
        options = read_options(game.options_type, pairs)
        seats = game.seats(options, 2)
        if not (set(kinds) <= set(seats) and set(kinds.values()) <= set(game.bots)):
            fail(f"--bots takes a seat ({', '.join(seats)}) = a kind ({', '.join(game.bots)}).")
        results = Counter[str]()
        orders = 0
        turns = []
        mails = []
        began = time.perf_counter()
        console = Console(stderr=True)
        numbers: Iterable[int] = range(games)
        if console.is_terminal:
            numbers = track(numbers, "Playing", console=console)
        for number in numbers:
            played = play_game(game, options, seats, kinds, f"{seed}/{number}")
            results[played.outcome.result] += 1
            orders += played.orders
            turns.append(played.turns)
            mails.append(played.mails)
    seconds = round(time.perf_counter() - began, 3)
    if as_json:
        summary = {"games": games, "orders": orders, "seconds": seconds, "results": results}
        summary |= {"median_turns": median(turns), "median_mails": median(mails)}
        typer.echo(json.dumps(summary))
        return
    typer.echo(f"{games} games, {orders} orders, {seconds} seconds")
    for result, count in results.most_common():
        typer.echo(f"{count:6}  {count / games:4.0%}  {result}")


def _split_options_and_bots(
    game: AnyGame, settings: list[str], bots: list[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The options, and each seat's bot. `--bots a=x b=y` leaves b=y among the options."""
    pairs = pair_up(settings)
    kinds = pair_up(pair for given in bots for pair in given.split(","))
    for name, value in list(pairs.items()):
        if name not in game.options_type.model_fields and value in game.bots:
            kinds[name] = pairs.pop(name)
    return pairs, kinds
