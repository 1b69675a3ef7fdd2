"""Keeps what players and moderators write in a game, and says who may read it."""

from sqlmodel import col

from pbem.engine.events import WATCHER
from pbem.service.matches.live_game import LiveGame, last_entry_id
from pbem.store.tables import Message, Seat

MODERATOR = "The moderator"


def keep(live: LiveGame, seat: Seat | None, text: str, *, is_dispute: bool = False) -> None:
    """Store a message from a seat, or with None from a moderator. It mails nobody."""
    message = Message(
        game_id=live.record.id,
        at=live.tx.now,
        after_entry=last_entry_id(live.tx, live.record.id),
        player_id=seat.player_id if seat else None,
        author=live.who(seat) if seat else MODERATOR,
        text=text,
        is_dispute=is_dispute,
    )
    live.tx.add(message)


def readable_by(live: LiveGame, seat: Seat) -> list[Message]:
    """The messages that a seat may read, oldest first. A watcher may read none.

    Show only their time, author and text: `after_entry` counts steps that may be secret.
    """
    if seat.name == WATCHER or not seat.joined:
        return []
    is_open_to_seat = ~col(Message.is_dispute) | (col(Message.player_id) == seat.player_id)
    return list(live.tx.all(Message, Message.game_id == live.record.id, is_open_to_seat))
