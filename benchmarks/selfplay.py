"""Orders a second in random Olympica, against the `diplomacy` package as a yardstick.

Both engines list the legal orders, pick some at random and adjudicate them. They take turns of
about a second in one process and are timed by CPU, so a busy machine slows both alike.
"""

import itertools
import time
from collections.abc import Iterator
from random import Random

import typer
from diplomacy import Game as Diplomacy

from pbem.engine.selfplay import play_game
from pbem.games.olympica import GAME
from pbem.games.olympica.options import OlympicaOptions

TARGET = 2
DIPLOMACY_YEARS = 20


def olympica() -> Iterator[int]:
    """Play advanced games for ever, giving the number of orders that ran in each."""
    options = OlympicaOptions()
    for number in itertools.count():
        yield play_game(GAME, options, GAME.seats(options, 2), {}, f"speed {number}").orders


def diplomacy() -> Iterator[int]:
    """The same, a phase at a time. Random Diplomacy seldom ends, so its games are cut short."""
    rng = Random(0)
    while True:
        game = Diplomacy()
        while (
            not game.is_game_done and int(game.get_current_phase()[1:5]) <= 1900 + DIPLOMACY_YEARS
        ):
            legal, count = game.get_all_possible_orders(), 0
            for power in game.powers:
                places = game.get_orderable_locations(power)
                orders = [rng.choice(legal[place]) for place in places if legal[place]]
                game.set_orders(power, orders)
                count += len(orders)
            game.process()
            yield count


def run_for(engine: Iterator[int], seconds: float) -> tuple[int, float]:
    orders, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        orders += next(engine)
    return orders, spent


def main(rounds: int = 15) -> None:
    engines = {"olympica": olympica(), "diplomacy": diplomacy()}
    for engine in engines.values():
        next(engine)  # Neither is timed while it loads its map.
    laps = [{name: run_for(engine, 1) for name, engine in engines.items()} for _ in range(rounds)]
    rates = {}
    for name in engines:
        orders, seconds = map(sum, zip(*(lap[name] for lap in laps), strict=True))
        rates[name] = orders / seconds
        print(f"{name:10} {orders:8,} orders in {seconds:5.1f} CPU-s: {rates[name]:7,.0f} a second")
    ratio = rates["olympica"] / rates["diplomacy"]
    print(f"ratio      {ratio:.2f} (the target is at least {TARGET})")
    raise typer.Exit(ratio < TARGET)


if __name__ == "__main__":
    typer.run(main)
