"""The subcommand that writes out results, ratings and standings."""

from enum import StrEnum
from typing import Annotated

import typer

from pbem.cli.settings import load_settings
from pbem.cli.startup import Data, open_judge, plain_errors, require_judge
from pbem.service.ops.export import SHEETS, as_csv, as_json


class What(StrEnum):
    RESULTS = "results"
    RATINGS = "ratings"
    STANDINGS = "standings"


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"


def export(
    what: Annotated[What, typer.Argument(show_default=False)],
    form: Annotated[Format, typer.Option("--format")] = Format.CSV,
    data: Data = None,
) -> None:
    with plain_errors():
        require_judge(load_settings(data))
    write = as_csv if form == Format.CSV else as_json
    with open_judge(data) as judge, judge.reading() as tx:
        text = write(SHEETS[what], tx.session)
    typer.echo(text.encode(), nl=False)  # As bytes, so that it is UTF-8 in any locale.
