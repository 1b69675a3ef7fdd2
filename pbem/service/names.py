"""Keeps players from taking a name that passes for the judge or a moderator."""

import re
import unicodedata

from sqlmodel import col

from pbem.service.transaction import Transaction
from pbem.store.tables import Player

_LOOKS_LIKE = {
    "a": "аα@4",
    "b": "вβ",
    "c": "с",
    "d": "ԁ",
    "e": "еε3",
    "g": "ɡ9",
    "h": "нη",
    "j": "ј",
    "i": "іιıl1|!",
    "k": "кκ",
    "m": "мμ",
    "n": "νп",
    "o": "оο0",
    "p": "рρ",
    "r": "г",
    "s": "ѕ5$",
    "t": "тτ7",
    "u": "υս",
}
"""For a Latin letter, the Cyrillic and Greek letters, digits and signs that look like it."""
_TO_LATIN = {ord(sign): letter for letter, signs in _LOOKS_LIKE.items() for sign in signs}
_ROLE = re.compile(
    r"(?:the|your|game|ciub|pbem|head|chief)*"  # An l has been read as an i.
    r"(?:judge|moderator|mod|admin|administrator|bot)s?(?:team|bot)?"
)


def passes_for_official(tx: Transaction, player: Player, name: str) -> bool:
    """Whether a name has a word such as "judge", or reads as the judge's or a moderator's own."""
    settings = tx.settings
    others = [address for address in settings.moderators if address != player.address]
    taken = [settings.name, settings.address, *others]
    if player.address not in settings.moderators:
        taken += [address.partition("@")[0] for address in others]
    taken += [each.name for each in tx.all(Player, col(Player.address).in_(others)) if each.name]
    return _names_a_role(name) or _letters(name) in filter(None, map(_letters, taken))


def replace_official_default(tx: Transaction, player: Player) -> None:
    """Name a player whose address would do so as "judge" or the like, unless they moderate."""
    is_moderator = player.address in tx.settings.moderators
    if not (player.name or is_moderator) and _names_a_role(player.called):
        player.name = f"Player {player.id}"


def _names_a_role(name: str) -> bool:
    words = re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", name)
    readings = [name, name.rstrip("0123456789!"), *name.split(), *words]
    return any(_ROLE.fullmatch(_letters(reading)) for reading in readings)


def _letters(text: str) -> str:
    """Reduce a text to how it looks: plain small letters, with no accents, spaces or signs."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_TO_LATIN)
    return "".join(filter(str.isalnum, plain)).replace("rn", "m")
