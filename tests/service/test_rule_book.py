"""HELP on a word of the rules."""

import pytest

from pbem.engine.registry import find_game
from pbem.engine.report import Report
from pbem.reports.text import render_text
from pbem.service.commands.rule_book import look_up

OLYMPICA = find_game("olympica")


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("boar", "11.2 DRILL: a BOAR above a deep tunnel"),
        ("drilling", "11.2 DRILL: a BOAR above a deep tunnel"),
        ("cliffs", "On entering a cliff they roll a die"),
        ("incline", "stop on entering rough"),
        ("dust storm", "the target is DUSTed until"),
        ("compel", "the Web may move one UN unit"),
        ("reinforcements", "dead Web infantry return"),
        ("stacking", "does not end with a friendly unit"),
        ("t3", "UN laser tank T1… 25 6 2"),
        ("dummies", "Web dummy D1…"),
        ("ex", "both die (EX)"),
        ("how do I win", "un major at once on evacuation"),
        ("standing orders", "answer questions without a mail"),
    ],
)
def test_a_word_finds_its_rule(topic, words):
    report = Report("", sections=tuple(look_up(OLYMPICA, topic).rules))
    text = render_text(report, top="", bottom="")
    assert words in " ".join(text.split())
    assert len(text.splitlines()) < 100


@pytest.mark.parametrize(
    ("topic", "title"), [("drill", "11. BOAR and lifters"), ("assault", "7. Close assault")]
)
def test_the_best_section_comes_first(topic, title):
    assert look_up(OLYMPICA, topic).rules[0].title == title


@pytest.mark.parametrize("topic", ["", "the", "it", "xyzzy", "c++ (", "\\"])
def test_other_text_finds_nothing(topic):
    assert look_up(OLYMPICA, topic) is None


def test_help_answers_from_the_readers_own_game_or_else_from_any(office):
    answer = office.other.send("HELP boar")
    assert "Help on boar" in answer and "BOAR and lifters" in answer
    assert "Your account" not in answer
    assert "Help on blip" in office.other.send("HELP blip")
    office.start()
    assert 'There is no help on "blip"' in office.web.reply("HELP blip")


def test_a_mail_that_only_asks_gets_the_rules_and_so_does_one_with_orders(office):
    office.to_un_turn()
    question = "How does the BOAR drill?"
    answer = office.un.reply(question)
    assert answer.result == "nothing"
    assert "rules that you asked about" in answer and answer.flat.count("11.2 DRILL") == 1
    assert "You asked" in answer and "Ignored" not in answer
    receipt = office.un.reply(f"MOVE H1 0221\nDONE\n{question}")
    assert receipt.result == "ran"
    assert "HELP boar" in receipt and receipt.flat.count("11.2 DRILL") == 1
