"""One `pbem serve` against two, on one PostgreSQL database, under a burst of whole turns.

Each turn is a 40-order mail in a game of its own. It needs PostgreSQL's programs, and starts a
cluster of its own. From the project's folder: python -m benchmarks.burst
"""

import itertools
import math
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path
from random import Random

import psutil
import typer
from sqlmodel import func

from benchmarks.crowd import copied_mail, multiply
from benchmarks.long_turn import ORDERS, stage
from benchmarks.stopwatch import cpu_of_workers, machine
from pbem.cli.sandbox.practice import PracticeSettings, practice_judge
from pbem.cli.sandbox.server import Server
from pbem.service.judge import Judge
from pbem.store.database import FILE_NAME, Database
from pbem.store.moving import move_judge
from pbem.store.tables import Entry
from tests.servers.postgres import Postgres
from tests.servers.programs import open_folder

TARGET = 1.5
_SENDERS = 8
_REPORTS_A_TURN = 2


@dataclass
class Lap:
    seconds: float
    cpu: float
    """The seconds of the `serve` processes and their workers. PostgreSQL's are not counted."""
    reports: list[int]
    """How many each process sent."""

    def __str__(self) -> str:
        shares = " and ".join(map(str, self.reports))
        return f"{self.seconds:.1f} s, on {self.cpu / self.seconds:.2f} cores; {shares} reports"


def stage_crowd(data: Path, turns: int, games: int) -> list[EmailMessage]:
    """Play a few games as far as a long turn, copy them, and give one mail for each copy."""
    rng = Random(0)
    with practice_judge(data) as judge:
        staged = filter(None, (stage(judge, rng) for _ in itertools.count()))
        originals = list(itertools.islice(staged, games))
    copies = range(1, math.ceil(turns / games) + 1)
    multiply(data / FILE_NAME, copies.stop)
    return [copied_mail(turn.raw, copy) for copy in copies for turn in originals][:turns]


def load(staged: Path, folder: Path, url: str) -> None:
    """Fill an empty database from a copy of the staged one, since a move closes its source."""
    shutil.copytree(staged, folder)
    with closing(Database(folder)) as source, closing(Database(folder, url)) as target:
        move_judge(source, target)


def cpu_of(servers: list[Server]) -> float:
    pids = [server.process.pid for server in servers]
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) + cpu_of_workers(pid) for pid in pids)


def send(server: Server, mail: EmailMessage) -> None:
    with server.connect() as smtp:
        smtp.send_message(mail)


def answer_all(servers: list[Server], mails: list[EmailMessage]) -> None:
    """Deal the mails out among the servers, and wait until every report has been sent."""
    with ThreadPoolExecutor(_SENDERS) as pool:
        list(pool.map(send, itertools.cycle(servers), mails))
    while servers[0].is_busy():
        if stopped := [server.log for server in servers if server.process.poll() is not None]:
            raise RuntimeError(f"A judge stopped:\n{stopped[0].read_text()}")
        time.sleep(0.2)


def count_reports(server: Server) -> int:
    return len(list(server.judge.settings.data.glob("mail/*/new/*")))


def count_long_turns(judge: Judge) -> int:
    with judge.reading() as tx:
        return tx.count(Entry, func.json_array_length(Entry.orders) == ORDERS)


def run(folder: Path, url: str, processes: int, mails: list[EmailMessage]) -> Lap:
    """Time a burst. Each process has Maildirs of its own, which show its share of the work."""
    with ExitStack() as stack:
        servers = []
        for number in range(processes):
            (data := folder / f"serve-{number}").mkdir()
            judge = Judge(PracticeSettings(data=data, database_url=url))
            stack.enter_context(closing(judge))
            servers.append(stack.enter_context(Server(judge)))
        played = count_long_turns(judge)
        cpu = cpu_of(servers)
        began = time.perf_counter()
        answer_all(servers, mails)
        seconds = time.perf_counter() - began
        lap = Lap(seconds, cpu_of(servers) - cpu, list(map(count_reports, servers)))
        played = count_long_turns(judge) - played
    assert (played, sum(lap.reports)) == (len(mails), _REPORTS_A_TURN * len(mails)), (played, lap)
    return lap


def main(turns: int = 1000, games: int = 10) -> None:
    """`games` is how many are really played. The rest are copies of those."""
    laps = []
    with open_folder("burst") as folder:
        mails = stage_crowd(folder / "staged", turns, min(games, turns))
        cluster = Postgres(folder, synced=True)
        cluster.start()
        try:
            for processes in 1, 2:
                with cluster.database() as url:
                    load(folder / "staged", own := folder / f"with-{processes}", url)
                    laps.append(run(own, url, processes, mails))
                print(f"{turns} turns, {processes} of serve: {laps[-1]}; {machine()}")
        finally:
            cluster.stop()
    one, two = laps
    ratio = one.seconds / two.seconds
    print(f"Two are {ratio:.2f} times as fast as one; the target is at least {TARGET}")
    raise typer.Exit(ratio < TARGET)


if __name__ == "__main__":
    typer.run(main)
