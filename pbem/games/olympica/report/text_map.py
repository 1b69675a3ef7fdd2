"""The map in 72 columns.

Neighbouring columns sit half a hex apart, so each row takes two lines and each line holds every
other column. That gives a hex five letters: its terrain, a counter's id and one mark.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from pbem.games.olympica.board import BELOW, Board, hex_of, is_below, spot_name
from pbem.games.olympica.counters import Counter
from pbem.games.olympica.report.pieces import topmost
from pbem.games.olympica.view import View
from pbem.tabletop.hexes import Hex, column_of, hex_name, row_of

_STRIP = 25
"""The most columns that fit side by side. A wider map is shown in strips."""
_CELL = 5
_SIGNS = {"clear": ".", "incline": "/", "cliff": "#"}
_TUNNELS = {"mouth": "({})", "drilled": "({})", "deep": "[{}]"}
_KEY = """\
A hex is column then row. It touches the hexes two lines above and below
it, and the nearest on either side one line up and one line down.
  . clear   / incline   # cliff   o zone   (/) mouth   [.] deep tunnel
  ? face down   H1~ DUST   H1* converted   H1_ underground
  H1v yet to land   H1+ and more, listed below   /H1 on an incline"""


class _Strip(NamedTuple):
    ruler: list[str]
    lines: list[list[tuple[int, Hex]]]
    """The hexes on each line, each after its indent."""
    width: int


def text_map(view: View) -> str:
    cells = dict(_bare(view.board))
    for hex_, tunnel in view.tunnels.items():
        cells[hex_] = " " + _TUNNELS[tunnel].format(_sign(view.board, hex_))
    falling = {at: f"{unit}v" for at, unit in view.falling.items()}
    crowded = []
    for hex_ in sorted({*map(hex_of, view.stacks), *falling}):
        label, *more = _labels(view, hex_) + ([falling[hex_]] if hex_ in falling else [])
        if more or len(label) >= _CELL:
            crowded.append(f"{spot_name(hex_)}: {' '.join([label, *more])}".replace(" ", "\0"))
            label = label.rstrip("~*_v") + "+"
        cells[hex_] = _sign(view.board, hex_).replace(".", " ") + label
    strips = ["\n".join(_lines(view.board, strip, cells)) for strip in _strips(view.board)]
    notes = "\n".join(wrap(";  ".join(crowded), 72)).replace("\0", " ")
    return "\n\n".join([*strips, _KEY, *filter(None, [notes])])


def _labels(view: View, hex_: Hex) -> list[str]:
    stacks = [stack for stack in (view.at(hex_), view.at(hex_ + BELOW)) if stack]
    return [
        _label(each)
        for stack in stacks
        for each in sorted(stack, key=lambda each: each is not topmost(stack))
    ]


def _label(counter: Counter) -> str:
    marks = {"*": counter.converted, "~": counter.dusted, "_": is_below(counter.spot)}
    return counter.label + "".join(mark for mark, applies in marks.items() if applies)


def _sign(board: Board, hex_: Hex) -> str:
    return "o" if hex_ in board.zone else _SIGNS[board.terrain[hex_]]


@lru_cache(maxsize=16)
def _bare(board: Board) -> dict[Hex, str]:
    """The cells of the empty map. Some clear hexes show their numbers, to help the reader."""
    every = 2 if board.grid.layout == "slanted" else 5
    cells = {}
    for hex_ in board.grid.hexes:
        sign = _sign(board, hex_)
        numbered = sign == "." and row_of(hex_) % every == 0 and column_of(hex_) % 4 == 1
        drawn = sign * 2 if sign in "/#" else sign
        cells[hex_] = f" {hex_name(hex_)}" if numbered else f"  {drawn}"
    return cells


@lru_cache(maxsize=16)
def _strips(board: Board) -> list[_Strip]:
    strips: dict[int, dict[int, list[Hex]]] = {}
    for hex_ in board.grid.hexes:
        line = round(board.grid.centre(hex_)[1] / math.sqrt(3) * 2)
        strips.setdefault((column_of(hex_) - 1) // _STRIP, {}).setdefault(line, []).append(hex_)
    return [
        _strip([lines.get(line, []) for line in range(min(lines), max(lines) + 1)])
        for lines in strips.values()
    ]


def _strip(lines: Sequence[Sequence[Hex]]) -> _Strip:
    columns = sorted({column_of(hex_) for line in lines for hex_ in line})
    numbers = {column: f"  {column:02d}" for column in columns}
    ruler = [_spaced([(_indent(each), each) for each in columns[at::2]], numbers) for at in (0, 1)]
    placed = [[(_indent(column_of(hex_)), hex_) for hex_ in line] for line in lines]
    return _Strip(ruler, placed, _indent(columns[-1]) + _CELL)


def _lines(board: Board, strip: _Strip, cells: dict[Hex, str]) -> Iterator[str]:
    yield from strip.ruler
    for line in strip.lines:
        text = _spaced(line, cells)
        # A slanted map's line crosses many rows.
        if line and board.grid.layout != "slanted":
            row = f"{row_of(line[0][1]):02d}"
            text = f"{row}{text[2:].ljust(strip.width - 2)} {row}"
        yield text
    yield from strip.ruler


def _spaced(places: Sequence[tuple[int, int]], texts: dict[int, str]) -> str:
    line = ""
    for indent, key in places:
        line = line.ljust(indent) + texts[key]
    return line


def _indent(column: int) -> int:
    return 3 + (column - 1) % _STRIP * _CELL // 2
