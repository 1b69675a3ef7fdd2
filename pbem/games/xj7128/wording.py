"""Sheets and orders in words, for events, refusals and reports alike."""

from pbem.engine.wording import listed
from pbem.games.xj7128.catalogue import HULLS, TRAIT_TITLES, WEAPONS
from pbem.games.xj7128.state import (
    Battle,
    Character,
    Fighter,
    FightPlan,
    Identity,
    Loadout,
    Plan,
    Ship,
)
from pbem.tabletop.squares import square_name


def spell_identity(identity: Identity) -> str:
    article = "an" if identity.allegiance == "alien" else "a"
    return f"{article} {identity.allegiance} {HULLS[identity.hull].title}"


def spell_loadout(loadout: Loadout) -> str:
    beams = [WEAPONS[name].title for name in loadout.ranges if name not in loadout.stores]
    stores = [f"{name} ×{count}" for name, count in loadout.stores.items() if count]
    return ", ".join([*beams, *stores, "fields" if loadout.fields else "no fields"])


def spell_ship(ship: Ship) -> str:
    crew = f", crew {ship.crew:+}" if ship.crew else ""
    return (
        f"{spell_identity(ship.identity)}, structure {ship.structure}, "
        f"TR {HULLS[ship.identity.hull].turning}, CA {ship.acceleration}, "
        f"{spell_loadout(ship.loadout)}{crew}"
    )


def spell_purchase(fleet: list[str]) -> str:
    return f"The fleet will be {listed([f'a {HULLS[hull].title}' for hull in fleet])}."


def spell_trait(trait: str) -> str:
    return TRAIT_TITLES.get(trait, trait.capitalize())


def spell_traits(character: Character) -> str:
    return ", ".join(f"{spell_trait(name)} {value:g}" for name, value in character.traits.items())


def spell_arms(character: Character) -> str:
    arms = (
        f"{name} ({arm.bonus:+}, {arm.dice}d10{', close' if arm.close else ''})"
        for name, arm in character.arms.items()
    )
    return ", ".join(arms) or "no weapon"


def spell_condition(fighter: Fighter) -> str:
    parts = [f"{fighter.drawn} ready"] if fighter.drawn and not fighter.out else []
    if fighter.wounds:
        parts.append(f"{fighter.wounds} damage")
    if fighter.stun:
        parts.append(f"{fighter.stun} stun")
    if fighter.out or fighter.fled:
        parts.append("out" if fighter.out else "got away")
    return ", ".join(parts) or "unhurt"


def spell_war(battle: Battle) -> str:
    if battle.war:
        return "The sides are at war."
    return "The sides are not at war, so lawful ships may not fire first."


def spell_plan(name: str, plan: Plan) -> str:
    parts = _spell_action(plan)
    if plan.identify:
        parts.append("identify itself")
    if plan.weapon:
        parts.append(f"fire its {WEAPONS[plan.weapon].title} at {plan.target}")
    else:
        parts.append("defend" if plan.defend else "not fire")
    return f"{name} will {listed(parts)}."


def _spell_action(plan: Plan) -> list[str]:
    match plan.action:
        case "steer":
            parts = [f"steer {plan.heading}"] if plan.heading else []
            if plan.speed is not None:
                parts.append(f"fly at speed {plan.speed}")
            return parts
        case "hail":
            return ["coast", f"hail {plan.hailed}"]
        case "mine":
            return ["lay a mine", "coast"]
        case "probe":
            return [f"launch a probe toward {square_name(plan.goal)}", "coast"]
        case "dock":
            return [f"dock in {plan.station}"]
        case "surrender":
            return ["surrender"]
    return ["coast"]


def spell_fight_plan(name: str, plan: FightPlan) -> str:
    if plan.target:
        deed = f"shoot {plan.target} to stun" if plan.stun else f"shoot {plan.target}"
    else:
        deed = f"draw the {plan.draw}" if plan.draw else "not shoot"
    return f"{name} will {plan.move} and {deed}." if plan.move else f"{name} will {deed}."
