"""Carries tournaments on, in small steps: it writes mail, starts games and pairs rounds.

Each step is one short transaction that finds its work in the database, so a kill loses nothing,
and two processes never do the same step. A round is paired in a worker, with no lock held.
"""

from dataclasses import dataclass

from sqlmodel import col, select, true

from pbem.engine.orders import Refused
from pbem.engine.registry import find_game
from pbem.service.errors import catch_fault
from pbem.service.matches import lobby, notices
from pbem.service.replies.enqueue import write_replies
from pbem.service.tournaments import (
    letters,
    listeners,  # noqa: F401  Importing it makes tournaments hear of their games.
    pairing,
    published,
    rounds,
)
from pbem.service.tournaments.options import LADDER, ROUND_ROBIN
from pbem.service.tournaments.pairing import Competitor, Pair
from pbem.service.tournaments.scores import read_scores
from pbem.service.transaction import Store, Transaction
from pbem.service.workers import Worker, WorkerDied
from pbem.store.tables import Entrant, EntrantState, GameStatus, Pairing, Player, Tournament

_LETTERS_AT_ONCE = 10
_DUE = select(Tournament.id).where(Tournament.is_due == true()).order_by(col(Tournament.id))
_NAME_IN_GAMES = 20
"""How much of a tournament's name begins those of its games."""


@dataclass(frozen=True)
class _NextRound:
    """All that the next round's pairings depend on. They are saved only if it has not changed."""

    format: str
    number: int
    rounds_left: int
    competitors: tuple[Competitor, ...]
    """Best first, without those who have left."""
    order_of_entry: tuple[int, ...]


class Director:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.worker = Worker()
        self._last_id = 0

    def step(self) -> bool:
        """Do the next piece of work. Tournaments take turns. Return False if there is none."""
        with self.store.reading() as tx:
            due = tx.execute(_DUE).scalars().all()
        if not due:
            return False
        self._last_id = next((each for each in due if each > self._last_id), due[0])
        reason = ""
        with catch_fault(f"Tournament {self._last_id} cannot go on") as caught:
            try:
                self._advance(self._last_id)
            except Refused as refusal:
                reason = f"A game could not start: {refusal}"
        if reason or caught.fault:
            self._halt(self._last_id, reason or f"It raised {caught.fault}. The log says where.")
        return True

    def _advance(self, tournament_id: int) -> None:
        with self.store.writing() as tx:
            planned = _work(tx, tx.session.get_one(Tournament, tournament_id))
            write_replies(tx)
        if planned is None:
            return
        pairs = self._pair(planned)
        with self.store.writing() as tx:
            tournament = tx.session.get_one(Tournament, tournament_id)
            if _next_round(tx, tournament) == planned:
                _begin_round(tx, tournament, planned, pairs)
            write_replies(tx)

    def _pair(self, planned: _NextRound, retries: int = 2) -> list[Pair]:
        if not (planned.competitors and planned.rounds_left):
            return []
        if planned.format == ROUND_ROBIN:
            return pairing.round_robin(planned.order_of_entry, planned.number)
        try:
            return self.worker.run(pairing.swiss, planned.competitors, planned.rounds_left)
        except WorkerDied:
            if not retries:
                raise
        finally:
            self.worker.close()  # The next round is days away, so its memory is given back.
        return self._pair(planned, retries - 1)

    def _halt(self, tournament_id: int, fault: str) -> None:
        """Stop trying until something changes, and tell the moderators once."""
        with self.store.writing() as tx:
            tournament = tx.session.get_one(Tournament, tournament_id)
            tournament.is_due = False
            if tournament.fault != fault:
                tournament.fault = fault
                letters.tell_moderators_of_fault(tx, tournament)
            write_replies(tx)


def _work(tx: Transaction, tournament: Tournament) -> _NextRound | None:
    """Write some mail or start one game. If a round is complete, give what the next one needs."""
    owed = tx.all(Entrant, Entrant.tournament_id == tournament.id, Entrant.is_owed_mail)
    if owed := owed[:_LETTERS_AT_ONCE]:
        letters.write_news(tx, tournament, owed)
        for entrant in owed:
            entrant.is_owed_mail = False
        return None
    if waiting := _next_to_start(tx, tournament):
        _start_game(tx, tournament, waiting)
        return None
    planned = _next_round(tx, tournament)
    if planned is None:
        tournament.is_due = False
        tournament.fault = ""
    return planned


def _next_to_start(tx: Transaction, tournament: Tournament) -> Pairing | None:
    without_game = tx.all(
        Pairing,
        Pairing.tournament_id == tournament.id,
        col(Pairing.game_id).is_(None),
        col(Pairing.second_id).is_not(None),
    )
    return next((each for each in without_game if not each.absent), None)


def _start_game(tx: Transaction, tournament: Tournament, paired: Pairing) -> None:
    both = [tx.session.get_one(Entrant, each) for each in (paired.first_id, paired.second_id)]
    paired.absent = [each.id for each in both if each.state != EntrantState.ENTERED]
    if paired.absent:
        return
    people = [tx.session.get_one(Player, each.player_id) for each in both]
    name = _game_name(tx, tournament, paired)
    live = lobby.start_game(tx, find_game(tournament.kind), name, people, tournament.options)
    paired.game_id = live.record.id
    part = "a challenge on" if tournament.format == LADDER else f"in round {paired.round} of"
    for draft in notices.drafts_to(live, live.seats):
        (opponent,) = (each for each in people if each is not draft.player)
        draft.say(f"This game is {part} {tournament.name}. You play {opponent.called}.")


def _game_name(tx: Transaction, tournament: Tournament, paired: Pairing) -> str:
    """As in spring-2-3, for the third game of the second round."""
    same_round = Pairing.tournament_id == tournament.id, Pairing.round == paired.round
    number = 1 + tx.count(Pairing, *same_round, col(Pairing.game_id).is_not(None))
    while True:
        name = f"{tournament.name[:_NAME_IN_GAMES]}-{paired.round}-{number}"
        if not (tx.game_named(name) or tx.tournament_named(name)):
            return name
        number += 1


def _next_round(tx: Transaction, tournament: Tournament) -> _NextRound | None:
    """Give None unless every pairing so far is decided, and the judge pairs the next."""
    if tournament.status != GameStatus.PLAYING or published.is_running_ladder(tournament):
        return None
    scores = read_scores(tx.session, tournament)
    if any(score.is_playing for score in scores):
        return None
    return _NextRound(
        tournament.format,
        tournament.round + 1,
        tournament.rounds - tournament.round,
        tuple(score.as_competitor() for score in scores if not score.has_left),
        tuple(sorted(score.id for score in scores)),
    )


def _begin_round(
    tx: Transaction, tournament: Tournament, planned: _NextRound, pairs: list[Pair]
) -> None:
    """Save the next round, or finish the tournament if there is none."""
    if not pairs:
        rounds.finish(tx, tournament)
        return
    rounds.add_round(tx, tournament, pairs)
    if len(planned.competitors) > 1:  # One player who is left alone needs only the final table.
        rounds.owe_mail(tx, tournament, EntrantState.ENTERED)
