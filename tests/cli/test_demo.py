import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pbem.engine.registry import game_ids
from tests.cli.terminal import pbem, pbem_process
from tests.servers.programs import is_listening
from tests.service.office import Office

SHORT = {
    "xj7128": ["rounds=3"],
    "olympica": ["scenario=intro"],
    "love-bytes": ["max_actions=12"],
    "infected": ["turns=1"],
    "robot-factory": ["points=180"],
}


@pytest.fixture(autouse=True)
def _own_signals(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.slow
def test_bots_play_by_mail_and_leave_a_real_judge_alone(game, tmp_path, smtp_sink):
    real = {f"PBEM_{name.upper()}": str(value) for name, value in smtp_sink.settings().items()}
    real |= {"DATABASE_URL": f"sqlite:///{tmp_path}/real", "PBEM_ALLOW": "mod@example.org"}
    words = "demo", game, *SHORT.get(game, ()), "--bot", "random"
    said = pbem_process(*words, cwd=tmp_path, TMPDIR=str(tmp_path), **real)

    assert "Game over: " in said
    assert "The dice check out" in said
    assert not smtp_sink.offered
    assert not is_listening(int(re.search(r"127\.0\.0\.1:(\d+)", said)[1]))
    [folder] = tmp_path.iterdir()
    assert all(" INFO " in line for line in (folder / "serve.log").read_text().splitlines())
    index = Path(urlsplit(re.search(r"file://\S+", said)[0]).path)
    linked = [index.parent / name for name in re.findall(r'href="(.+?)"', index.read_text())]
    assert all(file.exists() for file in linked)
    assert linked[0].read_bytes().startswith(b"GIF")
    assert 'src="data:image/png;base64,' in linked[-1].read_text()


@pytest.mark.parametrize("command", ["demo", "play"])
@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["chess"], "The games are: olympica"),
        (["scenario=long"], "'intro'"),
        (["love", "bytes", "webmind=on"], 'no option "webmind"'),
        (["deadline=soon"], "deadline=soon"),
    ],
)
def test_a_bad_choice_is_refused_before_anything_is_made(tmp_path, command, words, said):
    assert said in pbem(command, *words, "--data", tmp_path / "new", code=1)
    assert not (tmp_path / "new").exists()


def test_an_unknown_bot_is_refused(tmp_path):
    assert "random, standard" in pbem("demo", "--bot", "clever", "--data", tmp_path, code=1)


@pytest.mark.parametrize("command", ["demo", "play"])
def test_a_real_judges_folder_is_refused(tmp_path, command):
    office = Office(tmp_path / "used")
    office.un.confirm("NEW olympica")
    office.judge.close()
    (tmp_path / "pbem.toml").touch()
    for folder in (tmp_path, tmp_path / "used"):
        assert "belongs to a real judge" in pbem(command, "--data", folder, code=1)
