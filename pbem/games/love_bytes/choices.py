"""Every order that a seat can give now, a step at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.engine.wording import listed
from pbem.games.love_bytes.board import Action, Board, Step
from pbem.games.love_bytes.pieces import (
    AIRLOCK,
    ANY,
    ARMORY,
    LETTERS,
    MEDICAL,
    OBSERVATION,
    RANGERS,
    ROBOTS,
    SEATS,
    SECURITY,
    SURVIVOR,
    WILDCARDS,
    place,
)
from pbem.games.love_bytes.rules.building import sites
from pbem.games.love_bytes.rules.legal import (
    ANSWER_VERBS,
    ROOM_EFFECTS,
    actions_of,
    answer_options,
    answer_order,
)
from pbem.games.love_bytes.rules.prospects import certain_leaders, may_concede
from pbem.games.love_bytes.rules.scoring import death_award
from pbem.games.love_bytes.rules.setup import tile_order
from pbem.games.love_bytes.rules.shooting import victims
from pbem.games.love_bytes.state import Fact, PlanLine
from pbem.games.love_bytes.view import View
from pbem.tabletop.choices import Steps, given

_ANY_OF_A_KIND = [name for name in WILDCARDS if name != ANY]
_LABELS = {"MOVE": "Move", "SHOOT": "Shoot with", "ESCORT": "Escort with"}
_EFFECTS = {ARMORY: "may shoot next door", SECURITY: "may move the door", OBSERVATION: "may peek"}


def choices(view: View) -> list[Choice]:
    board = view.board
    if view.viewer not in SEATS or board.ending:
        return []
    plans = [Choice("IF", "Leave a secret plan", then=partial(_conditions, board), seldom=True)]
    if walks := _walks(board, view.viewer):
        plans.append(Choice("WALK", "Head for a far room", then=given(walks), seldom=True))
    if view.viewer in view.plans:
        plans.append(Choice("CLEAR", "Withdraw your plan", "CLEAR"))
    plans += ending_choices(view)
    if view.viewer == board.to_act:
        return [*turn_choices(board), *plans]
    note = "not needed: your turn has ended"
    return [*plans, Choice("DONE", "Done", "DONE", note=note, seldom=True)]


def ending_choices(view: View) -> list[Choice]:
    """The ways in which a player may end the game early (rule 7.4)."""
    found = []
    if certain_leaders(view.board):
        note = "ends the game now, with the result that playing on would give"
        found.append(Choice("REVEAL", "Show both Rangers", "REVEAL", note=note))
    if may_concede(view.board, view.backs.get(view.viewer)):
        found.append(Choice("CONCEDE", "Concede", "CONCEDE", note="you lose at once"))
    return found


def turn_choices(board: Board) -> list[Choice]:
    """What the player to act must choose from: tiles, answers or actions."""
    if board.station.unlaid:
        return [
            Choice("TILE", f"Lay {place(room)}", piece=room, then=partial(_sites, board, room))
            for room in board.station.unlaid
            if any(sites(board.station, room))
        ]
    if step := board.question:
        answers = [_answer(board, step, option) for option in answer_options(board, step)]
        return [*answers, Choice("SKIP", "Skip", "SKIP")] if step.task in ROOM_EFFECTS else answers
    return [
        Choice(
            verb, f"{_LABELS[verb]} {piece}", piece=piece, then=partial(_targets, board, actions)
        )
        for piece in board.pieces
        for verb, actions in _by_verb(actions_of(board, piece)).items()
    ]


def _sites(board: Board, room: str) -> list[Choice]:
    return [
        Choice(
            "TILE",
            f"{side.title()} of {place(anchor)}",
            tile_order(room, side, anchor),
            place=anchor,
        )
        for side, anchor in sites(board.station, room)
    ]


def _answer(board: Board, step: Step, option: str) -> Choice:
    answer = partial(Choice, ANSWER_VERBS[step.task], order=answer_order(step, option))
    match step.task:
        case "flee":
            note = _entry_note(board, step.piece, option)
            return answer(f"Flee to {place(option)}", place=option, note=note)
        case "camera" | "baby":
            return answer(f"Give the {step.task} to {option}", piece=option)
        case "armory":
            note = f"in {place(board.robots[option])}"
            return answer(f"Shoot {option}", piece=option, note=note, mark="attack")
        case "peek":
            note = f"in {place(board.blips[option])}"
            return answer(f"Peek at {option}", piece=option, note=note)
        case _:
            named, plain = option.split()
            return answer(f"Shut the door between {place(named)} and {place(plain)}", place=named)


def _by_verb(actions: Sequence[Action]) -> dict[str, list[Action]]:
    groups: dict[str, list[Action]] = {}
    for action in actions:
        groups.setdefault(action.verb, []).append(action)
    return groups


def _targets(board: Board, actions: Sequence[Action]) -> list[Choice]:
    return [_target(each.verb, each, str(each), _action_note(board, each)) for each in actions]


def _target(
    verb: str,
    action: Action,
    order: str = "",
    note: str = "",
    then: Steps | None = None,
) -> Choice:
    """The step that picks an action's target: a piece for a shot, and otherwise a room."""
    if action.target == ANY:
        return Choice(verb, "Any", order, note=note, then=then)
    if action.verb == "SHOOT":
        target = action.target
        return Choice(verb, target, order, piece=target, note=note, then=then, mark="attack")
    return Choice(verb, action.target, order, place=action.target, note=note, then=then)


def _walks(board: Board, seat: str) -> list[Choice]:
    """A step for each Ranger that has far rooms to head for, and then for each of those."""

    def goals(ranger: str, far: dict[str, int]) -> list[Choice]:
        return [
            Choice("WALK", room, f"WALK {ranger} {room}", place=room, note=f"{steps} steps")
            for room, steps in far.items()
        ]

    starts_now = seat == board.to_act and not board.question
    found = []
    for ranger, start in board.rangers.items():
        far = {room: steps for room, steps in board.ways.steps_from(start).items() if steps > 1}
        can_move = any(action.verb == "MOVE" for action in actions_of(board, ranger))
        if far and (can_move or not starts_now):
            then = partial(goals, ranger, far)
            found.append(Choice("WALK", f"Walk {ranger}", piece=ranger, then=then))
    return found


def _conditions(board: Board) -> list[Choice]:
    """A plan's line has an action or a fact after IF, perhaps more facts, and then a reply."""

    def condition(action: Action) -> Choice:
        return _target("IF", action, then=partial(_replies, board, action, ()))

    after_any = Choice("IF", "If: any action", then=partial(_replies, board, None, ()))
    on_a_fact = Choice("IF", "If: the position", then=partial(_facts, board, None, ()))
    return [after_any, on_a_fact, *_planned_actions(board, "If", condition)]


def _facts(board: Board, condition: Action | None, before: tuple[Fact, ...]) -> list[Choice]:
    """A step for each piece that a fact can be about, and then for each such fact."""
    pieces = [*board.rangers, *board.robots, *board.blips, SURVIVOR, *_ANY_OF_A_KIND]

    def about(piece: str) -> list[Choice]:
        facts = [Fact(piece, "IN", room) for room in board.station.rooms]
        facts += [Fact(piece, "WITH", other) for other in pieces if other != piece]
        facts += [Fact(piece, "AHEAD")] if piece in RANGERS else []
        return [
            Choice("IF", str(fact), then=partial(_replies, board, condition, (*before, fact)))
            for fact in (*facts, *(replace(each, negated=True) for each in facts))
        ]

    return [Choice("IF", piece, piece=piece, then=partial(about, piece)) for piece in pieces]


def _replies(board: Board, condition: Action | None, facts: tuple[Fact, ...]) -> list[Choice]:
    def reply(action: Action) -> Choice:
        is_open = action.target == ANY or action.piece in _ANY_OF_A_KIND
        is_legal = is_open or action in actions_of(board, action.piece)
        note = "" if is_legal else "not legal at the moment"
        return _target("IF", action, str(PlanLine(condition, action, facts)), note)

    def goals(ranger: str) -> list[Choice]:
        moves = (Action("MOVE", ranger, room) for room in board.station.rooms)
        return [_target("IF", it, str(PlanLine(condition, it, facts, True))) for it in moves]

    steps = _planned_actions(board, "Then", reply)
    steps += [
        Choice("IF", f"Then: walk {ranger}", then=partial(goals, ranger), seldom=True)
        for ranger in board.rangers
    ]
    if facts or condition:
        more = partial(_facts, board, condition, facts)
        steps.append(Choice("IF", "And: the position", then=more, seldom=True))
    return steps


def _planned_actions(board: Board, word: str, target: Callable[[Action], Choice]) -> list[Choice]:
    """A step for each piece and verb that a plan may name, legal now or only later."""
    robots = [robot for robot in board.all_robots if robot not in board.destroyed]
    blips = LETTERS if board.station.unlaid else sorted(board.blips)
    groups = []
    for piece in (*board.rangers, *robots, *blips, *_ANY_OF_A_KIND):
        groups.append([Action("MOVE", piece, room) for room in board.station.rooms])
        if piece in (*RANGERS, "ANY RANGER"):
            groups.append([Action("SHOOT", piece, robot) for robot in robots])
            groups.append([Action("ESCORT", piece, room) for room in board.station.rooms])
        elif piece in (*ROBOTS, "ANY ROBOT"):
            groups.append([Action("SHOOT", piece, ranger) for ranger in board.rangers])

    def step(actions: list[Action]) -> Choice:
        first = actions[0]
        label = f"{word}: {_LABELS[first.verb].lower()} {first.piece}"
        targets = [*actions, replace(first, target=ANY)]
        return Choice("IF", label, piece=first.piece, then=lambda: list(map(target, targets)))

    return [step(actions) for actions in groups if actions]


def _action_note(board: Board, action: Action) -> str:
    piece = action.piece
    target = action.target
    if action.verb == "SHOOT":
        return _shot_note(board, action)
    if action.verb == "ESCORT" and target == AIRLOCK:
        return f"{_points(board, piece, 5)}, and the game ends"
    if piece in RANGERS:
        return _entry_note(board, piece, target)
    if met := board.rangers_in(target):
        return f"flips beside {listed(met)}" if piece in LETTERS else f"stops {listed(met)} leaving"
    return ""


def _shot_note(board: Board, action: Action) -> str:
    if action.piece in RANGERS:
        return f"heads: {_points(board, action.piece, 2)}"
    ranger = action.target
    room = board.rangers[ranger]
    fate = "may die" if room == MEDICAL else "dies"
    death = _points(board, ranger, death_award(board, room)[0])
    if len(victims(board, ranger)) > 1:
        death += ", with the whole room"
    return f"heads: {ranger} {fate}, {death}; tails: {ranger} flees, {_points(board, ranger, 1)}"


def _entry_note(board: Board, ranger: str, room: str) -> str:
    blips = board.blips_in(room)
    robots = board.robots_in(room)
    notes = (
        f"explores, {_points(board, ranger, 1)}" if room in board.unexplored else "",
        "delivers the baby" if room == SECURITY and "baby" in board.carried_by(ranger) else "",
        f"flips {listed(blips)}" if blips else "",
        f"meets {listed(robots)}" if robots else "",
        _EFFECTS.get(room, "") if room != SECURITY or board.door else "",
    )
    return "; ".join(filter(None, notes))


def _points(board: Board, ranger: str, points: int) -> str:
    return f"+{board.points_for(ranger, points)}"
