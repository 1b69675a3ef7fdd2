"""How players come into a tournament, and leave it."""

from sqlmodel import col, select

from pbem.engine.game import Outcome
from pbem.engine.orders import Refused
from pbem.service import players, roster
from pbem.service.matches import progress, rollback
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.tournaments import published
from pbem.service.transaction import Transaction
from pbem.store.tables import (
    UNDER_WAY,
    UNFINISHED,
    Entrant,
    EntrantState,
    GameRecord,
    GameStatus,
    Pairing,
    Player,
    Seat,
    Tournament,
)


def entry_of(tx: Transaction, tournament: Tournament, player: Player) -> Entrant | None:
    """A player's newest entry. Someone who has come back to a ladder has several."""
    found = tx.all(Entrant, Entrant.tournament_id == tournament.id, Entrant.player_id == player.id)
    return found[-1] if found else None


def state_of(tx: Transaction, tournament: Tournament, player: Player) -> str:
    entry = entry_of(tx, tournament, player)
    return entry.state if entry else ""


def _tournaments_of(tx: Transaction, player: Player, state: str) -> list[Tournament]:
    """The unfinished tournaments in which a player's entry has this state."""
    query = select(Tournament).join(Entrant).where(col(Tournament.status).in_(UNFINISHED))
    query = query.where(Entrant.player_id == player.id, Entrant.state == state)
    return list(tx.session.exec(query.order_by(col(Tournament.id))))


def entered(tx: Transaction, player: Player) -> list[Tournament]:
    return _tournaments_of(tx, player, EntrantState.ENTERED)


def invitations(tx: Transaction, player: Player) -> list[Tournament]:
    return list(filter(published.takes_entries, _tournaments_of(tx, player, EntrantState.INVITED)))


def open_to(tx: Transaction, player: Player) -> list[Tournament]:
    """The public tournaments that a player could enter, and has no invitation to."""
    if not roster.may_play(tx, player):
        return []
    public = tx.all(Tournament, col(Tournament.status).in_(UNFINISHED), col(Tournament.public))
    return [
        each
        for each in filter(published.takes_entries, public)
        if state_of(tx, each, player) in ("", EntrantState.WITHDRAWN)
    ]


def _require_open(tournament: Tournament, legal: str) -> None:
    if not published.takes_entries(tournament):
        stage = published.stage(tournament)
        raise Refused(f"{tournament.name} takes no more entries ({stage}).", legal=legal)


def invite(tx: Transaction, tournament: Tournament, guest: Player) -> bool:
    """Invite someone who is neither in nor invited. Say whether the judge may mail them."""
    _require_open(tournament, "ADMIN TOURNAMENT NEW opens another.")
    roster.require_member(tx, guest)
    if roster.is_banned(tx, guest):
        raise Refused(f"{guest.address} is banned.", legal="Leave it out, or ADMIN UNBAN it.")
    may_write = players.may_write(tx, guest, unasked=True)
    entry = Entrant(tournament_id=tournament.id, player_id=guest.id, state=EntrantState.INVITED)
    entry.is_owed_mail = may_write
    tx.add(entry)
    tournament.is_due = True
    return may_write


def join(tx: Transaction, tournament: Tournament, player: Player) -> None:
    name = tournament.name
    earlier = entry_of(tx, tournament, player)
    state = earlier.state if earlier else ""
    if state == EntrantState.ENTERED:
        raise Refused(f"You are already in {name}.", legal=f"STANDINGS {name} shows its players.")
    _require_open(tournament, "LIST shows those that do.")
    roster.require_member(tx, player)
    if state == EntrantState.DROPPED or not (tournament.public or earlier):
        raise Refused(f"You need an invitation to {name}.", legal="Ask the moderator for one.")
    if earlier and not earlier.takes_part:
        tx.session.delete(earlier)  # The new row takes its place in the order of entry.
        tx.session.flush()
    entry = Entrant(tournament_id=tournament.id, player_id=player.id, state=EntrantState.ENTERED)
    entry.takes_part = True
    entry.is_owed_mail = tournament.status == GameStatus.PLAYING
    tx.add(entry)
    tournament.is_due |= entry.is_owed_mail
    player.stopped = False


def leave(tx: Transaction, entry: Entrant, state: str, how: str) -> list[GameRecord]:
    """Take an entrant out, and give the games that they resign. `how` follows their name."""
    tournament = tx.session.get_one(Tournament, entry.tournament_id)
    entry.state = state
    entry.is_owed_mail = False
    if tournament.status == GameStatus.OPEN:
        entry.takes_part = False
    own = (col(Pairing.first_id) == entry.id) | (col(Pairing.second_id) == entry.id)
    for paired in tx.all(Pairing, own, col(Pairing.game_id).is_(None)):
        if paired.second_id and not paired.absent:  # The opponent may have been promised a game.
            other_id = paired.second_id if paired.first_id == entry.id else paired.first_id
            other = tx.session.get_one(Entrant, other_id)
            other.is_owed_mail = other.state == EntrantState.ENTERED
    games = select(Pairing, GameRecord).join(GameRecord).where(own)
    resigned = []
    for paired, record in tx.session.exec(games.where(col(GameRecord.status).in_(UNDER_WAY))).all():
        live = load_game(tx, record)
        seat = live.seats[0 if paired.first_id == entry.id else 1]
        has_substitute = seat.bot or seat.player_id not in (None, entry.player_id)
        if not has_substitute:
            _give_up(live, seat, f"{how} {tournament.name}, and resigns")
            resigned.append(record)
    return resigned


def _give_up(live: LiveGame, seat: Seat, how: str) -> None:
    """Resign a game. One that does not load is ended without its rules, and is not rated."""
    if not rollback.is_damaged(live):
        progress.resign(live, seat, how)
        return
    rollback.repair(live, may_lose_orders=True)  # The last report needs some position.
    (winner,) = (each.name for each in live.seats if each is not seat)
    progress.finish(live, Outcome(winner, (winner,), f"{live.who(seat)} {how}."), rated=False)


def pass_on_invitations(tx: Transaction, guest: Player, account: Player) -> None:
    """Move an address's invitations to the account that it is joining."""
    for tournament in invitations(tx, guest):
        entry = entry_of(tx, tournament, guest)
        if entry and entry_of(tx, tournament, account) is None:
            entry.player_id = account.id


def decline_all(tx: Transaction, player: Player) -> None:
    tx.delete(Entrant, Entrant.player_id == player.id, Entrant.state == EntrantState.INVITED)


def forget(tx: Transaction, player: Player) -> None:
    """Withdraw a player from every tournament. Their results stay, under no name."""
    for tournament in entered(tx, player):
        entry = entry_of(tx, tournament, player)
        assert entry
        leave(tx, entry, EntrantState.WITHDRAWN, "has left")
    tx.delete(Entrant, Entrant.player_id == player.id, ~col(Entrant.takes_part))
    for entry in tx.all(Entrant, Entrant.player_id == player.id):
        entry.player_id = None
        entry.is_owed_mail = False
