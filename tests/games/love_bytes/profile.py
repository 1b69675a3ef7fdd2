"""Love Bytes, for the conformance suite."""

from pbem.games.love_bytes.pieces import RANGERS, SEATS
from pbem.games.love_bytes.rules.legal import legal_actions
from pbem.games.love_bytes.state import PlanLine
from tests.games.conformance.profiles import Profile, Variant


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


PROFILE = Profile(
    variants=(Variant(), Variant("layout=players max_actions=120"), Variant("max_actions=150")),
    reshuffle=reshuffle,
    unspoken=unseen_camera,
    revealing=frozenset({"flip", "peek", "plan", "unmask"}),
)
