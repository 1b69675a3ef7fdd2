"""A tournament's life: it is opened, started, played round by round, and finished."""

import re
from collections.abc import Iterable, Mapping, Sequence

from sqlmodel import col

from pbem.engine.game import AnyGame
from pbem.engine.orders import Refused
from pbem.engine.wording import counted
from pbem.service.matches import game_names, lobby, notices
from pbem.service.matches.live_game import load_game
from pbem.service.matches.options import read_game_options
from pbem.service.tournaments import letters, pairing
from pbem.service.tournaments.options import LADDER, ROUND_ROBIN, split_options
from pbem.service.tournaments.pairing import Pair
from pbem.service.tournaments.scores import read_scores
from pbem.service.transaction import Transaction
from pbem.store.tables import Entrant, EntrantState, GameRecord, GameStatus, Pairing, Tournament

IN_OR_INVITED = EntrantState.INVITED, EntrantState.ENTERED


def create(tx: Transaction, name: str, game: AnyGame, typed: Mapping[str, str]) -> Tournament:
    """Open a tournament for entries, or raise Refused."""
    own, options = split_options(typed)
    seats = list(game.seats(read_game_options(game, options), 2))
    if len(seats) != 2 or game.referee in seats:
        raise Refused(
            f"A tournament needs a game for two. This one has the seats {', '.join(seats)}.",
            legal=f"Choose another game, or other options. HELP {game.id} lists them.",
        )
    with tx.savepoint(keep=False):  # A bad option is refused now, and not in round 1.
        public = lobby.add_game(tx, game, "", seats, options).record.public
    tournament = Tournament(
        name=_free_name(tx, name),
        kind=game.id,
        format=own.format,
        options=options,
        seats=seats,
        both_sides=own.sides == "both",
        public=public,
        rounds=own.rounds or 0,
        created_at=tx.now,
    )
    return tx.add(tournament)


def has_word(name: str) -> bool:
    """Whether a name has two letters in a row. WITHDRAW and a piece or place is a game's order."""
    return re.search("[a-z]{2}", name) is not None


def _free_name(tx: Transaction, name: str) -> str:
    if not (re.fullmatch(game_names.NAME, name) and has_word(name)):
        legal = (
            f"Use a word of up to {game_names.LONGEST_NAME} letters, digits and hyphens: spring-cup"
        )
        raise Refused(f'"{name}" cannot be a tournament\'s name.', legal=legal)
    return game_names.free_name(tx, name)


def start(tx: Transaction, tournament: Tournament, typed: Mapping[str, str]) -> None:
    """Fix the number of rounds, and leave the first to the director."""
    name = tournament.name
    if typed.keys() - {"rounds"}:
        raise Refused("START takes no option but rounds.", legal="The others are set by NEW.")
    rounds = split_options({"format": tournament.format, **typed})[0].rounds
    count = len(entrants(tx, tournament, EntrantState.ENTERED))
    if count < 2:
        invited = len(entrants(tx, tournament, EntrantState.INVITED))
        raise Refused(
            f"{name} needs at least 2 players. It has {count}, and {invited} more invited.",
            legal=f"Wait until they send JOIN, or invite more with ADMIN TOURNAMENT ADD {name}.",
        )
    most = pairing.most_rounds(count)
    if tournament.format == LADDER:
        owe_mail(tx, tournament, EntrantState.ENTERED)
    else:
        usual = most if tournament.format == ROUND_ROBIN else pairing.usual_swiss_rounds(count)
        tournament.rounds = rounds or tournament.rounds or usual
        owe_mail(tx, tournament, EntrantState.INVITED)
    if tournament.rounds > most:
        raise Refused(
            f"{count} players can play only {counted(most, 'round')} without meeting twice, "
            f"and {name} has {tournament.rounds}.",
            legal=f"Wait for more players, or send: ADMIN TOURNAMENT START {name} rounds={most}",
        )
    tournament.status = GameStatus.PLAYING


def entrants(tx: Transaction, tournament: Tournament, *states: str) -> Sequence[Entrant]:
    return tx.all(Entrant, Entrant.tournament_id == tournament.id, col(Entrant.state).in_(states))


def owe_mail(tx: Transaction, tournament: Tournament, *states: str) -> None:
    """Have the director write to these entrants, a few in each transaction."""
    for entrant in entrants(tx, tournament, *states):
        entrant.is_owed_mail = entrant.player_id is not None
    tournament.is_due = True


def add_round(tx: Transaction, tournament: Tournament, pairs: Iterable[Pair]) -> None:
    """Save a round's pairings. The director then starts their games."""
    tournament.round += 1
    tournament.is_due = True
    for first, second in pairs:
        games = [(first, second)]
        if second and tournament.both_sides:
            games.append((second, first))
        tx.session.add_all(
            Pairing(
                tournament_id=tournament.id, round=tournament.round, first_id=one, second_id=other
            )
            for one, other in games
        )


def finish(tx: Transaction, tournament: Tournament) -> None:
    """End a tournament whose pairings are all decided. No more rounds follow, even if reopened."""
    tournament.status = GameStatus.OVER
    tournament.rounds = tournament.round
    tournament.fault = ""
    owe_mail(tx, tournament, EntrantState.ENTERED)
    letters.tell_moderators_the_result(tx, tournament)


def call_off(tx: Transaction, tournament: Tournament) -> None:
    """End a tournament that has not started, which frees its name."""
    tournament.status = GameStatus.CANCELLED
    owe_mail(tx, tournament, *IN_OR_INVITED)


def end_early(tx: Transaction, tournament: Tournament) -> list[str]:
    """Finish with the results so far. Name the unfinished games, which go on outside it."""
    pairings = [each for score in read_scores(tx.session, tournament) for each in score.pairings]
    undecided = [each for each in pairings if each.points is None]
    # A bye or a forfeit would be a free win, in a round that others could not finish.
    is_cut_short = any(each.round == tournament.round for each in undecided)
    unplayed = [each for each in pairings if each.round == tournament.round and not each.game]
    removed = undecided + unplayed if is_cut_short else undecided
    tx.delete(Pairing, col(Pairing.id).in_({each.pairing_id for each in removed}))
    games = sorted({each.game for each in undecided if each.game})
    for record in tx.all(GameRecord, col(GameRecord.name).in_(games)):
        live = load_game(tx, record)
        for draft in notices.drafts_to(live, live.seats):
            draft.headline = f"The moderator has ended {tournament.name}."
            draft.say("This game goes on outside it, and no longer counts in its table.")
    finish(tx, tournament)
    return games
