"""Secret plans (rule 7.2)."""

from pbem.engine.play import Play
from pbem.games.love_bytes.board import Action
from pbem.games.love_bytes.rules.legal import actions_of
from pbem.games.love_bytes.state import State


def planned_reply(state: State, done: Action, play: Play) -> Action | None:
    """Use up the line that answers the opponent's action, or else drop the whole plan."""
    # Whether there is a plan at all is a secret, so a trial must stop here either way.
    play.reveal()
    board, seat = state.board, state.board.to_act
    plan = state.plans.pop(seat, ())
    for index, line in enumerate(plan):
        matches = line.condition == done if line.condition else not board.eventful
        if matches and line.reply in actions_of(board, line.reply.piece):
            if rest := plan[:index] + plan[index + 1 :]:
                state.plans[seat] = rest
            play.announce(f"{seat} had this scripted, and replies at once.", "plan")
            play.whisper(seat, f"Your plan played this line: {line}.", "plan")
            return line.reply
    if plan:
        play.whisper(seat, f'No line of your plan fitted "{done}", so it is dropped.', "plan lost")
    return None
