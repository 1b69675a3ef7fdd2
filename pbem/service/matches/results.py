"""The results of finished games, as plain data for lists, exports and pages."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from pbem.engine.events import WATCHER
from pbem.store.tables import GameRecord, GameStatus, Player, Seat

_DOMAIN = re.compile(r"(?<=\S)@[\w-]+(?:\.[\w-]+)*")


@dataclass(frozen=True)
class FinishedSeat:
    seat: str
    player: str
    """The name that other players see, or "the bot", "a former player" or "nobody"."""
    won: bool
    rating_change: float | None
    address: str = ""
    """Empty unless the caller asked for addresses."""


@dataclass(frozen=True)
class FinishedGame:
    name: str
    kind: str
    """The game's id, as NEW takes it."""
    finished_at: datetime
    seats: tuple[FinishedSeat, ...]
    result: str
    """A word or two, such as "draw"."""
    summary: str
    """The result as a sentence."""
    public: bool

    @property
    def winners(self) -> tuple[FinishedSeat, ...]:
        return tuple(seat for seat in self.seats if seat.won)

    @property
    def rated(self) -> bool:
        return any(seat.rating_change is not None for seat in self.seats)


def finished_games(
    session: Session,
    *,
    since: datetime | None = None,
    limit: int | None = None,
    with_addresses: bool = False,
) -> list[FinishedGame]:
    """List finished games, newest first, in two queries. `since` leaves out earlier ones."""
    chosen = select(GameRecord).where(GameRecord.status == GameStatus.OVER)
    if since:
        chosen = chosen.where(col(GameRecord.finished_at) > since)
    chosen = chosen.order_by(col(GameRecord.finished_at).desc(), col(GameRecord.id).desc())
    chosen = chosen.limit(limit)
    records = session.exec(chosen.options(defer(GameRecord.saved))).all()  # type: ignore[arg-type]
    holders = holders_of(session, chosen.with_only_columns(col(GameRecord.id)))
    return [_finished(record, holders[record.id], with_addresses) for record in records]


def holders_of(session: Session, game_ids: Any) -> dict[int, list[tuple[Seat, Player | None]]]:
    """Each game's seats with their players, and no watchers. The ids are a list or a query."""
    seated = select(Seat, Player).outerjoin(Player).where(col(Seat.game_id).in_(game_ids))
    holders: dict[int, list[tuple[Seat, Player | None]]] = defaultdict(list)
    for seat, player in session.exec(seated.where(Seat.name != WATCHER).order_by(col(Seat.id))):
        holders[seat.game_id].append((seat, player))
    return holders


def _finished(
    record: GameRecord, holders: list[tuple[Seat, Player | None]], with_addresses: bool
) -> FinishedGame:
    seats = tuple(
        FinishedSeat(
            seat.name,
            holder_name(seat, player),
            won=seat.name in record.winners,
            rating_change=seat.rating_change,
            address=player.address if player and with_addresses else "",
        )
        for seat, player in holders
    )
    return FinishedGame(
        record.name,
        record.kind,
        record.finished_at or record.created_at,
        seats,
        without_domains(record.result),
        without_domains(record.summary),
        record.public,
    )


def holder_name(seat: Seat, player: Player | None) -> str:
    if player:
        return without_domains(player.called)
    if seat.bot:
        return "the bot"
    return "a former player" if seat.joined else "nobody"


def without_domains(text: str) -> str:
    """Cut addresses short, since a name or a moderator's reason may hold one."""
    return _DOMAIN.sub("", text)
