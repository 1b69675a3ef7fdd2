"""What a seat can do next, a step at a time.

A function that offers a kind of order returns a list, which is empty if there is no such order.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count

from pbem.engine.choices import Choice
from pbem.engine.wording import counted
from pbem.games.robot_factory.board import (
    COLOURS,
    FACTORY,
    OWN_STEPS,
    SEATS,
    Board,
    Step,
    Unit,
)
from pbem.games.robot_factory.figures import FOR_SALE, KINDS, NUMBERS, cost, count_kinds
from pbem.games.robot_factory.rules import actions, armies, combat, deployment, readiness, robots
from pbem.games.robot_factory.rules.movement import Marcher
from pbem.games.robot_factory.rules.readiness import ROBOTS
from pbem.games.robot_factory.state import ALL, ASK, AUTO, NONE, Army
from pbem.games.robot_factory.view import View
from pbem.games.robot_factory.zones import NEAR
from pbem.tabletop.choices import (
    SquareChoices,
    branch,
    given,
    group_choice,
    guns_note,
    join_notes,
    passes,
    percent,
    seldom,
    square_choice,
)
from pbem.tabletop.squares import Square, distance, square_name

ARMY_AUTO = Choice("ARMY", "Let the judge buy the rest", "ARMY AUTO")
PLACE_AUTO = Choice("PLACE", "Let the judge place the rest", "PLACE AUTO")
DONE = Choice("DONE", "Done", "DONE")


def choices(view: View) -> list[Choice]:
    """List the first steps of every order that the viewer can give now."""
    board = view.board
    seat = view.viewer
    if seat not in SEATS or board.outcome:
        return []
    owed = _owed(view) if seat in board.owing else []
    return [
        *owed,
        *seldom([hold(board, seat)], not board.asks(seat, "hold")),
        *seldom([build_auto(board, seat)], not board.asks(seat, "build")),
        *seldom(_ranges(board, seat)),
    ]


def _owed(view: View) -> list[Choice]:
    board = view.board
    seat = view.viewer
    if board.step == "lists":
        return _army_list(view)
    if board.step == "deploy":
        return _deployment(board, seat)
    if board.step == "build":
        return branch("BUILD", "Place the new robots", build_squares(board))
    return _turn(board, seat) if board.step in OWN_STEPS else []


def _army_list(view: View) -> list[Choice]:
    army = view.secrets[view.viewer].army
    roots = buy(view)
    for name, _ in army:
        roots += seldom(branch("SQUAD", f"Change {name}", _counts(army, name, view.board.points)))
        roots.append(Choice("SQUAD", f"Drop {name}", f"SQUAD {name} NONE", seldom=True))
    auto = seldom([ARMY_AUTO], bool(army) and not buy(view))
    return [*roots, *auto, DONE] if army else [*roots, *auto]


def buy(view: View) -> list[Choice]:
    """Offer a new squad, under the first free name. The steps count each kind of figure in turn."""
    army = view.secrets[view.viewer].army
    numbered = (name for number in count(1) if (name := f"S{number}") not in dict(army))
    name = next(chain(armies.free_names(army, view.viewer), numbered))
    left = view.board.points - armies.value(army)
    note = f"{left} points left. {' '.join(map(_describe, FOR_SALE))}"
    roots = branch("SQUAD", "Buy a squad", _counts(army, name, view.board.points))
    return [replace(root, note=note) for root in roots]


def _describe(name: str) -> str:
    kind = KINDS[name]
    weapon = f'{counted(kind.shots, "shot")} of strength {kind.strength} to {kind.range}"'
    return f"{name}: {kind.points} points, {weapon}."


def _counts(army: Army, name: str, points: int, chosen: tuple[int, ...] = ()) -> list[Choice]:
    """Offer how many figures of the next kind to buy, after the counts already chosen."""
    kind = FOR_SALE[len(chosen)]
    steps = []
    for number in range(NUMBERS.largest_squad - sum(chosen) + 1):
        numbers = (*chosen, number)
        label = counted(number, kind)
        if len(numbers) < len(FOR_SALE):
            steps += branch("SQUAD", label, _counts(army, name, points, numbers))
            continue
        counts = dict(zip(FOR_SALE, numbers, strict=True))
        if passes(partial(armies.with_squad, army, name, counts, points)):
            kinds = list(Counter(counts).elements())
            order = f"SQUAD {name} {count_kinds(kinds)}"
            steps.append(Choice("SQUAD", label, order, note=f"{cost(kinds)} points"))
    return steps


def _deployment(board: Board, seat: str) -> list[Choice]:
    roots = []
    for squad in board.units_of(seat):
        squares = starting_squares(board, squad)
        placing = branch("PLACE", f"Place {squad.name}", squares, squad.title)
        roots += seldom(placing, bool(squad.figures))
    placing = branch("OBJECTIVE", "Place your objective", objective_squares(board, seat))
    roots += seldom(placing, seat in board.objectives)
    deployed = passes(lambda: deployment.check_deployed(board, seat))
    return [*roots, DONE if deployed else PLACE_AUTO]


def starting_squares(board: Board, squad: Unit) -> SquareChoices:
    """Offer the squares that a squad can be lined up around."""
    free = deployment.free_ground(board, squad)
    return SquareChoices.ending(
        "PLACE",
        f"PLACE {squad.name}",
        deployment.open_zone(board, squad.owner),
        partial(_square_note, board),
        allowed=lambda square: bool(deployment.formation(board, squad, square, free)),
    )


def objective_squares(board: Board, seat: str) -> SquareChoices:
    return SquareChoices.ending("OBJECTIVE", "OBJECTIVE", deployment.open_zone(board, seat))


def hold(board: Board, seat: str) -> Choice:
    """Offer HOLD: the answer if the seat is being asked, and otherwise the standing order."""
    asked = board.asks(seat, "hold")

    def steps() -> list[Choice]:
        every = [_hold(label, [word], asked) for label, word in (("All", ALL), ("None", NONE))]
        names = robots.nameable(board, asked)
        ask = Choice("HOLD", "Ask me each time", f"HOLD {ASK}", seldom=asked)
        return [*every, *_hold_robots(names, [], asked), ask]

    return Choice("HOLD", "Hold robots" if asked else "Standing order to hold robots", then=steps)


def _hold(label: str, words: list[str], asked: bool) -> Choice:
    order = f"HOLD {' '.join(words)}"
    return Choice("HOLD", label, order, then=lambda: _always("HOLD", order, asked))


def _hold_robots(names: list[str], chosen: list[str], asked: bool) -> list[Choice]:
    """Offer one more robot to hold."""

    def choice(name: str) -> Choice:
        held = [*chosen, name]
        order = f"HOLD {' '.join(held)}"

        def steps() -> list[Choice]:
            return [*_hold_robots(names, held, asked), *_always("HOLD", order, asked)]

        return Choice("HOLD", name, order, piece=name, then=steps)

    return [choice(name) for name in names if name not in chosen]


def _always(verb: str, order: str, asked: bool) -> list[Choice]:
    """Offer to make an answer the standing order too."""
    return [Choice(verb, "Always", f"{order} ALWAYS", note="not asked again")] if asked else []


def build_auto(board: Board, seat: str) -> Choice:
    """Offer BUILD AUTO and BUILD ASK."""
    asked = board.asks(seat, "build")
    order = f"BUILD {AUTO}"
    always = partial(_always, "BUILD", order, asked)
    steps = [
        Choice("BUILD", "The judge places them", order, note="near the other army", then=always),
        Choice("BUILD", "Ask me each time", f"BUILD {ASK}", seldom=asked),
    ]
    label = "Let the judge place robots" if asked else "Standing order for new robots"
    return Choice("BUILD", label, then=given(steps))


def build_squares(board: Board, chosen: tuple[Square, ...] = ()) -> SquareChoices:
    """Offer a square for the next new robot. The order is complete with the last robot."""
    last = len(chosen) + 1 == robots.due(board)

    def choice_at(square: Square) -> Choice:
        squares = (*chosen, square)
        note = _square_note(board, square)
        if last:
            order = f"BUILD {' '.join(map(square_name, squares))}"
            return square_choice("BUILD", square, order, note)
        return square_choice("BUILD", square, "", note, partial(build_squares, board, squares))

    return SquareChoices(robots.free_yard(board).difference(chosen), choice_at)


def _ranges(board: Board, seat: str) -> list[Choice]:
    steps = [
        Choice("RANGES", squad.name, f"RANGES {squad.name}", squad.title)
        for squad in board.standing(seat)
    ]
    return branch("RANGES", "List what a squad sees", steps)


def ready(board: Board, seat: str, step: Step) -> list[Unit]:
    """List the squads that may still take this step of the seat's turn."""
    return readiness.ready_squads(board, seat, step) if step in readiness.open_steps(board) else []


def _turn(board: Board, seat: str) -> list[Choice]:
    roots = []
    movers = ready(board, seat, "move")
    for squad in movers:
        roots += branch("MOVE", f"Move {squad.name}", reach(board, squad), squad.title)
        goals = partial(_goals, board, seat, squad.name)
        label = f"Move {squad.name} toward…"
        roots.append(Choice("MOVE", label, piece=squad.title, then=goals, seldom=True))
    roots += _move_all(board, seat, movers)
    roots += _move_group(board, seat, movers)
    volleys = {squad.title: fire(board, squad) for squad in ready(board, seat, "fire")}
    for squad in ready(board, seat, "fire"):
        roots += branch("FIRE", f"Fire with {squad.name}", volleys[squad.title], squad.title)
    roots += _by_target(volleys)
    roots += branch("FIRE", "Fire at the nearest enemy", fire_at_nearest(board, seat))
    for squad in ready(board, seat, "assault"):
        label = f"Assault with {squad.name}"
        roots += branch("ASSAULT", label, assault(board, squad), squad.title)
    return [*roots, DONE]


def _move_all(board: Board, seat: str, movers: Sequence[Unit]) -> list[Choice]:
    """Offer to move every squad. Usually the one that guards the seat's objective should stay."""
    if not movers:
        return []
    every = Choice("MOVE", "Move every squad toward…", then=partial(_goals, board, seat, ALL))
    home = board.objectives[seat]
    guard = min(movers, key=lambda squad: squad.range_to(home))
    if len(movers) == 1 or guard.range_to(home) > NEAR:
        return [every]
    label = f"Move all but {guard.name} toward…"
    goals = partial(_goals, board, seat, f"{ALL} EXCEPT {guard.name}")
    note = f"{guard.name} guards your objective"
    return [Choice("MOVE", label, note=note, then=goals), *seldom([every])]


def _move_group(board: Board, seat: str, movers: Sequence[Unit]) -> list[Choice]:
    """Offer to move some of the squads. The order names those that stay."""

    def finish(picked: Sequence[str]) -> Choice:
        staying = [squad.name for squad in movers if squad.title not in picked]
        who = " ".join([ALL, "EXCEPT", *staying]) if staying else ALL
        return Choice("MOVE", "Toward…", then=partial(_goals, board, seat, who))

    return group_choice("MOVE", "Move a group toward…", [each.title for each in movers], finish)


def _by_target(volleys: Mapping[str, Sequence[Choice]]) -> list[Choice]:
    """Offer each squad's volleys the other way round: a target, and then who fires at it."""
    firers: dict[str, list[Choice]] = {}
    for title, steps in volleys.items():
        for step in (each for each in steps if each.piece):
            firer = Choice("FIRE", title, step.order, title, note=step.note)
            firers.setdefault(step.piece, []).append(firer)
    return [
        replace(root, mark="attack")
        for target, steps in firers.items()
        for root in branch("FIRE", f"Fire at {target}", steps, target)
    ]


def reach(board: Board, squad: Unit) -> SquareChoices:
    """Offer the squares that a squad can move to with all its figures keeping up."""
    marcher = Marcher(board, squad, NUMBERS.move)

    def choice_at(square: Square) -> Choice:
        guns = _guns_on(board, marcher.foes, square)
        note = join_notes(_square_note(board, square), guns_note(guns))
        choice = square_choice("MOVE", square, f"MOVE {squad.name} {square_name(square)}", note)
        is_risky = guns >= len(squad.figures) and not board.table.cover(square)
        return replace(choice, mark="risk") if is_risky else choice

    return SquareChoices(
        # Squares near a figure come first, since the whole squad is most likely to reach those.
        dict.fromkeys(chain.from_iterable(marcher.reaches.values())),
        choice_at,
        allowed=lambda square: marcher.together_to(square) is not None,
    )


def _guns_on(board: Board, foes: dict[Square, Unit], square: Square) -> int:
    """Count the enemy figures and robots that have a square in range and sight."""
    sees = board.table.sight.sees
    return sum(
        distance(at, square) <= KINDS[unit.figures[at]].range and sees(at, square)
        for at, unit in foes.items()
    )


def _goals(board: Board, seat: str, who: str) -> list[Choice]:
    start = f"MOVE {who} TOWARD"
    return [
        Choice("MOVE", "The factory", f"{start} FACTORY"),
        *(
            Choice("MOVE", f"{COLOURS[owner]}'s objective", f"{start} {square_name(square)}")
            for owner, square in board.objectives.items()
            if owner != FACTORY
        ),
        Choice("MOVE", "The nearest enemy", f"{start} NEAREST"),
        *(_unit_choice("MOVE", unit, f"{start} {unit.title}") for unit in board.enemies(seat)),
        *branch("MOVE", "A square", toward_squares(board, who)),
    ]


def toward_squares(board: Board, who: str) -> SquareChoices:
    return SquareChoices.ending("MOVE", f"MOVE {who} TOWARD", board.table.squares)


def fire(board: Board, squad: Unit) -> list[Choice]:
    """Offer each target that a squad can fire at, nearest first."""
    start = f"FIRE {squad.name} AT"
    steps = []
    if board.mob and (note := _fire_note(board, squad, board.robots)):
        steps.append(Choice("FIRE", "All the robots", f"{start} {ROBOTS}", note=note))
    enemies = sorted(board.enemies(squad.owner), key=lambda unit: squad.range_to(unit.middle))
    for unit in enemies:
        if note := _fire_note(board, squad, [unit]):
            steps.append(_unit_choice("FIRE", unit, f"{start} {unit.title}", note))
    return steps


def _fire_note(board: Board, squad: Unit, units: list[Unit]) -> str:
    """Say what a volley at these units would do, or nothing if no figure can fire."""
    targets = combat.figures_of(units)
    aims = combat.shooters(board, squad, targets)
    if not aims:
        return ""
    inches = min(distance(*aim) for aim in aims.items())
    odds = combat.volley_odds(board, squad, aims, targets)
    return f'{inches}", {len(aims)} can fire, {_chances(odds, len(targets))}'


def _assault_note(squad: Unit, target: Unit) -> str:
    inches = min(map(squad.range_to, target.figures))
    dealt = _chances(combat.blow_odds(squad, target), len(target.figures))
    return f'{inches}", {dealt}; you lose about {combat.blow_odds(target, squad).kills:.1f}'


def _chances(odds: combat.Odds, victims: int) -> str:
    if victims == 1:
        return f"{percent(odds.any_killed)} to kill it"
    return f"{percent(odds.any_killed)} to kill any, about {odds.kills:.1f} of {victims}"


def fire_at_nearest(board: Board, seat: str) -> list[Choice]:
    """Offer who fires at NEAREST: all squads first, then each one.

    It is offered with no target in sight too, because an earlier move may bring one.
    """
    steps = [
        Choice("FIRE", squad.name, f"FIRE {squad.name} AT NEAREST", squad.title)
        for squad in ready(board, seat, "fire")
    ]
    every = Choice("FIRE", "Every squad", "FIRE ALL AT NEAREST", note="all that have not fired")
    return [every, *steps] if steps else []


def assault(board: Board, squad: Unit) -> list[Choice]:
    """Offer each unit that a squad can assault."""
    return [
        _unit_choice(
            "ASSAULT",
            unit,
            f"ASSAULT {unit.title} WITH {squad.name}",
            _assault_note(squad, unit),
        )
        for unit in actions.assailable(board, squad)
    ]


def _unit_choice(verb: str, unit: Unit, order: str, note: str = "") -> Choice:
    choice = Choice(verb, unit.title, order, unit.title, square_name(unit.middle), note)
    return choice if verb == "MOVE" else replace(choice, mark="attack")


def _square_note(board: Board, square: Square) -> str:
    notes = {
        "cover": board.table.cover(square),
        "by an objective": any(distance(square, at) <= NEAR for at in board.objectives.values()),
    }
    return ", ".join(note for note, holds in notes.items() if holds)
