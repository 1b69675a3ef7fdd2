"""The names of games and tournaments."""

import re
import secrets

from pbem.engine.orders import Refused
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus

LONGEST_NAME = 30
NAME = rf"[a-z0-9][a-z0-9_-]{{0,{LONGEST_NAME - 1}}}"

_ADJECTIVES = "amber bold brisk cold copper dark early far gold iron last lone pale red swift wild"
_NOUNS = "comet crater dawn dune ember flare frost moon orbit ridge rover signal star storm tide"


def free_name(tx: Transaction, wanted: str) -> str:
    """Check a name, or make one up. JOIN takes a game or a tournament, so they share names."""
    if wanted and not re.fullmatch(NAME, wanted):
        legal = f"Use up to {LONGEST_NAME} letters, digits and hyphens, as in: NAMED red-dust"
        raise Refused(f'"{wanted}" cannot be a game\'s name.', legal=legal)
    if wanted and (taken := tx.game_named(wanted) or tx.tournament_named(wanted)):
        if taken.status != GameStatus.CANCELLED:
            what = "game" if isinstance(taken, GameRecord) else "tournament"
            raise Refused(
                f"There is already a {what} named {wanted}.", legal="Choose another name."
            )
        taken.name = f"{wanted}~{taken.id}"
        tx.session.flush()
    name = wanted or f"{secrets.choice(_ADJECTIVES.split())}-{secrets.choice(_NOUNS.split())}"
    while tx.game_named(name) or tx.tournament_named(name):
        name += str(secrets.randbelow(10))
    return name
