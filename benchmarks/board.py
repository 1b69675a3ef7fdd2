"""The board on a real `pbem serve`: a tap against a mail turn, idle boards, and the first load."""

import os
import re
import shutil
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from email import message_from_bytes, policy
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx2
import typer

from benchmarks.long_turn import ORDERS, LongTurn, stage
from benchmarks.stopwatch import machine
from pbem.cli.sandbox.practice import practice_judge
from pbem.cli.sandbox.server import HOST, Server
from pbem.games.olympica.counters import UN
from pbem.service import players, sign_in

TAP_TARGET = 0.5
IDLE_TARGET = 1.2
LOAD_TARGET = 300_000
_LATE = 30


class BoardServer(Server):
    def __init__(self, judge) -> None:
        super().__init__(judge)
        with socket.create_server((HOST, 0)) as probe:
            self.web_port = probe.getsockname()[1]
        self.url = f"http://{HOST}:{self.web_port}"

    def _environment(self) -> dict[str, str]:
        web = {"PBEM_WEB_URL": self.url, "PBEM_WEB_PORT": str(self.web_port)}
        return super()._environment() | web


@contextmanager
def served_copy(source: Path) -> Iterator[BoardServer]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(source, folder, dirs_exist_ok=True)
        with practice_judge(Path(folder)) as judge, BoardServer(judge) as server:
            yield server


def cookie_for(server: Server, address: str) -> str:
    with server.judge.writing() as tx:
        return sign_in.sign_in(tx, players.player_at(tx, address))


def mail_turn(server: Server, turn: LongTurn) -> float:
    """The seconds from handing the mail over by SMTP until both reports are in their Maildirs."""
    mail = server.judge.settings.data / "mail"
    folders = [mail / each.address / "new" for each in turn.bot_game.players.values()]

    def count() -> int:
        return sum(len(os.listdir(folder)) for folder in folders)  # noqa: PTH208

    wanted = count() + 2
    with server.connect() as smtp:
        began = time.perf_counter()
        smtp.sendmail(turn.bot_game.players[UN].address, server.judge.settings.address, turn.raw)
        while count() < wanted:
            time.sleep(0.002)
        return time.perf_counter() - began


def taps(server: BoardServer, turn: LongTurn) -> list[tuple[int, float]]:
    """Build the mail's plan a line at a time. Give each request's place in it, and its seconds."""
    text = message_from_bytes(turn.raw, policy=policy.default).get_content()
    lines = text.splitlines()[:ORDERS]
    cookies = {"pbem": cookie_for(server, turn.bot_game.players[UN].address)}
    timed = []
    with httpx2.Client(base_url=f"{server.url}/games/{turn.record.name}", cookies=cookies) as board:
        asked = {"version": board.get("/state").json()["version"], "lines": []}
        first = board.post("/plan", json=asked).json()
        asked["backdrop"] = first["picture"]["backdrop"]["key"]
        roots = first["choices"]

        def tap(path: str, **more: object) -> object:
            began = time.perf_counter()
            response = board.post(path, json=asked | more).raise_for_status()
            timed.append((len(asked["lines"]), time.perf_counter() - began))
            return response.json()

        for count, line in enumerate(lines, 1):
            unit = next(iter(re.findall(r"\b[A-Z]\d+", line)), None)
            if paths := [root["path"] for root in roots if root.get("piece", "") == unit]:
                tap("/steps", paths=paths)
            asked["lines"] = lines[:count]
            roots = tap("/plan")["choices"]
    return timed


def first_load(server: BoardServer, turn: LongTurn) -> tuple[int, int]:
    """The bytes of the page, all its files and its first position: as sent, and unpacked."""
    cookies = {"pbem": cookie_for(server, turn.bot_game.players[UN].address)}
    base = f"/games/{turn.record.name}"
    with httpx2.Client(base_url=server.url, cookies=cookies) as browser:
        loaded = {base: browser.get(base)}
        names = r'(?:/static/|from "\./)([\w.-]+)'
        while missing := {
            f"/static/{name}" for each in loaded.values() for name in re.findall(names, each.text)
        } - set(loaded):
            loaded |= {path: browser.get(path) for path in missing}
        state = browser.get(f"{base}/state")
        plan = browser.post(f"{base}/plan", json={"version": state.json()["version"]})
        tips = browser.get(f"{base}/tips")
    responses = [each.raise_for_status() for each in (*loaded.values(), state, plan, tips)]
    return sum(it.num_bytes_downloaded for it in responses), sum(
        len(it.content) for it in responses
    )


@contextmanager
def waiting_boards(server: BoardServer, count: int) -> Iterator[None]:
    """Keep a request for news open for each of many players. It lasts 25 seconds."""
    cookies = [cookie_for(server, f"idle{number}@practice.example") for number in range(count)]
    with ExitStack() as stack:
        links = []
        for cookie in cookies:
            links.append(stack.enter_context(socket.create_connection((HOST, server.web_port))))
            request = f"GET /news?letters=0 HTTP/1.1\r\nHost: x\r\nCookie: pbem={cookie}\r\n\r\n"
            links[-1].sendall(request.encode())
        time.sleep(2)
        yield
        for link in links:
            link.setblocking(False)
            try:
                raise AssertionError(f"A board did not wait: {link.recv(40)!r}")
            except BlockingIOError:
                pass


def _p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20)[-1]


def main(games: int = 8, rounds: int = 3) -> None:
    rng = Random(0)
    turns: list[LongTurn] = []
    mails: dict[int, list[float]] = {0: [], 100: []}
    with tempfile.TemporaryDirectory() as folder:
        with practice_judge(Path(folder)) as judge:
            while len(turns) <= games:
                turns += filter(None, [stage(judge, rng)])
        warm_up, *timed = turns
        with served_copy(Path(folder)) as server:
            sent, unpacked = first_load(server, warm_up)
            tapped = [tap for turn in timed for tap in taps(server, turn)]
        for boards in [0, 100] * rounds:
            with served_copy(Path(folder)) as server:
                mail_turn(server, warm_up)
                with waiting_boards(server, boards):
                    mails[boards] += [mail_turn(server, turn) for turn in timed]
    turn = median(mails[0])
    slowed = median(mails[100]) / turn
    every = _p95([seconds for _, seconds in tapped])
    late = _p95([seconds for count, seconds in tapped if count >= _LATE])
    print(f"{len(tapped)} taps, and {len(mails[0])} mails each way; {machine()}")
    print(f"mail turn, median            {turn * 1000:.0f} ms")
    print(f"tap, 95th percentile         {every * 1000:.0f} ms: {every / turn:.2f} of a turn")
    print(f"the same, from order {_LATE} on    {late * 1000:.0f} ms: {late / turn:.2f} of a turn")
    print(f"mail turn, 100 boards open   {slowed:.2f} times as long")
    print(
        f"first load                   {sent / 1000:.0f} KB, or {unpacked / 1000:.0f} KB unpacked"
    )
    is_slow = max(every, late) > TAP_TARGET * turn or slowed > IDLE_TARGET
    raise typer.Exit(is_slow or sent > LOAD_TARGET)


if __name__ == "__main__":
    typer.run(main)
