"""Phrases that refusals, events, choices and reports share."""

from collections.abc import Iterable, Sequence

from pbem.engine.wording import listed
from pbem.games.olympica.board import Board, Spot, spot_name
from pbem.games.olympica.counters import Counter, in_order, kind_of
from pbem.games.olympica.state import Drop, Position

TUNNEL_NAMES = {"mouth": "a tunnel mouth", "deep": "a deep tunnel", "drilled": "a drilled mouth"}

_MOST_LISTED = 8


def spot_list(spots: Iterable[Spot], joiner: str = "and") -> str:
    return listed(map(spot_name, spots), joiner)


def some_of(words: Iterable[str]) -> str:
    """Choices to offer in a refusal, cut short when there are many."""
    words = list(words)
    spare = len(words) - _MOST_LISTED
    return listed([*words[:_MOST_LISTED], f"{spare} more"] if spare > 1 else words, "or")


def nearest(board: Board, spots: Iterable[Spot], wanted: Spot) -> str:
    """Spots to offer in place of the one that was wanted, the nearest first."""
    ranked = sorted(spots, key=lambda spot: (board.distance(spot, wanted), spot))
    return some_of(map(spot_name, ranked))


def with_kind(counter_id: str) -> str:
    return f"{counter_id} ({kind_of(counter_id).name})"


def states_of(counter: Counter) -> list[str]:
    states = {"converted": counter.converted, "DUST": counter.dusted, "face down": counter.hidden}
    return [state for state, holds in states.items() if holds]


def drop_text(drop: Drop) -> str:
    pairs = zip(drop.units, drop.hexes, strict=True)
    return listed(f"{unit} in {spot_name(hex_)}" for unit, hex_ in pairs)


def about(*counters: Counter) -> list[str]:
    """The ids and spots of counters in the way, for `Refused.about`."""
    return [name for each in counters for name in (each.id, spot_name(each.spot))]


NO_BREAK = "\N{NO-BREAK SPACE}"
"""Keeps a counter and its hex on one line."""


def id_ranges(ids: Iterable[str]) -> str:
    """Ids as a player may type them: "T1, H1-H4, H7"."""
    runs: list[list[str]] = []
    for each in in_order(ids):
        last = runs[-1][-1] if runs else ""
        if last[1:] and each == f"{last[0]}{int(last[1:]) + 1}":
            runs[-1].append(each)
        else:
            runs.append([each])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def group_of(ids: Iterable[str]) -> str:
    """Ids as an example order gives them: "T1 H1-H4 H7"."""
    return id_ranges(ids).replace(",", "")


def some(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def target_name(target: Counter) -> str:
    """As FIRE and ODDS take it: a face-up unit by its id, anything else by its hex."""
    return target.id if target.kind.is_unit and not target.hidden else spot_name(target.spot)


def turn_title(view: Position) -> str:
    return f"Turn {view.turn} of {view.scenario.turns}" if view.turn else "Setup"
