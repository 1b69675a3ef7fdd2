"""read and verify."""

import json
import re
from functools import partial
from random import Random
from unittest.mock import patch

import pytest

from pbem.cli.sandbox.bots import BotGame
from pbem.cli.sandbox.practice import GameChoice, deliver_directly, practice_judge
from pbem.service.delivery import render
from tests.cli.terminal import files_for, pbem
from tests.service.office import Mail, leave_undrawn, write

ROLL = r"#2:d(\d+)=(\d+)"


def test_read_prints_a_line_a_file(tmp_path):
    mails = {
        "orders": write("un@example.org", "MOVE H1 1210\n\n> FIRE 1211 WITH H1\n"),
        "away": write("un@example.org", "I am away.", Auto_Submitted="auto-replied"),
        "long": write("un@example.org", "DONE\n" * 2001),
    }
    for name, mail in mails.items():
        (tmp_path / name).write_bytes(mail.as_bytes())
    printed = pbem("read", *(tmp_path / name for name in mails))
    orders, away, long = map(json.loads, printed.splitlines())
    assert orders == {"kind": "human", "typed": ["MOVE H1 1210"]}
    assert away["kind"] == "auto"
    assert long["typed"] == []
    assert "2,000" in long["refused"]


def test_verify_names_a_file_that_cannot_be_read_as_mail(tmp_path):
    digest = write("un@example.org", "All my reports.")
    for _ in range(201):
        digest.add_attachment("A report.")
    (file := tmp_path / "digest.eml").write_bytes(digest.as_bytes())
    assert "digest.eml cannot be read as a report" in pbem("verify", file, code=1)


@pytest.mark.parametrize("command", ["read", "verify"])
def test_a_missing_mail_is_named(tmp_path, command):
    assert "gone.eml" in pbem(command, tmp_path / "gone.eml", code=1)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The Web's mails: all those of one game, and then the first report of another."""
    data = tmp_path_factory.mktemp("judge")
    with practice_judge(data) as judge, patch.object(render, "start_png", leave_undrawn):
        bot_game = BotGame(
            judge, GameChoice(["olympica", "scenario=intro"]), partial(deliver_directly, judge)
        )
        bot_game.start()
        for _, seat, orders in bot_game.moves(bot_game.game.bots["random"], Random(1)):
            bot_game.players[seat].reply("\n".join(orders))
        finished = files_for(data, bot_game.host.address)
        bot_game.start()
    return finished, files_for(data, bot_game.host.address)[-1]


def altered(file, folder, pattern, replacement):
    mail = Mail(file.read_bytes())
    text, count = re.subn(pattern, replacement, mail.text)
    assert count
    mail.message.get_body(("plain",)).set_content(text)
    (copy := folder / "altered.eml").write_bytes(mail.message.as_bytes())
    return copy


def another_face(found):
    return f"#2:d{found[1]}={int(found[2]) % int(found[1]) + 1}"


def test_the_last_report_is_enough_and_earlier_ones_agree(saved):
    files, _ = saved
    rolls = len(set(re.findall(r"#S?\d+:d", Mail(files[-1].read_bytes()).text)))
    assert f"all {rolls} rolls" in pbem("verify", files[-1])
    assert f"Reports checked: {len(files)}." in pbem("verify", *reversed(files))


def test_a_report_saved_again_by_a_mail_app_still_passes(saved, tmp_path):
    assert "check out" in pbem("verify", altered(saved[0][-1], tmp_path, "Seed:", "Seed:"))


@pytest.mark.parametrize(
    ("pattern", "replacement", "said"),
    [
        (ROLL, another_face, "but the seed gives"),
        (ROLL, "", "Roll 2 is missing"),
        (r"Seed: \w{8}", "Seed: 00000000", "seed"),
        (r"(SHA-256:\s+)\w{8}", r"\g<1>00000000", "is not that of the seed"),
    ],
    ids=["roll", "missing roll", "seed", "promise"],
)
def test_a_tampered_last_report_fails(saved, tmp_path, pattern, replacement, said):
    verdict = pbem("verify", altered(saved[0][-1], tmp_path, pattern, replacement), code=1)
    assert verdict.startswith("The dice do not check out.")
    assert said in verdict


def test_an_earlier_report_that_showed_another_roll_fails(saved, tmp_path):
    files, _ = saved
    first = next(file for file in files if re.search(ROLL, Mail(file.read_bytes()).text))
    earlier = altered(first, tmp_path, ROLL, another_face)
    assert "not in the last report's list" in pbem("verify", files[-1], earlier, code=1)


def test_another_games_report_fails(saved):
    files, other = saved
    assert "Is it from this game?" in pbem("verify", files[-1], other, code=1)


def test_nothing_is_proved_without_the_last_report(saved):
    assert "last report" in pbem("verify", *saved[0][:3], code=1)
