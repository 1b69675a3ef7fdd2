"""Robot Building Factory, for the conformance suite."""

from pbem.games.robot_factory.board import SEATS
from pbem.games.robot_factory.state import Secrets
from tests.games.conformance.profiles import Profile, Variant


def reshuffle(state, viewer, rng):
    """Hidden are the other army's list, until both are in, and its standing orders."""
    board = state.board
    for seat in (seat for seat in SEATS if seat != viewer):
        army = (("Mystery", (rng.choice(("Trooper", "Veteran")),) * rng.randint(5, 10)),)
        hold = rng.choice(["ASK", "ALL", "NONE", *(robot.name for robot in board.robots[:1])])
        build = rng.choice(("ASK", "AUTO"))
        state.secrets[seat] = Secrets(army if board.step == "lists" else (), (hold,), build)


def unopened_list(state, viewer):
    names = {seat: {name for name, _ in known.army} for seat, known in state.secrets.items()}
    return set().union(*names.values()) - names.get(viewer, set())


PROFILE = Profile(
    variants=(Variant("points=180"), Variant("points=360 robots=mob")),
    reshuffle=reshuffle,
    unspoken=unopened_list,
)
