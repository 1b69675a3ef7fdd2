"""Lets the packages above this one hear of games, within the transaction that changes them."""

from collections.abc import Callable
from typing import Generic, ParamSpec

from pbem.service.matches.live_game import LiveGame
from pbem.store.tables import Player, Seat

P = ParamSpec("P")


class Hook(Generic[P]):
    """Functions to call, in the order in which they were added."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, None]] = []

    def listen(self, listener: Callable[P, None]) -> Callable[P, None]:
        self._listeners.append(listener)
        return listener

    def call(self, *arguments: P.args, **named: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **named)


finished = Hook[[LiveGame]]()
"""A game has ended, and its result is in its record."""
reopened = Hook[[LiveGame]]()
"""A finished game is under way again."""
volunteering = Hook[[LiveGame, Player]]()
"""A player asks for an open seat in a game under way. A listener may raise Refused."""
taken_over = Hook[[LiveGame, Seat]]()
"""A seat in a game under way has a new holder."""
