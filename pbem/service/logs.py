"""Puts a game's name before each line that is logged while that game is being worked on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_game = ContextVar("game", default="")


@contextmanager
def about_game(name: str) -> Iterator[None]:
    """Name this game in what the block logs through a `game_logger`. "" names none."""
    before = _game.set(name)
    try:
        yield
    finally:
        _game.reset(before)


def game_logger(module: str) -> logging.Logger:
    logger = logging.getLogger(module)
    logger.addFilter(_name_game)
    return logger


def _name_game(record: logging.LogRecord) -> bool:
    if name := _game.get():
        record.msg = f"[{name}] {record.getMessage()}"
        record.args = ()
    return True
