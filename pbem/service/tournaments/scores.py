"""Works out a tournament's points, tie-breaks and ranks from the results of its games.

No score is stored, so a game that is reopened or ends differently changes them at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select
from sqlmodel import Session, col

from pbem.service.matches.results import without_domains
from pbem.service.tournaments.options import LADDER, ROUND_ROBIN, SWISS
from pbem.service.tournaments.pairing import Competitor
from pbem.store.tables import (
    Entrant,
    EntrantState,
    GameRecord,
    GameStatus,
    Pairing,
    Player,
    Seat,
    Tournament,
)

WIN = 2
DRAW = 1
REACH = 3
"""How many rungs higher a player on a ladder may challenge."""
TIEBREAKS = {ROUND_ROBIN: "Sonneborn-Berger", SWISS: "Buchholz", LADDER: ""}


@dataclass(frozen=True, slots=True)
class OwnPairing:
    """One pairing, as one of its entrants sees it."""

    pairing_id: int
    round: int
    opponent_id: int | None
    is_first: bool
    game: str
    """The game's name, or "" if it was not played or has not started."""
    points: int | None
    """None until it is decided."""
    against: int | None
    """The opponent's points."""


@dataclass
class Score:
    """An entrant's line in the table."""

    id: int
    player_id: int | None
    name: str
    has_left: bool
    pairings: list[OwnPairing] = field(default_factory=list)
    points: int = 0
    tiebreak: float = 0
    rank: int | None = None
    """Equal players share one. Those who have left have none."""

    @property
    def decided(self) -> list[OwnPairing]:
        """Its decided pairings, without byes."""
        return [each for each in self.pairings if each.opponent_id and each.points is not None]

    @property
    def is_playing(self) -> bool:
        return any(each.points is None for each in self.pairings)

    def as_competitor(self) -> Competitor:
        return Competitor(
            self.id,
            self.points,
            frozenset(each.opponent_id for each in self.pairings if each.opponent_id),
            any(each.opponent_id is None for each in self.pairings),
            tuple(1 if each.is_first else -1 for each in self.pairings if each.game),
        )


def read_scores(session: Session, tournament: Tournament, skip_round: int = 0) -> list[Score]:
    """Give the table, best first, in two queries. One round's results may be left out."""
    scores = {score.id: score for score in _entrants(session, tournament)}
    for row in _pairings(session, tournament):
        if row.round == skip_round:
            continue
        first, second = _points(tournament, row)
        for own_id, opponent_id, points, against in (
            (row.first_id, row.second_id, first, second),
            (row.second_id, row.first_id, second, first),
        ):
            if own_id:
                is_first = own_id == row.first_id
                game = row.name or ""
                paired = OwnPairing(row.id, row.round, opponent_id, is_first, game, points, against)
                scores[own_id].pairings.append(paired)
                scores[own_id].points += points or 0
    if tournament.format == LADDER:
        return _rank_by_challenges(list(scores.values()))
    for score in scores.values():
        score.tiebreak = _tiebreak(tournament, score, scores)
    return _rank_by_points(scores.values())


def _entrants(session: Session, tournament: Tournament) -> Iterable[Score]:
    query = select(col(Entrant.id), col(Entrant.player_id), col(Entrant.state), Player)
    query = query.outerjoin(Player).where(col(Entrant.tournament_id) == tournament.id)
    query = query.where(col(Entrant.takes_part)).order_by(col(Entrant.id))
    for entrant_id, player_id, state, player in session.execute(query):
        name = without_domains(player.called) if player else "a former player"
        yield Score(entrant_id, player_id, name, has_left=state != EntrantState.ENTERED)


def _pairings(session: Session, tournament: Tournament) -> Sequence[Any]:
    rated = select(col(Seat.id)).where(col(Seat.game_id) == GameRecord.id)
    columns: tuple[Any, ...] = (
        *(Pairing.id, Pairing.round, Pairing.first_id, Pairing.second_id, Pairing.absent),
        *(GameRecord.name, GameRecord.status, GameRecord.result, GameRecord.winners),
        rated.where(col(Seat.rating_change).is_not(None)).exists().label("is_rated"),
    )
    query = select(*columns).outerjoin_from(Pairing, GameRecord)
    query = query.where(col(Pairing.tournament_id) == tournament.id).order_by(col(Pairing.id))
    return session.execute(query).all()


def _points(tournament: Tournament, row: Any) -> tuple[int | None, int | None]:
    """What the first and the second side get from a pairing."""
    if row.second_id is None:
        return bye_points(tournament), 0
    if row.absent:
        first, second = (0 if each in row.absent else WIN for each in (row.first_id, row.second_id))
        return first, second
    if row.status != GameStatus.OVER:
        return None, None
    first_won, second_won = (seat in row.winners for seat in tournament.seats)
    if first_won != second_won:
        return (WIN, 0) if first_won else (0, WIN)
    is_draw = first_won or row.result == "draw" or row.is_rated
    return (DRAW, DRAW) if is_draw else (0, 0)


def bye_points(tournament: Tournament) -> int:
    """In a round robin everyone has one bye or nobody does, so it scores nothing."""
    games = 2 if tournament.both_sides else 1
    return WIN * games if tournament.format == SWISS else 0


def within_reach(own: Score, ladder: Sequence[Score]) -> list[Score]:
    """The players whom one on a ladder may challenge, if they are free."""
    place = ladder.index(own)
    return list(ladder[max(place - REACH, 0) : place])


def _tiebreak(tournament: Tournament, score: Score, scores: dict[int, Score]) -> float:
    faced = [(scores[each.opponent_id], each) for each in score.decided if each.opponent_id]
    if tournament.format == SWISS:
        return float(sum({other.id: other.points for other, _ in faced}.values()))
    return sum(other.points * (paired.points or 0) for other, paired in faced) / WIN


def _rank_by_points(scores: Iterable[Score]) -> list[Score]:
    ranked = sorted(scores, key=lambda each: (each.has_left, -each.points, -each.tiebreak))
    ranks: dict[tuple[int, float], int] = {}
    for place, score in enumerate(ranked, 1):
        if not score.has_left:
            score.rank = ranks.setdefault((score.points, score.tiebreak), place)
    return ranked


def _rank_by_challenges(scores: list[Score]) -> list[Score]:
    """Start from the order of entry, and move each winner up to just above the loser.

    Challenges that overlap in time share no player, so the order in which they end is no matter.
    """
    challenges: dict[int, dict[int, list[int | None]]] = defaultdict(lambda: defaultdict(list))
    for score in scores:
        for paired in score.pairings:
            challenges[paired.round][score.id].append(paired.points)
    rungs = [score.id for score in scores]
    for _, points in sorted(challenges.items()):
        high, low = sorted(points, key=rungs.index)
        is_decided = None not in points[low]
        if is_decided and sum(filter(None, points[low])) > sum(filter(None, points[high])):
            rungs.remove(low)
            rungs.insert(rungs.index(high), low)
    places = {entrant_id: place for place, entrant_id in enumerate(rungs)}
    ranked = sorted(scores, key=lambda each: (each.has_left, places[each.id]))
    for rung, score in enumerate(ranked, 1):
        score.rank = None if score.has_left else rung
    return ranked
