"""What the acting seat can do next, a step at a time.

A function that offers a kind of order returns a list, which is empty if there is no such order.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import prod

from pbem.engine.choices import Choice
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP, INCHES, INFECTED
from pbem.games.infected.rules.jumping import landing_by, landings
from pbem.games.infected.rules.melee import can_attack
from pbem.games.infected.rules.moving import check_exit, cost_of, walkable
from pbem.games.infected.rules.odds import Odds, fire_odds, melee_odds
from pbem.games.infected.rules.placing import room_for
from pbem.games.infected.rules.readiness import (
    ATTACKING,
    FIRING,
    JUMPING,
    MOVING,
    THROWING,
    Action,
    enemies,
)
from pbem.games.infected.rules.shooting import can_shoot, check_throw, in_line_of_fire, needed
from pbem.games.infected.rules.tokens import spotted
from pbem.games.infected.view import View
from pbem.tabletop.choices import (
    SquareChoices,
    branch,
    group_choice,
    guns_note,
    join_notes,
    passes,
    percent,
    seldom,
    square_choice,
)
from pbem.tabletop.squares import Square, distance, square_name

NEAREST = "NEAREST"
NEAREST_BUG = "NEAREST BUG"
_NEAREST_LABELS = {NEAREST: "the nearest enemy", NEAREST_BUG: "the nearest bug"}
_ATTACKS = {
    "FIRE": (FIRING, "Fire at {target}", "FIRE {who} AT {target}"),
    "ATTACK": (ATTACKING, "Attack {target}", "ATTACK {target} WITH {who}"),
    "JUMP": (JUMPING, "Jump at {target}", "JUMP {who} ATTACK {target}"),
}
"""For each verb of attack: its action, its label and its order."""

_EFFECTS = {"dies": "kill", "is infected": "infect", "routs": "rout"}

PLACE_AUTO = Choice("PLACE", "Let the judge place the rest", "PLACE AUTO")
DONE = Choice("DONE", "Done", "DONE")


def choices(view: View) -> list[Choice]:
    """List the first steps of every order that the viewer can give now."""
    if view.viewer != view.acting:
        return []
    if not view.turn:
        return _setup(view)
    own = view.command(view.viewer)
    roots = [root for figure in own for root in figure_choices(view, figure)]
    roots += [root for target in view.figures.values() for root in fire_at(view, own, target)]
    for name, figures in groups(own).items():
        roots += move_toward(view, name, figures)
    roots += _move_group(view, own)
    for verb in _ATTACKS:
        for target in _NEAREST_LABELS:
            is_usual = _is_usual(view, own, verb, target)
            roots += seldom(attack_nearest(view, verb, target), not is_usual)
    return [*roots, DONE]


def usual_target(view: View) -> str:
    """Say which kind of NEAREST the viewer will mostly want."""
    return NEAREST_BUG if view.options.sweep and view.viewer != INFECTED else NEAREST


def _is_usual(view: View, own: Sequence[Figure], verb: str, target: str) -> bool:
    """Whether many turns need this attack on NEAREST. Troopers seldom fight hand to hand."""
    return target == usual_target(view) and (verb != "ATTACK" or any(it.is_bug for it in own))


def groups(figures: Sequence[Figure]) -> dict[str, list[Figure]]:
    """Map each word that orders several of these figures, such as Blue or ALL, to those figures."""
    found: dict[str, list[Figure]] = {}
    for figure in figures:
        found.setdefault(figure.group, []).append(figure)
    return found | {"ALL": list(figures)}


def _setup(view: View) -> list[Choice]:
    squads = groups(view.reserve)
    del squads["ALL"]
    roots = []
    for name, figures in (squads | {figure.name: [figure] for figure in view.reserve}).items():
        piece = "" if name in squads else name
        placing = branch("PLACE", f"Place {name}", starting_squares(view, name, figures), piece)
        roots += seldom(placing, name not in _usually_placed(view))
    return [*roots, PLACE_AUTO if view.unplaced else DONE]


def _usually_placed(view: View) -> list[str]:
    """Name what is next to place: a bug and a civilian for the Infected, and otherwise squads."""
    waiting = groups(view.unplaced)
    del waiting["ALL"]
    if view.viewer == INFECTED:
        return [figures[0].name for figures in waiting.values()]
    return list(waiting)


def starting_squares(view: View, who: str, figures: Sequence[Figure]) -> SquareChoices:
    """Offer the squares where these figures of the reserve, which `who` names, may be placed."""
    note = partial(_terrain_note, view)
    return SquareChoices.ending("PLACE", f"PLACE {who}", room_for(view, figures), note)


def figure_choices(view: View, figure: Figure) -> list[Choice]:
    """List a first step for each thing that this figure can do."""
    name = figure.name
    return [
        *leave(view, figure),
        *fire(view, figure),
        *attack(view, figure),
        *jump_at(view, figure),
        *branch("MOVE", f"Move {name}", reach(view, figure), name),
        *seldom(jump(view, figure)),
        *seldom(branch("SMOKE", f"Throw smoke with {name}", smoke(view, figure), name)),
        *seldom(move_toward(view, name, [figure])),
    ]


def _able(action: Action, figure: Figure) -> bool:
    return action.suits(figure) and passes(lambda: action.check_ready(figure))


def leave(view: View, figure: Figure) -> list[Choice]:
    if not (view.table.on_edge(figure.square) and passes(lambda: check_exit(view, figure))):
        return []
    name = figure.name
    note = "it must survive PetroCorp's next move"
    return [Choice("EXIT", f"Leave the table with {name}", f"EXIT {name}", name, note=note)]


def reach(view: View, figure: Figure) -> SquareChoices:
    """Offer the squares that a figure can walk to, with the cost and the danger of each."""
    inches = walkable(view, figure, figure.ap if _able(MOVING, figure) else 0)
    del inches[figure.square]
    warn = _warner(view, figure)
    foes = enemies(view, figure) if figure.gun else []

    def choice_at(square: Square) -> Choice:
        cost = cost_of(inches[square])
        shot = _best_shot(view, figure, square, foes) if figure.ap - cost >= AP.fire else ""
        order = f"MOVE {figure.name} {square_name(square)}"
        return warn(square_choice("MOVE", square, order, join_notes(f"{cost} AP", shot)))

    return SquareChoices(inches, choice_at)


def _best_shot(view: View, firer: Figure, start: Square, foes: Sequence[Figure]) -> str:
    """Say what the figure's best shot from a square would be, if it has one."""
    sight = view.sight
    moved = replace(firer, square=start)
    chances = {
        foe.name: fire_odds(view, firer, start, foe).get("dies", 0)
        for foe in foes
        if in_line_of_fire(sight, moved, foe.square)
    }
    best = max(chances, key=chances.__getitem__, default="")
    return best and f"then {percent(chances[best])} to kill {best}"


def move_toward(view: View, who: str, figures: Sequence[Figure]) -> list[Choice]:
    """Offer MOVE TOWARD for these figures, which `who` names."""
    if not any(_able(MOVING, figure) for figure in figures):
        return []

    def goals() -> list[Choice]:
        goal = partial(toward, who, figures)
        steps = [goal(target, label.capitalize()) for target, label in _NEAREST_LABELS.items()]
        steps += [
            replace(goal(other.name, other.name), piece=other.name)
            for other in view.figures.values()
            if other not in figures
        ]
        return [*steps, *branch("MOVE", "A square", toward_squares(view, who, figures))]

    piece = who if who in view.figures else ""
    return [Choice("MOVE", f"Move {who} toward…", piece=piece, then=goals)]


def _move_group(view: View, own: Sequence[Figure]) -> list[Choice]:
    def finish(picked: Sequence[str]) -> Choice:
        [goals] = move_toward(view, " ".join(picked), [view.figures[name] for name in picked])
        return replace(goals, label="Toward…", piece="")

    movers = [figure.name for figure in own if _able(MOVING, figure)]
    return group_choice("MOVE", "Move a group toward…", movers, finish)


def toward_squares(view: View, who: str, figures: Sequence[Figure]) -> SquareChoices:
    def choice_at(square: Square) -> Choice:
        name = square_name(square)
        return toward(who, figures, name, name, place=name)

    return SquareChoices(view.table.squares, choice_at)


def toward(who: str, figures: Sequence[Figure], goal: str, label: str, place: str = "") -> Choice:
    """Make the step that picks the goal of a MOVE TOWARD. Its steps are the AP to keep."""

    def keeps() -> list[Choice]:
        return [keeping(move, ap) for ap in range(1, max(figure.ap for figure in figures))]

    move = Choice("MOVE", label, f"MOVE {who} TOWARD {goal}", place=place, then=keeps)
    return move


def keeping(move: Choice, ap: int) -> Choice:
    """Make the step that saves some AP on a MOVE TOWARD."""
    uses = {AP.melee: "for one attack in melee", AP.fire: "to fire or jump once"}
    order = f"{move.order} KEEP {ap}"
    return Choice("MOVE", f"Keep {ap} AP", order, note=uses.get(ap, ""), seldom=ap not in uses)


def fire(view: View, figure: Figure) -> list[Choice]:
    if not _able(FIRING, figure):
        return []
    steps = []
    for target in _figures_that(view, figure, partial(can_shoot, view, figure)):
        order = f"FIRE {figure.name} AT {target.name}"
        steps.append(_target_choice("FIRE", target, order, fire_note(view, figure, target)))
    return branch("FIRE", f"Fire with {figure.name}", steps, figure.name)


def fire_at(view: View, own: Sequence[Figure], target: Figure) -> list[Choice]:
    """Offer a target, and then who fires at it: all who can, or one of them."""
    firers = [each for each in own if _able(FIRING, each) and can_shoot(view, each, target)]
    if not firers:
        return []

    def steps() -> list[Choice]:
        found = []
        for firer in firers:
            order = f"FIRE {firer.name} AT {target.name}"
            note = fire_note(view, firer, target)
            found.append(Choice("FIRE", firer.name, order, firer.name, note=note))
        if len(firers) > 1:
            kills = (fire_odds(view, it, it.square, target).get("dies", 0) for it in firers)
            note = _chances({"dies": 1 - prod(1 - chance for chance in kills)}, target)
            order = f"FIRE {' '.join(it.name for it in firers)} AT {target.name}"
            found.insert(0, Choice("FIRE", f"All {len(firers)} who can", order, note=note))
        return found

    root = Choice("FIRE", f"Fire at {target.name}", piece=target.name, then=steps, mark="attack")
    return seldom([root], target.is_civilian)


def fire_note(view: View, firer: Figure, target: Figure) -> str:
    start = firer.square
    odds = _chances(fire_odds(view, firer, start, target), target)
    need = needed(view, firer, start, target)
    return f'{distance(start, target.square)}", hits on {need}+, {odds}'


def melee_note(attacker: Figure, target: Figure) -> str:
    odds = _chances(melee_odds(attacker, target), target)
    return f'{distance(attacker.square, target.square)}", {odds}'


def attack(view: View, figure: Figure) -> list[Choice]:
    if not _able(ATTACKING, figure):
        return []
    steps = []
    for target in _figures_that(view, figure, partial(can_attack, view, figure, figure.square)):
        order = f"ATTACK {target.name} WITH {figure.name}"
        steps.append(_target_choice("ATTACK", target, order, melee_note(figure, target)))
    return branch("ATTACK", f"Attack with {figure.name}", steps, figure.name)


def jump_at(view: View, bug: Figure) -> list[Choice]:
    """Offer the enemies that a bug can attack by a jump. The judge picks where it lands."""
    steps = [
        _target_choice("JUMP", foe, f"JUMP {bug.name} ATTACK {foe.name}", melee_note(bug, foe))
        for foe in (enemies(view, bug) if _able(JUMPING, bug) else ())
        if landing_by(view, bug.square, foe)
    ]
    return branch("JUMP", f"Jump and attack with {bug.name}", steps, bug.name)


def jump(view: View, figure: Figure) -> list[Choice]:
    if not _able(JUMPING, figure):
        return []
    return branch("JUMP", f"Jump with {figure.name}", jump_squares(view, figure), figure.name)


def jump_squares(view: View, bug: Figure) -> SquareChoices:
    """Offer the squares that a bug can land on, and then whom it can attack from each."""
    warn = _warner(view, bug)

    def choice_at(square: Square) -> Choice:
        order = f"JUMP {bug.name} {square_name(square)}"

        def attacks() -> list[Choice]:
            return [
                _target_choice("JUMP", each, f"{order} ATTACK {each.name}", melee_note(bug, each))
                for each in _figures_that(view, bug, partial(can_attack, view, bug, square))
            ]

        return warn(square_choice("JUMP", square, order, then=attacks))

    return SquareChoices(landings(view, bug), choice_at)


def smoke(view: View, figure: Figure) -> SquareChoices:
    """Offer the squares that a figure can throw smoke at."""
    near = view.table.within(figure.square, INCHES.throw) if _able(THROWING, figure) else ()

    def allowed(square: Square) -> bool:
        return passes(lambda: check_throw(view, figure, square))

    return SquareChoices.ending("SMOKE", f"SMOKE {figure.name}", near, allowed=allowed)


def attack_nearest(view: View, verb: str, target: str) -> list[Choice]:
    """Offer an attack on NEAREST, and then who makes it.

    It is offered with no target in reach too, because an earlier move may bring one.
    """
    action, label, order = _ATTACKS[verb]
    able = [figure for figure in view.command(view.viewer) if _able(action, figure)]
    if not able:
        return []
    names = dict.fromkeys(groups(able), "") | {figure.name: figure.name for figure in able}
    steps = [
        Choice(verb, who, order.format(who=who, target=target), piece)
        for who, piece in names.items()
    ]
    return branch(verb, label.format(target=_NEAREST_LABELS[target]), steps)


def _figures_that(view: View, figure: Figure, test: Callable[[Figure], bool]) -> list[Figure]:
    """List the figures that pass a test, nearest to `figure` first, and known civilians last."""

    def rank(other: Figure) -> tuple[bool, int, Square]:
        return other.is_civilian, distance(figure.square, other.square), other.square

    return sorted(filter(test, view.figures.values()), key=rank)


def _target_choice(verb: str, target: Figure, order: str, note: str) -> Choice:
    if target.is_civilian:
        note = join_notes(note, "a civilian")
    place = square_name(target.square)
    return Choice(verb, target.name, order, target.name, place, note, mark="attack")


def _chances(odds: Odds, target: Figure) -> str:
    said = ", ".join(f"{percent(chance)} to {_EFFECTS[effect]}" for effect, chance in odds.items())
    unknown = " if it is a bug" if target.role == "token" else ""
    return f"{said or 'no chance to kill'}{unknown}"


def _terrain_note(view: View, square: Square) -> str:
    return "cover" if view.table.cover(square) else ""


def _warner(view: View, figure: Figure) -> Callable[[Choice], Choice]:
    """Return a function that adds to the choice of a square how safe the figure would be there."""
    gunmen = [enemy for enemy in enemies(view, figure) if enemy.gun]
    sight = view.sight

    def warn(choice: Choice) -> Choice:
        square = int(choice.place)
        guns = sum(in_line_of_fire(sight, gunman, square) for gunman in gunmen)
        danger = join_notes(
            "seen there" if figure.hidden and spotted(view, figure, [square]) else "",
            guns_note(guns),
        )
        note = join_notes(choice.note, _terrain_note(view, square), danger)
        return replace(choice, note=note, mark="risk" if danger else "")

    return warn
