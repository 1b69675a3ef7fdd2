"""The subcommands that read saved mail."""

import json
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.startup import fail, plain_errors
from pbem.mail.reading.incoming import read_head
from pbem.mail.reading.mime import OverLimit, read_parts
from pbem.service.inbound import mail_worker
from pbem.service.inbound.prepare import READING_SECONDS, explain_over_budget
from pbem.service.replies import dice_audit
from pbem.service.workers import Budget, OverBudget, Worker

Mails = Annotated[list[Path], typer.Argument(metavar="MAIL.eml…")]


def read(mails: Mails) -> None:
    with closing(Worker()) as worker:
        for path in mails:
            with plain_errors():
                raw = path.read_bytes()
            typer.echo(json.dumps(_read_as_the_judge_would(worker, raw)))


def _read_as_the_judge_would(worker: Worker, raw: bytes) -> dict[str, object]:
    try:
        mail = worker.run(mail_worker.read, raw, (), budget=Budget(READING_SECONDS))
    except OverBudget as limit:
        mail = explain_over_budget(limit)
    if isinstance(mail, str):
        return {"kind": read_head(raw).kind, "typed": [], "refused": mail}
    return {"kind": mail.kind, "typed": () if mail.from_list else mail.typed}


def verify(mails: Mails) -> None:
    check_dice({str(path): _read_report(path) for path in mails})


def _read_report(path: Path) -> str:
    try:
        with plain_errors():
            return text_of(path.read_bytes())
    except OverLimit:
        fail(f"{path} cannot be read as a report. Save each of the judge's mails as its own file.")


def text_of(raw: bytes) -> str:
    """The plain body of a mail that the judge wrote."""
    parts = read_parts(raw).walk()
    return next((part.text for part in parts if part.content_type == "text/plain"), "")


def check_dice(reports: Mapping[str, str]) -> None:
    try:
        found = dice_audit.verify(reports)
    except dice_audit.NoSeed as reason:
        fail(reason)
    except dice_audit.DiceMismatch as reason:
        fail(f"The dice do not check out. {reason}")
    seeds = "the seed, which matches" if found.seeds == 1 else f"{found.seeds} seeds, which match"
    typer.echo(
        f"The dice check out: all {found.rolls} rolls follow from {seeds} what was promised. "
        f"Reports checked: {found.reports}."
    )
