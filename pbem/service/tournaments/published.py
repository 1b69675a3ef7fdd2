"""Tournaments as plain data for lists, exports and pages. It has names, and never an address."""

from dataclasses import dataclass

from sqlmodel import Session, col, func, select

from pbem.service.tournaments.options import LADDER
from pbem.service.tournaments.scores import DRAW, TIEBREAKS, WIN, Score, read_scores
from pbem.store.tables import Entrant, EntrantState, GameRecord, GameStatus, Pairing, Tournament


@dataclass(frozen=True)
class TournamentSummary:
    name: str
    kind: str
    """The game's id, as NEW takes it."""
    format: str
    status: str
    """One of open, playing and over."""
    stage: str
    """How far it is, in words, such as "round 2 of 7"."""
    players: int
    takes_entries: bool
    tiebreak: str
    """The name of its tie-break. A ladder has none."""
    public: bool


@dataclass(frozen=True)
class Standing:
    rank: int | None
    """Equal players share one. Those who have left have none."""
    player: str
    points: int
    tiebreak: float
    played: int
    """Forfeits and games with no result count as played. A bye does not."""
    won: int
    drawn: int
    lost: int
    byes: int
    withdrawn: bool


@dataclass(frozen=True)
class Meeting:
    """One player's part in one game of a cross-table."""

    round: int
    opponent: int | None
    """The index of the opponent's row, or None for a bye."""
    side: str
    points: int | None
    """None until it is decided."""
    game: str
    """The game's name, or "" if it was not played or has not started."""


@dataclass(frozen=True)
class CrossRow:
    standing: Standing
    meetings: tuple[Meeting, ...]


def tournaments(session: Session, *, with_private: bool = False) -> list[TournamentSummary]:
    """List the tournaments, newest first, without those that were called off."""
    entered = select(func.count()).where(
        Entrant.tournament_id == Tournament.id, Entrant.state == EntrantState.ENTERED
    )
    query = select(Tournament, entered.scalar_subquery())
    query = query.where(Tournament.status != GameStatus.CANCELLED)
    return [
        TournamentSummary(
            each.name,
            each.kind,
            each.format,
            each.status,
            stage(each),
            players,
            takes_entries(each),
            TIEBREAKS[each.format],
            each.public,
        )
        for each, players in session.exec(query.order_by(col(Tournament.id).desc()))
        if each.public or with_private
    ]


def standings(session: Session, name: str, *, with_private: bool = False) -> list[Standing] | None:
    """Give a tournament's table, best first, or None if there is no such tournament."""
    found = _find(session, name, with_private)
    return [standing(score) for score in read_scores(session, found)] if found else None


def cross_table(
    session: Session, name: str, *, with_private: bool = False
) -> list[CrossRow] | None:
    """Give the table with each player's games, or None if there is no such tournament."""
    found = _find(session, name, with_private)
    if found is None:
        return None
    scores = read_scores(session, found)
    rows: dict[int | None, int] = {score.id: index for index, score in enumerate(scores)}

    def meetings(score: Score) -> tuple[Meeting, ...]:
        return tuple(
            Meeting(
                each.round,
                rows.get(each.opponent_id),
                found.seats[0 if each.is_first else 1] if each.opponent_id else "",
                each.points,
                each.game,
            )
            for each in score.pairings
        )

    return [CrossRow(standing(score), meetings(score)) for score in scores]


def rounds_of_games(session: Session) -> dict[str, tuple[str, int]]:
    """Give each tournament game's tournament and round, by the game's name."""
    query = select(GameRecord.name, Tournament.name, Pairing.round).select_from(Pairing)
    rows = session.exec(query.join(GameRecord).join(Tournament))
    return {game: (tournament, number) for game, tournament, number in rows}


def _find(session: Session, name: str, with_private: bool) -> Tournament | None:
    query = select(Tournament).where(Tournament.status != GameStatus.CANCELLED)
    found = session.exec(query.where(Tournament.name == name)).first()
    return found if found and (found.public or with_private) else None


def standing(score: Score) -> Standing:
    decided = score.decided
    return Standing(
        score.rank,
        score.name,
        score.points,
        score.tiebreak,
        played=len(decided),
        won=sum(each.points == WIN for each in decided),
        drawn=sum(each.points == DRAW for each in decided),
        lost=sum(each.against == WIN for each in decided),
        byes=sum(each.opponent_id is None for each in score.pairings),
        withdrawn=score.has_left,
    )


def is_running_ladder(tournament: Tournament) -> bool:
    """Whether it takes challenges. A ladder gets a last round only when it is ended."""
    is_playing = tournament.status == GameStatus.PLAYING
    return tournament.format == LADDER and is_playing and not tournament.rounds


def takes_entries(tournament: Tournament) -> bool:
    return tournament.status == GameStatus.OPEN or is_running_ladder(tournament)


def stage(tournament: Tournament) -> str:
    if tournament.status == GameStatus.OPEN:
        return "open for entries"
    if tournament.status == GameStatus.CANCELLED:
        return "called off"
    if tournament.status == GameStatus.OVER:
        return "over"
    if tournament.format == LADDER:
        return "under way"
    return f"round {max(tournament.round, 1)} of {tournament.rounds}"
