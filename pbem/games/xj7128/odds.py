"""The range and the chance of each shot, from a view, for choices and reports."""

from pbem.games.xj7128.catalogue import WEAPONS
from pbem.games.xj7128.rules import gunnery
from pbem.games.xj7128.rules.dice import percent
from pbem.games.xj7128.rules.movement import Pose, pose_of
from pbem.games.xj7128.space import course
from pbem.games.xj7128.state import Plan, Ship, Track, View
from pbem.games.xj7128.view import likely_ship


def intended(view: View, track: Track) -> tuple[int, int]:
    """The heading and speed of its next move: as sealed, if the reader knows, or else coasting."""
    plan = view.plans.get(track.id, Plan())
    return plan.heading or track.heading, track.speed if plan.speed is None else plan.speed


def firing_pose(view: View, track: Track) -> Pose:
    """Where a ship will fire from, after the move that it now intends."""
    heading, speed = intended(view, track)
    return Pose(course(track.at, heading, speed).squares[-1], heading, speed)


def chances(view: View, track: Track, pose: Pose, enemy: Track) -> dict[str, str]:
    """Each weapon that could fire from a pose if the enemy stayed, with its chance in words."""
    ship = view.ships[track.id]
    tactics = view.table.tactics
    shot = gunnery.aim(pose, pose_of(enemy))
    victim = likely_ship(view, enemy)
    hull = victim.identity.hull if victim else ""

    def against(weapon: str, fields: bool) -> int:
        chance = gunnery.chance(ship, weapon, shot, hull, tactics=tactics, fields=fields)
        return percent(chance + ship.crew)

    def spell(weapon: str) -> str:
        if victim:
            return f"{against(weapon, victim.loadout.fields)}%"
        return f"{against(weapon, True)}% ({against(weapon, False)}% if no fields)"

    weapons = ship.loadout.weapons
    return {w: spell(w) for w in weapons if not gunnery.why_cannot_fire(ship, w, shot, tactics)}


def spell_shots(view: View, track: Track, pose: Pose, enemy: Track) -> str:
    """As in "laser 52%, ballistic 67%", or else why nothing can fire."""
    if found := chances(view, track, pose, enemy):
        return ", ".join(f"{weapon} {chance}" for weapon, chance in found.items())
    ship = view.ships[track.id]
    shot = gunnery.aim(pose, pose_of(enemy))
    tactics = view.table.tactics
    reasons = [gunnery.why_cannot_fire(ship, each, shot, tactics) for each in ship.loadout.weapons]
    return min(reasons, default="no weapon")


def spell_weapon(ship: Ship, weapon: str, tactics: bool) -> str:
    """As in "2d10, reaches 20 within 30° of the bow"."""
    arc = gunnery.arc_of(ship, weapon, tactics)
    where = "in any direction" if arc == gunnery.ANY_DIRECTION else f"within {arc * 30}° of the bow"
    return f"{WEAPONS[weapon].dice}d10, reaches {ship.loadout.ranges[weapon]} {where}"
