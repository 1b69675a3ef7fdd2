"""What one mail may hold, and the order in which it runs (rule 7.1)."""

from pbem.engine.orders import Refused, Timing, Written
from pbem.games.love_bytes.board import Board
from pbem.games.love_bytes.orders.actions import ActionOrder
from pbem.games.love_bytes.orders.ending import Concede, Reveal
from pbem.games.love_bytes.orders.plans import Clear, Done, Plan, Walk
from pbem.games.love_bytes.state import PlanLine, State
from pbem.games.love_bytes.view import View

Mail = list[Written[State, View]]


def arrange(board: Board, seat: str, mail: Mail) -> Mail:
    """Order a mail. The plan goes first, since the opponent's plan may return the turn at once."""
    if endings := [each for each in mail if isinstance(each.order, Concede | Reveal)]:
        if any(
            each.order != endings[0].order and not isinstance(each.order, Done) for each in mail
        ):
            raise Refused(f"{endings[0].order.verb} ends the game.", "7.4", "Send it alone.")
        return endings[:1]
    planned = [each for each in mail if isinstance(each.order, Plan | Walk)]
    actions = [each for each in mail if each.order.timing is Timing.TURN and each not in planned]
    answers = [each for each in mail if each.order.timing is Timing.ANSWER]
    if answers and board.question and seat == board.to_act:
        # To fix an answer, players send the whole mail again. Its action has been taken.
        actions = [each for each in actions if not _is_under_way(board, each)]
        if actions:
            legal = "Send the answer alone, or leave the action as a plan: IF ANY THEN ..."
            raise Refused("Your answer ends your turn, so no action can follow.", "7.1", legal)
    if len(actions) > 1:
        raise Refused("A mail holds one action.", "7.1", _advice(actions))
    clearing = [each for each in mail if isinstance(each.order, Clear)]
    done = [each for each in mail if isinstance(each.order, Done)]
    may_act = seat == board.to_act and not (actions or board.question or board.station.unlaid)
    return [*clearing[:1], *_merge_plan(planned, may_act), *actions, *answers] or done[:1]


def _is_under_way(board: Board, written: Written[State, View]) -> bool:
    return isinstance(written.order, ActionOrder) and written.order.action == board.action


def _advice(actions: Mail) -> str:
    second = actions[1].order
    if not isinstance(second, ActionOrder):
        return "Keep one of them."
    if second.action.verb == "SHOOT" and "ARM" in actions[0].text.upper():
        return f"For the Armory's free shot, write just SHOOT {second.action.target}."
    return f"Keep one, or leave the next as a plan: IF ANY THEN {second.action}"


def _merge_plan(parts: Mail, may_act: bool) -> Mail:
    """Make one order of a mail's IF and WALK lines. If the seat may act, its first goal starts."""
    lines: list[PlanLine] = []
    goals = []
    for _, order in parts:
        if isinstance(order, Walk):
            goals.append(order.goal)
            lines += order.plan or [order.goal]
        elif isinstance(order, Plan):
            lines += order.lines
    text = "\n".join(part.text for part in parts)
    if goals and may_act:
        return [Written(text, Walk(goals[0], tuple(lines) if lines[1:] else ()))]
    return [Written(text, Plan(tuple(lines)))] if parts else []
