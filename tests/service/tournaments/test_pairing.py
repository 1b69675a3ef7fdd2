"""Pairings for 2 to 64 players: no repeat, fair sides, and at most one bye each."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from pbem.service.tournaments import pairing
from pbem.service.tournaments.pairing import Competitor
from tests.slow import slow_but

SIZES = range(2, 65)


def check_rounds(rounds, most_uneven):
    pairs = [pair for pairs in rounds for pair in pairs]
    assert max(Counter(map(frozenset, pairs)).values()) == 1  # A second bye is a repeat too.
    balance = Counter(first for first, second in pairs if second)
    balance.subtract(second for _, second in pairs if second)
    assert max(map(abs, balance.values())) <= most_uneven


def check_round(pairs, players):
    assert sorted(each for pair in pairs for each in pair if each) == sorted(players)
    assert sum(second is None for _, second in pairs) == len(players) % 2


def test_in_a_round_robin_all_meet_once_and_sides_are_as_even_as_can_be():
    for size in SIZES:
        players = Random(size).sample(range(1, 1000), size)
        rounds = [pairing.round_robin(players, n + 1) for n in range(pairing.most_rounds(size))]
        for pairs in rounds:
            check_round(pairs, players)
        check_rounds(rounds, most_uneven=(size - 1) % 2)
        met = {frozenset(pair) for pairs in rounds for pair in pairs}
        assert met >= set(map(frozenset, combinations(players, 2)))


def play_swiss(size, length, rng, leaving=0):
    """Pair every round, with results by chance. Each round, `leaving` is the chance to leave."""
    field = {id_: Competitor(id_) for id_ in range(1, size + 1)}
    rounds = []
    for left in range(length, 0, -1):
        pairs = pairing.swiss(sorted(field.values(), key=lambda each: -each.points), left)
        if not pairs:
            break
        check_round(pairs, field)
        rounds.append(pairs)
        for first, second in pairs:
            if second is None:
                field[first] = replace(field[first], points=field[first].points + 2, had_bye=True)
                continue
            won = rng.choice((0, 0, 1, 2, 2))
            for own, other, points, side in (first, second, won, 1), (second, first, 2 - won, -1):
                old = field[own]
                field[own] = replace(
                    old, points=old.points + points, met=old.met | {other}, sides=(*old.sides, side)
                )
        field = {id_: each for id_, each in field.items() if rng.random() >= leaving}
    return rounds


@pytest.mark.parametrize("size", slow_but(21, SIZES))
def test_a_swiss_of_the_usual_length_is_paired_to_its_end(size):
    length = pairing.usual_swiss_rounds(size)
    rounds = play_swiss(size, length, Random(size))
    assert len(rounds) == length
    check_rounds(rounds, most_uneven=2)


@pytest.mark.parametrize("size", range(2, 13))
def test_a_swiss_can_go_on_until_all_have_met(size):
    length = pairing.most_rounds(size)
    rounds = play_swiss(size, length, Random(size))
    assert len(rounds) == length
    check_rounds(rounds, most_uneven=3)


@pytest.mark.parametrize("size", SIZES[::5])
def test_a_swiss_that_players_leave_repeats_nothing(size):
    check_rounds(play_swiss(size, 6, Random(size), leaving=0.2), most_uneven=3)


def test_equals_meet_and_the_lowest_without_a_bye_gets_it():
    ranked = [
        Competitor(1, 4, sides=(1,)),
        Competitor(2, 4, sides=(-1,)),
        Competitor(3, 2),
        Competitor(4, 2),
        Competitor(5, 2, had_bye=True),
    ]
    assert pairing.swiss(ranked, 1) == [(2, 1), (3, 5), (4, None)]


def test_a_round_that_needs_a_repeat_is_not_paired():
    assert not pairing.swiss([Competitor(1, met={2}), Competitor(2, met={1})], 1)
