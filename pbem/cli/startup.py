"""Opens the judge that `--data` names, and ends a subcommand that cannot go on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from sqlalchemy.exc import DBAPIError

from pbem.cli.settings import SettingsError, is_configured, load_settings
from pbem.config import Settings
from pbem.engine.orders import Refused
from pbem.mail.errors import TransportError
from pbem.service.judge import Judge, wall_clock
from pbem.store.database import StoreError, database_url, file_of, has_judge, place_of


def fail(reason: object, code: int = 1) -> NoReturn:
    """Print the reason to standard error, and exit."""
    typer.echo(str(reason), err=True)
    raise typer.Exit(code)


@contextmanager
def plain_errors(code: int = 1) -> Iterator[None]:
    """Print an error that the user can fix as a sentence, without a traceback, and exit."""
    try:
        yield
    except (Refused, SettingsError, StoreError, TransportError, DBAPIError, OSError) as error:
        fail(explain(error), code)


def explain(error: Exception) -> str:
    if isinstance(error, DBAPIError):
        return f"The database failed: {error.orig}\nCheck the disk, --data and DATABASE_URL."
    if isinstance(error, OSError):
        return f"Cannot use {error.filename or 'a file'}: {error.strerror}."
    return str(error)


def _read_time(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise typer.BadParameter("write it like 2027-01-05T18:00:00Z") from None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The judge's folder.", show_default="./data")
]
Now = Annotated[
    datetime | None,
    typer.Option(parser=_read_time, metavar="TIME", help="Act as if it were this ISO 8601 time."),
]


def require_judge(settings: Settings) -> None:
    """Refuse if the settings lead to no judge, since opening it would create an empty one."""
    url = database_url(settings.data, settings.database_url)
    if not has_judge(url):
        file = file_of(url)
        place = file.parent.resolve() if file else place_of(url)
        raise StoreError(
            f"There is no judge in {place}. Name its folder with --data, or its database with "
            "DATABASE_URL. To start a new judge, run: pbem serve"
        )


def require_judge_or_settings(data: Path | None) -> None:
    """Refuse if there is no judge and nothing asks for a new one, as in the wrong folder."""
    if not is_configured(data):
        require_judge(load_settings(data))


@contextmanager
def open_judge(data: Path | None, now: datetime | None = None, code: int = 1) -> Iterator[Judge]:
    """Open the judge for one subcommand. An error that the user can fix exits with `code`."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with plain_errors(code):
        judge = Judge(load_settings(data), (lambda: now) if now else wall_clock)
        try:
            with judge.reading() as tx:
                tx.require_open()
            yield judge
        finally:
            judge.close()
