"""The range and the chance of each shot, from a view, for choices and reports."""

from dataclasses import replace

from pbem.games.xj7128.catalogue import WEAPONS
from pbem.games.xj7128.rules import gunnery
from pbem.games.xj7128.rules.dice import winning_rolls
from pbem.games.xj7128.rules.fight import metres, place_after, shot_chance
from pbem.games.xj7128.rules.movement import Pose, pose_of
from pbem.games.xj7128.space import course
from pbem.games.xj7128.state import Fight, Fighter, FightPlan, Plan, Ship, Track, View
from pbem.games.xj7128.view import likely_ship


def intended(view: View, track: Track) -> tuple[int, int]:
    """The heading and speed of its next move: as sealed, if the reader knows, or else coasting."""
    plan = view.plans.get(track.id, Plan())
    return plan.heading or track.heading, track.speed if plan.speed is None else plan.speed


def firing_pose(view: View, track: Track) -> Pose:
    """Where a ship will fire from, after the move that it now intends."""
    heading, speed = intended(view, track)
    return Pose(course(track.at, heading, speed).squares[-1], heading, speed)


def is_sheltered(view: View, track: Track) -> bool:
    return view.table.battle is not None and view.table.battle.is_docked(track)


def chances(view: View, track: Track, pose: Pose, enemy: Track) -> dict[str, str]:
    """Each weapon that could fire from a pose if the enemy stayed, with its chance in words."""
    ship = view.ships[track.id]
    tactics = view.table.tactics
    shot = gunnery.aim(pose, pose_of(enemy))
    victim = likely_ship(view, enemy)
    hull = victim.identity.hull if victim else ""

    def against(weapon: str, fields: bool) -> int:
        chance = gunnery.chance(ship, weapon, shot, hull, tactics=tactics, fields=fields)
        return winning_rolls(chance + ship.crew)

    def spell(weapon: str) -> str:
        if victim:
            return f"{against(weapon, victim.loadout.fields)}%"
        return f"{against(weapon, True)}% ({against(weapon, False)}% if no fields)"

    weapons = [] if is_sheltered(view, enemy) else ship.loadout.weapons
    return {w: spell(w) for w in weapons if not gunnery.why_cannot_fire(ship, w, shot, tactics)}


def spell_shots(view: View, track: Track, pose: Pose, enemy: Track) -> str:
    """As in "laser 52%, ballistic 67%", or else why nothing can fire."""
    if is_sheltered(view, enemy):
        return "docked"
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


def spell_attack(view: View, fight: Fight, fighter: Fighter, foe: Fighter) -> str:
    """As in "65% at 12 m, 2d10", after the move that the fighter has sealed, if any."""
    character = view.characters[fighter.name]
    deed = replace(view.deeds.get(fighter.name, FightPlan()), target=foe.name)
    gap = metres(place_after(fight, fighter, character.movement, deed), foe.at)
    chance = shot_chance(character, fighter.drawn, gap, moving=bool(deed.move))
    if chance is None:
        return f"out of reach at {gap:g} m, unless one of you closes in"
    return f"{winning_rolls(chance)}% at {gap:g} m, {character.arms[fighter.drawn].dice}d10"
