"""The subcommands that run a judge."""

import logging
import signal
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import TRY_LATER, Data, Now, open_judge
from pbem.config import Settings
from pbem.engine.registry import game_ids
from pbem.mail.incoming import MAX_BYTES
from pbem.mail.mailbox import Mailbox
from pbem.reports.text import render_text
from pbem.service.console import run_admin, usage
from pbem.service.courier import Courier
from pbem.service.daemon import Daemon
from pbem.service.judge import log_fault
from pbem.service.ledger import Ledger


def serve(
    data: Data = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The SMTP port.", show_default="8025")
    ] = None,
) -> None:
    """Run the judge until it is stopped."""
    stop = threading.Event()
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: stop.set())
    with open_judge(data) as judge:
        logging.getLogger("pbem").setLevel(logging.INFO)
        if port is not None:
            judge.settings.listen_port = port
        with Daemon(judge):
            typer.echo(_welcome(judge.settings))
            stop.wait()


def _welcome(settings: Settings) -> str:
    first, place = f"NEW {game_ids()[0]} VS BOT", f"{settings.listen_host}:{settings.listen_port}"
    out = f"through {settings.smtp_host}" if settings.smtp_host else f"into {settings.data}/mail/"
    lines = [f"The judge {settings.address} is running, and mail goes out {out}"]
    if settings.imap_host:
        lines.append(f"It reads its mailbox at {settings.imap_host}.")
    if settings.listen_port:
        lines.append(f"It takes mail by SMTP on {place}.")
    if settings.smtp_host or not settings.listen_port:
        return "\n".join([*lines, f"To begin, mail it the line: {first}"])
    lines += [
        "",
        "Send it a first mail from another terminal:",
        "",
        f"  printf 'From: me@example.org\\n\\n{first}\\n' | curl -s --crlf -T - \\",
        f"    smtp://{place} --mail-from me@example.org --mail-rcpt {settings.address}",
        "",
        f"Its answer lands in {settings.data}/mail/me@example.org/new/",
        f"To play without a mail app: {sys.argv[0]} play",
        "Ctrl-C stops the judge.",
    ]
    return "\n".join(lines)


def deliver(data: Data = None, now: Now = None) -> None:
    """Take one mail from standard input, handle it, and send the replies."""
    raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    while sys.stdin.buffer.read(MAX_BYTES):
        pass  # A mail server counts a broken pipe as a failure, and would send it all again.
    try:
        with open_judge(data, now, TRY_LATER) as judge:
            judge.receive(raw)
            judge.handle_waiting()
            Courier(judge).send_queued()
    except typer.Exit:
        raise
    except Exception as error:
        # With any other code the mail server would bounce the mail, and quote the traceback.
        log_fault("The mail should be delivered again", error)
        raise typer.Exit(TRY_LATER) from None


def tick(data: Data = None, now: Now = None) -> None:
    """Read waiting mail, then run the reminders and deadlines that are due."""
    with open_judge(data, now) as judge:
        courier, began = Courier(judge), judge.clock()
        try:
            if judge.settings.imap_host:
                Mailbox(judge.settings, Ledger(judge)).read_once()
        finally:
            judge.handle_waiting()
            courier.send_queued(eager=True)
        judge.tick(began)
        courier.send_queued()
        judge.tidy()


def admin(
    words: Annotated[list[str], typer.Argument(metavar="COMMAND…", help=f"\b\n{usage()}")],
    data: Data = None,
    now: Now = None,
    file: Annotated[Path | None, typer.Option(help="The map, for MAP.")] = None,
) -> None:
    """Run a moderator's command, such as: pbem admin pause red-dust"""
    with open_judge(data, now) as judge:
        files = [file.read_text(encoding="utf-8-sig", errors="replace")] if file else []
        report = run_admin(judge, words, files)
        typer.echo(render_text(report, top="", bottom="").strip())
        judge.handle_waiting()
        Courier(judge).send_queued()
