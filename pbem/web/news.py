"""Lets open boards wait for a player's next letter, at the cost of one query for them all."""

import asyncio
from contextlib import suppress

from anyio import to_thread
from sqlmodel import col, select

from pbem.service.errors import STORE_DOWN
from pbem.service.transaction import Store
from pbem.store.tables import Player

_POLL_SECONDS = 1
"""Another process may write letters too, and cannot say so."""


class News:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[asyncio.Event, tuple[int, int]] = {}
        """For each board, its player's id and how many letters it knows of."""
        self._changed = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._watcher: asyncio.Task[None] | None = None
        self._is_closed = False

    def notify(self) -> None:
        """Say, from any thread, that a letter may have been written."""
        if self._loop and self._waiting:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._changed.set)

    def close(self) -> None:
        """End every wait, from any thread."""
        self._is_closed = True
        self.notify()

    async def wait(self, player_id: int, letters: int, seconds: float) -> None:
        """Return when the player's count of letters differs from `letters`, or time is up."""
        arrived = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._waiting[arrived] = player_id, letters
        self._changed.set()
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            await _set_within(arrived, seconds)
        finally:
            del self._waiting[arrived]

    async def _watch(self) -> None:
        while self._waiting:
            self._changed.clear()
            waiting = dict(self._waiting)
            counts = await to_thread.run_sync(self._count, {each for each, _ in waiting.values()})
            for arrived, (player_id, letters) in waiting.items():
                if self._is_closed or counts.get(player_id, letters) != letters:
                    arrived.set()
            await _set_within(self._changed, _POLL_SECONDS)

    def _count(self, player_ids: set[int]) -> dict[int, int]:
        query = select(Player.id, Player.letters).where(col(Player.id).in_(player_ids))
        with suppress(*STORE_DOWN), self._store.database.reading() as session:
            return dict(session.exec(query).all())
        return {}


async def _set_within(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
