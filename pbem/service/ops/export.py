"""`pbem export`: results, ratings and standings as CSV or JSON. It gives no address."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, fields
from datetime import datetime
from typing import Any

from sqlmodel import Session

from pbem.service.matches.ratings import RatedPlayer, rating_lists
from pbem.service.matches.results import finished_games
from pbem.service.tournaments import published

Row = Sequence[Any]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"[\W\d]|(?:true|false)$|{_MONTH}\W*\d", re.I)
"""How a cell starts that a spreadsheet would take for a formula, a number or a date."""
_FORMULA_AFTER_SEMICOLON = re.compile(r"(?<=;)(?=[\s\"]*[=+@-])")
"""In many countries a spreadsheet starts a new cell at each semicolon."""


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    read: Callable[[Session], Iterator[Row]]


def _results(session: Session) -> Iterator[Row]:
    in_tournaments = published.rounds_of_games(session)
    for game in reversed(finished_games(session)):
        yield (
            *(game.name, game.kind, *in_tournaments.get(game.name, (None, None)), game.finished_at),
            [seat.seat for seat in game.seats],
            [seat.player for seat in game.seats],
            [seat.player for seat in game.winners],
            *(game.result, game.summary, game.rated, game.public),
        )


def _ratings(session: Session) -> Iterator[Row]:
    return map(astuple, rating_lists(session))


def _standings(session: Session) -> Iterator[Row]:
    for each in reversed(published.tournaments(session, with_private=True)):
        for line in published.standings(session, each.name, with_private=True) or ():
            yield each.name, each.kind, each.format, each.status, *astuple(line)


def _columns_of(row: Any) -> list[str]:
    return [field.name for field in fields(row)]


SHEETS = {
    "results": Sheet(
        (
            *("game", "kind", "tournament", "round", "finished_at", "seats", "players", "winners"),
            *("result", "summary", "rated", "public"),
        ),
        _results,
    ),
    "ratings": Sheet(_columns_of(RatedPlayer), _ratings),
    "standings": Sheet(
        ("tournament", "kind", "format", "status", *_columns_of(published.Standing)), _standings
    ),
}


def as_json(sheet: Sheet, session: Session) -> str:
    rows = [dict(zip(sheet.columns, row, strict=True)) for row in sheet.read(session)]
    return json.dumps(rows, ensure_ascii=False, indent=2, default=_time) + "\n"


def as_csv(sheet: Sheet, session: Session) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(sheet.columns)
    writer.writerows(map(_cell, row) for row in sheet.read(session))
    return text.getvalue()


def _time(time: datetime) -> str:
    return time.isoformat(timespec="seconds")


def _cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would not keep as text."""
    if isinstance(value, datetime):
        return _time(value)
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    text = _FORMULA_AFTER_SEMICOLON.sub("'", value)
    return f"'{text}" if _NOT_TEXT.match(text) else text
