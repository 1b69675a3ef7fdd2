"""Shortens a report's events: an army's moves are one line, and so is its deployment."""

import re
from collections.abc import Sequence
from itertools import groupby

from pbem.engine.events import Event

_PLAIN = re.compile(r"(\w+) (\w+) (moves|deploys|closes up) ((?:to|around) \d{4})\.")


def condense(events: Sequence[Event]) -> list[Event]:
    told: list[Event] = []
    for deed, run in groupby(events, _deed):
        batch = list(run)
        if deed:
            squads = ", ".join(_PLAIN.sub(r"\2 \4", event.text) for event in batch)
            told.append(Event(f"{deed}: {squads}.", None))
        else:
            told += batch
    return told


def _deed(event: Event) -> str:
    """Such as "Red moves"."""
    found = _PLAIN.fullmatch(event.text)
    if not found or event.audience is not None or event.rolls:
        return ""
    return f"{found[1]} {'deploys' if found[3] == 'deploys' else 'moves'}"
