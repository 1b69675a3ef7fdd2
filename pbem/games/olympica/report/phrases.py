"""Short ways of saying what a report says often."""

from collections.abc import Iterable, Sequence

from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import Counter, in_order
from pbem.games.olympica.position import View

TIE = "\N{NO-BREAK SPACE}"
"""Keeps a counter and its hex on one line."""


def turn_title(view: View) -> str:
    return f"Turn {view.turn} of {view.scenario.turns}" if view.turn else "Setup"


def roster(ids: Iterable[str]) -> str:
    """Ids as a player may type them: "T1, H1-H4, H7"."""
    runs: list[list[str]] = []
    for each in in_order(ids):
        last = runs[-1][-1] if runs else ""
        if last[1:] and each == f"{last[0]}{int(last[1:]) + 1}":
            runs[-1].append(each)
        else:
            runs.append([each])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def some(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def percent(share: float) -> str:
    return f"{share:.0%}"


def target_name(target: Counter) -> str:
    """As FIRE and ODDS take it: a face-up unit by its id, anything else by its hex."""
    return target.id if target.kind.is_unit and not target.hidden else spot_name(target.spot)
