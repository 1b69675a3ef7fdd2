"""The subcommands that open the judge, do one job and exit."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.startup import Data, Now, open_judge, plain_errors, require_judge_or_settings
from pbem.mail.reading.incoming import MAX_BYTES
from pbem.mail.transport.poller import Mailbox
from pbem.reports.text import render_text
from pbem.service.delivery.sender import Sender
from pbem.service.errors import log_fault
from pbem.service.ops.console import run_admin, usage
from pbem.service.ops.heartbeat import Heartbeat
from pbem.service.ops.mailbox_cleaning import clean_mailbox
from pbem.service.ops.mailbox_state import MailboxState

TRY_LATER = 75
"""EX_TEMPFAIL: a mail server that pipes to `pbem deliver` keeps the mail and tries again."""


def deliver(data: Data = None, now: Now = None) -> None:
    raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    while sys.stdin.buffer.read(MAX_BYTES):
        pass  # A mail server counts a broken pipe as a failure, and would send it all again.
    try:
        with open_judge(data, now, TRY_LATER) as judge:
            judge.receive(raw)
            judge.handle_waiting()
            Sender(judge).send_queued()
    except typer.Exit:
        raise
    except Exception as error:
        # With any other code the mail server would bounce the mail, and quote the traceback.
        log_fault("The mail should be delivered again", error)
        raise typer.Exit(TRY_LATER) from None


def tick(data: Data = None, now: Now = None) -> None:
    with plain_errors():
        require_judge_or_settings(data)
    with open_judge(data, now) as judge:
        sender = Sender(judge)
        heartbeat = Heartbeat(judge)
        began = judge.clock()
        try:
            if judge.settings.imap_host:
                Mailbox(judge.settings, MailboxState(judge)).read_once()
        finally:
            judge.handle_waiting()
            sender.send_queued(eager=True)
            heartbeat.record_tick()
        judge.tick(began)
        sender.send_queued()
        judge.tidy()
        heartbeat.call_if_healthy()
        clean_mailbox(judge)


def admin(
    words: Annotated[list[str], typer.Argument(metavar="COMMAND…", help=f"\b\n{usage()}")],
    data: Data = None,
    now: Now = None,
    file: Annotated[Path | None, typer.Option(help="The map, for MAP.")] = None,
) -> None:
    with plain_errors():
        require_judge_or_settings(data)
    with open_judge(data, now) as judge:
        files = [file.read_text(encoding="utf-8-sig", errors="replace")] if file else []
        report = run_admin(judge, words, files)
        typer.echo(render_text(report, top="", bottom="").strip())
        judge.handle_waiting()
        Sender(judge).send_queued()
