"""Cuts a long list into pages."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import BaseModel, PositiveInt

from pbem.engine.wording import counted
from pbem.service.board.sight import NotFound
from pbem.web.site import Call

ROWS = 50


class _Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> Sequence[Any]: ...


class _Asked(BaseModel):
    page: PositiveInt = 1


@dataclass(frozen=True)
class Part:
    """One page of a list."""

    rows: Sequence[Any]
    number: int
    pages: int


def part_of(call: Call, rows: _Rows, size: int = ROWS) -> Part:
    """The page that the request's query asks for, or raise NotFound."""
    number = call.form(_Asked).page
    pages = max(math.ceil(len(rows) / size), 1)
    if number > pages:
        raise NotFound(f"This list has only {counted(pages, 'page')}.")
    return Part(rows[(number - 1) * size : number * size], number, pages)
