"""Time by the clock, which is what counts, and by the CPU, which a busy machine disturbs less."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self


@dataclass
class Stopwatch:
    """Adds up the seconds spent inside its `with` blocks."""

    wall: float = 0
    cpu: float = 0

    def __enter__(self) -> None:
        self.wall -= time.perf_counter()
        self.cpu -= time.process_time()

    def __exit__(self, *_: object) -> None:
        self.cpu += time.process_time()
        self.wall += time.perf_counter()

    def __str__(self) -> str:
        return f"{self.wall * 1000:.1f} ms ({self.cpu * 1000:.1f} of CPU)"

    def against(self, other: Self) -> str:
        return f"ratio {self.wall / other.wall:.2f} ({self.cpu / other.cpu:.2f} by CPU)"


def medians(laps: Sequence[Stopwatch]) -> Stopwatch:
    return Stopwatch(median(lap.wall for lap in laps), median(lap.cpu for lap in laps))


def machine() -> str:
    return f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
