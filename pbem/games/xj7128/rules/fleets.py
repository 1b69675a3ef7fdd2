"""Buying a duel's fleets, where they start, and when one breaks off (2.4, 2.5)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import HULLS
from pbem.games.xj7128.rules.setup import open_battle
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.space import CENTRE, hour, step
from pbem.games.xj7128.state import Battle, Identity, Known, State, Track

MOST_SHIPS = 3
START_RANGE = 7
"""How far from the centre each fleet starts."""
_ABREAST = (0, 2, -2)
_SPARE = 5
_BEATEN = Fraction(1, 3)


def price_of(fleet: Sequence[str]) -> int:
    return sum(HULLS[hull].price for hull in fleet)


def is_allowed(fleet: Sequence[str], budget: int) -> bool:
    return len(fleet) <= MOST_SHIPS and price_of(fleet) <= budget


@cache
def full_fleets(budget: int) -> list[tuple[str, ...]]:
    """Every fleet that costs nearly as much as the budget allows."""
    sizes = range(1, MOST_SHIPS + 1)
    fleets = (fleet for size in sizes for fleet in combinations_with_replacement(HULLS, size))
    allowed = [fleet for fleet in fleets if is_allowed(fleet, budget)]
    most = max(map(price_of, allowed))
    return [fleet for fleet in allowed if price_of(fleet) >= most - _SPARE]


def usual_fleet(budget: int) -> list[str]:
    """The fleet of a seat that buys nothing: the full one with the most cruisers."""
    return list(max(full_fleets(budget), key=lambda fleet: (fleet.count("cruiser"), len(fleet))))


def launch_fleets(state: State, play: Play) -> None:
    """Show what every seat has bought, and put the fleets in a ring around the centre."""
    players = state.table.players
    tracks: list[Track] = []
    for number, seat in enumerate(players):
        outward = 12 * number / len(players)
        middle = step(CENTRE, outward, START_RANGE)
        names = []
        for hull, aside in zip(state.purchases[seat], _ABREAST, strict=False):
            name = f"S{len(tracks) + 1}"
            identity = Identity(hull, "lawful")
            state.ships[name] = new_ship(seat, identity, bought=True)
            at = step(middle, outward + 3, aside)
            tracks.append(Track(name, seat, seat, at, hour(outward + 6), identity=identity))
            names.append(name)
        ships = [f"{HULLS[state.ships[name].identity.hull].title} {name}" for name in names]
        play.announce(f"{seat} launches {listed(ships)}.", events.START, seat=seat, actors=names)
    open_battle(state, tracks, war=True)


def structure_of(known: Known, battle: Battle, side: str) -> tuple[int, int]:
    """The structure that a side still has in the battle, and what it began with."""
    tracks = [track for track in battle.tracks.values() if track.side == side]
    left = sum(known.ships[track.id].structure for track in tracks if not track.fate)
    return left, sum(HULLS[known.ships[track.id].identity.hull].structure for track in tracks)


def breaking_point(full: int) -> int:
    """The structure at which a fleet breaks off."""
    return int(full * _BEATEN)


def break_off(state: State, battle: Battle, play: Play) -> None:
    """Take out each beaten fleet, unless no other has a greater share of its structure left."""
    shares = {side: Fraction(*structure_of(state, battle, side)) for side in battle.sides}
    for side, share in shares.items():
        if share <= _BEATEN and share < max(shares.values()):
            tracks = [track for track in battle.flying if track.side == side]
            for track in tracks:
                track.fate = "gone"
            play.announce(
                f"The fleet of {side} has lost two thirds of its structure, and breaks off.",
                events.GONE,
                actors=[track.id for track in tracks],
                weight=Weight.MAJOR,
            )
