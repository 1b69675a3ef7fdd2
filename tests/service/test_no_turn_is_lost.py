"""Two seeded properties of the whole service: no order is lost, and no die is rolled twice."""

import re
import sqlite3
import textwrap
from contextlib import closing
from email.message import EmailMessage
from html import escape
from random import Random

import pytest

from pbem.store.database import FILE_NAME
from pbem.store.tables import Entry, Inbox
from tests.service.office import write
from tests.slow import slow_but

MOVES = {"H1": 221, "H2": 123, "T1": 322}
LINE_STYLES = [
    *["{}"] * 6,
    "    {}",
    "\t{}",
    "> {}",
    ">> {}",
    "| {}",
    "- {}",
    "2) {}",
    "*{}*",
    "_{}_",
    '"{}"',
    "{}…",
    "{} # my best move",
    "P.S. {}",
    "Next I would like to {}, I think",
    "I have been thinking about this for a very long time, and then {}",
]
HTML_STYLES = [
    *["<div>{}</div>"] * 3,
    "<p>{}</p>",
    "{}<br>",
    "<ul><li>{}</li></ul>",
    "<blockquote>{}</blockquote>",
    '<blockquote type="cite">{}</blockquote>',
    '<div class="gmail_quote">{}</div>',
    '<div class="gmail_signature">{}</div>',
    "<table><tr><td>{}</td></tr></table>",
    "<pre>{}</pre>",
]
BREAKS = ["", "", "", "-- ", "Regards,\nAnn", "On Monday, Ann wrote:", "-----Original Message-----"]


def dressed(rng, office, report):
    """A whole legal turn, as some mail app or habit might send it."""
    moves = [f"{rng.choice(['MOVE', 'Move'])} {unit} {spot:04}" for unit, spot in MOVES.items()]
    attached = [moves.pop() for _ in range(rng.choice([0, 0, 0, 1, 3]))]
    lines = [rng.choice(LINE_STYLES).format(move) for move in moves]
    lines.insert(rng.choice([0, len(lines), len(lines)]), "DONE")
    if mark := rng.choice(BREAKS):
        lines.insert(rng.randrange(len(lines) + 1), f"\n{mark}")
    lines = "\n".join(lines).split("\n")
    if rng.random() < 0.3:
        lines = [part for line in lines for part in textwrap.wrap(line, 70) or [""]]
    quote = [f"> {line}" for line in report.text.splitlines()]
    at = rng.choice([0, len(lines), rng.randrange(len(lines) + 1)])
    mail = EmailMessage()
    for name, value in write(office.un.address, "", answering=report).items():
        if not name.lower().startswith(("content-", "mime-")):
            mail[name] = value
    if rng.random() < 0.4:
        parts = [rng.choice(HTML_STYLES).format(escape(line)) for line in lines]
        parts.insert(at, f'<blockquote type="cite">{report.part("text/html")}</blockquote>')
        mail.set_content("".join(parts), subtype="html")
    else:
        mail.set_content("\n".join([*lines[:at], *quote, *lines[at:]]))
    if attached:
        name = rng.choice(["turn.txt", "ATT00001.txt", "turn.rtf", "turn.md", "turn"])
        content = "\r\n".join(attached).encode()
        mail.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
    return mail


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


@pytest.mark.slow
def test_a_dressed_turn_runs_whole_or_stays_open(office, tmp_path):
    report = office.to_un_turn()
    turn = office.record().turn
    live, start = office.settings.data / FILE_NAME, tmp_path / "start.sqlite3"
    copy_database(live, start)
    ended = 0
    for seed in range(80):
        mail = dressed(Random(seed), office, report)
        copy_database(start, live)
        office.judge.receive(mail.as_bytes())
        office.judge.handle_waiting()
        assert not office.rows(Inbox, Inbox.state != "handled"), seed
        if office.record().turn != turn:
            ended += 1
            game, match = office.look()
            counters = game.view(match.state, "un").counters
            assert {unit: counters[unit].spot for unit in MOVES} == MOVES, (seed, str(mail)[:1500])
    assert 8 <= ended < 80


EXTRAS = ["DONE", "CHECK", "UNDO", "CLEAR", "HISTORY", "MOVE Red 99", "AWAY UNTIL 1 Jan 2020"]
EXTRAS += ["RESIGN no-such", "DISPUTE", "YES", "WATCH no-such", "Fire at will"]


def shown_dice(mails):
    text = " ".join(mail.flat for mail in mails)
    first_of_each_run = re.findall(r"#S?\d+:d\d+=\d+", text)
    return set(first_of_each_run), set(re.findall(r"SHA-256: (\w{64})", text))


@pytest.mark.parametrize("seed", slow_but(0, range(4)))
def test_no_sequence_of_mails_shows_a_die_that_is_rolled_again(office, seed):
    rng = Random(seed)
    kind = ["love-bytes", "robot-factory", "love-bytes", "xj7128"][seed]
    office.un.confirm(f"SET FORMAT TEXT\nNEW {kind} NAMED red-dust VS {office.web.address}")
    invitation = office.web.last
    while office.record().status == "open":
        text = "\n".join(["JOIN", *rng.sample(EXTRAS, 2)])
        answer = office.web.reply(text, invitation)
        if office.record().status == "open":
            # Each try would have had a seed of its own, so the answer must not depend on one.
            assert office.web.reply(text, invitation).text == answer.text
    for _ in range(10):
        game, match = office.look()
        if office.record().status != "playing":
            break
        seat = rng.choice(game.owed(match.state)).seat
        person = office.un if seat == "p1" else office.web
        lines = [office.bot_orders(seat), *rng.sample(EXTRAS, rng.choice([0, 0, 1, 2]))]
        person.reply("\n".join(lines))
    office.un.collect()
    office.web.collect()
    rolls, seeds = shown_dice([*office.un.mails, *office.web.mails])
    logged = " ".join(entry.rolls for entry in office.rows(Entry)).split()
    assert len(seeds) == 1
    assert rolls <= set(logged)
    assert len({roll.partition(":")[0] for roll in logged}) == len(logged) > 0


@pytest.mark.parametrize("behind", ["DONE", "MOVE Red 7", "UNDO", "WATCH no-such"])
def test_a_refusal_behind_join_does_not_undo_the_toss(office, behind):
    office.un.confirm(f"NEW love-bytes NAMED red-dust VS {office.web.address}")
    assert office.web.reply(f"JOIN\n{behind}").result in ("ran", "partly")
    assert office.record().status == "playing"
