"""A report's examples: a few of the reader's choices, ready to copy."""

from collections.abc import Iterator

from pbem.engine.choices import Choice, complete_choices
from pbem.engine.report import Block, Example, Examples, Paragraph, Section, Tip
from pbem.engine.wording import listed
from pbem.games.infected import choices
from pbem.games.infected.choices import DONE, NEAREST, PLACE_AUTO
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP, INCHES, PETROCORP, ROLLS
from pbem.games.infected.rules.placing import zone
from pbem.games.infected.rules.readiness import enemies
from pbem.games.infected.view import View
from pbem.tabletop.choices import button, example

_COSTS = Paragraph(
    f"{INCHES.stride} inches cost 1 AP, and double in rubble. FIRE costs {AP.fire}, "
    f"ATTACK {AP.melee} and JUMP {AP.jump}. Orders run as written; write one twice to do it twice. "
    f"A wound of {ROLLS.human_toughness} kills a human, and {ROLLS.bug_toughness} a bug; "
    "wounds do not add up.",
    "quiet",
)
_SQUAD_TIP = Tip(
    "An order may name one figure, several, a squad or ALL, and skips any that cannot obey. An "
    "order with TOWARD or NEAREST is not refused if nobody can obey it. Leave out DONE to see the "
    "dice before you spend the rest of your AP.",
    on_board="To see the dice before you spend the rest of your AP, press Play without End turn.",
)


def your_orders(view: View) -> Section:
    blocks = _in_play(view) if view.turn else _in_setup(view)
    return Section("Your orders", blocks)


def _in_setup(view: View) -> tuple[Block, ...]:
    if not view.unplaced:
        done = button(DONE, "shows your figures to the others")
        return Paragraph("All are placed. To move one, PLACE it again."), Examples((done,))
    first = view.unplaced[0]
    squad = choices.groups(view.reserve)[first.group]
    for_squad = choices.starting_squares(view, first.group, squad).nearest(view.table.centre)
    for_one = choices.starting_squares(view, first.name, [first])[0]
    lines = (
        Example(for_squad.order, "lines them up around that square"),
        Example(for_one.order, "places or moves one figure"),
        button(PLACE_AUTO, "places the rest; write DONE below it"),
    )
    still = listed(figure.name for figure in view.unplaced)
    where = f"Set up {zone(view, view.viewer)[1]}, then send DONE. Still to place: {still}."
    return Paragraph(where), Examples(lines)


def _in_play(view: View) -> tuple[Block, ...]:
    own = view.command(view.viewer)
    lines = []
    for examples_for in (_exit, _fire, _attack, _jump, _smoke, _walk):
        lines += next(filter(None, (list(examples_for(view, figure)) for figure in own)), [])
    lines += [*_for_squads(view, own), button(DONE, "ends your turn")]
    return Examples(tuple(lines)), _COSTS, _SQUAD_TIP


def _exit(view: View, figure: Figure) -> Iterator[Example]:
    return map(example, choices.leave(view, figure))


def _on_enemies(view: View, figure: Figure, roots: list[Choice]) -> Iterator[Example]:
    """Yield the choice that attacks the nearest enemy, if any attacks one."""
    by_target: dict[str, Choice] = {}
    for choice in complete_choices(roots):
        by_target.setdefault(choice.piece, choice)
    nearest = [enemy.name for enemy in enemies(view, figure) if enemy.name in by_target]
    return (example(by_target[name]) for name in nearest[:1])


def _fire(view: View, figure: Figure) -> Iterator[Example]:
    return _on_enemies(view, figure, choices.fire(view, figure))


def _attack(view: View, figure: Figure) -> Iterator[Example]:
    return _on_enemies(view, figure, choices.attack(view, figure))


def _jump(view: View, figure: Figure) -> Iterator[Example]:
    return _on_enemies(view, figure, choices.jump_at(view, figure))


def _smoke(view: View, figure: Figure) -> Iterator[Example]:
    if throws := choices.smoke(view, figure):
        yield Example(throws.nearest(figure.square).order, f"or up to {INCHES.throw} inches away")


def _walk(view: View, figure: Figure) -> Iterator[Example]:
    if squares := choices.reach(view, figure):
        yield Example(squares.nearest(figure.square).order, "or any square that its AP will reach")


def _for_squads(view: View, own: list[Figure]) -> Iterator[Example]:
    if gunmen := [figure for figure in own if figure.gun and figure.ap > AP.fire]:
        squad = gunmen[0].squad
        target = choices.usual_target(view)
        yield _advance(view, squad, target, AP.fire, "saves enough AP to fire")
        who = "ALL" if view.viewer == PETROCORP else squad
        yield _attack_nearest(view, "FIRE", who, target, "everyone who has a shot")
    if any(figure.is_bug and figure.ap > AP.jump for figure in own):
        yield _advance(view, "Bugs", NEAREST, AP.jump, "saves enough AP to jump")
        yield _attack_nearest(view, "JUMP", "Bugs", NEAREST, "the judge picks where they land")


def _advance(view: View, squad: str, target: str, keep: int, note: str) -> Example:
    figures = choices.groups(view.command(view.viewer))[squad]
    move = choices.toward(squad, figures, target, target)
    return Example(choices.keeping(move, keep).order, note)


def _attack_nearest(view: View, verb: str, who: str, target: str, note: str) -> Example:
    [root] = choices.attack_nearest(view, verb, target)
    return next(Example(step.order, note) for step in root.steps() if step.label == who)
