"""Tournaments from the host's terminal, and `pbem export`."""

import csv
import io
import json
import subprocess
import sys

import pytest

from pbem.store.tables import Player
from tests.cli.terminal import mails_for, pbem, serving
from tests.servers.programs import free_port, wait_for


def admin(office, line, code=0):
    data, now = office.settings.data, office.now.isoformat()
    return pbem("admin", "tournament", *line.split(), "--data", data, "--now", now, code=code)


@pytest.fixture
def entered(office):
    assert "open for entries" in admin(office, "new cup olympica format=swiss scenario=intro")
    admin(office, "add cup un@example.org web@example.org")
    office.un.reply("JOIN")
    office.web.reply("JOIN")
    return office


def export(office, what, *more):
    return pbem("export", what, *more, "--data", office.settings.data)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_tournament_is_run_from_the_terminal_and_exported(entered):
    assert json.loads(export(entered, "results", "--format", "json")) == []
    assert export(entered, "ratings").split() == ["kind,rank,player,rating,games"]
    assert "Did you mean cup?" in admin(entered, "start cupp", code=1)
    assert "web@example.org" in admin(entered, "list cup")
    admin(entered, "start cup")
    assert "round 1 of 1" in admin(entered, "list")
    admin(entered, "drop cup un@example.org")
    assert any("web wins" in mail for mail in entered.web.unread())

    (result,) = json.loads(export(entered, "results", "--format", "json"))
    assert (result["game"], result["tournament"], result["round"]) == ("cup-1-1", "cup", 1)
    assert (result["players"], result["winners"]) == (["un", "web"], ["web"])
    assert result["finished_at"] == "2027-01-04T12:00:00+00:00"
    ratings = rows_of(export(entered, "ratings"))
    assert [(row["player"], row["rating"]) for row in ratings] == [("web", "1516"), ("un", "1484")]
    table = rows_of(export(entered, "standings", "--format", "csv"))
    assert [(row["rank"], row["player"], row["points"]) for row in table] == [
        ("1", "web", "2"),
        ("", "un", "0"),
    ]
    assert all("@" not in export(entered, what) for what in ("results", "ratings", "standings"))


def test_a_name_stays_text_in_a_spreadsheet(entered):
    cells = {
        **{name: f"'{name}" for name in ("=1+1", "+1", "-1", "@SUM(A1)", "007", "TRUE", "May 5")},
        **{name: name for name in ('Zoë, "the Red"', "May", "Agent 7")},
        "x;=1+1": "x;'=1+1",
    }
    for name, cell in cells.items():
        with entered.judge.desk() as tx:
            tx.first(Player, Player.address == entered.un.address).name = name
        assert rows_of(export(entered, "standings"))[0]["player"] == cell
        assert json.loads(export(entered, "standings", "--format", "json"))[0]["player"] == name


def test_export_refuses_what_it_does_not_know(tmp_path):
    assert "standings" in pbem("export", "players", "--data", tmp_path, code=2)
    assert "json" in pbem("export", "results", "--format", "xml", "--data", tmp_path, code=2)
    assert "There is no judge" in pbem("export", "results", "--data", tmp_path, code=1)


@pytest.mark.slow
def test_serve_pairs_a_round_that_was_left_due(entered, monkeypatch):
    monkeypatch.setattr(entered.judge, "run_tournaments", lambda: None)
    entered.mod.confirm("ADMIN TOURNAMENT START cup")
    data = entered.settings.data
    with serving(data, listen_port=free_port()):
        wait_for(lambda: any("You play un" in mail for mail in mails_for(data, "web@example.org")))


def test_the_daemon_does_not_load_the_matching_library():
    code = "import sys, pbem.cli.serve; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
