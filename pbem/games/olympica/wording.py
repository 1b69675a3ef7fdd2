"""Phrases that refusals, events and reports share."""

from collections.abc import Iterable

from pbem.engine.wording import listed
from pbem.games.olympica.board import Board, Spot, spot_name
from pbem.games.olympica.counters import Counter, kind_of
from pbem.games.olympica.records import Drop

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


def drop_text(drop: Drop) -> str:
    pairs = zip(drop.units, drop.hexes, strict=True)
    return listed(f"{unit} in {spot_name(hex_)}" for unit, hex_ in pairs)


def about(*counters: Counter) -> list[str]:
    """For a refusal: counters in the way, and their spots. Dice may have put them there."""
    return [name for each in counters for name in (each.id, spot_name(each.spot))]
