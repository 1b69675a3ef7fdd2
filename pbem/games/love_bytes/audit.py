"""What must hold between any two mails of a real game."""

from collections import Counter

from pbem.games.love_bytes.pieces import BLIPS, RANGERS, ROBOTS
from pbem.games.love_bytes.rules.legal import legal_actions, legal_answers
from pbem.games.love_bytes.state import State


def audit(state: State) -> None:
    board = state.board
    if board.station.unlaid:
        return
    assert len(set(state.backs.values()) & set(RANGERS)) == 2
    assert board.blips.keys() == state.kinds.keys()
    assert all(letter in board.blips for _, letter in board.peeks)
    assert all(carrier in board.rangers for carrier in board.carriers.values())
    places = board.station.door_places()
    assert board.door in places if board.door else not (places and board.actions)
    assert len(board.run) <= 2 and board.actions <= board.max_actions
    _count_pieces(state)
    if board.ending:
        return
    if board.question:
        assert len(legal_answers(board, board.question)) > 1
    else:
        assert not board.agenda and legal_actions(board)
        assert set(board.blips.values()).isdisjoint(board.rangers.values())


def _count_pieces(state: State) -> None:
    board = state.board
    count = Counter([*state.kinds.values(), *board.discards, *board.carriers])
    count["robot"] += len({*board.robots, *board.destroyed})
    count["survivor"] += board.survivor is not None
    assert count <= Counter(BLIPS)
    assert (count["robot"], count["survivor"], count["scanner"]) == (len(ROBOTS), 1, 1)
    assert count["panic"] == 1
