"""A seat buys its fleet for a duel (2.4)."""

from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.words import Unreadable, Words, number
from pbem.games.xj7128.catalogue import HULLS
from pbem.games.xj7128.orders import nouns
from pbem.games.xj7128.orders.sealed import RoundOrders, SealedOrder
from pbem.games.xj7128.rules.fleets import MOST_SHIPS, is_allowed, price_of

_COUNTS = {"A": 1, "ONE": 1, "TWO": 2, "THREE": 3}


@dataclass(frozen=True)
class Buy(SealedOrder):
    verb = "BUY"
    syntax = "BUY [n] class…"
    summary = f"Buys your fleet for a duel: up to {MOST_SHIPS} ships, within the budget."
    examples = ("BUY CRUISER ZEPHYR FIGHTER", "BUY 2 FIGHTERS")
    hulls: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        hulls: list[str] = []
        while not hulls or words.accept("AND", "&", "+") or _starts_purchase(words.peek()):
            count = words.maybe(_count) or 1
            if not (hull := nouns.maybe_hull(words)):
                error = words.lacking(f"a class: {', '.join(HULLS).upper()}")
                raise Unreadable(str(error), meant=bool(hulls))
            if count > MOST_SHIPS:
                raise Unreadable(f"A fleet has at most {MOST_SHIPS} ships.", meant=True)
            hulls += [hull] * count
        return cls(tuple(hulls))

    def enter(self, orders: RoundOrders) -> None:
        table = orders.known.table
        if not (table.buying and orders.seat in table.players):
            raise Refused("BUY is for a duel's players, before round 1.", "2.4")
        fleet = [*orders.purchase, *self.hulls]
        if not is_allowed(fleet, table.budget):
            prices = ", ".join(f"{name.upper()} {hull.price}" for name, hull in HULLS.items())
            raise Refused(
                f"That makes {len(fleet)} ships for {price_of(fleet)}."
                if fleet[1:]
                else f"That ship costs {price_of(fleet)}.",
                "2.4",
                f"Buy up to {MOST_SHIPS} for at most {table.budget}. Prices: {prices}.",
            )
        orders.purchase = fleet


def _count(word: str) -> int | None:
    return _COUNTS.get(word) or number(word.removesuffix("X")) or None


def _starts_purchase(word: str) -> bool:
    return bool(_count(word) or nouns.maybe_hull(Words([word])))
