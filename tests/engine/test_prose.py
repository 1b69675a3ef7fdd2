"""Blocks of prose keep their paragraphs, and nothing in them runs."""

import textwrap
from datetime import UTC, datetime

import pytest

from pbem.engine.prose import LONGEST, unfold
from pbem.service.inbound.mail_worker import Typed, parse

ORDERS_IN_A_STORY = (
    "TRAVEL Gloth\nSURRENDER\nRESIGN\nDONE\nPRESS\nEND\nThat was it; say no more; end."
)


def read(mail):
    return parse(Typed(mail.split("\n")), "xj7128", datetime(2027, 1, 4, tzinfo=UTC))


def verbs(parsed):
    return [
        line.phrase.verb if line.phrase else "?" if line.fault else "-" for line in parsed.pieces
    ]


@pytest.mark.parametrize(
    ("opener", "closer"),
    [("NARRATE", "END NARRATE"), ("Act:", "endact"), ("WHISPER p2", "End whisper.")],
)
def test_nothing_in_a_block_runs_and_the_orders_around_it_do(opener, closer):
    parsed = read(f"ROLL 1d6\n{opener}\n{ORDERS_IN_A_STORY}\n{closer}\nHALT")
    assert verbs(parsed) == ["ROLL", opener.split()[0].upper().strip(":"), "HALT"]
    assert unfold(parsed.pieces[1].phrase.text) == ORDERS_IN_A_STORY
    assert read("\n".join(parsed.lines)).pieces == parsed.pieces  # As a held mail is read again.


def test_wrapped_lines_are_joined_and_paragraphs_are_kept():
    paragraphs = ["The hall is long and cold. " * 7 + "It is empty.", "Steer 6, says a voice."]
    wrapped = "\n\n".join(textwrap.fill(paragraph, 72) for paragraph in paragraphs)
    [line] = read(f"NARRATE\n{wrapped}\nEND NARRATE").pieces
    assert unfold(line.phrase.text) == "\n\n".join(paragraphs)


def test_a_block_may_start_on_the_line_of_its_verb_unless_a_later_one_is_bare():
    assert verbs(read("NARRATE It is dark.\nHALT\nEND NARRATE")) == ["NARRATE"]
    mail = "NARRATE It is dark.\nROLL 1d6\nNARRATE\nHALT\nEND NARRATE"
    assert verbs(read(mail)) == ["NARRATE", "ROLL", "NARRATE"]


def test_only_its_own_end_closes_a_block():
    assert verbs(read("NARRATE\nThe sign says:\nEnd Act\nHALT\nEND NARRATE")) == ["NARRATE"]


def test_prose_below_a_block_is_not_added_to_it():
    assert verbs(read("ACT\nI wait.\nEND ACT\nSorry that this is so late.")) == ["ACT", "-"]


@pytest.mark.parametrize(
    ("mail", "advice"),
    [
        ("NARRATE\nIt is dark.\nHALT", "END NARRATE"),
        ("NARRATE\nEND NARRATE", "needs some text"),
        (f"NARRATE\n{'a' * LONGEST}\nEND NARRATE", "over 30,000"),
    ],
    ids=["unclosed", "empty", "long"],
)
def test_a_faulty_block_is_one_mistake(mail, advice):
    [line] = read(mail).pieces
    assert advice in line.fault


def test_a_mistyped_command_of_the_judges_opens_no_block():
    mistake, order = read("ADMIN NONSENSE\nHALT").pieces
    assert "END ADMIN" not in mistake.fault
    assert order.phrase.verb == "HALT"
