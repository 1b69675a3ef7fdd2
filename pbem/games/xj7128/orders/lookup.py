"""Finds the sheets that the referee names."""

from collections.abc import Iterable

from pbem.engine.orders import Refused
from pbem.engine.wording import listed
from pbem.games.xj7128.orders.nouns import PARTY
from pbem.games.xj7128.state import Ship, State


def cast(state: State, names: Iterable[str]) -> list[str]:
    """The characters named. PARTY is every player's who is not out."""
    found: list[str] = []
    for name in names:
        if name == PARTY:
            party = map(state.character_of, state.table.players)
            found += [each for each in party if state.characters[each].traits["structure"]]
        elif name in state.characters:
            found.append(name)
        else:
            legal = f"There are {listed(list(state.characters))}. SHEET {name} makes a new one."
            raise Refused(f"There is no sheet for {name}.", "4.1", legal)
    if not found:
        raise Refused("The whole party is out.", "1.3", "Heal them with SHEET name STRUCTURE +10.")
    return found


def ship_named(state: State, name: str) -> Ship:
    if name not in state.ships:
        legal = (
            f"SHEET {name} FIGHTER makes one." if state.table.story else "Name one in the battle."
        )
        raise Refused(f"There is no ship {name}.", "4.1", legal)
    return state.ships[name]


def begin_play(state: State, names: Iterable[str]) -> None:
    """A character who has been tested or has fought can no longer be changed at will (1.2)."""
    if story := state.table.story:
        seats = {state.characters[name].seat for name in names}
        story.mustering = [seat for seat in story.mustering if seat not in seats]
