"""The example game, installed as a package of its own, as docs/adding-a-game.md says."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.terminal import mails_for, pbem_process

EXAMPLE = Path(__file__).parents[1] / "examples" / "contraband"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = "--no-index", "--no-build-isolation", "--disable-pip-version-check"
    install = sys.executable, "-m", "pip", "install", "--quiet", *offline
    subprocess.run([*install, "--target", folder, EXAMPLE], check=True)
    return str(folder)


@pytest.mark.slow
def test_two_players_play_it_by_mail_in_its_own_template(site, tmp_path):
    said = pbem_process("demo", "contraband", "--data", tmp_path, PYTHONPATH=site)
    assert "The dice check out" in said
    *earlier, last = mails_for(tmp_path, "inspector@practice.example")
    assert "Game over" in last.subject
    assert "Harbour Customs" in last.part("text/html")
    assert last.part("image/png").startswith(b"\x89PNG")
    assert any("Search a crate" in mail for mail in earlier)
    assert not any("The goods are in crate" in mail for mail in earlier)


@pytest.mark.slow
def test_its_template_is_not_used_for_another_game(site, tmp_path):
    words = "play", "--data", tmp_path
    assert "Game over" in pbem_process(*words, "contraband", typed=b"HIDE 3\n", PYTHONPATH=site)
    assert "Harbour Customs" in (tmp_path / "report.html").read_text()
    pbem_process(*words, "love-bytes", PYTHONPATH=site)
    assert "Harbour Customs" not in (tmp_path / "report.html").read_text()
