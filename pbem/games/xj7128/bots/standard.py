"""The standard bot, and two simpler bots to compare it with."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from pbem.engine.game import Prompt
from pbem.games.xj7128.catalogue import STARTERS, WEAPONS
from pbem.games.xj7128.rules import gunnery
from pbem.games.xj7128.rules.engagement import lawful_targets
from pbem.games.xj7128.rules.fight import metres
from pbem.games.xj7128.rules.fleets import full_fleets
from pbem.games.xj7128.rules.movement import (
    Pose,
    allowed_headings,
    allowed_speeds,
    manoeuvres,
    pose_of,
)
from pbem.games.xj7128.rules.setup import VALOR
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.space import CENTRE, bearing, course, hours_apart
from pbem.games.xj7128.state import REFEREE, Battle, Fight, Fighter, Ship, Track, View
from pbem.games.xj7128.view import likely_ship
from pbem.tabletop.squares import distance

_TOP_SPEED = 6
_ENEMIES_CONSIDERED = 2
_CAUTION = 0.8
"""The weight of a point of damage taken. A point dealt has a weight of 1."""
_WORTH_A_SHOT = 0.1
"""The expected dice of damage below which a ship does better to defend."""


class Shot(NamedTuple):
    dice: float
    """The expected dice of damage."""
    weapon: str
    target: str


def is_safe(pose: Pose, ship: Ship) -> bool:
    """Whether a ship that flies like this can still stay in the quadrant next round."""
    # A faster ship needs more than one round to stop, and this looks only one round ahead.
    if pose.speed > min(_TOP_SPEED, 2 * ship.acceleration):
        return False
    slowest = allowed_speeds(pose, ship)[0]
    return any(not course(pose.at, each, slowest).leaves for each in allowed_headings(pose, ship))


def _safe_manoeuvres(track: Track, ship: Ship) -> list[Pose]:
    """The safe manoeuvres, or else all that stay in the quadrant, or else the present course."""
    poses = manoeuvres(track, ship)
    return [pose for pose in poses if is_safe(pose, ship)] or poses or [pose_of(track)]


@lru_cache(maxsize=256)
def _worked_out(pairing: Hashable) -> dict[gunnery.Aim, list[float]]:
    """The shots that have been worked out for one kind of firer and target, in any round."""
    return {}


class Guns:
    """The dice of damage that one ship's weapons can expect to do to another."""

    def __init__(self, ship: Ship, victim: Ship, tactics: bool) -> None:
        self.ship = ship
        self.victim = victim
        self.tactics = tactics
        self.weapons = ship.loadout.weapons
        ranges = tuple((weapon, ship.loadout.ranges[weapon]) for weapon in self.weapons)
        firer = ship.identity.hull, ranges, ship.crew
        self._known = _worked_out((firer, victim.identity.hull, victim.loadout.fields, tactics))

    def dice(self, firer: Pose, target: Pose) -> list[float]:
        """The expected dice of each weapon, in order."""
        shot = gunnery.aim(firer, target)
        if shot not in self._known:
            self._known[shot] = [self._expected(weapon, shot) for weapon in self.weapons]
        return self._known[shot]

    def _expected(self, weapon: str, shot: gunnery.Aim) -> float:
        if gunnery.why_cannot_fire(self.ship, weapon, shot, self.tactics):
            return 0
        hull = self.victim.identity.hull
        fields = self.victim.loadout.fields
        chance = gunnery.chance(self.ship, weapon, shot, hull, tactics=self.tactics, fields=fields)
        return max(0, chance + self.ship.crew) * WEAPONS[weapon].dice / 100


class Foe:
    """An enemy as far as it is known, and where it is likely to fly."""

    def __init__(self, view: View, track: Track, own: Track) -> None:
        self.id = track.id
        self.now = pose_of(track)
        self.ship = likely_ship(view, track) or new_ship(track.seat, VALOR)
        self.guns = Guns(self.ship, view.ships[own.id], view.table.tactics)
        self.guns_on_it = Guns(view.ships[own.id], self.ship, view.table.tactics)
        poses = _safe_manoeuvres(track, self.ship)
        facing = sorted(
            poses, key=lambda pose: hours_apart(pose.heading, bearing(track.at, own.at))
        )
        likely = sorted(facing[: max(1, len(facing) // 3)], key=lambda pose: pose.speed)
        self.later = likely[:: max(1, len(likely) // 4)]


class Pilot:
    """Scores one ship's manoeuvres and shots by the damage that it expects to deal and take."""

    def __init__(self, view: View, battle: Battle, track: Track) -> None:
        self.track = track
        self.ship = view.ships[track.id]
        enemies = [each for each in battle.enemies(track.side) if not battle.is_docked(each)]
        near = sorted(enemies, key=lambda each: distance(track.at, each.at))
        self.foes = [Foe(view, each, track) for each in near[:_ENEMIES_CONSIDERED]]
        self.targets = {each.id for each in lawful_targets(battle, self.ship, track)}
        # The enemy's fire is shared among all the ships of this side.
        self.caution = _CAUTION / sum(each.side == track.side for each in battle.flying)

    def best_manoeuvre(self) -> Pose:
        return max(_safe_manoeuvres(self.track, self.ship), key=self._score)

    def best_shot(self, pose: Pose) -> Shot | None:
        """The shot with the most expected damage, if it is better than defending."""
        shots = [
            Shot(dice, weapon, foe.id)
            for foe in self.foes
            if foe.id in self.targets
            for weapon, dice in zip(foe.guns_on_it.weapons, self._dealt(pose, foe), strict=True)
        ]
        best = max(shots, default=None)
        return best if best and best.dice > _WORTH_A_SHOT else None

    def _dealt(self, pose: Pose, foe: Foe) -> list[float]:
        """The expected dice of each weapon. The enemy moves first half the time."""
        now = foe.guns_on_it.dice(pose, foe.now)
        later = [foe.guns_on_it.dice(pose, target) for target in foe.later]
        return [
            (dice[0] + sum(dice[1:]) / len(later)) / 2 for dice in zip(now, *later, strict=True)
        ]

    def _taken(self, pose: Pose, foe: Foe) -> float:
        best = [max(foe.guns.dice(firer, pose), default=0) for firer in foe.later]
        return sum(best) / len(best)

    def _score(self, pose: Pose) -> float:
        shot = self.best_shot(pose)
        taken = sum(self._taken(pose, foe) for foe in self.foes)
        gap = distance(pose.at, self.foes[0].now.at) if self.foes else 0
        too_far = max(0, gap - gunnery.CLOSE_RANGE) * 0.03 + distance(pose.at, CENTRE) * 0.002
        return (shot.dice if shot else 0) - self.caution * taken - too_far


ShipOrders = Callable[[Pilot, Battle, Random], list[str]]
"""Writes one ship's orders for a round."""


def _standard(pilot: Pilot, battle: Battle, rng: Random) -> list[str]:
    track = pilot.track
    strangers = [foe.id for foe in pilot.foes if not battle.tracks[foe.id].answer_by]
    if strangers and not pilot.targets and not course(track.at, track.heading, track.speed).leaves:
        lines = [f"HAIL {strangers[0]}", *_defence(pilot)]
    else:
        lines = _fly_and_shoot(pilot, pilot.best_manoeuvre())
    if track.answer_by >= battle.round:
        lines.append("IDENTIFY")
    return lines


def _gunner(pilot: Pilot, battle: Battle, rng: Random) -> list[str]:
    """Shoot as the standard bot does, but fly at random."""
    return _fly_and_shoot(pilot, rng.choice(_safe_manoeuvres(pilot.track, pilot.ship)))


def _turret(pilot: Pilot, battle: Battle, rng: Random) -> list[str]:
    """Shoot as the standard bot does, but only turn, without moving."""
    aim = bearing(pilot.track.at, pilot.foes[0].now.at)
    poses = _safe_manoeuvres(pilot.track, pilot.ship)
    return _fly_and_shoot(pilot, min(poses, key=lambda p: (p.speed, hours_apart(p.heading, aim))))


def _fly_and_shoot(pilot: Pilot, pose: Pose) -> list[str]:
    shot = pilot.best_shot(pose)
    guns = [f"FIRE {shot.weapon.upper()} AT {shot.target}"] if shot else _defence(pilot)
    return [f"STEER {pose.heading} SPEED {pose.speed}", *guns]


def _defence(pilot: Pilot) -> list[str]:
    return ["DEFEND"] if pilot.ship.loadout.fields else []


def _fighter_orders(view: View, fight: Fight, fighter: Fighter, rng: Random) -> list[str]:
    """Draw the strongest weapon, and then stun a foe. A fighter who must touch one closes in."""
    arms = view.characters[fighter.name].arms
    foes = fight.foes(fighter.side)
    if not fighter.drawn:
        best = max(arms, key=lambda arm: arms[arm].dice, default="")
        return [f"READY {best.upper()}"] if best else ["RETREAT"]
    if arms[fighter.drawn].close:
        nearest = min(foes, key=lambda foe: metres(foe.at, fighter.at))
        return ["ADVANCE", f"SHOOT {nearest.name}"]
    return [f"SHOOT {rng.choice(foes).name} STUN"]


def buy_fleet(budget: int, rng: Random) -> str:
    """Buy any fleet that uses up the budget, so that an opponent cannot count on one."""
    return f"BUY {' '.join(rng.choice(full_fleets(budget))).upper()}"


def play_adventure(view: View, rng: Random) -> list[str]:
    """Go through a starter adventure, by any of its ways. A bot referees only in self-play."""
    if not view.progress:
        return [f"ADVENTURE {rng.choice(list(STARTERS))}"]
    ways = view.progress.ways
    return [f"CHAPTER {rng.choice(ways).chapter}" if ways else "FINISH our-campaign"]


def _mail(ship_orders: ShipOrders, view: View, prompt: Prompt, rng: Random) -> list[str]:
    table = view.table
    seat = prompt.seat
    if table.buying:
        return [buy_fleet(table.budget, rng)]
    if battle := table.battle:
        fleet = battle.fleet(seat)
        return [
            f"{track.id} {line}" if len(fleet) > 1 else line
            for track in fleet
            for line in ship_orders(Pilot(view, battle, track), battle, rng)
        ]
    if fight := table.fight:
        return [
            f"{line} BY {fighter.name}"
            for fighter in fight.fighters_of(seat)
            for line in _fighter_orders(view, fight, fighter, rng)
        ]
    if seat == REFEREE:
        return play_adventure(view, rng)
    assert table.story
    mental = view.characters[view.character_of(seat)].traits["mental"]
    return ["REROLL" if seat in table.story.mustering and mental < 50 else "DONE"]


standard_bot = partial(_mail, _standard)
gunner_bot = partial(_mail, _gunner)
turret_bot = partial(_mail, _turret)
