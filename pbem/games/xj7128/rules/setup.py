"""The three scenarios (2.3)."""

from pbem.engine.play import Play
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import CADETS, CREW, HOME, READY_MADE, ROUTES
from pbem.games.xj7128.rules.endings import PIRATES, STATION
from pbem.games.xj7128.rules.sheets import new_ship, ready_made, rolled
from pbem.games.xj7128.space import CENTRE, DEPTH, WIDTH, bearing, hour
from pbem.games.xj7128.state import (
    REFEREE,
    Battle,
    Identity,
    Intel,
    PublicState,
    State,
    Story,
    Track,
)
from pbem.games.xj7128.wording import spell_traits
from pbem.tabletop.squares import Square, square_at

VALOR = Identity("cruiser", "lawful")
_INSET = 3


def set_up(table: PublicState, play: Play) -> State:
    state = State(table)
    players = table.players
    if table.scenario == "campaign":
        _start_campaign(state, play)
    elif table.scenario == "raid":
        pirate = Identity("cruiser", "pirate")
        raiders = zip((players[1], players[-1]), _starting_squares(2), strict=True)
        station = (players[0], STATION, Identity("station", "lawful"), CENTRE)
        _deploy(state, [station, *((seat, PIRATES, pirate, at) for seat, at in raiders)])
        text = "Two pirate cruisers, S2 and S3, attack station Zebrex 10, S1."
        play.announce(text, events.START, actors=["S2", "S3"], targets=["S1"])
    elif table.budget:
        open_battle(state, [], war=True)
    else:
        starts = zip(players, _starting_squares(len(players)), strict=True)
        _deploy(state, [(seat, seat, VALOR, at) for seat, at in starts])
        text = "All sides are at war. The last ship left in the quadrant wins."
        play.announce(text, events.START, actors=state.ships)
    return state


def open_battle(state: State, tracks: list[Track], *, war: bool) -> Battle:
    """Start a battle. Its ships are sorted by number, the order in which they act (3.2)."""
    ordered = sorted(tracks, key=lambda track: int(track.id[1:]))
    state.intel = {track.side: Intel() for track in ordered}
    state.table.battle = Battle({track.id: track for track in ordered}, war)
    return state.table.battle


def facing_centre(at: Square) -> int:
    return hour(bearing(at, CENTRE))


def _deploy(state: State, fleet: list[tuple[str, str, Identity, Square]]) -> None:
    tracks = []
    for number, (seat, side, identity, at) in enumerate(fleet, 1):
        state.ships[f"S{number}"] = new_ship(seat, identity)
        tracks.append(Track(f"S{number}", seat, side, at, facing_centre(at), identity=identity))
    open_battle(state, tracks, war=True)


def _starting_squares(count: int) -> list[Square]:
    """Squares evenly spaced inside the edge, clockwise from the middle of the north side."""
    west, north, east, south = 1 + _INSET, 1 + _INSET, WIDTH - _INSET, DEPTH - _INSET
    ring = [
        *(square_at(column, north) for column in range(west, east)),
        *(square_at(east, row) for row in range(north, south)),
        *(square_at(column, south) for column in range(east, west, -1)),
        *(square_at(west, row) for row in range(south, north, -1)),
    ]
    first = WIDTH // 2 - west
    return [ring[(first + len(ring) * each // count) % len(ring)] for each in range(count)]


def _start_campaign(state: State, play: Play) -> None:
    players = state.table.players
    state.table.story = Story(HOME, list(ROUTES), list(players), list(players))
    for seat, name in zip(players, CADETS, strict=False):
        character = state.characters[name] = rolled(seat, play)
        text = f"{seat} rolls a new character, {name}: {spell_traits(character)}."
        play.announce(text, events.SHEET, seat=seat, targets=[name])
    for name in READY_MADE:
        state.characters[name] = ready_made(name, REFEREE, known=name in CREW)
    state.ships["S1"] = new_ship(players[0], VALOR)
    text = f"The MTC Valor, S1, is at {HOME}, and {players[0]} flies it."
    play.announce(text, events.START, [HOME], actors=["S1"])
