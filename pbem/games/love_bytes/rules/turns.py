"""The flow of play: an action, its questions, and then the other player's plan or turn."""

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Action, Board, Step, Task
from pbem.games.love_bytes.pieces import (
    AIRLOCK,
    ARMORY,
    LETTERS,
    OBSERVATION,
    PLAYERS,
    RANGERS,
    ROBOTS,
    SEATS,
    SECURITY,
    SURVIVOR,
    called,
    other,
    place,
)
from pbem.games.love_bytes.rules.blips import flip_next
from pbem.games.love_bytes.rules.deeds import count_action
from pbem.games.love_bytes.rules.legal import ROOM_EFFECTS, actions_of, answer_options
from pbem.games.love_bytes.rules.plans import planned_reply, stop_plans
from pbem.games.love_bytes.rules.prospects import certain_leaders
from pbem.games.love_bytes.rules.scoring import award, finish, why_over
from pbem.games.love_bytes.rules.shooting import shoot_ranger, shoot_robot
from pbem.games.love_bytes.state import State

_EFFECTS: dict[str, Task] = {ARMORY: "armory", SECURITY: "door", OBSERVATION: "peek"}


def act(state: State, action: Action, play: Play) -> None:
    """Take a legal action for the player whose turn it is."""
    _begin(state.board, action, play)
    resolve(state, play)


def answer(state: State, choice: str | None, play: Play) -> None:
    """Give the open question one of its answer_options, or None to skip it."""
    _apply_answer(state, choice, play)
    resolve(state, play)


def resolve(state: State, play: Play) -> None:
    """Do all that needs no player, until one must be asked or the game is over."""
    board = state.board
    while board.agenda or board.action:
        if board.eventful:
            board.eventful = False
            stop_plans(state, SEATS, "A blip was flipped or a piece was killed.", play)
        if not board.agenda:
            _end_action(state, play)
        elif (step := board.agenda[0]).task == "flip":
            flip_next(state, step, play)
        else:
            options = answer_options(board, step)
            may_decline = step.task in ROOM_EFFECTS
            if len(options) > 1 or (options and may_decline):
                return
            _apply_answer(state, options[0] if options else None, play)  # Rule 7.1.


def _begin(board: Board, action: Action, play: Play) -> None:
    piece = action.piece
    seat = board.to_act
    count_action(board, action)
    board.action = action
    board.run = (*board.run, piece) if piece in board.run else (piece,)
    if piece in RANGERS:
        board.screen_time[f"{seat} {piece}"] = board.times_ordered(seat, piece) + 1
    if action.verb != "SHOOT":
        _move(board, action, play)
        return
    text = f"{PLAYERS[seat]} orders {piece} to shoot {action.target}."
    play.announce(text, events.AIM, seat=seat, actors=[piece], targets=[action.target])
    shoot = shoot_robot if piece in RANGERS else shoot_ranger
    shoot(board, piece, action.target, play)


def _move(board: Board, action: Action, play: Play) -> None:
    piece = action.piece
    room = action.target
    pieces = board.blips if piece in LETTERS else board.robots if piece in ROBOTS else board.rangers
    movers = [piece, SURVIVOR] if action.verb == "ESCORT" else [piece]
    if action.verb == "ESCORT":
        who = f"{piece} and the survivor"
    else:
        who = f"blip {piece}" if piece in LETTERS else piece
    text = f"{PLAYERS[board.to_act]} moves {who} from {place(pieces[piece])} to {place(room)}."
    play.announce(text, events.MOVE, [pieces[piece], room], seat=board.to_act, actors=movers)
    pieces[piece] = room
    if action.verb == "ESCORT":
        board.survivor = room
        if room == AIRLOCK:
            board.rescued = True
            award(board, piece, 5, "rescued the survivor", play)
    if piece in RANGERS:
        _enter(board, piece, room, play)
    elif piece in LETTERS and board.rangers_in(room):
        board.agenda.append(Step("flip", room, piece))


def _enter(board: Board, ranger: str, room: str, play: Play) -> None:
    """Enter a room (rule 4.1): score at once, and queue the flips and the room's effect."""
    board.rangers[ranger] = room
    if room in board.unexplored:
        board.explored.append(room)
        award(board, ranger, 1, f"was first into {place(room)}", play)
    if room == SECURITY and board.carriers.get("baby") == ranger:
        del board.carriers["baby"]
        board.discards.append("baby")
        award(board, ranger, 2, "delivered the baby", play)
    board.agenda.append(Step("flip", room))
    if room in _EFFECTS and (room != SECURITY or board.door):
        board.agenda.append(Step(_EFFECTS[room], room, ranger))


def _apply_answer(state: State, choice: str | None, play: Play) -> None:
    board = state.board
    step = board.agenda.pop(0)
    seat = board.to_act
    if choice is None:
        if step.task == "flee":
            text = f"{step.piece} has nowhere to run, and stays."
            play.announce(text, events.STAY, [step.room], seat=seat, actors=[step.piece])
        return
    match step.task:
        case "flee":
            text = f"{step.piece} flees to {place(choice)}."
            play.announce(text, events.MOVE, [step.room, choice], seat=seat, actors=[step.piece])
            _enter(board, step.piece, choice, play)
        case "camera" | "baby":
            board.carriers[step.task] = choice
            board.count_deed(choice, "given an item")
            play.announce(
                f"{choice} takes the {step.task}.",
                events.GIVE,
                [step.room],
                seat=seat,
                actors=[choice],
                targets=[step.task],
                weight=Weight.NOTABLE,
            )
        case "armory":
            shoot_robot(board, step.piece, choice, play)
        case "peek":
            _peek(state, choice, play)
        case _:
            named, plain = choice.split()
            board.door = named, plain
            rooms = f"{place(named)} and {place(plain)}"
            play.announce(
                f"{PLAYERS[seat]} shuts the door between {rooms}.",
                events.DOOR,
                board.door,
                seat=seat,
                weight=Weight.NOTABLE,
            )
    if step.task == "first door":
        board.to_act = other(seat)


def _peek(state: State, letter: str, play: Play) -> None:
    play.reveal()
    board = state.board
    seat = board.to_act
    if (seat, letter) not in board.peeks:
        board.peeks.append((seat, letter))
    room = board.blips[letter]
    kind = state.kinds[letter]
    text = f"{PLAYERS[seat]} peeks at blip {letter}."
    play.announce(text, events.PEEKED, [room], seat=seat, targets=[letter])
    secret = f"Only you know this: {letter} is {called(kind)}."
    play.whisper(
        seat, secret, events.PEEK, [room], seat=seat, targets=[letter], weight=Weight.MAJOR
    )
    stop_plans(state, [seat], "You have seen a blip.", play)


def _end_action(state: State, play: Play) -> None:
    board = state.board
    done = board.action
    assert done
    board.action = None
    board.actions += 1
    if why := why_over(board):
        finish(state, why, play)
        return
    _tell_if_settled(board, play)
    board.to_act = other(board.to_act)
    if reply := planned_reply(state, done, play):
        _begin(board, reply, play)
    elif not any(actions_of(board, each) for each in board.pieces):
        # Rule 3.3. Only rule 3.2 can block every action, so the other player will have one.
        play.announce(
            f"{PLAYERS[board.to_act]} has no legal action, so the judge passes.",
            events.PASS,
            seat=board.to_act,
        )
        board.to_act = other(board.to_act)
        board.run = ()


def _tell_if_settled(board: Board, play: Play) -> None:
    """Say once that the result can no longer change. It uses no secret, so it betrays none."""
    if not board.is_settled and (top := certain_leaders(board)):
        board.is_settled = True
        text = f"The result can no longer change: {listed(top)} will finish on top."
        play.announce(text, events.SETTLED, targets=top, weight=Weight.MAJOR)
