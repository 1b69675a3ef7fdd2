"""The time and memory of a real `pbem serve` for a mail at each limit, and at ten times it.

It exits with 1 if any mail takes over 3 seconds or 300 MB, or gets no proper answer.
From the project's folder, on Linux: python -m benchmarks.limits [--only WORD]
"""

import smtplib
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from email import message_from_bytes
from itertools import count
from pathlib import Path

import psutil
import typer

from benchmarks.memory import TARGET_MB, PeakMemory
from benchmarks.stopwatch import cpu_of_workers, machine
from pbem.cli.sandbox.practice import practice_judge
from pbem.cli.sandbox.server import Server
from pbem.mail.reading.mime import MAX_BYTES, MAX_DEPTH, MAX_TYPED_LINES
from pbem.service.commands.opponents import LONGEST_MESSAGE
from pbem.service.inbound.screening import MOST_COMMANDS, MOST_QUERIES
from pbem.service.players import NEW_ADDRESSES_A_DAY
from tests.servers.programs import wait_for

TARGET_SECONDS = 3
JUDGE = "judge@localhost"
PLAYER = "player@example.org"
LINES = MAX_TYPED_LINES - 10
BYTES = MAX_BYTES - 100_000
PART = "Content-Type: multipart/mixed; boundary=b{0}x\n\n--b{0}x\n"
PROSE = "The weather has been fine here, and I hope that you are all well.\n"
_numbers = count()


@dataclass(frozen=True)
class Case:
    name: str
    usual: int
    """The size at or just under the limit."""
    write: Callable[[int], str]
    """Makes a mail of some size: any more headers, a blank line and the body."""
    from_player: bool = False
    """Whether it has the token of a seat that owes its setup. If not, a stranger sends it."""


def repeated(line: str) -> Callable[[int], str]:
    """Make a body of one line many times over. {0} in it is the line's number."""
    return lambda size: "\n" + "".join(line.format(number) for number in range(size))


def attached(line: str, name: str) -> Callable[[int], str]:
    file = f"Content-Disposition: attachment; filename={name}\n\n"
    return lambda size: f"{PART.format(0)}\nSee the file.\n--b0x\n{file}{line * size}--b0x--\n"


def nested(depth: int) -> str:
    return "".join(map(PART.format, range(depth))) + "\nHELP\n"


def message(size: int) -> str:
    """Make a message whose lines are new, since lines that the judge has sent count as quoted."""
    line = f"This is one line of a message with {size} characters, about the weather.\n"
    return f"\nPRESS\n{line * (size // len(line))}ENDPRESS\n"


def queries(size: int) -> str:
    hexes = (f"{number % 13 + 1:02}{number // 13 + 1:02}" for number in range(size))
    return "\n" + "".join(f"ODDS {target} WITH W1\n" for target in hexes)


CASES = (
    Case("bytes in a file", BYTES, lambda size: attached("x" * 98 + "\n", "a.bin")(size // 100)),
    Case("bytes of lines", BYTES, lambda size: "\n" + "HELP\n" * (size // 6)),
    Case("bytes of headers", BYTES, lambda size: "X: y\n" * (size // 6) + "\nHELP\n"),
    Case("MIME parts", 199, lambda size: PART.format(0) + "\nHELP\n--b0x\n" * (size - 1)),
    Case("MIME depth", MAX_DEPTH, nested),
    Case("MIME depth, far past", 10_000, nested),
    Case("HTML tags", 300_000, lambda size: "Content-Type: text/html\n\n" + "<b>" * size + "\n"),
    Case("lines of log.txt", LINES, attached("12:00:01 worker 7 started job 1210\n", "log.txt")),
    Case("lines of a long log.txt", 10_000, attached("12:00:01 job 1210 done\n", "log.txt")),
    Case("semicolons", 800, lambda size: "\n" + "a;" * size + "\n"),
    Case("lines of prose", LINES, repeated(PROSE)),
    Case("lines of prose, in a game", LINES, repeated(PROSE), from_player=True),
    Case("orders", LINES, repeated("PLACE W 0505\n"), from_player=True),
    Case("misspelt orders", LINES, repeated("PLCAE W{0} 0505\n"), from_player=True),
    Case("RULES", 200, repeated("RULES olympica\n")),
    Case("HELP;", 600, lambda size: "\n" + "HELP;" * size + "\n"),
    Case("HISTORY", LINES, repeated("HISTORY\n"), from_player=True),
    Case("different commands", MOST_COMMANDS, repeated("HELP topic{0}\n")),
    Case("different queries", MOST_QUERIES, queries, from_player=True),
    Case("characters in a message", LONGEST_MESSAGE, message, from_player=True),
    Case(
        "invitations",
        NEW_ADDRESSES_A_DAY,
        repeated("NEW olympica VS guest{0}@example.org\n"),
        from_player=True,
    ),
)


@dataclass(frozen=True)
class Answer:
    result: str
    size: int = 0
    reply_to: str = ""


def encode(sender: str, text: str) -> bytes:
    head = f"From: {sender}\nMessage-ID: <{next(_numbers)}@example.org>\n"
    return (head + text).replace("\n", "\r\n").encode()


def exchange(server: Server, sender: str, mail: bytes, to: str = JUDGE) -> Answer:
    """Send a mail, and wait for its answer."""
    folder = server.judge.settings.data / "mail" / sender / "new"
    before = set(folder.glob("*"))
    with server.connect() as smtp:
        try:
            smtp.sendmail(sender, to, mail)
        except smtplib.SMTPResponseException as refusal:
            return Answer(f"SMTP {refusal.smtp_code}")
    return wait_for(lambda: answer_among(set(folder.glob("*")) - before), 120)


def answer_among(files: set[Path]) -> Answer | None:
    """Find the answer. One mail may also bring notices, as for each game that it starts."""
    for file in files:
        raw = file.read_bytes()
        mail = message_from_bytes(raw)
        result = "FAULT" if mail["Subject"] == "Your mail was set aside" else mail["X-PBEM-Result"]
        if result:
            return Answer(result, len(raw), mail["Reply-To"].strip())
    return None


def say(server: Server, sender: str, text: str, to: str = JUDGE) -> Answer:
    return exchange(server, sender, encode(sender, f"\n{text}\n"), to)


def cpu_seconds(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2]) + cpu_of_workers(pid)


def measure(server: Server, case: Case, size: int, game: str) -> bool:
    """Print one mail's figures, and say whether they meet the targets."""
    # This starts a new worker if the last mail ended one, and keeps the player from being ignored.
    say(server, PLAYER, f"NAME Player {next(_numbers)}", game)
    sender = PLAYER if case.from_player else f"stranger{next(_numbers)}@example.org"
    mail = encode(sender, case.write(size))
    cpu_before = cpu_seconds(server.process.pid)
    with PeakMemory(server.process.pid) as peak:
        began = time.monotonic()
        answer = exchange(server, sender, mail, game if case.from_player else JUDGE)
        seconds = time.monotonic() - began
    cpu = cpu_seconds(server.process.pid) - cpu_before
    wait_for(lambda: not server.is_busy(), 120)
    is_answered = answer.result != "FAULT" and not answer.result.startswith("SMTP 4")
    is_met = is_answered and seconds <= TARGET_SECONDS and peak.rss_mb <= TARGET_MB
    print(
        f"{case.name:26}{size:>12,}  {answer.result:9}{answer.size / 1000:4.0f} KB reply, "
        f"{seconds:5.2f} s, CPU {cpu:.2f} s, {peak}{'' if is_met else '  MISSED'}",
        flush=True,
    )
    return is_met


def main(only: str = typer.Option("", help="Run only the cases with this in their name.")) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        practice_judge(Path(folder)) as judge,
        Server(judge) as server,
    ):
        asked = say(server, PLAYER, "NEW olympica AS web VS BOT scenario=intro")
        game = say(server, PLAYER, "YES", asked.reply_to).reply_to
        met = [
            measure(server, case, size, game)
            for case in CASES
            for size in (case.usual, 10 * case.usual)
            if only in case.name
        ]
    print(f"{sum(met)} of {len(met)} are within {TARGET_SECONDS} s and {TARGET_MB} MB summed RSS.")
    print(machine())
    raise typer.Exit(not all(met))


if __name__ == "__main__":
    typer.run(main)
