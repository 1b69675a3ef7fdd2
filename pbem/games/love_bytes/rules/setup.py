"""Building the station, dealing, and choosing who starts (rule 2)."""

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Board, Step
from pbem.games.love_bytes.options import LoveBytesOptions
from pbem.games.love_bytes.pieces import PLAYERS, RANGERS, SCENARIOS, SEATS, other, place
from pbem.games.love_bytes.rules.blips import deal
from pbem.games.love_bytes.rules.building import build, objection, sites
from pbem.games.love_bytes.rules.scoring import toss
from pbem.games.love_bytes.rules.turns import resolve
from pbem.games.love_bytes.state import State
from pbem.games.love_bytes.station import Station, beside


def empty_board(options: LoveBytesOptions) -> Board:
    """The board with only the Airlock laid."""
    station = Station(plain_rooms=SCENARIOS[options.scenario].plain_rooms)
    return Board(options.max_actions, station, scenario=options.scenario)


def set_up(options: LoveBytesOptions, play: Play) -> State:
    state = State(empty_board(options))
    if options.layout == "players":
        state.board.to_act = _toss_for("lays the first tile", play)
    else:
        state.board.station = build(play.shuffler(), state.board.station.plain_rooms)
        _start_game(state, play)
    return state


def lay_tile(state: State, room: str, side: str, anchor: str, play: Play) -> None:
    board = state.board
    station = board.station
    _check_tile(station, room, side, anchor)
    board.station = station.with_tile(room, beside(station.cells[anchor], side))
    play.announce(
        f"{PLAYERS[board.to_act]} lays {place(room)} {side.lower()} of {place(anchor)}.",
        events.TILE,
        [room],
        seat=board.to_act,
    )
    board.to_act = other(board.to_act)
    if not board.station.unlaid:
        _start_game(state, play)


def tile_order(room: str, side: str, anchor: str) -> str:
    return f"TILE {room} {side} OF {anchor}"


def tile_orders(station: Station, room: str) -> list[str]:
    return [tile_order(room, side, anchor) for side, anchor in sites(station, room)]


def _check_tile(station: Station, room: str, side: str, anchor: str) -> None:
    if not station.unlaid:
        raise Refused("The station is already built.", "2.2", "Take an action, such as a MOVE.")
    if room not in station.unlaid:
        why = "is already laid" if room in station.rooms else "is not in this scenario"
        raise Refused(f"{room} {why}.", "2.2", f"Still to lay: {listed(station.unlaid)}.")
    if anchor not in station.cells:
        laid = listed(station.cells, "or")
        raise Refused(f"{anchor} is not laid yet.", "2.2", f"Lay it beside {laid}.")
    if reason := objection(station, room, beside(station.cells[anchor], side)):
        spots = tile_orders(station, room)[:3] or tile_orders(station, station.unlaid[-1])[:3]
        raise Refused(reason, "2.2", f"You could write {listed(spots, 'or')}.")


def _start_game(state: State, play: Play) -> None:
    board = state.board
    deal(state, list(SCENARIOS[board.scenario].blips), play)
    state.backs = dict(zip(SEATS, play.shuffler().sample(RANGERS, len(SEATS)), strict=True))
    play.announce(
        "The show starts! Four Rangers are in the Airlock, "
        f"and {len(board.blips)} blips are face down.",
        events.START,
        weight=Weight.NOTABLE,
    )
    for seat in SEATS:
        ranger = state.backs[seat]
        text = f"You secretly back {ranger}. Try not to show it."
        play.whisper(seat, text, events.BACKING, targets=[ranger], weight=Weight.MAJOR)
    first = _toss_for("will act first", play)
    if board.station.door_places():
        board.to_act = other(first)
        board.agenda = [Step("first door")]
        resolve(state, play)
    else:
        board.to_act = first
        play.announce(
            "Any door would cut the Airlock off from Security, so there is none.", events.DOOR
        )


def _toss_for(prize: str, play: Play) -> str:
    winner, face = toss(play)
    play.announce(f"The coin shows {face}: {PLAYERS[winner]} {prize}.", events.COIN, seat=winner)
    return winner
