"""Sheets and orders in words, for events, refusals and reports alike."""

from pbem.engine.wording import listed
from pbem.games.xj7128.catalogue import HULLS, TRAIT_TITLES, WEAPONS
from pbem.games.xj7128.state import Character, Deed, Identity, Loadout, Plan, Ship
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


def spell_traits(character: Character) -> str:
    return ", ".join(f"{TRAIT_TITLES[name]} {value:g}" for name, value in character.traits.items())


def spell_arms(character: Character) -> str:
    arms = (f"{name} ({arm.bonus:+}, {arm.dice}d10)" for name, arm in character.arms.items())
    return ", ".join(arms) or "no weapon"


def spell_plan(name: str, plan: Plan) -> str:
    helm = [f"steer {plan.heading}"] * bool(plan.heading)
    helm += [f"make speed {plan.speed}"] * (plan.speed is not None)
    actions = {
        "": ["coast"],
        "steer": helm,
        "hail": ["coast", f"hail {plan.hailed}"],
        "mine": ["lay a mine", "coast"],
        "probe": [f"launch a probe for {square_name(plan.goal)}", "coast"],
        "surrender": ["surrender"],
    }
    guns = "defend" if plan.defend else "hold its fire"
    if plan.weapon:
        guns = f"fire its {WEAPONS[plan.weapon].title} at {plan.target}"
    answer = ["identify itself"] * plan.identify
    return f"{name} will {listed([*actions[plan.action], *answer, guns])}."


def spell_deed(name: str, deed: Deed) -> str:
    if deed.target:
        return f"{name} will shoot {deed.target}{' on stun' * deed.stun}."
    return f"{name} will ready the {deed.draw}." if deed.draw else f"{name} will hold fire."
