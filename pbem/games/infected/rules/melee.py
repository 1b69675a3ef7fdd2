"""Rule 2.4: hand to hand, on foot or at the end of a jump."""

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP, FORCES
from pbem.games.infected.rules.jumping import jump, landing_by
from pbem.games.infected.rules.readiness import check_foe, enemies, is_foe
from pbem.games.infected.rules.tokens import reveal
from pbem.games.infected.rules.wounds import Fight, effect_of, wound_roll
from pbem.games.infected.state import State
from pbem.tabletop.events import MELEE
from pbem.tabletop.squares import Square, square_name


def in_contact(state: State, figure: Figure, at: Square, bugs_only: bool = False) -> list[Figure]:
    touches = state.sight.in_contact
    near = [each for each in enemies(state, figure, bugs_only) if touches(at, each.square)]
    return sorted(near, key=lambda each: each.square)


def target_within_a_jump(
    state: State, bug: Figure, start: Square, bugs_only: bool = False
) -> tuple[Figure, Square] | None:
    for enemy in enemies(state, bug, bugs_only):
        if landing := landing_by(state, start, enemy):
            return enemy, landing
    return None


def can_attack(state: State, attacker: Figure, at: Square, target: Figure) -> bool:
    """Whether the target is a foe that the attacker would be in contact with at this square."""
    return is_foe(attacker, target) and state.sight.in_contact(at, target.square)


def check_contact(state: State, attacker: Figure, at: Square, target: Figure) -> None:
    check_foe(attacker, target)
    if not can_attack(state, attacker, at, target):
        name = attacker.name
        enemy = target.name
        legal = f"First MOVE {name} TOWARD {enemy} KEEP {AP.melee}."
        if attacker.is_bug and (landing := landing_by(state, attacker.square, target)):
            legal = f"Try JUMP {name} {square_name(landing)} ATTACK {enemy}."
        there = square_name(target.square)
        reason = f"At {square_name(at)}, {name} is not in contact with {enemy} at {there}."
        raise Refused(reason, "2.2", legal, [name, enemy])


def attack(state: State, attacker: Figure, target: Figure, play: Play) -> None:
    attacker.ap -= AP.melee
    _strike(state, attacker, target, play)


def jump_and_attack(
    state: State, bug: Figure, landing: Square, target: Figure | None, play: Play
) -> None:
    jump(state, bug, landing, play)
    if target:
        _strike(state, bug, target, play)


def _strike(state: State, attacker: Figure, target: Figure, play: Play) -> None:
    reveal(state, [attacker, target], play)
    fight = Fight(state, play, attacker, target)
    blow = play.roll() + attacker.grade.quality
    defence = play.roll() + target.grade.quality
    exchange = f"{target.name} in melee ({blow} against {defence})"
    if blow < defence:
        fight.resolve(MELEE, f"{attacker.name} misses {exchange}.", "")
        return
    wound = wound_roll(FORCES.blades[attacker.kit.blade], target, play)
    text = f"{attacker.name} hits {exchange}: wound {wound}."
    fight.resolve(MELEE, text, effect_of(wound, attacker, target))
