"""Public games as plain data for pages. It has names, and never an address."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import defer
from sqlmodel import Session, col, func, select

from pbem.service.matches.results import holder_name, holders_of, without_domains
from pbem.store.tables import GameRecord, GameStatus, Pairing, Player, Seat, Tournament


@dataclass(frozen=True)
class PublicGame:
    name: str
    kind: str
    """The game's id, as NEW takes it."""
    players: dict[str, str]
    """Who holds each seat."""
    finished_at: datetime | None
    """None while it is under way."""
    winners: tuple[str, ...]
    """The seats that won."""
    summary: str
    """The result as a sentence, or "" while it is under way."""


class PublicGames:
    """The public games that have one of some statuses, in one tournament or in the whole judge."""

    def __init__(self, session: Session, statuses: Collection[str], tournament: str = "") -> None:
        self._session = session
        self._where = [col(GameRecord.public), col(GameRecord.status).in_(statuses)]
        if tournament:
            its_games = (
                select(Pairing.game_id).join(Tournament).where(Tournament.name == tournament)
            )
            self._where.append(col(GameRecord.id).in_(its_games))

    def __len__(self) -> int:
        return self._session.exec(select(func.count()).where(*self._where)).one()

    def __getitem__(self, part: slice) -> list[PublicGame]:
        """Read part of the list. Games that have not ended come first, and then the latest."""
        query = select(GameRecord).where(*self._where)
        query = query.order_by(
            col(GameRecord.status) == GameStatus.OVER,
            col(GameRecord.finished_at).desc().nulls_last(),
            col(GameRecord.id).desc(),
        )
        query = query.slice(part.start, part.stop).options(defer(GameRecord.saved))  # type: ignore[arg-type]
        records = self._session.exec(query).all()
        holders = holders_of(self._session, [record.id for record in records])
        return [_public(record, holders[record.id]) for record in records]


def _public(record: GameRecord, holders: list[tuple[Seat, Player | None]]) -> PublicGame:
    is_over = record.status == GameStatus.OVER
    return PublicGame(
        record.name,
        record.kind,
        {seat.name: holder_name(seat, player) for seat, player in holders},
        (record.finished_at or record.created_at) if is_over else None,
        tuple(record.winners) if is_over else (),
        without_domains(record.summary),
    )
