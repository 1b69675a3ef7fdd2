"""Four ways to command one ship for a round."""

from collections.abc import Callable
from random import Random

from pbem.games.xj7128.bots.pilot import Pilot, safe_manoeuvres
from pbem.games.xj7128.rules.engagement import lawful_targets
from pbem.games.xj7128.rules.gunnery import Pose
from pbem.games.xj7128.space import bearing, course, hours_apart
from pbem.games.xj7128.state import Battle, Track, View
from pbem.tabletop.squares import square_name

Captain = Callable[[View, Battle, Track, Random], list[str]]


def best_orders(view: View, battle: Battle, track: Track) -> list[str]:
    pilot = Pilot(view, battle, track)
    strangers = [foe.id for foe in pilot.foes if not battle.tracks[foe.id].answer_by]
    if strangers and not pilot.targets and not course(track.at, track.heading, track.speed).leaves:
        return [f"HAIL {strangers[0]}", *_defence(pilot)]
    return _fly_and_shoot(pilot, pilot.best_manoeuvre())


def standard(view: View, battle: Battle, track: Track, rng: Random) -> list[str]:
    return best_orders(view, battle, track) + ["IDENTIFY"] * (track.answer_by >= battle.round)


def gunner(view: View, battle: Battle, track: Track, rng: Random) -> list[str]:
    """A yardstick: it shoots as well as `standard`, and flies at random."""
    pilot = Pilot(view, battle, track)
    return _fly_and_shoot(pilot, rng.choice(safe_manoeuvres(track, pilot.ship)))


def turret(view: View, battle: Battle, track: Track, rng: Random) -> list[str]:
    """A yardstick: it shoots as well as `standard`, and only turns on the spot."""
    pilot = Pilot(view, battle, track)
    aim = bearing(track.at, pilot.foes[0].now.at)
    poses = safe_manoeuvres(track, pilot.ship)
    return _fly_and_shoot(pilot, min(poses, key=lambda p: (p.speed, hours_apart(p.heading, aim))))


def at_random(view: View, battle: Battle, track: Track, rng: Random) -> list[str]:
    """Any orders but surrender and leaving, which would hand its enemy the game."""
    ship = view.ships[track.id]
    targets, loadout = lawful_targets(battle, ship, track), ship.loadout
    guns = [f"FIRE {weapon.upper()} AT {each.id}" for weapon in loadout.weapons for each in targets]
    guns += ["DEFEND"] * loadout.fields
    action = _steer(rng.choice(safe_manoeuvres(track, ship)))
    if rng.random() < 0.1 and not course(track.at, track.heading, 2 * track.speed).leaves:
        enemy = rng.choice(battle.enemies(track.side))
        others = [f"HAIL {enemy.id}"] + [f"PROBE {square_name(enemy.at)}"] * loadout.has("probe")
        action = rng.choice(others + ["MINE"] * bool(targets and loadout.has("mine")))
    return [action, *rng.sample(guns, min(1, len(guns)))] + ["IDENTIFY"] * (rng.random() < 0.1)


def _fly_and_shoot(pilot: Pilot, pose: Pose) -> list[str]:
    shot = pilot.best_shot(pose)
    guns = [f"FIRE {shot.weapon.upper()} AT {shot.target}"] if shot else _defence(pilot)
    return [_steer(pose), *guns]


def _steer(pose: Pose) -> str:
    return f"STEER {pose.heading} SPEED {pose.speed}"


def _defence(pilot: Pilot) -> list[str]:
    return ["DEFEND"] * pilot.ship.loadout.fields
