"""Finds games through the `pbem.games` entry point."""

import difflib
import logging
import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbem.engine.game import AnyGame, Game
from pbem.engine.orders import Refused

log = logging.getLogger(__name__)


class BrokenGame(Refused):
    """A game is installed, but its code does not load."""


@cache
def _points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbem.games")}


@cache
def game_ids() -> list[str]:
    """List the installed games without loading them. The first is the judge's main game."""
    main = {point.name for point in entry_points(group="pbem.main_game")}
    return sorted(_points(), key=lambda name: (name not in main, name))


def game_id(name: str) -> str | None:
    """The id that a name stands for, however it is spaced or capitalised."""
    if name in _points():
        return name
    wanted = letters(name)
    return next((known for known in _points() if letters(known) == wanted), None)


def find_game(name: str) -> AnyGame:
    """Load a game by name, or raise Refused."""
    known = game_id(name)
    if known is None:
        near = difflib.get_close_matches(name.lower(), game_ids(), 1)
        legal = f"Did you mean {near[0]}?" if near else f"The games are: {', '.join(game_ids())}."
        raise Refused(f'There is no game called "{name}".', legal=legal)
    loaded = _load(known)
    if isinstance(loaded, str):
        reason = f'The game "{known}" is installed, but does not load ({loaded}).'
        raise BrokenGame(reason, legal="Tell whoever hosts this judge.")
    return loaded


def is_working(name: str) -> bool:
    """Whether a game is installed, and loads."""
    known = game_id(name)
    return known is not None and not isinstance(_load(known), str)


def game_title(name: str) -> str:
    """A game's title, or the name given if the game is missing or broken."""
    return find_game(name).title if is_working(name) else name


def working_games() -> list[AnyGame]:
    """Load every game, and leave out those that are broken."""
    return [game for game in map(_load, game_ids()) if not isinstance(game, str)]


def broken_games() -> dict[str, str]:
    """Load every game, and give the cause for each one that is broken."""
    return {known: cause for known in game_ids() if isinstance(cause := _load(known), str)}


def letters(name: str) -> str:
    """Reduce a name to its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", name.lower())


@cache
def _load(known: str) -> AnyGame | str:
    """The game, or why it does not load."""
    try:
        game = _points()[known].load()
        if not isinstance(game, Game):
            raise TypeError("the entry point is not an instance of Game")
        if letters(game.id) != letters(known):
            raise ValueError(f'its id is "{game.id}", which is not the name of its entry point')
    except MemoryError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        log.warning("The game %s is left out, because it does not load. %s", known, cause)
        return cause
    return game
