"""Love Bytes, for the conformance suite."""

from pbem.games.love_bytes import events
from pbem.games.love_bytes.pieces import RANGERS, SEATS
from pbem.games.love_bytes.rules.legal import legal_actions
from pbem.games.love_bytes.state import PlanLine
from tests.games.conformance.profiles import Profile, Variant
from tests.games.love_bytes.positions import send, staged


def reshuffle(state, viewer, rng):
    """Hidden are the blips that the viewer has not peeked at, and others' Rangers and plans."""
    board = state.board
    letters = [letter for letter in board.blips if (viewer, letter) not in board.peeks]
    kinds = rng.sample([state.kinds[letter] for letter in letters], len(letters))
    state.kinds.update(zip(letters, kinds, strict=True))
    others = [seat for seat in SEATS if seat != viewer]
    if state.backs:
        free = [ranger for ranger in RANGERS if ranger != state.backs.get(viewer)]
        state.backs.update(zip(others, rng.sample(free, len(others)), strict=True))
    actions = legal_actions(board)
    for seat in others if actions else ():
        conditions = [rng.choice([None, *actions]) for _ in range(3)]
        state.plans[seat] = tuple(PlanLine(each, rng.choice(actions)) for each in conditions)


def unseen_camera(state, viewer):
    """The camera is the one blip that no panic hides again once it has been named."""
    seen = [state.kinds[letter] for seat, letter in state.board.peeks if seat == viewer]
    return {"camera"} & set(state.kinds.values()) - set(seen)


def rare_positions():
    """The bots leave no plans, and some questions are rare."""
    planned = staged()
    send(planned, "p1", "IF ANY THEN MOVE Red 1")
    giving = staged("unit Red 3", "unit Blue 3", "blip A 4 camera")
    send(giving, "p1", "MOVE A 3")
    armory = staged("unit Red 1", "unit R1 2")
    send(armory, "p1", "MOVE Red Armory")
    settled = staged("dead Red Green Yellow", "score Blue 3", "unit R1 4")
    return [settled.state, planned.state, giving.state, armory.state]


PROFILE = Profile(
    variants=(Variant(), Variant("layout=players max_actions=120"), Variant("scenario=short")),
    reshuffle=reshuffle,
    unspoken=unseen_camera,
    revealing=frozenset({events.FLIP, events.PEEK, events.PLAN_PLAYED, events.BACKINGS_REVEALED}),
    positions=rare_positions,
)
