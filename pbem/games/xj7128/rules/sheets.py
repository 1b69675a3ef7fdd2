"""New sheets, for characters (1.2) and for ships (2.2)."""

from pbem.engine.play import Play
from pbem.games.xj7128.catalogue import ARMS, HULLS, READY_MADE, TRAITS, WEAPONS
from pbem.games.xj7128.state import Character, Identity, Loadout, Ship

DUEL_CREW = 15
_LEAST_STRUCTURE = 10


def roll_trait(trait: str, play: Play, *, secret: bool = False) -> float:
    """Roll a trait from 0 to 100 in tenths, as a d1001 minus one."""
    while True:
        value = (play.roll(1001, secret=secret) - 1) / 10
        if trait != "structure" or value >= _LEAST_STRUCTURE:
            return value


def rolled(seat: str, play: Play) -> Character:
    traits = {trait: roll_trait(trait, play) for trait in TRAITS}
    return Character(seat, traits, {"pistol": ARMS["pistol"]}, known=True)


def ready_made(name: str, seat: str, *, known: bool = False) -> Character:
    sheet = READY_MADE[name]
    traits = dict(zip(TRAITS, map(float, sheet.traits), strict=True))
    return Character(seat, traits, {arm: ARMS[arm] for arm in sheet.arms}, sheet.title, known)


def new_ship(seat: str, identity: Identity, *, bought: bool = False) -> Ship:
    """A ship of its class. One that is `bought` has a duel's stores and crew (2.4)."""
    hull = HULLS[identity.hull]
    stores = hull.refit if bought and hull.refit else hull.stores
    fired = [name for name in WEAPONS if name in (*hull.beams, *stores) and name != "mine"]
    ranges = {name: hull.ranges.get(name, WEAPONS[name].range) for name in fired}
    loadout = Loadout(ranges, dict(stores), hull.fields)
    crew = DUEL_CREW if bought else 0
    return Ship(seat, identity, hull.structure, hull.acceleration, loadout, crew)


def repair(ship: Ship, points: int) -> int:
    """Give back structure, up to that of the ship's class. Return how much."""
    gained = max(0, min(points, HULLS[ship.identity.hull].structure - ship.structure))
    ship.structure += gained
    return gained


def restock(ship: Ship, *, bought: bool) -> None:
    """Fill a ship's stores to those of its class. It keeps whatever it has beyond them."""
    full = new_ship(ship.seat, ship.identity, bought=bought).loadout
    for item, count in full.stores.items():
        ship.loadout.stores[item] = max(count, ship.loadout.stores.get(item, 0))
        if item in full.ranges:
            ship.loadout.ranges.setdefault(item, full.ranges[item])
