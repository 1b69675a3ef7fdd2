"""Every numbered rule in a game's manual has a case whose title gives that number.

The cases of a game's further pages, such as a variant's, are in files named after the page.
"""

import re

import pytest

from pbem.engine.cases import read_cases
from pbem.engine.registry import find_game, game_ids
from tests.games.conformance.profiles import GAMES_FOLDER

RULE = re.compile(r"^(?:- )?\**(\d+\.\d+)\**\s", re.MULTILINE)
NUMBER = re.compile(r"\d+\.\d+")

PAGES = [
    pytest.param(game, page, id=page.stem)
    for game in map(find_game, game_ids())
    if game.__module__.startswith("pbem.games.")
    for page in game.pages
]


def case_files(game, page):
    package = game.__module__.split(".")[2]
    files = set((GAMES_FOLDER / package / "cases").glob("*.cases"))
    further = {
        each: {file for file in files if file.stem.startswith(each.stem)} for each in game.pages[1:]
    }
    return further[page] if page in further else files.difference(*further.values())


def numbers_with_cases(text):
    """The rule numbers in the titles of the cases that expect something."""
    cases = (
        case
        for case in read_cases(text)
        if any(line.startswith("expect") for _, line in case.lines)
    )
    return {number for case in cases for number in NUMBER.findall(case.title)}


@pytest.mark.parametrize(("game", "page"), PAGES)
def test_every_numbered_rule_has_a_case(game, page):
    rules = RULE.findall(page.read_text(encoding="utf-8"))
    assert rules, "the page has no numbered rules"
    texts = (file.read_text(encoding="utf-8") for file in case_files(game, page))
    covered = set().union(*map(numbers_with_cases, texts))
    assert [rule for rule in rules if rule not in covered] == []


def test_a_case_that_expects_nothing_does_not_count():
    assert numbers_with_cases("case 1.1 and 2.10\nexpect result\ncase 3.1\np1: DONE") == {
        "1.1",
        "2.10",
    }
