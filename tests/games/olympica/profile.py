"""Olympica, for the conformance suite."""

from tests.games.conformance.profiles import Profile, Variant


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


PROFILE = Profile(
    variants=(
        Variant("scenario=intro webmind=off"),
        Variant("swaps=on umbrella=on demolition=on"),
    ),
    reshuffle=reshuffle,
    unspoken=face_down_ids,
)
