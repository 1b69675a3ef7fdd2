"""Secret plans (rule 7.2)."""

from collections.abc import Iterable

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Action, Board
from pbem.games.love_bytes.pieces import ANY, PLAYERS, SURVIVOR, WILDCARDS, place
from pbem.games.love_bytes.rules.legal import check_action, legal_actions, objection
from pbem.games.love_bytes.rules.prospects import can_finish_top, winning_chance
from pbem.games.love_bytes.rules.scoring import leaders
from pbem.games.love_bytes.state import Fact, PlanLine, State

Lines = tuple[PlanLine, ...]


def planned_reply(state: State, done: Action, play: Play) -> Action | None:
    """Take the reply to the opponent's action from the plan, or else stop the whole plan."""
    # Whether there is a plan at all is a secret, so a trial must stop here either way.
    play.reveal()
    board = state.board
    seat = board.to_act
    if seat not in state.plans:
        return None
    plan = state.plans[seat]
    line, reply, why_not = _first_playable(board, plan, done)
    why_not = _missed_win(board, state.backs[seat], reply) or why_not
    if why_not or not (line and reply):
        stop_plans(state, [seat], why_not, play)
        return None
    del state.plans[seat]
    if rest := lines_left(plan, line, reply):
        state.plans[seat] = rest
    play.announce(
        f"{PLAYERS[seat]} planned a reply, which is played at once.", events.PLAN_PLAYED, seat=seat
    )
    play.whisper(seat, f"Your plan played this line: {line}.", events.PLAN_PLAYED, seat=seat)
    return reply


def stop_plans(state: State, seats: Iterable[str], why: str, play: Play) -> None:
    for seat in seats:
        if state.plans.pop(seat, None):
            text = f"Your plan has stopped. {why}"
            play.whisper(seat, text, events.PLAN_LOST, weight=Weight.NOTABLE)


def lines_left(plan: Lines, played: PlanLine, reply: Action) -> Lines:
    """The plan once a line is played. A goal stays until its piece arrives."""
    if played.is_goal and reply.target != played.reply.target:
        return plan
    index = plan.index(played)
    return plan[:index] + plan[index + 1 :]


def reply_of(board: Board, line: PlanLine) -> Action:
    """The legal action that a line's reply stands for now. Raise Refused if there is none."""
    wanted = _next_step(board, line.reply) if line.is_goal else line.reply
    if wanted.piece in WILDCARDS or wanted.target in WILDCARDS:
        for action in legal_actions(board):
            if _fits(wanted, action):
                return action
        raise Refused("No legal action fits it.", "7.2")
    check_action(board, wanted)
    return wanted


def _next_step(board: Board, goal: Action) -> Action:
    """The first action on a shortest way to a goal. Of equal ways, one with no robot is taken."""
    room = board.room_of(goal.piece)
    if room is None or room == goal.target or goal.target not in board.station.rooms:
        raise Refused(*objection(board, goal))
    steps = board.ways.steps_from(goal.target)
    if room not in steps:
        raise Refused(f"The door shuts {goal.piece} off from {place(goal.target)}.", "3.1")
    nearer = [each for each in board.ways.exits[room] if steps[each] < steps[room]]
    return Action(goal.verb, goal.piece, min(nearer, key=lambda each: len(board.robots_in(each))))


def _first_playable(
    board: Board, plan: Lines, done: Action
) -> tuple[PlanLine | None, Action | None, str]:
    """The first line that matches and is legal, with its action. Or else why there is none."""
    reasons = []
    for line in dict.fromkeys(plan):
        is_expected = line.condition is None or _fits(line.condition, done)
        if is_expected and all(_holds(board, fact) for fact in line.facts):
            try:
                return line, reply_of(board, line), ""
            except Refused as refusal:
                reasons.append(f'"{line}" matched, but could not be played: {refusal.reason}')
    return None, None, " ".join(reasons) or f'No line matched "{done}".'


def _missed_win(board: Board, ranger: str, reply: Action | None) -> str:
    """Tell of a way to win at once that is better than the planned reply, or give ""."""
    chances = {action: winning_chance(board, ranger, action) for action in legal_actions(board)}
    planned = chances[reply] if reply else 0
    if max(chances.values(), default=0) > planned:
        return f"You could win at once with {max(chances, key=chances.__getitem__)}."
    if planned < 1 and board.actions + 1 == board.max_actions and can_finish_top(board, ranger):
        return "This is the last action, and it may win you the game."
    return ""


def _fits(pattern: Action, action: Action) -> bool:
    names = (pattern.piece, action.piece), (pattern.target, action.target)
    return pattern.verb == action.verb and all(_stands_for(*pair) for pair in names)


def _stands_for(word: str, name: str) -> bool:
    return word in (ANY, name) or name in WILDCARDS.get(word, ())


def _holds(board: Board, fact: Fact) -> bool:
    survivor = {SURVIVOR: board.survivor} if board.survivor else {}
    rooms = board.rangers | board.robots | board.blips | survivor
    pieces = [piece for piece in rooms if _stands_for(fact.piece, piece)]
    match fact.relation:
        case "AHEAD":
            found = leaders(board.scores()) == [fact.piece]
        case "IN":
            found = any(rooms[piece] == fact.other for piece in pieces)
        case "WITH":
            others = [piece for piece in rooms if _stands_for(fact.other, piece)]
            found = any(rooms[a] == rooms[b] for a in pieces for b in others if a != b)
    return found != fact.negated
