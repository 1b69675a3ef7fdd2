"""What a tournament does when one of its games ends, is reopened or changes hands."""

from sqlmodel import select

from pbem.engine.orders import Refused
from pbem.service.matches import hooks, notices
from pbem.service.matches.live_game import LiveGame
from pbem.service.tournaments import entries, published
from pbem.service.tournaments.rounds import entrants, owe_mail
from pbem.service.tournaments.scores import read_scores
from pbem.service.transaction import Transaction
from pbem.store.tables import Entrant, EntrantState, GameStatus, Pairing, Player, Seat, Tournament


def _tournament_of(live: LiveGame) -> tuple[Tournament, Pairing] | None:
    query = select(Tournament, Pairing).join(Pairing).where(Pairing.game_id == live.record.id)
    return live.tx.session.exec(query).first()


@hooks.finished.listen
def _on_finished(live: LiveGame) -> None:
    if found := _tournament_of(live):
        tournament, paired = found
        tournament.is_due = True
        name = tournament.name
        for draft in notices.drafts_to(live, live.seats):
            draft.say(f"This game was part of {name}. For the table, send: STANDINGS {name}")
        if published.is_running_ladder(tournament):
            _owe_mail_after_challenge(live.tx, tournament, paired)


def _owe_mail_after_challenge(tx: Transaction, ladder: Tournament, paired: Pairing) -> None:
    """Write to the two players, and to everyone else whose rung has changed."""
    before = {score.id: score.rank for score in read_scores(tx.session, ladder, paired.round)}
    for score in read_scores(tx.session, ladder):
        is_done = score.id in (paired.first_id, paired.second_id) and not score.is_playing
        if not score.has_left and (is_done or score.rank != before[score.id]):
            tx.session.get_one(Entrant, score.id).is_owed_mail = True


@hooks.reopened.listen
def _on_reopened(live: LiveGame) -> None:
    if found := _tournament_of(live):
        tournament, _ = found
        if tournament.status == GameStatus.OVER:
            tournament.status = GameStatus.PLAYING
            tournament.was_reopened = True
            for entrant in entrants(live.tx, tournament, EntrantState.ENTERED):
                entrant.is_owed_mail = False  # That final table is out of date.
        elif published.is_running_ladder(tournament):
            owe_mail(live.tx, tournament, EntrantState.ENTERED)
        for draft in notices.drafts_to(live, live.seats):
            draft.say(f"The old result no longer counts in {tournament.name}. The new one will.")


@hooks.volunteering.listen
def _refuse_rivals(live: LiveGame, player: Player) -> None:
    """An entrant in another's seat could lose on purpose, and so choose who gets the points."""
    if found := _tournament_of(live):
        tournament, _ = found
        if entries.state_of(live.tx, tournament, player) == EntrantState.ENTERED:
            raise Refused(
                f"You are in {tournament.name}, so you cannot take another player's seat in it.",
                legal="A moderator can still give it to you.",
            )


@hooks.taken_over.listen
def _say_who_scores(live: LiveGame, seat: Seat) -> None:
    if found := _tournament_of(live):
        tournament, paired = found
        entrant_id = paired.first_id if seat is live.seats[0] else paired.second_id
        scores = read_scores(live.tx.session, tournament)
        (entrant,) = (score for score in scores if score.id == entrant_id)
        if entrant.player_id != seat.player_id:
            for draft in notices.drafts_to(live, [seat]):
                draft.say(f"This game is part of {tournament.name}. You play for {entrant.name}.")
