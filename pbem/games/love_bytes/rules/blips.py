"""Dealing blips (rules 2.3 and 4.2) and flipping them (rule 4.1)."""

from pbem.engine.play import Play
from pbem.games.love_bytes.board import Step
from pbem.games.love_bytes.pieces import AIRLOCK, LETTERS, RANGERS, ROBOTS, Kind, called, place
from pbem.games.love_bytes.state import State

_FANFARES: dict[Kind, str] = {
    "survivor": "He would like it noted that the robots were a colleague's idea.",
    "scanner": "Nothing is there, but the music was very tense.",
    "camera": "Somebody is about to get a close-up.",
    "baby": "It is adorable, and its blood eats through armour.",
    "panic": "Somebody screams, and it catches on.",
}


def deal(state: State, kinds: list[Kind], play: Play) -> None:
    """Letters follow the room order, so that no letter says anything."""
    rng = play.shuffler()
    rooms = state.board.station.blip_rooms()
    drawn = sorted(rng.sample(rooms, len(kinds)), key=rooms.index)
    # Sorted first, so that the deal owes nothing to where the blips lay before.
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
        name = next(each for each in ROBOTS if each not in (*board.robots, *board.destroyed))
        board.robots[name] = step.room
        play.announce(f"{news}: {name} joins the cast.", "flip", [step.room])
        return
    play.announce(f"{news}. {_FANFARES[kind]}", "flip", [step.room])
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
    """Rule 4.2."""
    board = state.board
    gathered: list[Kind] = ["panic", *state.kinds.values(), *board.discards]
    gathered.extend("robot" for _ in board.robots)
    if board.survivor and not board.rescued:  # Rule 6.1: a panic does not undo the rescue.
        gathered.append("survivor")
        board.survivor = None
    board.rangers = dict.fromkeys(board.rangers, AIRLOCK)
    board.robots, board.discards, board.peeks, board.agenda = {}, [], [], []
    if board.run and board.run[0] not in RANGERS:  # Rule 3.2: what is dealt is a new piece.
        board.run = ()
    deal(state, gathered, play)
    play.announce(
        "Panic! Every living Ranger bolts for the Airlock. The blips are shuffled and dealt "
        f"again with new letters, {len(gathered)} in all. Peeks and plans are void.",
        "panic",
    )
    for seat in sorted(state.plans):
        play.whisper(seat, "Your plan was lost in the panic.", "plan lost")
    state.plans = {}
