"""The subcommands that back up, restore, move and check a judge."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import URL

from pbem.cli.settings import SettingsError, load_settings
from pbem.cli.startup import (
    Data,
    Now,
    fail,
    open_judge,
    plain_errors,
    require_judge,
    require_judge_or_settings,
)
from pbem.service.delivery.sender import Sender
from pbem.service.judge import wall_clock
from pbem.service.ops.doctor import Finding, examine
from pbem.service.ops.restore import Restored, unloadable_games
from pbem.service.ops.restore import restore as restore_judge
from pbem.store.backup import is_damaged, move_aside, read_backup, write_backup
from pbem.store.database import Database, StoreError, database_url, file_of, has_judge, place_of
from pbem.store.moving import move_judge
from pbem.store.serving_lock import no_daemon

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]

_HOW_TO_REPAIR = "Use `pbem admin` to resume, roll back or end each one."


def backup(file: File, data: Data = None, now: Now = None) -> None:
    with plain_errors():
        require_judge(load_settings(data))
    with open_judge(data, now) as judge:
        with judge.database.snapshot() as source:
            write_backup(source, file, judge.clock())
        unloadable = unloadable_games(judge)
    typer.echo(f"The judge is copied to {file}. It holds every secret, so keep it private.")
    if unloadable:
        typer.echo(f"It holds games that do not load: {', '.join(unloadable)}. {_HOW_TO_REPAIR}")


def restore(file: File, data: Data = None, now: Now = None) -> None:
    with plain_errors():
        settings = load_settings(data)
        url = database_url(settings.data, settings.database_url)
        live = file_of(url)
        if live and live.resolve() == file.resolve():
            fail(f"{file} is the judge's live database. Name a file written by `pbem backup`.")
        name = f"replaced-{wall_clock():%Y%m%dT%H%M%S.%f}.sqlite3"
        keep_as = (live.parent if live else settings.data) / name
        with read_backup(file, settings.data) as checked, no_daemon(url):
            if live and not has_judge(url):
                typer.echo(f"There was no judge in {live.parent.resolve()}, so one is made there.")
            if live and live.exists() and is_damaged(live):
                move_aside(live, keep_as)
                typer.echo(f"The damaged database is kept as {keep_as}.")
            with open_judge(data, now) as judge:
                done = restore_judge(judge, checked, keep_as)
                _print_result(done, checked.taken_at)
                Sender(judge).send_queued()


def _print_result(done: Restored, taken_at: datetime) -> None:
    typer.echo(f"The judge is back as it was at {taken_at:%Y-%m-%d %H:%M} UTC.")
    typer.echo(f"Games given a new seed, and their lost time: {done.games}.")
    if done.halted:
        typer.echo(f"Halted, because they do not load: {', '.join(done.halted)}. {_HOW_TO_REPAIR}")
    if done.held_back:
        typer.echo(f"Old mails not sent again: {done.held_back}. See: pbem admin queue")
    if done.kept:
        typer.echo(f"What it replaced is kept as the backup {done.kept}")


def move(
    to: Annotated[
        str,
        typer.Argument(
            metavar="URL|sqlite", help="An empty database, or SQLite in the data folder."
        ),
    ],
    data: Data = None,
) -> None:
    named = "" if to.lower() == "sqlite" else to
    with plain_errors():
        settings = load_settings(data)
        require_judge(settings)
        old = database_url(settings.data, settings.database_url)
        new = _destination(settings.data, named)
        if _is_same_database(old, new):
            fail(f"The judge is in {place_of(old)} already. Name the database to move it to.")
        with (
            no_daemon(old, "moved"),
            no_daemon(new, "moved"),
            closing(Database(settings.data, settings.database_url)) as source,
            closing(Database(settings.data, named)) as target,
        ):
            move_judge(source, target)
    setting = "Set DATABASE_URL to it" if named else "Unset DATABASE_URL and database_url"
    typer.echo(f"The judge has moved to {place_of(new)}. {setting}, then start the judge.")
    typer.echo(f"The copy left in {place_of(old)} will not run, but holds every secret.")


def _is_same_database(one: URL, other: URL) -> bool:
    return place_of(one) == place_of(other) if file_of(one) else one == other


def _destination(data: Path, named: str) -> URL:
    try:
        return database_url(data, named)
    except StoreError:
        fail("Name the destination as sqlite, or like postgresql://user:password@host/name.")


def doctor(
    data: Data = None,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for the test mail.")] = 60,
) -> None:
    try:
        require_judge_or_settings(data)
        findings = examine(load_settings(data), wait)
    except (SettingsError, StoreError) as error:
        findings = (Finding("settings", "FAULT", line) for line in str(error).splitlines())
    faults = 0
    for finding in findings:
        typer.echo(str(finding))
        if finding.verdict == "FAULT":
            faults += 1
    raise typer.Exit(1 if faults else 0)
