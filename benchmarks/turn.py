"""A 40-order Olympica mail in to both reports out, against the floor.

Each mail belongs to a different game and is timed once, so no cache has seen its moves. The floor
is timed straight after it, on the same mail, reports and counters.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import typer

from benchmarks.floor import Floor, Given
from benchmarks.long_turn import LongTurn, stage, take_turn
from benchmarks.stopwatch import Stopwatch, machine, medians
from pbem.cli.app import start_collector
from pbem.cli.sandbox.practice import practice_judge
from pbem.engine.match import adapter
from pbem.engine.report import Report
from pbem.games.olympica.view import View
from pbem.service.delivery.size import USUAL_BYTES
from pbem.service.drafts import Letter
from pbem.service.judge import Judge
from pbem.service.replies.position import describe

TARGET = 2


def whole_report(letter: Letter) -> Report:
    """A letter's report with the game's own sections, which the judge adds as it sends."""
    sections = (*letter.report.sections, *describe(letter.position), *letter.closing)
    return replace(letter.report, sections=sections)


def lap(judge: Judge, turn: LongTurn, floor: Floor) -> tuple[Stopwatch, Stopwatch]:
    ours, theirs = Stopwatch(), Stopwatch()
    letters = take_turn(judge, turn, ours)
    both = [
        Given(whole_report(each), adapter(View).validate_json(each.position.view))
        for each in letters
    ]
    with theirs:
        floor.turn(turn.raw, turn.record.saved.encode(), both)
    return ours, theirs


def main(games: int = 30) -> None:
    start_collector()  # As every `pbem` command does.
    rng, laps = Random(0), []
    with tempfile.TemporaryDirectory() as folder, practice_judge(Path(folder)) as judge:
        floor = Floor(Path(folder))
        while len(laps) <= games:
            if turn := stage(judge, rng):
                laps.append(lap(judge, turn, floor))
        largest = max(file.stat().st_size for file in Path(folder).glob("mail/*/new/*"))
    del laps[0]  # The floor draws its map.
    ours, theirs = map(medians, zip(*laps, strict=True))
    print(f"{len(laps)} mails; {machine()}")
    print(f"judge           {ours}")
    print(f"floor           {theirs}; {ours.against(theirs)}; the target is at most {TARGET}")
    print(f"largest report  {largest / 1000:.0f} KB")
    raise typer.Exit(ours.wall / theirs.wall > TARGET or largest >= USUAL_BYTES)


if __name__ == "__main__":
    typer.run(main)
