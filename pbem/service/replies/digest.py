"""The moderators' weekly digest."""

from datetime import datetime, timedelta

from pbem.engine.wording import counted
from pbem.service import players
from pbem.service.errors import catch_fault
from pbem.service.matches import overview
from pbem.service.matches.results import finished_games
from pbem.service.replies import club
from pbem.service.replies.enqueue import write_replies
from pbem.service.transaction import Store, Transaction
from pbem.store.tables import Office

_WEEK = timedelta(days=7)


def send_if_due(store: Store) -> None:
    """Queue the digest if a week has passed. The first call only begins the first week."""
    with store.reading() as tx:
        if not _is_due(tx):
            return
    with store.writing() as tx:
        if not _is_due(tx):  # Another process may have sent it meanwhile.
            return
        office = tx.get_one(Office, 1)
        since = office.digest_at
        office.digest_at = tx.now
        if since:
            with catch_fault("The weekly digest could not be written"), tx.savepoint():
                _draft(tx, since)
        write_replies(tx)


def _is_due(tx: Transaction) -> bool:
    last = tx.get_one(Office, 1).digest_at
    return last is None or tx.now - last >= _WEEK


def _draft(tx: Transaction, since: datetime) -> None:
    """Write to each moderator, unless there is neither trouble nor a result."""
    games = overview.unfinished_games(tx)
    tournaments = overview.tournament_findings(tx)
    results = finished_games(tx.session, since=since, with_addresses=True)
    if not (results or tournaments or any(game.findings for game in games)):
        return
    for moderator in players.moderators(tx):
        zone = moderator.timezone
        draft = tx.drafts.to(moderator)
        finished = f" {counted(len(results), 'game')} finished." if results else ""
        draft.headline = (
            f"The week at the judge. {club.count_trouble(games, tournaments)}{finished}"
        )
        draft.sections += club.trouble_sections(games, tournaments, zone)
        if results:
            draft.sections.append(club.results_section("The week's results", results, zone))
        if games:
            draft.sections.append(club.games_section(games, zone))
