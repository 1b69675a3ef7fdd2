"""Positions and facts for case files, and the audit of a state."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pbem.games.love_bytes.board import Award, Board
from pbem.games.love_bytes.options import LoveBytesOptions
from pbem.games.love_bytes.pieces import (
    KINDS,
    LETTERS,
    RANGERS,
    ROBOTS,
    ROOMS,
    SCENARIOS,
    SEATS,
    SURVIVOR,
    Kind,
)
from pbem.games.love_bytes.rules.legal import legal_actions, legal_answers
from pbem.games.love_bytes.rules.setup import empty_board
from pbem.games.love_bytes.state import State
from pbem.games.love_bytes.station import Station, door_between
from pbem.games.love_bytes.view import view_of

_ROWS = (
    ("Airlock", "1", "Armory", "2", "Security"),
    ("", "3", "4", "Medical", "5"),
    ("", "Observation", "6", "7"),
    ("", "", "8"),
)
STATION = Station(
    tuple((room, (x, y)) for y, row in enumerate(_ROWS) for x, room in enumerate(row) if room)
)
_PIECES = (*RANGERS, *ROBOTS, *LETTERS, SURVIVOR)
_CARRIED: tuple[Kind, ...] = ("camera", "baby")


def stage(options: LoveBytesOptions, lines: Sequence[Sequence[str]]) -> State:
    """Build a case's position. With layout=players and nothing placed, it is the Airlock alone."""
    state = State(empty_board(options))
    if options.layout == "auto" or any(line[0].lower() != "turn" for line in lines):
        rooms = state.board.station.rooms
        tiles = tuple(tile for tile in STATION.tiles if tile[0] in rooms)
        state.board.station = replace(state.board.station, tiles=tiles)
        state.backs = dict(zip(SEATS, RANGERS, strict=False))
    for line in lines:
        _set(state, [word.lower() for word in line])
    return state


def _set(state: State, words: list[str]) -> None:
    board = state.board
    match words:
        case ["turn", seat]:
            board.to_act = _one(seat, SEATS)
        case ["unit", "survivor", room]:
            board.survivor = _one(room, ROOMS)
        case ["unit", name, room]:
            piece = _one(name, RANGERS + ROBOTS)
            (board.rangers if piece in RANGERS else board.robots)[piece] = _one(room, ROOMS)
        case ["blip", letter, room, kind]:
            board.blips[_one(letter, LETTERS)] = _one(room, ROOMS)
            state.kinds[letter.upper()] = _kind(kind, KINDS)
        case ["dead", *names]:
            dead = [_one(name, RANGERS + ROBOTS) for name in names]
            board.destroyed += [piece for piece in dead if piece in ROBOTS]
            board.rangers = {name: at for name, at in board.rangers.items() if name not in dead}
        case ["door", one, another]:
            board.door = door_between(_one(one, ROOMS), _one(another, ROOMS))
        case ["explored", *rooms]:
            board.explored += [_one(room, ROOMS) for room in rooms]
        case ["carry", ranger, *kinds] if kinds:
            board.carriers |= {_kind(kind, _CARRIED): _one(ranger, RANGERS) for kind in kinds}
        case ["score", ranger, points]:
            board.awards.append(Award(_one(ranger, RANGERS), int(points), "scored earlier"))
        case _:
            raise ValueError(f'"{" ".join(words)}" sets nothing up in Love Bytes')


def fact(state: State, words: Sequence[str]) -> bool:
    board = state.board
    match [word.lower() for word in words]:
        case [piece, "at", room]:
            return _room_of(board, piece) == _one(room, ROOMS)
        case [piece, "gone"]:
            return _room_of(board, piece) is None
        case [seat, "sees", letter]:
            return _one(letter, LETTERS) in view_of(state, _one(seat, SEATS)).kinds
        case ["blips", count]:
            return len(board.blips) == int(count)
        case ["door", one, another]:
            return board.door == door_between(_one(one, ROOMS), _one(another, ROOMS))
        case ["explored", room]:
            return _one(room, ROOMS) in board.explored
        case [ranger, "carries", kind]:
            return board.carriers.get(_kind(kind, _CARRIED)) == _one(ranger, RANGERS)
        case [ranger, "scores", points]:
            return board.scores()[_one(ranger, RANGERS)] == int(points)
    raise ValueError(f'"{" ".join(words)}" is not a fact of Love Bytes')


def _room_of(board: Board, word: str) -> str | None:
    piece = _one(word, _PIECES)
    return board.survivor if piece == SURVIVOR else board.room_of(piece)


def _one(word: str, names: Sequence[str]) -> str:
    for name in names:
        if name.lower() == word:
            return name
    raise ValueError(f'"{word}" is not one of {", ".join(names)}')


def _kind(word: str, kinds: Sequence[Kind]) -> Kind:
    return KINDS[KINDS.index(_one(word, kinds))]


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
    dealt = Counter(SCENARIOS[board.scenario].blips)
    assert count <= dealt
    assert all(count[kind] == dealt[kind] for kind in KINDS if kind not in _CARRIED)
