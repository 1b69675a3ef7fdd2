"""Dealing blips (rules 2.3 and 4.2) and flipping them (rule 4.1)."""

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.games.love_bytes import events
from pbem.games.love_bytes.board import Step
from pbem.games.love_bytes.pieces import (
    AIRLOCK,
    LETTERS,
    RANGERS,
    ROBOTS,
    SURVIVOR,
    Kind,
    called,
    place,
)
from pbem.games.love_bytes.state import State

_COMMENTS: dict[Kind, str] = {
    "survivor": "He says that the robots were a colleague's idea.",
    "scanner": "Nothing is there, but the music was very tense.",
    "camera": "It doubles a Ranger's next points.",
    "baby": "It is very sweet, and its blood is deadly.",
    "panic": "Somebody screams, and then everybody does.",
}


def deal(state: State, kinds: list[Kind], play: Play) -> None:
    """Deal blips face down. Letters follow the room order, so that they reveal nothing."""
    rng = play.shuffler()
    rooms = state.board.station.blip_rooms()
    drawn = sorted(rng.sample(rooms, len(kinds)), key=rooms.index)
    # Sorted first, so that the deal does not depend on where the blips lay before.
    shuffled = rng.sample(sorted(kinds), len(kinds))
    state.board.blips = dict(zip(LETTERS, drawn, strict=False))
    state.kinds = dict(zip(LETTERS, shuffled, strict=False))


def flip_next(state: State, step: Step, play: Play) -> None:
    """Flip one of the step's blips: the one it names, or else any in its room."""
    board = state.board
    letters = [each for each in board.blips_in(step.room) if step.piece in ("", each)]
    if not letters:
        board.agenda.pop(0)
        return
    play.reveal()
    letter = min(letters, key=lambda each: state.kinds[each] == "panic")
    kind = state.kinds.pop(letter)
    del board.blips[letter]
    board.peeks = [peek for peek in board.peeks if peek[1] != letter]
    board.eventful = True
    news = f"Blip {letter} in {place(step.room)} is {called(kind)}"
    if kind == "robot":
        found = next(each for each in ROBOTS if each not in (*board.robots, *board.destroyed))
        board.robots[found] = step.room
        text = f"{news}. Its name is {found}."
    else:
        found = SURVIVOR if kind == "survivor" else kind
        text = f"{news}. {_COMMENTS[kind]}"
    play.announce(
        text,
        events.FLIP,
        [step.room],
        seat=board.to_act,
        targets=[letter, found],
        weight=Weight.MAJOR if kind == "survivor" else Weight.NOTABLE,
    )
    match kind:
        case "survivor":
            board.survivor = step.room
        case "scanner":
            board.discards.append(kind)
        case "camera" | "baby":
            board.agenda.insert(0, Step(kind, step.room))
        case "panic":
            _panic(state, play)


def _panic(state: State, play: Play) -> None:
    """Send the Rangers to the Airlock, and deal the blips again (rule 4.2)."""
    board = state.board
    gathered: list[Kind] = ["panic", *state.kinds.values(), *board.discards]
    gathered.extend("robot" for _ in board.robots)
    if board.survivor and not board.rescued:  # Rule 6.1: a panic does not undo the rescue.
        gathered.append("survivor")
        board.survivor = None
    board.rangers = dict.fromkeys(board.rangers, AIRLOCK)
    board.robots = {}
    board.discards = []
    board.peeks = []
    board.agenda = []
    if board.run and board.run[0] not in RANGERS:  # Rule 3.2: what is dealt is a new piece.
        board.run = ()
    deal(state, gathered, play)
    play.announce(
        "Panic! Every living Ranger runs to the Airlock. The blips are shuffled and dealt "
        f"again with new letters, {len(gathered)} in all. Peeks and plans are cancelled.",
        events.PANIC,
        [AIRLOCK],
        targets=board.rangers,
        weight=Weight.MAJOR,
    )
