"""Olympica, for the conformance suite."""

from pbem.games.olympica import GAME
from pbem.games.olympica.options import OlympicaOptions
from pbem.games.olympica.state import AskLosses, AskRetreat, AskShift, Drop
from pbem.games.olympica.webmind.state import AskConvert, Pending
from tests.games.conformance.profiles import Profile, Variant


def staged(lines, **options):
    return GAME.stage(OlympicaOptions(**options), [line.split() for line in lines.split(";")])


def reshuffle(state, viewer, rng):
    """Face-down counters that lie alone change places. The Web knows them all."""
    if viewer == "web":
        return
    loose = [
        counter
        for counter in state.counters.values()
        if counter.hidden and len(state.at(counter.spot)) == 1
    ]
    places = [(counter.spot, counter.dusted) for counter in loose]
    for counter, (spot, dusted) in zip(loose, rng.sample(places, len(places)), strict=True):
        state.put(counter._replace(spot=spot, dusted=dusted))


def face_down_ids(state, viewer):
    hidden = [counter.id for counter in state.counters.values() if counter.hidden]
    return [] if viewer == "web" else hidden


RARE = (
    "turn 2 un move; unit G 1312; unit H1 1312; unit F1 1311; unit T1 1413 converted; unit H2 1414",
    "turn 2 un move; tunnel deep 1312; unit B1 1312; unit L1 1010 dusted",
    "turn 2 web compel; tunnel mouth 1009 1010; unit W1 1009U; dead W2; unit F1 0505 converted",
)


def rare_positions():
    """Positions with the orders and questions that a game between bots may lack."""
    states = [staged(lines, demolition=True) for lines in RARE]
    for question in (
        AskRetreat("un", "W1"),
        AskLosses("un", ("H1", "L1", "L2"), 8),
        AskConvert("T1", "W1", 1212),
    ):
        state = staged(
            "turn 1 un fire; unit W1 1212; unit H1 1210; unit L1 1412; unit L2 1413; dead T1"
        )
        state.agenda.append(question)
        states.append(state)
    shifting = staged("turn 1 un drop; unit G 1312 hidden")
    shifting.drops.append(Drop(tuple(shifting.reserve[:3]), (1310, 1311, 1410)))
    del shifting.reserve[:3]
    shifting.agenda.append(AskShift())
    placing = staged("turn 2 web move; unit W1 1210")
    placing.reserve.remove("H1")
    placing.victims.pending.append(Pending("H1", "web", "W1", 1210))
    entered = staged("turn 2 web move; unit W1 0110")
    entered.ledger.entered.append("W1")
    return [*states, shifting, placing, entered]


PROFILE = Profile(
    variants=(
        Variant("scenario=intro webmind=off"),
        Variant("swaps=on umbrella=on demolition=on"),
    ),
    reshuffle=reshuffle,
    unspoken=face_down_ids,
    positions=rare_positions,
)
