import re

import pytest

from pbem.cli.sandbox.play import YOU
from tests.cli.terminal import mails_for, pbem


@pytest.fixture
def play(tmp_path):
    return lambda *words, **more: pbem("play", *words, "--data", tmp_path, **more)


def name_in(said):
    return re.search(r"(\S+) is saved", said)[1]


def test_a_whole_game_in_the_terminal(play, tmp_path):
    said = play("scenario=intro", typed="DROPS AUTO\nplace auto; done\n" + "DONE\n" * 20)
    assert "Game over" in said
    assert "is saved" not in said
    assert mails_for(tmp_path, YOU)[-1].subject in said
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "The game is over" in (tmp_path / "report.html").read_text()
    assert len(list(tmp_path.glob("*.gif"))) == 1


@pytest.mark.slow
def test_a_game_is_resumed_unless_another_is_asked_for(play):
    first = name_in(play("scenario=intro", typed="PLACE G 1312\n\n"))
    again = play(typed="quit\nPLACE AUTO\nDONE\n")
    assert f"You are back in {first}" in again
    assert re.search(r"G\b.*1312", again)
    assert "Turn 1" not in again
    others = [play("--new"), play("scenario=short"), play("love-bytes"), play("--seat", "UN")]
    assert len({first, *map(name_in, others)}) == 5
    assert "you are the UN" in others[-1]


def test_a_mistake_is_shown_beside_the_prompt(play):
    said = play("scenario=intro", typed="PLAEC AUTO\n\n")
    assert "Did you mean: PLACE AUTO" in "\n".join(said.splitlines()[-20:])


def test_the_judges_silence_is_explained(play):
    assert "found no command in that" in play("love-bytes", typed="hello\n\n" * 4)


def test_the_hosts_limits_do_not_apply(play, monkeypatch):
    monkeypatch.setenv("PBEM_MAILS_PER_HOUR", "1")
    assert play("love-bytes", typed="LIST\n\n" * 3).count("Open seats and public games.") == 3


def test_an_unknown_seat_or_map_is_refused(play):
    assert "Try: web, un." in play("--seat", "mars", code=1)
    assert "atlantis" in play("map=atlantis", code=1)
