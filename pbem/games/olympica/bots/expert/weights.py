"""The numbers that the expert plays by. benchmarks/tune_olympica.py searches for them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """Worths are in points of about one CS, and what a place is worth is in steps."""

    # Both sides
    overhead: float = 10
    """The higher it is, the more units join in one attack."""
    firing_place: float = 3
    """What a place to fire from is worth, for each point of a target's worth per CS."""
    caution: float = 1
    """What it costs infantry to stand in full reach of the enemy's fire."""
    closeness: float = 7
    """What a target gains in worth by standing at the generator."""
    infantry: float = 7
    """The worth of Web infantry."""
    light: float = 16
    """The worth of light infantry, which alone can walk in after the fire phase."""
    tank: float = 22
    """The worth of a tank."""
    strongpoint: float = 6
    """The worth of a strongpoint, for each turn in which it can still fire."""
    assault_gain: float = 0.5
    """How much an assault's gain counts, against the fire that the unit could give instead."""
    assaulters: float = 0
    """What it is worth to be rid of all the units that could assault the generator's guards."""

    # The Web
    bluff: float = 0.07
    """The share of games in which the tunnel is a decoy, and the generator stays on the surface."""
    post_spread: float = 3
    """How far chance may take a post on the surface from the others."""
    strongpoint_range: float = 5
    """How far the strongpoints are set up from the tunnel's mouth, or else from the posts."""
    infantry_range: float = 3
    """The same for infantry that has no post."""
    cover: float = 0
    """What each rough hex around its place is worth, since the UN has to stop on it."""
    scatter: float = 2
    """How far chance may take either from that range."""
    goal_range: float = 2
    """How near to the generator infantry wants to be."""
    blocking: float = 1
    """What it is worth to stand in the UN's way: on a mouth, or beside a generator in the open."""
    reserves: int = 3
    """How many units keep out of the fight, to replace the guard of a generator in the open."""
    hiding: float = 2.5
    """What it is worth to stay face down."""
    setback: float = 1
    """How much a compulsion or a shift counts for taking a unit away from the generator."""

    # The UN
    tank_range: float = 5
    """How far from the generator the tanks land, and stand if it is in the open."""
    next_tunnel: float = 60
    """What it is worth to take the next tunnel on the way to the generator."""
    mouth: float = 25
    """What it is worth to kill the guard of a mouth that leads there."""


_TUNED = {
    ("web", False): Weights(
        overhead=20.7,
        firing_place=1.8,
        caution=1.3,
        closeness=10.6,
        infantry=13.9,
        light=25.7,
        assault_gain=0.3,
        tank=20.8,
        strongpoint=11.0,
        strongpoint_range=1.4,
        infantry_range=3,
        goal_range=1.4,
        hiding=5.1,
        setback=1.5,
        post_spread=2.0,
        blocking=3.2,
    ),
    ("web", True): Weights(
        overhead=13,
        firing_place=2.2,
        caution=0.5,
        closeness=4,
        infantry=7,
        light=18,
        assault_gain=0.15,
        tank=15,
        strongpoint=15,
        assaulters=30,
        strongpoint_range=7,
        infantry_range=1,
        cover=1,
        blocking=5,
        goal_range=1,
        hiding=1,
        setback=1.6,
    ),
    ("un", False): Weights(overhead=1),
    ("un", True): Weights(
        overhead=13.3,
        firing_place=1,
        caution=0.3,
        closeness=5.8,
        infantry=9.2,
        light=27.7,
        assault_gain=0.6,
        tank=20,
        strongpoint=2,
        assaulters=150,
        tank_range=3.5,
        next_tunnel=120,
        mouth=50,
    ),
}


def tuned(seat: str, tunnels: bool) -> Weights:
    """The weights for a seat, in a scenario with tunnels or without."""
    return _TUNED[seat, tunnels]
