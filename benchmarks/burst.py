"""One `pbem serve` against two, on one PostgreSQL database, under a burst of whole turns.

Each turn is a 40-order mail in a game of its own. It needs PostgreSQL's programs, and starts a
cluster of its own. From the project's folder: python -m benchmarks.burst
"""

import itertools
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Self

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
_LAPS = (1, 2, 2, 1)
"""The number of processes in each burst. In this order, a drift in the machine's speed cancels."""


@dataclass
class Lap:
    seconds: float
    cpu: dict[str, float]
    """The CPU seconds of each program."""
    reports: list[int]
    """How many each process sent."""

    @property
    def cores(self) -> float:
        return sum(self.cpu.values()) / self.seconds

    def __str__(self) -> str:
        turns = sum(self.reports) / _REPORTS_A_TURN
        shares = " and ".join(map(str, self.reports))
        parts = (f"{name} {cpu / turns * 1000:.0f} ms" for name, cpu in self.cpu.items())
        return (
            f"{self.seconds:.1f} s, on {self.cores:.2f} cores in all; {shares} reports; "
            f"CPU a turn: {', '.join(parts)}"
        )


@dataclass
class Mail:
    """It is made into bytes beforehand, so that sending it takes little from the judges."""

    sender: str
    to: str
    raw: bytes

    @classmethod
    def of(cls, message: EmailMessage) -> Self:
        sender, to = (message[name].addresses[0].addr_spec for name in ("From", "To"))
        return cls(sender, to, message.as_bytes(policy=policy.SMTP))


def stage_crowd(data: Path, turns: int, games: int) -> list[Mail]:
    """Play a few games as far as a long turn, copy them, and give one mail for each copy."""
    rng = Random(0)
    with practice_judge(data) as judge:
        staged = filter(None, (stage(judge, rng) for _ in itertools.count()))
        originals = list(itertools.islice(staged, games))
    copies = range(1, math.ceil(turns / games) + 1)
    multiply(data / FILE_NAME, copies.stop)
    mails = (copied_mail(turn.raw, copy) for copy in copies for turn in originals)
    return [Mail.of(mail) for mail in itertools.islice(mails, turns)]


def load(staged: Path, url: str) -> None:
    """Move the staged judge to PostgreSQL, and analyse it as autovacuum soon would."""
    with closing(Database(staged)) as source, closing(Database(staged, url)) as target:
        move_judge(source, target)
        with target.engine.begin() as connection:
            connection.exec_driver_sql("ANALYZE")


def cpu_of(servers: list[Server], cluster: Postgres) -> dict[str, float]:
    pids = [server.process.pid for server in servers]
    return {
        "serve": sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids),
        "its workers": sum(map(cpu_of_workers, pids)),
        "PostgreSQL": cpu_of_workers(cluster.pid),
        "this script": time.process_time(),
    }


def send(server: Server, mail: Mail) -> None:
    with server.connect() as smtp:
        smtp.sendmail(mail.sender, mail.to, mail.raw)


def answer_all(servers: list[Server], mails: list[Mail]) -> None:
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


def run(folder: Path, cluster: Postgres, url: str, processes: int, mails: list[Mail]) -> Lap:
    """Time a burst. Each process has Maildirs of its own, which show its share of the work."""
    with ExitStack() as stack:
        servers = []
        for _ in range(processes):
            data = Path(stack.enter_context(TemporaryDirectory(dir=folder)))
            judge = Judge(PracticeSettings(data=data, database_url=url))
            stack.enter_context(closing(judge))
            servers.append(stack.enter_context(Server(judge)))
        played = count_long_turns(judge)
        before = cpu_of(servers, cluster)
        began = time.perf_counter()
        answer_all(servers, mails)
        seconds = time.perf_counter() - began
        cpu = {name: used - before[name] for name, used in cpu_of(servers, cluster).items()}
        lap = Lap(seconds, cpu, list(map(count_reports, servers)))
        played = count_long_turns(judge) - played
    assert (played, sum(lap.reports)) == (len(mails), _REPORTS_A_TURN * len(mails)), (played, lap)
    return lap


def main(turns: int = 1000, games: int = 5) -> None:
    """`games` is how many are really played. The rest are copies of those."""
    laps = []
    with open_folder("burst") as folder, ExitStack() as stack:
        mails = stage_crowd(folder / "staged", turns, min(games, turns))
        cluster = Postgres(folder, synced=True)
        cluster.start()
        stack.callback(cluster.stop)
        staged = stack.enter_context(cluster.database())
        load(folder / "staged", staged)
        for processes in _LAPS:
            with cluster.database(copy_of=staged) as url:
                laps.append(run(folder, cluster, url, processes, mails))
            print(f"{turns} turns, {processes} of serve: {laps[-1]}; {machine()}", flush=True)
    ones, twos = ([lap for lap in laps if len(lap.reports) == count] for count in (1, 2))
    ratio = mean(lap.seconds for lap in ones) / mean(lap.seconds for lap in twos)
    print(f"Two are {ratio:.2f} times as fast as one; the target is at least {TARGET}")
    cores = mean(lap.cores for lap in ones)
    most = psutil.cpu_count() / cores
    print(f"One already uses {cores:.2f} cores, so this machine allows at most {most:.2f}")
    raise typer.Exit(ratio < TARGET)


if __name__ == "__main__":
    typer.run(main)
