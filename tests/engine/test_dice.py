import hashlib
from collections import Counter

import pytest

from pbem.engine import dice
from pbem.engine.dice import Dice, face, fingerprint, new_seed
from pbem.engine.events import ALL_SEEING, WATCHER
from pbem.engine.play import Play, Uncertain

SEED = "0123456789abcdef" * 4


def by_hand(key, message):
    """HMAC-SHA-256 from RFC 2104's definition, for a key of at most one block."""
    block = key.encode().ljust(64, b"\0")
    inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in block) + message.encode()).digest()
    return int(hashlib.sha256(bytes(byte ^ 0x5C for byte in block) + inner).hexdigest(), 16)


def test_the_check_itself_matches_rfc_4231():
    digest = 0x5BDCC146BF60754E6A042426089575C75A003F089D2739839DEC58B964EC3843
    assert by_hand("Jefe", "what do ya want for nothing?") == digest


@pytest.mark.parametrize("sides", [2, 6, 20])
def test_each_roll_follows_from_the_seed_and_its_number(sides):
    cup = Dice(SEED)
    expected = [(str(n), by_hand(SEED, str(n)) % sides + 1) for n in range(1, 51)]
    assert [(roll.number, roll.value) for roll in map(cup.roll, [sides] * 50)] == expected


def test_a_draw_that_would_favour_low_faces_is_made_again(monkeypatch):
    draws = {"7": 2**256 - 1, "7.1": 2**256 - 4, "7.2": 10}
    monkeypatch.setattr(dice, "_digest", lambda seed, message: draws[message])
    assert face(SEED, "7", 6) == 5


def test_faces_come_up_evenly():
    counts = Counter(face(SEED, str(number), 6) for number in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # p = 0.001


def test_secret_rolls_and_streams_leave_the_public_rolls_alone():
    cup = Dice(SEED)
    assert cup.roll(6, secret=True).number == "S1"
    assert cup.stream("shuffle").random() != cup.stream("shuffle").random()
    assert cup.roll(6) == Dice(SEED).roll(6)
    assert cup.stream("bot").random() == Dice(SEED).stream("bot").random()


def test_seeds_are_fresh_and_fingerprints_are_sha_256():
    assert len({new_seed() for _ in range(9)}) == 9
    assert fingerprint("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_roll_is_shown_with_the_next_event_of_its_audience():
    play = Play(Dice(SEED))
    play.roll()
    play.roll(secret=True)
    play.whisper("north", "Psst.")
    play.announce("Bang.")
    play.announce("Quiet.")
    assert [[roll.number for roll in event.rolls] for event in play.events] == [["S1"], ["1"], []]
    viewers = ("north", "south", WATCHER, ALL_SEEING)
    assert [play.events[0].reaches(viewer) for viewer in viewers] == [True, False, False, True]


@pytest.mark.parametrize("unknown", [Play.roll, Play.heads, Play.shuffler, Play.reveal])
def test_the_unknown_stops_a_trial_and_cannot_be_undone(unknown):
    with pytest.raises(Uncertain):
        unknown(Play(None))
    unknown(play := Play(Dice(SEED)))
    assert play.final
