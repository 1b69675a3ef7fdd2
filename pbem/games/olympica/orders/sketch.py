"""The arrows that CHECK draws for the orders past a mail's first die."""

from collections.abc import Iterable, Iterator, Mapping

from pbem.engine.events import Event
from pbem.engine.orders import Order
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.orders.fire import Fire
from pbem.games.olympica.orders.fly import Fly
from pbem.games.olympica.orders.move import PathOrder
from pbem.games.olympica.state import State
from pbem.games.olympica.view import View


def sketch(orders: Iterable[Order[State, View]], starts: Mapping[str, Spot]) -> Iterator[Event]:
    """Yield an event for each move and shot that names its units, as if every move arrived."""
    at = dict(starts)
    for order in orders:
        match order:
            case PathOrder(unit=unit) | Fly(lifter=unit) if unit in at and order.destination:
                yield _event(events.MOVE, [at[unit], order.destination], [unit])
                at[unit] = order.destination
            case Fire(target=target):
                aim = at.get(target) if isinstance(target, str) else target
                if aim and (firers := [each for each in order.firers if each in at]):
                    yield _event(events.FIRE, [*(at[each] for each in firers), aim], firers)


def _event(kind: str, spots: Iterable[Spot], actors: Iterable[str]) -> Event:
    return Event("", None, kind, tuple(map(spot_name, spots)), actors=tuple(actors))
