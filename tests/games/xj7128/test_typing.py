"""Orders as people type them. A mistyped order read as chat would be missing from the round."""

import textwrap

import pytest

from pbem.games.xj7128.orders.speech import Narrate
from pbem.service.inbound.mail_worker import grammar


def read(*lines):
    return list(grammar("xj7128").read_lines(lines))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heading 6 speed 3", "STEER 6 SPEED 3"),
        ("S3 turn to 9", "S3 STEER 9"),
        ("Steer south speed 3", "STEER 6 SPEED 3"),
        ("shields up!", "DEFEND"),
        ("shoot s2", "FIRE AT S2"),
        ("steer 6 speed 3. Fire laser at s2", "STEER 6 SPEED 3; FIRE LASER AT S2"),
        ("heading north, S3 fire at s2", "STEER 12; S3 FIRE AT S2"),
        ("attack zathox with rifle", "SHOOT Zathox WITH RIFLE"),
        ("draw my pistol", "READY PISTOL"),
        ("shoot the zathox with my rifle on stun", "SHOOT Zathox WITH RIFLE STUN"),
        ("buy two fighters and a sky car", "BUY FIGHTER FIGHTER SKYCAR"),
        ("Character Mary Jane", 'CHARACTER "mary jane"'),
        ("Character Sandra Cole", "CHARACTER Cole"),
        ("Stone Golem SHOOT Mira Vance", "SHOOT Mira Vance BY Stone Golem"),
        ("Stone Golem: ADVANCE", "ADVANCE BY Stone Golem"),
        ("TEST Mira Vance PILOTING -10", "TEST Mira Vance TRAIT Piloting -10"),
        ("item Zan: a crowbar", "ITEM Zan: a crowbar"),
        ("whisper gm I pocket it", "WHISPER referee I pocket it"),
    ],
)
def test_everyday_words_are_understood(typed, meant):
    phrases = [line.phrase for line in read(typed)]
    assert all(phrases)
    assert phrases == [line.phrase for line in read(meant)]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("fire at cole", "SHOOT"),
        ("character mary jane", "each with a capital"),
        ("buy a cruiser and a boat", "a class"),
        ("steer 6 speed 6, defend", "DEFEND needs a line of its own"),
    ],
)
def test_a_near_miss_is_explained(typed, advice):
    assert advice in read(typed)[0].fault


@pytest.mark.parametrize(
    "prose",
    [
        *("Nice laser", "Turn 3", "Fire away when you like", "Visit me soon", "Travel safe"),
        *("Item two can wait", "Test the water", "Buy me a drink", "Adventure awaits"),
        *("Item two: we need a plan", "memo to self: buy milk"),
    ],
)
def test_chat_is_left_alone(prose):
    assert [(line.phrase, line.fault) for line in read(prose)] == [(None, "")]


def test_wrapped_narration_stays_text():
    story = (
        "The pirates have been waiting behind the moon, and all at once they fire at S1 with "
        "everything that they have; the hull rings and you hear the helmsman"
    )
    assert [line.phrase for line in read(*textwrap.wrap(f"NARRATE {story}", 76))] == [
        Narrate(story)
    ]
