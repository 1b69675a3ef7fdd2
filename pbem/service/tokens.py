"""Who is writing. Every mail from the judge carries a token, and a reply brings it back."""

import base64
import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pbem.mail.reading.incoming import Head
from pbem.service import players
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, Held, Player, Token

_KEY_LINE = re.compile(r"(?:^|;)\W*key\W+([a-z2-7]{16}|(?-i:(?<=KEY )\w+))\W*(?:;|#.*|$)", re.I)
_MOST_RECIPIENTS = 5


@dataclass(frozen=True)
class Identity:
    """What the tokens in a mail show about its sender."""

    token: Token | None = None
    """The token that decides, if it counts."""
    failed_dmarc: bool = False
    """The token is real, but does not count because the mail failed DMARC."""
    is_other_address: bool = False
    """The token is real, but does not count because it was sent to another address."""
    game_ids: tuple[int, ...] = ()
    """The games named by the sender's tokens in the headers. Empty if there is a KEY line."""


def issue(
    tx: Transaction,
    player: Player,
    record: GameRecord | None,
    turn: int,
    seed: str,
    held: Held | None,
) -> str:
    """Make the token for this player, game and turn. Asking again gives the same one."""
    game_id = record.id if record else None
    held_id = held.id if held else None
    # A restored database counts turns again from where it was, but under a new seed.
    scope = (game_id, turn, seed, held and held.created_at, held_id)
    digest = hmac.digest(player.key.encode(), repr(scope).encode(), "sha256")
    value = base64.b32encode(digest[:10]).decode().lower()
    if not tx.get(Token, value):
        token = Token(value=value, player_id=player.id, game_id=game_id, turn=turn, held_id=held_id)
        tx.session.add(token)
    return value


def take_key(lines: Sequence[str]) -> tuple[str | None, list[str]]:
    """Give the token on a KEY line, if there is one, and the lines without it."""
    keys = [found[1].lower() for line in lines if (found := _KEY_LINE.search(line))]
    return (keys[0] if keys else None), [_KEY_LINE.sub(";", line) for line in lines]


def authenticate(tx: Transaction, head: Head, envelope: str, key: str | None) -> Token | None:
    """Give the mail's token, if it proves who is writing."""
    return identify(tx, head, envelope, key).token


def identify(tx: Transaction, head: Head, envelope: str, key: str | None) -> Identity:
    """Check a mail's tokens. KEY decides, then the recipient address, then In-Reply-To."""
    values = _in_headers(tx, head, envelope) if key is None else [key]
    token, *others = [tx.get(Token, value.lower()) for value in values]
    if token is None:
        return Identity()
    if head.dmarc_failed:
        return Identity(failed_dmarc=True)
    player = owner(tx, token)
    if head.sender != player.address and head.sender not in players.addresses_of(tx, player):
        return Identity(is_other_address=True)
    own = [each for each in (token, *others) if each and each.player_id == token.player_id]
    game_ids = dict.fromkeys(each.game_id for each in own if each.game_id)
    return Identity(token, game_ids=tuple(game_ids) if key is None else ())


def _in_headers(tx: Transaction, head: Head, envelope: str) -> list[str]:
    """List what may be a token in the recipient addresses, and last in In-Reply-To."""
    ours = [to for to in (envelope, *head.recipients) if tx.settings.is_ours(to)]
    tagged = [to for to in ours if to.lower() != tx.settings.address][:_MOST_RECIPIENTS]
    tags = [to.rpartition("@")[0].rpartition("+")[2] for to in tagged]
    return [*tags, head.in_reply_to.strip("<").partition(".")[0]]


def owner(tx: Transaction, token: Token) -> Player:
    return tx.get_one(Player, token.player_id)


def without_tokens(text: str) -> str:
    return re.sub(r"(?<=[<+])[a-z2-7]{16}(?=[.@])|(?<=/r/)[a-z2-7#]{16,}", "…", text)
