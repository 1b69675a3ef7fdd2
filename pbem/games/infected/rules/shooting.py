"""Rule 2.3: fire. Rule 2.2: smoke."""

from dataclasses import replace

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.infected.events import SMOKE
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP, INCHES, ROLLS, Weapon
from pbem.games.infected.rules.readiness import THROWING, check_foe, enemies, is_foe
from pbem.games.infected.rules.wounds import Effect, Fight, effect_of, wound_roll
from pbem.games.infected.state import Cloud, State
from pbem.tabletop.events import FIRE, places
from pbem.tabletop.naming import check_on_table
from pbem.tabletop.sight import Sight
from pbem.tabletop.squares import Square, distance, square_name


def unarmed(figure: Figure) -> Refused:
    rule, legal = ("3.1", "Bugs ATTACK and JUMP.") if figure.is_bug else ("1.2", "It may MOVE.")
    return Refused(f"{figure.name} has no gun.", rule, legal)


def gun_of(figure: Figure) -> Weapon:
    if figure.gun is None:
        raise unarmed(figure)
    return figure.gun


def loaded_gun(state: State, figure: Figure) -> Weapon:
    """Return a figure's gun, with this game's firepower added to its damage."""
    gun = gun_of(figure)
    return replace(gun, plus=gun.plus + state.options.firepower)


def needed(state: State, firer: Figure, start: Square, target: Figure) -> int:
    """Return the lowest roll that hits a target within range."""
    inches = distance(start, target.square)
    band = sum(inches > limit for limit in gun_of(firer).ranges[:-1])
    bonus = firer.grade.quality + ROLLS.range_bonus[band]
    cover = ROLLS.cover if state.table.cover(target.square) else 0
    return max(1, min(6, ROLLS.hit - bonus + cover))


def in_line_of_fire(sight: Sight, firer: Figure, square: Square) -> bool:
    """Whether a square is in the firer's range and sight."""
    in_range = distance(firer.square, square) <= gun_of(firer).reach
    return in_range and sight.sees(firer.square, square)


def can_shoot(state: State, firer: Figure, target: Figure) -> bool:
    return is_foe(firer, target) and in_line_of_fire(state.sight, firer, target.square)


def targets(state: State, firer: Figure, bugs_only: bool = False) -> list[Figure]:
    """List the enemies that a figure can shoot, nearest first."""
    return [enemy for enemy in enemies(state, firer, bugs_only) if can_shoot(state, firer, enemy)]


def check_shot(state: State, firer: Figure, target: Figure) -> None:
    if can_shoot(state, firer, target):
        return
    check_foe(firer, target)
    if state.sight.sees(firer.square, target.square):
        inches = distance(firer.square, target.square)
        reach = gun_of(firer).reach
        reason = f"{target.name} is {inches} inches away, and {firer.name}'s range is {reach}."
        rule = "2.3"
    else:
        reason = f"{firer.name} at {square_name(firer.square)} cannot see {target.name}."
        rule = "2.2"
    others = listed((each.name for each in targets(state, firer)), "or")
    closer = f"MOVE {firer.name} TOWARD {target.name} KEEP {AP.fire} gets closer."
    legal = f"It can fire at {others}." if others else closer
    raise Refused(reason, rule, legal, [firer.name, target.name])


def fire(state: State, firer: Figure, target: Figure, play: Play) -> None:
    """Roll the shots one by one, and stop when one has an effect."""
    gun = loaded_gun(state, firer)
    need = needed(state, firer, firer.square, target)
    firer.ap -= AP.fire
    wounds: list[int] = []
    effect: Effect = ""
    for _ in range(gun.rate):
        if not effect and play.roll() >= need:
            wounds.append(wound_roll(gun, target, play))
            effect = effect_of(wounds[-1], firer, target)
    shot = f'{target.name} ({distance(firer.square, target.square)}", {need}+)'
    text = f"{firer.name} misses {shot}."
    if wounds:
        text = f"{firer.name} hits {shot}: wound {listed(map(str, wounds))}."
    Fight(state, play, firer, target).resolve(FIRE, text, effect)


def check_throw(state: State, thrower: Figure, square: Square) -> None:
    name = thrower.name
    if not THROWING.suits(thrower):
        legal = "One bodyguard carries it, and throws it once a game."
        raise Refused(f"{name} has no smoke.", "2.2", legal)
    THROWING.check_ready(thrower)
    check_on_table(state.table, square)
    if (inches := distance(thrower.square, square)) > INCHES.throw:
        legal = f"Choose a square within {INCHES.throw} of {square_name(thrower.square)}."
        raise Refused(
            f"{square_name(square)} is {inches} inches from {name}.", "2.2", legal, [name]
        )


def throw_smoke(state: State, thrower: Figure, square: Square, play: Play) -> None:
    check_throw(state, thrower, square)
    name = thrower.name
    thrower.ap -= AP.smoke
    thrower.thrown = True
    state.clouds.append(Cloud(square, thrower.side, state.turn + 1))
    text = f"{name} throws smoke at {square_name(square)}."
    line = places(thrower.square, square)
    play.announce(text, SMOKE, line, seat=thrower.seat, actors=[name], weight=Weight.NOTABLE)
