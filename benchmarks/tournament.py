"""Whether other mail flows while a large Swiss starts a round, and what its standings cost.

Earlier rounds are paired by the judge, and their results are written straight into the database.
From the project's folder: python -m benchmarks.tournament
"""

import itertools
import tempfile
import time
from email.message import EmailMessage
from pathlib import Path
from random import Random
from statistics import median

import typer
from sqlmodel import col

from benchmarks.stopwatch import Stopwatch, machine, medians
from pbem.cli.sandbox.practice import DOMAIN, practice_judge
from pbem.cli.sandbox.server import Server
from pbem.engine.registry import find_game, game_ids
from pbem.mail.transport.carrier import maildir_of
from pbem.service import players
from pbem.service.judge import Judge
from pbem.service.tournaments import entries, pairing, published, rounds
from pbem.service.tournaments.scores import read_scores
from pbem.service.transaction import Transaction
from pbem.store.tables import GameRecord, GameStatus, Pairing, Seat, Tournament

LARGE = 200
SMALL = 20
TARGET_RATIO = 15
TARGET_SECONDS = 5
"""The longest that another mail may wait for its answer."""

_LAPS = 21
_PAUSE_SECONDS = 0.5
_numbers = itertools.count()


def add_swiss(judge: Judge, name: str, size: int, rounds_left: int) -> None:
    """Add a Swiss of the usual length, with all but its last few rounds played."""
    rng = Random(size)
    with judge.writing() as tx:
        tournament = rounds.create(tx, name, find_game(game_ids()[0]), {"format": "swiss"})
        for number in range(size):
            player = players.player_at(tx, f"player{number}@{DOMAIN}")
            player.confirmed = True
            entries.join(tx, tournament, player)
        rounds.start(tx, tournament, {})
        for left in range(tournament.rounds, rounds_left, -1):
            field = [score.as_competitor() for score in read_scores(tx.session, tournament)]
            rounds.add_round(tx, tournament, pairing.swiss(field, left))
            for paired in tx.all(Pairing, col(Pairing.game_id).is_(None)):
                paired.game_id = add_result(tx, tournament, rng)
        tournament.is_due = False


def add_result(tx: Transaction, tournament: Tournament, rng: Random) -> int:
    record = GameRecord(name=f"old-{next(_numbers)}", kind=tournament.kind, created_at=tx.now)
    record.status = GameStatus.OVER
    record.winners = [rng.choice(tournament.seats)]
    tx.add(record)
    tx.session.add_all(Seat(game_id=record.id, name=seat) for seat in tournament.seats)
    return record.id


def time_standings(judge: Judge, name: str) -> Stopwatch:
    watch = Stopwatch()
    with watch, judge.reading() as tx:
        assert published.standings(tx.session, name)
    return watch


def time_answer(server: Server) -> float:
    """Send LIST from a new address, and give the seconds until its answer is in the Maildir."""
    time.sleep(_PAUSE_SECONDS)
    settings = server.judge.settings
    mail = EmailMessage()
    mail["From"] = address = f"asker{next(_numbers)}@{DOMAIN}"
    mail["To"] = settings.address
    mail.set_content("LIST")
    began = time.perf_counter()
    with server.connect() as smtp:
        smtp.send_message(mail)
    while not any(maildir_of(settings, address).glob("new/*")):
        if time.perf_counter() - began > 600:
            raise RuntimeError(f"A mail got no answer. See {server.log}")
        time.sleep(0.01)
    return time.perf_counter() - began


def time_answers_during_round(server: Server, name: str) -> list[float]:
    """Let the next round begin, and time answers until all its mail has been sent."""
    judge = server.judge
    with judge.writing() as tx:
        tx.tournament_named(name).is_due = True
    laps = []
    while True:
        laps.append(time_answer(server))
        with judge.reading() as tx:
            if not (tx.count(Tournament, Tournament.is_due) or server.is_busy()):
                assert tx.count(GameRecord, GameRecord.status == GameStatus.PLAYING) == LARGE // 2
                return laps


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, practice_judge(Path(folder)) as judge:
        add_swiss(judge, "small", SMALL, rounds_left=0)
        add_swiss(judge, "large", LARGE, rounds_left=0)
        add_swiss(judge, "running", LARGE, rounds_left=1)
        laps = [[time_standings(judge, name) for name in ("small", "large")] for _ in range(_LAPS)]
        small, large = map(medians, zip(*laps, strict=True))
        print(f"Final standings: {SMALL} players {small}, {LARGE} players {large}")
        print(f"  {large.against(small)}; the target is at most {TARGET_RATIO}")
        with Server(judge) as server:
            idle = [time_answer(server) for _ in range(10)][1:]  # The first starts a worker.
            began = time.perf_counter()
            busy = time_answers_during_round(server, "running")
            seconds = time.perf_counter() - began
    print(f"The last round of {LARGE} players began in {seconds:.0f} s; {machine()}")
    for name, waits in (("before", idle), ("meanwhile", busy)):
        print(
            f"  {len(waits)} answers {name}: median {median(waits):.2f} s, most {max(waits):.2f} s"
        )
    print(f"  The target is at most {TARGET_SECONDS} s.")
    raise typer.Exit(large.cpu / small.cpu > TARGET_RATIO or max(busy) > TARGET_SECONDS)


if __name__ == "__main__":
    typer.run(main)
