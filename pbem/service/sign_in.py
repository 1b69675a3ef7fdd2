"""Signs a browser in, by a code that is mailed to the player. Secrets are stored as digests."""

import hashlib
import hmac
import re
import secrets
from datetime import timedelta

from sqlmodel import col

from pbem.engine.orders import Refused
from pbem.service import roster
from pbem.service.transaction import Transaction
from pbem.store.tables import Player, SignIn, SignInCode

CODE_LASTS = timedelta(minutes=15)
SIGN_IN_LASTS = timedelta(days=90)
MOST_TRIES = 5
MOST_CODES = {timedelta(hours=1): 5, timedelta(days=1): 10}
"""How many codes one player is sent in each span of time."""
_DIGITS = 8


class TooMany(Refused):
    """A limit on how often something may be asked for."""


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def _digest(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


def mail_code(tx: Transaction, player: Player) -> str:
    """Draft a mail with a code. Give the ticket that must come back with it."""
    own = SignInCode.player_id == player.id
    for span, most in MOST_CODES.items():
        if tx.count(SignInCode, own, col(SignInCode.created_at) > tx.now - span) >= most:
            raise TooMany(
                "Too many codes have been sent to this player lately.",
                legal="Use the latest one, or try again later. You can always play by mail.",
            )
    ticket = new_secret()
    code = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
    row = SignInCode(
        ticket=_digest(ticket), player_id=player.id, code=_digest(ticket, code), created_at=tx.now
    )
    tx.add(row)
    draft = tx.drafts.to(player)
    draft.subject = "Your code for the board"
    draft.headline = f"Your code is {code}"
    draft.say("Type it into the page that asked for it, within 15 minutes. Tell it to nobody else.")
    draft.say(
        "If you did not ask for it, someone may have a link from one of your reports. "
        "They cannot act without this code. NEWKEY cancels all your links."
    )
    return ticket


def redeem(tx: Transaction, ticket: str, typed: str) -> str | None:
    """Give a new cookie for the right code, or count a wrong try and give None."""
    row = tx.session.get(SignInCode, _digest(ticket))
    if row is None or row.created_at + CODE_LASTS < tx.now or row.tries >= MOST_TRIES:
        return None
    row.tries += 1
    if not hmac.compare_digest(row.code, _digest(ticket, re.sub(r"[\W_]", "", typed))):
        return None
    row.tries = MOST_TRIES
    return sign_in(tx, tx.session.get_one(Player, row.player_id))


def sign_in(tx: Transaction, player: Player) -> str:
    """Give a new cookie for a player who has proved who they are."""
    cookie = new_secret()
    player.confirmed = True
    tx.add(SignIn(cookie=_digest(cookie), player_id=player.id, created_at=tx.now))
    return cookie


def sign_out(tx: Transaction, cookie: str) -> None:
    tx.delete(SignIn, SignIn.cookie == _digest(cookie))


def signed_in(tx: Transaction, cookie: str) -> Player | None:
    row = tx.session.get(SignIn, _digest(cookie)) if cookie else None
    if row is None or row.created_at + SIGN_IN_LASTS < tx.now:
        return None
    player = tx.session.get_one(Player, row.player_id)
    return None if roster.is_banned(tx, player) else player


def end_all(tx: Transaction, player: Player) -> None:
    """Sign out every browser of a player's, and cancel the codes that they have been sent."""
    tx.delete(SignIn, SignIn.player_id == player.id)
    tx.delete(SignInCode, SignInCode.player_id == player.id)


def delete_expired(tx: Transaction) -> None:
    tx.delete(SignIn, col(SignIn.created_at) < tx.now - SIGN_IN_LASTS)
    tx.delete(SignInCode, col(SignInCode.created_at) < tx.now - max(MOST_CODES))
