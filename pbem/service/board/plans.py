"""Checks a plan as it grows, and lists what can be added. Nothing here changes a game."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from pbem.engine import seat as engine
from pbem.engine.orders import Refused
from pbem.engine.planning import Plan, Planner
from pbem.engine.seat import Orders
from pbem.engine.trial import Findings
from pbem.service.board.sight import Sight
from pbem.service.commands.base import Command
from pbem.service.inbound import mail_worker

MOST_ORDERS = 200
_BOARDS_KEPT = 8


@dataclass(frozen=True)
class Review:
    """What a plan's lines would do."""

    found: Findings[Any]
    ignored: Sequence[str]
    """The lines that are neither orders nor commands."""
    plan: Plan[Any, Any, Any] | None
    """None if the viewer can give no orders."""

    @property
    def view(self) -> Any:
        """The position as it would be after the plan."""
        return self.plan.last.view if self.plan else self.found.view


class OpenBoard:
    """The plans that one viewer makes in one position. Hold `lock` while using it."""

    def __init__(self, sight: Sight, now: datetime) -> None:
        self.sight = sight
        self.lock = threading.Lock()
        self.review = lru_cache(maxsize=2)(self._review)
        self._now = now
        self._planner = Planner(sight.game, sight.seen.view, sight.seat) if sight.may_plan else None

    def _review(self, lines: tuple[str, ...]) -> Review:
        """Read lines as a mail's are read, and check them on the viewer's own view."""
        sight = self.sight
        orders = Orders[Any, Any]()
        typed = mail_worker.Typed(mail_worker.board_lines("\n".join(lines)))
        pieces = mail_worker.parse(typed, sight.game.id, self._now).pieces
        if len(pieces) > MOST_ORDERS:
            raise Refused(f"A plan can have {MOST_ORDERS} orders.", legal="Send it in parts.")
        for line in pieces:
            if not isinstance(line.phrase, Command):
                orders.add(line)
        if self._planner is None:
            return Review(Findings(sight.seen.view, mistakes=orders.mistakes), orders.ignored, None)
        found = Findings(sight.seen.view)
        if orders.lines or orders.mistakes:
            found = engine.check(sight.game, sight.match, sight.seat, orders)
        return Review(found, orders.ignored, self._planner.plan(found.orders))


class OpenBoards:
    """Keeps the latest few boards, since a player taps many times in one position."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[int, int, str], OpenBoard] = OrderedDict()

    def find(self, key: tuple[int, int, str], make: Callable[[], OpenBoard]) -> OpenBoard:
        """Give the board for a game's id, a seat's id and a version. Make it if it is not kept."""
        with self._lock:
            board = self._kept.pop(key, None)
        board = board or make()
        with self._lock:
            self._kept[key] = board
            while len(self._kept) > _BOARDS_KEPT:
                self._kept.popitem(last=False)
        return board
