"""What can still happen to the scores (rules 7.2 and 7.4). It all follows from the public board."""

from collections.abc import Iterator

from pbem.games.love_bytes.board import Action, Board
from pbem.games.love_bytes.pieces import AIRLOCK, ARMORY, MEDICAL, RANGERS, SCENARIOS
from pbem.games.love_bytes.rules.scoring import death_award, leaders
from pbem.games.love_bytes.rules.shooting import victims

_LARGEST_AWARD = 5
"""The rescue. No action gives one Ranger more, the camera aside."""

Awards = dict[str, list[int]]
"""The points that Rangers get from one action, in order and before the camera doubles any."""


def ceiling(board: Board, ranger: str) -> int:
    """A score that this Ranger cannot pass. It may be higher than any that it can reach."""
    score = board.scores()[ranger]
    left = board.max_actions - board.actions
    if ranger not in board.rangers or not left:
        return score
    deliveries = left if "panic" in SCENARIOS[board.scenario].other_blips else 1
    prizes = len(board.unexplored) + 2 * board.robots_left + 2 * deliveries
    # It may survive a shot in every action but the last, and then make the rescue.
    gain = min(left * _LARGEST_AWARD, prizes + left - 1 + _LARGEST_AWARD)
    is_camera_used = any(award.doubled for award in board.awards)
    may_film = not is_camera_used and board.carriers.get("camera", ranger) == ranger
    return score + gain + (_LARGEST_AWARD if may_film else 0)


def can_finish_top(board: Board, ranger: str) -> bool:
    return ceiling(board, ranger) >= max(board.scores().values())


def may_concede(board: Board, ranger: str | None) -> bool:
    """Whether the backer of this Ranger may concede. Before the deal, nobody has one."""
    return ranger is not None and not board.ending and not can_finish_top(board, ranger)


def certain_leaders(board: Board) -> list[str]:
    """The Rangers who will finish on top whatever happens. Empty while that is still open."""
    top = leaders(board.scores())
    if len(top) > 1 and any(ranger in board.rangers for ranger in top):
        return []
    return [] if any(can_finish_top(board, each) for each in RANGERS if each not in top) else top


def endings(board: Board, action: Action) -> Iterator[tuple[float, dict[str, int]]]:
    """Each way that an action can end the game before its limit: the chance, and the scores."""
    for chance, awards in _last_awards(board, action):
        scores = board.scores()
        for ranger, (first, *rest) in awards.items():
            scores[ranger] += board.points_for(ranger, first) + sum(rest)
        yield chance, scores


def winning_chance(board: Board, ranger: str, action: Action) -> float:
    """The chance that an action ends the game with this Ranger on top."""
    return sum(chance for chance, scores in endings(board, action) if ranger in leaders(scores))


def _last_awards(board: Board, action: Action) -> Iterator[tuple[float, Awards]]:
    piece = action.piece
    target = action.target
    if action.verb == "ESCORT" and target == AIRLOCK:
        yield 1, {piece: [5]}
    elif action.verb != "SHOOT":
        if piece in RANGERS and target == ARMORY and (points := _last_armory_shot(board)):
            yield 0.5, {piece: points}
    elif piece in RANGERS:
        if board.robots_left == 1:
            yield 0.5, {piece: [2]}
    else:
        room = board.rangers[target]
        dead = victims(board, target)
        if len(dead) == len(board.rangers):
            death = [death_award(board, room)[0]]
            yield 0.25 if room == MEDICAL else 0.5, dict.fromkeys(dead, death)
        if ARMORY in board.ways.exits[room] and (points := _last_armory_shot(board)):
            yield 0.25, {target: [1, *points]}  # It is missed, and flees there.


def _last_armory_shot(board: Board) -> list[int]:
    """The awards for entering the Armory and destroying the last robot, if that is in reach."""
    near = board.station.touching(ARMORY)
    if board.robots_left > 1 or not any(room in near for room in board.robots.values()):
        return []
    return [1, 2] if ARMORY in board.unexplored else [2]
