"""The front page: a player's games, those that owe first, tournaments, and new games."""

from dataclasses import dataclass
from typing import Any, get_args

from starlette.responses import Response

from pbem.engine.events import WATCHER
from pbem.engine.game import AnyGame
from pbem.engine.registry import game_title, working_games
from pbem.service import players
from pbem.service.matches import clocks
from pbem.service.times import spell_time
from pbem.service.tournaments import describing, entries, published
from pbem.service.transaction import Transaction
from pbem.store.tables import UNFINISHED, GameRecord, GameStatus, Player, Seat, Tournament
from pbem.web.account import sign_in_page
from pbem.web.site import Call, page

_FINISHED_SHOWN = 10


@dataclass(frozen=True)
class _Listed:
    name: str
    title: str
    status: str
    owes: bool
    has_board: bool
    is_invitation: bool


@dataclass(frozen=True)
class _ListedTournament:
    name: str
    title: str
    status: str
    has_page: bool
    answers: tuple[str, ...]
    """The verbs of the commands that it has buttons for."""


def front_page(call: Call) -> Response:
    is_local = call.site.local is not None
    with call.judge.reading() as tx:
        player = call.visitor(tx)
        if player is None:
            return sign_in_page(call)
        unfinished = sorted(players.seats_of(tx, player, *UNFINISHED), key=_urgency)
        finished = players.seats_of(tx, player, GameStatus.OVER)[::-1][:_FINISHED_SHOWN]
        return page(
            "lobby",
            judge=tx.settings.name,
            player=player,
            is_local=is_local,
            games=[_listed(player, *pair) for pair in unfinished],
            invitations=[
                _tournament(each, "You are invited", "JOIN", "DECLINE")
                for each in entries.invitations(tx, player)
            ],
            tournaments=_tournaments(tx, player),
            finished=[_listed(player, *pair) for pair in finished],
            offers=list(map(_offer, working_games())),
        )


def _urgency(pair: tuple[Seat, GameRecord]) -> tuple[bool, float]:
    seat, _ = pair
    return not _owes(*pair), seat.due_at.timestamp() if seat.due_at else 0


def _owes(seat: Seat, record: GameRecord) -> bool:
    has_move = seat.due_at is not None and record.status == GameStatus.PLAYING
    return has_move or _is_invitation(seat, record)


def _is_invitation(seat: Seat, record: GameRecord) -> bool:
    return not seat.joined and seat.name != WATCHER and record.status != GameStatus.OVER


def _listed(player: Player, seat: Seat, record: GameRecord) -> _Listed:
    title = game_title(record.kind)
    is_invitation = _is_invitation(seat, record)
    has_board = bool(record.saved) and not is_invitation
    status = "You are invited" if is_invitation else _status(player, seat, record)
    return _Listed(record.name, title, status, _owes(seat, record), has_board, is_invitation)


def _status(player: Player, seat: Seat, record: GameRecord) -> str:
    if record.status == GameStatus.OVER:
        return record.summary
    if record.status == GameStatus.OPEN:
        return "Waiting for players"
    if record.status == GameStatus.PAUSED:
        return "Paused"
    if due := clocks.expected_due(seat):
        return f"Your move, due {spell_time(due, player.timezone)}"
    if seat.due_at:  # Its clock is stopped, as it is while mail does not arrive.
        return "Your move"
    return "You are watching" if seat.name == WATCHER else "Not your move"


def _tournaments(tx: Transaction, player: Player) -> list[_ListedTournament]:
    """Those that the player could enter with no invitation, and then their own."""
    others = [_tournament(each, "You can enter", "JOIN") for each in entries.open_to(tx, player)]
    return [*others, *(_tournament(each, "You are in") for each in entries.entered(tx, player))]


def _tournament(tournament: Tournament, status: str, *answers: str) -> _ListedTournament:
    status = f"{status} · {published.stage(tournament)}"
    title = describing.title(tournament)
    return _ListedTournament(tournament.name, title, status, tournament.public, answers)


def _offer(game: AnyGame) -> dict[str, Any]:
    """A game with the seats, scenarios and bots that a new game against the bot can have."""
    scenario = game.options_type.model_fields.get("scenario")
    return {
        "game": game,
        "seats": {seat: game.seat_name(seat) for seat in game.seats(game.options_type(), 2)},
        "scenarios": get_args(scenario.annotation) if scenario else (),
        "usual_scenario": scenario.default if scenario else "",
        "bots": [name for name in ("standard", "expert", "random") if name in game.bots],
    }
