"""cases and selfplay."""

import json

import pytest

from pbem.engine.registry import find_game
from tests.cli.terminal import pbem

CASE = """case Heavy infantry moves
game olympica webmind=off
turn 1 un move
unit H1 1010
un: MOVE H1 1013
expect H1 at {}
"""


def test_cases_counts_over_all_its_files(tmp_path):
    (good := tmp_path / "good.cases").write_text(CASE.format(1013), "utf-8-sig", newline="\r\n")
    (bad := tmp_path / "bad.cases").write_text(CASE.format(1012))
    assert pbem("cases", good) == "1 passed, 0 failed\n"
    said = pbem("cases", good, bad, good, code=1)
    assert "H1 at 1012" in said
    assert said.endswith("2 passed, 1 failed\n")


def test_a_file_with_no_case_does_not_pass(tmp_path):
    (file := tmp_path / "notes.txt").write_text("# Nothing here.\n")
    said = pbem("cases", file, code=1)
    assert "holds no case" in said
    assert said.endswith("0 passed, 0 failed\n")


def test_cases_names_a_missing_file(tmp_path):
    assert "gone.cases" in pbem("cases", tmp_path / "gone.cases", code=1)


def summary(*words):
    return json.loads(pbem("selfplay", "olympica", "--json", "scenario=intro", *words))


def test_selfplay_repeats_itself_for_a_seed():
    first, again, other = (summary("--games", 3, "--seed", seed) for seed in (1, 1, 2))
    assert set(first) == {"games", "orders", "seconds", "results", "median_turns", "median_mails"}
    assert first["games"] == sum(first["results"].values()) == 3
    assert (first["orders"], first["results"]) == (again["orders"], again["results"])
    assert first["orders"] != other["orders"]


def test_selfplay_counts_the_turns_and_every_seats_mails(monkeypatch):
    game = find_game("olympica")
    standard = game.bots["standard"]
    sent = []

    def counted(view, prompt, rng):
        sent.append((prompt.seat, view.turn))
        return standard(view, prompt, rng)

    monkeypatch.setattr(game, "bots", {"standard": counted})
    told = summary("--bots", "un=standard,web=standard")
    assert {seat for seat, _ in sent} == {"un", "web"}
    assert (told["median_mails"], told["median_turns"]) == (len(sent), sent[-1][1])


def test_bots_may_be_listed_in_any_usual_way():
    ways = [
        ["--bots", "un=standard", "web=standard"],
        ["--bots", "un=standard", "--bots", "WEB=Standard"],
        ["--bots", "un=standard,web=standard"],
    ]
    [orders] = {summary(*way)["orders"] for way in ways}
    assert orders != summary("--bots", "un=standard")["orders"]


def test_selfplay_prints_a_table_for_people():
    assert pbem("selfplay", "Love Bytes", "--games", 2).startswith("2 games, ")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["olimpica"], "Did you mean olympica?"),
        (["olympica", "senario=intro"], "Did you mean scenario?"),
        (["olympica", "scenario=long"], "'intro'"),
        (["olympica", "intro"], "option=value"),
        (["olympica", "map=atlantis"], "atlantis"),
        (["olympica", "--bots", "mars=random"], "web, un"),
        (["olympica", "--bots", "un=clever"], "random, standard"),
    ],
)
def test_selfplay_says_what_it_would_take(words, said):
    assert said in pbem("selfplay", *words, code=1)
