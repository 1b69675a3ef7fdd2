"""What the reader must do now, with a few of their choices ready to copy."""

from collections.abc import Iterator
from itertools import islice

from pbem.engine.report import Block, Example, Examples, Paragraph, Tip, Verbatim
from pbem.engine.wording import counted, listed
from pbem.games.robot_factory import choices
from pbem.games.robot_factory.board import OWN_STEPS, Board, other
from pbem.games.robot_factory.choices import ARMY_AUTO, DONE, PLACE_AUTO
from pbem.games.robot_factory.figures import FOR_SALE, GUNNER, NUMBERS, TROOPER
from pbem.games.robot_factory.rules import auto, deployment, robots
from pbem.games.robot_factory.state import ASK
from pbem.games.robot_factory.view import View
from pbem.games.robot_factory.zones import CENTRE, NEAR
from pbem.tabletop.choices import button, example
from pbem.tabletop.sight import by_range

_SHOWN = 4
"""How many squads get an example of each order."""


def how_to_win(board: Board) -> Paragraph:
    holding = (
        f'more figures within {NEAR}" than the enemy has, and no robot that near'
        if board.by_majority
        else f'a figure within {NEAR}" and no enemy or robot that near'
    )
    text = (
        "Hold more of the three objectives when the game ends, after turn 5, 6 or 7. You hold one "
        f'with {holding}. A figure within {NEAR}" of the central one also switches the factory off.'
    )
    return Paragraph(text, "quiet")


def task(board: Board) -> str:
    match board.step:
        case "lists":
            return f"Buy an army of up to {board.points} points"
        case "deploy":
            return "Deploy your squads and your objective"
        case "hold":
            return "Say which robots to HOLD, then take your turn"
        case "build":
            return (
                f"Place {counted(robots.due(board), 'new robot')} with BUILD, then take your turn"
            )
    return "Your move"


def your_orders(view: View) -> list[Block]:
    match view.board.step:
        case "lists":
            return _buying(view)
        case "deploy":
            return _deploying(view.board, view.viewer)
        case "hold":
            return _holding(view.board, view.viewer) + _fighting(view)
        case "build":
            return _building(view.board, view.viewer) + _fighting(view)
    return _fighting(view)


def _buying(view: View) -> list[Block]:
    usual = {TROOPER: NUMBERS.smallest_squad, GUNNER: 1}
    steps = choices.buy(view)
    for kind in FOR_SALE:
        label = counted(usual.get(kind, 0), kind)
        steps = [step for before in steps for step in before.steps() if step.label == label]
    lines = [Example(step.order, "or any other mix, under any one-word name") for step in steps]
    lines.append(button(ARMY_AUTO, "the judge spends the rest; write DONE below it"))
    if view.secrets[view.viewer].army:
        lines.append(button(DONE, "hands in your list"))
    limits = (
        f"A squad has {NUMBERS.smallest_squad} to {NUMBERS.largest_squad} figures, and at most "
        f"{NUMBERS.most_gunners} gunners. DONE hands in your list. It is secret until both are in."
    )
    return [Paragraph(limits), Examples(tuple(lines)), how_to_win(view.board)]


def _deploying(board: Board, seat: str) -> list[Block]:
    lines = []
    unplaced = next((squad for squad in board.units_of(seat) if not squad.figures), None)
    if unplaced and (squares := choices.starting_squares(board, unplaced)):
        lines.append(Example(squares.nearest(CENTRE).order, "lines it up around that square"))
    if seat not in board.objectives:
        squares = choices.objective_squares(board, seat)
        middle = by_range(CENTRE, squares.keys)[len(squares) // 2]
        lines.append(Example(squares.nearest(middle).order))
    if lines:
        lines.append(button(PLACE_AUTO, "the judge places the rest; write DONE below it"))
    else:
        lines.append(button(DONE, "ends your deployment"))
    return [
        Paragraph(f"Your zone is {deployment.zone_words(board, seat)}. End with DONE."),
        Examples(tuple(lines)),
        Tip("A square is its column and then its row: 3006 is column 30, row 06.", on_board=""),
        Tip("Leave one squad by your objective. Give it gunners, as they cannot move and fire."),
    ]


def _holding(board: Board, seat: str) -> list[Block]:
    every, none, *others = choices.hold(board, seat).steps()
    able = [step for step in others if step.piece]
    lines = [Example(step.order, "it stays, and still fires") for step in able[:1]]
    lines += [button(every), button(none)]
    names = listed(step.piece for step in able)
    text = f"Robots walk toward the nearest figure and fire. You may hold {names}."
    then = "Give one of these first. Add BUILD AUTO, in case the factory builds robots."
    return [Paragraph(text), Examples(tuple(lines)), Paragraph(then)]


def _building(board: Board, seat: str) -> list[Block]:
    *earlier, last = auto.build_squares(board)
    exact = choices.build_squares(board, tuple(earlier)).nearest(last)
    automatic, _ = choices.build_auto(board, seat).steps()
    text = f'New robots go in the factory, or within {NEAR}" of its walls. Give one of these first.'
    return [
        Paragraph(text),
        Examples((Example(exact.order), button(automatic))),
    ]


def _fighting(view: View) -> list[Block]:
    board = view.board
    secrets = view.secrets[view.viewer]
    lines = (
        *_squad_orders(board, view.viewer),
        button(DONE, "ends your turn"),
    )
    blocks: list[Block] = [Examples(lines)]
    if board.step not in OWN_STEPS:
        # These are legal only after the answer, so they are not offered as lines to send alone.
        turn = Verbatim("\n".join(line.order for line in lines))
        blocks = [Paragraph("Write your turn below that, for example:"), turn]
    blocks.append(Paragraph("Every MOVE runs first, then every FIRE, then every ASSAULT.", "quiet"))
    if ASK in (*secrets.hold, secrets.build):
        blocks.append(
            Tip("HOLD NONE ALWAYS and BUILD AUTO ALWAYS stop the judge from asking.", on_board="")
        )
    return [*blocks, how_to_win(board)] if board.turn <= 2 else blocks


def _squad_orders(board: Board, seat: str) -> Iterator[Example]:
    """Yield orders that are legal together, so a squad that moves is not shown attacking."""
    goals = board.objectives.values()
    ready = choices.ready(board, seat, "move")
    moving = [s for s in ready if all(s.range_to(goal) > NEAR for goal in goals)][:_SHOWN]
    for squad in moving:
        move = choices.toward_squares(board, squad.name).nearest(CENTRE)
        yield Example(move.order, f'up to {NUMBERS.move}"')
    if ready and not moving:
        moving = ready[:1]
        move = choices.toward_squares(board, ready[0].name).nearest(board.objectives[other(seat)])
        yield Example(move.order, "leaves its objective")
    still = [squad for squad in choices.ready(board, seat, "fire") if squad not in moving]
    volleys = (volley for squad in still for volley in choices.fire(board, squad)[:1])
    yield from map(example, islice(volleys, _SHOWN))
    yield from map(example, choices.fire_at_nearest(board, seat)[:1])
    for squad in choices.ready(board, seat, "assault"):
        if squad not in moving:
            yield from map(example, choices.assault(board, squad)[:1])
