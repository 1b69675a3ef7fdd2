"""Elo ratings, one list a game. Only results between people count."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations

from sqlmodel import Session, col, select

from pbem.service.matches.results import without_domains
from pbem.service.transaction import Transaction
from pbem.store.tables import Player, Rating, Seat

_MOST_CHANGE = 32
"""Elo's K-factor."""


@dataclass(frozen=True)
class RatedPlayer:
    """One line of a game's rating list. It has a name, and never an address."""

    kind: str
    """The game's id, as NEW takes it."""
    rank: int
    player: str
    rating: int
    games: int


def ranked(session: Session, kind: str) -> Sequence[tuple[Rating, Player]]:
    """The players who have a rated game of this kind, best first."""
    query = select(Rating, Player).join(Player).where(Rating.kind == kind, Rating.games > 0)
    return session.exec(query.order_by(col(Rating.points).desc(), col(Player.id))).all()


def rating_lists(session: Session) -> list[RatedPlayer]:
    """Every game's rating list, as plain data for exports and pages."""
    return [
        RatedPlayer(kind, rank, without_domains(player.called), round(rating.points), rating.games)
        for kind in sorted(session.exec(select(Rating.kind).distinct()))
        for rank, (rating, player) in enumerate(ranked(session, kind), 1)
    ]


def rate(tx: Transaction, kind: str, seats: Sequence[Seat], winners: Collection[str]) -> None:
    """Update the players' ratings. A draw is a loss for those who have resigned.

    With more than two players, each is rated as playing a share of a game against every other.
    """
    if len(seats) < 2:
        return
    ahead = winners or [seat.name for seat in seats if not seat.resigned]
    ratings = {seat.name: rating_of(tx, kind, seat) for seat in seats}
    changes = dict.fromkeys(ratings, 0.0)
    for one, other in permutations(ratings, 2):
        expected = 1 / (1 + 10 ** ((ratings[other].points - ratings[one].points) / 400))
        scored = (1 + (one in ahead) - (other in ahead)) / 2
        changes[one] += _MOST_CHANGE * (scored - expected) / (len(seats) - 1)
    for seat in seats:
        seat.rating_change = changes[seat.name]
        ratings[seat.name].points += changes[seat.name]
        ratings[seat.name].games += 1


def unrate(tx: Transaction, kind: str, seats: Sequence[Seat]) -> None:
    """Take back the result of a game that is reopened."""
    for seat in seats:
        if seat.rating_change is not None and seat.player_id:
            rating = rating_of(tx, kind, seat)
            rating.points -= seat.rating_change
            rating.games -= 1
        seat.rating_change = None


def rating_of(tx: Transaction, kind: str, seat: Seat) -> Rating:
    assert seat.player_id
    found = tx.session.get(Rating, (kind, seat.player_id))
    return found or tx.add(Rating(kind=kind, player_id=seat.player_id))
