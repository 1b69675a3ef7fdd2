"""Who is a member of the club, and who is banned, by address or by domain."""

from collections.abc import Sequence

from sqlmodel import col, or_

from pbem.engine.orders import Refused
from pbem.service.transaction import Transaction
from pbem.store.tables import Domain, Player


def domain_of(address: str) -> str:
    """An address's domain, with its @."""
    return f"@{address.partition('@')[2]}"


def is_member(tx: Transaction, player: Player) -> bool:
    """Whether a player is a moderator, or is on the roster by address or by domain."""
    if _is_listed(tx, player):
        return True
    domain = tx.first_once(Domain, name=domain_of(player.address))
    return domain is not None and domain.member


def is_banned(tx: Transaction, player: Player) -> bool:
    """A ban on a domain spares moderators, and members who are listed by address."""
    if player.banned or _is_listed(tx, player):
        return player.banned
    domain = tx.first_once(Domain, name=domain_of(player.address))
    return domain is not None and domain.banned


def _is_listed(tx: Transaction, player: Player) -> bool:
    return player.member or player.address in tx.settings.moderators


def may_play(tx: Transaction, player: Player) -> bool:
    """Whether the player may start, join and watch games. With `members_only`, others may not."""
    return not tx.settings.members_only or is_member(tx, player)


def require_member(tx: Transaction, player: Player) -> None:
    if not may_play(tx, player):
        raise Refused(
            f"This judge is only for the club's members, and {player.address} is not one.",
            legal=f"A moderator can change that with: ADMIN MEMBER ADD {player.address}",
        )


def members(tx: Transaction) -> Sequence[Player]:
    """Those listed by address, and those at a listed domain who have sent the judge a command."""
    address = col(Player.address)
    at_domains = [
        col(Player.confirmed) & address.endswith(domain.name, autoescape=True)
        for domain in tx.all(Domain, Domain.member)
    ]
    return tx.all(Player, or_(col(Player.member), *at_domains))
