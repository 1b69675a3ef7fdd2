"""Each player's record of turns on time."""

from pbem.engine.wording import counted
from pbem.service.matches.live_game import LiveGame
from pbem.store.tables import Player, Seat


def is_overdue(live: LiveGame, seat: Seat) -> bool:
    return seat.due_at is not None and seat.due_at <= (seat.stopped_at or live.tx.now)


def count_turn(live: LiveGame, seat: Seat, *, late: bool) -> None:
    """Count a turn or an answer that had a deadline. Games against only the bot do not count."""
    player = live.player_in(seat)
    if player is None or all(each.bot for each in live.seats if each is not seat):
        return
    if late:
        player.turns_late += 1
    else:
        player.turns_on_time += 1


def describe(player: Player) -> str:
    """As in "12 of 13 turns on time"."""
    turns = player.turns_on_time + player.turns_late
    if not turns:
        return "no turns on record"
    return f"{player.turns_on_time} of {counted(turns, 'turn')} on time"
