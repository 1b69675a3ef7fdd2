"""Who hears a secret. The referee hears them all (4.1)."""

from pbem.games.xj7128.state import REFEREE, Table


def privy(*seats: str) -> set[str]:
    return {REFEREE, *seats}


def crew_of(table: Table, side: str) -> set[str]:
    battle = table.battle
    return privy(*(seat for seat in table.players if battle and battle.side_of(seat) == side))
