"""What must always hold."""

from pbem.games.xj7128.space import HOURS, is_inside
from pbem.games.xj7128.state import State


def audit(state: State) -> None:
    table = state.table
    assert not (table.battle and table.fight)
    assert set(table.sealed) <= set(table.seats)
    if (table.battle or table.fight) and not table.ending:
        assert table.unsealed, "a round with every order in is resolved at once"
    for track in table.battle.tracks.values() if table.battle else ():
        ship = state.ships[track.id]
        assert is_inside(track.at) and track.heading in HOURS and track.speed >= 0
        assert (ship.structure == 0) == (track.fate == "destroyed")
        assert ship.seat == track.seat and min(ship.loadout.stores.values(), default=0) >= 0
    for character in state.characters.values():
        assert min(character.traits.values()) >= 0
    if table.story:
        seats = [character.seat for character in state.characters.values()]
        assert all(seats.count(seat) == 1 for seat in table.players)
