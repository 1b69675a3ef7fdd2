"""Lets the packages above this one hear of games, within the transaction that changes them."""

from collections.abc import Callable

from pbem.service.matches.live_game import LiveGame

Listener = Callable[[LiveGame], None]


class Hook:
    """Functions to call, in the order in which they were added."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> Listener:
        self._listeners.append(listener)
        return listener

    def call(self, live: LiveGame) -> None:
        for listener in self._listeners:
            listener(live)


finished = Hook()
"""A game has ended, and its result is in its record."""
reopened = Hook()
"""A finished game is under way again."""
