"""How every unfinished game stands, and what needs a moderator. No game is loaded for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto

from sqlalchemy.orm import defer
from sqlmodel import col, func, select

from pbem.engine.events import WATCHER
from pbem.service.matches import clocks
from pbem.service.transaction import Transaction
from pbem.store.tables import (
    UNFINISHED,
    Entrant,
    EntrantState,
    Entry,
    GameRecord,
    GameStatus,
    Player,
    Seat,
    Tournament,
)

LATELY = timedelta(days=7)


class Trouble(Enum):
    """In the order in which a moderator is shown them."""

    HALTED_TOURNAMENT = auto()
    OVERDUE = auto()
    DISPUTED = auto()
    AWAY = auto()
    BOUNCING = auto()
    TIMED_OUT = auto()
    UNANSWERED = auto()
    OPEN_SEAT = auto()
    NOT_BEGUN = auto()
    TOURNAMENT_NOT_BEGUN = auto()
    PAUSED = auto()


@dataclass(frozen=True)
class Finding:
    trouble: Trouble
    name: str
    """The game's or the tournament's."""
    detail: str = ""
    """For a game, the seat with its holder's address."""
    at: datetime | None = None
    """When it began, or for an absence when it ends."""


@dataclass
class GameOverview:
    record: GameRecord
    turn: str
    """The turn's title, or "" before the start."""
    active_at: datetime
    seats: list[tuple[Seat, Player | None]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def unfinished_games(tx: Transaction) -> list[GameOverview]:
    """List unfinished games in three queries: those in trouble first, then the newest."""
    unfinished = col(GameRecord.status).in_(UNFINISHED)
    ends = select(func.max(Entry.id)).join(GameRecord).where(unfinished, ~col(Entry.receipted))
    last = select(Entry.game_id, Entry.title, Entry.at)
    last = last.where(col(Entry.id).in_(ends.group_by(col(Entry.game_id))))
    latest = {game_id: (title, at) for game_id, title, at in tx.session.exec(last)}
    records = select(GameRecord).where(unfinished).order_by(col(GameRecord.id).desc())
    records = records.options(defer(GameRecord.saved))  # type: ignore[arg-type]
    games = {
        record.id: GameOverview(record, *latest.get(record.id, ("", record.created_at)))
        for record in tx.session.exec(records)
    }
    seated = select(Seat, Player).select_from(Seat).join(GameRecord).outerjoin(Player)
    seated = seated.options(defer(Seat.seen))  # type: ignore[arg-type]
    seated = seated.where(unfinished, Seat.name != WATCHER).order_by(col(Seat.id))
    for seat, player in tx.session.exec(seated):
        games[seat.game_id].seats.append((seat, player))
    for game in games.values():
        game.findings = list(_findings(game, tx.now))
    return sorted(games.values(), key=_urgency)


def tournament_findings(tx: Transaction) -> list[Finding]:
    """Find the tournaments that cannot go on, and those that have long waited for their start."""
    findings = []
    for each in tx.all(Tournament, col(Tournament.status).in_(UNFINISHED)):
        if each.fault:
            findings.append(Finding(Trouble.HALTED_TOURNAMENT, each.name, each.fault))
        elif each.status == GameStatus.OPEN and tx.now - each.created_at >= LATELY:
            states = [entrant.state for entrant in tx.all(Entrant, tournament_id=each.id)]
            joined = states.count(EntrantState.ENTERED)
            entries = f"{joined} joined, {states.count(EntrantState.INVITED)} yet to answer,"
            findings.append(
                Finding(Trouble.TOURNAMENT_NOT_BEGUN, each.name, entries, each.created_at)
            )
    return findings


def _urgency(game: GameOverview) -> int:
    return min((each.trouble.value for each in game.findings), default=len(Trouble) + 1)


def _findings(game: GameOverview, now: datetime) -> Iterator[Finding]:
    record = game.record
    if record.status == GameStatus.PAUSED:
        yield Finding(Trouble.DISPUTED if record.disputed else Trouble.PAUSED, record.name)
    for seat, player in game.seats:
        if seat.is_open and record.status != GameStatus.OPEN:
            yield Finding(Trouble.OPEN_SEAT, record.name, seat.name)
        elif seat.is_open and now - record.created_at >= LATELY:
            yield Finding(Trouble.NOT_BEGUN, record.name, seat.name, record.created_at)
        if player and not seat.resigned:
            for trouble, at in _troubles_of(record, seat, player, now):
                yield Finding(trouble, record.name, f"{player.address} ({seat.name})", at)


def _troubles_of(
    record: GameRecord, seat: Seat, player: Player, now: datetime
) -> Iterator[tuple[Trouble, datetime]]:
    if (due := clocks.expected_due(seat)) and due <= now:
        yield Trouble.OVERDUE, due
    if player.away_until and player.away_until > now:
        yield Trouble.AWAY, player.away_until
    if player.bounced_at:
        yield Trouble.BOUNCING, player.bounced_at
    if seat.timed_out_at and now - seat.timed_out_at <= LATELY:
        yield Trouble.TIMED_OUT, seat.timed_out_at
    if not seat.joined:
        yield Trouble.UNANSWERED, record.created_at
