"""The mails that a tournament sends to its players and the moderators."""

import re
from collections.abc import Sequence

from pbem.engine.report import Example, Examples
from pbem.engine.wording import counted, listed
from pbem.service import players
from pbem.service.drafts import Draft
from pbem.service.tournaments import published
from pbem.service.tournaments.describing import HOW_IT_RUNS, conditions, table, title
from pbem.service.tournaments.options import LADDER
from pbem.service.tournaments.scores import REACH, Score, bye_points, read_scores, within_reach
from pbem.service.transaction import Transaction
from pbem.store.tables import Entrant, EntrantState, GameStatus, Player, Tournament

GAME_FOLLOWS = "Each game comes in a mail of its own. Send your orders in reply to that one."

_NO_GAME = "You have no game in this round. The judge will write when it is over."
_TOP_ROWS = 40


def draft_to(tx: Transaction, tournament: Tournament, player: Player, subject: str) -> Draft:
    draft = tx.drafts.to(player)
    draft.subject = f"[{tournament.name}] {subject}"
    return draft


def write_news(tx: Transaction, tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Tell some entrants how the tournament now stands for them."""
    is_in_rounds = tournament.status == GameStatus.PLAYING and tournament.format != LADDER
    scores = read_scores(tx.session, tournament)
    # The new round's byes have their points already, so its mail shows the table before it.
    shown = read_scores(tx.session, tournament, tournament.round) if is_in_rounds else scores
    by_id = {score.id: score for score in scores}
    for entrant in entrants:
        player = tx.session.get_one(Player, entrant.player_id)
        is_invited = entrant.state == EntrantState.INVITED
        if tournament.status == GameStatus.CANCELLED:
            draft = draft_to(tx, tournament, player, "Called off")
            draft.headline = f"{title(tournament)}, is called off."
            draft.say("The moderator ended it before it began.")
        elif is_invited:
            draft = _invite(tx, tournament, player)
        elif tournament.status == GameStatus.OVER:
            draft = _final(tx, tournament, player, scores)
            draft.add("Final table", *table(tx, tournament, scores))
        elif is_in_rounds:
            draft = _new_round(tx, tournament, player, by_id[entrant.id], by_id)
            if tournament.round > 1:
                draft.add("Standings", *table(tx, tournament, _excerpt(shown, entrant)))
        else:
            draft = _rung(tx, tournament, player, by_id[entrant.id], scores)
            draft.add("The ladder", *table(tx, tournament, _excerpt(scores, entrant)))
        draft.unasked = is_invited


def _excerpt(scores: Sequence[Score], reader: Entrant) -> list[Score]:
    """The top of a long table, and the reader's part of it."""
    own = next(place for place, score in enumerate(scores) if score.id == reader.id)
    return [each for at, each in enumerate(scores) if at < _TOP_ROWS or abs(at - own) <= REACH]


def _invite(tx: Transaction, tournament: Tournament, player: Player) -> Draft:
    name = tournament.name
    if not published.takes_entries(tournament):
        draft = draft_to(tx, tournament, player, "Entries are closed")
        draft.headline = f"{name} takes no more entries, so your invitation has ended."
        draft.say("LIST shows other tournaments, and games with an open seat.")
        return draft
    draft = draft_to(tx, tournament, player, "You are invited to a tournament")
    draft.headline = f"The moderator invites you to {title(tournament)}. Reply JOIN or DECLINE."
    draft.lead += conditions(tournament)
    draft.say("You play by replying to mail. Your games start with no further invitation.")
    choices = (
        Example(f"JOIN {name}", "enter", complete=True),
        Example(f"DECLINE {name}", "refuse", complete=True),
        Example(f"RULES {tournament.kind}", "read the rules first", complete=True),
        Example("STOP", "get no more invitations", complete=True),
    )
    draft.lead.append(Examples(choices))
    return draft


def _new_round(
    tx: Transaction, tournament: Tournament, player: Player, own: Score, by_id: dict[int, Score]
) -> Draft:
    stage = published.stage(tournament)
    draft = draft_to(tx, tournament, player, stage.capitalize())
    opponent = by_id.get(own.pairings[-1].opponent_id or 0)
    begins = f"In {tournament.name}, {stage} begins."
    if opponent is None:
        points = bye_points(tournament)
        worth = f", which gives you {counted(points, 'point')}" if points else ""
        draft.headline = f"{begins} You have a bye{worth}."
        draft.say(_NO_GAME)
    elif opponent.has_left:
        draft.headline = f"{begins} {opponent.name} has left, so you win without playing."
        draft.say(_NO_GAME)
    else:
        draft.headline = f"{begins} You play {opponent.name}."
        draft.say(GAME_FOLLOWS)
    draft.notes.append(commands(tournament))
    return draft


def _rung(
    tx: Transaction, tournament: Tournament, player: Player, own: Score, scores: Sequence[Score]
) -> Draft:
    draft = draft_to(tx, tournament, player, f"You are on rung {own.rank}")
    draft.headline = f"You are on rung {own.rank} of {title(tournament)}."
    draft.say(HOW_IT_RUNS[LADDER])
    challenges = tuple(
        Example(
            f"CHALLENGE {tournament.name} {_as_typed(other, scores)}",
            f"{other.name}, on rung {other.rank}",
            complete=True,
        )
        for other in within_reach(own, scores)
        if not (own.is_playing or other.is_playing)
    )
    if challenges:
        draft.lead.append(Examples(challenges))
    draft.notes.append(commands(tournament))
    return draft


def _as_typed(score: Score, ladder: Sequence[Score]) -> str:
    """Name a player in a command: by rung, if their name is shared or could read as more."""
    is_shared = sum(each.name.casefold() == score.name.casefold() for each in ladder) > 1
    is_plain = re.fullmatch(r"(?i)(?!rung )[^\W\d]\w*(?: \w+)?", score.name)
    return score.name if is_plain and not is_shared else f"rung {score.rank}"


def commands(tournament: Tournament) -> Examples:
    name = tournament.name
    return Examples(
        (
            Example(f"STANDINGS {name}", "see the whole table", complete=True),
            Example(f"WITHDRAW {name}", "leave it", complete=True),
        )
    )


def _final(
    tx: Transaction, tournament: Tournament, player: Player, scores: Sequence[Score]
) -> Draft:
    subject = "The corrected final table" if tournament.was_reopened else "The final table"
    draft = draft_to(tx, tournament, player, subject)
    draft.headline = f"{tournament.name} is over. {_verdict(scores)}"
    if tournament.was_reopened:
        draft.say("A game was reopened, so this table replaces the earlier one.")
    return draft


def _verdict(scores: Sequence[Score]) -> str:
    winners = [score.name for score in scores if score.rank == 1]
    if not winners or not any(score.decided for score in scores):
        return "It has no winner."
    return f"{winners[0]} wins." if len(winners) == 1 else f"{listed(winners)} share first place."


def tell_moderators_the_result(tx: Transaction, tournament: Tournament) -> None:
    """Send the final table to the moderators who do not get it as players."""
    scores = read_scores(tx.session, tournament)
    playing = {score.player_id for score in scores if not score.has_left}
    for moderator in players.moderators(tx):
        if moderator.id not in playing:
            draft = _final(tx, tournament, moderator, scores)
            draft.add("Final table", *table(tx, tournament, scores))


def tell_moderators_of_fault(tx: Transaction, tournament: Tournament) -> None:
    name = tournament.name
    for moderator in players.moderators(tx):
        draft = draft_to(tx, tournament, moderator, "The tournament cannot go on")
        draft.headline = f"{name} cannot go on. Its games under way are not affected."
        draft.say(tournament.fault)
        draft.say(f"Once that is fixed, send: ADMIN TOURNAMENT START {name}")
