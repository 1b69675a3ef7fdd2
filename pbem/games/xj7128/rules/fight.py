"""Personal fights (1.3), and moving in them (1.5)."""

import math

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import TRAITS
from pbem.games.xj7128.rules.dice import d10s, percentile, spell_roll, succeeds
from pbem.games.xj7128.state import REFEREE, Character, Fight, Fighter, FightPlan, State

POINT_BLANK = 10
"""A shot loses 1 for each metre past this."""
ON_THE_MOVE = 10
ARMS_REACH = 1
ESCAPE = 40
"""A fighter who retreats to this many metres from every foe has got away."""


def endurance(character: Character, all_traits: bool) -> float:
    """How much more damage it takes to put a character out."""
    return round(sum(character.traits[trait] for trait in _wounded(all_traits)), 1)


def metres(one: float, other: float) -> float:
    return round(abs(one - other), 1)


def shot_chance(character: Character, arm: str, gap: float, *, moving: bool) -> float | None:
    """The chance of an attack across a gap, or None if the weapon does not reach."""
    weapon = character.arms[arm]
    chance = character.traits["energy"] + weapon.bonus
    if weapon.close:
        return chance if gap <= ARMS_REACH else None
    return round(chance - max(0, gap - POINT_BLANK) - (ON_THE_MOVE if moving else 0), 1)


def place_after(fight: Fight, fighter: Fighter, movement: float, deed: FightPlan) -> float:
    """Where a move ends: toward the target or nearest foe, or away from the nearest foe."""
    foes = sorted(fight.foes(fighter.side), key=lambda foe: metres(foe.at, fighter.at))
    if not (deed.move and foes):
        return fighter.at
    if deed.move == "advance":
        goal = next((foe for foe in foes if foe.name == deed.target), foes[0]).at
        length = min(movement, metres(goal, fighter.at))
        return round(fighter.at + math.copysign(length, goal - fighter.at), 1)
    away = fighter.at - foes[0].at or (1 if fighter.side else -1)
    return round(fighter.at + math.copysign(movement, away), 1)


def gap_to_foes(fight: Fight, side: int, at: float) -> float:
    return min((metres(foe.at, at) for foe in fight.foes(side)), default=0)


def _wounded(all_traits: bool) -> tuple[str, ...]:
    """The traits that damage is taken from, in order."""
    return ("structure", *TRAITS[:-1]) if all_traits else ("structure",)


def roll_surprise(fight: Fight, play: Play) -> None:
    rolls = [percentile(play), percentile(play)]
    fight.opener = rolls.index(max(rolls))
    names = [fighter.name for fighter in fight.active]
    text = f"Surprise, {rolls[0]:02} against {rolls[1]:02}. Round 1 is only for {listed(names)}."
    play.announce(text, events.INITIATIVE, actors=names)


def resolve_fight(state: State, fight: Fight, play: Play) -> None:
    for fighter in _initiative(state, fight, play):
        deed = state.deeds.get(fighter.name, FightPlan())
        if fighter.out:
            continue
        if deed.move and fight.foes(fighter.side):
            _move(state, fight, fighter, deed, play)
        if fighter.fled:
            continue
        if deed.draw:
            fighter.drawn = deed.draw
            _announce(play, fighter, f"{fighter.name} draws the {deed.draw}.", events.READY)
        elif deed.target and fight.fighters[deed.target] in fight.standing:
            _shoot(state, fight, fighter, deed, play)
        elif not deed.move:
            _announce(play, fighter, f"{fighter.name} does not shoot.", events.NO_SHOT)
    fight.opener = None
    fight.round += 1
    end_fight_if_over(state, fight, play)


def end_fight_if_over(state: State, fight: Fight, play: Play) -> None:
    if len({fighter.side for fighter in fight.standing}) < 2:
        victors = [fighter.name for fighter in fight.standing]
        text = f"The fight is over, and won by {listed(victors)}."
        play.announce(text, events.END, actors=victors, weight=Weight.MAJOR)
        state.note_result(success=any(each.seat != REFEREE for each in fight.standing))
        close_fight(state, fight, play)


def close_fight(state: State, fight: Fight, play: Play) -> None:
    if stunned := [fighter.name for fighter in fight.fighters.values() if fighter.stun]:
        text = f"No longer stunned: {listed(stunned)}."
        play.announce(text, events.RECOVERED, targets=stunned)
    state.table.fight = None
    state.drop_sealed_orders()


def _announce(
    play: Play,
    fighter: Fighter,
    text: str,
    kind: str,
    target: str = "",
    weight: Weight = Weight.ROUTINE,
) -> None:
    """Tell everyone what a fighter does."""
    targets = [target] if target else []
    play.announce(
        text, kind, seat=fighter.seat, actors=[fighter.name], targets=targets, weight=weight
    )


def _initiative(state: State, fight: Fight, play: Play) -> list[Fighter]:
    rolls = {fighter.name: percentile(play) for fighter in fight.active}
    quick = [n for n in rolls if succeeds(rolls[n], state.characters[n].traits["vitality"])]
    quick.sort(key=lambda name: -rolls[name])
    acting = ", then ".join(f"{name} ({rolls[name]:02})" for name in quick) or "nobody"
    too_slow = [name for name in rolls if name not in quick]
    slow = listed([f"{name} ({rolls[name]:02})" for name in too_slow])
    text = f"Round {fight.round}. Initiative: {acting}."
    if slow:
        text += f" Too slow: {slow}."
    play.announce(text, events.INITIATIVE, actors=quick, targets=too_slow)
    return [fight.fighters[name] for name in quick]


def _move(state: State, fight: Fight, fighter: Fighter, deed: FightPlan, play: Play) -> None:
    start = fighter.at
    fighter.at = place_after(fight, fighter, state.characters[fighter.name].movement, deed)
    gap = gap_to_foes(fight, fighter.side, fighter.at)
    text = f"{fighter.name} {deed.move}s {metres(start, fighter.at):g} m"
    fighter.fled = deed.move == "retreat" and gap >= ESCAPE
    if fighter.fled:
        _announce(play, fighter, f"{text}, and gets away.", events.FLED, weight=Weight.MAJOR)
    else:
        _announce(play, fighter, f"{text}, to {gap:g} m from a foe.", events.FIGHTER_MOVED)


def _shoot(state: State, fight: Fight, fighter: Fighter, deed: FightPlan, play: Play) -> None:
    shooter = state.characters[fighter.name]
    target = fight.fighters[deed.target]
    arm = shooter.arms[fighter.drawn]
    gap = metres(fighter.at, target.at)
    chance = shot_chance(shooter, fighter.drawn, gap, moving=bool(deed.move))
    if chance is None:
        text = f"{fighter.name} cannot reach {target.name}, who is {gap:g} m away."
        _announce(play, fighter, text, events.NO_SHOT, target.name)
        return
    roll = percentile(play)
    shot = f"{fighter.name} attacks {target.name} with the {fighter.drawn}"
    if shooter.known:  # Otherwise the number would show a secret sheet.
        shot += f", needing under {chance:g}"
    if not succeeds(roll, chance):
        text = f"{shot}: a miss ({spell_roll(roll)})."
        _announce(play, fighter, text, events.FIGHTER_MISSED, target.name)
        return
    damage = d10s(play, arm.dice)
    victim = state.characters[target.name]
    if deed.stun:
        target.stun += damage
    else:
        target.wounds += damage
        _wound(victim, damage, fight.all_traits)
    target.out = target.stun >= endurance(victim, fight.all_traits)
    harm = f"{damage} {'stun' if deed.stun else 'damage'}"
    text = f"{shot}: a hit ({spell_roll(roll)}) for {harm}."
    _announce(play, fighter, text, events.FIGHTER_HIT, target.name, Weight.NOTABLE)
    if target.out:
        _announce(play, fighter, f"{target.name} is out.", events.OUT, target.name, Weight.MAJOR)


def _wound(character: Character, damage: float, all_traits: bool) -> None:
    for trait in _wounded(all_traits):
        taken = min(damage, character.traits[trait])
        character.traits[trait] = round(character.traits[trait] - taken, 1)
        damage -= taken
