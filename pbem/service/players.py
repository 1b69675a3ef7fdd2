"""Finds players and their games, and says whom the judge may write to."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, union_all
from sqlmodel import col, func, select

from pbem.engine.orders import Refused
from pbem.service import names, roster
from pbem.service.transaction import Transaction
from pbem.store.tables import UNFINISHED, Alias, GameRecord, Outbox, Player, Seat

MAILS_TO_A_STRANGER = 3
"""The most mails in a day to an address that has never sent a command with a token."""
NEW_ADDRESSES_A_DAY = 20
"""The most such addresses that one player may have the judge write to in a day."""
REQUESTS_WAITING = 3
"""The most invitations, or requests for an address, that one player may leave with another."""

_DAY = timedelta(days=1)
_BY_ALIAS = select(Alias.player_id).where(Alias.address == bindparam("address"), Alias.proved)
_BY_ADDRESS = select(Player.id).where(Player.address == bindparam("address")).correlate(None)
_BY_ALIAS_OR_ADDRESS = select(Player).where(
    Player.id == func.coalesce(_BY_ALIAS.limit(1).scalar_subquery(), _BY_ADDRESS.scalar_subquery())
)
ADDRESSES = union_all(
    select(Player.address).where(Player.id == bindparam("player_id")),
    select(Alias.address).where(Alias.player_id == bindparam("player_id")),
)
"""`addresses_of`, for a query."""


def player_at(tx: Transaction, address: str) -> Player:
    """The player registered at an address. One is added if there is none."""
    return tx.first(Player, address=address) or _add_player(tx, address)


def find_player(tx: Transaction, address: str) -> Player | None:
    """The player whose address or proved alias this is."""
    return tx.session.exec(_BY_ALIAS_OR_ADDRESS, params={"address": address}).first()


def find_or_add_player(tx: Transaction, address: str) -> Player:
    return find_player(tx, address) or _add_player(tx, address)


def _add_player(tx: Transaction, address: str) -> Player:
    player = tx.add(Player(address=address))
    names.replace_official_default(tx, player)
    return player


def is_banned_sender(tx: Transaction, address: str) -> bool:
    """Whether mail from an address is ignored. The judge need not know the address."""
    return roster.is_banned(tx, find_player(tx, address) or Player(address=address))


def addresses_of(tx: Transaction, player: Player) -> list[str]:
    aliases = tx.all(Alias, player_id=player.id)
    return [player.address, *(alias.address for alias in aliases)]


def seats_of(tx: Transaction, player: Player, *statuses: str) -> Sequence[tuple[Seat, GameRecord]]:
    """Where a player sits, watches or is invited. By default, in unfinished games."""
    query = select(Seat, GameRecord).join(GameRecord).where(Seat.player_id == player.id)
    query = query.where(col(GameRecord.status).in_(statuses or UNFINISHED))
    return tx.session.exec(query.order_by(col(Seat.id))).all()


def moderators(tx: Transaction) -> list[Player]:
    """The players named in the `moderators` setting. They need not confirm their addresses."""
    found = [player_at(tx, address) for address in tx.settings.moderators]
    for moderator in found:
        moderator.confirmed = True
    return found


def is_moderator(tx: Transaction, player: Player) -> bool:
    return player.address in tx.settings.moderators


def count_contact(tx: Transaction, player: Player, other: Player) -> None:
    """Count a mail that a player has the judge send. Raise Refused past the limit for a day."""
    if other.confirmed or is_moderator(tx, player):
        return
    since = (tx.now - _DAY).timestamp()
    contacted = {key: time for key, time in player.contacted.items() if time > since}
    contacted[str(other.id)] = tx.now.timestamp()
    if len(contacted) > NEW_ADDRESSES_A_DAY:
        raise Refused(
            f"The judge writes to at most {NEW_ADDRESSES_A_DAY} new addresses a day for one "
            f"player, and {other.address} would be one more.",
            legal="Try again tomorrow, or leave a seat open and ask them yourself to JOIN.",
        )
    player.contacted = contacted


def may_write(tx: Transaction, player: Player, *, unasked: bool) -> bool:
    """Whether a mail may go to this player now. `unasked`: they did not ask for it."""
    if roster.is_banned(tx, player) or (player.stopped and (unasked or not player.confirmed)):
        return False
    return player.confirmed or mails_left_today(tx, player) > 0


def mails_left_today(tx: Transaction, stranger: Player) -> int:
    """How many more mails may go to an address that is not confirmed."""
    today = col(Outbox.created_at) > tx.now - _DAY
    return MAILS_TO_A_STRANGER - tx.count(Outbox, Outbox.to == stranger.address, today)
