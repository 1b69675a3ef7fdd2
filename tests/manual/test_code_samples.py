"""The manual's samples of code, settings and output do what it says."""

import json
import re
import subprocess
from types import SimpleNamespace

import pytest

from pbem.cli.settings import load_settings
from pbem.engine import english
from pbem.engine.choices import Choice, complete_choices
from pbem.engine.events import Event, Weight
from pbem.engine.grammar import Grammar
from pbem.engine.options import read_options
from pbem.engine.play import Play
from pbem.engine.registry import find_game
from pbem.engine.report import Highlight
from pbem.engine.vocabulary import Vocabulary
from tests.cli.terminal import pbem
from tests.manual.pages import DOCS, ROOT, blocks_of
from tests.service.office import write


def run_sample(start, **names):
    """Run the sample in "Adding a game" that starts with these words, and give its names."""
    (code,) = [each for each in blocks_of("adding-a-game.md", "python") if each.startswith(start)]
    known = (Choice, Event, Highlight, Vocabulary, Weight)
    scope = {**vars(english), **{each.__name__: each for each in known}, "View": object, **names}
    exec(code, scope)
    return scope


def test_the_vocabulary_reads_everyday_words():
    game = find_game("olympica")
    words = run_sample("vocabulary")["vocabulary"]
    grammar = Grammar(game.orders, game.names, vocabulary=words)
    assert grammar.read("H1 goes to 1011").phrase
    assert not Grammar(game.orders, game.names).read("H1 goes to 1011").phrase


def test_the_event_is_announced():
    (event,) = run_sample("play.announce", play=Play(None))["play"].events
    assert (event.kind, event.weight) == ("shot", Weight.MAJOR)


def test_the_highlight_names_a_loss():
    play = Play(None)
    play.announce("H1 dies.", kind="death", seat="web", targets=["H1"])
    highlight = run_sample("def highlight")["highlight"]
    found = highlight(None, SimpleNamespace(viewer="un"), play.events[0])
    assert (found.words, list(found.names)) == ("You lost", ["H1"])


def test_the_choices_lead_to_whole_orders():
    choices = run_sample("def choices", exits=lambda view, piece: ["3", "4"])["choices"]
    orders = [each.order for each in complete_choices(choices(None, None))]
    assert orders == ["MOVE Red 3", "MOVE Red 4"]


def case_samples():
    page = (DOCS / "adding-a-game.md").read_text()
    rows = re.findall(r"games/(\w+)/testing.py\) \| (.+) \| (.+) \|", page)
    assert len(rows) == 5
    return [pytest.param(*row, id=row[0]) for row in rows]


@pytest.mark.parametrize(("package", "lines", "facts"), case_samples())
def test_each_game_knows_the_sample_lines_and_facts_of_a_case(package, lines, facts):
    game = find_game(package.replace("_", "-"))
    setup = [line.split() for line in re.findall("`(.+?)`", lines)]
    state = game.stage(read_options(game.options_type, {}), setup)
    for fact in re.findall("`(.+?)`", facts):
        assert game.fact(state, fact.split()) in (True, False)


def test_read_prints_the_json_that_is_shown(tmp_path):
    (shown,) = map(json.loads, blocks_of("command-line.md", "json"))
    mail = write("un@example.org", "\n".join(shown["typed"]))
    (tmp_path / "reply.eml").write_bytes(mail.as_bytes())
    assert json.loads(pbem("read", tmp_path / "reply.eml")) == shown


def hosting_lines(pattern):
    return re.findall(rf"(?m)^{pattern}.*", "".join(blocks_of("hosting.md", "sh")))


def test_the_sample_settings_are_installed_for_their_owner_alone(tmp_path):
    (tmp_path / "deploy").symlink_to(ROOT / "deploy")
    (line,) = hosting_lines("install -D")
    subprocess.run(["sh", "-ec", line], cwd=tmp_path, check=True)
    assert (tmp_path / "data/pbem.toml").stat().st_mode & 0o777 == 0o600
    assert load_settings(tmp_path / "data").imap_host


def test_the_caddyfile_gets_the_hosts_name():
    (line,) = hosting_lines("sed ")
    written = subprocess.check_output(["sh", "-ec", line.partition(" > ")[0]], cwd=ROOT, text=True)
    assert "YOUR.HOST.NAME" in written
    assert "play.example.org" not in written


def test_the_variables_for_a_platform_are_settings(tmp_path, monkeypatch):
    for line in hosting_lines("[A-Z_]+="):
        monkeypatch.setenv(*line.split("=", 1))
    settings = load_settings(tmp_path)
    assert (settings.imap_host, settings.smtp_host) == ("imap.example.org", "smtp.example.org")
    assert settings.database_url
