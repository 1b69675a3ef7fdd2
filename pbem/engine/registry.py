"""Finds games through the `pbem.games` entry point."""

import difflib
import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbem.engine.game import AnyGame
from pbem.engine.orders import Refused


@cache
def _points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbem.games")}


@cache
def game_ids() -> list[str]:
    """The judge's main game comes first: it is the one that examples and `pbem demo` use."""
    main = {point.name for point in entry_points(group="pbem.main_game")}
    return sorted(_points(), key=lambda name: (name not in main, name))


def game_id(name: str) -> str | None:
    """The id that a name stands for, however it is spaced or capitalised."""
    letters = re.sub(r"[\W_]", "", name.lower())
    return next((known for known in _points() if known.replace("-", "") == letters), None)


@cache
def _load(known: str) -> AnyGame:
    game: AnyGame = _points()[known].load()
    return game


def find_game(name: str) -> AnyGame:
    if known := game_id(name):
        return _load(known)
    near = difflib.get_close_matches(name.lower(), game_ids(), 1)
    legal = f"Did you mean {near[0]}?" if near else f"The games are: {', '.join(game_ids())}."
    raise Refused(f'There is no game called "{name}".', legal=legal)
