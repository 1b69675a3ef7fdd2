"""Finds the position that a signed-in player, a report's link or the public may see."""

from dataclasses import dataclass, replace
from typing import Any

from sqlmodel import col, select

from pbem.engine import seat as engine
from pbem.engine.events import ALL_SEEING, WATCHER
from pbem.engine.game import AnyGame
from pbem.engine.match import Match
from pbem.engine.orders import Refused
from pbem.engine.seat import SeatView
from pbem.service import roster
from pbem.service.matches.live_game import LiveGame, last_entry_id, load_game
from pbem.service.matches.seats import position_version, seat_view
from pbem.service.replies.board_link import SHOWN
from pbem.service.replies.seat_report import how_it_ended
from pbem.service.transaction import Transaction
from pbem.store.tables import Entry, GameRecord, GameStatus, Outbox, Player, Seat, Token


class NotFound(Refused):
    """There is nothing here that the caller may see. It reads the same whatever the cause."""


@dataclass(frozen=True)
class Sight:
    """One position of a game, as one viewer may see it."""

    game: AnyGame
    game_id: int
    seat: str
    viewer: str
    """The seat, or ALL_SEEING once the game is over."""
    match: Match[Any]
    """It holds every secret. It is for `check` alone."""
    seen: SeatView[Any]
    status: str
    told: int
    """The last log entry that the viewer may hear of."""
    version: str
    ending: str
    """The result as the viewer is told it, once the game is over."""
    may_plan: bool = False
    told_before: int = 0
    """For a link, the last log entry that its report did not tell of."""


def seat_in(tx: Transaction, player: Player, name: str) -> tuple[LiveGame, Seat]:
    """The game of this name in which a player sits, watches or is invited."""
    record = tx.game_named(name)
    live = load_game(tx, record) if record else None
    seat = live.seat_of(player) if live else None
    if not (live and seat):
        raise NotFound("You have no seat in a game of that name.")
    return live, seat


def present_sight(live: LiveGame, seat: Seat) -> Sight:
    """What a seat may see now."""
    record = live.record
    if not record.saved or not (seat.joined or seat.name == WATCHER):
        raise NotFound(f"{record.name} has not begun.")
    return Sight(
        game=live.game,
        game_id=record.id,
        seat=seat.name,
        viewer=live.viewer(seat),
        match=live.known_match(seat),
        seen=seat_view(live, seat),
        status=record.status,
        told=last_entry_id(live.tx, record.id) if live.is_current(seat) else seat.told,
        version=position_version(live, seat),
        ending=how_it_ended(live, seat.name),
        may_plan=_may_plan(record.status, seat),
    )


def follow_link(tx: Transaction, link: str) -> tuple[Outbox, Player, LiveGame, Seat]:
    """Find a link's report. A link works for as long as the report's token and seat do."""
    row = tx.first(Outbox, Outbox.link == link) if link else None
    token = tx.session.get(Token, row.token) if row else None
    if row and token:
        player = tx.session.get_one(Player, token.player_id)
        live = load_game(tx, tx.session.get_one(GameRecord, row.game_id))
        seat = live.seat_of(player)
        is_same_seat = seat and seat.name == SHOWN.validate_json(row.shown).seat
        if seat and is_same_seat and not roster.is_banned(tx, player):
            return row, player, live, seat
    raise NotFound(
        "This link does not work. It may be incomplete, over 60 days old, or cancelled by NEWKEY.",
        legal="Use the link in your latest report. To get a new report, reply STATUS to any one.",
    )


def linked_sight(live: LiveGame, seat: Seat, row: Outbox) -> Sight:
    """What a seat was shown in one report."""
    shown = SHOWN.validate_json(row.shown)
    match = live.match_at(shown.told, shown.seen, shown.seen_version)
    return Sight(
        game=live.game,
        game_id=live.record.id,
        seat=shown.seat,
        viewer=shown.viewer,
        match=match,
        seen=replace(engine.seat_view(live.game, match, shown.viewer), prompt=shown.prompt),
        status=shown.status,
        told=shown.told,
        version=shown.version,
        ending=shown.ending,
        may_plan=_may_plan(shown.status, seat),
        told_before=shown.told_before,
    )


def has_moved_on(live: LiveGame, seat: Seat, linked: Sight) -> bool:
    """Whether a later report has shown another position. Standing orders do not count."""
    if live.record.status != linked.status:
        return True
    return seat.told != linked.told and position_version(live, seat) != linked.version


def public_game(tx: Transaction, name: str) -> LiveGame:
    record = tx.game_named(name)
    if not (record and record.public and record.saved) or record.status == GameStatus.CANCELLED:
        raise NotFound("There is no public game of that name.")
    return load_game(tx, record)


def public_sight(live: LiveGame) -> Sight:
    """All of a finished game, or else what a watcher was sent when the present turn began."""
    record = live.record
    viewer = WATCHER if live.under_way else ALL_SEEING
    told = _start_of_turn(live) if live.under_way else last_entry_id(live.tx, record.id)
    match = live.match_at(told)
    return Sight(
        game=live.game,
        game_id=record.id,
        seat=WATCHER,
        viewer=viewer,
        match=match,
        seen=engine.seat_view(live.game, match, viewer),
        status=record.status,
        told=told,
        version=f"{record.status}-{record.turn}",
        ending=how_it_ended(live, WATCHER),
    )


def _may_plan(status: str, seat: Seat) -> bool:
    return status == GameStatus.PLAYING and seat.name != WATCHER and not seat.resigned


def _start_of_turn(live: LiveGame) -> int:
    log = select(Entry.id).where(Entry.game_id == live.record.id, ~col(Entry.void))
    latest_turn_first = log.order_by(col(Entry.turn).desc(), col(Entry.id))
    return live.tx.session.exec(latest_turn_first.limit(1)).one()
