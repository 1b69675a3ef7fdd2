"""Decides who plays whom, and on which side. It is pure, so that a worker can run it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

Pair = tuple[int, int | None]
"""Who has the first side, and who the second. None is a bye."""
_Edge = tuple[int, int]

MOST_SWISS_ROUNDS = 20
"""It keeps looking ahead quick, since only a Swiss of under twice as many players needs that."""

_BYE = -1
"""In a matching, the opponent of whoever gets the bye."""
_NEIGHBOURS = 12
"""How many places down the table an opponent is first looked for. Few edges match quickly."""
_PLANS_TO_TRY = 100
_STEP = 10**8
"""How much more each aim of a Swiss pairing counts than the next."""


@dataclass(frozen=True)
class Competitor:
    """What pairing needs to know about a player."""

    id: int
    points: int = 0
    met: frozenset[int] = frozenset()
    had_bye: bool = False
    sides: tuple[int, ...] = ()
    """For each game so far: 1 for the first side, and -1 for the second."""

    @property
    def balance(self) -> int:
        return sum(self.sides)


def most_rounds(players: int) -> int:
    """How many rounds it takes for everyone to meet everyone."""
    return players if players % 2 else players - 1


def usual_swiss_rounds(players: int) -> int:
    """How many rounds it takes to halve the unbeaten players down to one."""
    return (players - 1).bit_length()


def round_robin(players: Sequence[int], number: int) -> list[Pair]:
    """Pair one round, counted from 1, by the circle method."""
    size = most_rounds(len(players))
    extra = players[size] if len(players) > size else None
    pairs: list[Pair] = []
    for one in range(size):
        other = (number - 1 - one) % size
        if one == other:
            extra_is_first = extra is not None and number % 2 == 0
            pairs.append((players[size], players[one]) if extra_is_first else (players[one], extra))
        elif (other - one) % size % 2:  # The size is odd, so this holds for one of the two.
            pairs.append((players[one], players[other]))
    return pairs


def with_sides(one: Competitor, other: Competitor) -> Pair:
    """Give the first side to whoever has had it less, then to whoever had it less lately."""
    first, second = sorted((one, other), key=lambda each: (each.balance, each.sides[::-1]))
    return first.id, second.id


def swiss(ranked: Sequence[Competitor], rounds_left: int) -> list[Pair]:
    """Pair a round of players, given best first. It is empty if a repeat cannot be avoided.

    The aims, in order: nobody has one side three times more than the other; the bye goes to the
    lowest player; opponents have equal points; everyone gets the side that they have had less.
    """
    if len(ranked) < 2:
        return []
    costs = _costs(ranked)
    size = len(ranked) + len(ranked) % 2
    near = {edge: cost for edge, cost in costs.items() if _is_near(edge) and cost < _STEP**3}
    best = _match(near, size) or _match(costs, size)
    # While everyone has half the field left to meet, a round can be paired (Dirac's theorem).
    most_met = max(len(each.met) + each.had_bye for each in ranked)
    may_get_stuck = most_met + rounds_left > size // 2
    if best and may_get_stuck and _plan(costs.keys() - best, size, rounds_left - 1) is None:
        plan = _plan(costs.keys(), size, rounds_left)
        best = plan[0] if plan else best
    return [
        (ranked[one].id, None) if other == _BYE else with_sides(ranked[one], ranked[other])
        for one, other in sorted(best, key=lambda edge: (edge[1] == _BYE, edge))
    ]


def _is_near(edge: _Edge) -> bool:
    return edge[1] - edge[0] <= _NEIGHBOURS


def _costs(ranked: Sequence[Competitor]) -> dict[_Edge, int]:
    """How bad each allowed pairing is, by the two players' places in the table."""
    costs = {
        (high, low): _cost(one, other)
        for (high, one), (low, other) in combinations(enumerate(ranked), 2)
        if other.id not in one.met
    }
    if len(ranked) % 2:
        for place, each in enumerate(ranked):
            if not each.had_bye:
                costs[place, _BYE] = (len(ranked) - place) * _STEP**2
    return costs


def _cost(one: Competitor, other: Competitor) -> int:
    low, high = sorted((one.balance, other.balance))
    balances = abs(low + 1), abs(high - 1)
    too_uneven = sum(max(balance - 2, 0) for balance in balances)
    gap = one.points - other.points
    return too_uneven * _STEP**3 + gap**2 * _STEP + sum(balance**2 for balance in balances)


def _match(costs: Mapping[_Edge, int], size: int) -> set[_Edge]:
    """The cheapest way to pair everyone. It is empty if there is none."""
    import networkx  # Only the pairing worker needs it.

    ceiling = max(costs.values(), default=0) + 1
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*edge, ceiling - cost) for edge, cost in costs.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    if 2 * len(matched) < size:
        return set()
    return {(one, other) if (one, other) in costs else (other, one) for one, other in matched}


def _plan(allowed: Collection[_Edge], size: int, rounds: int) -> list[set[_Edge]] | None:
    """Find any way to pair some more rounds without a repeat, or give None."""
    for attempt in range(_PLANS_TO_TRY):
        rng = Random(attempt)
        left = set(allowed)
        plan: list[set[_Edge]] = []
        while len(plan) < rounds and (matched := _match(_random_costs(left, rng), size)):
            plan.append(matched)
            left -= matched
        if len(plan) == rounds:
            return plan
    return None


def _random_costs(edges: Iterable[_Edge], rng: Random) -> dict[_Edge, int]:
    return {edge: rng.randrange(_STEP) for edge in sorted(edges)}
