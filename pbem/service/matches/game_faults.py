"""A fault in a game's code or saved state: the game is paused if need be, and people are told."""

from datetime import timedelta

from sqlmodel import col, select

from pbem.service import players
from pbem.service.matches import progress
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus, Outbox, Player, Seat


def halt_game(tx: Transaction, record: GameRecord, cause: str) -> None:
    """Pause a game that has a fault, and tell its players and the moderators.

    `cause` follows "because", as in "its deadline failed with KeyError".
    """
    if record.status != GameStatus.PLAYING:
        return
    progress.pause(tx, record)
    seated = select(Seat.player_id).where(Seat.game_id == record.id, Seat.joined)
    for player in tx.all(Player, col(Player.id).in_(seated)):
        tx.drafts.to(player).headline = f"{record.name} is paused by a fault of the judge's."
    for moderator in players.moderators(tx):
        notice = tx.drafts.to(moderator)
        notice.headline = f"{record.name} is paused, because {cause}."
        notice.say(f"The log says where. Once that is fixed, send: ADMIN RESUME {record.name}")


def halt_unloadable_games(tx: Transaction) -> None:
    """Halt each game that this transaction has failed to load."""
    for game_id, cause in tx.unloadable.items():
        record = tx.get(GameRecord, game_id)
        if record is None or record.status != GameStatus.PLAYING:
            continue
        halt_game(tx, record, cause)
        for moderator in players.moderators(tx):
            tx.drafts.to(moderator).say(
                f"{record.name} is halted because {cause}. ADMIN RESUME repairs a damaged state "
                "from the game's log. If it cannot, use ADMIN ROLLBACK or ADMIN END."
            )


def note_game_fault(tx: Transaction, kind: str, part: str, fault: str) -> None:
    """Tell the moderators, once a day, of a fault in a game's code that play can go on without."""
    subject = f"A fault in the {part} of {kind}"
    today = col(Outbox.created_at) > tx.now - timedelta(days=1)
    for moderator in players.moderators(tx):
        if not tx.count(Outbox, Outbox.to == moderator.address, today, Outbox.subject == subject):
            notice = tx.drafts.to(moderator)
            notice.subject = notice.subject or subject
            notice.say(f"The {part} of {kind} failed with {fault}. The log says where.")
