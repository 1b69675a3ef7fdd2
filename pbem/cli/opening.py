"""Opens the judge that `--data` names, at the time that `--now` gives."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.exits import plain_faults
from pbem.cli.settings import load_settings
from pbem.service.judge import Judge, wall_clock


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


@contextmanager
def open_judge(data: Path | None, now: datetime | None = None, code: int = 1) -> Iterator[Judge]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with plain_faults(code):
        judge = Judge(load_settings(data), (lambda: now) if now else wall_clock)
        try:
            yield judge
        finally:
            judge.database.close()
