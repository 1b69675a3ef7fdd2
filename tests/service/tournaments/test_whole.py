"""Whole tournaments by mail, through a withdrawal, a forfeit, a rollback and kills."""

import itertools
import os
import re
import signal
from multiprocessing import get_context

import pytest

from pbem.service.judge import Judge
from pbem.service.tournaments import director
from pbem.store.tables import Audit, GameRecord

pytestmark = pytest.mark.slow


def direct_until_killed(office, commits):
    """Carry the tournament on, and die with the last of some transactions not yet committed."""
    write_replies, count = director.write_replies, itertools.count(1)

    def write_and_die(tx):
        write_replies(tx)
        tx.session.flush()
        if next(count) == commits:
            os.kill(os.getpid(), signal.SIGKILL)

    director.write_replies = write_and_die
    Judge(office.settings, lambda: office.now).run_tournaments()


def decide_then_kill(club, game, winner):
    """End a round's last game, and have the next round begun by processes that keep dying."""
    office = club.office
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(office.judge, "run_tournaments", lambda: None)
        club.decide(game, winner)
    office.judge.close()
    codes = []
    for commits in itertools.islice(itertools.cycle((1, 2, 3)), 30):
        child = get_context("fork").Process(target=direct_until_killed, args=(office, commits))
        child.start()
        child.join()
        codes.append(child.exitcode)
        if child.exitcode == 0:
            break
    assert codes == [-signal.SIGKILL] * (len(codes) - 1) + [0]
    assert len(codes) > 5
    office.judge = Judge(office.settings, lambda: office.now)
    office.wait()


def mailed_table(mail):
    """Rank, player, points and tie-break, as a reader of the text sees them."""
    rows = re.findall(r"^\W*(\d+|left) +(\w+) +(\d+) +([\d.]+) +\d+/\d+/\d+", mail.text, re.M)
    return [(rank, name, int(points), float(tiebreak)) for rank, name, points, tiebreak in rows]


def check_the_end(club, expected, rounds, *endings):
    assert mailed_table(club.mod.last) == expected
    for rank, name, *_ in expected:
        subjects = [mail.subject for mail in club.about(name, "cup")]
        if rank != "left":
            told = [f"[cup] Round {number} of {rounds}" for number in range(1, rounds + 1)]
            assert subjects[2:] == [*told, *(f"[cup] {each}" for each in endings)]
            assert mailed_table(club.about(name, "cup")[-1]) == expected
    acts = [row.command.split()[:2] for row in club.office.rows(Audit)]
    assert [act for kind, act in acts if kind == "TOURNAMENT"] == ["NEW", "ADD", "START"]


UPSETS = {
    ("ann", "cat"): None,
    ("ann", "dan"): "dan",
    ("bob", "eve"): "eve",
    ("cat", "dan"): None,
    ("fay", "gus"): None,
}
"""In every other game the first in the alphabet wins. None is a draw."""
ROUND_ROBIN_TABLE = [
    ("1", "dan", 11, 11 + 8 + 3 + 3 + 0 + 10 / 2),
    ("2", "ann", 11, 10 + 8 + 3 + 3 + 0 + 10 / 2),
    ("3", "bob", 10, 10 + 11 + 3 + 3 + 0),
    ("4", "cat", 10, 8 + 3 + 3 + 0 + 11 / 2 + 11 / 2),
    ("5", "eve", 8, 10 + 3 + 3 + 0),
    ("6", "fay", 3, 0 + 3 / 2),
    ("6", "gus", 3, 0 + 3 / 2),
    ("left", "hal", 0, 0),
]


def test_a_round_robin_of_eight(club):
    games = club.start("ann bob cat dan eve fay gus hal", "format=round-robin on_timeout=forfeit")
    met = []
    for number in range(1, 8):
        assert len(games) == (4 if number <= 3 else 3)
        met += [frozenset(game.pair) for game in games]
        # Only the last game may wait for its deadline.
        for game in sorted(games, key=lambda game: game.pair == {"ann", "dan"}):
            winner = UPSETS.get(tuple(sorted(game.pair)), min(game.pair))
            if number == 3 and "hal" in game.pair:
                assert game.name in club.send(club["hal"], "WITHDRAW cup")
            elif game.pair == {"ann", "dan"}:
                if game.north == "dan":
                    club["dan"].reply("DONE", club.about("dan", game.name)[-1])
                club.office.wait(days=5)
                assert "forfeits" in club.about("dan", game.name)[-1]
            elif game.pair == {"bob", "eve"}:
                wrong = game
                club.decide(game, "bob")
            elif number == 1 and game is games[-1]:
                decide_then_kill(club, game, winner)
                killed = True
            else:
                club.decide(game, winner)
        games = club.new_games()
    assert killed
    assert "bob wins" in club.mod.last
    club.roll_back(wrong)
    assert club.points()["bob"] == 10
    club.decide(wrong, "eve")
    assert "dan wins" in club.mod.last
    assert len(met) == len(set(met)) == len(club.office.rows(GameRecord)) == 24
    check_the_end(club, ROUND_ROBIN_TABLE, 7, "The final table", "The corrected final table")


def swiss_table(names, results, byes, gone):
    """Work the table out from a list of (one player, the other, the winner)."""
    points = {name: 2 * byes.count(name) for name in names}
    for *pair, winner in results:
        for name in pair:
            points[name] += 1 if winner is None else 2 * (name == winner)
    buchholz = dict.fromkeys(names, 0)
    for one, other, _ in results:
        buchholz[one] += points[other]
        buchholz[other] += points[one]
    merit = {name: (points[name], buchholz[name]) for name in names if name != gone}
    ranks = {name: 1 + sum(other > own for other in merit.values()) for name, own in merit.items()}
    rows = [(str(ranks[name]), name, *merit[name]) for name in sorted(merit, key=ranks.get)]
    return [*rows, ("left", gone, points[gone], buchholz[gone])]


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else ""


def test_a_swiss_of_nine(url, open_club):
    club = open_club(database_url=url)
    names = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy"]
    games = club.start(" ".join(names), "format=swiss on_timeout=forfeit")
    winners, byes, gone = {}, [], None
    for number in range(1, 5):
        assert len(games) == 4
        if not gone:
            (idle,) = set(names).difference(*(game.pair for game in games))
            assert "You have a bye, which gives you 2 points" in club.about(idle, "cup")[-1]
            byes.append(idle)
        first, second, third, last = games
        winners |= {first: first.north, second: None, third: third.south, last: last.south}
        club.decide(second, None)
        if number == 3:
            gone = third.north
            club.send(club[gone], "WITHDRAW cup")
        else:
            club.decide(third, third.south)
        if number == 2:
            club.decide(first, first.south)
            club.roll_back(first)
            club.decide(last, last.south)
            assert not club.new_games()
            decide_then_kill(club, first, first.north)
        else:
            club.decide(first, first.north)
            club.office.wait(days=5)
            assert "forfeits" in club.about(last.north, last.name)[-1]
        games = club.new_games()
    assert len({frozenset(game.pair) for game in winners}) == 16
    assert len(club.office.rows(GameRecord)) == 16
    assert len(set(byes)) == 3
    results = [(game.north, game.south, winner) for game, winner in winners.items()]
    check_the_end(club, swiss_table(names, results, byes, gone), 4, "The final table")
