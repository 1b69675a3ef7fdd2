"""Personal fights (1.3)."""

from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.xj7128.catalogue import TRAITS
from pbem.games.xj7128.rules.dice import d10s, percentile, spell_roll, succeeds
from pbem.games.xj7128.state import Character, Deed, Fight, Fighter, State


def endurance(character: Character, all_traits: bool) -> float:
    """How much more damage it takes to put a character out."""
    return round(sum(character.traits[trait] for trait in _wounded(all_traits)), 1)


def _wounded(all_traits: bool) -> tuple[str, ...]:
    """The traits that damage comes off, each when the one before is gone."""
    return ("structure", *TRAITS[:-1]) if all_traits else ("structure",)


def roll_surprise(fight: Fight, play: Play) -> None:
    rolls = [percentile(play), percentile(play)]
    fight.opener = rolls.index(max(rolls))
    names = listed([fighter.name for fighter in fight.active])
    play.announce(f"Surprise, {rolls[0]:02} against {rolls[1]:02}: round 1 belongs to {names}.")


def resolve_fight(state: State, fight: Fight, play: Play) -> None:
    for fighter in _initiative(state, fight, play):
        deed = state.deeds.get(fighter.name, Deed())
        if fighter.out:
            continue
        if deed.draw:
            fighter.drawn = deed.draw
            play.announce(f"{fighter.name} readies the {deed.draw}.")
        elif deed.target and not fight.fighters[deed.target].out:
            _shoot(state, fight, fighter, deed, play)
        else:
            play.announce(f"{fighter.name} holds fire.")
    fight.opener, fight.round = None, fight.round + 1
    judge_fight(state, fight, play)


def judge_fight(state: State, fight: Fight, play: Play) -> None:
    """End the fight, if only one side stands."""
    if len({fighter.side for fighter in fight.standing}) < 2:
        victors = listed([fighter.name for fighter in fight.standing])
        play.announce(f"The fight is over, and won by {victors}.")
        close_fight(state, fight, play)


def close_fight(state: State, fight: Fight, play: Play) -> None:
    if stunned := [fighter.name for fighter in fight.fighters.values() if fighter.stun]:
        play.announce(f"The stun wears off {listed(stunned)}.")
    state.table.fight, state.table.sealed, state.deeds = None, [], {}


def _initiative(state: State, fight: Fight, play: Play) -> list[Fighter]:
    rolls = {fighter.name: percentile(play) for fighter in fight.active}
    quick = [n for n in rolls if succeeds(rolls[n], state.characters[n].traits["vitality"])]
    quick.sort(key=lambda name: -rolls[name])
    acting = ", then ".join(f"{name} ({rolls[name]:02})" for name in quick) or "nobody"
    slow = listed([f"{name} ({roll:02})" for name, roll in rolls.items() if name not in quick])
    play.announce(f"Round {fight.round}. Initiative: {acting}." + (slow and f" Too slow: {slow}."))
    return [fight.fighters[name] for name in quick]


def _shoot(state: State, fight: Fight, fighter: Fighter, deed: Deed, play: Play) -> None:
    shooter, target = state.characters[fighter.name], fight.fighters[deed.target]
    arm, roll = shooter.arms[fighter.drawn], percentile(play)
    shot = f"{fighter.name} attacks {target.name} with the {fighter.drawn}"
    if not succeeds(roll, shooter.traits["energy"] + arm.bonus):
        play.announce(f"{shot}: a miss ({spell_roll(roll)}).")
        return
    damage, victim = d10s(play, arm.dice), state.characters[target.name]
    if deed.stun:
        target.stun += damage
    else:
        target.wounds += damage
        _wound(victim, damage, fight.all_traits)
    target.out = target.stun >= endurance(victim, fight.all_traits)
    harm = f"{damage} {'stun' if deed.stun else 'damage'}"
    play.announce(f"{shot}: a hit ({spell_roll(roll)}) for {harm}.")
    if target.out:
        play.announce(f"{target.name} is out.")


def _wound(character: Character, damage: float, all_traits: bool) -> None:
    for trait in _wounded(all_traits):
        taken = min(damage, character.traits[trait])
        character.traits[trait] = round(character.traits[trait] - taken, 1)
        damage -= taken
